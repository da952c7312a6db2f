"""Section 4: the probability of the event A."""

from theory import Cases, Exists, Fault, Have, Let, Unfold
from theory.papers.mendelson.definitions import IN_L2, SIGNED, TWO_SAMPLES, H, U, paper
from theory.papers.mendelson.proofs import basics, event, lemma3_4, radii, second_sample, setting, thm3_1, thm3_5
from theory.papers.mendelson.statements import equation_4_1, lemma_1_7, theorem_3_5
from theory.papers.mendelson.statements.equation_4_1 import FIRST, TUNING
from theory.papers.mendelson.statements.theorem_1_10 import EQUIVALENCE, R_OPT

level = paper.claim(
    "sec4.level",
    place="section 4, the choice of zeta3",
    says="Clipping at the level τ of section 4 loses half of ρ.",
    assume=["q > 2", "L > 0", "rho > 0"],
    let={"tau": TUNING["tau"]},
    claim="tau > 0 and (L/tau)**q > 0 and 4*tau**2*(L/tau)**q == rho/2",
)

lesser = paper.claim(
    "sec4.lesser",
    place="end of section 4",
    says="The lesser of two constants serves for both conditions.",
    claim="min(x, y) <= x and min(x, y) <= y",
)

squares_of_subclass = paper.claim(
    "def2_3.subclass",
    place="section 4",
    says="A lower bound on the empirical squares passes to a subclass.",
    assume=["subset(V, K)", "squares_above(P, K, D, N, r, c)"],
    claim="squares_above(P, V, D, N, r, c)",
    uses=[Unfold("squares_above", "subset")],
)

has_ball = paper.claim(
    "basic.has_ball",
    place=basics.PLACE,
    says="A square-integrable class has balls.",
    assume=["in_L2(P, K)"],
    claim="defined(ball(P, K, r))",
    uses=[basics.in_ball],
)

HULL = [
    setting.hull,
    setting.hull_in_l2,
]

isometry = paper.claim(
    "sec4.isometry",
    place="section 4",
    says="The lower isometry on U - U holds with high probability.",
    assume=[
        "in_L2(P, F)",
        SIGNED,
        "2 < q <= 4",
        "L >= 1",
        "equivalent(P, H, q, L)",
        "N >= 1",
        "r > 0",
        "rho > 0",
        "zeta <= rho/(16*tau)",
        "rademacher_mean(Z, eps, N, ball(P, H, r)) <= zeta*sqrt(N)*r",
    ],
    let={**H, "tau": TUNING["tau"], "x": "(L/tau)**q"},
    claim=FIRST.isometry,
    failure="exp(-N*x)",
    uses=[
        level,
        *HULL,
        has_ball.at(K="differences(U)"),
        thm3_1.is_defined.at(K="differences(U)", D="Z", c="1 - rho"),
        Let(c="1 - 4*tau**2*x - 8*tau*zeta"),
        Have("1 - rho <= c", using=["4*tau**2*x == rho/2", "zeta <= rho/(16*tau)", "tau > 0"]),
        thm3_1.clipped.at(K="H"),
        thm3_1.weaker.at(K="H", D="Z", b="1 - rho"),
        squares_of_subclass.at(V="differences(U)", K="H", D="Z", c="1 - rho"),
    ],
)

second_isometry = paper.claim(
    "sec4.isometry.second",
    place="section 4",
    says="The lower isometry is as likely on the second sample as on the first.",
    assume=[TWO_SAMPLES, "in_L2(P, K)", "N >= 1", "Pr(not squares_above(P, K, Z, N, r, c)) <= p"],
    claim="squares_above(P, K, Z2, N, r, c)",
    failure="p",
    uses=[
        has_ball,
        Have("defined(squares_above(P, K, D, N, r, c))", fix="D", by=[thm3_1.is_defined]),
        Have(
            "squares_above(P, K, D2, N, r, c)",
            fix="D1, D2",
            assume=[second_sample.AGREE, "squares_above(P, K, D1, N, r, c)"],
            by=[
                Have(
                    "all(emp_square(D1, N, h) == emp_square(D2, N, h) for h in K)",
                    by=[second_sample.same_sum.at(f="[h(x)**2 for x in vectors]"), Unfold("emp_square")],
                ),
                Unfold("squares_above"),
            ],
        ),
        second_sample.as_likely.at(good="[squares_above(P, K, D, N, r, c) for D in families(vectors)]"),
    ],
)

equation_4_1.norms.derive(
    [
        lemma3_4.ratio,
        event.rho,
        level,
        Let(x="(L/tau)**q"),
        Have("ell >= 16/a**2 and ell >= 1"),
        Have("N >= 1"),
        lesser.at(x="a/(128*ell)", y="rho/(16*tau)"),
        lesser.at(x="1/(100*ell)", y="x"),
        Have("exp(-N*x) <= exp(-c0*N)", using=["c0 <= x", "N >= 1"]),
        Have("exp(-N/(100*ell)) <= exp(-c0*N)", using=["c0 <= 1/(100*ell)", "N >= 1", "ell >= 1"]),
        *HULL,
        thm3_5.is_defined.at(V="differences(U)", K="H", D="Z"),
        isometry,
        second_isometry.at(K="differences(U)", c="1 - rho", p="exp(-N*x)"),
        theorem_3_5.sharp.at(K="H"),
        thm3_5.subclass.at(V="differences(U)", K="H", D="Z"),
    ]
)

tidy = paper.claim(
    "sec4.probability",
    place="section 4",
    says="The factor N in the probability of Theorem 3.1 can be traded for a smaller rate.",
    assume=["a > 0"],
    exists={"c": Exists(["a"], "min(a/2, a**2/8)")},
    claim="min(1, 2*N*exp(-a*N)) <= 2*exp(-c*N)",
    uses=[
        Have("c <= a/2 and c <= a**2/8"),
        Cases(
            "c*N <= 1/2",
            then=[Have("1 <= 2*exp(-c*N)", using=["c*N <= 1/2"])],
            otherwise=[
                Have("a*sqrt(N) >= 2", using=["c*N > 1/2", "c <= a**2/8", "a > 0", "N >= 1"]),
                Have("log(N) <= sqrt(N)", using=["N >= 1"]),
                Have("log(N) <= a*N - c*N", using=["log(N) <= sqrt(N)", "a*sqrt(N) >= 2", "c <= a/2", "N >= 1"]),
                Have("N*exp(-a*N) <= exp(-c*N)", using=["log(N) <= a*N - c*N", "N >= 1"]),
            ],
        ),
    ],
)

event_chance = paper.claim(
    "sec4.event",
    place="end of section 4",
    says="At the radius √r_opt, the multiplier part of A holds with probability 1 - δ - 2exp(-c₀N).",
    reading="It is asked only with ρ = 1/400 and at any larger radius too, which is weaker than the text.",
    assume=[*EQUIVALENCE, "u0 in U", "N >= 1", "0 < delta < 1", "r > 0", "r**2 >= r_opt"],
    exists=dict.fromkeys(["c0", "c1", "c2", "c3"], Exists(["q", "L"])),
    let={**H, "r_opt": R_OPT},
    claim="multiplier_within(P, Y, F, Z, N, u0, r, 1/400)",
    failure="delta + 2*exp(-c0*N)",
    expect="refuted",
    fault=Fault(
        "error",
        "This is where Lemma 1.7 enters the proof of Theorem 1.10, and it fails with the lemma.",
        repair="sec4.event.repaired",
        follows="lemma1_7",
    ),
)

event_chance_repaired = paper.claim(
    "sec4.event.repaired",
    place="end of section 4",
    says="Above the largest r_M and r_0, the multiplier part of A holds at each centre with probability 1 - δ.",
    assume=[
        IN_L2,
        SIGNED,
        "u0 in U",
        "N >= 1",
        "rho > 0",
        "r > sup_r_M(P, Y, F, Z, eps, N, rho/4, delta/4)",
        "r > sup_r_0(P, Y, F, Z, N, rho)",
    ],
    let=U,
    claim=FIRST.multiplier,
    failure="delta",
    uses=[radii.suprema.at(zeta="rho/4", delta="delta/4", kappa="rho"), lemma_1_7.repaired.at(kappa="rho")],
)
