"""Lemma 2.7."""

from theory.papers.mendelson.definitions import COMPACT_ONLY, COMPACTNESS, RHO, U, in_event, paper

PARAMETERS = ["compact(P, F)", "r > 0", "0 < alpha <= 1 <= beta"]

printed = paper.claim(
    "lemma2_7",
    place="Lemma 2.7, (2.5)",
    says="On the event A at h*, the sample understates no excess risk in K by much.",
    reading="The quadratic term in the first display of the proof is illegible; it is read as one-sided. "
    f"{COMPACTNESS}",
    restriction=COMPACT_ONLY,
    assume=[*PARAMETERS, "compact(P, K)", "subset(K, U)", "member(h, K)", *in_event("D", "hstar")],
    let={**U, **RHO, "hstar": "best(P, K)"},
    claim="risk(P, h) - risk(P, hstar) - (emp_risk(D, h) - emp_risk(D, hstar)) <= 3*max(r**2, rho*dist(P, h, "
    "hstar)**2)",
)

GAP = "risk(P, u) - risk(P, u0) - (emp_risk(D, u) - emp_risk(D, u0))"
MULTIPLIER, ISOMETRY, MEDIAN_BELOW, MEDIAN_ABOVE = in_event("D", "u0")
TWO_MIDPOINTS = ["compact(P, F)", "member(u0, U)", "member(u, U)", "r > 0"]

sharp = paper.claim(
    "lemma2_7.sharp",
    place="Lemma 2.7",
    says="Lemma 2.7 holds with (1 + 2ρ)r² in place of 3r², and its centre need not be a minimiser.",
    restriction=COMPACT_ONLY,
    assume=[*TWO_MIDPOINTS, MULTIPLIER, ISOMETRY],
    let=U,
    claim=f"{GAP} <= max((1 + 2*rho)*r**2, 3*rho*dist(P, u, u0)**2)",
)
