"""The local class of Theorem 13: its bounds, and how its complexity grows with its radius."""

from theory import Have, Let, Obtain, Pointwise, Unfold
from theory.papers.bellec.densities import paper
from theory.papers.bellec.proofs import functions
from theory.papers.bellec.statements.theorem_13 import DENSITY, SPACE

PLACE = "proof of Theorem 13"
LOCAL = "localised(T, p_star, rho)"
FROM_CLASS = Obtain("any(y == q - p_star for q in T if norm(q - p_star)**2 <= rho)", by=[Unfold("localised")])

centre = paper.claim(
    "thm13.centre",
    place=PLACE,
    says="The local class holds 0.",
    assume=["p_star in T", "rho >= 0"],
    claim=f"p_star - p_star in {LOCAL}",
    uses=[Have(f"p_star - p_star in {LOCAL}", by=[Unfold("localised")], at=["p_star"])],
)

shrunk = paper.claim(
    "thm13.shrunk",
    place=PLACE,
    says="A convex class holds each difference from p_0*, shrunk until it is short enough.",
    given={"u": "vector"},
    assume=["convex_set(T)", "p_star in T", "u in T", "0 <= s <= 1", "s**2*norm(u - p_star)**2 <= rho"],
    claim=f"s*(u - p_star) in {LOCAL}",
    uses=[
        Let(w="(1 - s)*p_star + s*u"),
        Have("w in T", by=[Unfold("convex_set")], at=["p_star", "u", "s"]),
        Have("s*(u - p_star) == w - p_star and norm(w - p_star)**2 <= rho", using=["s**2*norm(u - p_star)**2 <= rho"]),
        Have(f"s*(u - p_star) in {LOCAL}", by=[Unfold("localised")], at=["w"]),
    ],
)

bounds = paper.claim(
    "thm13.class",
    place=PLACE,
    says="The local class is bounded by 2b, and its second moments by ρ times the largest value of p_0.",
    assume=[SPACE, DENSITY, functions.PEAK, "class_peak(value, T) <= b", "p_star in T", "rho >= 0"],
    claim=f"class_peak(value, {LOCAL}) <= 2*b and second_moment(value, {LOCAL}, Z_0) <= p*rho",
    uses=[
        centre,
        functions.peaks,
        Have(
            f"all(abs(value(y, z)) <= 2*b for y in {LOCAL} for z in vectors)",
            by=[
                FROM_CLASS,
                functions.value_map,
                functions.of_two.at(ell="[value(x, z) for x in vectors]", w="y", u="q", v="p_star", s=1, t=-1),
                functions.member_peak.at(u="q"),
                functions.member_peak.at(u="p_star"),
            ],
        ),
        functions.peak_below.at(T=LOCAL, v="p_star - p_star", b="2*b"),
        Have(
            f"all(E(value(y, Z_0)**2) <= p*rho for y in {LOCAL})",
            by=[FROM_CLASS, functions.second_moment.at(u="y"), Have("norm(y)**2 <= rho")],
        ),
        Pointwise(f"sup(E(value(y, Z_0)**2) for y in {LOCAL}) <= p*rho", at=["p_star - p_star"]),
        Have(f"second_moment(value, {LOCAL}, Z_0) <= p*rho", by=[Unfold("second_moment")]),
    ],
)


def largest(rho: str) -> str:
    return f"sup(signed_mean(value, y, Z, eps, n) for y in localised(T, p_star, {rho}))"


complexity_bound = paper.claim(
    "thm13.complexity",
    place=PLACE,
    says="The local complexity is at most the mean of any bound on the process.",
    given={"Y": "random"},
    assume=[
        *[SPACE, "p_star in T", "rho >= 0", "n >= 1", "integrable(Y)"],
        f"all(signed_mean(value, y, Z, eps, n) <= Y for y in {LOCAL})",
    ],
    integers=["n"],
    claim=f"complexity(value, {LOCAL}, Z, eps, n) <= E(Y)",
    uses=[
        centre,
        Pointwise(f"{largest('rho')} <= Y", at=["p_star - p_star"]),
        Let(top=largest("rho")),
        functions.signed_linear.at(w="p_star - p_star", u="p_star", v="p_star", s=0, t=0),
        Have("signed_mean(value, p_star - p_star, Z, eps, n) <= top", at=["p_star - p_star"]),
        Have("abs(top) <= Y"),
        Have("integrable(top)", using=["abs(top) <= Y", "integrable(Y)"]),
        Pointwise("E(top) <= E(Y)"),
        Unfold("complexity"),
    ],
)

star_shaped = paper.claim(
    "thm13.scaling",
    place=PLACE,
    says="The local complexity grows at most linearly in ρ.",
    assume=[
        *[SPACE, "convex_set(T)", "p_star in T", "0 < r <= rho", "n >= 1"],
        "complexity(value, localised(T, p_star, r), Z, eps, n) <= C",
    ],
    integers=["n"],
    claim=f"complexity(value, {LOCAL}, Z, eps, n) <= rho/r*C",
    uses=[
        Let(top=largest("r"), s="r/rho"),
        Have("E(top) <= C", by=[Unfold("complexity")]),
        Have("0 < s <= 1"),
        Have(
            f"all(signed_mean(value, y, Z, eps, n) <= rho/r*top for y in {LOCAL})",
            by=[
                FROM_CLASS,
                Have("s**2*norm(q - p_star)**2 <= r", using=["norm(q - p_star)**2 <= rho", "0 < r <= rho"]),
                shrunk.at(u="q", rho="r"),
                Let(small="signed_mean(value, s*(q - p_star), Z, eps, n)"),
                functions.signed_linear.at(w="s*(q - p_star)", u="y", v="y", t=0),
                Have("small <= top", at=["s*(q - p_star)"]),
                Have("s*signed_mean(value, y, Z, eps, n) <= top"),
                Have(
                    "signed_mean(value, y, Z, eps, n) <= rho/r*top",
                    using=["s*signed_mean(value, y, Z, eps, n) <= top", "0 < r <= rho"],
                ),
            ],
        ),
        complexity_bound.at(Y="rho/r*top"),
        Pointwise("E(rho/r*top) == rho/r*E(top)"),
        Have("rho/r*E(top) <= rho/r*C", using=["E(top) <= C", "0 < r <= rho"]),
    ],
)
