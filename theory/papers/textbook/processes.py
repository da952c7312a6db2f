"""The deep theorems on suprema of random sums, as the books state them. `classes.py` applies them to a sample.

The sums are indexed by the members h of a class F. The j-th term f(h, j, X) may read the j-th block of ℓ points of X
and no others, so the terms are independent processes, which the language cannot say in any other way.
"""

from theory.papers.textbook.definitions import paper
from theory.papers.textbook.samples import POINTS, SAMPLE, SIGNED, SIGNS, each, total

CLASS = {"F": "set of vector -> real"}
TERMS = "(vector -> real), real, vector[] -> real"
BLOCKS = {"X": "random vector[]", "n": "integer", "ell": "integer"}
INDEPENDENT = ["ell >= 1", "independent(X[i] for i in range(n*ell))"]
SAME_BLOCK = "all(x[ell*j + k] == y[ell*j + k] for k in range(ell))"
TWO_LISTS = "for x in families(vectors) for y in families(vectors)"
READS_ITS_BLOCK = f"all(implies({SAME_BLOCK}, f(h, j, x) == f(h, j, y)) for h in F for j in range(n) {TWO_LISTS})"
EMPIRICAL = "van der Vaart and Wellner, Weak Convergence and Empirical Processes (1996)"
CONCENTRATION = "Boucheron, Lugosi and Massart, Concentration Inequalities (2013)"


def largest(term: str, index: str = "i") -> str:
    return f"sup(sum({term} for {index} in range(n)) for h in F)"


GAP = largest("f(h, j, X) - E(f(h, j, X))", "j")

symmetrisation = paper.cited(
    "symmetrisation",
    says="The mean deviation of a sum of independent processes is at most twice its Rademacher average.",
    reference=f"{EMPIRICAL}, Section 2.3; without absolute values, {CONCENTRATION}, Section 11.3",
    given={**BLOCKS, **SIGNS, **CLASS, "f": TERMS},
    assume=[
        *INDEPENDENT,
        READS_ITS_BLOCK,
        "signs(eps, n)",
        "independent(X, eps)",
        f"integrable({GAP})",
        f"E({largest('eps[j]*f(h, j, X)', 'j')}) <= R",
    ],
    claim=f"E({GAP}) <= 2*R",
)

contraction = paper.cited(
    "contraction",
    says="A Lipschitz function of each term costs a Rademacher average at most its constant.",
    reference="Ledoux and Talagrand, Probability in Banach Spaces (1991), Section 4.2; without absolute values, "
    "Meir and Zhang, Generalization error bounds for Bayesian mixture algorithms (2003)",
    reading="The terms may depend on data X that are independent of the signs.",
    given={"X": "random vector[]", "n": "integer", **SIGNS, **CLASS, "f": TERMS, "g": TERMS},
    assume=[
        "signs(eps, n)",
        "independent(X, eps)",
        "L >= 0",
        "all(abs(g(h, j, X) - g(k, j, X)) <= L*abs(f(h, j, X) - f(k, j, X)) for h in F for k in F for j in range(n))",
        f"integrable({largest('eps[j]*g(h, j, X)', 'j')})",
        f"E({largest('eps[j]*f(h, j, X)', 'j')}) <= R",
    ],
    claim=f"E({largest('eps[j]*g(h, j, X)', 'j')}) <= L*R",
)

bounded_differences = paper.cited(
    "bounded_differences",
    says="McDiarmid's inequality for a function of independent blocks, of which the j-th can change it by c[j].",
    reference=f"McDiarmid, On the method of bounded differences (1989); {CONCENTRATION}, Section 6.1",
    reading="Bounded differences are stated for any two arguments, as a Lipschitz condition in the Hamming distance.",
    given={**BLOCKS, "c": "real[]", "phi": "vector[] -> real"},
    assume=[
        *INDEPENDENT,
        "all(c[j] >= 0 for j in range(n))",
        f"all(phi(x) - phi(y) <= sum((0 if {SAME_BLOCK} else c[j]) for j in range(n)) {TWO_LISTS})",
        "sum(c[j]**2 for j in range(n)) <= V",
        "V > 0",
        "t >= 0",
    ],
    claim="Pr(phi(X) >= E(phi(X)) + t) <= exp(-2*t**2/V)",
)

# Here g(h, x) is the value at the point x of the function that the member h stands for.
FAMILY = {**POINTS, **CLASS, "g": "(vector -> real), vector -> real"}
DEVIATION = largest("g(h, Z[i]) - E(g(h, P))")
OFF_CENTRE = f"abs({total('g(h, Z[i]) - m(h)')})"

in_probability = paper.cited(
    "symmetrisation.in_probability",
    says="The symmetrisation lemma of Giné and Zinn for probabilities. It needs each single sum to be often small.",
    reference=f"Giné and Zinn, Some limit theorems for empirical processes (1984); {EMPIRICAL}, Lemma 2.3.7",
    given={**FAMILY, **SIGNS, "m": "(vector -> real) -> real"},
    assume=[*SIGNED, "x > 0", f"all(Pr({OFF_CENTRE} < x/2) >= beta for h in F)"],
    claim=f"beta*Pr(any({OFF_CENTRE} > x for h in F)) <= 2*Pr(any(abs({total('eps[i]*g(h, Z[i])')}) > x/4 for h in F))",
)

bousquet = paper.cited(
    "bousquet",
    says="Talagrand's inequality for the supremum of an empirical process, with Bousquet's constants.",
    reference="Bousquet, A Bennett concentration inequality and its application to suprema of empirical processes "
    f"(2002), Theorem 2.3; {CONCENTRATION}, Section 12.4",
    given=FAMILY,
    assume=[
        SAMPLE,
        "n >= 1",
        "b > 0",
        f"all({each('abs(g(h, Z[i]) - E(g(h, P))) <= b')} for h in F)",
        "all(Var(g(h, P)) <= v for h in F)",
        "integrable(S)",
        "x > 0",
    ],
    let={"S": DEVIATION},
    claim="Pr(S >= E(S) + sqrt(2*x*(n*v + 2*b*E(S))) + b*x/3) <= exp(-x)",
)
