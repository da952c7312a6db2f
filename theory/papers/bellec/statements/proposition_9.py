"""Proposition 9. X lists the columns of Σ^(1/2), so the expectation in (25) and (26) is a width."""

from theory import Exists
from theory.papers.bellec.persistence import paper
from theory.papers.bellec.statements.proposition_5 import GAMMA, SHARP_GAMMA

DESIGN = ["standard(g)", "M >= 1", "n >= 1", "R > 0", "gamma > 0"]
DIAGONAL = "largest_norm(X, M) <= 1"
C_3 = {"c_3": Exists(depends=["gamma"], value="510/gamma**2")}
C_4 = {"c_4": Exists(depends=["gamma"], value="1/gamma**2")}
C_5 = {"c_5": Exists(depends=["gamma"], value=f"{GAMMA['gamma']}/gamma + 1/gamma**2")}
C_6 = {"c_6": Exists(depends=["gamma"], value="1/(4*gamma**2)")}
R_N, S_N = "r_n(X, M, R, n, gamma, g)", "s_n(X, M, R, n, sigma, gamma, g)"
R_CASES = f"(n > c_4*M or {R_N}**2 <= c_3*R**2/n*log(c_3*M/n)) and (n <= c_4*M or {R_N}**2 <= 0)"
S_CASES = (
    f"(n > threshold or {S_N}**2 <= c_5*R*sigma/sqrt(n)*sqrt(max(0, s_log)))"
    f" and (n <= threshold or {S_N}**2 <= c_5*sigma**2*M/n)"
)

printed = paper.claim(
    "prop9",
    place="Proposition 9",
    says="(27) and (28) hold for every Σ with diagonal at most 1, with constants that depend only on γ.",
    reading="max(0, ·) only keeps the root real in the case that does not apply; bellec.eq28 has it as printed.",
    assume=[*DESIGN, DIAGONAL, "sigma > 0"],
    integers=["M", "n"],
    exists={**C_3, **C_4, **C_5, **C_6},
    let={"threshold": "c_6*sigma**2*M**2/R**2", "s_log": "log(c_5*M*sigma/(sqrt(n)*R))"},
    claim=f"{R_CASES} and {S_CASES}",
)

R_CONSTANT = {"c": "37.9"}
S_CONSTANT = {"c_s": SHARP_GAMMA["gamma"]}
R_BOUND = f"{R_N}**2 <= c*R**2*max(1, log(e*(M/(gamma**2*n))))/(gamma**2*n)"
S_LOG = "max(1, log(e*M*sigma/(2*gamma*R*sqrt(n))))"
S_BOUND = f"{S_N}**2 <= min(sigma**2*M/(gamma**2*n), c_s/gamma*sigma*R*sqrt({S_LOG}/n))"

sharp = paper.claim(
    "prop9.sharp",
    place="Proposition 9",
    says="Proposition 9 with explicit numbers.",
    assume=[*DESIGN, DIAGONAL, "sigma > 0"],
    integers=["M", "n"],
    constants={**R_CONSTANT, **S_CONSTANT},
    claim=f"{R_BOUND} and {S_BOUND}",
)
