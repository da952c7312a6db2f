"""The verdicts of many claims. Those of the bundled papers are shared among the cores."""

import os
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future

from checks.audit.records import Record, summary
from checks.work import in_background, uncollected
from theory.ledger.claim import Claim
from theory.ledger.record import Entry, ShallowLedger, bundled_claim, entry_of, with_all_they_use

# Below this many claims each, starting a process costs more than it saves.
_LEAST_SHARE, _MOST_PROCESSES = 40, 8
# Neighbours have formulas in common, so they stay together.
_RUN = 40
Judged = dict[str, tuple[Record, Entry]]


def shared_summaries(claims: Iterable[Claim], watch: Callable[[list[str]], Iterable[str]] = iter) -> dict[str, Record]:
    """By id. Empty if the claims are few, or if replaying one of them or a result under it contradicts the record.

    Each claim is replayed from the recorded verdicts of those that it uses. If all agree, each is thereby confirmed.
    """
    ids = with_all_they_use(claims) or []
    count = min(os.cpu_count() or 1, _MOST_PROCESSES, len(ids) // _LEAST_SHARE)
    if count < 2:
        return {}
    own, *others = ([key for at, key in enumerate(ids) if at // _RUN % count == share] for share in range(count))
    started = list(map(elsewhere, others))
    judged = _judge(watch(own))
    for future in started:
        judged |= future.result()
    return {key: record for key, (record, _) in judged.items()} if agrees_with_record(judged) else {}


def elsewhere(ids: Sequence[str]) -> Future[Judged]:
    return in_background(f"{__name__}:_judge", ids)


def agrees_with_record(judged: Judged) -> bool:
    return all(entry == entry_of(key) for key, (_, entry) in judged.items())


@uncollected()
def _judge(ids: Iterable[str]) -> Judged:
    ledger = ShallowLedger()
    return {c.id: (summary(ledger.result(c)), Entry.of(c, ledger)) for c in map(bundled_claim, ids)}
