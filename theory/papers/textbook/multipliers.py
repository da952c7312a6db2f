"""Sums over a sample of squares, and of products of a heavy-tailed function with a sub-Gaussian one."""

from theory import Cases, Have, Integrate, Let, Pointwise, Unfold
from theory.papers.textbook import independence, moments, norms, samples
from theory.papers.textbook.definitions import paper
from theory.papers.textbook.samples import FUNCTION, SAMPLE, total

TAIL = "Pr(exp(X**2/(15*b**2)) > t)"

level = paper.claim(
    "orlicz.level",
    says="The algebra of the next result.",
    assume=["b > 0", "t >= 2.72", "exp(x**2/(15*b**2)) > t"],
    claim="abs(x) > e*(b*sqrt(2*log(t)))",
    uses=[
        Let(p="2*log(t)"),
        Have("p >= 2", using=["t >= 2.72"]),
        Have("x**2/(15*b**2) > log(t)"),
        Have("x**2 > 15/2*b**2*p"),
        Have("abs(x) > e*(b*sqrt(p))", using=["x**2 > 15/2*b**2*p", "p >= 2", "b > 0"]),
    ],
)

square_moment = paper.claim(
    "orlicz.square",
    says="If the L_p norms grow like √p, the square has an exponential moment.",
    given=moments.ONE,
    assume=["b > 0", "all(lp(X, p) <= b*sqrt(p) for p in reals if p >= 2)"],
    claim="E(exp(X**2/(15*b**2))) <= 14",
    uses=[
        Unfold(),
        Have(
            f"all(0 <= {TAIL} <= 14/(1 + t)**2 for t in interval(0, inf))",
            by=[
                Have(f"0 <= {TAIL} <= 1", using=["b > 0"]),
                Cases(
                    "t >= 2.72",
                    then=[
                        Let(p="2*log(t)", large="exp(X**2/(15*b**2)) > t", far="abs(X) > e*(b*sqrt(p))"),
                        Have("p >= 2 and 1/e**p <= 14/(1 + t)**2", using=["t >= 2.72"]),
                        Have("lp(X, p) <= b*sqrt(p)", at=["p"]),
                        norms.markov.at(q="p", B="b*sqrt(p)", tau="e"),
                        Have("implies(large, far)", by=[level.at(x="X")]),
                        Pointwise("E(1 if large else 0) <= E(1 if far else 0)"),
                    ],
                    otherwise=[Have("1 <= 14/(1 + t)**2", using=["0 < t < 2.72"])],
                ),
            ],
        ),
        Integrate("integral(14/(1 + t)**2, t, 0, inf)", antiderivative="-14/(1 + t)", variable="t"),
        Have(f"integrable({TAIL} for t in interval(0, inf))"),
        Pointwise(f"integral({TAIL}, t, 0, inf) <= integral(14/(1 + t)**2, t, 0, inf)"),
        moments.layers.at(X="exp(X**2/(15*b**2))"),
    ],
)

SQUARES = total("f(Z[i])**2")


def _at_most(bad: str, worse: str) -> Pointwise:
    return Pointwise(f"E(1 if {bad} else 0) <= E(1 if {worse} else 0)")


light_squares = paper.claim(
    "squares.light",
    says="With an exponential moment, a sum of squares is very rarely large.",
    given=FUNCTION,
    assume=[SAMPLE, "n >= 0", "b > 0", "E(exp(1/b*f(P)**2)) <= 14"],
    claim=f"{SQUARES} <= 4*n*b",
    failure="exp(-n)",
    uses=[
        Unfold(),
        Have("14 <= exp(3)"),
        samples.generating.at(f=samples.SQUARE, s="1/b", c=3),
        independence.chernoff.at(X=SQUARES, s="1/b", c="n*3", t="4*n*b"),
        Have("exp(n*3 - 1/b*(4*n*b)) == exp(-n)", using=["b > 0"]),
        _at_most(f"{SQUARES} > 4*n*b", f"{SQUARES} >= 4*n*b"),
    ],
)

below_power = paper.claim(
    "squares.below_power",
    says="A square is at most a constant plus a higher power.",
    assume=["S > 0", "q >= 2"],
    claim="x**2 <= S**2 + S**2/S**q*abs(x)**q",
    uses=[
        Let(z="abs(x)/S"),
        Have("z >= 0"),
        Have("z**2 <= 1 + z**q", by=[Cases("z <= 1", then=[Have("z**q >= 0")], otherwise=[Have("z**2 <= z**q")])]),
        Have("S**2/S**q*abs(x)**q == S**2*z**q and x**2 == S**2*z**2"),
    ],
)

POWERS = total("abs(f(Z[i]))**q")

heavy_squares = paper.claim(
    "squares.heavy",
    says="With a q-th moment only, a sum of squares is large as rarely as Markov's inequality says for that moment.",
    given=FUNCTION,
    assume=[SAMPLE, "n >= 1", "S > 0", "q >= 2", "E(abs(f(P))**q) <= p*S**q"],
    claim=f"{SQUARES} <= 2*n*S**2",
    failure="p",
    uses=[
        Unfold(),
        Let(t="n*S**q", c="S**2/S**q"),
        Have("t > 0 and c > 0 and c*t == n*S**2 and n*(p*S**q)/t == p", using=["n >= 1", "S > 0"]),
        samples.sum_mean.at(f="[abs(f(x))**q for x in vectors]"),
        Pointwise(f"{POWERS} >= 0"),
        moments.markov.at(X=POWERS, m="n*(p*S**q)"),
        Pointwise(f"{SQUARES} <= {total('S**2')} + c*{POWERS}", by=[below_power.at(x="f(Z[i])")]),
        Have(f"{total('S**2')} == n*S**2", using=["n >= 1"]),
        Have(f"implies({SQUARES} > 2*n*S**2, {POWERS} >= t)", by=[Have(f"c*{POWERS} >= c*t")]),
        _at_most(f"{SQUARES} > 2*n*S**2", f"{POWERS} >= t"),
    ],
)

NEGATED = total("-f(Z[i])**2")

lower_squares = paper.claim(
    "squares.lower",
    says="With a fourth moment, a sum of squares is very rarely much below its mean.",
    given=FUNCTION,
    assume=[SAMPLE, "n >= 1", "E(f(P)**2) >= m", "m > 0", "E(f(P)**4) <= k*m**2", "k > 0", "rho > 0"],
    claim=f"{SQUARES} >= (1 - rho)*n*m",
    failure="exp(-n*rho**2/(2*k + rho))",
    uses=[
        Unfold(),
        Let(t="rho*n*m"),
        Pointwise("E((-f(P)**2)**2) == E(f(P)**4)"),
        samples.bernstein.at(f="[-f(x)**2 for x in vectors]", B="3/2*m", v="k*m**2", m="-m"),
        Have(
            "exp(-t**2/(2*n*(k*m**2) + 2*(3/2*m)*t/3)) == exp(-n*rho**2/(2*k + rho))",
            using=["n >= 1", "m > 0", "k > 0", "rho > 0"],
        ),
        Have(f"{NEGATED} == -{SQUARES}", using=["n >= 1"]),
        _at_most(f"{SQUARES} < (1 - rho)*n*m", f"{NEGATED} >= n*-m + t"),
    ],
)

tilt = paper.claim(
    "multiplier.tilt",
    says="The exponential of a product, less half the square of one factor, is of second order in that factor.",
    claim="exp(u*v - u**2/2) <= 1 + u*v + 4*u**2*exp(v**2/2)",
    uses=[
        Let(x="u*v - u**2/2", k="exp(v**2/2)", w="abs(v)"),
        Have("w >= 0 and w**2 == v**2"),
        Cases(
            "u**2 >= 1",
            then=[
                Have("x <= v**2/2"),
                Have("exp(x) <= k", using=["x <= v**2/2"]),
                Have("w <= k", using=["w >= 0"]),
                Have("-u*v <= u**2*w", using=["u**2 >= 1"]),
                Have(
                    "exp(x) <= 1 + u*v + 4*u**2*k", using=["exp(x) <= k", "0 <= w <= k", "-u*v <= u**2*w", "u**2 >= 1"]
                ),
            ],
            otherwise=[
                Have("x <= w and x**2 <= u**2*(w + 1/2)**2", using=["u**2 < 1"]),
                Have("exp(x) <= 1 + x + x**2/2*exp(w)", using=["x <= w", "w >= 0"]),
                Have("(w + 1/2)**2*exp(w) <= 8*exp(w**2/2)", using=["w >= 0"]),
                Have("(w + 1/2)**2*exp(w) <= 8*k"),
                Have(
                    "x**2*exp(w) <= 8*u**2*k",
                    using=["x**2 <= u**2*(w + 1/2)**2", "(w + 1/2)**2*exp(w) <= 8*k"],
                ),
            ],
        ),
    ],
)

young = paper.claim(
    "multiplier.young",
    says="Young's inequality, without its weights, for a square times an exponential.",
    assume=["q > 2"],
    claim="z**2*exp(v**2/2) <= abs(z)**q + exp(q/(2*(q - 2))*v**2)",
    uses=[
        Let(k="exp(v**2/2)", a="abs(z)"),
        Have("k > 0 and a >= 0 and z**2 == a**2 and exp(q/(2*(q - 2))*v**2) == k*exp(v**2/(q - 2)) and a**q >= 0"),
        Cases(
            "a**2 <= exp(v**2/(q - 2))",
            otherwise=[
                Have("a > 0"),
                Have("log(a) > v**2/(q - 2)/2", using=["a**2 > exp(v**2/(q - 2))", "a > 0", "q > 2"]),
                Have("v**2/2 <= (q - 2)*log(a)"),
                Have("k <= a**(q - 2)", using=["v**2/2 <= (q - 2)*log(a)", "a > 0"]),
                Have("a**2*k <= a**q", using=["k <= a**(q - 2)", "a > 0"]),
            ],
        ),
    ],
)

TWO = {**FUNCTION, "g": "vector -> real"}
TAILS = ["q > 2", "s > 0", "b > 0", "E(abs(g(P))**q) <= s**q", "E(exp(q/(2*(q - 2))*(f(P)/b)**2)) <= 14"]


def tilted(point: str) -> str:
    return f"theta/(s*b)*(g({point})*f({point})) - theta**2/(2*s**2)*g({point})**2"


generating = paper.claim(
    "multiplier.generating",
    says="So that exponential has a small mean, though the first factor has no exponential moment.",
    given={name: TWO[name] for name in "Pfg"},
    assume=TAILS,
    claim=f"E(exp(1*({tilted('P')}))) <= exp(theta/(s*b)*E(g(P)*f(P)) + 60*theta**2)",
    uses=[
        Let(z="g(P)/s", v="f(P)/b", k="exp(v**2/2)", A="abs(g(P))**q", B="exp(q/(2*(q - 2))*v**2)", c="1/s**q"),
        Have("c > 0 and c*s**q == 1", using=["s > 0"]),
        Have("abs(z)**q == c*A", using=["s > 0", "q > 2"]),
        young,
        Let(Y="c*A + B", X="g(P)*f(P)", C=f"exp(1*({tilted('P')}))"),
        Have("E(Y) <= 15", using=["c > 0", "c*s**q == 1", "E(A) <= s**q", "E(B) <= 14", "s > 0", "b > 0", "q > 2"]),
        Have("z**2*k <= Y"),
        Have("abs(z*v) <= 1 + z**2*k", using=["s > 0", "b > 0"], by=[Have("v**2 <= 2*k", using=["b > 0"])]),
        Have("abs(X) == s*b*abs(z*v)", using=["s > 0", "b > 0"]),
        Have("abs(X) <= s*b*(1 + Y)"),
        Have("E(s*b*(1 + Y)) <= 16*s*b"),
        norms.dominated.at(Y="s*b*(1 + Y)", m="16*s*b"),
        tilt.at(u="theta*z"),
        Have("C == exp(theta*z*v - (theta*z)**2/2)", using=["s > 0", "b > 0"]),
        Have("theta**2*(z**2*k) <= theta**2*Y", using=["z**2*k <= Y", "s > 0", "b > 0", "q > 2"]),
        Let(top="1 + theta/(s*b)*X + 4*theta**2*Y", m="theta/(s*b)*E(X) + 60*theta**2"),
        Have("abs(C) <= top"),
        Pointwise("E(top) == 1 + theta/(s*b)*E(X) + 4*theta**2*E(Y)"),
        Have("E(top) <= 1 + m"),
        norms.dominated.at(X="C", Y="top", m="1 + m"),
        Have("1 + m <= exp(m)", using=["s > 0", "b > 0"]),
    ],
)

PRODUCTS, WEIGHTS = total("g(Z[i])*f(Z[i])"), total("g(Z[i])**2")
ERROR = f"theta*b*(61*n*s + {WEIGHTS}/(2*s))"

one_side = paper.claim(
    "multiplier.one_side",
    says="A sum of products exceeds its mean by little, in terms of the empirical square of the heavy-tailed factor.",
    given=TWO,
    assume=[SAMPLE, "n >= 0", *TAILS, "theta > 0"],
    claim=f"{PRODUCTS} - n*E(g(P)*f(P)) <= {ERROR}",
    failure="exp(-n*theta**2)",
    uses=[
        Unfold(),
        generating,
        Let(c="theta/(s*b)*E(g(P)*f(P)) + 60*theta**2", X=total(tilted("Z[i]")), t="n*c + n*theta**2"),
        samples.generating.at(f=f"[{tilted('x')} for x in vectors]", s=1),
        independence.chernoff.at(s=1, c="n*c"),
        Have("exp(n*c - 1*t) == exp(-n*theta**2)"),
        Pointwise(f"X == theta/(s*b)*{PRODUCTS} - theta**2/(2*s**2)*{WEIGHTS}"),
        Let(gap=f"{PRODUCTS} - n*E(g(P)*f(P)) - {ERROR}"),
        Have("X - t == theta/(s*b)*gap and theta/(s*b) > 0"),
        _at_most(f"{PRODUCTS} - n*E(g(P)*f(P)) > {ERROR}", "X >= t"),
    ],
)

products = paper.claim(
    "multiplier.both_sides",
    says="The same on both sides.",
    given=TWO,
    assume=[SAMPLE, "n >= 0", *TAILS, "theta > 0"],
    claim=f"abs({PRODUCTS} - n*E(g(P)*f(P))) <= {ERROR}",
    failure="2*exp(-n*theta**2)",
    uses=[
        Unfold(),
        one_side,
        one_side.at(f="-f"),
        Have(f"{total('g(Z[i])*-f(Z[i])')} == -{PRODUCTS} and E(g(P)*-f(P)) == -E(g(P)*f(P))", using=["n >= 0"]),
    ],
)
