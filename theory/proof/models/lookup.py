"""The values of variables, defined terms and finite sets in a model. `evaluate.py` adds the operators and binders."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cmp_to_key, lru_cache
from itertools import count
from math import ceil
from typing import Any

from theory.formula.binding import at, opened
from theory.formula.domain import conditions
from theory.formula.sorts import sort_of
from theory.formula.syntax import OUTCOME, REAL, VECTOR
from theory.formula.tree import Expr, make, number
from theory.proof.certificate import Certificate
from theory.proof.models.growth import Unclear
from theory.proof.models.infinite import Infinite
from theory.proof.models.laws import Depends, Source, atoms, combine, law, sources_of, sure
from theory.proof.models.model import Family, FiniteSet, Model, Normal, Rule, Table
from theory.proof.models.scalars import Scalars, Undefined
from theory.proof.poly import to_fmpq
from theory.proof.problem import Problem

MAX_RANGE = 100_000
Env = Mapping[str, Any]


@dataclass
class Outcome:
    """The value of a bound outcome: a fresh draw of every source."""

    number: int
    normals: dict[int, Expr] = field(default_factory=dict)


class AnyIndex:
    """Every index of a long range at once, as long as it only picks from families of like members."""


class Particular(Exception):
    """The terms of a range may differ, so each must be evaluated."""


@lru_cache(maxsize=10_000)
def _opened(target: Expr, taken: frozenset[str]) -> tuple[Expr, Expr]:
    return opened(target, taken)


class Lookup(ABC):
    """`certify` gives a certificate for a scalar problem if it has one; that is then checked."""

    def __init__(self, model: Model, cuts: int, certify: Callable[[Problem], Certificate | None]) -> None:
        self.model, self.scalars = model, Scalars(cuts)
        self.infinite = Infinite(self.scalars, certify)
        self._fixed: dict[Source, int] = {}
        self._closed: dict[Expr, Any] = {}
        self._any: AnyIndex | None = None
        self._outcomes = count()

    def value(self, expr: Expr, env: Env) -> Any:
        """`env` holds the bound variables. The result is a Law if it depends on a bound outcome."""
        self.scalars.spend(1)
        if expr.variables().isdisjoint(env):
            if expr not in self._closed:
                self._closed[expr] = self._node(expr, {})
            return self._closed[expr]
        return self._conditioned(lambda: self._node(expr, env))

    def _conditioned(self, compute: Callable[[], Any]) -> Any:
        try:
            return compute()
        except Depends as shared:
            source = shared.source
        sources, pairs = {source}, []
        for atom, chance in enumerate(self.model.sources[source.number]):
            self._fixed[source] = atom
            try:
                given = self._conditioned(compute)
            finally:
                del self._fixed[source]
            sources |= sources_of(given)
            pairs += [(value, part * to_fmpq(chance)) for value, part in atoms(given)]
        return law(frozenset(sources), pairs)

    @abstractmethod
    def _node(self, expr: Expr, env: Env) -> Any:
        """It may raise Depends."""

    def _unfolded(self, expr: Expr, env: Env) -> Expr:
        """A defined term at the head is replaced by its meaning, once its arguments are seen to be defined."""
        if expr.op == "at":
            head = self._unfolded(expr.args[0], env)
            if head.op == "lambda":
                self._require_defined(expr.args[1], env)
            return expr if head is expr.args[0] else self._unfolded(at(head, expr.args[1]), env)
        if expr.op != "named":
            return expr
        for part in expr.args:
            self._require_defined(part, env)
        return self._unfolded(at(expr.tag, *expr.args), env)

    def _require_defined(self, expr: Expr, env: Env) -> None:
        if conditions(expr) and not isinstance(sort_of(expr), tuple):
            if any(self.scalars.symbols(value) for value, _ in atoms(self.value(expr, env))):
                raise Unclear(f"it is not clear that {expr} is defined")
            return
        for condition in conditions(expr):
            found = [value for value, _ in atoms(self.value(condition, env))]
            if not all(value is True for value in found):
                raise Undefined(f"{expr} is not defined") if False in found else Unclear(f"{expr} may be undefined")

    def _applied(self, expr: Expr, env: Env) -> Any:
        """A variable, with all its arguments."""
        if (meant := self._unfolded(expr, env)) is not expr:
            return self.value(meant, env)
        arguments: list[Expr] = []
        while expr.op == "at":
            expr, argument = expr.args
            arguments.insert(0, argument)
        if expr.name in env:
            if isinstance(env[expr.name], AnyIndex):
                raise Particular
            return env[expr.name]
        found: Any = self.model.values[expr.name]
        is_vector = sort_of(at(expr, *arguments)) == VECTOR
        outcome = env[arguments.pop(0).name] if arguments and sort_of(arguments[0]) == OUTCOME else None
        indices = []
        while isinstance(found, Family) and arguments:
            index = arguments.pop(0)
            indices.append(sure(env[index.name] if index.op == "var" and index.name in env else self.value(index, env)))
            found = self._at_index(found, indices[-1])
        if isinstance(found, Rule):
            return self._by_rule(found, [x for a in arguments for x in self._inputs(a, found.reads, env)], is_vector)
        if arguments or isinstance(found, Family):
            raise Unclear(f"{expr} has no value at these arguments")
        if outcome and isinstance(found, tuple):
            return tuple(self._drawn(x, outcome, ()) if isinstance(x, Normal) else x for x in found)
        return self._drawn(found, outcome, tuple(indices)) if outcome and isinstance(found, Table | Normal) else found

    def _inputs(self, argument: Expr, reads: int, env: Env) -> list[Any]:
        if not isinstance(sort := sort_of(argument), tuple):
            return [self.value(argument, env)]
        if sort[0] != REAL:
            raise Unclear(f"{argument} cannot be an argument of a function of the model")
        self._require_defined(argument, env)
        return [x for index in range(reads) for x in self._inputs(at(argument, number(index)), reads, env)]

    def _at_index(self, family: Family, index: Any) -> Any:
        if isinstance(index, AnyIndex):
            if family.members:
                raise Particular
        elif isinstance(index, Expr):
            self.infinite.require_at_least(index, len(family.members))
        elif index.denominator == 1 and 0 <= index < len(family.members):
            return family.members[int(index)]
        return family.rest

    def _by_rule(self, rule: Rule, arguments: list[Any], is_vector: bool) -> Any:
        def result(*values: Any) -> Any:
            flat = [x for value in values for x in (value if isinstance(value, tuple) else (value,))]
            env = {f"x{position}": x for position, x in enumerate(flat)}
            if not all(formula.variables() <= set(env) for formula in rule.formulas):
                raise Unclear("a function of the model has a variable too many")
            if not all(part.variables() == set(env) for part in rule.formulas) and self.scalars.symbols(tuple(flat)):
                self.infinite.require_total(flat)
            parts = tuple(self.value(formula, env) for formula in rule.formulas)
            return parts if is_vector else parts[0]

        return combine(result, arguments)

    def _drawn(self, random: Table | Normal, outcome: Outcome, indices: tuple[Any, ...]) -> Any:
        if isinstance(random, Normal):
            if random.source not in outcome.normals:
                outcome.normals[random.source] = self.scalars.symbol()
            spread = self.scalars.apply("sqrt", random.variance)
            return self.scalars.apply("+", random.mean, self.scalars.apply("*", spread, outcome.normals[random.source]))
        if random.own and self._any and indices != (self._any,):
            raise Particular
        if random.own and any(isinstance(index, Expr) for index in indices):
            raise Unclear("infinitely many independent variables cannot be evaluated")
        source = Source(outcome.number, random.source, indices if random.own else ())
        if source in self._fixed:
            return random.values[self._fixed[source]]
        chances = map(to_fmpq, self.model.sources[random.source])
        return law(frozenset({source}), zip(random.values, chances, strict=True))

    def _member(self, element: Expr, domain: Expr, env: Env) -> Any:
        if (meant := self._unfolded(domain, env)) is not domain:
            self._require_defined(domain, env)
            return self.value(make("in", element, meant), env)
        if domain.op == "integers":
            return self.value(make("==", make("floor", element), element), env)
        members, apply = self.elements(domain, env), self.scalars.apply

        def contains(value: Any) -> Any:
            if not members:
                self.infinite.require_total([value])
            return self.scalars.fold("or", [False, *(apply("==", value, member) for member in members)])

        return combine(contains, [self.value(element, env)])

    def _some(self, members: Sequence[Any]) -> Any:
        """The least, so that equal sets give the same element."""
        if not members:
            raise Undefined("the set is empty")

        def order(x: Any, y: Any) -> int:
            for u, v in zip(x, y, strict=True) if isinstance(x, tuple) else [(x, y)]:
                if not _decided(self.scalars.apply("==", u, v)):
                    return -1 if _decided(self.scalars.apply("<", u, v)) else 1
            return 0

        return min(members, key=cmp_to_key(order))

    def elements(self, domain: Expr, env: Env) -> Sequence[Any]:
        """Of a finite set."""
        domain = self._unfolded(domain, env)
        if domain.op == "range":
            return [Fraction(k) for k in self._range(domain, env)]
        if domain.op == "where":
            each, test = self._open(domain.args[1], env)
            if domain.args[0].op == "everything":
                return list(self._listed(each, test, env))
            members = self.elements(domain.args[0], env)
            return [x for x in members if _decided(sure(self.value(test, {**env, each.name: x})))]
        if domain.op in ("var", "at") and isinstance(found := sure(self.value(domain, env)), FiniteSet):
            return found.elements
        raise Unclear(f"{domain} cannot be listed")

    def _listed(self, each: Expr, test: Expr, env: Env) -> Iterator[Any]:
        """The members of a set that is written out, or is the image of a finite one."""
        if test.op == "==" and test.args[0] == each and each.name not in test.args[1].variables():
            self.infinite.require_total([member := sure(self.value(test.args[1], env))])
            yield member
        elif test.op == "or":
            for part in test.args:
                yield from self._listed(each, part, env)
        elif test.op == "any" and each.name not in test.args[0].variables():
            inner, body = self._open(test.args[1], {**env, each.name: None})
            for x in self.elements(test.args[0], env):
                yield from self._listed(each, body, {**env, inner.name: x})
        else:
            raise Unclear("an infinite set cannot be listed")

    def _range(self, domain: Expr, env: Env) -> range:
        low, high = (self._ceiling(end, env) for end in domain.args)
        if high - low > MAX_RANGE:
            raise Unclear("a range is too long")
        return range(low, high)

    def _ceiling(self, end: Expr, env: Env) -> int:
        if not isinstance(found := self.scalars.apply("ceil", sure(self.value(end, env))), Fraction):
            raise Unclear(f"{end} is not known exactly")
        return ceil(found)

    def _open(self, target: Expr, env: Env) -> tuple[Expr, Expr]:
        return _opened(target, frozenset((*env, *self.model.values)))


def _decided(truth: Any) -> bool:
    if not isinstance(truth, bool):
        raise Unclear(f"it is not clear whether {truth}")
    return truth
