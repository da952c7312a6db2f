"""The steps behind Lemma 2.7."""

from theory import Cases
from theory.papers.mendelson.definitions import U, paper
from theory.papers.mendelson.proofs import basics, event
from theory.papers.mendelson.statements import lemma_2_7
from theory.papers.mendelson.statements.lemma_2_7 import (
    GAP,
    ISOMETRY,
    MEDIAN_ABOVE,
    MEDIAN_BELOW,
    MULTIPLIER,
    TWO_MIDPOINTS,
)

EXPANDED = [
    basics.midpoints.at(K="F"),
    basics.expansion.at(K="U", f="u", g="u0"),
    basics.emp_expansion.at(f="u", g="u0"),
    event.multiplier,
]

far = paper.claim(
    "lemma2_7.far",
    place="proof of Lemma 2.7, first case",
    says="Beyond the radius, the sample understates an excess risk by at most 3ρ times the squared distance.",
    assume=[*TWO_MIDPOINTS, MULTIPLIER, ISOMETRY, "dist(P, u, u0) >= r"],
    let=U,
    constants={"c": "3"},
    too_tight={"c": "2.99"},
    claim=f"{GAP} <= c*rho*dist(P, u, u0)**2",
    uses=[*EXPANDED, event.isometry.at(K="U", f="u", g="u0")],
)

near = paper.claim(
    "lemma2_7.near",
    place="proof of Lemma 2.7, second case",
    says="Within the radius, the sample understates an excess risk by at most (1 + 2ρ)r², which the paper rounds up to "
    "3r².",
    assume=[*TWO_MIDPOINTS, MULTIPLIER, "dist(P, u, u0) <= r"],
    let=U,
    constants={"c": "2"},
    too_tight={"c": "1.99"},
    claim=f"{GAP} <= (1 + c*rho)*r**2",
    uses=[*EXPANDED, basics.metric.at(K="U", f="u", g="u0")],
)

lemma_2_7.sharp.derive([Cases("dist(P, u, u0) >= r", then=[far], otherwise=[near])])

lemma_2_7.printed.derive(
    [
        event.rho,
        basics.best_in,
        basics.inclusion.at(f="hstar", V="K", K="U"),
        basics.inclusion.at(f="h", V="K", K="U"),
        lemma_2_7.sharp.at(u="h", u0="hstar"),
    ],
    spare=[MEDIAN_BELOW, MEDIAN_ABOVE],
)
