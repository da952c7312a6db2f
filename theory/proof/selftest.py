"""Known answers that the checker's libraries must give before any certificate is believed.

This catches a broken build or release, such as python-flint 0.8, whose `arb.neg` returns its argument. Each kind of
call that the checker makes is tried once, in about a millisecond altogether.
"""

from collections.abc import Callable
from typing import Any

import flint
from flint import arb, fmpq, fmpq_mpoly_ctx, fmpz


class BrokenArithmetic(ImportError):
    """A library that the checker trusts gives a wrong answer, so no verdict can be given."""


def _is_near(ball: arb, digits: int) -> bool:
    """Whether the ball lies in the cell of width 10**-15 that starts at digits*10**-15."""
    return fmpq(digits, 10**15) < ball.lower().fmpq() <= ball.upper().fmpq() < fmpq(digits + 1, 10**15)


def _rounds_outwards() -> bool:
    third = arb(1) / 3
    return bool(third.lower().fmpq() < fmpq(1, 3) < third.upper().fmpq() and not third.is_exact())


def _leaves_overlaps_open() -> bool:
    ball = arb(0, 1)
    return not (ball > 0 or ball >= 0 or ball < 0 or ball <= 0 or ball == 0 or arb.nan() >= 0 or arb.nan() <= 0)


def _factors_polynomials() -> bool:
    x, y = fmpq_mpoly_ctx.get(("x", 2), "lex").gens()
    coefficient, parts = (2 * x**3 - 2 * x * y**2).factor()
    return coefficient == 2 and len(parts) == 3 and all((part, 1) in parts for part in (x, x - y, x + y))


_FLINT_TESTS: dict[str, Callable[[], Any]] = {
    "rational arithmetic": lambda: (fmpq(1, 3) - fmpq(1, 2)) * fmpq(-2, 5) ** -2 == fmpq(-25, 24),
    "the order of rationals": lambda: fmpq(-1, 2) < fmpq(-1, 3) < 0 < abs(fmpq(-1, 3)),
    "rounding rationals": lambda: (fmpq(-7, 2).floor(), fmpq(-7, 2).ceil()) == (-4, -3),
    "factoring integers": lambda: sorted(fmpz(360).factor_smooth(12)) == [(2, 3), (3, 2), (5, 1)],
    "integer roots": lambda: fmpz(1001).root(3) == 10,
    "factoring polynomials": _factors_polynomials,
    "negation": lambda: arb(2).neg(exact=True) == -2 == -arb(2) and abs(arb(-2)) == 2,
    "ball arithmetic": lambda: (arb(3) - 5) * arb(7) / 4 + 1 == arb(-2.5) and arb(-2) ** 3 == -8,
    "outward rounding": _rounds_outwards,
    "comparing balls": lambda: arb(1) < arb(2) and not arb(2) <= arb(1) and _leaves_overlaps_open(),
    "infinite ends": lambda: -arb.pos_inf() < -(10**99) and not (arb(1) / 0).is_finite(),
    "rounding balls": lambda: arb(-3.5).floor() == -4 and arb(-3.5).ceil() == -3,
    "pi": lambda: _is_near(arb.pi(), 3141592653589793),
    "roots": lambda: _is_near(arb(2) ** fmpq(1, 2), 1414213562373095),
    "exp": lambda: _is_near(arb(1).exp(), 2718281828459045),
    "log": lambda: _is_near(arb(2).log(), 693147180559945),
    "erfc": lambda: _is_near(arb(1).erfc(), 157299207050285),
    "gamma": lambda: _is_near(arb(0.5).gamma(), 1772453850905516),
    "sin": lambda: _is_near(arb(1).sin(), 841470984807896),
}
# Each query with its answer, for the real and for the integer procedure.
_Z3_TESTS = {
    False: {"(= (* x x) 2.0)": "sat", "(< (* x x) (- 0.0))": "unsat", "(< 0.0 (/ 1.0 x) (* x x) 4.0)": "sat"},
    True: {"(< 0.0 (to_real n) 1.0)": "unsat", "(< 0.0 x (to_real n) 2.0)": "sat"},
}


def require_sound_flint() -> None:
    with flint.ctx.workprec(128):
        for name, test in _FLINT_TESTS.items():
            if not test():
                raise _broken(f"python-flint {flint.__version__}", name)


def require_sound_z3(answer: Callable[[str, bool], str], version: str) -> None:
    """`answer(script, integers)` asks z3 in the way that the checker does."""
    for integers, queries in _Z3_TESTS.items():
        for query, expected in queries.items():
            if answer(f"(declare-const x Real)(declare-const n Int)(assert {query})", integers) != expected:
                raise _broken(f"z3-solver {version}", query)


def _broken(library: str, test: str) -> BrokenArithmetic:
    return BrokenArithmetic(f"{library} fails the checker's test of {test}; install another version of it")
