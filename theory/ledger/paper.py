"""A paper: its vocabulary, and the makers of its claims."""

import difflib
import inspect
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from theory.bridges.inputs import fields_as_text
from theory.bridges.notebook import Row, Typeset
from theory.ledger.claim import Claim, ClaimError
from theory.ledger.source import Source
from theory.ledger.vocabulary import Definition


@dataclass(frozen=True)
class Note:
    """Something in the paper that gets no verdict, and why."""

    id: str
    kind: str
    place: str
    reason: str


Entry = TypeVar("Entry", Claim, Note)
_FIELDS = sorted(set(inspect.signature(Claim).parameters) - {"paper", "name", "kind"})


class Paper(Source, Typeset):
    """The makers of a paper's claims. `Source` describes its options."""

    entries: list[Claim | Note]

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
        self,
        signature: str,
        body: str,
        *,
        given: Mapping[str, str] | None = None,
        says: str = "",
        latex: str = "",
        understood: str = "",
    ) -> Definition:
        """Give a term or a hypothesis its meaning, as a formula in its parameters and in earlier terms.

        `understood` names its last parameter, which may then be left out and is the variable of that name.
        """
        try:
            return self.terms.define(signature, body, given or {}, says, latex, understood)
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
        if self.is_finished:
            raise ValueError(f"this adds {entry.id} to a bundled paper; make your own Paper with that paper's terms")
        self.entries.append(entry)
        return entry
