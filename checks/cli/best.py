"""Find the best constant of an inequality.

examples:
  hullcheck best '64*(3/2+log(4*g)) <= g^2/4' --constant g --assume 'g >= 1'
  hullcheck best 'erfc(x) >= c*exp(-2*x^2)' --constant c --goal max

exit status: 0 bracketed, 2 bad input, 3 undecided
"""

import argparse

from checks.cli.common import OK, UNDECIDED, print_json
from checks.cli.prove import add_claim_options, read_claim, save


def configure(parser: argparse.ArgumentParser) -> None:
    add_claim_options(parser, timeout=60)
    parser.add_argument("--constant", required=True, metavar="C", help="the variable whose threshold is sought")
    parser.add_argument("--goal", choices=("min", "max"), default="min", help="the least (default) or greatest value")
    parser.add_argument("--rtol", type=float, default=1e-6, help="relative width of the bracket; default: %(default)s")


def run(args: argparse.Namespace) -> int:
    from theory.constants import best_constant

    claim, assume, given = read_claim(args)
    bracket = best_constant(claim, args.constant, assume, args.integer, args.goal, args.rtol, args.timeout, given=given)
    if args.json:
        print_json(bracket.to_json())
    else:
        print(bracket)
    save(args, bracket.certificate)
    return UNDECIDED if bracket.label == "undecided" else OK
