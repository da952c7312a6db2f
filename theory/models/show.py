"""A model in words."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from typing import Any

from theory.formula.binding import OUTCOMES, always, at
from theory.formula.domain import conditions
from theory.formula.sorts import free_variables
from theory.formula.syntax import INDEX, OUTCOME, RELATIONS, SET, VECTOR, Sort
from theory.formula.tree import Expr, variable
from theory.proof.checker import arithmetic
from theory.proof.models.evaluate import Evaluation
from theory.proof.models.judge import CUTS, lemmas_of
from theory.proof.models.model import Family, FiniteSet, Model, Normal, Rule, Table, random_parts
from theory.proof.models.scalars import Undefined, as_expr
from theory.proof.problem import CertificateError


class _Watched(Evaluation):
    """Notes the families that are read beyond their listed members."""

    def __init__(self, model: Model) -> None:
        super().__init__(model, CUTS[1], lemmas_of(model))
        self.beyond: set[Family] = set()

    def _at_index(self, family: Family, index: Any) -> Any:
        if not (isinstance(index, Fraction) and 0 <= index < len(family.members)):
            self.beyond.add(family)
        return super()._at_index(family, index)


def describe(goal: Expr | None, assumptions: Sequence[Expr], model: Model) -> list[str]:
    """Sentences for a model that `judge` has accepted."""
    variables = free_variables(*assumptions, *([] if goal is None else [goal]))
    evaluation = _Watched(model)
    with arithmetic():
        failure = [] if goal is None else _failure(evaluation, goal)
        for assumption in assumptions:
            with suppress(CertificateError):
                evaluation.value(always(assumption), {})
    fixed: list[str] = []
    drawn: dict[tuple[bool, int], list[tuple[str, Any]]] = {}
    for name, value in sorted(model.values.items()):
        for label, part in _parts(name, value, evaluation.beyond):
            if isinstance(part, Table | Normal):
                drawn.setdefault((isinstance(part, Normal), part.source), []).append((label, part))
            else:
                fixed.append(
                    _rule(label, part, variables[name].tag, model)
                    if isinstance(part, Rule)
                    else f"{label} = {_text(part)}"
                )
    on_a_line = model.dimension == 1 and any(VECTOR in str(node.tag) for node in variables.values())
    lines = ["The vectors lie on a line, so each is written as a number."] * on_a_line
    lines += [f"Take {_listed(fixed, 'and')}."] * bool(fixed)
    # Variables with one law share a sentence.
    laws: dict[str, list[str]] = {}
    for group in drawn.values():
        labels = ", ".join(label for label, _ in group)
        law = _normal(group) if isinstance(group[0][1], Normal) else _finite(group, model)
        laws.setdefault(law, []).append(f"({labels})" if group[1:] else labels)
    for law, names in laws.items():
        lines.append(f"{_listed(names, 'and')} {'are independent, and each is' if names[1:] else 'is'} {law}.")
    if len(laws) > 1:
        lines.append("What is described in separate sentences is independent.")
    return [*lines, *["Every assumption holds."] * bool(assumptions), *failure]


def _parts(label: str, value: Any, beyond: set[Family]) -> Iterator[tuple[str, Any]]:
    """A family of plain values stays whole. Members that the formulas do not look at are left out."""
    if isinstance(value, tuple) and not _is_plain(value):
        yield from ((f"{label}'s coordinate {k}" if value[1:] else label, x) for k, x in enumerate(value, 1))
    elif not isinstance(value, Family) or (_is_plain(value) and value not in beyond and not _is_nested(value)):
        yield label, value
    elif not value.members:
        yield from _parts(f"{label}[{'ijk'[label.count('[') % 3]}]", value.rest, beyond)
    else:
        for index, member in enumerate(value.members):
            yield from _parts(f"{label}[{index}]", member, beyond)
        if value in beyond:
            yield from _parts(f"every other {label}[{'ijk'[label.count('[') % 3]}]", value.rest, beyond)


def _is_nested(family: Family) -> bool:
    return isinstance(family.rest, Family)


def _is_plain(value: Any) -> bool:
    if isinstance(value, Family):
        return all(map(_is_plain, value.members or (value.rest,)))
    return not isinstance(value, Rule) and not any(random_parts(value))


def _finite(group: list[tuple[str, Table]], model: Model) -> str:
    law: dict[tuple[Any, ...], Fraction] = {}
    for atom, chance in enumerate(model.sources[group[0][1].source]):
        row = tuple(table.values[atom] for _, table in group)
        law[row] = law.get(row, Fraction(0)) + chance
    rows = sorted(law, key=lambda row: [(0, x) if isinstance(x, Fraction) else (1, _text(x)) for x in row])
    values = _listed([_text(row if group[1:] else row[0]) for row in rows], "or")
    chances = [_text(law[row]) for row in rows]
    odds = (
        f"each with probability {chances[0]}"
        if len(set(chances)) == 1
        else f"with probabilities {_listed(chances, 'and')}"
    )
    return f"{values}, {odds}{', independently for each i' * group[0][1].own}"


def _normal(group: list[tuple[str, Normal]]) -> str:
    means, variances = (_text(column) for column in zip(*((z.mean, z.variance) for _, z in group), strict=True))
    return f"normal with mean {means} and variance {variances}{', perfectly correlated' * (len(group) > 1)}"


def _rule(label: str, rule: Rule, sort: Sort, model: Model) -> str:
    parameters: list[str] = []
    coordinates: list[str] = []
    while isinstance(sort, tuple) and sort[0] != SET:
        if sort[0] != OUTCOME and (sort[0] != INDEX or parameters):
            parameters.append(letter := "xyzuvw"[len(parameters) % 6])
            coordinates += _coordinates(letter, sort[0], rule.reads, model.dimension)
        sort = sort[1]
    named = {f"x{position}": variable(text) for position, text in enumerate(coordinates)}
    return f"{label}({', '.join(parameters)}) = {_text(tuple(formula.substitute(named) for formula in rule.formulas))}"


def _coordinates(name: str, sort: Sort, reads: int, dimension: int) -> list[str]:
    if isinstance(sort, tuple):
        return [text for k in range(reads) for text in _coordinates(f"{name}[{k}]", sort[1], reads, dimension)]
    return [f"{name}[{k}]" for k in range(dimension)] if sort == VECTOR and dimension > 1 else [name]


def _failure(evaluation: Evaluation, goal: Expr) -> list[str]:
    try:
        evaluation.value(always(goal), {})
    except Undefined:
        for condition in conditions(always(goal)):
            with suppress(CertificateError, Undefined):
                if evaluation.value(condition, {}) is False:
                    return [f"{goal} is not defined: it needs {condition}."]
        return [f"{goal} is not defined."]
    except CertificateError:  # it took finer enclosures than are worth showing
        pass
    with suppress(CertificateError, Undefined):
        return list(_sides(evaluation, always(goal), str(goal)))
    return [f"{goal} is false."]


def _sides(evaluation: Evaluation, formula: Expr, text: str) -> Iterator[str]:
    """For a false formula, down to a comparison that fails."""
    parts: list[Expr] = []
    if formula.op in RELATIONS:
        left, right = (_value(evaluation, side) for side in formula.args)
        yield f"{text} is false: the left side is {left} and the right side is {right}."
        return
    if formula.op in ("and", "or", "implies"):
        parts = list(formula.args[formula.op == "implies" :])
    elif formula.op == "all" and formula.args[0].op == "range":
        parts = [at(formula.args[1], as_expr(index)) for index in evaluation.elements(formula.args[0], {})]
    failing = [part for part in parts if evaluation.value(part, {}) is False]
    for part in failing if formula.op == "or" else failing[:1]:
        yield from _sides(evaluation, part, str(part))
    if not failing:
        yield f"{text} is false{' at some outcome' * (formula.op == 'all' and formula.args[0] == OUTCOMES)}."


def _value(evaluation: Evaluation, term: Expr) -> str:
    def shown(value: Any) -> str:
        if isinstance(value, tuple):
            return f"({', '.join(map(shown, value))})"
        if isinstance(value, Fraction) and len(str(value)) <= 12:
            return _text(value)
        ends = evaluation.scalars.region.interval(as_expr(value))
        low, high = (end.str(6, radius=False) for end in ends)
        return f"between {low} and {high}" if low != high else low if low == "0" else f"about {low}"

    return shown(evaluation.value(term, {}))


def _text(value: Any) -> str:
    if isinstance(value, Family):
        return f"({', '.join(map(_text, value.members or (value.rest,) * 2))}, ...)"
    if isinstance(value, FiniteSet):
        return f"{{{', '.join(map(_text, value.elements))}}}"
    if isinstance(value, tuple):
        return f"({', '.join(map(_text, value))})" if value[1:] else _text(value[0])
    if isinstance(value, Fraction) and value.denominator > 16 and 10**12 % value.denominator == 0:
        return f"{Decimal(value.numerator) / value.denominator:f}"
    return str(value).lower() if isinstance(value, bool) else str(value)


def _listed(parts: Sequence[str], word: str) -> str:
    return f"{', '.join(parts[:-1])} {word} {parts[-1]}" if parts[1:] else "".join(parts)
