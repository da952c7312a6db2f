"""Definitions 2.2 to 2.4: the event A and the procedure, unfolded into what each says of given functions."""

from theory import Fault, Have, Let
from theory.papers.mendelson.definitions import RHO, U, paper
from theory.papers.mendelson.proofs import basics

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

TWO = ["compact(P, K)", "member(f, K)", "member(g, K)", "r > 0"]

multiplier = paper.argued(
    "def2_3.multiplier",
    place="Definition 2.3, first part",
    says="The largest relative deviation of the multiplier process bounds it at each midpoint.",
    assume=["compact(P, F)", "member(u0, U)", "member(u, U)", "r > 0"],
    let=U,
    claim="abs(emp_corr(D, u0, u) - corr(P, u0, u)) <= deviation(P, F, D, u0, r)*max(r**2, dist(P, u, u0)**2)",
    proof="It is a supremum over u.",
)

isometry = paper.argued(
    "def2_3.isometry",
    place="Definition 2.3, second part",
    says="The least ratio of an empirical square to its mean bounds that of each distant pair.",
    assume=[*TWO, "dist(P, f, g) >= r"],
    claim="emp_square(D, f, g) >= least_ratio(P, differences(K), D, r)*dist(P, f, g)**2",
    proof="It is an infimum over differences, of which f - g is one.",
)

median_below = paper.argued(
    "def2_3.median_below",
    place="Definition 2.3, third part",
    says="The least ratio of a median of means to the distance bounds that of each distant pair.",
    assume=[*TWO, "dist(P, f, g) >= r"],
    claim="med(D, ell, f, g) >= least_median(P, differences(K), D, ell, r)*dist(P, f, g)",
    proof="It is an infimum over differences, of which f - g is one.",
)

median_above = paper.argued(
    "def2_3.median_above",
    place="Definition 2.3, third part",
    says="The largest ratio of a median of means to the distance, or to r, bounds that of each pair.",
    assume=TWO,
    claim="0 <= med(D, ell, f, g) <= largest_median(P, differences(K), D, ell, r)*max(dist(P, f, g), r)",
    proof="It is a supremum over differences, of which f - g is one.",
)

subclass = paper.argued(
    "def2_3.subclass",
    place="section 4",
    says="The bounds on empirical squares and on medians pass to a subclass.",
    assume=["compact(P, K)", "subset(V, K)", "r > 0"],
    claim="least_ratio(P, V, D, r) >= min(1, least_ratio(P, K, D, r))"
    " and least_median(P, V, D, ell, r) >= min(1, least_median(P, K, D, ell, r))"
    " and largest_median(P, V, D, ell, r) <= largest_median(P, K, D, ell, r)",
    proof="An infimum over fewer functions is larger, or is 1 if none is left; a supremum is smaller.",
)

SCREENED = {"fhat": "erm(D, F)", "V": "screened(D, F, ell, s, kappa)"}
PASSES = "emp_risk(D, f) <= emp_risk(D, fhat) + max(3*s**2, kappa*med(D, ell, f, fhat)**2)"

screened = paper.argued(
    "def2_4.screened",
    place="(2.3)",
    says="V is a compact subset of F that holds the empirical minimiser.",
    assume=["compact(P, F)"],
    let=SCREENED,
    claim="compact(P, V) and subset(V, F) and member(fhat, V)",
    proof="Both sides of (2.3) are continuous in f, and the slack is not negative.",
)

kept = paper.argued(
    "def2_4.kept",
    place="(2.3)",
    says="A function that passes the test (2.3) is in V.",
    assume=["compact(P, F)", "member(f, F)", PASSES],
    let=SCREENED,
    claim="member(f, V)",
    proof="By definition.",
)

passed = paper.argued(
    "def2_4.passed",
    place="(2.3)",
    says="A member of V passes the test (2.3).",
    assume=["compact(P, F)", "member(f, V)"],
    let=SCREENED,
    claim=PASSES,
    proof="By definition.",
)

midpoints_of_screened = paper.claim(
    "def2_4.midpoints",
    place="before Lemma 2.1",
    says="W is a compact subset of U, so w* is in U.",
    assume=["compact(P, F)"],
    let={**U, "V": SCREENED["V"], "W": "midpoints(V)"},
    claim="compact(P, W) and subset(W, U) and member(best(P, W), U)",
    uses=[
        screened,
        basics.midpoints.at(K="V"),
        basics.monotone.at(K="F"),
        basics.best_in.at(K="W"),
        Let(wstar="best(P, W)"),
        basics.inclusion.at(f="wstar", V="W", K="U"),
    ],
)
