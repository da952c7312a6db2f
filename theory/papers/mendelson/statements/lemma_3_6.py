"""Lemma 3.6. The paper's variable Z is f(P) here, and its copies are the values of f on a sample."""

from theory import Exists
from theory.papers.mendelson.definitions import paper

paper.define(
    "count_between(D, N, f, a, b)",
    "sum(1 for i in range(N) if a <= abs(f(D[i])) <= b)",
    says="the number of points of D at which |f| is between a and b",
    latex=r"\lvert \{ i \le #2 : #4 \le \lvert #3({#1}_i) \rvert \le #5 \} \rvert",
)

SMALL_BALL = ["epsilon > 0", "chance_from(P, f, lower) >= epsilon", "0 < delta < 1"]
WINDOW = {"lower": "kappa0*l2(P, f)", "upper": "3/sqrt(delta*epsilon)*l2(P, f)"}

printed = paper.claim(
    "lemma3_6",
    place="Lemma 3.6",
    says="Nearly a share ε of N copies lie in a window of the order of ‖f‖.",
    assume=["iid(Z, N, P)", *SMALL_BALL, "N >= 1"],
    exists={"c1": Exists(value="1/3"), "c2": Exists(value="3")},
    let={"lower": WINDOW["lower"], "upper": "c2/sqrt(delta*epsilon)*l2(P, f)"},
    claim="count_between(Z, N, f, lower, upper) >= (1 - delta)*epsilon*N",
    failure="2*exp(-c1*delta**2*epsilon*N)",
)
