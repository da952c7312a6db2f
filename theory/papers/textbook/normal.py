"""Normal variables and random signs: moments, sums, tails, and the tails of χ²."""

from theory import Have, Let
from theory.papers.textbook import sums
from theory.papers.textbook.concentration import ONE, hoeffding_lemma, sub_gaussian
from theory.papers.textbook.definitions import paper
from theory.papers.textbook.independence import FAMILY, INDEPENDENT, SUM, chernoff_sum, generating
from theory.papers.textbook.sums import each, product, total

NORMAL = {"given": ONE, "assume": ["normal(X, m, v)"]}
SOURCE = "Johnson, Kotz and Balakrishnan, Continuous Univariate Distributions, volume 1 (1994), Chapter 13"

moments = paper.cited(
    "normal.moments",
    says="The first four moments of a normal variable.",
    reference=SOURCE,
    claim="E(X) == m and E(X**2) == m**2 + v and E(X**3) == m**3 + 3*m*v and E(X**4) == m**4 + 6*m**2*v + 3*v**2",
    **NORMAL,
)

size = paper.cited(
    "normal.size",
    says="The mean absolute value of a centred normal variable.",
    reference=SOURCE,
    given=ONE,
    assume=["normal(X, 0, v)"],
    claim="E(abs(X)) == sqrt(2*v/pi)",
)

law = paper.cited(
    "normal.law",
    says="The distribution function of a normal variable.",
    reference=SOURCE,
    given=ONE,
    assume=["normal(X, m, v)", "v > 0"],
    claim="Pr(X >= s) == 1 - Phi((s - m)/sqrt(v)) and Pr(X > s) == 1 - Phi((s - m)/sqrt(v))",
)

square = paper.cited(
    "normal.square",
    says="The moment generating function of the square of a centred normal variable.",
    reference="Johnson, Kotz and Balakrishnan, Continuous Univariate Distributions, volume 1 (1994), Chapter 18",
    given=ONE,
    assume=["normal(X, 0, v)", "2*s*v < 1"],
    claim="E(exp(s*X**2)) == 1/sqrt(1 - 2*s*v)",
)

scaled = paper.claim(
    "normal.scaled",
    says="A multiple of a normal variable is normal.",
    claim="normal(c*X, c*m, c**2*v)",
    uses=[
        Have(
            "E(exp(s*(c*X))) == exp(s*(c*m) + s**2*(c**2*v)/2)",
            fix="s",
            by=[Have("E(exp(s*c*X)) == exp(s*c*m + (s*c)**2*v/2)")],
        )
    ],
    **NORMAL,
)

shifted = paper.claim(
    "normal.shifted",
    says="So is a shift of one.",
    claim="normal(X + c, m + c, v)",
    **NORMAL,
)

added = paper.claim(
    "normal.added",
    says="The sum of two independent normal variables is normal.",
    given={**ONE, "Y": "random"},
    assume=["normal(X, m, v)", "normal(Y, n, w)", "independent(X, Y)"],
    claim="normal(X + Y, m + n, v + w)",
)

summed = paper.claim(
    "normal.sums",
    says="The sum of any number of them is normal.",
    given={**FAMILY, "m": "real[]", "v": "real[]"},
    assume=[each("normal(X[i], m[i], v[i])"), INDEPENDENT],
    claim=f"normal({SUM}, {total('m[i]')}, {total('v[i]')})",
    uses=[
        Have(
            f"E(exp(s*{SUM})) == exp(s*{total('m[i]')} + s**2*{total('v[i]')}/2)",
            fix="s",
            by=[
                generating,
                Have(f"{product('E(exp(s*X[i]))')} == {product('exp(s*m[i] + s**2*v[i]/2)')}"),
                sums.product_exp.at(f="[s*m[i] + s**2*v[i]/2 for i in integers]"),
            ],
        )
    ],
)

tail = paper.claim(
    "normal.tail",
    says="The Gaussian tail bound.",
    given=ONE,
    assume=["normal(X, m, v)", "v > 0", "m <= s"],
    claim="Pr(X >= s) <= exp(-(s - m)**2/(2*v))",
    uses=[sub_gaussian],
)

STANDARD = [INDEPENDENT, each("normal(X[i], 0, 1)"), "a < b"]
SQUARES = total("X[i]**2")

upper_curve = paper.claim(
    "chi_square.upper_curve",
    says="A bound on the cumulants of a squared standard normal variable.",
    assume=["0 <= s < 1/2"],
    claim="1/sqrt(1 - 2*s) <= exp(s + s**2/(1 - 2*s))",
)

chi_square = paper.claim(
    "chi_square.upper",
    says="The upper tail of χ², in the form of Laurent and Massart.",
    given=FAMILY,
    assume=[*STANDARD, "x >= 0", "s >= b - a + 2*sqrt((b - a)*x) + 2*x"],
    claim=f"Pr({SQUARES} >= s) <= exp(-x)",
    uses=[
        Let(n="b - a", y="sqrt(x/n)", r="y/(1 + 2*y)", c="r + r**2/(1 - 2*r)"),
        Have("y >= 0 and x == n*y**2 and sqrt((b - a)*x) == n*y"),
        Have("0 <= r < 1/2", using=["y >= 0"]),
        Have(each("E(exp(r*X[i]**2)) <= exp(c)"), by=[square.at(X="X[i]", v=1, s="r"), upper_curve.at(s="r")]),
        Have(
            f"{total('c')} - r*s <= -x",
            by=[
                Have(f"{total('c')} == n*c"),
                Have("s >= n*(1 + 2*y + 2*y**2)"),
                Have("n*c - r*s <= -n*y**2", using=["s >= n*(1 + 2*y + 2*y**2)", "y >= 0", "n > 0"]),
            ],
        ),
        chernoff_sum.at(X="[X[i]**2 for i in integers]", s="r", c="[c for i in integers]", t="s"),
    ],
)

lower_curve = paper.claim(
    "chi_square.lower_curve",
    says="The same bound, on the other side.",
    assume=["s >= 0"],
    claim="1/sqrt(1 - 2*-s) <= exp(s**2 - s)",
)

chi_square_lower = paper.claim(
    "chi_square.lower",
    says="The lower tail of χ².",
    given=FAMILY,
    assume=[*STANDARD, "b - a + s >= 0"],
    claim=f"Pr({total('-X[i]**2')} >= s) <= exp(-(b - a + s)**2/(4*(b - a)))",
    uses=[
        Let(n="b - a", r="(n + s)/(2*n)", c="r**2 - r"),
        Have("r >= 0"),
        Have(
            each("E(exp(r*-X[i]**2)) <= exp(c)"),
            by=[
                square.at(X="X[i]", v=1, s="-r"),
                Have("E(exp(r*-X[i]**2)) == 1/sqrt(1 - 2*-r)"),
                lower_curve.at(s="r"),
            ],
        ),
        Have(f"{total('c')} - r*s == -(b - a + s)**2/(4*(b - a))"),
        chernoff_sum.at(X="[-X[i]**2 for i in integers]", s="r", c="[c for i in integers]", t="s"),
    ],
)

sign = paper.claim(
    "rademacher.generating",
    says="A random sign is sub-Gaussian.",
    given=ONE,
    assume=["rademacher(X)"],
    claim="E(exp(s*X)) <= exp(s**2/2)",
    uses=[hoeffding_lemma.at(lo=-1, hi=1)],
)

khintchine = paper.cited(
    "khintchine",
    says="Khintchine's inequality for the first moment, with its best constant.",
    reference="Szarek, On the best constants in the Khinchin inequality, Studia Mathematica 58 (1976)",
    given={**FAMILY, "c": "real[]"},
    assume=[INDEPENDENT, each("rademacher(X[i])")],
    claim=f"E(abs({total('c[i]*X[i]')})) >= sqrt({total('c[i]**2')}/2)",
)
