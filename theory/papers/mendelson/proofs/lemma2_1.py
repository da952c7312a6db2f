"""The steps behind Lemma 2.1."""

from theory import Cases, Have, Let, Unfold
from theory.papers.mendelson.definitions import paper
from theory.papers.mendelson.proofs import basics, risks
from theory.papers.mendelson.statements import lemma_2_1
from theory.papers.mendelson.statements.lemma_2_1 import MIDPOINTS

IN_L2 = "square_integrable(P, Y, V)"
BEST = [IN_L2, "defined(wstar)"]
AT_MOST = "all(risk(P, Y, v) <= b for v in V)"

second_stage = paper.claim(
    "lemma2_1.second_stage",
    place="proof of Lemma 2.1",
    says="By (2.1) and (2.2), the function chosen is nearly as good as w*.",
    assume=[*BEST, "theta >= 0", "oracle_inequality(P, Y, D, N, W, a, theta)", "defined(wtilde)", "defined(d)"],
    let={**MIDPOINTS, "wtilde": "erm(D, N, Y, W)"},
    claim="risk(P, Y, wtilde) <= risk(P, Y, wstar) + max(a, theta*d**2)",
    uses=[
        risks.best_in.at(K="W"),
        risks.erm_in.at(K="W"),
        risks.erm_least.at(K="W", f="wstar"),
        Have(
            "risk(P, Y, wtilde) - risk(P, Y, wstar) <= emp_risk(D, N, Y, wtilde) - emp_risk(D, N, Y, wstar)"
            " + max(a, theta*dist(P, wtilde, wstar)**2)",
            by=[Unfold("oracle_inequality")],
            at=["wtilde"],
        ),
        risks.midpoints_diameter.at(K="V", u="wtilde", v="wstar"),
    ],
)

has_centre = paper.claim(
    "lemma2_1.has_centre",
    place="(2.1)",
    says="(2.1) speaks of w*, so where it holds on a class with a member, w* exists.",
    assume=["oracle_inequality(P, Y, D, N, midpoints(V), a, theta)", "f in V"],
    let=MIDPOINTS,
    claim="defined(wstar)",
    uses=[basics.members_are_midpoints.at(K="V"), Have("defined(wstar)", by=[Unfold("oracle_inequality")], at=["f"])],
)

no_worse = paper.claim(
    "lemma2_1.no_worse",
    place="proof of Lemma 2.1, first case",
    says="w* is at least as good as any member of V.",
    assume=["defined(wstar)", "f in V"],
    let=MIDPOINTS,
    claim="risk(P, Y, wstar) <= risk(P, Y, f)",
    uses=[basics.members_are_midpoints.at(K="V"), risks.best_least.at(K="W")],
)

pair = paper.claim(
    "lemma2_1.pair",
    place="proof of Lemma 2.1, second case",
    says="w* is at least as good as the midpoint of any two members of V.",
    assume=[*BEST, "f in V", "g in V"],
    let=MIDPOINTS,
    claim="risk(P, Y, wstar) <= (risk(P, Y, f) + risk(P, Y, g))/2 - dist(P, f, g)**2/4",
    uses=[
        basics.midpoint_in.at(K="V"),
        risks.best_least.at(K="W", f="(f + g)/2"),
        risks.parallelogram.at(K="V"),
    ],
)

gain = paper.claim(
    "lemma2_1.gain",
    place="proof of Lemma 2.1, second case",
    says="The midpoints of f and the members far from it gain a quarter of the squared reach.",
    assume=[*BEST, "f in V", AT_MOST],
    let=MIDPOINTS,
    claim="risk(P, Y, wstar) <= (risk(P, Y, f) + b)/2 - reach(P, V, f)**2/4",
    uses=[
        Let(room="2*(risk(P, Y, f) + b) - 4*risk(P, Y, wstar)"),
        Have("all(dist(P, v, f)**2 <= room for v in V)", by=[pair.at(f="v", g="f"), Have("risk(P, Y, v) <= b")]),
        risks.reach_bound.at(K="V", b="room"),
    ],
)

midpoint = paper.claim(
    "lemma2_1.midpoint",
    place="proof of Lemma 2.1, second case",
    says="The midpoints of f and the members far from it gain d²/16.",
    assume=[*BEST, "f in V", AT_MOST],
    let=MIDPOINTS,
    constants={"c": "1/16"},
    too_tight={"c": "1/15"},
    claim="risk(P, Y, wstar) <= (risk(P, Y, f) + b)/2 - c*d**2",
    uses=[gain, risks.finite_diameter.at(K="V", u="f"), risks.half_diameter.at(K="V", u="f")],
)

far_pairs = paper.claim(
    "lemma2_1.far_pairs",
    place="proof of Lemma 2.1, second case",
    says="The midpoints of pairs that are far apart gain d²/4.",
    assume=[*BEST, "u in V", AT_MOST],
    let=MIDPOINTS,
    claim="risk(P, Y, wstar) <= b - d**2/4",
    uses=[
        Let(room="4*(b - risk(P, Y, wstar))"),
        Have(
            "all(dist(P, f, g)**2 <= room for f in V for g in V)",
            by=[pair, Have("risk(P, Y, f) <= b and risk(P, Y, g) <= b")],
        ),
        risks.diameter_bound.at(K="V", b="room"),
    ],
)

lemma_2_1.printed.derive(
    [
        Let(a="C*r**2"),
        basics.on_subset.at(K="F"),
        has_centre.at(f="fstar"),
        no_worse.at(f="fstar"),
        Have("defined(d)", at=["fstar"]),
        second_stage,
        Cases("theta*d**2 <= a", otherwise=[midpoint.at(f="fstar", b="risk(P, Y, fstar) + max(a, theta*d**2)")]),
    ],
    too_tight={"c": "0.99", "limit": "0.042"},
    spare=["r > 0"],
)

lemma_2_1.sharp.derive(
    [
        has_centre.at(f="fstar"),
        no_worse.at(f="fstar"),
        Have("defined(d)", at=["fstar"]),
        second_stage,
        far_pairs.at(u="fstar", b="risk(P, Y, fstar) + max(a, theta*d**2)"),
    ],
    too_tight={"c": "0.99", "limit": "0.126"},
)

lemma2_1_chain = paper.claim(
    "lemma2_1.chain",
    place="proof of Lemma 2.1",
    says="The paper's own midpoint gives Lemma 2.1 without its factor 2, for θ up to 1/24. The variables stand for the "
    "excess risks of w* and of the function chosen.",
    assume=[
        "a >= 0",
        "best_excess <= 0",
        "best_excess <= max(a, theta*d**2)/2 - d**2/16",
        "excess <= best_excess + max(a, theta*d**2)",
    ],
    constants={"theta": "1/24", "c": "1"},
    too_tight={"theta": "0.042", "c": "0.99"},
    claim="excess <= c*a",
)
