"""Small hulls, and what is known of each."""

from theory.papers.bellec.definitions import paper

basis = paper.argued(
    "model.basis",
    place="witnesses",
    says="The list a·e_1, …, a·e_n has n independent points of norm a in Rⁿ.",
    assume=["n >= 1", "a > 0"],
    integers=["n"],
    claim="count(basis(n, a)) == n and dim(basis(n, a)) == n and rank(basis(n, a)) == n and radius(basis(n, a)) == a",
    proof="By inspection.",
)

ones = paper.argued(
    "model.ones",
    place="witnesses",
    says="The all-ones design has M columns of norm √n and rank one.",
    assume=["n >= 1", "M >= 1"],
    integers=["n", "M"],
    claim="count(ones(n, M)) == M and dim(ones(n, M)) == n and rank(ones(n, M)) == 1 and radius(ones(n, M)) == sqrt(n)",
    proof="By inspection.",
)

segment_width = paper.argued(
    "model.segment",
    place="witnesses",
    says="The localized width of the segment [-1, 1].",
    assume=["0 <= s <= 1"],
    claim="width(l1_ball(basis(1, 1), 1), s) == s*sqrt(2/pi)",
    proof="The supremum is s|g|, and E|g| = √(2/π).",
)

segment_end = paper.argued(
    "model.segment_end",
    place="witnesses",
    says="Seen from one end, the segment [-1, 1] has radius 2.",
    claim="radius(recentred(l1_ball(basis(1, 1), 1), constant(1))) == 2",
    proof="The point 1 is its own projection, and the other end lies at -2 from it.",
)

cross_inradius = paper.argued(
    "model.cross_polytope",
    place="witnesses",
    says="The largest ball inside a cross-polytope.",
    assume=["n >= 1", "a > 0", "R > 0"],
    integers=["n"],
    claim="inradius(l1_ball(basis(n, a), R)) == a*R/sqrt(n)",
    proof="|u|₁ ≤ √n|u|₂, with equality on the diagonal.",
)

interior_fit = paper.argued(
    "model.interior_fit",
    place="witnesses",
    says="Around a true mean 0 deep inside the hull, least squares fits all of the noise.",
    assume=["dim(K) == n", "sigma > 0"],
    claim="excess(K, constant(0), sigma) >= min(sigma**2*chi_square(n), inradius(K)**2)/n",
    proof="A projection of norm below the inradius is an interior point, and so is the observation σg itself.",
)

chi_square_lower = paper.cited(
    "model.chi_square",
    place="witnesses",
    says="Chernoff's bound on the lower tail of a χ² variable.",
    reference="Chernoff's bound, with the moment generating function of χ²",
    assume=["0 < u <= n"],
    integers=["n"],
    claim="chi_square(n) >= u",
    failure="exp(n/2*(1 - u/n + log(u/n)))",
)

two_points = paper.argued(
    "model.two_points",
    place="witnesses",
    says="The points -1 and 1 are 2 apart, and have width E|g|.",
    let={"K": "l1_ball(basis(1, 1), 1)"},
    claim="separation(K) == 2 and full_width(K) == sqrt(2/pi)",
    proof="The larger of g and -g is |g|.",
)

takes_both_signs = paper.argued(
    "model.linear",
    place="witnesses",
    says="The function g·μ_θ takes negative values unless all points are 0.",
    assume=["radius(K) > 0"],
    claim="not nonnegative(linear(K))",
    proof="At the vertex of a non-zero point it is a centred normal variable.",
)

orthonormal = paper.argued(
    "model.orthonormal",
    place="witnesses",
    says="The width of N orthonormal points is the mean maximum of N independent normals.",
    assume=["N >= 1"],
    integers=["N"],
    claim="width(basis(N, 1), 1) == normal_max(N)",
    proof="The whole hull lies in the unit ball, and a linear function is largest at a vertex.",
)

all_ones = paper.argued(
    "model.all_ones",
    place="witnesses",
    says="M equal unit vectors have the all-ones Gram matrix, whose columns have norm √M.",
    assume=["M >= 1"],
    integers=["M"],
    claim="radius(gram_columns(ones(1, M))) == sqrt(M)",
    proof="By inspection.",
)
