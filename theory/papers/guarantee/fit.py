"""The guarantee for a fit whose set was chosen from a list, and whose noise level was bounded from the same data."""

from typing import Any

from theory import Cases, Have, Let, Obtain, Unfold, Unlikely
from theory.papers.guarantee import noise_level, offsets, order_route, wills_route
from theory.papers.guarantee.definitions import paper
from theory.papers.textbook import laws, moments

PLACE = "the fit"

paper.define(
    "excess_loss(w, c, f, n)",
    "(norm(w - f)**2 - norm(c - f)**2)/n",
    says="how much further than c the fit w is from the true mean f, in mean square",
    latex=r"\frac{\lvert #1 - #3 \rvert_2^2 - \lvert #2 - #3 \rvert_2^2}{#4}",
)

# What belongs to one set. In a list of sets, each of these is the i-th member of a family.
ONE_SET = {
    **{"K": "set", "c": "vector", "d": "integer", "q": "real", "D": "real", "fit": "random vector"},
    **dict.fromkeys(("gap", "t", "L"), "random"),
    **dict.fromkeys(("Rate", "Share"), "vector[] -> real"),
}
MANY_SETS = {
    **{"K": "set[]", "c": "vector[]", "d": "integer[]", "q": "real[]", "D": "real[]", "fit": "random vector[]"},
    **dict.fromkeys(("gap", "t", "L"), "random[]"),
    **dict.fromkeys(("Rate", "Share"), "(vector[] -> real)[]"),
}


def _members(index: str) -> dict[str, str]:
    return {name: name + index for name in ONE_SET}


COMMON = [
    "standard(g) and space_dimension(n) and n >= 1 and sigma > 0",
    "draws(G, m) and independent(U, G) and m >= 0 and j >= 0",
    "all(Level(V) > 0 for V in families(vectors))",
    f"0 < p < 1 and {order_route.LEVEL}",
]
EACH_SET = [
    # The set, and any point of it to compare with.
    "convex_set({K}) and {c} in {K} and {D} > 0",
    "free == 1 or (free == 0 and diameter_at_most({K}, {D}))",
    # The computed fit, and its duality gap.
    "{fit} in {K} and all(2*dot(f + sigma*g - {fit}, u - {fit}) <= n*{gap} for u in {K})",
    # The three routes.
    "flat({K}, {d}) and {d} >= 1 and {q} > 0 and chi_above({d}, {q}) <= p",
    "{t} >= 0 and order_estimate({t}, {K}, Level(U), G, m, j)",
    "all({Rate}(V) > 0 and ({Rate}(V) < 1/2 or free == 0) and 0 < {Share}(V) <= 1 for V in families(vectors))",
    "dual_estimate({L}, {K}, Level(U), {Rate}(U), {Share}(U), G, m, x)",
]
LEAST = (
    "min({q}, by_order({t}, max(z - low, 0), {D}/Level(U), free), "
    "({L} + z**2/2)/{Rate}(U) + max(2*{Rate}(U) - 1, 0)*({D}/Level(U))**2)"
)
GUARANTEE = f"excess_loss({{fit}}, {{c}}, f, n) <= Level(U)**2*{LEAST}/n + {{gap}}"
EACH_FAILS = "p + binomial_tail(m, j, Phi(low)) + exp(-x)"

unit_vector = paper.claim(
    "fit.unit_vector",
    place=PLACE,
    says="A space of positive dimension has a unit vector.",
    assume=["space_dimension(n)", "n >= 1"],
    claim="any(norm(w) == 1 for w in vectors)",
    uses=[
        Obtain(
            "any(orthonormal(b, n) and all(projected(b, n, u) == u for u in vectors) for b in families(vectors))",
            by=[Unfold("space_dimension")],
        ),
        Have("norm(b[0])**2 == 1", by=[Unfold("orthonormal")], at=["0"]),
        Have("norm(b[0]) == 1"),
        Have("any(norm(w) == 1 for w in vectors)", using=["norm(b[0]) == 1"], at=["b[0]"]),
    ],
)

is_defined = paper.claim(
    "fit.defined",
    place=PLACE,
    says="The terms of the guarantee are numbers.",
    assume=["n >= 1 and s > 0 and t >= 0 and D > 0", "free == 1 or free == 0"],
    claim=f"defined(excess_loss(w, c, f, n)) and defined({order_route.BY_ORDER})",
    uses=[order_route.BY_ORDER_DEFINED, Unfold("excess_loss")],
)

_ALONE = _members("")

one_set = paper.claim(
    "fit.one_set",
    place=PLACE,
    says="The guarantee for one set, wherever the noise level in use is at least the true one.",
    given=ONE_SET,
    assume=[*COMMON, *(text.format(**_ALONE) for text in EACH_SET)],
    claim=f"implies(sigma <= Level(U), {GUARANTEE.format(**_ALONE)})",
    failure=EACH_FAILS,
    uses=[
        unit_vector,
        Obtain("any(norm(w) == 1 for w in vectors)"),
        Have(wills_route.TUNED, by=[Have("Level(V) > 0 and Rate(V) > 0 and (Rate(V) < 1/2 or free == 0)", at=["V"])]),
        Let(s="Level(U)"),
        Have("s > 0 and Rate(U) > 0", at=["U"]),
        order_route.BY_ORDER_DEFINED,
        Let(least=LEAST.format(**_ALONE), Z="offset_sup(K, c, sigma*g)", loss="excess_loss(fit, c, f, n)"),
        offsets.basic_inequality.at(w="fit", y="sigma*g", gap="n*gap"),
        Have("n*loss == norm(fit - f)**2 - norm(c - f)**2", by=[Unfold("excess_loss")], using=["n >= 1"]),
        Have("n*loss <= Z + n*gap"),
        offsets.dimension,
        offsets.exceeded.at(s="sigma"),
        order_route.route,
        wills_route.route,
        Let(Q=offsets.WORST, A=order_route.BY_ORDER, B="(L + z**2/2)/Rate(U) + max(2*Rate(U) - 1, 0)*(D/s)**2"),
        Have("Q <= s**2*least", using=["Q <= s**2*q", "Q <= s**2*A", "Q <= s**2*B"]),
        Have(
            "implies(sigma <= s, loss <= s**2*least/n + gap)",
            by=[
                offsets.louder_quantile,
                Have("Z <= Q"),
                Have(
                    "loss <= s**2*least/n + gap", using=["n*loss <= Z + n*gap", "Z <= Q", "Q <= s**2*least", "n >= 1"]
                ),
            ],
        ),
    ],
)

_EACH, _PICKED = _members("[i]"), _members("[pick]")
LIST = [*COMMON, "k >= 1", *(f"all({text.format(**_EACH)} for i in range(k))" for text in EACH_SET)]
COVERED = f"implies(sigma <= Level(U), {GUARANTEE})"
MISSED = f"any(not {COVERED.format(**_EACH)} for i in range(k))"

any_choice = paper.claim(
    "fit.union",
    place=PLACE,
    says="A union bound covers all of k sets at once.",
    given=MANY_SETS,
    assume=LIST,
    claim=f"Pr({MISSED}) <= k*({EACH_FAILS})",
    uses=[
        Have("0 < Phi(low) < 1", using=[]),
        laws.tail_defined.at(k="m", p="Phi(low)"),
        Have(
            f"all(Pr(not {COVERED.format(**_EACH)}) <= {EACH_FAILS} for i in range(k))",
            by=[
                *(Have(text.format(**_EACH), at=["i"]) for text in EACH_SET),
                Have("Level(U) > 0", at=["U"]),
                is_defined.at(s="Level(U)", t="t[i]", D="D[i]", w="fit[i]", c="c[i]"),
                Unlikely(f"Pr(not {COVERED.format(**_EACH)}) <= {EACH_FAILS}", by=[one_set.at(**_EACH)]),
            ],
        ),
        moments.union.at(A=f"[not {COVERED.format(**_EACH)} for i in integers]", a=0, b="k"),
        Have(f"sum(Pr(not {COVERED.format(**_EACH)}) for i in range(k)) <= k*({EACH_FAILS})"),
    ],
)

PICK: dict[str, Any] = {
    "given": {**MANY_SETS, "pick": "random integer"},
    "let": {"s": "Level(U)", "least": LEAST.format(**_PICKED), "slack": "gap[pick]"},
    "claim": "excess_loss(fit[pick], c[pick], f, n) <= s**2*least/n + slack",
}

main = paper.claim(
    "fit",
    place=PLACE,
    says="The guarantee, for every true mean, for any choice among k sets, and for any noise level s that is below σ "
    "with probability at most α.",
    reading="A route that is not run has some estimate all the same, so the least of the others is larger still.",
    assume=[*LIST, "0 <= pick < k", "Pr(s < sigma) <= alpha"],
    failure=f"alpha + k*({EACH_FAILS})",
    uses=[
        any_choice,
        Let(missed=MISSED),
        Have("t[pick] >= 0 and D[pick] > 0 and Rate[pick](U) > 0 and s > 0", at=["pick", "U"]),
        Have("free == 1 or free == 0", at=["0"]),
        is_defined.at(t="t[pick]", D="D[pick]", w="fit[pick]", c="c[pick]"),
        Have(
            f"implies(not ({PICK['claim']}), s < sigma or missed)",
            by=[Cases("s < sigma", otherwise=[Have(f"not {COVERED.format(**_PICKED)}"), Have("missed", at=["pick"])])],
        ),
        Have(
            f"Pr(not ({PICK['claim']})) <= Pr(s < sigma) + Pr(missed)",
            using=[f"implies(not ({PICK['claim']}), s < sigma or missed)"],
        ),
    ],
    **PICK,
)

unknown_sigma = paper.claim(
    "fit.unknown_sigma",
    place=PLACE,
    says="The same, with the noise level bounded from the response itself.",
    reading="Where only one bound on σ is computed, the other may take a quantile as small as we like.",
    assume=[*LIST, "0 <= pick < k", *noise_level.BOTH, f"s >= {noise_level.LESSER}"],
    failure=f"{noise_level.BOTH_FAIL} + k*({EACH_FAILS})",
    uses=[noise_level.least, main.at(alpha=noise_level.BOTH_FAIL)],
    **{**PICK, "given": {**PICK["given"], **noise_level.BOTH_GIVEN}},
)
