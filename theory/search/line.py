"""Goals in one variable: derivatives at points of equality and at singular or infinite ends, bisection between."""

from collections.abc import Iterator
from fractions import Fraction
from math import ceil, floor, log10, pi

from flint import arb

from theory.formula.tree import make, negate, number, variable
from theory.proof.certificate import Step
from theory.proof.interval import Box, point
from theory.proof.poly import ONE, ZERO, Atom, Poly, constant, to_power
from theory.proof.sequent import Sequent
from theory.proof.signs import POSITIVE
from theory.proof.taylor import Expansion, taylor_enclosure
from theory.search.columns import ball
from theory.search.forms import (
    Form,
    cut,
    effort_of,
    forms_of,
    monotone_rule,
    roots,
    shape_moves,
    vanishes,
)
from theory.search.goal import Goal, Move, is_transcendental, lemma, move
from theory.search.isolate import variable_poly


def one_variable(goal: Goal) -> Iterator[Move]:
    if len(goal.names) != 1 or not goal.samples.size:
        return
    [name] = goal.names
    forms = forms_of(goal, name)
    if not forms:
        return
    hard = [side for side in (1, -1) if not _is_clear_at(goal, name, side)]
    zeros = [zero for zero in dict.fromkeys(_zeros(forms[0])) if {1, -1} <= goal.seen(variable_poly(name) - zero)]
    ends = goal.context.box.enclose(variable_poly(name))
    if not zeros and not any(ends[side < 0].is_finite() for side in hard):
        yield move("bisect", [number(8 if hard else 40)], cost=0)
    if not zeros and sum(atom.op in ("sin", "cos") for atom in goal.atoms) > 1:
        # Differentiating does not remove these, whatever one divides by.
        yield from (option.costing(0) for side in hard for option in _contact(goal, name, side))
    for form in forms[:3]:
        if form.effort <= forms[0].effort + 12 and (rule := monotone_rule(form)):
            yield from shape_moves(form, rule, int(form.effort > effort_of(goal, goal.poly, name)))
    for zero in zeros[:1]:
        yield from cut(goal, name, zero, 0)
    if not hard and not zeros:
        # A long bisection can use up the whole time limit, so the other tactics get a turn before it.
        yield move("bisect", [number(250)], cost=0)
        yield move("bisect", [number(1500)], cost=3).rationed(700)
    for side in hard:
        yield from _contact(goal, name, side)
        for form in forms[:2]:
            if (place := _end_of_run(form, side)) is not None:
                yield from cut(goal, name, constant(place), 0 if form is forms[0] else 1)
    for root in roots(forms[0], forms[0].slope):
        yield from cut(goal, name, root, 1)
    for form in forms[1:]:
        if rule := monotone_rule(form):
            yield from shape_moves(form, rule, 2)


def _contact(goal: Goal, name: str, side: int) -> Iterator[Move]:
    """Near an end where the first derivatives vanish too, the next one decides."""
    end = next((bound for bound in goal.tightest(name, side) if not bound.value.names), None)
    if end is None or (series := Expansion(at := ball(end.value.expr)).coefficients(goal.poly)) is None:
        return
    order = next((order for order, c in enumerate(series) if not c.contains(0)), 0)
    for reach in (Fraction(1, 4**power) for power in range(1, 5) if order > 1):
        place = Fraction(round((float(at) + side * reach) * 4 / reach)) * reach / 4
        nearby = Expansion(at.union(ball(number(place)))).coefficients(goal.poly)
        if nearby and nearby[order] * side**order > 0:
            near = make("<=" if side > 0 else ">=", variable(name), number(place))
            bounds = (end._replace(strict=goal.relation == ">").formula(name), near)
            descent = Move(
                (_in_normal_form, Step("increasing" if side > 0 else "decreasing", (variable(name),), bounds))
            )
            split = () if goal.context.shows(near) else (Step("cases", formulas=(negate(near),)),)
            yield Move((*split, *descent.steps * order))
            return


def _in_normal_form(sequent: Sequent) -> Step:
    return Step("reduce", (number(1), Goal(sequent).poly.expr))


def singular_ends(goal: Goal) -> Iterator[Move]:
    """Where a few terms have poles that cancel, bound them apart from the many others instead of clearing fractions."""
    if len(goal.names) != 1 or len(goal.poly.terms) < 5 or not any(map(is_transcendental, goal.atoms)):
        return
    [name] = goal.names
    x = Atom("var", name=name)
    if len({atom for m in goal.poly.terms for atom, power in m if power < 0 and atom.names}) < 3:
        return
    hard = [side for side in (1, -1) if not _is_clear_at(goal, name, side)]
    if not hard:
        yield move("bisect", [number(250)], cost=0)
    for side in hard:
        if not (end := goal.context.box.atom(x)[side < 0]).is_finite():
            continue
        box = Box({x: point(end + arb(0, 1e-40))})
        tame = Poly({m: c for m, c in goal.poly.terms.items() if all(e.is_finite() for e in box.enclose(Poly({m: c})))})
        for reach in (Fraction(1, 4**power) for power in range(1, 7) if len(tame.terms) > 2 and tame != goal.poly):
            place = Fraction(round((float(end) + side * reach) * 4 / reach)) * reach / 4
            near = make("<=" if side > 0 else ">=", variable(name), number(place))
            least = taylor_enclosure(tame, point(end.union(ball(number(place))))).low
            if least.is_finite():
                floor_ = constant(Fraction(floor(float(least) / reach**2) - 1) * reach**2)
                poles = goal.poly - tame + floor_
                if Goal(goal.sequent.assuming(near)).seen(poles) == {1}:
                    start = move("cases", formulas=[negate(near)])
                    rest = lemma(make(">=", tame.expr, floor_.expr), Step("bisect", (number(60),)))
                    yield (
                        start.then(rest)
                        .then(goal.reduce(poles))
                        .then(move("restate", formulas=[*goal.facts, near]))
                        .costing(0)
                    )
                    return


def _is_clear_at(goal: Goal, name: str, side: int) -> bool:
    """Whether the gap is finite and positive at this end of the range."""
    atom = Atom("var", name=name)
    end = goal.context.box.atom(atom)[side < 0]
    if not end.is_finite():
        return False
    value = Box({atom: point(end + arb(0, 1e-40))}).enclose(goal.poly)
    return value.signs() == POSITIVE and value.high.is_finite()


def _zeros(form: Form) -> Iterator[Poly]:
    """Exact points of equality: the usual ones, turning points, and simple numbers near the least samples."""
    goal, name = form.goal, form.name
    guesses = [*roots(form, form.slope), *roots(form, goal.poly), ZERO, ONE, constant(2), goal.context.exp(ONE)]
    xs, slopes = goal.samples.variables[name], goal.samples.signs(form.slope.expr)
    for low, high, before, after in zip(xs, xs[1:], slopes, slopes[1:], strict=False):
        if (before, after) == (-1, 1) and abs(low) + abs(high) < 10**6:
            for _ in range(45):
                middle = ((low + high) / 2).mid()
                rising = Box({Atom("var", name=name): point(middle)}).enclose(form.slope).low > 0
                low, high = (low, middle) if rising else (middle, high)
            guesses.append(constant(Fraction(float(low)).limit_denominator(10**4)))
            guesses.append(Atom("pi").poly * constant(Fraction(float(low) / pi).limit_denominator(12)))
    return (guess for guess in guesses if vanishes(goal, goal.poly, name, guess))


def _end_of_run(form: Form, side: int) -> Fraction | None:
    """A simple number such that the slope keeps one sign between it and this end of the range."""
    samples = form.goal.samples
    run = [(x, s) for x, s in zip(samples.variables[form.name], samples.signs(form.slope.expr), strict=True) if s][
        ::side
    ]
    turn = next((index for index, (_, sign) in enumerate(run) if sign != run[0][1]), None)
    if turn is None:
        return None
    inner = run[turn - 1][0]
    outer = next((x for x, _ in reversed(run[: max(0, turn - 4)]) if not x.overlaps(inner)), run[0][0])
    return _simplest(inner, (inner + outer) / 2 if turn <= 4 else outer) if abs(inner) + abs(outer) < 1e100 else None


def _simplest(first: arb, second: arb) -> Fraction:
    low, high = sorted(Fraction(to_power(end.mid().fmpq())) for end in (first, second))
    if low == high:
        return low
    unit = Fraction(10) ** (floor(log10(high - low)) + 1)
    while ceil(low / unit) * unit > high:
        unit /= 10
    return ceil(low / unit) * unit if first < second else floor(high / unit) * unit
