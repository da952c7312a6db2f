"""Measure the localized Gaussian width of the hull of a file's columns.

examples:
  hullcheck width points.csv --radius 0.5
  hullcheck width design.csv --drop y --symmetric --plot width.png
  hullcheck width points.npy --radius 0.2 --radius 0.4 --rtol 0.001 --json
"""

from __future__ import annotations

import argparse
import math
from pathlib import Path
from typing import TYPE_CHECKING, Any

from checks.cli.common import OK, print_json
from checks.cli.dataoptions import add_data_options, read_data, simulation_options
from theory.files import PICTURE

if TYPE_CHECKING:
    from numerics.arguments import Floats
    from numerics.hull import Hull
    from numerics.montecarlo.estimate import Estimate

CURVE_RADII = 25
PLOT_FORMATS = ("png", "svg", "pdf")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--radius",
        type=float,
        action="append",
        metavar="S",
        help="the ball's Euclidean radius; may be repeated (default: a curve up to the whole hull)",
    )
    parser.add_argument("--symmetric", action="store_true", help="add the columns' negatives, as for the Lasso")
    parser.add_argument("--centre", action="store_true", help="put the ball at the mean of the points, not at 0")
    parser.add_argument("--rtol", type=float, help="the interval's relative half-width (default: 0.01)")
    parser.add_argument("--plot", metavar="PICTURE", help="draw the curve into a .png, .svg or .pdf file")
    add_data_options(parser)


def run(args: argparse.Namespace) -> int:
    plot_format = Path(args.plot or "").suffix[1:].lower()
    if args.plot is not None and plot_format not in PLOT_FORMATS:
        raise ValueError(f"--plot needs a file name that ends in .png, .svg or .pdf, got {args.plot!r}")
    if args.plot:
        PICTURE.require(args.plot)
    if args.draws == 1:
        raise ValueError("--draws must be at least 2, to give an interval")
    table = read_data(args)

    import numpy as np

    from numerics import Hull, gaussian_width

    points = table.values.T
    hull = Hull(points - points.mean(axis=0) if args.centre and not args.symmetric else points, args.symmetric)
    radii = np.array(args.radius) if args.radius else _curve_radii(hull)
    with simulation_options(args) as options:
        result = gaussian_width(hull, radii, rtol=args.rtol, **options)
        if args.plot:
            from checks.guarantee.plot import width_picture

            grid = _curve_radii(hull) if args.radius else radii
            curve = gaussian_width(hull, grid, rtol=args.rtol, **options) if args.radius else result
            title = f"{Path(args.file).name}: {_hull_name(hull)}"
            marked = (radii, result.estimate) if args.radius else None
            PICTURE.write(args.plot, width_picture(hull, grid, curve, marked, title, plot_format))

    if args.json:
        settings = {"symmetric": args.symmetric, "centre": "mean" if args.centre else "origin", "seed": args.seed}
        print_json({**_to_json(radii, result), **settings, "data": table.to_json()})
        return OK
    print(table.describe())
    print(f"\nGaussian width of the {_hull_name(hull)}, around {'their mean' if args.centre else 'the origin'}:\n")
    print(f"{'radius':>12} {'width':>12} {'std. error':>12}   95% interval")
    for row in zip(radii, result.estimate, result.standard_error, *result.confidence_interval, strict=True):
        print("{:12.6g} {:12.5g} {:12.2g}   {:.5g} to {:.5g}".format(*row))
    print(f"\n{result.n_draws} draws, seed {args.seed}." + (f" Wrote {args.plot}." if args.plot else ""))
    return OK


def _hull_name(hull: Hull) -> str:
    return f"hull of {'±' * hull.symmetric}{hull.n_points} points in dimension {hull.dimension}"


def _curve_radii(hull: Hull) -> Floats:
    """From just past the nearest point to the farthest, denser where the curve bends."""
    import numpy as np

    from numerics.widths.geometry import nearest_point, row_norms

    nearest, farthest = nearest_point(hull, None)[1], row_norms(hull.points).max()
    steps = np.linspace(0, 1, CURVE_RADII + 4)[4:] ** 2
    return np.unique(nearest + max(farthest - nearest, 0) * steps)


def _to_json(radii: Floats, result: Estimate) -> dict[str, Any]:
    """Numbers for one radius, lists for several. An infinite radius is null."""

    def plain(values: Floats) -> Any:
        listed = [value if math.isfinite(value) else None for value in values.tolist()]
        return listed[0] if len(listed) == 1 else listed

    low, high = result.confidence_interval
    return {
        "estimate": plain(result.estimate),
        "standard_error": plain(result.standard_error),
        "confidence_interval": {"low": plain(low), "high": plain(high)},
        "n_draws": result.n_draws,
        "radius": plain(radii),
    }
