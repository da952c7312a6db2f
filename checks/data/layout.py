"""Which rows are the header, the data, and titles or footnotes.

A row is left out only where it cannot be an observation, and then it is reported. Any other row stays in the table,
so that what is wrong with it gets named.
"""

import math
import re
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from checks.data.cells import Row
from checks.data.numbers import INTEGER, MISSING, NEARLY_A_NUMBER, is_number, is_word, to_numbers

_ROWS_JUDGED = 200
# A first row of numbers is asked about when an observation would look as much like a header less often than this.
_LEAST_CHANCE = 0.002
_COMMENT = re.compile(r"[#*†%]+\s|\w[\w ]*: |sep=|```")
_SUMMARY = re.compile(r"((grand |sub)?totals?|sum|mean|average):?", re.I)


class Layout(NamedTuple):
    names: list[str] | None
    body: list[Row]
    notes: list[str]


@dataclass(frozen=True)
class _Shape:
    """What the rows with numbers have in common. `labels` are the words in their first column."""

    width: int
    numeric: list[int]
    labels: list[str]

    @classmethod
    def of(cls, rows: list[Row]) -> "_Shape":
        judged = [row.cells for row in rows[-_ROWS_JUDGED:] if any(map(is_number, row.cells))]
        if not judged:
            raise ValueError("found no rows of numbers")
        width = Counter(map(len, reversed(judged))).most_common(1)[0][0]
        judged = [cells for cells in judged if len(cells) == width][-max(10, 20_000 // width) :]
        numeric = [j for j in range(width) if 2 * sum(is_number(cells[j]) for cells in judged) > len(judged)]
        numeric = numeric or [j for j in range(width) if is_number(judged[-1][j])]
        return cls(width, numeric, [cells[0] for cells in judged if is_word(cells[0])])

    def values(self, row: Row) -> list[str]:
        """The cells that should be numbers."""
        return [row.cells[j] for j in self.numeric if j < len(row.cells)]

    def is_data(self, row: Row) -> bool:
        return len(row.cells) >= self.width and all(cell and not is_word(cell) for cell in self.values(row))

    def is_names(self, row: Row) -> bool:
        values, filled = self.values(row), sum(map(bool, row.cells))
        if any(map(is_number, values)) or len(row.cells) < self.width - 1:
            return False
        if filled == 1:
            return len(row.cells) == self.width <= 2 and is_word(row.cells[-1])
        return any(map(is_word, row.cells[1:] if len(row.cells) < self.width else values))

    def is_note(self, row: Row, set_apart: bool) -> bool:
        """Whether a row beside the table is a title or a footnote, and not an observation that lost its numbers."""
        filled = [cell for cell in row.cells if cell]
        if row.cells[0].startswith("# "):
            return True
        if not filled or not is_word(filled[0]) or any(map(is_number, self.values(row))):
            return False
        if 0 in self.numeric and len(row.cells) < self.width:
            return all(map(is_word, filled)) and not NEARLY_A_NUMBER.fullmatch(filled[0])
        if len(filled) > 1 and len(row.cells) == self.width:
            return False
        if _COMMENT.match(filled[0]) and not any(map(_COMMENT.match, self.labels)):
            return True
        spare_words = len(" ".join(filled).split()) - max((len(label.split()) for label in self.labels), default=1)
        return spare_words >= (1 if set_apart or not self.labels else 3)


def find_layout(lines: list[Row], header: bool | None, quoted_rows: bool) -> Layout:
    """`quoted_rows` says that the rows start with a quoted cell, as those that R writes with their names do."""
    rows = [row for row in lines if row.cells]
    blank = {row.line for row in lines if not row.cells}
    shape = _Shape.of(rows)
    start = next((i for i, row in enumerate(rows) if shape.is_data(row)), None)
    if start is None:
        start = next(i for i, row in enumerate(rows) if any(map(is_number, shape.values(row))))
    above, body = rows[:start], rows[start:]
    while shape.is_note(body[-1], body[-1].line - 1 in blank):
        body.pop()

    heading = None if header is False else _heading(above, shape, blank)
    if heading:
        if header is None and _may_be_data(heading, shape):
            raise _header_question(heading)
        below = [row for row in above if row.line > heading.line]
        body = [row for row in below if not _is_units(row) and not row.cells[0].startswith("# ")] + body
    else:
        body = [row for row in above if not shape.is_note(row, row.line + 1 in blank)] + body
        if header or (header is None and len(body[0].cells) > 2 and body[0].cells == _numbered(shape.width)):
            heading = body.pop(0)
        elif header is None and _may_be_names(body, shape):
            raise _header_question(body[0])
    if not body:
        raise ValueError("found no rows of numbers below the header")
    if label := next(filter(_SUMMARY.fullmatch, body[-1].cells), None):
        line = body[-1].line
        raise ValueError(f"line {line} is labelled {label!r}, so it is no observation: give --skip {line}")

    used = {row.line for row in ([heading, *body] if heading else body)}
    notes = [f"the header is line {heading.line}" if heading else "there is no header"]
    if skipped := [row.line for row in rows if row.line not in used]:
        notes.append(f"skipped the text on {describe_lines(skipped)}")
    if inside := sorted(line for line in blank if min(used) < line < max(used)):
        notes.append(f"skipped blank {describe_lines(inside)}")
    names = _names(heading, body, shape.width, quoted_rows) if heading else None
    return Layout(names, [_fitted(row, shape.width) for row in body], notes)


def _heading(above: list[Row], shape: _Shape, blank: set[int]) -> Row | None:
    """The one row above the data that can name the columns."""
    found = [row for row in above if shape.is_names(row)]
    found = [row for row in found if not _is_units(row)] or found
    # A title may hold separators too. It has fewer cells than the header, or reads as a comment, or stands apart.
    filled = [min(sum(map(bool, row.cells)), shape.width) for row in found]
    found = [row for row, count in zip(found, filled, strict=True) if count >= filled[-1]]
    found = [row for row in found[:-1] if row.line + 1 not in blank and not _COMMENT.match(row.cells[0])] + found[-1:]
    if len(found) > 1:
        first, second = found[0].line, found[1].line
        raise ValueError(f"line {first} and line {second} could each be the header: leave the other out with --skip")
    return found[0] if found else None


def _is_units(row: Row) -> bool:
    cells = [cell for cell in row.cells if cell not in ("", "-")]
    return bool(cells) and all(re.fullmatch(r"[(\[]\D.*[)\]]", cell) for cell in cells)


def _numbered(width: int) -> list[str]:
    """The header that pandas writes for a matrix."""
    return ["", *map(str, range(width - 1))]


def _may_be_data(heading: Row, shape: _Shape) -> bool:
    """Whether words in the place of names may be spoilt values, as in `5%,7%` or `ann,absent,absent`."""
    cells = [cell for cell in shape.values(heading) if cell]
    spoilt = [cell for cell in cells if MISSING.fullmatch(cell) or not re.search(r"[^\W\d]", cell)]
    return 2 * len(spoilt) >= len(cells) > 0 or (len(cells) > 1 and len(set(cells)) == 1)


def _may_be_names(body: list[Row], shape: _Shape) -> bool:
    """Whether a first row with numbers in it is unlike the rows below."""
    first = shape.values(body[0])
    rest = [cells for row in body[1:_ROWS_JUDGED] if len(cells := shape.values(row)) == len(first)]
    if len(body[0].cells) < shape.width or not any(map(is_number, first)):
        return False
    if any(map(is_word, first)) or (shape.labels and not body[0].cells[0]):
        return True
    if not rest or not all(map(is_number, first)):
        return False
    if all(INTEGER.fullmatch(cell) and len(cell) < 19 for cell in first):
        labels = list(map(int, first))
        steps, whole_below = np.diff(labels), all(INTEGER.fullmatch(cell) for cells in rest for cell in cells)
        counting = len(labels) > 1 and (steps == 1).all()
        if whole_below and counting and len(labels) > 2 and (labels[0] == 0 or len(labels) > 4 or labels[0] > 1000):
            return True
        if not whole_below and (counting or labels == [0] or (len(labels) > 3 and (steps > 0).all())):
            return True
    return len(set(first)) == len(first) and _log_chance([first, *rest]) < math.log(_LEAST_CHANCE)


def _log_chance(rows: list[list[str]]) -> float:
    """Roughly how often a row picked at random would stand out as the first does.

    A cell stands out by lying far outside its column's range, or by a number of decimals that is rare there.
    A row also stands out by being sorted.
    """
    cells = [cell for row in rows for cell in row]
    mark = "," if any("," in cell for cell in cells) and not any("." in cell for cell in cells) else "."
    values = to_numbers(cells, mark).reshape(len(rows), -1)
    decimals = np.reshape([min(len(cell.partition(mark)[2]), 6) for cell in cells], values.shape)
    count, width = values.shape
    if count < 4 or not np.isfinite(values).all():
        return 0.0
    low, high = values[1:].min(axis=0), values[1:].max(axis=0)
    far = (high > low) & ((values[0] < 2 * low - high) | (values[0] > 2 * high - low))
    alike = np.minimum((decimals <= decimals[0]).sum(axis=0), np.where(decimals[1:].any(axis=0), count, 1))
    shares = np.where(far, 1, np.where((decimals == decimals[0]).all(axis=0), count, alike)) / count
    odd = shares[shares <= max(0.1, 1 / count)]
    chance = min(math.log(math.comb(width, len(odd))) + np.log(odd).sum(), 0.0)
    is_sorted = np.abs(np.sign(np.diff(values)).sum(axis=1)) == width - 1
    if width > 2 and is_sorted[0]:
        chance += max(math.log(2) - math.lgamma(width + 1), math.log(is_sorted[1:].mean() or 1e-300))
    return float(chance)


def _header_question(row: Row) -> ValueError:
    shown = ", ".join(row.cells[:5]) + ", ..." * (len(row.cells) > 5)
    return ValueError(
        f"line {row.line} ({shown!r:.80}) could be a header or data: say which, with --header or --no-header"
    )


def _names(heading: Row, body: list[Row], width: int, quoted_rows: bool) -> list[str]:
    names = list(heading.cells)
    if names[0].startswith("# ") or (names[0] == "#" and len(names) > width):  # as numpy.savetxt writes it
        names = names[1:] if names[0] == "#" else [names[0][2:], *names[1:]]
    if len(names) == width - 1:
        # Either the rows end in a separator, or they start with the row names that R leaves without a heading.
        if not any(any(row.cells[width - 1 :]) for row in body):
            return [*names, ""]
        firsts = [row.cells[0] for row in body]
        named = quoted_rows or not any(map(is_number, firsts)) or firsts[:3] == ["1", "2", "3"]
        if named and len(set(firsts)) == len(firsts):
            return ["", *names]
    return _fitted(Row(heading.line, names), width).cells


def _fitted(row: Row, width: int) -> Row:
    if len(row.cells) < width or any(row.cells[width:]):
        raise ValueError(
            f"line {row.line} has {len(row.cells)} cells where most lines have {width}: correct it, or give "
            f"--skip {row.line}. If commas may be decimal marks, give --decimal , or name the --separator"
        )
    return row if len(row.cells) == width else Row(row.line, row.cells[:width])


def describe_lines(numbers: list[int]) -> str:
    shown = ", ".join(map(str, numbers[:12])) + f" and {len(numbers) - 12} more" * (len(numbers) > 12)
    return f"line{'s' * (len(numbers) > 1)} {shown}"
