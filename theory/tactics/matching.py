"""Values for a pattern's unknowns that make it look like a term. A match is only a suggestion."""

from collections.abc import Collection, Iterator, Sequence

from theory.formula.binding import at, expanded, function
from theory.formula.sorts import sort_of
from theory.formula.syntax import REAL
from theory.formula.tree import Expr, make, variable
from theory.tactics.algebra import ONE, added, scaled
from theory.tactics.context import Context

Values = dict[str, Expr]
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "==", "!=": "!="}


def matches(context: Context, pattern: Expr, term: Expr, unknown: Collection[str]) -> Iterator[Values]:
    return _Matcher(context, frozenset(unknown)).match(pattern, term, {}, ())


class _Matcher:
    def __init__(self, context: Context, unknown: frozenset[str]) -> None:
        self.algebra, self.unknown = context.algebra, unknown

    def match(self, pattern: Expr, term: Expr, values: Values, opened: tuple[Expr, ...]) -> Iterator[Values]:
        """`opened` are the variables that stand for those of the enclosing lambdas."""
        pattern = pattern.substitute(values)
        if self.unknown.isdisjoint(pattern.variables()):
            yield from [values] * (pattern == term or self.algebra.key(pattern) == self.algebra.key(term))
            return
        head, arguments = pattern, list[Expr]()
        while head.op == "at":
            head, arguments = head.args[0], [head.args[1], *arguments]
        if head.op == "var" and head.name in self.unknown and set(arguments) <= set(opened):
            yield from self._assign(head, arguments, term, values, opened)
        elif pattern.op == "lambda" == term.op and pattern.tag == term.tag:
            each = variable(f"{term.name or 'w'}{'′' * (len(opened) + 4)}", term.tag)
            yield from self.match(at(pattern, each), at(term, each), values, (*opened, each))
        else:
            for form in self._forms(pattern, term, opened):
                if (form.op, form.name, len(form.args)) == (pattern.op, pattern.name, len(pattern.args)):
                    yield from self._all(pattern.args, form.args, values, opened)

    def _assign(
        self, head: Expr, arguments: Sequence[Expr], term: Expr, values: Values, opened: tuple[Expr, ...]
    ) -> Iterator[Values]:
        if term.op == "infinity" or any(part.name in term.variables() for part in opened if part not in arguments):
            return
        for argument in reversed(arguments):
            term = function(argument, expanded(term, sort_of(term)))
        if sort_of(term) == sort_of(head):
            yield {**values, head.name: term}

    def _forms(self, pattern: Expr, term: Expr, opened: tuple[Expr, ...]) -> Iterator[Expr]:
        """Ways to write the term that may have the pattern's shape."""
        if pattern.op == "*" and opened and term.op != "infinity" and sort_of(term) == REAL:
            # A fixed factor takes all that is fixed.
            fixed = [part.op == "var" and part.name in self.unknown for part in pattern.args]
            pieces = self.algebra.split(term, opened[-1]) if any(fixed) else []
            if len(pieces) == 1:
                yield make("*", *(pieces[0] if fixed[0] else pieces[0][::-1]))
            elif pieces and term.op != "*":
                whole = added([scaled(*piece) for piece in pieces])
                yield ONE * whole if fixed[0] else whole * ONE
        yield term
        if term.op in ("+", "*", "dot", "max", "min", "independent") and len(term.args) == 2:
            yield make(term.op, *term.args[::-1])
        elif term.op in _MIRRORED:
            yield make(_MIRRORED[term.op], *term.args[::-1])

    def _all(
        self, patterns: Sequence[Expr], terms: Sequence[Expr], values: Values, opened: tuple[Expr, ...]
    ) -> Iterator[Values]:
        if not patterns:
            yield values
            return
        for found in self.match(patterns[0], terms[0], values, opened):
            yield from self._all(patterns[1:], terms[1:], found, opened)
