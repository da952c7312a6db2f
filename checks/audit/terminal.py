"""Audit records as text for a terminal."""

import re
import shutil
import textwrap
from collections.abc import Iterable, Iterator, Mapping, Sequence

from checks.audit.faults import COUNTED, SUBSTANTIVE, TIERS, UNGRADED, Cause, by_tier, causes
from checks.audit.records import Record, verdict_counts
from theory.ledger.claim import VERDICTS
from theory.ledger.constants import COLUMNS
from theory.ledger.fault import GRADES

# Many bounds are equalities in some corner, such as a single point or a tiny ball, which the search always finds.
_ATTAINED = 0.95
_CLOSEST = 6
FROM_RECORD = "The bundled results used here were taken from the last full audit; `hullcheck audit` replays them too."
_UNTESTED = "since no small model settles an opaque term, or what is said of all sets or all functions"


def table(rows: Sequence[Sequence[object]]) -> list[str]:
    """Aligned columns; the last is cut to the terminal's width."""
    widths = [max(len(str(row[column])) for row in rows) for column in range(len(rows[0]) - 1)] if rows else []
    room = max(40, _width() - sum(widths) - 2 * len(widths))
    return [
        "  ".join(
            [*(str(cell).ljust(width) for cell, width in zip(row, widths, strict=False)), _cut(str(row[-1]), room)]
        ).rstrip()
        for row in rows
    ]


def verdict_text(record: Record) -> str:
    premises = [f"{len(ids)} {kind}" for kind, ids in record["rests_on"].items() if ids]
    counted = record["verdict"] + (f" ({', '.join(premises)})" if premises else "")
    return counted + (", restricted" if record["restriction"] else "")


def claim_table(records: Sequence[Record]) -> Iterator[str]:
    """One line a claim, and under it any restriction. A `!` marks a verdict that is not the recorded one."""
    rows = [
        (
            record["id"],
            ("" if record["as_recorded"] else "! ")
            + verdict_text(record)
            + (f": {record['fault']['grade']}" if record["fault"] else ""),
            ": ".join(filter(None, [record["place"], record["says"]])),
        )
        for record in records
    ]
    for record, line in zip(records, table(rows), strict=True):
        yield line
        yield from _restriction(record["restriction"], "    ")


def overview(records: Sequence[Record], caveats: Iterable[str], brief: bool = False) -> Iterator[str]:
    """Verdict counts, the faults found, and anything undecided or not as recorded."""
    counts = verdict_counts(records)
    yield from table([("", *VERDICTS), *((paper, *found.values()) for paper, found in counts.items())])
    yield from _faults(causes(record for record in records if record["as_recorded"]), brief)
    if undecided := [record["id"] for record in records if record["as_recorded"] and record["verdict"] == "undecided"]:
        yield from ("", *_hanging("Left undecided: ", ", ".join(undecided)))
    if untested := {key for record in records for key in record["untested"]}:
        yield from ("", *_wrapped(f"Premises that are untested, {_UNTESTED}: {len(untested)}"))
    if brief:
        yield from _section("Restrictions", _restrictions(records))
    if surprises := [record for record in records if not record["as_recorded"]]:
        yield f"\nNot as recorded: {len(surprises)}"
        # Those that only rest on another failure come last, so that the cause is read first.
        for record in filter(lambda record: not _failed_premises(record), surprises):
            yield from mismatch(record)
        if dependent := [record["id"] for record in surprises if _failed_premises(record)]:
            yield from _hanging(
                "Undecided because they use a result that is not established: ", ", ".join(dependent), 4
            )
    for caveat in dict.fromkeys(filter(None, caveats)):
        yield from ("", *_wrapped(caveat))


def mismatch(record: Record) -> Iterator[str]:
    expected = "to hold" if record["expected"] == "holds" else f"to be {record['expected']}"
    reason = f": {record['reason']}" if record["reason"] else ""
    yield from _hanging("", f"{record['id']} is {record['verdict']}, but was expected {expected}{reason}", 8)
    for line in record["counterexample"] or ([f"at {_assignments(record['witness'])}"] if record["witness"] else []):
        yield from _hanging("    ", line, 8)
    for line in record["open_obligations"]:
        if line["role"] == "goal" and record["counterexample"]:
            continue  # it would tell the same counterexample again
        if line["role"] == "use":
            yield f"    it uses {line['claim']}, which is {line['detail'].partition(';')[0]}"
        else:
            origin = line["needed_by"] and f" (in using {line['needed_by']})"
            yield from _hanging("    ", f"{line['text']}: {line['formula']}{origin}", 12)
            yield from _hanging("        ", line["detail"], 12)
    if record["suggestion"]:
        yield from _hanging(
            "    ", f"what fails first is proved under the further hypothesis {record['suggestion']}", 8
        )


def page(record: Record, premises: Sequence[Record], repair: Record | None, full: bool) -> Iterator[str]:
    """Everything about one claim. `full` adds the prover's reasoning under each step."""
    yield f"{record['id']}: {verdict_text(record)}" + (f"   [{record['place']}]" if record["place"] else "")
    yield from _wrapped(record["says"])
    yield from _restriction(record["restriction"])
    if not record["as_recorded"]:
        yield f"This is not the recorded verdict, which is: {record['expected']}"
    if fault := record["fault"]:
        inherited = f", with the same cause as {fault['follows']}" if fault["follows"] else ""
        title = f"Fault: {fault['grade']} ({GRADES[fault['grade']]}){inherited}"
        yield from _section(title, _wrapped(fault["explanation"]))
        yield from _section("Suggested wording", _wrapped(fault["wording"]))
    yield from _section("Why", _wrapped(record["reason"]))
    yield from _section("Statement", _statement(record["statement"]))
    terms = record["statement"]["terms"].items()
    yield from _section("Terms", (line for name, meaning in terms for line in _hanging("", f"{name}: {meaning}", 4)))
    titles = {"reading": "Reading", "proof": "Argument, not machine-checked", "reference": "Taken on trust from"}
    for key, title in titles.items():
        yield from _section(title, _wrapped(record[key]))
    yield from _section("Steps", _steps(record["steps"], full or len(record["steps"]) == 1))
    for found in record["refutations"]:
        point = [] if found["check"] else _hanging("", _assignments(found["values"]), 4)
        words = [line for text in (found["model"], *found["check"]) for line in _wrapped(text)]
        title = "Witness that did not check" if found["verdict"] == "undecided" else f"Witness ({found['verdict']})"
        yield from _section(title, [*point, *words, *_steps(found["steps"], full)])
    rests_on = [(p["id"], verdict_text(p), p["says"] or p["reference"] or p["proof"]) for p in premises]
    yield from _section("Rests on", table(rests_on))
    yield from _section(f"Untested, {_UNTESTED}", _wrapped(", ".join(record["untested"])))
    yield from _section("Constants found", _hanging("", _assignments(record["found_constants"])))
    yield from _section("Hypotheses are met at", _hanging("", _assignments(record["example"])))
    if repair:
        lines = [*_wrapped(repair["says"]), *_restriction(repair["restriction"]), *_statement(repair["statement"])]
        yield from _section(f"Repair: {repair['id']}, {verdict_text(repair)}", lines)


def closing(related: Sequence[str], caveat: str) -> list[str]:
    return [*_section("Its steps and versions", _wrapped(", ".join(related))), *(["", caveat] if caveat else [])]


def ratio_lines(ratios: Sequence[Record]) -> Iterator[str]:
    """Violations, bounds that are attained, and then the printed bounds that have the least room to spare."""
    ratios = sorted(ratios, key=lambda found: -found["ratio"])
    # Where a paper leaves a constant unspecified, the ratio would only measure our choice of it.
    standing = [found for found in ratios if found["status"] == "not falsified"]
    groups = {
        "Violated, as the ledger's refutation predicts: ": [found for found in ratios if found["falsified"]],
        f"Attained to within {1 - _ATTAINED:.0%}: ": [found for found in standing if found["ratio"] >= _ATTAINED],
        "Too slack for the simulation to test: ": [found for found in ratios if found["status"] == "powerless"],
    }
    for title, group in groups.items():
        yield from _hanging(title, ", ".join(f"{r['id']} = {r['ratio']:.3g}" for r in group), 2)
    printed = [r for r in standing if r["ratio"] < _ATTAINED and not {"sharp", "repaired"} & set(r["id"].split("."))]
    if printed:
        yield "Closest among the other printed bounds:"
        yield from (
            f"  {line}" for line in table([(r["id"], f"{r['ratio']:.2g}", r["regime"]) for r in printed[:_CLOSEST]])
        )
    yield f"{len(ratios)} bounds were measured; `hullcheck falsify` lists them all."


def constant_lines(rows: Iterable[Record]) -> Iterator[str]:
    for row in rows:
        cells = [(title, row[column]) for column, title in COLUMNS.items()]
        sources = [
            "; ".join(filter(None, [cell["claim"] and f"{cell['claim']}, {cell['verdict']}", cell["remark"]]))
            for _, cell in cells
        ]
        lines = table([(title, cell["text"], source) for (title, cell), source in zip(cells, sources, strict=True)])
        restricted = _restrictions([{**cell, "id": cell["claim"]} for _, cell in cells])
        yield from _section(f"{row['paper']}: {row['name']}", [*lines, *restricted])


def _faults(found: Sequence[Cause], brief: bool) -> Iterator[str]:
    """Each mistake once. `brief` explains only the substantive ones, and names the rest."""
    if counted := sum(cause.tier in COUNTED for cause in found):
        yield f"\nFaults found: {counted}. A failed step is not a false theorem; see `hullcheck show ID`."
    for tier, group in by_tier(found).items():
        title = f"{TIERS[tier]} ({len(group)}):"
        if tier == UNGRADED or (brief and tier != SUBSTANTIVE):
            yield from _hanging(f"{title} ", ", ".join(r["id"] for cause in group for r in cause.records), 2)
            continue
        yield title
        room = max(len(cause.first["id"]) for cause in group)
        for cause in sorted(group, key=lambda cause: cause.first["id"].partition(".")[0]):
            others = ", ".join(record["id"] for record in cause.others)
            text = f"{cause.headline} {cause.first['restriction']}" + (others and f" Same cause: {others}.")
            yield from _hanging(f"  {cause.first['id']:{room}}  ", text)


def _restriction(text: str, indent: str = "") -> list[str]:
    return _hanging(f"{indent}Restriction: ", text, len(indent) + 2)


def _restrictions(records: Sequence[Record]) -> Iterator[str]:
    ids: dict[str, dict[str, None]] = {}
    for record in filter(lambda record: record["restriction"], records):
        ids.setdefault(record["restriction"], {})[record["id"]] = None
    for text, group in ids.items():
        yield from _hanging("", f"{', '.join(group)}: {text}", 4)


def _failed_premises(record: Record) -> bool:
    """Whether all that it lacks is the support of results that it uses."""
    roles = {line["role"] for line in record["open_obligations"]}
    return record["verdict"] == "undecided" and roles == {"use"}


def _statement(statement: Record) -> Iterator[str]:
    for name, constant in statement["exists"].items():
        depends = f"depending only on {', '.join(constant['depends'])}" if constant["depends"] else "absolute"
        yield f"there is {name} > 0, {depends}" + (f", namely {constant['value']}" if constant["value"] else "")
    yield from _listed("given    ", [f"{name}: {sort}" for name, sort in statement["given"].items()])
    if statement["integers"]:
        yield f"integers {', '.join(statement['integers'])}"
    for name, value in statement["let"].items():
        yield from _hanging("let      ", f"{name} = {value}")
    yield from _listed("assume   ", statement["assume"])
    yield from _hanging("then     ", statement["claim"])
    if statement["for_every_outcome"]:
        yield "for every outcome"
    if statement["failure"]:
        yield f"except with probability at most {statement['failure']}"


def _steps(steps: Sequence[Record], with_proofs: bool) -> Iterator[str]:
    for step in steps:
        if step["routine"] and not with_proofs:
            continue
        indent = "  " * step["depth"]
        if step["role"] == "let":
            text = f"let {step['formula'].replace('==', '=', 1)}"
        elif step["role"] == "use":
            verdict, _, chance = step["detail"].partition("; ")
            text = f"{step['text']} [{verdict}]: {step['formula']}" + (chance and f"; {chance}")
        else:
            text = f"{step['text']}: {step['formula']}"
        yield from _hanging(indent + ("" if step["holds"] else "FAILS  "), text, len(indent) + 7)
        if not step["holds"] and step["role"] != "use":
            yield from _hanging(f"{indent}       ", step["detail"])
        if with_proofs:
            yield from (f"{indent}    | {line}" for line in step["proof"])


def _section(title: str, lines: Iterable[str]) -> list[str]:
    body = [f"  {line}" for line in lines]
    return ["", title, *body] if body else []


def _assignments(values: Mapping[str, str]) -> str:
    return ", ".join(f"{name} = {value}" for name, value in values.items())


def _wrapped(text: str) -> list[str]:
    return _hanging("", text)


def _hanging(start: str, text: str, indent: int | None = None) -> list[str]:
    """`text` after `start`, broken only at spaces. Later lines are indented, by default to where it began."""
    # An assignment, and the arguments of an innermost call, stay on one line.
    glued = re.sub(r" (?==\s)|(?<=\s=) |(?<=,) (?=[\w, ]{1,20}\))", "\0", " ".join(text.split()))
    lines = textwrap.wrap(
        glued,
        max(_width() - 2, len(start) + 30),
        initial_indent=start,
        subsequent_indent=" " * (len(start) if indent is None else indent),
        break_long_words=False,
        break_on_hyphens=False,
    )
    return [line.replace("\0", " ") for line in lines]


def _listed(start: str, formulas: Sequence[str]) -> Iterator[str]:
    """Short formulas share a line; none is split unless it is too long for one."""
    lines: list[str] = []
    for formula in formulas:
        if lines and len(start) + len(lines[-1]) + len(formula) + 4 < _width():
            lines[-1] += f"; {formula}"
        else:
            lines.append(formula)
    for line in lines:
        yield from _hanging(start, line)


def _cut(text: str, room: int) -> str:
    return textwrap.shorten(text, room, placeholder=" ...")


def _width() -> int:
    return shutil.get_terminal_size((120, 24)).columns - 2
