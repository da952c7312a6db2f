"""Definitions 2.2 to 2.4: what the event A and the procedure say of given functions."""

from theory import Fault, Have, Let, Unfold
from theory.papers.mendelson.definitions import IN_L2, RHO, U, in_event, paper
from theory.papers.mendelson.proofs import basics, medians, risks

blocks = paper.claim(
    "def2_2.blocks",
    place="Definition 2.2",
    says="The last block ends within the sample.",
    reading="The blocks are numbered from 0 to floor(N/ℓ), which the text calls M - 1.",
    assume=["1 <= ell <= N"],
    integers=["ell", "N"],
    claim="ell*(floor(N/ell) + 1) <= N",
    expect="refuted",
    fault=Fault(
        "unclear text",
        "As read, Definition 2.2 has one block too many. Section 3.2 has N = ℓM, so a '- 1' may be lost in the scan.",
        repair="def2_2.blocks.repaired",
    ),
)

blocks_repaired = paper.claim(
    "def2_2.blocks.repaired",
    place="Definition 2.2",
    says="With floor(N/ℓ) blocks the last ends within the sample, and they cover at least half of it.",
    assume=["1 <= ell <= N"],
    integers=["ell", "N"],
    claim="N/2 <= ell*floor(N/ell) <= N",
    uses=[
        Let(B="floor(N/ell)"),
        Have("B >= 1 and B <= N/ell < B + 1"),
        Have("N/2 <= ell*B <= N", using=["B >= 1", "B <= N/ell < B + 1", "ell >= 1"]),
    ],
)

rho = paper.claim(
    "def2_3.rho",
    place="Definition 2.3",
    says="ρ is at most 1/400, and ρ(β/α)² is exactly that.",
    assume=["0 < alpha <= 1 <= beta"],
    let=RHO,
    claim="0 < rho <= 1/400 and rho*(beta/alpha)**2 == 1/400",
)

MULTIPLIER, ISOMETRY, MEDIAN_BELOW, MEDIAN_ABOVE = in_event("D", "u0")
TWO = [IN_L2, "f in U", "g in U"]
DIFFERENCE = [basics.on_midpoints.at(K="F"), risks.distance.at(K="U"), basics.difference_in.at(K="U")]

multiplier = paper.claim(
    "def2_3.multiplier",
    place="Definition 2.3, first part",
    says="On the event A, the sample gets the correlation with each midpoint nearly right.",
    assume=[MULTIPLIER, "u in U"],
    let=U,
    claim="abs(emp_corr(D, N, Y, u0, u) - corr(P, Y, u0, u)) <= rho*max(r**2, dist(P, u, u0)**2)",
    uses=[Unfold("multiplier_within")],
)

isometry = paper.claim(
    "def2_3.isometry",
    place="Definition 2.3, second part",
    says="On the event A, the sample hides little of the squared distance of a distant pair.",
    assume=[*TWO, "dist(P, f, g) >= r", "squares_above(P, differences(U), D, N, r, c)"],
    let=U,
    claim="emp_square(D, N, f - g) >= c*dist(P, f, g)**2",
    uses=[
        *DIFFERENCE,
        Have("l2(P, f - g) >= r"),
        Have("emp_square(D, N, f - g) >= c*l2(P, f - g)**2", by=[Unfold("squares_above")], at=["f - g"]),
    ],
)

median_below = paper.claim(
    "def2_3.median_below",
    place="Definition 2.3, third part",
    says="On the event A, the median of means of a distant pair is at least α times its distance.",
    assume=[*TWO, "dist(P, f, g) >= r", MEDIAN_BELOW],
    let=U,
    claim="med(D, N, ell, f - g) >= alpha*dist(P, f, g)",
    uses=[
        *DIFFERENCE,
        Have("l2(P, f - g) >= r"),
        Have("med(D, N, ell, f - g) >= alpha*l2(P, f - g)", by=[Unfold("medians_above")], at=["f - g"]),
    ],
)

median_above = paper.claim(
    "def2_3.median_above",
    place="Definition 2.3, third part",
    says="On the event A, the median of means of a pair is at most β times its distance, or βr if that is more.",
    assume=[*TWO, MEDIAN_ABOVE],
    let=U,
    claim="med(D, N, ell, f - g) <= beta*max(dist(P, f, g), r)",
    uses=[
        *DIFFERENCE,
        Have("med(D, N, ell, f - g) <= beta*max(l2(P, f - g), r)", by=[Unfold("medians_below")], at=["f - g"]),
    ],
)

SCREENED = {"fhat": "erm(D, N, Y, F)", "V": "screened(D, N, Y, F, ell, s, kappa)"}
SCREENS = ["1 <= ell <= N", "defined(fhat)"]
PASSES = "emp_risk(D, N, Y, f) <= emp_risk(D, N, Y, fhat) + max(3*s**2, kappa*med(D, N, ell, f - fhat)**2)"

tested = paper.claim(
    "def2_4.tested",
    place="(2.3)",
    says="The test (2.3) can be applied to each member of F.",
    assume=SCREENS,
    let=SCREENED,
    claim="defined(V)",
    uses=[
        Have(
            "all(emp_risk(D, N, Y, fhat) <= emp_risk(D, N, Y, f) and med(D, N, ell, f - fhat) >= 0 for f in F)",
            by=[risks.erm_least.at(K="F"), medians.sign.at(h="f - fhat")],
        ),
        Unfold("screened"),
    ],
)

kept = paper.claim(
    "def2_4.kept",
    place="(2.3)",
    says="A function that passes the test (2.3) is in V.",
    assume=["defined(V)", "f in F", PASSES],
    let=SCREENED,
    claim="f in V",
    uses=[Unfold("screened")],
)

passed = paper.claim(
    "def2_4.passed",
    place="(2.3)",
    says="A member of V is in F and passes the test (2.3).",
    assume=["f in V"],
    let=SCREENED,
    claim=f"f in F and {PASSES}",
    uses=[Unfold("screened")],
)

screened = paper.claim(
    "def2_4.screened",
    place="(2.3)",
    says="V is a subset of F that holds the empirical minimiser.",
    assume=SCREENS,
    let=SCREENED,
    claim="subset(V, F) and fhat in V",
    uses=[
        tested,
        risks.erm_in.at(K="F"),
        risks.erm_least.at(K="F", f="fhat"),
        medians.sign.at(h="fhat - fhat"),
        kept.at(f="fhat"),
        Have("all(f in F for f in V)", by=[passed]),
        Unfold("subset"),
    ],
)

midpoints_of_screened = paper.claim(
    "def2_4.midpoints",
    place="before Lemma 2.1",
    says="W is a subset of U, so w* is in U.",
    assume=[*SCREENS, "defined(best(P, Y, W))"],
    spare=["defined(V)"],
    let={**U, **SCREENED, "W": "midpoints(V)"},
    claim="subset(W, U) and best(P, Y, W) in U",
    uses=[
        screened,
        basics.monotone.at(K="F"),
        risks.best_in.at(K="W"),
        basics.inclusion.at(f="best(P, Y, W)", V="W", K="U"),
    ],
)
