"""Delimited text as people and spreadsheets save it: which lines are the table, and how its numbers are written."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from os import PathLike
from pathlib import Path
from typing import NamedTuple

import numpy as np

from numerics.arguments import Floats

MOST_BYTES = 200 * 2**20
# The separator and the numeric columns are judged on this many lines at the end, where titles cannot mislead.
LINES_JUDGED = 50

_SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas", " ": "spaces"}
_MISSING = re.compile(r"|[-–—.?]+|#?n/?a|<na>|[+-]?(nan|inf(inity)?)|null|none|missing|#[a-z/0]+[!?]", re.I)
# What may be meant as a number though it is not read as one: 5%, $3, (2), 7 kg, TRUE.
_NEARLY_A_NUMBER = re.compile(r"\W{0,3}\d[\d.,' ]*(e[+-]?\d+)?\W{0,2}[^\W\d]{0,3}|true|false", re.I)
_SUMMARY = re.compile(r"(grand |sub)?totals?:?|sum:?|mean:?|average:?", re.I)
_INTEGER = re.compile(r"[+-]?\d+")
_PLAIN_CHARACTERS = re.compile(r"[-+0-9eE.]*")
_SPELLINGS = str.maketrans({"−": "-", "\xa0": " ", "\u202f": " ", "\u2009": " ", "’": "'"})
# A number under each decimal mark. Its digits may be grouped in threes by the other mark, a space or an apostrophe.
_NUMBER = {
    mark: re.compile(rf"[+-]?((\d+|[1-9]\d?\d?([{other} ']\d{{3}})+)([{mark}]\d*)?|[{mark}]\d+)([eE][+-]?\d+)?", re.A)
    for mark, other in (".,", ",.")
}
_TO_PLAIN = {".": str.maketrans("", "", ", '"), ",": str.maketrans(",", ".", ". '")}


@dataclass
class Sheet:
    """Every column of a file. Those with a cell that is not a number have its description in `faults`."""

    values: Floats
    names: list[str] | None
    faults: dict[int, str]
    notes: list[str]
    unusable: dict[int, str] = field(default_factory=dict)  # the columns that are plainly "empty" or "text"


class _Row(NamedTuple):
    line: int
    cells: list[str]


def read_sheet(path: str | PathLike[str], *, header: bool | None, decimal: str | None) -> Sheet:
    if decimal not in (None, ".", ","):
        raise ValueError(f"decimal must be '.' or ',', got {decimal!r}")
    text = _read_text(Path(path))
    separator = _separator(text, decimal)
    rows = _split(text, separator)
    notes = [] if separator == "," else [f"columns are separated by {_SEPARATORS[separator]}"]
    names, body = _find_table(rows, header, notes)
    columns = list(zip(*(row.cells for row in body), strict=True))
    if separator == "," and decimal is None and names is None:
        title = [row for row in rows if row.line < body[0].line][-1:]
        _refuse_split_decimals(body, any(2 * len(row.cells) == len(columns) for row in title))
    decimal = decimal or _decimal_mark(body, separator)
    if decimal == ",":
        notes.append("the decimal mark is a comma")

    sheet = Sheet(np.empty((len(body), len(columns))), names, {}, notes)
    for j, cells in enumerate(columns):
        sheet.values[:, j] = numbers = _numbers(cells, decimal)
        if (bad := ~np.isfinite(numbers)).any():
            line, cell = body[bad.argmax()].line, cells[bad.argmax()]
            sheet.faults[j] = (
                f"line {line} holds {cell[:40]!r}, not a finite number" if cell else f"line {line} is empty"
            )
            if not any(cells) and not (names and names[j]):
                sheet.unusable[j] = "empty"
            elif bad.all() and _is_text(cells):
                sheet.unusable[j] = "text"
    return sheet


def _read_text(path: Path) -> str:
    if path.stat().st_size > MOST_BYTES:
        raise ValueError(f"a text file may hold at most {MOST_BYTES >> 20} MB; save larger data as .npy")
    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise ValueError("this is not UTF-8 text; save it as CSV in UTF-8, or as .npy") from None
    if "\0" in text:
        raise ValueError("this holds NUL bytes, so it is not plain text; save it as CSV in UTF-8, or as .npy")
    return text


def _separator(text: str, decimal: str | None) -> str:
    last = text.rstrip().rsplit("\n", LINES_JUDGED)[-LINES_JUDGED:]
    lines = [re.sub(r'"[^"]*"', "0", line).strip(" ") for line in last if re.search(r"\d", line)]
    lines = [line for line in lines if not re.match(r"#\s", line)]
    # A line of several numbers outweighs a title or a note.
    weights = [len(re.findall(r"\d+", line[:1000])) for line in lines]
    for separator in _SEPARATORS:
        # Tabs that only pad the cells of a comma- or semicolon-separated line do not separate them.
        pattern = r"(^|[^,;\s]) *\t+ *([^,;\s]|$)" if separator == "\t" else re.escape(separator)
        share = sum(weight for line, weight in zip(lines, weights, strict=True) if re.search(pattern, line))
        if separator != decimal and 2 * share > sum(weights):
            return separator
    return ";" if decimal == "," else ","


def _split(text: str, separator: str) -> list[_Row]:
    lines = io.StringIO(text).readlines()
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    rows, line = [], 1
    try:
        for cells in reader:
            cells = [cell.strip() for cell in cells]
            if any(cells):
                rows.append(_Row(line, cells[:-1] if separator == " " and not cells[-1] else cells))
            elif lines[line - 1].strip() == '""':  # a missing value in a single column
                rows.append(_Row(line, cells))
            line = reader.line_num + 1
    except csv.Error as error:
        raise ValueError(f"line {line} cannot be split into cells ({error}); is a quote left open?") from None
    return rows


def _is_number(cell: str) -> bool:
    cell = cell.translate(_SPELLINGS)
    return any(pattern.fullmatch(cell) for pattern in _NUMBER.values())


def _is_text(cells: Sequence[str]) -> bool:
    return not all(map(_MISSING.fullmatch, cells)) and not any(map(_NEARLY_A_NUMBER.fullmatch, cells))


def _find_table(rows: list[_Row], header: bool | None, notes: list[str]) -> tuple[list[str] | None, list[_Row]]:
    """The column names, if there are any, and the rows of data, all of one length."""
    judged = [row.cells for row in rows[-LINES_JUDGED:] if any(map(_is_number, row.cells))]
    if not judged:
        raise ValueError("found no rows of numbers")
    width = Counter(map(len, reversed(judged))).most_common(1)[0][0]
    judged = [cells for cells in judged if len(cells) == width]
    numeric = [j for j in range(width) if 2 * sum(_is_number(cells[j]) for cells in judged) > len(judged)]
    numeric = numeric or [j for j in range(width) if _is_number(judged[-1][j])]

    def numbers_in(row: _Row) -> int:
        return sum(_is_number(row.cells[j]) for j in numeric if j < len(row.cells))

    def is_prose(row: _Row) -> bool:
        return not numbers_in(row) and not all(map(_MISSING.fullmatch, row.cells))

    def is_note(row: _Row) -> bool:
        """A title, comment or footnote, as against a damaged row of data."""
        first = row.cells[0]
        if _is_number(first) or _MISSING.fullmatch(first):
            return is_prose(row) and not first and sum(map(bool, row.cells)) == 1 < width - 1
        return (
            bool(re.match(r"#\s", first))
            or (is_prose(row) and len(row.cells) != width)
            or (width > 1 and not any(row.cells[1:]))
        )

    start = next((i for i, row in enumerate(rows) if len(row.cells) >= width and numbers_in(row) == len(numeric)), 0)
    stop = len(rows)
    while stop > start + 1 and is_note(rows[stop - 1]):
        stop -= 1
    above, body = rows[:start], rows[start:stop]
    heading = _heading(above, width, [is_prose(row) for row in above]) if header is not False else None
    # Below the header, or with none, a line that is neither data nor a note is kept, so that its fault gets named.
    first_kept = 0 if heading is None else above.index(heading) + 1
    body = [row for row in above[first_kept:] if not is_note(row)] + body
    if heading is None and (header or (header is None and _is_heading(body, numeric))):
        heading, body = body[0], body[1:]
    if not body:
        raise ValueError("found no rows of numbers below the header")

    used = {row.line for row in body} | ({heading.line} if heading else set())
    if skipped := [str(row.line) for row in rows if row.line not in used]:
        notes.append(f"skipped the text on line{'s' * (len(skipped) > 1)} {', '.join(skipped)}")
    notes.append(f"the header is line {heading.line}" if heading else "there is no header")
    if label := next(filter(_SUMMARY.fullmatch, body[-1].cells), None):
        raise ValueError(f"line {body[-1].line} is labelled {label!r}, so it is no observation; delete it")
    return _names(heading, body, width), [_fitted(row, width) for row in body]


def _heading(above: list[_Row], width: int, prose: list[bool]) -> _Row | None:
    """The last line above the data that is all words and has about as many of them as there are columns."""
    filled = [sum(map(bool, row.cells)) for row in above]
    candidates = [i for i, row in enumerate(above) if prose[i] and len(row.cells) >= width - 1]
    candidates = [i for i in candidates if filled[i] > 1 or (len(above[i].cells) == width <= 2 and above[i].cells[-1])]
    # A row of units under the names has gaps or brackets.
    named = [i for i in candidates if not any(cell.startswith(("(", "[")) for cell in above[i].cells)] or candidates
    if not named:
        return None
    chosen = max(named, key=lambda i: (min(filled[i], width), i))
    del above[chosen + 1 : candidates[-1] + 1]
    return above[chosen]


def _is_heading(body: list[_Row], numeric: list[int]) -> bool:
    """Whether a first row that holds numbers is a header; raises when that cannot be told."""
    (line, cells), rest = body[0], [row.cells for row in body[1:LINES_JUDGED]]
    if len(cells) > 2 and cells == ["", *map(str, range(len(cells) - 1))]:
        return True
    own = [cells[j] for j in numeric if j < len(cells)]
    words = [cell for cell in own if not _is_number(cell) and not _MISSING.fullmatch(cell)]
    labels = [int(cell) for cell in own if _INTEGER.fullmatch(cell) and len(cell) < 19]
    whole_below = all(_INTEGER.fullmatch(row[j]) for row in rest for j in numeric if j < len(row))
    rising = len(labels) == len(own) > 1 and all(a < b for a, b in pairwise(labels))
    counting = rising and labels[-1] - labels[0] == len(labels) - 1
    if whole_below:
        suspect = counting and len(labels) > 2 and (labels[0] == 0 or len(labels) > 4 or labels[0] > 1000)
    else:
        suspect = counting or (rising and len(labels) > 3) or own == ["0"]
    if words or (suspect and rest):
        shown = ", ".join(cells[:5]) + ", ..." * (len(cells) > 5)
        raise ValueError(
            f"line {line} ({shown!r:.80}) could be a header or data: say which, with --header or --no-header"
        )
    return False


def _names(heading: _Row | None, body: list[_Row], width: int) -> list[str] | None:
    if heading is None:
        return None
    names = list(heading.cells)
    if names[0].startswith("# ") or (names[0] == "#" and len(names) > width):  # as numpy.savetxt writes it
        names = names[1:] if names[0] == "#" else [names[0][2:], *names[1:]]
    if len(names) == width - 1:
        # Either the rows end in a separator, or they start with the row names that R leaves without a heading.
        if not any(any(row.cells[width - 1 :]) for row in body):
            return [*names, ""]
        firsts = [row.cells[0] for row in body]
        if len(set(firsts)) == len(firsts) and (not any(map(_is_number, firsts)) or firsts[:3] == ["1", "2", "3"]):
            return ["", *names]
    return _fitted(_Row(heading.line, names), width).cells


def _fitted(row: _Row, width: int) -> _Row:
    if len(row.cells) < width or any(row.cells[width:]):
        raise ValueError(
            f"line {row.line} has {len(row.cells)} cells where most lines have {width}; "
            "is one missing, or does a comma serve both as separator and inside numbers?"
        )
    return _Row(row.line, row.cells[:width])


def _refuse_split_decimals(body: list[_Row], half_as_many_names: bool) -> None:
    """Whole numbers in pairs may be the halves of numbers with decimal commas, above all if one of them reads 05."""
    pairs = ((cells[::2], cells[1::2]) for _, cells in body)
    if all(len(a) == len(b) and all(map(_INTEGER.fullmatch, a)) and all(map(str.isdigit, b)) for a, b in pairs):
        for line, cells in body:
            if half_as_many_names or "-0" in cells or any(re.fullmatch(r"0\d+", cell) for cell in cells[1::2]):
                raise ValueError(
                    f"the commas on line {line} may be decimal marks: if so, separate the columns by semicolons or "
                    "give --decimal , for a single column; if not, give --decimal ."
                )


def _decimal_mark(body: list[_Row], separator: str) -> str:
    """The mark that some number leaves in no doubt. `1,234` and `1.234` can each be read both ways."""
    certain: dict[str, tuple[int, str]] = {}
    doubtful: dict[str, tuple[int, str]] = {}
    for line, cells in body:
        joined = "".join(cells)
        if all(mark in certain or mark not in joined for mark in ".,"):
            continue
        for cell in cells:
            if "," in cell or ("." in cell and "." not in certain):
                readings = [mark for mark, number in _NUMBER.items() if number.fullmatch(cell.translate(_SPELLINGS))]
                if len(readings) == 1:
                    certain.setdefault(readings[0], (line, cell))
                elif readings:
                    doubtful.setdefault("," if "," in cell else ".", (line, cell))
    if len(certain) == 2:
        (line, cell), (other_line, other_cell) = certain.values()
        raise ValueError(f"the decimal mark changes: line {line} has {cell!r} and line {other_line} has {other_cell!r}")
    usual = "," if separator == ";" else "."
    mark = next(iter(certain), usual if doubtful else ".")
    unusual = doubtful.get("." if mark == "," else ",")
    if doubtful and not certain and separator != ",":
        # A column that has 1.200 beside 17 was hardly written with three decimals.
        columns = zip(*(row.cells for row in body), strict=True)
        if any(any(map(_INTEGER.fullmatch, cells)) and mark in "".join(cells) for cells in columns):
            unusual = unusual or doubtful[mark]
    if unusual and not certain:
        line, cell = unusual
        raise ValueError(
            f"{cell!r} on line {line} has a decimal mark or groups thousands: give --decimal . or --decimal ,"
        )
    return mark


def _numbers(cells: Sequence[str], decimal: str) -> Floats:
    """A column's values, with nan for each cell that is not a number."""
    plain: Iterable[str] = cells if decimal == "." else [cell.replace(".", "?").replace(",", ".") for cell in cells]
    if _PLAIN_CHARACTERS.fullmatch("".join(plain)):
        try:
            return np.fromiter(map(float, plain), dtype=float)
        except ValueError:
            pass  # The slow route below finds which cells are at fault.
    spelled = (cell.translate(_SPELLINGS) for cell in cells)
    number, to_plain = _NUMBER[decimal], _TO_PLAIN[decimal]
    return np.array([float(cell.translate(to_plain)) if number.fullmatch(cell) else np.nan for cell in spelled])
