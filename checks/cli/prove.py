r"""Prove or refute an inequality.

examples:
  hullcheck prove 'log(1+x) <= x' --assume 'x > -1'
  hullcheck prove 'binomial(n,k) <= (e*n/k)^k' --assume '1 <= k <= n' --integer n --integer k
  hullcheck prove 'cosh(x) <= exp(x^2/2)' --certificate cosh.json
  hullcheck prove --latex '\frac{2ab}{a+b} \le \sqrt{ab}' --assume 'a, b > 0'

exit status: 0 proved, 1 refuted or undefined, 2 bad input, 3 undecided
"""

import argparse
import json
import sys

from checks.cli.common import MISMATCH, OK, UNDECIDED, add_json_option, print_json


def add_claim_options(parser: argparse.ArgumentParser, timeout: float) -> None:
    parser.add_argument("claim", metavar="CLAIM", help="a formula such as '0 < log(1+x) <= x'")
    parser.add_argument("--assume", action="append", default=[], metavar="A", help="an assumption; may be repeated")
    parser.add_argument(
        "--integer",
        action="extend",
        type=lambda text: text.replace(",", " ").split(),
        default=[],
        metavar="N",
        help="a variable that takes whole values only; may be repeated",
    )
    parser.add_argument("--latex", action="store_true", help="the claim and the assumptions are LaTeX")
    parser.add_argument("--timeout", type=float, default=timeout, metavar="SECONDS", help="default: %(default)s")
    add_json_option(parser)


def read_claim(args: argparse.Namespace) -> tuple[str, list[str], dict[str, str]]:
    """The claim, its assumptions and its sorts. What was read from LaTeX is printed back before any work."""
    given = dict(getattr(args, "given", ()))
    if not args.latex:
        return args.claim, args.assume, given
    from theory.bridges.latex.reading import read_latex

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
    add_claim_options(parser, timeout=5)
    parser.add_argument(
        "--given",
        action="append",
        type=_declaration,
        default=[],
        metavar="X:SORT",
        help="a variable's sort, such as X:random, u:vector or a:real[]; may be repeated",
    )
    parser.add_argument("-o", "--certificate", metavar="FILE", help="save the certificate, for `hullcheck replay`")


def run(args: argparse.Namespace) -> int:
    from theory.files import CERTIFICATE
    from theory.questions.asking import prove

    if args.certificate:
        CERTIFICATE.require(args.certificate)
    claim, assume, given = read_claim(args)
    result = prove(claim, assume, args.integer, args.timeout, given=given)
    if args.json:
        print_json(result.to_json())
    else:
        print(result)
    if result.certificate is None:
        if args.certificate:
            print(f"hullcheck prove: there is no certificate, so {args.certificate} was not written", file=sys.stderr)
        return UNDECIDED
    if args.certificate:
        CERTIFICATE.write(args.certificate, json.dumps(result.certificate.to_json(), indent=1) + "\n")
    return OK if result.verdict == "proved" else MISMATCH
