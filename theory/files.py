"""Writing files without harming any, and reading versioned JSON."""

import json
import os
import re
import uuid
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

StrPath = str | os.PathLike[str]
MAX_JSON_BYTES = 200_000_000
# Pictures and letters carry this in their metadata or first line, which marks them as ours to replace.
MAKER = "made by hullcheck"


@dataclass(frozen=True)
class Output:
    """A kind of file that a user names. It replaces only a file of its own kind, in which `signature` is found."""

    name: str
    signature: str

    def require(self, path: StrPath) -> Path:
        """Call before long work, so that it is not lost to a mistyped destination."""
        target = require_writable(path)
        if target.exists() and target.stat().st_size:
            with target.open("rb") as file:
                if not self._is_own(file.read(MAX_JSON_BYTES)):
                    raise ValueError(f"{path} exists and is not {self.name} from hullcheck; move it or name another")
        return target

    def write(self, path: StrPath, content: str | bytes) -> None:
        content = content.encode() if isinstance(content, str) else content
        assert self._is_own(content), f"{self.name} must carry its signature, or the next run will not replace it"
        write_atomically(self.require(path), content)

    def _is_own(self, content: bytes) -> bool:
        return re.match(self.signature.encode(), content, re.DOTALL) is not None


CERTIFICATE = Output("a certificate", r'\s*\{\s*"format":\s*"hullcheck-[a-z-]*(certificate|proof)"')
REPORT = Output("a report", rf'\s*<!DOCTYPE html>.{{0,2000}}(<title>Audit report: |content="{MAKER}")')
LETTER = Output("a letter", rf"(%|<!--) {MAKER}")
PICTURE = Output("a picture", rf"(\x89PNG|<\?xml|%PDF).*{MAKER}")


def require_writable(path: StrPath) -> Path:
    target = Path(path).resolve()
    if not target.parent.is_dir():
        raise ValueError(f"cannot write {path}: the folder {target.parent} does not exist")
    if target.exists() and not target.is_file():
        raise ValueError(f"cannot write {path}: it is not a regular file")
    if not os.access(target.parent, os.W_OK) or (target.exists() and not os.access(target, os.W_OK)):
        raise ValueError(f"cannot write {path}: no permission")
    return target


def write_atomically(path: StrPath, content: str | bytes) -> None:
    """An interruption never leaves half a file. For a name that a user gave, use an `Output`."""
    target = require_writable(path)
    draft = target.with_name(f".{target.name}.{uuid.uuid4().hex}.part")
    try:
        draft.write_bytes(content.encode() if isinstance(content, str) else content)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def read_json(path: StrPath, max_bytes: int = MAX_JSON_BYTES) -> Any:
    with open(path, "rb") as file:
        data = file.read(max_bytes + 1)
    if len(data) > max_bytes:
        raise ValueError(f"{path} is larger than the limit of {max_bytes} bytes")
    try:
        return json.loads(data, object_pairs_hook=_without_repeats)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"{path} cannot be read as JSON: {error}") from None


@contextmanager
def versioned(path: StrPath, kind: str, latest: int) -> Iterator[Any]:
    """A document of this format, in any version up to `latest`. An error in taking it apart names the file."""
    document = read_json(path)
    try:
        if document["format"] != kind:
            raise ValueError(f"its format is {document['format']!r:.40}")
        if document["version"] not in range(1, latest + 1):
            raise ValueError(f"it has version {document['version']!r:.20}, and this release reads up to {latest}")
        yield document
    except (KeyError, TypeError, AttributeError, ValueError, RecursionError) as error:
        reason = f"it has no field {error}" if isinstance(error, KeyError) else error
        raise ValueError(f"{path} cannot be read as a {kind} file: {reason}") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A reader would see the first of two equal keys, and the program the last."""
    if len(document := dict(pairs)) < len(pairs):
        raise ValueError(f"the key {Counter(key for key, _ in pairs).most_common(1)[0][0]!r} occurs twice")
    return document
