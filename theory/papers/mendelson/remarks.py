"""The definitions that the paper numbers, in words, and what it says that has no checkable form."""

from theory.papers.mendelson.definitions import paper

NUMBERED = [
    paper.definition(
        "def1_1",
        place="Definition 1.1",
        says="A learning procedure picks a member of F from the data. Its error rate bounds the excess risk over f* "
        "with probability 1 - δ.",
    ),
    paper.definition(
        "def1_2",
        place="Definition 1.2",
        says="An aggregation procedure may return any function in L₂.",
    ),
    paper.definition(
        "def1_3",
        place="Definition 1.3",
        says="The empirical minimiser is a member of the class of least empirical risk.",
    ),
    paper.definition(
        "eq1_3",
        place="(1.3)",
        says="The target is in a favourable place if no function correlates negatively with the best residual.",
    ),
    paper.definition(
        "def1_4",
        place="Definition 1.4",
        says="Under the small-ball condition, each difference h has Pr(|h| ≥ κ₀‖h‖) ≥ ε.",
    ),
    paper.definition(
        "def1_5",
        place="Definition 1.5",
        says="U is the set of midpoints of F, and H = star(U - U). r_Q1 and r_Q2 are the least radii r at which the "
        "Gaussian and Rademacher averages of H - H in the ball are at most ζr√N.",
    ),
    paper.definition(
        "def1_6",
        place="Definition 1.6",
        says="r_M is the least radius r at which the symmetrised multiplier process around u₀ is at most ζr²√N with "
        "probability 1 - δ. No term for its variance appears.",
    ),
    paper.definition(
        "def1_9",
        place="Definition 1.9, (1.5) and (1.6)",
        says="r_opt is twice the largest square of r_M, r_Q1 and r_Q2 over the centres u₀. It is a squared radius.",
    ),
    paper.definition(
        "def2_2",
        place="Definition 2.2",
        says="Cut the sample into floor(N/ℓ) blocks of ℓ points, average each, and take the middle value: the term "
        "med.",
    ),
    paper.definition(
        "def2_3",
        place="Definition 2.3",
        says="A sample is in the event A at u₀ when the multiplier deviation is at most ρ and, on U - U above the "
        "radius r, empirical squares are at least 1 - ρ times their means and the median of means is between α and β "
        "times the norm. Here ρ = (α/(20β))², and r stands for r_U.",
    ),
    paper.definition(
        "def2_4",
        place="Definition 2.4, (2.3) and (2.4)",
        says="Keep the set V of near-minimisers on the first sample (with the slack κ = 3ρ/α²). Return the "
        "midpoint of two of them that has the least risk on the second.",
    ),
    paper.definition(
        "sec3_1.truncation",
        place="section 3.1.1",
        says="φ(f) is f clipped at T = (N/m)^(1/q)·‖f‖_q, and I_f holds the sample points at which nothing is clipped.",
    ),
    paper.definition(
        "sec3_1.entropy",
        place="section 3.1.2",
        says="The entropy number e_m is the least radius at which exp(m) balls cover the class. Φ(η) is η plus the "
        "Rademacher average, over √N, of the differences of norm at most η.",
    ),
]

paper.uncheckable(
    "sec1_1.two_functions",
    place="section 1.1",
    reason="An informal remark that selecting one of two functions costs 1/√N near their midpoint. For a precise "
    "statement the paper refers to its [1].",
)
paper.uncheckable(
    "def1_5.normalisation",
    place="after Definition 1.5",
    reason="For a convex class the radii are said to match those of the paper's [19] up to a factor 2. That source was "
    "not seen.",
)
paper.uncheckable(
    "def1_9.minimax",
    place="after Definition 1.9",
    reason="The paper takes from its [12] and [18] that r_opt is the minimax rate, and does not say for which classes.",
)
paper.uncheckable(
    "def1_9.factor",
    place="Definition 1.9",
    reason="Squaring the radius of Theorem 1.8 gives a factor 4 where r_opt has 2. A definition is free to choose, and "
    "smaller constants absorb the difference (see thm1_10.factor.repaired).",
)
paper.uncheckable(
    "thm1_10.adaptivity",
    place="Theorem 1.10",
    reason="The theorem fixes its procedure before the target, while the proof tunes it by r_U² = r_opt, a quantity of "
    "the law of Y. The repaired theorem runs it with r_U = 0.",
)
paper.uncheckable(
    "thm1_10.halves",
    place="Theorem 1.10 and Definition 2.4",
    reason="The theorem has N points and the procedure 2N, and r_opt is not compared at the two sizes. The witnesses "
    "grant the procedure 2N points, and the repairs are stated for 2N.",
)
paper.uncheckable(
    "cor1_12.selection",
    place="after Corollary 1.12",
    reason="The rate √(log(M)/N) for selecting one function, and Audibert's bound for the empirical star, are quoted "
    "without statements.",
)
paper.uncheckable(
    "lemma2_1.attained",
    place="proof of Lemma 2.1",
    reason="It takes a member of V at least half the diameter from f*. There may only be members that come "
    "arbitrarily close to that distance, which serves as well, as the derivation here shows.",
)
paper.uncheckable(
    "thm3_1.index_set",
    place="proof of Theorem 3.1",
    reason="The statement is about K - K, and the printed proof ends with K. Section 4 needs only K, and the "
    "derivation here covers K - K.",
)
paper.uncheckable(
    "sec3_2.instability",
    place="start of section 3.2",
    reason="An informal remark, with no bound, that an empirical mean of heavy-tailed squares is often too large.",
)
paper.uncheckable(
    "thm3_5.second_part",
    place="proof of Theorem 3.5, second part",
    reason="The level of the increments reads 3r, which would be too low; but the scan often prints 3 for β. The net "
    "may also be empty, when 0 serves instead. The derivation here covers this part.",
)
paper.uncheckable(
    "sec4.minima",
    place="end of section 4",
    reason="Which minimum is c₄ and which is c₅ cannot be read. The Gaussian average needs ζ₁ and ζ₃, and the "
    "Rademacher one ζ₂ and ζ₃.",
)
paper.uncheckable(
    "thm4_1.reformulation",
    place="start of section 4.1",
    reason="Theorem 4.1 is presented as Corollary 1.12 restated, but asks more: that all of span(F) be subgaussian. "
    "The repairs need this of H - H only, so each keeps its own hypothesis.",
)
paper.uncheckable(
    "thm4_1.majorising",
    place="proof of Theorem 4.1",
    reason="The Rademacher average is compared with the Gaussian one by the majorising measures theorem, with no "
    "constant. The ledger bounds it directly, in thm4_1.M8.repaired.",
)
paper.uncheckable(
    "sec4_2",
    place="section 4.2",
    reason="A sketch for bounded classes. Its two comparisons of suprema state no probability, and it fixes none of α, "
    "β and r_U.",
)
