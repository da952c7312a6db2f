"""Pairing claims with their experiments."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from checks.falsify.instances import Experiment
from checks.papers import having, load
from theory.formula.tree import Expr, number
from theory.ledger.catalogue import BUNDLED, Catalogue, bundled, from_namespace, merge, run_file
from theory.ledger.claim import Claim, Statement


@dataclass(frozen=True)
class Subject:
    """All that a worker needs to test one claim.

    `constants` has the claim's unspecified constants, each with the value that the ledger gives it, if any.
    `integers` names the variables that the claim takes to be whole numbers.
    """

    id: str
    statement: Statement
    constants: Mapping[str, Expr | None]
    expect: str
    experiment: Experiment
    integers: tuple[str, ...] = ()

    @classmethod
    def of(cls, claim: Claim, experiment: Experiment) -> "Subject":
        constants = {name: claim.constant_values[name] if c.value else None for name, c in claim.exists.items()}
        return cls(claim.id, claim.general, constants, claim.expect, experiment, tuple(claim.integers))

    @cached_property
    def fingerprint(self) -> str:
        """Changes when the statement does, so that a saved result is never put down to another."""
        formulas = [*self.statement.formulas, *(number(0) if c is None else c for c in self.constants.values())]
        return hashlib.sha256(";".join(map(str, formulas)).encode()).hexdigest()[:16]


def select(targets: Sequence[str]) -> list[Subject]:
    """The claims with an experiment among these papers, ids and files; both bundled papers by default.

    The id of such a claim means that claim alone, without its repaired and sharp versions.
    """
    if isinstance(targets, str):
        raise ValueError(f"targets must be a list, such as [{targets!r}]")
    prefixes = [target for target in targets if not is_file(target)]
    subjects, catalogue = _load(targets)
    if not prefixes and not subjects:
        raise ValueError(f"{' and '.join(targets)}: no experiment is defined; attach one with @experiment")
    chosen = {} if prefixes else subjects
    for prefix in prefixes:
        ids = [prefix] if prefix in subjects else [key for key in catalogue.under(prefix).claims if key in subjects]
        if not ids:
            raise ValueError(f"{prefix} has no experiment; `hullcheck falsify --list` names the claims that have one")
        chosen |= {key: subjects[key] for key in ids}
    return list(chosen.values())


def has_experiments(targets: Sequence[str]) -> bool:
    subjects, _ = _load(targets)
    prefixes = [target for target in targets if not is_file(target)]
    return any(f"{key}.".startswith(f"{prefix}.") for key in subjects for prefix in prefixes or [key])


def is_file(target: str) -> bool:
    return target.lower().endswith(".py")


def _load(targets: Sequence[str]) -> tuple[dict[str, Subject], Catalogue]:
    files = {Path(target): run_file(Path(target)) for target in targets if is_file(target)}
    own = [from_namespace(namespace, path) for path, namespace in files.items()]
    named = {target.partition(".")[0] for target in targets if not is_file(target)}
    named -= {paper.name for catalogue in own for paper in catalogue.papers}
    papers = sorted(named) if named <= set(BUNDLED) and targets else BUNDLED
    catalogue = merge([*own, *map(bundled, papers)])
    modules = [module for paper in having("models") if paper in papers for module in load(paper, "models").MODULES]

    experiments: dict[str, Experiment] = {}
    for found in _experiments([*files.values(), *map(vars, modules)]):
        for key in found.claims:
            if experiments.setdefault(catalogue[key].id, found) is not found:
                raise ValueError(f"{key} has two experiments; join them with a Choice")
    paired = [Subject.of(claim, experiments[key]) for key, claim in catalogue.claims.items() if key in experiments]
    return {subject.id: subject for subject in paired}, catalogue


def _experiments(namespaces: Iterable[Mapping[str, object]]) -> list[Experiment]:
    return [value for namespace in namespaces for value in namespace.values() if isinstance(value, Experiment)]
