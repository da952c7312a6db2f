"""The names that section 3, our own proofs and the witnesses use. The conventions are those of `definitions.py`."""

from theory import Predicate, Term

ONE_VARIABLE = [
    Predicate("in_L(Z, q)", "Z has a finite q-th moment", latex=r"#1 \in L_{#2}"),
    Term("norm(Z, q)", "the L_q norm of Z", latex=r"\lVert #1 \rVert_{#2}"),
    Term(
        "mean_abs(Z, ell)", "the mean of |Z| over ℓ independent copies", latex=r"P_{#2} \lvert #1 \rvert", random=True
    ),
    Term(
        "low_chance(Z, ell, t)",
        "the probability that the mean of |Z| over ℓ independent copies is below t",
        latex=r"\Pr(P_{#2} \lvert #1 \rvert < #3)",
        fails="mean_abs(Z, ell) >= t",
    ),
    Term(
        "block_norm(Z, ell)",
        "the L₂ norm of the mean of |Z| over ℓ independent copies",
        latex=r"\lVert P_{#2} \lvert #1 \rvert \rVert",
    ),
    Term("chance_from(Z, a)", "Pr(|Z| ≥ a)", latex=r"\Pr(\lvert #1 \rvert \ge #2)"),
    Term("chance_above(Z, a)", "Pr(|Z| > a)", latex=r"\Pr(\lvert #1 \rvert > #2)"),
    Term("chance_between(Z, a, b)", "Pr(a ≤ |Z| ≤ b)", latex=r"\Pr(#2 \le \lvert #1 \rvert \le #3)"),
    Term(
        "count_between(Z, N, a, b)",
        "how many of N independent copies have a ≤ |Z| ≤ b",
        latex=r"\lvert \{ i \le #2 : #3 \le \lvert #1_i \rvert \le #4 \} \rvert",
        random=True,
    ),
    Term(
        "count_above(Z, N, T)",
        "how many of N independent copies have |Z| > T",
        latex=r"\lvert \{ i \le #2 : \lvert #1_i \rvert > #3 \} \rvert",
        random=True,
    ),
    Term(
        "trimmed_square(Z, N, T, k)",
        "1/N times the sum of Z² over those of N independent copies with |Z| ≤ T, leaving out the k largest of them",
        latex=r"S_{#2}(#1; #3, #4)",
        random=True,
    ),
    Term("clipped_moment(Z, T, p)", "E min(|Z|, T)^p", latex=r"\mathbb{E} \min(\lvert #1 \rvert, #2)^{#3}"),
    Term(
        "clipped_square(Z, N, T)",
        "the mean of min(|Z|, T)² over N independent copies",
        latex=r"P_{#2} \min(\lvert #1 \rvert, #3)^2",
        random=True,
    ),
    Term(
        "normal_gap(Z, ell)",
        "the largest gap between the normal tail and that of the standardised mean of |Z| over ℓ independent copies",
        latex=r"d_K(#1, #2)",
    ),
    Term(
        "atom(Z, ell)",
        "the greatest probability of one value of the mean of |Z| over ℓ independent copies",
        latex=r"\mathrm{atom}(#1, #2)",
    ),
]

CLIPPING = [
    Term(
        "clip_loss(P, K, r, tau)",
        "the most by which the mean of the clipped square min(h²/r², τ²) falls short of 1, over the h in K of norm r",
        latex=r"\mathrm{loss}_{#4}(#2, #3)",
    ),
    Term(
        "clip_variance(P, K, r, tau)",
        "the largest variance of the clipped square min(h²/r², τ²), over the h in K of norm r",
        latex=r"\sigma^2_{#4}(#2, #3)",
    ),
    Term(
        "clip_gap(P, K, D, r, tau)",
        "the largest distance of the mean of the clipped square min(h²/r², τ²) over D from its expectation, over the h "
        "in K of norm r",
        latex=r"\Gamma_{#5}^{#3}(#2, #4)",
    ),
    Term(
        "mean_clip_gap(P, K, N, r, tau)",
        "the expected largest distance of the mean of min(h²/r², τ²) over N points from its expectation, over the h in "
        "K of norm r",
        latex=r"\mathbb{E} \Gamma_{#5}(#2, #4)",
    ),
]

BLOCKS = [
    Term(
        "low_share(P, K, D, ell, r, t)",
        "the largest share of the blocks of ℓ points of D on which the mean of |w| is below t, over the w in K of norm "
        "r",
        latex=r"\mathrm{low}_{#4}^{#3}(#2, #5, #6)",
    ),
    Term(
        "high_share(P, K, D, ell, r, t)",
        "the largest share of the blocks of ℓ points of D on which the mean of |w| is above t, over the w in K of norm "
        "at most r",
        latex=r"\mathrm{high}_{#4}^{#3}(#2, #5, #6)",
    ),
    Term(
        "ramp_gap(P, K, D, ell, r, t, g)",
        "the largest distance of the average ramp from its expectation, over the w in K of norm at most r. On each "
        "block of ℓ points of D, the ramp falls linearly from 1 to 0 as the mean of |w| goes from t to t + g",
        latex=r"\Lambda_{#6, #7}^{#3}(#2, #5)",
    ),
    Term(
        "mean_ramp_gap(P, K, N, ell, r, t, g)",
        "the expected ramp gap on N points: how far a ramp from t to t + g, averaged over the means of |w| on blocks "
        "of ℓ points, strays from its expectation, for the worst w in K of norm at most r",
        latex=r"\mathbb{E} \Lambda_{#6, #7}(#2, #5)",
    ),
    Term(
        "block_rademacher(P, K, N, ell, r)",
        "the expected largest size of the randomly signed average of the means of |w| on blocks of ℓ among N points, "
        "over the w in K of norm at most r",
        latex=r"\mathrm{Rad}^{(#4)}_{#3}(#2, #5)",
    ),
    Term(
        "lightest(P, K, ell, r, t, g)",
        "the law of the w in K of norm r whose mean of |w| over ℓ points is lowest, as measured by the expectation of "
        "a ramp that falls from 1 at t to 0 at t + g; the constant r if there is no such w",
        latex=r"Z^{\dagger}",
    ),
]

CENTRES = [
    Term(
        "local_deviation(P, F, D, u0, r)",
        "the largest distance of the mean of (u₀ - y)w over D from its expectation, over the w in star(U - u₀) of norm "
        "at most r",
        latex=r"\mathrm{dev}^{\le}_{#3}(#4, #5)",
    ),
    Predicate(
        "variance_at_most(P, F, u0, r, v)",
        "(u₀ - Y)w has variance at most v, for each w in star(U - u₀) of norm at most r",
        latex=r"\mathrm{Var}_{#3, #4} \le #5",
    ),
    Term(
        "deviation_miss(P, F, N, u0, r, rho)",
        "the probability that N points break the multiplier part of the event A at u₀, with radius r and constant ρ",
        latex=r"\Pr(\mathrm{dev}(#4, #5) > #6)",
        fails="deviation(P, F, sample(P, N, 1), u0, r) <= rho",
    ),
    Term(
        "hardest(P, F, N, r, rho, p, b)",
        "a midpoint of F of risk at most b at which N points break the multiplier part of the event A with probability "
        "above p, if there is one, and else f*",
        latex=r"u^{\dagger}",
    ),
    Term(
        "slowest(P, F, N, zeta, delta)",
        "a midpoint of F at which the multiplier radius r_M is largest",
        latex=r"u^{\ddagger}",
    ),
]

COVERS = [
    Predicate("on_sphere(P, K, r)", "each member of K has norm r", latex=r"#2 \subseteq #3 S(L_2)"),
    Term("entropy_number(P, K, m)", "the least radius at which exp(m) balls centred in K cover K", latex=r"e_{#3}(#2)"),
    Term(
        "best_net(P, K, m)",
        "at most exp(m) members of K that cover it at the least radius",
        latex=r"\mathrm{net}_{#3}(#2)",
    ),
    Predicate("covers(P, V, K, eta)", "each member of K is within η of a member of V", latex=r"#3 \subseteq #2 + #4 D"),
    Term(
        "largest_mean(P, K, N)",
        "the expected largest mean of |h| over N points, over the h in K",
        latex=r"\mathbb{E} \sup_{h \in #2} P_{#3} \lvert h \rvert",
    ),
    Term(
        "unit_rademacher(P, S, N, n)",
        "the largest Rademacher average on N points of at most n functions of norm at most 1, each a multiple of a "
        "member of S",
        latex=r"\mathrm{Rad}^{(#4)}_{#3}(#2)",
    ),
    Term(
        "subgaussian_scale(P, S)",
        "the least s with E cosh(tw) ≤ exp(s²t²‖w‖²/2), for all t and each w in S",
        latex=r"\psi(#2)",
    ),
    Predicate(
        "on_segments(P, K, n, r)",
        "K lies on at most n segments from 0, each of length at most r",
        latex=r"#2 \subseteq #3 \text{ segments of length } #4",
    ),
    Predicate(
        "on_discs(P, S, K, n, r)",
        "K lies in at most n discs of radius r about 0, each in a subspace of dimension at most 2 that consists of "
        "multiples of members of S",
        latex=r"#3 \subseteq #4 \text{ discs of radius } #5",
    ),
    Predicate("has_area(P, K)", "K contains a triangle of positive area", latex=r"#2 \text{ has area}"),
]

MODELS = [
    Term(
        "spike(m, p)", "the law where X = 0, and Y = m/p with probability p and else 0", latex=r"\mathrm{spike}(#1, #2)"
    ),
    Term("level(c)", "the constant function c", latex=r"(x \mapsto #1)"),
    Term("levels(a, b)", "the class of the constant functions a and b", latex=r"\{#1, #2\}"),
    Term("coin(m)", "the law where X is 0 or 1 with equal probability, and Y = mX", latex=r"\mathrm{coin}(#1)"),
    Term("slopes()", "the class of the functions 0 and x", latex=r"\{0, x\}"),
    Term("corner()", "the class of the functions 0, 1 and x", latex=r"\{0, 1, x\}"),
    Predicate("blank(D)", "each point of the sample D is (0, 0)", latex=r"#1 \equiv 0"),
    Term("origin()", "the sample of the one point (0, 0)", latex=r"D_0"),
    Term(
        "sign_sum(N)",
        "the sum of the N random signs of the multiplier process",
        latex=r"\sum_{i \le #1} \varepsilon_i",
        random=True,
    ),
    Term(
        "level_guess(Psi, N, delta)",
        "the value at 0 of what the procedure Psi makes of two samples of N points (0, 0), for the class {0, 1} and X "
        "= 0",
        latex=r"g_{#1}",
    ),
    Term(
        "slope_guess(Psi, N, delta)",
        "the value at 1 of what the procedure Psi makes of two samples of N points (0, 0), for the class {0, x} and a "
        "fair bit X",
        latex=r"g_{#1}",
    ),
    Term("bernoulli(a, p)", "the law of a + 1 with probability p, and else a", latex=r"(#1 + \mathrm{Ber}(#2))"),
    Term(
        "tilted(t, m)",
        "the law where (X, Y) is (0, t) or (1, m) with equal probability",
        latex=r"\mathrm{tilt}(#1, #2)",
    ),
    Term("rivals(t, s)", "the class of 0 and of the function that is t at 0 and s at 1", latex=r"\{0, h_{#1, #2}\}"),
    Term("point(t)", "the sample of the one point (0, t)", latex=r"D_{#1}"),
]

ALL = [*ONE_VARIABLE, *CLIPPING, *BLOCKS, *CENTRES, *COVERS, *MODELS]
