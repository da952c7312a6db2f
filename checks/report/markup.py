"""The two formats of the letter. In each, a user's text stays text."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Protocol

from checks.report.prose import POWER, SUBSCRIPT
from theory.files import MAKER
from theory.formula.notation import GREEK, spelled

# What LaTeX with amsmath and amssymb knows, of the commands that a term's template is likely to use.
KNOWN_COMMANDS = {
    *GREEK,
    *"""
    pi varepsilon vartheta varphi varrho varsigma ell infty partial nabla emptyset prime dagger ddagger top perp ast
    star circ cdot cdots dots ldots times pm cup cap vee wedge setminus oplus otimes le leq ge geq ne neq in notin
    subset subseteq equiv sim mid to mapsto uparrow downarrow forall exists sum prod int bigcup bigcap sup inf max min
    lim log ln exp det dim Pr arg sin cos frac tfrac binom sqrt hat widehat tilde widetilde bar overline underline vec
    check text mathrm mathbf mathbb mathcal mathfrak mathsf mathit boldsymbol operatorname left right big Big langle
    rangle lvert rvert lVert rVert lfloor rfloor lceil rceil quad
    """.split(),  # noqa: SIM905
}
_SIGNS = dict(
    zip(
        "≤≥≠≈×·⋅±−∞√∈⊆∩∪∧∨→↦∫∑‖ℓℕℝℤ′<>|*π",
        r"""\le \ge \ne \approx \times \cdot \cdot \pm - \infty \surd \in \subseteq \cap \cup \wedge \vee \to \mapsto
        \int \sum \| \ell \mathbb{N} \mathbb{R} \mathbb{Z} {}' < > | {}^{*} \pi""".split(),  # noqa: SIM905
        strict=True,
    )
)
_TEXT = {character: f"\\{character}" for character in "#$%&_{}"}
_TEXT |= {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}", "`": r"\`{}", '"': "''"}
_TEXT |= {"[": "{[}", "]": "{]}", "–": "--", "—": "---", "‘": "`", "’": "'", "“": "``", "”": "''", "…": r"\dots{}"}
_TEXT |= {
    letter: f"\\{name}{{}}"
    for letter, name in zip("ßøØæÆłŁ§", ("ss", "o", "O", "ae", "AE", "l", "L", "S"), strict=True)
}
_ACCENTS = dict(
    zip("\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327", "`'^~=u.\"rHvc", strict=True)
)
_MARKS = {"\ue000": r"\textsuperscript{", "\ue001": r"\textsubscript{", "\ue003": r"\textit{", "\ue002": "}"}
_VARIABLE = re.compile(r"(?<![A-Za-z'])[b-zB-HJ-Z](?![A-Za-z\u0300-\u036f])")
_SCRIPTS = {"<super>": "^", "<sub>": "_"}


class Format(Protocol):
    def text(self, text: str, restyle: bool = False) -> str:
        """`restyle` sets r_M and x^2 as mathematics, which is for the bundled papers' sentences."""

    def math(self, latex: str) -> str: ...
    def strong(self, markup: str) -> str: ...
    def heading(self, markup: str, level: int) -> str: ...
    def items(self, items: Sequence[Sequence[str]], numbered: bool) -> str:
        """A list, each of whose items has one or more paragraphs."""

    def document(self, letters: Sequence[str]) -> str: ...


class Markdown:
    def text(self, text: str, restyle: bool = False) -> str:
        escaped = re.sub(r"[\\`*_|<\[$~&#]", r"\\\g<0>", " ".join(text.split()))
        return re.sub(r"^(\d+(?=[.)] )|(?=[-+] |[>=]))", r"\1\\", escaped)  # what would open a list or a quotation

    def math(self, latex: str) -> str:
        # Where the formula is not typeset, "<b" would open a tag.
        return "$" + " ".join(latex.replace("<", "< ").split()) + "$"

    def strong(self, markup: str) -> str:
        return f"**{markup}**"

    def heading(self, markup: str, level: int) -> str:
        return f"{'#' * level} {markup}"

    def items(self, items: Sequence[Sequence[str]], numbered: bool) -> str:
        marks = [f"{number}. " if numbered else "- " for number in range(1, len(items) + 1)]
        return "\n\n".join(mark + f"\n\n{' ' * len(mark)}".join(item) for mark, item in zip(marks, items, strict=True))

    def document(self, letters: Sequence[str]) -> str:
        return f"<!-- {MAKER} -->\n\n" + "\n\n---\n\n".join(letters) + "\n"


class Latex:
    def text(self, text: str, restyle: bool = False) -> str:
        text = " ".join(text.split())
        if restyle:
            # Private marks carry the scripts past the escaping.
            text = POWER.sub("\ue000\\1\\2\ue002", SUBSCRIPT.sub("\\1\ue001\\2\ue002", text))
            text = _VARIABLE.sub("\ue003\\g<0>\ue002", text.replace(" - ", " − "))
        marks = _MARKS if restyle else {}
        clusters = re.findall(".[\u0300-\u036f]*", "".join(map(_decomposed, text)))
        return "".join(marks.get(cluster) or _character(cluster) for cluster in clusters)

    def math(self, latex: str) -> str:
        return rf"\({latex}\)"

    def strong(self, markup: str) -> str:
        return rf"\textbf{{{markup}}}"

    def heading(self, markup: str, level: int) -> str:
        return rf"\{'sub' * (level - 1)}section*{{{markup}}}"

    def items(self, items: Sequence[Sequence[str]], numbered: bool) -> str:
        kind = "enumerate" if numbered else "itemize"
        body = "".join("\\item " + "\n\n".join(item) + "\n" for item in items)
        return f"\\begin{{{kind}}}\\setlength{{\\parskip}}{{1pt}}\\setlength{{\\itemsep}}{{3pt}}\n{body}\\end{{{kind}}}"

    def document(self, letters: Sequence[str]) -> str:
        body = "\n\n\\clearpage\n\\setcounter{page}{1}\n".join(letters)
        return (
            f"% {MAKER}\n\\documentclass[11pt]{{article}}\n\\usepackage[margin=2cm]{{geometry}}\n"
            "\\usepackage{amsmath,amssymb}\n\\setlength{\\parindent}{0pt}\n\\setlength{\\parskip}{4pt}\n\\sloppy\n"
            f"\\begin{{document}}\n\n{body}\n\n\\end{{document}}\n"
        )


def _decomposed(character: str) -> str:
    """A letter and its accents apart. A sign such as ≠ stays whole."""
    return unicodedata.normalize("NFD", character) if character.isalpha() else character


def _character(cluster: str) -> str:
    """A character that a stock installation has no font for is given by its number."""
    base, accents = cluster[0], cluster[1:]
    script = _SCRIPTS.get(unicodedata.decomposition(base).partition(" ")[0])
    plain = unicodedata.normalize("NFKC", base)
    if (
        "Α" <= base <= "ω"
        and (greek := spelled("eps" if base == "ε" else base)).startswith("\\")
        and "mathrm" not in greek
    ):
        return rf"\(\hat{{{greek}}}\)" if accents == "\u0302" else rf"\({greek.strip()}\)"
    if base in _SIGNS:
        return rf"\({{{_SIGNS[base]}}}\)"
    if script and (plain.isascii() or plain == "−"):
        return rf"\text{'super' if script == '^' else 'sub'}script{{{_character(plain)}}}"
    if base in _TEXT or (base.isascii() and base.isprintable()):
        latex = _TEXT.get(base, base)
        for accent in accents:
            latex = f"\\{_ACCENTS[accent]}{{{latex}}}" if accent in _ACCENTS else latex + _numbered(accent)
        return latex
    return "".join(map(_numbered, cluster))


def _numbered(character: str) -> str:
    return f"{{[}}U+{ord(character):04X}{{]}}"


def is_stock(template: str) -> bool:
    """Whether it is plain mathematics that compiles with no further package or macro."""
    bare = re.sub(r"#\d|\\[#%&_{}|,;:! ]", "x", template)
    depths = [bare.count("{", 0, end) - bare.count("}", 0, end) for end in range(len(bare) + 1)]
    return (
        template.isascii()
        and set(re.findall(r"\\([A-Za-z]*)", bare)) <= KNOWN_COMMANDS
        and not re.search(r"[#%&$~]|\^\^|\\text\{[^}]*[\\_^]", bare)
        and min(depths) == depths[-1] == 0
        and bare.count(r"\left") == bare.count(r"\right")
    )
