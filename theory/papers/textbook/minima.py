"""Minima that are attained: of a Lipschitz function on [0, 1], and of the distance to a cone over a set."""

from theory import Cases, Have, Let, Obtain, Pointwise, Unfold
from theory.papers.textbook import vectors
from theory.papers.textbook.letters import lemma

FUNCTION = {"phi": "real -> real"}


def on_unit(formula: str, letter: str = "s", stop: str = "1") -> str:
    return f"all({formula} for {letter} in reals if 0 <= {letter} <= {stop})"


LIPSCHITZ = ["L > 0", on_unit(on_unit("phi(t) <= phi(s) + L*abs(s - t)"), "t")]


def clear(stop: str, gap: str = "q") -> str:
    return f"any({gap} > 0 and {on_unit(f'phi(s) >= m + {gap}', stop=stop)} for {gap} in reals)"


approached = lemma(
    "supremum.approached",
    "A set of numbers has members arbitrarily near its supremum.",
    given={"S": "set of reals"},
    assume=["sup(t for t in S) > B"],
    claim="any(t > B for t in S)",
    uses=[Cases("any(t > B for t in S)", otherwise=[Pointwise("sup(t for t in S) <= B")])],
)

further = lemma(
    "minimum.further",
    "A Lipschitz function that stays clear of m up to near a point x, where it is above m, does so beyond x too.",
    given=FUNCTION,
    assume=[*LIPSCHITZ, "0 <= x <= 1", "phi(x) - m == 2*L*r", "r > 0", "p >= x - r", clear("p")],
    claim=clear("min(1, x + r)", "gap"),
    uses=[
        Obtain(clear("p")),
        Have(
            on_unit("phi(s) >= m + min(q, L*r)", stop="min(1, x + r)"),
            by=[
                Cases(
                    "s <= p",
                    then=[Have("phi(s) >= m + q", at=["s"])],
                    otherwise=[
                        Have("phi(x) <= phi(s) + L*abs(s - x)", at=["x", "s"]),
                        Have("L*abs(s - x) <= L*r", using=["x - r <= s <= x + r", "L > 0"]),
                    ],
                )
            ],
        ),
        Have("min(q, L*r) > 0", using=["q > 0", "L > 0", "r > 0"]),
        Have(clear("min(1, x + r)", "gap"), at=["min(q, L*r)"]),
    ],
)

separated = lemma(
    "minimum.separated",
    "A Lipschitz function that is above m on all of [0, 1] stays clear of m there.",
    given=FUNCTION,
    assume=[*LIPSCHITZ, on_unit("phi(s) > m")],
    claim=clear("1"),
    uses=[
        Let(S=f"{{t for t in reals if 0 <= t <= 1 and {clear('t')}}}"),
        Have("phi(0) > m", at=["0"]),
        Have(on_unit("phi(s) >= m + (phi(0) - m)", stop="0"), by=[Have("s == 0")]),
        Have(clear("0"), at=["phi(0) - m"]),
        Pointwise("sup(t for t in S) <= 1", at=["0"]),
        Let(x="sup(t for t in S)", r="(phi(x) - m)/(2*L)"),
        Have("0 <= x", at=["0"]),
        Have("phi(x) > m", at=["x"]),
        Have("r > 0 and phi(x) - m == 2*L*r", using=["phi(x) > m", "L > 0"]),
        approached.at(B="x - r"),
        Obtain("any(p > x - r for p in S)"),
        further,
        Let(end="min(1, x + r)"),
        Have("0 <= end <= 1", using=["0 <= x", "r > 0"]),
        Have("end <= x", at=["end"]),
        Have("end == 1", using=["end <= x", "r > 0"]),
        Obtain(clear("end", "gap")),
        Have(on_unit("phi(s) >= m + gap"), by=[Have("phi(s) >= m + gap", at=["s"])]),
        Have(clear("1"), at=["gap"]),
    ],
)

LEAST = f"any(0 <= t <= 1 and {on_unit('phi(t) <= phi(s)')} for t in reals)"

attained = lemma(
    "minimum.attained",
    "A Lipschitz function on [0, 1] attains its least value.",
    given=FUNCTION,
    assume=LIPSCHITZ,
    claim=LEAST,
    uses=[
        Let(m="inf(phi(s) for s in reals if 0 <= s <= 1)"),
        Pointwise("m >= phi(0) - L", at=["0"], by=[Have("phi(0) <= phi(s) + L*abs(s - 0)", at=["0", "s"])]),
        Have(on_unit("m <= phi(s)")),
        Cases(
            on_unit("phi(s) > m"),
            then=[separated, Obtain(clear("1")), Pointwise("m >= m + q", at=["0"]), Have("q <= 0")],
            otherwise=[
                Obtain("any(0 <= x <= 1 and phi(x) <= m for x in reals)"),
                Have(on_unit("phi(x) <= phi(s)"), by=[Have("m <= phi(s)")]),
                Have(LEAST, at=["x"]),
            ],
        ),
    ],
)


def distance(t: str, u: str) -> str:
    """From y to the point at the share t of the way from u to the apex v."""
    return f"norm((1 - {t})*{u} + {t}*v - y)"


HAS_NEAREST = "all(any(is_nearest(u, K, z) for u in vectors) for z in vectors)"
BEST = f"any(all({distance('t', 'u')} <= {distance('t', 'w')} for w in K) for u in K)"


def _nearest(target: str) -> list[Obtain | Have]:
    return [
        Obtain(f"any(is_nearest(p, K, {target}) for p in vectors)", at=[target]),
        Have(f"p in K and all(norm(p - {target})**2 <= norm(w - {target})**2 for w in K)", by=[Unfold("is_nearest")]),
    ]


stretched = lemma(
    "cone.stretched",
    "The distance from y to a slice is a multiple of that from a fixed point z to the set.",
    assume=["(1 - t)*z == y - t*v"],
    claim=f"{distance('t', 'u')}**2 == (1 - t)**2*norm(u - z)**2",
    uses=[
        Have("(1 - t)*u + t*v - y == (1 - t)*(u - z)"),
        vectors.scale.at(w="(1 - t)*u + t*v - y", c="1 - t", u="u - z"),
        Let(a=distance("t", "u"), r="norm(u - z)"),
        Have("a**2 == (1 - t)**2*r**2", using=["a == abs(1 - t)*r"]),
    ],
)

in_slice = lemma(
    "cone.slice",
    "If a set has nearest points, so has each slice of a cone over it.",
    assume=[HAS_NEAREST, "0 <= t <= 1"],
    claim=BEST,
    uses=[
        Cases(
            "t < 1",
            then=[
                Let(z="1/(1 - t)*(y - t*v)"),
                Have("(1 - t)*z == y - t*v", using=["t < 1"]),
                *_nearest("z"),
                Have(
                    f"all({distance('t', 'p')} <= {distance('t', 'w')} for w in K)",
                    by=[
                        Have("norm(p - z)**2 <= norm(w - z)**2"),
                        *(stretched.at(u=u) for u in "pw"),
                        Let(a=distance("t", "p"), b=distance("t", "w"), i="norm(p - z)", j="norm(w - z)"),
                        Have(
                            "a <= b",
                            using=["a**2 == (1 - t)**2*i**2", "b**2 == (1 - t)**2*j**2", "i**2 <= j**2", "b >= 0"],
                        ),
                    ],
                ),
                Have(BEST, at=["p"]),
            ],
            otherwise=[
                *_nearest("y"),
                Have(
                    f"all({distance('t', 'p')} <= {distance('t', 'w')} for w in K)",
                    by=[Have("(1 - t)*p + t*v - y == (1 - t)*w + t*v - y", using=["t == 1"])],
                ),
                Have(BEST, at=["p"]),
            ],
        )
    ],
)


def gap(t: str) -> str:
    return f"inf({distance(t, 'w')} for w in K)"


least_in_slice = lemma(
    "cone.distance",
    "So the distance to the slice is attained.",
    assume=[HAS_NEAREST, "0 <= t <= 1"],
    claim=f"any({distance('t', 'u')} <= {gap('t')} for u in K) and all({gap('t')} <= {distance('t', 'u')} for u in K)",
    uses=[in_slice, Obtain(BEST), Pointwise(f"{gap('t')} >= {distance('t', 'u')}", at=["u"])],
)

ON_CONE = (
    f"any(0 <= t <= 1 and all({distance('t', 'u')} <= {distance('s', 'w')} for s in reals for w in K if 0 <= s <= 1)"
    " for t in reals for u in K)"
)

in_cone = lemma(
    "cone.nearest",
    "If a bounded set has nearest points, so has a cone over it.",
    assume=[HAS_NEAREST, "all(norm(u) <= S for u in K)"],
    claim=ON_CONE,
    uses=[
        Let(L="abs(S) + norm(v) + 1", phi=f"[{gap('t')} for t in reals]"),
        Have("L > 0", using=["norm(v) >= 0"]),
        Have(
            LIPSCHITZ[1],
            by=[
                least_in_slice,
                least_in_slice.at(t="s"),
                Obtain(f"any({distance('s', 'p')} <= {gap('s')} for p in K)"),
                Have(f"{gap('t')} <= {distance('t', 'p')} and norm(p) <= S", at=["p"]),
                vectors.triangle.at(w="p - v", u="p", a=1, b=-1),
                vectors.triangle.at(w="(1 - t)*p + t*v - y", u="(1 - s)*p + s*v - y", v="p - v", a=1, b="s - t"),
                Have("abs(s - t)*norm(p - v) <= L*abs(s - t)", using=["norm(p - v) <= L"]),
            ],
        ),
        attained,
        Obtain(f"any(0 <= x <= 1 and {on_unit('phi(x) <= phi(s)')} for x in reals)"),
        least_in_slice.at(t="x"),
        Obtain(f"any({distance('x', 'p')} <= {gap('x')} for p in K)"),
        Have(
            f"all({distance('x', 'p')} <= {distance('s', 'w')} for s in reals for w in K if 0 <= s <= 1)",
            by=[
                least_in_slice.at(t="s"),
                Have("phi(x) <= phi(s)", at=["s"]),
                Have(f"phi(s) <= {distance('s', 'w')}", at=["w"]),
            ],
        ),
        Have(ON_CONE, at=["x", "p"]),
    ],
)
