"""The steps behind the repaired Theorem 4.1, from Theorem 4.2."""

from theory import Have, Let, Unlikely, units
from theory.papers.mendelson.definitions import FSTAR, H, paper
from theory.papers.mendelson.proofs import (
    basics,
    counting,
    event,
    lemma1_7,
    lemma2_1,
    lemma3_4,
    radii,
    setting,
    thm1_10,
    thm4_1,
)
from theory.papers.mendelson.statements import equation_4_1, lemma_2_8, theorem_2_5, theorem_4_1, theorem_4_2
from theory.papers.mendelson.statements.theorem_4_1 import FACTOR, LOCAL, NOISE, ON_DIFFERENCES, QUOTED, SUBGAUSSIAN

CENTRE = ["member(u0, U)", "r > 0"]

local_class = paper.argued(
    "thm4_1.local_class",
    place="proof of Theorem 4.1",
    says="The class around a centre is compact and star-shaped.",
    assume=["compact(P, F)", *CENTRE],
    let=LOCAL,
    claim="compact(P, K) and star_shaped(K)",
    proof="It is the part of a compact star-shaped class in a closed ball about 0.",
)

local_moments = paper.argued(
    "thm4_1.local_moments",
    place="proof of Theorem 4.1",
    says="The class around a centre has the subgaussian differences that Theorem 4.2 asks for.",
    assume=[*ON_DIFFERENCES, *CENTRE],
    let=LOCAL,
    claim="subgaussian(P, differences(K), L)",
    proof="It lies in H.",
)

holder = paper.argued(
    "thm4_1.holder",
    place=theorem_4_1.PLACE,
    says="A residual times a subgaussian function of norm r has a variance of order (noise level)²·r².",
    assume=[*ON_DIFFERENCES, *CENTRE, "q > 2", "residual_in(P, u0, q)", "v >= noise(P, u0, q)**2*L**2*p*r**2"],
    let={**H, "p": "2*q/(q - 2)"},
    claim="variance_at_most(P, F, u0, r, v)",
    proof="Hölder's inequality bounds the second moment by the squared norms of the residual in L_q and of w in L_p, "
    "where 2/q + 2/p = 1. And w lies in H - H.",
)

fourth_moment = paper.argued(
    "thm4_1.fourth_moment",
    place="proof of Theorem 4.1",
    says="If H - H is subgaussian, H has norm equivalence for q = 4.",
    assume=ON_DIFFERENCES,
    let=H,
    claim="equivalent(P, H, 4, 2*L)",
    proof="H lies in H - H; take p = 4.",
)

local_width = paper.claim(
    "thm4_1.local_width",
    place="proof of Theorem 4.1",
    says="The class around a centre has a Gaussian average of order r√(log M).",
    assume=["compact(P, F)", "finite(F)", "M >= 2", *CENTRE],
    let=LOCAL,
    constants={"c": "5"},
    too_tight={"c": "4.6"},
    claim="gauss(P, K) <= r*sqrt(c*log(M))",
    uses=[
        counting.sizes,
        basics.midpoints.at(K="F"),
        counting.shifted.at(K="U", u="u0"),
        counting.segments.at(K="shifted(U, u0)", n="M**2"),
        local_class,
        Have("sqrt(2*log(M**2 + 1)) <= sqrt(c*log(M))", using=["M >= 2"]),
        thm4_1.gauss_segments.at(n="M**2"),
    ],
)

CONFIDENCE = {"w": "sqrt(w2)*delta**(-1/q)", "u": "sqrt(u2*log(2/delta))"}

confidence = paper.claim(
    "thm4_1.confidence",
    place="proof of Theorem 4.1",
    says="With w of order δ^(-1/q) and u of order √(log(2/δ)), Theorem 4.2 fails with probability δ/4.",
    assume=["b0 > 0", "b1 > 0", "q > 2", "0 < delta < 1"],
    let={"w2": QUOTED["w2"], "u2": QUOTED["u2"], **CONFIDENCE},
    claim="w > 1 and u > 1 and b0/w**q + 2*exp(-b1*u**2*(1/3)**2) <= delta/4"
    " and w**2*u**2 == w2*u2*delta**(-2/q)*log(2/delta)",
    uses=[
        Let(power="delta**(-1/q)", logarithm="log(2/delta)"),
        Have("power > 1 and power**2 == delta**(-2/q) and power**q == 1/delta", using=["q > 2", "0 < delta < 1"]),
        Have("logarithm > 2/3", using=["0 < delta < 1"]),
        Have("w2 > 1 and u2 > 2"),
        Have("w > 1 and w**2 == w2*power**2", using=["w2 > 1", "power > 1", "q > 2", "delta > 0"]),
        Have("u > 1 and u**2 == u2*logarithm", using=["u2 > 2", "logarithm > 2/3"]),
        Have("w**q >= w2*power**q", using=["w2 > 1", "power > 1", "q > 2"]),
        Have(
            "b0/w**q <= delta/8",
            using=["w**q >= w2*power**q", "power**q == 1/delta", "b0 > 0", "delta > 0", "w > 1", "power > 1"],
        ),
        Have("b1*u**2*(1/3)**2 >= 4*logarithm", using=["u**2 == u2*logarithm", "logarithm > 2/3", "b1 > 0"]),
        Have("exp(-b1*u**2*(1/3)**2) <= exp(-4*logarithm)", using=["b1*u**2*(1/3)**2 >= 4*logarithm"]),
        Have("2*exp(-4*logarithm) <= delta/8", using=["0 < delta < 1"]),
    ],
)

theorem_4_1.multiplier.derive(
    [
        Let(
            **CONFIDENCE,
            factor=FACTOR,
            entropy="log(M)",
            xi="noise(P, u0, q)",
            width="gauss(P, K)",
            kappa="rho",
            v="sigma**2*L**2*p*r**2",
        ),
        confidence,
        local_class,
        local_moments,
        Have("xi >= 0", by=[thm4_1.lyapunov.at(u="u0")]),
        Have("p > 0 and w2 > 0 and u2 > 0 and entropy > 2/3"),
        Have(
            "factor >= 4/9",
            by=[Have("delta**(-2/q) >= 1 and log(2/delta) >= 2/3", using=["q > 2", "0 < delta < 1"])],
            using=["delta**(-2/q) >= 1", "log(2/delta) >= 2/3", "entropy > 2/3"],
        ),
        Let(quoted="80*b2**2*w2*u2"),
        Have("quoted > 0"),
        Have(
            "single_miss(P, F, N, u0, r, rho) <= 1/2",
            by=[
                Have(
                    "N*rho**2*r**2 >= 8*L**2*p*sigma**2",
                    using=["N*rho**2*r**2 >= c*factor*sigma**2", "factor >= 4/9", "quoted > 0", "p > 0", "q > 2"],
                ),
                Have("v >= xi**2*L**2*p*r**2", using=["0 <= xi <= sigma", "p > 0"]),
                Have(
                    "v/(N*(rho*r**2/2)**2) <= 1/2",
                    using=["N*rho**2*r**2 >= 8*L**2*p*sigma**2", "N >= 1", "rho > 0", "r > 0"],
                ),
                holder,
                lemma1_7.chebyshev,
            ],
        ),
        thm4_1.nontrivial,
        Have("width >= 1/3*diameter(P, K) and width >= 0"),
        Have(
            "b2*L*w*u*xi*width <= rho/4*r**2*sqrt(N)",
            by=[
                local_width,
                Let(scale="b2*L*w*u", root="sqrt(5*entropy)"),
                Have("scale > 0 and root > 0"),
                Have(
                    "16*scale**2*root**2 == L**2*quoted*factor",
                    using=["w**2*u**2 == w2*u2*delta**(-2/q)*log(2/delta)", "entropy > 2/3"],
                ),
                Have(
                    "N*rho**2*r**2 >= L**2*quoted*factor*sigma**2",
                    using=["N*rho**2*r**2 >= c*factor*sigma**2", "factor >= 4/9", "p > 0"],
                ),
                Have(
                    "N*rho**2*r**2 >= 16*scale**2*root**2*sigma**2",
                    using=["N*rho**2*r**2 >= L**2*quoted*factor*sigma**2", "16*scale**2*root**2 == L**2*quoted*factor"],
                ),
                Have(
                    "4*scale*root*sigma <= rho*r*sqrt(N)",
                    using=["N*rho**2*r**2 >= 16*scale**2*root**2*sigma**2", "rho > 0", "r > 0", "N >= 1"],
                ),
                Have("xi*width <= sigma*r*root", using=["0 <= xi <= sigma", "0 <= width <= r*root"]),
            ],
            using=["4*scale*root*sigma <= rho*r*sqrt(N)", "xi*width <= sigma*r*root", "scale > 0", "r > 0"],
        ),
        Unlikely("multiplier_miss(P, F, N, u0, r, rho/4) <= delta/4", by=[theorem_4_2.printed.at(k="1/3")]),
        lemma1_7.at_one_radius,
    ],
    spare=["0 < delta"],
)

sample_size = paper.claim(
    "thm4_1.sample_size",
    place=theorem_4_1.PLACE,
    says="A sample of order log M + log(2/δ) points is enough to fill a block, pay for the exponential terms, and make "
    "r_Q2 vanish.",
    assume=[
        "entropy > 2/3",
        "logarithm > 2/3",
        "ell >= 1",
        "c0 > 0",
        "N >= (ell + 3/c0 + 160*L**2/zeta**2)*(entropy + logarithm)",
    ],
    claim="N >= ell and c0*N >= 3*logarithm and zeta**2*N >= 160*L**2*entropy",
)

theorem_4_1.on_differences.derive(
    [
        lemma3_4.ratio.at(q=4, L="2*L"),
        event.rho,
        Let(
            entropy="log(M)",
            logarithm="log(2/delta)",
            power="delta**(-2/q)",
            xi="noise(P, fstar, q)",
            sigma="growth*xi",
            p="delta/4",
        ),
        Have("entropy > 2/3", using=["M >= 2"]),
        Have("logarithm > 2/3 and power > 0", using=["0 < delta < 1", "q > 2"]),
        Have("ell >= 1 and c0 > 0 and zeta > 0 and c > 0 and growth >= 1"),
        sample_size,
        Have("N >= 1"),
        Have(
            "4*exp(-c0*N) <= delta/2",
            by=[
                Have("exp(-c0*N) <= exp(-3*logarithm)", using=["c0*N >= 3*logarithm"]),
                Have("4*exp(-3*logarithm) <= delta/2", using=["0 < delta < 1"]),
            ],
        ),
        Have(
            "rademacher(P, ball(P, H, r), N) <= zeta*sqrt(N)*r",
            by=[
                setting.hull,
                radii.rademacher_monotone.at(V="H", K="differences(H)"),
                thm4_1.discs,
                Have(
                    "L*r*sqrt(160*entropy) <= zeta*sqrt(N)*r",
                    using=["zeta**2*N >= 160*L**2*entropy", "entropy > 2/3", "L >= 1", "zeta > 0", "r > 0", "N >= 1"],
                ),
            ],
        ),
        Let(factor="p**(-2/q)*log(2/p)*entropy"),
        Have(
            "N*rho**2*r**2 >= c*factor*sigma**2",
            by=[
                Have("0 < p**(-2/q) <= 4*power and 0 < log(2/p) <= 3*logarithm", using=["0 < delta < 1", "q > 2"]),
                Have(
                    "factor <= 12*power*logarithm*entropy",
                    using=["0 < p**(-2/q) <= 4*power", "0 < log(2/p) <= 3*logarithm", "entropy > 2/3"],
                ),
                Have(
                    "N*rho**2*r**2 >= c*(12*power*logarithm*entropy)*sigma**2",
                    using=["r**2 >= c1*power*logarithm*xi**2*entropy/N", "N >= 1", "rho > 0"],
                ),
            ],
            using=[
                "N*rho**2*r**2 >= c*(12*power*logarithm*entropy)*sigma**2",
                "factor <= 12*power*logarithm*entropy",
                "c > 0",
            ],
        ),
        basics.best_in.at(K="F"),
        basics.members_are_midpoints.at(K="F", f="fstar"),
        thm4_1.good_centre.at(u0="fstar"),
        Let(s="r", b="risk(P, fstar)", u0="hardest(P, F, N, r, rho, p, b)"),
        thm1_10.hardest,
        thm4_1.good_centre,
        Unlikely("deviation_miss(P, F, N, u0, r, rho) <= p", by=[theorem_4_1.multiplier.at(delta="p")]),
        fourth_moment,
        theorem_4_1.multiplier.at(u0="fstar", delta="p"),
        equation_4_1.norms.at(q=4, L="2*L"),
        thm1_10.conditioning,
        event.screened.at(D="D1"),
        lemma_2_8.part_1.at(D="D1"),
        lemma2_1.no_worse.at(f="fstar"),
        theorem_2_5.sharp,
    ]
)

from_span = paper.argued(
    "thm4_1.from_span",
    place="proof of Theorem 4.1",
    says="If the span of F is subgaussian then so is H - H, and f* - Y has each moment that Y has.",
    assume=[*SUBGAUSSIAN, *NOISE],
    let={**H, **FSTAR},
    claim="subgaussian(P, differences(H), L) and residual_in(P, fstar, q)",
    proof="H - H and f* lie in the span, whose members have every moment.",
)

theorem_4_1.repaired.derive([from_span, theorem_4_1.on_differences])
repaired_units = units(theorem_4_1.repaired, {"r": 1}, 2)
