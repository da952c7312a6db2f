"""Sums that count: a single term picked out, and terms grouped by their value."""

from theory import Cases, Have, Induction
from theory.papers.textbook.definitions import paper
from theory.papers.textbook.sums import ENDS, total

whole = paper.claim(
    "sum.whole",
    says="A sum of whole numbers is whole.",
    given={**ENDS, "f": "real[]"},
    assume=["all(f[i] in integers for i in range(a, b))"],
    claim=f"{total('f[i]')} in integers",
    uses=[
        Cases(
            "a <= b",
            then=[
                Induction(
                    f"all({total('f[i]', 'k')} in integers for k in range(a, b + 1))",
                    base=[Have(f"{total('f[i]', 'a')} == 0")],
                    step=[Have(f"{total('f[i]', 'k + 1')} == {total('f[i]', 'k')} + f[k]")],
                )
            ],
            otherwise=[Have(f"{total('f[i]')} == 0")],
        )
    ],
)

one_point = paper.claim(
    "sum.one_point",
    says="A sum over the indices that equal m has one term.",
    given={**ENDS, "m": "integer", "f": "real[]"},
    assume=["a <= m < b"],
    claim=f"{total('(f[i] if m == i else 0)')} == f[m]",
    uses=[
        Have(f"{total('(f[i] if m == i else 0)', 'm')} == 0"),
        Induction(f"all({total('(f[i] if m == i else 0)', 'k')} == f[m] for k in range(m + 1, b + 1))"),
    ],
)

PICKED = total("(f[i] if g[t] == i else 0)")

by_value = paper.claim(
    "sum.by_value",
    says="A sum of f at the values g[t] is the sum of each f[i] times the number of times that g[t] is i.",
    given={**ENDS, "n": "integer", "f": "real[]", "g": "integer[]"},
    assume=["all(a <= g[t] < b for t in range(n))"],
    claim=f"sum(f[g[t]] for t in range(n)) == {total('f[i]*sum(1 for t in range(n) if g[t] == i)')}",
    uses=[
        Have(f"all(f[g[t]] == {PICKED} for t in range(n))", by=[one_point.at(m="g[t]")]),
        Have(f"sum(f[g[t]] for t in range(n)) == sum({PICKED} for t in range(n))"),
        Have(f"sum({PICKED} for t in range(n)) == {total('sum(f[i] for t in range(n) if g[t] == i)')}"),
    ],
)
