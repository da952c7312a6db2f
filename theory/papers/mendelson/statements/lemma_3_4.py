"""Lemma 3.4. The paper's variable Z is f(P) here, and its copies are the values of f on a sample."""

from theory import Exists
from theory.papers.mendelson.definitions import paper

paper.define(
    "mean_abs(D, ell, f)",
    "sum(abs(f(D[i])) for i in range(ell))/ell",
    says="the mean of |f| over the first ℓ points of D",
    latex=r"P_{#1, #2} \lvert #3 \rvert",
)

EQUIVALENCE = ["q > 2", "L >= 1", "lp_norm(P, f, q) <= L*l2(P, f)"]
RATIO = "L**(-q/(q - 2))"

printed = paper.claim(
    "lemma3_4",
    place="Lemma 3.4",
    says="A short average of copies of |f| is at least κ₀‖f‖ with probability 3/4.",
    reading="The last sum of the proof runs to N in the scan; it is ℓ.",
    assume=["iid(Z, ell, P)", *EQUIVALENCE],
    let={"a": RATIO},
    exists={"ell": Exists(["q", "L"], "ceil(16/a**2)"), "kappa0": Exists(["q", "L"], "a/2")},
    claim="mean_abs(Z, ell, f) >= kappa0*l2(P, f)",
    failure="1/4",
)
