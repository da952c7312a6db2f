"""A derivation as numbered lines, which can be stored and sent. Reading it back applies every rule again."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from theory.formula.syntax import REAL, SETS
from theory.formula.tree import Expr, node
from theory.proof.logic.theorem import Theorem
from theory.proof.problem import CertificateError, Problem
from theory.proof.step import Step, field, only, read_step, texts, write_step


class Line(NamedTuple):
    """One use of a rule. Its premises are earlier lines, by position."""

    rule: str
    premises: tuple[int, ...]
    terms: tuple[Expr, ...]
    name: str
    scalar: tuple[Problem, Step] | None


@dataclass(frozen=True)
class Lines:
    lines: tuple[Line, ...]

    @staticmethod
    def of(theorem: Theorem) -> Lines:
        positions: dict[Theorem, int] = {}
        lines: dict[Line, int] = {}
        for each in theorem.ancestors():
            line = Line(each.rule, tuple(positions[p] for p in each.premises), each.terms, each.name, each.scalar)
            positions[each] = lines.setdefault(line, len(lines))
        return Lines(tuple(lines))

    @property
    def premises(self) -> dict[Expr, str]:
        """The statements that are taken on trust, each with the name that it is given."""
        return {line.terms[0]: line.name for line in self.lines if line.rule == "premise" and line.terms}

    def theorems(self, instead: Callable[[Theorem], Theorem] = lambda theorem: theorem) -> list[Theorem]:
        """The theorem of each line. `instead` may replace one, such as a premise by its proof."""
        made: list[Theorem] = []
        for number, line in enumerate(self.lines):
            if not all(0 <= position < number for position in line.premises):
                raise CertificateError(f"line {number} rests on a line that does not come before it")
            made.append(instead(Theorem(line.rule, tuple(made[p] for p in line.premises), *line[2:])))
        return made

    def to_json(self) -> dict[str, Any]:
        """Each expression is written once, in "nodes", and referred to by its position there."""
        positions: dict[Expr, int] = {}
        nodes: list[list[Any]] = []

        def position(expr: Expr) -> int:
            if expr not in positions:
                parts = [position(part) for part in expr.args]
                text = str(expr.value) if expr.op in ("num", "bound") else expr.name
                tag = position(expr.tag) if isinstance(expr.tag, Expr) else _as_lists(expr.tag)
                positions[expr] = len(nodes)
                nodes.append([expr.op, parts, *([text, tag] if tag != REAL else [text] if text else [])])
            return positions[expr]

        def written(line: Line) -> dict[str, Any]:
            terms = [position(term) for term in line.terms]
            entry: dict[str, Any] = {"rule": line.rule, "from": list(line.premises), "terms": terms, "name": line.name}
            if line.scalar is not None:
                problem, proof = line.scalar
                entry["problem"] = [position(formula) for formula in (problem.goal, *problem.assumptions)]
                entry |= {"integers": sorted(problem.integers), "proof": write_step(proof)}
            return {key: value for key, value in entry.items() if value}

        return {"lines": [written(line) for line in self.lines], "nodes": nodes}

    @staticmethod
    def from_json(document: dict[str, Any]) -> Lines:
        only(document, "lines", "nodes")
        nodes: list[Expr] = []
        try:
            for entry in field(document, "nodes", list):
                nodes.append(_read_node(nodes, *entry))
            return Lines(tuple(_read_line(nodes, entry) for entry in field(document, "lines", list)))
        except CertificateError:
            raise
        except (TypeError, ValueError, IndexError, ZeroDivisionError, RecursionError) as error:
            raise CertificateError(f"the derivation is damaged ({error})") from None


def _as_lists(sort: Any) -> Any:
    return [_as_lists(part) for part in sort] if isinstance(sort, tuple) else sort


def _as_tuples(sort: Any) -> Any:
    return tuple(map(_as_tuples, sort)) if isinstance(sort, list) else str(sort)


def _listed(nodes: list[Any], positions: Any) -> tuple[Any, ...]:
    if not isinstance(positions, list) or not all(type(position) is int and position >= 0 for position in positions):
        raise ValueError("a position must be a whole number")
    return tuple(nodes[position] for position in positions)


def _read_node(nodes: list[Expr], op: str, parts: Any, text: str = "", tag: Any = REAL) -> Expr:
    args = _listed(nodes, parts)
    if not isinstance(op, str) or not isinstance(text, str):
        raise ValueError("an operator or a name must be text")
    tag = _listed(nodes, [tag])[0] if op == "named" else _as_tuples(tag)
    if op in ("num", "bound"):
        value = Fraction(*map(int, text.split("/")))
        if args or value < 0 or (op == "bound" and value.denominator != 1):
            raise ValueError(f"{text} cannot stand here")
        return Expr(op, value=value, tag=tag)
    # These would be worked out before their sorts are checked, and no derivation holds one.
    if (op == "at" and args[0].op == "lambda") or (op == "in" and args[1].op in set(SETS) - {"integers"}):
        raise ValueError("a term is not in its simplest form")
    return node(op, args, text, tag)


def _read_line(nodes: list[Expr], entry: Any) -> Line:
    entry = {"from": [], "terms": [], "name": "", "integers": []} | entry
    only(entry, "rule", "from", "terms", "name", "problem", "integers", "proof")
    scalar = None
    if "problem" in entry:
        goal, *assumptions = _listed(nodes, entry["problem"])
        problem = Problem(goal, tuple(assumptions), frozenset(texts(entry, "integers")))
        scalar = problem, read_step(field(entry, "proof", dict))
    premises = field(entry, "from", list)
    if not all(type(position) is int for position in premises):
        raise ValueError("a position must be a whole number")
    terms = _listed(nodes, entry["terms"])
    return Line(field(entry, "rule", str), tuple(premises), terms, field(entry, "name", str), scalar)
