"""Counterexamples that concern Lemma 2.8, Theorem 2.5 or their proofs. Each sample is the one point z0."""

from theory import Have, Let, Unfold, Witness
from theory.ledger.steps import Step
from theory.papers.mendelson.definitions import U, in_event, paper
from theory.papers.mendelson.proofs import basics, event, lemma2_8, risks, thm2_5, thm2_5_sharp
from theory.papers.mendelson.proofs.basics import as_difference, as_midpoint
from theory.papers.mendelson.witnesses import blank, two_points
from theory.papers.mendelson.witnesses.against_lemma1_7 import BOTH, MODEL, ONE, ZERO
from theory.papers.mendelson.witnesses.against_thm4_1 import FAIR, HALF, two_tosses
from theory.papers.mendelson.witnesses.two_points import PLACE, either, jump

ONE_POINT = {"D": blank.SAME, "N": "1", "ell": "1"}
EVENT = in_event("D", "u0")
PARTS = Unfold("multiplier_within", "squares_above", "medians_above", "medians_below")
CORRELATIONS = "all(abs(emp_corr(D, N, Y, u0, u) - corr(P, Y, u0, u)) <= rho*max(r**2, dist(P, u, u0)**2) for u in U)"
NORMS = (
    "all(implies(l2(P, h) >= r, emp_square(D, N, h) >= (1 - rho)*l2(P, h)**2 and med(D, N, ell, h) >= alpha*l2(P, h))"
    " and med(D, N, ell, h) <= beta*max(l2(P, h), r) for h in differences(U))"
)

exact_sample = paper.claim(
    "model.exact.event",
    place=PLACE,
    says="Where P has one value, the sample of that point is in the event A.",
    assume=["two_valued(P, z0, z0, 0)", "rho >= 0", "alpha <= 1 <= beta"],
    let={**ONE_POINT, **U},
    claim=" and ".join(EVENT),
    uses=[
        Let(z1="z0", p="0"),
        Have(CORRELATIONS, by=[blank.emp_corr, two_points.corr, two_points.distance.at(f="u", g="u0")]),
        Have(NORMS, by=[blank.emp_square, blank.median, two_points.norm, Have("l2(P, h) == abs(h(z0))")]),
        PARTS,
    ],
)

ALONE = {**ONE_POINT, **MODEL, **BOTH, "Y": ZERO, "fhat": "erm(D, N, Y, F)", "V": "screened(D, N, Y, F, ell, r, kappa)"}

exact_screening = paper.claim(
    "model.exact.screening",
    place=PLACE,
    says="Where Y = 0, a small slack keeps the constant 0 and drops the constant 1.",
    assume=["3*r**2 < 1", "kappa < 1"],
    let=ALONE,
    claim="fhat == f and f in V and all(v == f for v in V)",
    uses=[
        two_points.pair_erm,
        risks.erm_in.at(K="F"),
        risks.erm_least.at(K="F"),
        *(blank.emp_risk.at(f=each) for each in ("f", "fhat")),
        Have("fhat(z0) == 0"),
        Have("fhat == f", by=[either("fhat", [], [Have("fhat(z0) == 1"), Have("1 < 0")])]),
        event.screened.at(s="r"),
        Have(
            "all(v == f for v in V)",
            by=[
                event.passed.at(f="v", s="r"),
                blank.emp_risk.at(f="v"),
                blank.median.at(h="v - fhat"),
                either("v", [], [Have("v(z0) == 1"), Have("1 < 0")]),
            ],
        ),
    ],
)

EXACT = {"P": "z0", "Y": ZERO, "F": MODEL["F"], "N": "1", "ell": "1", "r": "1/2", "alpha": "1/2", "beta": "2"}
EXACT_MODEL = "Y = 0, P has one value, and F holds the constants 0 and 1."


def exact() -> list[Step]:
    return [
        Let(**BOTH),
        Have("two_valued(P, z0, z0, 0)", by=[Unfold("two_valued")]),
        two_points.square_integrable.at(K="F", z1="z0", p=0),
        two_points.pair_best.at(z1="z0", p=0),
        exact_sample.at(u0="fstar"),
        exact_screening,
    ]


lemma2_8.all_u.refute(
    Witness(
        {**EXACT, "D": blank.SAME, "u": ONE},
        within=two_tosses,
        model=f"{EXACT_MODEL} The screening drops 1, so d = 0.",
        uses=[
            *exact(),
            event.screened.at(D="D", s="r"),
            lemma2_8.V_IN_L2,
            basics.members_are_midpoints.at(K="F", f="u"),
            Have(
                "all(dist(P, v, w)**2 <= 0 for v in V for w in V)",
                by=[
                    two_points.distance.at(f="v", g="w", z1="z0", p=0),
                    Have("v == f and w == f"),
                    Have("v(z0) == w(z0)"),
                ],
            ),
            risks.diameter_bound.at(K="V", u="f", b=0),
            two_points.distance.at(f="u", g="f", z1="z0", p=0),
            Have("dist(P, u, fhat) == dist(P, u, f)"),
        ],
    )
)

thm2_5.constant.refute(
    Witness(
        {**EXACT, "D1": blank.SAME, "D2": blank.SAME},
        within=two_tosses,
        model=f"Any two samples in the events will do. Here {EXACT_MODEL}",
        uses=[
            *exact(),
            basics.members_are_midpoints.at(K="V"),
            two_points.risk.at(z1="z0", p=0),
            blank.emp_risk.at(D="D1"),
            Have("all(risk(P, Y, f) <= risk(P, Y, w) for w in W)", by=[two_points.risk.at(f="w", z1="z0", p=0)]),
            Have(
                "all(emp_risk(D1, N, Y, f) <= emp_risk(D1, N, Y, w) for w in W)", by=[blank.emp_risk.at(D="D1", f="w")]
            ),
            risks.best_exists.at(K="W"),
            risks.erm_exists.at(D="D1", K="W"),
            exact_sample.at(u0="wstar"),
            two_points.risk.at(f="wtilde", z1="z0", p=0),
            two_points.risk.at(f="fstar", z1="z0", p=0),
        ],
    )
)

# Two rivals, 0 and g. The sample is the one point that g fits exactly; off the sample, 0 is better.
RIVALS = {
    **ONE_POINT,
    "f": ZERO,
    "g": jump("0.001", "1.4142"),
    "Y": jump("0.001", "-0.00353"),
    "F": "{f, g}",
    "r": "1",
    "alpha": "0.9999",
    "beta": "1.0001",
    "rho": "(alpha/(20*beta))**2",
    **U,
}
APART = [FAIR, "z1 != z0"]
ON_THE_SEGMENT = "0 <= {0}(z0) <= 0.001 and {0}(z1) == 1414.2*{0}(z0)"

segment = paper.claim(
    "model.rivals.segment",
    place=PLACE,
    says="Each midpoint of the two rivals is on the segment between them.",
    assume=["z1 != z0", "u in U"],
    let=RIVALS,
    claim=ON_THE_SEGMENT.format("u"),
    uses=[
        Have(f"all({ON_THE_SEGMENT.format('h')} for h in F)", by=[either("h")]),
        as_midpoint("u", "F", "v", "w"),
        Have(f"{ON_THE_SEGMENT.format('v')} and {ON_THE_SEGMENT.format('w')}"),
    ],
)

rivals_event = paper.claim(
    "model.rivals.event",
    place=PLACE,
    says="For the two rivals, the one sample point is in the event A around 0, at radius 1.",
    assume=[*APART, "u0(z0) == 0", "u0(z1) == 0"],
    let=RIVALS,
    claim=" and ".join(EVENT),
    uses=[
        Let(p="1/2"),
        Have("Y(z0) == 0.001 and Y(z1) == -0.00353"),
        Have(
            CORRELATIONS,
            by=[
                segment,
                blank.emp_corr,
                two_points.corr,
                two_points.distance.at(f="u", g="u0"),
                Have("abs(emp_corr(D, N, Y, u0, u) - corr(P, Y, u0, u)) <= rho"),
            ],
        ),
        Have(
            NORMS,
            by=[
                as_difference("h", "U", "u", "v"),
                segment,
                segment.at(u="v"),
                Have("abs(h(z0)) <= 0.001 and h(z1) == 1414.2*h(z0)"),
                blank.median,
                two_points.norm,
                Have("l2(P, h) < r"),
            ],
        ),
        PARTS,
    ],
)

rivals_best = paper.claim(
    "model.rivals.best",
    place=PLACE,
    says="Among midpoints of the rivals that include 0, the least risk is that of 0.",
    assume=[*APART, "subset(K, U)", "f in K"],
    let={**RIVALS, "u0": "best(P, Y, K)"},
    claim="u0(z0) == 0 and u0(z1) == 0",
    uses=[
        Have("Y(z0) == 0.001 and Y(z1) == -0.00353"),
        two_points.risk.at(**HALF),
        Have(
            "all(risk(P, Y, f) + u(z0) <= risk(P, Y, u) for u in K)",
            by=[basics.inclusion.at(f="u", V="K", K="U"), segment, two_points.risk.at(f="u", **HALF)],
        ),
        Have("all(risk(P, Y, f) <= risk(P, Y, u) for u in K)", by=[basics.inclusion.at(f="u", V="K", K="U"), segment]),
        risks.best_exists,
        risks.best_in,
        risks.best_least,
        basics.inclusion.at(f="u0", V="K", K="U"),
        segment.at(u="u0"),
    ],
)

rivals_choice = paper.claim(
    "model.rivals.choice",
    place=PLACE,
    says="Among midpoints of the rivals that include g, the sample picks g, which fits its one point.",
    assume=["z1 != z0", "subset(K, U)", "g in K"],
    let={**RIVALS, "fhat": "erm(D, N, Y, K)"},
    claim="fhat(z0) == 0.001 and fhat(z1) == 1.4142",
    uses=[
        blank.emp_risk.at(f="g"),
        Have("all(emp_risk(D, N, Y, g) <= emp_risk(D, N, Y, u) for u in K)", by=[blank.emp_risk.at(f="u")]),
        risks.erm_exists.at(f="g"),
        risks.erm_in,
        risks.erm_least.at(f="g"),
        blank.emp_risk.at(f="fhat"),
        basics.inclusion.at(f="fhat", V="K", K="U"),
        segment.at(u="fhat"),
    ],
)


def _kept(rival: str) -> list[Step]:
    return [
        blank.emp_risk.at(D="D1", f=rival),
        blank.median.at(h=f"{rival} - fhat"),
        event.kept.at(D="D1", f=rival, s="r"),
        basics.members_are_midpoints.at(K="V", f=rival),
    ]


thm2_5_sharp.limit.refute(
    Witness(
        {
            **{name: RIVALS[name] for name in ("Y", "N", "ell", "r", "alpha", "beta")},
            **dict.fromkeys(("D1", "D2"), blank.SAME),
            "P": "Z[0]",
            "F": "{f, g}",
        },
        within=two_tosses,
        let={name: RIVALS[name] for name in "fg"},
        model="Two functions just under one radius apart. The worse one fits the only sample point exactly.",
        uses=[
            Have(FAIR, by=[Unfold("two_valued")]),
            two_points.square_integrable.at(K="F", **HALF),
            basics.midpoints.at(K="F"),
            rivals_best.at(K="F"),
            rivals_event.at(u0="fstar"),
            rivals_choice.at(K="F"),
            event.screened.at(D="D1", s="r"),
            blank.emp_risk.at(D="D1", f="fhat"),
            *_kept("f"),
            *_kept("g"),
            basics.monotone.at(K="F"),
            rivals_best.at(K="W"),
            rivals_event.at(u0="wstar"),
            rivals_choice.at(K="W"),
            two_points.risk.at(f="wtilde", **HALF),
            two_points.risk.at(f="fstar", **HALF),
            Have("Y(z0) == 0.001 and Y(z1) == -0.00353"),
        ],
    )
)
