"""Suprema of empirical processes: symmetrisation and contraction. A class of functions is indexed by a set K."""

from theory.papers.textbook.definitions import paper

SIGNS = ["independent(eps[i] for i in range(n))", "all(rademacher(eps[i]) for i in range(n))"]


def largest(term: str) -> str:
    return f"sup(sum({term} for i in range(n)) for u in K)"


symmetrisation = paper.cited(
    "symmetrisation",
    says="The mean deviation of an empirical process is at most twice its Rademacher average.",
    reference="van der Vaart and Wellner, Weak Convergence and Empirical Processes (1996), Section 2.3",
    given={"X": "random vector[]", "eps": "random[]", "n": "integer", "K": "set", "f": "vector, vector -> real"},
    assume=[
        "independent(X[i] for i in range(n))",
        *SIGNS,
        "independent(X, eps)",
        "all(integrable(f(u, X[i])) for u in K for i in range(n))",
        f"integrable({largest('f(u, X[i]) - E(f(u, X[i]))')})",
        f"E({largest('eps[i]*f(u, X[i])')}) <= R",
    ],
    claim=f"E({largest('f(u, X[i]) - E(f(u, X[i]))')}) <= 2*R",
)

contraction = paper.cited(
    "contraction",
    says="A Lipschitz function of each term costs a Rademacher average at most its constant.",
    reference="Ledoux and Talagrand, Probability in Banach Spaces (1991), Section 4.2; without absolute values, "
    "Meir and Zhang, Generalization error bounds for Bayesian mixture algorithms (2003)",
    given={"eps": "random[]", "n": "integer", "K": "set", "f": "real, vector -> real", "g": "real, vector -> real"},
    assume=[
        *SIGNS,
        "L >= 0",
        "all(abs(g(i, u) - g(i, v)) <= L*abs(f(i, u) - f(i, v)) for i in range(n) for u in K for v in K)",
        f"E({largest('eps[i]*f(i, u)')}) <= R",
    ],
    claim=f"E({largest('eps[i]*g(i, u)')}) <= L*R",
)
