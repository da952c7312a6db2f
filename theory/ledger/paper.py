"""A paper: its vocabulary, and the makers of its claims."""

import difflib
import inspect
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from theory.bridges.inputs import fields_as_text
from theory.bridges.notebook import Row, Typeset
from theory.ledger.claim import Claim, ClaimError
from theory.ledger.vocabulary import Definition, Symbol, Vocabulary


@dataclass(frozen=True)
class Note:
    """Something in the paper that gets no verdict, and why."""

    id: str
    kind: str
    place: str
    reason: str


Entry = TypeVar("Entry", Claim, Note)
_FIELDS = sorted(set(inspect.signature(Claim).parameters) - {"paper", "name", "kind"})
_MADE: ContextVar[list["Paper"] | None] = ContextVar("papers", default=None)


@contextmanager
def papers_made() -> Iterator[list["Paper"]]:
    """Every paper that is made meanwhile, so that none is lost when its variable is reused."""
    made: list[Paper] = []
    token = _MADE.set(made)
    try:
        yield made
    finally:
        _MADE.reset(token)


class Paper(Typeset):
    """`caveat` says which text was audited. `certificates` is the file of stored proofs, which spare the search.

    For the report, `latex` says how variables are written, and `letters` what they stand for.
    `given` has the sorts that letters have throughout the paper.
    With `unfold=False`, the search looks into a definition only after an `Unfold` step, as a long paper needs.
    `entries` holds every claim and note made so far, so that none goes unaudited for want of a name.
    """

    def __init__(
        self,
        name: str,
        *,
        title: str = "",
        caveat: str = "",
        terms: Iterable[Symbol] | Vocabulary = (),
        given: Mapping[str, str] | None = None,
        certificates: str | Path | None = None,
        latex: Mapping[str, str] | None = None,
        letters: Mapping[str, str] | None = None,
        unfold: bool = True,
    ) -> None:
        if not re.fullmatch(r"[\w-]+", name):
            raise ValueError(f"a paper's name starts every id, so it must be one word; got {name!r}")
        self.name = name
        self.title = title or name
        self.caveat = caveat
        self.opened = None if unfold else frozenset[str]()
        self.latex, self.letters = dict(latex or {}), dict(letters or {})
        self.terms = Vocabulary(terms.values() if isinstance(terms, Vocabulary) else terms, given)
        self.certificates = None if certificates is None else Path(certificates)
        self.entries: list[Claim | Note] = []
        if (made := _MADE.get()) is not None:
            made.append(self)

    def claim(self, name: str, **fields: Any) -> Claim:
        """A statement for the machine to decide. The fields are those of `Claim`."""
        return self._claim(name, "checked", fields)

    def argued(self, name: str, **fields: Any) -> Claim:
        """One non-scalar step, with a short written `proof` that no machine checks."""
        return self._claim(name, "argued", fields)

    def cited(self, name: str, **fields: Any) -> Claim:
        """A textbook lemma or quoted result, taken on trust from its `reference`."""
        return self._claim(name, "cited", fields)

    def define(
        self, signature: str, body: str, *, given: Mapping[str, str] | None = None, says: str = "", latex: str = ""
    ) -> Definition:
        """Give a term or a hypothesis its meaning, as a formula in its parameters and in earlier terms."""
        try:
            return self.terms.define(signature, body, given or {}, says, latex)
        except ValueError as error:
            raise ClaimError(f"{self.name}: in the definition of {signature}, {error}") from error

    def definition(self, name: str, *, place: str, says: str) -> Note:
        return self._add(Note(f"{self.name}.{name}", "definition", place, says))

    def uncheckable(self, name: str, *, place: str, reason: str) -> Note:
        return self._add(Note(f"{self.name}.{name}", "no checkable form", place, reason))

    def rows(self) -> list[Row]:
        return [[self.title], *(row for entry in self.entries if isinstance(entry, Claim) for row in entry.rows())]

    def notation(self) -> Mapping[str, str]:
        return self.terms.notation

    def _claim(self, name: str, kind: str, fields: dict[str, Any]) -> Claim:
        try:
            fields = fields_as_text(fields)
        except ValueError as error:
            raise ClaimError(f"{self.name}.{name}: {error}") from error
        for field in sorted(set(fields) - set(_FIELDS)):
            near = difflib.get_close_matches(field, _FIELDS, n=1)
            hint = f"did you mean {near[0]}=?" if near else f"the fields are {', '.join(_FIELDS)}"
            raise ClaimError(f"{self.name}.{name}: there is no field {field}=; {hint}")
        if "claim" not in fields:
            raise ClaimError(f"{self.name}.{name}: give its conclusion as claim='...'")
        return self._add(Claim(self, name, kind=kind, **fields))

    def _add(self, entry: Entry) -> Entry:
        self.entries.append(entry)
        return entry
