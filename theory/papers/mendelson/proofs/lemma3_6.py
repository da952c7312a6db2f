"""The steps behind Lemma 3.6."""

from theory import Fault, Have, Let
from theory.papers.mendelson.definitions import paper
from theory.papers.mendelson.proofs import thm3_2
from theory.papers.mendelson.statements import lemma_3_6
from theory.papers.mendelson.statements.lemma_3_6 import SMALL_BALL, WINDOW

window = paper.argued(
    "lemma3_6.window",
    place="proof of Lemma 3.6",
    says="A value from a on is in [a, b] unless it exceeds b.",
    claim="chance_between(Z, a, b) >= chance_from(Z, a) - chance_above(Z, b)",
    proof="A union bound.",
)

chernoff = paper.cited(
    "binomial_lower_tail",
    place="proof of Lemma 3.6",
    says="A count rarely falls a share d below its mean.",
    assume=["N >= 1", "0 <= p <= chance_between(Z, a, b)", "0 < d < 1"],
    integers=["N"],
    claim="count_between(Z, N, a, b) >= (1 - d)*p*N",
    failure="exp(-d**2*p*N/2)",
    reference="Chernoff's bound",
)

chance = paper.claim(
    "lemma3_6.chance",
    place="proof of Lemma 3.6",
    says="The window A has probability at least 1 - (1 + δ/3)ε.",
    assume=[*SMALL_BALL, "kappa0 > 0"],
    let=WINDOW,
    claim="chance_between(Z, lower, upper) >= 1 - (1 + delta/3)*eps",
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
    claim="chance_between(Z, lower, upper) >= (1 - delta/c)*eps",
    uses=[thm3_2.markov.at(q=2, tau="3/sqrt(delta*eps)"), window.at(a="lower", b="upper")],
)

lemma_3_6.printed.derive(
    [
        chance_repaired,
        Let(p="(1 - delta/9)*eps", d="8*delta/9"),
        Have(
            "(1 - d)*p*N >= (1 - delta)*eps*N and d**2*p*N/2 >= c1*delta**2*eps*N",
            using=["0 < delta < 1", "eps > 0", "N >= 1"],
        ),
        chernoff.at(a="lower", b="upper"),
    ],
    too_tight={"c1": "1/2"},
)
