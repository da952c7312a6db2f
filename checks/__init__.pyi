from .audit.testing import claim_tests as claim_tests
from .data.table import read_table as read_table
from .guarantee.risk import risk_guarantee as risk_guarantee
