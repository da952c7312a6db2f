"""Simulate the papers' convergence rates, and fit their exponents.

examples:
  hullcheck rates
  hullcheck rates convex midpoint.gaussian --profile quick
  hullcheck rates --profile deep --seed 3 --json
"""

import argparse
import textwrap
from dataclasses import asdict
from typing import TYPE_CHECKING

from checks.cli.common import OK, add_json_option, print_json

if TYPE_CHECKING:
    from checks.rates import RateExperiment


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "experiments",
        nargs="*",
        metavar="EXPERIMENT",
        help="a paper (bellec, mendelson), or convex, lasso, growing, anisotropic, density, midpoint, dictionary",
    )
    parser.add_argument("--profile", default="default", help="quick (seconds), default (under a minute) or deep")
    parser.add_argument("--seed", type=int, default=0, help="default: 0")
    parser.add_argument("--jobs", type=int, default=-1, help="processes to use; default: one for each core")
    add_json_option(parser)


def run(args: argparse.Namespace) -> int:
    from checks.rates import run_rates

    rates = run_rates(args.profile, args.seed, only=args.experiments, n_jobs=args.jobs, progress=True)
    if args.json:
        print_json(asdict(rates))
    else:
        print(f"Profile {rates.profile}, seed {rates.seed}. Measured: {rates.experiments[0].measure}.")
        for experiment in rates.experiments:
            print("", *_describe(experiment), sep="\n")
    return OK


def _describe(experiment: "RateExperiment") -> list[str]:
    def row(label: str, span: str, fitted: str, reference: str, last: str) -> str:
        return f"  {label:<30}{span:<26}{fitted:<25}{reference:<8}{last}"

    lines = [f"{experiment.id}: {experiment.title}", *_paragraph(experiment.setting)]
    lines.append(row("", "n", "exponent (95% interval)", "theory", "excess at the last n"))
    for series in experiment.series:
        for fit in series.exponents:
            last = series.values[experiment.sizes.index(fit.n_to)]
            fitted = f"{fit.estimate:.2f} ({fit.low:.2f}, {fit.high:.2f})"
            reference = "" if fit.reference is None else f"{fit.reference:g}"
            lines.append(row(series.label, f"{fit.n_from:,} to {fit.n_to:,}", fitted, reference, f"{last:.2g}"))
    for bound in experiment.bounds:
        pairs = zip(experiment[experiment.focus].values, bound.values, strict=True)
        if ratios := [measured / allowed for measured, allowed in pairs if allowed]:
            lines.append(f"  Measured over {bound.label} ({bound.claim}): {min(ratios):.2g} to {max(ratios):.2g}.")
    return lines + _paragraph(experiment.loses)


def _paragraph(text: str) -> list[str]:
    return textwrap.wrap(text, 112, initial_indent="  ", subsequent_indent="  ")
