r"""Prove or refute an inequality.

examples:
  hullcheck prove 'log(1+x) <= x' --assume 'x > -1'
  hullcheck prove 'binomial(n,k) <= (e*n/k)^k' --assume '1 <= k <= n' --integer n --integer k
  hullcheck prove 'cosh(x) <= exp(x^2/2)' --certificate cosh.json
  hullcheck prove 'log(n)^3 <= C*sqrt(n)' --assume 'n >= 1' --exists C
  hullcheck prove 'n^3 <= 2^n' --integer n --eventually n
  hullcheck prove --latex '\frac{2ab}{a+b} \le \sqrt{ab}' --assume 'a, b > 0'

exit status: 0 proved or derived, 1 refuted or undefined, 2 bad input, 3 undecided
"""

import argparse
import json
import sys
import time
from typing import Any

from checks.cli.common import MISMATCH, OK, UNDECIDED, add_json_option, print_json

SUGGESTION_SECONDS = 10


def _add_names(parser: argparse.ArgumentParser, flag: str, example: str, meaning: str) -> None:
    parser.add_argument(
        flag,
        action="extend",
        type=lambda text: text.replace(",", " ").split(),
        default=[],
        metavar=example,
        help=f"{meaning}; may be repeated",
    )


def add_claim_options(parser: argparse.ArgumentParser, timeout: float | None) -> None:
    parser.add_argument("claim", metavar="CLAIM", help="a formula such as '0 < log(1+x) <= x'")
    parser.add_argument("--assume", action="append", default=[], metavar="A", help="an assumption; may be repeated")
    _add_names(parser, "--integer", "N", "a variable that takes whole values only")
    parser.add_argument("--latex", action="store_true", help="the claim and the assumptions are LaTeX")
    usual = timeout or "5, and 30 with --exists or --eventually"
    parser.add_argument("--timeout", type=float, default=timeout, metavar="SECONDS", help=f"default: {usual}")
    parser.add_argument("-o", "--certificate", metavar="FILE", help="save the certificate, for `hullcheck replay`")
    add_json_option(parser)


def read_claim(args: argparse.Namespace) -> tuple[str, list[str], dict[str, str]]:
    """The claim, its assumptions and its sorts. What was read from LaTeX is printed back before any work."""
    from theory.files import CERTIFICATE

    if args.certificate:
        CERTIFICATE.require(args.certificate)
    given = dict(getattr(args, "given", ()))
    if not args.latex:
        return args.claim, args.assume, given
    from theory.bridges.latex.reading import latex_name, read_latex

    given = {latex_name(name): sort for name, sort in given.items()}
    for option in ("integer", "exists", "eventually", "constant", "unknown"):
        if names := getattr(args, option, None):
            setattr(args, option, latex_name(names) if isinstance(names, str) else list(map(latex_name, names)))
    reading = read_latex(args.claim, args.assume, given)
    lines = [f"read as: {reading.claim}", *(f"assuming: {text}" for text in reading.assume)]
    lines += [f"given: {name} is {sort}" for name, sort in reading.given.items()]
    print("\n  ".join(lines), file=sys.stderr if args.json else sys.stdout, flush=True)
    return reading.claim, reading.assume, reading.given


def _declaration(text: str) -> tuple[str, str]:
    name, colon, sort = text.partition(":")
    if not colon:
        raise argparse.ArgumentTypeError(f"write NAME:SORT, such as X:random; got {text!r}")
    return name.strip(), sort.strip()


def configure(parser: argparse.ArgumentParser) -> None:
    add_claim_options(parser, timeout=None)
    parser.add_argument(
        "--given",
        action="append",
        type=_declaration,
        default=[],
        metavar="X:SORT",
        help="a variable's sort, such as X:random, u:vector or a:real[]; may be repeated",
    )
    _add_names(parser, "--exists", "C", "ask whether some positive value of this constant works")
    parser.add_argument("--eventually", metavar="N", help="ask whether it holds once this variable is large enough")
    parser.add_argument("--no-suggest", action="store_true", help="do not look for a side condition if it fails")


def save(args: argparse.Namespace, certificate: Any) -> None:
    from theory.files import CERTIFICATE

    if args.certificate and certificate is None:
        print(
            f"hullcheck {args.command}: there is no certificate, so {args.certificate} was not written", file=sys.stderr
        )
    elif args.certificate:
        CERTIFICATE.write(args.certificate, json.dumps(certificate.to_json(), indent=1) + "\n")


def run(args: argparse.Namespace) -> int:
    from theory.questions.asking import SECONDS, prove
    from theory.questions.solving import side_condition

    claim, assume, given = read_claim(args)
    start, question = time.monotonic(), {"exists": args.exists, "eventually": args.eventually}
    result = prove(claim, assume, args.integer, args.timeout, given=given, **question)
    if not args.json:
        print(result, flush=True)
    save(args, result.certificate)
    failed, left = result.verdict in ("refuted", "undefined"), start + (args.timeout or SECONDS) - time.monotonic()
    wanted = failed and left > 0 and not (args.no_suggest or any(question.values()))
    repair = side_condition(result.problem, min(left, SUGGESTION_SECONDS)) if wanted else None
    if args.json:
        print_json(result.to_json() | {"suggestion": None if repair is None else repair.condition})
    elif repair is not None:
        print(f"  It is proved under the further assumption {repair.condition}.")
    return MISMATCH if failed else UNDECIDED if result.verdict == "undecided" else OK
