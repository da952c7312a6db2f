"""Lemma 2.7."""

from theory.papers.mendelson.definitions import IN_L2, MINIMISERS, RHO, U, in_event, paper

# What Definition 2.3 asks of its parameters. Equality is allowed too.
PARAMETERS = [IN_L2, "r > 0", "1 <= ell <= N", "0 < alpha <= 1 <= beta"]


def gap(u: str, u0: str) -> str:
    """By how much the sample D understates the excess risk of u over u0."""
    return f"risk(P, Y, {u}) - risk(P, Y, {u0}) - (emp_risk(D, N, Y, {u}) - emp_risk(D, N, Y, {u0}))"


printed = paper.claim(
    "lemma2_7",
    place="Lemma 2.7, (2.5)",
    says="On the event A at h*, the sample understates no excess risk in K by much.",
    reading=f"The quadratic term in the first display of the proof is illegible; it is read as one-sided. {MINIMISERS}",
    assume=[*PARAMETERS, "subset(K, U)", "h in K", *in_event("D", "hstar")],
    let={**U, **RHO, "hstar": "best(P, Y, K)"},
    claim=f"{gap('h', 'hstar')} <= 3*max(r**2, rho*dist(P, h, hstar)**2)",
)

MULTIPLIER, ISOMETRY, MEDIAN_BELOW, MEDIAN_ABOVE = in_event("D", "u0")
TWO_MIDPOINTS = [IN_L2, "u0 in U", "u in U", "N >= 1"]

sharp = paper.claim(
    "lemma2_7.sharp",
    place="Lemma 2.7",
    says="Lemma 2.7 holds with (1 + 2ρ)r² in place of 3r², and its centre need not be a minimiser.",
    assume=[*TWO_MIDPOINTS, "r > 0", MULTIPLIER, ISOMETRY],
    let=U,
    claim=f"{gap('u', 'u0')} <= max((1 + 2*rho)*r**2, 3*rho*dist(P, u, u0)**2)",
)
