"""Score `prove`, and SymPy, z3 and cvc5 beside it, on labelled claims. Prints a Markdown table.

python benchmarks/prover.py --quick     hullcheck alone, on the first four sets
python benchmarks/prover.py             all tools; the others use up their time on many claims, so allow hours

The sets `outside` and `special` are read from ../shared, and left out where that folder is absent.
"""

import argparse
import json
import multiprocessing
import signal
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from prover_rivals import RIVALS, problem_of

from theory import prove

ROOT = Path(__file__).resolve().parents[1]
SETS = {
    "outside": ROOT.parent / "shared/data/outside_inequalities.jsonl",
    "special": ROOT.parent / "shared/cases/special.jsonl",
    "labelled": ROOT / "tests/cases/inequalities.jsonl",
    "held_out": ROOT / "benchmarks/claims/held_out.jsonl",
    "classical": ROOT / "benchmarks/claims/classical.jsonl",
    "development": ROOT / "benchmarks/claims/development.jsonl",
    "series": ROOT / "benchmarks/claims/series.jsonl",
}
QUICK = ["outside", "special", "labelled", "held_out"]
Claim = dict[str, Any]
# True is a right answer, False one against the label, and None no answer.
Mark = tuple[bool | None, float]


def ours(claim: Claim, timeout: float) -> Mark:
    start = time.perf_counter()
    try:
        verdict = prove(claim["claim"], claim["assume"], claim["integers"], timeout).verdict
    except ValueError:  # a claim that cannot be read is not decided
        verdict = "undecided"
    expected = ("proved", "derived") if claim["truth"] else ("undefined" if claim.get("undefined") else "refuted",)
    return None if verdict == "undecided" else verdict in expected, time.perf_counter() - start


def _answer(name: str, claim: Claim, timeout: float, replies: Any) -> None:
    problem = problem_of(claim)
    # The limit is on processor time, so that a busy machine does not count against a rival.
    signal.setitimer(signal.ITIMER_PROF, timeout)
    start = time.process_time()
    # Only SymPy has sums and integrals.
    answer = RIVALS[name](problem) if problem.plain or name == "sympy" else None
    replies.send((None if answer is None else answer == claim["truth"], time.process_time() - start))


def rival(name: str, claim: Claim, timeout: float) -> Mark:
    """Each claim gets a process of its own, forked from one that has loaded the library."""
    context = multiprocessing.get_context("forkserver")
    ours_end, theirs = context.Pipe(duplex=False)
    process = context.Process(target=_answer, args=(name, claim, timeout, theirs))
    process.start()
    theirs.close()
    try:
        return ours_end.recv()
    except EOFError:
        return None, timeout
    finally:
        process.join()


def score(tool: str, claims: list[Claim], timeout: float, jobs: int) -> list[Mark]:
    """Our limit is on wall time, so our claims run one at a time."""
    if tool == "hullcheck":
        return [ours(claim, timeout) for claim in claims]
    with ThreadPoolExecutor(jobs) as pool:
        return list(pool.map(lambda claim: rival(tool, claim, timeout), claims))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--quick", action="store_true")
    parser.add_argument("--sets", nargs="+", choices=list(SETS))
    parser.add_argument("--tools", nargs="+", choices=["hullcheck", *RIVALS])
    parser.add_argument("--timeout", type=float, default=5)
    parser.add_argument("--jobs", type=int, default=1, help="how many claims the other tools are given at once")
    parser.add_argument("--verbose", action="store_true", help="name the claims that are not answered as labelled")
    arguments = parser.parse_args()
    tools = arguments.tools or ["hullcheck", *([] if arguments.quick else RIVALS)]
    multiprocessing.set_forkserver_preload(["__main__", *(tool for tool in tools if tool in RIVALS)])
    prove("x**2 + 1 >= x")
    print(
        "| claims | tool | right | against the label | undecided | median s | slowest s |", "|---" * 7 + "|", sep="\n"
    )
    for name in (name for name in arguments.sets or (QUICK if arguments.quick else SETS) if SETS[name].exists()):
        claims = [json.loads(line) for line in SETS[name].read_text().splitlines()]
        by_rivals: set[int] = set()
        for tool in tools:
            marks, seconds = zip(*score(tool, claims, arguments.timeout, arguments.jobs), strict=True)
            by_rivals |= {index for index, mark in enumerate(marks) if mark and tool != "hullcheck"}
            counts = " | ".join(str(marks.count(mark)) for mark in (True, False, None))
            timing = f"{statistics.median(seconds):.3f} | {max(seconds):.2f}"
            print(f"| {name} ({len(claims)}) | {tool} | {counts} | {timing} |", flush=True)
            for label, kind in (("against the label:", False), ("undecided:", None)) if arguments.verbose else ():
                print(label, *(claim["id"] for claim, mark in zip(claims, marks, strict=True) if mark is kind))
        if len(set(tools) & set(RIVALS)) > 1:
            print(f"| {name} ({len(claims)}) | any of the others | {len(by_rivals)} | | | | |")


if __name__ == "__main__":
    main()
