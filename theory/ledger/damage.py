"""A paper's claims, read again with one of its definitions damaged."""

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import replace
from functools import cache
from typing import Any

from theory.formula.sorts import sort_of
from theory.formula.syntax import TRUTH
from theory.formula.tree import Expr, make
from theory.ledger.claim import Claim, Use, Witness
from theory.ledger.source import Source
from theory.ledger.steps import NESTED, Step, Unfold
from theory.ledger.vocabulary import Definition

_PAIRS = [("sup", "inf"), ("greatest", "least"), ("<=", ">="), ("<", ">"), ("all", "any"), ("+", "-"), ("max", "min")]
_OPPOSITE = {**dict(_PAIRS), **{second: first for first, second in _PAIRS}}


def damaged(body: Expr) -> Expr | None:
    """With the first of its extremes, comparisons, quantifiers and signs turned round; or else negated as a whole."""
    for op in (op for pair in _PAIRS for op in pair):
        if found := [part for part in body.walk() if part.op == op]:
            return body.rewrite({found[-1]: make(_OPPOSITE[op], *found[-1].args)}.get)
    if isinstance(sort := sort_of(body), tuple):
        return None
    return make("not", body) if sort == TRUTH else -body


def opened_by(claim: Claim) -> set[str]:
    """The defined terms that its steps look into."""
    steps = [*claim.uses, *(step for witness in claim.witnesses for step in witness.uses)]
    named = {name for step in _throughout(steps) if isinstance(step, Unfold) for name in step.names}
    if claim.paper.opened is not None or named or claim.kind != "checked":
        return named
    return {part.name for formula in claim.general.formulas for part in formula.walk() if part.op == "named"}


def _throughout(steps: Sequence[Step]) -> Iterator[Step]:
    for step in steps:
        yield step
        for part in NESTED:
            yield from _throughout(getattr(step, part, ()))


class Damage:
    """`originals` gives, for each result that a claim of the damaged paper uses, the one that it was made from."""

    def __init__(self, definition: Definition, body: Expr) -> None:
        self.originals: dict[Claim, Claim] = {}

        @cache
        def paper(source: Source) -> Source:
            other = copy(source)
            other.terms = source.terms.redefined(definition, body)
            return other

        self._paper = paper

    def claim(self, claim: Claim) -> Claim:
        witnesses = [self._witness(witness) for witness in claim.witnesses]
        return replace(claim, paper=self._paper(claim.paper), uses=self._steps(claim.uses), witnesses=witnesses)

    def _witness(self, witness: Witness) -> Witness:
        return replace(witness, uses=self._steps(witness.uses), within=witness.within and self._step(witness.within))

    def _steps(self, steps: Sequence[Step]) -> list[Step]:
        return [self._step(step) for step in steps]

    def _step(self, step: Any) -> Any:
        """A used result is granted in its damaged form, so that only this claim's own steps are on trial."""
        if isinstance(step, Use):
            return Use(self._step(step.claim), step.at)
        if isinstance(step, Claim):
            self.originals[granted := replace(step, paper=self._paper(step.paper))] = step
            return granted
        nested = {part: self._steps(getattr(step, part)) for part in NESTED if getattr(step, part, ())}
        return replace(step, **nested) if nested else step
