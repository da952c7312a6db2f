"""Theorem 4.1."""

from theory import Exists, Fault
from theory.papers.mendelson.definitions import FSTAR, IN_L2, TWO_SAMPLES, H, paper, procedure
from theory.papers.mendelson.statements.theorem_1_10 import ANY_PROCEDURE, EXCESS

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
        "Theorem 1.10. N ≥ c(log M + log(2/δ)) is enough, for a variant of the procedure that is not told the noise "
        "level, but our c is 5·10⁷·L¹².",
        repair="thm4_1.repaired",
        wording="Assume N ≥ c(log M + log(2/δ)) in Theorem 4.1, and run the procedure with r_U = 0, with blocks of "
        "256·L⁴ points, rounded up, and with 1/3 for 3ρ/α² in (2.3).",
    ),
)

SUBGAUSSIAN_DIFFERENCES = "subgaussian(P, differences(H), L)"

# The procedure of Definition 2.4 with r_U = 0. It depends on L, and on nothing else that the data do not show.
SETTING = {**H, **FSTAR, "ell": "ceil(256*L**4)", **procedure("0", "1/3", "Z", "Z2")}
NO_RADIUS = (
    "The procedure is that of Definition 2.4 with r_U = 0 and 1/3 for 3ρ/α², so it is not told the noise level. "
    "Each of its two samples has N points."
)
C1, C2 = "3*10**15*L**12*q**2/(q - 2)", "5*10**7*L**12"
FACTOR = "delta**(-2/q)*log(2/delta)*log(M)/N"

repaired = paper.claim(
    "thm4_1.repaired",
    place="Theorem 4.1",
    says="Theorem 4.1 holds as printed once N ≥ c₂(log M + log(2/δ)).",
    reading=NO_RADIUS,
    assume=[*SUBGAUSSIAN, *NOISE, TWO_SAMPLES, "M >= 2", "0 < delta < 1", "N >= c2*(log(M) + log(2/delta))"],
    exists={"c1": Exists(["q", "L"], C1), "c2": Exists(["L"], C2)},
    let=SETTING,
    claim=f"risk(P, Y, wtilde) - risk(P, Y, fstar) <= c1*{RATE}",
    failure="delta",
)
