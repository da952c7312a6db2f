"""The steps of the printed proof of Theorem 4.1, with their repairs."""

from theory import Exists, Fault, Have, Let, Obtain, Pointwise, Unfold
from theory.papers.mendelson.definitions import CANONICAL, FSTAR, IN_L2, SIGNED, H, paper
from theory.papers.mendelson.proofs import basics, counting, radii, risks, setting, subgaussian
from theory.papers.mendelson.proofs import thm4_1_centres as centres
from theory.papers.mendelson.proofs import thm4_1_discs as discs
from theory.papers.mendelson.statements.theorem_4_1 import NOISE, SUBGAUSSIAN, SUBGAUSSIAN_DIFFERENCES

paper.define(
    "on_segments(P, K, M)",
    "any(all(any(always(f(P) == t*h[j](P)) for j in range(M) for t in reals if 0 <= t <= 1) for f in K)"
    " for h in families(functions(vectors, reals)))",
    says="K lies on M segments from 0",
    latex=r"#2 \subseteq #3 \text{ segments}",
)

bounded_factor = paper.claim(
    "thm4_2.factor",
    place="(4.2)",
    says="The factor log(N)^q/N^(q/2 - 1) of (4.2) is bounded, since its q-th root is.",
    assume=["q > 2", "N >= 1"],
    let={"s": "1/2 - 1/q"},
    claim="log(N)/N**s <= 1/s",
    uses=[Have("s > 0"), Have("log(N)/N**s <= 1/s", using=["s > 0", "N >= 1"])],
)

segments = paper.claim(
    "thm4_1.M8",
    place="the covering in the proof of Theorem 4.1",
    says="The part of star(H - H) in a ball lies on at most M⁸ segments.",
    assume=["in_L2(P, F)", "at_most(F, M)", "r > 0"],
    let={**H, "K": "ball(P, star(differences(H)), r)"},
    claim="on_segments(P, K, M**8)",
    expect="refuted",
    fault=Fault(
        "gap",
        "The proof of Theorem 4.1 covers H - H by M⁸ segments, but it holds whole parallelograms. The rate √(log M) "
        "survives.",
        repair="thm4_1.M8.repaired",
        wording="Cover it by M⁸ two-dimensional discs instead.",
    ),
)

covered = paper.claim(
    "thm4_1.M8.repaired",
    place="the covering in the proof of Theorem 4.1",
    says="Both local averages of H - H are of order r√(log M).",
    assume=[
        "in_L2(P, F)",
        "at_most(F, M)",
        "f in F",
        "M >= 2",
        "r > 0",
        SUBGAUSSIAN_DIFFERENCES,
        "L >= 1",
        "N >= 1",
        SIGNED,
        CANONICAL,
    ],
    let={**H, "K": "ball(P, differences(H), r)"},
    claim="gauss(G, K) <= r*sqrt(27*log(M)) and rademacher_mean(Z, eps, N, K) <= L*r*sqrt(210*log(M))",
    uses=[
        setting.hull_in_l2,
        counting.sizes,
        basics.members_are_midpoints.at(K="F"),
        basics.difference_in.at(K="U", g="f"),
        Let(S="differences(U)", n="(M**2)**2", y="11*log(M)", u="f - f"),
        discs.exact_list,
        Obtain(str(discs.exact_list.claim).replace("f ==", "g ==").replace("for f", "for g")),
        radii.zero.at(u0="f"),
        Have("l2(P, u) <= r", by=[Unfold("l2")]),
        radii.into_ball.at(K="differences(H)", f="u"),
        discs.count,
        Have(
            "gauss(G, K) <= r*sqrt(27*log(M))",
            by=[
                Let(t="sqrt(22*log(M))"),
                Have(
                    "t > 0 and t**2 <= 2*y and 1.088*r*(2*y)/t <= r*sqrt(27*log(M))", using=["M >= 2", "y > 0", "r > 0"]
                ),
                discs.gaussian.at(c="2*y"),
            ],
        ),
        Let(t="sqrt(11*log(M))/(2*L*sqrt(N))"),
        Have(
            "t > 0 and 4*N*(L*t)**2 <= y and 1.088*r*(2*y)/t/sqrt(N) <= L*r*sqrt(210*log(M))",
            using=["M >= 2", "y > 0", "r > 0", "L >= 1", "N >= 1"],
        ),
        discs.rademacher.at(c="2*y"),
    ],
)

noise_level = paper.claim(
    "thm4_1.noise_level",
    place="the noise level in the proof of Theorem 4.1",
    says="The noise level at each centre u₀, which bounds r_M there, is of the order of that at f*.",
    reading="The proof ends with the norm of ξ = u₀ - Y for each u₀, and r_opt is a supremum over u₀.",
    assume=[*SUBGAUSSIAN, *NOISE, "u0 in U"],
    exists={"c": Exists(["q", "L"])},
    let={**H, **FSTAR},
    claim="noise(P, Y, u0, q) <= c*noise(P, Y, fstar, q)",
    expect="refuted",
    fault=Fault(
        "gap",
        "The proof of Theorem 4.1 gets the noise level of the worst centre, not that of f*, since r_opt is a supremum "
        "over centres. Only f* and w* are ever used as centres, and they will do.",
        repair="thm4_1.noise_level.repaired",
        wording="Bound r_M only at the centres whose risk is at most that of f*.",
    ),
)

good_centre = paper.claim(
    "thm4_1.noise_level.repaired",
    place="the noise level in the proof of Theorem 4.1",
    says="At each centre whose risk is at most that of f*, the noise level is of the order of that at f*.",
    assume=[
        IN_L2,
        SUBGAUSSIAN_DIFFERENCES,
        "L >= 1",
        "q >= 2",
        "defined(noise(P, Y, fstar, q))",
        "u0 in U",
        "risk(P, Y, u0) <= risk(P, Y, fstar)",
    ],
    spare=["defined(fstar)"],
    let={**H, **FSTAR},
    claim="noise(P, Y, u0, q) <= (1 + 2*L*sqrt(q))*noise(P, Y, fstar, q)",
    uses=[
        setting.hull,
        subgaussian.subclass.at(V="H", K="differences(H)"),
        subgaussian.subclass.at(V="differences(U)", K="H"),
        risks.best_in.at(K="F"),
        basics.members_are_midpoints.at(K="F", f="fstar"),
        *centres.difference("u0", "fstar")[:2],
        Let(s="noise(P, Y, fstar, q)", d="dist(P, u0, fstar)"),
        centres.residual.at(u="fstar"),
        risks.risk.at(K="U", f="u0"),
        risks.risk.at(K="U", f="fstar"),
        Pointwise("E((u0(P) - fstar(P))**2) <= 2*E((u0(P) - Y(P))**2) + 2*E((fstar(P) - Y(P))**2)"),
        Have("d**2 <= 4*s**2"),
        Have("d <= 2*s", using=["d**2 <= 4*s**2", "s >= 0"]),
        centres.noise_near.at(v="fstar", d="2*s"),
    ],
)
