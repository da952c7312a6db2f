"""Establishing one formula from the facts in scope, and recording how. The result is always a checker's theorem."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import cache, partial
from math import inf

from theory import derived
from theory.formula.binding import INTEGERS, always, is_random, written_out
from theory.formula.domain import conditions, is_integer, own_conditions
from theory.formula.sorts import sort_of
from theory.formula.syntax import TRUTH
from theory.formula.tree import Expr, conjunction, conjuncts, make, variable
from theory.ledger.abstraction import Abstraction, abstractions, digest
from theory.ledger.claim import SUPPORTING, Claim
from theory.ledger.oracle import FIRST_TRY_SECONDS, Answer, Oracle
from theory.ledger.questions import CLOSED, Question, questions
from theory.ledger.scope import DECLARED, Scope
from theory.ledger.trust import require_derivation
from theory.ledger.vocabulary import Vocabulary, calls, is_elementary, opaque_names
from theory.proof.certificate import Certificate
from theory.proof.checker import check
from theory.proof.logic.lines import Lines
from theory.proof.logic.theorem import Theorem, same
from theory.proof.problem import CertificateError, Problem
from theory.proof.step import Step

KNOWN = "already known"
NO_INTEGRAL = "no fact known here mentions it; evaluate it with Integrate, or use a result that bounds it"
NOT_FOLLOWING = "does not follow from what is known here"


@dataclass(frozen=True)
class Line:
    """One line of a derivation as it is shown. `role` is use, let, case, obligation, defined, have or goal.

    `claim` is the result that a use applies, `failure` the probability with which that may fail, and `needed_by` the
    result whose use raised an obligation.
    """

    depth: int
    role: str
    text: str
    formula: Expr | None = None
    holds: bool = True
    detail: str = ""
    claim: str = ""
    certificate: Certificate | None = None
    needed_by: str = ""
    failure: Expr | None = None


class Abandoned(Exception):
    """Raised at the first failure when only the verdict is wanted."""


class Obligations:
    """A failed obligation is noted and then assumed, so that all failures are listed.

    `textbook` finds a result that the search may use, by its id.
    """

    def __init__(
        self,
        oracle: Oracle,
        verdict_of: Callable[[Claim], str],
        textbook: Callable[[str], Claim | None] = lambda _: None,
        stop_early: bool = False,
    ) -> None:
        self.oracle, self.verdict_of, self.textbook, self.stop_early = oracle, verdict_of, textbook, stop_early
        self.lines: list[Line] = []
        self.used: list[Claim] = []
        self._depth = 0
        self._applying = ""
        # A trial expects to fail, and a failed search is never stored, so a trial keeps to arithmetic.
        self.is_trial = False

    @property
    def holds(self) -> bool:
        return all(line.holds for line in self.lines)

    def checked(self, run: Callable[[], Theorem], formula: Expr, words: Vocabulary) -> Theorem | None:
        """The theorem that the steps end in, if the checker accepts it as this formula, from the results used."""
        with suppress(Abandoned):
            try:
                theorem = run()
                if self.holds:
                    usable = (used for used in self.used if not used.constructs and self.verdict_of(used) in SUPPORTING)
                    require_derivation(theorem, formula, {claim.formula for claim in usable}, words)
                    return theorem
            except CertificateError as error:
                if self.holds:
                    self.note("goal", "the checker refuses these steps", None, holds=False, detail=str(error))
        return None

    def note(self, role: str, text: str, formula: Expr | None, **details: object) -> None:
        line = Line(self._depth, role, text, formula, needed_by=self._applying)
        self.lines.append(replace(line, **details))  # type: ignore[arg-type]
        if self.stop_early and not self.lines[-1].holds:
            raise Abandoned

    @contextmanager
    def nested(self, applying: str = "") -> Iterator[None]:
        self._depth, self._applying = self._depth + 1, applying
        try:
            yield
        finally:
            self._depth, self._applying = self._depth - 1, ""

    def require(self, scope: Scope, formula: Expr, role: str, text: str, only: Sequence[Expr] | None = None) -> Theorem:
        """Establish that a formula is defined and true, and add it to the facts."""
        for goal in conjuncts(formula):
            if (theorem := scope.theorem(goal) or (scope.anyway(goal) if role == "defined" else None)) is None:
                theorem = self._establish(scope, goal, role, text, only)
            elif role != "defined":
                self.note(role, text, scope.shortened(goal), detail=KNOWN)
            scope.know(theorem, aside=role == "defined")
        return scope.theorems(formula)

    def require_defined(self, scope: Scope, term: Expr) -> Theorem:
        return self.quietly(scope, *conditions(term))

    def quietly(self, scope: Scope, *formulas: Expr) -> Theorem:
        """Side conditions, which are shown only if there is something to show."""
        for formula in (part for whole in formulas for part in conjuncts(whole) if scope.theorem(part) is None):
            if formula.op == "in" and formula.args[1] == INTEGERS and is_elementary(formula.args[0]):
                scope.know(self._whole(scope, formula.args[0]))
            else:
                self.require(scope, formula, "defined", "to be defined, needs")
        return scope.theorems(*formulas)

    def apply(self, scope: Scope, rule: Theorem) -> Theorem:
        """The conclusion of an implication whose conditions are known, or are side conditions."""
        return derived.detach(rule, self.quietly(scope, rule.formula.args[0])) if rule.formula.op == "implies" else rule

    def _establish(self, scope: Scope, goal: Expr, role: str, text: str, only: Sequence[Expr] | None) -> Theorem:
        facts = {f: theorem for f, theorem in scope.facts_for(goal).items() if only is None or f in only}
        quantified = any(fact.op in ("all", "any") for fact in facts)
        elementary = (is_elementary(goal) or scope.is_arithmetic(goal)) and not quantified and not scope.hints
        elementary &= not scope.opened or all(written_out(f, scope.opened) == f for f in (goal, *facts))
        named = scope.abbreviations()
        for term in (
            _outermost(goal, lambda node: node.op in ("call", "integral") or node in named) if elementary else ()
        ):
            self.require_defined(scope, term)
        found = self._by_arithmetic(scope, goal, facts, role == "defined", elementary)
        if found is None or not (found.holds or self.is_trial):
            found = self._by_search(scope, goal, facts, found, elementary)
        self.note(
            role, text, scope.shortened(goal), holds=found.holds, detail=found.detail, certificate=found.certificate
        )
        if not found.holds:
            scope.know(Theorem("premise", terms=(conjunction(*conditions(goal), goal),), name="unproved"), aside=True)
        return scope.theorems(goal)

    def _by_arithmetic(
        self, scope: Scope, goal: Expr, facts: dict[Expr, Theorem], is_side: bool, elementary: bool
    ) -> Line | None:
        """By the prover for numbers. None if it is not worth asking, or the search has a stored answer."""
        if is_side:
            # A condition may be what makes another fact defined, and that fact must then not be used for it.
            facts = {**facts, **scope.facts_for(goal, aside=True)}
            facts = {f: theorem for f, theorem in facts.items() if all(map(scope.theorem, conditions(f)))}
        forms = list(abstractions(scope, goal, [fact for fact in facts if fact.op not in ("all", "any", "in")]))
        found = self.oracle.settled(forms) or (is_side and _evident(forms[-1]))
        if not found:
            is_scalar = elementary or (scope.is_arithmetic(goal) and not scope.hints)
            has_names = bool(forms[1:]) and goal.op != "all" and forms[0].goal != forms[-1].goal
            if self._stored(scope, goal, facts) is not None or not (is_scalar or has_names):
                return None
            found = self.oracle.establish(forms, briefly=not is_scalar)
        answer, form = found
        if answer.verdict != "proved" or answer.certificate is None:
            return _failure(scope, answer, form)
        scope.know(self.apply(scope, _at_meanings(answer.certificate, form)), aside=True)
        return Line(0, "", "", certificate=answer.certificate)

    def _questions(self, scope: Scope, goal: Expr, facts: dict[Expr, Theorem]) -> Iterator[Question]:
        aside = {f: theorem for f, theorem in scope.facts_for(goal, aside=True).items() if f not in scope.facts}
        known = {**{hint.formula: hint for hint in scope.hints}, **aside, **facts}
        known = {f: t for f, t in known.items() if f not in scope.spent and not (is_random(f) and always(f) in known)}
        return questions(scope, conjunction(*(c for c in conditions(goal) if scope.theorem(c) is None), goal), known)

    def _stored(self, scope: Scope, goal: Expr, facts: dict[Expr, Theorem]) -> tuple[Theorem, Question] | None:
        for question in self._questions(scope, goal, facts) if self.oracle.has_derivations else ():
            if found := self.oracle.recall(question.goal, partial(self._fits, question)):
                return found, question
        return None

    def _fits(self, question: Question, theorem: Theorem) -> bool:
        return theorem.hypotheses <= question.facts.keys() and self._cited(theorem) is not None

    def _cited(self, theorem: Theorem) -> list[Claim] | None:
        """The textbook's results that a derivation takes as premises. None if it takes anything else."""
        found = []
        for premise in (line for line in theorem.ancestors() if line.rule == "premise"):
            result = self.textbook(premise.name)
            if result is None or result.formula != premise.formula or self.verdict_of(result) not in SUPPORTING:
                return None
            found.append(result)
        return list(dict.fromkeys(found))

    def _by_search(
        self, scope: Scope, goal: Expr, facts: dict[Expr, Theorem], earlier: Line | None, elementary: bool
    ) -> Line:
        known = {**scope.facts_for(goal, aside=True), **facts}
        found: Theorem | str = ""
        if stored := self._stored(scope, goal, facts):
            found, question = stored
        else:
            # Among opaque terms the search can add only that equal arguments give equal values.
            heads = [node.name for node in {node for formula in (goal, *facts) for node in calls(formula)}]
            is_opaque = elementary and all(map(is_elementary, (goal, *facts)))
            has_integral = any(part.op in ("integral", "integrable") for part in goal.walk())
            if earlier is not None and is_opaque and len(set(heads)) == len(heads) and not has_integral:
                return earlier
            forms = list(self._questions(scope, goal, facts))
            if earlier is not None and is_opaque and not has_integral:
                question = forms[-1]
                look = partial(self._briefly, question)
                found = self.oracle.suspect(digest([question.goal, *question.facts]), look) or ""
            else:
                for question in forms:
                    seconds = inf if question is forms[-1] else FIRST_TRY_SECONDS
                    found = self.oracle.derive(question.goal, list(question.facts), seconds)
                    if isinstance(found, Theorem):
                        break
        cited = self._cited(found) if isinstance(found, Theorem) else None
        if not isinstance(found, Theorem) or cited is None:
            reason = found if isinstance(found, str) else "it would rest on a textbook result that does not hold"
            if earlier is not None and elementary and (is_elementary(goal) or scope.opened is not None):
                return earlier
            return self._refuted(scope, goal, known, reason.replace(CLOSED, ""))
        self.used += cited
        scope.know(question.answer(found), aside=True)
        certificate = Certificate(Problem(goal), "proved", lines=Lines.of(found))
        return Line(
            0, "", "", detail=f"using {', '.join(claim.id for claim in cited)}" * bool(cited), certificate=certificate
        )

    def _briefly(self, question: Question) -> Theorem | None:
        found = self.oracle.derive(question.goal, list(question.facts), FIRST_TRY_SECONDS)
        return found if isinstance(found, Theorem) else None

    def _refuted(self, scope: Scope, goal: Expr, known: dict[Expr, Theorem], reason: str) -> Line:
        if goal.op == "integrable" and goal.args[0].op == "interval" and calls(goal):
            return Line(0, "", "", holds=False, detail=NO_INTEGRAL)
        stated = [fact for fact in known if fact in scope.facts]
        # A model says nothing about one outcome, so the facts must be about all of them.
        fits = not opaque_names(goal, *stated) and not any(is_random(h) for t in known.values() for h in t.hypotheses)
        problem = Problem(goal, tuple(fact for fact in stated if not is_random(fact)), scope.integers)
        certificate = self.oracle.model(problem, thorough=True) if fits else None
        if certificate is None or certificate.model is None:
            return Line(0, "", "", holds=False, detail=f"not decided: {reason}")
        from theory.explain import explain

        return Line(
            0, "", "", holds=False, detail=f"{NOT_FOLLOWING}. {' '.join(explain(certificate))}", certificate=certificate
        )

    def _whole(self, scope: Scope, term: Expr) -> Theorem:
        goal = make("in", term, INTEGERS)
        if found := scope.theorem(goal):
            return found
        if scope.theorem(is_integer(term)) or not scope.is_integer(term):
            shown = self.require(scope, is_integer(term), "defined", "to be whole, needs")
            return derived.detach(derived.substitute(_rounds_to_itself(), {"x": term}), shown)
        if term.op in ("num", "call"):
            return derived.logic(goal) if term.op == "num" else Theorem("premise", terms=(goal,), name=DECLARED)
        letters = {f"x{index}": part for index, part in enumerate(term.args[: 1 if term.op == "**" else 2])}
        general = make(term.op, *map(variable, letters), *term.args[len(letters) :])
        return self.apply(scope, derived.substitute(_keeps_whole(general), letters))


@cache
def _rounds_to_itself() -> Theorem:
    x = variable("x")
    return derived.logic(make("implies", is_integer(x), make("in", x, INTEGERS)))


@cache
def _keeps_whole(term: Expr) -> Theorem:
    integers = frozenset(() if term.op in ("floor", "ceil") else term.variables())
    problem = Problem(is_integer(term), tuple(own_conditions(term)), integers)
    lemma = Theorem("arithmetic", scalar=(problem, Step("claim")))
    needs = lemma.formula.args[0] if lemma.formula.op == "implies" else conjunction()
    shown = derived.detach(lemma, derived.assume(needs)) if lemma.formula.op == "implies" else lemma
    whole = derived.detach(derived.substitute(_rounds_to_itself(), {"x": term}), shown)
    return derived.suppose(needs, whole)


def _evident(form: Abstraction) -> tuple[Answer, Abstraction] | None:
    """What signs alone show needs no search, and is not worth storing."""
    for problem in (form.problem([]), form.widening_problems()[0]):
        with suppress(CertificateError):
            certificate = Certificate(problem, "proved", Step("claim"))
            return Answer(check(certificate), certificate), form
    return None


@cache
def _truth_as_number() -> Theorem:
    p = variable("p", TRUTH)
    return derived.logic(same(make(">", make("if", 1, p, 0), 0), p))


def _at_meanings(certificate: Certificate, form: Abstraction) -> Theorem:
    """A theorem about numbers, said of the terms that its variables stand for."""
    assert certificate.proof is not None
    meanings = {name: form.meaning(name) for name in certificate.problem.variables()}
    formulas = {name: meaning for name, meaning in meanings.items() if sort_of(meaning) == TRUTH}
    values = meanings | {name: make("if", 1, formula, 0) for name, formula in formulas.items()}
    lemma = derived.substitute(Theorem("arithmetic", scalar=(certificate.problem, certificate.proof)), values)
    links = [derived.substitute(_truth_as_number(), {"p": formula}) for formula in formulas.values()]
    return derived.rewritten(lemma.formula.rewrite(dict(map(derived.sides, links)).get), lemma, *links)


def _failure(scope: Scope, answer: Answer, form: Abstraction) -> Line:
    if answer.certificate is None:
        return Line(0, "", "", holds=False, detail=f"not decided: {answer.reason}")
    point = (answer.certificate.witness or {}).items()
    values = ", ".join(f"{scope.shortened(form.meaning(name))} = {value}" for name, value in point)
    detail = f"{NOT_FOLLOWING}: it {'is undefined' if answer.verdict == 'undefined' else 'fails'}"
    return Line(0, "", "", holds=False, detail=detail + f" at {values}" * bool(values), certificate=answer.certificate)


def _outermost(expr: Expr, wanted: Callable[[Expr], bool]) -> list[Expr]:
    return [expr] if wanted(expr) else [node for part in expr.args for node in _outermost(part, wanted)]
