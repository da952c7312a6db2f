"""The concrete models behind the witnesses, and what is known of each."""

from theory import Have, Let, Unlikely
from theory.papers.mendelson.definitions import FSTAR, SAMPLES, H, U, in_event, paper, procedure
from theory.papers.mendelson.proofs import radii

PLACE = "witness model"

# The spike: Y has mean m, but a sample is all zeros unless N p is large. The class is the constants 0 and 1.
SPIKE = {"P": "spike(m, p)", "F": "levels(0, 1)", **H}
CHANCE = "0 < p <= 1"

regular = paper.argued(
    "model.spike.regular",
    place=PLACE,
    says="Two constants form a finite class.",
    assume=[CHANCE],
    claim="compact(spike(m, p), levels(a, b)) and finite(levels(a, b))",
    proof="Y and the constants are bounded.",
)

level_in = paper.argued(
    "model.spike.member",
    place=PLACE,
    says="The class of two constants holds each of them.",
    assume=["c == a or c == b"],
    claim="member(level(c), levels(a, b))",
    proof="By definition.",
)

norms = paper.argued(
    "model.spike.norms",
    place=PLACE,
    says="The class of the constants 0 and 1 meets the paper's norm conditions with L = 1.",
    assume=[CHANCE, "q >= 1"],
    let=SPIKE,
    claim="equivalent(P, differences(H), q, 1) and small_ball(P, H, 1, 1/2) and subgaussian(P, span(F), 1)",
    proof="Each function is a constant, so all its norms equal its absolute value.",
)

level_risk = paper.argued(
    "model.spike.risk",
    place=PLACE,
    says="The risk of a constant is its squared bias plus the variance of Y.",
    assume=[CHANCE],
    claim="risk(spike(m, p), level(c)) == (c - m)**2 + m**2*(1/p - 1)",
    proof="Y has mean m and second moment m²/p.",
)

level_corr = paper.argued(
    "model.spike.corr",
    place=PLACE,
    says="The distance and the correlation of two constants depend only on them and on the mean of Y.",
    assume=[CHANCE],
    let={"P": "spike(m, p)"},
    claim="dist(P, level(b), level(a)) == abs(b - a) and corr(P, level(a), level(b)) == (a - m)*(b - a)",
    proof="Y has mean m.",
)

level_spread = paper.argued(
    "model.spike.spread",
    place=PLACE,
    says="For the constants a and b, H - H reaches only twice their distance from 0.",
    assume=["abs(c) > 2*abs(a - b)"],
    let={"F": "levels(a, b)", **H},
    claim="not member(level(c), differences(H))",
    proof="H is the constants within |a - b| of 0.",
)

favourable = paper.argued(
    "model.spike.favourable",
    place=PLACE,
    says="A target of mean 1 is in a favourable place for the constants 0 and 1.",
    assume=[CHANCE],
    claim="favourable(spike(1, p), levels(0, 1))",
    proof="The minimiser is the constant 1, and 1 - Y has mean zero.",
)

widths = paper.argued(
    "model.spike.widths",
    place=PLACE,
    says="For a class of constants, the local averages of H - H are at most the radius.",
    assume=[CHANCE, "N >= 1", "r > 0"],
    integers=["N"],
    let={**SPIKE, "K": "ball(P, differences(H), r)"},
    claim="gauss(P, K) <= r and rademacher(P, K, N) <= r",
    proof="K lies in the constants from -r to r, and a variable with second moment 1 has a first absolute moment of at "
    "most 1.",
)

quiet = paper.argued(
    "model.spike.blank",
    place=PLACE,
    says="The sample is blank unless a spike falls in it.",
    assume=[CHANCE, "N >= 1"],
    integers=["N"],
    claim="blank(sample(spike(m, p), N, k))",
    failure="N*p",
    proof="A union bound over the N points.",
)

none_far = paper.argued(
    "model.spike.none_far",
    place=PLACE,
    says="For the constants 0 and 1, no midpoint is more than 1 from another.",
    assume=[CHANCE, "member(u0, U)", "r > 1"],
    let=SPIKE,
    claim="far_deviation(P, F, D, u0, r) == 0",
    proof="The midpoints are 0, 1/2 and 1, so the supremum is over no function.",
)

blank_origin = paper.argued(
    "model.origin",
    place=PLACE,
    says="The sample of the one point (0, 0) is blank.",
    claim="blank(origin())",
    proof="By definition.",
)

BLANK = [CHANCE, "N >= 1", "blank(D1)"]
ON_SAMPLES = {**SPIKE, **SAMPLES}

blank_corr = paper.argued(
    "model.spike.blank_corr",
    place=PLACE,
    says="On a blank sample, nothing correlates with the residual of 0.",
    assume=["blank(D)"],
    claim="emp_corr(D, level(0), u) == 0",
    proof="Each residual is zero.",
)

blank_erm = paper.argued(
    "model.spike.blank_erm",
    place=PLACE,
    says="On a blank sample, the empirical minimiser is 0.",
    assume=BLANK,
    integers=["N"],
    let=ON_SAMPLES,
    claim="risk(P, erm(D1, F)) == risk(P, level(0))",
    proof="The constant 0 fits every point, and the constant 1 none.",
)

blank_screening = paper.argued(
    "model.spike.blank_screening",
    place=PLACE,
    says="On a blank first sample and with a slack below 1, the paper's procedure returns 0.",
    assume=[*BLANK, "1 <= ell <= N", "3*s**2 < 1", "kappa < 1"],
    integers=["N", "ell"],
    let={**ON_SAMPLES, **procedure("s", "kappa")},
    claim="risk(P, wtilde) == risk(P, level(0))",
    proof="The constant 1 has empirical risk 1, at median distance 1 from the minimiser 0. So V and W hold only 0.",
)

blank_output = paper.argued(
    "model.spike.blank_output",
    place=PLACE,
    says="On blank samples, a procedure returns one constant, whatever the mean of Y.",
    assume=[*BLANK, "blank(D2)"],
    integers=["N"],
    let=ON_SAMPLES,
    claim="risk(P, output(Psi, P, F, D1, D2, delta)) == risk(P, level(level_guess(Psi, N, delta)))",
    proof="Nothing that it is given depends on m or p, and X is always 0.",
)

blank_multiplier = paper.argued(
    "model.spike.blank_multiplier",
    place=PLACE,
    says="On a blank sample, the multiplier process is at most r times a sum of signs.",
    assume=[*BLANK, "member(u0, U)", "r > 0"],
    integers=["N"],
    let=ON_SAMPLES,
    claim="multiplier(P, ball(P, star(shifted(U, u0)), r), N, u0) <= r*abs(sign_sum(N))/sqrt(N)",
    proof="Each residual is the constant u₀, which is in [0, 1], and w is a constant of size at most r.",
)

signs = paper.cited(
    "model.signs",
    place=PLACE,
    says="A sum of N random signs has variance N.",
    assume=["N >= 1", "t > 0"],
    integers=["N"],
    claim="abs(sign_sum(N)) <= t",
    failure="N/t**2",
    reference="Chebyshev's inequality",
)

RARE = [CHANCE, "N >= 1", "r > 0", "zeta > 0", "N*p + 1/(N*zeta**2*r**2) <= delta"]

small_r_M = paper.claim(
    "model.spike.r_M",
    place=PLACE,
    says="A rare spike leaves r_M small, however large it makes the mean of Y.",
    assume=[*RARE, "member(u0, U)"],
    integers=["N"],
    let=SPIKE,
    claim="0 <= r_M(P, F, N, zeta, delta, u0) <= r",
    uses=[
        regular.at(a=0, b=1),
        Unlikely(
            "multiplier_miss(P, F, N, u0, r, zeta) <= delta",
            by=[quiet.at(k=1), signs.at(t="zeta*r*N"), blank_multiplier],
        ),
        radii.r_M_least,
    ],
)

small_sup_r_M = paper.claim(
    "model.spike.sup_r_M",
    place=PLACE,
    says="Even at the worst centre, r_M is small however large the mean of Y is.",
    assume=RARE,
    integers=["N"],
    let=SPIKE,
    claim="0 <= sup_r_M(P, F, N, zeta, delta) <= r",
    uses=[regular.at(a=0, b=1), radii.attained, Let(u0="slowest(P, F, N, zeta, delta)"), small_r_M],
)

small_r_Q = paper.claim(
    "model.spike.r_Q",
    place=PLACE,
    says="r_Q1 and r_Q2 are below any positive radius once N is large.",
    assume=[CHANCE, "r > 0", "zeta1*sqrt(N) >= 1", "zeta2*sqrt(N) >= 1"],
    integers=["N"],
    let=SPIKE,
    claim="0 <= r_Q1(P, F, N, zeta1) <= r and 0 <= r_Q2(P, F, N, zeta2) <= r",
    uses=[
        regular.at(a=0, b=1),
        widths,
        Have("r <= zeta1*sqrt(N)*r and r <= zeta2*sqrt(N)*r"),
        radii.r_Q1_least.at(zeta="zeta1"),
        radii.r_Q2_least.at(zeta="zeta2"),
    ],
)

# With m = 0 nothing is random, and one point is a perfect sample.
EXACT = {"P": "spike(0, 1)", "F": "levels(0, 1)", "D": "origin()", **U}

exact_sample = paper.argued(
    "model.exact.event",
    place=PLACE,
    says="Where Y = 0, one point meets the event A with the best constants.",
    assume=["member(u0, U)", "r > 0"],
    let={**EXACT, "ell": "1", "rho": "0", "alpha": "1", "beta": "1"},
    claim=" and ".join(in_event("D", "u0")),
    proof="The sample is the whole law, and each function is a constant.",
)

exact_screening = paper.argued(
    "model.exact.screening",
    place=PLACE,
    says="Where Y = 0, a small slack keeps the constant 0 and drops the constant 1.",
    assume=["3*r**2 < 1", "kappa < 1"],
    let=EXACT,
    claim="diameter(P, screened(D, F, 1, r, kappa)) == 0 and dist(P, level(1), erm(D, F)) == 1",
    proof="The constant 1 has empirical risk 1, at median distance 1 from the minimiser 0.",
)

exact_noise = paper.argued(
    "model.exact.noise",
    place=PLACE,
    says="Where Y = 0, the noise level is 0 at f* and 1 at the constant 1.",
    assume=["q >= 1"],
    let=EXACT,
    claim="target_in(P, q) and noise(P, best(P, F), q) == 0 and noise(P, level(1), q) == 1",
    proof="Y = 0, which is in F.",
)

# The coin: Y is 0 or X, both in the class, and they agree whenever X = 0.
COIN = {"P": "coin(m)", "F": "slopes()", **FSTAR, **H, **SAMPLES}

coin_regular = paper.argued(
    "model.coin.regular",
    place=PLACE,
    says="The class {0, x} is 1-subgaussian, and Y is bounded.",
    let=COIN,
    claim="compact(P, F) and finite(F) and count(F) == 2 and target_in(P, q)"
    " and subgaussian(P, span(F), 1) and subgaussian(P, differences(differences(H)), 1)",
    assume=["q >= 1"],
    proof="No norm of X exceeds 1, which is √2 times its L₂ norm.",
)

coin_realisable = paper.argued(
    "model.coin.realisable",
    place=PLACE,
    says="The targets 0 and X are in the class {0, x}.",
    assume=["m == 0 or m == 1", "q >= 1"],
    let=COIN,
    claim="risk(P, fstar) == 0 and noise(P, fstar, q) == 0",
    proof="f* is mx, which is Y.",
)

coin_blank = paper.argued(
    "model.coin.blank",
    place=PLACE,
    says="Both samples are blank when all 2N tosses give 0.",
    assume=["N >= 1"],
    integers=["N"],
    let=COIN,
    claim="blank(D1) and blank(D2)",
    failure="1 - (1/4)**N",
    proof="The tosses are independent.",
)

coin_output = paper.argued(
    "model.coin.blank_output",
    place=PLACE,
    says="On blank samples, a procedure makes one guess at x = 1, whatever m is.",
    assume=["N >= 1", "blank(D1)", "blank(D2)"],
    integers=["N"],
    let=COIN,
    claim="risk(P, output(Psi, P, F, D1, D2, delta)) >= (slope_guess(Psi, N, delta) - m)**2/2",
    proof="Nothing that it is given depends on m, and X = 1 has probability 1/2.",
)

corner = paper.argued(
    "model.corner",
    place=PLACE,
    says="For the class {0, 1, x}, H - H holds a parallelogram at 0.",
    assume=["r > 0"],
    let={"P": "coin(0)", "F": "corner()", **H},
    claim="compact(P, F) and finite(F) and has_area(P, ball(P, star(differences(H)), r))",
    proof="It holds s - tx for all s and t in [0, 1], and 1 and X are linearly independent.",
)

# Two rivals, 0 and h. The sample is the one point that h fits exactly; off the sample, 0 is better.
RIVALS = {
    "P": "tilted(t, m)",
    "F": "rivals(t, s)",
    "D1": "point(t)",
    "D2": "point(t)",
    "ell": "1",
    "r": "1",
    **U,
    **FSTAR,
    **procedure("r", "kappa"),
}
CLOSE = ["t > 0", "s > 0", "t**2 + s**2 < 2", "t**2 + m*s <= 0"]

rivals_event = paper.argued(
    "model.rivals.event",
    place=PLACE,
    says="For the two rivals, the one sample point meets the event A at radius 1, around both f* and w*.",
    assume=CLOSE,
    let={**RIVALS, "rho": "(t**2 - m*s)/2", "alpha": "1", "beta": "t"},
    claim=" and ".join(["compact(P, F)", *in_event("D1", "fstar"), in_event("D2", "wstar").multiplier]),
    proof="Both minimisers are 0, since E[Yh] ≤ 0, and V = F. No difference has norm 1 or more, and the largest "
    "deviation and median are those of h.",
)

rivals_choice = paper.argued(
    "model.rivals.choice",
    place=PLACE,
    says="Of the two rivals, the procedure returns the one that fits the sample point.",
    assume=CLOSE,
    let=RIVALS,
    claim="risk(P, wtilde) - risk(P, fstar) == ((s - m)**2 - t**2 - m**2)/2",
    proof="Only h fits the point exactly, and f* = 0.",
)

# Two-valued random variables.
bernoulli_moments = paper.argued(
    "model.bernoulli.moments",
    place=PLACE,
    says="The norms of a variable with the values a and a + 1 have closed forms.",
    assume=["a >= 0", "0 < p < 1"],
    let={"Z": "bernoulli(a, p)"},
    claim="in_L(Z, 2) and in_L(Z, 4) and norm(Z, 1) == a + p and norm(Z, 2) == sqrt(a**2 + (2*a + 1)*p)"
    " and norm(Z, 4) <= a + 1",
    proof="Sum over its two values.",
)

bernoulli_atom = paper.argued(
    "model.bernoulli.atom",
    place=PLACE,
    says="Most often all ℓ copies take the lower value.",
    assume=["a >= 0", "0 < p < 1", "ell >= 1"],
    integers=["ell"],
    claim="atom(bernoulli(a, p), ell) >= 1 - ell*p",
    proof="A union bound over the copies.",
)

bernoulli_tail = paper.argued(
    "model.bernoulli.tail",
    place=PLACE,
    says="A variable that is 0 or 1 reaches a level in (0, 1] only when it is 1.",
    assume=["0 < p < 1", "0 < a <= 1"],
    let={"Z": "bernoulli(0, p)"},
    claim="chance_from(Z, a) == p and chance_between(Z, a, b) <= p",
    proof="By definition.",
)
