"""Counterexamples that concern Lemma 1.7 or its use. One observation is enough."""

from theory import Have, Let, Unfold, Witness
from theory.papers.mendelson.definitions import SIGNED, U, paper
from theory.papers.mendelson.proofs import basics, event, lemma1_7
from theory.papers.mendelson.statements import lemma_1_7
from theory.papers.mendelson.statements.lemma_1_7 import beyond_the_radius
from theory.papers.mendelson.witnesses import blank, spike, two_points
from theory.papers.mendelson.witnesses.two_points import PLACE, TWO, jump, level
from theory.papers.textbook import samples

one_point = paper.claim(
    "model.one_point",
    place=PLACE,
    says="There is a point that is z1 with probability 1/20 and otherwise z0, with an independent random sign.",
    constructs=["Z", "eps", "z0", "z1"],
    claim="(Z[0] == z0 or Z[0] == z1) and z1 != z0 and Pr(Z[0] != z0) == 1/20 and independent(Z[i] for i in range(1))"
    " and independent(eps[i] for i in range(1)) and rademacher(eps[0]) and independent(Z, eps)",
    example={"Z": [{(0,): "19/20", (1,): "1/20"}], "eps": [{1: "1/2", -1: "1/2"}], "z0": (0,), "z1": (1,)},
)

single = paper.claim(
    "model.single",
    place=PLACE,
    says="One point is a sample of size 1 from its own law.",
    assume=["independent(Z[i] for i in range(1))"],
    claim="iid(Z, 1, Z[0])",
    uses=[
        Have(
            "all(Pr(Z[i] in A) == Pr(Z[0] in A) for A in sets(vectors) for i in range(1))",
            by=[Have("i == 0"), Have("Z[i] == Z[0]")],
        ),
        Unfold("iid"),
    ],
)

ZERO, ONE = level(0), level(1)
MODEL = {"F": f"{{{ZERO}, {ONE}}}", **U}
BOTH = {"f": ZERO, "g": ONE}

constants = paper.claim(
    "model.constants",
    place=PLACE,
    says="The class of the constants 0 and 1 is bounded, and both are among its midpoints.",
    assume=[TWO],
    let=MODEL,
    claim=f"square_integrable(P, Y, F) and bounded(F, 1) and {ZERO} in U and {ONE} in U",
    uses=[
        two_points.square_integrable.at(K="F"),
        two_points.pair_bounded.at(**BOTH),
        basics.members_are_midpoints.at(K="F", f=ZERO),
        basics.members_are_midpoints.at(K="F", f=ONE),
    ],
)

missed = paper.claim(
    "model.missed",
    place=PLACE,
    says="A blank sample misses the whole correlation of the residual of 0 with 1, which is the mean of Y.",
    assume=[TWO, *blank.BLANK, "Y(z0) == 0"],
    claim=f"emp_corr(D, N, Y, {ZERO}, {ONE}) - corr(P, Y, {ZERO}, {ONE}) == p*Y(z1) and dist(P, {ONE}, {ZERO}) == 1",
    uses=[blank.emp_corr.at(u0=ZERO, u=ONE), two_points.corr.at(u0=ZERO, u=ONE), two_points.distance.at(f=ONE, g=ZERO)],
)

broken = paper.claim(
    "model.broken",
    place=PLACE,
    says="On a blank sample, the multiplier part of A fails if the mean of Y is large.",
    assume=[TWO, *blank.BLANK, "Y(z0) == 0", "p*Y(z1) > rho*max(r**2, 1)"],
    let=MODEL,
    claim=f"not multiplier_within(P, Y, F, D, N, {ZERO}, r, rho)",
    uses=[
        constants,
        missed,
        lemma1_7.stated.at(u0=ZERO, kappa="rho"),
        Have(
            f"implies(multiplier_within(P, Y, F, D, N, {ZERO}, r, rho), 1 < 0)",
            by=[event.multiplier.at(u0=ZERO, u=ONE)],
        ),
    ],
)

AT = {"P": "Z[0]", "Y": jump(0, 20), "F": MODEL["F"], "u0": ZERO, "N": "1"}
IN_THE_MODEL = [
    Let(p="1/20"),
    Have("two_valued(P, z0, z1, p)", by=[Unfold("two_valued")]),
    Have("Y(z0) == 0 and Y(z1) == 20"),
    constants,
]

lemma_1_7.printed.refute(
    Witness(
        {**AT, "Z": "Z", "eps": "eps", "kappa": "1/2", "delta": "1/10"},
        within=one_point,
        model="F holds the constants 0 and 1, and N = 1. Y is 20 with probability 1/20, and else 0. Where Y = 0 the "
        "multiplier process at u₀ = 0 vanishes, so r_M is 0; yet the deviation at u = 1 is the whole mean of Y. "
        "The counterexamples to Theorems 1.8 and 1.10 do the same with a large N.",
        uses=[
            *IN_THE_MODEL,
            single,
            samples.one_sign,
            Have(SIGNED, by=[Unfold("signed_sample")]),
            spike.multiplier.at(zeta="kappa/4", delta="delta/2", r="1/2"),
            lemma1_7.terms_defined.at(D="Z"),
            blank.rare,
            missed.at(D="Z"),
            Have(f"not {beyond_the_radius('Z')}", at=[ONE]),
        ],
    )
)

lemma1_7.small_u.refute(
    Witness(
        {**AT, "D": "[z0 for i in integers]", "r": 2, "kappa": "1/400"},
        within=one_point,
        model="F holds the constants 0 and 1, so at r = 2 the lemma says nothing. Y has mean 1 and is 0 on the "
        "sample, so the deviation at u = 1 is r²/4.",
        uses=[
            *IN_THE_MODEL,
            two_points.bounded_hull,
            Have(
                "all(dist(P, u, u0) < r for u in U)",
                by=[
                    two_points.distance.at(f="u", g="u0"),
                    two_points.bounded_at.at(K="U", f="u", c=1),
                    two_points.bounded_at.at(K="U", f="u", c=1, z0="z1"),
                ],
            ),
            broken.at(rho="kappa"),
        ],
    )
)
