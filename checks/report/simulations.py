"""Runs the simulations that bear on the chosen claims, and plots them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from joblib import delayed

from checks.falsify import falsify, has_experiments, ratio_map
from checks.falsify.maps import RatioMap
from checks.falsify.parameters import Real, describe
from checks.falsify.results import Result
from checks.falsify.subjects import Subject, is_file, select
from checks.rates import RateExperiment, run_rates
from checks.report import plots, widths
from checks.report.findings import Findings, Progress
from checks.work import pool

MOST_MAPS = 9
MAP_SIZE = 10

Drawn = TypeVar("Drawn")


@dataclass(frozen=True)
class Plot(Generic[Drawn]):
    subject: Drawn
    svg: bytes


@dataclass(frozen=True)
class Simulations:
    """`conflicts` names the claims that hold in the ledger and yet were falsified."""

    seed: int
    rounds: int
    searches: Mapping[str, Result]
    conflicts: Sequence[str]
    widths: Sequence[Plot[widths.WidthCurves]]
    maps: Sequence[Plot[RatioMap]]
    rates: Sequence[Plot[RateExperiment]]

    describe = staticmethod(describe)


def simulate(
    findings: Findings, targets: Sequence[str], *, seed: int, rounds: int, progress: Progress
) -> Simulations | None:
    """None where no simulation bears on the chosen claims."""
    files = list(filter(is_file, targets))
    subjects = _subjects(findings, files)
    has_widths = any(key in findings.chosen.claims for key in widths.CLAIMS)
    # A rate experiment is about a paper, and belongs to no one claim.
    papers = [name for name in findings.bundled_papers if not targets or name in targets]
    if not (subjects or has_widths or papers):
        return None

    stages = iter(progress(("widths", "regimes", "maps", "rates"), "simulation"))
    next(stages)
    curves = widths.width_curves(seed) if has_widths else []
    next(stages)
    run = falsify([*files, *subjects], rounds=rounds, seed=seed) if subjects else None
    if run and run.interrupted:
        raise KeyboardInterrupt
    searches = {result.id: result for result in run.claims} if run else {}
    next(stages)
    maps = pool(-1)(
        delayed(ratio_map)(result.id, at=result.point, size=MAP_SIZE, seed=seed, targets=files)
        for result in _worth_mapping(searches, subjects, findings)
    )
    next(stages)
    rates = run_rates(seed=seed, only=papers).experiments if papers else ()
    next(stages, None)
    return Simulations(
        seed,
        rounds,
        searches,
        [key for key, result in searches.items() if result.falsified and findings.results[key].holds],
        [Plot(curve, plots.width_plot(curve)) for curve in curves],
        [Plot(found, _map_plot(found, searches[found.id], findings)) for found in maps],
        [Plot(experiment, plots.rate_plot(experiment)) for experiment in rates],
    )


def _map_plot(found: RatioMap, search: Result, findings: Findings) -> bytes:
    return plots.map_plot(found, findings.labels[found.id], search.falsified, search.worst_ratio)


def _subjects(findings: Findings, files: Sequence[str]) -> dict[str, Subject]:
    papers = [[*files, paper.name] for paper in findings.chosen.papers]
    found = (subject for targets in papers if has_experiments(targets) for subject in select(targets))
    return {subject.id: subject for subject in found if subject.id in findings.chosen.claims}


def _worth_mapping(searches: Mapping[str, Result], subjects: Mapping[str, Subject], findings: Findings) -> list[Result]:
    """What was falsified, then the tightest version of each main statement, then others while room is left."""

    def has_map(result: Result) -> bool:
        parameters = subjects[result.id].experiment.parameters.values()
        return bool(result.point) and not result.error and sum(isinstance(one, Real) for one in parameters) >= 2

    # With unspecified constants the ratio's level is arbitrary.
    ranked = sorted(filter(has_map, searches.values()), key=lambda found: (bool(found.constants), -(found.low or 0)))
    tightest = {
        next((result.id for result in ranked if not result.falsified and f"{result.id}.".startswith(f"{key}.")), None)
        for key in findings.main
    }
    chosen = sorted(ranked, key=lambda result: not (result.falsified or result.id in tightest))[:MOST_MAPS]
    return [result for result in searches.values() if result in chosen]
