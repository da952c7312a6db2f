"""Finite classes: the union bound, and that minimisers exist."""

from theory import Cases, Have, Let, Obtain, Pointwise, Unfold
from theory.papers.mendelson.definitions import IN_L2, paper, procedure
from theory.papers.mendelson.proofs import basics, counting, event, risks
from theory.papers.textbook import moments

PLACE = "repair of Theorem 4.1"
FAILS = "(items[j] in K and not good(items[j]))"


def on_members(body: str, letter: str = "h") -> str:
    return f"[{body} for {letter} in functions(vectors, reals)]"


uniformly = paper.claim(
    "finite.union",
    place=PLACE,
    says="The union bound over a finite class.",
    given={"good": "random (vector -> real) -> formula"},
    assume=["at_most(K, M)", "M >= 0", "p >= 0", "all(Pr(not good(h)) <= p for h in K)"],
    claim="all(good(h) for h in K)",
    failure="M*p",
    uses=[
        counting.listing(),
        moments.union.at(A=f"[{FAILS} for j in integers]", a=0, b="M"),
        Pointwise(
            f"sum(Pr({FAILS}) for j in range(M)) <= sum(p for j in range(M))",
            by=[
                Cases(
                    "items[j] in K",
                    then=[
                        Have("Pr(not good(items[j])) <= p", at=["items[j]"]),
                        Pointwise(f"E(1 if {FAILS} else 0) <= E(1 if not good(items[j]) else 0)"),
                    ],
                    otherwise=[Pointwise(f"E(1 if {FAILS} else 0) <= 0")],
                )
            ],
        ),
        Have("sum(p for j in range(M)) == M*p", using=["M >= 0"]),
        Let(bad="not all(good(h) for h in K)", listed=f"any({FAILS} for j in range(M))"),
        Have(
            "implies(bad, listed)",
            by=[
                Obtain("any(not good(h) for h in K)"),
                Obtain("any(h == items[k] for k in range(M))"),
                Have("items[k] in K and not good(items[k])"),
            ],
        ),
        Pointwise("E(1 if bad else 0) <= E(1 if listed else 0)"),
    ],
)

LISTED = "for j in range(M) if items[j] in K"

attained = paper.claim(
    "finite.attained",
    place=PLACE,
    says="A function on a finite class has a least value.",
    given={"T": "(vector -> real) -> real"},
    assume=["at_most(K, M)", "u in K"],
    claim="any(all(T(f) <= T(g) for g in K) for f in K)",
    uses=[
        counting.listing(),
        Obtain("any(u == items[a] for a in range(M))"),
        Have("items[a] in K"),
        Have(f"defined(min(T(items[j]) {LISTED}))", at=["a"]),
        Obtain(f"any(all(T(items[k]) <= T(items[j]) {LISTED}) for k in range(M) if items[k] in K)"),
        Have(
            "all(T(items[k]) <= T(g) for g in K)",
            by=[
                Obtain("any(g == items[b] for b in range(M))"),
                Have("items[b] in K"),
                Have("T(items[k]) <= T(items[b])", at=["b"]),
            ],
        ),
        Have("any(all(T(f) <= T(g) for g in K) for f in K)", at=["items[k]"]),
    ],
)

has_best = paper.claim(
    "finite.best",
    place=PLACE,
    says="A finite class has a member of least risk.",
    assume=["square_integrable(P, Y, K)", "at_most(K, M)", "u in K"],
    claim="defined(best(P, Y, K))",
    uses=[
        Have("all(risk(P, Y, f) >= 0 for f in K)", by=[risks.risk]),
        attained.at(T=on_members("risk(P, Y, h)")),
        Obtain("any(all(risk(P, Y, f) <= risk(P, Y, g) for g in K) for f in K)"),
        risks.best_exists,
    ],
)

has_erm = paper.claim(
    "finite.erm",
    place=PLACE,
    says="A finite class has a member of least empirical risk.",
    assume=["at_most(K, M)", "u in K", "N >= 1"],
    claim="defined(erm(D, N, Y, K))",
    uses=[
        Have("all(defined(emp_risk(D, N, Y, f)) for f in K)", by=[Unfold("emp_risk")]),
        attained.at(T=on_members("emp_risk(D, N, Y, h)")),
        Obtain("any(all(emp_risk(D, N, Y, f) <= emp_risk(D, N, Y, g) for g in K) for f in K)"),
        risks.erm_exists,
    ],
)

runs = paper.claim(
    "finite.runs",
    place=PLACE,
    says="On a finite dictionary the procedure always has an output, and w* is no worse than the first choice.",
    assume=[IN_L2, "at_most(F, M)", "u in F", "1 <= ell <= N"],
    let={"fhat": "erm(D1, N, Y, F)", **procedure("s", "kappa")},
    claim="risk(P, Y, wtilde) >= 0 and risk(P, Y, wstar) <= risk(P, Y, fhat) and wstar in midpoints(F)",
    uses=[
        has_erm.at(K="F", D="D1"),
        event.screened.at(D="D1"),
        counting.subsets.at(K="F"),
        counting.midpoints.at(K="V"),
        basics.members_are_midpoints.at(K="V", f="fhat"),
        basics.on_subset.at(K="F"),
        basics.on_midpoints.at(K="V"),
        has_best.at(K="W", M="M**2", u="fhat"),
        has_erm.at(K="W", M="M**2", u="fhat", D="D2"),
        risks.best_least.at(K="W", f="fhat"),
        risks.erm_in.at(K="W", D="D2"),
        risks.risk.at(K="W", f="wtilde"),
        event.midpoints_of_screened.at(D="D1"),
    ],
)
