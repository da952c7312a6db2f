"""When to try the decision procedures on an algebraic goal: z3, difference substitution and sums of squares."""

from collections.abc import Iterator

from theory.proof.poly import MAX_EXPANDED_POWER
from theory.search import squares, tangents
from theory.search.charts import Chart, charts, is_algebraic_text
from theory.search.goal import TRANSCENDENTAL, Goal, Move, move, size


def _is_algebraic(goal: Goal) -> bool:
    return not any(atom.op in TRANSCENDENTAL for atom in goal.atoms)


def _suits(goal: Goal) -> bool:
    steep = any(power > MAX_EXPANDED_POWER for m in goal.poly.terms for atom, power in m if atom.op == "sum")
    return len(goal.names) > 1 and not steep and all(map(is_algebraic_text, goal.formula.args))


def polynomials(goal: Goal) -> Iterator[Move]:
    if not goal.is_inequality or not goal.samples.size or _is_algebraic(goal):
        yield move("real arithmetic", cost=0)
        floors = any(atom.op == "floor" for poly in goal.context.known for atom in poly.atoms)
        if (
            goal.sequent.integers & goal.sequent.variables()
            or floors
            or "floor" in str(goal.formula)
            or "ceil" in str(goal.formula)
        ):
            yield move("integer arithmetic", cost=0)


def opaque_polynomials(goal: Goal) -> Iterator[Move]:
    if len(goal.sequent.variables()) > 1:
        yield move("real arithmetic", cost=0)


def untouched(goal: Goal) -> Iterator[Move]:
    """Rearranging a large algebraic goal is slow and spoils its symmetry, so the procedures go first."""
    if len(goal.names) > 2 and size(goal.poly) > 6:
        yield from portfolio(goal)


def portfolio(goal: Goal) -> Iterator[Move]:
    """A procedure is quick on most goals that it settles at all, so each gets a short try before a long one."""
    if not _suits(goal):
        return
    yield move("arithmetic as written", cost=0).rationed(20)
    if len(goal.names) == 2:
        yield move("real arithmetic", cost=0).rationed(120)
    found = charts(goal)[:2] if goal.samples.size else []
    # In two variables, or with corners or whole numbers, the other tactics mostly get there sooner.
    rough = goal.sequent.integers & goal.poly.names or any(atom.op in ("abs", "max", "min") for atom in goal.atoms)
    if len(goal.names) == 2 or rough:
        yield from (chart.as_move(100, False) for chart in found[:1])
    else:
        yield from (chart.as_move(200, False) for chart in found)
        yield from _longer(goal, found)


def last_resorts(goal: Goal) -> Iterator[Move]:
    if _suits(goal):
        found = charts(goal)[:2] if goal.samples.size else []
        yield from (option.costing(2) for option in _longer(goal, found))
        yield move("arithmetic as written", cost=3).rationed(1200)
        yield from (chart.as_move(5000, False).costing(3) for chart in found[:1])


def _longer(goal: Goal, found: list[Chart]) -> Iterator[Move]:
    yield move("real arithmetic", cost=0).rationed(100)
    yield from tangents.separable(goal)
    yield from tangents.radicals(goal)
    if found:
        from theory.search.cloud import Cloud  # NumPy is slow to import

        if centre := Cloud(found[0]).centre():
            yield found[0].centred(centre).as_move(1000, False)
    yield from squares.sums_of_squares(goal)
    yield from (chart.as_move(1500, False) for chart in found)
    yield move("arithmetic as written", cost=0).rationed(300)
    yield move("real arithmetic", cost=0).rationed(300)
    yield from (chart.as_move(1000, True) for chart in found[:1])
