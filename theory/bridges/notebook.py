"""Typeset mathematics in a notebook."""

import re
from collections.abc import Iterable, Mapping, Sequence

from theory.formula.latex import to_latex
from theory.formula.tree import Expr, conjuncts, make, variable

# Words and formulas, shown side by side.
Row = Sequence[str | Expr]


class Typeset:
    """Gives IPython's display methods to a class that lists its `rows`. The first word is set in bold."""

    def rows(self) -> list[Row]:
        raise NotImplementedError

    def notation(self) -> Mapping[str, str]:
        return {}

    def _repr_markdown_(self) -> str:
        lines = [
            " ".join(
                f"${to_latex(part, self.notation()).strip()}$" if isinstance(part, Expr) else _markdown(part, not i + j)
                for j, part in enumerate(row)
            )
            for i, row in enumerate(self.rows())
        ]
        return "\n\n".join(lines)

    def _repr_latex_(self) -> str:
        lines = [
            r"\ ".join(to_latex(part, self.notation()) if isinstance(part, Expr) else _text(part) for part in row)
            for row in self.rows()
        ]
        return r"$\displaystyle\begin{array}{l}" + r" \\ \displaystyle ".join(lines) + r"\end{array}$"


def listed(label: str, formulas: Iterable[Expr]) -> list[Row]:
    """A row such as "assuming a; b", or none."""
    parts = [part for formula in formulas for fact in conjuncts(formula) for part in (fact, ";")]
    return [[label, *parts[:-1]]] if parts else []


def setting(assumptions: Iterable[Expr], integers: Iterable[str]) -> list[Row]:
    return [*listed("assuming", assumptions), *listed("integers:", map(variable, sorted(integers)))]


def values(label: str, point: Mapping[str, Expr] | None) -> list[Row]:
    return listed(label, (make("==", variable(name), value) for name, value in sorted((point or {}).items())))


def _markdown(words: str, bold: bool) -> str:
    """A paper's own words stay text: each sign that Markdown, HTML or MathJax reads is escaped."""
    text = re.sub(r"[!-/:-@[-`{-~]", lambda sign: _escaped(sign.group()), " ".join(words.split()))
    return f"**{text}**" if bold else text


def _escaped(sign: str) -> str:
    # MathJax looks for its delimiters after Markdown has run, but not across elements.
    return f"<span>&#{ord(sign)};</span>" if sign in "$\\" else sign if sign in ",;?'/%" else f"&#{ord(sign)};"


def _text(words: str) -> str:
    # MathJax and LaTeX escape in different ways inside \text, so these signs are set outside it.
    signs = {"\\": r"\backslash", "^": r"\hat{}", "~": r"\sim", "<": r"{<}", ">": r"{>}"}
    pieces = re.split(r"([\\^~$<>{}_%&#])", " ".join(words.split()))
    return "".join(
        signs.get(piece, "\\" + piece) + "{}" if index % 2 else rf"\text{{{piece}}}"
        for index, piece in enumerate(pieces)
        if piece
    )
