"""Theorems, and the rules that make them from each other."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from theory.formula.binding import INFINITY, TRUE, at, fresh, implies, over, written_out
from theory.formula.sorts import SortError, free_variables, sort_of
from theory.formula.syntax import BINDERS, OUTCOME, TRUTH
from theory.formula.tree import Expr, conjunction, conjuncts, make
from theory.proof.logic.axioms import axiom
from theory.proof.logic.definitions import definition
from theory.proof.logic.definitions import same as same
from theory.proof.logic.functional import by_antiderivative, dominated, lifted
from theory.proof.logic.statement import statement
from theory.proof.problem import CertificateError, Problem
from theory.proof.step import Step


@dataclass(frozen=True, eq=False)
class Theorem:
    """Wherever the `hypotheses` are true, so is the `formula`. Both are worked out from the rule when it is made.

    Three rules leave something open. The checker confirms each use of "logic" and "arithmetic", and reports each
    "premise" as taken on trust. For "gather", `name` is only a label for the reader.
    """

    rule: str
    premises: tuple[Theorem, ...] = ()
    terms: tuple[Expr, ...] = ()
    name: str = ""
    scalar: tuple[Problem, Step] | None = None
    formula: Expr = field(init=False)
    hypotheses: frozenset[Expr] = field(init=False)

    def __post_init__(self) -> None:
        _require(self.rule in RULES, f"there is no rule {self.rule!r}")
        rule, premises, terms = RULES[self.rule]
        fits = premises in (None, len(self.premises)) and terms in (None, len(self.terms))
        _require(fits, f"the rule {self.rule!r} is given the wrong number of premises or terms")
        _require(not any(term.loose for term in self.terms), "a term has a variable that nothing binds")
        hypotheses = frozenset[Expr]().union(*(premise.hypotheses for premise in self.premises))
        object.__setattr__(self, "hypotheses", hypotheses)
        try:
            for term in self.terms:
                sort_of(term)
            formula = rule(self, *self.terms)
            _require(sort_of(formula) == TRUTH, f"the rule {self.rule!r} needs a formula")
        except SortError as error:
            raise CertificateError(f"the rule {self.rule!r} is given terms that do not fit: {error}") from None
        object.__setattr__(self, "formula", formula)

    def __repr__(self) -> str:
        return f"<Theorem {self.formula}>"

    def ancestors(self) -> list[Theorem]:
        """It and all that it comes from, each after its own premises."""
        done: dict[Theorem, None] = {}
        pending = [self]
        while pending:
            if waiting := [premise for premise in pending[-1].premises if premise not in done]:
                pending += reversed(waiting)
            else:
                done[pending.pop()] = None
        return list(done)


def _require(condition: bool, complaint: str) -> None:
    if not condition:
        raise CertificateError(complaint)


def _require_known(formula: Expr, premises: Sequence[Theorem]) -> None:
    known = {part for premise in premises for part in conjuncts(premise.formula)}
    for part in conjuncts(formula):
        if part not in known:
            raise CertificateError(f"{part} is not among the premises")


def _set_hypotheses(theorem: Theorem, hypotheses: Iterable[Expr]) -> None:
    object.__setattr__(theorem, "hypotheses", frozenset(hypotheses))


def _parts(formula: Expr, op: str) -> tuple[Expr, ...]:
    if formula.op != op:
        raise CertificateError(f"{formula} is not of the form {op}(...)")
    return formula.args


def _assume(theorem: Theorem, formula: Expr) -> Expr:
    _set_hypotheses(theorem, conjuncts(formula))
    return formula


def _suppose(theorem: Theorem, condition: Expr) -> Expr:
    """What was shown under a condition follows from it."""
    _set_hypotheses(theorem, theorem.hypotheses.difference(conjuncts(condition)))
    return make("implies", condition, theorem.premises[0].formula)


def _gather(theorem: Theorem, formula: Expr) -> Expr:
    """Any selection from what the premises say."""
    _require_known(formula, theorem.premises)
    return formula


def _detach(theorem: Theorem) -> Expr:
    _require(bool(theorem.premises), "there is nothing to detach from")
    condition, conclusion = _parts(theorem.premises[0].formula, "implies")
    _require_known(condition, theorem.premises[1:])
    return conclusion


def _generalise(theorem: Theorem, formula: Expr, element: Expr) -> Expr:
    """What holds of an element of a set, about which nothing else is assumed, holds of all of them."""
    domain, body = _parts(formula, "all")
    _require(element.op == "var" and sort_of(element) == sort_of(domain)[1], "a variable of the set's sort is needed")
    _require_known(at(body, element), theorem.premises)
    _set_hypotheses(theorem, theorem.hypotheses.difference(conjuncts(_member(element, domain))))
    if any(element.name in other.variables() for other in (formula, *theorem.hypotheses)):
        raise CertificateError(f"{element} is not arbitrary here")
    return formula


def _member(element: Expr, domain: Expr) -> Expr:
    _require(sort_of(element) == sort_of(domain)[1], "the element and the set are of different sorts")
    return make("in", element, domain)


def _instance(theorem: Theorem, element: Expr) -> Expr:
    domain, body = _parts(theorem.premises[0].formula, "all")
    return implies(_member(element, domain), at(body, element))


def _witness(theorem: Theorem, formula: Expr, element: Expr) -> Expr:
    domain, body = _parts(formula, "any")
    return make("implies", conjunction(_member(element, domain), at(body, element)), formula)


def chosen(formula: Expr) -> Expr:
    """The element that stands for one of those that `any(...)` speaks of."""
    domain, body = _parts(formula, "any")
    return make("some", domain if body.args[0] == TRUE else make("where", domain, body))


def _choose(theorem: Theorem, formula: Expr) -> Expr:
    element = chosen(formula)
    return make("implies", formula, conjunction(_member(element, formula.args[0]), at(formula.args[1], element)))


def _substitute(theorem: Theorem, *pairs: Expr) -> Expr:
    """A theorem without hypotheses holds for any values of its variables. The terms are variable, value, and so on."""
    _require(not theorem.hypotheses and len(pairs) % 2 == 0, "only a theorem without hypotheses takes new values")
    formula = theorem.premises[0].formula
    values = {old.name: new for old, new in zip(pairs[::2], pairs[1::2], strict=True)}
    for part in formula.walk():
        if part.op == "var" and sort_of(values.get(part.name, part)) != sort_of(part):
            raise CertificateError(f"the value for {part} is of another sort")
    return formula.substitute(values)


def _unfold(theorem: Theorem, term: Expr) -> Expr:
    """With a `name`, the defined terms that it lists are written out throughout. Without, the outermost term is."""
    meaning = written_out(term, theorem.name.split()) if theorem.name else definition(term)
    if meaning is None:
        raise CertificateError(f"{term} has no definition")
    return same(term, meaning)


def _equal(theorem: Theorem, left: Expr, right: Expr) -> Expr:
    """Two expressions are the same if they differ only in parts that the premises say are the same."""
    known = {premise.formula for premise in theorem.premises}

    def alike(one: Expr, other: Expr) -> bool:
        if one == other:
            return True
        if not (one.loose or other.loose) and _has_value(one) and {same(one, other), same(other, one)} & known:
            return True
        heads = [
            (part.op, part.name * (part.op != "lambda"), part.value, part.tag, len(part.args)) for part in (one, other)
        ]
        return heads[0] == heads[1] and all(map(alike, one.args, other.args))

    _require(alike(left, right), "these expressions differ in more than the premises allow")
    return same(left, right)


def _has_value(expr: Expr) -> bool:
    return expr not in (INFINITY, -INFINITY) and sort_of(expr) != OUTCOME


def _agree(theorem: Theorem, left: Expr, right: Expr) -> Expr:
    """Two binders of one kind over one set agree if their bodies do. So do two applications of one term."""
    alike = (left.op, left.name, left.tag, len(left.args)) == (right.op, right.name, right.tag, len(right.args))
    _require(alike and left.op in (*BINDERS, "independent", "call", "named"), "these terms are not of one kind")
    domain = left.args[0] if left.op in BINDERS else None
    return make("implies", conjunction(*_agreement(left.args, right.args, domain)), same(left, right))


def _agreement(ones: Sequence[Expr], others: Sequence[Expr], domain: Expr | None = None) -> Iterator[Expr]:
    for one, other in zip(ones, others, strict=True):
        _require(sort_of(one) == sort_of(other), "the arguments are of different sorts")
        if one == other:
            continue
        if one.op != "lambda":
            yield same(one, other)
            continue
        within = Expr("everything", tag=one.tag) if domain is None else domain
        each = fresh(one.name or "w", one.tag, free_variables(one, other, within))
        yield over("all", each, within, conjunction(*_agreement([at(one, each)], [at(other, each)])))


def _arithmetic(theorem: Theorem) -> Expr:
    if theorem.scalar is None or not theorem.scalar[0].plain:
        raise CertificateError("arithmetic needs a certificate for a problem about numbers")
    return statement(theorem.scalar[0])


def _antiderivative(theorem: Theorem, *terms: Expr) -> Expr:
    _require(len(terms) >= 3, "an antiderivative needs an integral, a variable and a formula")
    return by_antiderivative(theorem.name.split(), *terms)


# Each rule with its numbers of premises and of terms; None is any number.
RULES: dict[str, tuple[Callable[..., Expr], int | None, int | None]] = {
    "assume": (_assume, 0, 1),
    "suppose": (_suppose, 1, 1),
    "gather": (_gather, None, 1),
    "detach": (_detach, None, 0),
    "generalise": (_generalise, None, 2),
    "instance": (_instance, 1, 1),
    "witness": (_witness, 0, 2),
    "choose": (_choose, 0, 1),
    "substitute": (_substitute, 1, None),
    "unfold": (_unfold, 0, 1),
    "equal": (_equal, None, 2),
    "agree": (_agree, 0, 2),
    "lift": (lambda _, domain, comparison: lifted(domain, comparison), 0, 2),
    "dominate": (lambda _, converges, bound: dominated(converges, bound), 0, 2),
    "antiderivative": (_antiderivative, 0, None),
    "axiom": (lambda theorem: statement(axiom(theorem.name)), 0, 0),
    "arithmetic": (_arithmetic, 0, 0),
    "logic": (lambda _, formula: formula, None, 1),
    "premise": (lambda _, formula: formula, 0, 1),
}
