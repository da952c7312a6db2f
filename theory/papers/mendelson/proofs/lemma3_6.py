"""The steps behind Lemma 3.6."""

from theory import Fault, Have, Let, Pointwise, Unfold
from theory.papers.mendelson.definitions import paper
from theory.papers.mendelson.proofs import sec3
from theory.papers.mendelson.statements import lemma_3_6
from theory.papers.mendelson.statements.lemma_3_6 import SMALL_BALL, WINDOW
from theory.papers.textbook import norms, truncation

INSIDE = "lower <= abs(f(P)) <= upper"

chance = paper.claim(
    "lemma3_6.chance",
    place="proof of Lemma 3.6",
    says="The window A has probability at least 1 - (1 + δ/3)ε.",
    assume=[*SMALL_BALL, "kappa0 > 0"],
    let=WINDOW,
    claim=f"Pr({INSIDE}) >= 1 - (1 + delta/3)*epsilon",
    expect="refuted",
    fault=Fault(
        "gap",
        "The proof of Lemma 3.6 takes ε for the chance of a small value, where (1.4) makes it that of a large one. The "
        "lemma itself is true.",
        repair="lemma3_6.chance.repaired",
        wording="Bound the probability of the window from below by (1 - δ/9)ε.",
    ),
)

selectors = paper.claim(
    "lemma3_6.selectors",
    place="proof of Lemma 3.6",
    says="Two excesses of a share δ/3 come to at most a share δ.",
    assume=["0 < delta < 1"],
    claim="(1 + delta/3)**2 <= 1 + delta",
)

chance_repaired = paper.claim(
    "lemma3_6.chance.repaired",
    place="proof of Lemma 3.6",
    says="The window has probability at least (1 - δ/9)ε.",
    assume=SMALL_BALL,
    spare=["delta < 1"],
    let=WINDOW,
    constants={"c": "9"},
    too_tight={"c": "9.1"},
    claim=f"Pr({INSIDE}) >= (1 - delta/c)*epsilon",
    uses=[
        sec3.second_moment,
        Let(tau="3/sqrt(delta*epsilon)"),
        Have("tau > 0 and 1/tau**2 == delta*epsilon/9", using=["delta > 0", "epsilon > 0"]),
        norms.markov.at(X="f(P)", q=2, B="l2(P, f)"),
        Have("Pr(abs(f(P)) >= lower) >= epsilon", by=[Unfold("chance_from")]),
        Pointwise(f"E(1 if {INSIDE} else 0) >= E(1 if abs(f(P)) >= lower else 0) - E(1 if abs(f(P)) > upper else 0)"),
    ],
)

lemma_3_6.printed.derive(
    [
        chance_repaired,
        Let(p="(1 - delta/9)*epsilon", d="8*delta/9"),
        Have(
            "p > 0 and (1 - d)*p*N >= (1 - delta)*epsilon*N and d**2*p*N/2 >= c1*delta**2*epsilon*N",
            using=["0 < delta < 1", "epsilon > 0", "N >= 1"],
        ),
        truncation.many.at(n="N", A="{x for x in vectors if lower <= abs(f(x)) <= upper}"),
        Unfold("count_between"),
    ],
    too_tight={"c1": "1/2"},
)
