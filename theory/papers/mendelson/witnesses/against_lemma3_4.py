"""Counterexamples that concern Lemma 3.4 or its proof."""

from theory import Have, Let, Pointwise, Unfold, Witness
from theory.papers.mendelson.definitions import paper
from theory.papers.mendelson.proofs import basics, lemma3_4
from theory.papers.mendelson.proofs.lemma3_4 import TOTAL
from theory.papers.textbook import samples

PLACE = "a counterexample to the proof of Lemma 3.4"
TWO_VALUES = "all(f(x) == 1 or f(x) == 2 for x in vectors)"

two_values = paper.claim(
    "model.two_values",
    place=PLACE,
    says="The moments of a function that is 2 with probability s, and else 1.",
    assume=[TWO_VALUES, "Pr(f(P) == 2) == s"],
    claim="E(abs(f(P))) == 1 + s and Var(abs(f(P))) == s*(1 - s) and lp_norm(P, f, 4) <= 2*l2(P, f)",
    uses=[
        Have("f(P) == 1 or f(P) == 2", at=["P"]),
        Have("1 <= f(P) <= 2"),
        Pointwise("E(abs(f(P))) == 1 + E(1 if f(P) == 2 else 0)"),
        Pointwise("E(abs(f(P))**2) == 1 + 3*E(1 if f(P) == 2 else 0)"),
        Have("Var(abs(f(P))) == E(abs(f(P))**2) - E(abs(f(P)))**2"),
        Pointwise("E(f(P)**2) >= 1"),
        basics.norm,
        Pointwise("E(abs(f(P))**4) <= 2**4"),
        Have("lp_norm(P, f, 4) <= 2", by=[Unfold("lp", "lp_norm")]),
    ],
)

never_low = paper.claim(
    "model.never_low",
    place=PLACE,
    says="If 2 has probability 1/(2ℓ), the standardised mean is never below -1.",
    assume=[TWO_VALUES, "ell >= 1", "2*ell*s == 1", "m == 1 + s", "spread == s*(1 - s)"],
    claim="Pr((mean_abs(Z, ell, f) - m)*sqrt(ell/spread) > -11/10) == 1",
    uses=[
        Have("0 < s <= 1/2 and spread > 0"),
        Pointwise(f"{TOTAL} >= sum(1 for i in range(ell))", by=[Have("f(Z[i]) == 1 or f(Z[i]) == 2", at=["Z[i]"])]),
        Have(f"{TOTAL} >= ell"),
        Have("mean_abs(Z, ell, f) >= 1", by=[Unfold("mean_abs")], using=[f"{TOTAL} >= ell", "ell >= 1"]),
        Let(root="sqrt(ell/spread)"),
        Have("root >= 0 and s*root <= 1", using=["0 < s <= 1/2", "2*ell*s == 1", "spread == s*(1 - s)"]),
        Have("(mean_abs(Z, ell, f) - m)*root > -11/10"),
    ],
)

lemma3_4.berry_esseen.refute(
    Witness(
        {
            "P": "P",
            "Z": "Z",
            "f": "[(2 if x == p[1] else 1) for x in vectors]",
            "q": 4,
            "L": 2,
            "ell": "ell",
            "t": "-11/10",
        },
        let={"ell": "ceil(c3)", "s": "1/(2*ell)"},
        model="f is 1, or rarely 2, where how rarely is chosen after ℓ. The standardised mean is never below -1, while "
        "a normal variable is below -1.1 with probability 0.13.",
        within=samples.finite_space.at(M=2, n="ell", w="[(s if j == 1 else 1 - s) for j in integers]"),
        uses=[
            Have("ell >= 1"),
            Have("0 < s <= 1/2 and 2*ell*s == 1", using=["ell >= 1"]),
            Have("Pr(P == p[1]) == s", at=["1"]),
            Pointwise("E(1 if f(P) == 2 else 0) == E(1 if P == p[1] else 0)"),
            two_values,
            never_low.at(m="E(abs(f(P)))", spread="Var(abs(f(P)))"),
            Have("Phi(-11/10) > 1/10"),
        ],
    )
)
