"""Elementary facts about hulls that the paper uses without comment."""

from theory.papers.bellec.definitions import paper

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
