"""A certificate in words. This only describes; whether the certificate is valid is the checker's business."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, zip_longest

import flint
from flint import arb, fmpq

from theory.formula.domain import conditions, is_integer, rational_value
from theory.formula.text import decimal_text
from theory.formula.tree import RELATIONS, Expr, negate, number, variable
from theory.models.show import describe
from theory.narration import narrate
from theory.proof.answer import Answer
from theory.proof.axioms import AXIOMS
from theory.proof.certificate import Certificate, Step
from theory.proof.checker import arithmetic
from theory.proof.models.model import Model
from theory.proof.point import PRECISIONS, is_defined, is_true, value_of
from theory.proof.poly import Atom, product_expr
from theory.proof.problem import CertificateError
from theory.proof.rules import apply
from theory.proof.sequent import Sequent

_LEAVES = {
    "real arithmetic": "by polynomial arithmetic (z3)",
    "arithmetic as written": "by polynomial arithmetic (z3)",
    "integer arithmetic": "by polynomial arithmetic with integers (z3)",
    "differences": "by putting the unknowns in order and substituting their differences",
    "bisect": "by interval arithmetic on pieces of the range (Arb)",
}
_INDENT = "  "


def explain(certificate: Certificate | Answer) -> list[str]:
    """The argument in words, one line a step. An answer gives each obligation that has a variable, and its proof."""
    if isinstance(certificate, Answer):
        lines = []
        for proof in (proof for proof in certificate.proofs if proof.problem.goal.variables()):
            setting = ", ".join(map(str, proof.problem.assumptions))
            lines += [f"{setting and f'Where {setting}: '}{proof.problem.goal}", *(_INDENT + s for s in explain(proof))]
        return lines
    problem = certificate.problem
    if certificate.lines is not None:
        if certificate.witness is None:
            return narrate(certificate.lines)
        place = _place(certificate.witness)
        lead = f"At {place} every assumption holds, and the opposite is proved." if place else "The opposite is proved."
        return [lead, *narrate(certificate.lines)]
    if certificate.model is not None:
        return describe(problem.goal, problem.assumptions, Model.from_json(certificate.model))
    with arithmetic():
        if certificate.witness is not None:
            return _witness_lines(certificate.problem.goal, certificate.witness)
        return list(_Narrator().lines(Sequent.of(certificate.problem), certificate.proof))


def _place(witness: dict[str, Expr]) -> str:
    return ", ".join(f"{name} = {_short(value)}" for name, value in sorted(witness.items()))


def _witness_lines(goal: Expr, witness: dict[str, Expr]) -> list[str]:
    place = _place(witness)
    lines = [f"At {place} every assumption holds."] if place else []
    for condition in conditions(goal):
        if not is_true(condition.substitute(witness)):
            whole = [name for name in witness if condition == is_integer(variable(name))]
            need = f"{whole[0]} to be whole, but {whole[0]} is not declared an integer" if whole else condition
            return [*lines, f"The claim is not defined: it needs {need}."]
    for relation, left, right in failing_sides(goal, witness):
        lines.append(f"{relation} is false: the left side is {left} and the right side is {right}.")
    return lines


def _short(value: Expr) -> str:
    """16.99 rather than 1699/100."""
    if (exact := rational_value(value)) is None or exact.denominator == 1:
        return str(value)
    return min(str(value), "-" * (exact < 0) + decimal_text(abs(exact)), key=len)


def failing_sides(goal: Expr, witness: dict[str, Expr]) -> list[tuple[Expr, str, str]]:
    """The comparisons that make the goal false, each with its sides' values in enough digits to tell them apart."""
    with arithmetic():
        if not is_defined(instance := goal.substitute(witness)) or is_true(instance):
            return []
        if goal.op == "not":
            return failing_sides(negate(goal.args[0]), witness)
        if goal.op not in RELATIONS:
            return [entry for part in goal.args for entry in failing_sides(part, witness)]
        for precision in PRECISIONS:
            with flint.ctx.workprec(precision):
                left, right = map(value_of, instance.args)
                if arb(left).overlaps(arb(right)) and precision != PRECISIONS[-1]:
                    continue
                digits = next((d for d in (8, 12, 16, 24, 40, 80, 250) if _decimal(left, d) != _decimal(right, d)), 8)
                break
        with flint.ctx.workprec(PRECISIONS[1]):
            if all(isinstance(side, fmpq) and side.height_bits() < 20 for side in (left, right)):
                return [(goal, str(left), str(right))]
            return [(goal, _decimal(left, digits), _decimal(right, digits))]


def _decimal(value: fmpq | arb, digits: int) -> str:
    if isinstance(value, fmpq) and value.q == 1 and value.height_bits() < 20:
        return str(value)
    return "0" if arb(value).contains(0) else str(arb(value).str(digits, radius=False))


class _Narrator:
    def __init__(self) -> None:
        self.told: list[Sequent] = []

    def lines(self, sequent: Sequent, step: Step | None) -> Iterator[str]:
        if _is_leaf(step):
            yield f"{_plain(sequent)} {_verb(step)}."
            return
        assert step is not None
        if splits := _bare_cases(step):
            yield f"By cases on {' and on '.join(map(str, dict.fromkeys(splits)))}, the goal {_verb(None)}."
            return
        goals = list(zip_longest(apply(sequent, step), step.proofs))
        if step.rule in ("cases", "either"):
            labels = [step.formulas[0], negate(step.formulas[0])] if step.rule == "cases" else step.formulas[0].args
            yield from self._asides(goals[: -len(labels)])
            for label, (goal, proof) in zip(labels, goals[-len(labels) :], strict=True):
                yield from _headed(f"Case {label}:", self._continued(sequent, goal, proof))
            return
        *sides, (last, proof) = goals
        if step.rule == "have":
            # Each formula is stated by its own proof, or else here.
            plain = [str(goal.goal) for goal, own in sides if own is None and goal.goal in step.formulas]
            sentence = f"Note that {' and '.join(plain)}" if plain and proof is not None else ""
        else:
            sentence = _sentence(sequent, step, last)
        if step.rule == "split" and proof is None:
            yield f"{sentence}."
            yield from (_INDENT + line for line in self._asides(sides))
            return
        closes = sentence.endswith(f"suffices that {_plain(last)}") and _is_leaf(proof)
        if sentence:
            yield sentence + (f", which {_verb(proof)}." if closes else ".")
        asides = list(self._asides(sides))
        yield from (_INDENT * bool(sentence) + line for line in asides)
        if not closes and (proof is not None or step.rule != "have" or not asides):
            yield from self._continued(sequent, last, proof) if sentence else self.lines(last, proof)

    def _continued(self, before: Sequent, sequent: Sequent, step: Step | None) -> list[str]:
        """The rest of a proof, which does not spell out the same goal again."""
        if _is_leaf(step) and sequent.goal == before.goal:
            return [f"With that, the goal {_verb(step)}."]
        return list(self.lines(sequent, step))

    def _asides(self, goals: list[tuple[Sequent, Step | None]]) -> Iterator[str]:
        for goal, proof in goals:
            if proof is not None and not any(_covers(told, goal) for told in self.told):
                lines = list(self.lines(goal, proof))
                self.told.append(goal)
                yield from lines if _is_leaf(proof) else _headed(f"To show {_plain(goal)}:", lines)


def _bare_cases(step: Step) -> list[Expr]:
    """The formulas of a proof that only goes by cases; empty for any other."""
    inner = [_bare_cases(proof) for proof in step.proofs if proof is not None]
    return [step.formulas[0], *chain(*inner)] if step.rule == "cases" and all(inner) else []


def _covers(told: Sequent, goal: Sequent) -> bool:
    """Whether a side goal is plain from one that has been shown before."""
    return (
        told.goal.variables() == goal.goal.variables()
        and told.integers <= goal.integers
        and all(goal.asking(fact).is_evident() for fact in told.facts)
        and goal.assuming(told.goal).is_evident()
    )


def _is_leaf(step: Step | None) -> bool:
    return step is None or step.rule in _LEAVES


def _verb(leaf: Step | None) -> str:
    return "is evident from signs and bounds" if leaf is None else f"holds {_LEAVES[leaf.rule]}"


def _headed(head: str, lines: list[str]) -> list[str]:
    return [f"{head} {lines[0]}"] if len(lines) == 1 else [head, *(_INDENT + line for line in lines)]


def _plain(sequent: Sequent) -> str:
    """The shortest way to write the goal: as it stands, multiplied out or in factors."""
    if sequent.goal.op not in ("<", "<=", ">", ">="):
        return str(sequent.goal)
    gap, relation = sequent.gap()
    texts = [str(sequent.goal)]
    with suppress(CertificateError):
        known = sequent.with_domain.context
        if all(side.op == "log" for side in sequent.goal.args) and "exp(" in texts[0]:
            # What taking logs leaves is read more easily with them worked out.
            left, right = (known.normal(side).expr for side in sequent.goal.args)
            texts = [f"{left} {sequent.goal.op} {right}"]
        if (poly := known.normal(gap)).names and poly.factors[0]:
            coefficient, factors = poly.factors
            flipped = [a for a, p in factors if a.op == "sum" and p.denominator == 1 and 1 not in known.atom_sign(a)]
            sign = -1 if sum(power for atom, power in factors if atom in flipped) % 2 else 1
            turned = tuple((Atom("sum", -atom.poly) if atom in flipped else atom, power) for atom, power in factors)
            texts += [f"{form} {relation} 0" for form in (poly.expr, product_expr(coefficient * sign, turned))]
    return min(texts, key=len)


def _sentence(sequent: Sequent, step: Step, last: Sequent) -> str:
    terms, bounds = step.terms, " and ".join(map(str, step.formulas))
    span = f"for {bounds}" if bounds else "on the whole line"
    rest = f"it suffices that {_plain(last)}"
    match step.rule:
        case "let":
            return f"Let {terms[0]} = {terms[1]}" + (
                "" if terms[1] == terms[2] else f", so that {terms[2]} = {terms[3]}"
            )
        case "rewrite":
            return f"Substitute {terms[0]} = {terms[1]}"
        case "reduce" if terms[0] != number(1):
            return f"Take out the factor {terms[0]}: {rest}"
        case "reduce" if sequent.with_domain.context.normal(sequent.gap()[0] - terms[1]).factors[0]:
            return f"By what is known, {rest}"
        case "split":
            total = str(sum(terms[1:], terms[0]))
            if len(total) > 200 and all(step.proofs[-len(terms) :]):
                return f"The gap is at least the sum of {len(terms)} parts, none of them negative"
            return f"The gap is at least {total}, and no part of that is negative"
        case "take logs" | "exponentiate":
            return f"{step.rule.capitalize()}: {rest}"
        case "raise":
            return f"Raise both sides to the power {terms[2]}: {rest}"
        case "increasing" | "decreasing":
            end = _end(step, 1 if step.rule == "increasing" else -1)
            return f"This holds {end}. For the gap to be {step.rule} in {terms[0]} {span}, {rest}"
        case "concave":
            return f"This holds {_end(step, 1)} and {_end(step, -1)}. For the gap to be concave between, {rest}"
        case "induction":
            return f"Use induction on {terms[0]} {span}. The first case holds; from the claim for {terms[0]}, {rest}"
        case name if name in AXIOMS and len(terms) == 1:
            return f"Use the axiom {_axiom_text(name)} at a = {terms[0]}"
        case name if name in AXIOMS:
            return f"Use the axiom '{name}' at {', '.join(dict.fromkeys(map(str, terms)))}"
    return ""


def _axiom_text(name: str) -> str:
    axiom = AXIOMS[name]
    if axiom.op == "and" and axiom.args[0].args[1] == axiom.args[1].args[0]:
        return f"{axiom.args[0]} {axiom.args[1].op} {axiom.args[1].args[1]}"
    return str(axiom)


def _end(step: Step, side: int) -> str:
    name = step.terms[0]
    for bound in step.formulas:
        if (bound.op[0] == ">") == (side > 0):
            return f"at {name} = {bound.args[1]}" if "=" in bound.op else f"as {name} tends to {bound.args[1]}"
    return f"as {name} tends to {'minus ' * (side > 0)}infinity"
