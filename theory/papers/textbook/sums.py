"""Finite sums and products: signs, the laws of exponents, and the inequalities of Cauchy, Schwarz and Hölder."""

from theory import Cases, Claim, Have, Induction, Let
from theory.papers.textbook.definitions import paper

ENDS = dict.fromkeys("ab", "integer")
ONE, TWO, THREE = ({**ENDS, **dict.fromkeys(names, "real[]")} for names in ("f", "fg", "fgh"))


def each(formula: str) -> str:
    return f"all({formula} for i in range(a, b))"


def total(term: str, stop: str = "b") -> str:
    return f"sum({term} for i in range(a, {stop}))"


def product(term: str, stop: str = "b") -> str:
    return f"product({term} for i in range(a, {stop}))"


def by_length(formula: str, **stages: list[object]) -> list[Cases]:
    """Steps for a formula about `range(a, b)`, given with k for b: by induction, or at once if the range is empty."""
    return [Cases("a <= b", then=[Induction(f"all({formula} for k in range(a, b + 1))", **stages)])]  # type: ignore[arg-type]


product_sign = paper.claim(
    "product.sign",
    says="A product of factors that are not negative is not negative.",
    given=ONE,
    assume=[each("f[i] >= 0")],
    claim=f"{product('f[i]')} >= 0",
    uses=by_length(f"{product('f[i]', 'k')} >= 0"),
)

product_positive = paper.claim(
    "product.positive",
    says="A product of positive factors is positive.",
    given=ONE,
    assume=[each("f[i] > 0")],
    claim=f"{product('f[i]')} > 0",
    uses=by_length(f"{product('f[i]', 'k')} > 0"),
)

product_monotone = paper.claim(
    "product.monotone",
    says="A product grows with its factors, if they are not negative.",
    given=TWO,
    assume=[each("0 <= f[i] <= g[i]")],
    claim=f"{product('f[i]')} <= {product('g[i]')}",
    uses=by_length(f"{product('f[i]', 'k')} <= {product('g[i]', 'k')}"),
)

product_exp = paper.claim(
    "product.exp",
    says="The exponential of a sum is the product of the exponentials.",
    given=ONE,
    claim=f"{product('exp(f[i])')} == exp({total('f[i]')})",
    uses=by_length(f"{product('exp(f[i])', 'k')} == exp({total('f[i]', 'k')})"),
)

product_log = paper.claim(
    "product.log",
    says="The logarithm of a product is the sum of the logarithms.",
    given=ONE,
    assume=[each("f[i] > 0")],
    claim=f"{product('f[i]')} == exp({total('log(f[i])')})",
    uses=[product_exp.at(f="[log(f[i]) for i in integers]"), Have(f"{product('f[i]')} == {product('exp(log(f[i]))')}")],
)

product_below_exp = paper.claim(
    "product.below_exp",
    says="Each factor x is at most exp(x - 1).",
    given=ONE,
    assume=[each("f[i] >= 0")],
    claim=f"{product('f[i]')} <= exp({total('f[i] - 1')})",
    uses=[product_monotone.at(g="[exp(f[i] - 1) for i in integers]"), product_exp.at(f="[f[i] - 1 for i in integers]")],
)

product_power = paper.claim(
    "product.power",
    says="A product of factors between 0 and c is at most a power of c.",
    given=ONE,
    assume=["a <= b", each("0 <= f[i] <= c"), "c >= 0"],
    claim=f"{product('f[i]')} <= c**(b - a)",
    uses=[Induction(f"all({product('f[i]', 'k')} <= c**(k - a) for k in range(a, b + 1))")],
)

product_power_below = paper.claim(
    "product.power_below",
    says="A product of factors that are at least c is at least that power.",
    given=ONE,
    assume=["a <= b", each("f[i] >= c"), "c >= 0"],
    claim=f"{product('f[i]')} >= c**(b - a)",
    uses=[Induction(f"all({product('f[i]', 'k')} >= c**(k - a) for k in range(a, b + 1))")],
)

product_indicator = paper.claim(
    "product.indicator",
    says="The indicator that all of some conditions hold is the product of their indicators.",
    given={**ENDS, "P": "formula[]"},
    claim=f"(1 if {each('P[i]')} else 0) == {product('1 if P[i] else 0')}",
    uses=by_length(
        f"(1 if all(P[i] for i in range(a, k)) else 0) == {product('1 if P[i] else 0', 'k')}",
        step=[
            Have("implies(all(P[i] for i in range(a, k + 1)), all(P[i] for i in range(a, k)) and P[k])"),
            Have("implies(all(P[i] for i in range(a, k)) and P[k], all(P[i] for i in range(a, k + 1)))"),
            Have(f"{product('1 if P[i] else 0', 'k + 1')} == {product('1 if P[i] else 0', 'k')}*(1 if P[k] else 0)"),
        ],
    ),
)

falling = paper.claim(
    "falling",
    says="The last member of a sequence that never rises is its least.",
    given=ONE,
    assume=["a <= b", each("f[i + 1] <= f[i]")],
    claim="all(f[b] <= f[j] for j in range(a, b + 1))",
    uses=[
        Have("all(f[b] <= f[j] for j in range(a, b + 1))", by=[Induction("all(f[k] <= f[j] for k in range(j, b + 1))")])
    ],
)

only_term = paper.claim(
    "sum.only_term",
    says="A sum whose other terms vanish is its one term.",
    given={**ONE, "k": "integer"},
    assume=["a <= k < b", each("implies(i != k, f[i] == 0)")],
    claim=f"{total('f[i]')} == f[k]",
    uses=[
        Have(f"{total('f[i]', 'k')} == 0 and sum(f[i] for i in range(k + 1, b)) == 0"),
        Have(f"{total('f[i]', 'k + 1')} == f[k]"),
    ],
)

telescope = paper.claim(
    "telescope",
    says="If each term is at most the fall of a potential, the sum is at most its whole fall.",
    given=TWO,
    assume=["a <= b", each("g[i] <= f[i] - f[i + 1] + c")],
    claim=f"{total('g[i]')} <= f[a] - f[b] + (b - a)*c",
    uses=[Induction(f"all({total('g[i]', 'k')} <= f[a] - f[k] + (k - a)*c for k in range(a, b + 1))")],
)

discriminant = paper.claim(
    "discriminant",
    says="A quadratic that is never negative has no two roots.",
    assume=["all(t**2*G - 2*t*F + H >= 0 for t in reals)", "G >= 0"],
    claim="F**2 <= G*H",
    uses=[
        Cases(
            "G > 0",
            then=[Have("(F/G)**2*G - 2*(F/G)*F + H >= 0")],
            otherwise=[Cases("F == 0", otherwise=[Let(t="(H + 1)/(2*F)"), Have("t**2*G - 2*t*F + H >= 0")])],
        )
    ],
)

young = paper.claim(
    "young",
    says="Young's inequality: a weighted geometric mean is at most the arithmetic one.",
    assume=["x >= 0", "y >= 0", "0 < p < 1"],
    claim="x**p*y**(1 - p) <= p*x + (1 - p)*y",
)

young_scaled = paper.claim(
    "young.scaled",
    says="The same, with the weight that is best at the point (G, H).",
    assume=["x >= 0", "y >= 0", "0 < p < 1", "G > 0", "H > 0"],
    claim="x**p*y**(1 - p) <= G**p*H**(1 - p)*(p*x/G + (1 - p)*y/H)",
    uses=[young.at(x="x/G", y="y/H"), Cases("x > 0 and y > 0")],
)


def _beats(x: str, y: str, value: str, *known: str) -> list[Have]:
    """At the point (x, y) the geometric mean has a value below F, which is a contradiction."""
    mean, facts = f"({x})**p*({y})**(1 - p)", [*known, "0 < p < 1"]
    return [
        Have(f"{x} > G and {y} > H and {mean} == {value}", using=facts),
        Have(f"F <= {mean}"),
        Have(f"F <= {value} < F", using=[f"F <= {mean}", f"{mean} == {value}", f"{value} < F"]),
        Have("F <= Q", using=[f"F <= {value} < F"]),
    ]


geometric_mean = paper.claim(
    "geometric_mean",
    says="What is below each of those tangent planes is below the geometric mean itself.",
    assume=[
        "G >= 0",
        "H >= 0",
        "0 < p < 1",
        "all(implies(x > G and y > H, F <= x**p*y**(1 - p)) for x in reals for y in reals)",
    ],
    claim="F <= G**p*H**(1 - p)",
    uses=[
        Let(Q="G**p*H**(1 - p)"),
        Have("Q >= 0"),
        Cases(
            "F > Q",
            then=[
                Cases(
                    "G > 0 and H > 0",
                    then=[
                        Let(r="(1 + F/Q)/2", y="r*H"),
                        Have("Q > 0"),
                        Have("r > 1 and r*Q < F", using=["Q > 0", "F > Q"]),
                        *_beats("r*G", "y", "r*Q", "r > 1", "G > 0", "H > 0"),
                    ],
                    otherwise=[
                        Have("F > 0"),
                        Cases(
                            "G == 0",
                            then=_beats("(F/2/(H + 1)**(1 - p))**(1/p)", "H + 1", "F/2", "F > 0", "G == 0", "H >= 0"),
                            otherwise=_beats(
                                "G + 1", "(F/2/(G + 1)**p)**(1/(1 - p))", "F/2", "F > 0", "G >= 0", "H == 0"
                            ),
                        ),
                    ],
                )
            ],
        ),
    ],
)


pinsker_curve = paper.claim(
    "pinsker.curve",
    says="The inequality at each point from which Pinsker's follows by Cauchy-Schwarz.",
    assume=["x > 0"],
    claim="(x - 1)**2 <= (4 + 2*x)/3*(x*log(x) - x + 1)",
)


def three_totals(name: str, given: dict[str, str], of: str, member: str, setting: list[str]) -> tuple[Claim, Claim]:
    """The inequalities of Cauchy-Schwarz and Hölder. `of` writes a total, and `member` one function's term."""
    f, g, h = (member.format(letter) for letter in "fgh")
    totals = {letter.upper(): of.format(member.format(letter)) for letter in "fgh"}
    said = each if name == "sums" else str
    signs = [said(f"{g} >= 0"), said(f"{h} >= 0"), *setting]
    cauchy_schwarz = paper.claim(
        f"cauchy_schwarz.{name}",
        says=f"The Cauchy-Schwarz inequality for {name}.",
        given=given,
        assume=[*signs, said(f"{f}**2 <= {g}*{h}")],
        let=totals,
        claim="F**2 <= G*H",
        uses=[
            Have("G >= 0"),
            Have(said(f"abs({f}) <= {g} + {h}")),
            Have("t**2*G - 2*t*F + H >= 0", fix="t"),
            discriminant,
        ],
    )
    hoelder = paper.claim(
        f"hoelder.{name}",
        says=f"Hölder's inequality for {name}.",
        given=given,
        assume=[*signs, "0 < p < 1", said(f"abs({f}) <= {g}**p*{h}**(1 - p)")],
        let=totals,
        claim="abs(F) <= G**p*H**(1 - p)",
        uses=[
            Have("G >= 0 and H >= 0"),
            Have(said(f"abs({f}) <= {g} + {h}"), by=[young.at(x=g, y=h)]),
            *[Have("integrable(f)")] * bool(setting),
            Have(
                "abs(F) <= x**p*y**(1 - p)",
                fix={"x": "real", "y": "real"},
                assume=["x > G", "y > H"],
                by=[
                    Let(c="x**p*y**(1 - p)"),
                    Have("c > 0"),
                    Have(
                        said(f"abs({f}) <= c*(p*{g}/x + (1 - p)*{h}/y)"), by=[young_scaled.at(x=g, y=h, G="x", H="y")]
                    ),
                    Have("-c*(p*G/x + (1 - p)*H/y) <= F <= c*(p*G/x + (1 - p)*H/y)"),
                    Have("p*G/x + (1 - p)*H/y <= 1"),
                ],
            ),
            geometric_mean.at(F="abs(F)"),
        ],
    )
    return cauchy_schwarz, hoelder


cauchy_schwarz, hoelder = three_totals("sums", THREE, total("{}"), "{}[i]", [])

pinsker = paper.claim(
    "pinsker.sums",
    says="Pinsker's inequality for two laws on finitely many points.",
    given=TWO,
    assume=[each("f[i] > 0 and g[i] > 0"), f"{total('f[i]')} == 1", f"{total('g[i]')} == 1"],
    claim=f"{total('f[i]*log(f[i]/g[i])')} >= {total('abs(f[i] - g[i])')}**2/2",
    uses=[
        Let(u="[(4*g[i] + 2*f[i])/3 for i in integers]", v="[f[i]*log(f[i]/g[i]) - f[i] + g[i] for i in integers]"),
        Have(each("abs(f[i] - g[i])**2 <= u[i]*v[i]"), by=[pinsker_curve.at(x="f[i]/g[i]")]),
        cauchy_schwarz.at(f="[abs(f[i] - g[i]) for i in integers]", g="u", h="v"),
    ],
)
