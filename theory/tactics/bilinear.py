"""Equations that multiply out an inner product, or move it through a sum or a mean."""

from collections.abc import Iterator
from functools import partial

from theory import derived
from theory.formula.binding import at, function, is_random
from theory.formula.sorts import sort_of
from theory.formula.syntax import VECTOR
from theory.formula.tree import Expr, conjuncts, make
from theory.proof.logic.ground import combination
from theory.proof.logic.theorem import Theorem
from theory.tactics.algebra import replaced
from theory.tactics.congruence import prove_same
from theory.tactics.context import DIRECT, Context, Fact
from theory.tactics.instances import facts_about

_COMBINING = ("+", "-", "*", "/", "neg", "if")


def of_vectors(context: Context, atom: Expr) -> Iterator[Fact]:
    yield from substituted(context, atom)
    if atom.op == "norm":
        return
    vectors = atom.args if atom.op == "dot" else atom.args[0].args * 2
    if any(vector.op in (*_COMBINING, "zero") for vector in vectors) or (atom.op == "dot" and vectors[0] == vectors[1]):
        equation = make("==", atom, context.algebra.term(context.algebra.poly(atom)))
        yield Fact(equation, lambda: _by_bilinearity(context, equation))
    for g, other in (vectors, vectors[::-1]):
        if other.op == "sum" and not (g == other and _is_independent_sum(context, g)):
            rule = derived.axiom(
                "sum of vectors", a=other.args[0].args[0], b=other.args[0].args[1], g=g, v=other.args[1]
            )
        elif other.op == "E" and other.args[1].args[0].op in _COMBINING:
            rule = derived.axiom("mean of a vector", g=g, G=other.args[1])
        else:
            continue
        equation = make("==", atom, conjuncts(rule.formula.args[1])[-1].args[1])
        yield Fact(equation, lambda: derived.logic(equation, context.use(rule)))  # noqa: B023


def _is_independent_sum(context: Context, total: Expr) -> bool:
    """The textbook gives the mean square of such a sum as a whole."""
    spans = [formula.args[0] for formula in context.known if formula.op == "independent family"]
    return is_random(total) and total.args[0] in spans and "textbook.independent.vectors" in context.search.lemmas


def with_mean_vector(context: Context, mean: Expr) -> Iterator[Fact]:
    """The mean of an inner product with a fixed vector is the inner product with the mean."""
    _, outcome, body = context.entering(mean)
    for g, random in (body.args, body.args[::-1]) if body.op == "dot" else ():
        if outcome.name not in g.variables() and random.op not in (*_COMBINING, "sum"):
            rule = derived.axiom("mean of a vector", g=g, G=function(outcome, random))
            if context.attempt(rule.formula.args[0]):
                value, same_mean = conjuncts(rule.formula.args[1])[-1].args
                equation = make("==", mean, value)
                yield Fact(equation, partial(_chained, context, equation, rule, same_mean))


def _chained(context: Context, equation: Expr, rule: Theorem, middle: Expr) -> Theorem:
    return derived.logic(equation, context.use(rule), prove_same(context, equation.args[0], middle))


def _by_bilinearity(context: Context, equation: Expr) -> Theorem:
    """The algebra may have put one spelling of a vector for another."""
    vectors = {
        v
        for part in equation.walk()
        if part.op in ("dot", "norm") and not part.loose
        for a in part.args
        for _, v in combination(a)
    }
    usual = {v: context.algebra.meanings[context.algebra.name(v).name] for v in vectors}
    links = [prove_same(context, vector, other) for vector, other in usual.items() if vector != other]
    inner = context.knowing(*links)
    return inner.prove(equation, DIRECT) if not links else _via(inner, equation, usual, links)


def _via(context: Context, equation: Expr, usual: dict[Expr, Expr], links: list[Theorem]) -> Theorem:
    return derived.rewritten(equation, context.prove(equation.rewrite(usual.get), DIRECT), *links)


def substituted(context: Context, atom: Expr) -> Iterator[Fact]:
    """A vector that a definition or a hypothesis gives outright is written out."""
    for part in atom.walk():
        if part.op == "named" and not part.loose and sort_of(part) == VECTOR:
            yield Fact.of(derived.equal(atom, replaced(atom, part, at(part.tag, *part.args)), derived.unfold(part)))
    for theorem in facts_about(context, [atom]) if atom.op in ("dot", "norm", "**") else ():
        if theorem.formula.op == "==" and sort_of(theorem.formula.args[0]) == VECTOR:
            vector, value = theorem.formula.args
            is_part = any(
                vector == v for p in atom.walk() if p.op in ("dot", "norm") for a in p.args for _, v in combination(a)
            )
            if is_part and vector not in value.walk():
                yield Fact.of(derived.equal(atom, _outside_applications(atom, vector, value), theorem))


def _outside_applications(atom: Expr, old: Expr, new: Expr) -> Expr:
    return atom.rewrite(lambda part: new if part == old else part if part.op in ("at", "call", "lambda") else None)
