"""The bundled papers' sentences, with the mathematics in them set as it is read. Users' text is never restyled."""

import re
from html.entities import name2codepoint

from markupsafe import Markup, escape

GREEK = {name: chr(code) for name, code in name2codepoint.items() if "Α" <= chr(code) <= "ω" and len(name) > 2}
SIGNS = {"&gt;=": "≥", "&lt;=": "≤", "||": "‖", **GREEK}
SIGN = re.compile(rf"&[gl]t;=|\|\||(?<![\w.])(?:{'|'.join(GREEK)})(?![a-z]|\.\w)")
SUBSCRIPT = re.compile(r"(?<![^\W\d²])(?<![._])([^\W\d_])_([^\W_²³⁴]+)(?![^\W²³⁴])")
POWER = re.compile(r"(?:\^|\*\*)(?:(-?\d+|\w\d?\b)|\(([^()]*)\))")


def restyled(text: str) -> Markup:
    """`r_M^2 >= delta` with its subscript, its power and its signs."""
    page = SIGN.sub(lambda found: SIGNS[found[0]], str(escape(text)))
    return Markup(POWER.sub(r"<sup>\1\2</sup>", SUBSCRIPT.sub(r"\1<sub>\2</sub>", page)))


def sentence(text: str) -> str:
    """With a capital, unless it opens with a symbol."""
    return text[0].upper() + text[1:] if re.match("[a-z]{2,} ", text) else text


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
