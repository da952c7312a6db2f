"""The one test that a derivation must pass. The steps that built it are not trusted."""

from collections.abc import Collection

from theory.formula.tree import Expr
from theory.ledger.scope import DECLARED
from theory.proof.checker import confirm
from theory.proof.logic.theorem import Theorem
from theory.proof.problem import CertificateError


def require_derivation(theorem: Theorem, formula: Expr, used: Collection[Expr]) -> None:
    """It ends in the formula, and takes on trust only the results used and what the paper's terms declare."""
    if theorem.hypotheses or theorem.formula != formula:
        raise CertificateError(
            f"they show {theorem.formula}, assuming {', '.join(map(str, theorem.hypotheses)) or 'nothing'}"
        )
    lines = theorem.ancestors()
    for line in lines:
        if line.rule == "premise" and line.formula not in used and line.name != DECLARED:
            raise CertificateError(f"they take {line.formula} on trust")
    confirm(lines)
