"""Each claim as the page shows it: typeset, placed in its family, and linked to the results that it uses."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from markupsafe import Markup

from checks.audit import records
from checks.audit.records import Record
from checks.report.findings import Findings
from checks.report.mathml import typeset
from theory.formula.tree import Expr, make, variable
from theory.ledger.derive import Line
from theory.ledger.verdicts import Result
from theory.ledger.vocabulary import calls


@dataclass(frozen=True)
class Group:
    title: str
    ids: Sequence[str]


def views(findings: Findings) -> dict[str, Record]:
    """For each claim, its record with typeset formulas."""
    found = {key: _view(result) for key, result in findings.results.items()}
    for key, result in findings.results.items():
        for used in result.claim.used:
            found[used.id]["used_by"].append(key)
        if found[key]["fault"] and found[key]["fault"]["repair"] in found:
            found[found[key]["fault"]["repair"]]["repairs"].append(key)
    return found


def groups(findings: Findings) -> list[Group]:
    """Each paper's main statements with their steps, then its other claims, then what was reached from outside."""
    found = []
    for paper, standings in ((found.paper, found.standings) for found in findings.papers):
        rest = dict.fromkeys(key for key, claim in findings.chosen.claims.items() if claim.paper is paper)
        main = []
        for standing in standings:
            head = standing.record["id"]
            main += [head, *(key for key in rest if key.startswith(f"{head}."))]
        main = list(dict.fromkeys(main))
        others = [key for key in rest if key not in set(main)]
        found += [Group(f"{paper.name}: main statements and their steps", main)]
        found += [Group(f"{paper.name}: displays, remarks and premises", others)]
    outside = [key for key in findings.results if key not in findings.chosen.claims]
    return [group for group in [*found, Group("Results from outside the selection", outside)] if group.ids]


def graph(findings: Findings) -> list[Record]:
    """Of the results used, `unmet` have a hypothesis that is not established, and `witness` serve only a witness."""
    return [
        {
            "id": key,
            "verdict": result.verdict,
            "says": result.claim.says,
            "uses": [used.id for used in result.claim.used],
            "witness": sorted({used.id for used in result.claim.used} - {line.claim for line in result.lines}),
            "unmet": sorted(set(_unmet(result.lines))),
        }
        for key, result in findings.results.items()
    ]


def _unmet(lines: Sequence[Line]) -> Iterator[str]:
    use = None
    for line in lines:
        if line.role == "use":
            use = line
        elif use is not None and line.depth <= use.depth:
            use = None
        elif use is not None and not line.holds:
            yield use.claim


def _without_long_reasoning(result: Result) -> Result:
    """The prover's reasoning is shown for a one-step proof only. Writing out the rest would take most of the time."""

    def bare(lines: Sequence[Line]) -> tuple[Line, ...]:
        return tuple(line if len(lines) == 1 else replace(line, certificate=None) for line in lines)

    refutations = tuple(replace(found, lines=bare(found.lines)) for found in result.refutations)
    return replace(result, lines=bare(result.lines), refutations=refutations)


def _view(result: Result) -> Record:
    claim = result.claim
    words = claim.paper.terms
    show = partial(typeset, notation=words.notation)

    def assignments(values: Mapping[str, Expr]) -> list[Markup]:
        return [show(make("==", variable(name), value)) for name, value in values.items()]

    record = records.details(_without_long_reasoning(result), show)
    for shown, found in zip(record["refutations"], result.refutations, strict=True):
        shown["at"] = assignments(found.values)
    mentioned = dict.fromkeys(call.name for formula in claim.general.formulas for call in calls(formula))
    abbreviations = record["statement"]["let"].items()
    unspecified: dict[tuple[str, ...], list[str]] = {}
    for name, constant in claim.exists.items():
        unspecified.setdefault(tuple(constant.depends), []).append(name)
    statement = records.statement(claim)
    searchable = [claim.id, claim.place, claim.says, claim.reference, statement["claim"]]
    if record["fault"]:
        searchable += [record["fault"]["grade"], record["fault"]["explanation"]]
    return {
        **record,
        "name": lambda name: show(variable(name)),
        # A term's notation may be the very name that a claim gives it.
        "let": [(show(variable(name)), value) for name, value in abbreviations if show(variable(name)) != value],
        "unspecified": unspecified,
        "constants": assignments({name: claim.general.names[name] for name in claim.constants}),
        "namely": assignments({name: words.term(c.value, {}) for name, c in claim.exists.items() if c.value}),
        "terms": [
            (show(Expr("call", tuple(map(variable, words[name].parameters)), name)), words[name])
            for name in mentioned
            if name in words
        ],
        "search": " ".join(filter(None, searchable)).lower(),
        "used_by": [],
        "repairs": [],
    }
