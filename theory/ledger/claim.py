"""A claim: what is stated, where, and how it is to be established or refuted."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from typing import Any

from theory.bridges.notebook import Row, Typeset, listed, setting
from theory.formula.binding import HERE, OUTCOMES, always, expanded, is_random, over
from theory.formula.domain import conditions
from theory.formula.parse import declare
from theory.formula.sorts import free_variables as sorted_variables
from theory.formula.sorts import is_first_order, spaces
from theory.formula.tree import Expr, conjunction, conjuncts, make, negate, variable
from theory.ledger.fault import Fault
from theory.ledger.source import Source
from theory.ledger.statement import Statement
from theory.ledger.steps import NESTED, Step, Value
from theory.ledger.vocabulary import Vocabulary, calls, free_variables, opaque_names
from theory.proof.logic.statement import whole_valued
from theory.proof.problem import Problem

SUPPORTING = ("proved", "derived", "argued", "cited")
VERDICTS = (*SUPPORTING, "refuted", "undefined", "undecided")
_JUSTIFICATION = {"argued": "proof", "cited": "reference"}


class ClaimError(ValueError):
    """A claim that is written wrongly, as opposed to one that is false."""


@dataclass(frozen=True)
class Use(Step):
    """Apply a result. Its hypotheses become obligations, and its conclusion a fact. Written `result.at(s="t/R")`."""

    claim: Claim
    at: Mapping[str, str | int | Expr] = field(default_factory=dict)


@dataclass(frozen=True)
class Borrowed(Value):
    """The unspecified constant of another result, as a value for `let`. Written `result.constant("c")`."""

    claim: Claim
    name: str
    at: Mapping[str, str | int]


@dataclass(frozen=True)
class Exists:
    """An unspecified positive constant that may depend only on `depends`. Without a `value`, one is sought."""

    depends: Sequence[str] = ()
    value: str | Expr | None = None


@dataclass(frozen=True)
class Witness:
    """A counterexample: `uses` must derive each hypothesis at `at`, and that the conclusion fails there.

    Values may mention the claim's unspecified constants, which stay arbitrary, and the names in `let`.
    With `undefined`, what must be derived is that a side of the conclusion is not a real number.
    `within` is a claim that `constructs` random variables or vectors; the values may then mention those.
    """

    at: Mapping[str, str | int | Expr]
    _: KW_ONLY
    model: str = ""
    let: Mapping[str, str | Borrowed] = field(default_factory=dict)
    uses: Sequence[Step] = ()
    undefined: bool = False
    within: Claim | Use | None = None


@dataclass(frozen=True, eq=False, repr=False)
class Claim(Typeset, Step):
    """For all values of its variables that meet `assume`, `claim` holds. Made by `Paper.claim`, `argued`, `cited`."""

    paper: Source
    name: str
    _: KW_ONLY
    claim: str | Expr
    assume: Sequence[str | Expr] = ()
    integers: Sequence[str] = ()
    given: Mapping[str, str] = field(default_factory=dict)
    constants: Mapping[str, str] = field(default_factory=dict)
    let: Mapping[str, str | Borrowed] = field(default_factory=dict)
    exists: Mapping[str, Exists] = field(default_factory=dict)
    failure: str | Expr | None = None
    # With these, it says only that on some probability space, and in some vector space, such things exist.
    constructs: Sequence[str] = ()
    uses: Sequence[Step] = ()
    witnesses: Sequence[Witness] = ()
    example: Mapping[str, Any] = field(default_factory=dict)
    too_tight: Mapping[str, str] = field(default_factory=dict)
    spare: Sequence[str | Expr] = ()
    place: str = ""
    says: str = ""
    reading: str = ""
    restriction: str = ""  # how it differs from what its place prints; shown wherever its verdict is
    proof: str = ""
    reference: str = ""
    expect: str = "holds"
    fault: Fault | None = None
    kind: str = "checked"

    def __post_init__(self) -> None:
        with self.blamed():
            if self.expect not in ("holds", *VERDICTS):
                raise ValueError(f"expect is 'holds' or one of {', '.join(VERDICTS)}; got {self.expect!r}")
            if self.kind not in ("checked", *_JUSTIFICATION):
                raise ValueError(f"there is no kind {self.kind!r}; verdicts are computed")
            if self.kind != "checked" and not getattr(self, _JUSTIFICATION[self.kind]):
                raise ValueError(f"a claim that is {self.kind} needs {_JUSTIFICATION[self.kind]}='...'")
            # Copies, so that a list shared between claims can change without changing this one.
            for option in ("assume", "integers", "uses", "witnesses", "spare", "constructs"):
                if not isinstance(value := getattr(self, option), list | tuple):
                    raise ValueError(f"{option} must be a list; write {option}=[...]")
                object.__setattr__(self, option, list(value))
            for option in ("constants", "let", "exists", "example", "too_tight", "given"):
                if not isinstance(value := getattr(self, option), Mapping):
                    raise ValueError(f"{option} must be a dict; write {option}={{'name': ...}}")
                object.__setattr__(self, option, dict(value))
            if not all(isinstance(constant, Exists) for constant in self.exists.values()):
                raise ValueError("write exists={'c': Exists(depends=[...], value='...')}")
            if not all(isinstance(found, Witness) and isinstance(found.at, Mapping) for found in self.witnesses):
                raise ValueError("write witnesses=[Witness({'x': '1/2'})]")
            if self.constructs and self.witnesses:
                raise ValueError("a construction says that something exists, so no witness can refute it")
            if not isinstance(self.fault, Fault | None):
                raise ValueError("write fault=Fault(grade, explanation, repair=NAME)")
            if unknown := set(self.too_tight) - {*self.constants, *self.exists}:
                raise ValueError(f"too_tight names {', '.join(sorted(unknown))}, which is not one of its constants")
            if self.kind != "checked" and not all(isinstance(lemma, Claim) for lemma in self.uses):
                raise ValueError(f"a claim that is {self.kind} has no checked steps; in uses=, list only its lemmas")

    @property
    def id(self) -> str:
        return f"{self.paper.name}.{self.name}"

    def __repr__(self) -> str:
        return f"<Claim {self.id}>"

    def rows(self) -> list[Row]:
        statement = self.statement
        constants = [variable(name) for name, constant in self.exists.items() if constant.value is None]
        return [
            [f"{self.id}:", statement.conclusion],
            *listed("except with probability", [] if statement.failure is None else [statement.failure]),
            *setting(statement.hypotheses, self.integers),
            *listed("for some positive", constants),
        ]

    def notation(self) -> Mapping[str, str]:
        return self.paper.terms.notation

    def derive(self, steps: Sequence[Step], **fields: object) -> None:
        """Give its steps after its statement, so that the two can stand in different files.

        `fields` are those that describe a proof: `too_tight`, `spare` and `example`.
        """
        if unknown := set(fields) - {"too_tight", "spare", "example"}:
            raise ClaimError(f"{self.id}: {min(unknown)}= belongs with its statement, not its steps")
        self._complete(uses=steps, **fields)

    def refute(self, *witnesses: Witness) -> None:
        """Give its witnesses after its statement."""
        self._complete(witnesses=witnesses)

    def _complete(self, **fields: object) -> None:
        for name, value in fields.items():
            if getattr(self, name):
                raise ClaimError(f"{self.id}: its {name}= is already given")
            object.__setattr__(self, name, value)
        self.__post_init__()

    def sibling(self, name: str) -> str:
        """The id of a claim of the same paper, given by its name or its id."""
        return f"{self.paper.name}.{name.removeprefix(f'{self.paper.name}.')}"

    def at(self, /, **values: str | int) -> Use:
        """This result with values for its variables. A variable left out keeps its name in the claim that uses it."""
        return Use(self, values)

    def constant(self, name: str, /, **values: str | int) -> Borrowed:
        return Borrowed(self, name, values)

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Name this claim in any complaint about how it is written."""
        try:
            yield
        except ClaimError:
            raise
        except ValueError as error:
            raise ClaimError(f"{self.id}: {error}") from error

    @cached_property
    def general(self) -> Statement:
        """The statement with its unspecified constants as variables."""
        words = self.paper.terms
        with self.blamed():
            names: dict[str, Expr] = {}
            for name in (*self.constants, *self.let, *self.exists):
                words.require_unused(name)
            for name, text in (*self.constants.items(), *self.let.items()):
                value = resolve(text, words, {**self.declared, **names}, self.whole)
                if name in (*names, *self.exists) or name in free_variables(value, *names.values()):
                    raise ValueError(f"{name} is already in use where it is defined")
                names[name] = value
            meanings = {**self.declared, **names}
            statement = Statement(
                tuple(part for text in self.assume for part in conjuncts(words.hypothesis(text, meanings, self.whole))),
                words.formula(self.claim, meanings, self.whole),
                None if self.failure is None else words.term(self.failure, meanings, self.whole),
                names,
            )
            self._validate(statement)
            if self.exists:  # a binder must not hide what a constant depends on, either
                opaque = {name: Expr("call", tuple(map(variable, c.depends)), name) for name, c in self.exists.items()}
                for written in (*self.assume, self.claim):
                    words.formula(written, {**opaque, **{name: v.substitute(opaque) for name, v in meanings.items()}})
        return statement

    @cached_property
    def declared(self) -> dict[str, Expr]:
        """The variables that are not numbers, by the paper's `given`, its own, or the terms that they are passed to."""
        return {name: each for name, each in self._sorts[0].items() if not each.plain}

    @cached_property
    def whole(self) -> frozenset[str]:
        """The variables whose values are whole numbers."""
        return self._sorts[1]

    @cached_property
    def _sorts(self) -> tuple[dict[str, Expr], frozenset[str]]:
        named = {*self.let, *self.constants, *self.exists}
        with self.blamed():
            words = self.paper.terms
            implied = words.implied_sorts([*self.let.values(), *self.assume, self.claim])
            implied = {name: sort for name, sort in implied.items() if name not in self.integers}
            usual = {name: sort for name, sort in {**implied, **words.given}.items() if name not in named}
            return declare({**usual, **self.given}, self.integers)

    @cached_property
    def hypotheses(self) -> list[Expr]:
        """As the checker reads them, with values or opaque terms for the unspecified constants."""
        stated = self.general.substitute(self.constant_values)
        return [always(hypothesis) if stated.everywhere else hypothesis for hypothesis in stated.hypotheses]

    @cached_property
    def conclusions(self) -> list[Expr]:
        """Likewise. With a failure probability, the conclusion is a bound on the probability of the opposite."""
        stated = self.general.substitute(self.constant_values)
        if stated.failure is not None:
            return [make("<=", over("Pr", HERE, OUTCOMES, negate(stated.event)), stated.failure)]
        return [always(part) if stated.everywhere else part for part in conjuncts(stated.conclusion)]

    @cached_property
    def problem(self) -> Problem:
        return Problem(conjunction(*self.conclusions), tuple(self.hypotheses), self.whole & self.variables)

    @cached_property
    def formula(self) -> Expr:
        """All that the claim says, as the one formula that its derivation must end in."""
        letters = sorted_variables(*self.general.formulas)
        whole = [whole_valued(letters[name]) for name in sorted(self.whole & self.variables)]
        positive = [make(">", value, 0) for value in self.constant_values.values()]
        given = [*whole, *(part for formula in self.hypotheses for part in (*conditions(formula), formula))]
        shown = [part for formula in (*positive, *self.conclusions) for part in (*conditions(formula), formula)]
        if self.failure is not None and not self.general.everywhere:
            shown = [part for part in shown if part.op != "all" or part.args[0] != OUTCOMES]
        return make("implies", conjunction(*given), conjunction(*shown))

    @cached_property
    def variables(self) -> frozenset[str]:
        """What the claim is universally quantified over."""
        return free_variables(*self.general.formulas) - set(self.exists)

    @cached_property
    def is_opaque(self) -> bool:
        """Whether it has a term without a definition."""
        return bool(opaque_names(*self.general.formulas))

    @property
    def is_testable(self) -> bool:
        """No model gives a value to an opaque term, or settles what is said of all sets or of all functions."""
        return not (self.is_opaque or self.constructs) and all(map(is_first_order, self.general.formulas))

    @cached_property
    def heads(self) -> frozenset[str]:
        """The names of the opaque terms in its conclusion. A miswritten claim has none, and is reported in its turn."""
        try:
            return frozenset(node.name for node in calls(self.general.conclusion))
        except ClaimError:
            return frozenset()

    @cached_property
    def constant_values(self) -> dict[str, Expr]:
        """Each unspecified constant as its given value, or else as an opaque function of what it depends on."""
        values = {}
        with self.blamed():
            for name, constant in self.exists.items():
                if constant.value is None:
                    arguments = (self.declared.get(other, variable(other)) for other in constant.depends)
                    values[name] = Expr(
                        "call", tuple(expanded(each, each.tag) for each in arguments), f"{self.id}:{name}"
                    )
                    continue
                value = self.paper.terms.term(constant.value, {**self.declared, **self.general.names}).substitute(
                    values
                )
                seen = spaces(*(self.declared[other] for other in constant.depends if other in self.declared))
                if free_variables(value) - set(constant.depends) or is_random(value) or spaces(value) - seen:
                    raise ValueError(f"{name} may depend only on {list(constant.depends)}, but its value is {value}")
                values[name] = value
        return values

    @cached_property
    def statement(self) -> Statement:
        """The statement with the values given for its constants; those without a value stay variables."""
        values = self.constant_values
        return self.general.substitute({name: values[name] for name, c in self.exists.items() if c.value is not None})

    @property
    def used(self) -> list[Claim]:
        """The results that its steps and witnesses apply."""
        steps = [*self.uses, *(step for found in self.witnesses for step in (found.within, *found.uses) if step)]
        return list(dict.fromkeys(applied(steps)))

    def _validate(self, statement: Statement) -> None:
        present = free_variables(*statement.formulas)
        if unknown := set(self.integers) - (present - set(self.exists)):
            raise ValueError(f"integers names {', '.join(sorted(unknown))}, which is not a variable of the statement")
        for name, constant in self.exists.items():
            if isinstance(constant.depends, str) or not set(constant.depends) <= present - set(self.exists):
                raise ValueError(f"what {name} depends on must be a list of the statement's variables")
        if self.constructs:
            self._validate_construction(statement, present - set(self.constructs))
        self.paper.terms.require_no_mean(*statement.formulas)
        if unknown := set(self.given) - present - free_variables(*statement.names.values()):
            raise ValueError(f"given names {', '.join(sorted(unknown))}, which is not a variable of the statement")
        if statement.failure is not None:
            for formula in filter(is_random, (*statement.hypotheses * (not statement.everywhere), statement.failure)):
                raise ValueError(f"with failure=, only the conclusion may be random; {formula} is")
            if not is_random(statement.conclusion):
                raise ValueError(
                    "with failure=, the conclusion must hold a random variable, or a term with random=True"
                )
        elif self.kind != "checked" and not is_random(statement.conclusion) and not statement.everywhere:
            # It would be applied to a single outcome, and "X <= b gives E X <= b" is false of one.
            for formula in filter(is_random, statement.hypotheses):
                raise ValueError(f"{formula} speaks of one outcome; to assume it of all, name it with a Predicate")
        described = free_variables(*(h for h in statement.hypotheses if not h.plain))
        is_arithmetic = statement.conclusion.plain and described.isdisjoint(statement.conclusion.variables())
        if self.kind == "argued" and is_arithmetic:
            raise ValueError("an argued step must be about more than numbers; arithmetic is for the prover")

    def _validate_construction(self, statement: Statement, others: Collection[str]) -> None:
        made = set(self.constructs)
        if made - statement.conclusion.variables() or made & free_variables(*statement.hypotheses):
            raise ValueError("what a claim constructs must be in its conclusion, and not in its hypotheses")
        if statement.failure is not None or self.exists or (self.kind == "checked" and (others or self.uses)):
            raise ValueError("a construction is cited or argued, or else has no other variable and gives its example=")
        for name in (name for name in others if name in self.declared and spaces(self.declared[name])):
            raise ValueError(f"the spaces are chosen after {name}, so it cannot be random or hold vectors")


def resolve(
    value: str | int | Value, words: Vocabulary, names: Mapping[str, Expr], integers: Collection[str] | None = None
) -> Expr:
    """The expression that a `let` entry stands for."""
    if not isinstance(value, Borrowed):
        return words.term(value, names, integers, None)  # type: ignore[arg-type]
    if value.name not in value.claim.exists:
        raise ValueError(f"{value.claim.id} has no unspecified constant {value.name}")
    constant = value.claim.constant_values[value.name]
    if unknown := set(value.at) - set(value.claim.exists[value.name].depends):
        raise ValueError(f"{value.name} of {value.claim.id} does not depend on {', '.join(sorted(unknown))}")
    letters = sorted_variables(constant).items()
    return constant.substitute({name: words.term(value.at.get(name, name), names, None, v.tag) for name, v in letters})


def is_unspecified(node: Expr) -> bool:
    return node.op == "call" and ":" in node.name


def applied(steps: Sequence[Step]) -> Iterator[Claim]:
    for step in steps:
        if isinstance(step, Claim | Use):
            yield step if isinstance(step, Claim) else step.claim
        for part in NESTED:
            if isinstance(inner := getattr(step, part, ()), list | tuple):
                yield from applied(inner)
