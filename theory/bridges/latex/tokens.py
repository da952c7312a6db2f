"""LaTeX to nested tokens, without its layout: sizes, spacing, alignment, labels and the sentence's punctuation."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

MAX_LENGTH = 8000
MAX_DEPTH = 40
RELATIONS = {"<": "<", ">": ">", r"\le": "<=", r"\ge": ">=", "=": "==", r"\ne": "!="}
BREAK, GAP, BAR, BARS = "\\\\", r"\quad", "|", r"\|"
SIGNS = ("+", "-")
TIMES = (r"\cdot", "/")
LATTICE = {r"\vee": "max", r"\wedge": "min"}
GREEK = [
    "alpha",
    "beta",
    "gamma",
    "delta",
    "epsilon",
    "zeta",
    "eta",
    "theta",
    "iota",
    "kappa",
    "lambda",
    "mu",
    "nu",
    "xi",
    "pi",
    "rho",
    "sigma",
    "tau",
    "upsilon",
    "phi",
    "chi",
    "psi",
    "omega",
    "Gamma",
    "Delta",
    "Theta",
    "Lambda",
    "Xi",
    "Pi",
    "Sigma",
    "Upsilon",
    "Phi",
    "Psi",
    "Omega",
]

_SYNONYMS = {
    r"\le": r"\leq \leqslant \leqq ≤ ⩽ <=",
    r"\ge": r"\geq \geqslant \geqq ≥ ⩾ >=",
    "=": r":= =: \coloneqq \eqqcolon \triangleq",
    r"\ne": r"\neq ≠ \not=",
    "<": r"\lt",
    ">": r"\gt",
    "-": "− –",
    "/": r"\slash",
    ":": r"\colon",
    "*": r"\ast \star ∗",
    "'": r"\prime ′",
    "[": r"\lbrack",
    "]": r"\rbrack",
    r"\{": r"\lbrace",
    r"\}": r"\rbrace",
    r"\cdot": r"\times · × ⋅",
    r"\frac": r"\dfrac \tfrac \cfrac \nicefrac \sfrac",
    r"\binom": r"\dbinom \tbinom",
    r"\vee": "∨",
    r"\wedge": "∧",
    r"\in": "∈",
    r"\infty": "∞",
    r"\dots": r"\ldots \cdots \dotsc \dotsb ... …",
    r"\top": r"\intercal",
    r"\log": r"\ln",
    "and": r"\land",
    "or": r"\lor",
    "not": r"\neg \lnot",
    "for": r"\forall ∀",
    GAP: r"\qquad",
    BREAK: r"\cr \newline",
    BAR: r"\vert \lvert \rvert",
    BARS: r"\Vert \lVert \rVert ‖",
}
_SPELLING = {other: word for word, others in _SYNONYMS.items() for other in others.split()}
_WORDS = {
    **dict.fromkeys(("for all", "for any", "for every", "for each", "for", "whenever", "when", "if"), "for"),
    **dict.fromkeys(("provided", "provided that", "as soon as"), "for"),
    **dict.fromkeys(("otherwise", "else"), "otherwise"),
    **{word: word for word in ("and", "or", "not")},
}
_PAIRS = {"{": "}", "(": ")", "[": "]", r"\{": r"\}", r"\lfloor": r"\rfloor", r"\lceil": r"\rceil"}
_PAIRS |= {r"\langle": r"\rangle", r"\begin{cases}": r"\end{cases}", BAR: BAR, BARS: BARS}
_ENVIRONMENTS = "equation|align|aligned|alignat|flalign|eqnarray|gather|gathered|multline|split|displaymath|math"
_GROUP = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}"
_TOKEN = re.compile(
    r"(?P<blank>\s+|\\(?:stackrel|overset)\s*" + _GROUP + "|"
    r"%[^\n]*|\$|\\[][()]"
    rf"|\\(?:begin|end)\s*\{{(?:{_ENVIRONMENTS})\*?\}}(?:(?<=alignat\}})\{{\d\}})?"
    r"|\\(?:label|tag\*?|[hv]?phantom)\s*\{[^{}]*\}|\\(?:left|right)\s*\.|\\!"
    r"|\\(?:nonumber|notag|(?:display|text|script)style|(?:no)?limits|qedhere|mathop|lefteqn|boxed|ensuremath)"
    r"(?![A-Za-z]))"
    r"|(?P<thousands>(?<=\d)(?:\{,\}|\\,)(?=\d{3}(?!\d)))"
    r"|(?P<space>\\[,;:> \n]|~|\\(?:thin|med|thick|en)space(?![A-Za-z])|\\hspace\*?\{[^{}]*\})"
    r"|\\(?P<size>left|right|middle|[Bb]igg?[lrm]?|mleft|mright)(?![A-Za-z])"
    r"|\\(?:text(?:rm|it|up|normal|sf)?|mbox|mathrm|operatorname\*?|mathit)\s*\{(?P<word>[A-Za-z0-9 ,.~_\\-]*)\}"
    r"|\{\s*\\rm\s+(?P<roman>[A-Za-z]+)\s*\}"
    r"|(?P<break>\\\\\*?(?:\[[-\d. ]+[a-z]{2}\])?)"
    r"|\\(?:begin|end)\{\w+\*?\}|\\not=|\\[A-Za-z]+|\\.|<=|>=|:=|=:|\.\.\."
    r"|(?P<bare>(?<![A-Za-z])(?:log|ln|exp|max|min|sin|cos|tanh?|cosh|sinh|and|or)(?![A-Za-z]))"
    rf"|(?P<spelled>(?<![A-Za-z])(?:sqrt|{'|'.join(name for name in GREEK if len(name) > 2)})(?![A-Za-z]))|.",
    re.DOTALL,
)


class Unreadable(Exception):
    """The cause, and the place in the text."""

    def __init__(self, cause: str, token: "Token") -> None:
        self.cause, self.position = cause, token.position


@dataclass
class Token:
    """A symbol, or a bracket with its `items` and the symbol that closes it. A word set upright is `\\word`.

    `apart` says that white space comes before it, and `spaced` that a spacing command does.
    """

    text: str
    position: int
    apart: bool = False
    spaced: bool = False
    upright: bool = False
    items: "list[Token]" = field(default_factory=list)
    close: str = ""

    def __str__(self) -> str:
        return self.text + "".join(map(str, self.items)) + self.close


def tokenise(text: str) -> list[Token]:
    if len(text) > MAX_LENGTH:
        raise Unreadable(f"the formula has {len(text)} characters; the limit is {MAX_LENGTH}", Token("", 0))
    stack = [Token("", 0)]
    for token, side in _symbols(text):
        top = stack[-1]
        if token.text in (BAR, BARS) and not side:
            after_operand = bool(top.items) and not _awaits_operand(top.items[-1])
            side = "r" if top.text == token.text and after_operand else "l"
        if token.text in _PAIRS and (side != "r" or token.text not in (BAR, BARS)):
            top.items.append(token)
            stack.append(token)
            if len(stack) > MAX_DEPTH:
                raise Unreadable(f"brackets are nested more than {MAX_DEPTH} deep", token)
        elif token.text in _PAIRS.values():
            if top.text in (BAR, BARS) and top.text != token.text:
                raise Unreadable("this bar is never closed; conditioning and divisibility are not read", top)
            if _PAIRS.get(top.text) != token.text and top.text + token.text not in ("(]", "[)"):
                raise Unreadable(f"{token.text} closes nothing", token)
            top.close = token.text
            top.items = top.items if top.text == r"\begin{cases}" else without_layout(top.items)
            stack.pop()
            # The braces of `\overset{(i)}{\le}`.
            if top.text == "{" and len(top.items) == 1 and top.items[0].text in RELATIONS:
                stack[-1].items[-1] = top.items[0]
        else:
            top.items.append(token)
    if len(stack) > 1:
        raise Unreadable(f"this {stack[-1].text} is never closed", stack[-1])
    tokens = _trimmed([token for token in stack[0].items if token.text != "&"])
    # An equation's number, as text copied from a page has it.
    if len(tokens) > 2 and tokens[-2].text == GAP and re.fullmatch(r"\(([A-Z]\.)?[\d.]+[a-z]?\)", str(tokens[-1])):
        tokens.pop()
    return without_layout(_trimmed(tokens))


def _symbols(text: str) -> Iterator[tuple[Token, str]]:
    """Each symbol, and "l" or "r" if it is marked as opening or closing."""
    apart = spaced = False
    side = ""
    for match in _TOKEN.finditer(text):
        kind, word = match.lastgroup, match.group()
        if kind in ("blank", "space"):
            apart, spaced = True, spaced or kind == "space"
        elif kind == "size":
            side = "l" if word.endswith(("left", "l")) else "r" if word.endswith(("right", "r")) else ""
        elif kind != "thousands":
            side = word[1] if re.fullmatch(r"\\[lr][vV]ert", word) else side
            if kind == "spelled":
                raise Unreadable(f"TeX sets this as a product of letters; write \\{word}", Token(word, match.start()))
            if kind in ("word", "roman", "bare"):
                word = _upright(match.group(kind))
            elif greek := re.fullmatch(r"GREEK (SMALL|CAPITAL) LETTER (\w+)", unicodedata.name(word[0], "")):
                name = greek.group(2).replace("LAMDA", "LAMBDA")
                word = "\\" + (name.lower() if greek.group(1) == "SMALL" else name.title())
            word = BREAK if kind == "break" else _SPELLING.get(word, word)
            if word:
                yield Token(word, match.start(), apart, spaced, kind in ("word", "roman")), side
            apart, spaced, side = not word, not word, ""


def _upright(text: str) -> str:
    words = " ".join(re.sub(r"\\[ ,]|[~,.]", " ", text).split())
    name = re.sub(r"\\?_|-", "_", words).lstrip("\\")
    return _WORDS.get(words, name if len(name) <= 1 else "\\" + name)


def _awaits_operand(token: Token) -> bool:
    functions = (r"\log", r"\exp", r"\sin", r"\cos", r"\max", r"\min")
    return token.text in (*RELATIONS, *SIGNS, *TIMES, *LATTICE, ",", *functions)


def _trimmed(tokens: list[Token]) -> list[Token]:
    end = len(tokens)
    while end and tokens[end - 1].text in (".", ",", ";", GAP, BREAK, r"\square", r"\qed", r"\blacksquare"):
        end -= 1
    return tokens[:end]


def without_layout(tokens: Sequence[Token]) -> list[Token]:
    """A break or a gap beside an operator is layout. Elsewhere it separates two formulas, and is kept."""
    joining = (*RELATIONS, *SIGNS, *TIMES, *LATTICE, "and", "or", "for")
    kept: list[Token] = []
    previous, listed = "", False
    for token in (token for token in tokens if token.text != "&"):
        after_break, previous = previous in (GAP, BREAK), token.text
        if token.text in (GAP, BREAK):
            if not kept or kept[-1].text in joining:
                continue
            while kept[-1].text in (",", ";", GAP, BREAK) and len(kept) > 1:
                dropped = kept.pop()
                listed = listed or dropped.text in (",", ";")
                token = dropped if dropped.text == BREAK else token
        elif token.text in joining and kept:
            last = kept[-1].text
            if after_break and token.text in SIGNS and last in SIGNS:
                raise Unreadable("a sign stands on both sides of a line break; keep one", token)
            # After a comma, a sign starts a new formula.
            if last in (GAP, BREAK, ",") and not (token.text in SIGNS and (listed or last == ",")):
                kept.pop()
        listed = listed and token.text in (GAP, BREAK)
        kept.append(token)
    return kept


def split(tokens: Sequence[Token], marks: Collection[str]) -> tuple[list[list[Token]], list[Token]]:
    """The runs between the marks, and the marks. A mark that is a subscript or superscript is none."""
    runs: list[list[Token]] = [[]]
    found = []
    for token in tokens:
        if token.text in marks and not (runs[-1] and runs[-1][-1].text in ("^", "_")):
            runs.append([])
            found.append(token)
        else:
            runs[-1].append(token)
    return runs, found


def flattened(tokens: Sequence[Token]) -> Iterator[Token]:
    for token in tokens:
        yield token
        yield from flattened(token.items)


class Stream:
    """A position in a run of tokens. At the end it gives a token without text."""

    def __init__(self, tokens: Sequence[Token]) -> None:
        self.tokens, self.index = list(tokens), 0

    def peek(self, ahead: int = 0) -> Token:
        index = self.index + ahead
        return self.tokens[index] if index < len(self.tokens) else Token("", self.tokens[-1].position)

    def take(self) -> Token:
        token = self.peek()
        self.index += 1
        return token

    def argument(self, owner: Token) -> list[Token]:
        """As TeX takes it: a group in braces, or one symbol."""
        token = self.take()
        if not token.text or (token.text == "{" and not token.items):
            raise Unreadable(f"{owner.text} lacks its argument", owner)
        if token.close and token.text != "{":
            raise Unreadable(f"put the argument of {owner.text} in braces", token)
        if token.text in (r"\frac", r"\sqrt", r"\mathbf", r"\mathbb", r"\mathcal", r"\mathsf", r"\boldsymbol"):
            return [token, *(self.take() for _ in range(2 if token.text == r"\frac" else 1))]
        return token.items if token.text == "{" else [token]

    def scripts(self) -> dict[str, list[Token]]:
        """The subscript "_", superscript "^" and primes "'" that come next, in any order."""
        found: dict[str, list[Token]] = {}
        while (mark := self.peek()).text in ("_", "^", "'"):
            self.take()
            if mark.text == "'":
                found.setdefault("'", []).append(mark)
                continue
            if mark.text in found:
                raise Unreadable(f"a second {mark.text} is ambiguous; use braces", mark)
            bare, found[mark.text] = self.peek(), self.argument(mark)
            following = self.peek()
            if bare.text.isdigit() and following.text.isdigit() and not following.apart:
                raise Unreadable(f"TeX takes one digit after {mark.text}; put the number in braces", following)
            if bare.text == "-" and mark.text == "^":
                raise Unreadable("TeX takes only the sign as the exponent; put the exponent in braces", bare)
        return found
