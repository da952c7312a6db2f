"""The objects that Mendelson's paper talks about, as opaque terms.

A letter always stands for one kind of object, as `notation.py` says. Norms without an index are those of L2(P).

A minimiser or maximiser is picked among ties by any fixed rule, and a least radius is an infimum over positive radii.
The median of an even number of values is the mean of the middle two. Where a meaning does not apply, as for a supremum
over nothing or one that is infinite, the term is 0. So a premise that bounds something by a supremum must assume enough
to make that supremum finite. The names that only proofs and witnesses need are in `proofs/terms.py`.
"""

from pathlib import Path
from typing import NamedTuple

from theory import Paper, Predicate, Term
from theory.papers.mendelson.notation import LATEX, LETTERS
from theory.papers.mendelson.proofs import terms as proof_terms

CLASSES = [
    Predicate(
        "compact(P, K)",
        "Y is square-integrable, and K is a non-empty compact set in a finite-dimensional space of square-integrable "
        "functions, as every finite class is",
        latex=r"#2 \text{ compact in } L_2(#1)",
    ),
    Predicate("finite(K)", "K is finite", latex=r"#1 \text{ finite}"),
    Predicate("member(f, K)", "f belongs to K", latex=r"#1 \in #2"),
    Predicate("subset(V, K)", "V is contained in K", latex=r"#1 \subseteq #2"),
    Predicate("convex(K)", "K is convex", latex=r"#1 \text{ convex}"),
    Predicate("star_shaped(K)", "K contains the segment from 0 to each member", latex=r"#1 \text{ star-shaped}"),
    Term("count(K)", "the number of members of a finite K", latex=r"\lvert #1 \rvert", integer=True),
    Term("mid(f, g)", "the midpoint of f and g", latex=r"\frac{#1 + #2}{2}"),
    Term("midpoints(K)", "all midpoints of two members of K, equal or not", latex=r"\mathrm{mid}(#1)"),
    Term("differences(K)", "all differences of two members of K", latex=r"\Delta(#1)"),
    Term("shifted(K, u)", "the functions f - u, for f in K", latex=r"(#1 - #2)"),
    Term("star(K)", "the segments from 0 to the members of K", latex=r"\mathrm{star}(#1)"),
    Term("span(K)", "the linear span of K", latex=r"\mathrm{span}(#1)"),
    Term("ball(P, K, r)", "the members of K of L₂ norm at most r", latex=r"(#2 \cap #3 D)"),
    Predicate(
        "equivalent(P, K, q, L)",
        "the L_q norm of each member of K is at most L times its L₂ norm",
        latex=r"\lVert \cdot \rVert_{#3} \le #4 \lVert \cdot \rVert_2 \text{ on } #2",
    ),
    Predicate(
        "subgaussian(P, K, L)",
        "for each p ≥ 2, the L_p norm of each member of K is at most L√p times its L₂ norm",
        latex=r"#2 \text{ is } #3 \text{-subgaussian}",
    ),
    Predicate(
        "small_ball(P, K, kappa0, eps)",
        "Definition 1.4: each difference h of two members of K ∪ {0} has Pr(|h| ≥ κ₀‖h‖) ≥ ε",
        latex=r"\mathrm{SB}(#2; #3, #4)",
    ),
]

RISKS = [
    Term("risk(P, f)", "E(f(X) - Y)², for (X, Y) of law P", latex=r"R(#2)"),
    Term("emp_risk(D, f)", "the mean of (f(x) - y)² over the sample D", latex=r"R_{#1}(#2)"),
    Term("dist(P, f, g)", "the L₂ distance from f to g", latex=r"\lVert #2 - #3 \rVert"),
    Term("emp_square(D, f, g)", "the mean of (f(x) - g(x))² over the sample D", latex=r"P_{#1}(#2 - #3)^2"),
    Term("corr(P, u0, u)", "E(u₀(X) - Y)(u - u₀)(X)", latex=r"\mathbb{E}(#2 - Y)(#3 - #2)"),
    Term(
        "emp_corr(D, u0, u)", "the mean of (u₀(x) - y)(u - u₀)(x) over the sample D", latex=r"P_{#1}(#2 - Y)(#3 - #2)"
    ),
    Term("best(P, K)", "a member of K of least risk", latex=r"\mathrm{argmin}_{#2} R"),
    Term("worst(P, K)", "a member of K of greatest risk", latex=r"\mathrm{argmax}_{#2} R"),
    Term(
        "erm(D, K)",
        "Definition 1.3: a member of K of least empirical risk on the sample D",
        latex=r"\mathrm{argmin}_{#2} R_{#1}",
    ),
    Term("diameter(P, K)", "the greatest distance between two members of K", latex=r"\mathrm{diam}(#2)"),
    Term("endpoint(P, K)", "one of two members of K that are farthest apart", latex=r"\mathrm{end}(#2)"),
    Term("farthest(P, K, f)", "a member of K farthest from f", latex=r"\mathrm{far}_{#2}(#3)"),
    Predicate(
        "favourable(P, K)",
        "(1.3): E(g(X) - Y)(f - g)(X) ≥ 0 for each f in K, where g is the member of least risk",
        latex=r"(1.3) \text{ on } #2",
    ),
    Predicate("independent_noise(P, f)", "Y - f(X) has mean zero and is independent of X", latex=r"Y - #2 \perp X"),
    Predicate("target_in(P, q)", "Y has a finite q-th moment", latex=r"Y \in L_{#2}"),
    Predicate("residual_in(P, f, q)", "f(X) - Y has a finite q-th moment", latex=r"#2 - Y \in L_{#3}"),
    Term("noise(P, f, q)", "the noise level at f: the L_q norm of f(X) - Y", latex=r"\lVert #2 - Y \rVert_{#3}"),
    Term("target_norm(P, q)", "the L_q norm of Y", latex=r"\lVert Y \rVert_{#2}"),
    Predicate("bounded_class(K)", "each member of K is bounded by 1", latex=r"\lVert #1 \rVert_\infty \le 1"),
    Predicate("bounded_target(P)", "Y is bounded by 1", latex=r"\lVert Y \rVert_\infty \le 1"),
]

PROCEDURES = [
    Term("sample(P, N, k)", "the k-th of independent samples of N points from P", latex=r"D_{#3}", random=True),
    Term(
        "output(Psi, P, F, D1, D2, delta)",
        "the function that the procedure Psi makes of the samples D1 and D2. It may use F, δ and the law of X, but no "
        "more of P",
        latex=r"#1(#4, #5)",
    ),
    Term(
        "mean_risk(Psi, P, F, N)",
        "the expected risk of the function that the procedure Psi makes of F and of N points from P",
        latex=r"\mathbb{E} R(#1)",
    ),
    Term(
        "selection_risk(M, N, q, y)",
        "the largest expected excess risk of the empirical minimiser on N points, over the classes of M functions "
        "bounded by 1 and the targets of L_q norm at most y",
        latex=r"\mathcal{E}_{\mathrm{ERM}}(#1, #2)",
    ),
    Term(
        "med(D, ell, f, g)",
        "Definition 2.2: the median of the means of |f - g| over consecutive blocks of ℓ points of the sample D",
        latex=r"\mathrm{Med}_{#2}^{#1} \lvert #3 - #4 \rvert",
    ),
    Term(
        "screened(D, F, ell, r, kappa)",
        "(2.3): the f in F whose risk on the sample D exceeds that of the empirical minimiser g by at most max(3r², "
        "κ·Med²), where Med is the median of means of |f - g| over blocks of ℓ points",
        latex=r"V_{#4, #5}(#1)",
    ),
    Predicate(
        "oracle_inequality(P, D, W, a, theta)",
        "(2.1): the excess risk of each w in W, over the best member w*, is at most its empirical excess risk on D "
        "plus max(a, θ‖w - w*‖²)",
        latex=r"(2.1)_{#4, #5} \text{ on } #3",
    ),
    Term(
        "oracle_breaker(P, D, W, a, theta)",
        "a member of W that breaks the oracle inequality (2.1) if there is one, and else any member",
        latex=r"w^{\dagger}",
    ),
]

# The three parts of the event A of Definition 2.3, each as the least constant with which it holds.
EVENT = [
    Term(
        "deviation(P, F, D, u0, r)",
        "the largest distance of the mean of (u₀ - y)(u - u₀) over D from its expectation, divided by max(r², ‖u - "
        "u₀‖²), over the midpoints u of F",
        latex=r"\mathrm{dev}_{#3}(#4, #5)",
    ),
    Term(
        "far_deviation(P, F, D, u0, r)",
        "the largest distance of the mean of (u₀ - y)(u - u₀) over D from its expectation, divided by ‖u - u₀‖², over "
        "the midpoints u of F whose distance from u₀ is positive and at least r; 0 if there is none",
        latex=r"\mathrm{dev}^{\ge}_{#3}(#4, #5)",
    ),
    Term(
        "least_ratio(P, K, D, r)",
        "the least ratio of the mean of h² over D to ‖h‖², over the h in K of norm at least r; 1 if there is none",
        latex=r"\inf_{h \in #2, \lVert h \rVert \ge #4} \frac{P_{#3} h^2}{\lVert h \rVert^2}",
    ),
    Term(
        "least_median(P, K, D, ell, r)",
        "the least ratio of the median of means of |h|, over blocks of ℓ points of D, to ‖h‖, over the h in K of norm "
        "at least r; 1 if there is none",
        latex=r"\inf_{h \in #2, \lVert h \rVert \ge #5} \frac{\mathrm{Med}_{#4}^{#3} \lvert h \rvert}{\lVert h \rVert}",
    ),
    Term(
        "largest_median(P, K, D, ell, r)",
        "the largest ratio of the median of means of |h|, over blocks of ℓ points of D, to max(‖h‖, r), over the h in "
        "K",
        latex=r"\sup_{h \in #2} \frac{\mathrm{Med}_{#4}^{#3} \lvert h \rvert}{\max(\lVert h \rVert, #5)}",
    ),
]

COMPLEXITY = [
    Term(
        "gauss(P, K)",
        "the expected supremum of the canonical Gaussian process on K",
        latex=r"\mathbb{E} \lVert G \rVert_{#2}",
    ),
    Term(
        "rademacher(P, K, N)",
        "the mean of the largest |Σ ε_i h(X_i)|/√N over the h in K, for N points and random signs ε_i",
        latex=r"\mathrm{Rad}_{#3}(#2)",
    ),
    Term(
        "multiplier(P, K, N, u0)",
        "the largest |Σ ε_i (u₀(X_i) - Y_i) w(X_i)|/√N over the w in K, for the first sample of N points and random "
        "signs ε_i",
        latex=r"\phi_{#3, #4}(#2)",
        random=True,
    ),
    Term(
        "multiplier_miss(P, F, N, u0, r, zeta)",
        "the probability that φ(r) of Definition 1.6, the randomly signed multiplier process within r of u₀, exceeds "
        "ζr²√N",
        latex=r"\Pr(\phi_{#4}(#5) > #6 #5^2 \sqrt{#3})",
        fails="multiplier(P, ball(P, star(shifted(midpoints(F), u0)), r), N, u0) <= zeta*r**2*sqrt(N)",
    ),
    Term(
        "r_Q1(P, F, N, zeta)",
        "Definition 1.5: the least radius r at which the Gaussian average of H - H within r of 0 is at most ζr√N",
        latex=r"r_{Q,1}(#2, #4)",
    ),
    Term(
        "r_Q2(P, F, N, zeta)",
        "Definition 1.5: the least radius r at which the Rademacher average of H - H within r of 0 is at most ζr√N",
        latex=r"r_{Q,2}(#2, #4)",
    ),
    Term(
        "r_M(P, F, N, zeta, delta, u0)",
        "Definition 1.6: the least radius r at which the randomly signed multiplier process within r of u₀ is at most "
        "ζr²√N with probability 1 - δ",
        latex=r"r_M(#2, #4, #5, #6)",
    ),
    Term(
        "sup_r_M(P, F, N, zeta, delta)",
        "the largest multiplier radius r_M of Definition 1.6, over the midpoints u₀ of F",
        latex=r"\sup_{u_0} r_M(#2, #4, #5, u_0)",
    ),
    Term(
        "single_miss(P, F, N, u0, r, kappa)",
        "the largest probability that the mean of (u₀ - Y)w over N points is κr²/2 or more from its expectation, over "
        "the w in star(U - u₀) of norm at most r",
        latex=r"p_{#4}(#5, #6)",
    ),
    Term(
        "r_0(P, F, N, kappa, u0)",
        "the radius that Lemma 1.7 lacks as printed: the least r at which, for each w in star(U - u₀) of norm at most "
        "r, the mean of (u₀ - Y)w over N points is within κr²/2 of its expectation half of the time",
        latex=r"r_0(#2, #4, #5)",
    ),
    Term(
        "sup_r_0(P, F, N, kappa)",
        "the largest radius r_0 of the repaired Lemma 1.7, over the midpoints u₀ of F",
        latex=r"\sup_{u_0} r_0(#2, #4, u_0)",
    ),
]

paper = Paper(
    "mendelson",
    title="Mendelson, On aggregation for heavy-tailed classes",
    caveat="The text audited is a scan of the arXiv version; the journal version was not seen.",
    terms=[*CLASSES, *RISKS, *PROCEDURES, *EVENT, *COMPLEXITY, *proof_terms.ALL],
    certificates=Path(__file__).with_name("certificates.json"),
    latex=LATEX,
    letters=LETTERS,
)

COMPACTNESS = (
    "The paper assumes that minimisers exist and leaves measurability aside. Here classes are compact and of finite "
    "dimension, which gives both."
)
COMPACT_ONLY = "Encoded for compact classes of finite dimension only."
RECONSTRUCTED = "Its display is partly reconstructed, since the scan is illegible there."
OTHER_ROUTE = "It is derived by another route, so the printed proof is not confirmed."
TOLD_THE_NOISE = (
    "Unlike the procedure in the statement refuted, this one is told the noise level. Its constants ask for N of at "
    "least 10²⁶·log M, and it rests on Theorem 4.2 as reshaped from a garbled display."
)

# Abbreviations that the whole paper shares.
U = {"U": "midpoints(F)"}
H = {**U, "H": "star(differences(U))"}
FSTAR = {"fstar": "best(P, F)"}
SAMPLES = {"D1": "sample(P, N, 1)", "D2": "sample(P, N, 2)"}
RHO = {"rho": "(alpha/(20*beta))**2"}


def procedure(radius: str, kappa: str) -> dict[str, str]:
    """Definition 2.4 with r_U = `radius`. The paper's `kappa` is 3 rho / alpha^2."""
    return {
        "V": f"screened(D1, F, ell, {radius}, {kappa})",
        "W": "midpoints(V)",
        "wstar": "best(P, W)",
        "wtilde": "erm(D2, W)",
    }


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
        f"deviation(P, F, {sample}, {centre}, r) <= rho",
        f"least_ratio(P, differences(U), {sample}, r) >= 1 - rho",
        f"least_median(P, differences(U), {sample}, ell, r) >= alpha",
        f"largest_median(P, differences(U), {sample}, ell, r) <= beta",
    )


# The definitions that the paper numbers.
NUMBERED = [
    paper.definition(
        "def1_1",
        place="Definition 1.1",
        says="A learning procedure picks a member of F from the data. Its error rate bounds the excess risk over f* "
        "with probability 1 - δ.",
    ),
    paper.definition(
        "def1_2",
        place="Definition 1.2",
        says="An aggregation procedure may return any function in L₂.",
    ),
    paper.definition(
        "def1_3",
        place="Definition 1.3",
        says="The empirical minimiser is a member of the class of least empirical risk.",
    ),
    paper.definition(
        "eq1_3",
        place="(1.3)",
        says="The target is in a favourable place if no function correlates negatively with the best residual.",
    ),
    paper.definition(
        "def1_4",
        place="Definition 1.4",
        says="Under the small-ball condition, each difference h has Pr(|h| ≥ κ₀‖h‖) ≥ ε.",
    ),
    paper.definition(
        "def1_5",
        place="Definition 1.5",
        says="U is the set of midpoints of F, and H = star(U - U). r_Q1 and r_Q2 are the least radii r at which the "
        "Gaussian and Rademacher averages of H - H in the ball are at most ζr√N.",
    ),
    paper.definition(
        "def1_6",
        place="Definition 1.6",
        says="r_M is the least radius r at which the symmetrised multiplier process around u₀ is at most ζr²√N with "
        "probability 1 - δ. No term for its variance appears.",
    ),
    paper.definition(
        "def1_9",
        place="Definition 1.9, (1.5) and (1.6)",
        says="r_opt is twice the largest square of r_M, r_Q1 and r_Q2 over the centres u₀. It is a squared radius.",
    ),
    paper.definition(
        "def2_2",
        place="Definition 2.2",
        says="Cut the sample into floor(N/ℓ) blocks of ℓ points, average each, and take the middle value: the term "
        "med.",
    ),
    paper.definition(
        "def2_3",
        place="Definition 2.3",
        says="A sample is in the event A at u₀ when the multiplier deviation is at most ρ and, on U - U above the "
        "radius r, empirical squares are at least 1 - ρ times their means and the median of means is between α and β "
        "times the norm. Here ρ = (α/(20β))², and r stands for r_U.",
    ),
    paper.definition(
        "def2_4",
        place="Definition 2.4, (2.3) and (2.4)",
        says="Keep the set V of near-minimisers on the first sample (with the slack κ = 3ρ/α²). Return the "
        "midpoint of two of them that has the least risk on the second.",
    ),
    paper.definition(
        "sec3_1.truncation",
        place="section 3.1.1",
        says="φ(f) is f clipped at T = (N/m)^(1/q)·‖f‖_q, and I_f holds the sample points at which nothing is clipped.",
    ),
    paper.definition(
        "sec3_1.entropy",
        place="section 3.1.2",
        says="The entropy number e_m is the least radius at which exp(m) balls cover the class. Φ(η) is η plus the "
        "Rademacher average, over √N, of the differences of norm at most η.",
    ),
]
