"""Lemma 3.6."""

from theory import Exists
from theory.papers.mendelson.definitions import paper

SMALL_BALL = ["in_L(Z, 2)", "eps > 0", "chance_from(Z, lower) >= eps", "0 < delta < 1"]
WINDOW = {"lower": "kappa0*norm(Z, 2)", "upper": "3/sqrt(delta*eps)*norm(Z, 2)"}

printed = paper.claim(
    "lemma3_6",
    place="Lemma 3.6",
    says="Nearly a share ε of N copies lie in a window of the order of ‖Z‖.",
    assume=[*SMALL_BALL, "N >= 1"],
    integers=["N"],
    exists={"c1": Exists(value="1/3"), "c2": Exists(value="3")},
    let={"lower": WINDOW["lower"], "upper": "c2/sqrt(delta*eps)*norm(Z, 2)"},
    claim="count_between(Z, N, lower, upper) >= (1 - delta)*eps*N",
    failure="2*exp(-c1*delta**2*eps*N)",
)
