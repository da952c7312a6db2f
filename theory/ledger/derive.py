"""The rules of a derivation. A `derived` verdict trusts these, and leaves all arithmetic to certificates."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import reduce

from theory.formula.domain import is_integer, own_conditions
from theory.formula.tree import Expr, conjuncts, make, negate, number, variable
from theory.ledger.abstraction import abstractions
from theory.ledger.claim import SUPPORTING, Claim
from theory.ledger.integrals import compare_pointwise, integrate
from theory.ledger.oracle import Oracle
from theory.ledger.scope import Scope, shorten
from theory.ledger.steps import Cases, Have, Integrate, Let, Pointwise, Same, Step, Unlikely, Use
from theory.ledger.vocabulary import Term, as_text, is_integral
from theory.proof.certificate import Certificate

KNOWN = "already known"
NO_INTEGRAL = "no fact known here mentions it; evaluate it with Integrate, or use a result that bounds it"

# The cases that lead to a point of a derivation: for each split, its line and the side taken.
Path = tuple[tuple[int, bool], ...]


@dataclass(frozen=True)
class Line:
    """One line of a derivation as it is shown. `role` is use, let, case, obligation, defined, have or goal.

    `claim` is the result that a use applies, and `needed_by` the result whose use raised an obligation.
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
    failure: Expr | None = None  # of the result that a use applies


class Abandoned(Exception):
    """Raised at the first failure when only the verdict is wanted."""


class Derivation:
    """Runs steps and records them. A failed obligation is noted and then assumed, so that all failures are listed."""

    def __init__(self, oracle: Oracle, verdict_of: Callable[[Claim], str], stop_early: bool = False) -> None:
        self.oracle, self.verdict_of, self.stop_early = oracle, verdict_of, stop_early
        self.lines: list[Line] = []
        self.used: list[Claim] = []
        self.unions: list[tuple[Expr, ...]] = []
        self.ends: list[tuple[Path, Scope]] = []
        self._path: Path = ()
        self._depth = 0
        self._applying = ""

    @property
    def holds(self) -> bool:
        return all(line.holds for line in self.lines)

    def run(self, scope: Scope, steps: Sequence[Step], finish: Callable[[Scope], None]) -> None:
        if not isinstance(steps, list | tuple):
            raise ValueError(f"steps must be in a list; got {steps!r}")
        for index, step in enumerate(steps):
            match step:
                case Cases():
                    if index + 1 < len(steps):
                        raise ValueError("Cases must be the last step of its list; wrap it in Have(..., by=[...])")
                    self._cases(scope, step, finish)
                    return
                case Claim():
                    self._use(scope, Use(step))
                case Use():
                    self._use(scope, step)
                case Let():
                    for name, text in step.names.items():
                        earlier = scope.abbreviations()
                        scope.name(name, text)
                        self.note("let", "let", make("==", variable(name), shorten(scope.names[name], earlier)))
                case Have():
                    self._have(scope, step)
                case Same():
                    self._same(scope, step)
                case Integrate():
                    integrate(self, scope, step)
                case Pointwise():
                    compare_pointwise(self, scope, step)
                case Unlikely():
                    self._unlikely(scope, step)
                case _:
                    raise ValueError(f"{step!r} is not a step; an intermediate fact is written Have('...')")
        finish(scope)
        self.ends.append((self._path, scope))

    def require(self, scope: Scope, formula: Expr, role: str, text: str, only: Sequence[Expr] | None = None) -> None:
        """Establish a formula from the facts in scope, and add it to them."""
        for goal in conjuncts(formula):
            self._establish(scope, goal, role, text, only)
            scope.know(goal, scope.is_sure(goal))

    def require_defined(self, scope: Scope, term: Expr) -> None:
        if term in scope.defined:
            return
        if is_integral(term):
            self.note(
                "obligation", "needs this integral to exist", scope.shortened(term), holds=False, detail=NO_INTEGRAL
            )
        else:
            for part in term.args:
                self.require_defined(scope, part)
            for condition in own_conditions(term):
                self._establish(scope, condition, "defined", "to be defined, needs", None)
        scope.defined.add(term)

    def require_budget(self, scope: Scope, limit: Callable[[Expr], Expr]) -> None:
        """The union bound: `limit` states what the sum of the failure probabilities must satisfy."""
        self.unions.append(tuple(scope.spent or ()))
        total = reduce(Expr.__add__, scope.spent) if scope.spent else number(0)
        self.require(scope, limit(total), "goal", "by a union bound")

    def _establish(self, scope: Scope, goal: Expr, role: str, text: str, only: Sequence[Expr] | None) -> None:
        facts = scope.facts_for(goal)
        if goal in facts:
            if role != "defined":
                self.note(role, text, scope.shortened(goal), detail=KNOWN)
            return
        named = scope.abbreviations()
        for term in _outermost(goal, lambda node: node.op == "call" or node in named):
            self.require_defined(scope, term)
        facts = facts if only is None else [fact for fact in facts if fact in only]
        answer, form = self.oracle.establish(abstractions(scope, goal, facts))
        detail = ""
        if answer.verdict == "undecided":
            detail = f"not decided: {answer.reason}"
        elif answer.verdict != "proved" and answer.certificate is not None:
            point = (answer.certificate.witness or {}).items()
            values = ", ".join(f"{as_text(scope.shortened(form.meaning(name)))} = {value}" for name, value in point)
            failing = "is undefined" if answer.verdict == "undefined" else "fails"
            detail = f"does not follow from what is known here: it {failing}" + (f" at {values}" if values else "")
        holds = answer.verdict == "proved"
        self.note(role, text, scope.shortened(goal), holds=holds, detail=detail, certificate=answer.certificate)

    def _use(self, scope: Scope, use: Use) -> None:
        result = use.claim
        values = _substitution(scope, use)
        constants = {name: value.substitute(values) for name, value in result.constant_values.items()}
        statement = result.general.substitute({**values, **constants})
        if any(map(scope.words.is_random, statement.formulas)):
            scope.words.require_no_mean(*statement.formulas, *scope.facts)
        sure = scope.is_sure(*values.values(), *statement.hypotheses)
        if statement.failure is not None:
            if scope.spent is None:
                raise ValueError(
                    f"{result.id} holds only with some probability, so it may be used only in a claim with failure= "
                    "or in Unlikely, and there not inside Have or a random case"
                )
            if any(map(scope.words.is_random, values.values())):
                raise ValueError(f"{result.id} holds with some probability for fixed values, but a random one is given")
            scope.spent.append(statement.failure)
        verdict = self.verdict_of(result)
        self.used.append(result)
        at = ", ".join(f"{name} = {text}" for name, text in use.at.items())
        self.note(
            "use",
            f"by {result.id}" + (f" at {at}" if at else ""),
            scope.shortened(statement.conclusion),
            holds=verdict in SUPPORTING,
            detail=verdict
            + (
                ""
                if statement.failure is None
                else f"; fails with probability at most {scope.shortened(statement.failure)}"
            ),
            claim=result.id,
            failure=None if statement.failure is None else scope.shortened(statement.failure),
        )
        with self.nested(applying=result.id):
            for name, value in values.items():
                self.require_defined(scope, value)
                if name in result.integers and not scope.is_integer(value):
                    self.require(scope, is_integer(value), "obligation", "needs")
            for constant in constants.values():
                scope.know_constants(constant)
            for hypothesis in statement.hypotheses:
                self.require(scope, hypothesis, "obligation", "needs")
        for constant in constants.values():
            scope.know(make(">", constant, 0), sure)
        scope.know(statement.conclusion, sure and statement.failure is None)

    def _have(self, scope: Scope, step: Have) -> None:
        formula = scope.formula(step.formula)

        def finish(inner: Scope) -> None:
            only = None
            if isinstance(step.using, str):
                raise ValueError(f"using must be a list; write using=[{step.using!r}]")
            if step.using is not None:
                only = [part for text in step.using for part in conjuncts(inner.formula(text))]
                for fact in only:
                    if fact not in inner.facts:
                        self.require(inner, fact, "obligation", "first")
            self.require(inner, formula, "have", "so", only)

        if not step.by:
            finish(scope)
            return
        self.note("case", "to show", scope.shortened(formula))
        with self.nested():
            self.run(scope.child(), step.by, finish)
        for part in conjuncts(formula):
            scope.know(part, scope.is_sure(part))

    def _cases(self, scope: Scope, step: Cases, finish: Callable[[Scope], None]) -> None:
        condition = scope.formula(step.condition)
        self.require_defined(scope, condition)
        random = scope.words.is_random(condition)
        if random and scope.spent is not None:
            # The split is made outcome by outcome, so it must not touch the union bound.
            spent, outer = scope.spent, finish

            def finish(inner: Scope) -> None:
                inner.spent = spent
                outer(inner)

        before, split = self._path, len(self.lines)
        for case, steps in ((condition, step.then), (negate(condition), step.otherwise)):
            self._path = (*before, (split, case is condition))
            inner = scope.child(None if random or scope.spent is None else list(scope.spent))
            inner.know(case, not random or (scope.spent is None and scope.is_sure(case)))
            self.note("case", "case", scope.shortened(case))
            with self.nested():
                self.run(inner, steps, finish)
        self._path = before

    def _same(self, scope: Scope, step: Same) -> None:
        is_predicate = scope.words.is_predicate(Expr("call", name=step.known.partition("(")[0].strip()))
        known, wanted = map(scope.formula if is_predicate else scope.term, (step.known, step.wanted))
        if not _same_head(known, wanted):
            raise ValueError(f"Same needs two applications of one opaque name; got {step.known} and {step.wanted}")
        self._equal_arguments(scope, known, wanted)
        if is_predicate:
            self.require(scope, known, "obligation", "needs")
        fact = wanted if is_predicate else make("==", known, wanted)
        self.note("have", "with equal arguments", scope.shortened(fact))
        scope.know(fact, scope.is_sure(known, wanted))

    def _equal_arguments(self, scope: Scope, known: Expr, wanted: Expr) -> None:
        for left, right in zip(known.args, wanted.args, strict=True):
            equal = make("==", left, right)
            if left == right:
                self.require_defined(scope, left)
            elif _same_head(left, right) and equal not in scope.facts:
                self._equal_arguments(scope, left, right)
            else:
                self.require(scope, equal, "obligation", "needs")

    def _unlikely(self, scope: Scope, step: Unlikely) -> None:
        formula = scope.formula(step.formula)
        chance = formula.args[0] if formula.op == "<=" else formula
        symbol = scope.words.get(chance.name) if chance.op == "call" else None
        if not isinstance(symbol, Term) or not symbol.fails or scope.words.is_random(formula):
            raise ValueError(f"Unlikely needs 'p(...) <= bound', not random, for a term p with fails=; got {formula}")
        event = scope.words.event(symbol).substitute(dict(zip(symbol.parameters, chance.args, strict=True)))
        self.require_defined(scope, formula)

        def finish(inner: Scope) -> None:
            self.require(inner, event, "have", "so, on these events")
            self.require_budget(inner, lambda total: make("<=", total, formula.args[1]))

        self.note("case", "to show", scope.shortened(formula))
        with self.nested():
            self.run(scope.without_randomness(), step.by, finish)
        scope.know(formula, True)

    def note(
        self,
        role: str,
        text: str,
        formula: Expr | None,
        *,
        holds: bool = True,
        detail: str = "",
        claim: str = "",
        certificate: Certificate | None = None,
        failure: Expr | None = None,
    ) -> None:
        line = Line(self._depth, role, text, formula, holds, detail, claim, certificate, self._applying, failure)
        self.lines.append(line)
        if self.stop_early and not holds:
            raise Abandoned

    @contextmanager
    def nested(self, applying: str = "") -> Iterator[None]:
        self._depth, self._applying = self._depth + 1, applying
        try:
            yield
        finally:
            self._depth, self._applying = self._depth - 1, ""


def _substitution(scope: Scope, use: Use) -> dict[str, Expr]:
    result = use.claim
    if unknown := set(use.at) - result.variables:
        known = ", ".join(sorted(result.variables)) or "none"
        raise ValueError(f"{result.id} has no variable {', '.join(sorted(unknown))}; its variables are: {known}")
    if result.paper.terms is not scope.words:
        for name, symbol in result.paper.terms.symbols_in(
            *result.general.formulas, *result.constant_values.values()
        ).items():
            if scope.words.get(name) != symbol:
                raise ValueError(f"{result.id} speaks of {name}, so this paper's terms must include that term")
    if missing := result.variables - {*use.at, *scope.variables, *scope.names}:
        raise ValueError(f"using {result.id} needs a value for {', '.join(sorted(missing))}; give it with .at(...)")
    return {name: scope.term(use.at.get(name, name)) for name in sorted(result.variables)}


def _same_head(left: Expr, right: Expr) -> bool:
    return left.op == right.op == "call" and left.name == right.name and not is_integral(left)


def _outermost(expr: Expr, wanted: Callable[[Expr], bool]) -> list[Expr]:
    return [expr] if wanted(expr) else [node for part in expr.args for node in _outermost(part, wanted)]
