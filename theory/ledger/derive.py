"""Runs the steps of a derivation. Each step applies the checker's rules, so none of this has to be trusted."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from theory import derived
from theory.formula.binding import (
    HERE,
    INFINITY,
    INTEGERS,
    OUTCOMES,
    TRUE,
    always,
    at,
    function,
    is_random,
    over,
)
from theory.formula.domain import conditions, is_integer, nonempty
from theory.formula.sorts import is_whole, sort_of
from theory.formula.syntax import OUTCOME, REAL, TRUTH
from theory.formula.tree import Expr, conjunction, conjuncts, make, negate, variable
from theory.ledger.claim import SUPPORTING, Claim, Use
from theory.ledger.integrals import antiderivative_rule
from theory.ledger.obligations import KNOWN as KNOWN
from theory.ledger.obligations import Line as Line
from theory.ledger.obligations import Obligations
from theory.ledger.pointwise import bounded_extreme, pointwise_rule
from theory.ledger.reading import generalised, substitution
from theory.ledger.scope import DECLARED, Event, Scope, is_sure, shorten
from theory.ledger.steps import Cases, Have, Induction, Integrate, Let, Obtain, Pointwise, Same, Step, Unfold, Unlikely
from theory.ledger.unions import chance, total, union_bound
from theory.ledger.vocabulary import Definition, Term, is_elementary
from theory.proof.logic.theorem import Theorem, chosen

# The cases that lead to a point of a derivation: for each split, its line and the side taken.
Path = tuple[tuple[int, bool], ...]


@dataclass(frozen=True)
class Ending:
    """How a list of steps ends. `show` proves what is wanted of one outcome; `bound` then pays for the events taken."""

    show: Callable[[Scope], Theorem]
    bound: Callable[[Scope, Theorem], Theorem] = lambda _, theorem: theorem


class Derivation(Obligations):
    def __init__(self, *arguments: object, **options: object) -> None:
        super().__init__(*arguments, **options)  # type: ignore[arg-type]
        self.unions: list[tuple[Expr, ...]] = []
        self.ends: list[tuple[Path, Scope]] = []
        self._path: Path = ()

    def run(self, scope: Scope, steps: Sequence[Step], ending: Ending) -> Theorem:
        if not isinstance(steps, list | tuple):
            raise ValueError(f"steps must be in a list; got {steps!r}")
        for index, step in enumerate(steps):
            match step:
                case Cases():
                    if index + 1 < len(steps):
                        raise ValueError("Cases must be the last step of its list; wrap it in Have(..., by=[...])")
                    return self._cases(scope, step, ending)
                case Claim() | Use():
                    self._use(scope, step if isinstance(step, Use) else Use(step))
                case Let():
                    for name, text in step.names.items():
                        earlier = scope.abbreviations()
                        scope.name(name, text)
                        self._note_name(name, shorten(scope.names[name], earlier))
                case Have():
                    self._have(scope, step)
                case Obtain():
                    return self._obtain(scope, step, lambda inner: self.run(inner, steps[index + 1 :], ending))  # noqa: B023
                case Unfold():
                    for name in (name for name in step.names if not isinstance(scope.words.get(name), Definition)):
                        raise ValueError(f"Unfold takes the names of defined terms, which {name!r} is not")
                    scope.opened = frozenset({*(scope.opened or ()), *step.names})
                case Induction():
                    self._induction(scope, step)
                case Same():
                    self._same(scope, step)
                case Integrate():
                    self._integrate(scope, step)
                case Pointwise():
                    self._pointwise(scope, step)
                case Unlikely():
                    self._unlikely(scope, step)
                case _:
                    raise ValueError(f"{step!r} is not a step; an intermediate fact is written Have('...')")
        theorem = ending.bound(scope, ending.show(scope))
        self.ends.append((self._path, scope))
        return theorem

    def _note_name(self, name: str, value: Expr) -> None:
        is_value = sort_of(value) in (REAL, "vector")
        self.note(
            "let",
            "let" if is_value else f"let {name} be",
            make("==", variable(name, sort_of(value)), value) if is_value else value,
        )

    def shown(self, scope: Scope, formula: Expr, role: str, text: str, only: Sequence[Expr] | None = None) -> Theorem:
        """The formula together with its conditions of definedness."""
        return derived.join(self.require(scope, formula, role, text, only), self.require_defined(scope, formula))

    def pay(self, scope: Scope, target: Expr, shown: Theorem) -> Theorem:
        """A bound `Pr(...) <= p` or `Pr(...) > p`, from what was shown on the events taken, by a union bound."""
        events = scope.events or []
        self.unions.append(tuple(event.failure for event in events))
        spent, limit = total(self.unions[-1]), target.args[1]
        within = make("<=", spent, limit) if target.op == "<=" else make(">", 1 - spent, limit)
        budget = self.require(scope, within, "goal", "by a union bound")
        return union_bound(target, at(target.args[0].args[1], HERE), shown, events, budget)

    def _use(self, scope: Scope, use: Use) -> None:
        result = use.claim
        if result.constructs:
            raise ValueError(f"{result.id} constructs a model, so it may stand only as a witness's within=")
        values = substitution(scope, use)
        constants = [value.substitute(values) for value in result.constant_values.values()]
        statement = result.general.substitute(result.constant_values).substitute(values)
        if any(map(is_random, statement.formulas)):
            scope.words.require_no_mean(*statement.formulas, *scope.facts)
        if statement.failure is not None:
            if scope.events is None and not scope.everywhere:
                raise ValueError(
                    f"{result.id} holds only with some probability, so it may be used only in a claim with failure= "
                    "or in Unlikely, and there not inside Have or a random case"
                )
            if any(map(is_random, values.values())):
                raise ValueError(f"{result.id} holds with some probability for fixed values, but a random one is given")
        verdict = self.verdict_of(result)
        self.used.append(result)
        where = ", ".join(f"{name} = {text}" for name, text in use.at.items())
        failure = None if statement.failure is None else scope.shortened(statement.failure)
        self.note(
            "use",
            f"by {result.id}" + f" at {where}" * bool(where),
            scope.shortened(statement.conclusion),
            holds=verdict in SUPPORTING,
            detail=verdict + f"; fails with probability at most {failure}" * (failure is not None),
            claim=result.id,
            failure=failure,
        )
        with self.nested(applying=result.id):
            for name, value in values.items():
                if value.op != "lambda":
                    self.require_defined(scope, value)
                if name in result.whole and sort_of(value) == REAL and not scope.is_integer(value):
                    whole = is_integer(value) if is_elementary(value) else make("in", value, INTEGERS)
                    self.require(scope, whole, "obligation", "needs")
            for constant in constants:
                scope.know_constants(constant)
            for hypothesis in result.hypotheses:
                self.require(scope, hypothesis.substitute(values), "obligation", "needs")
            rule = derived.substitute(Theorem("premise", terms=(result.formula,), name=result.id), values)
            conclusion = derived.detach(rule, self.quietly(scope, rule.formula.args[0]))
        scope.know(conclusion, aside=True)
        scope.know(derived.gather(conjunction(*(make(">", constant, 0) for constant in constants)), conclusion))
        stated = derived.gather(conjunction(*(part.substitute(values) for part in result.conclusions)), conclusion)
        if statement.failure is None or scope.everywhere:
            for part in derived.parts(stated):
                scope.know(part)
        if statement.failure is not None and scope.events is not None:
            event = result.general.substitute(result.constant_values).event.substitute(values)
            scope.events.append(Event(event, statement.failure, stated))
            scope.know(derived.assume(event), aside=True)
            scope.suppose(statement.conclusion)

    def _have(self, scope: Scope, step: Have) -> None:
        if isinstance(step.using, str):
            raise ValueError(f"using must be a list; write using=[{step.using!r}]")
        formula, letters = generalised(scope, step)

        def show(inner: Scope, goal: Expr) -> Theorem:
            only = None if step.using is None else [p for text in step.using for p in conjuncts(inner.formula(text))]
            for fact in only or ():
                if fact not in inner.facts:
                    self.require(inner, fact, "obligation", "first")
            everywhere = [over("all", HERE, OUTCOMES, fact) for fact in only or () if is_random(fact)]
            with inner.trying(step.at):
                return self.shown(inner, goal, "have", "so", only and [*only, *everywhere])

        if not step.by and not letters:
            show(scope, formula)
            return
        self.note("case", "to show", scope.shortened(formula))
        with self.nested():
            theorem = self._opened(scope.child(), formula, step.by, show, iter(letters))
        scope.know(theorem, aside=True)
        for part in conjuncts(formula):
            scope.know(derived.gather(part, theorem))

    def _opened(
        self,
        scope: Scope,
        goal: Expr,
        steps: Sequence[Step],
        show: Callable[[Scope, Expr], Theorem],
        letters: Iterator[str],
    ) -> Theorem:
        """Run steps to a goal. For `all` they speak of one element, and for `implies` they assume its condition."""
        if goal.op == "all" and goal.args[0] != OUTCOMES:
            domain = goal.args[0]
            has_domain = self.require_defined(scope, domain)
            element = variable(next(letters, goal.args[1].name), sort_of(domain)[1])
            inner = scope.with_variable(element, is_whole(domain, scope.integers))
            if (guard := make("in", element, domain)) != TRUE:
                self.note("case", "for any", scope.shortened(guard))
                inner.suppose(guard)
                for bound in (part for part in conjuncts(guard) if domain.op == "interval"):
                    inner.know(derived.logic(make(f"{bound.op}=", *bound.args), derived.assume(bound)))
            shown = self._opened(inner, at(goal.args[1], element), steps, show, letters)
            needed = conditions(at(goal.args[1], element))
            # A condition that does not mention the element stands alone, if there is sure to be an element.
            alone = [c for c in needed if domain.op == "everything" and element.name not in c.variables()]
            wanted = [*(over("all", element, domain, c) for c in needed if c not in alone), goal]
            general = (derived.generalise(formula, element, shown) for formula in wanted)
            return derived.join(has_domain, derived.gather(conjunction(*alone), shown), *general)
        if goal.op == "implies":
            self.require_defined(scope, goal.args[0])
            inner = scope.child()
            self.note("case", "assuming", scope.shortened(goal.args[0]))
            inner.suppose(goal.args[0])
            shown = self._opened(inner, goal.args[1], steps, show, letters)
            wanted = [*conditions(goal.args[1]), goal.args[1]]
            parts = [derived.suppose(goal.args[0], derived.gather(part, shown)) for part in wanted]
            return derived.join(self.require_defined(scope, goal.args[0]), *parts)
        return self.run(scope, steps, Ending(lambda last: show(last, goal)))

    def _obtain(self, scope: Scope, step: Obtain, rest: Callable[[Scope], Theorem]) -> Theorem:
        formula = scope.formula(step.formula)
        if formula.op != "any":
            raise ValueError(f"Obtain needs 'any(... for x in ...)', and then names x; got {step.formula}")
        self._have(scope, Have(step.formula, by=step.by, at=step.at))
        return self._named(scope, formula, rest)

    def _named(self, scope: Scope, formula: Expr, rest: Callable[[Scope], Theorem]) -> Theorem:
        """The rest of a proof, with a name for an example of what is known to exist."""
        (domain, target), name, value = formula.args, formula.args[1].name, chosen(formula)
        example = derived.detach(Theorem("choose", terms=(formula,)), scope.theorems(formula))
        scope.spent |= {formula, always(formula)}
        if is_random(formula) and not (scope.everywhere and is_sure(example)):
            # On an event there is no example for the other outcomes, so it cannot be a random variable.
            inner, element, letter = scope, value, None
            inner.name(name, value)  # type: ignore[arg-type]
            inner.know(example)
        else:
            letter = variable(name, (OUTCOME, target.tag) if is_random(formula) else target.tag)
            element = at(letter, HERE) if is_random(formula) else letter
            inner = replace(scope.with_variable(letter, is_whole(domain, scope.integers)), events=scope.events)
        facts = conjunction(make("in", element, domain), at(target, element))
        self.note("have", "choose", inner.shortened(facts))
        stated = conjunction(*map(always, conjuncts(facts)))
        if letter is not None:
            inner.suppose(stated)
        for known in (scope.theorem(c) for c in conditions(formula) if c.op == "all" and c.args[0] == domain):
            member = inner.theorems(make("in", element, domain))
            inner.know(derived.instance(known, element, member) if known else member, aside=True)
        with inner.trying([element]):
            self.require_defined(inner, facts)
        body = at(target, element)
        theorem = self._named(inner, body, rest) if body.op == "any" else rest(inner)
        if letter is None:
            return theorem
        general = derived.suppose(conjunction(*sorted(theorem.hypotheses, key=hash)), theorem)
        rule = derived.substitute(general, {name: function(HERE, value) if is_random(formula) else value})
        proofs = [derived.generalise(always(f), HERE, example) for f in conjuncts(example.formula) if is_random(f)]
        return derived.cut(
            derived.detach(rule, derived.assume(rule.formula.args[0])), [*derived.parts(example), *proofs]
        )

    def _induction(self, scope: Scope, step: Induction) -> None:
        formula = scope.formula(step.formula)
        if formula.op != "all" or formula.args[0].op != "range":
            raise ValueError(f"Induction needs 'all(... for k in range(a, b))'; got {step.formula}")
        (start, stop), k = formula.args[0].args, variable(formula.args[1].name)
        claim = at(formula.args[1], k)
        whole = conjunction(*conditions(claim), claim)
        guard = TRUE if stop == INFINITY else make("<", k, stop)
        self.note("case", "by induction", scope.shortened(formula))
        inner = scope.with_variable(k, whole=True)
        inner.suppose(make("in", k, make("range", start, INFINITY)))
        with self.nested():
            first = self._stage(scope.child(), guard, whole, {k.name: start}, step.base, "first")
            inner.know(derived.assume(before := make("implies", guard, whole)), aside=True)
            inner.suppose(guard.substitute({k.name: k + 1}))
            earlier = derived.detach(
                derived.assume(before), derived.logic(guard, inner.theorems(guard.substitute({k.name: k + 1})))
            )
            inner.know(earlier)
            following = self._stage(inner, guard, whole, {k.name: k + 1}, step.step, "next")
        rule = derived.axiom("induction", a=start, P=function(k, before))
        onwards = derived.generalise(conjuncts(rule.formula.args[0])[-1], k, derived.suppose(before, following))
        every = derived.detach(rule, self.quietly(scope, make("in", start, INTEGERS)), first, onwards)
        member = derived.assume(make("in", k, formula.args[0]))
        each = derived.detach(derived.instance(every, k, member), member)
        wanted = [*(over("all", k, formula.args[0], condition) for condition in conditions(claim)), formula]
        scope.know(derived.join(*(derived.generalise(part, k, each) for part in wanted)))

    def _stage(
        self, scope: Scope, guard: Expr, whole: Expr, where: dict[str, Expr], steps: Sequence[Step], word: str
    ) -> Theorem:
        guard, whole = guard.substitute(where), whole.substitute(where)
        needed = {condition for part in conjuncts(whole) for condition in conditions(part)}
        claim = conjunction(*(part for part in conjuncts(whole) if part not in needed))
        self.note("case", word, scope.shortened(claim))
        scope.suppose(guard)

        def show(last: Scope) -> Theorem:
            self.require(last, claim, "have", "so")
            return derived.gather(whole, self.quietly(last, whole))

        with self.nested():
            return derived.suppose(guard, self.run(scope, steps, Ending(show)))

    def _cases(self, scope: Scope, step: Cases, ending: Ending) -> Theorem:
        condition = scope.formula(step.condition)
        self.require_defined(scope, condition)
        # A split on a random condition is made outcome by outcome, so it ends before the union bound.
        pointwise = is_random(condition) and scope.events is not None
        before, split, branches = self._path, len(self.lines), []
        for case, steps in ((condition, step.then), (negate(condition), step.otherwise)):
            self._path = (*before, (split, case is condition))
            inner = scope.child(None if is_random(condition) or scope.events is None else list(scope.events))
            inner.suppose(case)
            self.note("case", "case", scope.shortened(case))
            with self.nested():
                branches.append((self.run(inner, steps, Ending(ending.show) if pointwise else ending), inner))
        self._path = before
        theorem = derived.by_cases(condition, branches[0][0], branches[1][0])
        for _, inner in branches if pointwise else ():
            scope.facts |= {fact: known for fact, known in inner.facts.items() if is_sure(known)}
            scope.side |= {fact: known for fact, known in inner.side.items() if is_sure(known)}
        return ending.bound(scope, theorem) if pointwise else theorem

    def _same(self, scope: Scope, step: Same) -> None:
        known, wanted = (scope.term(text, None) for text in (step.known, step.wanted))
        if not _same_head(known, wanted):
            raise ValueError(f"Same needs two applications of one opaque name; got {step.known} and {step.wanted}")
        link = derived.equal(known, wanted, *self._equal_arguments(scope, known, wanted))
        if sort_of(known) == TRUTH:
            link = derived.across(link, self.require(scope, known, "obligation", "needs"))
        self.note("have", "with equal arguments", scope.shortened(link.formula))
        scope.know(link)

    def _equal_arguments(self, scope: Scope, known: Expr, wanted: Expr) -> Iterator[Theorem]:
        for left, right in zip(known.args, wanted.args, strict=True):
            if left == right:
                self.require_defined(scope, left)
            elif _same_head(left, right) and make("==", left, right) not in scope.facts:
                yield from self._equal_arguments(scope, left, right)
            else:
                yield self.require(scope, make("==", left, right), "obligation", "needs")

    def _integrate(self, scope: Scope, step: Integrate) -> None:
        rule, x, primitive = antiderivative_rule(scope, step)
        self.note("case", "an antiderivative is", primitive)
        with self.nested():
            for need in conjuncts(rule.formula.args[0]):
                if need.op == "all":
                    show = lambda inner, goal: self.shown(inner, goal, "obligation", "needs")  # noqa: E731
                    scope.know(self._opened(scope, need, [], show, iter([x.name])), aside=True)
                elif scope.theorem(need) is None:
                    self.require(scope, need, "obligation", "needs")
        value = self.apply(scope, rule)
        self.note("have", "so", scope.shortened(value.formula.args[-1]))
        scope.know(value)
        self.require_defined(scope, value.formula.args[-1])

    def _pointwise(self, scope: Scope, step: Pointwise) -> None:
        formula = scope.formula(step.formula)
        rule = pointwise_rule(formula)
        if (extreme := bounded_extreme(formula)) is None:
            self.require_defined(scope, formula)
        else:
            with scope.trying(step.at):
                exists = self.shown(scope, nonempty(extreme.args[0]), "obligation", "needs")
            example = derived.detach(Theorem("choose", terms=(nonempty(extreme.args[0]),)), exists)
        everywhere = conjuncts(rule.formula.args[0])[-1]
        binder = next(part for part in formula.walk() if part.args[:1] == everywhere.args[:1] and not part.loose)
        letter = step.variable or binder.args[1].name
        self.note("case", f"comparing at each {letter or 'outcome'}", scope.shortened(formula))
        inner = scope.child()
        is_integral = everywhere.args[0].op == "interval"
        if is_integral and not step.variable and letter != "x" and not inner.has("x") and "x" not in scope.words:
            inner.names["x"] = variable(letter)
        with self.nested():
            show = lambda last, goal: self.shown(last, goal, "have", "so")  # noqa: E731
            scope.know(self._opened(inner, everywhere, step.by, show, iter([letter])), aside=True)
        if extreme is None:
            scope.know(self.apply(scope, rule))
            return
        # The member that the rule needs is of no further use.
        inner = scope.child()
        inner.know(example, aside=True)
        shown = self.apply(inner, rule)
        self.require_defined(scope, formula.args[1])
        for part in (*conditions(extreme)[-2:], formula):
            scope.know(derived.gather(part, shown), aside=part != formula)
        self.require_defined(scope, formula)

    def _unlikely(self, scope: Scope, step: Unlikely) -> None:
        formula = scope.formula(step.formula)
        term = formula.args[0] if formula.op == "<=" else formula
        symbol = scope.words.get(term.name) if term.op == "call" else None
        if isinstance(symbol, Term) and symbol.fails and not is_random(formula):
            event = scope.words.event(symbol).substitute(dict(zip(symbol.parameters, term.args, strict=True)))
            target = make("<=", chance(negate(event)), formula.args[1])
            meaning = [Theorem("premise", terms=(make("==", term, target.args[0]),), name=DECLARED)]
        elif term.op == "Pr" and not is_random(formula):
            event, target, meaning = negate(at(term.args[1], HERE)), formula, []
        else:
            raise ValueError(
                f"Unlikely needs 'Pr(...) <= bound', or a term with fails= for Pr, not random; got {formula}"
            )
        self.require_defined(scope, formula)
        # A fresh argument: what is fixed is assumed anew, so that nothing in it rests on an outcome.
        outer = [theorem for aside in (False, True) for theorem in scope.facts_for(formula, aside).values()]
        inner = replace(scope.child([]), facts={}, side={}, in_argument=True)
        for theorem in (theorem for theorem in outer if not is_random(theorem.formula)):
            inner.know(
                theorem if is_sure(theorem) else derived.assume(theorem.formula), theorem.formula not in scope.facts
            )
        ending = Ending(
            lambda last: self.require(last, event, "have", "so, on these events"),
            lambda last, shown: self.pay(last, target, shown),
        )
        self.note("case", "to show", scope.shortened(formula))
        with self.nested():
            bound = derived.cut(
                self.run(inner, step.by, ending), [theorem for theorem in outer if not is_sure(theorem)]
            )
        scope.know(derived.rewritten(formula, bound, *meaning))


def _same_head(left: Expr, right: Expr) -> bool:
    return left.op == right.op in ("call", "named") and left.name == right.name
