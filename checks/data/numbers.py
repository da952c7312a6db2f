"""Which cells are numbers, and which decimal mark they use."""

import re
from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from checks.data.cells import Row
from numerics.arguments import Floats

# "Na" is sodium.
MISSING = re.compile(r"|[-–—.?]+|(?-i:NA|na)|#?n/a|<na>|[+-]?(nan|inf(inity)?)|null|none|missing|#[a-z/0]+[!?]", re.I)
# What may be meant as a number though it is not read as one: 5%, $3, (2), 7 kg, TRUE. A date such as 1.2.2024 is not.
NEARLY_A_NUMBER = re.compile(
    r"(?!\d\d?\.\d\d?\.\d+$)\W{0,3}\d[\d.,' ]*(e[+-]?\d+)?\W{0,2}[^\W\d]{0,3}|true|false", re.I
)
INTEGER = re.compile(r"[+-]?\d+")
_PLAIN_CHARACTERS = re.compile(r"[-+0-9eE.]*")
_SPELLINGS = str.maketrans("−\xa0\u202f\u2009’０１２３４５６７８９．－＋", "-   '0123456789.-+")
# A number under each decimal mark. Its digits may be grouped in threes by the other mark, a space or an apostrophe.
_NUMBER = {
    mark: re.compile(rf"[+-]?((\d+|[1-9]\d?\d?([{other} ']\d{{3}})+)([{mark}]\d*)?|[{mark}]\d+)([eE][+-]?\d+)?", re.A)
    for mark, other in (".,", ",.")
}
_TO_PLAIN = {".": str.maketrans("", "", ", '"), ",": str.maketrans(",", ".", ". '")}


def _marks(cell: str) -> list[str]:
    """The decimal marks under which `cell` is a number."""
    return [mark for mark, number in _NUMBER.items() if number.fullmatch(cell.translate(_SPELLINGS))]


def is_number(cell: str) -> bool:
    return bool(_marks(cell))


def is_word(cell: str) -> bool:
    return not is_number(cell) and not MISSING.fullmatch(cell)


def to_numbers(cells: Sequence[str], decimal: str) -> Floats:
    """The values of `cells`, with nan for each that is not a number."""
    if decimal == "." and _PLAIN_CHARACTERS.fullmatch("".join(cells)):
        with suppress(ValueError):
            return np.array(cells, dtype=float)
    spelled = (cell.translate(_SPELLINGS) for cell in cells)
    number, to_plain = _NUMBER[decimal], _TO_PLAIN[decimal]
    return np.array([float(cell.translate(to_plain)) if number.fullmatch(cell) else np.nan for cell in spelled])


def decimal_mark(body: list[Row], separator: str) -> str:
    """The mark that some number leaves in no doubt. `1,234` and `1.234` can each be read both ways."""
    certain: dict[str, tuple[int, str]] = {}
    doubtful: dict[str, tuple[int, str]] = {}
    for line, cells in body:
        joined = "".join(cells)
        if all(mark in certain or mark not in joined for mark in ".,"):
            continue
        for cell in cells:
            if "," in cell or ("." in cell and "." not in certain):
                readings = _marks(cell)
                if len(readings) == 1:
                    certain.setdefault(readings[0], (line, cell))
                elif readings:
                    doubtful.setdefault("," if "," in cell else ".", (line, cell))
    if len(certain) == 2:
        (line, cell), (other_line, other_cell) = certain.values()
        raise ValueError(f"the decimal mark changes: line {line} has {cell!r} and line {other_line} has {other_cell!r}")
    if certain or not doubtful:
        return next(iter(certain), ".")
    mark, other = ",." if separator == ";" else ".,"
    # A column that has 1.200 beside 17 was hardly written with three decimals.
    columns = zip(*(row.cells for row in body), strict=True)
    mixed = separator != "," and any(any(map(INTEGER.fullmatch, cells)) and mark in "".join(cells) for cells in columns)
    if other in doubtful or mixed:
        line, cell = doubtful.get(other) or doubtful[mark]
        raise ValueError(
            f"{cell!r} on line {line} has a decimal mark or groups thousands: give --decimal . or --decimal ,"
        )
    return mark


def refuse_split_decimals(body: list[Row], above: list[Row]) -> None:
    """Whole numbers in pairs may be the halves of numbers with decimal commas.

    That is asked about if one of them reads 05, or if a line above has a cell for each pair.
    """
    half_as_many_names = any(2 * len(row.cells) == len(body[0].cells) for row in above)
    pairs = ((cells[::2], cells[1::2]) for _, cells in body)
    if all(len(a) == len(b) and all(map(INTEGER.fullmatch, a)) and all(map(str.isdigit, b)) for a, b in pairs):
        for line, cells in body:
            if half_as_many_names or "-0" in cells or any(re.fullmatch(r"0\d+", cell) for cell in cells[1::2]):
                raise ValueError(
                    f"the commas on line {line} may be decimal marks: if so, separate the columns by semicolons or "
                    "give --decimal , for a single column; if not, give --decimal ."
                )
