"""Whether a model refutes a claim. It involves no search and no clock."""

from collections.abc import Callable, Collection, Sequence
from fractions import Fraction
from typing import Any

from theory.formula.binding import HERE, always
from theory.formula.domain import conditions
from theory.formula.sorts import free_variables, is_first_order, sort_of
from theory.formula.syntax import OUTCOME, REAL, SET, TRUTH, VECTOR, Sort
from theory.formula.tree import Expr, make
from theory.proof.certificate import Certificate
from theory.proof.models.evaluate import Evaluation
from theory.proof.models.model import Family, FiniteSet, Model, Normal, Rule, Table
from theory.proof.models.scalars import Imprecise, Undefined
from theory.proof.point import is_defined, is_true
from theory.proof.problem import CertificateError, Problem
from theory.proof.replay import arithmetic

# Enclosures are made ever finer until they tell.
CUTS = (60, 500, 4000)
Certify = Callable[[Problem], Certificate | None]


def judge(
    goal: Expr,
    assumptions: Sequence[Expr],
    integers: Collection[str],
    model: Model,
    certify: Certify | None = None,
    stages: int = len(CUTS),
) -> str:
    """ "refuted" or "undefined" if the model meets every assumption and the goal is false or undefined in it.

    A search passes `certify` to supply lemmas that the model does not carry yet. They are checked all the same.
    With fewer `stages` it gives up sooner.
    """
    try:
        with arithmetic():
            _require_fitting(model, [goal, *assumptions], integers)
            for cuts in CUTS[:stages]:
                try:
                    return _verdict(Evaluation(model, cuts, certify or lemmas_of(model)), goal, assumptions)
                except Imprecise as error:
                    doubt = error
            raise doubt
    except RecursionError:
        raise CertificateError("the model is too large to evaluate") from None
    except CertificateError:
        raise
    except (ValueError, OverflowError) as error:
        raise CertificateError(f"the model cannot be evaluated ({error})") from error


def lemmas_of(model: Model) -> Certify:
    return {lemma.problem: lemma for lemma in model.lemmas}.get


def _verdict(evaluation: Evaluation, goal: Expr, assumptions: Sequence[Expr]) -> str:
    for assumption in assumptions:
        try:
            met = evaluation.value(always(assumption), {})
        except Undefined:
            met = False
        if met is not True:
            raise CertificateError(f"the model does not meet {assumption}")
    try:
        if evaluation.value(always(goal), {}) is not False:
            raise CertificateError("the claim holds in the model")
    except Undefined:
        return "undefined"
    return "refuted"


def _require_fitting(model: Model, formulas: Sequence[Expr], integers: Collection[str]) -> None:
    if any(sort_of(formula) != TRUTH or formula.loose for formula in formulas):
        raise CertificateError("only formulas can be judged")
    if not all(map(is_first_order, formulas)):
        raise CertificateError("a model cannot settle what is said of all sets or of all functions")
    variables = {name: node for name, node in free_variables(*formulas).items() if node != HERE}
    if set(variables) != set(model.values):
        raise CertificateError("the model must give a value to each variable, and to nothing else")
    if type(model.dimension) is not int or model.dimension < 1 or not isinstance(model.sources, tuple):
        raise CertificateError("a model needs a positive dimension and a list of sources")
    for chances in model.sources:
        if not _each(chances, lambda p: isinstance(p, Fraction) and p > 0) or sum(chances) != 1:
            raise CertificateError("the probabilities of a source must be positive and add up to 1")
    for name, node in variables.items():
        sort = sort_of(node)
        random = isinstance(sort, tuple) and sort[0] == OUTCOME
        if not _fits(model, model.values[name], sort[1] if random else sort, random, name in integers):
            raise CertificateError(f"the value of {name} is not of its sort")


def _fits(model: Model, value: Any, sort: Sort, random: bool, whole: bool) -> bool:
    def inner(part: Any, sort: Sort, random: bool = False) -> bool:
        return _fits(model, part, sort, random, whole)

    if isinstance(value, Family):
        indexed = isinstance(sort, tuple) and sort[0] == REAL and isinstance(value.members, tuple)
        return indexed and all(inner(part, sort[1], random) for part in (*value.members, value.rest))
    if isinstance(sort, tuple) and sort[0] != SET:
        while isinstance(sort, tuple) and sort[0] not in (SET, OUTCOME):
            sort = sort[1]
        sizes: dict[Sort, int] = {REAL: 1, VECTOR: model.dimension}
        # A function must have a value everywhere.
        total = isinstance(value, Rule) and _each(value.formulas, lambda f: _is_term(f) and not conditions(f))
        return total and not whole and len(value.formulas) == sizes.get(sort)
    if isinstance(value, Table):
        known = random and type(value.source) is int and 0 <= value.source < len(model.sources)
        listed = _each(value.values, lambda part: inner(part, sort))
        return known and listed and len(value.values) == len(model.sources[value.source])
    if isinstance(value, Normal):
        numbers = type(value.source) is int and inner(value.mean, REAL) and inner(value.variance, REAL)
        return random and not whole and sort == REAL and numbers and is_true(make(">=", value.variance, 0))
    if isinstance(sort, tuple):
        return isinstance(value, FiniteSet) and _each(value.elements, lambda part: inner(part, sort[1]))
    if sort == VECTOR:
        return (
            _each(value, lambda part: inner(part, REAL, random and isinstance(part, Normal)))
            and len(value) == model.dimension
        )
    if sort == TRUTH:
        return isinstance(value, bool)
    if isinstance(value, Fraction):
        return sort == REAL and (not whole or value.denominator == 1)
    return sort == REAL and not whole and _is_term(value) and not value.variables() and is_defined(value)


def _each(values: Any, test: Callable[[Any], bool]) -> bool:
    return isinstance(values, tuple) and all(map(test, values))


def _is_term(value: Any) -> bool:
    return isinstance(value, Expr) and value.plain and sort_of(value) == REAL
