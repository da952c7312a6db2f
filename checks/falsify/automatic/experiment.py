"""A claim's own experiment. Each sum, norm or expectation in its conclusion becomes a term that the model supplies."""

import hashlib
import math
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from checks.falsify import rare
from checks.falsify.automatic.blueprint import Blueprint
from checks.falsify.automatic.evaluate import Evaluator, Truth
from checks.falsify.automatic.hypotheses import unfolded
from checks.falsify.automatic.outcomes import MOST_COORDINATES, Outcome, Survey, TooLarge
from checks.falsify.automatic.shapes import NORMAL_REACH
from checks.falsify.enclosure import Enclosure
from checks.falsify.instances import Experiment, Instance, Subject
from checks.falsify.parameters import Choice
from checks.falsify.quantities import Mean, Random
from checks.falsify.reading import Inadmissible
from numerics.arguments import Floats
from theory.formula.binding import HERE, OUTCOMES, at, function, is_random, over
from theory.formula.sorts import sort_of
from theory.formula.syntax import GENERAL, REAL, RELATIONS
from theory.formula.tree import Expr, make, negate, number, variable
from theory.ledger.claim import Claim
from theory.ledger.statement import Statement

ENTRY_MICROSECONDS = 0.02
MOST_ENTRIES_A_DRAW = 200_000
# A mean of normal variables is bounded as if they stayed within this, and what lies beyond is added as an error.
USUAL_REACH, BEYOND_USUAL = 12.0, 4e-33
LEARNING_DRAWS = 300
_ORDERS = ("<", "<=", ">", ">=")


def automatic(claim: Claim) -> Subject:
    """Unsupported says why there can be no such experiment."""
    return with_own_experiment(Subject.of(claim, Experiment((claim.id,), {}, Instance)))


def with_own_experiment(subject: Subject) -> Subject:
    statement, integers, constants = subject.statement, subject.integers, subject.constants
    hypotheses = [unfolded(one) for one in statement.hypotheses]
    others = [unfolded(one) for one in (statement.conclusion, statement.failure) if one is not None]
    fixed = {name: number(1) if value is None else value for name, value in constants.items()}
    builder = Builder(Blueprint(hypotheses, others, integers, fixed))
    conclusion, *failure = map(builder.lowered, others)
    # The model meets all the hypotheses. The plain ones stay, for the search to aim at their boundaries.
    plain = Statement(
        tuple(one for one in hypotheses if one.plain and one.op != "=="), conclusion, next(iter(failure), None), {}
    )
    parameters = builder.blueprint.parameters or {"case": Choice("the only one", meaning="it has no variables")}
    digest = hashlib.sha256(";".join(map(str, (*hypotheses, *others))).encode()).hexdigest()
    return replace(subject, statement=plain, experiment=Experiment((subject.id,), parameters, builder), digest=digest)


@dataclass
class Builder:
    blueprint: Blueprint
    terms: dict[str, Expr] = field(default_factory=dict)

    def lowered(self, node: Expr) -> Expr:
        """The arithmetic around the terms. An equation is two inequalities, so that it has a ratio."""
        numeric = node.op in RELATIONS and sort_of(node.args[0]) == REAL
        if node.op == "==" and numeric:
            return make("and", *(make(op, *map(self.lowered, node.args)) for op in ("<=", ">=")))
        if (
            node.op in (">=", ">")
            and node.args[0].op == "Pr"
            and node.args[1].op == "-"
            and node.args[1].args[0] == number(1)
        ):
            # What is to be measured is the small chance of the opposite.
            miss = over("Pr", HERE, OUTCOMES, negate(at(node.args[0].args[1], HERE)))
            return self.lowered(make("<=", miss, node.args[1].args[1]))
        if node.op == "implies":
            return make("or", make("not", self.lowered(node.args[0])), self.lowered(node.args[1]))
        if node.op not in GENERAL and (numeric or node.op not in RELATIONS):
            return node.with_args(tuple(map(self.lowered, node.args)))
        self.terms[str(node)] = node
        # Naming the unspecified constants inside keeps them at their stated values.
        term = Expr("call", tuple(map(variable, sorted(node.variables() & set(self.blueprint.fixed)))), str(node))
        return make("<=", term, 1) if _is_inequality_for_all(node) else term

    def __call__(self, **setting: Any) -> Instance:
        model = self.blueprint.build(setting)
        shared, costs = Survey(model.values, 0, math.inf), [0.5]
        terms: dict[str, Any] = {}
        with np.errstate(all="ignore"):
            for name, node in self.terms.items():
                if is_random(node):
                    terms[name] = _random(model, function(HERE, node), shared, costs)
                    continue
                try:
                    terms[name] = _fixed(_value(model, node, ()))
                except TooLarge:
                    if node.op not in ("E", "Pr"):
                        raise
                    terms[name] = _mean(model, node, costs)
            says = self.blueprint.describe(model)
            names = self.blueprint.variables.keys() - {*self.blueprint.objects, *self.blueprint.fixed}
            exact = {name: model.values[name].low.item() for name in sorted(names)}
            values = exact | {name: _fixed(model(variable(name))) for name in names & set(model.blurred)}
        return Instance(values, terms, sample=shared.drawn, cost=sum(costs), says=says)


def _is_inequality_for_all(node: Expr) -> bool:
    if node.op != "all" or node.args[0] == OUTCOMES:
        return False
    body = node.args[1].args[0]
    return body.op in _ORDERS or _is_inequality_for_all(body)


def _value(model: Evaluator, node: Expr, bound: tuple[Any, ...]) -> Enclosure:
    found = model.ratio(node, bound) if _is_inequality_for_all(node) else model(node, bound)
    return found.indicator() if isinstance(found, Truth) else found


def _fixed(value: Enclosure) -> Enclosure:
    return Enclosure(*(np.float64(end.item()) for end in value))


def _rows(value: Enclosure, count: int) -> Enclosure:
    if np.isnan(value.low + value.high).any():
        raise Inadmissible
    return Enclosure(*(np.broadcast_to(np.reshape(end, -1), count).astype(float) for end in value))


def _priced(model: Evaluator, body: Expr, survey: Survey, costs: list[float]) -> None:
    """The work of one draw, counted on a real one."""
    if survey.width > MOST_COORDINATES:
        raise TooLarge
    before = model.entries
    _value(model, body, (survey.drawn(np.random.default_rng(0), 1),))
    if (entries := model.entries - before) > MOST_ENTRIES_A_DRAW:
        raise TooLarge
    costs.append(ENTRY_MICROSECONDS * entries)


def _random(model: Evaluator, term: Expr, shared: Survey, costs: list[float]) -> Random:
    def of(outcome: Outcome) -> Enclosure:
        with np.errstate(all="ignore"):
            return _rows(_value(model, term.args[0], (outcome,)), outcome.count)

    _value(model, term.args[0], (shared,))
    _priced(model, term.args[0], shared, costs)
    return Random(of)


def _mean(model: Evaluator, node: Expr, costs: list[float]) -> Mean:
    """An expectation or a probability whose outcomes are too many to list."""
    body = node.args[1].args[0]
    survey, usual = model.survey(node.args[1], (), USUAL_REACH)
    _priced(model, body, survey, costs)
    if node.op == "Pr":
        return Chance.of(model, body, survey)
    floor, ceiling = _fixed(usual)
    low, high = _fixed(model.survey(node.args[1], (), NORMAL_REACH)[1]) if survey.has_normal else (floor, ceiling)
    # The draws are those of the variable held between its usual ends, whose mean differs by at most these.
    below, above = (survey.width * BEYOND_USUAL * gap for gap in (floor - low, high - ceiling))
    floor, below = (floor - below, below) if below < 1e100 else (-math.inf, 0.0)
    ceiling, above = (ceiling + above, above) if above < 1e100 else (math.inf, 0.0)
    if math.isinf(floor) and math.isinf(ceiling):
        raise Inadmissible

    def draw(generator: np.random.Generator, size: int) -> Enclosure:
        with np.errstate(all="ignore"):
            drawn = _rows(model(body, (survey.drawn(generator, size),)), size)
        return Enclosure(np.minimum(drawn.low - below, ceiling), np.maximum(drawn.high + above, floor))

    return Mean(draw, floor=floor, ceiling=ceiling)


@dataclass(frozen=True)
class Chance(Mean):
    """A probability. If the event is rare, a draw is its indicator under a tilt, times the weight."""

    @classmethod
    def of(cls, model: Evaluator, event: Expr, survey: Survey) -> "Chance":
        def truth(generator: np.random.Generator, size: int) -> Truth:
            with np.errstate(all="ignore"):
                return model(event, (survey.drawn(generator, size),))

        def margins(generator: np.random.Generator, size: int) -> Floats:
            return _rows(Enclosure(margin := truth(generator, size).margin.clip(-1e300, 1e300), margin), size).low

        learnt: list[rare.Tilt | None] = []

        def draw(generator: np.random.Generator, size: int) -> Enclosure:
            if not learnt:
                with np.errstate(all="ignore"):
                    possible = not model.survey(Expr("lambda", (event,)), ())[1].fails.all()
                learnt.append(
                    rare.learn(margins, 0.0, np.random.default_rng(0), LEARNING_DRAWS, goal=0.0) if possible else None
                )
            if learnt[0] is None:
                return _rows(truth(generator, size).indicator(), size)
            source, weights = learnt[0].source(generator, size)
            # Weights have no ceiling, so only the lower ends may be used for a bound.
            return Enclosure(*(weights * end for end in _rows(truth(source, size).indicator(), size)))

        return cls(draw, floor=0, ceiling=1, tilted=learnt)

    tilted: list[rare.Tilt | None] = field(default_factory=list, kw_only=True)

    def bounds(self, draws: Enclosure, level: Any) -> Enclosure:
        if not any(self.tilted):
            return super().bounds(draws, level)
        return Enclosure(np.minimum(Mean(self.draw, floor=0).bounds(draws, level).low, 1.0), np.float64(1))
