"""The file of stored certificates. It only spares the search: each one is checked again before it counts."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from theory.files import versioned, write_atomically

FORMAT = "hullcheck-ledger-certificates"
VERSION = 1

Entries = list[dict[str, Any]]


def read_store(path: Path | None) -> dict[str, Entries]:
    """The entries of each claim, by its name within the paper."""
    if path is None or not path.exists():
        return {}
    try:
        with versioned(path, FORMAT, VERSION) as document:
            if not all(isinstance(entries, list) for entries in document["claims"].values()):
                raise ValueError("it is damaged")
            return dict(document["claims"])
    except ValueError as error:
        raise ValueError(f"{error}; delete it to search afresh") from None


def write_store(path: Path, claims: Mapping[str, Entries]) -> None:
    # One certificate a line keeps the diffs readable.
    blocks = [
        f"{json.dumps(name)}: [\n" + ",\n".join(json.dumps(entry, separators=(",", ":")) for entry in entries) + "\n]"
        for name, entries in sorted(claims.items())
        if entries
    ]
    body = ",\n".join(blocks)
    write_atomically(path, f'{{"format": "{FORMAT}", "version": {VERSION}, "claims": {{\n{body}\n}}}}\n')
