"""The counterexample to Theorem 1.8, and the setting that it shares with those to Theorem 1.10."""

from theory import Have, Let, Unfold, Witness
from theory.ledger.steps import Step
from theory.papers.mendelson.definitions import H, paper
from theory.papers.mendelson.proofs import basics, risks
from theory.papers.mendelson.statements import theorem_1_8
from theory.papers.mendelson.witnesses import blank, spike, two_points
from theory.papers.mendelson.witnesses.against_lemma1_7 import BOTH, MODEL, ZERO
from theory.papers.mendelson.witnesses.two_points import PLACE, TWO, jump, level

SPIKE = (
    "Y is 0 but for a spike, so rare that a sample almost never shows it. Every radius is then at most a number R that "
    "depends only on the constants, while the spike can give Y any mean m."
)

# N comes from c0, then the chance of the spike from N. R bounds the radii.
SIZE = {"N": "ceil(16/c0)", "rare": "1/(40*N)", "R": "1 + 2/c1 + 16/c2 + 4/c3"}
SPACE = spike.space("N", "rare")
RANDOM = {
    **{name: name for name in ("P", "Z", "eps", "N")},
    "Y": jump(0, "m/rare", "p[0]"),
    "G": "[h(p[0])*dot(g, p[0]) for h in functions(vectors, reals)]",
    "delta": "1/10",
}
POSITIVE = ["c1 > 0", "c2 > 0", "c3 > 0"]


def chosen() -> list[Step]:
    """What follows from these choices, and from the construction."""
    return [
        Have("N >= 1 and c0*N >= 16", using=["c0 > 0", "N >= ceil(16/c0)"]),
        Have("rare > 0 and N*rare == 1/40", using=["N >= 1"]),
        Have("R > 0 and 2 <= c1*R**2 and c2*R >= 16 and c3*R >= 4", using=POSITIVE),
        *spike.in_the_space("rare"),
        Let(z0="p[0]", z1="p[1]", X="dot(g, p[0])"),
        spike.along,
        Have("Y(z0) == 0 and rare*Y(z1) == m", using=["z1 != z0", "rare > 0"]),
    ]


setting = paper.claim(
    "model.spike.setting",
    place=PLACE,
    says="Two constants of size at most 1 meet the paper's hypotheses on the class, with L = 1.",
    given=spike.NORMAL,
    assume=[TWO, "normal(X, 0, 1)", "abs(a) <= 1", "abs(b) <= 1"],
    let={"f": level("a"), "g": level("b"), "F": "{f, g}", **H, **spike.GAUSSIAN},
    claim="square_integrable(P, Y, F) and bounded(F, 1) and f in U and canonical(G, P, differences(H))"
    " and equivalent(P, differences(H), 4, 1) and small_ball(P, H, 1, 1/2) and best(P, Y, F) in U",
    uses=[
        two_points.square_integrable.at(K="F"),
        two_points.pair_bounded,
        basics.members_are_midpoints.at(K="F"),
        two_points.pair_proportional.at(s=1),
        two_points.proportional_hull.at(s=1),
        spike.canonical.at(K="differences(H)"),
        spike.equivalent.at(K="differences(H)"),
        spike.small_ball.at(K="H"),
        two_points.pair_best,
        risks.best_in.at(K="F"),
        basics.members_are_midpoints.at(K="F", f="best(P, Y, F)"),
    ],
)

MEAN = [TWO, "Y(z0) == 0", "p*Y(z1) == m"]

level_risk = paper.claim(
    "model.spike.risk",
    place=PLACE,
    says="The risk of a function is at least that of 0, less twice its value at the spike times the mean of Y.",
    assume=MEAN,
    claim=f"risk(P, Y, f) == risk(P, Y, {ZERO}) + (1 - p)*f(z0)**2 + p*f(z1)**2 - 2*m*f(z1)",
    uses=[two_points.risk, two_points.risk.at(f=ZERO)],
)

excess = paper.claim(
    "model.spike.excess",
    place=PLACE,
    says="A function that does not lean towards the spike does much worse than the constant that does.",
    assume=[*MEAN, "defined(best(P, Y, F))", f"{level('s')} in F", "s**2 == 1", "m*f(z1) <= 0"],
    claim="risk(P, Y, f) - risk(P, Y, best(P, Y, F)) >= 2*m*s - 1",
    uses=[
        two_points.chance,
        level_risk,
        level_risk.at(f=level("s")),
        risks.best_least.at(K="F", f=level("s")),
        Have("(1 - p)*f(z0)**2 + p*f(z1)**2 >= 0", using=["0 <= p <= 1"]),
        Have("(1 - p)*s**2 + p*s**2 == 1", using=["s**2 == 1"]),
    ],
)

picks_zero = paper.claim(
    "model.spike.picks_zero",
    place=PLACE,
    says="On a blank sample, the empirical minimiser among constants that include 0 is 0.",
    assume=[*blank.BLANK, "Y(z0) == 0", f"{ZERO} in K", "proportional(K, z0, z1, 1)"],
    let={"fhat": "erm(D, N, Y, K)"},
    claim="fhat in K and fhat(z0) == 0 and fhat(z1) == 0",
    uses=[
        blank.emp_risk.at(f=ZERO),
        Have(f"all(emp_risk(D, N, Y, {ZERO}) <= emp_risk(D, N, Y, f) for f in K)", by=[blank.emp_risk]),
        risks.erm_exists.at(f=ZERO),
        risks.erm_in,
        risks.erm_least.at(f=ZERO),
        blank.emp_risk.at(f="fhat"),
        two_points.proportional_at.at(f="fhat", s=1),
    ],
)

favourable = paper.claim(
    "model.spike.favourable",
    place=PLACE,
    says="A target of mean 1 or more is in a favourable place for the constants 0 and 1.",
    assume=[*MEAN, "m >= 1"],
    let={**MODEL, "u0": "best(P, Y, F)"},
    claim="favourable(P, Y, F)",
    uses=[
        Let(**BOTH),
        two_points.pair_best,
        risks.best_in.at(K="F"),
        excess.at(s=1),
        Have("u0 == g", by=[two_points.either("u0", [Have("risk(P, Y, u0) == risk(P, Y, f)"), Have("1 < 0")])]),
        Have("u0(z0) == 1 and u0(z1) == 1", using=["u0 == g"]),
        Have(
            "all(corr(P, Y, u0, u) >= 0 for u in F)",
            by=[
                two_points.corr,
                Have("u(z1) == u(z0) and u(z0) <= 1", by=[two_points.either("u")]),
                Have("corr(P, Y, u0, u) == (1 - m)*(u(z0) - 1)"),
            ],
        ),
        Unfold("favourable"),
    ],
)

theorem_1_8.printed.refute(
    Witness(
        {**RANDOM, "F": MODEL["F"], "V": MODEL["F"], "kappa0": 1, "epsilon": "1/2"},
        within=SPACE,
        let={**SIZE, "m": "2*R**2 + 1"},
        model=f"F holds the constants 0 and 1. {SPIKE} The empirical minimiser is 0, and its excess risk is 2m - 1.",
        uses=[
            *chosen(),
            Have("exp(-c0*epsilon**2*N) <= 1/10", using=["c0*N >= 16"]),
            setting.at(a=0, b=1, p="rare"),
            basics.midpoints.at(K="F"),
            two_points.pair.at(**BOTH),
            favourable.at(p="rare"),
            two_points.pair_erm.at(D="Z", **BOTH),
            two_points.pair_proportional.at(s=1, **BOTH),
            two_points.bounded_hull,
            two_points.bounded_at.at(K="U", f="vstar", c=1),
            spike.multiplier.at(zeta="c1", delta="delta/2", r="R", u0="vstar", p="rare"),
            spike.quadratic.at(r="R", u0="vstar", p="rare"),
            Have("r**2 <= 4*R**2"),
            blank.rare.at(p="rare"),
            picks_zero.at(D="Z", K="F"),
            excess.at(f="vhat", s=1, p="rare"),
        ],
    )
)
