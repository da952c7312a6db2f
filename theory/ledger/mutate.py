"""Damaged copies of a claim. A ledger that can fail gives none of them the original's verdict."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from theory.formula.domain import rational_value
from theory.formula.tree import Expr, conjuncts, make, negate, variable
from theory.ledger.claim import Claim, Use
from theory.ledger.damage import Damage, damaged, opened_by
from theory.ledger.obligations import NO_INTEGRAL, Line
from theory.ledger.source import Source
from theory.ledger.steps import NESTED, Step
from theory.ledger.verdicts import Ledger, Result
from theory.ledger.vocabulary import Definition, free_variables

KINDS = {
    "tighten": "a constant tightened",
    "result": "a used result removed",
    "hypothesis": "a hypothesis removed",
    "union": "a union bound dropped",
    "swap": "one object swapped for another",
    "negate": "the conclusion negated",
    "definition": "a definition damaged",
}
_OTHER = "another_object"


@dataclass(frozen=True)
class Mutant:
    kind: str
    change: str
    original: Claim
    variant: Claim

    def judge(self, ledger: Ledger, timeout: float | None = None) -> tuple[str, Line | None]:
        """Whether it `survived`, was `broken` or was merely left `unproved`; and the step at which it stopped.

        It is broken only by a checked counterexample, or by an integral that nothing shows to exist. A search that
        times out or dies leaves it unproved.
        """
        return _outcome(ledger.variant_result(self.variant, self.original, timeout), ledger.result(self.original))


def _outcome(result: Result, original: Result) -> tuple[str, Line | None]:
    if result.verdict == original.verdict or result.holds:
        return "survived", None
    step = next(iter(result.open_obligations), None)
    has_point = result.witness is not None or (step is not None and step.certificate is not None)
    return "broken" if has_point or (step is not None and step.detail == NO_INTEGRAL) else "unproved", step


@dataclass(frozen=True)
class DefinitionMutant(Mutant):
    """It survives only if each of the `claims` that look into the definition keeps its verdict."""

    damage: Damage
    claims: Sequence[Claim]

    def judge(self, ledger: Ledger, timeout: float | None = None) -> tuple[str, Line | None]:
        for claim in self.claims:
            result = ledger.variant_result(self.damage.claim(claim), claim, timeout, self.damage.originals)
            if (outcome := _outcome(result, ledger.result(claim)))[0] != "survived":
                return outcome
        return "survived", None


def _definition_mutants(claim: Claim) -> Iterator[Mutant]:
    """Each belongs to the first claim that looks into its definition."""
    for name in sorted(opened_by(claim)):
        definition, claims = claim.paper.terms.get(name), _opening(claim.paper).get(name, [])
        if (
            isinstance(definition, Definition)
            and claims[:1] == [claim]
            and (body := damaged(definition.body)) is not None
        ):
            change = f"{definition.signature} defined as {body}"
            yield DefinitionMutant("definition", change, claim, claim, Damage(definition, body), claims)


@lru_cache(maxsize=8)
def _opening(paper: Source) -> dict[str, list[Claim]]:
    found: dict[str, list[Claim]] = {}
    for claim in (entry for entry in paper.entries if isinstance(entry, Claim)):
        for name in opened_by(claim):
            found.setdefault(name, []).append(claim)
    return found


def mutants(result: Result) -> Iterator[Mutant]:
    yield from _definition_mutants(result.claim) if result.as_recorded else ()
    claim = result.claim
    if result.verdict in ("proved", "derived"):
        makers = (_tightened, _without_result, _without_hypothesis, _without_union, _swapped, _negated)
        for kind, maker in zip(KINDS, makers, strict=False):
            yield from (Mutant(kind, change, claim, variant) for change, variant in maker(result))
    elif result.witness is not None and claim.witnesses:
        witness = claim.witnesses[result.refutations.index(result.witness)]
        for use, steps in _edit_each_use(witness.uses, lambda _: []):
            variant = replace(claim, uses=(), witnesses=[replace(witness, uses=steps)])
            yield Mutant("result", f"the witness without {_label(use)}", claim, variant)
        if not witness.undefined:
            variant = replace(claim, uses=(), witnesses=[witness], claim=negate(claim.general.conclusion))
            yield Mutant("negate", "the witness against the opposite conclusion", claim, variant)


Variants = Iterator[tuple[str, Claim]]


def _tightened(result: Result) -> Variants:
    claim = result.claim
    for name, value in claim.too_tight.items():
        if name in claim.constants:
            variant = replace(claim, constants={**claim.constants, name: value})
        else:
            variant = replace(claim, exists={**claim.exists, name: replace(claim.exists[name], value=value)})
        yield f"{name} = {value}", variant


def _without_result(result: Result) -> Variants:
    for use, steps in _edit_each_use(result.claim.uses, lambda _: []):
        # The prover may do without a lemma that it proved itself; what must be needed is what is taken on trust.
        if not use.claim.general.is_scalar:
            yield f"without {_label(use)}", replace(result.claim, uses=steps)


def _without_hypothesis(result: Result) -> Variants:
    claim, hypotheses = result.claim, result.claim.general.hypotheses
    names = {**claim.declared, **claim.general.names}
    with claim.blamed():
        spare = {part for text in claim.spare for part in conjuncts(claim.paper.terms.formula(text, names))}
        if not spare <= set(hypotheses):
            raise ValueError("spare lists something that is not one of its hypotheses")
    for dropped in dict.fromkeys(hypotheses):
        if dropped not in spare:
            # Its variables stay in the statement, so that the steps still read.
            mentions = [make("==", variable(name), variable(name)) for name in sorted(free_variables(dropped))]
            kept = [hypothesis for hypothesis in hypotheses if hypothesis != dropped]
            yield f"without {dropped}", replace(claim, assume=[*kept, *mentions])


def _without_union(result: Result) -> Variants:
    claim = result.claim
    if claim.failure is not None and len(result.unions) and len(spent := result.unions[-1]) > 1:
        mentions = [make("==", variable(name), variable(name)) for name in sorted(claim.variables)]
        for one in dict.fromkeys(spent):
            yield f"paying only {one}", replace(claim, failure=one, assume=[*claim.assume, *mentions])


def _swapped(result: Result) -> Variants:
    claim = result.claim

    def other(use: Use) -> Expr:
        return variable(_OTHER, _objects(use.claim)[0].tag)

    def swap(use: Use) -> list[Step] | None:
        objects = _objects(use.claim)
        return [Use(use.claim, {**use.at, objects[0].name: other(use)})] if objects else None

    for use, steps in _edit_each_use(claim.uses, swap):
        variant = replace(claim, uses=steps, assume=[*claim.assume, make("==", other(use), other(use))])
        yield f"{_label(use)} for another {_objects(use.claim)[0].name}", variant


def _negated(result: Result) -> Variants:
    """Steps that also give the opposite rest on premises that contradict each other or the hypotheses."""
    claim = result.claim
    # An event and its opposite may both fail half of the time.
    is_even = claim.general.failure is not None and 2 * (rational_value(claim.general.failure) or 0) >= 1
    if claim.uses and not is_even:
        yield "the opposite conclusion", replace(claim, claim=negate(claim.general.conclusion))


def _objects(claim: Claim) -> list[Expr]:
    """The variables that terms of its conclusion take first, other than numbers and what is random."""
    nodes = [node for formula in claim.general.formulas for node in formula.walk()]
    numbers = {part for node in nodes if node.op != "call" for part in node.args if part.plain}
    firsts = (node.args[0] for node in claim.general.conclusion.walk() if node.op in ("call", "named") and node.args)
    return [part for part in firsts if part.op == "var" and part.name in claim.variables and part not in numbers]


def _edit_each_use(steps: Sequence[Step], edit: Callable[[Use], list[Step] | None]) -> Iterator[tuple[Use, list[Step]]]:
    for index, step in enumerate(steps):
        before, after = steps[:index], steps[index + 1 :]
        if isinstance(step, Claim | Use):
            use = Use(step) if isinstance(step, Claim) else step
            if (replacement := edit(use)) is not None:
                yield use, [*before, *replacement, *after]
            continue
        for part in NESTED:
            for use, inner in _edit_each_use(getattr(step, part, ()), edit):
                yield use, [*before, replace(step, **{part: inner}), *after]  # type: ignore[type-var]


def _label(use: Use) -> str:
    at = ", ".join(f"{name} = {text}" for name, text in use.at.items())
    return use.claim.id + (f" at {at}" if at else "")
