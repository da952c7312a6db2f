"""The cells of a file, as text. pandas splits delimited text, and calamine opens workbooks."""

import fileinput
import io
import re
import sys
import zlib
from typing import NamedTuple

MOST_BYTES = 200 * 2**20
SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas", " ": "spaces"}
WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
# The separator is judged on this many lines at the end, where titles cannot mislead.
_LINES_JUDGED = 50


class Row(NamedTuple):
    """`line` counts from 1, as an editor or a spreadsheet does. A blank line has no cells."""

    line: int
    cells: list[str]


def read_text(path: str, encoding: str, skip: set[int]) -> str:
    """The text of a file, which may be compressed, or of standard input if `path` is "-". Skipped lines are empty."""
    try:
        if path == "-":
            content = sys.stdin.buffer.read(MOST_BYTES + 1)
        else:
            with fileinput.hook_compressed(path, "rb") as file:
                content = file.read(MOST_BYTES + 1)
    except (EOFError, zlib.error, OSError) as error:
        if getattr(error, "errno", None):
            raise
        raise ValueError(f"this is not a complete compressed file ({error})") from None
    if len(content) > MOST_BYTES:
        raise ValueError(f"a text file may hold at most {MOST_BYTES >> 20} MB; save larger data as .npy")
    remedy = "name its encoding, such as --encoding cp1252 or --encoding utf-16; a workbook needs its own suffix"
    try:
        text = io.TextIOWrapper(io.BytesIO(content), encoding).read()
    except LookupError:
        raise ValueError(f"there is no encoding named {encoding!r}") from None
    except UnicodeError:
        raise ValueError(f"this is not {encoding} text: {remedy}") from None
    if "\0" in text:
        raise ValueError(f"this holds NUL bytes, so it is not {encoding} text: {remedy}")
    lines = text.removeprefix("\ufeff").split("\n")
    return "\n".join("" if number in skip else line.strip(" ") for number, line in enumerate(lines, 1))


def find_separator(text: str, decimal: str | None) -> str:
    """The first of `SEPARATORS` that stands beside most of the numbers."""
    last = text.rstrip().rsplit("\n", _LINES_JUDGED)[-_LINES_JUDGED:]
    lines = [re.sub(r'"[^"]*"', "0", line) for line in last if not line.startswith("# ")]
    weights = [len(re.findall(r"\d+", line[:1000])) for line in lines]
    for separator in SEPARATORS:
        # Tabs that only pad the cells of a comma- or semicolon-separated line do not separate them.
        pattern = r"(^|[^,;\s]) *\t+ *([^,;\s]|$)" if separator == "\t" else re.escape(separator)
        share = sum(weight for line, weight in zip(lines, weights, strict=True) if re.search(pattern, line))
        if separator != decimal and 2 * share > sum(weights):
            return separator
    return ";" if decimal == "," else ","


def text_rows(text: str, separator: str) -> list[Row]:
    import pandas as pd

    lines = text.split("\n")
    counts = [len(line.split()) if separator == " " else line.count(separator) for line in lines]
    if len(lines) * max(counts) > 20 * len(text) + 10**6:
        raise ValueError(f"line {counts.index(max(counts)) + 1} has far more cells than the others")
    source = io.StringIO(text + "\n")
    try:
        # Only the python engine tells a short line, which it pads with None, from one that ends in empty cells.
        frame = pd.read_csv(
            source,
            sep=separator,
            names=range(max(counts) + 1),
            dtype=object,
            engine="python",
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=True,
        )
        if not isinstance(frame.index, pd.RangeIndex):
            raise pd.errors.ParserError("the first row is longer than any line")
    except pd.errors.ParserError as error:
        reached = text.count("\n", 0, source.tell())
        line = next((i for i, line in enumerate(lines[:reached], 1) if line.count('"') % 2), reached)
        raise ValueError(f"line {line} cannot be split into cells ({error}); check its quotes") from None
    rows, line = [], 1
    for record in frame.to_numpy().tolist():
        cells = [cell.strip() for cell in record if cell is not None]
        # A line that holds only "" is how a single column shows a missing value.
        rows.append(Row(line, cells if any(cells) or lines[line - 1] == '""' else []))
        line += 1 + ("".join(filter(None, record)).count("\n") if '"' in lines[line - 1] else 0)
    return rows


def workbook_sheets(path: str, decimal: str) -> dict[str, list[Row]]:
    """The rows of each sheet, with their numbers written with the mark `decimal`."""
    from python_calamine import CalamineError, CalamineWorkbook

    def written(cell: object) -> str:
        return repr(cell).removesuffix(".0").replace(".", decimal) if isinstance(cell, float) else str(cell).strip()

    sheets = {}
    try:
        with open(path, "rb") as file:
            book = CalamineWorkbook.from_filelike(file)
        for name in book.sheet_names:
            sheet = book.get_sheet_by_name(name, load_merged_cells=False)
            records = enumerate(
                (list(map(written, cells)) for cells in sheet.to_python()), (sheet.start or (0,))[0] + 1
            )
            sheets[name] = [Row(line, cells if any(cells) else []) for line, cells in records]
    except CalamineError as error:
        raise ValueError(f"this is not a readable workbook ({error})") from None
    return sheets
