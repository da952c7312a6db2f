"""Tail bounds whose free parameter is read off the goal.

If Chernoff's method gives exp(-Q) at the level t, the slope that does so is 2Q/t for a quadratic or a Bernstein
exponent, and Q/t for a linear one.
"""

from collections.abc import Iterator, Sequence

from theory.formula.binding import OUTCOMES, REALS, over
from theory.formula.tree import Expr, conjuncts, make
from theory.tactics import lemmas
from theory.tactics.algebra import INEQUALITIES, ONE, ZERO, atoms_of, gap, indicator, replaced
from theory.tactics.context import Context, Fact
from theory.tactics.lifting import lifted

_BY_SLOPE = ("textbook.chernoff", "textbook.chernoff.sums")
_BY_EXPONENT = ("textbook.chi_square.upper",)


def aimed_tails(context: Context, goal: Expr, tails: Sequence[Expr]) -> Iterator[Fact]:
    exponents = _exponents(context, goal, len(tails))
    for lemma in lemmas.available(context):
        for tail in tails if lemma.name in (*_BY_SLOPE, *_BY_EXPONENT) else ():
            level = context.entering(tail)[2].args[-1]
            if lemma.name in _BY_EXPONENT:
                guesses = [{"x": exponent} for exponent in exponents]
            else:
                guesses = [{"s": s} for s in _slopes(context, exponents, level)]
            for values in guesses:
                yield from lemmas.about(context, tail, among=[lemma], preset=values)


def _exponents(context: Context, goal: Expr, count: int) -> list[Expr]:
    """The Q of each exp(-Q) in the goal. Failing those, the Q at which `count` tails add up to the bound."""
    bounds = [side for side in goal.args if not any(atom.op == "Pr" for atom in atoms_of(side))]
    found = [-part.args[0] for side in bounds for part in side.walk() if part.op == "exp" and not part.loose]
    stated = [part for part in goal.walk() if part.op == "log" and not part.loose]
    return list(dict.fromkeys(map(context.algebra.tidy, found or stated or [make("log", count / b) for b in bounds])))[
        :2
    ]


def _slopes(context: Context, exponents: Sequence[Expr], level: Expr) -> list[Expr]:
    """None unless something is assumed of a generating function at every slope in some range."""
    every = [
        part
        for formula in context.known
        for part in formula.walk()
        if part.op == "all" and part.args[0].op in (REALS.op, "where", "interval") and part.args[1].tag == REALS.tag
    ]
    every = [part for part in every if any(inner.op == "exp" for inner in part.walk())]
    if not every or level == ZERO:
        return []
    found = [factor * exponent / level for exponent in exponents for factor in (2, 1)]
    found += [end for formula in every if not formula.loose for end in _ends(context, formula)]
    return list(dict.fromkeys(map(context.algebra.tidy, found)))


def _ends(context: Context, every: Expr) -> Iterator[Expr]:
    """The ends of the range of slopes."""
    _, s, body = context.entering(every)
    guard = make("and", make("in", s, every.args[0]), *body.args[: body.op == "implies"])
    for part in (part for part in conjuncts(guard) if part.op in INEQUALITIES):
        solved = context.algebra.solve(replaced(gap(part), make("abs", s), s), s)
        yield from [solved[0]] if solved is not None and solved[0] != ZERO else []


def exact_chances(context: Context, chance: Expr) -> Iterator[Fact]:
    """The chance of a half-line or an interval, from upper tails whose values the textbook gives."""
    if not any("normal" in lemma.laws for lemma in lemmas.available(context)):
        return
    _, outcome, event = context.entering(chance)
    if event.op not in INEQUALITIES:
        return
    is_turned = outcome.name in event.args[1].variables()
    (size, level), op = event.args[:: -1 if is_turned else 1], event.op
    is_upper, is_strict = (op[0] == ">") != is_turned, len(op) == 1
    beyond, within = (">", ">=") if is_strict == is_upper else (">=", ">")
    if size.op == "abs":
        tails = [(ONE, make(beyond, size.args[0], level)), (-ONE, make(within, size.args[0], -level))]
    else:
        tails = [(ONE, make(beyond, size, level))]
    upper = [*((c, indicator(tail)) for c, tail in tails), *[(ONE, ONE)] * (size.op == "abs")]
    pieces = upper if is_upper else [(ONE, ONE), *((-c, body) for c, body in upper)]
    yield lifted(context, OUTCOMES, outcome, [(ONE, indicator(event))], "==", pieces)
    for _, tail in tails:
        yield from lemmas.about(context, over("Pr", outcome, OUTCOMES, tail), equations=True)
