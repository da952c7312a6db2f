"""The options that `width` and `bound` share: how to read the file, and how to simulate."""

from __future__ import annotations

import argparse
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from checks.cli.common import add_json_option, progress

if TYPE_CHECKING:
    from checks.data.table import Table


def add_data_options(parser: argparse.ArgumentParser, file_count: str | None = None) -> None:
    formats = "CSV or TSV (also .gz), a workbook, .npy, or - for standard input"
    parser.add_argument("file", nargs=file_count, metavar="FILE", help=f"{formats}; a row is an observation")
    add_json_option(parser)
    reading = parser.add_argument_group("reading the file")
    choice = "names, numbers from 1 or ranges, such as age,bmi or 2-9"
    reading.add_argument("--columns", action="append", default=[], metavar="LIST", help=f"use only these: {choice}")
    reading.add_argument("--drop", action="append", default=[], metavar="LIST", help="leave these out")
    reading.add_argument("--header", action=argparse.BooleanOptionalAction, help="whether the first row holds names")
    reading.add_argument("--decimal", choices=[".", ","], metavar="MARK", help="the decimal mark, '.' or ','")
    reading.add_argument("--separator", type=_separator, metavar="MARK", help="one character, 'tab' or 'space'")
    reading.add_argument("--skip", action="append", default=[], metavar="LINES", help="lines to leave out, as 1-3,57")
    reading.add_argument("--sheet", metavar="NAME", help="the sheet of a workbook")
    reading.add_argument("--encoding", default="UTF-8", metavar="NAME", help="such as cp1252 (default: UTF-8)")
    simulation = parser.add_argument_group("simulation")
    simulation.add_argument("--seed", type=int, default=0, metavar="S", help="default: 0")
    simulation.add_argument("--draws", type=int, metavar="N", help="the number of draws")
    simulation.add_argument("--jobs", type=int, default=-1, metavar="N", help="threads (default: every core)")


def _separator(text: str) -> str:
    return {"tab": "\t", "\\t": "\t", "space": " "}.get(text, text)


def read_data(args: argparse.Namespace, response: str | None = None) -> Table:
    from checks.data.table import read_table

    options = ("columns", "drop", "header", "decimal", "separator", "skip", "sheet", "encoding")
    return read_table(args.file, response=response, **{name: getattr(args, name) for name in options})


@contextmanager
def simulation_options(args: argparse.Namespace) -> Iterator[dict[str, Any]]:
    """Keywords for a Monte Carlo function, with a count of draws on stderr."""
    from numba.core.event import Listener, install_listener
    from tqdm import tqdm

    from numerics.arguments import count

    class CompileNotice(Listener):
        due = sys.stderr.isatty()

        def on_start(self, event: object) -> None:
            if self.due:
                tqdm.write("Compiling the solver. Later runs skip this.", file=sys.stderr)
            self.due = False

        def on_end(self, event: object) -> None:
            pass

    seed, draws = count("--seed", args.seed, least=0), None if args.draws is None else count("--draws", args.draws)
    with (
        install_listener("numba:compile", CompileNotice()),
        progress(None, " draws") as bar,
        warnings.catch_warnings(record=True) as caught,
    ):
        yield {"rng": seed, "n_draws": draws, "n_jobs": args.jobs, "progress": bar.update}
    for warning in caught:
        print(f"hullcheck {args.command}: warning: {warning.message}", file=sys.stderr)
