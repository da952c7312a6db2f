"""How many functions a finite dictionary gives rise to."""

from theory import Cases, Have, Let, Obtain, Unfold
from theory.ledger.steps import Step
from theory.papers.mendelson.definitions import U, paper
from theory.papers.mendelson.proofs.basics import as_difference, as_midpoint

PLACE = "proof of Theorem 4.1"
LISTS = "families(functions(vectors, reals))"


def listing(K: str = "K", M: str = "M", name: str = "items") -> Obtain:
    """Name a list of M functions that holds every member of K."""
    return Obtain(
        f"any(all(any(f == {name}[j] for j in range({M})) for f in {K}) for {name} in {LISTS})", by=[Unfold("at_most")]
    )


listed = paper.claim(
    "count.listed",
    place=PLACE,
    says="A class whose members are all on a list is no larger than the list.",
    given={"row": "(vector -> real)[]"},
    assume=["all(any(f == row[j] for j in range(M)) for f in K)"],
    claim="at_most(K, M)",
    uses=[Have("at_most(K, M)", by=[Unfold("at_most")], at=["row"])],
)

subsets = paper.claim(
    "count.subset",
    place="Remark 2.6",
    says="A subset of a finite class is no larger.",
    assume=["at_most(K, M)", "subset(V, K)"],
    claim="at_most(V, M)",
    uses=[
        listing(),
        Have("all(any(f == items[j] for j in range(M)) for f in V)", by=[Have("f in K", by=[Unfold("subset")])]),
        listed.at(K="V", row="items"),
    ],
)

digits = paper.claim(
    "count.digits",
    place=PLACE,
    says="A pair of indices below M is coded by one index below M².",
    assume=["0 <= a < M", "0 <= b < M"],
    integers=["a", "b"],
    claim="0 <= a*M + b < M**2 and floor((a*M + b)/M) == a",
    uses=[Have("a + 1 <= M"), Have("a <= (a*M + b)/M < a + 1")],
)


def _by_pairs(operation: str, formula: str, parts: Obtain) -> list[Step]:
    """List the results of an operation on two members, by the code of their pair of indices."""
    first, second = "items(floor(k/M))", "items(k - M*floor(k/M))"
    each = [
        parts,
        Obtain("any(f == items[a] for a in range(M))"),
        Obtain("any(g == items[b] for b in range(M))"),
        digits,
        Let(code="a*M + b"),
        Have("code - M*floor(code/M) == b"),
        Have("items(floor(code/M)) == f and items(code - M*floor(code/M)) == g"),
        Have("u == pairs(code)"),
        Have("any(u == pairs[j] for j in range(M**2))", at=["code"]),
    ]
    return [
        listing(),
        Let(pairs=f"[{formula.format(first, second)} for k in integers]"),
        Cases(
            "M != 0",
            then=[
                Have(f"all(any(u == pairs[j] for j in range(M**2)) for u in {operation}(K))", by=each),
                listed.at(K=f"{operation}(K)", M="M**2", row="pairs"),
            ],
            otherwise=[
                Have(
                    f"all(any(u == items[j] for j in range(M**2)) for u in {operation}(K))",
                    by=[parts, Obtain("any(f == items[a] for a in range(M))"), Have("1 < 0")],
                ),
            ],
        ),
    ]


midpoints = paper.claim(
    "count.midpoints",
    place=PLACE,
    says="There is at most one midpoint for each pair.",
    assume=["at_most(K, M)"],
    claim="at_most(midpoints(K), M**2)",
    uses=_by_pairs("midpoints", "({} + {})/2", as_midpoint("u")),
)

differences = paper.claim(
    "count.differences",
    place=PLACE,
    says="There is at most one difference for each pair.",
    assume=["at_most(K, M)"],
    claim="at_most(differences(K), M**2)",
    uses=_by_pairs("differences", "{} - {}", as_difference("u")),
)

sizes = paper.claim(
    "thm4_1.sizes",
    place=PLACE,
    says="U has at most M² members, and U - U at most M⁴.",
    assume=["at_most(F, M)"],
    let=U,
    claim="at_most(U, M**2) and at_most(differences(U), (M**2)**2)",
    uses=[midpoints.at(K="F"), differences.at(K="U", M="M**2")],
)
