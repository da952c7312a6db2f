"""Lemma 2.8."""

from theory.papers.mendelson.definitions import COMPACT_ONLY, COMPACTNESS, FSTAR, RHO, U, in_event, paper
from theory.papers.mendelson.statements.lemma_2_7 import PARAMETERS

# Lemma 2.8. Its two steps allow any slack max(3 s^2, kappa Med^2); the paper has s = r and kappa = 3 rho / alpha^2.
A_FSTAR = in_event("D", "fstar")
PRINTED_SLACK = {
    **U,
    **FSTAR,
    **RHO,
    "kappa": "3*rho/alpha**2",
    "V": "screened(D, F, ell, r, kappa)",
    "d": "diameter(P, V)",
}

printed = paper.claim(
    "lemma2_8",
    place="Lemma 2.8, part 2",
    says="On the event A at f*, each member of V is nearly optimal.",
    reading=f"Part 1 is lemma2_8.fstar. {COMPACTNESS}",
    restriction=COMPACT_ONLY,
    assume=[*PARAMETERS, *A_FSTAR, "member(v, V)"],
    let=PRINTED_SLACK,
    constants={"c": "6"},
    claim="risk(P, v) - risk(P, fstar) <= c*max(r**2, d**2/400)",
)

part_1 = paper.claim(
    "lemma2_8.fstar",
    place="Lemma 2.8, part 1",
    says="On the event A at f*, the screening keeps f*.",
    restriction=COMPACT_ONLY,
    assume=[*PARAMETERS, *A_FSTAR.without_median_above],
    let=PRINTED_SLACK,
    claim="member(fstar, V)",
)
