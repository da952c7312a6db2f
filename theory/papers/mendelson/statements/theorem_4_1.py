"""Theorem 4.1."""

from theory import Exists, Fault
from theory.papers.mendelson.definitions import FSTAR, IN_L2, MINIMISERS, TWO_SAMPLES, H, paper, procedure
from theory.papers.mendelson.statements.theorem_1_10 import ANY_PROCEDURE, EXCESS, RUNS

RATE = "delta**(-2/q)*log(2/delta)*noise(P, Y, fstar, q)**2*log(M)/N"
STATEMENT = {"let": {**H, **FSTAR}, "claim": f"{EXCESS} <= c1*{RATE}", "failure": "delta", "expect": "refuted"}
SUBGAUSSIAN = [IN_L2, "at_most(F, M)", "L >= 1", "subgaussian(P, span(F), L)"]
NOISE = ["q > 2", "in_L(P, Y, q)", "defined(fstar)"]
HYPOTHESES = [*SUBGAUSSIAN, *NOISE, TWO_SAMPLES, "N >= 1", "0 < delta < 1"]

printed = paper.claim(
    "thm4_1",
    place="Theorem 4.1",
    says="For a subgaussian finite dictionary, the excess risk is of order δ^(-2/q)·log(2/δ)·(noise level)²·log(M)/N.",
    reading=f"The display is scattered in the scan; the witness is the same for any power of δ. {ANY_PROCEDURE}",
    assume=HYPOTHESES,
    exists=dict.fromkeys(["c1", "Psi"], Exists(["q", "L"])),
    fault=Fault(
        "side condition",
        "Theorem 4.1 states no condition on N, and on a few points no procedure is exact often enough when Y is in F. "
        "N ≥ c(log M + log(2/δ)) is enough.",
        repair="thm4_1.repaired",
        follows="thm4_1.log_M_alone",
    ),
    **STATEMENT,
)

log_m_alone = paper.claim(
    "thm4_1.log_M_alone",
    place="Theorem 4.1, with N ≥ c·log M",
    says="Theorem 4.1, under the condition N ≥ c·log M that its proof assumes.",
    assume=[*HYPOTHESES, "N >= c2*log(M)"],
    exists=dict.fromkeys(["c1", "c2", "Psi"], Exists(["q", "L"])),
    **STATEMENT,
    fault=Fault(
        "side condition",
        "Theorem 4.1 needs a condition on N that involves δ: even with the N ≥ c·log M that its proof assumes, no "
        "procedure is exact often enough when Y is in F. The proof drops the exponential term from the probability of "
        "Theorem 1.10.",
        repair="thm4_1.repaired",
        wording="Assume N ≥ c(log M + log(2/δ)) in Theorem 4.1, and say that the procedure is given the noise level.",
    ),
)

SUBGAUSSIAN_DIFFERENCES = "subgaussian(P, differences(H), L)"
TOLD_THE_NOISE = "Unlike the procedure in the statement refuted, this one is told the noise level."
TOLD = f"The procedure is told r_U, as in Definition 2.4. Each of the two samples has N points. {MINIMISERS}"

# The constants of section 4 at q = 4, where norm equivalence holds with 2 L.
SETTING = {
    **H,
    **FSTAR,
    "a": "(2*L)**(-4/(4 - 2))",
    "rho": "(a/400)**2",
    "kappa": "3/100**2",
    **procedure("r", "kappa", "Z", "Z2"),
}
BLOCKS = {"ell": Exists(["L"], "ceil(16/a**2)")}
RUN = ["M >= 2", TWO_SAMPLES, *RUNS[1:], "0 < delta < 1", "r > 0"]
LARGE_SAMPLE = ["N >= c2*(log(M) + log(2/delta))", f"r**2 >= c1*{RATE}"]
CONCLUSION = {"claim": "risk(P, Y, wtilde) - risk(P, Y, fstar) <= (1 + 2*rho)*r**2", "failure": "delta"}

repaired = paper.argued(
    "thm4_1.repaired",
    place="Theorem 4.1",
    says="Once N ≥ c₂(log M + log(2/δ)), the paper's procedure has excess risk at most (1 + 2ρ)r_U², for any r_U > 0 "
    "whose square is at least the printed bound.",
    reading=TOLD,
    restriction=TOLD_THE_NOISE,
    assume=[*SUBGAUSSIAN, *NOISE, *RUN, *LARGE_SAMPLE],
    exists={**BLOCKS, "c1": Exists(["q", "L"]), "c2": Exists(["L"])},
    let=SETTING,
    proof="H - H lies in M⁸ discs, so sec4.norms applies. Theorem 4.2, Chebyshev's inequality and the repaired Lemma "
    "1.7 give the multiplier part of A at f* and at w*, whose risk is no greater. Then thm2_5.sharp applies.",
    **CONCLUSION,
)
