"""That a mean exists, or a series or an integral converges: by linearity, or by domination."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import partial
from itertools import combinations, islice, product

from theory import derived
from theory.formula.binding import INFINITY, OUTCOMES, at, function, over
from theory.formula.domain import rational_value
from theory.formula.sorts import sort_of
from theory.formula.syntax import REAL
from theory.formula.tree import Expr, make, number
from theory.proof.logic.ground import combination
from theory.proof.logic.theorem import Theorem
from theory.tactics import lemmas
from theory.tactics.algebra import ONE, ZERO, added, atoms_of, closed_parts, replaced, scaled
from theory.tactics.context import DIRECT, Context, Unproved
from theory.tactics.estimate import ABOVE, BELOW, Estimator, fixed_bound, is_never_negative, sign, without
from theory.tactics.growth import is_too_heavy
from theory.tactics.independence import factorised
from theory.tactics.instances import facts_about
from theory.tactics.lifting import Combination, dominate
from theory.tactics.samples import Samples
from theory.tactics.survey import as_one_sum, mean_of_sum, pieces_of

Way = Callable[[], Theorem]
_SMALL = number(Fraction(1, 1000))


def prove_integrable(context: Context, goal: Expr) -> Theorem:
    for way in () if is_too_heavy(context, goal) else _Integrand(context, goal).ways():
        with suppress(Unproved):
            return derived.gather(goal, way())
    raise Unproved(goal)


class _Integrand:
    def __init__(self, context: Context, goal: Expr) -> None:
        self.context, self.goal, self.algebra, self.domain = context, goal, context.algebra, goal.args[0]
        self.inner, self.x, self.body = context.entering(goal)
        known = [theorem for theorem in facts_about(context, [goal]) if theorem.formula.op == "integrable"]
        self.context = context.knowing(*known)
        self.known = [at(t.formula.args[1], self.x) for t in known if t.formula.args[0] == self.domain]

    def equal_to(self, pieces: Combination) -> Way:
        return partial(dominate, self.context, self.goal, self.x, pieces, True)

    def at_most(self, pieces: Combination) -> Way:
        return partial(dominate, self.context, self.goal, self.x, pieces, False)

    def holds(self, term: Expr) -> bool:
        return self.x.name in term.variables()

    def ways(self) -> Iterator[Way]:
        body, x, algebra = self.body, self.x, self.algebra
        if self.domain.op == "range" and self.domain.args[1] != INFINITY:
            yield self.equal_to([(ONE, body)])
        if not self.holds(body):
            yield from [self.equal_to([(body, ONE)])] * (self.domain == OUTCOMES or body != ONE)
            return
        for other in self.known:
            if algebra.key(other) == algebra.key(body):
                yield self.equal_to([(ONE, other)])
        if self.domain == OUTCOMES and body.op == "abs":
            yield lambda: self.context.use(derived.axiom("absolute value", X=function(x, body.args[0])))
        if (
            self.domain == OUTCOMES
            and body.op == "sum"
            and body.args[0].args[1] != INFINITY
            and not self.holds(body.args[0])
        ):
            yield lambda: self.context.use(mean_of_sum(x, body))
        if body.op == "if" and not self.holds(body.args[0]) and not self.holds(body.args[2]):
            yield self.at_most([(algebra.tidy(make("abs", body.args[0]) + make("abs", body.args[2])), ONE)])
        yield from self._between_stated_bounds()
        for pieces in (self._summands(body), pieces_of(self.inner, x, body)):
            if len(pieces) != 1 or algebra.key(pieces[0][1]) != algebra.key(body):
                yield self.equal_to(pieces)
        yield from self._by_size()
        if body.op == "**" and body.args[0].op in ("**", "abs") and (usual := algebra.term(algebra.poly(body))) != body:
            yield self.equal_to([(ONE, usual)])
        yield from (fact.theorem for fact in lemmas.concluding(self.context, self.goal) if fact.formula == self.goal)
        if self.domain == OUTCOMES:
            yield from self._by_form()
            for fact in lemmas.concluding(self.context, self.goal):
                if fact.formula != self.goal and fact.holds():
                    yield partial(
                        dominate,
                        self.context.knowing(fact.theorem()),
                        self.goal,
                        x,
                        [(ONE, at(fact.formula.args[1], x))],
                        True,
                    )

    def _between_stated_bounds(self) -> Iterator[Way]:
        """Where the facts give the body, as it is written, or bound it on both sides."""
        stated = [theorem.formula for theorem in facts_about(self.inner, [self.body])]
        for fact in (fact for fact in stated if fact.op == "==" and fact.args[0] == self.body):
            yield from [self.equal_to([(ONE, fact.args[1])])] * (self.body not in fact.args[1].walk())
        pairs = [fact.args[:: 1 if fact.op == "<=" else -1] for fact in stated if fact.op in ("<=", ">=")]
        apart = [(small, large) for small, large in pairs if self.body not in (small.args + large.args)]
        highs = [large for small, large in apart if small == self.body != large]
        lows = [small for small, large in apart if large == self.body != small]
        if highs and is_never_negative(self.inner, self.body):
            lows = [ZERO]
        for low, high in islice(product(lows, highs), 2):
            yield self.at_most([(ONE, make("abs", end)) for end in (low, high) if end != ZERO] or [(ZERO, ONE)])

    def _summands(self, term: Expr) -> list[tuple[Expr, Expr]]:
        """As it is written, with no multiplying out."""
        op, args = term.op, term.args
        if not self.holds(term):
            return [(term, ONE)]
        if op in ("+", "-"):
            return [*self._summands(args[0]), *self._times(number(1 if op == "+" else -1), args[1])]
        if op == "neg":
            return self._times(number(-1), args[0])
        if op in ("*", "/") and not self.holds(args[1]):
            return self._times(args[1] if op == "*" else 1 / args[1], args[0])
        return self._times(*args) if op == "*" and not self.holds(args[0]) else [(ONE, term)]

    def _times(self, factor: Expr, term: Expr) -> list[tuple[Expr, Expr]]:
        return [(factor if c == ONE else scaled(factor, c), part) for c, part in self._summands(term)]

    def _by_size(self) -> Iterator[Way]:
        body, x, algebra = self.body, self.x, self.algebra
        if (limit := Estimator(self.inner, body, without(x)).size(body)) is not None:
            yield self.at_most([(algebra.tidy(limit), ONE)])
        leaves = {
            part
            for part in closed_parts(body)
            if part.op in ("at", "call") and self.holds(part) and isinstance(sort_of(part), str)
        }
        if (
            leaves
            and (limit := Estimator(self.inner, body, lambda t: leaves.isdisjoint(closed_parts(t))).size(body))
            is not None
        ):
            yield self.at_most([(ONE, algebra.tidy(limit))])
        for fact in (
            theorem.formula for theorem in facts_about(self.inner, [body]) if theorem.formula.op in ("<=", ">=")
        ):
            small, large = fact.args[:: 1 if fact.op == "<=" else -1]
            if algebra.key(small) in (algebra.key(body), algebra.key(make("abs", body))) and self.holds(large):
                yield self.at_most([(ONE, large)])
            elif ZERO in fact.args and is_never_negative(self.inner, body):
                pieces = self._summands(large - small)
                own = [c for c, part in pieces if part == body]
                if len(own) == 1 and sign(self.inner, own[0]) < 0:
                    yield self.at_most([(algebra.tidy(-c / own[0]), part) for c, part in pieces if part != body])
        near = [
            other
            for other in self.known
            if not leaves or leaves.intersection(closed_parts(other)) or self._shares(other)
        ]
        for other in near:
            ratio = algebra.tidy(body / other)
            if not self.holds(ratio):
                yield self.equal_to([(ratio, other)])
        sizes = [other if is_never_negative(self.inner, other) else make("abs", other) for other in near]
        constant = [(ONE, ONE)] * (self.domain == OUTCOMES)
        facts = [theorem.formula for theorem in facts_about(self.inner, [body, *near])]
        samples = Samples(facts, [body, *sizes])
        # Samples are small, so a bound that fails only far out has to be told by a wide margin or by the prover.
        couples = map(list, combinations([size for size in sizes if size.op != "abs"][:6], 2))
        for chosen in (*([size] for size in sizes), *couples, *[sizes] * (len(sizes) > 1)):
            if samples.allows(make("<=", make("abs", body), added([ONE] * len(constant) + chosen))):
                yield self.at_most([*constant, *((ONE, size) for size in chosen)])
        for other in near if self.domain == OUTCOMES else ():
            yield from self._by_higher_power(other)
            for power in (1, 2, 3, 4) if other.op == "exp" else ():
                ratio = algebra.tidy(body / other.args[0] ** power)
                if not self.holds(ratio):
                    yield self.at_most([(make("abs", ratio) * power**power, other)])

    def _shares(self, other: Expr) -> bool:
        return any(part.op == "lambda" for part in self.body.walk()) and bool(
            other.variables() & self.body.variables() - {self.x.name}
        )

    def _by_higher_power(self, other: Expr) -> Iterator[Way]:
        """A power of X, where a higher power of a*X + b is integrable."""
        (leaf, power), (base, higher) = _as_power(self.body), _as_power(other)
        line = self.algebra.linear(base, leaf) if atoms_of(leaf) == (leaf,) and power <= higher else None
        if line is not None and not self.holds(line[0] + line[1]) and power.denominator == 1:
            scale = self.algebra.tidy((2 / make("abs", line[0])) ** power)
            yield self.at_most([(scale * (1 + make("abs", line[1]) ** power), ONE), (scale, make("abs", other))])

    def _by_form(self) -> Iterator[Way]:
        body, x, context = self.body, self.x, self.context
        if (total := as_one_sum(self.inner, x, body)) is not None and total != body:
            yield self.equal_to([(ONE, total)])
        if factorised(context, make("E", *self.goal.args)) is not None:
            for formula in list(context.search.proved):
                if formula.op == "integrable" and formula.args[0] == OUTCOMES and context.lookup(formula):
                    other = at(formula.args[1], x)
                    if other.op in ("*", "dot") and self.algebra.key(other) == self.algebra.key(body):
                        yield self.equal_to([(ONE, other)])
        for extreme in (a for a in atoms_of(body) if a.op in ("greatest", "least") and self.holds(a)):
            if extreme.args[0].op == "range" and not self.holds(extreme.args[0]):
                _, j, term = self.inner.entering(extreme, body)
                yield self.at_most([(ONE, over("sum", j, extreme.args[0], make("abs", replaced(body, extreme, term))))])
        larger = self._majorant(body)
        if self.algebra.key(larger) not in (self.algebra.key(body), self.algebra.key(make("abs", body))):
            yield self.at_most([(ONE, larger)])
        poly = self.algebra.poly(body)
        factors = [(self.algebra.term(atom.poly), power) for monomial in poly.terms for atom, power in monomial]
        if len(poly.terms) == 1 and len(factors) > 1 and all(power > 0 for _, power in factors):
            degree = sum(power for _, power in factors)
            yield self.at_most([(ONE, make("abs", factor) ** degree) for factor, _ in factors])

    def _majorant(self, term: Expr) -> Expr:
        """Something simpler that is at least as large in size."""
        op, args = term.op, term.args
        if not self.holds(term):
            return make("abs", term)
        if (limit := Estimator(self.inner, term, without(self.x)).size(term)) is not None:
            return self.algebra.tidy(limit)
        power = rational_value(args[1]) if op == "**" else None
        if op in ("+", "-", "neg", "abs", "max", "min", "if"):
            return added([self._majorant(part) for part in args if sort_of(part) == REAL])
        if op == "*" or (op == "/" and not self.holds(args[1])):
            return make(op, *map(self._majorant, args))
        if op == "sqrt" or (power is not None and 0 < power < 1):
            return 1 + self._majorant(args[0])
        if power is not None and power > 0:
            return self._majorant(args[0]) ** power
        if op in ("sup", "inf"):
            inner, element, body = self.inner.entering(term)
            limit = Estimator(inner, body, without(element)).size(body)
            return make("abs", term) if limit is None else self.algebra.tidy(limit)
        if op == "dot":
            return self._majorant(make("norm", args[0])) * self._majorant(make("norm", args[1]))
        if op == "norm" and args[0].op == "sum" and not self.holds(args[0].args[0]):
            _, i, each = self.inner.entering(args[0])
            return over("sum", i, args[0].args[0], make("norm", each))
        if op == "norm":
            return added([make("abs", c) * make("norm", vector) for c, vector in combination(args[0])])
        least = fixed_bound(self.inner, args[-1], self.x, BELOW) if op in ("log", "/") else None
        if op == "log" and least in (None, ZERO) and self.inner.attempt(make(">=", args[0], _SMALL), DIRECT):
            least = _SMALL
        if least is not None and least != ZERO:
            return self._majorant(args[0]) + 1 / least if op == "log" else self._majorant(args[0]) / least
        if op == "exp":
            larger = Estimator(self.inner, args[0], without(self.x), partial=True).bound(args[0], ABOVE)
            return term if larger is None else make("exp", larger)
        return make("abs", term)


def _as_power(term: Expr) -> tuple[Expr, Fraction]:
    """The term as a power of something, whatever its sign."""
    if term.op == "abs":
        return _as_power(term.args[0])
    if term.op == "**" and (power := rational_value(term.args[1])) is not None and power > 0:
        base, inner = _as_power(term.args[0])
        return base, inner * power
    return term, Fraction(1)
