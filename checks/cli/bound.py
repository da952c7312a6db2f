"""Guarantee the excess risk of convex aggregation or the Lasso on your design.

examples:
  hullcheck bound predictions.csv --sigma 2.5
  hullcheck bound covariates.csv --drop y --sigma 54 --lasso 100 --confidence 0.99
"""

import argparse
from dataclasses import asdict

from checks.cli.common import OK, print_json
from checks.cli.dataoptions import add_data_options, read_data, simulation_options


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--sigma", type=float, required=True, metavar="S", help="the noise's standard deviation")
    parser.add_argument("--lasso", type=float, metavar="R", help="the Lasso with |β|₁ <= R, not convex aggregation")
    parser.add_argument("--confidence", type=float, default=0.95, metavar="C", help="between 0 and 1 (default: 0.95)")
    add_data_options(parser)


def run(args: argparse.Namespace) -> int:
    table = read_data(args)

    from checks.guarantee.risk import risk_guarantee

    with simulation_options(args) as options:
        result = risk_guarantee(table.values, args.sigma, lasso=args.lasso, confidence=args.confidence, **options)
    if args.json:
        print_json({**asdict(result), "seed": args.seed, "data": table.to_json()})
        return OK

    method = "Convex aggregation" if result.lasso is None else f"The Lasso with |β|₁ <= {result.lasso:g}"
    print(table.describe())
    print(f"\n{method}, sigma = {result.sigma:g}. Whatever the true mean, with probability at least {args.confidence},")
    print("the fit's mean squared error exceeds the best in the set by at most:\n")
    for name, source in result.sources.items():
        value = getattr(result, name)
        print(f"  {name:<9} {'none' if value is None else _rounded_up(value):>10}   {source}")
    print()
    for note in result.notes:
        print(f"Note: {note}.")
    print("Assumed, and not checked:", *result.assumptions, sep="\n  - ")
    return OK


def _rounded_up(value: float) -> str:
    """Four digits, never below the bound."""
    from decimal import ROUND_CEILING, Context

    return f"{float(Context(prec=4, rounding=ROUND_CEILING).create_decimal(repr(value))):g}"
