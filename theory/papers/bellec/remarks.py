"""What the paper says that has no checkable form, and why."""

from theory.papers.bellec.definitions import paper

paper.uncheckable(
    "maurey.notation",
    place="Section 2.1, the sketch",
    reason="E[θ̂] twice stands for E[Q(θ̂)]. With that reading the sketch is bellec.maurey.",
)
paper.uncheckable(
    "lemma3.division",
    place="proof of Lemma 3",
    reason="It divides by E, which can be 0. The argument of bellec.lemma3 divides by t² + R²/m instead.",
)
paper.uncheckable(
    "sec3.survey",
    place="Section 3, the list of related work",
    reason="It reports other papers. The range given there for p and p′ is garbled, possibly by the scan.",
)
paper.uncheckable(
    "thm4.reference",
    place="after Theorem 4",
    reason="The oracle inequality meant by '(14)' is the conclusion of Theorem 4, which has no number.",
)
paper.uncheckable(
    "prop9.notation",
    place="Section 4",
    reason="'Equation (9)' is a wrong reference, R^p stands for R^M, and 'small enough s' for small enough r. "
    "The r chosen after (30) would put c₃² in (27); the constant is unspecified, so nothing changes.",
)
paper.uncheckable(
    "sec4.minimax",
    place="after Proposition 9",
    reason="The rate is called minimax, and no lower bound is stated. It is read as the worst case over Σ, where "
    "the known isotropic bound applies; a single Σ of low rank allows a faster rate. The upper bound is "
    "bellec.thm8.rate.",
)
paper.uncheckable(
    "thm8.constants",
    place="Theorem 8",
    reason="It introduces its constants twice, as c₁, c₂, c₄ and as c₀, …, c₃. They are read as c₁, c₂ and c₄.",
)
paper.uncheckable(
    "eq33.wording", place="after (33)", reason="'The second inequality' is the equality of (33), Fubini's theorem."
)
paper.uncheckable(
    "sec5.lower",
    place="before Theorem 11",
    reason="The minimax rates are quoted, and their extension to densities is asserted, without a precise statement.",
)
paper.uncheckable(
    "sec5.random_design",
    place="Section 3.1, and before Theorem 11",
    reason="Convex aggregation with a random design is announced, but no statement treats it. The nearest is "
    "Section 4, on the ℓ₁ ball.",
)
paper.uncheckable(
    "appA.notation",
    place="Appendix A",
    reason="The supremum over pairs of words stands for a minimum, and log Ω for log |Ω|. Both are read so here.",
)
paper.uncheckable(
    "thm13.notation",
    place="proof of Theorem 13",
    reason="p₀⁸ stands for p₀*, and the last integral of the proof lacks its square. Both may be the scan.",
)
paper.uncheckable(
    "lemma14.notation",
    place="proof of Lemma 14",
    reason="The second line of the display lacks its expectation, and X_i stands for Z_i. Both are read so here.",
)
