"""`prove`: a claim, as text or from SymPy, to a checked verdict."""

from collections.abc import Iterable, Mapping
from typing import Any

from theory.children import require_timeout
from theory.prover import Result, read_problem, settle


def prove(
    claim: Any,
    assume: Iterable[Any] = (),
    integers: Iterable[Any] = (),
    timeout: float = 5,
    *,
    given: Mapping[Any, str] | None = None,
) -> Result:
    """Decide whether the claim is defined and true wherever the assumptions hold, within `timeout` seconds.

    Formulas are text or SymPy relations. Variables are real, except those named in `integers` or declared in `given`.
    What cannot be read raises ValueError.
    """
    require_timeout(timeout)
    return settle(read_problem(claim, assume, integers, given), timeout)
