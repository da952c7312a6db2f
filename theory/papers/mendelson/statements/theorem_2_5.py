"""Theorem 2.5."""

from theory.papers.mendelson.definitions import FSTAR, IN_L2, MINIMISERS, RHO, U, in_event, paper, procedure
from theory.papers.mendelson.statements.lemma_2_1 import EXCESS, conditions_of_lemma2_1
from theory.papers.mendelson.statements.lemma_2_7 import PARAMETERS

FIRST_STAGE = {**U, **FSTAR, "fhat": "erm(D1, N, Y, F)"}
SETTING = {**FIRST_STAGE, **RHO, "kappa": "3*rho/alpha**2", **procedure("r", "kappa"), "d": "diameter(P, V)"}
FIRST, SECOND = in_event("D1", "fstar"), in_event("D2", "wstar")
RUNS = ["defined(fhat)", "defined(wtilde)"]

printed = paper.claim(
    "thm2_5",
    place="Theorem 2.5",
    says="If the first sample is in A at f* and the second in A at w*, the excess risk is at most 6r².",
    reading=f"{MINIMISERS} The risk is that given both samples; the text conditions on the first only.",
    assume=[*PARAMETERS, *RUNS, *FIRST, *SECOND],
    let=SETTING,
    constants={"c": "6"},
    claim=f"{EXCESS} <= c*r**2",
)

first_part = paper.claim(
    "thm2_5.conditions",
    place="Theorem 2.5, first part",
    says="On the two events, V and W meet the conditions of Lemma 2.1 with C = 6 and θ = 1/50.",
    assume=[*PARAMETERS, "defined(fhat)", *FIRST, *SECOND.without_medians],
    let=SETTING,
    claim=" and ".join(["subset(V, F)", *conditions_of_lemma2_1("D2", "6*r**2", "1/50")]),
)

sharp = paper.claim(
    "thm2_5.sharp",
    place="Theorem 2.5",
    says="The paper's procedure has excess risk at most (1 + 2ρ)r², and ρ is at most 1/400.",
    assume=[*PARAMETERS, *RUNS, *FIRST, *SECOND.without_medians],
    let=SETTING,
    constants={"c": "2"},
    claim=f"{EXCESS} <= (1 + c*rho)*r**2",
)

# The screening below has no floor: f is kept when its empirical excess risk is at most kappa Med^2.
NO_RADIUS = {**FIRST_STAGE, **procedure("0", "kappa")}
TUNING = [IN_L2, "r > 0", "1 <= ell <= N", "alpha > 0", "rho >= 0", "kappa*alpha**2 >= 3*rho"]
NO_FLOOR = [*TUNING, "rho <= 1/400", "kappa*beta**2 <= 1/2 - 39*rho", *RUNS, *FIRST, *SECOND.without_medians]

sharp_adaptive = paper.claim(
    "thm2_5.sharp.adaptive",
    place="Theorem 2.5",
    says="With no r_U in the algorithm, the excess risk is at most 2.01r² for every slack that is allowed.",
    assume=NO_FLOOR,
    let=NO_RADIUS,
    constants={"c": "2.01"},
    claim=f"{EXCESS} <= c*r**2",
)
