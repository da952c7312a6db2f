"""Goals in several variables: remove one by monotonicity or concavity, after cutting at its turning points."""

from collections.abc import Iterator

from theory.formula.tree import number
from theory.proof.poly import Poly
from theory.search.forms import (
    Form,
    cores,
    cut,
    effort_of,
    forms_of,
    is_algebraic,
    monotone_rule,
    roots,
    shape_moves,
    slope_of,
)
from theory.search.goal import SMOOTH, Goal, Move, move, size
from theory.search.isolate import isolate
from theory.search.tidy import compared


def several_variables(goal: Goal) -> Iterator[Move]:
    if len(goal.names) > 1:
        # Plain derivatives first: trying divisors is slow.
        yield from (option for option in _several_variables(goal, 1) if not option.cost)
        yield from _several_variables(goal, 7)


def _several_variables(goal: Goal, count: int) -> Iterator[Move]:
    options: list[tuple[float, Iterator[Move]]] = []
    for name in goal.names:
        forms = forms_of(goal, name, count)
        monotone = [(form, rule) for form in forms if (rule := monotone_rule(form))]
        for form, rule in monotone[:2]:
            easy = form.is_decisive or (
                form is monotone[0][0] and len(form.slope.terms) < 15 and is_algebraic(goal, form.bend, name)
            )
            options.append((form.effort, shape_moves(form, rule, int(not easy))))
        for form in forms[:3] if not monotone or not monotone[0][0].is_decisive else ():
            if form.effort > 120:
                continue
            if goal.tightest(name, 1) and goal.tightest(name, -1) and goal.side(form.bend) < 0:
                options.append(
                    (
                        effort_of(goal, form.bend, name) + 5,
                        shape_moves(form, "concave", int(not is_algebraic(goal, form.bend, name))),
                    )
                )
            tractable = form.is_decisive or is_algebraic(goal, form.bend, name)
            for root in roots(form, form.slope, _landmarks(form) if tractable and not form.is_decisive else ()):
                easy = tractable and size(root) < (24 if form.is_decisive else 40)
                options.append((form.effort + 4 + size(root), cut(goal, name, root, int(not easy))))
        if forms and not monotone and count > 1:
            options += [
                (forms[0].effort + 10 + size(root), cut(goal, name, root, 1)) for root in roots(forms[0], goal.poly)
            ]
    for _, moves in sorted(options, key=lambda option: option[0]):
        yield from moves


def _landmarks(form: Form) -> list[Poly]:
    """Where the next two derivatives change sign, and twice as far out: symmetric functions turn there."""
    if len(form.bend.terms) > 25 or any(atom.op not in SMOOTH for atom in form.bend.walk() if atom.names):
        return []
    higher = (form.bend, slope_of(form.goal, form.bend, form.name))
    found = [isolate(form.goal.context, core, form.name) for poly in higher for core in cores(form.goal, poly)]
    return [place for root in found if root and size(root.value) < 40 for place in (root.value, root.value.scaled(2))]


def inflections(goal: Goal) -> Iterator[Move]:
    for name in goal.names if len(goal.names) > 1 else ():
        for form in forms_of(goal, name, 1):
            for place in _landmarks(form)[::2]:
                yield from cut(goal, name, place, 2)


def boxes(goal: Goal) -> Iterator[Move]:
    if (
        1 <= len(goal.names) <= 3
        and 0 not in goal.seen(goal.poly)
        and goal.samples.size
        and min(m for m in goal.samples.margins(compared(goal.poly, ">="))) > 1e-9
    ):
        yield move("bisect", [number(150)], cost=1).rationed(100)
        yield move("bisect", [number(2000)], cost=5).rationed(1000)
