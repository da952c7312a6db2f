"""Theorem 4.1."""

from theory import Exists, Fault
from theory.papers.mendelson.definitions import FSTAR, SAMPLES, TOLD_THE_NOISE, H, paper, procedure
from theory.papers.mendelson.statements import equation_4_1, theorem_4_2
from theory.papers.mendelson.statements.equation_4_1 import TUNING
from theory.papers.mendelson.statements.theorem_1_10 import ANY_PROCEDURE, EXCESS

SIZE = {"M": "count(F)"}
RATE = "delta**(-2/q)*log(2/delta)*noise(P, fstar, q)**2*log(M)/N"
STATEMENT = {
    "integers": ["N"],
    "let": {**H, **FSTAR, **SAMPLES, **SIZE},
    "claim": f"{EXCESS} <= c1*{RATE}",
    "failure": "delta",
    "expect": "refuted",
}
SUBGAUSSIAN = ["compact(P, F)", "subgaussian(P, span(F), L)"]
NOISE = ["q > 2", "target_in(P, q)"]
HYPOTHESES = [*SUBGAUSSIAN, "finite(F)", "L >= 1", *NOISE, "N >= 1", "0 < delta < 1"]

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

DICTIONARY = ["finite(F)", "M >= 2", "L >= 1"]

# All that the proof needs, and what Theorem 4.1 and Corollary 1.12 have in common.
SUBGAUSSIAN_DIFFERENCES = "subgaussian(P, differences(H), L)"
ON_DIFFERENCES = ["compact(P, F)", SUBGAUSSIAN_DIFFERENCES]
LOCAL = {**H, **SIZE, "K": "ball(P, star(shifted(U, u0)), r)"}

# b0, b1 and b2 are the constants of Theorem 4.2. Its w^2 and u^2 are w2 delta^(-2/q) and u2 log(2/delta).
QUOTED = {
    "b0": theorem_4_2.printed.constant("c0"),
    "b1": theorem_4_2.printed.constant("c1"),
    "b2": theorem_4_2.printed.constant("c2"),
    "w2": "1 + 8*b0",
    "u2": "2 + 36/b1",
}
FACTOR = "delta**(-2/q)*log(2/delta)*log(M)"

multiplier = paper.claim(
    "thm4_1.multiplier",
    place="proof of Theorem 4.1",
    says="The multiplier part of A holds at a radius set by the noise level σ at the centre. This pays for r_0 too.",
    assume=[
        *ON_DIFFERENCES,
        *DICTIONARY,
        "q > 2",
        "member(u0, U)",
        "residual_in(P, u0, q)",
        "noise(P, u0, q) <= sigma",
        "N >= 1",
        "0 < delta < 1",
        "rho > 0",
        "r > 0",
        f"N*rho**2*r**2 >= c*({FACTOR})*sigma**2",
    ],
    integers=["N"],
    let={**LOCAL, **QUOTED, "p": "2*q/(q - 2)"},
    exists={"c": Exists(["q", "L"], "L**2*(80*b2**2*w2*u2 + 18*p)")},
    claim="deviation(P, F, sample(P, N, 1), u0, r) <= rho",
    failure="delta",
)

# The constants of section 4 at q = 4, where norm equivalence holds with 2 L.
BORROWED = {
    "length": equation_4_1.norms.constant("ell", q=4, L="2*L"),
    "zeta": equation_4_1.norms.constant("zeta", q=4, L="2*L"),
    "c0": equation_4_1.norms.constant("c0", q=4, L="2*L"),
    "c": multiplier.constant("c"),
    "a": "(2*L)**(-4/(4 - 2))",
    **{name: TUNING[name] for name in ("alpha", "beta", "rho")},
    "kappa": "3*rho/alpha**2",
    "growth": "1 + 2*L*sqrt(q)",
}
SETTING = {**H, **FSTAR, **SAMPLES, **SIZE, **BORROWED, **procedure("r", "kappa")}
CONSTANTS = {
    "ell": Exists(["L"], "length"),
    "c1": Exists(["q", "L"], "12*c*growth**2/rho**2"),
    "c2": Exists(["L"], "ell + 3/c0 + 160*L**2/zeta**2"),
}
LARGE_SAMPLE = ["0 < delta < 1", "N >= c2*(log(M) + log(2/delta))", "r > 0", f"r**2 >= c1*{RATE}"]
EXAMPLE = {"q": "4", "L": "1", "delta": "1/2", "M": "2", "noise(P, fstar, q)": "0", "r": "1", "N": "10**30"}
CONCLUSION = {
    "integers": ["N"],
    "example": EXAMPLE,
    "constants": {"sharp": "2"},
    "too_tight": {"sharp": "1.9"},
    "spare": ["0 < delta"],
    "claim": "risk(P, wtilde) - risk(P, fstar) <= (1 + sharp*rho)*r**2",
    "failure": "delta",
}
TOLD = "The procedure is told r_U, as in Definition 2.4. Each of the two samples has N points."

repaired = paper.claim(
    "thm4_1.repaired",
    place="Theorem 4.1",
    says="Once N ≥ c₂(log M + log(2/δ)), the paper's procedure has excess risk at most (1 + 2ρ)r_U², for any r_U > 0 "
    "whose square is at least the printed bound.",
    reading=TOLD,
    restriction=TOLD_THE_NOISE,
    assume=[*SUBGAUSSIAN, *DICTIONARY, *NOISE, *LARGE_SAMPLE],
    exists=CONSTANTS,
    let=SETTING,
    **CONCLUSION,
)

PLACE = "repair of Theorem 4.1"
RESIDUAL = ["q > 2", "residual_in(P, fstar, q)"]

on_differences = paper.claim(
    "thm4_1.on_differences",
    place=PLACE,
    says="The repaired Theorem 4.1 needs only that H - H is subgaussian and that the noise level at f* is finite.",
    assume=[*ON_DIFFERENCES, *DICTIONARY, *RESIDUAL, *LARGE_SAMPLE],
    exists=CONSTANTS,
    let=SETTING,
    **CONCLUSION,
)
