"""Formula text as Python syntax. The text is only ever parsed, never executed.

Names and numbers are swapped for placeholders before Python's `ast` sees the text. That keeps decimals exact, lets
`lambda` be a variable, and maps every error back to its place in what the user typed.
"""

import ast
import re
from functools import lru_cache

from theory.formula.tree import CONNECTIVES, FUNCTIONS

MAX_LENGTH = 4000
MAX_DEPTH = 100

_TOKEN = re.compile(
    r"(?P<space>\s+)"
    r"|(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?)"
    r"|(?P<name>[A-Za-z_Α-Ωα-ω][A-Za-z_0-9Α-Ωα-ω]*)"
    r"|(?P<symbol>\*\*|<=|>=|==|!=|[-+*/^()<>=,≤≥≠−·×⋅\[\]{}])"
)
_SPELLINGS = {
    **{"^": "**", "=": "==", "≤": "<=", "≥": ">=", "≠": "!=", "−": "-", "·": "*", "×": "*", "⋅": "*"},
    **{"ln": "log", "π": "pi"},
}
_HINTS = {"|": "write abs(...)", "!": "write factorial(...)", "√": "write sqrt(...)", "²": "write ^2", "³": "write ^3"}
# Words that are valid names or numbers, but hardly ever meant as such.
_TRAPS = {
    re.compile(r"(log|ln|sqrt)[0-9]+"): "this would be a variable; write log(2) or sqrt(2), with brackets",
    re.compile(r"[^\W\d_]+π.*|π[^\W\d_].*"): "this would be one variable; write π*r for a product",
    re.compile(r".*[ΑΒΕΖΗΙΚΜΝΟΡΤΥΧο].*"): "this name has a Greek letter that looks like a Latin one; use the Latin",
    re.compile(r"0[0-9].*"): "this number starts with 0; write 1000 without a separator, and 1.05 with a point",
}
# These are keywords only after an operand, where no variable could stand.
_KEYWORDS = ("for", "in", "if", "else")
_CLOSING = {"(": ")", "[": "]", "{": "}"}


@lru_cache(maxsize=10_000)
def _trap(word: str) -> str:
    return next((cause for trap, cause in _TRAPS.items() if trap.fullmatch(word)), "")


class FormulaError(ValueError):
    """Text that is not a formula. The message points at the place."""

    def __init__(self, cause: str, text: str = "", position: int = 0) -> None:
        start = max(0, position - 60)
        excerpt = re.sub(r"\s", " ", text[start : position + 40])
        super().__init__(f"{cause}\n  {excerpt}\n  {' ' * (position - start)}^" if text else cause)
        self.position = position


class Tokens:
    """`root` is the syntax tree, and `words` gives the name or number behind each placeholder."""

    def __init__(self, text: str) -> None:
        if not isinstance(text, str):
            raise FormulaError(f"a formula must be text, such as 'x > 1/10'; got {type(text).__name__}")
        if not text.strip():
            raise FormulaError("the formula is empty")
        if len(text) > MAX_LENGTH:
            raise FormulaError(f"the formula has {len(text)} characters; the limit is {MAX_LENGTH}")
        self.text = text
        self.words: dict[str, str] = {}
        self.origins: list[int] = []
        source = self._tokenise()
        try:
            self.root = ast.parse(source, mode="eval").body
        except SyntaxError as error:
            column = error.offset - 1 if error.offset else len(source)
            raise self.error("this is not a complete formula", column) from None
        except (RecursionError, MemoryError):
            raise self.too_deep(0) from None

    def _tokenise(self) -> str:
        source, position, after_operand = "", 0, False
        open_brackets: list[int] = []
        while position < len(self.text):
            match = _TOKEN.match(self.text, position)
            if match is None:
                character = self.text[position]
                hint = f"; {_HINTS[character]}" if character in _HINTS else ""
                raise FormulaError(f"{character!r} is not understood{hint}", self.text, position)
            word = _SPELLINGS.get(match.group(), match.group())
            if match.lastgroup != "space":
                is_keyword = word in CONNECTIVES or (after_operand and word in _KEYWORDS)
                is_operand = match.lastgroup != "symbol" and not is_keyword
                if is_operand and after_operand:
                    cause = "an operator is missing; write 2*x for a product and log(x) for a function"
                    raise FormulaError(cause, self.text, position)
                is_call = word in FUNCTIONS and self.text[match.end() :].lstrip().startswith("(")
                if not is_call and (cause := _trap(word)):
                    raise FormulaError(cause, self.text, position)
                after_operand = is_operand or word in _CLOSING.values() or (after_operand and word == "not")
                if word in _CLOSING:
                    open_brackets.append(position)
                    if len(open_brackets) > MAX_DEPTH:
                        raise self.too_deep(len(source))
                elif word in _CLOSING.values() and (
                    not open_brackets or _CLOSING[self.text[open_brackets.pop()]] != word
                ):
                    raise FormulaError("this bracket closes nothing", self.text, position)
                if is_operand:
                    self.words[f"w{position}"], word = word, f"w{position}"
                source += word + " "
                self.origins += [position] * (len(word) + 1)
            position = match.end()
        if open_brackets:
            raise FormulaError("this bracket is never closed", self.text, open_brackets[-1])
        return source

    def error(self, cause: str, column: int) -> FormulaError:
        return FormulaError(cause, self.text, self.origins[column] if column < len(self.origins) else len(self.text))

    def too_deep(self, column: int) -> FormulaError:
        return self.error(f"the formula is nested more than {MAX_DEPTH} levels deep", column)
