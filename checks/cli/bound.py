"""Fit the Lasso or convex aggregation, and guarantee the fit's excess risk.

examples:
  hullcheck bound data.csv --response y --lasso 1 2 5 10 --intercept
  hullcheck bound predictions.csv --sigma 2.5
  hullcheck bound covariates.csv --drop y --sigma 54 --lasso 100 --confidence 0.99
"""

from __future__ import annotations

import argparse
from dataclasses import asdict
from typing import TYPE_CHECKING

from checks.cli.common import OK, print_json
from checks.cli.dataoptions import add_data_options, read_data, simulation_options

if TYPE_CHECKING:
    from checks.data.table import Table
    from checks.guarantee.risk import Fit, Guarantee


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--response", metavar="COLUMN", help="fit this column on the others")
    parser.add_argument(
        "--lasso",
        nargs="+",
        action="extend",
        metavar="R",
        help="the Lasso with |β|₁ <= R, not convex aggregation; with several radii, any choice among them is covered",
    )
    parser.add_argument("--intercept", action="store_true", help="the fit has an intercept")
    parser.add_argument(
        "--sigma", type=float, metavar="S", help="the noise's standard deviation (default: bound it from the response)"
    )
    parser.add_argument("--confidence", type=float, default=0.95, metavar="C", help="between 0 and 1 (default: 0.95)")
    add_data_options(parser, file_count="?")


def run(args: argparse.Namespace) -> int:
    if args.file is None:
        # In `--lasso 1 2 FILE`, the list takes the file too.
        if len(args.lasso or ()) < 2:
            raise ValueError("name a data FILE")
        args.file = args.lasso.pop()
    radii = _radii(args.lasso)
    if args.sigma is None and args.response is None:
        raise ValueError("give --sigma, or name the column from which to bound it with --response")
    table = read_data(args, args.response)

    from checks.guarantee.risk import risk_guarantee

    model = {"response": table.response, "lasso": radii, "intercept": args.intercept}
    with simulation_options(args) as options:
        result = risk_guarantee(table.values, args.sigma, confidence=args.confidence, **model, **options)
    if args.json:
        print_json({**asdict(result), "seed": args.seed, "data": table.to_json()})
        return OK

    print(table.describe())
    if result.fit is not None:
        _print_coefficients(result, result.fit, table)
    _print_guarantee(result)
    for note in result.notes:
        print(f"Note: {note}.")
    print("Assumed, and not checked:", *result.assumptions, sep="\n  - ")
    return OK


def _radii(texts: list[str] | None) -> float | list[float] | None:
    if texts is None:
        return None
    try:
        radii = [float(text) for text in texts]
    except ValueError:
        raise ValueError(f"--lasso takes numbers separated by spaces, got {' '.join(texts)!r}") from None
    return radii if len(radii) > 1 else radii[0]


def _method(fit: Fit, intercept: bool) -> str:
    if fit.radius is None:
        return "Convex aggregation" + " with an intercept" * intercept
    return f"The Lasso with |β|₁ <= {fit.radius:g}" + " and an intercept" * intercept


def _print_coefficients(result: Guarantee, fit: Fit, table: Table) -> None:
    choice = f", chosen from {len(result.fits)} radii by cross-validation" * (len(result.fits) > 1)
    print(f"\n{_method(fit, result.intercept)}{choice}:\n")
    rows = [(name, value) for name, value in zip(table.printable_names, fit.coef or (), strict=True) if value]
    zeros = len(table.names) - len(rows)
    rows = [("(intercept)", fit.intercept or 0.0)] * result.intercept + rows
    width = max((len(name) for name, _ in rows), default=0)
    for name, value in rows:
        print(f"  {name:<{width}}  {value: .10g}")
    if zeros:
        print(f"  {zeros} of the {len(table.names)} coefficients {'is' if zeros == 1 else 'are'} 0.")


def _print_guarantee(result: Guarantee) -> None:
    shown = result.fit or result
    sigma = f"sigma = {result.sigma:g}" if result.sigma_known else f"sigma <= {_rounded_up(result.sigma)}"
    if result.fit is not None:
        subject = "This fit"
    elif len(result.fits) > 1:
        subject = f"The Lasso at any of {len(result.fits)} radii" + ", with an intercept" * result.intercept
    else:
        subject = _method(result.fits[0], result.intercept)
    print(f"\n{subject}, {sigma}. Whatever the true mean, with probability at least {result.confidence},")
    print("the fit's mean squared error exceeds the best in the set by at most:\n")
    for name, source in shown.sources.items():
        print(f"  {name:<9} {_rounded_up(getattr(shown, name)):>10}   {source}")
    if len(result.fits) > 1:
        print("\nThe measured guarantees of all the radii hold together, so you may choose any:\n")
        print(f"  {'radius':>10} {'bound':>10}")
        for fit in result.fits:
            print(f"  {fit.radius:>10g} {_rounded_up(fit.measured):>10}" + "   chosen" * (fit is result.fit))
    print()


def _rounded_up(value: float | None) -> str:
    """Four digits, never below the bound."""
    from decimal import ROUND_CEILING, Context

    if value is None:
        return "none"
    return f"{float(Context(prec=4, rounding=ROUND_CEILING).create_decimal(repr(value))):g}"
