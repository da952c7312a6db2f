"""The steps behind Lemma 2.1."""

from theory import Cases, Let
from theory.papers.mendelson.definitions import paper
from theory.papers.mendelson.proofs import basics
from theory.papers.mendelson.statements import lemma_2_1
from theory.papers.mendelson.statements.lemma_2_1 import MIDPOINTS

ORACLE = "risk(P, w) - risk(P, wstar) <= emp_risk(D, w) - emp_risk(D, wstar) + max(a, theta*dist(P, w, wstar)**2)"

oracle_applied = paper.argued(
    "eq2_1.applied",
    place="(2.1)",
    says="Where (2.1) holds on W, it holds for each member of W.",
    assume=["compact(P, W)", "oracle_inequality(P, D, W, a, theta)", "member(w, W)"],
    let={"wstar": "best(P, W)"},
    claim=ORACLE,
    proof="By definition.",
)

oracle_tested = paper.argued(
    "eq2_1.tested",
    place="(2.1)",
    says="(2.1) holds unless some member breaks it.",
    assume=["compact(P, W)"],
    let={"wstar": "best(P, W)", "w": "oracle_breaker(P, D, W, a, theta)"},
    claim=f"member(w, W) and (oracle_inequality(P, D, W, a, theta) or not {ORACLE})",
    proof="By the choice of w.",
)

second_stage = paper.claim(
    "lemma2_1.second_stage",
    place="proof of Lemma 2.1",
    says="By (2.1) and (2.2), the function chosen is nearly as good as w*.",
    assume=["compact(P, V)", "theta >= 0", "oracle_inequality(P, D, W, a, theta)"],
    let={**MIDPOINTS, "wtilde": "erm(D, W)"},
    claim="risk(P, wtilde) <= risk(P, wstar) + max(a, theta*d**2)",
    uses=[
        basics.midpoints.at(K="V"),
        basics.best_in.at(K="W"),
        basics.erm_in.at(K="W"),
        basics.erm_least.at(K="W", f="wstar"),
        oracle_applied.at(w="wtilde"),
        basics.within_diameter.at(K="W", f="wtilde", g="wstar"),
        basics.midpoints_diameter.at(K="V"),
    ],
)

no_worse = paper.claim(
    "lemma2_1.no_worse",
    place="proof of Lemma 2.1, first case",
    says="w* is at least as good as any member of V.",
    assume=["compact(P, V)", "member(f, V)"],
    let={"W": "midpoints(V)"},
    claim="risk(P, best(P, W)) <= risk(P, f)",
    uses=[basics.members_are_midpoints.at(K="V"), basics.best_least.at(K="W")],
)

pair = paper.claim(
    "lemma2_1.pair",
    place="proof of Lemma 2.1, second case",
    says="w* is at least as good as the midpoint of any two members of V.",
    assume=["compact(P, V)", "member(f, V)", "member(g, V)"],
    let={"W": "midpoints(V)"},
    claim="risk(P, best(P, W)) <= (risk(P, f) + risk(P, g))/2 - dist(P, f, g)**2/4",
    uses=[
        basics.midpoints.at(K="V"),
        basics.midpoint_in.at(K="V"),
        basics.best_least.at(K="W", f="mid(f, g)"),
        basics.parallelogram.at(K="V"),
    ],
)

midpoint = paper.claim(
    "lemma2_1.midpoint",
    place="proof of Lemma 2.1, second case",
    says="The midpoint of f and the member farthest from it gains d²/16.",
    assume=["compact(P, V)", "member(f, V)"],
    let=MIDPOINTS,
    constants={"c": "1/16"},
    too_tight={"c": "1/15"},
    claim="risk(P, wstar) <= (risk(P, f) + risk(P, worst(P, V)))/2 - c*d**2",
    uses=[
        Let(v="farthest(P, V, f)"),
        basics.farthest.at(K="V"),
        basics.worst_greatest.at(K="V", f="v"),
        pair.at(f="v", g="f"),
    ],
)

lemma_2_1.printed.derive(
    [
        second_stage.at(a="C*r**2"),
        Cases("theta*d**2 <= C*r**2", then=[no_worse.at(f="fstar")], otherwise=[midpoint.at(f="fstar")]),
    ],
    too_tight={"c": "0.99", "limit": "0.042"},
    spare=["compact(P, F)", "subset(V, F)", "r > 0"],
)

lemma_2_1.sharp.derive(
    [
        second_stage,
        no_worse.at(f="fstar"),
        Let(f="endpoint(P, V)", g="farthest(P, V, f)"),
        basics.endpoint.at(K="V"),
        basics.worst_greatest.at(K="V"),
        basics.worst_greatest.at(K="V", f="g"),
        pair.at(f="g", g="f"),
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
