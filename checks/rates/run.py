"""Running the rate experiments, at one of three depths."""

import zlib
from collections.abc import Sequence

import numpy as np
from joblib import delayed
from threadpoolctl import threadpool_limits

from checks import work
from checks.papers import having, load
from checks.rates.results import Rates
from checks.rates.study import Draws, Study, summarise

PROFILES = ("quick", "default", "deep")


def _stream(seed: int, study: Study, key: int) -> np.random.Generator:
    """Keyed by name, so that a result depends neither on `n_jobs` nor on which other experiments are run."""
    return np.random.default_rng([seed, zlib.crc32(study.id.encode()), key])


def _draw(study: Study, n: int, seed: int) -> Draws:
    # The matrices are small, and threads would only make the last digits depend on the machine.
    with threadpool_limits(1):
        return study.simulate(n, study.repetitions, _stream(seed, study, n))


def run_rates(
    profile: str = "default", seed: int = 0, *, only: Sequence[str] = (), n_jobs: int = -1, progress: bool = False
) -> Rates:
    """Run every experiment, or `only` those named by id, by the part of it before a dot, or by paper."""
    if profile not in PROFILES:
        raise ValueError(f"profile must be one of {', '.join(PROFILES)}; got {profile!r}")
    if not isinstance(seed, int) or seed < 0:
        raise ValueError(f"seed must be an integer of at least 0, got {seed!r}")
    papers = {paper: load(paper, "rates").profile(profile) for paper in having("rates")}
    names = {study.id: {study.id, study.id.partition(".")[0], paper} for paper in papers for study in papers[paper]}
    if unknown := set(only).difference(*names.values()):
        raise ValueError(f"no experiment is named {min(unknown)!r}; there are {', '.join(names)}")
    studies = [study for group in papers.values() for study in group if not only or names[study.id] & set(only)]
    tasks = [delayed(_draw)(study, n, seed) for study in studies for n in study.sizes]
    finished = work.pool(n_jobs, return_as="generator", batch_size=1)(tasks)
    draws = iter(list(work.progress(finished, "batch", len(tasks), disable=not progress)))
    experiments = (
        summarise(study, [next(draws) for _ in study.sizes], seed, _stream(seed, study, 0)) for study in studies
    )
    return Rates(profile, seed, tuple(experiments))
