"""The verdicts of many claims, with each bundled paper in a process of its own."""

from collections.abc import Iterable, Sequence
from concurrent.futures import Future
from threading import Thread

from checks.audit.records import Record, summary
from theory.children import MAX_TIMEOUT, Children
from theory.ledger.catalogue import bundled, is_bundled
from theory.ledger.claim import Claim
from theory.ledger.verdicts import Ledger

# Below this, starting a process costs more than it saves.
_FEW_CLAIMS = 40
_auditors = Children(__name__)


class Summaries:
    """This process takes the first paper, and any of the user's own. Only it can store certificates."""

    def __init__(self, claims: Iterable[Claim], ledger: Ledger) -> None:
        self.ledger = ledger
        groups: dict[str, list[str]] = {}
        for claim in claims:
            groups.setdefault(claim.paper.name if is_bundled(claim.paper) else "", []).append(claim.id)
        self._elsewhere: dict[str, Future[dict[str, Record]]] = {}
        for name, ids in list(groups.items())[1:]:
            if name and len(ids) > _FEW_CLAIMS:
                self._elsewhere |= dict.fromkeys(ids, _started(name, ids, ledger.search, ledger.timeout))

    def of(self, claim: Claim) -> Record:
        found = self._elsewhere.get(claim.id)
        return summary(self.ledger.result(claim)) if found is None else found.result()[claim.id]


def _started(*arguments: object) -> Future[dict[str, Record]]:
    """An executor's thread would be waited for at exit, even after Ctrl-C."""
    future: Future[dict[str, Record]] = Future()

    def wait() -> None:
        try:
            future.set_result(_auditors.call(_audit, *arguments, timeout=MAX_TIMEOUT))
        except Exception as error:
            future.set_exception(error)

    Thread(target=wait, daemon=True).start()
    return future


def _audit(paper: str, ids: Sequence[str], search: bool, timeout: float) -> dict[str, Record]:
    catalogue, ledger = bundled(paper), Ledger(search=search, timeout=timeout)
    return {claim_id: summary(ledger.result(catalogue[claim_id])) for claim_id in ids}
