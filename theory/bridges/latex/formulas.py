"""Comparisons, lists of them, and membership."""

from collections.abc import Sequence
from itertools import pairwise, product

from theory.bridges.latex.terms import BRACKETS, Terms, is_single
from theory.bridges.latex.tokens import BREAK, GAP, LATTICE, RELATIONS, Stream, Token, Unreadable, split

COMPARING = (*RELATIONS, r"\in")
_SEPARATORS = (",", ";", "and", GAP, BREAK)


def is_formula(tokens: Sequence[Token]) -> bool:
    if split(tokens, (*COMPARING, "and", "or", "not"))[1]:
        return True
    runs = split(tokens, LATTICE)[0]
    return all(len(run) == 1 and run[0].text in ("{", *BRACKETS) and is_formula(run[0].items) for run in runs)


class Formulas(Terms):
    def formula(self, tokens: Sequence[Token], owner: Token) -> str:
        runs, marks = split(tokens, ("or",))
        if marks:
            if any(split(run, (",", ";", GAP, BREAK))[1] for run in runs):
                raise Unreadable('it is ambiguous how far this "or" reaches; add brackets', marks[0])
            return " or ".join(f"({self.formula(run, marks[0])})" for run in runs)
        parts = self.listed(tokens, owner)
        return parts[0] if len(parts) == 1 else " and ".join(f"({part})" for part in parts)

    def listed(self, tokens: Sequence[Token], owner: Token) -> list[str]:
        """The formulas of a list. In `a, b > 0` and in `0 < a, b` the variables share the bound."""
        runs, marks = split(tokens, _SEPARATORS)
        for (first, second), mark in zip(pairwise(runs), marks, strict=True):
            if mark.text == "," and _may_share_bounds(first, second):
                raise Unreadable("this comma is ambiguous; for '0 < a, b < 1' write '0 < a < 1, 0 < b < 1'", mark)
        parts: list[str] = []
        waiting: list[list[Token]] = []
        for run in runs:
            if run and len(runs) > 1 and is_single(run) and not run[0].text.isdigit():
                waiting.append(run)
                continue
            sides, relations = split(run, COMPARING)
            if waiting and not (len(relations) == 1 and is_single(sides[0]) and sides[0]):
                raise Unreadable("it is not clear what is said of this variable; give it its own bound", waiting[0][0])
            parts += [self._comparison([*other, *run[len(sides[0]) :]], owner) for other in waiting]
            parts.append(self._comparison(run, marks[0] if marks else owner))
            waiting = []
        if waiting:
            raise Unreadable("it is not clear what is said of this variable; give it its own bound", waiting[0][0])
        return parts

    def _comparison(self, tokens: Sequence[Token], owner: Token) -> str:
        if tokens and tokens[0].text == "not":
            return f"not ({self._comparison(tokens[1:], tokens[0])})"
        sides, relations = split(tokens, COMPARING)
        if not relations:
            if not is_formula(tokens):
                self.term(tokens, owner)
                raise Unreadable(r"a comparison is expected here, such as x \le 1", tokens[0])
            runs, marks = split(tokens, LATTICE)
            if len({mark.text for mark in marks}) > 1:
                raise Unreadable(f"it is ambiguous how far {marks[0].text} reaches; add brackets", marks[0])
            connective = " or " if marks and marks[0].text == r"\vee" else " and "
            return connective.join(f"({self.formula(run[0].items, run[0])})" for run in runs)
        for side in sides[1:-1]:
            if marks := split(side, LATTICE)[1]:
                raise Unreadable(f"{marks[0].text} may join two formulas or two numbers here; add brackets", marks[0])
        if relations[-1].text == r"\in" and len(relations) == 1:
            return self.membership(self.term(sides[0], relations[0]), sides[1], relations[0])
        if any(relation.text == r"\in" for relation in relations):
            raise Unreadable(r"give \in a formula of its own", relations[0])
        text = self.term(sides[0], relations[0])
        for relation, side in zip(relations, sides[1:], strict=True):
            text += f" {RELATIONS[relation.text]} {self.term(side, relation)}"
        return text

    def membership(self, member: str, where: list[Token], owner: Token) -> str:
        written = "".join(map(str, where)).replace("{", "").replace("}", "").replace(r"\mathbf", r"\mathbb")
        if written in (r"\mathbbR", r"\mathbbZ"):
            return f"{member} == {member}" if written[-1] == "R" else f"floor({member}) == {member}"
        if written.startswith(r"\mathbb"):
            advice = "authors differ on whether it holds 0; write the bound" if "+" in written or "N" in written else ""
            raise Unreadable(f"this set is not read: {advice or 'declare the sort of the variable instead'}", where[0])
        if len(where) != 1 or where[0].text not in BRACKETS:
            return f"{member} in {self.named_set(where, owner)}"
        bracket = where[0]
        if ends := self.integer_range(where):
            return f"floor({member}) == {member} and {ends[0]} <= {member} <= {ends[1]}"
        if bracket.text == r"\{":
            return " or ".join(f"{member} == {value}" for value in self.arguments(bracket))
        runs = split(bracket.items, (",",))[0]
        if len(runs) != 2:
            raise Unreadable("an interval has two ends", bracket)
        low, high = (self.end(run, bracket) for run in runs)
        bounds = [f"{low} {'<=' if bracket.text == '[' else '<'} {member}"] * (low != "-inf")
        bounds += [f"{member} {'<=' if bracket.close == ']' else '<'} {high}"] * (high != "inf")
        return " and ".join(bounds) or f"{member} == {member}"

    def named_set(self, tokens: Sequence[Token], owner: Token) -> str:
        name = self.term(tokens, owner)
        if is_single(tokens):
            self.names.sets.add(name)
        return name

    def integer_range(self, where: Sequence[Token]) -> tuple[str, str] | None:
        """The ends of `[n]` or of `\\{1, \\dots, n\\}`."""
        if len(where) != 1:
            return None
        runs = split(where[0].items, (",",))[0]
        if where[0].text + where[0].close == "[]" and len(runs) == 1:
            return "1", self.term(runs[0], where[0])
        if where[0].text != r"\{" or len(runs) < 3 or [token.text for token in runs[-2]] != [r"\dots"]:
            return None
        first = [self.term(run, where[0]) for run in runs[:-2]]
        for earlier, later in pairwise(first):
            if not (earlier.isdigit() and later == str(int(earlier) + 1)):
                raise Unreadable("only consecutive whole numbers are read in a list with dots", where[0])
        return first[0], self.term(runs[-1], where[0])

    def end(self, tokens: Sequence[Token], owner: Token) -> str:
        """The end of a range, which may be infinite."""
        infinite = {r"\infty": "inf", r"+\infty": "inf", r"-\infty": "-inf"}
        return infinite.get("".join(map(str, tokens))) or self.term(tokens, owner)

    def cases(self, stream: Stream) -> str:
        token = stream.take()
        rows = [row for row in split(token.items, (BREAK,))[0] if row]
        values, conditions = [], []
        for row in rows:
            cells = split(row, ("&",))[0]
            if len(cells) != 2:
                raise Unreadable("each case needs a value, & and a condition", row[0])
            value, condition = ([t for t in cell if t.text not in ("for", GAP)] for cell in cells)
            for cell in (value, condition):
                while cell and cell[-1].text in (",", ".", ";"):
                    cell.pop()
            values.append(self.term(value, row[0]))
            last = row is rows[-1] and [t.text for t in condition] == ["otherwise"]
            conditions.append("" if last else self.formula(condition, row[0]))
        if len(rows) < 2 or (conditions[-1] and (len(rows) > 2 or not _are_opposite(*conditions))):
            raise Unreadable('the cases may leave something out; end them with "otherwise"', token)
        return (
            "(" + "".join(f"{v} if {c} else " for v, c in zip(values, conditions[:-1], strict=False)) + f"{values[-1]})"
        )


def _are_opposite(first: str, second: str) -> bool:
    pairs = [(" < ", " >= "), (" <= ", " > "), (" == ", " != ")]
    single = sum(first.count(f" {relation} ") for relation in RELATIONS.values()) == 1
    texts = [(first, second), (second, first)]
    return single and any(a in x and x.replace(a, b) == y for (a, b), (x, y) in product(pairs, texts))


def _may_share_bounds(first: Sequence[Token], second: Sequence[Token]) -> bool:
    (left, before), (right, after) = split(first, RELATIONS), split(second, RELATIONS)
    if not (before and after and left[-1] and right[0]):
        return False
    same_way = RELATIONS[before[-1].text][0] == RELATIONS[after[0].text][0] != "="
    return same_way and all(is_single(side) and not side[0].text.isdigit() for side in (left[-1], right[0]))
