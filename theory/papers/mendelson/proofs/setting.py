"""Sections 1.1 and 1.2 up to Definition 1.5: the problem, and when the target is in a favourable place."""

from theory import Cases, Fault, Have, Let, Pointwise, Unfold
from theory.papers.mendelson.definitions import FSTAR, H, paper
from theory.papers.mendelson.proofs import basics, risks
from theory.papers.mendelson.proofs.basics import as_difference, as_midpoint, as_multiple

eq1_1 = paper.claim(
    "eq1_1",
    place="(1.1)",
    says="If every function of excess risk η or more has a positive empirical excess risk, the empirical minimiser's "
    "is at most η.",
    assume=[
        "defined(fstar)",
        "defined(fhat)",
        "all(implies(risk(P, Y, f) - risk(P, Y, fstar) >= eta, emp_risk(D, N, Y, f) > emp_risk(D, N, Y, fstar))"
        " for f in F)",
    ],
    let={**FSTAR, "fhat": "erm(D, N, Y, F)"},
    claim="risk(P, Y, fhat) - risk(P, Y, fstar) <= eta",
    uses=[risks.best_in.at(K="F"), risks.erm_in.at(K="F"), risks.erm_least.at(K="F", f="fstar")],
)

eq1_2 = paper.claim(
    "eq1_2",
    place="(1.2)",
    says="The empirical excess risk is at least a quadratic part, plus the location of the target, less a multiplier "
    "part.",
    assume=["N >= 1", "defined(location)"],
    spare=["defined(fstar)"],
    let={**FSTAR, "location": "corr(P, Y, fstar, f)"},
    claim="emp_risk(D, N, Y, f) - emp_risk(D, N, Y, fstar)"
    " >= emp_square(D, N, f - fstar) + 2*location - 2*abs(emp_corr(D, N, Y, fstar, f) - location)",
    uses=[risks.emp_expansion.at(g="fstar")],
)

BEST = {"u0": "best(P, Y, K)"}
HAS_BEST = ["square_integrable(P, Y, K)", "defined(u0)"]

favourable_at = paper.claim(
    "eq1_3.applied",
    place="(1.3)",
    says="Where the target is in a favourable place, no function correlates negatively with the best residual.",
    assume=["favourable(P, Y, K)", "f in K"],
    claim="corr(P, Y, best(P, Y, K), f) >= 0",
    uses=[Unfold("favourable")],
)

between = paper.claim(
    "eq1_3.between",
    place="after (1.3)",
    says="A convex class holds the segment between any two members.",
    assume=["convex(K)", "f in K", "g in K", "0 <= t <= 1"],
    claim="(1 - t)*f + t*g in K",
    uses=[Have("(1 - t)*f + t*g in K", by=[Unfold("convex")], at=["f", "g", "t"])],
)

step = paper.claim(
    "eq1_3.step",
    place="after (1.3)",
    says="A step from the minimiser of a convex class towards a member does not lower the risk.",
    assume=[*HAS_BEST, "convex(K)", "f in K", "0 <= t <= 1"],
    let=BEST,
    claim="t**2*dist(P, f, u0)**2 + 2*t*corr(P, Y, u0, f) >= 0",
    uses=[
        risks.best_in,
        Let(v="(1 - t)*u0 + t*f"),
        between.at(f="u0", g="f"),
        risks.best_least.at(f="v"),
        risks.expansion.at(f="v", g="u0"),
        risks.expansion.at(g="u0"),
        risks.distance.at(f="v", g="u0"),
        risks.distance.at(g="u0"),
        Pointwise("E((v(P) - u0(P))**2) == t**2*E((f(P) - u0(P))**2)"),
        Have(
            "corr(P, Y, u0, v) == t*corr(P, Y, u0, f)",
            by=[Unfold("corr"), Pointwise("E((u0(P) - Y(P))*(v(P) - u0(P))) == t*E((u0(P) - Y(P))*(f(P) - u0(P)))")],
        ),
    ],
)

convex = paper.claim(
    "eq1_3.convex",
    place="after (1.3)",
    says="For a convex class, every target is in a favourable place.",
    assume=[*HAS_BEST, "convex(K)"],
    let=BEST,
    claim="favourable(P, Y, K)",
    uses=[
        risks.best_in,
        Have(
            "all(corr(P, Y, u0, f) >= 0 for f in K)",
            by=[
                risks.expansion.at(g="u0"),
                Let(a="corr(P, Y, u0, f)", b="dist(P, f, u0)"),
                Cases("a < 0", then=[Let(t="-a/(b**2 - a)"), Have("0 < t <= 1", using=["a < 0"]), step]),
            ],
        ),
        Unfold("favourable"),
    ],
)

orthogonal = paper.claim(
    "eq1_3.orthogonal",
    place="after (1.3)",
    says="Independent centred noise is orthogonal to a variable.",
    given={"A": "random", "B": "random"},
    assume=["integrable(B**2)", "E(A) == 0", "independent(A, B)"],
    claim="E(A*B) == 0",
    uses=[Have("integrable(B)")],
)

independent = paper.claim(
    "eq1_3.independent",
    place="after (1.3)",
    says="The best member of the class plus independent centred noise is a target in a favourable place.",
    assume=[*HAS_BEST, "E(Y(P) - u0(P)) == 0", "all(independent(Y(P) - u0(P), h(P)) for h in K)"],
    spare=["defined(u0)"],
    let=BEST,
    claim="favourable(P, Y, K)",
    uses=[
        risks.best_in,
        risks.risk.at(f="u0"),
        orthogonal.at(A="Y(P) - u0(P)", B="u0(P)"),
        Have(
            "all(corr(P, Y, u0, f) >= 0 for f in K)",
            by=[
                risks.risk,
                orthogonal.at(A="Y(P) - u0(P)", B="f(P)"),
                risks.expansion.at(g="u0"),
                Unfold("corr"),
                Pointwise("E((u0(P) - Y(P))*(f(P) - u0(P))) == E((Y(P) - u0(P))*u0(P)) - E((Y(P) - u0(P))*f(P))"),
            ],
        ),
        Unfold("favourable"),
    ],
)

convex_midpoints = paper.claim(
    "def1_5.convex_midpoints",
    place="after Definition 1.5",
    says="A convex class holds its midpoints.",
    assume=["convex(K)", "u in midpoints(K)"],
    claim="u in K",
    uses=[as_midpoint("u"), between.at(t="1/2")],
)

convex_class = paper.claim(
    "def1_5.convex",
    place="after Definition 1.5",
    says="For a convex class, U is no more than F, and H no more than F - F.",
    assume=["convex(F)"],
    let=H,
    claim="subset(U, F) and subset(H, differences(F))",
    uses=[
        Have("all(u in F for u in U)", by=[convex_midpoints.at(K="F")]),
        Have(
            "all(h in differences(F) for h in H)",
            by=[
                as_multiple("h", "differences(U)", f="w"),
                as_difference("w", "U"),
                between.at(K="F", f="g", g="f"),
                Let(v="(1 - t)*g + t*f"),
                basics.difference_in.at(K="F", f="v"),
            ],
        ),
        Unfold("subset"),
    ],
)

hull = paper.claim(
    "def1_5.hull",
    place="after Definition 1.5",
    says="H and H - H are star-shaped, and U - U lies in H, which lies in H - H.",
    let=H,
    claim="star_shaped(H) and star_shaped(differences(H)) and subset(differences(U), H) and subset(H, differences(H))",
    uses=[basics.star.at(K="differences(U)"), basics.star_differences.at(K="H")],
)

hull_in_l2 = paper.claim(
    "def1_5.square_integrable",
    place="after Definition 1.5",
    says="If F is square-integrable, so are U, U - U, H and H - H.",
    assume=["in_L2(P, F)"],
    let=H,
    claim="in_L2(P, U) and in_L2(P, differences(U)) and in_L2(P, H) and in_L2(P, differences(H))",
    uses=[basics.closed.at(K=K) for K in ("F", "U", "differences(U)", "H")],
)

contains = paper.claim(
    "def1_5.contains",
    place="after Definition 1.5",
    says="F lies in H - H.",
    assume=["f in F"],
    let=H,
    claim="f in differences(H)",
    expect="refuted",
    fault=Fault(
        "remark",
        "F need not lie in H - H, which is unchanged when F is shifted. With H in place of F the remark is true, and "
        "nothing depends on it.",
        repair="def1_5.contains.repaired",
    ),
)

contains_repaired = paper.claim(
    "def1_5.contains.repaired",
    place="after Definition 1.5",
    says="F - F lies in H, and both lie in H - H.",
    let=H,
    claim="subset(differences(F), H) and subset(H, differences(H)) and subset(differences(F), differences(H))",
    uses=[
        hull,
        basics.midpoints.at(K="F"),
        basics.monotone.at(V="F", K="U"),
        Let(V="differences(F)"),
        basics.transitive.at(W="differences(U)", K="H"),
        basics.transitive.at(W="H", K="differences(H)"),
    ],
)
