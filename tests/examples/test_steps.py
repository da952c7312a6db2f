"""Steps that the examples need, each searched for afresh beside a false neighbour that must not be proved."""

import pytest

from theory import prove

RECURSION = ["x[0] == 0", "all(x[t + 1] == x[t]/2 + Z[t] for t in range(n))", "independent(Z[t] for t in range(n))"]
CASES = [
    (
        {"x": "random[]", "Z": "random[]", "n": "integer", "k": "integer"},
        [*RECURSION, "0 <= k < n"],
        "independent(x[k], Z[k])",
        "independent(x[k + 1], Z[k])",
    ),
    ({"Y": "random", "Z": "random"}, ["-Z**2 <= Y <= abs(Z)", "integrable(Z**2)"], "integrable(Y)", "integrable(Y**2)"),
    (
        {"a": "real[]", "n": "integer"},
        [],
        "sum(1 for i in range(n) if a[i] > 0) in integers",
        "sum(a[i] for i in range(n)) in integers",
    ),
    (
        {"x": "real[][]", "n": "integer", "T": "integer", "k": "integer"},
        ["0 <= k < n"],
        "log(sum(exp(-sum(x[s][i] for s in range(T))) for i in range(n))) >= -sum(x[s][k] for s in range(T))",
        "log(sum(exp(-sum(x[s][i] for s in range(T))) for i in range(k + 1))) >= -sum(x[s][n] for s in range(T))",
    ),
]


@pytest.mark.parametrize(("given", "assume", "true", "false"), CASES)
def test_only_the_true_one_is_proved(given, assume, true, false):
    assert prove(true, assume, given=given).verdict == "proved"
    assert prove(false, assume, given=given, timeout=1).verdict in ("refuted", "undefined", "undecided")
