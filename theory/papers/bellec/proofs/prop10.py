"""The steps behind Proposition 10."""

from theory import Exists, Fault, Have, Let, Obtain, Pointwise, Unfold, units
from theory.papers.bellec.processes import AS_FUNCTION, paper
from theory.papers.bellec.proofs import eq12, grid_maxima, lemma3, prop1, rademacher
from theory.papers.bellec.proofs.grid_maxima import meets
from theory.papers.bellec.statements import proposition_10
from theory.papers.bellec.statements.proposition_10 import (
    BOUNDED,
    DOMINATED,
    EQ32_TERMS,
    FEASIBLE,
    PROCESS,
    PROP10_CONSTANT,
    RADII,
    SAMPLE,
)
from theory.papers.textbook import concentration


def on_grid(level: str) -> str:
    """The mean of the paper's M(x), where `level` is the bound on Q."""
    return f"E(grid_max({AS_FUNCTION}, mu, M, m, {level}))"


eq33 = paper.claim(
    "eq33",
    place="(33)",
    says="Lemma 3 for the Rademacher process.",
    assume=[SAMPLE, BOUNDED, "n >= 1", "m >= 1", "largest_norm(mu, M) <= R", "r > 0", FEASIBLE],
    integers=["M", "n", "m"],
    claim=f"{PROCESS} <= integral({on_grid('x*(r**2 + R**2/m)')}/x**2, x, 1, inf)",
    uses=[
        rademacher.convexity,
        rademacher.bounded,
        lemma3.in_the_mean.at(F=AS_FUNCTION, Y="b", t="r"),
        Have(f"{PROCESS} == E(simplex_max({AS_FUNCTION}, mu, M, r))", by=[Unfold("local_complexity")]),
    ],
)

GRID_SETTING = [SAMPLE, BOUNDED, DOMINATED, "b > 0", "L > 0", "n >= 1", "m >= 1", meets("v")]

bernstein_maximum = paper.claim(
    "eq34.bernstein",
    place="(34)",
    says="The mean maximum of 2N centred averages of bounded variables, with variance at most Lv.",
    assume=[*GRID_SETTING, "M >= 1"],
    integers=["M", "n", "m"],
    let={"log_2N": "log(2*grid_size(M, m))"},
    claim=f"{on_grid('v')} <= sqrt(2*L*v*log_2N/n) + b*log_2N/(3*n)",
    uses=[
        grid_maxima.finite,
        Have("log_2N >= 0", using=["grid_size(M, m) >= 1"]),
        Have("v >= 0", by=[Obtain(meets("v"))]),
        rademacher.convexity,
        rademacher.bounded,
        grid_maxima.grid_size_bound.at(F=AS_FUNCTION, B="b"),
        Let(top=f"grid_max({AS_FUNCTION}, mu, M, m, v)", mean="E(top)", cost="log_2N/n"),
        Have("integrable(top)"),
        grid_maxima.attained.at(F=AS_FUNCTION),
        Have(
            "all(implies(s > 0, mean - b*cost/3 <= (cost + s**2*(L*v)/2)/s) for s in reals)",
            by=[
                Let(y="1/s"),
                Have("y > 0"),
                Have(
                    rademacher.below("top - L/(2*y)*v"),
                    by=[
                        Obtain(
                            f"any({grid_maxima.form('point')} <= v and top == process(h, point, M, Z, eps, n)"
                            " for point in weight_grid(M, m))"
                        ),
                        Have(
                            f"L/(2*y)*{grid_maxima.form('point')} <= L/(2*y)*v",
                            using=[f"{grid_maxima.form('point')} <= v", "L > 0", "y > 0"],
                        ),
                        Have(rademacher.below("top - L/(2*y)*v"), at=["point"]),
                    ],
                ),
                rademacher.soft_maximum.at(Y="top - L/(2*y)*v"),
                Have("E(top - L/(2*y)*v) == mean - L/(2*y)*v", using=["y > 0", "integrable(top)"]),
                Have("mean - L/(2*y)*v <= (y + b/3)*log_2N/n"),
                Have(
                    "mean - b*cost/3 <= (cost + s**2*(L*v)/2)/s",
                    using=["mean - L/(2*y)*v <= (y + b/3)*log_2N/n", "s > 0", "n >= 1"],
                ),
            ],
        ),
        concentration.best_slope.at(x="mean - b*cost/3", L="cost", v="L*v"),
        Have("sqrt(2*(L*v)*cost) == sqrt(2*L*v*log_2N/n)", using=["L > 0", "v >= 0", "n >= 1", "log_2N >= 0"]),
    ],
)

at_least_vertices = paper.claim(
    "eq34.vertices",
    place="(34)",
    says="The grid holds the M vertices.",
    assume=["M >= 1", "m >= 1"],
    integers=["M", "m"],
    claim="grid_size(M, m) >= M",
    uses=[eq12.count, Have("binomial(M + m - 1, m) >= M")],
)

eq34 = paper.claim(
    "eq34",
    place="(34)",
    says="The Rademacher complexity of the grid's points with Q at most v.",
    assume=[*GRID_SETTING, "M >= 2"],
    integers=["M", "n", "m"],
    exists={"c": Exists(value="8/3")},
    too_tight={"c": "2.6"},
    let={"log_N": "log(grid_size(M, m))", "first": "sqrt(L*v*log_N/n)", "second": "b*log_N/n"},
    claim=f"{on_grid('v')} <= c*max(first, second)",
    uses=[
        Have("v >= 0", by=[Obtain(meets("v"))]),
        at_least_vertices,
        Let(log_2N="log(2*grid_size(M, m))"),
        Have("0 <= log_2N <= 2*log_N", using=["grid_size(M, m) >= 2"]),
        Have("sqrt(2*L*v*log_2N/n) <= 2*first", using=["0 <= log_2N <= 2*log_N", "L > 0", "v >= 0", "n >= 1"]),
        Have("b*log_2N/(3*n) <= 2/3*second", using=["log_2N <= 2*log_N", "b > 0", "n >= 1"]),
        bernstein_maximum,
    ],
)

choice_of_m = paper.claim(
    "prop10.floor",
    place="proof of Proposition 10",
    says="m = ⌊R²/r²⌋ lies between 1 and M, and between R²/(2r²) and R²/r².",
    assume=["M >= 1", "R > 0", *RADII],
    spare=["M >= 1"],
    let={"m": "floor(R**2/r**2)"},
    claim="r > 0 and M*r**2/R**2 >= 1 and 1 <= m <= M and 1/2 <= m*r**2/R**2 <= 1",
    uses=[Have("r > 0"), Let(ratio="R**2/r**2"), Have("1 <= ratio <= M"), Have("1 <= m <= ratio <= 2*m")],
)

monotonicity = paper.claim(
    "prop10.monotonicity",
    place="proof of Proposition 10",
    says="The last step of the proof: the logarithm of (12) is within a factor of that of (32), for A = Mr²/R².",
    assume=["A >= 1", "0 < u <= 4*e*A"],
    claim="log(u) <= 12/5*log(e*A)",
)

integrand = paper.claim(
    "prop10.integrand",
    place="proof of Proposition 10",
    says="The integrand of (33), with (34) and (12) put in.",
    assume=["x >= 1", "top >= 0", "p <= 12/5*sqrt(x)*top", "q <= 12/5*top", "w <= 8/3*max(p, q)"],
    claim="w/x**2 <= 16/5*top*(2/x**(3/2))",
)

proposition_10.printed.derive(
    [
        Let(m="floor(R**2/r**2)", v="r**2 + R**2/m", log_N="log(grid_size(M, m))", top="max(first, second)"),
        choice_of_m,
        Have("logarithm >= 1", using=["M*r**2/R**2 >= 1"]),
        Have("0 <= v <= 2*R**2/m", using=["m*r**2/R**2 <= 1", "1 <= m", "R > 0"]),
        eq12.eq12,
        monotonicity.at(A="M*r**2/R**2", u="2*e*M/m"),
        Have("log_N <= 12/5*m*logarithm"),
        Have(
            "v*log_N <= 24/5*R**2*logarithm", using=["0 <= v <= 2*R**2/m", "0 <= log_N <= 12/5*m*logarithm", "1 <= m"]
        ),
        Have(
            "0 <= b*log_N/n <= 12/5*second",
            using=[
                "0 <= log_N <= 12/5*m*logarithm",
                "m*r**2/R**2 <= 1",
                "logarithm >= 1",
                "b > 0",
                "n >= 1",
                "R > 0",
                "r > 0",
            ],
        ),
        eq33,
        lemma3.start.at(t="r"),
        prop1.integral,
        Pointwise(
            f"integral({on_grid('x*v')}/x**2, x, 1, inf) <= 16/5*top*integral(2/x**(3/2), x, 1, inf)",
            by=[
                Let(p="sqrt(L*(x*v)*log_N/n)", q="b*log_N/n"),
                Have(
                    "0 <= p <= 12/5*sqrt(x)*first",
                    using=[
                        *["v*log_N <= 24/5*R**2*logarithm", "0 <= v", "0 <= log_N", "logarithm >= 1"],
                        *["x >= 1", "L > 0", "R > 0", "n >= 1"],
                    ],
                ),
                grid_maxima.relaxed.at(w="x*v"),
                eq34.at(v="x*v"),
                integrand.at(w=on_grid("x*v")),
            ],
        ),
    ],
    too_tight={"c": "12"},
)

# The functions are measured in one unit and √Q in another, here its square.
UNITS = {"b": 1, "R": 2, "r": 2, "L": -2}
printed_units = units(proposition_10.printed, UNITS, 1)

with_m = paper.claim(
    "prop10.with_m",
    place="proof of Proposition 10, last display",
    says="The bound in terms of m, which is the same as (32) up to its constant.",
    assume=[*proposition_10.SETTING, *RADII, FEASIBLE],
    integers=["M", "n"],
    exists={"c": Exists(value=f"2*{PROP10_CONSTANT}")},
    too_tight={"c": "20"},
    let={"m": "floor(R**2/r**2)", "log_m": "log(e*M/m)", "p": "sqrt(L)*R*sqrt(log_m/n)", "q": "b*m*log_m/n"},
    claim=f"{PROCESS} <= c*max(p, q)",
    uses=[
        Let(**EQ32_TERMS),
        choice_of_m,
        Have("1 <= logarithm <= log_m", using=["M*r**2/R**2 >= 1", "m*r**2/R**2 <= 1", "1 <= m <= M", "R > 0"]),
        Have("0 <= first <= p", using=["1 <= logarithm <= log_m", "L > 0", "R > 0", "n >= 1"]),
        Have(
            "second <= 2*q",
            using=["1 <= logarithm <= log_m", "1/2 <= m*r**2/R**2", "b > 0", "R > 0", "r > 0", "n >= 1"],
        ),
        proposition_10.printed,
    ],
)
scan_units = units(
    proposition_10.scan,
    UNITS,
    1,
    expect="refuted",
    fault=Fault("unclear text", "√(LR) changes with the units of Q.", repair="prop10.units", follows="prop10.scan"),
)
