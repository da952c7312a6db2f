"""Damage each proof in turn, and check that it loses its verdict.

examples:
  hullcheck mutate bellec.prop5
  hullcheck mutate --kind tighten
  hullcheck mutate my_paper.py
"""

import argparse
from collections import Counter

from checks.cli.audit import exit_status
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

OUTCOMES = ("broken", "unproved", "survived")


def configure(parser: argparse.ArgumentParser) -> None:
    add_targets(parser)
    parser.add_argument(
        "--kind", action="append", help="tighten, result, hypothesis, union, swap, negate or definition (default: all)"
    )
    parser.add_argument(
        "--timeout",
        type=positive_seconds,
        metavar="SECONDS",
        help="limit for each try at a step (default: the audit's)",
    )
    add_json_option(parser)


def run(args: argparse.Namespace) -> int:
    from checks.audit.mutation import run_mutants
    from checks.audit.terminal import mismatch, table
    from theory.ledger.mutate import KINDS

    kinds = list(dict.fromkeys(args.kind or KINDS))
    if unknown := set(kinds) - set(KINDS):
        raise ValueError(f"--kind is one of {', '.join(KINDS)}; got {', '.join(sorted(unknown))}")
    count, batches = run_mutants(args.targets, kinds, args.timeout)
    judged = list(progress(batches, "claim", count))
    rows = [row for _, batch in judged for row in batch]
    # A claim that has already lost its verdict has no mutants, which must not look like success.
    untested = [record for record, _ in judged if not record["as_recorded"]]
    found = Counter(row["outcome"] for row in rows)
    if args.json:
        print_json(
            {"mutants": rows, "survivors": found["survived"], "unproved": found["unproved"], "untested": untested}
        )
    else:
        counts = Counter((row["kind"], row["outcome"]) for row in rows)
        print(*table([("", *OUTCOMES), *((KINDS[k], *(counts[k, o] for o in OUTCOMES)) for k in kinds)]), sep="\n")
        print("\nbroken: a step has a counterexample; unproved: the search found neither that nor a proof")
        for row in rows:
            if row["outcome"] != "broken":
                where = f"; stopped at {row['step']['formula']}" if row["step"] else ""
                print(f"{row['outcome']}: {row['id']}, {row['change']}{where}")
        for record in untested:
            print("not mutated:", "\n".join(mismatch(record)))
    statuses = (exit_status(untested), MISMATCH if found["survived"] else UNDECIDED if found["unproved"] else OK)
    return MISMATCH if MISMATCH in statuses else max(statuses)
