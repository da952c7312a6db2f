"""Reasons to withhold a verdict although every step checks. Each function gives its reason, or "" for none."""

from collections.abc import Iterator, Sequence
from itertools import product

from theory.formula.binding import HERE
from theory.formula.domain import own_conditions
from theory.formula.tree import Expr, conjuncts, make, variable
from theory.guards import always_needed, lost_alternative
from theory.ledger.abstraction import digest
from theory.ledger.claim import Claim, is_unspecified
from theory.ledger.derive import Derivation, Path
from theory.ledger.example import are_contradictory, find_point
from theory.ledger.oracle import Oracle
from theory.ledger.scope import Scope
from theory.ledger.statement import Statement
from theory.ledger.vocabulary import calls, free_variables, open_terms
from theory.proof.logic.statement import meant
from theory.proof.problem import Problem

FALSE = make(">=", 0, 1)


def hypothesis_doubt(scope: Scope, statement: Statement, oracle: Oracle) -> str:
    def follows(goal: Expr, facts: Sequence[Expr]) -> bool:
        return _attempt(scope, facts, goal, oracle).holds

    return lost_alternative(statement.hypotheses, follows, _needs)


def vacuity_doubt(claim: Claim, oracle: Oracle) -> str:
    """Hypotheses about sums, vectors or probability are cleared by a model, or else by a search for a contradiction."""
    problem = Problem(FALSE, claim.problem.assumptions, claim.problem.integers)

    def look() -> str:
        if not claim.is_opaque and oracle.model(problem, thorough=False) is not None:
            return ""
        found = oracle.glance_at(FALSE, conjuncts(claim.formula.args[0]))
        return "its hypotheses contradict each other" * found

    def follows(goal: Expr, facts: Sequence[Expr]) -> bool:
        return oracle.glance_at(goal, meant(facts))

    key = digest([*problem.assumptions, *map(variable, sorted(problem.integers))])
    return (
        (oracle.suspect(key, lambda: look() or lost_alternative(claim.hypotheses, follows)) or "")
        if claim.hypotheses
        else ""
    )


def derivation_doubt(derivation: Derivation) -> str:
    """Facts that contradict each other give any conclusion. One case of a split may well be impossible."""
    oracle = derivation.oracle
    premises = [claim.id for claim in dict.fromkeys(derivation.used) if claim.is_opaque or claim.kind == "argued"]

    def is_contradictory(end: Scope) -> bool:
        facts = [*end.facts, *(make(">=", event.failure, 0) for event in end.events or ())]
        return bool(oracle.suspect(digest(facts), lambda: are_contradictory(end, facts, oracle)))

    def is_split_impossible(path: Path, split: int) -> bool:
        sides = [(*path, (split, side)) for side in (True, False)]
        key = digest([make("or", *end.facts) for at, end in derivation.ends if at[: len(path) + 1] in sides])
        return bool(oracle.suspect(key, lambda: all(map(is_impossible, sides))))

    def is_impossible(path: Path) -> bool:
        splits = {at[len(path)][0] for at, _ in derivation.ends if len(at) > len(path) and at[: len(path)] == path}
        return any(is_contradictory(end) for at, end in derivation.ends if at == path) or any(
            is_split_impossible(path, split) for split in sorted(splits)
        )

    if premises and is_impossible(()):
        return f"the results that it uses ({', '.join(premises)}) contradict each other or what is assumed"
    return ""


def premise_doubt(claim: Claim, scope: Scope, statement: Statement, oracle: Oracle) -> str:
    """What can be held against an argued or cited claim without knowing what its terms mean."""
    for goal, granted, complaint in _obligations(claim, statement):
        trial = _attempt(scope, [*statement.hypotheses, *granted], goal, oracle)
        for line in trial.lines:
            if not line.holds:
                return f"{complaint} {scope.shortened(goal)} ({line.detail})"
    if statement.failure is not None or statement.is_scalar:
        return ""
    facts = [*scope.facts, *statement.hypotheses, statement.conclusion]
    if doubt := oracle.suspect(digest(facts), lambda: _false_arithmetic(scope, statement, oracle)):
        return doubt
    for rival, hypotheses, conclusion in _rivals(claim, statement):
        shared = [*scope.facts, *statement.hypotheses, *hypotheses]
        both = [*shared, statement.conclusion, conclusion]
        if oracle.suspect(
            digest(both),
            lambda: are_contradictory(scope, both, oracle) and find_point(scope, shared, oracle) is not None,  # noqa: B023
        ):
            return f"it contradicts {rival.id}, which gives {conclusion}"
    return ""


def _obligations(claim: Claim, statement: Statement) -> Iterator[tuple[Expr, list[Expr], str]]:
    """The arithmetic that a premise asserts in passing, with what is granted in proving it.

    To write sqrt(variance(X)), or 1/n where n == dim(K), is to say that this quantity is positive. That is granted,
    since no prover could know it, unless the hypotheses give the quantity's range themselves.
    """
    described = free_variables(*filter(_is_opaque, statement.hypotheses))
    ranged = {atoms[0] for h in statement.hypotheses if len(atoms := _atoms(h)) == 1}

    def positive(condition: Expr) -> list[Expr]:
        loose = [a for a in _atoms(condition) if (a.name in described if a.op == "var" else condition.op != "!=")]
        return [make(">", atom, 0) for atom in loose if atom not in ranged and atom.op != "integral"]

    for part in statement.formulas[len(statement.hypotheses) :]:
        throughout = always_needed(part, _needs)
        for condition in _needs(part):
            if condition not in throughout:
                yield condition, [], "one alternative of its conclusion is defined only where"
            elif not any(part.op == "integral" for part in condition.walk()):
                yield condition, positive(condition), "its conclusion is defined only where"
    if statement.failure is not None and not _is_opaque(statement.failure):
        sign = make(">=", statement.failure, 0)
        yield sign, positive(sign), "a probability is never negative, so its failure= needs"
    for part in conjuncts(statement.conclusion) if claim.kind == "argued" else ():
        if not _is_opaque(part) and not (part.variables() and part.variables() <= described):
            yield part, [], "arithmetic is for the prover and cannot be argued, but it states"


def _atoms(expr: Expr) -> list[Expr]:
    """Its variables and opaque terms, without what stands inside those."""
    if expr.op in ("var", "call", "integral"):
        return [expr]
    return list(dict.fromkeys(atom for part in expr.args for atom in _atoms(part)))


def _false_arithmetic(scope: Scope, statement: Statement, oracle: Oracle) -> str:
    """Look for values of the variables at which the conclusion fails whatever the opaque terms are."""
    hypotheses = [*scope.facts, *statement.hypotheses]
    point = find_point(scope, hypotheses, oracle, against=statement.conclusion)
    if point is None:
        return ""
    # An opaque hypothesis may rule out values of its own variables, and of those that are compared with them.
    tied = free_variables(*filter(_is_opaque, statement.hypotheses))
    while (wider := tied | free_variables(*(h for h in statement.hypotheses if h.variables() & tied))) != tied:
        tied = wider
    fixed = [
        make("==", variable(name), value) for name, value in point.items() if name in scope.variables.keys() - tied
    ]
    if not are_contradictory(scope, [*hypotheses, *fixed, statement.conclusion], oracle):
        return ""
    where = ", ".join(f"{name} = {value}" for name, value in (equation.args for equation in fixed))
    return f"its arithmetic is false whatever its terms mean{f', at {where}' if where else ''}"


def _rivals(claim: Claim, statement: Statement) -> Iterator[tuple[Claim, list[Expr], Expr]]:
    """Instances of the paper's earlier premises that speak of the same terms, and apply wherever both can."""
    own = {node for node in open_terms(statement.conclusion) if node.op == "call"}
    heads = {node.name for node in own}
    for rival in claim.paper.entries:
        if rival is claim:
            return
        if not isinstance(rival, Claim) or rival.kind == "checked" or rival.witnesses or rival.failure is not None:
            continue
        if rival.exists or not rival.heads or not rival.general.is_elementary or not rival.heads <= heads:
            continue
        for pattern, term in product(calls(rival.general.conclusion), sorted(own, key=str)):
            values: dict[str, Expr] = {}
            if not _match(pattern, term, values):
                continue
            if not all(values.get(n, variable(n)).name in claim.integers for n in rival.integers):
                continue
            instance = rival.general.substitute(values)
            extra = [h for h in instance.hypotheses if h not in statement.hypotheses]
            if set(calls(instance.conclusion)) <= set(calls(statement.conclusion)) and not (
                extra and any(map(_is_opaque, (*extra, *statement.hypotheses)))
            ):
                yield rival, extra, instance.conclusion
                break


def _match(pattern: Expr, term: Expr, values: dict[str, Expr]) -> bool:
    if pattern.op == "integral" or pattern == HERE:
        return pattern == term
    if pattern.op == "var":
        return values.setdefault(pattern.name, term) == term
    alike = (pattern.op, pattern.name, pattern.value, len(pattern.args)) == (
        term.op,
        term.name,
        term.value,
        len(term.args),
    )
    return alike and all(_match(part, other, values) for part, other in zip(pattern.args, term.args, strict=True))


def _attempt(scope: Scope, facts: Sequence[Expr], goal: Expr, oracle: Oracle) -> Derivation:
    inner, trial = scope.child(), Derivation(oracle, lambda _: "")
    trial.is_trial = True
    for fact in facts:
        inner.grant(fact)
    trial.require(inner, goal, "goal", "")
    return trial


def _needs(formula: Expr) -> list[Expr]:
    """The conditions of definedness, with `I == I` for the existence of an integral."""
    found = (
        [make("==", node, node)] if node.op == "integral" else own_conditions(node) for node in open_terms(formula)
    )
    return list(dict.fromkeys(condition for own in found for condition in own))


def _is_opaque(expr: Expr) -> bool:
    return not all(map(is_unspecified, calls(expr))) or any(part.op == "integral" for part in expr.walk())
