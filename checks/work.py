"""Long work: spreading it over processes, and showing how far it has got."""

from __future__ import annotations

import gc
import math
import os
import sys
from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from threading import Thread
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from joblib import Parallel
    from tqdm import tqdm

QUIET_IN_LOG_SECONDS = 15


def pool(n_jobs: int | None, **options: Any) -> Parallel:
    """joblib's `Parallel`, with workers that end with this process. Left alone they outlive a kill by minutes."""
    from joblib import Parallel
    from joblib.parallel import LokyBackend, get_active_backend

    from theory.worker import end_with

    if isinstance(get_active_backend()[0], LokyBackend):
        options |= {"initializer": end_with, "initargs": (os.getpid(),)}
    elif not get_active_backend()[0].supports_return_generator:
        options.pop("return_as", None)
    return Parallel(n_jobs, **options)


@contextmanager
def uncollected() -> Iterator[None]:
    """For a replay, whose millions of trees form no cycles. Looking for one would take a third of its time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        if was_enabled:
            gc.enable()


def in_background(function: str, *arguments: object) -> Future[Any]:
    """Call "module:function" in another process. An executor would be waited for at exit, even after Ctrl-C."""
    from theory.children import MAX_TIMEOUT, Children

    future: Future[Any] = Future()

    def wait() -> None:
        children = Children(function.partition(":")[0])
        try:
            future.set_result(children.call(function, *arguments, timeout=MAX_TIMEOUT))
        except Exception as error:
            future.set_exception(error)
        children.stop()

    Thread(target=wait, daemon=True).start()
    return future


def progress(items: Iterable[Any] | None, unit: str, total: float | None = None, **options: Any) -> tqdm:
    """A bar on stderr: on a terminal once the work has taken a second, and in a log only now and then."""
    from tqdm import tqdm

    if sys.stderr.isatty():
        pace: dict[str, Any] = {"delay": 1, "leave": False}
    else:
        pace = {"delay": QUIET_IN_LOG_SECONDS, "mininterval": QUIET_IN_LOG_SECONDS, "maxinterval": math.inf}
    return tqdm(items, unit=unit, total=total, **{**pace, **options})
