"""Entry point of `hullcheck`.

A subcommand is a module of this package with a docstring (a summary line, then examples), `configure(parser)` and
`run(args) -> exit status`. It imports heavy libraries inside `run`, so that `--help` answers at once.
"""

import argparse
import atexit
import gc
import io
import os
import re
import sys
from collections.abc import Sequence
from importlib import import_module

from checks.cli.common import BAD_INPUT, BROKEN_PIPE, INTERRUPTED

COMMANDS: tuple[str, ...] = (
    "audit",
    "show",
    "prove",
    "best",
    "solve",
    "replay",
    "constants",
    "mutate",
    "falsify",
    "report",
    "width",
    "bound",
    "rates",
)
_FORMULA = re.compile(r"-(?!-[a-z]).*[<>=≤≥≠]")


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="hullcheck",
        description="Referee statistics proofs by machine, and measure what they bound.",
        epilog="examples:\n"
        "  hullcheck audit\n"
        "  hullcheck show bellec.prop5\n"
        "  hullcheck prove 'log(1+x) <= x' --assume 'x > -1'\n\n"
        "exit status: 0 as recorded (by default: it holds), 1 otherwise, 2 bad input, 3 undecided",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name in COMMANDS:
        module = import_module(f"checks.cli.{name}")
        summary, _, examples = (module.__doc__ or "").partition("\n\n")
        command = commands.add_parser(
            name, help=summary, description=summary, epilog=examples, formatter_class=parser.formatter_class
        )
        module.configure(command)
        command.set_defaults(run=module.run)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Output that is redirected on Windows has no Greek letters.
        sys.stdout.reconfigure(errors="backslashreplace")
    # A replay makes millions of small trees that never form a cycle, and looking for one took a quarter of its time.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    # A formula such as -x<=1 starts with a dash, but is no option.
    words = [f" {word}" if _FORMULA.match(word) else word for word in (sys.argv[1:] if argv is None else argv)]
    try:
        try:
            return _run(build_parser().parse_args(words))
        finally:
            sys.stdout.flush()
    except BrokenPipeError:
        # The reader left early, as `head` does; keep the interpreter's last flush quiet.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return BROKEN_PIPE
    except KeyboardInterrupt:
        return INTERRUPTED


def _run(args: argparse.Namespace) -> int:
    try:
        return int(args.run(args))
    except BrokenPipeError:
        raise
    except (ValueError, OSError) as error:
        print(f"hullcheck {args.command}: {error}", file=sys.stderr)
        return BAD_INPUT
