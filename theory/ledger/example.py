"""Nothing holds vacuously: some point must meet a claim's hypotheses, with its opaque terms read as numbers."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

from theory.formula.domain import own_conditions
from theory.formula.sorts import sort_of
from theory.formula.syntax import REAL
from theory.formula.tree import Expr, make, negate, number
from theory.ledger.abstraction import Abstraction
from theory.ledger.oracle import Oracle
from theory.ledger.scope import Scope
from theory.ledger.vocabulary import Term, Vocabulary, open_terms

_FALSE = make("<", number(1), 0)


def find_example(
    scope: Scope, hypotheses: Sequence[Expr], given: Mapping[str, str | int], oracle: Oracle
) -> dict[str, Expr] | str:
    """Values that meet the hypotheses and agree with those `given`, or the reason why there are none."""
    fixed = [make("==", scope.term(name), scope.term(value)) for name, value in given.items()]
    if not hypotheses:
        return {}
    stated = [*fixed, *scope.facts, *hypotheses]
    form = _with_constraints(scope, _FALSE, stated)
    answer = oracle.decide(form.problem(form.facts))
    if answer.verdict == "proved":
        return "its example does not meet its hypotheses" if given else "its hypotheses contradict each other"
    if answer.verdict != "refuted" or answer.certificate is None:
        return "no point was found that meets its hypotheses; give one with example="
    # Objects get numbers too, only to tell them apart; those mean nothing to a reader.
    visible = frozenset().union(*(fact.variables() for fact in Abstraction(scope, _FALSE, stated, {}).facts))
    point = {form.meaning(name): value for name, value in (answer.certificate.witness or {}).items() if name in visible}
    return {str(term): value for term, value in point.items() if not scope.words.is_predicate(term)}


def are_contradictory(scope: Scope, facts: Sequence[Expr], oracle: Oracle) -> bool:
    """Whether a short search proves that no meaning of the opaque terms meets the facts."""
    form = _with_constraints(scope, _FALSE, facts)
    verdict = oracle.glance(form.problem(form.facts)).verdict
    # A contradiction among the short facts is easier to see without the long ones.
    short = [fact for fact in form.facts if len(fact.variables()) <= 3 and fact.op != "or"]
    if verdict == "undecided" and short != form.facts:
        verdict = oracle.glance(form.problem(short)).verdict
    return verdict == "proved"


def find_point(
    scope: Scope, facts: Sequence[Expr], oracle: Oracle, against: Expr = _FALSE
) -> Mapping[str, Expr] | None:
    """Values that meet the facts and break `against`, if a short search finds them."""
    form = _with_constraints(scope, against, facts)
    answer = oracle.glance(form.problem(form.facts), prove=False)
    return answer.certificate.witness if answer.certificate and answer.verdict == "refuted" else None


def _with_constraints(scope: Scope, goal: Expr, facts: Sequence[Expr]) -> Abstraction:
    return Abstraction(scope, goal, [*facts, *_hidden_constraints(facts, scope.words)], {})


def _hidden_constraints(formulas: Sequence[Expr], words: Vocabulary) -> Iterator[Expr]:
    """What is lost when opaque terms become variables: they are functions, of arguments that are defined."""
    applied = dict.fromkeys(node for formula in formulas for node in open_terms(formula) if node.op == "call")
    for call in applied:
        for node in open_terms(call):
            yield from own_conditions(node)
        if isinstance(symbol := words.get(call.name), Term) and symbol.fails:
            yield from (make(">=", call, 0), make("<=", call, 1))
    for one, other in combinations(applied, 2):
        if one.name == other.name and all(
            a == b or sort_of(a) == REAL for a, b in zip(one.args, other.args, strict=True)
        ):
            differ = [make("!=", a, b) for a, b in zip(one.args, other.args, strict=True) if a != b]
            if words.is_predicate(one):
                yield make("or", *differ, make("and", one, other), make("and", negate(one), negate(other)))
            else:
                yield make("or", *differ, make("==", one, other))
