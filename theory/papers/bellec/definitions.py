"""The objects that Bellec's paper talks about, as opaque terms.

A letter always stands for one kind of object, as `notation.py` says. For weights θ, μ_θ is the weighted sum of a
list of points and Q(θ) = |μ_θ|². Every positive semi-definite Σ is the Gram matrix of such a list.

What holds for every outcome is meant almost surely.
A supremum over an empty set is 0 here, not -∞. No upper bound of the paper is negative, so each means the same.
A number whose arguments are out of range, such as the size of a grid of -1 points, is 0. An object whose arguments are
out of range, such as `basis(0, 1)`, is some fixed object of its kind, so a premise about all such objects covers it.
"""

from pathlib import Path

from theory import Paper, Predicate, Term
from theory.papers import textbook
from theory.papers.bellec.notation import LATEX, LETTERS

POINTS = [
    Term("count(K)", "the number of points listed", latex=r"\lvert #1 \rvert", integer=True),
    Term("dim(K)", "the dimension of the space that the points lie in", latex=r"\dim(#1)", integer=True),
    Term("rank(K)", "the dimension of their linear span", latex=r"\operatorname{rank}(#1)", integer=True),
    Term("radius(K)", "the largest Euclidean norm of a point", latex=r"\operatorname{rad}(#1)"),
    Term("distance(K)", "the least Euclidean norm in the hull", latex=r"\operatorname{dist}(0, #1)"),
    Term("list_width(K, s)", "the Gaussian width of the hull's part of norm at most s", latex=r"\ell(#1 \cap #2 B_2)"),
    Term("signed_list(U, R)", "the points ±R u_j", latex=r"\operatorname{conv}(\pm #2 \cdot #1)"),
    Term("basis(n, a)", "the n points a·e_j of Rⁿ", latex=r"\{#2 \cdot e_j\}_{j \le #1}"),
    Term("ones(n, M)", "M copies of the point (1, …, 1) of Rⁿ", latex=r"\mathbf{1}_{#1 \times #2}"),
]

PACKING = [
    Predicate("unit_vectors(U)", "every point has norm 1", latex=r"#1 \subseteq S^{n-1}"),
    Term("isometry(U, k)", "the largest κ with κ|θ|₂ ≤ |μ_θ|₂ for all k-sparse θ", latex=r"\kappa_{#2}(#1)"),
    Term(
        "packing(M, m)",
        "the size of a largest set Ω of binary words of length M and weight m that differ in more than m places",
        latex=r"|\Omega_{#1, #2}|",
        integer=True,
    ),
    Term("code(U, m)", "the points μ_w/m, for each word of Ω signed so as to be shortest", latex=r"T_\Omega(#1, #2)"),
    Term("separation(K)", "the least distance between two of the points listed", latex=r"\operatorname{sep}(#1)"),
    Term("full_width(K)", "the Gaussian width of the whole hull", latex=r"\ell(#1)"),
    Term("normal_max(N)", "the mean maximum of N independent standard normals", latex=r"\mathbb{E}\max_{j \le #1} g_j"),
]

REGRESSION = [
    Term("minimax(K, sigma)", "the minimax risk E|f̂ - f|²/n over f in the hull", latex=r"\mathcal{R}^*(#1, #2)"),
    Term(
        "quoted_design(n, M, sigma, R)",
        "a non-zero design of M columns in Rⁿ, each of norm at most √n, chosen in any way from these numbers",
        latex=r"\mathbf{X}^*",
    ),
]

PERSISTENCE = [
    Term("r_n(U, R, n, gamma)", "the fixed point (25), where U lists the columns of Σ^(1/2)", latex=r"r_{#3}(#4)"),
    Term("s_n(U, R, n, sigma, gamma)", "the fixed point (26), for those columns U", latex=r"s_{#3}(#5)"),
    Term("gram_columns(U)", "the columns of the Gram matrix Σ of U", latex=r"#1^T #1"),
    Term("design(P)", "the columns of Σ^(1/2), for Σ = E XXᵀ", latex=r"\Sigma_{#1}^{1/2}"),
    Term(
        "noise_level(P, R)",
        "the subgaussian norm (24) of the best residual, or 0 if that is infinite",
        latex=r"\sigma(#1, #2)",
    ),
    Predicate(
        "subgaussian(P)", "the ψ₂ norm of X·τ is at most 10|Σ^(1/2)τ|₂ for every τ", latex=r"#1 \text{ subgaussian}"
    ),
    Term(
        "erm_excess(P, R, n)",
        "the excess risk of the minimiser (22) on n observations",
        latex=r"\mathcal{E}_{#3}(#1, #2)",
        random=True,
    ),
    Term(
        "erm_distance(P, R, n)",
        "the L₂ distance from that minimiser to the best function f*",
        latex=r"d_{#3}(#1, #2)",
        random=True,
    ),
    Term(
        "multiplier(P, R, n, u)",
        "the largest |(P_n - P)(Y - f*)h| over h = f - f*, for f in the class within L₂ distance u of f*",
        latex=r"\mathcal{M}_{#3}(#1, #2, #4)",
        random=True,
    ),
    Term(
        "distortion(P, R, n, u)",
        "the largest |(P_n - P)h²| over the same h",
        latex=r"\mathcal{Q}_{#3}(#1, #2, #4)",
        random=True,
    ),
    Term(
        "pure_noise(tau)",
        "the law of a random sign X and an independent normal Y of standard deviation τ",
        latex=r"P^{\mathrm{noise}}_{#1}",
    ),
]

OPAQUE = [*POINTS, *PACKING, *REGRESSION, *PERSISTENCE]
SHARED = [term for name, term in textbook.paper.terms.items() if all(name != own.name for own in OPAQUE)]

paper = Paper(
    "bellec",
    title="Bellec, Localized Gaussian width of M-convex hulls with applications to Lasso and convex aggregation",
    caveat="The text audited is a scan of the arXiv version; the journal version was not seen.",
    terms=[*SHARED, *OPAQUE],
    given={
        **{"mu": "vector[]", "X": "vector[]", "g": "random vector", "T": "set", "f": "vector"},
        **{"theta": "real[]", "F": "real[] -> real", "h": "real, vector -> real", "value": "vector, vector -> real"},
        **{
            "Z": "random vector[]",
            "Z_0": "random vector",
            "eps": "random[]",
            "Y_mu": "random vector",
            "w_mu": "random",
        },
        **{"p_0": "vector", "p_star": "vector", "p_hat": "random vector"},
    },
    unfold=False,
    certificates=Path(__file__).with_name("certificates.json"),
    latex=LATEX,
    letters=LETTERS,
)


# The definitions that the paper numbers.
NUMBERED = [
    paper.definition("width", place="Section 1", says="The Gaussian width, and its localized form."),
    paper.definition("eq6", place="(6)", says="The simplex Λ^M of weights."),
    paper.definition("eq7", place="(7)", says="The grid Λ_m^M of averages of m vertices of the simplex."),
    paper.definition("eq8", place="(8)", says="Vertices drawn independently, with the weights θ as their law."),
    paper.definition("eq9", place="(9)", says="The average θ̂ of m such vertices."),
    paper.definition("eq13", place="(13)", says="The condition on t* in Theorem 4."),
    paper.definition("eq16", place="(16)", says="Inequality (14) again, written over the hull and not its weights."),
    paper.definition("eq17", place="(17)", says="A sharp oracle inequality, and the three aggregation problems."),
    paper.definition("eq18", place="(18)", says="The Gaussian regression model with a fixed design."),
    paper.definition("eq19", place="(19)", says="The constrained Lasso: least squares over an ℓ₁ ball of radius R."),
    paper.definition("eq22", place="(22)", says="Least squares over an ℓ₁ ball, with a random design."),
    paper.definition("eq23", place="(23)", says="The best coefficients in the ball. The risk above it lacks a square."),
    paper.definition("eq24", place="(24)", says="The noise level: the subgaussian norm of the best residual."),
    paper.definition("eq25", place="(25)", says="The fixed point r_n. Its constraint is read with r² for s²."),
    paper.definition("eq26", place="(26)", says="The fixed point s_n."),
    paper.definition("eq29", place="(29)", says="The expectation in (25), written with a standard normal vector."),
    paper.definition("eq31", place="(31)", says="The bounds b, R and L on the functions and on Q."),
    paper.definition("eq36", place="(36)", says="The condition on t* in Theorem 13."),
]
