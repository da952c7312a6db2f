"""The objects of the guarantee. A letter always stands for one kind of object:

- K: a non-empty compact convex set of Rⁿ, or such a set of centred vectors plus every constant vector (a fit with an
  intercept). K° is the compact part, and H = (K° - K°)/2.
- f: the true mean. The response is y = f + σg for a standard normal g, and c is the point of K nearest to f.
- G: a finite list of such sets, fixed before y is seen.
- X: a list of unit vectors in a space of dimension at least 2, onto which the response has been projected.
- S: a rule that computes a positive number from y. T: a rule that computes a number from K, a noise level and
  simulated draws, which are independent of y.

For a set A, Z(A, a) is the supremum over v in A of 2g·v - a|v|².
"""

from pathlib import Path

from theory import Paper, Predicate, Term

SETS = [
    Term("rows(G)", "the dimension n of the space that the sets lie in", integer=True),
    Term("free(K)", "1 if K holds every constant shift of its points, and 0 if it is compact", integer=True),
    Term("flat(K)", "the dimension of the affine span of K°", integer=True),
    Term("diameter(K)", "the largest distance between two points of K°"),
    Term("size(G)", "the number of members listed", integer=True),
    Term("space(X)", "the dimension of the space that the unit vectors lie in", integer=True),
]

RISK = [
    Term("chosen(G, f, sigma)", "a member of G, picked in any way after y is seen", random=True),
    Term("risk(K, f, sigma)", "|f̃ - f|²/n - |c - f|²/n, for the computed fit f̃ in K", random=True, pointwise=True),
    Term(
        "gap(K, f, sigma)", "its duality gap: the largest 2(y - f̃)·(u - f̃)/n over u in K", random=True, pointwise=True
    ),
    Term("offset(K, f, sigma)", "σ²·Z((K - c)/σ, 1)", random=True, pointwise=True),
    Term(
        "worst(K, sigma, p)",
        "the least t ≥ 0 that the offset exceeds with probability at most p, for every f",
        pointwise=True,
    ),
    Term("log_mgf(K, sigma, lam)", "the supremum over f of log E exp(λ·offset/σ²)"),
    Term("log_wills(K, sigma, lam)", "log E exp(λ·Z(H/σ, 1)); at λ = 1/2 the mean is the Wills functional of H/σ"),
    Term("log_dual(K, sigma, lam)", "-log E exp(-λ·Z(H/σ, max(1 - 2λ, 0)))"),
]

STATISTICS = [
    Term("order(K, sigma, m, j)", "the j-th least of upper bounds on m draws of Z((K - K)/σ, 1)", random=True),
    Term(
        "dual_estimate(K, sigma, lam, m, share, x)",
        "the L at which the product of 1 - share + share·exp(L - λY) is exp(x), over upper bounds Y on m draws of "
        "Z(H/σ, max(1 - 2λ, 0))",
        random=True,
    ),
    Term("residual(d, f, sigma)", "the length of y's projection on a fixed subspace of dimension d", random=True),
    Term("sparse_cost(X, mu, f, sigma)", "|y - Xβ| + μ|β|₁, at any β computed from y", random=True),
    Term("sparse_norm(X, mu, f, sigma)", "its least value over β", random=True),
    Term("level(S, f, sigma)", "the rule's value at y", random=True),
    Term("simulated(T, K, s)", "the rule's value for the set K and the noise level s", random=True, pointwise=True),
    Predicate("covers(S, alpha)", "for every f and σ, the level is below σ with probability at most α"),
    Predicate("valid(T, p, beta)", "for every K and s, T is below worst(K, s, p) with probability at most β"),
]

LAWS = [
    Term("chi_above(d, q)", "the probability that a χ² variable with d ≥ 1 degrees of freedom exceeds q"),
    Term("chi_below(d, q)", "the probability that it is below q"),
    Term("beta_below(a, b, x)", "the probability that a Beta(a, b) variable is below x"),
]

paper = Paper(
    "guarantee",
    title="The risk guarantee of hullcheck bound",
    caveat="This derivation is ours, and is in neither paper.",
    terms=[*SETS, *RISK, *STATISTICS, *LAWS],
    certificates=Path(__file__).with_name("certificates.json"),
)
