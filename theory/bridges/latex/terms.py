"""Arithmetic and functions. Where mathematicians read a notation in two ways, it is refused and both are named.

Each method gives formula text with more brackets than it needs; the parser then writes it properly.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence

from theory.bridges.latex.names import BOLD, Names, is_letter, label, letter, starts_name
from theory.bridges.latex.tokens import BAR, BARS, LATTICE, SIGNS, TIMES, Stream, Token, Unreadable, flattened, split
from theory.formula.functions import SPELLINGS
from theory.formula.tree import FUNCTIONS

Scripts = dict[str, list[Token]]
BRACKETS = ("(", "[", r"\{")
_ALIASES = SPELLINGS | {
    "Gamma": "gamma",
    "LambertW": "lambertw",
    "arsinh": "asinh",
    "arcosh": "acosh",
    "artanh": "atanh",
}
_FENCES = {r"\lfloor": "floor", r"\lceil": "ceil"}
# Letters that usually name a function, so that even `f(x + y)` is no product.
_FUNCTION_LETTERS = frozenset({"f", "g", "h", "F", "G", "H", "phi", "psi", "Psi", "ell", "zeta"})
_HIDDEN_CONSTANT = "it hides a constant; write the constant as C, and ask whether one exists (--exists C)"
_ADVICE = {
    **dict.fromkeys((r"\lesssim", r"\gtrsim", r"\asymp", r"\ll", r"\gg", r"\preceq", r"\succeq"), _HIDDEN_CONSTANT),
    **dict.fromkeys((r"\approx", r"\sim", r"\simeq", r"\propto", r"\to", r"\lim"), "it states no exact inequality"),
    **dict.fromkeys((r"\pm", r"\mp"), "it stands for two formulas; give each one"),
    **dict.fromkeys((r"\Rightarrow", r"\implies"), "give the left side as an assumption"),
    r"\dots": r"write the terms with \sum or \prod",
    r"\infty": "it may only be the end of a sum, an integral or an interval",
    r"\in": "it belongs in a comparison; a set that is written out in braces needs a name instead",
    "*": r"write \cdot for a product",
}


class Terms(ABC):
    def __init__(self, names: Names, terms: Collection[str]) -> None:
        self.names, self.terms = names, terms

    @abstractmethod
    def operator(self, stream: Stream) -> str | None:
        """A sum, an expectation or the like, if one starts here."""

    @abstractmethod
    def starts_operator(self, stream: Stream) -> bool: ...

    def term(self, tokens: Sequence[Token], owner: Token) -> str:
        """`owner` is blamed if there is nothing to read."""
        if not tokens:
            raise Unreadable(f"something is missing beside {owner.text}", owner)
        runs, marks = split(tokens, LATTICE)
        if marks:
            if len({mark.text for mark in marks}) > 1 or any(split(run[1:], SIGNS)[1] for run in runs):
                raise Unreadable(f"it is ambiguous how far {marks[0].text} reaches; add brackets", marks[0])
            return f"{LATTICE[marks[0].text]}({', '.join(self.term(run, marks[0]) for run in runs)})"
        runs, marks = split(tokens, (r"\over", r"\choose"))
        if len(marks) == 1:
            top, bottom = (self.term(run, marks[0]) for run in runs)
            return f"(({top})/({bottom}))" if marks[0].text == r"\over" else f"binomial({top}, {bottom})"
        stream = Stream(tokens)
        text = self.product(stream)
        while stream.peek().text in SIGNS:
            text += f" {stream.take().text} {self.product(stream)}"
        if stream.peek().text:
            raise _not_read(stream.peek())
        return text

    def product(self, stream: Stream) -> str:
        text, divided = self._signed(stream), False
        while True:
            if stream.peek().text in TIMES:
                divided = stream.take().text == "/"
                text += "*/"[divided] + self._signed(stream)
            elif not self.starts_factor(stream.peek()):
                return text
            elif divided:
                raise Unreadable(r"a/bc may mean a/(bc) or (a/b)c; add brackets, or use \frac", stream.peek())
            else:
                text += "*" + self.next_factor(stream)

    def _signed(self, stream: Stream) -> str:
        if stream.peek().text in SIGNS:
            return f"({stream.take().text}{self.factor(stream)})"
        return self.factor(stream)

    def starts_factor(self, token: Token) -> bool:
        word = token.text.startswith("\\") and token.text[1:].isidentifier() and token.text not in (*TIMES, *_ADVICE)
        return word or bool(token.close) or is_letter(token) or token.text.isdigit()

    def next_factor(self, stream: Stream) -> str:
        """A factor that follows another with no sign between them."""
        token, last = stream.peek(), stream.peek(-1)
        scripted = stream.index > 1 and stream.peek(-2).text in ("^", "_")
        if token.text.isdigit() and not scripted and (last.text.isdigit() or (is_letter(last) and not token.apart)):
            raise Unreadable(r"is this a product? Write \cdot for one, or _ for a subscript", token)
        whole_numbers = all(str(stream.peek(k)).strip("{}").isdigit() for k in (1, 2))
        if token.text == r"\frac" and last.text.isdigit() and not scripted and whole_numbers and not token.spaced:
            raise Unreadable(r"this may be a mixed number or a product; write + or \cdot", token)
        return self.factor(stream)

    def factor(self, stream: Stream) -> str:
        token = stream.peek()
        if (text := self.operator(stream)) is not None:
            return text
        if name := self.function_name(stream):
            return self._application(stream, name)
        if starts_name(token) or token.upright:
            text, scripts = self.variable(stream)
            if text.partition("[")[0] in self.names.functions and stream.peek().text == "(":
                text = self.decorated(f"{text}({', '.join(self.arguments(stream.take()))})", scripts)
                scripts = stream.scripts()
            self._refuse_call(stream, token, text, scripts)
        elif token.text in (BAR, BARS):
            stream.take()
            scripts = stream.scripts()
            text = self._size(token, scripts.pop("_", None))
        else:
            text, scripts = self._primary(stream), stream.scripts()
        power = "".join(map(str, scripts.get("^", [])))
        upright = any(part.upright for part in flattened(scripts.get("^", [])))
        if power in (r"\top", r"\mathsf{T}") or (power == "T" and (upright or token.text in BOLD)):
            del scripts["^"]
            return f"dot({self.decorated(text, scripts)}, {self.factor(stream)})"
        adjacent = starts_name(token) and starts_name(stream.peek()) and not stream.peek().spaced
        if power == "T" and adjacent and text != "e":
            raise Unreadable(r"this T may be a power or a transpose; write \cdot after a power, or ^\top", token)
        text = self.decorated(text, scripts)
        if stream.peek().text == "!":
            stream.take()
            if stream.peek().text == "=" and not stream.peek().apart and stream.peek(-1).apart:
                raise Unreadable(r"this may be a factorial or \ne; write one of them", stream.peek(-1))
            if stream.peek().text == "!":
                raise Unreadable("the double factorial is not read", stream.peek())
            text = self.decorated(f"factorial({text})", stream.scripts())
        return text

    def decorated(self, base: str, scripts: Scripts) -> str:
        """The base with its power, or as a positive part."""
        if below := scripts.get("_"):
            if [token.text for token in below] != ["+"]:
                raise Unreadable(
                    "this subscript is not read; only a variable has one, or + for a positive part", below[0]
                )
            base = f"max({base}, 0)"
        if "'" in scripts:
            raise Unreadable("derivatives are not read", scripts["'"][0])
        if not (above := scripts.get("^")):
            return base
        if [token.text for token in above] == ["+"]:
            return f"max({base}, 0)"
        power = self.term(above, above[0])
        return f"exp({power})" if base == "e" else f"(({base})**({power}))"

    def _primary(self, stream: Stream) -> str:
        token = stream.take()
        if token.text.isdigit() or (token.text == "." and stream.peek().text.isdigit()):
            digits = token.text
            while not stream.peek().apart and (
                stream.peek().text.isdigit() or (stream.peek().text == "." and stream.peek(1).text.isdigit())
            ):
                digits += stream.take().text
            run = [stream.peek(ahead) for ahead in range(3)]
            if re.match(r"e-?\d", "".join(part.text for part in run)) and not any(part.apart for part in run):
                raise Unreadable(
                    r"this e may be an exponent or Euler's number; write \cdot 10^{...}, or add spaces", run[0]
                )
            return digits
        if token.text in ("{", *BRACKETS) and token.text + token.close not in ("(]", "[)"):
            return f"({self.term(token.items, token)})"
        if token.text in (r"\underbrace", r"\overbrace"):
            inner = self.term(stream.argument(token), token)
            if stream.peek().text == ("_" if token.text == r"\underbrace" else "^"):
                stream.argument(stream.take())
            return f"({inner})"
        if token.text in _FENCES:
            return f"{_FENCES[token.text]}({self.term(token.items, token)})"
        if token.text == r"\langle":
            if len(pair := self.arguments(token)) != 2:
                raise Unreadable("an inner product has two entries", token)
            return f"dot({', '.join(pair)})"
        if token.text in (r"\frac", r"\binom"):
            parts = [stream.argument(token) for _ in range(2)]
            if parts[0][0].text == "d" == parts[1][0].text and len(parts[1]) > 1 and is_single(parts[1][1:]):
                raise Unreadable("this may be a derivative, which is not read; if not, cancel the d", token)
            top, bottom = (self.term(part, token) for part in parts)
            return f"(({top})/({bottom}))" if token.text == r"\frac" else f"binomial({top}, {bottom})"
        if token.text == r"\sqrt":
            degree = stream.take().items if stream.peek().text == "[" else None
            root = self.term(stream.argument(token), token)
            return f"sqrt({root})" if degree is None else f"(({root})**(1/({self.term(degree, token)})))"
        raise _not_read(token)

    def _size(self, bars: Token, index: list[Token] | None) -> str:
        doubled = bars.text == BAR and len(bars.items) == 1 and bars.items[0].text == BAR
        doubled = doubled and bars.items[0].position == bars.position + 1
        inner = self.term(bars.items[0].items if doubled else bars.items, bars)
        if index is not None and label(index) not in ("2", "ell2", "ell_2"):
            raise Unreadable("only the Euclidean norm is read; write another as a sum or a maximum", index[0])
        return f"{'norm' if doubled or index or bars.text == BARS else 'abs'}({inner})"

    def arguments(self, bracket: Token) -> list[str]:
        return [self.term(run, bracket) for run in split(bracket.items, (",",))[0]]

    def variable(self, stream: Stream) -> tuple[str, Scripts]:
        """A variable or a member of a family, and the scripts that are no part of its name."""
        token = stream.peek()
        name, spelling = letter(stream)
        scripts = stream.scripts()
        above = [part.text for part in scripts.get("^", [])]
        marks = ["prime"] * len(scripts.pop("'", []))
        if above and set(above) <= {"*", "'"}:
            marks += ["star" if part.text == "*" else "prime" for part in scripts.pop("^")]
        elif above == ["("] and not split(scripts["^"][0].items, (*SIGNS, "/"))[1]:
            raise Unreadable("this may be an index, a derivative or a power; use a subscript or a plain power", token)
        name = "_".join([name, *marks])
        below = scripts.get("_")
        if not below or [part.text for part in below] == ["+"]:
            self.names.use(name, spelling + "".join(marks), token)
            return name, scripts
        del scripts["_"]
        if self.names.mentions_index(below) or name in self.names.families:
            self.names.use(name, spelling + "".join(marks), token)
            runs = split(below, (",",))[0]
            if len(runs) == 1 and len(below) > 1 and all(part.text in self.names.bound for part in below):
                runs = [[part] for part in below]
            self.names.families[name] = len(runs)
            return name + "".join(f"[{self.term(run, token)}]" for run in runs), scripts
        name = f"{name}_{label(below)}"
        self.names.use(name, spelling + "".join(marks) + "_", token)
        return name, scripts

    def _refuse_call(self, stream: Stream, token: Token, name: str, scripts: Scripts) -> None:
        """`n(1-p)` is a product, since a sum needs its brackets. `f(x)` is a function that we do not know."""
        bracket = stream.peek()
        if bracket.text != "(" or bracket.spaced:
            self.names.plain.add(name)
            return
        single = is_single(bracket.items)
        needed = bool(split(bracket.items, (*SIGNS, *LATTICE))[1]) or stream.peek(1).text in ("^", "!")
        seen = name in self.names.plain or name in ("e", "pi") or ("^" in scripts and not single)
        if name in ("O", "o", "O_P", "o_P", "O_p", "o_p", "Omega", "Theta") and not seen:
            raise Unreadable(f"{name}(...) is not read: {_HIDDEN_CONSTANT}", token)
        constant = name.partition("_")[0] in ("c", "C", "K")
        likely = (needed or constant or any(part.text == r"\log" for part in bracket.items)) and not single
        is_product = seen or (likely and name.partition("_")[0] not in _FUNCTION_LETTERS)
        if split(bracket.items, (",",))[1] or (self.names.complete and not is_product):
            advice = r"write \cdot for a product, and write a function out"
            raise Unreadable(f"{name}(...) may be a function or a product; {advice}", token)

    def function_name(self, stream: Stream) -> str:
        token = stream.peek()
        if not token.text.startswith("\\"):
            return ""
        name = _ALIASES.get(token.text[1:], token.text[1:])
        ahead = Stream(stream.tokens[stream.index :])
        ahead.take()
        scripts = ahead.scripts()
        called = ahead.peek().text == "(" and not (ahead.peek().spaced and is_letter(token))
        if name in self.names.functions:
            return ""
        if is_letter(token):
            is_function = token.upright or token.text in (r"\Phi", r"\Gamma")
            return name if called and is_function and "_" not in scripts else ""
        if name in (*self.terms, *FUNCTIONS) and name != "sqrt":
            return name
        return name if token.upright and called and not ahead.peek().spaced else ""

    def _application(self, stream: Stream, name: str) -> str:
        token = stream.take()
        scripts = stream.scripts()
        base = scripts.pop("_", None)
        if base and (name != "log" or base[0].text == "+"):
            raise Unreadable(f"authors define {name} with this subscript in different ways; write it out", base[0])
        if (above := scripts.get("^")) and (above[0].text in ("+", "(") or "".join(map(str, above)) == "-1"):
            raise Unreadable(f"this may not be a power of {name}; write out what it stands for", above[0])
        while stream.peek().text == "{" and len(stream.peek().items) == 1 and stream.peek().items[0].text in BRACKETS:
            stream.tokens[stream.index] = stream.peek().items[0]
        after: Scripts = {}
        if (bracket := stream.peek()).text in BRACKETS:
            arguments = self.arguments(stream.take())
            after = stream.scripts()
            if after and name == "log" and not is_single(bracket.items):
                raise Unreadable(
                    r"the power may belong to the logarithm or to its argument; write \log^2(...)", bracket
                )
            if stream.peek().text == "!":
                raise Unreadable(f"put the factorial inside the brackets of {name}", stream.peek())
        else:
            arguments = [self.factor(stream)]
            self._refuse_long_argument(stream, token, bracket)
        text = f"{name}({', '.join(arguments)})"
        if base:
            radix = self.term(base, token)
            text = f"log{radix}({arguments[0]})" if f"log{radix}" in FUNCTIONS else f"({text}/log({radix}))"
        return self.decorated(self.decorated(text, scripts), after)

    def _refuse_long_argument(self, stream: Stream, function: Token, first: Token) -> None:
        following = stream.peek()
        if first.text == "{":
            return
        if following.text == "/":
            ahead = Stream(stream.tokens[stream.index + 1 :] or [following])
            ends = bool(self.function_name(ahead))
        else:
            ends = not self.starts_factor(following) or following.spaced
            ends = ends or bool(self.function_name(stream)) or self.starts_operator(stream)
        if not ends:
            raise Unreadable(f"it is ambiguous where the argument of {function.text} ends; add brackets", following)


def is_single(tokens: Sequence[Token]) -> bool:
    """Whether this is one variable or number, which needs no brackets."""
    if not tokens or all(token.text.isdigit() or token.text == "." for token in tokens):
        return True
    stream = Stream(tokens)
    try:
        letter(stream)
    except Unreadable:
        return False
    above = stream.scripts().get("^", [])
    return not stream.peek().text and all(token.text in ("*", "'") for token in above)


def _not_read(token: Token) -> Unreadable:
    if not token.text:
        return Unreadable("the formula ends too early", token)
    if token.text in _ADVICE:
        return Unreadable(f"{token.text} is not read: {_ADVICE[token.text]}", token)
    if token.text[1:].isalpha() and not token.upright:
        return Unreadable(f"{token.text} is not read here; if it is the paper's own macro, write it out", token)
    return Unreadable(f"{token.text.lstrip(chr(92)) if token.upright else token.text} is not expected here", token)
