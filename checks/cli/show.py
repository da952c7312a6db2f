"""Print one claim: statement, steps, premises, witness and repair.

examples:
  hullcheck show bellec.prop5
  hullcheck show bellec.thm6 --full
  hullcheck show bernstein.main my_paper.py
"""

import argparse

from checks.cli.audit import exit_status
from checks.cli.common import OK, add_json_option, positive_seconds, print_json


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("id", metavar="ID")
    parser.add_argument("files", nargs="*", metavar="FILE.py", help="the file that holds it, if it is your own")
    parser.add_argument("--full", action="store_true", help="also print every obligation and the prover's reasoning")
    parser.add_argument("--timeout", type=positive_seconds, metavar="SECONDS", help="limit for each try at a step")
    add_json_option(parser)


def run(args: argparse.Namespace) -> int:
    from dataclasses import asdict

    from checks.audit import records, terminal
    from theory.ledger.catalogue import select
    from theory.ledger.record import ShallowLedger
    from theory.ledger.verdicts import DEFAULT_TIMEOUT

    targets = [args.id, *args.files]
    ids = [target for target in targets if not target.lower().endswith(".py")]
    if len(ids) != 1:
        raise ValueError("give exactly one claim id; `hullcheck audit` lists them")
    _, loaded = select(targets)
    if note := loaded.notes.get(ids[0]):
        if args.json:
            print_json(asdict(note))
        else:
            print(f"{note.id}: {note.kind}   [{note.place}]\n{note.reason}")
        return OK
    ledger = ShallowLedger(timeout=args.timeout or DEFAULT_TIMEOUT)
    result = ledger.result(loaded[ids[0]])
    record = records.details(result)
    repaired = loaded.repair(result.claim)
    repair = records.details(ledger.result(repaired)) if repaired and record["fault"] else None
    notes = [result.claim.paper.caveat, terminal.FROM_RECORD * ledger.has_used_record]
    caveat = " ".join(filter(None, notes))
    if args.json:
        print_json({**record, "repair": repair, "caveat": caveat})
    else:
        premises = [records.details(ledger.used_result(premise)) for premise in result.rests_on]
        related = [key for key in loaded.under(result.claim.id).claims if key != result.claim.id]
        print(*terminal.page(record, premises, repair, args.full), *terminal.closing(related, caveat), sep="\n")
    return exit_status([record])
