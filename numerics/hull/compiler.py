"""How the solver is compiled: cached entry points, and helpers that also run as plain Python."""

import functools
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.extending import overload, register_jitable

Function = TypeVar("Function", bound=Callable[..., Any])

# Sums may be reordered, which lets them vectorise; nan and inf keep their meaning.
_OPTIONS: Any = {"fastmath": {"reassoc", "contract", "nsz"}, "error_model": "numpy"}
_TEXTS = [path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py"))]
_SOURCES = zlib.crc32(b"".join(text for text in _TEXTS if b"from numba" in text or b"\n@helper" in text))

DISABLED = bool(cast(Any, numba.config).DISABLE_JIT)

# A function that kernels can call.
helper: Callable[[Function], Function] = register_jitable(**_OPTIONS)
# Copied into its one caller before typing, which saves optimising a large body twice.
merged = numba.njit(inline="always")


def kernel(function: Function) -> Function:
    """Compile an entry point on first use. It releases the GIL, and is cached if any cache folder is writable."""

    @functools.wraps(function)
    def call(*arguments: Any) -> Any:
        try:
            return compiled(*arguments)
        except Exception:
            # A damaged cache file can fail to load with any error. Recompiling discards it; other errors come back.
            compiled.recompile()
            return compiled(*arguments)

    if DISABLED:
        return interpreted(function)
    # numba watches only the kernel's own file, so the cache is named after all the files that it may call.
    function.__qualname__ += f"_{_SOURCES:08x}"
    try:
        compiled = numba.njit(nogil=True, cache=True, **_OPTIONS)(function)
    except RuntimeError:
        compiled = numba.njit(nogil=True, **_OPTIONS)(function)
    overload(call, jit_options=_OPTIONS, strict=False)(lambda *arguments: function)
    return cast(Function, call)


def interpreted(compiled: Function) -> Function:
    """A kernel or merged function as plain Python, which works on any kind of number."""
    return cast(Function, np.errstate(all="ignore")(getattr(compiled, "__wrapped__", compiled)))
