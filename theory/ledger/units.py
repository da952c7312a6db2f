"""Claims that a bound changes rightly with the units of its quantities."""

from collections.abc import Mapping
from typing import Any, cast

from theory.formula.tree import RELATIONS, Expr, make, variable
from theory.ledger.claim import Claim
from theory.ledger.paper import Paper
from theory.ledger.vocabulary import calls, free_variables


def units(claim: Claim, powers: Mapping[str, str | int], degree: str | int, **fields: Any) -> Claim:
    """`ID.units`: multiplying each named quantity by `unit**power` multiplies the right side by `unit**degree`.

    The side is read from `claim` itself. A key of `powers` is a variable or an opaque term such as "radius(K)".
    """
    words, statement, unit = claim.paper.terms, claim.statement, variable("unit")
    if statement.conclusion.op not in RELATIONS:
        raise ValueError(f"{claim.id}: units needs a conclusion that is one comparison")

    def scalar(expr: Expr) -> Expr:
        return expr.rewrite(lambda node: variable(stand_ins[node]) if node in stand_ins else None)

    bound = statement.conclusion.args[1]
    stand_ins = {node: f"{node.name.rpartition(':')[2]}_{index}" for index, node in enumerate(calls(bound), 1)}
    present = free_variables(*statement.formulas)
    if taken := present & {unit.name, *stand_ins.values()}:
        raise ValueError(f"{claim.id}: units needs the name {min(taken)} for itself; rename that variable")
    if unknown := free_variables(*(words.term(key, statement.names) for key in powers)) - present:
        raise ValueError(f"{claim.id} has no variable {', '.join(sorted(unknown))} to scale")
    factors = {scalar(words.term(key, statement.names)): unit ** words.term(power, {}) for key, power in powers.items()}
    bound = scalar(bound)
    names = free_variables(bound)
    hypotheses = [h for h in map(scalar, statement.hypotheses) if not calls(h) and h.variables() <= names]
    positive = [variable(name) for name in sorted(names & {*stand_ins.values(), *claim.exists})]
    domain = [*hypotheses, *(make(">", term, 0) for term in (unit, *positive)), make("==", bound, bound)]
    rescaled = bound.rewrite(lambda node: factors[node] * node if node in factors else None)
    scaled = ", ".join(f"{key} by unit^{power}" for key, power in powers.items())
    defaults = {"place": claim.place, "says": f"Multiplying {scaled} multiplies the bound by unit^{degree}."}
    return cast(Paper, claim.paper).claim(
        f"{claim.name}.units",
        assume=domain,
        spare=domain,
        integers=[name for name in claim.integers if name in names],
        claim=make("==", rescaled, unit ** words.term(degree, {}) * bound),
        **{**defaults, **fields},
    )
