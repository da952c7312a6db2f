"""A whole run: waves of rounds over all the claims, spread with joblib and saved as they finish.

Round r of the i-th claim gets the error probability 1e-6·share(i)·share(r), and divides it likewise among its
confirmations. The shares add up to less than 1, however long the run goes on and however often it is resumed.
"""

import itertools
import math
import secrets
import sys
import time
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from joblib import delayed, effective_n_jobs
from numba.core.event import install_timer

from checks.falsify.confidence import FALSE_ALARM, share
from checks.falsify.forced import next_pressure
from checks.falsify.instances import Subject
from checks.falsify.results import Candidate, Findings, Result, Run
from checks.falsify.saved import Account, State, find_run, new_run, save_counterexample, sole_use
from checks.falsify.search import search_round
from checks.falsify.subjects import choose, is_file
from checks.falsify.tester import Tester
from checks.work import pool
from numerics.arguments import count, positive

EFFORTS = (1 / 16, 16.0)
# What a round of effort 1 is taken to need until one has been timed.
ROUND_SECONDS = 0.7
RESTART_EVERY = 3
SAVE_SECONDS = 1
CHEAP_DRAW = 8
TIGHTENINGS = (1e-12, 1e12)


def falsify(
    targets: Sequence[str] = (),
    *,
    budget: float | None = None,
    rounds: int | None = None,
    seed: int | None = None,
    tighten: float | None = None,
    n_jobs: int | None = -1,
    folder: str | Path | None = None,
    resume: bool = False,
    run: int | None = None,
    progress: Callable[[Run], object] | None = None,
) -> Run:
    """Search the claims of these papers, ids and files for their worst regimes; both bundled papers by default.

    Parameters
    ----------
    budget, rounds
        Seconds, or the number of rounds for each claim, each twice the last up to a limit; by default one round.
        With `rounds` alone, the same seed gives the same result for any `n_jobs`.
    tighten
        Makes every bound this many times stronger.
    n_jobs
        Workers, as in joblib: processes, unless `joblib.parallel_config` names another backend.
    folder, resume, run
        Where to save the run and its counterexamples, and whether to continue one there: that with the number `run`,
        or else the latest with these targets, or the latest of all.
    progress
        Called with the run so far after each round.

    On Ctrl-C the run so far is returned, with `interrupted` set.
    """
    deadline = time.time() + (math.inf if budget is None else positive("budget", budget))
    waves = count("rounds", rounds) if rounds is not None else 1 if budget is None else None
    if tighten is not None and not TIGHTENINGS[0] <= positive("tighten", tighten) <= TIGHTENINGS[1]:
        raise ValueError(f"tighten must be from {TIGHTENINGS[0]:g} to {TIGHTENINGS[1]:g}, got {tighten!r}")
    seed = None if seed is None else count("seed", seed, 0)
    path = chosen = None
    if resume or run is not None:
        if folder is None:
            raise ValueError("resume needs the folder of the run")
        path = find_run(Path(folder), run, targets)
    else:
        chosen = choose(targets)
        path = None if folder is None else new_run(Path(folder))
    with sole_use(path):
        if path and chosen is None:
            state = _resumed(path, targets, seed, tighten)
        else:
            state = State(secrets.randbits(32) if seed is None else seed, float(tighten or 1), list(targets), path=path)
        chosen = chosen or choose(targets or state.targets)
        runner = Runner(chosen.subjects, state, n_jobs, progress)
        try:
            runner.work(deadline, waves)
        except KeyboardInterrupt:
            state.save()
            return replace(runner.snapshot(), interrupted=True, left_out=chosen.left_out)
        return replace(runner.snapshot(), left_out=chosen.left_out)


def _resumed(path: Path, targets: Sequence[str], seed: int | None, tighten: float | None) -> State:
    state = State.read(path)
    for name, asked, had in (("seed", seed, state.seed), ("tighten", tighten, state.tighten)):
        if asked not in (None, had):
            raise ValueError(f"{state.path} was run with {name} {had}, so it cannot be resumed with {asked}")
    if not targets and any(map(is_file, state.targets)):
        raise ValueError(f"a saved run never starts code by itself: name its targets, {' '.join(state.targets)}")
    return state


class Runner:
    def __init__(
        self, subjects: list[Subject], state: State, n_jobs: int | None, progress: Callable[[Run], object] | None = None
    ) -> None:
        self.subjects, self.state, self.progress = {subject.id: subject for subject in subjects}, state, progress
        self.n_jobs, self.workers = n_jobs, effective_n_jobs(n_jobs)
        self._saved = -math.inf
        self._files: dict[str, str] = {}
        for subject in subjects:
            account = state.accounts.setdefault(subject.id, Account(subject.fingerprint))
            account.update(subject)
            if not account.is_of(subject, state.tighten):
                raise ValueError(f"{subject.id} or its experiment has changed since {state.path}; start a new run")

    def work(self, deadline: float = math.inf, rounds: int | None = None) -> None:
        seconds_per_effort = ROUND_SECONDS
        with (
            _dropped_interrupts() as dropped,
            pool(self.n_jobs, return_as="generator_unordered", batch_size=1) as parallel,
        ):
            for wave in itertools.islice(itertools.count(), rounds):
                # Claims that an earlier deadline cut off come first.
                results = sorted(self.snapshot().claims, key=lambda result: result.examples > 0)
                chosen = [result.id for result in results if not (result.falsified or result.error)]
                if rounds is None:
                    chosen *= math.ceil(self.workers / max(len(chosen), 1))
                # Leave time for the wave to finish, since a confirmation that is cut short counts for nothing.
                each = (deadline - time.time()) * self.workers / max(len(chosen), self.workers)
                affordable = 0.8 * each / seconds_per_effort
                if not chosen or (wave and affordable < 2 * EFFORTS[0]):
                    return
                testers = [self._next_tester(key, affordable, deadline) for key in chosen]
                if wave == 0:
                    # Starting workers may use up a short budget, yet every claim is to be measured.
                    testers = [replace(one, must_finish=True) for one in testers]
                # Saved first, so that a killed round's share of the error probability is never spent again.
                self.state.save()
                queues = [math.ceil(left / self.workers) for left in range(len(testers), 0, -1)]
                tasks = [
                    delayed(_timed_round)(one, self._leaders(one), queue)
                    for one, queue in zip(testers, queues, strict=True)
                ]
                done = []
                for one in parallel(tasks):
                    self._record(one.id, one.findings)
                    done.append(one)
                    if dropped:
                        raise KeyboardInterrupt
                self.state.save()
                if efforts := sum(one.effort for one in done if one.findings.examples):
                    seconds_per_effort = max(sum(one.seconds for one in done) / efforts, 1e-3)
                # The solver is compiled once after installing, which alone could use up the budget.
                if compiling := [one.compiling for one in done if one.compiling]:
                    deadline += sum(compiling) / min(len(compiling), self.workers)

    def snapshot(self) -> Run:
        state, results = self.state, []
        for key, subject in self.subjects.items():
            result = Result.of(subject, state.accounts[key].findings, state.tighten)
            if result.counterexample and state.path and key not in self._files:
                path = save_counterexample(state.path.parent, subject, state.tighten, result.counterexample)
                self._files[key] = str(path)
            results.append(replace(result, file=self._files.get(key)))
        return Run(state.seed, state.tighten, tuple(results), file=str(state.path) if state.path else None)

    def _leaders(self, tester: Tester) -> Sequence[Candidate]:
        """Now and then a round starts afresh, or a long run would never leave the first peak that it climbed."""
        index = tester.entropy[-1]
        return () if index % RESTART_EVERY == 0 else self.state.accounts[tester.subject.id].findings.leaders

    def _next_tester(self, key: str, affordable: float, deadline: float) -> Tester:
        state, account = self.state, self.state.accounts[key]
        alpha = FALSE_ALARM * share(list(state.accounts).index(key)) * share(account.rounds)
        entropy = (state.seed, zlib.crc32(key.encode()), account.rounds)
        effort = max(min(2 ** min(account.rounds, math.log2(EFFORTS[1])), affordable), EFFORTS[0])
        # Every other round of a claim with unspecified constants presses on one of them.
        pressed = next_pressure(account.findings.forced, account.rounds // 2) if account.rounds % 2 else {}
        # Tilted screens are slow, and far tails have peaks of their own, so half of the rounds stay out of them.
        tilt_below = math.inf if account.rounds % 4 in (1, 2) else 0 if account.rounds or effort < 1 else CHEAP_DRAW
        account.rounds += 1
        return Tester(
            self.subjects[key], state.tighten, alpha, entropy, effort, deadline, pressed, tilt_below=tilt_below
        )

    def _record(self, key: str, findings: Findings) -> None:
        account = self.state.accounts[key]
        account.findings = account.findings.joined(findings)
        # Writing the whole run after each of many short rounds would take longer than they do.
        if (findings.worst and findings.worst.is_violation) or time.time() > self._saved + SAVE_SECONDS:
            self.state.save()
            self._saved = time.time()
        run = self.snapshot()
        if self.progress:
            self.progress(run)


class _Round(NamedTuple):
    """`seconds` leaves out those spent `compiling`."""

    id: str
    findings: Findings
    effort: float
    seconds: float
    compiling: float


def _timed_round(tester: Tester, leaders: Sequence[Candidate], queue: int) -> _Round:
    """The time that is left when a round starts is shared by the `queue` of rounds that its worker has yet to do."""
    seconds = (tester.deadline - time.time()) / queue
    tester = replace(tester, seconds=seconds, effort=max(min(tester.effort, 4 * seconds / ROUND_SECONDS), EFFORTS[0]))
    start = time.perf_counter()
    compiling: list[float] = []
    with install_timer("numba:compile", compiling.append):
        findings = search_round(tester, leaders)
    return _Round(
        tester.subject.id, findings, tester.effort, time.perf_counter() - start - sum(compiling), sum(compiling)
    )


@contextmanager
def _dropped_interrupts() -> Iterator[list[object]]:
    """Python drops a Ctrl-C that lands in a garbage collector's callback, and Hypothesis's is often hit."""
    dropped: list[object] = []
    previous = sys.unraisablehook

    def note(event: Any) -> None:
        (dropped.append if event.exc_type is KeyboardInterrupt else previous)(event)

    sys.unraisablehook = note
    try:
        yield dropped
    finally:
        sys.unraisablehook = previous
