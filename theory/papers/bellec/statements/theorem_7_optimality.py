"""The lower bound quoted after Theorem 7, and the remark that (20) cannot be improved."""

from theory import Exists, Fault
from theory.papers.bellec.definitions import paper

RATE = "min(sigma**2*rank(U)/n, sigma*R*sqrt(log(1 + e*M*sigma/(R*sqrt(n)))/n))"
LOWER_SETTING = ["M >= 2", "n >= 1", "sigma > 0", "R > 0"]

printed = paper.claim(
    "sec3.lower",
    place="the lower bound after Theorem 7",
    says="The quoted minimax lower bound, from which the paper concludes that (20) cannot be improved.",
    reading="The design has normalised columns, as in this section, and is not 0. Taken to the letter, the quotation "
    "is met by the design 0, but then says nothing about Theorem 7.",
    restriction="False as quoted, and only if the design is read as non-zero with normalised columns. The source was "
    "not seen.",
    assume=[*LOWER_SETTING, "log(1 + e*M/sqrt(n)) <= C_0*sqrt(n)"],
    integers=["M", "n"],
    exists={"C_0": Exists()},
    let={"U": "quoted_design(n, M, sigma, R)"},
    claim=f"minimax(signed_list(U, R), sigma) >= {RATE}/C_0",
    expect="refuted",
    fault=Fault(
        "side condition",
        "The minimax lower bound quoted after Theorem 7 lacks the term R² in its minimum. For very small R no non-zero "
        "design with normalised columns meets it, so the remark that (20) cannot be improved has the same limit.",
        repair="sec3.lower.repaired",
        wording="Add R² to the minimum in the lower bound, and limit the remark on optimality to the range where R² is "
        "not the least term.",
    ),
)

repaired = paper.claim(
    "sec3.lower.repaired",
    place="the lower bound after Theorem 7",
    says="With R² in the minimum, some normalised design meets the quoted minimax lower bound.",
    reading="The quotation leaves the rank free, so a design of rank one will do. Larger ranks are not checked here.",
    restriction="Shown for a design of rank one only, whose rate is at most σ²/n. It does not rescue the claim of "
    "minimax optimality.",
    assume=LOWER_SETTING,
    integers=["M", "n"],
    exists={"C_0": Exists(value="7")},
    let={"U": "ones(n, M)", "rate": RATE},
    claim="minimax(signed_list(U, R), sigma) >= min(rate, R**2)/C_0",
)
