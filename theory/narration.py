"""A derivation in words: numbered lines of mathematics, without the bookkeeping."""

from collections.abc import Sequence

from theory.formula.binding import INFINITY, INTEGERS, TRUE, is_random, opened, over
from theory.formula.domain import conditions, rational_value
from theory.formula.sorts import sort_of
from theory.formula.syntax import RELATIONS
from theory.formula.tree import Expr, conjuncts, make, variable
from theory.presentation import essential, presented
from theory.proof.logic.lines import Lines
from theory.proof.logic.theorem import Theorem
from theory.tactics.algebra import ZERO, Algebra

ARITHMETIC, INDUCTION = "by arithmetic", "by induction"
_TOTALS = {"everything": "taking means", "range": "summing", "interval": "integrating"}
_ASIDE = ("integrable", "in", "any", "!=")
# A line by one of these axioms goes without saying.
_EVIDENT = ("count", "one term", "empty range", "last factor", "shift sum", "sum of vectors", "mean of a sum")
_AXIOMS = {
    "induction": INDUCTION,
    "split": "splitting the range",
    "join": "splitting the range",
    "tail": "splitting the range",
    "head": "splitting the range",
    "exchange": "exchanging the order",
    "mean": "by linearity",
    "sup": "taking the supremum",
    "inf": "taking the infimum",
    "bounded": "as a limit of partial sums",
    "limit": "as a limit of partial sums",
    **dict.fromkeys(("groups", "two", "functions", "independent"), "by independence"),
}


class Step:
    """One line for a reader. `where` is what is assumed there beyond the problem's own hypotheses."""

    def __init__(self, formula: Expr, reason: str, after: list[int], where: list[Expr]) -> None:
        self.formula, self.reason, self.after, self.where = formula, reason, after, where


def steps(lines: Lines) -> list[Step]:
    """The steps that carry the argument. That terms are defined, whole or integrable is checked but not shown."""
    theorems = lines.theorems()
    last = theorems[-1]
    given = last.hypotheses.union(conjuncts(last.terms[0]) if last.rule == "suppose" else ())
    stated = {part for theorem in theorems if theorem.rule == "assume" for part in conjuncts(theorem.formula)}
    narrator = _Narrator(given, {part.args[0] for part in stated if part.op == "in" and part.args[1] == INTEGERS})
    narrator.conclude(last.premises[0] if last.rule == "suppose" else last)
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
    def __init__(self, given: frozenset[Expr], whole: set[Expr]) -> None:
        self.given, self.whole = given, whole
        self.steps: list[Step] = []
        self._told: dict[tuple[Theorem, Expr], list[int]] = {}
        self._numbers: dict[tuple[object, tuple[Expr, ...]], int] = {}
        self._algebra = Algebra()
        self._letters: dict[Expr, Expr] = {}

    def conclude(self, theorem: Theorem) -> None:
        """The last line is the claim, as it was written."""
        for claim in conjuncts(essential(theorem.formula)):
            after = self.sources(theorem, claim)
            claim = opened(claim.args[1])[1] if claim.op == "all" and claim.args[1].tag == "outcome" else claim
            if (
                len(after) == 1
                and self._gist(self.steps[after[0]].formula) == self._gist(claim)
                and not self.steps[after[0]].where
            ):
                self.steps[after[0]].formula = claim
            elif claim not in self.given:
                self.steps.append(Step(claim, _last_reason(claim, after), sorted(after), []))

    def sources(self, theorem: Theorem, wanted: Expr) -> list[int]:
        """The lines that stand for the part of a theorem that is wanted."""
        if (theorem, wanted) not in self._told:
            self._told[theorem, wanted] = list(dict.fromkeys(self._sources(theorem, wanted)))
        return self._told[theorem, wanted]

    def _all(self, theorems: Sequence[Theorem], wanted: Expr | None = None, beside: Expr = TRUE) -> list[int]:
        """Without `wanted`: all that the theorems say, but that they or the formula `beside` them are defined."""
        said = [(theorem, part) for theorem in theorems for part in conjuncts(theorem.formula)]
        if wanted is None:
            needed = {c for formula in (beside, *(part for _, part in said)) for c in conditions(formula)}
            said = [(theorem, part) for theorem, part in said if part not in needed and not self._is_aside(part)]
        else:
            said = [(theorem, part) for theorem, part in said if part in conjuncts(wanted)]
            said = [(theorem, part) for theorem, part in said if len(said) == 1 or not self._is_aside(part)]
        return [number for theorem, part in said for number in self.sources(theorem, part)]

    def _sources(self, theorem: Theorem, wanted: Expr) -> list[int]:
        rule, premises = theorem.rule, theorem.premises
        if rule == "gather":
            return [] if theorem.name else self._all(premises, wanted)
        if rule == "suppose":
            return self._all(premises, essential(premises[0].formula))
        if rule == "unfold":
            return self._add(theorem, theorem.formula, "by definition", []) if theorem.terms[0].op == "named" else []
        if rule == "logic":
            axioms = [_origin(premise).name for premise in premises]
            if "one term" in axioms and axioms.count("split sum") > 1:
                return self._add(theorem, wanted, "as no term of the sum is negative", [])
            if (
                wanted.op == "=="
                and wanted.args[0].op in ("greatest", "least")
                and any(p.op == "some" for p in wanted.args[1].walk())
            ):
                return self._add(theorem, wanted, "choosing where it is attained", [])
            return self._arithmetic(theorem, wanted, premises)
        if rule != "detach":
            return self._all(premises)
        origin = _origin(theorem)
        if origin.rule == "arithmetic":
            return self._arithmetic(theorem, wanted, premises[1:])
        if origin.rule == "equal":
            return self._rewritten(theorem, wanted)
        if origin.rule == "axiom" and _is_evident(origin.name, wanted):
            return []
        if not (reason := _reason(origin)):
            return [*self._all(premises[:1]), *self._all(premises[1:])]
        after = self._all(premises[1:], beside=wanted)
        if origin.rule == "lift" and not after:
            reason = (
                "term by term" if origin.terms[0].op == "range" else "by linearity" if wanted.op == "==" else reason
            )
        return self._add(theorem, _up_to(wanted) if reason == INDUCTION else wanted, reason, after)

    def _arithmetic(self, theorem: Theorem, wanted: Expr, premises: Sequence[Theorem]) -> list[int]:
        after = self._all(premises, beside=wanted)
        only_restates = self._gist(wanted) in {
            self._gist(part) for premise in premises for part in conjuncts(premise.formula)
        }
        is_plain = not after and (wanted.op == "==" or _is_a_sign(presented(wanted)) or not wanted.variables())
        return after if only_restates or is_plain else self._add(theorem, wanted, ARITHMETIC, after)

    def _add(self, theorem: Theorem, formula: Expr, reason: str, after: list[int]) -> list[int]:
        shown = self._shown(formula)
        if formula.op == "implies" or (shown.op in RELATIONS and shown.args[0] == shown.args[1]):
            return after
        local = [part for fact in sorted(theorem.hypotheses - self.given, key=str) for part in self._supposed(fact)]
        where = list(dict.fromkeys(map(self._shown, local)))
        if (key := (self._gist(shown), tuple(where))) not in self._numbers:
            self._numbers[key] = len(self.steps)
            self.steps.append(Step(shown, reason, sorted(set(after)), where))
        return [self._numbers[key]]

    def _gist(self, formula: Expr) -> object:
        """The same for two formulas that differ only by rearranged arithmetic."""
        return self._algebra.key(self._shown(formula))

    def _rewritten(self, theorem: Theorem, wanted: Expr) -> list[int]:
        """A line of arithmetic is shown in the shorter of its two spellings."""
        equations, count = self._all(theorem.premises[:1]), len(self.steps)
        after, shown = self._all(theorem.premises[1:]), self._shown(wanted)
        last = self.steps[-1] if len(self.steps) > count and len(self.steps) - 1 in after else None
        if (
            last
            and (last.reason, last.formula.op) == (ARITHMETIC, shown.op)
            and len(str(shown)) < len(str(last.formula))
        ):
            last.formula, last.after = shown, sorted({*last.after, *equations, *after} - {len(self.steps) - 1})
            return [len(self.steps) - 1]
        return [*equations, *after]

    def _supposed(self, fact: Expr) -> list[Expr]:
        """The range of an index goes without saying, also in the hypothesis of an induction."""
        if fact.op == "implies" and self._is_aside(fact.args[0]):
            fact = essential(fact.args[1])
        is_nonempty = fact.op == "any" and fact.args[1].args[0] == TRUE
        return [] if self._is_about_indices(fact) or fact.op == "integrable" or is_nonempty else [fact]

    def _shown(self, formula: Expr) -> Expr:
        return presented(formula.rewrite(self._letter))

    def _letter(self, term: Expr) -> Expr | None:
        """A chosen element is shown by its letter, with enough stars to tell it from the others."""
        if term.op != "some" or term.loose:
            return None
        if term not in self._letters:
            stem = (term.args[0].args[1].name if term.args[0].op == "where" else "").rstrip("0123456789") or "x"
            stars = 1 + sum(other.name.rstrip("*") == stem for other in self._letters.values())
            self._letters[term] = variable(stem + "*" * stars, sort_of(term))
        return self._letters[term]

    def _is_aside(self, formula: Expr) -> bool:
        while formula.op == "all" and formula.args[1].args[0] != TRUE:
            formula = conjuncts(opened(formula.args[1])[1])[-1]
        is_about_a_power = formula.op == "or" and (
            formula.args[0].op == "!=" or "floor" in {p.op for p in formula.walk()}
        )
        is_definedness = is_about_a_power or (formula.op == "named" and " " in formula.name)
        return formula.op in _ASIDE or is_definedness or self._is_about_indices(formula)

    def _is_about_indices(self, expr: Expr) -> bool:
        if expr.op == "some":
            return any(part.op == "range" for part in (expr.args[0], *expr.args[0].args[:1]))
        if expr.op in (*RELATIONS, "+", "-", "neg", "and", "or"):
            return all(map(self._is_about_indices, expr.args))
        return expr in self.whole or expr.op == "num" or (expr.op == "in" and expr.args[1] == INTEGERS)


def _origin(theorem: Theorem) -> Theorem:
    """The rule, axiom or result of which a theorem is an instance or a part."""
    is_detached = False
    while (
        theorem.rule == "substitute"
        or (theorem.rule == "gather" and not theorem.name and len(theorem.premises) == 1)
        or (theorem.rule == "detach" and not is_detached)
    ):
        is_detached, theorem = is_detached or theorem.rule == "detach", theorem.premises[0]
    return theorem


def _is_a_sign(formula: Expr) -> bool:
    """Whether it says that something of a form that is never negative is not negative."""
    if formula.op not in ("<=", ">=", "<", ">"):
        return False
    small, large = formula.args[:: 1 if formula.op[0] == "<" else -1]
    return small == ZERO and (
        large.op in ("abs", "exp", "norm", "sqrt", "if", "**") or rational_value(large) is not None
    )


def _is_evident(axiom: str, formula: Expr) -> bool:
    if axiom == "split sum":
        spans = [part.args[0].args for part in formula.args[-1].args if part.op == "sum"]
        return any(rational_value(presented(stop - start)) is not None for start, stop in spans)
    is_about_a_member = axiom.startswith(("sup over", "inf over")) and formula.args[-1].op in ("sup", "inf")
    is_about_a_choice = axiom.startswith(("sup over", "inf over")) and any(
        p.op == "some" for p in formula.args[-1].walk()
    )
    return axiom in _EVIDENT or is_about_a_member or is_about_a_choice


def _up_to(every: Expr) -> Expr:
    """What an induction shows, over the range that it is needed for."""
    k, body = opened(every.args[1]) if every.op == "all" else (INFINITY, every)
    if body.op == "implies" and body.args[0] == TRUE:
        body = body.args[1]
    if body.op == "implies" and body.args[0].op in ("<=", "<") and body.args[0].args[0] == k:
        stop = body.args[0].args[1] + int(body.args[0].op == "<=")
        return over("all", k, make("range", every.args[0].args[0], stop), essential(body.args[1]))
    return every if k == INFINITY else over("all", k, every.args[0], essential(body))


def _last_reason(claim: Expr, after: list[int]) -> str:
    return ARITHMETIC if claim.op in RELATIONS else "collecting these" if after else "by the assumptions"


def _reason(origin: Theorem) -> str:
    if origin.rule == "lift":
        return _TOTALS[origin.terms[0].op]
    if origin.rule == "premise" or (origin.rule == "gather" and origin.name):
        return f"by {origin.name}"
    if origin.rule == "axiom":
        return _AXIOMS.get(origin.name.split()[0], f"by the rule '{origin.name}'")
    return "by an antiderivative" * (origin.rule == "antiderivative")
