"""How many draws to make, from which seeds, and on which workers.

Draws come in chunks. A chunk's size depends on the problem alone and its seed on its number alone, and results are
combined in order, so the answer is the same for any `n_jobs` and any joblib backend.
"""

import math
import threading
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from itertools import islice
from numbers import Integral
from typing import Any, TypedDict, TypeVar

import numpy as np
from joblib import Parallel, delayed
from threadpoolctl import ThreadpoolController

from numerics.arguments import count, fraction

DEFAULT_RTOL = 0.01
MOST_DRAWS = 10**7
# A precision target is first tested on this many draws: on fewer, a lucky low variance would stop the run early.
FIRST_LOOK = 256

Result = TypeVar("Result")
Seed = int | np.random.Generator | np.random.SeedSequence | None
Progress = Callable[[int], object]


class Options(TypedDict, total=False):
    """The keywords of every Monte Carlo function; `gaussian_width` describes them."""

    n_draws: int | None
    rtol: float | None
    rng: Seed
    n_jobs: int | None
    confidence: float
    progress: Progress | None


class Plan:
    def __init__(
        self,
        *,
        n_draws: int | None = None,
        rtol: float | None = None,
        rng: Seed = None,
        n_jobs: int | None = None,
        confidence: float = 0.95,
        progress: Progress | None = None,
    ) -> None:
        if n_draws is None and rtol is None:
            rtol = DEFAULT_RTOL
        if n_jobs is not None and (not isinstance(n_jobs, Integral) or n_jobs == 0):
            raise ValueError(f"n_jobs must be None or a non-zero integer (-1 for every core), got {n_jobs!r}")
        self.rtol = None if rtol is None else fraction("rtol", rtol)
        self.most_draws = MOST_DRAWS if n_draws is None else count("n_draws", n_draws)
        self.confidence = fraction("confidence", confidence)
        self.n_jobs = n_jobs
        self.progress = progress
        self.entropy = generator(rng).integers(2**63, size=2).tolist()

    @property
    def first_draws(self) -> int:
        return self.most_draws if self.rtol is None else min(FIRST_LOOK, self.most_draws)

    def draws_wanted(self, done: int, relative_error: float) -> int:
        """The total to go on to, given the interval's relative half-width after `done` draws; `done` to stop."""
        if self.rtol is None:
            return self.most_draws
        if relative_error <= self.rtol:
            return done
        if done >= self.most_draws:
            message = f"stopped at {done} draws with a relative error of {relative_error:.2g}, above rtol={self.rtol:g}"
            warnings.warn(message, RuntimeWarning, stacklevel=2)
            return done
        growth = min(1.1 * min(relative_error / self.rtol, 8) ** 2, 16)
        return min(math.ceil(done * growth), self.most_draws)

    def run(
        self, task: Callable[[np.random.Generator, int], Result], chunk: int, start: int, stop: int
    ) -> Iterator[Result]:
        """`task(generator, size)` for each chunk of the draws from `start` to `stop`, in order."""
        firsts = range(start, stop, chunk)
        calls = ((task, self.entropy, first, min(chunk, stop - first)) for first in firsts)
        with _one_blas_thread():
            if len(firsts) == 1 or self.n_jobs == 1:
                results: Iterator[Result] = (_run_chunk(*call) for call in calls)
            else:
                results = _in_parallel((delayed(_run_chunk)(*call) for call in calls), self.n_jobs)
            for first, result in zip(firsts, results, strict=True):
                if self.progress is not None:
                    self.progress(min(chunk, stop - first))
                yield result


def generator(rng: Seed) -> np.random.Generator:
    try:
        return np.random.default_rng(rng)
    except (TypeError, ValueError):
        raise ValueError(f"rng must be None, a non-negative integer or a NumPy Generator, got {rng!r}") from None


def chunk_size(numbers_per_draw: int) -> int:
    """Draws per chunk: enough to hide the interpreter, few enough to stay in cache and to share among workers."""
    return 8 * min(max(2**14 // numbers_per_draw, 2), 512)


def _run_chunk(task: Callable[[np.random.Generator, int], Result], entropy: list[int], first: int, size: int) -> Result:
    return task(np.random.Generator(np.random.SFC64(np.random.SeedSequence(entropy, spawn_key=(first,)))), size)


def _in_parallel(jobs: Iterator[Any], n_jobs: int | None) -> Iterator[Any]:
    try:
        pool = Parallel(n_jobs=n_jobs, prefer="threads", return_as="generator")
    except ValueError:
        # The backend cannot stream its results, as "multiprocessing" cannot. Waves of jobs keep the memory bounded.
        with Parallel(n_jobs=n_jobs) as pool:
            while wave := list(islice(jobs, 256)):
                yield from pool(wave)
    else:
        yield from pool(jobs)


_controller = cache(ThreadpoolController)
_limit_lock = threading.Lock()
_limits: list[Any] = []


@contextmanager
def _one_blas_thread() -> Iterator[None]:
    """BLAS threads would compete with the workers, and their number can change the rounding.

    The setting is global, so among concurrent callers the last to leave restores what the first one found.
    """
    with _limit_lock:
        _limits.append(None if _limits else _controller().limit(limits=1, user_api="blas"))
    try:
        yield
    finally:
        with _limit_lock:
            if (limit := _limits.pop()) is not None:
                limit.restore_original_limits()
