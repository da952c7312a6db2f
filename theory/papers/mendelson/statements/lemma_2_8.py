"""Lemma 2.8."""

from theory.papers.mendelson.definitions import FSTAR, MINIMISERS, RHO, U, in_event, paper
from theory.papers.mendelson.statements.lemma_2_7 import PARAMETERS

A_FSTAR = in_event("D", "fstar")
PRINTED_SLACK = {
    **U,
    **FSTAR,
    **RHO,
    "fhat": "erm(D, N, Y, F)",
    "kappa": "3*rho/alpha**2",
    "V": "screened(D, N, Y, F, ell, r, kappa)",
    "d": "diameter(P, V)",
}

printed = paper.claim(
    "lemma2_8",
    place="Lemma 2.8, part 2",
    says="On the event A at f*, each member of V is nearly optimal.",
    reading=f"Part 1 is lemma2_8.fstar. {MINIMISERS} That the diameter d of V is finite is proved.",
    assume=[*PARAMETERS, *A_FSTAR, "defined(fhat)", "v in V"],
    let=PRINTED_SLACK,
    constants={"c": "6"},
    claim="risk(P, Y, v) - risk(P, Y, fstar) <= c*max(r**2, d**2/400)",
)

part_1 = paper.claim(
    "lemma2_8.fstar",
    place="Lemma 2.8, part 1",
    says="On the event A at f*, the screening keeps f*.",
    assume=[*PARAMETERS, *A_FSTAR.without_median_above, "defined(fhat)"],
    let=PRINTED_SLACK,
    claim="fstar in V",
)
