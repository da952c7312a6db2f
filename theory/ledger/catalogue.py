"""Finding claims: in the bundled papers, in a user's file, and by id."""

import difflib
import runpy
import sys
import traceback
from collections.abc import Iterable, Mapping, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType

from theory.bridges.notebook import Row, Typeset
from theory.ledger.claim import SUPPORTING, Claim
from theory.ledger.constants import ConstantRow
from theory.ledger.paper import Note
from theory.ledger.source import Source, papers_made

REFEREED = ("bellec", "mendelson")
# Our own papers are taken only when they are named.
BUNDLED = (*REFEREED, "guarantee", "textbook")


@dataclass(frozen=True)
class Catalogue(Typeset):
    """Claims and notes by id, in the order in which they are written."""

    claims: Mapping[str, Claim]
    notes: Mapping[str, Note]

    @property
    def papers(self) -> list[Source]:
        return list(dict.fromkeys(claim.paper for claim in self.claims.values()))

    def rows(self) -> list[Row]:
        return [row for claim in self.claims.values() for row in claim.rows()]

    def notation(self) -> Mapping[str, str]:
        return {name: latex for claim in self.claims.values() for name, latex in claim.notation().items()}

    def __getitem__(self, claim_id: str) -> Claim:
        """By its id, or by its name alone where there is one paper."""
        if claim_id not in self.claims and len(papers := self.papers) == 1:
            claim_id = full if (full := f"{papers[0].name}.{claim_id}") in self.claims else claim_id
        if claim_id not in self.claims:
            raise self._unknown(claim_id)
        return self.claims[claim_id]

    def repair(self, claim: Claim) -> Claim | None:
        """The claim that its fault names as the repair, which must be one that is expected to hold."""
        if claim.fault is None:
            return None
        with claim.blamed():
            repair = self[claim.sibling(claim.fault.repair)]
            if repair.expect not in ("holds", *SUPPORTING):
                raise ValueError(f"its repair {repair.id} is not expected to hold")
        return repair

    def under(self, prefix: str) -> "Catalogue":
        """A paper, or a claim with its steps and its repaired and sharp versions."""
        entries: list[Claim | Note] = [*self.claims.values(), *self.notes.values()]
        chosen = [entry for entry in entries if f"{entry.id}.".startswith(f"{prefix}.")]
        if not chosen:
            raise self._unknown(prefix)
        return catalogue_of(chosen)

    def _unknown(self, name: str) -> ValueError:
        if name in self.notes:
            note = self.notes[name]
            return ValueError(f"{name} has no verdict ({note.kind}): {note.reason}")
        papers = [paper.name for paper in self.papers]
        if name in papers:
            return ValueError(f"{name} is a whole paper; `hullcheck audit` lists its claims")
        ids = [*self.claims, *self.notes, *papers]
        near = [known for known in ids if known.partition(".")[2] == name.lower()]
        if not near and not difflib.get_close_matches(name.lower().partition(".")[0], papers):
            return ValueError(
                f"nothing is named {name!r} in {' or '.join(papers)}; for a paper of your own, also give its FILE.py, "
                "and for the ids of standard results, run `hullcheck audit textbook`"
            )
        near = near or difflib.get_close_matches(name.lower(), ids, n=3)
        return ValueError(f"nothing is named {name!r}" + (f"; did you mean {' or '.join(near)}?" if near else ""))


def catalogue_of(entries: Iterable[Claim | Note]) -> Catalogue:
    found: dict[str, Claim | Note] = {}
    for entry in entries:
        if found.setdefault(entry.id, entry) is not entry:
            raise ValueError(f"two entries have the id {entry.id}")
    return Catalogue(
        {key: entry for key, entry in found.items() if isinstance(entry, Claim)},
        {key: entry for key, entry in found.items() if isinstance(entry, Note)},
    )


def merge(catalogues: Iterable[Catalogue]) -> Catalogue:
    return catalogue_of(entry for part in catalogues for group in (part.claims, part.notes) for entry in group.values())


def bundled(*names: str) -> Catalogue:
    """The ledger of the named bundled papers, or of the two that are refereed."""
    return merge(map(_in_reading_order, _packages(names)))


@cache
def _in_reading_order(package: ModuleType) -> Catalogue:
    """Sections are imported in the order of their dependence, and listed in the paper's."""
    listed = [item for section in package.SECTIONS for item in _held(vars(section)) if isinstance(item, Claim | Note)]
    own = set(package.paper.entries)
    return catalogue_of([*(entry for entry in listed if entry in own), *package.paper.entries])


def _held(namespace: Mapping[str, object]) -> list[object]:
    return [item for value in namespace.values() for item in (value if isinstance(value, list | tuple) else [value])]


def bundled_constants(*names: str) -> list[tuple[str, ConstantRow]]:
    """The rows of the table of constants, each with its paper's name."""
    return [(package.paper.name, row) for package in _packages(names) for row in package.CONSTANTS]


def _packages(names: Sequence[str]) -> list[ModuleType]:
    if unknown := set(names) - set(BUNDLED):
        raise ValueError(f"the bundled papers are {', '.join(BUNDLED)}; got {', '.join(sorted(unknown))}")
    return [import_module(f"theory.papers.{name}") for name in names or REFEREED]


def from_file(path: str | Path) -> Catalogue:
    """Run a user's Python file and take its claims. Their certificates are stored beside it."""
    return from_namespace(run_file(path), Path(path))


def run_file(path: str | Path) -> dict[str, object]:
    path = Path(path)
    if not path.is_file():
        raise ValueError(f"there is no file {path}")
    try:
        with papers_made() as made, redirect_stdout(sys.stderr):  # what it prints must not spoil the JSON
            namespace = runpy.run_path(str(path))
    except (Exception, SystemExit) as error:
        lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(path)]
        cause = error if isinstance(error, ValueError) else f"{type(error).__name__}: {error}"
        raise ValueError(f"{path}{f', line {lines[-1]}' if lines else ''}: {cause}") from error
    return {"__papers__": made, **namespace}


def from_namespace(namespace: Mapping[str, object], path: Path) -> Catalogue:
    held = _held(namespace)
    claims = [item for item in held if isinstance(item, Claim) and not is_bundled(item.paper)]
    papers = [*(item for item in held if isinstance(item, Source)), *(claim.paper for claim in claims)]
    entries = [
        *(entry for paper in dict.fromkeys(papers) if not is_bundled(paper) for entry in paper.entries),
        *claims,
    ]
    seen = set(entries)
    for entry in entries:  # grows while it is read
        if isinstance(entry, Claim):
            entries += [used for used in entry.used if used not in seen and not is_bundled(used.paper)]
            seen.update(entry.used)
    catalogue = catalogue_of(entries)
    if not catalogue.claims:
        raise ValueError(f"{path} holds no claims; start with `paper = Paper(NAME)`, then `paper.claim(...)`")
    for claim in catalogue.claims.values():
        _require_well_formed(claim, catalogue)
    for paper in catalogue.papers:
        paper.certificates = paper.certificates or path.resolve().with_name(f"{paper.name}.certificates.json")
    return catalogue


def _require_well_formed(claim: Claim, catalogue: Catalogue) -> None:
    """Mistakes of writing are reported before any search starts."""
    with claim.blamed():
        if claim.statement and claim.fault:  # reading the statement parses it
            if claim.expect not in ("refuted", "undefined"):
                raise ValueError("a claim with a fault needs expect='refuted' or expect='undefined'")
            chain = [claim]
            while (last := chain[-1].fault) and last.follows:
                if (earlier := catalogue[chain[-1].sibling(last.follows)]) in chain:
                    raise ValueError("the faults that it follows go round in a circle")
                chain.append(earlier)


def select(targets: Sequence[str]) -> tuple[Catalogue, Catalogue]:
    """What a list of papers, ids and files asks for, and everything that was loaded to find it.

    Ids narrow the files given; without ids, the files or else both bundled papers are taken whole.
    """
    files = [from_file(target) for target in dict.fromkeys(targets) if target.lower().endswith(".py")]
    prefixes = [target for target in targets if not target.lower().endswith(".py")]
    own = {paper.name for part in files for paper in part.papers}
    wanted = {prefix.partition(".")[0] for prefix in prefixes} - own
    if wanted or not files:
        loaded = merge([*files, bundled(*(sorted(wanted) if wanted <= set(BUNDLED) else ()))])
    else:
        loaded = merge(files)
    narrowed = {prefix.partition(".")[0] for prefix in prefixes}
    whole = [part for part in files if not narrowed & {paper.name for paper in part.papers}]
    return merge([*whole, *map(loaded.under, prefixes)]) if targets else loaded, loaded


def is_bundled(paper: Source) -> bool:
    return paper.certificates is not None and paper.certificates.parent.parent == Path(__file__).parents[1] / "papers"
