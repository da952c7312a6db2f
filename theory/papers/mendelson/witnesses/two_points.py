"""Laws on two points, z0 and z1, and the classes of the witnesses. Every witness is built from these."""

from collections.abc import Callable, Sequence

from theory import Cases, Have, Obtain, Pointwise, Unfold
from theory.ledger.claim import Claim
from theory.ledger.steps import Step
from theory.papers.mendelson.definitions import H, paper
from theory.papers.mendelson.proofs import counting, risks
from theory.papers.mendelson.proofs.basics import as_difference, as_midpoint, as_multiple

PLACE = "witness model"

paper.define(
    "two_valued(P, z0, z1, p)",
    "always(P == z0 or P == z1) and Pr(P != z0) == p",
    says="P is z1 with probability p, and otherwise z0",
    latex=r"#1 \sim (1 - #4) \delta_{#2} + #4 \delta_{#3}",
)
paper.define(
    "proportional(K, z0, z1, s)",
    "all(h(z1) == s*h(z0) for h in K)",
    says="each member of K is s times as large at z1 as at z0",
    latex=r"h(#3) = #4 h(#2) \text{ on } #1",
)

TWO = "two_valued(P, z0, z1, p)"


def level(value: object) -> str:
    """A constant function."""
    return f"[{value} for x in vectors]"


def jump(usual: object, rare: object, point: str = "z0") -> str:
    """The function with the usual value at one point and the rare value elsewhere."""
    return f"[({usual} if x == {point} else {rare}) for x in vectors]"


mean = paper.claim(
    "model.mean",
    place=PLACE,
    says="A mean over two points is a weighted sum.",
    assume=[TWO],
    claim="E(f(P)) == (1 - p)*f(z0) + p*f(z1)",
    uses=[
        Have("(P == z0 or P == z1) and E(1 if P != z0 else 0) == p", by=[Unfold("two_valued")]),
        Have("f(P) == f(z0) + (f(z1) - f(z0))*(1 if P != z0 else 0)", by=[Cases("P == z0")]),
        Have("integrable(f(P))"),
        Pointwise("E(f(P)) == f(z0) + (f(z1) - f(z0))*E(1 if P != z0 else 0)"),
    ],
)

chance = paper.claim(
    "model.chance",
    place=PLACE,
    says="The probability of the second point is between 0 and 1.",
    assume=[TWO],
    claim="0 <= p <= 1 and Pr(P != z0) == p and (P == z0 or P == z1)",
    uses=[Unfold("two_valued")],
)


opposite = paper.claim(
    "model.opposite",
    place=PLACE,
    says="An event and its opposite have probabilities that add up to 1.",
    given={"A": "event"},
    claim="Pr(not A) == 1 - Pr(A)",
)


def mean_of(term: str, **values: str) -> Step:
    return mean.at(f=f"[{term} for x in vectors]", **values)


square_integrable = paper.claim(
    "model.square_integrable",
    place=PLACE,
    says="On two points every function is square-integrable.",
    assume=[TWO],
    claim="in_L2(P, K) and square_integrable(P, Y, K)",
    uses=[
        Have("all(integrable(f(P)**2) for f in K)", by=[mean_of("f(x)**2")]),
        Have("in_L2(P, K)", by=[Unfold("in_L2")]),
        mean_of("Y(x)**2"),
        Unfold("square_integrable"),
    ],
)

norm = paper.claim(
    "model.norm",
    place=PLACE,
    says="The L₂ norm on two points.",
    assume=[TWO],
    claim="l2(P, h) >= 0 and l2(P, h)**2 == (1 - p)*h(z0)**2 + p*h(z1)**2",
    uses=[mean_of("h(x)**2"), Have("E(h(P)**2) >= 0", using=[]), Unfold("l2")],
)

distance = paper.claim(
    "model.distance",
    place=PLACE,
    says="A distance on two points.",
    assume=[TWO],
    claim="dist(P, f, g) >= 0 and dist(P, f, g)**2 == (1 - p)*(f(z0) - g(z0))**2 + p*(f(z1) - g(z1))**2",
    uses=[norm.at(h="f - g"), Unfold("dist")],
)

risk = paper.claim(
    "model.risk",
    place=PLACE,
    says="A risk on two points.",
    assume=[TWO],
    claim="risk(P, Y, f) == (1 - p)*(f(z0) - Y(z0))**2 + p*(f(z1) - Y(z1))**2",
    uses=[mean_of("(f(x) - Y(x))**2"), Unfold("risk")],
)

corr = paper.claim(
    "model.corr",
    place=PLACE,
    says="A correlation on two points.",
    assume=[TWO],
    claim="corr(P, Y, u0, u) == (1 - p)*(u0(z0) - Y(z0))*(u(z0) - u0(z0)) + p*(u0(z1) - Y(z1))*(u(z1) - u0(z1))",
    uses=[mean_of("(u0(x) - Y(x))*(u(x) - u0(x))"), Unfold("corr")],
)

moment = paper.claim(
    "model.moment",
    place=PLACE,
    says="No norm of a function exceeds its size at both points.",
    assume=[TWO, "q >= 1", "abs(h(z0)) <= c", "abs(h(z1)) <= c"],
    claim="in_L(P, h, q) and 0 <= lp_norm(P, h, q) <= c",
    uses=[
        chance,
        mean_of("abs(h(x))**q"),
        Have("c >= 0"),
        Have("0 <= abs(h(z0))**q <= c**q", using=["abs(h(z0)) <= c", "q >= 1"]),
        Have("0 <= abs(h(z1))**q <= c**q", using=["abs(h(z1)) <= c", "q >= 1"]),
        Have("0 <= E(abs(h(P))**q) <= c**q"),
        Have("0 <= E(abs(h(P))**q)**(1/q) <= c", using=["0 <= E(abs(h(P))**q) <= c**q", "q >= 1", "c >= 0"]),
        Unfold("in_L", "lp_norm"),
    ],
)

same_law = paper.claim(
    "model.same_law",
    place=PLACE,
    says="Two random points with the same two values and chances have one law.",
    given={"Q": "random vector"},
    assume=[TWO, "two_valued(Q, z0, z1, p)"],
    claim="all(Pr(Q in A) == Pr(P in A) for A in sets(vectors))",
    uses=[
        Have(
            "all(Pr(Q in A) == Pr(P in A) for A in sets(vectors))",
            by=[mean_of("(1 if x in A else 0)"), mean.at(P="Q", f="[(1 if x in A else 0) for x in vectors]")],
        )
    ],
)

PARTS = {"midpoints": as_midpoint("u"), "differences": as_difference("u"), "star": as_multiple("u")}

proportional_at = paper.claim(
    "model.proportional.member",
    place=PLACE,
    says="Each member of a proportional class has the given ratio.",
    assume=["proportional(K, z0, z1, s)", "f in K"],
    claim="f(z1) == s*f(z0)",
    uses=[Unfold("proportional")],
)

bounded_at = paper.claim(
    "model.bounded.member",
    place=PLACE,
    says="Each member of a bounded class is bounded at each point.",
    assume=["bounded(K, c)", "f in K"],
    claim="abs(f(z0)) <= c",
    uses=[Unfold("bounded")],
)


def _stays_proportional(operation: str) -> Have:
    members = [proportional_at, *[proportional_at.at(f="g")] * (operation != "star")]
    each = Have(f"all(u(z1) == s*u(z0) for u in {operation}(K))", by=[PARTS[operation], *members])
    return Have(f"proportional({operation}(K), z0, z1, s)", by=[each, Unfold("proportional")])


def _stays_bounded(operation: str, bound: str) -> Have:
    members = [bounded_at, *[bounded_at.at(f="g")] * (operation != "star")]
    each = Have(
        f"all(abs(u(z0)) <= {bound} for u in {operation}(K) for z0 in vectors)", by=[PARTS[operation], *members]
    )
    return Have(f"bounded({operation}(K), {bound})", by=[each, Unfold("bounded")])


proportional = paper.claim(
    "model.proportional",
    place=PLACE,
    says="Midpoints, differences and multiples keep a ratio.",
    assume=["proportional(K, z0, z1, s)"],
    claim=" and ".join(f"proportional({operation}(K), z0, z1, s)" for operation in PARTS),
    uses=[_stays_proportional(operation) for operation in PARTS],
)

proportional_hull = paper.claim(
    "model.proportional.hull",
    place=PLACE,
    says="The classes that the paper makes of F keep its ratio.",
    assume=["proportional(F, z0, z1, s)"],
    let=H,
    claim=" and ".join(f"proportional({K}, z0, z1, s)" for K in ("U", "differences(U)", "H", "differences(H)")),
    uses=[proportional.at(K=K) for K in ("F", "U", "differences(U)", "H")],
)

proportional_span = paper.claim(
    "model.proportional.span",
    place=PLACE,
    says="Linear combinations keep a ratio.",
    assume=["proportional(K, z0, z1, s)"],
    claim="proportional(span(K), z0, z1, s)",
    uses=[
        Have(
            "all(u(z1) == s*u(z0) for u in span(K))",
            by=[
                Obtain(
                    "any(u == [sum(t[j]*h[j](x) for j in range(n)) for x in vectors] for n in integers"
                    f" for t in families(reals) for h in {counting.LISTS} if all(h[j] in K for j in range(n)))",
                    by=[Unfold("span")],
                ),
                Pointwise(
                    "sum(t[j]*h[j](z1) for j in range(n)) == s*sum(t[j]*h[j](z0) for j in range(n))",
                    by=[proportional_at.at(f="h[j]")],
                ),
            ],
        ),
        Unfold("proportional"),
    ],
)

bounded = paper.claim(
    "model.bounded",
    place=PLACE,
    says="Midpoints and multiples keep a bound, and differences double it.",
    assume=["bounded(K, c)"],
    claim="bounded(midpoints(K), c) and bounded(differences(K), 2*c) and bounded(star(K), c)",
    uses=[_stays_bounded("midpoints", "c"), _stays_bounded("differences", "2*c"), _stays_bounded("star", "c")],
)

bounded_hull = paper.claim(
    "model.bounded.hull",
    place=PLACE,
    says="If F is bounded by 1, then U is too, and H - H is bounded by 4.",
    assume=["bounded(F, 1)"],
    let=H,
    claim="bounded(U, 1) and bounded(differences(H), 4)",
    uses=[
        bounded.at(K="F", c=1),
        bounded.at(K="U", c=1),
        bounded.at(K="differences(U)", c="2*1"),
        bounded.at(K="H", c="2*1"),
    ],
)

PAIR = {"F": "{f, g}"}


def either(h: str, first: Sequence[Step] = (), second: Sequence[Step] = ()) -> Cases:
    """A member of {f, g} is one or the other."""
    return Cases(f"{h} == f", then=first, otherwise=[Have(f"{h} == g"), *second])


ROW = "[(f(x) if {} == 0 else g(x)) for x in vectors]"
LISTED = f"any(h == {ROW.format('j')} for j in range(2))"


def _listed(index: int) -> list[Step]:
    entry = ROW.format(index)
    return [
        Have(f"all(h(x) == {entry}(x) for x in vectors)"),
        Have(f"h == {entry}"),
        Have(LISTED, at=[str(index)], using=[f"h == {entry}"]),
    ]


pair = paper.claim(
    "model.pair",
    place=PLACE,
    says="A class of two functions holds them, and has at most two members.",
    let=PAIR,
    claim="f in F and g in F and at_most(F, 2)",
    uses=[
        Have(f"all({LISTED} for h in F)", by=[either("h", _listed(0), _listed(1))]),
        counting.listed.at(K="F", M=2, row=f"[{ROW.format('j')} for j in integers]"),
    ],
)

pair_bounded = paper.claim(
    "model.pair.bounded",
    place=PLACE,
    says="A class of two bounded functions is bounded.",
    assume=["all(abs(f(x)) <= 1 and abs(g(x)) <= 1 for x in vectors)"],
    let=PAIR,
    claim="bounded(F, 1)",
    uses=[
        Have(
            "all(abs(h(x)) <= 1 for h in F for x in vectors)",
            by=[Have("abs(f(x)) <= 1 and abs(g(x)) <= 1"), either("h")],
        ),
        Unfold("bounded"),
    ],
)

pair_proportional = paper.claim(
    "model.pair.proportional",
    place=PLACE,
    says="A class of two functions with one ratio is proportional.",
    assume=["f(z1) == s*f(z0)", "g(z1) == s*g(z0)"],
    let=PAIR,
    claim="proportional(F, z0, z1, s)",
    uses=[Unfold("proportional")],
)


def _lesser(risk_of: str, known: Callable[[str], Step], exists: Claim) -> list[Step]:
    """The one of f and g whose risk is less is a minimiser. `known` shows that the risk of a function is defined."""

    def least(f: str) -> list[Step]:
        same = [[Have(f"{risk_of.format('h')} == {risk_of.format(each)}")] for each in "fg"]
        lower = f"all({risk_of.format(f)} <= {risk_of.format('h')} for h in F)"
        return [Have(lower, by=[either("h", *same)]), exists.at(K="F", f=f)]

    order = f"{risk_of.format('f')} <= {risk_of.format('g')}"
    return [known("f"), known("g"), Cases(order, then=least("f"), otherwise=least("g"))]


pair_best = paper.claim(
    "model.pair.best",
    place=PLACE,
    says="Of two functions, one has the least risk.",
    assume=[TWO],
    let=PAIR,
    claim="defined(best(P, Y, F))",
    uses=_lesser("risk(P, Y, {})", lambda f: risk.at(f=f), risks.best_exists),
)

pair_erm = paper.claim(
    "model.pair.erm",
    place=PLACE,
    says="Of two functions, one has the least empirical risk.",
    assume=["N >= 1"],
    let=PAIR,
    claim="defined(erm(D, N, Y, F))",
    uses=_lesser("emp_risk(D, N, Y, {})", lambda f: risks.emp_expansion.at(f=f, g=f), risks.erm_exists),
)

signs = paper.claim(
    "model.pair.signs",
    place=PLACE,
    says="The class of the constants -1 and 1 holds the constant of either sign.",
    assume=["s == 1 or s == -1"],
    claim=f"{level('s')} in {{{level(-1)}, {level(1)}}}",
    uses=[
        Cases(
            "s == 1",
            then=[Have(f"{level('s')} == {level(1)}", at=["s"])],
            otherwise=[Have(f"{level('s')} == {level(-1)}", at=["s"])],
        )
    ],
)
