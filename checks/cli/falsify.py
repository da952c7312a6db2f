"""Search by simulation for the regimes in which bounds are tight or break.

examples:
  hullcheck falsify bellec.thm6 --budget 30
  hullcheck falsify bellec.eq4 --tighten 4 --seed 1
  hullcheck falsify --budget 3600 --scheduler tcp://HOST:8786
  hullcheck falsify --resume --budget 600
  hullcheck falsify my_paper.py

A ratio is measured over allowed, so above 1 is a violation. A whole run, resumed or not, falsifies a true claim with
probability under 1e-6.

exit status: 0 as recorded, 1 a claim not recorded as refuted was falsified, 2 bad input,
3 a claim has no evidence (not measured or powerless), or a recorded fault was not found in the time
"""

from __future__ import annotations

import argparse
import shlex
import signal
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from checks.cli.common import (
    BAD_INPUT,
    INTERRUPTED,
    MISMATCH,
    OK,
    UNDECIDED,
    add_json_option,
    add_targets,
    positive_seconds,
    print_json,
    progress,
)

if TYPE_CHECKING:
    from checks.falsify.results import Result, Run

CLUSTER_WAIT_SECONDS = 10
FOLDER = "falsify-runs"


def configure(parser: argparse.ArgumentParser) -> None:
    add_targets(parser)
    add = parser.add_argument
    add("--budget", type=positive_seconds, default=60, metavar="SECONDS", help="how long to search (default: 60)")
    add("--seed", type=int, metavar="S", help="default: a fresh one, which is printed")
    add("--tighten", type=float, metavar="F", help="make each bound F times stronger")
    add("--jobs", type=int, default=-1, metavar="N", help="processes to use (default: one for each core)")
    add("--scheduler", metavar="ADDRESS", help="run on this Dask cluster")
    add("--folder", default=FOLDER, help=f"where runs and counterexamples are saved (default: {FOLDER})")
    add("--resume", action="store_true", help="continue the latest run of these targets in the folder")
    add("--run", type=int, metavar="N", dest="number", help="continue the run with this number")
    add("--list", action="store_true", help="only name the claims that have an experiment")
    add_json_option(parser)


def run(args: argparse.Namespace) -> int:
    start = time.monotonic()
    from checks.falsify.runner import falsify
    from checks.falsify.subjects import choose

    if args.list:
        ids = [subject.id for subject in choose(args.targets).subjects]
        print_json({"claims": [{"id": key} for key in ids]}) if args.json else print("\n".join(ids))
        return OK
    if args.jobs == 0:
        raise ValueError("--jobs must not be 0")
    options = {name: getattr(args, name) for name in ("seed", "tighten", "folder", "resume")}
    with _cluster(args.scheduler), _progress_bar(start, args.budget) as show, _termination_as_interrupt():
        left = max(args.budget - (time.monotonic() - start), sys.float_info.epsilon)
        found = falsify(args.targets, budget=left, n_jobs=args.jobs, run=args.number, progress=show, **options)

    if args.json:
        print_json({**found.to_json(), "claims": [_entry(result) for result in found.claims]})
    else:
        print("\n".join(_report(found, args.targets, args.folder)))
    for result in found.claims:
        if result.error:
            print(f"hullcheck falsify: the experiment for {result.id} failed: {result.error}", file=sys.stderr)
    statuses = {_status(result, found.tighten) for result in found.claims}
    return (
        INTERRUPTED if found.interrupted else next((s for s in (BAD_INPUT, MISMATCH, UNDECIDED) if s in statuses), OK)
    )


def replay_counterexample(path: str, papers: Sequence[str], as_json: bool) -> int:
    """The part of `hullcheck replay` that takes a saved counterexample. It succeeds if the violation is seen again."""
    from checks.falsify.saved import replay

    result, tighten = replay(path, papers)
    if as_json:
        print_json({**_entry(result), "tighten": tighten})
    elif result.worst_ratio is None:
        print(f"{result.id}: not reproduced, as a hypothesis may fail at the saved point")
    else:
        claim = result.id if tighten == 1 else f"{result.id} tightened by {tighten:g}"
        print(f"{claim}: {'falsified' if result.falsified else 'not reproduced'} at {result.regime}")
        print(f"measured / allowed = {result.worst_ratio:.4g}, within {_interval(result)}, on {result.draws:,} draws")
    return OK if result.falsified else MISMATCH


def _entry(result: Result) -> dict[str, Any]:
    return {key: value for key, value in result.to_json().items() if key != "visited"}


def _status(result: Result, tighten: float) -> int:
    if result.error:
        return BAD_INPUT
    if result.falsified:
        return OK if result.expect == "refuted" else MISMATCH
    missed = result.expect == "refuted" and not result.constants and tighten >= 1
    return UNDECIDED if missed or result.status in ("not measured", "powerless") else OK


def _interval(result: Result) -> str:
    return f"[{result.low:.4g}, {'∞' if result.high is None else format(result.high, '.4g')}]"


def _report(found: Run, targets: list[str], folder: str) -> Iterator[str]:
    from checks.falsify.subjects import is_file

    papers = list(filter(is_file, targets))
    explained: dict[str, str] = {}
    width = max(len(result.id) for result in found.claims)
    for result in found.claims:
        figures = "" if result.worst_ratio is None else f"ratio {result.worst_ratio:.4g} in {_interval(result)}"
        yield f"{result.id:{width}}  {result.status:16}  {figures}".rstrip()
        yield from (f"    {line}" for line in _details(result, papers))
        # A meaning is repeated only where the name has come to mean something else.
        fresh = {name: text for name, text in result.meanings.items() if result.point and explained.get(name) != text}
        yield from (f"    {'' if index else 'where:':10}{name}: {fresh[name]}" for index, name in enumerate(fresh))
        explained |= fresh
    yield from (f"{key} was left out: {reason}." for key, reason in found.left_out.items())
    tightened = "" if found.tighten == 1 else f", bounds tightened by {found.tighten:g}"
    yield f"\n{sum(result.examples for result in found.claims):,} points screened, seed {found.seed}{tightened}."
    if unreached := sum(not (result.examples or result.error) for result in found.claims):
        yield f"The time ran out before {unreached} of the {len(found.claims)} claims; a resumed run takes them first."
    yield f"{'Interrupted. ' if found.interrupted else ''}Saved in {found.file}. To continue:"
    elsewhere = [] if folder == FOLDER else ["--folder", folder]
    number = Path(str(found.file)).stem.removeprefix("run-")
    yield f"    {shlex.join(['hullcheck', 'falsify', *targets, *elsewhere, '--run', number, '--resume'])}"


def _details(result: Result, papers: list[str]) -> Iterator[str]:
    from checks.falsify.parameters import describe

    if result.regime:
        yield f"worst:    {result.regime}"
    if result.model:
        yield f"model:    {result.model}"
    if result.near:
        yield f"near:     {result.near}"
    if result.constants:
        yield f"stated:   {describe(result.constants)}"
        yield f"forced:   {'; '.join(result.forced) or 'nothing'}"
    if simplest := result.counterexample:
        if simplest.point != result.point:
            yield f"simplest: {describe(simplest.point)}, with the ratio {simplest.ratio:.4g}"
        if simplest.model:
            yield from [f"that is:  {simplest.model}"] * (simplest.model != result.model)
        elif simplest.values != simplest.point:
            yield f"that is:  {describe(simplest.values)}"
        yield f"replay:   {shlex.join(['hullcheck', 'replay', str(result.file), *papers])}"
    if result.status == "powerless":
        yield "note:     a bound 1,000 times too strong would have passed this run, so this is no support"
    elif result.status == "not measured" and result.examples:
        yield f"note:     none of {result.examples:,} points was confirmed to meet the hypotheses"
    if result.expect == "refuted":
        yield "ledger:   recorded as refuted"


@contextmanager
def _cluster(address: str | None) -> Iterator[None]:
    if address is None:
        yield
        return
    from joblib import parallel_config

    try:
        from distributed import Client
    except ImportError:
        raise ValueError('--scheduler needs Dask: run `pip install ".[dask]"` in a clone of hullcheck') from None
    with Client(address, timeout=CLUSTER_WAIT_SECONDS) as client:
        client.wait_for_workers(1, timeout=CLUSTER_WAIT_SECONDS)
        with parallel_config(backend="dask"):
            yield


@contextmanager
def _progress_bar(start: float, budget: float) -> Iterator[Callable[[Run], None]]:
    first = "starting; the first run after installing also compiles the solver"
    with progress(None, "s", budget, desc=first, bar_format="{bar:20} {n:.0f}/{total:g} s, {desc}", miniters=0) as bar:

        def show(so_far: Run) -> None:
            points, broken = (sum(getattr(one, name) for one in so_far.claims) for name in ("examples", "falsified"))
            bar.set_description_str(f"{points:,} points, {broken} of {len(so_far.claims)} falsified", refresh=False)
            bar.update(min(time.monotonic() - start, budget) - bar.n)

        yield show


@contextmanager
def _termination_as_interrupt() -> Iterator[None]:
    previous = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, previous)
