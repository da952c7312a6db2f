"""One pytest test per claim."""

import inspect
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, cast

import pytest

from checks.audit.records import Record, summary
from checks.audit.summaries import shared_summaries
from checks.audit.terminal import mismatch
from theory.ledger.catalogue import Catalogue, from_file
from theory.ledger.claim import ClaimError
from theory.ledger.verdicts import Ledger


def claim_tests(source: str | Path | Catalogue) -> Callable[..., None]:
    """A test for each claim of a paper file: `test_claim = claim_tests("my_paper.py")`.

    A relative path starts at the calling file. A test passes when the computed verdict is the recorded one.
    """
    if not isinstance(source, Catalogue):
        source = from_file(Path(inspect.stack(0)[1].filename).parent / source)
    catalogue, ledger = source, Ledger()

    @cache
    def shared(session: pytest.Session) -> dict[str, Record]:
        """Of the claims that were selected, unless pytest is itself spread over workers."""
        own = (item for item in session.items if getattr(item, "function", None) is test_claim)
        chosen = [catalogue[str(cast(pytest.Function, item).callspec.params["claim_id"])] for item in own]
        return {} if hasattr(session.config, "workerinput") else shared_summaries(chosen)

    @pytest.mark.parametrize("claim_id", list(catalogue.claims))
    def test_claim(claim_id: str, request: Any) -> None:
        try:
            catalogue.repair(catalogue[claim_id])
            record = shared(request.session).get(claim_id) or summary(ledger.result(catalogue[claim_id]))
        except ClaimError as error:
            raise pytest.fail.Exception(str(error), pytrace=False) from None
        request.node.user_properties.append(("claim", {**record, "caveat": catalogue[claim_id].paper.caveat}))
        if not record["as_recorded"]:
            pytest.fail("\n".join(mismatch(record)), pytrace=False)

    return test_claim
