"""Counterexamples that concern Lemma 3.6 or its proof."""

from theory import Have, Unfold, Witness
from theory.papers.mendelson.definitions import paper
from theory.papers.mendelson.proofs import lemma3_6

quarter = paper.claim(
    "model.quarter",
    place="a counterexample to the proof of Lemma 3.6",
    says="A random point can have length 1 with probability 1/4, and else length 0.",
    constructs=["P"],
    claim="E(norm(P)**2) == 1/4 and Pr(norm(P) >= 1/2) == 1/4",
    example={"P": {(0,): "3/4", (1,): "1/4"}},
)

lemma3_6.chance.refute(
    Witness(
        {"P": "P", "f": "[norm(x) for x in vectors]", "kappa0": 1, "epsilon": "1/4", "delta": "1/2"},
        model="f is 1 with probability 1/4, and else 0. The window has probability 1/4, against a claimed 17/24.",
        within=quarter,
        uses=[
            Have("l2(P, f) == 1/2", by=[Unfold("l2")]),
            Have("Pr(abs(f(P)) >= lower) == 1/4"),
            Have("chance_from(P, f, lower) >= epsilon", by=[Unfold("chance_from")]),
            Have(f"Pr({lemma3_6.INSIDE}) <= Pr(abs(f(P)) >= lower)"),
        ],
    )
)
