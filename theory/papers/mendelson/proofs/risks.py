"""Risks, distances, minimisers and diameters."""

from theory import Have, Let, Obtain, Pointwise, Unfold
from theory.papers.mendelson.definitions import paper
from theory.papers.mendelson.proofs import basics
from theory.papers.mendelson.proofs.basics import PLACE, as_midpoint
from theory.papers.textbook import moments

paper.define(
    "reach(P, K, f)",
    "sup(dist(P, v, f) for v in K)",
    says="how far K reaches from f",
    latex=r"\sup_{v \in #2} \lVert v - #3 \rVert",
)

IN_L2 = "square_integrable(P, Y, K)"
PAIR = [IN_L2, "f in K", "g in K"]

risk = paper.claim(
    "basic.risk",
    place=PLACE,
    says="A square-integrable function has a finite risk.",
    assume=[IN_L2, "f in K"],
    claim="integrable(f(P)**2) and integrable(Y(P)**2) and 0 <= risk(P, Y, f) == E((f(P) - Y(P))**2)",
    uses=[
        Have("integrable(Y(P)**2) and in_L2(P, K)", by=[Unfold("square_integrable")]),
        basics.square,
        Unfold("risk"),
    ],
)

distance = paper.claim(
    "basic.distance",
    place=PLACE,
    says="A distance is the root of the mean square of a difference.",
    assume=PAIR,
    claim="0 <= dist(P, f, g) == l2(P, f - g) and dist(P, f, g)**2 == E((f(P) - g(P))**2)",
    uses=[risk, risk.at(f="g"), basics.norm.at(f="f - g"), Unfold("dist")],
)

metric = paper.claim(
    "basic.metric",
    place=PLACE,
    says="Distance is non-negative and symmetric.",
    assume=PAIR,
    claim="dist(P, f, g) >= 0 and dist(P, f, g) == dist(P, g, f)",
    uses=[distance, distance.at(f="g", g="f"), Pointwise("E((f(P) - g(P))**2) == E((g(P) - f(P))**2)")],
)

triangle = paper.claim(
    "basic.triangle",
    place=PLACE,
    says="The triangle inequality in L₂.",
    assume=[*PAIR, "h in K"],
    claim="dist(P, f, h) <= dist(P, f, g) + dist(P, g, h)",
    uses=[
        distance,
        distance.at(f="g", g="h"),
        distance.at(g="h"),
        moments.minkowski.at(X="f(P) - g(P)", Y="g(P) - h(P)"),
        Pointwise("E((f(P) - h(P))**2) == E((f(P) - g(P) + (g(P) - h(P)))**2)"),
    ],
)

parallelogram = paper.claim(
    "basic.parallelogram",
    place="proof of Lemma 2.1",
    says="A midpoint beats the average risk of its ends by a quarter of their squared distance.",
    assume=PAIR,
    claim="risk(P, Y, (f + g)/2) == (risk(P, Y, f) + risk(P, Y, g))/2 - dist(P, f, g)**2/4",
    uses=[
        risk,
        risk.at(f="g"),
        distance,
        basics.on_midpoints,
        basics.midpoint_in,
        risk.at(f="(f + g)/2", K="midpoints(K)"),
        Pointwise(
            "4*E(((f(P) + g(P))/2 - Y(P))**2) == 2*E((f(P) - Y(P))**2) + 2*E((g(P) - Y(P))**2) - E((f(P) - g(P))**2)"
        ),
    ],
)

expansion = paper.claim(
    "basic.expansion",
    place="(1.2)",
    says="An excess risk is a squared distance plus twice a correlation.",
    assume=PAIR,
    claim="risk(P, Y, f) - risk(P, Y, g) == dist(P, f, g)**2 + 2*corr(P, Y, g, f)",
    uses=[
        risk,
        risk.at(f="g"),
        distance,
        basics.product.at(A="g(P) - Y(P)", B="f(P) - g(P)"),
        Pointwise(
            "E((f(P) - Y(P))**2) - E((g(P) - Y(P))**2) == E((f(P) - g(P))**2) + 2*E((g(P) - Y(P))*(f(P) - g(P)))"
        ),
        Have("corr(P, Y, g, f) == E((g(P) - Y(P))*(f(P) - g(P)))", by=[Unfold("corr")]),
    ],
)


def total(term: str) -> str:
    return f"sum({term} for i in range(N))"


emp_expansion = paper.claim(
    "basic.emp_expansion",
    place="(1.2)",
    says="An empirical excess risk is a mean square plus twice an empirical correlation.",
    assume=["N >= 1"],
    claim="emp_risk(D, N, Y, f) - emp_risk(D, N, Y, g) == emp_square(D, N, f - g) + 2*emp_corr(D, N, Y, g, f)"
    " and emp_square(D, N, f - g) >= 0",
    uses=[
        Pointwise(
            f"{total('(f(D[i]) - Y(D[i]))**2')} - {total('(g(D[i]) - Y(D[i]))**2')}"
            f" == {total('(f(D[i]) - g(D[i]))**2')} + 2*{total('(g(D[i]) - Y(D[i]))*(f(D[i]) - g(D[i]))')}"
        ),
        Pointwise(f"{total('(f(D[i]) - g(D[i]))**2')} >= 0"),
        Unfold("emp_risk", "emp_square", "emp_corr"),
    ],
)

through_target = paper.claim(
    "basic.through_target",
    place=PLACE,
    says="Two functions of small risk are not far apart.",
    assume=PAIR,
    claim="dist(P, f, g)**2 <= 5/4*risk(P, Y, f) + 5*risk(P, Y, g)",
    uses=[
        risk,
        risk.at(f="g"),
        distance,
        Pointwise("E((f(P) - g(P))**2) <= 5/4*E((f(P) - Y(P))**2) + 5*E((g(P) - Y(P))**2)"),
    ],
)

best_in = paper.claim(
    "basic.best_in",
    place=PLACE,
    says="The minimiser of the risk is a member.",
    assume=["defined(best(P, Y, K))"],
    claim="best(P, Y, K) in K",
    uses=[Unfold("best")],
)

best_least = paper.claim(
    "basic.best_least",
    place=PLACE,
    says="The minimiser has the least risk.",
    assume=["defined(best(P, Y, K))", "f in K"],
    claim="risk(P, Y, best(P, Y, K)) <= risk(P, Y, f)",
    uses=[Unfold("best")],
)

best_exists = paper.claim(
    "basic.best_exists",
    place=PLACE,
    says="A member whose risk is least shows that there is a minimiser.",
    assume=["f in K", "all(risk(P, Y, f) <= risk(P, Y, g) for g in K)"],
    claim="defined(best(P, Y, K))",
    uses=[Have("defined(best(P, Y, K))", by=[Unfold("best")], at=["f"])],
)

erm_in = paper.claim(
    "basic.erm_in",
    place=PLACE,
    says="The empirical minimiser is a member.",
    assume=["defined(erm(D, N, Y, K))"],
    claim="erm(D, N, Y, K) in K",
    uses=[Unfold("erm")],
)

erm_least = paper.claim(
    "basic.erm_least",
    place="(2.2)",
    says="The empirical minimiser has the least empirical risk.",
    assume=["defined(erm(D, N, Y, K))", "f in K"],
    claim="emp_risk(D, N, Y, erm(D, N, Y, K)) <= emp_risk(D, N, Y, f)",
    uses=[Unfold("erm")],
)

erm_exists = paper.claim(
    "basic.erm_exists",
    place=PLACE,
    says="A member whose empirical risk is least shows that there is an empirical minimiser.",
    assume=["f in K", "all(emp_risk(D, N, Y, f) <= emp_risk(D, N, Y, g) for g in K)"],
    claim="defined(erm(D, N, Y, K))",
    uses=[Have("defined(erm(D, N, Y, K))", by=[Unfold("erm")], at=["f"])],
)

no_worse_than_worst = paper.claim(
    "basic.no_worse_than_worst",
    place=PLACE,
    says="A bound on the risks of a class holds for its midpoints too.",
    assume=[IN_L2, "u in midpoints(K)", "all(risk(P, Y, v) <= b for v in K)"],
    claim="risk(P, Y, u) <= b",
    uses=[
        as_midpoint("u"),
        parallelogram,
        Have("risk(P, Y, f) <= b and risk(P, Y, g) <= b"),
        Have("risk(P, Y, u) == risk(P, Y, (f + g)/2)"),
    ],
)

DISTANCES = "{dist(P, f1, g1) for f1 in K for g1 in K}"

within_diameter = paper.claim(
    "basic.within_diameter",
    place=PLACE,
    says="No two members are farther apart than the diameter.",
    assume=[*PAIR, "defined(diameter(P, K))"],
    claim="0 <= dist(P, f, g) <= diameter(P, K)",
    uses=[
        metric,
        Unfold("diameter"),
        Have(f"dist(P, f, g) in {DISTANCES}", at=["f", "g"]),
        Have("dist(P, f, g) <= diameter(P, K)", at=["dist(P, f, g)"]),
    ],
)

diameter_bound = paper.claim(
    "basic.diameter_bound",
    place=PLACE,
    says="A bound on all squared distances bounds the squared diameter.",
    assume=[IN_L2, "u in K", "all(dist(P, f, g)**2 <= b for f in K for g in K)"],
    claim="diameter(P, K) >= 0 and diameter(P, K)**2 <= b",
    uses=[
        Have("dist(P, u, u)**2 <= b"),
        Have("b >= 0"),
        Have(f"dist(P, u, u) in {DISTANCES}", at=["u"]),
        Pointwise(
            f"sup(x for x in {DISTANCES}) <= sqrt(b)",
            by=[Obtain("any(x == dist(P, f, g) for f in K for g in K)"), Have("dist(P, f, g)**2 <= b")],
            at=["dist(P, u, u)"],
        ),
        Have("diameter(P, K) <= sqrt(b)", by=[Unfold("diameter")]),
        within_diameter.at(f="u", g="u"),
    ],
)

finite_diameter = paper.claim(
    "basic.finite_diameter",
    place=PLACE,
    says="A class of bounded risk has a finite diameter.",
    assume=[IN_L2, "u in K", "all(risk(P, Y, v) <= b for v in K)"],
    claim="diameter(P, K) >= 0",
    uses=[
        Have(
            "all(dist(P, f, g)**2 <= 25/4*b for f in K for g in K)",
            by=[through_target, Have("risk(P, Y, f) <= b and risk(P, Y, g) <= b")],
        ),
        diameter_bound.at(b="25/4*b"),
    ],
)

midpoints_diameter = paper.claim(
    "basic.midpoints_diameter",
    place="proof of Lemma 2.1",
    says="No two midpoints are farther apart than the diameter of the class.",
    assume=[IN_L2, "u in midpoints(K)", "v in midpoints(K)", "defined(diameter(P, K))"],
    claim="dist(P, u, v)**2 <= diameter(P, K)**2",
    uses=[
        basics.on_midpoints,
        distance.at(f="u", g="v", K="midpoints(K)"),
        as_midpoint("u"),
        as_midpoint("v", f="h", g="w"),
        Have("u(P) == (f(P) + g(P))/2 and v(P) == (h(P) + w(P))/2"),
        distance.at(g="h"),
        distance.at(f="g", g="w"),
        within_diameter.at(g="h"),
        within_diameter.at(f="g", g="w"),
        Pointwise("2*E((u(P) - v(P))**2) <= E((f(P) - h(P))**2) + E((g(P) - w(P))**2)"),
    ],
)

reach_bound = paper.claim(
    "basic.reach_bound",
    place=PLACE,
    says="A bound on the squared distances from one member bounds the squared reach.",
    assume=[IN_L2, "f in K", "all(dist(P, v, f)**2 <= b for v in K)"],
    claim="reach(P, K, f) >= 0 and reach(P, K, f)**2 <= b",
    uses=[
        Have("dist(P, f, f)**2 <= b"),
        Have("b >= 0"),
        Pointwise("sup(dist(P, v, f) for v in K) <= sqrt(b)", by=[Have("dist(P, v, f)**2 <= b")], at=["f"]),
        Have("dist(P, f, f) <= reach(P, K, f) <= sqrt(b)", by=[Unfold("reach")], at=["f"]),
        metric.at(g="f"),
    ],
)

within_reach = paper.claim(
    "basic.within_reach",
    place=PLACE,
    says="No member is farther from f than the reach.",
    assume=["g in K", "defined(reach(P, K, f))"],
    claim="dist(P, g, f) <= reach(P, K, f)",
    uses=[Have("dist(P, g, f) <= reach(P, K, f)", by=[Unfold("reach")], at=["g"])],
)

half_diameter = paper.claim(
    "basic.half_diameter",
    place="proof of Lemma 2.1",
    says="From any member, a class reaches at least half its diameter.",
    assume=[IN_L2, "u in K", "defined(diameter(P, K))"],
    claim="0 <= diameter(P, K) <= 2*reach(P, K, u)",
    uses=[
        Have("all(dist(P, v, u)**2 <= diameter(P, K)**2 for v in K)", by=[within_diameter.at(f="v", g="u")]),
        reach_bound.at(f="u", b="diameter(P, K)**2"),
        Let(t="reach(P, K, u)"),
        Have(
            "all(dist(P, f, g)**2 <= 4*t**2 for f in K for g in K)",
            by=[
                triangle.at(g="u", h="g"),
                metric,
                metric.at(f="u"),
                within_reach.at(f="u"),
                within_reach.at(f="u", g="f"),
                Have("0 <= dist(P, f, g) <= 2*t"),
            ],
        ),
        diameter_bound.at(b="4*t**2"),
    ],
)
