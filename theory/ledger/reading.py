"""The text of a step, as formulas and terms in its scope."""

from collections.abc import Mapping

from theory.formula.binding import INTEGERS, everything, over
from theory.formula.parse import declare
from theory.formula.sorts import free_variables
from theory.formula.tree import Expr, conjunction, make
from theory.ledger.claim import Use
from theory.ledger.scope import Scope
from theory.ledger.steps import Have


def generalised(scope: Scope, step: Have) -> tuple[Expr, list[str]]:
    """The formula of a Have, said of all values of the variables that it fixes, under what it assumes."""
    usual = step.fix.replace(",", " ").split() if isinstance(step.fix, str) else None
    fixed = dict(step.fix) if usual is None else {name: scope.words.given.get(name, "real") for name in usual}  # type: ignore[arg-type]
    letters, whole = declare(fixed)
    for name in (name for name in sorted(whole) if not letters[name].plain):
        raise ValueError(f"fix {name} with real values, and assume that they are whole")
    for letter in letters.values():
        scope = scope.with_variable(letter, letter.name in whole)
    formula = scope.formula(step.formula)
    if step.assume:
        formula = make("implies", conjunction(*map(scope.formula, step.assume)), formula)
    for letter in reversed(letters.values()):
        formula = over("all", letter, INTEGERS if letter.name in whole else everything(letter.tag), formula)
    return formula, list(letters)


def substitution(scope: Scope, use: Use) -> Mapping[str, Expr]:
    result = use.claim
    if unknown := set(use.at) - result.variables:
        known = ", ".join(sorted(result.variables)) or "none"
        raise ValueError(f"{result.id} has no variable {', '.join(sorted(unknown))}; its variables are: {known}")
    if result.paper.terms is not scope.words:
        formulas = (*result.general.formulas, *result.constant_values.values())
        for name, symbol in result.paper.terms.symbols_in(*formulas).items():
            if scope.words.get(name) != symbol:
                raise ValueError(f"{result.id} speaks of {name}, so this paper's terms must include that term")
    if missing := result.variables - {*result.constructs, *use.at, *scope.variables, *scope.names}:
        raise ValueError(f"using {result.id} needs a value for {', '.join(sorted(missing))}; give it with .at(...)")
    sorts = {name: each.tag for name, each in free_variables(*result.general.formulas).items()}
    return {
        name: scope.term(use.at.get(name, name), sorts[name])
        for name in sorted(result.variables - set(result.constructs))
    }
