"""The steps behind Proposition 1."""

from theory import Cases, Fault, Have, Integrate, Let, Obtain, Pointwise, Unfold, units
from theory.papers.bellec.definitions import paper
from theory.papers.bellec.proofs import eq12, grid_maxima, hulls, lemma3
from theory.papers.bellec.proofs.eq12 import BASE
from theory.papers.bellec.proofs.grid_maxima import GRID, form, meets
from theory.papers.bellec.statements import proposition_1
from theory.papers.bellec.statements.proposition_1 import EQ4_BOUND, FACTOR, HULL, IN_UNIT_BALL
from theory.papers.textbook import bases, concentration, finite_sets, gaussian, suprema
from theory.papers.textbook import hulls as convex

by_rank = paper.claim(
    "eq3.rank",
    place="after (3)",
    says="The localized width of a hull is at most s times the root of any bound on the rank.",
    assume=["standard(g)", "M >= 0", "reaches(hull(mu, M), s)", "span_dimension(mu, M) <= d"],
    integers=["M"],
    claim="width(hull(mu, M), s, g) <= s*sqrt(d)",
    uses=[
        Let(T="hull(mu, M)", K=hulls.PART),
        hulls.width_sign,
        hulls.NEAR,
        Have("s >= 0", using=["norm(u) <= s"]),
        *hulls.basis(),
        Have("all(projected(b, k, v) == v for v in K)", by=[suprema.hull_spanned.at(u="v", d="k")]),
        gaussian.width_span.at(d="k"),
        Have("s*sqrt(k) <= s*sqrt(d)", using=["s >= 0", "0 <= k <= d"]),
    ],
)

choice_of_m = paper.claim(
    "prop1.floor",
    place="Section 2.2",
    says="m = ⌊1/r²⌋ lies between 1 and M, and 1/m between r² and 2r².",
    assume=["0 < r <= 1", "M*r**2 >= 1"],
    let={"m": "floor(1/r**2)"},
    claim="1 <= m <= M and r**2 <= 1/m <= 2*r**2",
    uses=[Let(ratio="1/r**2"), Have("1 <= ratio <= M"), Have("1 <= m <= ratio <= 2*m", using=["1 <= ratio"])],
)

integral = paper.claim(
    "prop1.integral",
    place="Section 2.2",
    says="The integral that gives Proposition 1 its factor.",
    constants=FACTOR,
    too_tight={"factor": "3.99"},
    claim="integral(2/x**(3/2), x, 1, inf) == factor",
    uses=[Integrate("integral(2/x**(3/2), x, 1, inf)", antiderivative="-4/sqrt(x)", decay=("4", "1/2"))],
)

LINEAR = "[dot(g, mixture(theta, mu, M)) for theta in families(reals)]"

linear = paper.claim(
    "eq4.weights",
    place="Section 2.2",
    says="The function g·μ_θ of the weights is convex, and on the simplex no larger in size than |g|.",
    assume=["largest_norm(mu, M) <= 1"],
    integers=["M"],
    claim=f"convex_function({LINEAR}, M) and all(abs(dot(g, mixture(theta, mu, M)))"
    " <= norm(g) for theta in simplex(M))",
    uses=[
        Have(
            "dot(g, mixture(z, mu, M)) <= (1 - t)*dot(g, mixture(x, mu, M)) + t*dot(g, mixture(y, mu, M))",
            fix={**dict.fromkeys("xyz", "real[]"), "t": "real"},
            assume=["0 <= t <= 1", grid_maxima.MIXED],
            by=[grid_maxima.segment],
        ),
        Have(f"convex_function({LINEAR}, M)", by=[Unfold("convex_function")]),
        Have(
            "all(abs(dot(g, mixture(theta, mu, M))) <= norm(g) for theta in simplex(M))",
            by=[
                Let(u="mixture(theta, mu, M)"),
                Have("u in hull(mu, M)", by=[Unfold("hull")], at=["theta"]),
                hulls.in_ball.at(S=1),
                Have("norm(g)*norm(u) <= norm(g)", using=["norm(u) <= 1"]),
            ],
        ),
    ],
)


def exponent(weights: str) -> str:
    return f"s*dot(g, mixture({weights}, mu, M)) - s**2*{form(weights)}/2"


tilted = paper.claim(
    "eq4.tilted",
    place="Section 2.2",
    says="The moment generating function of g·u, divided by its value.",
    given={"u": "vector"},
    assume=["standard(g)"],
    claim="E(exp(s*dot(g, u) - s**2*norm(u)**2/2)) <= 1",
    uses=[
        gaussian.along,
        Let(Y="dot(g, u)", q="norm(u)**2"),
        Have("E(exp(s*Y)) == exp(s*0 + s**2*q/2)", using=["normal(Y, 0, q)"]),
        Have("E(exp(s*Y - s**2*q/2)) == exp(-s**2*q/2)*E(exp(s*Y))", using=["E(exp(s*Y)) == exp(s*0 + s**2*q/2)"]),
    ],
)

gaussian_maximum = paper.claim(
    "eq4.maximum",
    place="Section 2.2",
    says="N centred normal variables of variance at most v have mean maximum at most √(2v·log N).",
    assume=["standard(g)", "largest_norm(mu, M) <= 1", "m >= 1", meets("v")],
    integers=["M", "m"],
    let={"top": f"grid_max({LINEAR}, mu, M, m, v)"},
    claim="E(top) <= sqrt(2*v*log(grid_size(M, m)))",
    uses=[
        hulls.each_norm.at(S=1),
        grid_maxima.finite,
        linear,
        gaussian.norm_integrable.at(r=0),
        grid_maxima.grid_size_bound.at(F=LINEAR, B="norm(g)"),
        Have("integrable(top)", using=["abs(top) <= norm(g)", "integrable(norm(g))"]),
        grid_maxima.attained.at(F=LINEAR),
        Have("v >= 0", by=[Obtain(meets("v"))]),
        Let(N="grid_size(M, m)", L="log(N)", x="E(top)"),
        Have(
            "all(implies(s > 0, x <= (L + s**2*v/2)/s) for s in reals)",
            by=[
                Have(f"all(E(exp({exponent('y')})) <= 1 for y in {GRID})", by=[tilted.at(u="mixture(y, mu, M)")]),
                Have(
                    f"any(s*top - s**2*v/2 <= {exponent('y')} for y in {GRID})",
                    by=[
                        Obtain(f"any({form('nu')} <= v and top == dot(g, mixture(nu, mu, M)) for nu in {GRID})"),
                        Have(
                            f"s*top - s**2*v/2 <= {exponent('nu')}",
                            using=[f"{form('nu')} <= v", "top == dot(g, mixture(nu, mu, M))"],
                        ),
                    ],
                    at=["nu"],
                ),
                finite_sets.mean_maximum.at(
                    S=GRID, X=f"[{exponent('y')} for y in families(reals)]", Y="s*top - s**2*v/2", c=1
                ),
                Have("E(s*top - s**2*v/2) == s*x - s**2*v/2", using=["integrable(top)"]),
                Have("s*x - s**2*v/2 <= log(N*1)"),
                Have("x <= (L + s**2*v/2)/s", using=["s*x - s**2*v/2 <= log(N*1)", "s > 0", "N >= 1"]),
            ],
        ),
        concentration.best_slope,
    ],
)

as_weights = paper.claim(
    "eq4.simplex",
    place="Section 2.2",
    says="The width is at most the mean maximum of g·μ_θ over the weights.",
    assume=["standard(g)", "largest_norm(mu, M) <= 1", "reaches(hull(mu, M), r)"],
    integers=["M"],
    let={"top": f"simplex_max({LINEAR}, mu, M, r)"},
    claim="width(hull(mu, M), r, g) <= E(top)",
    uses=[
        Let(T="hull(mu, M)"),
        linear,
        gaussian.norm_integrable,
        grid_maxima.simplex_size.at(F=LINEAR, B="norm(g)", t="r"),
        Have("integrable(top)", using=["abs(top) <= norm(g)", "integrable(norm(g))"]),
        Have(
            "all(dot(g, v) <= top for v in T if norm(v) <= r)",
            by=[convex.weights("theta", "v"), grid_maxima.simplex_bound.at(F=LINEAR, B="norm(g)", t="r")],
        ),
        hulls.support_bound.at(y="g", s="r", B="top"),
        hulls.width_sign.at(s="r"),
        Pointwise("E(support(T, r, g)) <= E(top)"),
    ],
)

sign = paper.claim(
    "eq4.sign",
    place="Section 2.2",
    says="F(θ) = g·μ_θ is non-negative, as Lemma 3 asks of the function that it is applied to.",
    assume=["standard(g)", "largest_norm(mu, M) <= 1", "theta in simplex(M)"],
    integers=["M"],
    claim="dot(g, mixture(theta, mu, M)) >= 0",
    expect="refuted",
    fault=Fault(
        "remark",
        "Lemma 3 asks for F ≥ 0 but is applied to a linear F. This is harmless: the lemma holds for either sign.",
        repair="lemma3.signed",
    ),
)

integrand = paper.claim(
    "eq4.integrand",
    place="Section 2.2",
    says="With variances up to 2x/m and log N ≤ m·H, the integrand is at most √H·2/x^(3/2).",
    assume=["x >= 1", "m >= 1", "0 <= v <= 2/m", "0 <= log_N <= m*H"],
    spare=["m >= 1"],
    claim="sqrt(2*(x*v)*log_N)/x**2 <= sqrt(H)*(2/x**(3/2))",
)

by_maurey = paper.claim(
    "eq4.maurey",
    place="Section 2.2",
    says="The heart of the proof of (4): the case 1/M ≤ r² ≤ 1.",
    assume=["standard(g)", "largest_norm(mu, M) <= 1", "reaches(hull(mu, M), r)", "0 < r <= 1", "M*r**2 >= 1"],
    integers=["M"],
    constants={**FACTOR, **BASE},
    claim="width(hull(mu, M), r, g) <= factor*sqrt(log(2*base*M*r**2))",
    too_tight={"factor": "3.9", "base": "5"},
    uses=[
        Let(m="floor(1/r**2)", v="r**2 + 1**2/m", H="log(base*M/m)", log_N="log(grid_size(M, m))"),
        choice_of_m,
        Have("0 <= v <= 2/m"),
        eq12.eq12,
        Have("H >= 0", using=["0 <= log_N <= m*H", "1 <= m"]),
        as_weights,
        linear,
        gaussian.norm_integrable,
        lemma3.in_the_mean.at(F=LINEAR, Y="norm(g)", R=1, t="r"),
        lemma3.start.at(R=1, t="r"),
        integral,
        Pointwise(
            f"integral(E(grid_max({LINEAR}, mu, M, m, x*v))/x**2, x, 1, inf)"
            " <= sqrt(H)*integral(2/x**(3/2), x, 1, inf)",
            by=[gaussian_maximum.at(v="x*v"), integrand],
        ),
        Have("width(hull(mu, M), r, g) <= factor*sqrt(H)"),
        Let(logarithm="log(2*base*M*r**2)"),
        Have("H <= logarithm", using=["1/m <= 2*r**2", "1 <= m <= M", "0 < r"]),
    ],
)

eq4 = paper.claim(
    "eq4",
    place="(4)",
    says="The localized width of a hull of M points in the unit ball is at most 4√log₊(4eM(s² ∧ 1)).",
    assume=IN_UNIT_BALL,
    integers=["M"],
    constants=FACTOR,
    too_tight={"factor": "3.9"},
    let=HULL,
    claim=f"width(T, s, g) <= {EQ4_BOUND}",
    uses=[
        Let(log_plus="max(1, log(4*e*M*min(s**2, 1)))"),
        Have("log_plus >= 1"),
        Cases(
            "M*s**2 < 1",
            then=[Have("width(T, s, g) <= 1", by=[hulls.rank_bound, by_rank.at(d="M")])],
            otherwise=[
                Let(r="min(s, 1)"),
                hulls.truncation.at(R=1),
                by_maurey,
                Have("r**2 == min(s**2, 1)", using=["s > 0"]),
                Have(f"log(2*({BASE['base']})*M*r**2) <= log_plus", using=["s > 0", "M >= 2"]),
            ],
        ),
    ],
)

eq3 = paper.claim(
    "eq3",
    place="(3)",
    says="The localized width is at most s√(n ∧ M).",
    assume=["standard(g)", "space_dimension(n)", "M >= 1", "reaches(T, s)"],
    integers=["M", "n"],
    let=HULL,
    claim="width(T, s, g) <= s*sqrt(min(n, M))",
    uses=[hulls.rank_bound, bases.rank_dimension, by_rank.at(d="min(n, M)")],
)

proposition_1.printed.derive(
    [
        Let(by_eq4=EQ4_BOUND, by_eq3="s*sqrt(min(n, M))", **HULL),
        Have("K == T", by=[Unfold("is_hull")]),
        eq4,
        eq3,
        Have("width(K, s) == width(T, s)"),
    ],
    too_tight={"factor": "3.9"},
)

IN_BALL = ["standard(g)", "M >= 2", "largest_norm(mu, M) <= R", "R > 0", "s > 0", "reaches(T, s)"]

scaled = paper.claim(
    "prop1.scaled",
    place="proofs of Propositions 5 and 9",
    says="Inequality (4) for points of norm at most R.",
    assume=IN_BALL,
    integers=["M"],
    constants=FACTOR,
    too_tight={"factor": "3.9"},
    let=HULL,
    claim="width(T, s, g) <= R*(factor*sqrt(max(1, log(4*e*M*min((s/R)**2, 1)))))",
    uses=[
        Let(unit_bound="factor*sqrt(max(1, log(4*e*M*min((s/R)**2, 1))))"),
        Let(nu="[1/R*(mu[j] - 0*mu[0]) for j in integers]", W="hull(nu, M)"),
        hulls.moved.at(S="R", r="1/R", c="0*mu[0]", B=1),
        Have(
            "all(1/R*v in W and 1/R*norm(v) <= s/R for v in T if norm(v) <= s)",
            by=[
                convex.moved.at(u="v", r="1/R", c="0*mu[0]"),
            ],
        ),
        hulls.compared.at(r="1/R", t="s/R"),
        eq4.at(mu="nu", s="s/R"),
        Have("width(T, s, g)/R <= unit_bound"),
    ],
)
scaled_units = units(scaled, {"R": 1, "s": 1}, 1)

by_area = paper.claim(
    "prop1.area",
    place="proofs of Propositions 5 and 9",
    says="Inequality (4) in terms of any A ≥ 1 that is at least Ms²/R², for points of norm at most R.",
    assume=[*IN_BALL, "M*s**2 <= A*R**2", "A >= 1"],
    integers=["M"],
    constants=FACTOR,
    too_tight={"factor": "3.9"},
    let=HULL,
    claim="width(T, s, g) <= factor*R*sqrt(log(4*e*A))",
    uses=[
        Let(q="min((s/R)**2, 1)", log_plus="max(1, log(4*e*M*q))", H="log(4*e*A)"),
        Have("q > 0 and M*q <= A"),
        Have("1 <= log_plus <= H", using=["q > 0", "M*q <= A", "M >= 2", "A >= 1"]),
        scaled,
    ],
)
