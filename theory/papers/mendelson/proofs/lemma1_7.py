"""The steps behind the repaired Lemma 1.7: symmetrise in probability on a ball, and extend along rays."""

from theory import Cases, Fault, Have, Let, Obtain, Pointwise, Unfold
from theory.papers.mendelson.definitions import IN_L2, U, paper
from theory.papers.mendelson.proofs import basics, radii, risks
from theory.papers.mendelson.proofs.radii import condition, miss, misses, signed_sum
from theory.papers.mendelson.statements import lemma_1_7
from theory.papers.mendelson.statements.lemma_1_7 import CENTRE, beyond_the_radius
from theory.papers.textbook import processes, samples

PLACE = "repair of Lemma 1.7"
AROUND = "around(P, F, u0, r)"
FIXED = [IN_L2, "u0 in U", "N >= 1"]
CLASS_IN_L2 = Have("in_L2(P, F)", by=[Unfold("square_integrable")])

small_u = paper.claim(
    "lemma1_7.small_u",
    place="section 4, the use of Lemma 1.7",
    says="The conclusion of Lemma 1.7, on the u at distance r or more from u₀, gives the multiplier part of the event "
    "A, on all u.",
    assume=[*FIXED, "r > 0", "0 < kappa <= 1/400", beyond_the_radius("D")],
    let=U,
    claim="multiplier_within(P, Y, F, D, N, u0, r, kappa)",
    expect="refuted",
    fault=Fault(
        "gap",
        "Lemma 1.7 leaves out the u within r of u₀, and the event A of section 4 needs them. The r² in the lemma's "
        "bound suggests that they were meant, and the repaired lemma covers them.",
        repair="lemma1_7.repaired",
        follows="lemma1_7",
    ),
)


def product(w: str, x: str) -> str:
    return f"(u0({x}) - Y({x}))*({w})({x})"


def total(w: str, sample: str) -> str:
    return f"sum({product(w, f'{sample}[i]')} for i in range(N))"


def centred(w: str, sample: str) -> str:
    return f"sum({product(w, f'{sample}[i]')} - E({product(w, 'P')}) for i in range(N))"


deviation_is = paper.claim(
    "lemma1_7.deviation",
    place=PLACE,
    says="The deviation at a square-integrable function is a mean of centred terms.",
    assume=[*FIXED, "integrable(w(P)**2)"],
    let=U,
    claim=f"integrable({product('w', 'P')}) and N*deviation(P, Y, D, N, u0, w) == {centred('w', 'D')}",
    uses=[
        basics.on_midpoints.at(K="F"),
        risks.risk.at(K="U", f="u0"),
        Have(f"{centred('w', 'D')} == {total('w', 'D')} - N*E({product('w', 'P')})"),
        Unfold("deviation"),
    ],
)

linear = paper.claim(
    "lemma1_7.linear",
    place=PLACE,
    says="The deviation is linear in the function.",
    assume=[*FIXED, "integrable(w(P)**2)"],
    let=U,
    claim="deviation(P, Y, D, N, u0, t*w) == t*deviation(P, Y, D, N, u0, w)",
    uses=[
        deviation_is,
        deviation_is.at(w="t*w"),
        Pointwise(f"E({product('t*w', 'P')}) == t*E({product('w', 'P')})"),
        Pointwise(f"{centred('t*w', 'D')} == t*{centred('w', 'D')}"),
    ],
)

stretched = paper.claim(
    "lemma1_7.stretched",
    place=PLACE,
    says="A bound at the radius r, stretched to the distance x, is at most κ·max(r², x²).",
    assume=["r > 0", "abs(r/max(r, x)*y) <= kappa*r**2"],
    claim="abs(y) <= kappa*max(r**2, x**2)",
    uses=[Cases("x <= r", otherwise=[Have("abs(y) <= kappa*r*x")])],
)

homogeneity = paper.claim(
    "lemma1_7.homogeneity",
    place=PLACE,
    says="A bound in the ball of the star-shaped hull extends to every midpoint.",
    assume=[*FIXED, "r > 0", f"all(abs(deviation(P, Y, D, N, u0, w)) <= kappa*r**2 for w in {AROUND})"],
    let=U,
    claim="multiplier_within(P, Y, F, D, N, u0, r, kappa)",
    uses=[
        CLASS_IN_L2,
        basics.on_midpoints.at(K="F"),
        Have(
            "all(abs(emp_corr(D, N, Y, u0, u) - corr(P, Y, u0, u)) <= kappa*max(r**2, dist(P, u, u0)**2) for u in U)",
            by=[
                risks.distance.at(K="U", f="u", g="u0"),
                Let(w="u - u0", x="l2(P, w)", t="r/max(r, x)"),
                Have("0 <= t <= 1 and t*x <= r", using=["r > 0", "x >= 0"]),
                Have("w in shifted(U, u0)", by=[Unfold("shifted")], at=["u"]),
                basics.star.at(K="shifted(U, u0)"),
                basics.inclusion.at(f="w", V="shifted(U, u0)", K="star(shifted(U, u0))"),
                radii.into_around,
                linear,
                Have("abs(deviation(P, Y, D, N, u0, t*w)) <= kappa*r**2", at=["t*w"]),
                stretched.at(y="deviation(P, Y, D, N, u0, w)"),
                Have(
                    "emp_corr(D, N, Y, u0, u) - corr(P, Y, u0, u) == deviation(P, Y, D, N, u0, w)",
                    by=[Unfold("emp_corr", "corr", "deviation")],
                ),
            ],
        ),
        Unfold("multiplier_within"),
    ],
)

terms_defined = paper.claim(
    "lemma1_7.terms",
    place=PLACE,
    says="The correlations and distances of Lemma 1.7 are defined at every midpoint.",
    assume=FIXED,
    let=U,
    claim="all(defined(emp_corr(D, N, Y, u0, u) - corr(P, Y, u0, u) + dist(P, u, u0)) for u in U)",
    uses=[
        basics.on_midpoints.at(K="F"),
        Have(
            "all(defined(emp_corr(D, N, Y, u0, u) - corr(P, Y, u0, u) + dist(P, u, u0)) for u in U)",
            by=[risks.expansion.at(K="U", f="u", g="u0"), risks.emp_expansion.at(f="u", g="u0")],
        ),
    ],
)

stated = paper.claim(
    "lemma1_7.defined",
    place=PLACE,
    says="The multiplier part of the event A makes sense at every centre and on every sample.",
    assume=FIXED,
    let=U,
    claim="defined(multiplier_within(P, Y, F, D, N, u0, r, kappa))",
    uses=[terms_defined, Unfold("multiplier_within")],
)


def near(w: str, radius: str) -> str:
    return f"abs(deviation(P, Y, Z, N, u0, {w})) < kappa*{radius}**2/2"


def concentrates(radius: str) -> str:
    return f"concentrates(P, Y, F, Z, N, u0, {radius}, kappa)"


one_sum = paper.claim(
    "lemma1_7.one_sum",
    place=PLACE,
    says="At a radius that meets the condition of r_0, each single sum is often near its mean.",
    assume=[concentrates("r"), f"w in {AROUND}"],
    claim=f"Pr({near('w', 'r')}) >= 1/2",
    uses=[Unfold("concentrates")],
)

r_0_below = paper.claim(
    "def1_6.r_0_below",
    place=PLACE,
    says="r_0 is at most any radius that meets its condition.",
    assume=["r > 0", concentrates("r"), f"all(defined({concentrates('s')}) for s in interval(0, inf))"],
    claim="r_0(P, Y, F, Z, N, kappa, u0) <= r",
    uses=[Unfold("r_0"), radii.least.at(meets=condition(concentrates("x")))],
)

r_0_above = paper.claim(
    "def1_6.r_0_above",
    place=PLACE,
    says="Every radius above r_0 meets its condition.",
    assume=[*FIXED, "r > r_0(P, Y, F, Z, N, kappa, u0)"],
    let=U,
    claim=concentrates("r"),
    uses=[
        CLASS_IN_L2,
        Obtain(
            f"any(0 < s < r and {concentrates('s')} for s in interval(0, inf))",
            by=[Unfold("r_0"), radii.above.at(meets=condition(concentrates("x")))],
        ),
        radii.rays,
        Have(
            f"all(Pr({near('w', 'r')}) >= 1/2 for w in {AROUND})",
            by=[
                radii.of_around,
                radii.smaller_around,
                one_sum.at(w="s/r*w", r="s"),
                linear.at(D="Z", t="s/r"),
                Let(x="deviation(P, Y, Z, N, u0, w)", y="deviation(P, Y, Z, N, u0, s/r*w)"),
                Have(f"implies({near('s/r*w', 's')}, {near('w', 'r')})", using=["y == s/r*x", "0 < s < r"]),
            ],
        ),
        Unfold("concentrates"),
    ],
)

STRAYS = f"any(abs({centred('h', 'Z')}) > N*kappa*r**2 for h in {AROUND})"
SIGNED_SUM = f"sum(eps[i]*({product('h', 'Z[i]')}) for i in range(N))"
SIGNED_STRAYS = f"any(abs({SIGNED_SUM}) > N*kappa*r**2/4 for h in {AROUND})"
WITHIN = "multiplier_within(P, Y, F, Z, N, u0, r, kappa)"

normalised = paper.claim(
    "lemma1_7.normalised",
    place=PLACE,
    says="The threshold of the symmetrised sums is that of Definition 1.6.",
    assume=["N >= 1", "abs(x) > N*kappa*r**2/4", "x == y"],
    claim="abs(y)/sqrt(N) > kappa/4*r**2*sqrt(N)",
)

symmetrised = paper.claim(
    "lemma1_7.symmetrised",
    place=PLACE,
    says="If each single sum is often near its mean, the supremum is controlled by its symmetrised version.",
    assume=[*CENTRE, "r > 0", concentrates("r")],
    let=U,
    claim=f"Pr({STRAYS}) <= 4*{miss('r', 'kappa/4')}",
    uses=[
        CLASS_IN_L2,
        radii.miss_is.at(zeta="kappa/4"),
        Have(
            f"all(Pr(abs({centred('h', 'Z')}) < N*kappa*r**2/2) >= 1/2 for h in {AROUND})",
            by=[
                radii.of_around.at(w="h"),
                one_sum.at(w="h"),
                deviation_is.at(D="Z", w="h"),
                Let(x="deviation(P, Y, Z, N, u0, h)", y=centred("h", "Z")),
                Have(f"implies({near('h', 'r')}, abs(y) < N*kappa*r**2/2)", using=["N*x == y", "N >= 1"]),
                radii.likelier.at(A=near("h", "r"), B="abs(y) < N*kappa*r**2/2"),
            ],
        ),
        Have("iid(Z, N, P) and signs(eps, N) and independent(Z, eps)", by=[Unfold("signed_sample")]),
        processes.in_probability.at(
            F=AROUND,
            n="N",
            g=f"[[{product('h', 'x')} for x in vectors] for h in functions(vectors, reals)]",
            m=f"[E({product('h', 'P')}) for h in functions(vectors, reals)]",
            x="N*kappa*r**2",
            beta="1/2",
        ),
        Have(
            f"implies({SIGNED_STRAYS}, {misses('r', 'kappa/4')})",
            by=[
                Obtain(SIGNED_STRAYS),
                Pointwise(f"{SIGNED_SUM} == {signed_sum('h')}"),
                normalised.at(x=SIGNED_SUM, y=signed_sum("h")),
                Have(misses("r", "kappa/4"), at=["h"]),
            ],
        ),
    ],
)

at_one_radius = paper.claim(
    "lemma1_7.at_one_radius",
    place=PLACE,
    says="Lemma 1.7 holds at a radius that meets the conditions of both r_M and r_0.",
    assume=[*CENTRE, "r > 0", concentrates("r"), f"{miss('r', 'kappa/4')} <= delta/4"],
    let=U,
    claim=WITHIN,
    failure="delta",
    uses=[
        CLASS_IN_L2,
        symmetrised,
        stated.at(D="Z"),
        Have(
            f"implies(not {STRAYS}, {WITHIN})",
            by=[
                Have(
                    f"all(abs(deviation(P, Y, Z, N, u0, w)) <= kappa*r**2 for w in {AROUND})",
                    by=[
                        radii.of_around,
                        deviation_is.at(D="Z"),
                        Let(x="deviation(P, Y, Z, N, u0, w)", y=centred("w", "Z")),
                        Have("abs(y) <= N*kappa*r**2", at=["w"]),
                        Have("abs(x) <= kappa*r**2", using=["abs(y) <= N*kappa*r**2", "N*x == y", "N >= 1"]),
                    ],
                ),
                homogeneity.at(D="Z"),
            ],
        ),
    ],
)

lemma_1_7.repaired.derive([CLASS_IN_L2, radii.r_M_above.at(zeta="kappa/4", delta="delta/4"), r_0_above, at_one_radius])

second_moment = paper.claim(
    "lemma1_7.chebyshev",
    place=PLACE,
    says="A radius meets the condition of r_0 if the mean squares of the terms are at most Nκ²r⁴/8.",
    given={"v": "real"},
    assume=[
        *FIXED,
        "iid(Z, N, P)",
        "kappa > 0",
        "r > 0",
        f"all(E(({product('w', 'P')})**2) <= v for w in {AROUND})",
        "c*v <= N*kappa**2*r**4",
    ],
    let=U,
    constants={"c": "8"},
    too_tight={"c": "7.9"},
    claim=concentrates("r"),
    uses=[
        CLASS_IN_L2,
        Let(t="N*kappa*r**2/2"),
        Have("t > 0 and N*v/t**2 <= 1/2", using=["N >= 1", "kappa > 0", "r > 0", "c*v <= N*kappa**2*r**4"]),
        Have(
            f"all(Pr({near('w', 'r')}) >= 1/2 for w in {AROUND})",
            by=[
                radii.of_around,
                deviation_is.at(D="Z"),
                samples.chebyshev.at(n="N", f=f"[{product('w', 'x')} for x in vectors]"),
                Let(x="deviation(P, Y, Z, N, u0, w)", y=f"{total('w', 'Z')} - N*E({product('w', 'P')})"),
                Have(f"{centred('w', 'Z')} == y", using=["N >= 1"]),
                Have(f"implies(not {near('w', 'r')}, abs(y) >= t)", using=["N*x == y", "N >= 1"]),
                radii.likelier.at(A=f"not {near('w', 'r')}", B="abs(y) >= t"),
                Have(f"Pr({near('w', 'r')}) == 1 - Pr(not {near('w', 'r')})", using=[]),
            ],
        ),
        Unfold("concentrates"),
    ],
)
