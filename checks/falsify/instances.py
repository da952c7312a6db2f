"""An experiment: a family of concrete models in which a claim's opaque terms have values."""

import hashlib
from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import Any

from checks.falsify.parameters import Choice, Drawn, Parameter, Point, Real
from checks.falsify.quantities import Draw
from theory.formula.tree import Expr, number
from theory.ledger.claim import Claim
from theory.ledger.statement import Statement


@dataclass(frozen=True)
class Instance:
    """One model. It says nothing of hypotheses or bounds, which are read from the claim.

    `values` has a number or an object for each variable of the claim. `terms` has, for each term and predicate, a
    function of its arguments, or its value if that does not depend on them. `sample(generator, size)` draws the
    outcomes of which `Random` terms are functions. `cost` is the rough time of one draw in microseconds, from which
    the number of draws follows.

    `piloted` says that a pilot simulation has met the hypotheses on estimated terms, so that only confirmations need
    test them. `free` names unspecified constants in terms' arguments that may be given any positive value.
    `says` describes the model, and is shown beside a result.
    """

    values: Mapping[str, Any]
    terms: Mapping[str, Any]
    _: KW_ONLY
    sample: Draw | None = None
    cost: float = 5.0
    piloted: bool = False
    free: tuple[str, ...] = ()
    says: str = ""

    def __post_init__(self) -> None:
        if not self.cost > 0:
            raise ValueError(f"cost must be a positive number of microseconds, got {self.cost!r}")


Build = Callable[..., Instance]


@dataclass(frozen=True)
class Experiment:
    """The ids of some claims, and an instance for each setting of the parameters."""

    claims: tuple[str, ...]
    parameters: Mapping[str, Parameter]
    build: Build

    def completed(self, point: Point) -> Point:
        """A saved point, with the default of each parameter that has been added since."""
        defaults = {name: one.default for name, one in self.parameters.items() if one.default is not None}
        return {
            **dict.fromkeys(name for name in self.parameters if name in point or name in defaults),
            **defaults,
            **point,
        }


def experiment(*claims: Claim | str, **parameters: Parameter) -> Callable[[Build], Experiment]:
    """Attach a function from parameters to an `Instance` to these claims, given as objects or by id.

    The first two numeric parameters are the default axes of `ratio_map`.
    """
    if not claims or not all(isinstance(claim, Claim | str) for claim in claims):
        raise ValueError("an experiment needs its claims first, as in @experiment(my_claim, n=Integer(1, 100))")
    # A bare Hypothesis strategy is told by its methods, so that other experiments need not import Hypothesis.
    parameters = {name: Drawn(one) if hasattr(one, "flatmap") else one for name, one in parameters.items()}
    if not parameters or not all(isinstance(parameter, Real | Choice) for parameter in parameters.values()):
        raise ValueError("an experiment needs at least one parameter, each a Real, Integer, Choice or strategy")
    ids = tuple(claim if isinstance(claim, str) else claim.id for claim in claims)
    return lambda build: Experiment(ids, parameters, build)


@dataclass(frozen=True)
class Subject:
    """All that a worker needs to test one claim.

    `constants` has the claim's unspecified constants, each with the value that the ledger gives it, if any.
    `integers` names the variables that the claim takes to be whole numbers.
    An automatic experiment has a simpler `statement` than its claim, and the `digest` of the full one.
    """

    id: str
    statement: Statement
    constants: Mapping[str, Expr | None]
    expect: str
    experiment: Experiment
    integers: tuple[str, ...] = ()
    digest: str = ""

    @classmethod
    def of(cls, claim: Claim, experiment: Experiment) -> "Subject":
        constants = {name: claim.constant_values[name] if c.value else None for name, c in claim.exists.items()}
        return cls(claim.id, claim.general, constants, claim.expect, experiment, tuple(sorted(claim.whole)))

    @cached_property
    def fingerprint(self) -> str:
        """Changes when the statement does, so that a saved result is never put down to another."""
        formulas = [*self.statement.formulas, *(number(0) if c is None else c for c in self.constants.values())]
        return hashlib.sha256((";".join(map(str, formulas)) + self.digest).encode()).hexdigest()[:16]
