"""Sums, products, extrema, integrals, expectations and probabilities."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from theory.bridges.latex.formulas import COMPARING, Formulas, is_formula
from theory.bridges.latex.names import is_letter, starts_name
from theory.bridges.latex.terms import BRACKETS, Scripts, is_single
from theory.bridges.latex.tokens import BAR, RELATIONS, SIGNS, Stream, Token, Unreadable, flattened, split

_BINDERS = {r"\sum": "sum", r"\prod": "product", r"\max": "max", r"\min": "min", r"\sup": "sup", r"\inf": "inf"}
_COMMANDS = {r"\E": "E", r"\EE": "E", r"\Pr": "Pr", r"\PP": "Pr", r"\P": "Pr", r"\Prob": "Pr", r"\Var": "Var"}
_COMMANDS |= {r"\var": "Var", r"\Cov": "Cov", r"\cov": "Cov", r"\int": "integral", r"\begin{cases}": "cases"}
_IN_FONTS = {"E": "E", "P": "Pr", "V": "Var", "1": "indicator", "I": "indicator"}
_OPERATOR_FONTS = (r"\mathbb", r"\mathbf", r"\mathsf", r"\mathbbm", r"\mathds", r"\Bbb")


class Operators(Formulas):
    def starts_operator(self, stream: Stream) -> bool:
        return bool(_head(stream)[0])

    def operator(self, stream: Stream) -> str | None:
        kind, length = _head(stream)
        if not kind:
            return None
        if kind == "cases":
            return self.cases(stream)
        token = stream.peek()
        stream.index += length
        scripts = stream.scripts()
        if kind == "integral":
            return self._integral(stream, token, scripts)
        if kind == "indicator":
            event = scripts.pop("_", None) or [stream.take()]
            if not is_formula(event):
                raise Unreadable(r"an indicator needs its event as a formula, such as \{x > 0\}", token)
            return self.decorated(f"(1 if {self.formula(event, token)} else 0)", scripts)
        if kind in _BINDERS.values():
            return self._binder(stream, token, kind, scripts)
        if "_" in scripts:
            raise Unreadable("only the expectation or probability over everything is read; this has a subscript", token)
        return self.decorated(self._random(stream, token, kind), scripts)

    def _random(self, stream: Stream, token: Token, kind: str) -> str:
        bracket = stream.peek()
        if bracket.text not in BRACKETS:
            if kind not in ("E", "Var"):
                raise Unreadable("put the argument in brackets", token)
            return f"{kind}({self._operand(stream)})"
        stream.take()
        if marks := split(bracket.items, (r"\mid",))[1]:
            raise Unreadable("conditioning is not read", marks[0])
        if kind == "Pr":
            text = f"Pr({self.formula(bracket.items, token)})"
        elif kind == "Cov" and len(pair := self.arguments(bracket)) == 2:
            text = "E(({0} - E({0}))*({1} - E({1})))".format(*pair)
        else:
            text = f"{kind}({self.term(bracket.items, token)})"
        scripts = stream.scripts()
        follows = self.starts_factor(stream.peek()) and not self.starts_operator(stream) and not stream.peek().spaced
        if kind == "E" and not is_single(bracket.items) and (scripts or (follows and bracket.text == "(")):
            raise Unreadable(
                r"it is ambiguous where the expectation ends; write \mathbb{E}[...] around all of it", token
            )
        return self.decorated(text, scripts)

    def _operand(self, stream: Stream) -> str:
        """An expectation without brackets takes the product that follows, up to the next expectation."""
        text = self.factor(stream)
        while self.starts_factor(stream.peek()) and _head(stream)[0] not in ("E", "Var", "Pr"):
            text += "*" + self.next_factor(stream)
        divisor = stream.peek(1)
        capital = any(is_letter(part) and part.text.isupper() for part in flattened([divisor]))
        if stream.peek().text in ("/", r"\cdot") and capital:
            raise Unreadable("it is ambiguous where the expectation ends; add brackets", stream.peek())
        return text

    def _binder(self, stream: Stream, token: Token, kind: str, scripts: Scripts) -> str:
        if "_" not in scripts:
            bracket = stream.take()
            if kind in ("max", "min") and bracket.text in BRACKETS and len(parts := self.arguments(bracket)) > 1:
                return self.decorated(self.decorated(f"{kind}({', '.join(parts)})", scripts), stream.scripts())
            raise Unreadable(f"{token.text} needs its range below it", token)
        below = scripts["_"]
        if below[0].text == r"\substack" and len(below) == 2:
            below = below[1].items
        listed = split(below, ("=",))[0]
        if len(listed) == 2 and "^" not in scripts and split(listed[1], (r"\dots",))[1]:  # j = 1, ..., M
            below = [
                *listed[0],
                Token(r"\in", token.position),
                Token(r"\{", token.position, items=listed[1], close=r"\}"),
            ]
        runs, marks = split(below, (":", ",", ";", "\\\\", "and", r"\mid"))
        index, source = self._range(runs[0], scripts.get("^"), token, kind)
        with self._binding(index):
            rest = below[len(runs[0]) + 1 :]
            condition = f" if {self.formula(rest, marks[0])}" if marks else ""
            body = self._body(stream, token, kind, index)
        for later in split(stream.tokens[stream.index :], SIGNS)[0][1:]:
            if index not in self.names.bound and _uses(later, index):
                raise Unreadable(f"{index} seems to belong to the {token.text} before it; add brackets", later[0])
        return f"{kind}({body} for {index} in {source}{condition})"

    def _body(self, stream: Stream, token: Token, kind: str, index: str) -> str:
        """The product that follows, up to another operator that has no use for this index."""
        start, rest = stream.index, split(stream.tokens[stream.index :], SIGNS)[0][0]
        for place in range(1, len(rest)):
            if (
                rest[place].text in _BINDERS
                and rest[place - 1].text not in ("^", "_")
                and not _uses(rest[place:], index)
            ):
                if _uses(rest[:place], index) and not self.function_name(Stream(rest[place - 1 :])):
                    end = place - (rest[place - 1].text in ("/", r"\cdot"))
                    stream.index += end
                    return self.term(rest[:end], token)
                break
        body = self.product(stream)
        # A factor without the index may as well stand outside a sum, but not outside a product.
        runs, marks = split(stream.tokens[start : stream.index], ("/", r"\cdot"))
        if kind == "product" and marks and not _uses(runs[-1], index):
            raise Unreadable(f"it is ambiguous where {token.text} ends; add brackets", marks[-1])
        return body

    def _range(self, below: list[Token], above: list[Token] | None, token: Token, kind: str) -> tuple[str, str]:
        """The index and what it runs over. An index that is not named like a whole number is real, except in a sum."""
        sides, relations = split(below, COMPARING)
        shape = [RELATIONS.get(relation.text, "in") for relation in relations]
        place = 1 if len(shape) == 2 else 0
        if not shape or not sides[place] or not is_single(sides[place]) or not starts_name(sides[place][0]):
            raise Unreadable(rf"the range of {token.text} is not clear; write it as _{{i=1}}^n or _{{u \in K}}", token)
        index = self._index(sides[place])
        discrete = kind in ("sum", "product") or (index[0] in "ijklmn" and index[1:2] in ("", "_"))
        ends = None
        if shape == ["=="] and above:
            ends = self.term(sides[1], token), self.end(above, token)
        elif above or "==" in shape or not sides[-1]:
            pass
        elif shape == ["in"]:
            if sides[1][0].text not in (*BRACKETS, r"\mathbb"):
                return index, self.named_set(sides[1], token)
            ends = self.integer_range(sides[1])
        elif discrete and shape in ([">="], [">"]):
            ends = self.term(sides[1], token) + " + 1" * (shape == [">"]), "inf"
        elif discrete and len(shape) <= 2 and set(shape) <= {"<", "<="}:
            first = self.term(sides[0], token) + " + 1" * (shape[0] == "<") if place else "1"
            last = self.end(sides[-1], token)
            ends = first, last + " - 1" * (shape[-1] == "<" and last != "inf")
        if ends:
            self.names.integers |= {name for end in ends for name in re.findall(r"^([A-Za-z]\w*)(?: [-+] \d+)*$", end)}
            return index, f"range({ends[0]}, {_after(ends[1])})"
        # The t of `t \le T` or `1 \le t \le T` is often a time in whole steps.
        counts = shape[-1][0] == "<" and starts_name(sides[-1][0]) and (not place or str(sides[0][0]) == "1")
        if discrete or above or counts:
            raise Unreadable(
                f"it is not clear what {index} runs over; write _{{i=1}}^n, an interval or a set", below[0]
            )
        condition = self.formula(below, token)
        return index, "reals" + f" if {condition}" * (condition != f"{index} == {index}")

    def _index(self, tokens: Sequence[Token]) -> str:
        return self.variable(Stream(tokens))[0]

    @contextmanager
    def _binding(self, index: str) -> Iterator[None]:
        self.names.bound.append(index)
        yield
        self.names.bound.pop()

    def _integral(self, stream: Stream, token: Token, scripts: Scripts) -> str:
        if "_" not in scripts or "^" not in scripts:
            raise Unreadable("an integral needs both its ends", token)
        low, high = self.end(scripts["_"], token), self.end(scripts["^"], token)
        integrand, name = _integrand(stream, token)
        index = self._index(name)
        body = self.term(integrand, token) if integrand else "1"
        return f"integral({body}, {index}, {low}, {high})"


def _uses(tokens: Sequence[Token], index: str) -> bool:
    """Whether the index occurs before any operator binds that letter anew."""
    parts = list(flattened(tokens))
    for place, part in enumerate(parts):
        if part.text in _BINDERS and "_" in (other.text for other in parts[place + 1 : place + 2]):
            letters = (other.text.lstrip("\\") for other in parts[place + 2 :] if is_letter(other))
            if next(letters, "") == index:
                return False
        elif part.text.lstrip("\\") == index:
            return True
    return False


def _after(last: str) -> str:
    """The end of a range that holds `last`."""
    if last.isdigit():
        return str(int(last) + 1)
    return last if last == "inf" else last[:-4] if last.endswith(" - 1") else f"{last} + 1"


def _head(stream: Stream) -> tuple[str, int]:
    """The operator that starts here, if any, and the number of tokens that write it."""
    token, following = stream.peek(), stream.peek(1)
    if kind := _BINDERS.get(token.text) or _COMMANDS.get(token.text):
        return kind, 1
    if token.text == "{" and token.items and (inner := _head(Stream([*token.items, following])))[0]:
        return (inner[0], 1) if inner[1] == len(token.items) and inner[0] != "cases" else ("", 0)
    if token.text in _OPERATOR_FONTS:
        kind = _IN_FONTS.get(str(following).strip("{}"), "")
        # In bold, a capital may as well be a matrix.
        bold = token.text == r"\mathbf" and kind != "E" and stream.peek(2).text not in (*BRACKETS, "_")
        return ("", 0) if bold else (kind, 2)
    if token.text in ("P", "I", "1") and following.text in BRACKETS and is_formula(following.items):
        return _IN_FONTS[token.text], 1
    if token.text == "1" and following.text == "_" and is_formula([stream.peek(2)]):
        return "indicator", 1
    if token.text == "E" and not following.spaced:
        capital = any(is_letter(part) and part.text.isupper() for part in flattened(following.items))
        if token.upright or following.text == "[" or (following.text in ("(", BAR) and capital):
            return "E", 1
    return "", 0


def _integrand(stream: Stream, token: Token) -> tuple[list[Token], list[Token]]:
    """The tokens up to this integral's `dx`, and those of x. The `dx` may end a numerator."""
    start, inner = stream.index, 0
    upright = any(part.text == "d" and part.upright for part in stream.tokens[start:])
    while (here := stream.take()).text:
        following = stream.peek()
        length = 3 if stream.peek(1).text == "_" else 1
        after, numerator = stream.peek(length), following.items if here.text == r"\frac" else []
        ends = after.text in ("", *SIGNS, "d", r"\int", r"\cdot", "/") or (here.spaced and after.spaced)
        is_differential = here.upright if upright else ends and stream.peek(-2).text not in ("^", "_")
        if here.text == r"\int":
            inner += 1
        elif here.text == "d" and (is_letter(following) or following.upright) and is_differential:
            if not inner:
                return stream.tokens[start : stream.index - 1], [stream.take() for _ in range(length)]
            inner -= 1
        elif len(numerator) >= 2 and numerator[-2].text == "d" and is_letter(numerator[-1]):
            if not numerator[-2].upright and any(part.text == "d" for part in stream.tokens[stream.index :]):
                continue
            if not inner:
                top = Token("{", following.position, items=numerator[:-2] or [Token("1", here.position)], close="}")
                integrand = [*stream.tokens[start : stream.index], top, stream.peek(1)]
                stream.index += 2
                return integrand, numerator[-1:]
            inner -= 1
    raise Unreadable("this integral needs to end with its variable, as in dx", token)
