"""Every claim of the bundled papers gets its recorded verdict. A known fault passes by its witness checking."""

from checks import claim_tests
from theory.ledger.catalogue import BUNDLED, bundled

test_claim = claim_tests(bundled(*BUNDLED))
