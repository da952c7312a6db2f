"""Computes each claim's verdict from its derivation and its witnesses."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from theory import derived
from theory.bridges.notebook import Row, Typeset, values
from theory.formula.sorts import free_variables as sorted_variables
from theory.formula.tree import Expr, make
from theory.ledger import textbook
from theory.ledger.abstraction import Abstraction, digest
from theory.ledger.claim import SUPPORTING, Claim, ClaimError
from theory.ledger.constructions import stated_model
from theory.ledger.derive import Derivation, Ending
from theory.ledger.doubts import FALSE, derivation_doubt, hypothesis_doubt, premise_doubt, vacuity_doubt
from theory.ledger.example import find_example
from theory.ledger.obligations import Line
from theory.ledger.oracle import Oracle
from theory.ledger.scope import Scope
from theory.ledger.store import Entries, read_store, write_store
from theory.ledger.unspecified import judge_with_constants, open_constants
from theory.ledger.vocabulary import free_variables
from theory.ledger.witnesses import Refutation as Refutation
from theory.ledger.witnesses import WitnessCheck
from theory.proof.certificate import Certificate
from theory.proof.checker import check
from theory.proof.logic.statement import whole_valued
from theory.proof.logic.theorem import Theorem
from theory.proof.problem import CertificateError, Problem

DEFAULT_TIMEOUT = 8.0


@dataclass(frozen=True)
class Result(Typeset):
    """`rests_on` lists the argued and cited results behind the verdict; `example` meets the hypotheses.

    `unions` holds the failure probabilities that each of its union bounds adds up. `theorem` is what the checker
    accepted: the claim's formula, from the formulas of the results that it uses.
    """

    claim: Claim
    verdict: str
    lines: tuple[Line, ...] = ()
    refutations: tuple[Refutation, ...] = ()
    rests_on: tuple[Claim, ...] = ()
    example: Mapping[str, Expr] = field(default_factory=dict)
    reason: str = ""
    unions: tuple[tuple[Expr, ...], ...] = ()
    # The values that were found for constants left as `Exists()`.
    constants: Mapping[str, Expr] = field(default_factory=dict)
    theorem: Theorem | None = None

    def __bool__(self) -> bool:
        raise TypeError("a result is not a truth value; read its .verdict")

    def rows(self) -> list[Row]:
        first, *others = self.claim.rows()
        premises = ", ".join(premise.id for premise in self.rests_on)
        notes = [[note] for note in (premises and f"resting on {premises}", self.reason) if note]
        return [
            [self.verdict, *first],
            *others,
            *values("with", self.constants),
            *values("at", self.witness.values if self.witness else None),
            *notes,
        ]

    def notation(self) -> Mapping[str, str]:
        return self.claim.notation()

    @property
    def holds(self) -> bool:
        return self.verdict in SUPPORTING

    @property
    def untested(self) -> list[Claim]:
        """The premises behind it, or itself as one, on which no model can be tried."""
        premises = [*[self.claim] * (self.verdict in ("argued", "cited")), *self.rests_on]
        return [premise for premise in premises if not premise.is_testable]

    @property
    def as_recorded(self) -> bool:
        return self.holds if self.claim.expect == "holds" else self.verdict == self.claim.expect

    @property
    def witness(self) -> Refutation | None:
        return next((found for found in self.refutations if found.verdict == self.verdict != "undecided"), None)

    @property
    def open_obligations(self) -> list[Line]:
        lines = [*self.lines, *(line for found in self.refutations for line in found.lines)]
        return [line for line in lines if not line.holds]


class Ledger:
    """Verdicts, computed on demand and once each. `search=True` ignores the stored certificates.

    Without `guarded`, only the derivations are run, and nothing is held against premises or hypotheses.
    """

    def __init__(self, *, search: bool = False, timeout: float = DEFAULT_TIMEOUT, guarded: bool = True) -> None:
        self.search, self.timeout, self.guarded = search, timeout, guarded
        self._results: dict[Claim, Result] = {}
        self._oracles: dict[Claim, Oracle] = {}
        self._stores: dict[Path | None, dict[str, Entries]] = {}
        self._cleared: set[str] = set()
        self._with_constants: dict[str, Claim] = {}
        # For each claim judged, the results whose verdicts it asked for.
        self.uses: dict[Claim, dict[Claim, None]] = {}

    @property
    def searches(self) -> int:
        """How many scalar problems had no stored certificate."""
        return sum(oracle.searches for oracle in self._oracles.values())

    def result(self, claim: Claim) -> Result:
        # The results that it uses are judged first, without recursion, so a chain may be of any length.
        waiting = {} if claim in self._results else {claim: iter(claim.used)}
        while waiting:
            last, uses = next(reversed(waiting.items()))
            used = next((used for used in uses if used not in self._results and self.granted(used) is None), None)
            if used is None:
                self._judge(waiting.popitem()[0])
            elif used in waiting:
                cycle = [*list(waiting)[list(waiting).index(used) :], used]
                raise ClaimError(f"{last.id}: the argument is circular: {' -> '.join(link.id for link in cycle)}")
            else:
                waiting[used] = iter(used.used)
        return self._results[claim]

    def granted(self, claim: Claim) -> Result | None:
        """A result that other claims may use without its being judged here."""
        return None

    def used_result(self, claim: Claim) -> Result:
        return self.result(claim) if (found := self.granted(claim)) is None else found

    def _judge(self, claim: Claim) -> None:
        # An unspecified constant is known by its claim's id.
        unspecified = any(constant.value is None for constant in claim.exists.values())
        if unspecified and self._with_constants.setdefault(claim.id, claim) is not claim:
            raise ClaimError(f"two claims have the id {claim.id}")
        oracle = self._oracles[claim] = Oracle(
            self._stored(claim), self.timeout, partial(textbook.problems, claim), cleared=self._cleared
        )
        uses = self.uses[claim] = {}

        def result_of(used: Claim) -> Result:
            uses[used] = None
            return self.used_result(used)

        with claim.blamed():
            self._results[claim] = _Judgement(claim, oracle, result_of, stop_early=not self.guarded).result()

    def variant_result(
        self,
        variant: Claim,
        original: Claim,
        timeout: float | None = None,
        granted: Mapping[Claim, Claim] | None = None,
    ) -> Result:
        """The result of an altered claim, up to its first failure. It may reuse the original's certificates.

        Each altered result in `granted` counts as the one that it was made from.
        """
        self.result(original)
        lemmas = partial(textbook.problems, original)
        oracle = Oracle(self._oracles[original].entries(), timeout or self.timeout, lemmas, doubting=True)
        with variant.blamed():
            return _Judgement(
                variant, oracle, lambda c: self.result((granted or {}).get(c, c)), stop_early=True
            ).result()

    def save(self, everything: Iterable[Claim]) -> list[Path]:
        """Store the certificates of the claims judged so far, and drop those of claims not in `everything`."""
        stores: dict[Path, dict[str, Entries]] = {}
        for claim in everything:
            if path := claim.paper.certificates:
                if claim in self._results:
                    entries = self._oracles[claim].entries()
                else:
                    entries = self._store(path).get(claim.name, [])
                stores.setdefault(path, {})[claim.name] = entries
        judged = {claim.paper.certificates for claim in self._results}
        changed = [
            path
            for path in stores
            if path in judged and {k: v for k, v in stores[path].items() if v} != self._store(path)
        ]
        for path in changed:
            write_store(path, stores[path])
        return changed

    def _store(self, path: Path | None) -> dict[str, Entries]:
        if path not in self._stores:
            self._stores[path] = read_store(path)
        return self._stores[path]

    def _stored(self, claim: Claim) -> Entries:
        return [] if self.search else self._store(claim.paper.certificates).get(claim.name, [])


class _Judgement:
    def __init__(self, claim: Claim, oracle: Oracle, result_of: Callable[[Claim], Result], stop_early: bool) -> None:
        self.claim, self.oracle, self.result_of = claim, oracle, result_of
        self.words, self.stop_early = claim.paper.terms, stop_early
        self.statement = claim.general.substitute(claim.constant_values)

    def new_derivation(self, stop_early: bool | None = None) -> Derivation:
        def lemma(name: str) -> Claim | None:
            return textbook.before(self.claim).get(name)

        stops = self.stop_early if stop_early is None else stop_early
        return Derivation(self.oracle, lambda used: self.result_of(used).verdict, lemma, stops)

    def result(self) -> Result:
        claim = self.claim
        if (
            open_constants(claim)
            and (found := judge_with_constants(claim, self._of_variant, self.oracle.timeout)) is not None
        ):
            return found
        result = self._support()
        checked = [WitnessCheck(claim, self.new_derivation, self.stop_early).run(found) for found in claim.witnesses]
        is_open = result.verdict == "undecided" and (claim.uses or not self.statement.is_scalar)
        if (claim.kind != "checked" or is_open) and not checked and not self.stop_early:
            checked = [(found, []) for found in self._counterexamples(thorough=bool(is_open))]
        result = replace(result, refutations=result.refutations + tuple(found for found, _ in checked))
        if result.verdict in ("proved", "derived") and any(found.verdict != "undecided" for found, _ in checked):
            return replace(result, verdict="undecided", reason="it is both derived and refuted, so a premise is false")
        for verdict in ("refuted", "undefined"):
            for found, used in checked:
                if found.verdict == verdict:
                    return replace(result, verdict=verdict, rests_on=self._premises(used), reason="")
            if result.verdict == verdict:
                return result
        if checked and result.verdict in ("argued", "cited", "undecided"):
            return replace(result, verdict="undecided", rests_on=(), reason="its witness did not check")
        return self._guarded(result) if result.holds and not self.stop_early else result

    def _of_variant(self, variant: Claim, stop_early: bool) -> Result:
        return _Judgement(variant, self.oracle, self.result_of, stop_early or self.stop_early).result()

    def _support(self) -> Result:
        claim = self.claim
        if claim.kind != "checked":
            return self._as_premise()
        if claim.constructs:
            return self._by_model()
        if any(constant.value is None for constant in claim.exists.values()):
            return Result(
                claim, "undecided", reason="no value is given for its unspecified constants, and none was found"
            )
        is_doubted = claim.witnesses or claim.expect in ("undecided", *("refuted", "undefined") * (not claim.is_opaque))
        if not claim.uses and is_doubted and not self.statement.is_scalar:
            return Result(claim, "undecided", reason="no derivation is given")
        if not claim.uses and self.statement.is_scalar and not claim.exists:
            return Result(claim, "undecided") if claim.witnesses else self._decide_directly(prove=True)
        derivation = self.new_derivation()
        theorem = derivation.checked(lambda: self._derive(derivation), claim.formula, self.words)
        lines = tuple(derivation.lines)
        if theorem is None:
            return Result(claim, "undecided", lines, reason="an obligation of its derivation is not met")
        if not self.stop_early and (doubt := derivation_doubt(derivation)):
            return Result(claim, "undecided", lines, reason=doubt)
        premises = self._premises(derivation.used)
        verdict = "derived" if premises else "proved"
        return Result(claim, verdict, lines, rests_on=premises, unions=tuple(derivation.unions), theorem=theorem)

    def _by_model(self) -> Result:
        problem = Problem(FALSE, tuple(self.claim.conclusions), self.claim.whole & self.claim.variables)
        found = Certificate(problem, "refuted", model=stated_model(self.claim.example).to_json())
        try:
            check(found)
        except CertificateError as error:
            return Result(self.claim, "undecided", reason=f"its example= does not show it: {error}")
        return Result(
            self.claim, "proved", (Line(0, "goal", "by a model", self.statement.conclusion, certificate=found),)
        )

    def _as_premise(self) -> Result:
        """An argument may lean on checked lemmas. They must hold, and what they rest on, it rests on."""
        claim, results = self.claim, [self.result_of(lemma) for lemma in self.claim.used]
        lemmas = [result for result in results if result.claim in claim.uses]
        lines = tuple(
            Line(0, "use", f"by {r.claim.id}", r.claim.general.conclusion, r.holds, r.verdict, r.claim.id)
            for r in lemmas
        )
        if not all(result.holds for result in lemmas):
            return Result(claim, "undecided", lines, reason="a lemma of its argument does not hold")
        return Result(claim, claim.kind, lines, rests_on=self._premises(result.claim for result in lemmas))

    def _counterexamples(self, thorough: bool) -> tuple[Refutation, ...]:
        claim = self.claim
        if self.statement.is_scalar:
            return self._decide_directly(prove=False).refutations
        if claim.is_opaque or claim.exists or claim.constructs:
            return ()
        look = partial(self.oracle.model, claim.problem, thorough=thorough, keep=True)
        # The search is seeded, so for a premise that has not changed, a second one would find nothing again.
        found = look() if thorough else self.oracle.suspect(digest([claim.formula]), look)
        return () if found is None else (Refutation(found.verdict, {}, certificate=found),)

    def _scope(self) -> Scope:
        claim, statement = self.claim, self.statement
        letters = sorted_variables(*claim.general.formulas)
        variables = {name: letters[name] for name in sorted(claim.variables)}
        names = {**statement.names, **claim.constant_values}
        names = {name: value for name, value in names.items() if free_variables(value) <= claim.variables}
        scope = Scope(self.words, variables, claim.whole & claim.variables, names, everywhere=statement.everywhere)
        scope.opened = claim.paper.opened
        for name in sorted(scope.integers):
            scope.know(derived.assume(whole_valued(variables[name])), aside=True)
        for value in names.values():
            scope.know_constants(value)
        return scope

    def _derive(self, derivation: Derivation) -> Theorem:
        claim, scope, statement = self.claim, self._scope(), self.statement
        given, wanted = claim.formula.args
        # With no result that may fail, there is no union bound to take: the steps bound the probability themselves.
        is_direct = statement.failure is None or (statement.everywhere and all(c.failure is None for c in claim.used))
        scope.events, scope.in_argument = (None, False) if is_direct else ([], True)
        goal = claim.conclusions[0] if is_direct and statement.failure is not None else statement.conclusion
        # A hypothesis that mentions a constant must not be what makes that constant's value legitimate.
        for general, hypothesis in zip(claim.general.hypotheses, claim.hypotheses, strict=True):
            if not general.variables() & set(claim.exists):
                scope.grant(hypothesis)
        for value in claim.constant_values.values():
            derivation.require(scope, make(">", value, 0), "obligation", "as a constant, needs")
        for hypothesis in claim.hypotheses:
            scope.grant(hypothesis)

        def bound(last: Scope, shown: Theorem) -> Theorem:
            if not is_direct:
                last.know(derivation.pay(last, claim.conclusions[0], shown), aside=True)
            return derived.gather(wanted, derivation.quietly(last, wanted))

        ending = Ending(lambda last: derivation.shown(last, goal, "goal", "hence"), bound)
        return derived.suppose(given, derivation.run(scope, claim.uses, ending))

    def _decide_directly(self, prove: bool) -> Result:
        claim, statement = self.claim, self.statement
        if not statement.is_scalar or claim.exists:
            return Result(claim, "undecided")
        form = Abstraction(self._scope(), statement.conclusion, statement.hypotheses, {})
        answer = self.oracle.decide(form.problem(form.facts), prove=prove)
        if answer.certificate is None:
            return Result(claim, "undecided", reason=answer.reason)
        if answer.verdict == "proved":
            line = Line(0, "goal", "by the prover", statement.conclusion, certificate=answer.certificate)
            scalar = (
                None if answer.certificate.proof is None else (answer.certificate.problem, answer.certificate.proof)
            )
            return Result(claim, "proved", (line,), theorem=Theorem("arithmetic", scalar=scalar))
        found = Refutation(answer.verdict, answer.certificate.witness or {}, certificate=answer.certificate)
        return Result(claim, answer.verdict, refutations=(found,))

    def _guarded(self, result: Result) -> Result:
        if self.claim.constructs and self.claim.kind == "checked":
            return result
        if not self.statement.is_elementary:
            doubt = vacuity_doubt(self.claim, self.oracle)
            return replace(result, verdict="undecided", rests_on=(), reason=doubt) if doubt else result
        found = find_example(self._scope(), self.statement.hypotheses, self.claim.example, self.oracle)
        if isinstance(found, str):
            doubt = found
        elif self.claim.kind == "checked":
            doubt = hypothesis_doubt(self._scope(), self.statement, self.oracle)
        else:
            doubt = premise_doubt(self.claim, self._scope(), self.statement, self.oracle)
        if doubt or isinstance(found, str):
            return replace(result, verdict="undecided", rests_on=(), reason=doubt)
        return replace(result, example=found)

    def _premises(self, used: Iterable[Claim]) -> tuple[Claim, ...]:
        behind = ((*[claim] * (claim.kind != "checked"), *self.result_of(claim).rests_on) for claim in used)
        return tuple(dict.fromkeys(premise for premises in behind for premise in premises))
