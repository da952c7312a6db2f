"""Sections 1.1 and 1.2 up to Definition 1.5: the problem, and when the target is in a favourable place."""

from theory import Exists, Fault, Let
from theory.papers.mendelson.definitions import COMPACT_ONLY, FSTAR, H, paper
from theory.papers.mendelson.proofs import basics

eq1_1 = paper.claim(
    "eq1_1",
    place="(1.1)",
    says="If every function of excess risk η or more has a positive empirical excess risk, the empirical minimiser's "
    "is below η.",
    reading="The inclusion is assumed at the empirical minimiser only; the argument needs it nowhere else.",
    assume=["compact(P, F)", "risk(P, fhat) - risk(P, fstar) < eta or emp_risk(D, fhat) - emp_risk(D, fstar) > 0"],
    let={**FSTAR, "fhat": "erm(D, F)"},
    claim="risk(P, fhat) - risk(P, fstar) <= eta",
    uses=[basics.best_in.at(K="F"), basics.erm_least.at(K="F", f="fstar")],
)

eq1_2 = paper.claim(
    "eq1_2",
    place="(1.2)",
    says="The empirical excess risk is at least a quadratic part, plus the location of the target, less a multiplier "
    "part.",
    let={**FSTAR, "location": "corr(P, fstar, f)"},
    claim="emp_risk(D, f) - emp_risk(D, fstar)"
    " >= emp_square(D, f, fstar) + 2*location - 2*abs(emp_corr(D, fstar, f) - location)",
    uses=[basics.emp_expansion.at(g="fstar")],
)

favourable_at = paper.argued(
    "eq1_3.applied",
    place="(1.3)",
    says="Where the target is in a favourable place, no function correlates negatively with the best residual.",
    assume=["compact(P, K)", "favourable(P, K)", "member(f, K)"],
    claim="corr(P, best(P, K), f) >= 0",
    proof="By definition.",
)

convex = paper.cited(
    "eq1_3.convex",
    place="after (1.3)",
    says="For a convex class, every target is in a favourable place.",
    assume=["compact(P, K)", "convex(K)"],
    claim="favourable(P, K)",
    reference="the projection onto a closed convex set in a Hilbert space",
)

independent = paper.argued(
    "eq1_3.independent",
    place="after (1.3)",
    says="A member of the class plus independent centred noise is a target in a favourable place.",
    assume=["compact(P, K)", "member(f, K)", "independent_noise(P, f)"],
    claim="favourable(P, K)",
    proof="The noise is orthogonal to every function of X. So f is the minimiser, and each correlation is 0.",
)

paley_zygmund = paper.cited(
    "paley_zygmund",
    place="after Definition 1.4",
    says="Norm equivalence keeps a variable away from 0 with a fixed probability.",
    assume=["q > 2", "L >= 1", "in_L(Z, q)", "norm(Z, q) <= L*norm(Z, 2)", "0 < k < 1"],
    claim="chance_from(Z, k*norm(Z, 2)) >= ((1 - k**2)/L**2)**(q/(q - 2))",
    reference="the Paley-Zygmund inequality, with Hölder's in place of Cauchy-Schwarz; the paper's [6]",
)

eq1_4 = paper.claim(
    "eq1_4",
    place="(1.4)",
    says="Norm equivalence gives the small-ball condition, for the law Z of each difference.",
    assume=["q > 2", "L >= 1", "in_L(Z, q)", "norm(Z, q) <= L*norm(Z, 2)"],
    exists={"kappa0": Exists(value="1/2"), "eps": Exists(["q", "L"], "((1 - kappa0**2)/L**2)**(q/(q - 2))")},
    claim="chance_from(Z, kappa0*norm(Z, 2)) >= eps",
    uses=[paley_zygmund.at(k="kappa0")],
)

convex_class = paper.argued(
    "def1_5.convex",
    place="after Definition 1.5",
    says="For a convex class, U is no more than F, and H no more than F - F.",
    assume=["compact(P, F)", "convex(F)"],
    let=H,
    claim="subset(U, F) and subset(H, differences(F))",
    proof="F holds its midpoints, and F - F is convex and holds 0.",
)

hull = paper.claim(
    "def1_5.hull",
    place="after Definition 1.5",
    says="H is compact and star-shaped, contains U - U, and lies in H - H.",
    assume=["compact(P, F)"],
    let=H,
    claim="compact(P, H) and star_shaped(H) and subset(differences(U), H)"
    " and compact(P, differences(H)) and subset(H, differences(H))",
    uses=[
        basics.midpoints.at(K="F"),
        basics.differences.at(K="U"),
        basics.star.at(K="differences(U)"),
        basics.differences.at(K="H"),
        basics.star_differences.at(K="H"),
    ],
)

contains = paper.claim(
    "def1_5.contains",
    place="after Definition 1.5",
    says="F lies in H - H.",
    assume=["compact(P, F)", "member(f, F)"],
    let=H,
    claim="member(f, differences(H))",
    expect="refuted",
    fault=Fault(
        "typo",
        "F need not lie in H - H, which is unchanged when F is shifted. With H in place of F the remark is true, and "
        "nothing depends on it.",
        repair="def1_5.contains.repaired",
        wording="Write H for F in 'both F and F - F belong to H - H'.",
    ),
)

contains_repaired = paper.claim(
    "def1_5.contains.repaired",
    place="after Definition 1.5",
    says="F - F lies in H, and both lie in H - H.",
    restriction=COMPACT_ONLY,
    assume=["compact(P, F)"],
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
