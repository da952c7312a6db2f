"""A bound on a term, by putting known bounds in place of its parts. It is a guess until it is proved."""

from collections.abc import Callable, Iterable, Iterator

from theory.formula.binding import INFINITY, over
from theory.formula.domain import rational_value
from theory.formula.sorts import sort_of
from theory.formula.syntax import VECTOR
from theory.formula.tree import Expr, make, number
from theory.proof.logic.ground import combination
from theory.tactics.algebra import EXTREMES, FUNCTIONALS, ZERO, added, gap, is_comparison
from theory.tactics.context import DIRECT, Context
from theory.tactics.instances import facts_about
from theory.tactics.samples import unknowns

ABOVE, BELOW = 1, -1
_RISING = ("exp", "log", "sqrt", "sinh", "tanh", "floor", "ceil", "Phi", "erf", "atan", "log1p", "expm1", "log2")
_RANGES = {"tanh": (-1, 1), "sin": (-1, 1), "cos": (-1, 1), "erf": (-1, 1), "Phi": (0, 1), "erfc": (0, 2), "Pr": (0, 1)}
_NEVER_NEGATIVE = ("abs", "exp", "sqrt", "norm", "Var", "cosh")
MAX_DEPTH = 12


def _signed(side: int, size: Expr) -> Expr:
    return size if side > 0 else -size


def without(x: Expr) -> Callable[[Expr], bool]:
    return lambda term: x.name not in term.variables()


def has_no_mean(term: Expr) -> bool:
    return not any(part.op in ("E", "Var", "Pr", *EXTREMES) for part in term.walk())


def is_never_negative(context: Context, term: Expr) -> bool:
    """By its form, or by the facts at hand."""
    op, args = term.op, term.args
    if op in (*_NEVER_NEGATIVE, "num", "e", "pi", "Pr") or (op == "**" and (rational_value(args[1]) or 1) % 2 == 0):
        return True
    values = args[::2] if op == "if" else args[:1] if op == "**" else args
    if op in ("+", "*", "/", "**", "if", "min") and sort_of(args[0]) != VECTOR:
        if all(is_never_negative(context, part) for part in values):
            return True
    elif op == "max" and any(is_never_negative(context, part) for part in values):
        return True
    elif op in (*FUNCTIONALS, *EXTREMES):
        inner, _, body = context.entering(term)
        if is_never_negative(inner, body):
            return True
    return context.attempt(make(">=", term, 0), DIRECT) is not None


def sign(context: Context, term: Expr) -> int:
    """1 if the term is never negative, -1 if it is never positive, and 0 if neither is seen."""
    if (value := rational_value(term)) is not None:
        return 1 if value >= 0 else -1
    return 1 if is_never_negative(context, term) else -(context.attempt(make("<=", term, 0), DIRECT) is not None)


class Estimator:
    """Bounds made of terms that `wanted` accepts. With `partial`, a part that has no such bound stays as it is."""

    def __init__(
        self,
        context: Context,
        term: Expr,
        wanted: Callable[[Expr], bool],
        partial: bool = False,
        also: Iterable[Expr] = (),
    ) -> None:
        self.context, self.algebra, self.wanted, self.partial = context, context.algebra, wanted, partial
        self.facts = list(dict.fromkeys([*(theorem.formula for theorem in facts_about(context, [term])), *also]))
        self._path: list[Expr] = []

    def bound(self, term: Expr, side: int) -> Expr | None:
        if self.wanted(term):
            return term
        if term in self._path or len(self._path) > MAX_DEPTH:
            return None
        self.context.search.check_time()
        self._path.append(term)
        try:
            known = [found for other in self._stated(term, side) if (found := self._strictly(other, side)) is not None]
            found = self._tightest(known, side) if known else self._by_form(term, side)
        finally:
            self._path.pop()
        return term if found is None and self.partial else found

    def _strictly(self, term: Expr, side: int) -> Expr | None:
        partial, self.partial = self.partial, False
        try:
            return self.bound(term, side)
        finally:
            self.partial = partial

    def _tightest(self, bounds: list[Expr], side: int) -> Expr:
        best = bounds[0]
        for other in dict.fromkeys(bounds[1:]):
            if other != best and self.context.attempt(make("<=" if side > 0 else ">=", other, best), DIRECT):
                best = other
        return best

    def _stated(self, term: Expr, side: int) -> Iterator[Expr]:
        """What the facts say that the term is at most, or at least."""
        key, leaves = self.algebra.key(term), set(map(self.algebra.key, unknowns(term)))
        for fact in self.facts:
            if term.op == "norm" and side > 0 and fact.op in ("<=", "<") and fact.args[0].op == "norm":
                offset = self._offset(term.args[0], fact.args[0].args[0])
                yield from [] if offset is None else [fact.args[1] + make("norm", offset)]
            if not leaves <= set(map(self.algebra.key, unknowns(fact))):
                continue
            if fact.op == "or" and all(part.op == "==" and part.args[0] == term for part in fact.args):
                yield self._extreme([part.args[1] for part in fact.args], side)
            if not is_comparison(fact) or fact.op == "!=":
                continue
            small, large = fact.args if fact.op[0] == "<" else fact.args[::-1]
            if small.op == "abs" and (solved := self._solved(small.args[0], term)) is not None:
                yield solved[0] + _signed(side, large / make("abs", solved[1]))
            elif small.op == "**" and small.args[1] == number(2) and self.algebra.key(small.args[0]) == key:
                yield _signed(side, make("sqrt", large))
            for own, other, direction in ((small, large, ABOVE), (large, small, BELOW)):
                if self.algebra.key(own) == key and (fact.op == "==" or direction == side):
                    yield other
                    break
            else:
                solved = self._solved(gap(fact), term)
                if solved is not None and (fact.op == "==" or sign(self.context, solved[1]) == -side):
                    yield solved[0]

    def _offset(self, vector: Expr, difference: Expr) -> Expr | None:
        """The centre, where the difference is that of the vector from a centre that may stand in a bound."""
        parts = difference.args if difference.op in ("+", "-") and vector in difference.args else ()
        return next((part for part in parts if part != vector and self.wanted(part)), None)

    def _solved(self, expr: Expr, term: Expr) -> tuple[Expr, Expr] | None:
        solved = self.algebra.solve(expr, term) if unknowns(term) == (term,) else None
        return solved if solved is not None and self.wanted(solved[1]) else None

    def _extreme(self, terms: list[Expr], side: int) -> Expr:
        found = terms[0]
        for other in terms[1:]:
            found = make("max" if side > 0 else "min", found, other)
        return self.algebra.tidy(found)

    def size(self, term: Expr) -> Expr | None:
        """A bound on the absolute value, or on the norm."""
        if sort_of(term) == VECTOR:
            return self.bound(make("norm", term), ABOVE)
        stated = (self._strictly(other, ABOVE) for other in self._stated(make("abs", term), ABOVE))
        if (found := next((bound for bound in stated if bound is not None), None)) is not None:
            return found
        if is_never_negative(self.context, term):
            return self.bound(term, ABOVE)
        ends = [self._strictly(term, side) for side in (ABOVE, BELOW)]
        if ends[0] is not None and ends[1] is not None:
            return self._extreme([make("abs", ends[0]), make("abs", ends[1])], ABOVE)
        return make("abs", term) if self.partial else None

    def _by_form(self, term: Expr, side: int) -> Expr | None:
        found = self._by_parts(term, side)
        if found is None and term.op in _RANGES:
            return number(_RANGES[term.op][side > 0])
        return (
            ZERO if found is None and side < 0 and not self.partial and is_never_negative(self.context, term) else found
        )

    def _by_parts(self, term: Expr, side: int) -> Expr | None:
        op, args = term.op, term.args
        if op in ("+", "-", "neg", "max", "min", *_RISING):
            sides = [-side] if op == "neg" else [side, -side if op == "-" else side]
            ends = [self.bound(part, own) for part, own in zip(args, sides, strict=False)]
            found = [end for end in ends if end is not None]
            if op == ("min" if side > 0 else "max") and len(found) == 1:
                return found[0]
            return term.with_args(tuple(found)) if len(found) == len(args) else None
        if op == "if":
            ends = [
                self._within(case, value, side) for case, value in ((args[1], args[0]), (make("not", args[1]), args[2]))
            ]
            return (
                None if ends[0] is None or ends[1] is None or self.partial else self._extreme([ends[0], ends[1]], side)
            )
        if op in ("*", "/"):
            return self._product(term, side)
        if op == "dot":
            return self._by_sizes(args, side)
        if op == "abs":
            return self.size(args[0]) if side > 0 else None
        if op == "norm" and side > 0 and len(pieces := list(combination(args[0]))) > (args[0].op in ("var", "at")):
            lengths = [
                (c if is_never_negative(self.context, c) else make("abs", c)) * make("norm", v) for c, v in pieces
            ]
            if self.partial and len(lengths) == 1 and pieces[0][1] != args[0]:
                return self.bound(lengths[0], side)
            sizes = [
                self._strictly(length, side) for length, (_, v) in zip(lengths, pieces, strict=True) if v != args[0]
            ]
            return added([s for s in sizes if s is not None]) if sizes and all(s is not None for s in sizes) else None
        if op == "Var" and side > 0:
            high, low = (self._binder(term, end) for end in (ABOVE, BELOW))
            return None if high is None or low is None else (high - low) ** 2 / 4
        if op == "**":
            return self._power(args[0], args[1], side)
        if op in (*FUNCTIONALS, *EXTREMES, "product"):
            return self._binder(term, side)
        return None

    def _within(self, case: Expr, term: Expr, side: int) -> Expr | None:
        return (
            term if self.wanted(term) else Estimator(self.context.assuming(case), term, self.wanted).bound(term, side)
        )

    def _product(self, term: Expr, side: int) -> Expr | None:
        left, right = term.args
        for fixed, other in ((right, left), (left, right))[: 1 + (term.op == "*")]:
            if self.wanted(fixed) and (direction := sign(self.context, fixed)):
                end = self.bound(other, side * direction)
                return None if end is None else term.with_args((end, fixed) if fixed is right else (fixed, end))
        signs = [sign(self.context, part) for part in term.args]
        if signs == [1, 1]:
            ends = self.bound(left, side), self.bound(right, side if term.op == "*" else -side)
            if ends[0] is None or ends[1] is None or (term.op == "/" and ends[1] == ZERO):
                return None
            return term.with_args((ends[0], ends[1]))
        if self.partial and term.op == "*" and any(signs):
            weight, other = term.args if signs[0] else term.args[::-1]
            return (
                None if (end := self.bound(other, side * sum(signs[: 1 if signs[0] else 2]))) is None else weight * end
            )
        if term.op == "/":
            top, bottom = self.size(left), self._strictly(right, BELOW) if signs[1] > 0 else None
            bottom = make("abs", right) if self.wanted(right) else bottom
            return None if top is None or bottom is None or bottom == ZERO else _signed(side, top / bottom)
        return self._by_sizes(term.args, side)

    def _by_sizes(self, factors: tuple[Expr, ...], side: int) -> Expr | None:
        left, right = map(self.size, factors)
        return None if left is None or right is None else _signed(side, left * right)

    def _power(self, base: Expr, exponent: Expr, side: int) -> Expr | None:
        direction = sign(self.context, exponent) if self.wanted(exponent) else 0
        if direction and is_never_negative(self.context, base):
            end = self.bound(base, side * direction)
            return None if end is None or (direction < 0 and end == ZERO) else end**exponent
        power = rational_value(exponent)
        if power is not None and power > 0 and (side > 0 or power % 2):
            size = self.size(base)
            return None if size is None else _signed(side, size**exponent)
        if self.wanted(base) and (direction := sign(self.context, base - 1)):
            end = self.bound(exponent, side * direction)
            return None if end is None else base**end
        return None

    def _binder(self, term: Expr, side: int) -> Expr | None:
        inner, element, body = self.context.entering(term)
        wanted, domain = self.wanted, term.args[0]
        if term.op in ("sum", "integral", "product"):
            if INFINITY in domain.args or not wanted(domain):
                return None
            if term.op == "product" and not is_never_negative(inner, body):
                return None
            also = [] if has_no_mean(body) else self.context.search.simplify(inner, body)[1]
            end = Estimator(inner, body, wanted, also=also).bound(body, side)
            end = None if end is None else self.algebra.tidy(end)
            if end is None or element.name in end.variables() or term.op == "product":
                return None if end is None else over(term.op, element, domain, end)
            return self.algebra.tidy(domain.args[1] - domain.args[0]) * end
        free = without(element)
        return Estimator(inner, body, lambda part: wanted(part) and free(part)).bound(body, side)


def fixed_bound(context: Context, term: Expr, x: Expr, side: int) -> Expr | None:
    """A bound that does not depend on x."""
    found = context.memo(("bound", term, x, side), lambda: Estimator(context, term, without(x)).bound(term, side))
    return None if found is None else context.algebra.tidy(found)
