"""The objects that Mendelson's paper talks about, each with its definition.

A point stands for a pair (x, y). P is a random point and Y gives the response at a point, so the paper's f(X) - Y is
f(P) - Y(P). Nothing is lost or gained by this: a function of x is a function of the point, and the point itself can
serve as the paper's X. D is a sample that is held fixed and Z a random one; their first N points count.

Classes are arbitrary. A minimiser is picked among ties by any fixed rule, and is defined only where there is one.
"""

from pathlib import Path
from typing import NamedTuple

from theory import Paper, Term
from theory.papers.mendelson.notation import LATEX, LETTERS
from theory.papers.textbook.definitions import iid, signs, standard
from theory.papers.textbook.norms import lp

FUNCTION, CLASS = "vector -> real", "set of vector -> real"
SORTS = {
    "P": "random vector",
    **dict.fromkeys(["Y", "f", "g", "h", "u", "v", "w", "u0"], FUNCTION),
    **dict.fromkeys("FKSVW", CLASS),
    **dict.fromkeys(["D", "D1", "D2"], "vector[]"),
    **dict.fromkeys(["Z", "Z2"], "random vector[]"),
    **dict.fromkeys(["z0", "z1"], "vector"),
    "eps": "random[]",
    "G": "random (vector -> real) -> real",
    **dict.fromkeys(["N", "M", "ell"], "integer"),
}

# This one name has no definition: it stands for any procedure whatever. Only the cited Theorems 1.11 and 1.13 assume
# something of it, and nothing rests on them.
ANY = Term(
    "apply(Psi, P, F, N, delta, x1, y1, x2, y2)",
    "the function that the procedure Psi makes of two lists of points and their responses",
    given={"x1": "vector[]", "y1": "real[]", "x2": "vector[]", "y2": "real[]"},
    sort=FUNCTION,
    latex=r"#1(#6, #7, #8, #9)",
    pointwise=True,
)

paper = Paper(
    "mendelson",
    title="Mendelson, On aggregation for heavy-tailed classes",
    caveat="The text audited is a scan of the arXiv version; the journal version was not seen.",
    terms=[iid, signs, standard, lp, ANY],
    given=SORTS,
    certificates=Path(__file__).with_name("certificates.json"),
    latex=LATEX,
    letters=LETTERS,
    unfold=False,
)
define = paper.define

# Norms.
define("l2(P, f)", "sqrt(E(f(P)**2))", says="the L₂ norm of f", latex=r"\lVert #2 \rVert")
define("lp_norm(P, f, q)", "E(abs(f(P))**q)**(1/q)", says="the L_q norm of f", latex=r"\lVert #2 \rVert_{#3}")
define("dist(P, f, g)", "l2(P, f - g)", says="the L₂ distance from f to g", latex=r"\lVert #2 - #3 \rVert")
define("in_L(P, f, q)", "integrable(abs(f(P))**q)", says="f has a finite q-th moment", latex=r"#2 \in L_{#3}")
define(
    "in_L2(P, K)",
    "all(integrable(f(P)**2) for f in K)",
    says="each member of K is square-integrable",
    latex=r"#2 \subseteq L_2",
)
define(
    "square_integrable(P, Y, K)",
    "integrable(Y(P)**2) and in_L2(P, K)",
    says="the response and each member of K are square-integrable",
    latex=r"\{#2\} \cup #3 \subseteq L_2",
)

# Classes (Definitions 1.4 and 1.5).
define("subset(V, K)", "all(f in K for f in V)", says="V is contained in K", latex=r"#1 \subseteq #2")
define(
    "at_most(K, M)",
    "any(all(any(f == h[j] for j in range(M)) for f in K) for h in families(functions(vectors, reals)))",
    says="K has at most M members",
    latex=r"\lvert #1 \rvert \le #2",
)
define(
    "convex(K)",
    "all((1 - t)*f + t*g in K for f in K for g in K for t in reals if 0 <= t <= 1)",
    says="K is convex",
    latex=r"#1 \text{ convex}",
)
define(
    "star_shaped(K)",
    "all(t*f in K for f in K for t in reals if 0 <= t <= 1)",
    says="K contains the segment from 0 to each member",
    latex=r"#1 \text{ star-shaped}",
)
define(
    "midpoints(K)",
    "{(f + g)/2 for f in K for g in K}",
    says="the midpoints of two members of K, equal or not",
    latex=r"\mathrm{mid}(#1)",
)
define("differences(K)", "{f - g for f in K for g in K}", says="the differences K - K", latex=r"\Delta(#1)")
define("shifted(K, u)", "{f - u for f in K}", says="the functions f - u, for f in K", latex=r"(#1 - #2)")
define(
    "star(K)",
    "{t*f for f in K for t in reals if 0 <= t <= 1}",
    says="the segments from 0 to the members of K",
    latex=r"\mathrm{star}(#1)",
)
define(
    "span(K)",
    "{[sum(t[j]*h[j](x) for j in range(n)) for x in vectors] for n in integers for t in families(reals) "
    "for h in families(functions(vectors, reals)) if all(h[j] in K for j in range(n))}",
    says="the linear span of K",
    latex=r"\mathrm{span}(#1)",
)
define(
    "ball(P, K, r)",
    "{f for f in K if l2(P, f) <= r}",
    says="the members of K of norm at most r",
    latex=r"(#2 \cap #3 D)",
)
define(
    "diameter(P, K)",
    "sup(d for d in {dist(P, f, g) for f in K for g in K})",
    says="the diameter of K",
    latex=r"\mathrm{diam}(#2)",
)
define(
    "equivalent(P, K, q, L)",
    "all(lp_norm(P, f, q) <= L*l2(P, f) for f in K)",
    says="the L_q norm of each member of K is at most L times its L₂ norm",
    latex=r"\lVert \cdot \rVert_{#3} \le #4 \lVert \cdot \rVert_2 \text{ on } #2",
)
define(
    "subgaussian(P, K, L)",
    "all(equivalent(P, K, p, L*sqrt(p)) for p in reals if p >= 2)",
    says="for each p ≥ 2, the L_p norm of each member of K is at most L√p times its L₂ norm",
    latex=r"#2 \text{ is } #3 \text{-subgaussian}",
)
define(
    "chance_from(P, f, a)",
    "Pr(abs(f(P)) >= a)",
    says="the probability that |f| is at least a",
    latex=r"\Pr(\lvert #2 \rvert \ge #3)",
)
define(
    "small_ball(P, K, kappa0, epsilon)",
    "all(chance_from(P, h, kappa0*l2(P, h)) >= epsilon "
    "for h in differences({f for f in functions(vectors, reals) if f in K or f == [0 for x in vectors]}))",
    says="Definition 1.4: each difference h of two members of K ∪ {0} has Pr(|h| ≥ κ₀‖h‖) ≥ ε",
    latex=r"\mathrm{SB}(#2; #3, #4)",
)
define(
    "bounded(K, b)",
    "all(abs(f(x)) <= b for f in K for x in vectors)",
    says="each member of K is bounded by b",
    latex=r"\lVert #1 \rVert_\infty \le #2",
)

# Risks and their minimisers (Definition 1.3, (1.2) and (1.3)).
define("risk(P, Y, f)", "E((f(P) - Y(P))**2)", says="the risk of f", latex=r"R(#3)")
define(
    "noise(P, Y, f, q)",
    "lp_norm(P, f - Y, q)",
    says="the noise level at f: the L_q norm of its residual",
    latex=r"\lVert #3 - #2 \rVert_{#4}",
)
define(
    "corr(P, Y, u0, u)",
    "E((u0(P) - Y(P))*(u(P) - u0(P)))",
    says="the correlation of u - u₀ with the residual of u₀",
    latex=r"\mathbb{E}(#3 - #2)(#4 - #3)",
)
define(
    "emp_risk(D, N, Y, f)",
    "sum((f(D[i]) - Y(D[i]))**2 for i in range(N))/N",
    says="the risk of f on the sample D",
    latex=r"R_{#1}(#4)",
)
define(
    "emp_square(D, N, h)",
    "sum(h(D[i])**2 for i in range(N))/N",
    says="the mean of h² on the sample D",
    latex=r"P_{#1}(#3)^2",
)
define(
    "emp_corr(D, N, Y, u0, u)",
    "sum((u0(D[i]) - Y(D[i]))*(u(D[i]) - u0(D[i])) for i in range(N))/N",
    says="the correlation of u - u₀ with the residual of u₀, on the sample D",
    latex=r"P_{#1}(#4 - #3)(#5 - #4)",
)
define(
    "best(P, Y, K)",
    "some(f for f in K if all(risk(P, Y, f) <= risk(P, Y, g) for g in K))",
    says="a member of K of least risk",
    latex=r"\mathrm{argmin}_{#3} R",
)
define(
    "erm(D, N, Y, K)",
    "some(f for f in K if all(emp_risk(D, N, Y, f) <= emp_risk(D, N, Y, g) for g in K))",
    says="Definition 1.3: a member of K of least risk on the sample D",
    latex=r"\mathrm{argmin}_{#4} R_{#1}",
)
define(
    "favourable(P, Y, K)",
    "all(corr(P, Y, best(P, Y, K), f) >= 0 for f in K)",
    says="(1.3): no member of K correlates negatively with the best residual",
    latex=r"(1.3) \text{ on } #3",
)

# Randomness.
define(
    "signed_sample(Z, eps, N, P)",
    "iid(Z, N, P) and signs(eps, N) and independent(Z, eps)",
    says="Z is a sample of N independent copies of P, and eps are random signs that are independent of it",
    latex=r"#1 \sim {#4}^{#3} \text{ with signs } #2",
)
define(
    "two_samples(Z, Z2, N, P)",
    "iid(Z, N, P) and iid(Z2, N, P) and independent(Z, Z2)",
    says="Z and Z2 are independent samples, each of N independent copies of P",
    latex=r"(#1, #2) \sim {#4}^{2 #3}",
)
define(
    "canonical(G, P, K)",
    "all(normal(sum(t[j]*G(h[j]) for j in range(n)), 0, E(sum(t[j]*h[j](P) for j in range(n))**2)) "
    "for n in integers for t in families(reals) "
    "for h in families(functions(vectors, reals)) if all(h[j] in K for j in range(n)))",
    says="G is the canonical Gaussian process on K: it is centred, and has the covariance of L₂",
    latex=r"#1 \text{ canonical on } #3",
)

# Complexities (Definitions 1.5, 1.6 and 1.9).
define(
    "gauss(G, K)",
    "sup(m for m in {E(max(G(h[j]) for j in range(n))) for n in range(1, inf) "
    "for h in families(functions(vectors, reals)) if all(h[j] in K for j in range(n))})",
    says="the Gaussian average: the supremum, over the finite subsets of K, of the mean maximum of G",
    latex=r"\mathbb{E} \lVert #1 \rVert_{#2}",
)
define(
    "rademacher_mean(Z, eps, N, K)",
    "E(sup(abs(sum(eps[i]*h(Z[i]) for i in range(N))) for h in K))/sqrt(N)",
    says="the Rademacher average of K on N points",
    latex=r"\mathrm{Rad}_{#3}(#4)",
)
LOCAL = "ball(P, differences(star(differences(midpoints(F)))), r)"
define(
    "r_Q1(P, F, G, N, zeta)",
    f"inf(r for r in interval(0, inf) if gauss(G, {LOCAL}) <= zeta*sqrt(N)*r)",
    says="Definition 1.5: the least radius r at which the Gaussian average of H - H within r of 0 is at most ζr√N",
    latex=r"r_{Q,1}(#2, #5)",
)
define(
    "r_Q2(P, F, Z, eps, N, zeta)",
    f"inf(r for r in interval(0, inf) if rademacher_mean(Z, eps, N, {LOCAL}) <= zeta*sqrt(N)*r)",
    says="Definition 1.5: the least radius r at which the Rademacher average of H - H within r of 0 is at most ζr√N",
    latex=r"r_{Q,2}(#2, #6)",
)
define(
    "around(P, F, u0, r)",
    "ball(P, star(shifted(midpoints(F), u0)), r)",
    says="the part of star(U - u₀) within r of 0",
    latex=r"(\mathrm{star}(U - #3) \cap #4 D)",
)
define(
    "multiplier_miss(P, Y, F, Z, eps, N, u0, r, zeta)",
    "Pr(any(abs(sum(eps[i]*(u0(Z[i]) - Y(Z[i]))*w(Z[i]) for i in range(N)))/sqrt(N) > zeta*r**2*sqrt(N) "
    "for w in around(P, F, u0, r)))",
    says="the probability that φ(r) of Definition 1.6, the signed multiplier process within r of u₀, exceeds ζr²√N",
    latex=r"\Pr(\phi_{#7}(#8) > #9 #8^2 \sqrt{#6})",
)
define(
    "r_M(P, Y, F, Z, eps, N, zeta, delta, u0)",
    "inf(r for r in interval(0, inf) if multiplier_miss(P, Y, F, Z, eps, N, u0, r, zeta) <= delta)",
    says="Definition 1.6: the least radius r at which φ(r) is at most ζr²√N with probability 1 - δ",
    latex=r"r_M(#3, #7, #8, #9)",
)
define(
    "sup_r_M(P, Y, F, Z, eps, N, zeta, delta)",
    "sup(r_M(P, Y, F, Z, eps, N, zeta, delta, u0) for u0 in midpoints(F))",
    says="the supremum of r_M over the centres u₀ in U",
    latex=r"\sup_{u_0} r_M(#3, #7, #8, u_0)",
)

# The radius that Lemma 1.7 lacks as printed.
define(
    "deviation(P, Y, D, N, u0, w)",
    "sum((u0(D[i]) - Y(D[i]))*w(D[i]) for i in range(N))/N - E((u0(P) - Y(P))*w(P))",
    says="the mean of (u₀ - Y)w on the sample D, less its expectation",
    latex=r"(P_{#3} - \mathbb{E})(#5 - #2) #6",
)
define(
    "concentrates(P, Y, F, Z, N, u0, r, kappa)",
    "all(Pr(abs(deviation(P, Y, Z, N, u0, w)) < kappa*r**2/2) >= 1/2 for w in around(P, F, u0, r))",
    says="for each w in star(U - u₀) of norm at most r, the mean of (u₀ - Y)w over N points is within κr²/2 of its "
    "expectation half of the time",
    latex=r"\mathrm{conc}_{#6}(#7, #8)",
)
define(
    "r_0(P, Y, F, Z, N, kappa, u0)",
    "inf(r for r in interval(0, inf) if concentrates(P, Y, F, Z, N, u0, r, kappa))",
    says="the least radius at which each single sum of the multiplier process concentrates",
    latex=r"r_0(#3, #6, #7)",
)
define(
    "sup_r_0(P, Y, F, Z, N, kappa)",
    "sup(r_0(P, Y, F, Z, N, kappa, u0) for u0 in midpoints(F))",
    says="the supremum of r_0 over the centres u₀ in U",
    latex=r"\sup_{u_0} r_0(#3, #6, u_0)",
)

# The median of means and the procedure (Definitions 2.2 and 2.4).
define(
    "median(a, M)",
    "(inf(t for t in reals if 2*sum(1 for j in range(M) if a[j] <= t) >= M)"
    " + sup(t for t in reals if 2*sum(1 for j in range(M) if a[j] >= t) >= M))/2",
    given={"a": "real[]"},
    says="the median of M numbers; for even M, the mean of the middle two",
    latex=r"\mathrm{median}_{#2}(#1)",
)
define(
    "med(D, N, ell, h)",
    "median([sum(abs(h(D[ell*j + i])) for i in range(ell))/ell for j in integers], floor(N/ell))",
    says="Definition 2.2: the median of the means of |h| over consecutive blocks of ℓ points of D",
    latex=r"\mathrm{Med}_{#3}^{#1} \lvert #4 \rvert",
)
define(
    "screened(D, N, Y, F, ell, r, kappa)",
    "{f for f in F if emp_risk(D, N, Y, f) <= emp_risk(D, N, Y, erm(D, N, Y, F))"
    " + max(3*r**2, kappa*med(D, N, ell, f - erm(D, N, Y, F))**2)}",
    says="(2.3): the members of F that come near the least risk on the sample D. The paper has κ = 3ρ/α²",
    latex=r"V_{#6, #7}(#1)",
)
define(
    "oracle_inequality(P, Y, D, N, W, a, theta)",
    "all(risk(P, Y, w) - risk(P, Y, best(P, Y, W)) <= emp_risk(D, N, Y, w) - emp_risk(D, N, Y, best(P, Y, W))"
    " + max(a, theta*dist(P, w, best(P, Y, W))**2) for w in W)",
    says="(2.1): the sample D understates no excess risk in W by more than max(a, θ‖w - w*‖²)",
    latex=r"(2.1)_{#6, #7} \text{ on } #5",
)

# Any procedure (Definition 1.2). It is told P and F, but of Y only the values on its samples.
define(
    "points(D, N)",
    "[(D[i] if i in range(N) else 0) for i in integers]",
    says="the first N points of D",
    latex=r"{#1}_{<#2}",
)
define(
    "responses(D, N, Y)",
    "[(Y(D[i]) if i in range(N) else 0) for i in integers]",
    says="the responses at the first N points of D",
    latex=r"#3({#1}_{<#2})",
)
define(
    "output(Psi, P, Y, F, D1, D2, N, delta)",
    "apply(Psi, P, F, N, delta, points(D1, N), responses(D1, N, Y), points(D2, N), responses(D2, N, Y))",
    says="the function that the procedure Psi makes of two samples of N points",
    latex=r"#1(#5, #6)",
)

# The parts of the event A (Definition 2.3). The last argument of each is its constant.
define(
    "multiplier_within(P, Y, F, D, N, u0, r, rho)",
    "all(abs(emp_corr(D, N, Y, u0, u) - corr(P, Y, u0, u)) <= rho*max(r**2, dist(P, u, u0)**2) for u in midpoints(F))",
    says="on the sample D, each correlation with the residual of u₀ is right to within ρ·max(r², ‖u - u₀‖²)",
    latex=r"\mathrm{dev}_{#4}(#6, #7) \le #8",
)
define(
    "squares_above(P, K, D, N, r, c)",
    "all(emp_square(D, N, h) >= c*l2(P, h)**2 for h in K if l2(P, h) >= r)",
    says="each member of K of norm at least r has a mean square on D of at least c times its expectation",
    latex=r"P_{#3} h^2 \ge (#6) \lVert h \rVert^2 \text{ on } #2 \text{ beyond } #5",
)
define(
    "medians_above(P, K, D, N, ell, r, alpha)",
    "all(med(D, N, ell, h) >= alpha*l2(P, h) for h in K if l2(P, h) >= r)",
    says="each member of K of norm at least r has a median of means of at least α times its norm",
    latex=r"\mathrm{Med}_{#5}^{#3} \lvert h \rvert \ge #7 \lVert h \rVert \text{ on } #2 \text{ beyond } #6",
)
define(
    "medians_below(P, K, D, N, ell, r, beta)",
    "all(med(D, N, ell, h) <= beta*max(l2(P, h), r) for h in K)",
    says="each member of K has a median of means of at most β times its norm, or βr if that is more",
    latex=r"\mathrm{Med}_{#5}^{#3} \lvert h \rvert \le #7 \max(\lVert h \rVert, #6) \text{ on } #2",
)


class Event(NamedTuple):
    """The parts of the event A of Definition 2.3."""

    multiplier: str
    isometry: str
    median_below: str
    median_above: str

    @property
    def medians(self) -> list[str]:
        return [self.median_below, self.median_above]

    @property
    def without_medians(self) -> list[str]:
        return [self.multiplier, self.isometry]

    @property
    def without_median_above(self) -> list[str]:
        return [self.multiplier, self.isometry, self.median_below]


def in_event(sample: str, centre: str) -> Event:
    """That the sample is in the event A at this centre, with radius r."""
    return Event(
        f"multiplier_within(P, Y, F, {sample}, N, {centre}, r, rho)",
        f"squares_above(P, differences(U), {sample}, N, r, 1 - rho)",
        f"medians_above(P, differences(U), {sample}, N, ell, r, alpha)",
        f"medians_below(P, differences(U), {sample}, N, ell, r, beta)",
    )


def procedure(radius: str, kappa: str, first: str = "D1", second: str = "D2") -> dict[str, str]:
    """Definition 2.4 with r_U = `radius`. The paper's `kappa` is 3 rho / alpha^2."""
    return {
        "V": f"screened({first}, N, Y, F, ell, {radius}, {kappa})",
        "W": "midpoints(V)",
        "wstar": "best(P, Y, W)",
        "wtilde": f"erm({second}, N, Y, W)",
    }


# Abbreviations that the whole paper shares.
U = {"U": "midpoints(F)"}
H = {**U, "H": "star(differences(U))"}
FSTAR = {"fstar": "best(P, Y, F)"}
RHO = {"rho": "(alpha/(20*beta))**2"}
IN_L2 = "square_integrable(P, Y, F)"
SIGNED = "signed_sample(Z, eps, N, P)"
TWO_SAMPLES = "two_samples(Z, Z2, N, P)"
CANONICAL = "canonical(G, P, differences(H))"

MINIMISERS = "As in the paper, the minimisers are assumed to exist."
GARBLED_RADII = (
    "The index set of r_Q1 and the factor in front of φ are garbled in the scan. The counterexample does not turn on "
    "them, since its mean is chosen after the radii."
)
RECONSTRUCTED = "Its display is partly reconstructed, since the scan is illegible there."
OTHER_ROUTE = "It is derived by another route, so the printed proof is not confirmed."
