"""The steps behind Lemma 2.7."""

from theory import Cases
from theory.papers.mendelson.definitions import U, paper
from theory.papers.mendelson.proofs import basics, event, risks
from theory.papers.mendelson.statements import lemma_2_7
from theory.papers.mendelson.statements.lemma_2_7 import (
    ISOMETRY,
    MEDIAN_ABOVE,
    MEDIAN_BELOW,
    MULTIPLIER,
    TWO_MIDPOINTS,
    gap,
)

IN_L2 = basics.on_midpoints.at(K="F")
EXPANDED = [
    IN_L2,
    risks.expansion.at(K="U", f="u", g="u0"),
    risks.emp_expansion.at(f="u", g="u0"),
    event.multiplier,
]
DISTANCE = risks.metric.at(K="U", f="u", g="u0")

far = paper.claim(
    "lemma2_7.far",
    place="proof of Lemma 2.7, first case",
    says="Beyond the radius, the sample understates an excess risk by at most 3ρ times the squared distance.",
    assume=[*TWO_MIDPOINTS, "r > 0", MULTIPLIER, ISOMETRY, "dist(P, u, u0) >= r"],
    let=U,
    constants={"c": "3"},
    too_tight={"c": "2.99"},
    claim=f"{gap('u', 'u0')} <= c*rho*dist(P, u, u0)**2",
    uses=[*EXPANDED, event.isometry.at(f="u", g="u0", c="1 - rho")],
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
    claim=f"{gap('u', 'u0')} <= (1 + c*rho)*r**2",
    uses=[*EXPANDED, DISTANCE],
)

lemma_2_7.sharp.derive([event.multiplier, Cases("dist(P, u, u0) >= r", then=[far], otherwise=[near])])

lemma_2_7.printed.derive(
    [
        event.rho,
        risks.best_in,
        basics.inclusion.at(f="hstar", V="K", K="U"),
        basics.inclusion.at(f="h", V="K", K="U"),
        lemma_2_7.sharp.at(u="h", u0="hstar"),
    ],
    spare=[MEDIAN_BELOW, MEDIAN_ABOVE],
)
