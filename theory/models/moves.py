"""Moves make a hypothesis true by changing one variable, so that the search need not hit it by chance.

A move *sets* a variable that can be isolated (`v` in `E(X**2) <= v`, `a[t + 1]` in a recursion), *shifts* one on which
the hypothesis is affine (`X` in `E(X) == 0`), or *scales* one in which it is homogeneous (`w` in `sum(w) == 1`).
An inequality is moved only where it fails, or to equality if the move's own gene asks for that.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from theory.formula.binding import OUTCOMES
from theory.formula.sorts import sort_of
from theory.formula.syntax import REAL, TRUTH
from theory.formula.tree import Expr, negate, number
from theory.models.algebra import degree, is_affine, isolations
from theory.models.arrays import Scope, World, open_at, spine
from theory.models.layout import Layout
from theory.models.question import Atom, Question, atoms
from theory.models.spaces import Array, Outcomes

# Takes amounts and the side of them on which the inequality holds, and gives the amounts to use.
Rounding = Callable[[Array, Array], Array]
_INEQUALITIES = ("<", "<=", ">", ">=")
_ORDER = (*_INEQUALITIES, "==")


@dataclass(frozen=True)
class Move:
    """`kind` is "set", "shift", "scale", "snap" (set a threshold to the nearest value of what it is compared with),
    "normal" or "member". `place` is the cell, or the member of a family, that is changed; `amount` says by how much.
    """

    kind: str
    atom: Atom
    name: str
    place: Expr
    amount: Expr
    cost: float = 0
    # For "normal": 0 for the mean, 1 for the variance.
    cell: int = 0

    def apply(self, layout: Layout, world: World, tight: Array, rounding: Rounding | None) -> None:
        table = world.tables[self.name]
        recursive = self.kind == "set" and self.name in self.amount.variables() and table.lengths
        for _ in range(table.lengths[0] if recursive else 1):
            before = world.tables[self.name].data
            self._apply(layout, world, tight, rounding)
            if recursive and np.array_equal(before, world.tables[self.name].data, equal_nan=True):
                break

    def _scope(self, world: World) -> tuple[Scope, Array]:
        scope, present = Scope(world), np.ones((1, 1), bool)
        for each, domain in self.atom.binders:
            scope, weights = scope.enter(
                domain, each.tag, self.kind, self.atom.formula if self.kind == "snap" else None
            )
            present = present & (weights > 0)
        return scope, present

    def _apply(self, layout: Layout, world: World, tight: Array, rounding: Rounding | None) -> None:
        scope, present = self._scope(world)
        table, slot, op = world.tables[self.name], layout.slots[self.name], self.atom.formula.op
        setting, is_inequality = self.kind not in ("shift", "scale"), op in _INEQUALITIES
        group, groups = self._group(scope, setting)
        if slot.tied:  # every member is changed alike
            groups = table.width if setting else 1
            group = group % groups
        amount = scope.value(self.amount)
        if amount.shape[-1] > table.data.shape[-1]:  # one number cannot meet an equation in several coordinates
            return
        if self.kind == "shift":  # one step of Newton's method, which is exact here
            shifted = replace(world, tables={**world.tables, self.name: table.holding(table.data + 1)})
            amount = amount / (amount - self._scope(shifted)[0].value(self.amount))
        step = amount - (table.read(group) if setting else float(self.kind == "scale"))
        fails = ~(scope.value(self.atom.formula) > 0) if is_inequality else np.ones((1, 1), bool)
        distance = np.abs(step).sum(-1, keepdims=True)
        usable = present & np.isfinite(distance) & (amount > 0 if self.kind == "scale" else True)
        # The instance that fails worst decides; if none fails, the one nearest to failing.
        urgency = np.where(fails & (self.kind != "snap"), distance, -distance)
        if self.kind == "snap" and (counts := _outcomes(scope).counts) is not None:
            mean = layout.copies * (chance := world.space.weights[0, 1, :, None])
            aim = mean + 3 * tight[:, None] * np.sqrt(mean * (1 - chance))  # the gene says how far into the tail
            urgency = -np.abs(counts - aim)
        urgency, amounts, side = _most_urgent(
            group,
            groups,
            len(tight),
            np.where(usable, urgency, -np.inf),
            amount,
            np.where(fails, 1, -1) * np.sign(step),
        )
        eager = not is_inequality or self.kind == "snap" or tight[:, None] > 0
        wanted = (urgency > 0) | ((urgency > -np.inf) & eager)
        if op in ("<", ">"):
            amounts = amounts + side * 1e-3 * (np.abs(amounts) + 1e-3)
        if rounding is not None and is_inequality:
            amounts = rounding(amounts, side)
        copies = slot.members if slot.tied else 1
        data, amounts = table.data.reshape(copies, groups, -1, *table.data.shape[1:]), amounts[:, None]
        moved = amounts if setting else data + amounts if self.kind == "shift" else data * amounts
        world.tables[self.name] = table.holding(np.where(wanted[:, None], moved, data).reshape(table.data.shape))

    def _group(self, scope: Scope, setting: bool) -> tuple[Array, int]:
        """Which part of the variable's cells each instance of the hypothesis changes, and how many parts there are."""
        table = scope.world.tables[self.name]
        if self.place.op == "var" and self.place.name != self.name:  # a bound element of the set
            depth = int(self.place.name[1:])
            return np.arange(table.width).reshape(-1, *[1] * (depth + 1)), table.width
        if self.place.op == "num":
            return np.full((1, 1), int(self.place.value) % table.width), table.width
        indices = [scope.value(part) for part in spine(self.place)[1] if part.tag == REAL or part.op != "var"]
        if not setting:
            return table.member(indices), int(np.prod([length + 1 for length in table.lengths[: len(indices)]]))
        if self.kind == "normal":
            return table.cell(indices, None) + self.cell, len(table.data)
        return table.cell(*scope.address(self.place)[1:]), len(table.data)


def _most_urgent(group: Array, groups: int, batch: int, urgency: Array, *others: Array) -> list[Array]:
    """For each group and model, the greatest urgency of an instance in the group, and the other arrays there."""
    full = np.broadcast_shapes(urgency.shape, group.shape, (batch, 1))[:-1]
    group, urgency, *rest = (
        np.broadcast_to(x, (*full, x.shape[-1])).reshape(-1, batch, x.shape[-1]) for x in (group, urgency, *others)
    )
    ranked = np.where(group[..., 0] == np.arange(groups)[:, None, None], urgency[..., 0], -np.inf)
    return [ranked.max(1)[..., None], *(x[ranked.argmax(1), np.arange(batch)] for x in rest)]


def _outcomes(scope: Scope) -> Outcomes:
    """Of the outermost binder."""
    while scope.parent is not None and scope.depth > 1:
        scope = scope.parent
    outcomes: Outcomes = scope.bound
    return outcomes


def plan(layout: Layout, rng: np.random.Generator | None, snapping: bool) -> list[Move]:
    """One move for each hypothesis that has any, in an order that works. Without `rng`, the likeliest plan."""
    question, tied = layout.question, layout.shape.law in ("iid", "long")
    moves: list[Move] = []
    ordered = sorted(question.atoms, key=lambda atom: (atom.formula.op != "==", atom in question.bounds))
    for atom in ordered:
        if atom.formula.op in ("normal", "in"):
            moves += _placing(question, atom, len([move for move in moves if move.kind == "member"]))
            continue
        options = list(_options(question, atom))
        if atom in question.bounds and (layout.shape.bounded or not atom.binders):
            # The genes meet it, unless another move has disturbed them.
            options = [
                m for m in options if m.kind == "scale" and any(o.name == m.name and o.kind == "shift" for o in moves)
            ]
        costs = [
            move.cost
            + 4 * (not tied and _is_narrow(move))
            + _clash(move, moves)
            + (0 if rng is None else 1.5 * rng.exponential())
            for move in options
        ]
        if options and min(costs) < 9:
            moves.append(options[int(np.argmin(costs))])
    if snapping:
        taken = {move.name for move in moves}
        snaps = [move for move in _snaps(question) if move.name not in taken]
        moves += [snaps[0 if rng is None else rng.integers(len(snaps))]] if snaps else []
    return _in_order(moves)


def _is_narrow(move: Move) -> bool:
    """One value seldom meets an equality at every index."""
    bound = {each.name for each, _ in move.atom.binders} & move.atom.formula.variables()
    return move.atom.formula.op == "==" and not bound <= move.place.variables()


def _clash(move: Move, others: list[Move]) -> float:
    """What it costs to change a variable that other moves change or have read."""
    cost = 0.0
    for other in others:
        if other.name == move.name:
            keeps_zero = move.kind == "scale" and other.kind == "shift"
            cost += 0 if keeps_zero else 9 if other.atom.formula.op == "==" and move.place == other.place else 0.5
        elif move.name in other.atom.formula.variables() and other.name in move.atom.formula.variables():
            cost += 4
    return cost


def _in_order(moves: list[Move]) -> list[Move]:
    """A move follows those that change what it reads, as far as no circle prevents that."""
    ordered: list[Move] = []
    seen: set[int] = set()

    def visit(position: int) -> None:
        if position not in seen:
            seen.add(position)
            move = moves[position]
            read = move.atom.formula.variables().union(*(domain.variables() for _, domain in move.atom.binders))
            for index, other in enumerate(moves):
                if other.name in read and (other.name != move.name or _rank(other, index) < _rank(move, position)):
                    visit(index)
            ordered.append(move)

    for position in range(len(moves)):
        visit(position)
    return ordered


def _rank(move: Move, position: int) -> tuple[bool, int]:
    """A recursion follows the move that fixes its start."""
    return move.kind == "set" and move.name in move.amount.variables(), position


def _options(question: Question, atom: Atom) -> Iterator[Move]:
    formula, bound = atom.formula, {each.name: domain for each, domain in atom.binders}
    if formula.op not in _ORDER:
        return
    left, right = formula.args
    movable = {
        n: v for n, v in question.variables.items() if v.kind in ("fixed", "random") and not v.whole and v.leaf != TRUTH
    }
    for place, amount, steps in (*isolations(left, right), *isolations(right, left)):
        head, arguments = spine(place)
        if head.name in movable:
            later = any(part.op == "+" for part in arguments)
            cost = min(steps, 4) / 2 + (0 if later else 1 if arguments else 0)
            yield Move(
                "set", atom, head.name, place, amount, cost + 2 * (head.name in amount.variables() and not later)
            )
    for name in sorted(formula.variables()):
        domain = bound.get(name)
        is_element = domain is not None and domain.op == "var"
        if name not in movable and not is_element:
            continue
        place = _common_member(formula, name)
        target = domain.name if domain is not None and is_element else name
        first, second = degree(left, name), degree(right, name) if sort_of(left) == REAL else None
        if (
            first is not None
            and second is not None
            and first != second
            and not (left.op == "num" and not left.value)
            and not (right.op == "num" and not right.value)
        ):
            yield Move("scale", atom, target, place, (right / left) ** (1 / (first - second)), 2.5)
        if not is_element and is_affine(left - right, name):
            cost = 2 if formula.op == "==" and movable[name].low == -np.inf else 3
            yield Move("shift", atom, name, place, left - right, cost)


def _common_member(formula: Expr, name: str) -> Expr:
    """The variable, with those first indices that all its occurrences share and that are not bound in the formula."""
    applied = [node for node in formula.walk() if spine(node)[0].op == "var" and spine(node)[0].name == name]
    inner = {node.args[0] for node in applied if node.op == "at"}
    rows = [[a for a in spine(node)[1] if sort_of(a) == REAL] for node in applied if node not in inner]
    place = spine(applied[0])[0]
    for column in zip(*rows, strict=False):
        if len(set(column)) > 1 or column[0].loose:
            break
        place = Expr("at", (place, column[0]))
    return place


def _placing(question: Question, atom: Atom, count: int) -> Iterator[Move]:
    formula = atom.formula
    if formula.op == "in":
        element, domain = formula.args
        if domain.op == "var" and not atom.binders and domain.name not in element.variables():
            yield Move("member", atom, domain.name, number(count), element)
        return
    if law := question.law(atom):
        place, *moments = law
        yield from (Move("normal", atom, spine(place)[0].name, place, x, cell=cell) for cell, x in enumerate(moments))


def _snaps(question: Question) -> Iterator[Move]:
    """A probability is extreme where its threshold just lets an atom in, or just keeps it out."""
    for claim in atoms(question.goal):
        if claim.binders or claim.formula.op not in _ORDER:
            continue
        for side, is_small in zip(
            claim.formula.args, (claim.formula.op[0] != ">", claim.formula.op[0] == ">"), strict=True
        ):
            for node in (node for node in side.walk() if node.op == "Pr" and not node.loose):
                each, event = open_at(node.args[1], 1)
                for atom in _comparisons(event, ((each, OUTCOMES),)):
                    atom = atom if is_small else replace(atom, formula=negate(atom.formula))
                    for move in _options(question, atom):
                        if move.kind == "set" and question.variables[move.name].is_scalar:
                            yield replace(move, kind="snap")


def _comparisons(event: Expr, binders: tuple[tuple[Expr, Expr], ...]) -> Iterator[Atom]:
    if event.op in ("and", "or"):
        for part in event.args:
            yield from _comparisons(part, binders)
    elif event.op in ("all", "any"):
        each, body = open_at(event.args[1], len(binders) + 1)
        yield from _comparisons(body, (*binders, (each, event.args[0])))
    elif event.op in _INEQUALITIES:
        yield Atom(binders, event)
