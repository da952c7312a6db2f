"""Section 4: the probability of the event A."""

from theory import Cases, Exists, Fault, Have, Let
from theory.papers.mendelson.definitions import COMPACT_ONLY, H, paper
from theory.papers.mendelson.proofs import event, lemma3_4, radii, setting, thm3_1
from theory.papers.mendelson.statements import equation_4_1, lemma_1_7, theorem_3_5
from theory.papers.mendelson.statements.equation_4_1 import TUNING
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

equation_4_1.norms.derive(
    [
        lemma3_4.ratio,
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
        thm3_1.clipped.at(k=1),
        thm3_1.clipped.at(k=2),
        theorem_3_5.sharp.at(k=1),
        event.subclass.at(V="differences(U)", D="D1"),
        event.subclass.at(V="differences(U)", D="D2"),
    ]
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

event_chance = paper.claim(
    "sec4.event",
    place="end of section 4",
    says="At the radius √r_opt, the multiplier part of A holds with probability 1 - δ - 2exp(-c₀N).",
    reading="It is asked only with ρ = 1/400 and at any larger radius too, which is weaker than the text.",
    assume=[*EQUIVALENCE, "member(u0, U)", "N >= 1", "0 < delta < 1", "r > 0", "r**2 >= r_opt"],
    integers=["N"],
    exists=dict.fromkeys(["c0", "c1", "c2", "c3"], Exists(["q", "L"])),
    let={**H, "r_opt": R_OPT},
    claim="deviation(P, F, sample(P, N, 1), u0, r) <= 1/400",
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
    uses=[radii.suprema.at(zeta="rho/4", delta="delta/4", kappa="rho"), lemma_1_7.repaired.at(kappa="rho")],
)
