"""The axioms, written in the language itself. Each is a problem: sorts, assumptions and a claim.

They say what the symbols mean. Anything with a name of its own, from Markov's inequality on, is in the textbook.
`tests/logic/test_axioms.py` searches each one for a counterexample.
"""

from collections.abc import Iterator
from functools import cache
from itertools import product

from theory.formula.parse import declare, parse_formula
from theory.proof.problem import CertificateError, Problem

Axiom = tuple[str, dict[str, str], list[str], str]
_WHOLE = dict.fromkeys("abcdkm", "integer")
_KINDS = ("real", "vector")
_MEMBERS = (*_KINDS, "real -> real", "real -> vector", "vector -> real", "set")
# What may be independent of something else: a number, a vector, or a whole family of either.
_RANDOM = (*_KINDS, "real[]", "vector[]")


def _sum(start: str, stop: str, term: str = "f[i]", op: str = "sum") -> str:
    return f"{op}({term} for i in range({start}, {stop}))"


def _sums() -> Iterator[Axiom]:
    given = {**_WHOLE, "f": "real[]", "P": "formula[]", "h": "real[][]", "v": "vector[]", "g": "vector"}
    split = f"{_sum('a', 'inf')} == {_sum('a', 'm')} + {_sum('m', 'inf')}"
    for name, assume, claim in [
        (
            "induction",
            ["P[a]", "all(implies(P[i], P[i + 1]) for i in range(a, inf))"],
            "all(P[i] for i in range(a, inf))",
        ),
        ("empty range", ["b <= a"], f"{_sum('a', 'b')} == 0 and {_sum('a', 'b', op='product')} == 1"),
        ("one term", ["b == a + 1"], f"{_sum('a', 'b')} == f[a]"),
        (
            "last factor",
            ["a <= m", "b == m + 1"],
            f"{_sum('a', 'b', op='product')} == {_sum('a', 'm', op='product')}*f[m]",
        ),
        ("split sum", ["a <= m <= b"], f"{_sum('a', 'b')} == {_sum('a', 'm')} + {_sum('m', 'b')}"),
        ("shift sum", [], f"{_sum('a', 'b', 'f[i + k]')} == {_sum('a + k', 'b + k')}"),
        ("count", ["a <= b"], f"{_sum('a', 'b', '1')} == b - a"),
        (
            "exchange sums",
            [],
            "sum(sum(h[i][j] for j in range(c, d)) for i in range(a, b))"
            " == sum(sum(h[i][j] for i in range(a, b)) for j in range(c, d))",
        ),
        ("sum of vectors", [], f"dot(g, {_sum('a', 'b', 'v[i]')}) == {_sum('a', 'b', 'dot(g, v[i])')}"),
        ("tail of a series", ["a <= m", _sum("a", "inf", op="integrable")], split),
        ("head of a series", ["a <= m", _sum("m", "inf", op="integrable")], split),
        (
            "bounded series",
            ["all(f[i] >= 0 for i in range(a, inf))", f"all({_sum('a', 'n')} <= B for n in range(a, inf))"],
            f"{_sum('a', 'inf')} <= B",
        ),
        (
            "limit of a series",
            [f"all(abs({_sum('a', 'n')} - L)*(n - a) <= B for n in range(a, inf))"],
            f"{_sum('a', 'inf')} == L",
        ),
    ]:
        yield name, given, assume, claim


def _integrals() -> Iterator[Axiom]:
    for start, stop in product(("a", "-inf"), ("b", "inf")):
        whole, left, right = (
            f"integral(f(x), x, {ends})" for ends in (f"{start}, {stop}", f"{start}, m", f"m, {stop}")
        )
        inside = ["a <= m"] * (start == "a") + ["m <= b"] * (stop == "b")
        for name, known in (("split", [whole]), ("join", [left, right])):
            assume = [*inside, *(f"defined({part})" for part in known)]
            yield f"{name} integral {start} {stop}", {"f": "real -> real"}, assume, f"{whole} == {left} + {right}"


def _extremes() -> Iterator[Axiom]:
    for kind, (op, order) in product(_MEMBERS, (("sup", "<="), ("inf", ">="))):
        yield (
            f"{op} over {kind}s",
            {"S": f"set of {kind}", "f": f"({kind}) -> real", "x": kind},
            ["x in S", f"all(f(y) {order} B for y in S)"],
            f"f(x) {order} {op}(f(y) for y in S) {order} B",
        )
    for op in ("max", "min"):
        yield (
            f"finite {op}",
            {**_WHOLE, "S": "set of reals", "f": "real -> real"},
            ["x in S", "all(y in range(a, b) for y in S)"],
            f"defined({op}(f(y) for y in S))",
        )


def _expectations() -> Iterator[Axiom]:
    given = {**_WHOLE, "X": "random", "Z": "random[]", "G": "random vector", "g": "vector"}
    yield "absolute value", given, ["integrable(X)"], "integrable(abs(X))"
    yield "mean of a vector", given, ["integrable(norm(G))"], "dot(g, E(G)) == E(dot(g, G))"
    each = "all(integrable(Z[i]) for i in range(a, b))"
    yield "mean of a sum", given, [each], f"E({_sum('a', 'b', 'Z[i]')}) == {_sum('a', 'b', 'E(Z[i])')}"


def _determined(target: str, sources: str) -> str:
    """Two outcomes that agree on the sources agree on the target, which is therefore a function of them."""
    return f"all(implies({sources}, {target}[w] == {target}[z]) for w in outcomes for z in outcomes)"


def _independence() -> Iterator[Axiom]:
    family = "independent(X[i] for i in range(a, b))"

    def group(test: str) -> str:
        return f"all(implies({test}, X[i][w] == X[i][z]) for i in range(a, b))"

    for x, u in product(_KINDS, _RANDOM):
        yield (
            f"groups {x} {u}",
            {**_WHOLE, "X": f"random {x}[]", "U": f"random {u}[]", "group": "real[]"},
            [family, f"all({_determined('U[j]', group('group[i] == j'))} for j in range(c, d))"],
            "independent(U[j] for j in range(c, d))",
        )
    for x, u, v in product(_KINDS, _RANDOM, _RANDOM):
        yield (
            f"two groups {x} {u} {v}",
            {**_WHOLE, "X": f"random {x}[]", "U": f"random {u}", "V": f"random {v}", "first": "formula[]"},
            [family, _determined("U", group("first[i]")), _determined("V", group("not first[i]"))],
            "independent(U, V)",
        )
    for x, y, u, v in product(_RANDOM, repeat=4):
        yield (
            f"functions {x} {y} {u} {v}",
            {"X": f"random {x}", "Y": f"random {y}", "U": f"random {u}", "V": f"random {v}"},
            ["independent(X, Y)", _determined("U", "X[w] == X[z]"), _determined("V", "Y[w] == Y[z]")],
            "independent(U, V) and independent(V, U)",
        )
    for kind, size, times in (("real", "{}", "{}*{}"), ("vector", "norm({})", "dot({}, {})")):
        yield (
            f"independent {kind}s",
            {"U": f"random {kind}", "V": f"random {kind}"},
            ["independent(U, V)", *(f"integrable({size.format(name)})" for name in "UV")],
            f"E({times.format('U', 'V')}) == {times.format('E(U)', 'E(V)')}",
        )


AXIOMS = {entry[0]: entry for part in (_sums, _integrals, _extremes, _expectations, _independence) for entry in part()}


@cache
def axiom(name: str) -> Problem:
    if name not in AXIOMS:
        raise CertificateError(f"there is no axiom {name!r}")
    _, given, assume, claim = AXIOMS[name]
    names, integers = declare(given)
    goal, *assumptions = (parse_formula(text, names=names) for text in (claim, *assume))
    return Problem(goal, tuple(assumptions), integers)
