"""Find the values of one variable for which an inequality holds.

examples:
  hullcheck solve 'r^2 >= a*r + b' --for r --assume 'a > 0, b > 0, r > 0'
  hullcheck solve 'd*log(e*n/d)/n <= eps^2' --for n --assume '1 <= d <= n' --assume '0 < eps < 1'

exit status: 0 a condition is proved, 2 bad input, 3 undecided
"""

import argparse

from checks.cli.common import OK, UNDECIDED, print_json
from checks.cli.prove import add_claim_options, read_claim, save


def configure(parser: argparse.ArgumentParser) -> None:
    add_claim_options(parser, timeout=60)
    parser.add_argument("--for", dest="unknown", required=True, metavar="R", help="the variable to solve for")


def run(args: argparse.Namespace) -> int:
    from theory.questions.solving import solve_for

    claim, assume, given = read_claim(args)
    solution = solve_for(claim, args.unknown, assume, args.integer, args.timeout, given=given)
    if args.json:
        print_json(solution.to_json())
    else:
        print(solution)
    save(args, solution.certificate)
    return UNDECIDED if solution.certificate is None else OK
