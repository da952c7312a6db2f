"""Tails of sums and maxima: sub-Gaussian variables, Hoeffding, Bennett, Bernstein, Chernoff and McDiarmid."""

from theory import Cases, Have, Let
from theory.papers.textbook.definitions import paper
from theory.papers.textbook.independence import FAMILY, INDEPENDENT, SUM, chernoff, chernoff_sum
from theory.papers.textbook.sums import each, total

ONE = {"X": "random"}
MEAN, TAIL = total("E(X[i])"), f"Pr({SUM} >= s)"
SQUARES = total("E(X[i]**2)")

sub_gaussian = paper.claim(
    "sub_gaussian.tail",
    says="The tail of a variable whose moment generating function is below a normal one.",
    given=ONE,
    assume=["all(E(exp(r*X)) <= exp(r*m + r**2*v/2) for r in reals)", "v > 0", "m <= s"],
    claim="Pr(X >= s) <= exp(-(s - m)**2/(2*v))",
    uses=[Let(r="(s - m)/v"), chernoff.at(s="r", c="r*m + r**2*v/2", t="s")],
)

sub_gaussian_sum = paper.claim(
    "sub_gaussian.sums",
    says="The tail of a sum of independent sub-Gaussian variables.",
    given={**FAMILY, "m": "real[]", "v": "real[]"},
    assume=[
        INDEPENDENT,
        each("all(E(exp(r*X[i])) <= exp(r*m[i] + r**2*v[i]/2) for r in reals)"),
        "V > 0",
        f"{total('v[i]')} <= V",
        f"{total('m[i]')} <= M <= s",
    ],
    claim=f"{TAIL} <= exp(-(s - M)**2/(2*V))",
    uses=[
        Let(r="(s - M)/V"),
        Have("r >= 0"),
        Have(f"{total('r*m[i] + r**2*v[i]/2')} <= r*M + r**2*V/2"),
        chernoff_sum.at(s="r", c="[r*m[i] + r**2*v[i]/2 for i in integers]", t="s"),
    ],
)

hoeffding_two_points = paper.claim(
    "hoeffding.two_points",
    says="Hoeffding's lemma for a Bernoulli variable.",
    assume=["0 <= p <= 1"],
    claim="1 - p + p*exp(t) <= exp(p*t + t**2/8)",
)

hoeffding_lemma = paper.claim(
    "hoeffding.lemma",
    says="Hoeffding's lemma: a variable with a bounded range is sub-Gaussian.",
    given=ONE,
    assume=["lo <= X <= hi"],
    claim="E(exp(s*X)) <= exp(s*E(X) + s**2*(hi - lo)**2/8)",
    uses=[
        Have("lo <= E(X) <= hi"),
        Cases(
            "lo < hi",
            then=[
                Let(t="s*(hi - lo)", p="(E(X) - lo)/(hi - lo)", q="(X - lo)/(hi - lo)"),
                Have("0 <= p <= 1"),
                Have("0 <= q <= 1"),
                Have("exp(q*t) <= 1 - q + q*exp(t)", using=["0 <= q <= 1"]),
                Have("exp(s*X) <= exp(s*lo)*(1 - q + q*exp(t))", using=["lo < hi", "exp(q*t) <= 1 - q + q*exp(t)"]),
                Let(c="(exp(t) - 1)/(hi - lo)"),
                Have(
                    "exp(s*X) <= exp(s*lo)*(1 + c*(X - lo))",
                    using=["lo < hi", "exp(s*X) <= exp(s*lo)*(1 - q + q*exp(t))"],
                ),
                Have("E(exp(s*X)) <= exp(s*lo)*(1 + c*(E(X) - lo))"),
                Have("E(exp(s*X)) <= exp(s*lo)*(1 - p + p*exp(t))"),
                hoeffding_two_points,
                Have("exp(s*lo)*exp(p*t + t**2/8) == exp(s*E(X) + s**2*(hi - lo)**2/8)", using=["lo < hi"]),
                Have("E(exp(s*X)) <= exp(s*lo)*exp(p*t + t**2/8)"),
            ],
            otherwise=[Have("X == lo"), Have("E(exp(s*X)) <= exp(s*lo)")],
        ),
    ],
)

hoeffding = paper.claim(
    "hoeffding",
    says="Hoeffding's inequality.",
    given={**FAMILY, "lo": "real[]", "hi": "real[]"},
    assume=[
        INDEPENDENT,
        each("lo[i] <= X[i] <= hi[i]"),
        f"{total('(hi[i] - lo[i])**2')} <= V",
        "V > 0",
        f"{MEAN} <= m <= s",
    ],
    claim=f"{TAIL} <= exp(-2*(s - m)**2/V)",
    uses=[
        Have(
            each("all(E(exp(r*X[i])) <= exp(r*E(X[i]) + r**2*((hi[i] - lo[i])**2/4)/2) for r in reals)"),
            by=[hoeffding_lemma.at(X="X[i]", lo="lo[i]", hi="hi[i]", s="r")],
        ),
        sub_gaussian_sum.at(
            m="[E(X[i]) for i in integers]", v="[(hi[i] - lo[i])**2/4 for i in integers]", V="V/4", M="m"
        ),
    ],
)

parabola = paper.claim(
    "chernoff.parabola",
    says="Chernoff's bound where the exponential lies below a parabola on the range of the terms.",
    given=FAMILY,
    assume=[
        INDEPENDENT,
        each("exp(r*X[i]) <= 1 + r*X[i] + q*X[i]**2"),
        f"{SQUARES} <= v",
        f"{MEAN} <= m",
        "r >= 0",
        "q >= 0",
    ],
    claim=f"{TAIL} <= exp(q*v - r*(s - m))",
    uses=[
        Have(
            each("E(exp(r*X[i])) <= exp(r*E(X[i]) + q*E(X[i]**2))"),
            by=[Have("E(exp(r*X[i])) <= 1 + r*E(X[i]) + q*E(X[i]**2)")],
        ),
        Have(f"{total('r*E(X[i]) + q*E(X[i]**2)')} <= r*m + q*v"),
        chernoff_sum.at(s="r", c="[r*E(X[i]) + q*E(X[i]**2) for i in integers]", t="s"),
    ],
)

bennett_curve = paper.claim(
    "bennett.curve",
    says="The ratio (exp(u) - 1 - u)/u² rises.",
    assume=["u <= c", "c > 0"],
    claim="exp(u) <= 1 + u + (exp(c) - 1 - c)*u**2/c**2",
)

BOUNDED_ABOVE = [INDEPENDENT, each("X[i] <= B"), "B > 0", f"{SQUARES} <= v", f"{MEAN} <= m", "m < s"]

bennett = paper.claim(
    "bennett",
    says="Bennett's inequality.",
    given=FAMILY,
    assume=[*BOUNDED_ABOVE, "v > 0"],
    let={"u": "B*(s - m)/v"},
    claim=f"{TAIL} <= exp(-v/B**2*((1 + u)*log(1 + u) - u))",
    uses=[
        Let(c="log(1 + u)", r="c/B", q="(exp(c) - 1 - c)/B**2"),
        Have("u > 0 and c > 0 and r > 0 and q >= 0"),
        Have(each("exp(r*X[i]) <= 1 + r*X[i] + q*X[i]**2"), by=[bennett_curve.at(u="r*X[i]")]),
        parabola,
        Have("q*v - r*(s - m) == -v/B**2*((1 + u)*log(1 + u) - u)", using=["B > 0", "v > 0", "m < s"]),
    ],
)

bernstein_curve = paper.claim(
    "bernstein.curve",
    says="A parabola above the exponential, up to c.",
    assume=["u <= c", "0 < c < 3"],
    claim="exp(u) <= 1 + u + u**2/(2 - 2*c/3)",
)

bernstein_at = paper.claim(
    "bernstein.any_slope",
    says="Bernstein's inequality before its parameter is chosen.",
    given=FAMILY,
    assume=[*BOUNDED_ABOVE[:-1], "0 < r*B < 3"],
    claim=f"{TAIL} <= exp(r**2/(2 - 2*r*B/3)*v - r*(s - m))",
    uses=[
        Let(q="r**2/(2 - 2*r*B/3)"),
        Have("r > 0 and q >= 0"),
        Have(each("exp(r*X[i]) <= 1 + r*X[i] + q*X[i]**2"), by=[bernstein_curve.at(u="r*X[i]", c="r*B")]),
        parabola,
    ],
)

bernstein = paper.claim(
    "bernstein",
    says="Bernstein's inequality.",
    given=FAMILY,
    assume=BOUNDED_ABOVE,
    claim=f"{TAIL} <= exp(-(s - m)**2/(2*v + 2*B*(s - m)/3))",
    uses=[
        Have("v >= 0"),
        Cases("v > 0", then=[bernstein_at.at(r="(s - m)/(v + B*(s - m)/3)")], otherwise=[bernstein_at.at(r="3/(2*B)")]),
    ],
)

CENTRED = "[X[i] - E(X[i]) for i in integers]"

bernstein_centred = paper.claim(
    "bernstein.centred",
    says="Bernstein's inequality with variances.",
    given=FAMILY,
    assume=[INDEPENDENT, each("X[i] - E(X[i]) <= B"), "B > 0", f"{total('Var(X[i])')} <= v", f"{MEAN} <= m", "m < s"],
    claim=f"{TAIL} <= exp(-(s - m)**2/(2*v + 2*B*(s - m)/3))",
    uses=[
        bernstein.at(X=CENTRED, m=0, s="s - m"),
        Have(f"{total('X[i] - E(X[i])')} >= {SUM} - m"),
        Have(
            f"{TAIL} <= Pr({total('X[i] - E(X[i])')} >= s - m)",
            using=[f"{total('X[i] - E(X[i])')} >= {SUM} - m"],
        ),
    ],
)

unit_interval = paper.claim(
    "chernoff.unit_interval",
    says="The moment generating function of a variable in [0, 1] is at most a Poisson one.",
    given=ONE,
    assume=["0 <= X <= 1"],
    claim="E(exp(s*X)) <= exp((exp(s) - 1)*E(X))",
    uses=[Have("exp(s*X) <= 1 + (exp(s) - 1)*X"), Have("E(exp(s*X)) <= 1 + (exp(s) - 1)*E(X)")],
)

IN_UNIT_INTERVAL = [INDEPENDENT, each("0 <= X[i] <= 1")]

upper_tail = paper.claim(
    "chernoff.upper",
    says="Chernoff's bound on the upper tail of a sum of variables in [0, 1].",
    given=FAMILY,
    assume=[*IN_UNIT_INTERVAL, f"{MEAN} <= m", "0 < m <= s"],
    claim=f"{TAIL} <= exp(s - m - s*log(s/m))",
    uses=[
        Let(r="log(s/m)"),
        Have(each("E(exp(r*X[i])) <= exp((s/m - 1)*E(X[i]))"), by=[unit_interval.at(X="X[i]", s="r")]),
        Have(f"{total('(s/m - 1)*E(X[i])')} <= s - m"),
        chernoff_sum.at(s="r", c="[(s/m - 1)*E(X[i]) for i in integers]", t="s"),
    ],
)

lower_tail = paper.claim(
    "chernoff.lower",
    says="Chernoff's bound on the lower tail of such a sum.",
    given=FAMILY,
    assume=[*IN_UNIT_INTERVAL, f"{MEAN} >= m", "m > 0", "-m <= s"],
    claim=f"Pr({total('-X[i]')} >= s) <= exp(-(m + s)**2/(2*m))",
    uses=[
        Let(r="(m + s)/m"),
        Have("r >= 0"),
        Have(each("E(exp(r*-X[i])) <= exp((exp(-r) - 1)*E(X[i]))"), by=[unit_interval.at(X="X[i]", s="-r")]),
        Have("exp(-r) - 1 <= 0 and exp(-r) - 1 <= r**2/2 - r", using=["r >= 0"]),
        Have(f"{total('(exp(-r) - 1)*E(X[i])')} <= (r**2/2 - r)*m"),
        chernoff_sum.at(X="[-X[i] for i in integers]", s="r", c="[(exp(-r) - 1)*E(X[i]) for i in integers]", t="s"),
    ],
)

chord = paper.claim(
    "exp.chord",
    says="The exponential lies below its chords.",
    assume=["0 <= q <= 1"],
    claim="exp(t*q) <= 1 + (exp(t) - 1)*q",
)

tangent_line = paper.claim(
    "exp.tangent",
    says="The exponential lies above its tangent at log(A).",
    assume=["x <= z", "A > 0"],
    claim="x <= exp(log(A) - 1 + z/A)",
)

one_sided = paper.claim(
    "bernstein.lower",
    says="The lower tail of a sum of variables that are not negative is sub-Gaussian, whatever their upper tails.",
    given=FAMILY,
    assume=[INDEPENDENT, each("X[i] >= 0"), f"{SQUARES} <= v", "v > 0", f"{MEAN} >= m", "-m <= s"],
    claim=f"Pr({total('-X[i]')} >= s) <= exp(-(m + s)**2/(2*v))",
    uses=[
        Let(r="(m + s)/v"),
        Have("r >= 0"),
        Have(each("exp(r*-X[i]) <= 1 + r*-X[i] + r**2/2*(-X[i])**2")),
        parabola.at(X="[-X[i] for i in integers]", q="r**2/2", m="-m"),
    ],
)

relative_entropy = paper.claim(
    "chernoff.entropy",
    says="Chernoff's bound with the relative entropy of two Bernoulli laws as its exponent.",
    given=FAMILY,
    assume=[*IN_UNIT_INTERVAL, f"{MEAN} <= m", "0 < m <= s < b - a"],
    claim=f"{TAIL} <= exp(-s*log(s/m) - (b - a - s)*log((b - a - s)/(b - a - m)))",
    uses=[
        Let(n="b - a", y="s*(n - m)/(m*(n - s))", r="log(y)", A="(n - m)/(n - s)", k="(y - 1)/A"),
        Have("y >= 1 and A > 0 and r >= 0 and k >= 0", using=["0 < m <= s < b - a"]),
        Have(
            each("E(exp(r*X[i])) <= exp(log(A) - 1 + 1/A + k*E(X[i]))"),
            by=[
                Have("exp(r*X[i]) <= 1 + (y - 1)*X[i]", by=[chord.at(q="X[i]", t="r")]),
                Have("E(exp(r*X[i])) <= 1 + (y - 1)*E(X[i])"),
                tangent_line.at(x="E(exp(r*X[i]))", z="1 + (y - 1)*E(X[i])"),
            ],
        ),
        Have(f"{total('log(A) - 1 + 1/A + k*E(X[i])')} <= n*(log(A) - 1 + 1/A) + k*m"),
        Have(
            "n*(log(A) - 1 + 1/A) + k*m - r*s == -s*log(s/m) - (n - s)*log((n - s)/(n - m))",
            using=["0 < m <= s < b - a"],
        ),
        chernoff_sum.at(s="r", c="[log(A) - 1 + 1/A + k*E(X[i]) for i in integers]", t="s"),
    ],
)

MAXIMUM = "max(X[i] for i in range(a, b))"

tangent = paper.claim(
    "jensen.exp",
    says="Jensen's inequality for the exponential.",
    given=ONE,
    assume=["integrable(X)", "integrable(exp(r*X))"],
    claim="exp(r*E(X)) <= E(exp(r*X))",
    uses=[Have("exp(r*X) >= exp(r*E(X))*(1 + r*(X - E(X)))")],
)

soft_maximum = paper.claim(
    "maximal.soft",
    says="A bound on the mean of a maximum from one on the moment generating functions.",
    given=FAMILY,
    assume=["a < b", "r > 0", each("integrable(X[i])"), each("E(exp(r*X[i])) <= exp(c)")],
    claim=f"E({MAXIMUM}) <= (log(b - a) + c)/r",
    let={"M": MAXIMUM},
    uses=[
        Have(f"exp(r*M) <= {total('exp(r*X[i])')}"),
        Have(f"E({total('exp(r*X[i])')}) <= (b - a)*exp(c)"),
        Have("E(exp(r*M)) <= (b - a)*exp(c)"),
        Have("integrable(M)"),
        tangent.at(X="M"),
        Let(x="E(M)", y="E(exp(r*M))", n="b - a"),
        Have("x <= (log(n) + c)/r", using=["exp(r*x) <= y", "y <= n*exp(c)", "n > 0", "r > 0"]),
    ],
)

integrable = paper.claim(
    "sub_gaussian.integrable",
    says="A variable with exponential moments on both sides has a mean and a variance.",
    given=ONE,
    assume=["all(integrable(exp(r*X)) for r in reals)"],
    claim="integrable(X) and integrable(X**2)",
    uses=[Have("integrable(exp(1*X)) and integrable(exp(-1*X))")],
)

CENTRED_SUB_GAUSSIAN = [each("all(E(exp(r*X[i])) <= exp(r**2*v/2) for r in reals)"), "v >= 0", "a < b"]

best_slope = paper.claim(
    "maximal.best_slope",
    says="The least of L/r + r·v/2 is √(2vL).",
    assume=["L >= 0", "v >= 0", "all(implies(r > 0, x <= (L + r**2*v/2)/r) for r in reals)"],
    claim="x <= sqrt(2*v*L)",
    uses=[
        Cases(
            "x > 0",
            then=[
                Cases(
                    "v > 0",
                    then=[Have("x <= (L + (x/v)**2*v/2)/(x/v)")],
                    otherwise=[Let(r="(L + 1)/x"), Have("x <= (L + r**2*v/2)/r")],
                )
            ],
        )
    ],
)

centred = paper.claim(
    "sub_gaussian.mean",
    says="The linear term of a sub-Gaussian bound is the mean.",
    given=ONE,
    assume=["all(E(exp(r*X)) <= exp(r*m + r**2*v/2) for r in reals)"],
    claim="E(X) == m",
    uses=[
        integrable,
        Have("r*E(X) <= r*m + r**2*v/2", fix="r", by=[tangent, Have("exp(r*E(X)) <= exp(r*m + r**2*v/2)")]),
        Let(t="(E(X) - m)/(abs(v) + 1)"),
        Have("t*E(X) <= t*m + t**2*v/2"),
    ],
)

maximal = paper.claim(
    "maximal.sub_gaussian",
    says="The mean maximum of sub-Gaussian variables, independent or not.",
    given=FAMILY,
    assume=CENTRED_SUB_GAUSSIAN,
    claim=f"E({MAXIMUM}) <= sqrt(2*v*log(b - a))",
    uses=[
        Have(each("integrable(X[i])"), by=[integrable.at(X="X[i]")]),
        Have(f"integrable({MAXIMUM})"),
        Have(
            f"E({MAXIMUM}) <= (log(b - a) + r**2*v/2)/r", fix="r", assume=["r > 0"], by=[soft_maximum.at(c="r**2*v/2")]
        ),
        best_slope.at(L="log(b - a)", x=f"E({MAXIMUM})"),
    ],
)

LARGEST = "max(abs(X[i]) for i in range(a, b))"

maximal_size = paper.claim(
    "maximal.sub_gaussian.size",
    says="The mean of their largest absolute value.",
    given=FAMILY,
    assume=CENTRED_SUB_GAUSSIAN,
    claim=f"E({LARGEST}) <= sqrt(2*v*log(2*(b - a)))",
    uses=[
        Have(each("integrable(X[i])"), by=[integrable.at(X="X[i]")]),
        Have(f"integrable({LARGEST})"),
        Have(
            f"E({LARGEST}) <= (log(2*(b - a)) + r**2*v/2)/r",
            fix="r",
            assume=["r > 0"],
            by=[
                Have(
                    each("E(exp(r*abs(X[i]))) <= exp(log(2) + r**2*v/2)"),
                    by=[
                        Have("E(exp(r*X[i])) <= exp(r**2*v/2) and E(exp(-r*X[i])) <= exp((-r)**2*v/2)"),
                        Have("E(exp(r*abs(X[i]))) <= E(exp(r*X[i])) + E(exp(-r*X[i]))"),
                    ],
                ),
                soft_maximum.at(X="[abs(X[i]) for i in integers]", c="log(2) + r**2*v/2"),
            ],
        ),
        best_slope.at(L="log(2*(b - a))", x=f"E({LARGEST})"),
    ],
)

mcdiarmid = paper.cited(
    "mcdiarmid",
    says="McDiarmid's inequality. Z is a function of independent variables; the i-th can change it by c[i].",
    reference="McDiarmid, On the method of bounded differences (1989); Boucheron, Lugosi and Massart, Concentration "
    "Inequalities (2013), Section 6.1",
    reading="Bounded differences are stated for any two outcomes, as a Lipschitz condition in the Hamming distance.",
    given={**FAMILY, "c": "real[]", "Z": "random"},
    assume=[
        INDEPENDENT,
        each("c[i] >= 0"),
        f"all(Z[w] - Z[z] <= {total('(c[i] if X[i][w] != X[i][z] else 0)')} for w in outcomes for z in outcomes)",
        f"{total('c[i]**2')} <= V",
        "V > 0",
        "t >= 0",
    ],
    claim="Pr(Z >= E(Z) + t) <= exp(-2*t**2/V)",
)
