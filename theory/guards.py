"""Guards against statements that are true as the checker reads them and false as a person would.

`prove` and the ledger both apply them. They can only withhold a verdict, so no proof rests on them.
"""

from collections.abc import Callable, Iterable, Sequence

from theory.formula.domain import conditions, rational_value
from theory.formula.parse import FormulaError
from theory.formula.tree import CONSTANTS, RELATIONS, Expr, conjuncts, negate

CONTRADICTION = "the assumptions contradict each other (or are nowhere defined), so they are not used"
MAX_EXPONENT = 10**6
_INFINITIES = frozenset({"inf", "Inf", "infty", "infinity", "Infinity", "oo"})

Needs = Callable[[Expr], list[Expr]]


def require_plain(expr: Expr) -> None:
    """Refuse infinity read as a variable, and powers too large to compute."""
    if names := sorted(expr.variables() & _INFINITIES):
        raise FormulaError(f"{names[0]} would be a real variable; for no bound, leave the comparison out")
    for node in expr.walk():
        if node.op == "**" and _is_number(node.args[1]) and _is_huge(node.args[1]):
            raise FormulaError(f"the exponent {node.args[1]} is beyond the limit of {MAX_EXPONENT} in size")


def require_no_constant_as_variable(assumption: Expr) -> None:
    """Whoever assumes `e > 0` or `0 < pi < 1` means a variable."""
    for comparison in assumption.walk():
        if comparison.op in RELATIONS and _is_number(comparison):
            for name in (node.op for node in comparison.walk() if node.op in CONSTANTS):
                value = {"e": "2.718", "pi": "3.141"}[name]
                raise FormulaError(
                    f"{name} is the number {value}..., so {comparison} assumes nothing of a variable; "
                    "give the variable another name, or leave the comparison out"
                )


def lost_alternative(
    assumptions: Iterable[Expr], follows: Callable[[Expr, Sequence[Expr]], bool], needs: Needs = conditions
) -> str:
    """`x <= 0 or log(x) < 1` is defined only for x > 0, so a proof from it says less than a reader would think.

    `follows(goal, facts)` is the prover, and `needs` lists the conditions under which a formula is defined.
    """
    facts = [fact for assumption in assumptions for fact in conjuncts(_positive(assumption))]
    plain = [fact for fact in facts if fact.op != "or"]
    for fact in facts:
        shared = always_needed(fact, needs)
        for condition in needs(fact):
            if condition not in shared and not follows(condition, [*plain, *shared]):
                return (
                    f"the assumption {fact} is defined only where {condition}, which may leave out part of an "
                    "alternative; prove the claim for each alternative separately"
                )
    return ""


def always_needed(formula: Expr, needs: Needs = conditions) -> list[Expr]:
    """The conditions of definedness that hold whichever alternative is the true one."""
    formula = _positive(formula)
    if formula.op not in ("and", "or"):
        return needs(formula)
    parts = [always_needed(part, needs) for part in formula.args]
    return [c for c in needs(formula) if (any if formula.op == "and" else all)(c in part for part in parts)]


def _positive(formula: Expr) -> Expr:
    """With `not` pushed inwards, as far as the predicates."""
    if formula.op == "not" and (opposite := negate(formula.args[0])) != formula:
        return _positive(opposite)
    return formula.with_args(tuple(map(_positive, formula.args))) if formula.op in ("and", "or") else formula


def _is_number(expr: Expr) -> bool:
    return expr.plain and not expr.variables()


def _is_huge(exponent: Expr) -> bool:
    if (literal := rational_value(exponent)) is not None:
        return abs(literal) > MAX_EXPONENT
    from theory.formula.floating import evaluate

    return bool(abs(evaluate(exponent, {})) > MAX_EXPONENT)
