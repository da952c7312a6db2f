"""Small lists, and what is known of each."""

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

two_points = paper.argued(
    "model.two_points",
    place="witnesses",
    says="The points -1 and 1 are 2 apart, and have width E|g|.",
    let={"K": "signed_list(basis(1, 1), 1)"},
    claim="separation(K) == 2 and full_width(K) == sqrt(2/pi)",
    proof="The larger of g and -g is |g|.",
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
