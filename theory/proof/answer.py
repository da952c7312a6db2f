"""Certificates for questions about a claim: its best constant, whether a constant exists, where it holds.

An `Answer` states a result and holds ordinary certificates. `obligations` lists the problems that together imply the
result, and the checker accepts the answer only if all of them are proved. A witness here is a family: its values
may mention the constants, so that one witness defeats all of them.
"""

from collections.abc import Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from theory.formula.domain import conditions, is_integer
from theory.formula.parse import FormulaError, is_variable_name, parse_formula, parse_term
from theory.formula.sorts import free_variables
from theory.formula.tree import Expr, conjuncts, make, negate, variable
from theory.proof.certificate import Certificate
from theory.proof.problem import CertificateError, Problem, require_term

FORMAT = "hullcheck-answer-certificate"
VERSION = 1
FALSE = make(">=", 0, 1)
_FIELDS = {
    **{"format": str, "version": int, "claim": str, "assume": list, "integers": list, "verdict": str},
    **{"question": str, "names": list, "eventually": str, "values": dict, "witness": dict, "condition": str},
    "proofs": list,
}


@dataclass(frozen=True)
class Answer:
    """What each `question` and `verdict` states, where `names` are the constants or the unknown:

    least, greatest / best: the claim holds at values["holds"], and fails from values["fails"] outwards.
    exists / proved: it holds at the positive `values`, and from the threshold values[eventually] on, if one is named.
    exists / refuted, undefined: for all positive constants, and every threshold, it is so at the witness.
    solve / sufficient, equivalent: that is how `condition` stands to the claim. `values` only serve a lemma.
    """

    problem: Problem
    question: str
    verdict: str
    names: tuple[str, ...]
    _: KW_ONLY
    eventually: str = ""
    values: Mapping[str, Expr] = field(default_factory=dict)
    witness: dict[str, Expr] | None = None
    condition: Expr | None = None
    proofs: tuple[Certificate, ...] = ()

    def obligations(self) -> list[Problem]:
        problem, names = self.problem, self.names
        unknowns = [*names, *filter(None, [self.eventually])]
        _require(len(set(unknowns)) == len(unknowns) > 0, "the question must name its variables, once each")
        _require(set(unknowns) <= problem.variables(), "the question names something that is not a variable")
        variables = free_variables(problem.goal, *problem.assumptions)
        valued = [variables.get(name) for name in (*unknowns, *(self.witness or ()))]
        _require(all(part is not None and part.plain for part in valued), "only real variables can be given values")
        _require(self.question == "exists" or names == (*unknowns[:1],), "this question is about one variable")
        for value in (*self.values.values(), *(self.witness or {}).values()):
            require_term(value)
        match self.question, self.verdict, set(self.values), self.witness is None, self.condition:
            case "least" | "greatest", "best", keys, False, None if keys == {"holds", "fails"}:
                return self._best()
            case "exists", "proved", keys, True, None if keys == set(unknowns):
                return self._found()
            case "exists", "refuted" | "undefined", keys, False, None if not keys:
                return self._none_works()
            case "solve", "sufficient" | "equivalent", _, True, Expr() as condition:
                _require(condition.variables() <= problem.variables(), "the condition has a variable of its own")
                ways = condition.args if condition.op == "or" else () if condition == FALSE else (condition,)
                enough = [Problem(problem.goal, (*problem.assumptions, way), problem.integers) for way in ways]
                needed = Problem(condition, (*problem.assumptions, problem.goal), problem.integers)
                return [*enough, needed] if self.verdict == "equivalent" else enough
        raise CertificateError(f"these fields do not answer {self.question!r} with {self.verdict!r}")

    def established(self) -> set[Problem]:
        """What its proofs show, with two rules that let one proof use another.

        A last assumption is dropped if it was shown from the others. And a lemma in real variables may be used at
        `values`, wherever its one assumption is shown of them; they all occur in it, so they are then defined.
        """
        shown: set[Problem] = set()
        lemmas: dict[Expr, Expr] = {}
        for problem in (proof.problem for proof in self.proofs if proof.verdict == "proved"):
            goal, assumptions, integers = problem.goal, problem.assumptions, problem.integers
            if assumptions and Problem(assumptions[-1], assumptions[:-1], integers) in shown:
                shown.add(Problem(goal, assumptions[:-1], integers))
            if goal in lemmas:
                shown.add(Problem(lemmas[goal], assumptions, integers))
            is_lemma = len(assumptions) == 1 and not integers and goal.plain and assumptions[0].plain
            if is_lemma and self.values and set(self.values) <= assumptions[0].variables():
                lemmas[assumptions[0].substitute(self.values)] = goal.substitute(self.values)
            shown.add(problem)
        return shown

    def required_proofs(self) -> tuple[Certificate, ...]:
        """The proofs, once it is seen that they cover the obligations."""
        _require(set(self.obligations()) <= self.established(), "the proofs are not those of what the answer needs")
        return self.proofs

    def _best(self) -> list[Problem]:
        (name,), holds, fails = self.names, self.values["holds"], self.values["fails"]
        _require(not (holds.variables() | fails.variables()), "the ends of a bracket must be numbers")
        outward = make("<=" if self.question == "least" else ">=", variable(name), fails)
        allowed = [*self._whole({name: holds}), *(c.substitute({name: holds}) for c in self._own())]
        return [
            Problem(conjunction([make("==", holds, holds), make("==", fails, fails), *allowed])),
            instance(self.problem, {name: holds}),
            *self._broken([outward]),
        ]

    def _found(self) -> list[Problem]:
        constants = {name: self.values[name] for name in self.names}
        _require(not any(value.variables() for value in constants.values()), "a constant must be a number")
        allowed = [make(">", value, 0) for value in constants.values()]
        allowed += [*self._whole(constants), *(c.substitute(constants) for c in self._own())]
        claim = instance(self.problem, constants)
        needs = [Problem(conjunction(allowed))] if allowed else []
        if not self.eventually:
            return [*needs, claim]
        start, others = self.values[self.eventually], claim.variables() - {self.eventually}
        _require(start.variables() <= others, "the threshold may depend only on the other variables")
        late = make(">=", variable(self.eventually), start)
        # A threshold that is undefined for some values of the others would leave those out.
        if domain := conditions(start):
            needs.append(Problem(conjunction(domain), claim.assumptions, claim.integers))
        return [*needs, Problem(claim.goal, (*claim.assumptions, late), claim.integers)]

    def _none_works(self) -> list[Problem]:
        region = [make(">", variable(name), 0) for name in self.names]
        if not self.eventually:
            return self._broken(region)
        # In a witness the variable's own name stands for the threshold. The others are chosen before the threshold.
        witness, start = self.witness or {}, variable(self.eventually)
        moving = [name for name, value in witness.items() if start.name in value.variables()]
        _require(moving == [start.name], f"{start} alone may depend on the threshold, and must")
        return self._broken([*region, make(">=", start, 1)], make(">=", witness[start.name], start))

    def _broken(self, region: list[Expr], *also: Expr) -> list[Problem]:
        """Throughout the region, the witness meets the assumptions, and the claim fails there."""
        problem, witness, own = self.problem, self.witness or {}, self._own()
        _require(set(witness) == problem.variables() - set(self.names), "the witness must give each variable a value")
        free = {*self.names, self.eventually}
        _require(all(value.variables() <= free for value in witness.values()), "the witness has a variable of its own")
        facts = [fact for assumption in problem.assumptions for fact in conjuncts(assumption) if fact not in own]
        met = [condition for value in witness.values() for condition in conditions(value)]
        met += [*self._whole(witness), *(fact.substitute(witness) for fact in facts), *also]
        goal, setting, whole = problem.goal.substitute(witness), (*own, *region), problem.integers & free
        # To be "refuted" the claim must be defined and false. Beyond a best constant, either failure will do.
        domain = () if self.verdict == "refuted" else conditions(goal)
        failure = FALSE if self.verdict == "undefined" else negate(goal)
        return [Problem(conjunction(met), setting, whole), Problem(failure, (*setting, *domain), whole)]

    def _own(self) -> list[Expr]:
        return restrictions(self.problem, self.names)

    def _whole(self, values: Mapping[str, Expr]) -> list[Expr]:
        return [is_integer(values[name]) for name in sorted(self.problem.integers & set(values))]

    def to_json(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "version": VERSION,
            "claim": str(self.problem.goal),
            "assume": [str(formula) for formula in self.problem.assumptions],
            "integers": sorted(self.problem.integers),
            "question": self.question,
            "verdict": self.verdict,
            "names": list(self.names),
            **({"eventually": self.eventually} if self.eventually else {}),
            **({"values": _texts(self.values)} if self.values else {}),
            **({} if self.witness is None else {"witness": _texts(self.witness)}),
            **({} if self.condition is None else {"condition": str(self.condition)}),
            "proofs": [proof.to_json() for proof in self.proofs],
        }

    @staticmethod
    def from_json(document: Any) -> "Answer":
        _require(isinstance(document, dict) and document.get("format") == FORMAT, f'its "format" should be "{FORMAT}"')
        _require(document.get("version") == VERSION, f"this release reads answers of version {VERSION} only")
        for key, value in document.items():
            _require(type(value) is _FIELDS.get(key), f'the field "{key}" does not belong here, or has the wrong type')
        try:
            for name in (*document["integers"], *document["names"]):
                _require(isinstance(name, str) and is_variable_name(name), f"{name!r} is not the name of a variable")
            proofs = tuple(map(Certificate.from_json, document["proofs"]))
            # The proofs declare the sorts.
            sorts = free_variables(*(f for proof in proofs for f in (proof.problem.goal, *proof.problem.assumptions)))
            goal, *assumptions = (parse_formula(text, names=sorts) for text in (document["claim"], *document["assume"]))
            return Answer(
                Problem(goal, tuple(assumptions), frozenset(document["integers"])),
                document["question"],
                document["verdict"],
                tuple(document["names"]),
                eventually=document.get("eventually", ""),
                values=_terms(document.get("values", {})),
                witness=_terms(document["witness"]) if "witness" in document else None,
                condition=parse_formula(document["condition"]) if "condition" in document else None,
                proofs=proofs,
            )
        except KeyError as error:
            raise CertificateError(f'the field "{error.args[0]}" is missing') from None
        except FormulaError as error:
            raise CertificateError(f"the certificate holds an unreadable formula: {error}") from None


def restrictions(problem: Problem, constants: Iterable[str]) -> list[Expr]:
    """The assumptions on the constants alone. They say which values are allowed."""
    names = set(constants)
    facts = (fact for assumption in problem.assumptions for fact in conjuncts(assumption))
    return [fact for fact in facts if fact.variables() and fact.variables() <= names]


def instance(problem: Problem, values: Mapping[str, Expr]) -> Problem:
    assumptions = tuple(assumption.substitute(values) for assumption in problem.assumptions)
    return Problem(problem.goal.substitute(values), assumptions, problem.integers - set(values))


def conjunction(formulas: Iterable[Expr]) -> Expr:
    parts = list(dict.fromkeys(formulas)) or [negate(FALSE)]
    return parts[0] if len(parts) == 1 else make("and", *parts)


def _texts(values: Mapping[str, Expr]) -> dict[str, str]:
    return {name: str(value) for name, value in sorted(values.items())}


def _terms(texts: Mapping[str, str]) -> dict[str, Expr]:
    return {name: parse_term(text) for name, text in texts.items()}


def _require(condition: bool, complaint: str) -> None:
    if not condition:
        raise CertificateError(complaint)
