"""What a claim knows of the paper that it stands in."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Any

from theory.ledger.vocabulary import Symbol, Vocabulary

_MADE: ContextVar[list["Source"] | None] = ContextVar("papers", default=None)


@contextmanager
def papers_made() -> Iterator[list["Source"]]:
    """Every paper that is made meanwhile, so that none is lost when its variable is reused."""
    made: list[Source] = []
    token = _MADE.set(made)
    try:
        yield made
    finally:
        _MADE.reset(token)


class Source:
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
        self.entries: list[Any] = []
        self.is_finished = False
        if (made := _MADE.get()) is not None:
            made.append(self)
