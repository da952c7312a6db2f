"""Checking a counterexample: its steps must derive each hypothesis, and that the conclusion fails."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from theory import derived
from theory.formula.binding import always
from theory.formula.domain import conditions, is_integer
from theory.formula.sorts import free_variables as sorted_variables
from theory.formula.sorts import sort_of, spaces
from theory.formula.syntax import REAL
from theory.formula.tree import Expr, conjunction, contracted, make, negate, number, variable
from theory.ledger.claim import SUPPORTING, Claim, Use, Witness, applied
from theory.ledger.derive import Derivation, Ending
from theory.ledger.doubts import derivation_doubt
from theory.ledger.obligations import Line
from theory.ledger.reading import substitution
from theory.ledger.scope import Scope
from theory.ledger.unions import chance
from theory.ledger.vocabulary import free_variables
from theory.proof.certificate import Certificate
from theory.proof.logic.statement import meant, whole_valued
from theory.proof.logic.theorem import Theorem


@dataclass(frozen=True)
class Refutation:
    """A witness and its checking. `verdict` is refuted or undefined, or undecided if the checking failed."""

    verdict: str
    values: Mapping[str, Expr]
    model: str = ""
    lines: tuple[Line, ...] = ()
    certificate: Certificate | None = None


@dataclass(frozen=True)
class Setting:
    """What a construction `needs` of its parameters, and the `facts` about what it makes."""

    needs: tuple[Expr, ...] = ()
    facts: tuple[Expr, ...] = ()


class WitnessCheck:
    def __init__(self, claim: Claim, new_derivation: Callable[..., Derivation], stop_early: bool) -> None:
        self.claim, self.new_derivation, self.stop_early = claim, new_derivation, stop_early
        self.words, self.statement = claim.paper.terms, claim.general.substitute(claim.constant_values)

    def run(self, witness: Witness) -> tuple[Refutation, list[Claim]]:
        outer = self._outer_scope()
        use = Use(witness.within) if isinstance(witness.within, Claim) else witness.within
        scope, setting = self._inner_scope(outer, witness, use)
        values = self._values(scope, witness)
        chosen = {name: value for name, value in values.items() if not _is_given(scope, name, value)}
        shown = {**scope.names, **{name: scope.shortened(value) for name, value in chosen.items()}}
        statement = self.claim.general.substitute(values)
        for name in (name for name in values if name in scope.variables and name not in self.claim.exists):
            if contracted(values[name]) != scope.variables[name]:
                raise ValueError(f"{name} is constructed here, so the witness must give {name} that very value")
        scope.names = {
            n: v for n, v in {**values, **statement.names, **scope.names}.items() if n not in scope.variables
        }
        failure = None if witness.undefined else statement.failure
        # With no result that may fail, there is no union bound to take: the steps bound the probability themselves.
        is_direct = failure is None or (scope.everywhere and all(c.failure is None for c in applied(witness.uses)))
        scope.events, scope.in_argument = (None, False) if is_direct else ([], True)
        derivation = self.new_derivation()
        hypotheses = [always(h) if self.statement.everywhere else h for h in statement.hypotheses]
        whole = [whole_valued(values[name]) for name in sorted(self.claim.whole & set(values))]
        opposite = negate(statement.conclusion)
        if self.statement.everywhere and failure is None:
            opposite = negate(always(statement.conclusion))
        met = [*(c for h in hypotheses for c in conditions(h)), *hypotheses, *whole]
        broken = conditions(statement.conclusion) if failure is None else [make(">", chance(opposite), failure)]
        sides = [c for side in statement.formulas[len(hypotheses) :] for c in conditions(side)]
        wanted = conjunction(*met, *([make("not", conjunction(*sides))] if witness.undefined else broken))
        wanted = wanted if witness.undefined or failure is not None else conjunction(wanted, opposite)

        def show(last: Scope) -> Theorem:
            for name, value in values.items():
                derivation.require_defined(last, value)
                if name in self.claim.whole and sort_of(value) == REAL and not last.is_integer(value):
                    derivation.require(last, is_integer(value), "obligation", "the witness meets")
            for hypothesis in hypotheses:
                derivation.require(last, hypothesis, "obligation", "the witness meets")
            if not witness.undefined:
                return derivation.require(
                    last, broken[0] if is_direct and failure is not None else opposite, "goal", "and yet"
                )
            fails = self._require_undefined(derivation, last, sides)
            last.know(found := derived.logic(make("not", conjunction(*sides)), fails), aside=True)
            return found

        def bound(last: Scope, found: Theorem) -> Theorem:
            if not is_direct:
                last.know(derivation.pay(last, broken[0], found), aside=True)
            return derived.gather(wanted, derivation.quietly(last, wanted))

        positive = conjunction(*(make(">", variable(name), 0) for name in self.claim.exists))
        made, needs = conjunction(*setting.facts), conjunction(*setting.needs)

        def steps() -> Theorem:
            if use is not None:
                verdict = derivation.verdict_of(use.claim)
                derivation.used.append(use.claim)
                derivation.note("use", f"within {use.claim.id}", made, holds=verdict in SUPPORTING, claim=use.claim.id)
            # What the construction needs is shown before anything of it is known.
            possible = derived.gather(needs, derivation.require(outer, needs, "obligation", "needs"))
            broken = derived.suppose(made, derivation.run(scope, witness.uses, Ending(show, bound)))
            return derived.suppose(positive, derived.join(possible, broken))

        refutation = make("implies", positive, conjunction(needs, make("implies", made, wanted)))
        derivation.checked(steps, refutation, self.words)
        if derivation.holds and not self.stop_early and (doubt := derivation_doubt(derivation)):
            derivation.note("obligation", "a witness needs facts that agree", None, holds=False, detail=doubt)
        verdict = "undecided" if not derivation.holds else "undefined" if witness.undefined else "refuted"
        return Refutation(verdict, shown, witness.model, tuple(derivation.lines)), derivation.used

    def _outer_scope(self) -> Scope:
        scope = Scope(self.words, {name: variable(name) for name in self.claim.exists}, opened=self.claim.paper.opened)
        scope.everywhere = self.statement.everywhere
        for name in self.claim.exists:
            scope.grant(scope.formula(f"{name} > 0"))
        return scope

    def _inner_scope(self, outer: Scope, witness: Witness, use: Use | None) -> tuple[Scope, Setting]:
        if use is not None and not use.claim.constructs:
            raise ValueError(f"within= takes a claim that constructs something, which {use.claim.id} does not")
        scope, made = outer.child(), use.claim.constructs if use else ()
        letters = sorted_variables(*use.claim.general.formulas) if use else {}
        for name in made:
            scope = scope.with_variable(letters[name], use is not None and name in use.claim.whole)
        for name, text in witness.let.items():
            scope.name(name, text)
        if use is None:
            return scope, Setting()
        values = substitution(scope, use)
        if set(use.at) & set(made) or free_variables(*values.values()) & set(made):
            raise ValueError(f"what {use.claim.id} constructs cannot be given a value, or be used in one")
        for name in (name for name, value in values.items() if spaces(value)):
            raise ValueError(f"{name} is fixed before the spaces are chosen, so it cannot speak of vectors or outcomes")
        outer.names = {name: value for name, value in scope.names.items() if value.variables().isdisjoint(made)}
        whole = {name: whole_valued(values.get(name, letters[name])) for name in sorted(use.claim.whole & set(letters))}
        needs = [
            *(c for value in values.values() for c in conditions(value)),
            *(whole[n] for n in whole if n in values),
        ]
        needs += meant(hypothesis.substitute(values) for hypothesis in use.claim.hypotheses)
        facts = [whole[name] for name in whole if name in made]
        facts += meant(conclusion.substitute(values) for conclusion in use.claim.conclusions)
        scope.everywhere |= use.claim.general.everywhere
        scope.know(derived.assume(conjunction(*facts)))
        return scope, Setting(tuple(needs), tuple(facts))

    def _values(self, scope: Scope, witness: Witness) -> dict[str, Expr]:
        claim = self.claim
        if set(witness.at) != claim.variables:
            raise ValueError(f"a witness must give values for exactly these: {', '.join(sorted(claim.variables))}")
        values = {
            name: scope.term(text, claim.declared.get(name, variable(name)).tag) for name, text in witness.at.items()
        }
        for name, value in values.items():
            if scope.names.get(name, value) != value:
                raise ValueError(f"the witness gives {name} one meaning in let and another in at")
            # It would be read at each outcome in turn, where the claim speaks of one value for all of them.
            if self.words.is_random(value) and (claim.failure is not None or self.statement.everywhere):
                raise ValueError(f"the witness for {name} must not be random")
            # A construction may choose its spaces after the constants.
            may_follow = free_variables(value) or (witness.within is not None and spaces(value))
            if may_follow and any(name in constant.depends for constant in claim.exists.values()):
                raise ValueError(f"the constants depend on {name}, so the witness must fix it before they are chosen")
        return values

    def _require_undefined(self, derivation: Derivation, scope: Scope, sides: list[Expr]) -> Theorem:
        """Some condition of definedness fails. Unless a step says which, it is found by trying each in turn."""
        for candidate in sorted(map(negate, sides), key=lambda each: scope.theorem(each) is None):
            trial = self.new_derivation(stop_early=False)
            trial.is_trial = True
            trial.require(scope.child(), candidate, "goal", "")
            if trial.holds:
                break
        else:
            candidate = make("<", number(1), 0)
        return derivation.require(scope, candidate, "goal", "and yet a side is undefined, since")


def _is_given(scope: Scope, name: str, value: Expr) -> bool:
    """By an abbreviation, or by the construction that the witness lies within."""
    return name in scope.names or contracted(value) == scope.variables.get(name)
