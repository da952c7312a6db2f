"""From a claim's sorts and hypotheses to parameters, and from their values to a model.

The hypotheses are met by construction where that is easy. A law is placed between its limits or at its mean, an object
is scaled until its norms and moments fit, and a variable such as v in `E(X**2) <= v` is set from the other side. None
of this is trusted: every model is then held against the hypotheses themselves.
"""

import math
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np

from checks.falsify.automatic import construct, shapes
from checks.falsify.automatic.evaluate import Evaluator
from checks.falsify.automatic.hypotheses import Fact, Unsupported, entry, facts, objects, parts_of, require_evaluable
from checks.falsify.automatic.shapes import Atoms, Normal, Variable, point
from checks.falsify.parameters import Choice, Integer, Parameter, Point, Real
from checks.falsify.reading import Inadmissible
from theory.formula.binding import HERE, at, is_random
from theory.formula.floating import evaluate as rough
from theory.formula.sorts import free_variables
from theory.formula.syntax import REAL, SET, TRUTH, VECTOR
from theory.formula.tree import Expr, make, number

INSIDE = 1 - 1e-9
LARGEST, LARGEST_INTEGER, LARGEST_DIMENSION = 1e4, 1000, 32
_FLIPPED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "=="}


@dataclass
class Wishes:
    """What the hypotheses say of one variable. Each comparison is (fact, side, op, limit)."""

    low: list[Expr] = field(default_factory=list)
    high: list[Expr] = field(default_factory=list)
    mean: tuple[Fact, Expr] | None = None
    normal: tuple[list[Expr], Expr, Expr] | None = None
    two_values: bool = False
    signs: bool = False
    independent: bool = False
    member_of: str = ""
    sizes: list[tuple[Fact, Expr, str, Expr]] = field(default_factory=list)
    follows: list[tuple[Fact, str, Expr]] = field(default_factory=list)


class Blueprint:
    """`fixed` has the expressions of variables that are not to be searched."""

    def __init__(
        self, hypotheses: Sequence[Expr], others: Sequence[Expr], integers: Collection[str], fixed: dict[str, Expr]
    ) -> None:
        everything = free_variables(*hypotheses, *others)
        self.variables = {name: everything[name] for name in sorted(everything) if name != HERE.name}
        self.integers, self.fixed = set(integers), fixed
        self.facts = [fact for one in hypotheses for fact in facts(one, taken=frozenset(self.variables))]
        for formula in (*others, *(fact.closed("all", one) for fact in self.facts for one in fact.requirements())):
            require_evaluable(formula)
        self.objects = [name for name in self.variables if name in objects(*hypotheses, *others)]
        for name in self.integers.intersection(self.objects):
            raise Unsupported(f"there are no models with whole values for {name}")
        self.wishes = {name: Wishes() for name in self.variables}
        self.followers = self._followers()
        for fact in self.facts:
            self._note(fact)
        self.parameters: dict[str, Parameter] = {}
        for name in sorted(set(self.variables) - set(fixed), key=lambda name: (name in self.objects, name)):
            self.parameters |= self._parameters(name)
        if any(parts_of(one.tag)[2] in (VECTOR, (SET, VECTOR)) for one in self.variables.values()):
            self.parameters["space.dimension"] = Integer(1, LARGEST_DIMENSION, "the dimension of the space of vectors")

    # Reading the hypotheses.

    def _comparisons(self, fact: Fact) -> Iterable[tuple[Expr, str, Expr]]:
        if (op := fact.formula.op) in _FLIPPED:
            left, right = fact.formula.args
            yield from ((left, op, right), (right, _FLIPPED[op], left))

    def _followers(self) -> list[str]:
        """The numbers and families that stand alone on one side of a hypothesis, and can be set from the other."""
        alone, busy = [], set(self.fixed) | self.integers
        for fact in self.facts:
            found = [
                (name, op, other)
                for side, op, other in self._comparisons(fact)
                if (name := entry(side)[0]) in self.variables
                and name not in other.variables()
                and self._can_follow(name, op, other, fact)
            ]
            alone += [(fact, *one) for one in found[:1]]
            if fact.formula.op == "normal" or (not found and len(objects(fact.formula)) == 1):
                busy |= {name for part in fact.formula.args if not objects(part) for name in part.variables()}
        order: list[str] = []
        for fact, name, op, other in alone:
            if name not in busy:
                self.wishes[name].follows.append((fact, op, other))
                order += [name] * (name not in order)
                busy |= other.variables() | {one for _, domain in fact.prefix for one in domain.variables()}
        return order

    def _can_follow(self, name: str, op: str, other: Expr, fact: Fact) -> bool:
        random, indices, kind = parts_of(self.variables[name].tag)
        if kind == VECTOR:
            return not (random or indices or fact.prefix or is_random(other))
        if random or kind != REAL:
            return False
        if indices:
            return any(parts_of(self.variables[one].tag)[0] for one in objects(other) - fact.bound_names)
        return bool(objects(other) or (op == "==" and other.variables()))

    def _note(self, fact: Fact) -> None:
        formula = fact.formula
        if formula.op.startswith("independent"):
            for name in objects(formula) & set(self.wishes):
                self.wishes[name].independent |= formula.op != "independent"
        elif formula.op in ("normal", "rademacher"):
            self._note_law(fact)
        elif (
            formula.op == "in"
            and {part.op for part in formula.args} == {"var"}
            and formula.args[0].name in self.objects
        ):
            self.wishes[formula.args[0].name].member_of = formula.args[1].name
        elif formula.op == "or" and all(one.op == "==" and not one.args[1].variables() for one in formula.args):
            name = entry(formula.args[0].args[0])[0]
            ends = sorted((one.args[1] for one in formula.args), key=lambda end: rough(end, {}))
            if name in self.wishes:
                self.wishes[name].low, self.wishes[name].high = ends[:1], ends[-1:]
                self.wishes[name].two_values = True
        for side, op, limit in self._comparisons(fact):
            if not (objects(limit) or limit.variables() & {*fact.bound_names, *self.followers}):
                self._note_limit(fact, side, op, limit)

    def _note_law(self, fact: Fact) -> None:
        formula, vector = fact.formula, fact.gaussian_vector
        name, indices = (vector[0], []) if vector else entry(at(formula.args[1], HERE))
        if name not in self.variables or not parts_of(self.variables[name].tag)[0]:
            raise Unsupported(f"{formula} is not about a random variable of its own")
        if formula.op == "rademacher":
            self.wishes[name].signs = True
            return
        law = ([], number(0), vector[1]) if vector else (indices, formula.args[2], formula.args[3])
        if parts_of(self.variables[name].tag)[2] == VECTOR and self.wishes[name].normal not in (None, law):
            raise Unsupported(f"it gives {name} two normal laws")
        self.wishes[name].normal = law

    def _note_limit(self, fact: Fact, side: Expr, op: str, limit: Expr) -> None:
        inner = side.args[0] if side.op == "abs" and "<" in op else side
        name = entry(inner)[0]
        if name in self.wishes and parts_of(self.variables[name].tag)[2] == REAL:
            if name in self.objects or not limit.variables():
                self.wishes[name].low += [limit] * ("<" not in op) + [-limit] * (inner is not side)
                self.wishes[name].high += [limit] * (">" not in op)
        elif side.op == "E" and op == "==" and (name := entry(at(side.args[1], HERE))[0]):
            self.wishes[name].mean = fact, limit
        elif len(names := objects(fact.closed("all", fact.formula))) == 1 and ">" not in op and limit != number(0):
            self.wishes[names.pop()].sizes.append((fact, side, op, limit))

    # The parameters.

    def _range(self, name: str) -> tuple[float, float]:
        wishes = self.wishes[name]
        low, high = (
            [float(rough(end, {})) for end in ends if not end.variables()] for ends in (wishes.low, wishes.high)
        )
        return max(low, default=-math.inf), min(high, default=math.inf)

    def _parameters(self, name: str) -> dict[str, Parameter]:
        wishes, (random, indices, kind) = self.wishes[name], parts_of(self.variables[name].tag)
        if name in self.followers:
            room = Real(1e-9, 100, f"how far {name} is from making its hypothesis tight, in proportion", aim=False)
            return {} if wishes.follows[0][1] == "==" else {f"{name}.room": room}
        if name not in self.objects:
            return self._number_parameters(name)
        own: dict[str, Parameter] = {}
        if random and indices and not wishes.independent:
            own["members"] = Choice("independent", "equal", meaning=f"how the members of {name} depend on each other")
        if wishes.member_of or wishes.normal or wishes.signs:
            return {f"{name}.{key}": one for key, one in own.items()}
        if random:
            if not (wishes.two_values or kind == TRUTH):
                laws = shapes.LAWS[:-1] if wishes.low or wishes.high else shapes.LAWS
                own["law"] = Choice(*laws, meaning=f"the kind of law of {name}")
                own["index"] = Real(0.5, 6, f"the power with which a heavy tail of {name} falls", aim=False)
            own["odds"] = Real(1e-6, 1e3, f"the odds that {name} is not at its usual value", aim=False)
        else:
            kinds = shapes.NUMBERS if kind in (REAL, (SET, REAL)) else shapes.VECTORS
            own["shape"] = Choice(*kinds, meaning=f"the pattern of {name}")
            own["rate"] = Real(0.01, 4, f"how fast {name} decays or grows, or how wide its cluster is", aim=False)
            if isinstance(kind, tuple):
                own["count"] = Integer(1, 64, f"the number of points in {name}")
        if not (wishes.two_values or kind == TRUTH):
            own["sign"] = Choice(1, -1, meaning=f"-1 if {name} is mirrored")
            if wishes.sizes or (wishes.high and wishes.low):
                own["fill"] = Real(
                    1e-3, 1, f"the scale of {name}, over the largest that the hypotheses allow", aim=False
                )
            else:
                own["scale"] = Real(1e-3, 1e3, f"the scale of {name}")
            if random and wishes.mean is None and not (wishes.low or wishes.high):
                own["origin"] = Choice(
                    "mean", "usual value", "off centre", meaning=f"which point of the law of {name} is 0"
                )
        return {f"{name}.{key}": one for key, one in own.items()}

    def _number_parameters(self, name: str) -> dict[str, Parameter]:
        (low, high), meaning = self._range(name), f"the claim's own {name}"
        if low > high:
            raise Unsupported(f"its hypotheses leave no value for {name}")
        if name in self.integers:
            first = math.ceil(max(low, min(high, 0) - LARGEST_INTEGER) if math.isfinite(low) or high < 1 else 0)
            last = math.floor(high if math.isfinite(high) else max(LARGEST_INTEGER, 10 * first))
            return {name: Integer(first, last, meaning) if first < last else Choice(first, meaning=meaning)}
        if low == high or self.wishes[name].two_values:
            return {name: Choice(*dict.fromkeys((low, high)), meaning=meaning)}
        if low >= 0:
            top = high if math.isfinite(high) else max(LARGEST, 100 * low)
            return {name: Real(low or top * (1e-9 if math.isfinite(high) else 1e-7), top, meaning)}
        if math.isfinite(high - low):
            return {name: Real(low, high, meaning)}
        sign = Choice(*(1, -1)[high <= 0 :], meaning=f"the sign of {name}")
        return {name: Real(1e-3, max(LARGEST, -100 * high), f"the size of {name}"), f"{name}.sign": sign}

    # Building a model.

    def build(self, setting: Point) -> Evaluator:
        """A model in which every hypothesis certainly holds, or else Inadmissible."""
        values: dict[str, Any] = {}
        solved = [wishes.follows[0][0] for wishes in self.wishes.values() if wishes.follows]
        solved += [wishes.mean[0] for wishes in self.wishes.values() if wishes.mean]
        dimension = setting.get("space.dimension", 1)
        with np.errstate(all="ignore"):
            for name in self.variables.keys() - {*self.objects, *self.followers, *self.fixed}:
                values[name] = point(setting[name] * setting.get(f"{name}.sign", 1))
            self._set_constants(values)
            for name in sorted(
                set(self.objects) - set(self.followers),
                key=lambda name: (bool(self.wishes[name].member_of), bool(self.wishes[name].normal), name),
            ):
                own = {key.partition(".")[2]: one for key, one in setting.items() if key.startswith(f"{name}.")}
                values[name] = self._object(name, own, values, dimension, solved)
            for name in self.followers:
                values[name] = self._follower(name, setting.get(f"{name}.room", 0), Evaluator(values, dimension))
            self._set_constants(values)
            model = Evaluator(values, dimension)
            if shortfall := sum(fact.shortfall(model, fact in solved) for fact in self.facts):
                raise Inadmissible(shortfall)
        equations = [
            fact.formula for fact in self.facts if fact.formula.op == "==" and (fact in solved or fact.may_round)
        ]
        tuned = {name for equation in equations for name in equation.variables()} & {*self.objects, *self.followers}
        return Evaluator(values, dimension, tuned)

    def describe(self, model: Evaluator) -> str:
        parts = [f"{name}={model.values[name].low.item():.4g}" for name in self.variables if name not in self.objects]
        first = [np.arange(3).reshape(3, 1), *[np.zeros(1, int)] * 3]
        for name in self.objects:
            given, indices = model.values[name], parts_of(self.variables[name].tag)[1]
            if isinstance(given, Variable):
                subject = (
                    f"each {'coordinate' if given.coordinates > 1 else 'member'} of {name}"
                    if indices or given.coordinates > 1
                    else name
                )
                parts.append(f"{subject} {given.law}")
            else:
                shown = (given(first[:indices]) if indices else given).low
                shown = shown[..., 0] if shown.shape[-1] == 1 and shown.ndim > 1 else shown
                text = np.array2string(
                    shown, threshold=6, edgeitems=2, separator=", ", formatter={"all": "{:.3g}".format}
                )
                parts.append(f"{name} {'starts' if indices else 'is'} {' '.join(text.split())}")
        return "; ".join(parts)

    def _set_constants(self, values: dict[str, Any]) -> None:
        for name, value in self.fixed.items():
            if value.variables() <= set(values):
                values[name] = Evaluator(values)(value)

    def _follower(self, name: str, room: float, evaluate: Evaluator) -> Any:
        wanted, (low, high) = self.wishes[name].follows, self._range(name)
        op = wanted[0][1]
        ends = [construct.extreme(fact, other, ">" in op, evaluate) for fact, same, other in wanted if same[0] == op[0]]
        value = ends[0]
        if op != "==":
            tight = max(end.high.item() for end in ends) if ">" in op else min(end.low.item() for end in ends)
            loose = tight + (abs(tight) * room + 1e-100) * (1 if ">" in op else -1)
            value = point(max(loose, low / INSIDE) if ">" in op else min(loose, high * INSIDE))
        if not np.isfinite(value).all():
            raise Inadmissible
        return partial(construct.same_everywhere, value) if parts_of(self.variables[name].tag)[1] else value

    def _object(self, name: str, own: Point, values: dict[str, Any], dimension: int, solved: list[Fact]) -> Any:
        wishes, evaluate = self.wishes[name], Evaluator(values, dimension)
        random, _, kind = parts_of(self.variables[name].tag)
        variable = partial(
            Variable, coordinates=dimension if kind == VECTOR else 1, copies=own.get("members") == "equal"
        )
        if wishes.member_of:
            return point(values[wishes.member_of].low[0])
        if wishes.normal:
            indices, centre, variance = wishes.normal
            return variable(
                Normal(
                    *(partial(construct.at_indices, term, indices, values) for term in (centre, make("sqrt", variance)))
                )
            )
        if wishes.signs:
            return variable(Atoms(np.array([-1.0, 1.0]), np.full(2, 0.5)))
        low = max((evaluate(end).high.item() for end in wishes.low), default=-math.inf)
        high = min((evaluate(end).low.item() for end in wishes.high), default=math.inf)
        if not low <= high:
            raise Inadmissible
        if random:
            mean = None if wishes.mean is None else evaluate(wishes.mean[1]).middle.item()
            low, high = (0, 1) if kind == TRUTH else (low, high)
            law, largest = construct.placed_law(own, low, high, mean)
            make_one = lambda scale: variable(law(scale))  # noqa: E731
        else:
            make_one = partial(
                construct.fixed_object, self.variables[name], self.objects.index(name), own, dimension, low, high
            )
            largest = max(abs(low), abs(high)) if low < 0 < high else high - low
        for size in wishes.sizes:
            model_at = lambda scale: Evaluator({**values, name: make_one(scale)}, dimension)  # noqa: E731
            fitting = construct.fitting_scale(size, model_at)
            if size[2] == "==":
                solved += [size[0]] * construct.crosses(size, model_at, fitting)
                return make_one(fitting)
            largest = min(largest, fitting * INSIDE)
        return make_one(own.get("fill", 1) * min(largest, 1e100) if "scale" not in own else min(own["scale"], largest))
