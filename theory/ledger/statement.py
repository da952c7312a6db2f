"""What a claim says, as formulas."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from theory.formula.binding import is_random
from theory.formula.domain import conditions
from theory.formula.tree import Expr, conjunction
from theory.ledger.vocabulary import is_declared_random, is_elementary


@dataclass(frozen=True)
class Statement:
    """Hypotheses and conclusion with every abbreviation written out; `names` holds the abbreviations.

    With a `failure`, the conclusion is an event that fails with at most that probability.
    """

    hypotheses: tuple[Expr, ...]
    conclusion: Expr
    failure: Expr | None
    names: Mapping[str, Expr]

    @property
    def formulas(self) -> list[Expr]:
        return [*self.hypotheses, self.conclusion, *([] if self.failure is None else [self.failure])]

    @property
    def is_scalar(self) -> bool:
        return self.failure is None and all(formula.plain for formula in self.formulas)

    @property
    def is_elementary(self) -> bool:
        """Whether it has only arithmetic, integrals and opaque terms."""
        return all(map(is_elementary, self.formulas))

    @property
    def everywhere(self) -> bool:
        """Whether each formula speaks of all outcomes. With only opaque random terms, all speak of each in turn."""
        return any(map(is_declared_random, self.formulas))

    @property
    def event(self) -> Expr:
        """What fails with at most the failure probability. With opaque random terms, that includes being defined."""
        needs = [condition for condition in conditions(self.conclusion) if is_random(condition)]
        return conjunction(*needs, self.conclusion) if needs and not self.everywhere else self.conclusion

    def substitute(self, values: Mapping[str, Expr]) -> Statement:
        return Statement(
            tuple(hypothesis.substitute(values) for hypothesis in self.hypotheses),
            self.conclusion.substitute(values),
            None if self.failure is None else self.failure.substitute(values),
            {name: value.substitute(values) for name, value in self.names.items()},
        )
