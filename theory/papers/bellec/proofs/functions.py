"""Functions of L₂(μ): their values and means are linear, and the density gives their moments."""

from theory import Cases, Have, Induction, Let, Pointwise, Unfold
from theory.ledger.steps import Step
from theory.papers.bellec.densities import paper
from theory.papers.bellec.statements.theorem_13 import DENSITY, SPACE

PLACE = "Appendix B"
MAP = {"ell": "vector -> real"}
THREE = dict.fromkeys("uvw", "vector")
COMBINED = "w == s*u + t*v"

of_two = paper.claim(
    "l2.linear_map",
    place=PLACE,
    says="A linear function of a combination of two vectors.",
    given={**MAP, **THREE},
    assume=["linear_map(ell)", COMBINED],
    claim="ell(w) == s*ell(u) + t*ell(v)",
    uses=[Have("ell(s*u + t*v) == s*ell(u) + t*ell(v)", by=[Unfold("linear_map")], at=["u", "v", "s", "t"])],
)


last_term = paper.claim(
    "l2.last_term",
    place=PLACE,
    says="A sum of vectors, with its last term split off.",
    given={"v": "vector[]"},
    assume=["k >= 0"],
    integers=["k"],
    claim="sum(v[j] for j in range(k + 1)) == sum(v[j] for j in range(k)) + v[k]",
)


def _head(stop: str) -> str:
    return f"sum(theta[j]*mu[j] for j in range({stop}))"


of_sum = paper.claim(
    "l2.linear_sum",
    place=PLACE,
    says="The same for any number of vectors.",
    given={**MAP, "u": "vector"},
    assume=["linear_map(ell)", "M >= 0", f"u == {_head('M')}"],
    integers=["M"],
    claim="ell(u) == sum(theta[j]*ell(mu[j]) for j in range(M))",
    uses=[
        Induction(
            f"all(ell({_head('k')}) == sum(theta[j]*ell(mu[j]) for j in range(k)) for k in range(M + 1))",
            base=[of_two.at(w=_head("0"), v="u", s=0, t=0)],
            step=[
                last_term.at(v="[theta[j]*mu[j] for j in integers]"),
                of_two.at(w=_head("k + 1"), u=_head("k"), v="mu[k]", s=1, t="theta[k]"),
            ],
        ),
        Have(f"ell({_head('M')}) == sum(theta[j]*ell(mu[j]) for j in range(M))"),
    ],
)

AT_POINT = "[value(y, z) for y in vectors]"

value_map = paper.claim(
    "l2.value",
    place=PLACE,
    says="The value at a point is linear.",
    given={"z": "vector"},
    assume=[SPACE],
    claim=f"linear_map({AT_POINT})",
    uses=[Have(f"linear_map({AT_POINT})", by=[Unfold("l2_space")], at=["z"])],
)


def _summed(name: str, factor: str) -> list[Step]:
    """Steps for the linearity of the term `name`, a mean over the sample whose terms have this factor."""
    w, u, v = (f"sum({factor}value({each}, Z[i]) for i in range(n))" for each in "wuv")
    return [
        Pointwise(
            f"{w} == s*{u} + t*{v}", by=[value_map.at(z="Z[i]"), of_two.at(ell="[value(y, Z[i]) for y in vectors]")]
        ),
        Unfold(name),
    ]


LINEAR = {"place": PLACE, "given": THREE, "assume": [SPACE, "n >= 1", COMBINED], "integers": ["n"]}

mean_linear = paper.claim(
    "l2.mean",
    says="So is the mean over a sample.",
    claim="sample_mean(value, w, Z, n) == s*sample_mean(value, u, Z, n) + t*sample_mean(value, v, Z, n)",
    uses=_summed("sample_mean", ""),
    **LINEAR,
)

signed_linear = paper.claim(
    "l2.signed",
    says="So is the signed mean.",
    claim="signed_mean(value, w, Z, eps, n) == s*signed_mean(value, u, Z, eps, n) + t*signed_mean(value, v, Z, eps, n)",
    uses=_summed("signed_mean", "eps[i]*"),
    **LINEAR,
)

drift_linear = paper.claim(
    "l2.drift",
    says="So is P_n - P.",
    claim="drift(value, w, p_0, Z, n) == s*drift(value, u, p_0, Z, n) + t*drift(value, v, p_0, Z, n)",
    uses=[mean_linear, Have("dot(w, p_0) == s*dot(u, p_0) + t*dot(v, p_0)", using=[COMBINED]), Unfold("drift")],
    **LINEAR,
)

# Theorem 12 is cited, so no proof would notice if these two terms of it were defined the wrong way round.
plus_signs = paper.claim(
    "l2.plus_signs",
    place=PLACE,
    says="Where every sign is +1, the signed mean is the sample mean.",
    given={"u": "vector"},
    assume=["n >= 1", "all(eps[i] == 1 for i in range(n))"],
    integers=["n"],
    claim="signed_mean(value, u, Z, eps, n) == sample_mean(value, u, Z, n)",
    uses=[
        Pointwise("sum(eps[i]*value(u, Z[i]) for i in range(n)) == sum(value(u, Z[i]) for i in range(n))"),
        Unfold("signed_mean", "sample_mean"),
    ],
)

each_moment = paper.claim(
    "l2.each_moment",
    place=PLACE,
    says="A bound on the largest second moment of a class is one on that of every member.",
    given={"u": "vector"},
    assume=["second_moment(value, T, Z_0) <= v", "u in T"],
    claim="E(value(u, Z_0)**2) <= v",
    uses=[Have("E(value(u, Z_0)**2) <= v", by=[Unfold("second_moment")], at=["u"])],
)

SIGNED = "[signed_mean(value, y, Z, eps, n) for y in vectors]"

signed_map = paper.claim(
    "l2.signed_map",
    place=PLACE,
    says="The signed mean, as a linear function.",
    assume=[SPACE, "n >= 1"],
    integers=["n"],
    claim=f"linear_map({SIGNED})",
    uses=[
        Have(f"defined({SIGNED})", by=[Unfold("signed_mean")]),
        Have(
            "signed_mean(value, s*u + t*v, Z, eps, n)"
            " == s*signed_mean(value, u, Z, eps, n) + t*signed_mean(value, v, Z, eps, n)",
            fix={"u": "vector", "v": "vector", "s": "real", "t": "real"},
            by=[signed_linear.at(w="s*u + t*v")],
        ),
        Unfold("linear_map"),
    ],
)

along = paper.claim(
    "l2.criterion",
    place=PLACE,
    says="The empirical criterion along a segment.",
    given=THREE,
    assume=[SPACE, "n >= 1", "w == (1 - t)*u + t*v"],
    integers=["n"],
    claim="criterion(value, w, Z, n)"
    " == (1 - t)*criterion(value, u, Z, n) + t*criterion(value, v, Z, n) - t*(1 - t)*norm(u - v)**2",
    uses=[
        mean_linear.at(s="1 - t"),
        Have(
            "norm(w)**2 == (1 - t)*norm(u)**2 + t*norm(v)**2 - t*(1 - t)*norm(u - v)**2", using=["w == (1 - t)*u + t*v"]
        ),
        Unfold("criterion"),
    ],
)

TWO = {"u": "vector", "z": "vector"}

below_norm = paper.claim(
    "l2.sup_norm",
    place=PLACE,
    says="A bound on the supremum norm is one on each value.",
    given=TWO,
    assume=["sup_norm(value, u) <= b"],
    claim="abs(value(u, z)) <= b",
    uses=[Have("abs(value(u, z)) <= sup_norm(value, u)", by=[Unfold("sup_norm")], at=["z"])],
)

norm_below = paper.claim(
    "l2.sup_norm_bound",
    place=PLACE,
    says="The converse.",
    given={"u": "vector"},
    assume=["all(abs(value(u, z)) <= b for z in vectors)"],
    claim="sup_norm(value, u) <= b",
    uses=[Pointwise("sup(abs(value(u, z)) for z in vectors) <= b", at=["u"]), Unfold("sup_norm")],
)

member_peak = paper.claim(
    "l2.class_peak",
    place=PLACE,
    says="A bound on a class is one on each value of each member.",
    given=TWO,
    assume=["class_peak(value, T) <= b", "u in T"],
    claim="abs(value(u, z)) <= b",
    uses=[Have("sup_norm(value, u) <= class_peak(value, T)", by=[Unfold("class_peak")], at=["u"]), below_norm],
)

peak_below = paper.claim(
    "l2.class_peak_bound",
    place=PLACE,
    says="The converse, for a class that has a member.",
    given={"v": "vector"},
    assume=["v in T", "all(abs(value(u, z)) <= b for u in T for z in vectors)"],
    claim="class_peak(value, T) <= b",
    uses=[
        Have("all(sup_norm(value, u) <= b for u in T)", by=[norm_below]),
        Pointwise("sup(sup_norm(value, u) for u in T) <= b", at=["v"]),
        Unfold("class_peak"),
    ],
)


def weighted(term: str) -> str:
    """The integrand of ∫term·p_0 dμ."""
    return f"w_mu*{term}*value(p_0, Y_mu)"


inner_product = paper.claim(
    "l2.inner_product",
    place=PLACE,
    says="The inner product is an integral.",
    given=dict.fromkeys("uv", "vector"),
    assume=[SPACE],
    claim="w_mu >= 0 and dot(u, v) == E(w_mu*value(u, Y_mu)*value(v, Y_mu))",
    uses=[
        Have("always(w_mu >= 0)", by=[Unfold("l2_space")]),
        Have("dot(u, v) == E(w_mu*value(u, Y_mu)*value(v, Y_mu))", by=[Unfold("l2_space")], at=["u", "v"]),
    ],
)

by_density = paper.claim(
    "l2.density",
    place=PLACE,
    says="A mean is an integral against the density.",
    given={"phi": "vector -> real"},
    assume=[DENSITY, f"integrable({weighted('phi(Y_mu)')})"],
    claim=f"E(phi(Z_0)) == E({weighted('phi(Y_mu)')})",
    uses=[Have(f"E(phi(Z_0)) == E({weighted('phi(Y_mu)')})", by=[Unfold("has_density")], at=["phi"])],
)

first_moment = paper.claim(
    "l2.first_moment",
    place=PLACE,
    says="The mean of a function is its inner product with the density.",
    given={"u": "vector"},
    assume=[SPACE, DENSITY],
    claim="E(value(u, Z_0)) == dot(u, p_0)",
    uses=[inner_product.at(v="p_0"), by_density.at(phi="[value(u, z) for z in vectors]")],
)

PEAK = "sup_norm(value, p_0) <= p"
SQUARE = "w_mu*value(u, Y_mu)*value(u, Y_mu)"

second_moment = paper.claim(
    "l2.second_moment",
    place=PLACE,
    says="Its second moment is at most its squared norm, times the largest value of the density.",
    given={"u": "vector"},
    assume=[SPACE, DENSITY, PEAK],
    claim="E(value(u, Z_0)**2) <= p*norm(u)**2",
    uses=[
        inner_product.at(v="u"),
        below_norm.at(u="p_0", z="Y_mu", b="p"),
        Let(y="value(u, Y_mu)", q="value(p_0, Y_mu)", W=weighted("value(u, Y_mu)**2")),
        Have(f"abs(W) <= p*({SQUARE})", using=["abs(q) <= p", "w_mu >= 0"]),
        Have("integrable(W)", using=[f"abs(W) <= p*({SQUARE})"]),
        Pointwise(f"E(W) <= p*E({SQUARE})"),
        by_density.at(phi="[value(u, z)**2 for z in vectors]"),
    ],
)

peaks = paper.claim(
    "thm13.peaks",
    place="Theorem 13",
    says="A density is not 0.",
    assume=[DENSITY, PEAK],
    claim="p > 0",
    uses=[
        below_norm.at(u="p_0", z="Y_mu", b="p"),
        Cases(
            "p <= 0",
            then=[
                Have(f"{weighted('1')} == 0"),
                Have(f"E({weighted('1')}) == 0", using=[f"{weighted('1')} == 0"]),
                by_density.at(phi="[1 for z in vectors]"),
                Have(f"E({weighted('1')}) == 1"),
            ],
        ),
    ],
)
