"""Section 4: the probability of the event A, and the printed proof of Theorem 1.10."""

from theory import Cases, Exists, Fault, Have, Let, Witness
from theory.papers.mendelson import event, models, radii, section2_theorem
from theory.papers.mendelson import section1_multiplier as multiplier
from theory.papers.mendelson import section1_setting as setting
from theory.papers.mendelson import section1_theorems as theorems
from theory.papers.mendelson import section3_isometry as isometry
from theory.papers.mendelson import section3_medians as medians
from theory.papers.mendelson import section3_small_ball as small_ball
from theory.papers.mendelson.vocabulary import COMPACT_ONLY, SAMPLES, H, in_event, paper

# The constants of our proofs, as functions of q and L. The theorems of section 3 give beta = 5.
TUNING = {
    "a": small_ball.RATIO,
    "alpha": "a/4",
    "beta": "5",
    "rho": "(alpha/(20*beta))**2",
    "tau": "L*(8*L**2/rho)**(1/(q - 2))",
}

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
norms = paper.claim(
    "sec4.norms",
    place="section 4, (4.1)",
    says="The parts of A that do not depend on the centre hold with high probability: all on the first sample, and the "
    "lower isometry on the second.",
    reading="The text takes the Gaussian average over H where Theorem 3.5 has H - H. Here neither is needed.",
    assume=[
        "compact(P, F)",
        "2 < q <= 4",
        "L >= 1",
        "equivalent(P, H, q, L)",
        "N >= ell",
        "r > 0",
        "rademacher(P, ball(P, H, r), N) <= zeta*sqrt(N)*r",
    ],
    integers=["N"],
    let={**H, **SAMPLES, **TUNING},
    exists={
        "ell": Exists(["q", "L"], "ceil(16/a**2)"),
        "zeta": Exists(["q", "L"], "min(a/(640*ell), rho/(32*tau))"),
        "c0": Exists(["q", "L"], "min(1/(100*ell), (L/tau)**q)"),
    },
    claim=" and ".join([in_event("D1", "u0").isometry, *in_event("D1", "u0").medians, in_event("D2", "u0").isometry]),
    failure="4*exp(-c0*N)",
    uses=[
        small_ball.ratio,
        event.rho,
        level,
        Let(x="(L/tau)**q", K="H"),
        Have("ell >= 16/a**2 and ell >= 1"),
        Have("N >= 1"),
        lesser.at(x="a/(640*ell)", y="rho/(32*tau)"),
        lesser.at(x="1/(100*ell)", y="x"),
        Have("4*tau**2*x + 16*tau*zeta <= rho", using=["4*tau**2*x == rho/2", "zeta <= rho/(32*tau)", "tau > 0"]),
        Have("exp(-N*x) <= exp(-c0*N)", using=["c0 <= x", "N >= 1"]),
        Have("exp(-N/(100*ell)) <= exp(-c0*N)", using=["c0 <= 1/(100*ell)", "N >= 1", "ell >= 1"]),
        setting.hull,
        isometry.clipped.at(k=1),
        isometry.clipped.at(k=2),
        medians.star_shaped.at(k=1),
        event.subclass.at(V="differences(U)", D="D1"),
        event.subclass.at(V="differences(U)", D="D2"),
    ],
)

tidy = paper.claim(
    "sec4.probability",
    place="section 4",
    says="The factor N in the probability of Theorem 3.1 can be traded for a smaller rate.",
    assume=["a > 0", "N >= 1"],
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
minima = paper.uncheckable(
    "sec4.minima",
    place="end of section 4",
    reason="Which minimum is c₄ and which is c₅ cannot be read. The Gaussian average needs ζ₁ and ζ₃, and the "
    "Rademacher one ζ₂ and ζ₃.",
)

event_chance = paper.claim(
    "sec4.event",
    place="end of section 4",
    says="At the radius √r_opt, the multiplier part of A holds with probability 1 - δ - 2exp(-c₀N).",
    reading="It is asked only with ρ = 1/400 and at any larger radius too, which is weaker than the text.",
    assume=[*theorems.EQUIVALENCE, "member(u0, U)", "N >= 1", "0 < delta < 1", "r > 0", "r**2 >= r_opt"],
    integers=["N"],
    exists=dict.fromkeys(["c0", "c1", "c2", "c3"], Exists(["q", "L"])),
    let={**H, "r_opt": theorems.R_OPT},
    claim="deviation(P, F, sample(P, N, 1), u0, r) <= 1/400",
    failure="delta + 2*exp(-c0*N)",
    expect="refuted",
    witnesses=[
        Witness(
            {
                "P": "spike(m, p)",
                "F": "levels(0, 1)",
                "u0": "level(0)",
                "N": "N",
                "q": 4,
                "L": 1,
                "delta": "1/10",
                "r": "1/2",
            },
            let={**theorems.SIZE, "m": "1"},
            model=f"{theorems.SPIKE} With m = 1, the deviation at u = 1 is 1.",
            uses=[
                *theorems.SMALL_R_OPT,
                *multiplier.CONSTANTS_ARE_MIDPOINTS,
                models.level_corr.at(a=0, b=1),
                models.quiet.at(k=1),
                Let(D="sample(P, N, 1)", u="level(1)"),
                models.blank_corr,
                event.multiplier,
            ],
        )
    ],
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
    restriction=COMPACT_ONLY,
    assume=[
        "compact(P, F)",
        "member(u0, U)",
        "N >= 1",
        "rho > 0",
        "delta > 0",
        "r > sup_r_M(P, F, N, rho/4, delta/4)",
        "r > sup_r_0(P, F, N, rho)",
    ],
    integers=["N"],
    let=H,
    claim="deviation(P, F, sample(P, N, 1), u0, r) <= rho",
    failure="delta",
    uses=[radii.suprema.at(zeta="rho/4", delta="delta/4", kappa="rho"), multiplier.repaired.at(kappa="rho")],
)

THEOREM_2_5 = f"{section2_theorem.thm2_5.constants['c']}*(2*radius)**2"
factor = paper.claim(
    "thm1_10.factor",
    place="the factor in the proof of Theorem 1.10",
    says="The bound of Theorem 2.5, at twice the largest of the three radii, is at most r_opt.",
    reading="Lemma 1.7 and the use of Theorem 3.5 both double a radius; the constants in r_opt are the ones chosen "
    "there.",
    assume=["radius > 0"],
    let={"r_opt": "2*radius**2"},
    claim=f"{THEOREM_2_5} <= r_opt",
    expect="refuted",
    fault=Fault(
        "remark",
        "With the constants that it names, the proof of Theorem 1.10 gives 12·r_opt, not r_opt. The theorem asks only "
        "for some constants, and smaller ones absorb the factor.",
        repair="thm1_10.factor.repaired",
    ),
)
factor_repaired = paper.claim(
    "thm1_10.factor.repaired",
    place="the factor in the proof of Theorem 1.10",
    says="The bound of Theorem 2.5 is at most r_opt once c₁ is divided by 16, and c₂ and c₃ by 4.",
    restriction=COMPACT_ONLY,
    assume=["compact(P, F)", "N >= 1", "delta > 0", "c1 > 0", "c2 > 0", "c3 > 0"],
    integers=["N"],
    constants={"k": "4"},
    too_tight={"k": "3.4"},
    let={"radius": "max(sup_r_M(P, F, N, c1, delta), r_Q1(P, F, N, c2), r_Q2(P, F, N, c3))"},
    claim=f"{THEOREM_2_5}"
    " <= 2*max(sup_r_M(P, F, N, c1/k**2, delta)**2, r_Q1(P, F, N, c2/k)**2, r_Q2(P, F, N, c3/k)**2)",
    uses=[radii.scaling.at(zeta="c1"), radii.scaling.at(zeta="c2"), radii.scaling.at(zeta="c3")],
)
