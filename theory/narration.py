"""A derivation in words: numbered lines of mathematics, without the bookkeeping."""

from theory.formula.binding import INTEGERS, OUTCOMES, is_random
from theory.formula.tree import Expr, conjuncts, variable
from theory.proof.logic.lines import Lines
from theory.proof.logic.theorem import Theorem

_TOTALS = {"everything": "taking means", "range": "summing", "interval": "integrating"}
_ASIDE = ("integrable", "in", "any")


class Step:
    """One line for a reader. `where` is what is assumed there beyond the problem's own hypotheses."""

    def __init__(self, formula: Expr, reason: str, after: list[int], where: list[Expr]) -> None:
        self.formula, self.reason, self.after, self.where = formula, reason, after, where


def steps(lines: Lines) -> list[Step]:
    """The steps that carry the argument. That terms are defined, whole or integrable is checked but not shown."""
    last = lines.theorems()[-1]
    given = last.hypotheses.union(conjuncts(last.terms[0]) if last.rule == "suppose" else ())
    narrator = _Narrator(given)
    narrator.sources(last, last.formula)
    return narrator.steps


def narrate(lines: Lines) -> list[str]:
    told = []
    for number, step in enumerate(found := steps(lines), 1):
        setting = ["at every outcome"] * is_random(step.formula) + [f"where {part}" for part in step.where]
        sources = f", from {', '.join(f'({index + 1})' for index in step.after)}" * bool(step.after)
        heading = ", ".join(setting) + ": " * bool(setting)
        told.append(f"({number}) {heading}{step.formula}   [{step.reason}{sources}]")
    return told if found else ["It is among the assumptions, or follows from them at once."]


class _Narrator:
    def __init__(self, given: frozenset[Expr]) -> None:
        self.given = given
        self.steps: list[Step] = []
        self._told: dict[tuple[Theorem, Expr], list[int]] = {}
        self._numbers: dict[tuple[Expr, tuple[Expr, ...]], int] = {}

    def sources(self, theorem: Theorem, wanted: Expr) -> list[int]:
        """The lines that stand for the part of a theorem that is wanted."""
        if (theorem, wanted) not in self._told:
            self._told[theorem, wanted] = list(dict.fromkeys(self._sources(theorem, wanted)))
        return self._told[theorem, wanted]

    def _all(self, theorems: tuple[Theorem, ...], wanted: Expr | None = None) -> list[int]:
        parts = None if wanted is None else [part for part in conjuncts(wanted) if not _is_aside(part)]
        return [
            number
            for theorem in theorems
            for part in conjuncts(theorem.formula)
            if not _is_aside(part) and (parts is None or part in parts)
            for number in self.sources(theorem, part)
        ]

    def _sources(self, theorem: Theorem, wanted: Expr) -> list[int]:
        rule = theorem.rule
        if rule == "gather":
            return [] if theorem.name else self._all(theorem.premises, wanted)
        if rule == "suppose":
            return self._all(theorem.premises, conjuncts(theorem.premises[0].formula)[-1])
        if rule == "unfold":
            return self._add(theorem, theorem.formula, "by definition", []) if theorem.terms[0].op == "named" else []
        if rule == "logic":
            return self._add(theorem, wanted, "by arithmetic", self._all(theorem.premises))
        if rule != "detach":
            return self._all(theorem.premises)
        origin = theorem.premises[0]
        while origin.rule == "substitute" or (origin.rule == "gather" and not origin.name):
            origin = origin.premises[0]
        reason = _reason(origin)
        after = self._all(theorem.premises[1:])
        if not reason:
            return [*self._all(theorem.premises[:1]), *after]
        return self._add(theorem, wanted, reason, after)

    def _add(self, theorem: Theorem, formula: Expr, reason: str, after: list[int]) -> list[int]:
        is_trivial = reason == "by arithmetic" and (not formula.variables() or _is_rearrangement(formula, after))
        if is_trivial or formula.op == "implies":
            return after
        local = theorem.hypotheses - self.given
        where = _setting(
            [part for part in sorted(local, key=str) if part.op != "in" or part.args[1] != INTEGERS], formula
        )
        formula = formula.rewrite(_named)
        if (key := (formula, tuple(where))) not in self._numbers:
            self._numbers[key] = len(self.steps)
            self.steps.append(Step(formula, reason, sorted(set(after)), [part.rewrite(_named) for part in where]))
        return [self._numbers[key]]


def _setting(local: list[Expr], formula: Expr) -> list[Expr]:
    """Bounds on an index go without saying where the line is about that index."""
    return [
        part
        for part in local
        if not (
            part.plain
            and part.args[0].op == "var"
            and part.op in (">=", "<")
            and part.args[0].name in formula.variables()
            and not formula.plain
        )
    ]


def _named(term: Expr) -> Expr | None:
    """A chosen element is shown by its letter, with a star."""
    if term.op != "some":
        return None
    return variable(f"{term.args[0].args[1].name or 'x' if term.args[0].op == 'where' else 'x'}*")


def _is_rearrangement(formula: Expr, after: list[int]) -> bool:
    return not after and (
        formula.op in ("==", "!=") or (formula.plain and any(not side.variables() for side in formula.args))
    )


def _is_aside(formula: Expr) -> bool:
    while formula.op == "all":
        formula = conjuncts(formula.args[1].args[0])[-1] if conjuncts(formula.args[1].args[0]) else formula.args[0]
    return formula.op in _ASIDE or formula.op == "!=" or (formula.op == "named" and " " in formula.name)


def _reason(origin: Theorem) -> str:
    if origin.rule == "lift":
        return _TOTALS[origin.terms[0].op if origin.terms[0] != OUTCOMES else "everything"]
    if origin.rule in ("premise", "gather"):
        return f"by {origin.name}"
    if origin.rule == "axiom":
        words = [word for word in origin.name.split() if word not in ("real", "vector")]
        return (
            "by independence"
            if {"groups", "functions", "independent"} & set(words)
            else f"by the rule '{' '.join(words)}'"
        )
    return {"arithmetic": "by arithmetic", "antiderivative": "by an antiderivative"}.get(origin.rule, "")
