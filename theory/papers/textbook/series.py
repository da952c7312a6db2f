"""Telescoping sums and series, the binomial theorem, and Euler's integral."""

from theory import Cases, Have, Induction, Let
from theory.papers.textbook.definitions import paper

SERIES = {"a": "integer", "f": "real[]", "g": "real[]"}
WHOLE = "sum(f[i] for i in range(a, inf))"
PARTIAL = "sum(f[i] for i in range(a, n))"
TAIL = "sum(f[i] for i in range(n, inf))"


def always(formula: str, index: str = "i") -> str:
    return f"all({formula} for {index} in range(a, inf))"


telescope = paper.claim(
    "telescope.exact",
    says="A sum of differences is the difference between the ends.",
    given={"a": "integer", "b": "integer", "g": "real[]"},
    assume=["a <= b"],
    claim="sum(g[i + 1] - g[i] for i in range(a, b)) == g[b] - g[a]",
    uses=[Induction("all(sum(g[i + 1] - g[i] for i in range(a, k)) == g[k] - g[a] for k in range(a, b + 1))")],
)

series_above = paper.claim(
    "series.above",
    says="A series converges if its terms are at most the decreases of a sequence that stays positive.",
    given=SERIES,
    assume=[always("f[i] >= 0"), always("g[i] >= 0"), always("f[i] <= g[i] - g[i + 1]")],
    claim=f"{WHOLE} <= g[a]",
    uses=[Induction(always(f"{PARTIAL} <= g[a] - g[n]", "n")), Have(always(f"{PARTIAL} <= g[a]", "n"))],
)

harmonic = paper.claim(
    "series.harmonic",
    says="The harmonic series diverges: no positive multiple of it lies below a series with bounded partial sums.",
    given={"a": "integer", "f": "real[]"},
    assume=[always("f[i] >= c/(i - a + 1)"), always(f"{PARTIAL} <= S", "n")],
    claim="c <= 0",
    uses=[
        Cases(
            "c > 0",
            then=[
                Have(always("f[i] >= c*(log(i - a + 2) - log(i - a + 1))"), by=[Have("f[i] >= c/(i - a + 1)")]),
                Induction(always(f"{PARTIAL} >= c*log(n - a + 1)", "n")),
                Have(always("c*log(n - a + 1) <= S", "n"), by=[Have(f"c*log(n - a + 1) <= {PARTIAL} <= S")]),
                Let(N="a + ceil(exp(S/c))"),
                Have("N >= a"),
                Have("c*log(N - a + 1) <= S"),
                Have("c*log(N - a + 1) > S", using=["c > 0"]),
            ],
        )
    ],
)

series_below = paper.claim(
    "series.below",
    says="The opposite bound, if the sequence is small enough beside the terms that it must tend to 0.",
    given=SERIES,
    assume=[
        f"defined({WHOLE})",
        "c > 0",
        always("f[i] >= 0"),
        always("g[i] <= c*(i - a + 1)*f[i]"),
        always("f[i] >= g[i] - g[i + 1]"),
    ],
    claim=f"{WHOLE} >= g[a]",
    uses=[
        Let(S=WHOLE),
        Induction(always(f"{PARTIAL} >= g[a] - g[n]", "n")),
        Have(always(f"{PARTIAL} <= S", "n"), by=[Have(f"S == {PARTIAL} + {TAIL}"), Have(f"{TAIL} >= 0")]),
        Have(
            always("f[n] >= (g[a] - S)/c/(n - a + 1)", "n"),
            by=[Have(f"g[a] - g[n] <= {PARTIAL} <= S"), Have("g[a] - S <= c*(n - a + 1)*f[n]")],
        ),
        harmonic.at(c="(g[a] - S)/c", S="S"),
    ],
)

WHOLE_NUMBERS = dict.fromkeys("nm", "integer")


def expansion(power: str, terms: str) -> str:
    return f"sum(binomial({power}, i)*x**i for i in range({terms}))"


pascal = paper.claim(
    "binomial.step",
    says="Pascal's rule, summed.",
    given=WHOLE_NUMBERS,
    assume=["x > 0", "n >= 0", "m >= 0"],
    claim=f"{expansion('n + 1', 'm + 1')} == {expansion('n', 'm + 1')} + x*{expansion('n', 'm')}",
    uses=[
        Induction(
            f"all({expansion('n + 1', 'k + 1')} == {expansion('n', 'k + 1')} + x*{expansion('n', 'k')}"
            " for k in range(m + 1))",
            step=[
                Have(
                    "binomial(n + 1, k + 1)*x**(k + 1) == binomial(n, k + 1)*x**(k + 1) + x*(binomial(n, k)*x**k)",
                    using=["x > 0", "n >= 0", "k >= 0"],
                )
            ],
        )
    ],
)

binomial_theorem = paper.claim(
    "binomial.theorem",
    says="The binomial theorem.",
    given={"n": "integer"},
    assume=["x > 0", "n >= 0"],
    claim=f"{expansion('n', 'n + 1')} == (1 + x)**n",
    uses=[
        Induction(
            f"all({expansion('k', 'k + 1')} == (1 + x)**k for k in range(n + 1))",
            step=[
                pascal.at(n="k", m="k + 1"),
                Have("binomial(k, k + 1) == 0"),
                Have(f"{expansion('k', 'k + 1 + 1')} == {expansion('k', 'k + 1')}"),
                Have("(1 + x)**(k + 1) == (1 + x)**k + x*(1 + x)**k", using=["x > 0"]),
            ],
        )
    ],
)

binomial_head = paper.claim(
    "binomial.head",
    says="Its first terms are at most the whole.",
    given=WHOLE_NUMBERS,
    assume=["x > 0", "0 <= m <= n + 1", "n >= 0"],
    claim=f"{expansion('n', 'm')} <= (1 + x)**n",
    uses=[
        binomial_theorem,
        Have("sum(binomial(n, i)*x**i for i in range(m, n + 1)) >= 0"),
        Have(f"{expansion('n', 'n + 1')} == {expansion('n', 'm')} + sum(binomial(n, i)*x**i for i in range(m, n + 1))"),
    ],
)

gamma_integral = paper.cited(
    "gamma_integral",
    says="Euler's integral for the gamma function.",
    reference="NIST Digital Library of Mathematical Functions, equation 5.9.1",
    assume=["s > 0", "c > 0", "q > 0"],
    claim="integral(x**(s - 1)*exp(-c*x**q), x, 0, inf) == gamma(s/q)/(q*c**(s/q))",
)

reflection = paper.cited(
    "reflection",
    says="Lebesgue measure is unchanged by reflection.",
    reference="Folland, Real Analysis (second edition, 1999), Section 1.5",
    given={"f": "real -> real"},
    assume=["defined(integral(f(-x), x, 0, inf))"],
    claim="integral(f(x), x, -inf, 0) == integral(f(-x), x, 0, inf)",
)
