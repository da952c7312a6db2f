"""A user's data file as a matrix: CSV, TSV or `.npy`. What is not plainly data is reported or refused, never used."""

import difflib
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from checks.data.text import Sheet, read_sheet
from numerics.arguments import Floats

_INDEX_NAME = re.compile(r"(.*[ _.])?(id|idx|index)|row(s|_?names?|_?num(ber)?)?|obs|no\.?|nr\.?|#|unnamed: \d+", re.I)
_RESPONSE_NAMES = ("y", "target", "response", "outcome")
_MOST_NAMES_SHOWN = 16


@dataclass(frozen=True)
class Table:
    """`values` has a row for each observation and a column for each of `names`. `notes` say what else was found."""

    path: str
    values: Floats
    names: tuple[str, ...]
    notes: tuple[str, ...]

    def describe(self) -> str:
        # Names come from the file, so control characters must not reach the terminal.
        names = [name if name.isprintable() else repr(name) for name in self.names]
        if len(names) > _MOST_NAMES_SHOWN:
            names = [*names[: _MOST_NAMES_SHOWN - 2], "...", names[-1]]
        rows, columns = self.values.shape
        summary = f"Read {rows} rows and {columns} columns from {self.path}: {', '.join(names)}"
        return "\n  ".join([summary, *self.notes])

    def to_json(self) -> dict[str, Any]:
        return {"file": self.path, "rows": len(self.values), "columns": list(self.names), "notes": list(self.notes)}


def read_table(
    path: str | PathLike[str],
    *,
    columns: Sequence[str] = (),
    drop: Sequence[str] = (),
    header: bool | None = None,
    decimal: str | None = None,
) -> Table:
    """Read a matrix, keeping only `columns` if given, and leaving out `drop`.

    A column is given by its name, its number from 1, or a range such as "2-5". `header` and `decimal` ("." or ",")
    are worked out from the file, and are needed only when a message asks for them.
    """
    try:
        is_array = Path(path).suffix.lower() == ".npy"
        sheet = _read_array(path) if is_array else read_sheet(path, header=header, decimal=decimal)
        return _choose(str(path), sheet, columns, drop)
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None


def _read_array(path: str | PathLike[str]) -> Sheet:
    try:
        # Mapping the file checks its length against its header before any memory is taken, and never unpickles.
        array = np.lib.format.open_memmap(path, mode="r")
    except ValueError as error:
        raise ValueError(f"this is not a complete .npy array of numbers ({error})") from None
    if array.dtype.kind not in "biuf" or array.ndim not in (1, 2) or array.size == 0:
        raise ValueError(f"expected a non-empty matrix of real numbers, found {array.dtype} of shape {array.shape}")
    values = np.array(array, dtype=float).reshape(len(array), -1)
    bad = ~np.isfinite(values)
    faults = {int(j): f"row {bad[:, j].argmax() + 1} is nan or infinite" for j in np.flatnonzero(bad.any(axis=0))}
    return Sheet(values, None, faults, [])


def _choose(path: str, sheet: Sheet, columns: Sequence[str], drop: Sequence[str]) -> Table:
    headings = sheet.names or [""] * sheet.values.shape[1]
    names = [heading or f"column {j + 1}" for j, heading in enumerate(headings)]
    notes = list(sheet.notes)
    dropped = set(_resolve(drop, headings))
    kept = [j for j in (_resolve(columns, headings) if columns else range(len(names))) if j not in dropped]
    if not columns:
        if sheet.names and not headings[0] and 0 in kept and _distinct_integers(sheet.values[:, 0]):
            kept.remove(0)
            notes.append("left out column 1, an unnamed index")
        notes += [f"left out {_label(j, headings)}, which is {sheet.unusable[j]}" for j in kept if j in sheet.unusable]
        kept = [j for j in kept if j not in sheet.unusable]
    if not kept:
        raise ValueError("no column is left to use")

    for j in kept:
        if j in sheet.faults or (not columns and _looks_like_index(sheet.values, j, headings[j])):
            raise ValueError(_objection(j, headings, sheet.faults.get(j)))
        if not columns and headings[j].lower() in _RESPONSE_NAMES:
            notes.append(f"{_label(j, headings)} is used as a point; if it is the response, give --drop {headings[j]}")
    if left_out := len(names) - len(kept) if columns else len(dropped):
        notes.append(f"left out {left_out} of the {len(names)} columns, as asked")
    values = sheet.values if kept == list(range(len(names))) else sheet.values[:, kept]
    return Table(path, values, tuple(names[j] for j in kept), tuple(notes))


def _label(j: int, headings: list[str]) -> str:
    return f"column {j + 1}" + (f" ({headings[j]!r})" if headings[j] else "")


def _objection(j: int, headings: list[str], fault: str | None) -> str:
    name, label = headings[j], _label(j, headings)
    remedy = f"leave it out with --drop {name if name.isidentifier() and headings.count(name) == 1 else j + 1}"
    if fault:
        return f"in {label}, {fault}; correct the column, or {remedy}"
    return f"{label} looks like an index: {remedy}, or use it by listing the columns with --columns"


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


def _looks_like_index(values: Floats, j: int, heading: str) -> bool:
    column = values[:, j]
    if not (column == np.round(column)).all():
        return False
    if _INDEX_NAME.fullmatch(heading):
        return True
    if len(column) < 3 or values.shape[1] == 1 or np.ptp(column) != len(column) - 1 or not _distinct_integers(column):
        return False
    # In a tiny table of whole numbers, 1, 2, 3 is as likely to be data.
    return len(column) >= 5 or bool((values % 1 > 0).any())
