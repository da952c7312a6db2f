"""The value of a formula in a model. It raises Undefined where `formula/domain.py` says so, and Unclear in doubt."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from math import prod
from typing import Any

from theory.formula.binding import INFINITY, OUTCOMES, at
from theory.formula.sorts import sort_of
from theory.formula.syntax import BINDERS, OUTCOME, VECTOR
from theory.formula.tree import Expr, make
from theory.proof.models.growth import Unclear
from theory.proof.models.laws import Depends, atoms, combine, fold, fold_copies, sources_of, sure
from theory.proof.models.lookup import AnyIndex, Env, Lookup, Outcome, Particular
from theory.proof.models.model import Family, random_parts
from theory.proof.models.scalars import Undefined, as_expr

FOLDS = {"sum": "+", "product": "*", "all": "and", "any": "or"}
FOLDS |= {"sup": "max", "greatest": "max", "inf": "min", "least": "min"}
_ZERO, _ONE = Fraction(0), Fraction(1)


class Evaluation(Lookup):
    def _node(self, expr: Expr, env: Env) -> Any:
        op, args = expr.op, expr.args
        if op == "num":
            return expr.value
        if op == "zero":
            return (_ZERO,) * self.model.dimension
        if op in ("var", "at", "named"):
            return self._applied(expr, env)
        if op in ("if", "implies"):
            return self._guarded(expr, env)
        if op == "in":
            return self._member(args[0], args[1], env)
        if op == "some":
            return self._some(self.elements(args[0], env))
        if op == "independent":
            return self._independent([(part, env) for part in args])
        if op in BINDERS:
            return self._over_outcomes(expr, env) if args[0] == OUTCOMES else self._binder(expr, env)
        if op in ("call", "lambda", "infinity") or isinstance(sort_of(expr), tuple):
            raise Unclear(f"{expr} has no value that can be computed")
        return combine(lambda *values: self.scalars.apply(op, *values), [self.value(part, env) for part in args])

    def _guarded(self, expr: Expr, env: Env) -> Any:
        """A branch need be defined only where it is taken."""
        choice = expr.op == "if"
        condition = self.value(expr.args[choice], env)
        if isinstance(condition, bool):
            return (
                self.value(expr.args[0 if condition else 2], env)
                if choice
                else not condition or self.value(expr.args[1], env)
            )
        try:
            branches = [self.value(part, env) for part in (expr.args[::2] if choice else expr.args[1:])]
        except Undefined:
            sure(condition)
            raise Unclear(f"it is not clear where {expr} is defined") from None
        if choice:
            return combine(self.scalars.choose, [branches[0], condition, branches[1]])
        return combine(_implication, [condition, branches[0]])

    def _binder(self, expr: Expr, env: Env) -> Any:
        op, domain = expr.op, self._unfolded(expr.args[0], env)
        each, body = self._open(expr.args[1], env)
        if is_infinite(domain):
            return self._endless(op, domain, each, body, env)
        if domain.op == "range" and op != "integrable" and len(indices := self._range(domain, env)) > 16:
            alike = self._alike(op, indices, each, body, env)
            if alike is not None:
                return alike
        members = self.elements(domain, env)
        if op == "independent family":
            return self._independent([(body, {**env, each.name: x}) for x in members])
        parts = [self.value(body, {**env, each.name: x}) for x in members]
        if op == "integrable":
            return combine(lambda *values: self.infinite.require_total(values), parts)
        return self._folded(op, body, parts)

    def _folded(self, op: str, body: Expr, parts: Sequence[Any]) -> Any:
        if parts:
            return fold(self.scalars, FOLDS[op], parts)
        if op not in ("sum", "product", "all", "any"):
            raise Undefined("the set is empty")
        empty = {"sum": _ZERO, "product": _ONE, "all": True, "any": False}[op]
        return (_ZERO,) * self.model.dimension if sort_of(body) == VECTOR else empty

    def _alike(self, op: str, indices: range, each: Expr, body: Expr, env: Env) -> Any:
        """The value of a binder whose terms are independent copies of one another, or None if they may not be."""
        if self._any or any(source.indices for source in self._fixed):
            return None
        self._any = index = AnyIndex()
        try:
            inner = {**env, each.name: index}
            if op == "independent family":
                outcome, body = self._open(body, inner)
                inner[outcome.name] = drawn = Outcome(next(self._outcomes))
            one = self.value(body, inner)
        except Particular:
            return None
        finally:
            self._any = None
        if any(s.indices != (index,) for s in sources_of(one)) or any(self.scalars.symbols(x) for x, _ in atoms(one)):
            return None
        if op == "independent family":
            return True if all(source.outcome == drawn.number for source in sources_of(one)) else None
        sources = frozenset(source._replace(indices=(Fraction(k),)) for source in sources_of(one) for k in indices)
        return fold_copies(self.scalars, FOLDS[op], one, len(indices), sources)

    def _endless(self, op: str, domain: Expr, each: Expr, body: Expr, env: Env) -> Any:
        """The body is evaluated once, at a symbol, and `infinite.py` deals with the formula that results."""
        tests: list[Expr] = []
        while domain.op == "where" and op in ("all", "any"):
            tests.insert(0, at(domain.args[1], each))
            domain = self._unfolded(domain.args[0], env)
        if op == "any":
            body = make("not", body)
        for test in reversed(tests):
            body = make("implies", test, body)
        if op not in ("all", "any", "sum", "integral", "integrable") or each.tag == OUTCOME:
            raise Unclear(f"{BINDERS[op]} over an infinite set cannot be computed")
        head: list[Any] = []
        ends: list[Any] = [None if end in (INFINITY, -INFINITY) else sure(self.value(end, env)) for end in domain.args]
        is_bounded = domain.op == "interval" and None not in ends
        if op == "integrable" and is_bounded and self.scalars.apply(">", *ends) is True:
            return True  # the set is empty, though the integral is not defined
        if domain.op == "range":
            start = self._ceiling(domain.args[0], env)
            ends[0] = Fraction(beyond := max(start, 2 + max(map(_length, self.model.values.values()), default=0)))
            head = [self.value(body, {**env, each.name: Fraction(k)}) for k in range(start, beyond)]
        symbols = self.infinite.symbols(domain.op, ends, self.model.dimension if each.tag == VECTOR else 1)
        try:
            general = self.value(body, {**env, each.name: symbols if each.tag == VECTOR else symbols[0]})
        except Undefined:
            raise Unclear(f"it is not clear where {body} is defined") from None
        if op in ("all", "any"):
            tail = combine(lambda value: self.infinite.for_all(symbols, domain.op, ends, value), [general])
            holds = fold(self.scalars, "and", [*head, tail])
            return holds if op == "all" else combine(lambda value: self.scalars.apply("not", value), [holds])
        total = self.infinite.series if domain.op == "range" else self.infinite.integral
        whole = fold(self.scalars, "+", [*head, combine(lambda value: total(value, symbols[0], *ends), [general])])
        return combine(lambda value: self.infinite.require_total([value]), [whole]) if op == "integrable" else whole

    def _over_outcomes(self, expr: Expr, env: Env) -> Any:
        op, scalars = expr.op, self.scalars
        each, body = self._open(expr.args[1], env)
        outcome = Outcome(next(self._outcomes))
        found = self.value(body, {**env, each.name: outcome})
        if foreign := [source for source in sources_of(found) if source.outcome != outcome.number]:
            raise Depends(foreign)
        normals, values = list(outcome.normals.values()), [value for value, _ in atoms(found)]

        def mean(of: Callable[[Any], Any]) -> Any:
            terms = [(scalars.gaussian_mean(of(x), normals), chance) for x, chance in atoms(found)]
            return scalars.fold("+", [scalars.apply("*", scalars.of_probability(p), x) for x, p in terms])

        if op in ("all", "any"):
            flip = (lambda x: x) if op == "all" else (lambda x: scalars.apply("not", x))
            return flip(scalars.fold("and", [self.infinite.for_all(normals, "", [], flip(x)) for x in values]))
        if op in FOLDS and not normals:
            return scalars.fold(FOLDS[op], values)
        if op in ("E", "Pr"):
            return mean(lambda x: x if op == "E" else scalars.choose(_ONE, x, _ZERO))
        if op == "integrable":
            return self.infinite.require_total([mean(lambda x: x)])
        moments = scalars.affine(values[0], [z.name for z in normals]) if normals and isinstance(found, Expr) else None
        if op == "Var":
            centre = mean(lambda x: x)
            return (
                moments[1]
                if moments
                else mean(lambda x: scalars.apply("**", scalars.apply("-", x, centre), Fraction(2)))
            )
        if op == "rademacher" and not normals:
            signs = [scalars.apply("==", scalars.apply("abs", x), _ONE) for x in values]
            return scalars.fold("and", [*signs, scalars.apply("==", mean(lambda x: x), _ZERO)])
        if op == "normal" and (moments or (not normals and len(values) == 1)):
            stated = [sure(self.value(part, env)) for part in expr.args[2:]]
            return scalars.apply("==", moments or (found, _ZERO), tuple(stated))
        raise Unclear(f"{expr} cannot be computed")

    def _independent(self, parts: Sequence[tuple[Expr, Env]]) -> bool:
        """Each part is a function of the outcome, with its bound variables."""
        if _are_disjoint([self._reachable(part, env) for part, env in parts]):
            for part, env in parts:
                self._require_defined(part, env)
            return True
        outcome = Outcome(next(self._outcomes))
        bodies = []
        for part, env in parts:
            each, body = self._open(part, env)
            bodies.append((body, {**env, each.name: outcome}))
        laws = [self.value(body, env) for body, env in bodies]
        if foreign := [source for found in laws for source in sources_of(found) if source.outcome != outcome.number]:
            raise Depends(foreign)
        values = [tuple(x for x, _ in atoms(found)) for found in laws]
        used = [{*sources_of(found), *self.scalars.symbols(x)} for found, x in zip(laws, values, strict=True)]
        self.infinite.require_total(values)
        if _are_disjoint(used):
            return True
        if not all(map(_is_exact, values)):
            raise Unclear("independence cannot be told from values that are not rational")
        joint = self._joint(bodies)
        marginals = [dict(atoms(found)) for found in laws]
        gaps = [p - prod(each[x] for each, x in zip(marginals, row, strict=True)) for row, p in atoms(joint)]
        if not all(gap == 0 or gap != 0 for gap in gaps):
            raise Unclear("independence cannot be told from rounded probabilities")
        return all(gap == 0 for gap in gaps)

    def _reachable(self, expr: Expr, env: Env) -> set[Any]:
        """Every source that the term could depend on, told from its variables alone."""
        head, arguments = expr, list[Expr]()
        while head.op == "at":
            head, arguments = head.args[0], [head.args[1], *arguments]
        found = {source for part in (*head.args, *arguments) for source in self._reachable(part, env)}
        if head.op != "var" or head.name in env:
            return found
        value = self.model.values[head.name]
        for index in arguments[1:]:  # the first is the outcome, if the variable is random at all
            if not (isinstance(value, Family) and index.op == "var" and isinstance(env.get(index.name), Fraction)):
                break
            value = self._at_index(value, env[index.name])
        return found | {(type(part), part.source) for part in random_parts(value)}

    def _joint(self, bodies: Sequence[tuple[Expr, Env]]) -> Any:
        return self._conditioned(lambda: combine(lambda *row: row, [self.value(body, env) for body, env in bodies]))


def is_infinite(domain: Expr) -> bool:
    if domain.op == "where":
        return is_infinite(domain.args[0]) and not (
            domain.args[0].op == "everything" and _is_listing(domain.args[1].args[0])
        )
    return domain.op in ("interval", "everything", "integers") or (domain.op == "range" and domain.args[1] == INFINITY)


def _are_disjoint(sets: Sequence[set[Any]]) -> bool:
    return sum(map(len, sets)) == len(set().union(*sets))


def _is_listing(test: Expr) -> bool:
    if test.op in ("or", "any"):
        return all(map(_is_listing, test.args if test.op == "or" else test.args[1].args))
    return test.op == "==" and test.args[0].op == "bound"


def _implication(condition: Any, conclusion: Any) -> Any:
    if isinstance(condition, bool):
        return not condition or conclusion
    return make("implies", condition, as_expr(conclusion))


def _is_exact(value: Any) -> bool:
    return all(map(_is_exact, value)) if isinstance(value, tuple) else isinstance(value, Fraction | bool)


def _length(value: Any) -> int:
    return max(len(value.members), *map(_length, (*value.members, value.rest))) if isinstance(value, Family) else 0
