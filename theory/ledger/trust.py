"""The one test that a derivation must pass. The steps that built it are not trusted."""

from collections.abc import Collection

from theory.formula.binding import HERE, INTEGERS, OUTCOMES, is_random, over
from theory.formula.tree import Expr, make, negate
from theory.ledger.claim import is_unspecified
from theory.ledger.vocabulary import Term, Vocabulary
from theory.proof.checker import confirm
from theory.proof.logic.theorem import Theorem
from theory.proof.problem import CertificateError


def require_derivation(theorem: Theorem, formula: Expr, used: Collection[Expr], words: Vocabulary) -> None:
    """It ends in the formula, and takes on trust only the results used and what the paper's terms declare."""
    if theorem.hypotheses or theorem.formula != formula:
        raise CertificateError(
            f"they show {theorem.formula}, assuming {', '.join(map(str, theorem.hypotheses)) or 'nothing'}"
        )
    lines = theorem.ancestors()
    for line in lines:
        if line.rule == "premise" and line.formula not in used and not _is_declared(line.formula, words):
            raise CertificateError(f"they take {line.formula} on trust")
    confirm(lines)


def _is_declared(formula: Expr, words: Vocabulary) -> bool:
    """An unspecified constant is positive, a count is whole, and a term with `fails` is that probability."""
    if not formula.args or (term := formula.args[0]).op != "call":
        return False
    if is_unspecified(term):
        return formula == make(">", term, 0)
    if not isinstance(symbol := words.get(term.name), Term):
        return False
    if formula == make("in", term, INTEGERS):
        return symbol.integer
    if not symbol.fails or is_random(term):
        return False
    event = words.event(symbol).substitute(dict(zip(symbol.parameters, term.args, strict=True)))
    return formula == make("==", term, over("Pr", HERE, OUTCOMES, negate(event)))
