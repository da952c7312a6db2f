"""Lemma 3.4."""

from theory import Exists
from theory.papers.mendelson.definitions import paper

EQUIVALENCE = ["q > 2", "L >= 1", "in_L(Z, q)", "norm(Z, q) <= L*norm(Z, 2)"]
RATIO = "L**(-q/(q - 2))"

printed = paper.claim(
    "lemma3_4",
    place="Lemma 3.4",
    says="A short average of copies of |Z| is at least κ₀‖Z‖ with probability 3/4.",
    reading="The last sum of the proof runs to N in the scan; it is ℓ.",
    assume=EQUIVALENCE,
    let={"a": RATIO},
    exists={"ell": Exists(["q", "L"], "ceil(16/a**2)"), "kappa0": Exists(["q", "L"], "a/2")},
    claim="mean_abs(Z, ell) >= kappa0*norm(Z, 2)",
    failure="1/4",
)
