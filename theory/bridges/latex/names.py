"""The names of variables: `\\hat\\theta_n` is `theta_hat_n`, `t^*` is `t_star`, and `a_i` under a sum is `a[i]`."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from theory.bridges.latex.tokens import GREEK, Stream, Token, Unreadable, flattened

BOLD = (r"\mathbf", r"\boldsymbol", r"\bm", r"\vec", r"\pmb")
FONTS = (*BOLD, r"\mathcal", r"\mathscr", r"\mathsf", r"\mathfrak", r"\mathbb", r"\mathrm", r"\mathit")
_ACCENTS = {rf"\{wide}{name}": name for name in ("hat", "tilde", "check") for wide in ("", "wide")}
_ACCENTS |= {r"\bar": "bar", r"\overline": "bar", r"\underline": "under"}
_LETTERS = {rf"\{name}": name for name in (*GREEK, "ell")}
_LETTERS |= {rf"\var{name}": name for name in ("epsilon", "theta", "rho", "sigma", "phi", "kappa")}
_LETTERS |= {r"\eps": "epsilon"}
_IN_SUBSCRIPTS = {"*": "star", r"\infty": "inf", "+": "_plus_", "-": "_minus_", ",": "_", "/": "_over_", "'": "_prime"}


def is_letter(token: Token) -> bool:
    return token.text in _LETTERS or (len(token.text) == 1 and token.text.isascii() and token.text.isalpha())


def starts_name(token: Token) -> bool:
    return is_letter(token) or token.text in (*FONTS, *_ACCENTS)


def letter(stream: Stream) -> tuple[str, str]:
    """A letter with its fonts and accents: its name, and how it was written."""
    token = stream.take()
    if is_letter(token) or (token.upright and token.text[1:].isidentifier()):
        return _LETTERS.get(token.text, token.text.lstrip("\\")), token.text
    if token.text not in (*FONTS, *_ACCENTS, "{"):
        raise Unreadable("a letter is expected here", token)
    inner = Stream(token.items or [token] if token.text == "{" else stream.argument(token))
    name, spelling = letter(inner)
    # The subscript of `\bar{X_n}` belongs to the whole.
    stream.tokens[stream.index : stream.index] = rest = inner.tokens[inner.index :]
    if rest and (rest[0].text != "_" or len(rest) != 2):
        raise Unreadable(f"{token.text} is read on one letter only", token)
    accent = _ACCENTS.get(token.text)
    return f"{name}_{accent}" if accent else name, (accent or token.text.strip("{")) + spelling


def label(tokens: Sequence[Token]) -> str:
    """A subscript as part of a name."""
    parts = []
    for token in flattened(tokens):
        word = _IN_SUBSCRIPTS.get(token.text, _LETTERS.get(token.text, token.text.lstrip("\\")))
        if token.text not in (*FONTS, "{"):
            if not word.replace("_", "a").isalnum():
                raise Unreadable("this subscript cannot be made part of a name; use a plain one", token)
            parts.append(word)
    return "".join(parts).strip("_")


@dataclass
class Names:
    """What is known of a formula's letters. It is `complete` after a first reading of the whole formula.

    `plain` are those seen without a bracket after them, which are therefore no functions.
    """

    complete: bool = False
    # Each with its number of indices.
    families: dict[str, int] = field(default_factory=dict)
    functions: set[str] = field(default_factory=set)
    sets: set[str] = field(default_factory=set)
    integers: set[str] = field(default_factory=set)
    bold: set[str] = field(default_factory=set)
    plain: set[str] = field(default_factory=set)
    bound: list[str] = field(default_factory=list)
    spellings: dict[str, str] = field(default_factory=dict)

    def use(self, name: str, spelling: str, token: Token) -> None:
        if self.spellings.setdefault(name, spelling) != spelling:
            raise Unreadable(f"two different symbols would both be named {name}; rename one", token)
        if spelling.startswith(BOLD):
            self.bold.add(name)

    def mentions_index(self, subscript: Sequence[Token]) -> bool:
        letters = (token for token in flattened(subscript) if is_letter(token))
        return any(_LETTERS.get(token.text, token.text) in self.bound for token in letters)
