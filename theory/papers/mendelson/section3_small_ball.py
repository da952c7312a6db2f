"""Section 3.2: Lemmas 3.4 and 3.6, on independent copies of one variable Z."""

from theory import Exists, Fault, Have, Let, Witness
from theory.papers.mendelson import models
from theory.papers.mendelson import section1_setting as setting
from theory.papers.mendelson import section3_single as single
from theory.papers.mendelson.vocabulary import paper

# Lemma 3.4

EQUIVALENCE = ["q > 2", "L >= 1", "in_L(Z, q)", "norm(Z, q) <= L*norm(Z, 2)"]
RATIO = "L**(-q/(q - 2))"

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
        single.nonnegative.at(q=2),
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
    witnesses=[
        Witness(
            {"Z": "bernoulli(1, p)", "q": 4, "L": 2, "ell": "ell"},
            let={"ell": "ceil(c3)", "p": "1/(2*ell)"},
            model="Z is 1, or rarely 2. At least half of the time all ℓ copies are 1.",
            uses=[
                Have("ell >= 1"),
                Have("0 < p <= 1/2 and ell*p == 1/2", using=["ell >= 1"]),
                models.bernoulli_moments.at(a=1),
                models.bernoulli_atom.at(a=1),
                atom,
            ],
        )
    ],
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
lemma3_4 = paper.claim(
    "lemma3_4",
    place="Lemma 3.4",
    says="A short average of copies of |Z| is at least κ₀‖Z‖ with probability 3/4.",
    reading="The last sum of the proof runs to N in the scan; it is ℓ.",
    assume=EQUIVALENCE,
    let={"a": RATIO},
    exists={"ell": Exists(["q", "L"], "ceil(16/a**2)"), "kappa0": Exists(["q", "L"], "a/2")},
    claim="mean_abs(Z, ell) >= kappa0*norm(Z, 2)",
    failure="1/4",
    uses=[ratio, long_blocks],
)

# Lemma 3.6

SMALL_BALL = ["in_L(Z, 2)", "eps > 0", "chance_from(Z, lower) >= eps", "0 < delta < 1"]
WINDOW = {"lower": "kappa0*norm(Z, 2)", "upper": "3/sqrt(delta*eps)*norm(Z, 2)"}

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
    witnesses=[
        Witness(
            {"Z": "bernoulli(0, 1/4)", "kappa0": 1, "eps": "1/4", "delta": "1/2"},
            model="Z is 1 with probability 1/4, and else 0. The window has probability 1/4, against a claimed 17/24.",
            uses=[models.bernoulli_moments.at(a=0, p="1/4"), models.bernoulli_tail.at(p="1/4", a="lower", b="upper")],
        )
    ],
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
    uses=[single.markov.at(q=2, tau="3/sqrt(delta*eps)"), window.at(a="lower", b="upper")],
)
lemma3_6 = paper.claim(
    "lemma3_6",
    place="Lemma 3.6",
    says="Nearly a share ε of N copies lie in a window of the order of ‖Z‖.",
    assume=[*SMALL_BALL, "N >= 1"],
    integers=["N"],
    exists={"c1": Exists(value="1/3"), "c2": Exists(value="3")},
    too_tight={"c1": "1/2"},
    let={"lower": WINDOW["lower"], "upper": "c2/sqrt(delta*eps)*norm(Z, 2)"},
    claim="count_between(Z, N, lower, upper) >= (1 - delta)*eps*N",
    failure="2*exp(-c1*delta**2*eps*N)",
    uses=[
        chance_repaired,
        Let(p="(1 - delta/9)*eps", d="8*delta/9"),
        Have(
            "(1 - d)*p*N >= (1 - delta)*eps*N and d**2*p*N/2 >= c1*delta**2*eps*N",
            using=["0 < delta < 1", "eps > 0", "N >= 1"],
        ),
        chernoff.at(a="lower", b="upper"),
    ],
)
