"""The report's pictures. They use no pyplot state, and no text in them is read as TeX."""

import io
import textwrap
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import cycle
from typing import TYPE_CHECKING

import matplotlib.style
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap, Normalize
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.ticker import FuncFormatter, NullFormatter

from checks.report.widths import LOWER, PRINTED, SHARP, WidthCurves

if TYPE_CHECKING:
    from checks.falsify.maps import RatioMap
    from checks.rates import RateExperiment

INK, GREY = "#1c2128", "#59636e"
# Okabe and Ito's colours, which readers with colour blindness can tell apart.
BLUE, RED, GREEN, ORANGE, PURPLE, SKY = COLOURS = ("#0072b2", "#d55e00", "#009e73", "#e69f00", "#cc79a7", "#56b4e9")
MORE_COLOURS = ("#882255", "#999933", "#332288")
STYLE = {
    "font.size": 9,
    "font.sans-serif": ["Arial", "Liberation Sans", "DejaVu Sans"],
    "text.parse_math": False,
    "text.color": INK,
    "axes.edgecolor": GREY,
    "axes.linewidth": 0.6,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": 10,
    "axes.titlelocation": "left",
    "legend.frameon": False,
    "legend.fontsize": 8,
    "figure.constrained_layout.use": True,
    "hatch.linewidth": 0.5,
    "svg.fonttype": "none",
    "svg.hashsalt": "hullcheck",
}
WIDTH_BOUNDS = {
    PRINTED: {"label": "Proposition 1, as printed", "color": RED, "linestyle": "--"},
    SHARP: {"label": "Proposition 1, sharpened", "color": BLUE},
    LOWER: {"label": "Proposition 2, lower bound", "color": GREEN, "linestyle": "", "marker": ".", "markersize": 4},
}
TICKS = 4


@contextmanager
def _figure(width: float, height: float) -> Iterator[Figure]:
    with matplotlib.style.context(["default", STYLE]):
        yield Figure(figsize=(width, height))


def _svg(figure: Figure) -> bytes:
    buffer = io.BytesIO()
    figure.savefig(buffer, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Format", "Type")))
    return buffer.getvalue()


def width_plot(curves: WidthCurves) -> bytes:
    with _figure(3.3, 3.3) as figure:
        axes = figure.subplots()
        _draw_widths(axes, curves)
        axes.set_ylabel("localized Gaussian width")
        figure.legend(loc="outside lower center", ncols=2, fontsize=7.5, columnspacing=1, handletextpad=0.4)
        return _svg(figure)


def widths_picture(panels: Sequence[WidthCurves]) -> bytes:
    """All the panels side by side, as a PNG."""
    with _figure(9, 3.1) as figure:
        row = figure.subplots(1, len(panels), sharey=True)
        for axes, curves in zip(row, panels, strict=True):
            _draw_widths(axes, curves)
        row[0].set_ylabel("localized Gaussian width")
        figure.legend(*row[0].get_legend_handles_labels(), loc="outside lower center", ncols=4, fontsize=9)
        buffer = io.BytesIO()
        figure.savefig(buffer, format="png", dpi=180, metadata={"Software": None})
        return buffer.getvalue()


def _draw_widths(axes: Axes, curves: WidthCurves) -> None:
    for bound in curves.bounds:
        if bound.claim == LOWER:
            axes.fill_between(curves.radii, *curves.measured.confidence_interval, color=INK, alpha=0.25, linewidth=0)
            axes.plot(curves.radii, curves.measured.estimate, color=INK, linewidth=1.8, label="measured")
        axes.plot(bound.radii, bound.values, linewidth=1.3, **WIDTH_BOUNDS[bound.claim])  # type: ignore[arg-type]
    axes.set(xlabel="radius s", title=curves.title, xlim=(0, 1.02), ylim=(0, None))


def map_plot(found: "RatioMap", title: str, falsified: bool, closest: float | None) -> bytes:
    """Ratios above 1 are red only if the claim was falsified: where a true bound is tight, noise crosses 1 too.

    `closest` is the careful measurement at the ringed point. A rough one there may miss a rare event altogether.
    """
    ratios = np.array(found.ratios, dtype=float)
    column, row = found.x.index(found.at[found.x_name]), found.y.index(found.at[found.y_name])
    ratios[row, column] = ratios[row, column] if closest is None else closest
    shades = LinearSegmentedColormap.from_list("slack", ["#f3f7fb", SKY, "#083a66"]).with_extremes(over=RED)
    with _figure(3.3, 2.9) as figure:
        axes = figure.subplots()
        axes.add_patch(
            Rectangle((0, 0), 1, 1, transform=axes.transAxes, hatch="////", color="#b9c1ca", fill=False, zorder=0)
        )
        finite = np.ma.masked_invalid(np.minimum(ratios, 2) if falsified else ratios)
        top = 1 if falsified else float(finite.filled(0).max()) or 1
        cells = axes.imshow(
            finite,
            shades,
            Normalize(0, top),
            aspect="auto",
            interpolation="none",
            origin="lower",
        )
        bar = figure.colorbar(cells, extend="max" if falsified else "neither", pad=0.03, label="measured / allowed")
        bar.outline.set_visible(False)
        for colour, width in (("white", 3), (INK, 1.2)):
            axes.plot(column, row, "o", markersize=9, fillstyle="none", color=colour, mew=width, clip_on=False)
        for axis, values in ((axes.xaxis, found.x), (axes.yaxis, found.y)):
            places = np.unique(np.linspace(0, len(values) - 1, TICKS).round().astype(int))
            axis.set_ticks(places, [_short(float(values[place])) for place in places])
        axes.set(xlabel=found.x_name, ylabel=found.y_name, title=textwrap.shorten(title, 40, placeholder=" …"))
        return _svg(figure)


def rate_plot(experiment: "RateExperiment") -> bytes:
    entries = len(experiment.series) + len(experiment.bounds)
    with _figure(4.8, 3.4 + 0.09 * entries) as figure:
        axes = figure.subplots()
        # The three cycles have different lengths, so no two lines share two of their features.
        others = zip(
            cycle(COLOURS + MORE_COLOURS), cycle("s^vDPX*<>ph"), cycle(("-", (0, (4, 1)), "-", (0, (1, 1)), "-"))
        )
        for index, series in enumerate(experiment.series):
            is_focus = series.label == experiment.focus
            colour, marker, dashes = (INK, "o", "-") if is_focus else next(others)
            values = np.ma.masked_less_equal(series.values, 0)
            style = {"linewidth": 1.8 if is_focus else 1, "markersize": 4, "zorder": 2 + is_focus, "linestyle": dashes}
            axes.plot(_dodged(experiment, index), values, marker=marker, color=colour, label=series.label, **style)  # type: ignore[arg-type]
        for bound, dashes in zip(experiment.bounds, cycle(("--", "-.", ":")), strict=False):
            heights = np.array(bound.values, dtype=float)
            axes.plot(experiment.sizes, heights, linestyle=dashes, color=GREY, linewidth=1, label=bound.label)
        axes.set(xscale="log", yscale="log", xlabel="sample size n", ylabel="excess risk")
        # An interval may reach below 0, and must not stretch the axis.
        axes.set_ylim(axes.get_ylim())
        for series, line in zip(experiment.series, axes.lines, strict=False):
            axes.vlines(line.get_xdata(), series.low, series.high, color=line.get_color(), linewidth=0.7)
        for axis in (axes.xaxis, axes.yaxis):
            axis.set(major_formatter=FuncFormatter(lambda value, _: _short(value)), minor_formatter=NullFormatter())
        figure.legend(loc="outside lower center", ncols=2)
        return _svg(figure)


def _dodged(experiment: "RateExperiment", index: int) -> list[float]:
    """The sizes, moved a little so that the intervals of different lines stand side by side."""
    return [size * 1.03 ** (index - (len(experiment.series) - 1) / 2) for size in experiment.sizes]


def _short(value: float) -> str:
    if value == 0 or 1e-3 <= abs(value) < 1e4:
        return f"{value:.0f}" if abs(value) >= 100 else f"{value:.2g}"
    mantissa, exponent = f"{value:.1e}".split("e")
    return f"{mantissa.removesuffix('.0')}e{int(exponent)}"
