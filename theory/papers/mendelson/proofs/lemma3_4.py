"""The steps behind Lemma 3.4."""

from theory import Exists, Fault, Let
from theory.papers.mendelson.definitions import paper
from theory.papers.mendelson.proofs import setting, thm3_2
from theory.papers.mendelson.statements import lemma_3_4
from theory.papers.mendelson.statements.lemma_3_4 import EQUIVALENCE, RATIO

first_moment = paper.cited(
    "markov.first_moment",
    place="(3.4)",
    says="The mean of |Z| is at least a level times the chance of reaching it.",
    assume=["q >= 1", "in_L(Z, q)"],
    claim="norm(Z, 1) >= a*chance_from(Z, a)",
    reference="Markov's inequality",
)

eq3_4 = paper.claim(
    "eq3_4",
    place="(3.4)",
    says="Norm equivalence bounds the L₁ norm from below.",
    assume=EQUIVALENCE,
    exists={"c": Exists(["q", "L"], "((1 - (1/2)**2)/L**2)**(q/(q - 2))/2")},
    claim="norm(Z, 1) >= c*norm(Z, 2)",
    uses=[
        Let(eps="((1 - (1/2)**2)/L**2)**(q/(q - 2))"),
        setting.eq1_4,
        thm3_2.nonnegative.at(q=2),
        first_moment.at(a="1/2*norm(Z, 2)"),
    ],
)

atom = paper.argued(
    "lemma3_4.atom",
    place="proof of Lemma 3.4",
    says="A law with an atom is far from the normal law.",
    assume=["in_L(Z, 2)", "norm(Z, 1) < norm(Z, 2)", "ell >= 1"],
    integers=["ell"],
    claim="normal_gap(Z, ell) >= atom(Z, ell)/2",
    proof="The tail jumps at the atom, and the normal tail is continuous.",
)

berry_esseen = paper.claim(
    "lemma3_4.berry_esseen",
    place="proof of Lemma 3.4",
    says="Once ℓ is large, depending on q and L only, the mean of |Z| is within 0.05 of a normal law.",
    assume=[*EQUIVALENCE, "norm(Z, 1) < norm(Z, 2)", "ell >= c3"],
    integers=["ell"],
    exists={"c3": Exists(["q", "L"])},
    claim="normal_gap(Z, ell) <= 0.05",
    expect="refuted",
    fault=Fault(
        "gap",
        "The proof of Lemma 3.4 applies the Berry-Esseen theorem, which needs norm equivalence for |Z| - E|Z|; "
        "centring can destroy it. The lemma itself is true.",
        repair="lemma3_4",
        wording="Use Chebyshev's inequality for the block mean, with a lower bound on E|Z| by interpolation.",
    ),
)

quantile = paper.claim(
    "lemma3_4.quantile",
    place="proof of Lemma 3.4",
    says="Had the normal approximation held, the rest would follow: the shift t/√ℓ costs half of E|Z| ≥ a‖Z‖.",
    assume=["a > 0", "ell > 0", "ell >= 4*t**2/a**2"],
    claim="a - abs(t)/sqrt(ell) >= a/2",
)

interpolation = paper.cited(
    "interpolation",
    place="our proof of Lemma 3.4",
    says="The L₂ norm lies between the L₁ and L_q norms, so norm equivalence extends down to L₁.",
    assume=EQUIVALENCE,
    claim=f"norm(Z, 1) >= {RATIO}*norm(Z, 2)",
    reference="Hölder's inequality",
)

chebyshev = paper.cited(
    "chebyshev",
    place="our proof of Lemma 3.4",
    says="A mean of ℓ copies of |Z| has variance at most ‖Z‖²/ℓ.",
    assume=["q >= 2", "in_L(Z, q)", "ell >= 1", "s > 0"],
    integers=["ell"],
    claim="mean_abs(Z, ell) >= norm(Z, 1) - s*norm(Z, 2)",
    failure="1/(ell*s**2)",
    reference="Chebyshev's inequality",
)

ratio = paper.claim(
    "lemma3_4.ratio",
    place="our proof of Lemma 3.4",
    says="The least ratio a = L^(-q/(q - 2)) of the L₁ to the L₂ norm is in (0, 1].",
    assume=["q > 2", "L >= 1"],
    claim=f"0 < {RATIO} <= 1",
)

long_blocks = paper.claim(
    "lemma3_4.long_blocks",
    place="our proof of Lemma 3.4",
    says="Lemma 3.4 holds for every block length from 16/a² on.",
    assume=[*EQUIVALENCE, "ell >= c/a**2"],
    integers=["ell"],
    let={"a": RATIO},
    constants={"c": "16"},
    too_tight={"c": "15"},
    claim="mean_abs(Z, ell) >= a/2*norm(Z, 2)",
    failure="1/4",
    uses=[ratio, interpolation, chebyshev.at(s="a/2")],
)

lemma_3_4.printed.derive([ratio, long_blocks])
