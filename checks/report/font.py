"""The font of the formulas. Without one made for mathematics, a browser cannot stretch a root or a bracket."""

import io
from importlib import resources

from fontTools import subset
from fontTools.ttLib import TTFont

# A browser swaps each one-letter name for its italic, and draws roots with signs that the page never mentions.
IMPLIED = subset.parse_unicodes("1D434-1D467,210E,1D6E2-1D71B,221A")


def math_font(page: str) -> bytes:
    """STIX Two Math as WOFF, cut down to the page's characters. It keeps its copyright and licence records."""
    source = resources.files("checks.report").joinpath("assets", "math.woff").read_bytes()
    font = TTFont(io.BytesIO(source), recalcTimestamp=False)
    subsetter = subset.Subsetter(subset.Options(layout_features=["ssty"], name_IDs=["*"], hinting=False))
    subsetter.populate(unicodes=IMPLIED, text="".join(set(page)))
    subsetter.subset(font)
    buffer = io.BytesIO()
    font.save(buffer)
    return buffer.getvalue()
