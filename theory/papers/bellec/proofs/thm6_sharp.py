"""The steps behind our sharper form of Theorem 6. They are model-derived."""

from theory import Have, Let, units
from theory.papers.bellec.proofs import envelope, hulls, prop1_sharp, recentring
from theory.papers.bellec.proofs.envelope import RATIO
from theory.papers.bellec.proofs.hulls import HULL, fact
from theory.papers.bellec.proofs.recentring import BEST
from theory.papers.bellec.proofs.rounding import PLACE
from theory.papers.bellec.statements import theorem_6
from theory.papers.bellec.statements.theorem_6 import EXCESS
from theory.papers.textbook import bases, gaussian, suprema
from theory.papers.textbook import hulls as convex

OFFSET = f"offset_sup({HULL}, c, sigma*g)"

moment = fact(
    "thm6.sharp.tuning",
    "The Wills functional of a hull is at most exp(S√(2L)/σ), for L at least 1 and at least log(eMσ/S).",
    vectors="c",
    integers=["M"],
    assume=["standard(g)", "largest_norm(mu, M) <= S", "L >= 1", "log(e*(M*sigma/S)) <= L"],
    claim=f"E({RATIO}) <= exp(S*sqrt(2*L)/sigma)",
    uses=[
        hulls.each_norm,
        Let(B="M*sigma/S", **prop1_sharp.TUNING),
        prop1_sharp.tuning,
        envelope.wills,
        Have("B > 0", using=["M >= 1", "sigma > 0", "S > 0"]),
        Have("1.3*B*exp(-L) <= 1/2", using=["B > 0", "log(e*B) <= L"]),
        Have("0 < l <= 2*L", using=["L >= 1"]),
        Have("B*cost <= 1/l", using=["1.3*B*exp(-L) <= 1/2", "0 < l <= 2*L"]),
        Have("tau*S/sigma + M*cost <= S*l/sigma", using=["B*cost <= 1/l", "0 < l", "sigma > 0", "S > 0"]),
        Have("exp(tau*S/sigma + M*cost) <= exp(S*l/sigma)", using=["tau*S/sigma + M*cost <= S*l/sigma"]),
    ],
    **PLACE,
)

offset_tail = fact(
    "thm6.sharp.union",
    "By Markov's inequality, the offset is at most 2σS√(2L) + 2σ²x, around any centre.",
    vectors="c",
    integers=["M"],
    assume=["standard(g)", "largest_norm(mu, M) <= S", "sigma > 0", "L >= 1", "log(e*(M*sigma/S)) <= L"],
    claim=f"{OFFSET} <= 2*sigma**2*(S*sqrt(2*L)/sigma + x)",
    failure="exp(-x)",
    uses=[
        moment,
        Let(C="S*sqrt(2*L)/sigma", v="2*sigma**2", Z=OFFSET),
        Have("Z <= v*(C + x) or exp(Z/v) >= exp(C + x)", using=["v > 0"]),
        Have("Pr(Z > v*(C + x)) <= Pr(exp(Z/v) >= exp(C + x))"),
        Have("exp(C)/exp(C + x) == exp(-x)", using=["sigma > 0", "L >= 1"]),
    ],
    **PLACE,
)

theorem_6.sharp.derive(
    [
        Let(S="R*sqrt(n)"),
        Have("S > 0"),
        hulls.each_norm,
        Have("L >= 1"),
        convex.closed,
        recentring.by_offset.at(T=HULL),
        offset_tail.at(c=BEST),
        Let(total="2*sigma**2*(S*sqrt(2*L)/sigma + x)"),
        Have(f"{EXCESS} <= total/n"),
        Have(f"total/n <= {theorem_6.BOUND}", using=["L >= 1", "n >= 1", "sigma > 0", "R > 0"]),
    ],
    too_tight={"coefficient": "2.82"},
    spare=["x > 0"],
)
sharp_units = units(theorem_6.sharp, {"sigma": 1, "R": 1}, 2)

within_span = fact(
    "thm6.sharp.span",
    "The offset is at most the squared norm of the noise in the span.",
    vectors="cy",
    given={"b": "vector[]"},
    integers=["M", "d"],
    assume=["spans(b, d, mu, M)", f"c in {HULL}"],
    claim=f"offset_sup({HULL}, c, sigma*y) <= sigma**2*norm(projected(b, d, y))**2",
    uses=[
        Let(p="projected(b, d, y)"),
        suprema.hull_spanned.at(u="c"),
        bases.adjoint.at(u="c"),
        Have(
            f"all(2*dot(sigma*y, u - c) - norm(u - c)**2 <= sigma**2*norm(p)**2 for u in {HULL})",
            by=[suprema.hull_spanned, bases.adjoint, Have("norm(sigma*p - u + c)**2 >= 0")],
        ),
        suprema.offset_bound.at(K=HULL, u="c", y="sigma*y", B="sigma**2*norm(p)**2"),
    ],
    **PLACE,
)

IN_SPAN = ["standard(g)", "M >= 1", "span_dimension(mu, M) <= d", "n >= 1", "sigma > 0", "x > 0"]

by_dimension = fact(
    "thm6.sharp.dimension",
    "In a span of dimension d the excess risk is at most σ²(d + 2√(dx) + 2x)/n; the paper has σ²(8d + 4x)/n.",
    place="Theorems 6 and 7",
    assume=IN_SPAN,
    spare=["sigma > 0"],
    integers=["M", "n"],
    claim=f"{EXCESS} <= sigma**2*(d + 2*sqrt(d*x) + 2*x)/n",
    failure="exp(-x)",
    uses=[
        convex.closed,
        recentring.by_offset.at(T=HULL),
        *hulls.basis(),
        Let(quantile="d + 2*sqrt(d*x) + 2*x"),
        Have("k + 2*sqrt(k*x) + 2*x <= quantile", using=["0 <= k <= d", "x > 0"]),
        within_span.at(d="k", c=BEST, y="g"),
        gaussian.projection_tail.at(d="k"),
    ],
)
by_dimension_units = units(by_dimension, {"sigma": 1}, 2)
