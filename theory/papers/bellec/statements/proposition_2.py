"""Proposition 2."""

from theory.papers.bellec.definitions import paper

printed = paper.claim(
    "prop2",
    place="Proposition 2, (5)",
    says="Under a one-sided restricted isometry of order 2m, the width at s = 1/√m is at least (√2/4)κ√log(Ms²/5).",
    assume=["unit_vectors(U)", "count(U) == M", "1 <= m <= M/5", "0 < kappa < 1", "kappa <= isometry(U, 2*m)"],
    integers=["M", "m"],
    constants={"factor": "sqrt(2)/4"},
    let={"s": "1/sqrt(m)"},
    claim="list_width(signed_list(U, 1), s) >= factor*kappa*sqrt(log(M*s**2/5))",
)
