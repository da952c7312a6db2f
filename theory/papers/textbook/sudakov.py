"""Lower bounds on the mean of a Gaussian maximum: two points, three points, and Sudakov's minoration."""

from theory import Cases, Have, Integrate, Let, Pointwise, Unfold
from theory.papers.textbook import gaussian, normal
from theory.papers.textbook.definitions import paper
from theory.papers.textbook.gaussian import STANDARD
from theory.papers.textbook.letters import cite, lemma


def density(t: str) -> str:
    """Of the largest of N independent standard normal variables, at t or -t."""
    return f"N*Phi({t})**(N - 1)*exp(-t**2/2)/sqrt(2*pi)"


MEAN = f"integral(t*({density('t')} - {density('-t')}), t, 0, inf)"

paper.define(
    "normal_max(N)",
    MEAN,
    says="the mean of the largest of N independent standard normal variables",
    latex=r"\mathbb{E}\max_{j \le #1} g_j",
)

COUNT = {"N": "integer"}
LARGEST = "max(dot(g, mu[i]) for i in range(N))"
SEPARATED = "all(norm(mu[i] - mu[j]) >= delta for i in range(N) for j in range(N) if i != j)"

fernique = cite(
    "sudakov_fernique",
    "Sudakov's comparison: points that are δ apart are at least as wide as orthogonal points at that distance.",
    reference="Sudakov (1971), Fernique (1975); Vershynin, High-Dimensional Probability (2018), Theorem 7.2.11 and "
    "Section 7.4",
    reading="The process of comparison is independent. It need not fit in the space, so it enters by its law.",
    given=COUNT,
    assume=[STANDARD, "N >= 2", "delta >= 0", SEPARATED],
    claim=f"E({LARGEST}) >= delta/sqrt(2)*normal_max(N)",
)

tangent = lemma(
    "normal.log_concave",
    "The logarithm of Φ lies below its tangents.",
    let={"slope": "exp(-a**2/2)/sqrt(2*pi)/Phi(a)"},
    claim="log(Phi(t)) <= log(Phi(a)) + slope*(t - a)",
)

near_one = lemma(
    "normal_max.decay",
    "The two antiderivatives below tend to 0.",
    assume=["N >= 2", "x >= 1"],
    claim="abs(Phi(x)**N - 1) <= N/x**1 and abs(Phi(x)**N*(log(Phi(x)) - 1/N) + 1/N) <= 1/x**1",
    uses=[
        Let(p="Phi(x)", q="p**N"),
        Have("0 < p < 1 and 1 - p <= 1/x", using=["x >= 1"]),
        Have("0 < q <= 1 and 1 - q <= N*(1 - p) and log(q) == N*log(p)", using=["0 < p < 1", "N >= 2"]),
        Have("0 <= q*log(q) - q + 1 <= 1 - q", using=["0 < q <= 1"]),
    ],
)


def _mass(t: str, weight: str = "") -> str:
    return f"integral({density(t)}{weight}, t, 0, inf)"


MASSES = [_mass("t"), _mass("-t"), _mass("t", "*log(Phi(t))"), _mass("-t", "*log(Phi(-t))")]

masses = lemma(
    "normal_max.masses",
    "The law of the maximum has mass 1, and gives log Φ the mean -1/N.",
    assume=["N >= 2"],
    claim=f"{MASSES[0]} + {MASSES[1]} == 1 and {MASSES[2]} + {MASSES[3]} == -1/N",
    uses=[
        Have("all(implies(x >= 1, abs(Phi(x)**N - 1) <= N/x**1) for x in interval(0, inf))", by=[near_one]),
        Have(
            "all(implies(x >= 1, abs(Phi(x)**N*(log(Phi(x)) - 1/N) + 1/N) <= 1/x**1) for x in interval(0, inf))",
            by=[near_one],
        ),
        Integrate(MASSES[0], antiderivative="Phi(x)**N - 1", decay=("N", "1")),
        Integrate(MASSES[1], antiderivative="-Phi(-x)**N", decay=("1", "1")),
        Integrate(MASSES[2], antiderivative="Phi(x)**N*(log(Phi(x)) - 1/N) + 1/N", decay=("1", "1")),
        Integrate(MASSES[3], antiderivative="-Phi(-x)**N*(log(Phi(-x)) - 1/N)", decay=("1", "1")),
    ],
)

many_normals = lemma(
    "normal_max.quantile",
    "By Jensen's inequality, the mean maximum is at least the normal quantile of level exp(-1/N).",
    assume=["N >= 2", "defined(normal_max(N))", "Phi(a) <= exp(-1/N)"],
    claim="normal_max(N) >= a",
    uses=[
        masses,
        Have(f"normal_max(N) == {MEAN}", by=[Unfold("normal_max")], using=["defined(normal_max(N))"]),
        Let(slope="exp(-a**2/2)/sqrt(2*pi)/Phi(a)", level="log(Phi(a))", start="slope*a - level"),
        Have("slope > 0 and level <= -1/N", using=["Phi(a) <= exp(-1/N)", "N >= 2"]),
        Pointwise(
            f"slope*{MEAN} >= start*{MASSES[0]} + start*{MASSES[1]} + {MASSES[2]} + {MASSES[3]}",
            by=[
                tangent,
                tangent.at(t="-t"),
                Let(p=density("t"), q=density("-t"), P="log(Phi(t))", Q="log(Phi(-t))"),
                Have("p >= 0 and q >= 0", using=["N >= 2"]),
                Have(
                    "slope*(t*(p - q)) >= start*p + start*q + p*P + q*Q",
                    using=["p >= 0", "q >= 0", "P <= level + slope*(t - a)", "Q <= level + slope*(-t - a)"],
                ),
            ],
        ),
        Have("slope*normal_max(N) >= start - 1/N"),
    ],
)

distance = lemma(
    "gaussian.difference",
    "The mean size of a standard normal vector along u.",
    assume=[STANDARD],
    claim="E(abs(dot(g, u))) == norm(u)*sqrt(2/pi)",
    uses=[
        gaussian.along,
        normal.size.at(X="dot(g, u)", v="norm(u)**2"),
        Let(r="norm(u)"),
        Have("sqrt(2*r**2/pi) == r*sqrt(2/pi)", using=["r >= 0"]),
    ],
)

maximum_mean = lemma(
    "gaussian.maximum",
    "The largest of N inner products has a mean, and is at least each of them.",
    given=COUNT,
    assume=[STANDARD, "N >= 1"],
    claim=f"integrable({LARGEST}) and all(dot(g, mu[j]) <= {LARGEST} for j in range(N))",
    uses=[Have("all(integrable(dot(g, mu[i])) for i in range(N))", by=[gaussian.along.at(u="mu[i]")])],
)

PAIRS = ["mu[0] - mu[1]", "mu[1] - mu[2]", "mu[0] - mu[2]"]

three_points = lemma(
    "sudakov.three_points",
    "The range of three numbers is half the sum of their distances, and a Gaussian maximum has half its mean.",
    given=COUNT,
    assume=[STANDARD, "N >= 3", SEPARATED],
    claim=f"E({LARGEST}) >= 3/4*sqrt(2/pi)*delta",
    uses=[
        gaussian.opposite,
        maximum_mean,
        maximum_mean.at(g="-g"),
        Let(X=LARGEST, Y="max(dot(-g, mu[i]) for i in range(N))"),
        Have("all(defined(max(dot(y, mu[i]) for i in range(N))) for y in vectors)"),
        gaussian.same_law.at(F="[max(dot(y, mu[i]) for i in range(N)) for y in vectors]", h="-g"),
        *(distance.at(u=pair) for pair in PAIRS),
        *(Have(f"norm({pair}) >= delta", at=["0", "1", "2"]) for pair in PAIRS),
        *(Have(f"dot(g, mu[{i}]) <= X and dot(-g, mu[{i}]) <= Y", at=[str(i)]) for i in range(3)),
        Pointwise(" + ".join(f"E(abs(dot(g, {pair})))" for pair in PAIRS) + " <= 2*E(X) + 2*E(Y)"),
        Let(k="sqrt(2/pi)", total=" + ".join(f"norm({pair})" for pair in PAIRS), mean="E(X)"),
        Have("k*total <= 4*mean"),
        Have("mean >= 3/4*k*delta", using=["k*total <= 4*mean", "total >= 3*delta"]),
    ],
)

normal_tail = lemma(
    "sudakov.normal_tail",
    "For N = exp(4u²) ≥ 5, the normal tail at √2·u is at least 1/(N + 1/2).",
    assume=["t >= 0.634"],
    claim="erfc(t)/2 >= 1/(exp(4*t**2) + 1/2)",
)

level = lemma(
    "sudakov.level",
    "For N ≥ 5, the normal quantile of level exp(-1/N) is at least √(log N/2).",
    assume=["N >= 5"],
    let={"a": "sqrt(log(N)/2)"},
    claim="Phi(a) <= exp(-1/N)",
    uses=[
        Let(t="a/sqrt(2)"),
        Have("t >= 0.634 and exp(4*t**2) == N", using=["N >= 5"]),
        normal_tail,
        Have("Phi(a) == 1 - erfc(t)/2", using=["N >= 5"]),
        Have("1 - 1/(N + 1/2) <= exp(-1/N)", using=["N >= 5"]),
    ],
)

minoration = lemma(
    "sudakov",
    "Sudakov's minoration with the constant 1/2, which needs three points.",
    given=COUNT,
    assume=[STANDARD, "N >= 3", "delta >= 0", SEPARATED],
    claim=f"E({LARGEST}) >= delta/2*sqrt(log(N))",
    uses=[
        Cases(
            "N >= 5",
            then=[
                Let(a="sqrt(log(N)/2)"),
                fernique,
                level,
                many_normals,
                Have(
                    "delta/sqrt(2)*normal_max(N) >= delta/2*sqrt(log(N))",
                    using=["normal_max(N) >= a", "N >= 5", "delta >= 0"],
                ),
            ],
            otherwise=[
                three_points,
                Have("3/4*sqrt(2/pi)*delta >= delta/2*sqrt(log(N))", using=["3 <= N <= 4", "delta >= 0"]),
            ],
        )
    ],
)
