"""Pairing claims with their experiments."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from checks.falsify.automatic.experiment import automatic
from checks.falsify.automatic.hypotheses import Unsupported
from checks.falsify.instances import Experiment, Subject
from checks.papers import having, load
from theory.ledger.catalogue import BUNDLED, Catalogue, bundled, from_namespace, merge, run_file
from theory.ledger.claim import Claim


def select(targets: Sequence[str]) -> list[Subject]:
    """The claims that can be simulated among these papers, ids and files; both audited papers by default.

    The id of such a claim means that claim alone, without its repaired and sharp versions.
    """
    return choose(targets).subjects


class Selection(NamedTuple):
    """`left_out` says, for each claim that was asked for and cannot be simulated, why not."""

    subjects: list[Subject]
    left_out: dict[str, str]


def choose(targets: Sequence[str], *, required: bool = True) -> Selection:
    if isinstance(targets, str):
        raise ValueError(f"targets must be a list, such as [{targets!r}]")
    written, catalogue = _load(targets)
    prefixes = [target for target in targets if not is_file(target)]
    subjects: dict[str, Subject] = {}
    left_out: dict[str, str] = {}
    for prefix in prefixes or [""]:
        claims = catalogue.under(prefix).claims if prefix else catalogue.claims
        # A paper with models of its own is simulated only through those, unless a claim is named.
        wanted = [claim for claim in claims.values() if claim.id in written or claim.paper.name not in having("models")]
        tiers = [
            [claims[prefix]] if prefix in claims else [],
            [claim for claim in wanted if claim.id in written or not _is_arithmetic(claim)],
            wanted if required else [],
        ]
        for tier in tiers:
            if found := list(_subjects(tier, written, left_out)):
                subjects |= {subject.id: subject for subject in found}
                break
        else:
            if required:
                reason = "".join(f" ({key}: {text})" for key, text in list(left_out.items())[-1:])
                hint = "attach one with @experiment, or see `hullcheck falsify --list`"
                raise ValueError(f"{prefix or ' and '.join(targets)} has no experiment{reason}; {hint}")
    return Selection(list(subjects.values()), left_out)


def has_experiments(targets: Sequence[str]) -> bool:
    """Arithmetic does not count here, since the prover decides it."""
    return bool(choose(targets, required=False).subjects)


def _is_arithmetic(claim: Claim) -> bool:
    return all(formula.plain for formula in claim.general.formulas)


def _subjects(
    claims: Iterable[Claim], written: Mapping[str, Experiment], left_out: dict[str, str]
) -> Iterator[Subject]:
    for claim in claims:
        try:
            yield Subject.of(claim, written[claim.id]) if claim.id in written else automatic(claim)
        except Unsupported as reason:
            left_out[claim.id] = str(reason)


def is_file(target: str) -> bool:
    return target.lower().endswith(".py")


def _load(targets: Sequence[str]) -> tuple[dict[str, Experiment], Catalogue]:
    files = {Path(target): run_file(Path(target)) for target in targets if is_file(target)}
    own = [from_namespace(namespace, path) for path, namespace in files.items()]
    named = {target.partition(".")[0] for target in targets if not is_file(target)}
    named -= {paper.name for catalogue in own for paper in catalogue.papers}
    papers = sorted(named) if named <= set(BUNDLED) and targets else having("models")
    catalogue = merge([*own, *map(bundled, papers)])
    modules = [module for paper in having("models") if paper in papers for module in load(paper, "models").MODULES]

    experiments: dict[str, Experiment] = {}
    for found in _experiments([*files.values(), *map(vars, modules)]):
        for key in found.claims:
            if experiments.setdefault(catalogue[key].id, found) is not found:
                raise ValueError(f"{key} has two experiments; join them with a Choice")
    return experiments, catalogue


def _experiments(namespaces: Iterable[Mapping[str, object]]) -> list[Experiment]:
    return [value for namespace in namespaces for value in namespace.values() if isinstance(value, Experiment)]
