"""Formulas as MathML that is safe to embed, and that wraps.

latex2mathml passes markup in `\\text` and links in `\\href` straight through, so its tree is rebuilt here from listed
tags and attributes only. Browsers do not break lines inside `<math>`, so a formula becomes a run of short ones.
"""

import html
import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element
from markupsafe import Markup, escape

from theory.formula.latex import Typesetter
from theory.formula.tree import Expr

TOKENS = {"mi", "mn", "mo", "mtext"}
SCRIPTS = {"msub", "msup", "msubsup", "munder", "mover", "munderover"}
TAGS = TOKENS | SCRIPTS | {"mrow", "mfrac", "msqrt", "mroot", "mspace", "mphantom", "mtable", "mtr", "mtd"}
ATTRIBUTES = {"accent", "form", "linethickness", "mathvariant", "maxsize", "minsize", "stretchy", "width"}
BREAKS = set("=≠<>≤≥∈⊆+−⋅·,")
BARS = set("|‖")
TALL = {"mfrac", "mtable"}
# In characters: what fits on a phone's line, roughly.
LONGEST_PIECE = 22


def typeset(formula: Expr, setter: Typesetter) -> Markup:
    """A formula whose LaTeX template is malformed is shown as formula text."""
    try:
        return _from_latex(setter.latex(formula))
    except Exception:  # latex2mathml's errors share no base class
        return Markup("<code>{}</code>").format(formula)


def is_well_formed(template: str) -> bool:
    try:
        return bool(_from_latex(re.sub(r"#\d", "{x}", template)))
    except Exception:
        return False


@lru_cache(maxsize=2**14)
def _from_latex(latex: str) -> Markup:
    root = _rebuilt(convert_to_element(latex))
    pieces: list[list[Element]] = [[]]
    for node in _atoms(root):
        pieces[-1].append(node)
        if node.text in BREAKS and node.get("form") != "prefix":
            node.set("form", "infix")
            pieces.append([])
        elif node.tag == "mtext" or (node.tag == "mspace" and _length(pieces[-1]) > LONGEST_PIECE / 2):
            pieces.append([])
    return Markup("<wbr>".join(f"<math>{''.join(map(_markup, piece))}</math>" for piece in pieces if piece))


def _rebuilt(source: Element) -> Element:
    tag = source.tag if source.tag in TAGS else "mrow"
    node = Element(tag, {key: value for key, value in source.attrib.items() if key in ATTRIBUTES})
    if tag in TOKENS:
        node.text = html.unescape("".join(source.itertext()))
        return _token(node)
    children = list(map(_rebuilt, source))
    if tag == "mrow" and len(children) == 1:
        return children[0]
    if tag == "mrow" and len(source) and all(map(_is_upright, source)):
        node.tag, node.text = "mi", "".join(child.text or "" for child in children)
        return node
    for index, child in enumerate(children):
        following = children[index + 1] if index + 1 < len(children) else None
        if child.text == "−" and (index == 0 or _awaits_operand(children[index - 1])):
            child.set("form", "prefix")
        node.append(child)
        if tag == "mrow" and following is not None and _is_word(child) and _begins_operand(following):
            node.append(Element("mspace", width="0.167em"))
        if child.get("stretchy") == "true" and not _is_tall(source):
            child.set("stretchy", "false")
    return node


def _token(node: Element) -> Element:
    """Browsers space every unknown operator like a relation, and know no `mathvariant` but normal."""
    text = node.text or ""
    if node.tag == "mi" and re.fullmatch(r"\\[A-Za-z]+", text):
        raise ValueError(f"{text} is no command of LaTeX")
    if text in ("(", ")"):
        node.attrib.pop("form", None)  # it changes nothing, and the page has tens of thousands
    if text in BARS and node.get("stretchy") != "true":
        node.tag, node.attrib = "mi", {}
    elif node.tag == "mo" and text.isalpha():
        node.tag, node.attrib = "mi", {"mathvariant": "normal"}
    elif node.get("mathvariant", "normal") != "normal":
        node.text = "".join(_in_font(character, node.attrib["mathvariant"]) for character in text)
        del node.attrib["mathvariant"]
    elif node.tag == "mi" and len(text) == 1 and "Α" <= text <= "Ω":
        node.set("mathvariant", "normal")
    elif text == "^":
        node.text = "\N{MODIFIER LETTER CIRCUMFLEX ACCENT}"
    return node


def _in_font(character: str, font: str) -> str:
    """Unicode has its own bold, script and double-struck letters. A few, such as ℝ, stand apart from the rest."""
    letter = re.sub("LATIN |GREEK |LETTER ", "", unicodedata.name(character, ""))
    font = font.upper().replace("BOLD-", "BOLD ")
    for name in (f"MATHEMATICAL {font} {letter}", f"{font} {letter}"):
        with suppress(KeyError):
            return unicodedata.lookup(name)
    return character


def _is_tall(row: Element) -> bool:
    return any(part.tag in TALL or html.unescape(part.text or "") in ("∑", "∏", "∫") for part in row.iter())


def _is_upright(node: Element) -> bool:
    """A character of a `\\mathrm` name, which latex2mathml spells out one by one."""
    return node.get("mathvariant") == "normal" or html.unescape(node.text or "") in ("_", ".")


def _awaits_operand(node: Element) -> bool:
    return node.tag == "mtext" or (node.tag == "mo" and (node.text or "") not in ")]}!|⌋⌉")


def _begins_operand(node: Element) -> bool:
    return node.tag not in ("mo", "mspace", "mtext") and not _text(node).startswith("(")


def _is_word(node: Element) -> bool:
    base = node[0] if node.tag in SCRIPTS and len(node) else node
    return base.tag == "mi" and len(base.text or "") > 1


def _atoms(row: Element) -> Iterator[Element]:
    """The row's parts, with long bracketed groups opened up so that a line can break inside them."""
    for node in row if row.tag == "mrow" else [row]:
        if node.tag == "mrow" and _length([node]) > LONGEST_PIECE:
            for bracket in node.findall("mo[@stretchy='true']"):
                bracket.attrib.update(minsize="2em", maxsize="2em")
            yield from _atoms(node)
        else:
            yield node


def _text(node: Element) -> str:
    return "".join(node.itertext())


def _length(nodes: Sequence[Element]) -> int:
    return sum(len(_text(node)) for node in nodes)


def _markup(node: Element) -> str:
    attributes = "".join(f' {key}="{escape(value)}"' for key, value in node.attrib.items())
    content = f"{escape(node.text or '')}{''.join(map(_markup, node))}"
    return f"<{node.tag}{attributes}>{content}</{node.tag}>" if content else f"<{node.tag}{attributes}/>"
