"""How small a planted fault the falsifier catches, beside Hypothesis on as many points.

    python benchmarks/power.py                    # every fourth experiment
    python benchmarks/power.py bellec.thm6.sharp  # some claims, or a paper
    python benchmarks/power.py --named 3          # the time to find the named faults, on 3 seeds each

A confirmed ratio of at least `low` falsifies every tightening beyond 1/low, which is the figure shown. The rival has
the same models, screens and confirmation. It draws each parameter from `floats`, `integers` or `sampled_from`, and
climbs with `target()`. Both run for a fixed count, so the factors do not depend on the machine's speed.
"""

import argparse
import math
import statistics
import time

from hypothesis import HealthCheck, Phase, given, settings, target
from hypothesis import seed as seeded
from hypothesis import strategies as st
from joblib import delayed

from checks.falsify import Choice, Integer
from checks.falsify.confidence import FALSE_ALARM
from checks.falsify.results import POWERLESS
from checks.falsify.runner import EFFORTS, Runner
from checks.falsify.saved import State
from checks.falsify.search import Search
from checks.falsify.subjects import select
from checks.falsify.tester import Tester
from checks.work import pool

# The sharp theorems have the best possible constant, so a fault is planted by tightening them.
SHARP = 1.5
NAMED = {"bellec.thm6": 1, "bellec.thm7": 1, "mendelson.lemma1_7": 1, "bellec.eq4": 4}
NAMED |= dict.fromkeys(("bellec.thm6.sharp", "bellec.thm7.sharp"), SHARP)
NAMED_ROUNDS = 6


def guided(subject, rounds, seed, tighten=1.0):
    runner = Runner([subject], State(seed, tighten, []), n_jobs=1)
    runner.work(rounds=rounds)
    findings = runner.state.accounts[subject.id].findings
    if findings.error:
        raise RuntimeError(f"{subject.id}: {findings.error}")
    return findings


def plain_strategy(parameter):
    if isinstance(parameter, Choice):
        return st.sampled_from(parameter.options)
    return (st.integers if isinstance(parameter, Integer) else st.floats)(parameter.low, parameter.high)


def plain(subject, examples, effort, seed):
    search = Search(Tester(subject, 1.0, FALSE_ALARM / 4, (seed,), effort))

    @seeded(seed)
    @settings(
        max_examples=examples,
        phases=(Phase.generate, Phase.target),
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    @given(st.fixed_dictionaries({name: plain_strategy(kind) for name, kind in search.parameters.items()}))
    def look(point):
        target(search.visit({name: point[name] for name in search.parameters}).score)

    look()
    search.conclude()
    return search.findings


def least_caught(findings):
    return 1 / findings.worst.low if findings.worst and findings.worst.low > 0 else math.inf


def compare(subject, rounds, seed):
    found = guided(subject, rounds, seed)
    return least_caught(found), least_caught(plain(subject, found.examples, min(2 ** (rounds - 1), EFFORTS[1]), seed))


def text(factor):
    return "powerless" if factor >= POWERLESS else "none needed" if factor < 1 else f"{factor:.3g}"


def power_table(subjects, rounds, seed, n_jobs):
    rows = pool(n_jobs, return_as="generator")(delayed(compare)(subject, rounds, seed) for subject in subjects)
    print("| Claim | Least tightening caught | Hypothesis |\n|---|---|---|")
    gains = []
    for subject, (ours, theirs) in zip(subjects, rows, strict=True):
        print(f"| `{subject.id}`{' †' * bool(subject.constants)} | {text(ours)} | {text(theirs)} |", flush=True)
        gains.append(min(max(theirs, 1), POWERLESS) / min(max(ours, 1), POWERLESS))
    better, worse = sum(gain > 1.05 for gain in gains), sum(gain < 1 / 1.05 for gain in gains)
    print(
        f"\nOf {len(gains)} claims, the search catches a fault over 5% smaller in {better}, and Hypothesis in {worse}. "
        f"With factors held between 1 and {POWERLESS:,}, Hypothesis's over ours has the geometric mean "
        f"{statistics.geometric_mean(gains):.2f}, the median {statistics.median(gains):.2f} and the least value "
        f"{min(gains):.2f}."
    )


def time_to_break(subject, tighten, seed):
    guided(subject, 1, seed + 1000, 1e6)  # loads the compiled solver
    start = time.process_time()
    found = guided(subject, NAMED_ROUNDS, seed, tighten).worst
    return time.process_time() - start if found and found.is_violation else math.inf


def named_table(n_seeds, n_jobs):
    print("| Claim | Tightened | Falsified | Median CPU time | Slowest |\n|---|---|---|---|---|")
    for claim_id, tighten in NAMED.items():
        subject = select([claim_id])[0]
        times = pool(n_jobs)(delayed(time_to_break)(subject, tighten, seed) for seed in range(n_seeds))
        print(
            f"| `{claim_id}` | {tighten:.3g} | {sum(map(math.isfinite, times))} of {n_seeds} | "
            f"{statistics.median(times):.1f} s | {max(times):.1f} s |",
            flush=True,
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("targets", nargs="*", help="papers, ids or files (default: every fourth bundled claim)")
    parser.add_argument("--rounds", type=int, default=2, help="of the guided search, for each claim (default: 2)")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=-1)
    parser.add_argument("--named", type=int, metavar="SEEDS", help="time the named falsifications instead")
    args = parser.parse_args()
    if args.named:
        named_table(args.named, args.jobs)
    else:
        power_table(select(args.targets)[:: 1 if args.targets else 4], args.rounds, args.seed, args.jobs)
