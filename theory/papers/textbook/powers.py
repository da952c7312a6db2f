"""Moments of any order, written out: the inequalities of Young, Hölder, Jensen and Lyapunov."""

from theory import Cases, Have, Let
from theory.papers.textbook import concentration, norms, sums
from theory.papers.textbook.definitions import paper
from theory.papers.textbook.moments import ONE, TWO
from theory.papers.textbook.sums import each, total

CONJUGATE = ["p > 1", "1/p + 1/q == 1"]
MOMENTS = [*CONJUGATE, "E(abs(X)**p) <= A", "E(abs(Y)**q) <= B"]

young = paper.claim(
    "young.conjugate",
    says="Young's inequality with conjugate exponents.",
    assume=CONJUGATE,
    claim="abs(x*y) <= abs(x)**p/p + abs(y)**q/q",
    uses=[
        Have("q > 0 and 0 < 1/p < 1 and 1 - 1/p == 1/q"),
        sums.young.at(x="abs(x)**p", y="abs(y)**q", p="1/p"),
        Have("(abs(x)**p)**(1/p) == abs(x) and (abs(y)**q)**(1/q) == abs(y)", using=["p > 1", "q > 0"]),
        Let(u="abs(x)**p", v="abs(y)**q"),
        Have("abs(x)*abs(y) <= 1/p*u + 1/q*v"),
    ],
)

young_means = paper.claim(
    "young.means",
    says="So the mean of a product is bounded by conjugate moments.",
    given=TWO,
    assume=MOMENTS,
    claim="E(X*Y) <= A/p + B/q",
    uses=[
        Have("q > 0"),
        young.at(x="X", y="Y"),
        Have("integrable(X*Y)"),
        Have("E(X*Y) <= E(abs(X)**p)/p + E(abs(Y)**q)/q"),
    ],
)

hoelder = paper.claim(
    "hoelder.conjugate",
    says="Hölder's inequality with conjugate exponents.",
    given=TWO,
    assume=[*CONJUGATE, "integrable(abs(X)**p)", "integrable(abs(Y)**q)"],
    claim="E(abs(X*Y)) <= E(abs(X)**p)**(1/p)*E(abs(Y)**q)**(1/q)"
    " and E(X*Y) <= E(abs(X)**p)**(1/p)*E(abs(Y)**q)**(1/q)",
    uses=[Have("q > 0"), norms.hoelder, Have("E(X*Y) <= E(abs(X*Y))")],
)

lyapunov = paper.claim(
    "lyapunov",
    says="Lyapunov's inequality.",
    given=ONE,
    assume=["integrable(abs(X)**q)", "0 < p <= q"],
    claim="E(abs(X)**p)**(1/p) <= E(abs(X)**q)**(1/q)",
    uses=[norms.lyapunov],
)

jensen = paper.claim(
    "jensen.power",
    says="Jensen's inequality for a power.",
    given=ONE,
    assume=["integrable(abs(X)**p)", "p >= 1"],
    claim="E(abs(X)**p) >= abs(E(X))**p and E(abs(X)**p) >= E(abs(X))**p",
    uses=[
        lyapunov.at(p=1, q="p"),
        Let(M="E(abs(X)**p)", m="E(abs(X))"),
        Have("abs(E(X)) <= m and m <= M**(1/p) and M >= 0"),
        Have("m**p <= M", using=["abs(E(X)) <= m", "m <= M**(1/p)", "M >= 0", "p >= 1"]),
        Have("abs(E(X))**p <= m**p", using=["abs(E(X)) <= m", "p >= 1"]),
    ],
)

vanishing = paper.claim(
    "square.vanishing",
    says="A variable whose mean square is 0 is almost never positive.",
    given=ONE,
    assume=["integrable(X**2)", "t >= 0"],
    claim="E(X**2) > 0 or Pr(X > t) <= 0",
    uses=[
        Cases(
            "E(X**2) > 0",
            otherwise=[
                Have("all(Pr(X > u) <= 0 for u in interval(t, inf))", by=[Have("u**2*Pr(X > u) <= E(X**2)")]),
                norms.continuity.at(s="t", p=0),
            ],
        ),
    ],
)

hoeffding = paper.claim(
    "hoeffding.weights",
    says="Hoeffding's lemma for a weighted average, as in exponential weights.",
    given={**sums.ENDS, "w": "real[]", "x": "real[]"},
    assume=[each("w[i] >= 0 and 0 <= x[i] <= 1"), f"{total('w[i]')} == 1"],
    claim=f"{total('w[i]*exp(s*x[i])')} <= exp(s*{total('w[i]*x[i]')} + s**2/8)",
    uses=[
        Let(m=total("w[i]*x[i]")),
        Have("0 <= m <= 1"),
        Have(each("exp(s*x[i]) <= 1 + (exp(s) - 1)*x[i]"), by=[concentration.chord.at(t="s", q="x[i]")]),
        Have(f"{total('w[i]*exp(s*x[i])')} <= 1 - m + m*exp(s)"),
        concentration.hoeffding_two_points.at(p="m", t="s"),
    ],
)
