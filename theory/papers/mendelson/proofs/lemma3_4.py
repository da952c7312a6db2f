"""The steps behind Lemma 3.4."""

from theory import Cases, Exists, Fault, Have, Let, Pointwise, Unfold
from theory.papers.mendelson.definitions import paper
from theory.papers.mendelson.proofs import sec3
from theory.papers.mendelson.statements import lemma_3_4
from theory.papers.mendelson.statements.lemma_3_4 import EQUIVALENCE, RATIO
from theory.papers.textbook import norms, samples

PLACE = "our proof of Lemma 3.4"
SIZE, TOTAL = "[abs(f(x)) for x in vectors]", "sum(abs(f(Z[i])) for i in range(ell))"

ratio = paper.claim(
    "lemma3_4.ratio",
    place="our proof of Lemma 3.4",
    says="The least ratio a = L^(-q/(q - 2)) of the L₁ to the L₂ norm is in (0, 1].",
    assume=["q > 2", "L >= 1"],
    claim=f"0 < {RATIO} <= 1",
)

interpolation = paper.claim(
    "interpolation",
    place=PLACE,
    says="The L₂ norm lies between the L₁ and L_q norms, so norm equivalence extends down to L₁.",
    assume=EQUIVALENCE,
    claim=f"E(abs(f(P))) >= {RATIO}*l2(P, f)",
    uses=[sec3.same_norm, sec3.second_moment, norms.interpolation.at(X="f(P)")],
)

eq1_4 = paper.claim(
    "eq1_4",
    place="(1.4)",
    says="Norm equivalence gives the small-ball condition.",
    assume=EQUIVALENCE,
    exists={"kappa0": Exists(value="1/2"), "epsilon": Exists(["q", "L"], "((1 - kappa0**2)/L**2)**(q/(q - 2))")},
    claim="chance_from(P, f, kappa0*l2(P, f)) >= epsilon",
    uses=[
        sec3.same_norm,
        sec3.second_moment,
        norms.paley_zygmund.at(X="f(P)", kappa="kappa0"),
        Unfold("chance_from"),
    ],
)

eq3_4 = paper.claim(
    "eq3_4",
    place="(3.4)",
    says="Norm equivalence bounds the L₁ norm from below.",
    assume=EQUIVALENCE,
    exists={"c": Exists(["q", "L"], RATIO)},
    claim="E(abs(f(P))) >= c*l2(P, f)",
    uses=[interpolation],
)

berry_esseen = paper.claim(
    "lemma3_4.berry_esseen",
    place="proof of Lemma 3.4",
    says="Once ℓ is large, depending on q and L only, the mean of |f| is within 0.05 of a normal law.",
    assume=["iid(Z, ell, P)", *EQUIVALENCE, "Var(abs(f(P))) > 0", "ell >= c3"],
    exists={"c3": Exists(["q", "L"])},
    let={"standardised": "(mean_abs(Z, ell, f) - E(abs(f(P))))*sqrt(ell/Var(abs(f(P))))"},
    claim="abs(Pr(standardised > t) - (1 - Phi(t))) <= 0.05",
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

low = paper.claim(
    "lemma3_4.low",
    place=PLACE,
    says="By Chebyshev's inequality, a mean over at least 16/a² points is rarely below half of a‖f‖.",
    assume=["iid(Z, ell, P)", *EQUIVALENCE, "ell >= 16/a**2"],
    let={"a": RATIO},
    claim=f"Pr({TOTAL}/ell < a/2*l2(P, f)) <= 1/4",
    uses=[
        ratio,
        Have("ell >= 1", using=["ell >= 16/a**2", "0 < a <= 1", "q > 2", "L >= 1"]),
        interpolation,
        sec3.second_moment,
        Let(r="l2(P, f)", m="E(abs(f(P)))", t="ell*a*r/2", short=f"{TOTAL}/ell < a/2*r"),
        Cases(
            "r > 0",
            then=[
                Have("t > 0"),
                Have("E(abs(f(P))**2) <= r**2", using=["E(f(P)**2) == r**2"]),
                samples.chebyshev.at(n="ell", f=SIZE, v="r**2"),
                Have("ell*r**2/t**2 <= 1/4", using=["ell >= 16/a**2", "a > 0", "r > 0", "ell >= 1", "q > 2", "L >= 1"]),
                Let(far=f"abs({TOTAL} - ell*m) >= t"),
                Have("ell*m >= ell*(a*r)"),
                Have("implies(short, far)", by=[Have(f"{TOTAL} < t")]),
                Pointwise("E(1 if short else 0) <= E(1 if far else 0)"),
            ],
            otherwise=[
                Pointwise(f"{TOTAL} >= 0"),
                Have(f"{TOTAL}/ell >= 0", using=[f"{TOTAL} >= 0", "ell >= 1"]),
                Have("a/2*r == 0"),
                Pointwise("E(1 if short else 0) <= 0"),
            ],
        ),
    ],
)

long_blocks = paper.claim(
    "lemma3_4.long_blocks",
    place=PLACE,
    says="Lemma 3.4 holds for every block length from 16/a² on.",
    assume=["iid(Z, ell, P)", *EQUIVALENCE, "ell >= c/a**2"],
    let={"a": RATIO},
    constants={"c": "16"},
    too_tight={"c": "15"},
    claim="mean_abs(Z, ell, f) >= a/2*l2(P, f)",
    failure="1/4",
    uses=[ratio, low, Unfold("mean_abs")],
)

lemma_3_4.printed.derive([ratio, long_blocks])
