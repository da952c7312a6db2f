"""Runs the simulations that bear on the chosen claims, and plots them."""

from collections.abc import Mapping, Sequence
from concurrent.futures import Future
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
from checks.report.findings import Findings, Progress, bundled_papers_of
from checks.work import in_background, pool
from theory.ledger.catalogue import Catalogue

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


Pictures = tuple[list[Plot[widths.WidthCurves]], list[Plot[RateExperiment]]]


def start_pictures(chosen: Catalogue, targets: Sequence[str], seed: int) -> Future[Pictures] | None:
    """The widths and the rates need no verdict, so another process draws them during the audit."""
    has_widths = any(key in chosen.claims for key in widths.CLAIMS)
    # A rate experiment is about a paper, and belongs to no one claim.
    papers = [name for name in bundled_papers_of(chosen) if not targets or name in targets]
    return in_background(f"{__name__}:_pictures", has_widths, papers, seed) if has_widths or papers else None


def _pictures(has_widths: bool, papers: Sequence[str], seed: int) -> Pictures:
    curves = widths.width_curves(seed) if has_widths else []
    rates = run_rates(seed=seed, only=papers, n_jobs=1).experiments if papers else ()
    return [Plot(one, plots.width_plot(one)) for one in curves], [Plot(one, plots.rate_plot(one)) for one in rates]


def simulate(
    findings: Findings,
    targets: Sequence[str],
    pictures: Future[Pictures] | None,
    *,
    seed: int,
    rounds: int,
    progress: Progress,
) -> Simulations | None:
    """None where no simulation bears on the chosen claims."""
    files = list(filter(is_file, targets))
    subjects = _subjects(findings, files)
    if not (subjects or pictures):
        return None

    stages = iter(progress(("regimes", "maps", "widths and rates"), "simulation"))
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
    map_plots = [Plot(found, _map_plot(found, searches[found.id], findings)) for found in maps]
    next(stages)
    curves, rates = pictures.result() if pictures else ([], [])
    next(stages, None)
    conflicts = [key for key, result in searches.items() if result.falsified and findings.results[key].holds]
    return Simulations(seed, rounds, searches, conflicts, curves, map_plots, rates)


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
