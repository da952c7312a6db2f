"""The steps behind Lemma 14."""

from theory import Have, Let, units
from theory.papers.bellec.definitions import paper
from theory.papers.bellec.proofs import thm13
from theory.papers.bellec.statements import lemma_14

cauchy_schwarz = paper.argued(
    "lemma14.cauchy_schwarz",
    place="proof of Lemma 14",
    says="In an orthonormal basis, the supremum is at most t times the norm of the process's coefficients.",
    assume=["t >= 0", "n >= 1"],
    integers=["n"],
    claim="complexity(localised(D, t**2), n) <= t*coefficient_norm(D, n)",
    proof="Each function of the local class has coefficients of norm at most t; use the Cauchy-Schwarz inequality.",
)

jensen = paper.argued(
    "lemma14.jensen",
    place="proof of Lemma 14",
    says="A mean norm is at most the root of the mean squared norm.",
    assume=["n >= 1"],
    integers=["n"],
    claim="coefficient_norm(D, n) <= sqrt(coefficient_energy(D, n))",
    proof="Jensen's inequality: the square root is concave.",
)

moments = paper.argued(
    "lemma14.moments",
    place="proof of Lemma 14",
    says="Each of the d coefficients has second moment at most the largest value of p_0, over n.",
    assume=["rank(points(D)) <= d", "density_peak(D) <= p", "n >= 1"],
    integers=["n"],
    claim="0 <= coefficient_energy(D, n) <= p*d/n",
    proof="The signs remove the cross terms, and E e_j(Z)² = ∫e_j²p_0.",
)

fixed_point = paper.claim(
    "lemma14.fixed_point",
    place="proof of Lemma 14",
    says="The fixed point, solved: at t² = k·pd/n the chain's bound meets (36) exactly when k is at least 256.",
    assume=["k > 0", "p > 0", "d >= 1", "n >= 1"],
    constants=lemma_14.CONSTANT,
    too_tight={"c": "255"},
    let={"t": "sqrt(k*p*d/n)", "bound": "t*sqrt(p*d/n)"},
    claim="(k < c or bound <= t**2/16) and (k >= c or bound > t**2/16)",
    uses=[Have("t > 0"), Have("bound*sqrt(k) == t**2")],
)

lemma_14.printed.derive(
    [Let(bound="t*sqrt(p*d/n)"), thm13.peaks, moments, jensen, cauchy_schwarz, fixed_point.at(k="c")],
    too_tight={"c": "255"},
)
printed_units = units(lemma_14.printed, {"p": 1}, 1)
