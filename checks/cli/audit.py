"""Compute the verdict of each claim.

examples:
  hullcheck audit                       both papers
  hullcheck audit bellec.prop5          one statement with its steps
  hullcheck audit my_paper.py --save    your own claims, storing their certificates
  hullcheck audit --search              redo every proof from nothing
"""

import argparse
import sys
from collections.abc import Sequence
from typing import Any

from checks.cli.common import (
    MISMATCH,
    OK,
    UNDECIDED,
    add_json_option,
    add_targets,
    positive_seconds,
    print_json,
    progress,
)


def configure(parser: argparse.ArgumentParser) -> None:
    add_targets(parser)
    parser.add_argument("--search", action="store_true", help="ignore the stored certificates")
    parser.add_argument("--save", action="store_true", help="store the certificates beside the paper")
    parser.add_argument("--timeout", type=positive_seconds, metavar="SECONDS", help="limit for each try at a step")
    parser.add_argument("--brief", action="store_true", help="print only the counts and the faults")
    add_json_option(parser)


def run(args: argparse.Namespace) -> int:
    from dataclasses import asdict

    from checks.audit import faults, records, terminal
    from checks.audit.summaries import shared_summaries
    from theory.ledger.catalogue import select
    from theory.ledger.record import write_records
    from theory.ledger.verdicts import DEFAULT_TIMEOUT, Ledger

    chosen, loaded = select(args.targets)
    for claim in chosen.claims.values():
        loaded.repair(claim)
    ledger = Ledger(search=args.search, timeout=args.timeout or DEFAULT_TIMEOUT)
    is_replay = not (args.save or args.search)
    shared = shared_summaries(chosen.claims.values(), lambda ids: progress(ids, "claim")) if is_replay else {}
    try:
        claims = progress(chosen.claims.values(), "claim")
        found = [shared.get(claim.id) or records.summary(ledger.result(claim)) for claim in claims]
    finally:
        for path in ledger.save(loaded.claims.values()) if args.save else ():
            print(f"stored certificates in {path}", file=sys.stderr)
    if args.save:
        write_records(ledger)
    caveats = {paper.name: paper.caveat for paper in chosen.papers}
    if args.json:
        notes = [asdict(note) for note in chosen.notes.values()]
        causes = list(map(faults.as_json, faults.causes(found)))
        counts = records.verdict_counts(found)
        print_json({"claims": found, "counts": counts, "faults": causes, "notes": notes, "caveats": caveats})
        return exit_status(found)
    if not args.brief:
        unjudged = terminal.table([(note.id, note.kind, note.reason) for note in chosen.notes.values()])
        print(*terminal.claim_table(found), *(["", "No verdict:", *unjudged] if unjudged else []), "", sep="\n")
    if found:
        print(*terminal.overview(found, caveats.values(), args.brief), sep="\n")
    return exit_status(found)


def exit_status(records: Sequence[dict[str, Any]]) -> int:
    surprises = {record["verdict"] for record in records if not record["as_recorded"]}
    return OK if not surprises else UNDECIDED if surprises == {"undecided"} else MISMATCH
