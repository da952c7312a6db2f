"""Print each constant: as printed, the best its own chain allows, the best derived here, and the known limit.

examples:
  hullcheck constants
  hullcheck constants bellec --json
"""

import argparse
from typing import Any

from checks.cli.audit import exit_status
from checks.cli.common import add_json_option, print_json, progress


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("papers", nargs="*", metavar="PAPER", help="bellec or mendelson (default: both)")
    add_json_option(parser)


def run(args: argparse.Namespace) -> int:
    from dataclasses import asdict

    from checks.audit.terminal import FROM_RECORD, constant_lines
    from theory.ledger.catalogue import bundled, bundled_constants
    from theory.ledger.constants import COLUMNS, cells
    from theory.ledger.record import ShallowLedger

    ledger = ShallowLedger()
    rows: list[dict[str, Any]] = [
        {"paper": paper, "name": row.name, **{column: asdict(cell) for column, cell in cells(row, ledger).items()}}
        for paper, row in progress(bundled_constants(*args.papers), "row")
    ]
    claims = bundled(*args.papers).claims
    for cell in (row[column] for row in rows for column in COLUMNS):
        cell["restriction"] = claims[cell["claim"]].restriction if cell["claim"] else ""
    if args.json:
        print_json({"constants": rows})
    else:
        print(*constant_lines(rows), *["", FROM_RECORD] * ledger.has_used_record, sep="\n")
    return exit_status([row[column] for row in rows for column in COLUMNS])
