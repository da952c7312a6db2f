"""Write the audit as one HTML file that works offline, or as a referee's letter.

examples:
  hullcheck report -o report.html                     both papers, with simulations
  hullcheck report --no-simulations -o report.html    verdicts alone, in seconds
  hullcheck report bellec.thm6 -o thm6.html           one statement and what it rests on
  hullcheck report my_paper.py -o mine.html           your own claims
  hullcheck report bellec -o letter.tex               a referee's letter; .md gives Markdown
"""

import argparse
import shlex
import sys
from pathlib import Path

from checks.cli.audit import exit_status
from checks.cli.common import MISMATCH, add_targets, progress


def configure(parser: argparse.ArgumentParser) -> None:
    add_targets(parser)
    parser.add_argument(
        "-o",
        "--output",
        default="hullcheck-report.html",
        metavar="FILE",
        help="FILE.html for the report (default: %(default)s), FILE.tex or FILE.md for the letter",
    )
    parser.add_argument("--no-simulations", action="store_true", help="leave out the plots and the closest regimes")
    parser.add_argument("--seed", type=int, default=0, help="for all simulations; default: 0")
    parser.add_argument("--rounds", type=int, default=1, help="of search for each claim, each longer; default: 1")


def run(args: argparse.Namespace) -> int:
    from checks.report import letter
    from checks.report.findings import examine
    from checks.report.page import render
    from theory.files import LETTER, REPORT
    from theory.ledger.catalogue import select

    suffix = Path(args.output).suffix.lower()
    form = letter.FORMATS.get(suffix)
    if form is None and suffix not in (".html", ".htm"):
        raise ValueError(
            f"the name must end in .html for the report, or in .tex or .md for the letter; got {args.output}"
        )
    (LETTER if form else REPORT).require(args.output)
    if args.seed < 0 or args.rounds < 1:
        raise ValueError(f"--seed must be at least 0 and --rounds at least 1; got {args.seed} and {args.rounds}")
    chosen, loaded = select(args.targets)
    if args.no_simulations or form:
        findings, simulations = examine(chosen, loaded, progress), None
    else:
        from checks.report.simulations import simulate, start_pictures

        pictures = start_pictures(chosen, args.targets, args.seed)
        findings = examine(chosen, loaded, progress)
        simulations = simulate(findings, args.targets, pictures, seed=args.seed, rounds=args.rounds, progress=progress)
    if form:
        LETTER.write(args.output, letter.write(findings, form))
    else:
        REPORT.write(args.output, render(findings, simulations, _command(args)))
    print(f"wrote {args.output}")
    if findings.surprises:
        print(f"not as recorded: {', '.join(record['id'] for record in findings.surprises)}", file=sys.stderr)
    if simulations and simulations.conflicts:
        print(f"hold in the ledger, yet falsified: {', '.join(simulations.conflicts)}", file=sys.stderr)
        return MISMATCH
    return exit_status(findings.chosen_records)


def _command(args: argparse.Namespace) -> str:
    """The report is sent on, so it names files without their folders."""
    targets = [Path(target).name if Path(target).is_file() else target for target in args.targets]
    options = ["--no-simulations"] if args.no_simulations else ["--seed", str(args.seed), "--rounds", str(args.rounds)]
    return shlex.join(["hullcheck", "report", *targets, *options])
