"""The second sample behaves like the first, even at a centre that the first has chosen. Section 4 leaves this out."""

from theory import Cases, Have, Let, Pointwise, Unfold
from theory.ledger.steps import Step
from theory.papers.mendelson.definitions import IN_L2, TWO_SAMPLES, U, paper
from theory.papers.mendelson.proofs import basics, lemma1_7
from theory.papers.textbook import samples

PLACE = "section 4, left implicit"
AGREE = "all(D1[i] == D2[i] for i in range(N))"
SAMPLES = Have("iid(Z, N, P) and iid(Z2, N, P) and independent(Z, Z2)", by=[Unfold("two_samples")])
TWO_LISTS = "for D1 in families(vectors) for D2 in families(vectors)"

same_sum = paper.claim(
    "sec4.same_sum",
    place=PLACE,
    says="A sum over a sample depends only on its first N points.",
    assume=[AGREE],
    claim="sum(f(D1[i]) for i in range(N)) == sum(f(D2[i]) for i in range(N))",
    uses=[Pointwise("sum(f(D1[i]) for i in range(N)) == sum(f(D2[i]) for i in range(N))", by=[Have("D1[i] == D2[i]")])],
)

as_likely = paper.claim(
    "sec4.as_likely",
    place=PLACE,
    says="An event that depends only on the first N points is as likely for one sample as for the other.",
    given={"good": "vector[] -> formula"},
    assume=[TWO_SAMPLES, f"all(implies({AGREE} and good(D1), good(D2)) {TWO_LISTS})"],
    claim="Pr(not good(Z2)) == Pr(not good(Z))",
    uses=[
        SAMPLES,
        Let(none="[0 for i in integers]"),
        Have("independent(Z, none) and independent(Z2, none)", using=["independent(Z, Z2)"]),
        Have(
            "(1 if not good(D1) else 0) == (1 if not good(D2) else 0)",
            fix={"D1": "vector[]", "D2": "vector[]", "s": "real[]"},
            assume=[AGREE],
            by=[
                Have("all(D2[i] == D1[i] for i in range(N))"),
                Have("implies(good(D1), good(D2))", at=["D1", "D2"]),
                Have("implies(good(D2), good(D1))", at=["D1", "D2"]),
            ],
        ),
        samples.product_law.at(
            n="N", eps="none", phi="[[(1 if not good(D) else 0) for s in families(reals)] for D in families(vectors)]"
        ),
    ],
)


def within(sample: str, centre: str = "u0") -> str:
    return f"multiplier_within(P, Y, F, {sample}, N, {centre}, r, rho)"


def stated(sample: str, centre: str = "u0") -> Step:
    return lemma1_7.stated.at(D=sample, u0=centre, kappa="rho")


fixed_centre = paper.claim(
    "sec4.fixed_centre",
    place=PLACE,
    says="At a fixed centre, the multiplier part of A is as likely on the second sample as on the first.",
    assume=[IN_L2, TWO_SAMPLES, "N >= 1", "u0 in U", f"Pr(not {within('Z')}) <= p"],
    let=U,
    claim=f"Pr(not {within('Z2')}) <= p",
    uses=[
        Have(f"defined({within('D')})", fix="D", by=[stated("D")]),
        Have(
            within("D2"),
            fix="D1, D2",
            assume=[AGREE, within("D1")],
            by=[
                Have(
                    "all(emp_corr(D1, N, Y, u0, u) == emp_corr(D2, N, Y, u0, u) for u in U)",
                    by=[same_sum.at(f="(u0 - Y)*(u - u0)"), Unfold("emp_corr")],
                ),
                Unfold("multiplier_within"),
            ],
        ),
        as_likely.at(good=f"[{within('D')} for D in families(vectors)]"),
    ],
)


def breaks(first: str, second: str) -> str:
    return f"not implies(centre({first}) in K, {within(second, f'centre({first})')})"


chosen_centre = paper.claim(
    "sec4.conditioning",
    place=PLACE,
    says="The second sample treats a centre that the first has chosen as a fixed one.",
    given={"centre": "vector[], vector -> real"},
    assume=[IN_L2, TWO_SAMPLES, "N >= 1", "subset(K, U)", "p >= 0", f"all(Pr(not {within('Z')}) <= p for u0 in K)"],
    let=U,
    claim=f"implies(centre(Z) in K, {within('Z2', 'centre(Z)')})",
    failure="p",
    uses=[
        SAMPLES,
        Have(f"all(defined({within('Z2')}) for u0 in K)", by=[basics.inclusion.at(f="u0", V="K", K="U"), stated("Z2")]),
        Have(
            f"all(Pr({breaks('D', 'Z2')}) <= p for D in families(vectors))",
            by=[
                Cases(
                    "centre(D) in K",
                    then=[
                        Let(u0="centre(D)"),
                        basics.inclusion.at(f="u0", V="K", K="U"),
                        Have(f"Pr(not {within('Z')}) <= p", at=["u0"]),
                        fixed_centre,
                    ],
                    otherwise=[Have(f"not {breaks('D', 'Z2')}")],
                )
            ],
        ),
        samples.conditioning.at(
            bad=f"[[{breaks('D1', 'D2')} for D2 in families(vectors)] for D1 in families(vectors)]", delta="p"
        ),
    ],
)
