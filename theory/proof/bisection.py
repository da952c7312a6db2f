"""Showing an inequality by cutting the box that holds its region into pieces and enclosing it on each."""

from functools import cached_property

from flint import arb

from theory.proof.calculus import derivative, smoothness
from theory.proof.interval import LINE, Box, Interval, point
from theory.proof.normal import context
from theory.proof.poly import Atom, Poly
from theory.proof.problem import CertificateError
from theory.proof.sequent import Sequent
from theory.proof.signs import RELATION_SIGNS
from theory.proof.taylor import taylor_enclosure

MAX_BOXES = 20_000
MAX_CUTS = 160
Bounds = dict[Atom, Interval]


def bisect(sequent: Sequent, budget: int) -> None:
    """Raise unless at most `budget` boxes show the goal. A box may also be dismissed because it breaks a fact."""
    gap, relation = sequent.gap()
    known = sequent.context
    poly = known.normal(gap)
    variables = [Atom("var", name=name) for name in sorted(poly.names)]
    facts = [(fact, signs) for fact, signs in known.known.items() if fact.names <= poly.names]
    function = _Function(poly, variables, order=3 if len(variables) == 1 else 1)
    pending = [({atom: known.box.atom(atom) for atom in variables}, 0)]
    for _ in range(min(budget, MAX_BOXES)):
        bounds, cuts = pending.pop()
        box = Box(bounds)
        if (
            box.enclose(poly).signs() <= RELATION_SIGNS[relation]
            or any(not signs & box.enclose(fact).signs() for fact, signs in facts)
            or (len(variables) == 1 and taylor_enclosure(poly, *bounds.values()).signs() <= RELATION_SIGNS[relation])
            or function.enclose(box).signs() <= RELATION_SIGNS[relation]
        ):
            if not pending:
                return
        elif variables and cuts < MAX_CUTS:
            atom = variables[cuts % len(variables)]
            low, high = bounds[atom]
            middle = _middle(low, high)
            pending += [(bounds | {atom: half}, cuts + 1) for half in (Interval(low, middle), Interval(middle, high))]
        else:
            break
    raise CertificateError(f"bisection does not show {sequent.goal}")


def _middle(low: arb, high: arb) -> arb:
    if low < 0 < high:
        return arb(0)
    if low < 0:
        return (-_middle(-high, -low)).mid()
    if not high.is_finite():
        return (low * low + low + 1).mid()
    return (low * high).sqrt().mid() if 0 < 16 * low < high else ((low + high) / 2).mid()


class _Function:
    """A Poly as a function on whole boxes. Its derivatives are taken without the facts, which a box may break."""

    def __init__(self, poly: Poly, variables: list[Atom], order: int) -> None:
        self.poly, self.variables, self.order = poly, variables, order

    @cached_property
    def _calculus(self) -> "tuple[list[tuple[Poly, str]], list[_Function]] | None":
        plain, expr = context((), frozenset()), self.poly.expr
        provisos = dict.fromkeys(c for atom in self.variables for c in smoothness(expr, atom.name))
        if not self.order or any(c.op not in RELATION_SIGNS for c in provisos):
            return None
        try:
            slopes = [plain.normal(derivative(expr, atom.name)) for atom in self.variables]
        except CertificateError:
            return None
        return [(plain.difference(c), c.op) for c in provisos], [
            _Function(slope, self.variables, self.order - 1) for slope in slopes
        ]

    def enclose(self, box: Box) -> Interval:
        """The mean value theorem; along a direction in which the function is monotone only the faces matter."""
        natural = box.enclose(self.poly)
        if self._calculus is None:
            return natural
        provisos, gradient = self._calculus
        if not all(box.enclose(poly).signs() <= RELATION_SIGNS[op] for poly, op in provisos):
            return natural
        slopes = [slope.enclose(box) for slope in gradient]
        return natural.meet(Interval(self._around(box, slopes, 1).low, self._around(box, slopes, -1).high))

    def _around(self, box: Box, slopes: list[Interval], side: int) -> Interval:
        centre: Bounds = {}
        spread = point(0)
        for atom, slope in zip(self.variables, slopes, strict=True):
            low, high = box.bounds[atom]
            if slope.low >= 0 or slope.high <= 0:
                at = low if (slope.low >= 0) == (side > 0) else high
            else:
                at = ((low + high) / 2).mid()
            if not (at.is_finite() and low <= at <= high):
                return LINE
            centre[atom] = Interval(at, at)
            spread = spread.plus(slope.times(Interval(low, high).plus(point(-at))))
        return Box(centre).enclose(self.poly).plus(spread)
