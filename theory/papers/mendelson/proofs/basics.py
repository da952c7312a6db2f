"""What the paper takes for granted about classes of functions."""

from theory import Have, Obtain, Pointwise, Unfold
from theory.papers.mendelson.definitions import paper

PLACE = "basic facts"


def as_midpoint(u: str, K: str = "K", f: str = "f", g: str = "g") -> Obtain:
    """Name two members of K whose midpoint is u."""
    return Obtain(f"any({u} == ({f} + {g})/2 for {f} in {K} for {g} in {K})", by=[Unfold("midpoints")])


def as_difference(u: str, K: str = "K", f: str = "f", g: str = "g") -> Obtain:
    return Obtain(f"any({u} == {f} - {g} for {f} in {K} for {g} in {K})", by=[Unfold("differences")])


def as_multiple(u: str, K: str = "K", t: str = "t", f: str = "f") -> Obtain:
    return Obtain(f"any(0 <= {t} <= 1 and {u} == {t}*{f} for {f} in {K} for {t} in reals)", by=[Unfold("star")])


inclusion = paper.claim(
    "basic.inclusion",
    place=PLACE,
    says="A member of a subset is a member.",
    assume=["f in V", "subset(V, K)"],
    claim="f in K",
    uses=[Unfold("subset")],
)

itself = paper.claim(
    "basic.itself",
    place=PLACE,
    says="A class is a subset of itself.",
    claim="subset(K, K)",
    uses=[Unfold("subset")],
)

transitive = paper.claim(
    "basic.transitive",
    place=PLACE,
    says="A subset of a subset is a subset.",
    assume=["subset(V, W)", "subset(W, K)"],
    claim="subset(V, K)",
    uses=[Unfold("subset")],
)

midpoint_in = paper.claim(
    "basic.midpoint_in",
    place=PLACE,
    says="A midpoint of two members is among the midpoints.",
    assume=["f in K", "g in K"],
    claim="(f + g)/2 in midpoints(K)",
    uses=[Unfold("midpoints")],
)

difference_in = paper.claim(
    "basic.difference_in",
    place=PLACE,
    says="A difference of two members is among the differences.",
    assume=["f in K", "g in K"],
    claim="f - g in differences(K)",
    uses=[Unfold("differences")],
)

multiple_in = paper.claim(
    "basic.multiple_in",
    place=PLACE,
    says="The star-shaped hull holds the segment from 0 to each member.",
    assume=["f in K", "0 <= t <= 1"],
    claim="t*f in star(K)",
    uses=[Have("t*f in star(K)", by=[Unfold("star")], at=["f", "t"])],
)

same_member = paper.claim(
    "basic.same_member",
    place=PLACE,
    says="A function that agrees everywhere with a member is a member.",
    assume=["f in K", "all(f(x) == g(x) for x in vectors)"],
    claim="g in K",
    uses=[Have("f == g")],
)

members_are_midpoints = paper.claim(
    "basic.members_are_midpoints",
    place="after Definition 1.5",
    says="U contains F.",
    assume=["f in K"],
    claim="f in midpoints(K)",
    uses=[Unfold("midpoints")],
)

midpoints = paper.claim(
    "basic.midpoints",
    place="after Definition 1.5",
    says="A class is a subset of its midpoints.",
    claim="subset(K, midpoints(K))",
    uses=[Have("all(f in midpoints(K) for f in K)", by=[members_are_midpoints]), Unfold("subset")],
)


def _in_both(operation: str, parts: Obtain) -> Have:
    return Have(
        f"all(u in {operation}(K) for u in {operation}(V))",
        by=[
            parts,
            inclusion,
            inclusion.at(f="g"),
            Have(f"u in {operation}(K)", by=[Unfold(operation)], at=["f", "g"]),
        ],
    )


monotone = paper.claim(
    "basic.monotone",
    place=PLACE,
    says="A smaller class has fewer midpoints and fewer differences.",
    assume=["subset(V, K)"],
    claim="subset(midpoints(V), midpoints(K)) and subset(differences(V), differences(K))",
    uses=[
        _in_both("midpoints", as_midpoint("u", "V")),
        _in_both("differences", as_difference("u", "V")),
        Unfold("subset"),
    ],
)

star = paper.claim(
    "basic.star",
    place="Definition 1.5",
    says="The star-shaped hull is star-shaped, and contains the class.",
    claim="star_shaped(star(K)) and subset(K, star(K))",
    uses=[
        Have(
            "s*u in star(K)",
            fix="u, s",
            assume=["u in star(K)", "0 <= s <= 1"],
            by=[as_multiple("u"), multiple_in.at(t="s*t")],
        ),
        Have("star_shaped(star(K))", by=[Unfold("star_shaped")]),
        Have("all(f in star(K) for f in K)", by=[multiple_in.at(t=1)]),
        Unfold("subset"),
    ],
)

shrunk = paper.claim(
    "basic.shrunk",
    place=PLACE,
    says="A star-shaped class holds the segment from 0 to each member.",
    assume=["star_shaped(K)", "f in K", "0 <= t <= 1"],
    claim="t*f in K",
    uses=[Have("t*f in K", by=[Unfold("star_shaped")], at=["f", "t"])],
)

star_differences = paper.claim(
    "basic.star_differences",
    place="proof of Theorem 3.1",
    says="The differences of a star-shaped class are star-shaped, and contain it.",
    assume=["star_shaped(K)"],
    claim="star_shaped(differences(K)) and subset(K, differences(K))",
    uses=[
        Have(
            "t*u in differences(K)",
            fix="u, t",
            assume=["u in differences(K)", "0 <= t <= 1"],
            by=[
                as_difference("u"),
                shrunk,
                shrunk.at(f="g"),
                difference_in.at(f="t*f", g="t*g"),
            ],
        ),
        Have("star_shaped(differences(K))", by=[Unfold("star_shaped")]),
        Have(
            "all(f in differences(K) for f in K)",
            by=[shrunk.at(t=0), difference_in.at(g="0*f")],
        ),
        Unfold("subset"),
    ],
)

square = paper.claim(
    "basic.square",
    place=PLACE,
    says="A member of a square-integrable class is square-integrable.",
    assume=["in_L2(P, K)", "f in K"],
    claim="integrable(f(P)**2)",
    uses=[Unfold("in_L2")],
)

product = paper.claim(
    "basic.product",
    place=PLACE,
    says="A product of two square-integrable variables is integrable.",
    given={"A": "random", "B": "random"},
    assume=["integrable(A**2)", "integrable(B**2)"],
    claim="integrable(A*B)",
)


def _in_l2(operation: str, *steps: object) -> Have:
    each = Have(f"all(integrable(u(P)**2) for u in {operation}(K))", by=steps)  # type: ignore[arg-type]
    return Have(f"in_L2(P, {operation}(K))", by=[each, Unfold("in_L2")])


closed = paper.claim(
    "basic.closed",
    place=PLACE,
    says="The midpoints, differences and star-shaped hull of a square-integrable class are square-integrable.",
    assume=["in_L2(P, K)"],
    claim="in_L2(P, midpoints(K)) and in_L2(P, differences(K)) and in_L2(P, star(K))",
    uses=[
        _in_l2("midpoints", as_midpoint("u"), square, square.at(f="g")),
        _in_l2("differences", as_difference("u"), square, square.at(f="g")),
        _in_l2("star", as_multiple("u"), square),
    ],
)

on_midpoints = paper.claim(
    "basic.on_midpoints",
    place=PLACE,
    says="If a class and the response are square-integrable, so are the midpoints and the response.",
    assume=["square_integrable(P, Y, K)"],
    claim="square_integrable(P, Y, midpoints(K))",
    uses=[Unfold("square_integrable"), closed],
)

on_subset = paper.claim(
    "basic.on_subset",
    place=PLACE,
    says="If a class and the response are square-integrable, so are a subset and the response.",
    assume=["square_integrable(P, Y, K)", "subset(V, K)"],
    claim="square_integrable(P, Y, V)",
    uses=[Unfold("square_integrable", "in_L2", "subset")],
)

norm = paper.claim(
    "basic.norm",
    place=PLACE,
    says="The L₂ norm is the root of the mean square.",
    assume=["integrable(f(P)**2)"],
    claim="l2(P, f) >= 0 and l2(P, f)**2 == E(f(P)**2)",
    uses=[Have("E(f(P)**2) >= 0"), Unfold("l2")],
)

in_ball = paper.claim(
    "basic.in_ball",
    place=PLACE,
    says="A ball holds the members of small norm, and no others.",
    assume=["in_L2(P, K)"],
    claim="all(f in K and l2(P, f) <= r for f in ball(P, K, r))"
    " and all(implies(l2(P, f) <= r, f in ball(P, K, r)) for f in K)",
    uses=[Have("all(l2(P, f) >= 0 for f in K)", by=[square, norm]), Unfold("ball")],
)

supremum = paper.claim(
    "basic.supremum",
    place=PLACE,
    says="A bound on each member of a set of numbers is a bound on its supremum.",
    given={"T": "set of reals"},
    assume=["a in T", "all(m <= B for m in T)"],
    claim="sup(m for m in T) <= B",
    uses=[Pointwise("sup(m for m in T) <= B", at=["a"])],
)
