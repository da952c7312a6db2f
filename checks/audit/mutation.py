"""The mutation run, spread over all cores."""

import uuid
from collections.abc import Iterable, Sequence
from functools import lru_cache

from joblib import delayed

from checks.audit.records import Record, line_record, summary
from checks.work import pool
from theory.ledger.catalogue import Catalogue, select
from theory.ledger.mutate import mutants
from theory.ledger.verdicts import Ledger

# Below this, starting workers costs more than it saves.
_FEW_CLAIMS = 8
Batch = tuple[Record, list[Record]]


def run_mutants(targets: Sequence[str], kinds: Sequence[str], timeout: float | None) -> tuple[int, Iterable[Batch]]:
    """The number of claims, and each one's own record and its mutants with their outcomes as they are judged."""
    key = (uuid.uuid4().hex, *targets)
    ids = list(_load(key)[0].claims)
    parallel = pool(1 if len(ids) <= _FEW_CLAIMS else -1, return_as="generator")
    return len(ids), parallel(delayed(_judge)(key, claim_id, kinds, timeout) for claim_id in ids)


@lru_cache(maxsize=1)
def _load(key: tuple[str, ...]) -> tuple[Catalogue, Ledger]:
    """Each worker loads the claims once a run; the key starts with the run's name because workers outlive it."""
    return select(key[1:])[0], Ledger()


def _judge(key: tuple[str, ...], claim_id: str, kinds: Sequence[str], timeout: float | None) -> Batch:
    catalogue, ledger = _load(key)
    result, rows = ledger.result(catalogue[claim_id]), []
    for mutant in mutants(result):
        if mutant.kind in kinds:
            outcome, step = mutant.judge(ledger, timeout)
            stopped = None if step is None else line_record(step)
            rows.append(
                {"id": claim_id, "kind": mutant.kind, "change": mutant.change, "outcome": outcome, "step": stopped}
            )
    return summary(result), rows
