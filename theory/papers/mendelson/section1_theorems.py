"""Theorems 1.8 to 1.13 as printed. The repairs of those that fail are in `repairs.py` and `repairs_finite.py`."""

from theory import Exists, Fault, Have, Witness, units
from theory.ledger.steps import Step
from theory.papers.mendelson import basics, models
from theory.papers.mendelson.vocabulary import FSTAR, SAMPLES, H, paper, procedure

ANY_PROCEDURE = (
    "The procedure Psi is quantified like a constant, so a witness must defeat every one. It is given two samples of N "
    "points, and may use F, δ and the law of X."
)
EXCESS = "risk(P, output(Psi, P, F, D1, D2, delta)) - risk(P, fstar)"
SPIKE = (
    "F holds the constants 0 and 1. Y is m/p with probability p and else 0, so its mean is m. N is large enough, given "
    "the constants, to make every radius at most 1/4, and then p is so small that Y is almost always 0."
)

# The witnesses of Theorems 1.8 and 1.10 choose N from the constants, and then p from N.
SIZE = {"least": "ceil(40/c0 + 1280/c1**2 + 1/c2**2 + 1/c3**2)", "N": "least", "p": "1/(80*N)"}


def enough(size: str) -> str:
    return f"{size} >= 1 and {size}*c0 >= 40 and {size}*c1**2 >= 1280 and {size}*c2**2 >= 1 and {size}*c3**2 >= 1"


POSITIVE = ["c0 > 0", "c1 > 0", "c2 > 0", "c3 > 0"]
LARGE_N: list[Step] = [
    Have(enough("least"), using=POSITIVE),
    Have(enough("N"), using=[enough("least"), "N >= least", *POSITIVE]),
    Have("0 < p <= 1 and N*p == 1/80", using=["N >= 1"]),
    models.regular.at(a=0, b=1),
    models.norms.at(q=4),
    models.small_r_Q.at(zeta1="c2", zeta2="c3", r="1/4"),
]
ZERO_IS_FAR = Have(
    "risk(P, level(0)) - risk(P, best(P, F)) >= 1",
    by=[
        models.level_in.at(a=0, b=1, c=1),
        basics.best_least.at(K="F", f="level(1)"),
        models.level_risk.at(c=0),
        models.level_risk.at(c=1),
    ],
)

thm1_8 = paper.claim(
    "thm1_8",
    place="Theorem 1.8",
    says="Where the target is in a favourable place, the empirical minimiser over V has excess risk at most r(v*)².",
    assume=[
        "compact(P, F)",
        "kappa0 > 0",
        "0 < eps < 1",
        "small_ball(P, H, kappa0, eps)",
        "compact(P, V)",
        "subset(V, U)",
        "favourable(P, V)",
        "N >= 1",
        "0 < delta < 1",
    ],
    integers=["N"],
    exists={"c0": Exists(), **dict.fromkeys(["c1", "c2", "c3"], Exists(["kappa0", "eps"]))},
    let={
        **H,
        "vstar": "best(P, V)",
        "r": "2*max(r_M(P, F, N, c1, delta/2, vstar), r_Q1(P, F, N, c2), r_Q2(P, F, N, c3))",
    },
    claim="risk(P, erm(sample(P, N, 1), V)) - risk(P, vstar) <= r**2",
    failure="delta + 2*exp(-c0*eps**2*N)",
    expect="refuted",
    witnesses=[
        Witness(
            {
                "P": "spike(m, p)",
                "F": "levels(0, 1)",
                "V": "levels(0, 1)",
                "N": "N",
                "kappa0": 1,
                "eps": "1/2",
                "delta": "1/10",
            },
            let={**SIZE, "m": "1"},
            model=f"{SPIKE} With m = 1 the empirical minimiser is 0, and its excess risk is 1.",
            uses=[
                *LARGE_N,
                Have("exp(-c0*eps**2*N) <= 1/10", using=["N*c0 >= 40"]),
                models.favourable,
                basics.best_in.at(K="F"),
                basics.members_are_midpoints.at(K="F", f="vstar"),
                basics.midpoints.at(K="F"),
                models.small_r_M.at(zeta="c1", delta="delta/2", r="1/4", u0="vstar"),
                Have("r**2 <= 1/4"),
                ZERO_IS_FAR,
                models.quiet.at(k=1),
                models.blank_erm,
            ],
        )
    ],
    fault=Fault(
        "error",
        "Theorem 1.8 rests on Lemma 1.7 and fails with it, whatever its constants. Its radius needs the term r_0 too.",
        repair="thm1_8.repaired",
        follows="lemma1_7",
    ),
)

minimax = paper.uncheckable(
    "def1_9.minimax",
    place="after Definition 1.9",
    reason="The paper takes from its [12] and [18] that r_opt is the minimax rate, and does not say for which classes.",
)
factor = paper.uncheckable(
    "def1_9.factor",
    place="Definition 1.9",
    reason="Squaring the radius of Theorem 1.8 gives a factor 4 where r_opt has 2. A definition is free to choose, and "
    "smaller constants absorb the difference (see thm1_10.factor.repaired).",
)

R_OPT = "2*max(sup_r_M(P, F, N, c1, delta/4)**2, r_Q1(P, F, N, c2)**2, r_Q2(P, F, N, c3)**2)"
EQUIVALENCE = ["compact(P, F)", "q > 2", "L >= 1", "equivalent(P, differences(H), q, L)"]
SMALL_R_OPT: list[Step] = [
    *LARGE_N,
    Have("exp(-c0*N) <= 1/10", using=["N*c0 >= 40"]),
    models.small_sup_r_M.at(zeta="c1", delta="delta/4", r="1/4"),
    Have("r_opt <= 1/8"),
]
thm1_10 = paper.claim(
    "thm1_10",
    place="Theorem 1.10, (1.6)",
    says="Under norm equivalence, some procedure has excess risk at most r_opt for every square-integrable target.",
    reading=ANY_PROCEDURE,
    assume=[*EQUIVALENCE, "N >= 1", "0 < delta < 1"],
    integers=["N"],
    exists=dict.fromkeys(["c0", "c1", "c2", "c3", "Psi"], Exists(["q", "L"])),
    let={**H, **FSTAR, **SAMPLES, "r_opt": R_OPT},
    claim=f"{EXCESS} <= r_opt",
    failure="delta + 2*exp(-c0*N)",
    expect="refuted",
    witnesses=[
        Witness(
            {"P": "spike(m, p)", "F": "levels(0, 1)", "N": "N", "q": 4, "L": 1, "delta": "1/10"},
            let={**SIZE, "g": "level_guess(Psi, N, 1/10)", "m": "max(0, min(1, ceil(1/2 - g)))"},
            model=f"{SPIKE} On such samples the procedure returns one constant g. The mean m is whichever of 0 and 1 "
            "is farther from g, so the excess risk is at least 1/4, while r_opt is at most 1/8.",
            uses=[
                Have("(m == 0 or m == 1) and (g - m)**2 >= 1/4", using=[]),
                *SMALL_R_OPT,
                Have(
                    "risk(P, level(g)) - risk(P, fstar) >= 1/4",
                    by=[
                        models.level_in.at(a=0, b=1, c="m"),
                        basics.best_least.at(K="F", f="level(m)"),
                        models.level_risk.at(c="g"),
                        models.level_risk.at(c="m"),
                    ],
                ),
                models.quiet.at(k=1),
                models.quiet.at(k=2),
                models.blank_output,
            ],
        )
    ],
    fault=Fault(
        "error",
        "No procedure attains r_opt for every Y in L₂, whatever the constants; nor does the paper's when it is told "
        "r_opt. The cause is Lemma 1.7. With the term r_0 added to the rate, the paper's procedure attains it.",
        repair="thm1_10.repaired",
        follows="lemma1_7",
    ),
)
own_procedure = paper.claim(
    "thm1_10.own_procedure",
    place="our variant of Theorem 1.10 that is told the rate",
    says="Telling the paper's procedure the rate, by r_U² = r_opt, would not rescue Theorem 1.10.",
    reading="The block length is any ℓ = ⌈c₄⌉ and β is any 1 + c₅; α cancels from the screening.",
    assume=[*EQUIVALENCE, "N >= ell", "0 < delta < 1"],
    integers=["N"],
    exists=dict.fromkeys(["c0", "c1", "c2", "c3", "c4", "c5"], Exists(["q", "L"])),
    let={
        **H,
        **FSTAR,
        **SAMPLES,
        "r_opt": R_OPT,
        "ell": "ceil(c4)",
        "kappa": "3/(20*(1 + c5))**2",
        **procedure("sqrt(r_opt)", "kappa"),
    },
    claim="risk(P, wtilde) - risk(P, fstar) <= r_opt",
    failure="delta + 2*exp(-c0*N)",
    expect="refuted",
    witnesses=[
        Witness(
            {"P": "spike(m, p)", "F": "levels(0, 1)", "N": "N", "q": 4, "L": 1, "delta": "1/10"},
            let={**SIZE, "N": "least + ceil(c4)", "m": "1"},
            model=f"{SPIKE} With m = 1 the screening drops the constant 1, and the excess risk is 1.",
            uses=[*SMALL_R_OPT, ZERO_IS_FAR, models.quiet.at(k=1), models.blank_screening.at(s="sqrt(r_opt)")],
        )
    ],
)
adaptivity = paper.uncheckable(
    "thm1_10.adaptivity",
    place="Theorem 1.10",
    reason="The theorem fixes its procedure before the target, while the proof tunes it by r_U² = r_opt, a quantity of "
    "the law of Y. The repaired theorem runs it with r_U = 0.",
)
halves = paper.uncheckable(
    "thm1_10.halves",
    place="Theorem 1.10 and Definition 2.4",
    reason="The theorem has N points and the procedure 2N, and r_opt is not compared at the two sizes. The witnesses "
    "grant the procedure 2N points, and the repairs are stated for 2N.",
)

DICTIONARY = ["compact(P, F)", "finite(F)", "N >= 1"]
thm1_11 = paper.cited(
    "thm1_11",
    place="Theorem 1.11",
    says="For a bounded finite dictionary and a bounded target, some procedure has excess risk of order log(M)/N.",
    reading=ANY_PROCEDURE,
    assume=[*DICTIONARY, "bounded_class(F)", "bounded_target(P)", "x > 0"],
    integers=["N"],
    exists={"c": Exists(), "Psi": Exists()},
    let={**FSTAR, **SAMPLES, "delta": "2*exp(-x)"},
    claim=f"{EXCESS} <= c*(1 + x)*log(count(F))/N",
    failure="delta",
    reference="the paper's [11]",
)

# Corollary 1.12 and Theorem 4.1 promise no excess risk at all when Y is in F.
COIN = (
    "X is a fair bit, F = {0, x}, and Y = mX is in F, so the bound is 0. When every X is 0 the procedure cannot tell "
    "m, which is taken to be whichever of 0 and 1 is farther from its guess g. The noise level is 0 for both, so being "
    "told it would not help."
)


def coin_witness(size: str, delta: str, *steps: Step) -> Witness:
    """The coin model with `size` points in each sample. `steps` do any arithmetic that this choice needs."""
    return Witness(
        {"P": "coin(m)", "F": "slopes()", "N": "N", "q": 4, "L": 1, "delta": "delta"},
        let={"N": size, "delta": delta, "g": "slope_guess(Psi, N, delta)", "m": "max(0, min(1, ceil(1/2 - g)))"},
        model=COIN,
        uses=[
            *steps,
            Have("(m == 0 or m == 1) and (g - m)**2 >= 1/4", using=[]),
            models.coin_regular,
            models.coin_realisable,
            models.coin_blank,
            models.coin_output,
        ],
    )


cor1_12 = paper.claim(
    "cor1_12",
    place="Corollary 1.12, (1.7)",
    says="For a subgaussian finite dictionary, the excess risk is of order (noise level)²·log(M)/N.",
    reading="The index of the norm is illegible; it is q in Theorem 4.1, and the witness is the same for any. "
    f"{ANY_PROCEDURE}",
    assume=[
        *DICTIONARY,
        "q > 2",
        "L >= 1",
        "subgaussian(P, differences(differences(H)), L)",
        "target_in(P, q)",
        "0 < delta < 1",
    ],
    integers=["N"],
    exists=dict.fromkeys(["c1", "Psi"], Exists(["q", "L", "delta"])),
    let={**H, **FSTAR, **SAMPLES},
    claim=f"{EXCESS} <= c1*noise(P, fstar, q)**2*log(count(F))/N",
    failure="delta",
    expect="refuted",
    witnesses=[coin_witness("1", "1/5")],
    fault=Fault(
        "remark",
        "Corollary 1.12 states no condition on N, but the next paragraph mentions N ≥ c·log M.",
        repair="cor1_12.repaired",
    ),
)
cor1_12_units = units(cor1_12, {"noise(P, fstar, q)": 1}, 2)

selection = paper.uncheckable(
    "cor1_12.selection",
    place="after Corollary 1.12",
    reason="The rate √(log(M)/N) for selecting one function, and Audibert's bound for the empirical star, are quoted "
    "without statements.",
)
thm1_13 = paper.cited(
    "thm1_13",
    place="Theorem 1.13",
    says="For a bounded finite dictionary and Y in L_q, some procedure has expected excess risk (log(M)/N)^(2/(q + "
    "2)).",
    reading="The upper bound only, with the exponent as scanned. Its optimality is thm1_13.optimal.",
    assume=[*DICTIONARY, "bounded_class(F)", "q > 2", "target_in(P, q)", "target_norm(P, q) <= y"],
    integers=["N"],
    exists=dict.fromkeys(["C", "Psi"], Exists(["q", "y"])),
    let=FSTAR,
    claim="mean_risk(Psi, P, F, N) - risk(P, fstar) <= C*(log(count(F))/N)**(2/(q + 2))",
    reference="the paper's [3] and [8]",
)
plain_selection = paper.argued(
    "thm1_13.selection",
    place="Theorem 1.13",
    says="Under the hypotheses of Theorem 1.13, the empirical minimiser has expected excess risk of order √(log(M)/N).",
    assume=["M >= 1", "N >= 1", "q >= 2", "y >= 0"],
    integers=["M", "N"],
    claim="selection_risk(M, N, q, y) <= 2*(4*(1 + y))*sqrt(2*log(M)/N)",
    proof="It is at most the largest deviation of M excess losses, each bounded by 4(1 + |Y|). Symmetrise, and bound "
    "the largest of M signed sums given the sample.",
    reference="the symmetrisation inequality, and the maximal inequality for subgaussian variables",
)
optimal = paper.claim(
    "thm1_13.optimal",
    place="the optimality in Theorem 1.13",
    says="The rate (log(M)/N)^(2/(q + 2)) is optimal, so in the worst case the empirical minimiser does no better.",
    assume=["q > 2", "y >= 1", "M >= 2", "N >= log(M)"],
    integers=["M", "N"],
    exists={"c": Exists(["q", "y"])},
    claim="selection_risk(M, N, q, y) >= c*(log(M)/N)**(2/(q + 2))",
    expect="refuted",
    witnesses=[
        Witness(
            {"q": 6, "y": 1, "M": 2, "N": "N"},
            let={"N": "ceil((23/c)**4)", "x": "(log(2)/N)**(1/4)"},
            model="At q = 6 the rate is a fourth root. For large N it exceeds the square root that selection attains.",
            uses=[
                Have("N >= 1 and N*c**4 >= 23**4", using=["c > 0"]),
                Have("x > 0 and x**4 == log(2)/N", using=["N >= 1"]),
                Have("23*x <= c", using=["x > 0", "x**4 == log(2)/N", "N >= 1", "N*c**4 >= 23**4", "c > 0"]),
                Have("sqrt(2*log(M)/N) == sqrt(2)*x**2 and (log(M)/N)**(2/(q + 2)) == x", using=["N >= 1"]),
                plain_selection,
            ],
        )
    ],
    fault=Fault(
        "unclear text",
        "For q > 2, plain selection beats the exponent 2/(q + 2), which is called optimal. The scan may show 2 for q.",
        repair="thm1_13.optimal.repaired",
    ),
)
optimal_repaired = paper.claim(
    "thm1_13.optimal.repaired",
    place="the optimality in Theorem 1.13",
    says="With the exponent q/(q + 2) the rate is at most √x, for x = log(M)/N, so selection does not beat it.",
    assume=["q >= 2", "0 < x <= 1"],
    claim="x**(q/(q + 2)) <= sqrt(x)",
)
