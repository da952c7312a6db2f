"""A user's data file as a matrix. What is not plainly data is reported or refused, never used."""

import difflib
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from os import PathLike, fspath
from pathlib import Path
from typing import Any

import numpy as np

from checks.data.cells import SEPARATORS, WORKBOOKS, Row, find_separator, read_text, text_rows, workbook_sheets
from checks.data.layout import Layout, describe_lines, find_layout
from checks.data.numbers import NEARLY_A_NUMBER, decimal_mark, is_number, is_word, refuse_split_decimals, to_numbers
from numerics.arguments import Floats

_INDEX_NAME = re.compile(r"(.* )?(id|idx|index)|row(s| ?names?| ?num(ber)?)?|obs|no|nr|#|unnamed: \d+", re.I)
# These names mark an identifier only over whole numbers that are all different.
_IDENTIFIER_NAME = re.compile(
    r"id .*|.*(?<!pa)(?<!ac)(?<!lip)(?<!flu)(?<!val)(?<!^b)id|.* (no|nr|num|number|code|key|#)|seqn?|mrn|ssn|key|code|"
    r"identifier|(subj(ect)?|pat(ient)?|participant|respondent|person|record|case|sample|serial|account|customer|"
    r"employee|student)(no|nr|num|number)?",
    re.I,
)
_RESPONSE_NAMES = ("y", "target", "response", "outcome")
_MOST_NAMES_SHOWN = 16


@dataclass(frozen=True)
class Table:
    """`values` has a row for each observation and a column for each of `names`. `notes` say what else was found."""

    path: str
    values: Floats
    names: tuple[str, ...]
    notes: tuple[str, ...]
    response: Floats | None = None

    @property
    def printable_names(self) -> list[str]:
        """Names come from the file, so control characters must not reach the terminal."""
        return [name if name.isprintable() else repr(name) for name in self.names]

    def describe(self) -> str:
        names = self.printable_names
        if len(names) > _MOST_NAMES_SHOWN:
            names = [*names[: _MOST_NAMES_SHOWN - 2], "...", names[-1]]
        rows, columns = self.values.shape
        summary = f"Read {rows} rows and {columns} columns from {self.path}: {', '.join(names)}"
        return "\n  ".join([summary, *self.notes])

    def to_json(self) -> dict[str, Any]:
        return {"file": self.path, "rows": len(self.values), "columns": list(self.names), "notes": list(self.notes)}


@dataclass
class _Sheet:
    """Every column of a file. Those with a cell that is not a number have its description in `faults`."""

    values: Floats
    names: list[str] | None
    faults: dict[int, str]
    notes: list[str]
    unusable: dict[int, str] = field(default_factory=dict)  # the columns that are plainly "empty" or "text"


def read_table(
    path: str | PathLike[str],
    *,
    columns: Sequence[str] = (),
    drop: Sequence[str] = (),
    response: str | None = None,
    header: bool | None = None,
    decimal: str | None = None,
    separator: str | None = None,
    skip: Sequence[int | str] = (),
    sheet: str | None = None,
    encoding: str = "UTF-8",
) -> Table:
    """Read a matrix, keeping only `columns` if given, leaving out `drop`, and setting `response` apart.

    A column is given by its name, its number from 1, or a range such as "2-5". `skip` lists lines to leave out, by
    number or range. `header`, `decimal`, `separator`, `sheet` and `encoding` are needed only when a message asks for
    them. The path "-" is standard input.
    """
    name, suffix = fspath(path), Path(path).suffix.lower()
    shown = "standard input" if name == "-" else name
    try:
        if decimal not in (None, ".", ","):
            raise ValueError(f"decimal must be '.' or ',', got {decimal!r}")
        if separator is not None and (len(separator) != 1 or separator in '"\r\n'):
            raise ValueError(f"the separator must be one character, and no quote; got {separator!r}")
        if sheet is not None and suffix not in WORKBOOKS:
            raise ValueError("--sheet is for workbooks")
        if suffix == ".npy":
            if skip:
                raise ValueError("--skip is for text and workbooks")
            return _choose(shown, _read_array(name), columns, drop, response)
        skipped, quoted_rows = _line_numbers(skip), False
        if suffix in WORKBOOKS:
            sheets = workbook_sheets(name, decimal or ".")
            sheet = _sheet_name(sheets, sheet)
            rows, separator, notes = sheets[sheet], ",", [f"the sheet is {sheet!r}"]
        else:
            text = read_text(name, encoding, skipped)
            separator = separator or find_separator(text, decimal)
            rows, quoted_rows = text_rows(text, separator), text.rstrip().rpartition("\n")[2].startswith('"')
            notes = [f"columns are separated by {SEPARATORS.get(separator, repr(separator))}"] * (separator != ",")
        layout = find_layout([row for row in rows if row.line not in skipped], header, quoted_rows)
        notes += layout.notes + [f"skipped {describe_lines(sorted(skipped))}, as asked"] * bool(skipped)
        if separator == "," and decimal is None and layout.names is None:
            refuse_split_decimals(layout.body, [row for row in rows if row.line < layout.body[0].line])
        decimal = decimal or decimal_mark(layout.body, separator)
        notes += ["the decimal mark is a comma"] * (decimal == ",")
        return _choose(shown, _to_sheet(layout, decimal, notes), columns, drop, response)
    except ValueError as error:
        raise ValueError(f"{shown}: {error}") from None


def _sheet_name(sheets: dict[str, list[Row]], wanted: str | None) -> str:
    filled = [name for name, rows in sheets.items() if any(is_number(cell) for row in rows for cell in row.cells)]
    if not filled:
        raise ValueError("found no rows of numbers")
    if wanted not in filled and (wanted is not None or len(filled) > 1):
        raise ValueError(f"the sheets with numbers are {', '.join(map(repr, filled))}: choose one with --sheet")
    return wanted or filled[0]


def _line_numbers(choices: Sequence[int | str]) -> set[int]:
    numbers: set[int] = set()
    for item in ",".join(map(str, [choices] if isinstance(choices, str | int) else choices)).split(","):
        span = re.fullmatch(r"(\d{1,7})(?:-(\d{1,7}))?", item.strip())
        if span and 1 <= int(span[1]) <= int(span[2] or span[1]):
            numbers.update(range(int(span[1]), int(span[2] or span[1]) + 1))
        elif item:
            raise ValueError(f"--skip takes line numbers from 1 and ranges, such as 1-3,57; got {item!r}")
    return numbers


def _to_sheet(layout: Layout, decimal: str, notes: list[str]) -> _Sheet:
    names, body = layout.names, layout.body
    sheet = _Sheet(np.empty((len(body), len(body[0].cells))), names, {}, notes)
    for j, cells in enumerate(zip(*(row.cells for row in body), strict=True)):
        sheet.values[:, j] = numbers = to_numbers(cells, decimal)
        if (bad := ~np.isfinite(numbers)).any():
            line, cell = body[bad.argmax()].line, cells[bad.argmax()]
            fault = f"holds {cell[:40]!r}, not a finite number" if cell else "is empty"
            sheet.faults[j] = f"line {line} {fault}; correct it, leave the line out with --skip {line}"
            if not any(cells) and not (names and names[j]):
                sheet.unusable[j] = "empty"
            elif bad.all() and any(map(is_word, cells)) and not any(map(NEARLY_A_NUMBER.fullmatch, cells)):
                sheet.unusable[j] = "text"
    return sheet


def _read_array(path: str) -> _Sheet:
    try:
        # Mapping the file checks its length against its header before any memory is taken, and never unpickles.
        array = np.lib.format.open_memmap(path, mode="r")
    except ValueError as error:
        raise ValueError(f"this is not a complete .npy array of numbers ({error})") from None
    if array.dtype.kind not in "biuf" or array.ndim not in (1, 2) or array.size == 0:
        raise ValueError(f"expected a non-empty matrix of real numbers, found {array.dtype} of shape {array.shape}")
    values = np.array(array, dtype=float).reshape(len(array), -1)
    bad = ~np.isfinite(values)
    rows = {int(j): bad[:, j].argmax() + 1 for j in np.flatnonzero(bad.any(axis=0))}
    faults = {j: f"row {row} is nan or infinite; correct it" for j, row in rows.items()}
    return _Sheet(values, None, faults, [])


def _choose(path: str, sheet: _Sheet, columns: Sequence[str], drop: Sequence[str], response: str | None) -> Table:
    headings = sheet.names or [""] * sheet.values.shape[1]
    names = [heading or f"column {j + 1}" for j, heading in enumerate(headings)]
    notes = list(sheet.notes)
    responses = [] if response is None else _resolve([response], headings)
    if len(responses) > 1:
        raise ValueError(f"the response must be one column, got {response!r}")
    dropped = {*_resolve(drop, headings), *responses}
    kept = [j for j in (_resolve(columns, headings) if columns else range(len(names))) if j not in dropped]
    if not columns:
        if sheet.names and not headings[0] and 0 in kept and _distinct_integers(sheet.values[:, 0]):
            kept.remove(0)
            notes.append("left out column 1, an unnamed index")
        notes += [f"left out {_label(j, headings)}, which is {sheet.unusable[j]}" for j in kept if j in sheet.unusable]
        kept = [j for j in kept if j not in sheet.unusable]
    if not kept:
        raise ValueError("no column is left to use")

    for j in responses:
        if j in sheet.faults:
            raise ValueError(f"in the response, {_label(j, headings)}, {sheet.faults[j]}, or name another column")
        notes.append(f"the response is {_label(j, headings)}")
    for j in kept:
        if j in sheet.faults or (not columns and _looks_like_index(sheet.values, j, headings[j])):
            raise ValueError(_objection(j, headings, sheet.faults.get(j)))
        if responses and np.array_equal(sheet.values[:, j], sheet.values[:, responses[0]]):
            raise ValueError(_objection(j, headings, "the values are those of the response; correct the file"))
        if not columns and not responses and headings[j].lower() in _RESPONSE_NAMES:
            notes.append(f"{_label(j, headings)} is used as a point; if it is the response, give --drop {headings[j]}")
        elif not columns and j == 0 and _codes(sheet.values[:, 0]):
            notes.append(f"{_label(j, headings)} is used as a point; if it only names the rows, give --drop 1")
    if left_out := (len(names) - len(kept) if columns else len(dropped)) - len(responses):
        notes.append(f"left out {left_out} of the {len(names)} columns, as asked")
    values = sheet.values if kept == list(range(len(names))) else sheet.values[:, kept]
    answers = sheet.values[:, responses[0]].copy() if responses else None
    return Table(path, values, tuple(names[j] for j in kept), tuple(notes), answers)


def _label(j: int, headings: list[str]) -> str:
    return f"column {j + 1}" + (f" ({headings[j]!r})" if headings[j] else "")


def _objection(j: int, headings: list[str], fault: str | None) -> str:
    name, label = headings[j], _label(j, headings)
    option = f"--drop {name if name.isidentifier() and headings.count(name) == 1 else j + 1}"
    if fault:
        return f"in {label}, {fault}, or leave the column out with {option}"
    return f"{label} looks like an index: leave it out with {option}, or use it by listing the columns with --columns"


def _resolve(choices: Sequence[str], headings: list[str]) -> list[int]:
    """Column numbers from 0, each once. A name wins over a number, and may itself hold a comma."""
    position, uses = {name: j for j, name in enumerate(headings)}, Counter(headings)
    found: list[int] = []
    for choice in [choices] if isinstance(choices, str) else map(str, choices):
        for item in [choice] if choice in position else map(str.strip, choice.split(",")):
            if item and item in position:
                if uses[item] > 1:
                    raise ValueError(f"{uses[item]} columns are named {item!r}: choose by number")
                found.append(position[item])
            elif span := re.fullmatch(r"(\d{1,9})(?:-(\d{1,9}))?", item):
                first, last = int(span[1]), int(span[2] or span[1])
                if not 1 <= first <= last <= len(headings):
                    raise ValueError(f"there is no column {item}: they are numbered 1 to {len(headings)}")
                found.extend(range(first - 1, last))
            else:
                close = difflib.get_close_matches(item, headings, n=1)
                raise ValueError(f"no column is named {item!r}" + (f"; did you mean {close[0]!r}?" if close else ""))
    return list(dict.fromkeys(found))


def _distinct_integers(column: Floats) -> bool:
    return bool((column == np.round(column)).all()) and len(np.unique(column)) == len(column)


def _codes(column: Floats) -> bool:
    """Distinct whole numbers of one length, from four to nine digits."""
    if len(column) < 5 or not 1000 <= column.min() <= column.max() < 1e9:
        return False
    return len(str(int(column.min()))) == len(str(int(column.max()))) and _distinct_integers(column)


def _looks_like_index(values: Floats, j: int, heading: str) -> bool:
    column = values[:, j]
    if not (column == np.round(column)).all():
        return False
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|[-_.]", " ", heading).strip()
    if _INDEX_NAME.fullmatch(words):
        return True
    if len(column) < 3 or values.shape[1] == 1 or not _distinct_integers(column):
        return False
    if _IDENTIFIER_NAME.fullmatch(words):
        return True
    # Codes are handed out in order, so they lie far closer together than measurements of that size would.
    if len(column) >= 10 and column.min() >= 1e4 and np.ptp(column) < 10 * len(column) and _codes(column):
        return True
    # In a tiny table of whole numbers, 1, 2, 3 is as likely to be data.
    return np.ptp(column) == len(column) - 1 and (len(column) >= 5 or bool((values % 1 > 0).any()))
