"""The picture of `hullcheck width --plot`: a measured width curve under Proposition 1's bounds."""

import io

import numpy as np
from matplotlib.figure import Figure

from checks.guarantee.claims import HypothesisFails, Points, upper_bound
from numerics.arguments import Floats
from numerics.hull import Hull
from numerics.montecarlo.estimate import Estimate
from numerics.widths.geometry import row_norms
from theory.files import MAKER

BOUNDS = {
    "bellec.prop1": ("Proposition 1, as printed", "#777777", ":"),
    "bellec.prop1.sharp": ("Proposition 1, sharp", "#d95f02", "--"),
}


def width_picture(
    hull: Hull, radii: Floats, curve: Estimate, marked: tuple[Floats, Floats] | None, title: str, file_format: str
) -> bytes:
    """`marked` holds the radii that were asked for, and their widths."""
    figure = Figure(figsize=(7, 4.4), dpi=150, layout="constrained")
    axes = figure.subplots()
    axes.fill_between(radii, *curve.confidence_interval, color="#1f77b4", alpha=0.25, linewidth=0)
    axes.plot(radii, curve.estimate, color="#1f77b4", label="measured, with its 95% band")
    if marked is not None:
        axes.plot(*marked, "o", color="#1f77b4", label="radii asked for")
    for claim_id, (label, colour, style) in BOUNDS.items():
        if (bound := _bound_curve(claim_id, hull, radii)) is not None:
            axes.plot(radii, bound, color=colour, linestyle=style, label=label)
    axes.set(xlabel="radius s", ylabel="Gaussian width of hull ∩ ball")
    # Bounds far above the curve would flatten it on a linear scale.
    if curve.confidence_interval.low.min() > 0 and axes.get_ylim()[1] > 4 * curve.estimate.max():
        axes.set_yscale("log")
    else:
        axes.set_ylim(bottom=0)
    axes.set_title(title, parse_math=False)
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False)
    picture = io.BytesIO()
    figure.savefig(picture, format=file_format, metadata={"Creator": MAKER})
    return picture.getvalue()


def _bound_curve(claim_id: str, hull: Hull, radii: Floats) -> Floats | None:
    """The claim is about the unit ball, so the hull is shrunk into it and the bound scaled back."""
    scale = float(row_norms(hull.points).max()) or 1.0
    count = hull.n_points * (1 + hull.symmetric)
    values = {"K": Points(1.0), "mu": Points(1.0), "g": None, "M": count, "n": hull.dimension}
    try:
        return scale * np.array([upper_bound(claim_id, {**values, "s": radius / scale}) for radius in radii])
    except HypothesisFails:
        return None
