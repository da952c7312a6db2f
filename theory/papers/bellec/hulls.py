"""Elementary facts about hulls that the paper uses without comment, and the small models behind our witnesses."""

from theory.papers.bellec.vocabulary import paper

rank_bound = paper.cited(
    "hull.rank",
    place="after (3)",
    says="A span has no more dimensions than the space, or than there are points.",
    reference="linear algebra",
    claim="0 <= rank(K) <= min(dim(K), count(K))",
)

scaled_points = paper.argued(
    "hull.scaled",
    place="proof of Proposition 5",
    says="Scaling keeps the number of points and multiplies their norms.",
    assume=["c > 0"],
    claim="count(scaled(K, c)) == count(K) and radius(scaled(K, c)) == c*radius(K)",
    proof="The norm is homogeneous.",
)

scaled_width = paper.argued(
    "hull.scaled_width",
    place="proof of Proposition 5",
    says="Scaling the hull and the ball together scales the width.",
    assume=["c > 0", "u == c*s"],
    claim="width(scaled(K, c), u) == c*width(K, s)",
    proof="cK ∩ cs·B₂ is c(K ∩ s·B₂), and a supremum of linear forms is homogeneous.",
)

width_sign = paper.argued(
    "hull.width_sign",
    place="Section 1",
    says="A width is not negative.",
    claim="width(K, s) >= 0",
    proof="A supremum is at least g·u for any one u, which has mean 0; over an empty set it is read as 0.",
)

truncation = paper.argued(
    "hull.truncation",
    place="Section 2.2",
    says="A ball that holds the whole hull can be enlarged at no cost.",
    assume=["radius(K) <= R"],
    claim="width(K, s) == width(K, min(s, R))",
    proof="The hull lies in the ball of radius R, since balls are convex.",
)

recentred_points = paper.argued(
    "hull.recentred",
    place="proofs of Theorems 6 and 7",
    says="Recentring keeps the number of points, stays in their span, and at most doubles the largest norm.",
    claim="count(recentred(K, f)) == count(K) and rank(recentred(K, f)) <= rank(K)"
    " and radius(recentred(K, f)) <= 2*radius(K)",
    proof="The projection lies in the hull, so in the span and in the ball of radius radius(K); subtract it.",
)

l1_points = paper.argued(
    "hull.l1_ball",
    place="proofs of Theorem 7 and Proposition 9",
    says="The image of an ℓ₁ ball is the hull of twice as many points, in the same span.",
    assume=["R > 0"],
    claim="count(l1_ball(X, R)) == 2*count(X) and dim(l1_ball(X, R)) == dim(X)"
    " and rank(l1_ball(X, R)) == rank(X) and radius(l1_ball(X, R)) == R*radius(X)",
    proof="Its points are ±R x_j.",
)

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
