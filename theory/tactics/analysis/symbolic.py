"""What SymPy proposes, within a short time. It is imported only when it is asked."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from theory.formula.parse import parse_term
from theory.formula.tree import Expr, variable
from theory.tactics.analysis.totals import Total

SECONDS = 0.5


class _Interrupted(BaseException):
    """Not an Exception, which SymPy would catch."""


@contextmanager
def _limited(seconds: float) -> Iterator[None]:
    """Where there is no timer, the limit on the whole search has to do."""
    if not hasattr(signal, "setitimer") or threading.current_thread() is not threading.main_thread():
        yield
        return

    def interrupt(*_: object) -> None:
        raise _Interrupted

    before = signal.signal(signal.SIGVTALRM, interrupt)
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)


def _ask(total: Total, term: Expr, task: str, method: Callable[[Any, Any, Any], list[Any]]) -> list[Expr]:
    """`method` takes SymPy, the term and x. Answers that the formula language cannot state are left out."""
    cache, key = total.context.search.cache, (task, term, total.x)
    if key in cache:
        return list(cache[key])
    total.context.search.check_time()
    import sympy

    from theory.bridges.symbolic.reading import Reader
    from theory.bridges.symbolic.writing import to_sympy

    names = {name: f"v{index}" for index, name in enumerate(sorted(term.variables() | {total.x.name}))}
    symbols = {
        old: sympy.Symbol(new, **{"positive" if total.sign(variable(old)) > 0 else "real": True})
        for old, new in names.items()
    }
    renamed = term.substitute({old: variable(new) for old, new in names.items()})
    try:
        with _limited(SECONDS):
            answers = method(sympy, to_sympy(renamed, symbols.values()), symbols[total.x.name])
        found = [parse_term(Reader().text(answer)) for answer in answers]
    except TimeoutError:
        raise
    except (Exception, _Interrupted):  # SymPy gives up with errors of many kinds
        found = []
    back = {new: variable(old) for old, new in names.items()}
    cache[key] = [answer.substitute(back) for answer in found if answer.plain]
    return list(cache[key])


def antiderivative(total: Total, term: Expr) -> Expr | None:
    def method(sympy: Any, f: Any, x: Any) -> list[Any]:
        from sympy.integrals.manualintegrate import manualintegrate

        found = sympy.integrate(f, x, conds="none") if f.is_rational_function(x) else manualintegrate(f, x)
        # The first piece is the generic one.
        found = found.replace(lambda part: isinstance(part, sympy.Piecewise), lambda part: part.args[0].expr)
        return [] if found.has(sympy.Integral) else [found]

    return next(iter(_ask(total, term, "antiderivative", method)), None)


def antidifference(total: Total, term: Expr) -> Expr | None:
    """By Gosper's algorithm."""

    def method(sympy: Any, f: Any, x: Any) -> list[Any]:
        from sympy.concrete.gosper import gosper_term

        factor = gosper_term(f, x)
        return [] if factor is None else [sympy.factor(f * factor)]

    return next(iter(_ask(total, term, "antidifference", method)), None)


def partial_fractions(total: Total, term: Expr) -> list[Expr] | None:
    def method(sympy: Any, f: Any, x: Any) -> list[Any]:
        return list(sympy.Add.make_args(sympy.apart(f, x))) if f.is_rational_function(x) else []

    return _ask(total, term, "fractions", method) or None


def roots(total: Total, term: Expr) -> list[Expr]:
    return _ask(total, term, "roots", lambda sympy, f, x: list(sympy.solve(f, x, check=False, simplify=False)))
