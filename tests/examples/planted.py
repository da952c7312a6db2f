"""Errors of the kind that real proofs have, each as an edit of one worked example."""

from typing import NamedTuple


class Planted(NamedTuple):
    """`old` is replaced by `new` throughout the claim's file. `step` is part of the first step that must then fail."""

    claim: str
    name: str
    old: str
    new: str
    step: str


# A small model shows that the step does not follow.
REFUTED = [
    Planted(
        "median_of_means.one_block", "no independence", '"independent(X[i] for i in range(k*m))",', "", "independent("
    ),
    Planted("median_of_means.one_block", "variance of a mean", "<= sigma**2/m", "<= sigma**2/m**2", "Var("),
    Planted("median_of_means.one_block", "Chebyshev's constant", "2*sigma/sqrt(m)", "sigma/sqrt(m)", "<= 1/4"),
    Planted("median_of_means.most_blocks", "Hoeffding's constant", "exp(-k/8)", "exp(-2*k)", "exp(-2*k)"),
    Planted("median_of_means.theorem", "half a median", ">= M) >= k/2", ">= M) >= 0", ">= k/2"),
    Planted("lasso.noise", "penalty without p", "log(2*p/delta)", "log(2/delta)", "<= delta/p"),
    Planted("lasso.noise", "one tail for two", "log(2*p/delta)", "log(p/delta)", "<= delta/p"),
    Planted("lasso.noise", "columns not normalised", "norm(x[j])**2 <= n", "norm(x[j]) <= n", "E(exp(r*"),
    Planted("lasso.basic", "wrong sign in Hoelder", "+ abs(beta[j]))", "- abs(beta[j]))", "- abs(beta[j])"),
    Planted("lasso.basic", "lost factor of two", "4*lam*l1", "2*lam*l1", "2*lam*l1"),
    Planted("sgd.telescope", "telescope off by one", "D[0] - D[T] +", "D[1] - D[T] +", "D[1]"),
    Planted("sgd.telescope", "too fast a rate", "R*G/sqrt(T)", "R*G/T", "R*G/T"),
    Planted("ucb1.confidence", "wrong series", "<= 1 - 1/(n - 1)", "<= 1/K - 1/n", "1/K - 1/n"),
    Planted("ucb1.played", "one radius for two", "s <= 8*log(n)", "s <= 2*log(n)", "2*log(n)"),
    Planted("ucb1.count", "induction off by one", "1 + c + misses", "c + misses", "pulls(A, a, K) <= c"),
]

# A small model refutes the claim as a whole.
FALSE_CLAIMS = [
    Planted("sgd.one_step", "biased noise", "E(noise[t]) == 0 and ", "", "E(noise[t]) == 0"),
    Planted("sgd.one_step", "variance forgotten", "eta**2*(L**2 + sigma**2)", "eta**2*L**2", "x[t + 1]"),
]

# The finder has no model for these, so the step is only left open.
LEFT_OPEN = [
    Planted(
        "median_of_means.most_blocks", "overlapping blocks", "range(j*m, j*m + m)", "range(j, j + m)", "independent("
    ),
    Planted("lasso.noise", "union bound without p", "<= delta/p", "<= delta", "Pr(not all("),
    Planted("sgd.jensen", "Jensen reversed", "f(average(x, T)) <= sum(", "f(average(x, T)) >= sum(", ">= sum(f("),
    Planted("sgd.one_step", "no independence", '"independent(noise[t] for t in range(T))",', "", "independent("),
    Planted("ucb1.confidence", "no union over the pulls", "<= 2/t**3", "<= 2/t**4", "Pr(off("),
    Planted("ucb1.confidence", "no independence", '"independent(Y[i] for i in range(n))",', "", "2*exp("),
]
