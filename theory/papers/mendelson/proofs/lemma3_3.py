"""The steps behind Lemma 3.3.

The lemma is derived with clipped squares in place of the paper's rearrangement of the increments. The arithmetic of
the paper's own route is checked at the end.
"""

from theory import Have, Let
from theory.papers.mendelson.definitions import paper
from theory.papers.mendelson.proofs import basics, thm3_1
from theory.papers.mendelson.proofs.thm3_1 import CLASS
from theory.papers.mendelson.statements import lemma_3_3
from theory.papers.mendelson.statements.theorem_3_1 import EXPONENTS

PLACE = "our proof of Lemma 3.3"
PRINTED = "proof of Lemma 3.3"

net = paper.argued(
    "lemma3_3.net",
    place=PRINTED,
    says="From the entropy number on, some exp(m) members of a class cover it.",
    assume=["compact(P, F)", "m >= 0", "entropy_number(P, F, m) <= eta"],
    let={"V": "best_net(P, F, m)"},
    claim="eta >= 0 and compact(P, V) and subset(V, F) and covers(P, V, F, eta) and finite(V) and count(V) <= exp(m)",
    proof="By definition. The least radius is attained, since the class is compact.",
)

on_net = paper.cited(
    "maximal.bernstein",
    place=PLACE,
    says="The largest deviation among finitely many means of bounded terms has a small expectation.",
    assume=[
        *CLASS,
        "finite(K)",
        "N >= 1",
        "2*count(K) <= exp(t)",
        "s >= 0",
        "2*clip_variance(P, K, r, tau)*t/N <= s**2",
    ],
    integers=["N"],
    claim="mean_clip_gap(P, K, N, r, tau) <= s + tau**2*t/(3*N)",
    reference="Boucheron, Lugosi and Massart, Concentration Inequalities: maxima of sub-gamma variables",
)

off_net = paper.argued(
    "lemma3_3.off_net",
    place=PLACE,
    says="The gap of the clipped squares exceeds that on a net by at most a multiple of the increments.",
    assume=[*CLASS, "on_sphere(P, K, r)", "subset(V, K)", "covers(P, V, K, eta)", "N >= 1"],
    integers=["N"],
    let={"increments": "largest_mean(P, ball(P, differences(K), eta), N)"},
    claim="mean_clip_gap(P, K, N, r, tau) <= mean_clip_gap(P, V, N, r, tau) + 2*tau/r*(increments + eta)",
    proof="The clipped square is (2τ/r)-Lipschitz. Compare each function with its nearest net point, on the sample and "
    "in expectation.",
)

increments = paper.argued(
    "lemma3_3.increments",
    place=PRINTED,
    says="The largest empirical mean of |h|, over the h of norm at most η, is controlled by their Rademacher average.",
    assume=["compact(P, K)", "eta >= 0", "N >= 1"],
    integers=["N"],
    let={"small": "ball(P, K, eta)"},
    claim="0 <= largest_mean(P, small, N) <= 2*rademacher(P, small, N)/sqrt(N) + eta",
    proof="Each |h| has mean at most η. Symmetrise the rest; one-sided contraction drops the absolute value at no "
    "cost.",
    reference="the symmetrisation inequality, and the contraction inequality of Ledoux and Talagrand",
)

lemma_3_3.printed.derive(
    [
        Let(K="F", V="best_net(P, F, m)", k="1", tau="L*(N/m)**(1/q)", unit="tau**2*m/N"),
        Have("N >= 1"),
        Have("tau > 0 and (L/tau)**q == m/N and unit == L**2*share", using=["q > 2", "L >= 1", "m >= 1", "N >= 1"]),
        Have("tau <= L*sqrt(N/m)", using=["q > 2", "L >= 1", "1 <= m <= N"]),
        Have("unit > 0"),
        net,
        Have(
            "mean_clip_gap(P, V, N, r, tau) <= 8/3*unit",
            by=[
                basics.fewer_moments.at(p="q"),
                thm3_1.variance.at(K="V"),
                Have("2*exp(m) <= exp(2*m)", using=["m >= 1"]),
                on_net.at(K="V", t="2*m", s="2*unit"),
            ],
        ),
        Let(cross="Phi/r*sqrt(N/m)"),
        Have(
            "mean_clip_gap(P, F, N, r, tau) <= 8/3*unit + 4*L*cross and cross >= 0",
            by=[
                basics.differences,
                increments.at(K="differences(F)"),
                Let(spread="largest_mean(P, ball(P, differences(F), eta), N) + eta"),
                Have("0 <= spread <= 2*Phi"),
                Have(
                    "2*tau/r*spread <= 4*L*cross and cross >= 0",
                    using=["0 <= spread <= 2*Phi", "0 < tau <= L*sqrt(N/m)", "r > 0", "1 <= m <= N"],
                ),
                off_net,
            ],
        ),
        Have("clip_loss(P, F, r, tau) <= unit", by=[thm3_1.loss]),
        thm3_1.variance,
        thm3_1.bousquet.at(t="m", s="3/2*unit"),
        thm3_1.clipping,
        Have("least_ratio(P, F, sample(P, N, 1), r) >= 1 - 55/6*unit - 8*L*cross"),
    ],
    too_tight={"c2": "9*L**2"},
    spare=["equivalent(P, differences(F), q, L)"],
)

# The paper's own route.
union = paper.claim(
    "lemma3_3.union",
    place=PRINTED,
    says="The union bound over exp(m) points works once Theorem 3.2 is taken at km with k ≥ 2/c₁.",
    reading="The text takes it at m, which suffices if its constant c₁ exceeds 1.",
    assume=["m >= 0", "c1*k >= 2"],
    claim="exp(m)*2*exp(-c1*k*m) <= 2*exp(-m)",
)

counts = paper.claim(
    "lemma3_3.counts",
    place=PRINTED,
    says="At the level t = 24LΦN/j, the bound on the share of large increments is at most j/N.",
    reading="Talagrand's inequality is taken with Bousquet's constants, and σ ≤ (Lη/t)^(q/2) ≤ LΦ/t.",
    assume=["L >= 1", "Phi > 0", "m >= 1", "2*m <= j <= N", "sigma <= L*Phi/t"],
    let={"t": "24*L*Phi*N/j"},
    spare=["Phi > 0"],
    claim="2*(2*Phi/t) + sigma*sqrt(2*m/N) + 4*m/(3*N) <= j/N",
    uses=[Have("0 <= sqrt(2*m/N) <= 1", using=["m >= 1", "2*m <= N"])],
)

telescoping = paper.claim(
    "lemma3_3.squares",
    place=PRINTED,
    says="The sum of 1/j² beyond 2m telescopes to at most 1/(2m).",
    assume=["j > 1"],
    claim="1/j**2 <= 1/(j - 1) - 1/j",
)

cross_term = paper.claim(
    "lemma3_3.cross_term",
    place=PRINTED,
    says="The cross term costs of order (Φ/r)√(N/m). Here v and u are the norms of the net part and the increments.",
    assume=["m > 0", "N > 0", "r > 0", "v <= a*sqrt(N)*r", "0 <= u <= b*Phi*N/sqrt(m)", "a >= 0"],
    spare=["m > 0"],
    claim="2*v*u/N <= 2*a*b*r**2*(Phi/r)*sqrt(N/m)",
    uses=[Have("v*u <= a*sqrt(N)*r*(b*Phi*N/sqrt(m))"), Have("sqrt(N/m) == sqrt(N)/sqrt(m)", using=["m > 0", "N > 0"])],
)

oscillation = paper.claim(
    "thm3_1.oscillation",
    place="proof of Theorem 3.1",
    says="With m = θN and the mesh that Sudakov's inequality gives, Φ/r is of order ζ/√θ.",
    assume=["r > 0", "N > 0", "0 < theta <= 1", "zeta >= 0", "c >= 0", "width <= zeta*sqrt(N)*r"],
    let={"Phi": "2*zeta*r + c*width/sqrt(theta*N)"},
    claim="Phi/r <= (2 + c)*zeta/sqrt(theta)",
    uses=[Have("sqrt(theta*N) == sqrt(theta)*sqrt(N)", using=["theta > 0", "N > 0"])],
)

eq3_3 = paper.claim(
    "eq3_3",
    place="(3.3)",
    says="The choice θ = ζ^γ₁ makes both terms of the loss equal to ζ^γ₂.",
    reading="The second term is illegible. It is ζ/θ, from Φ/r ≤ cζ/√θ.",
    assume=["q > 2", "zeta > 0"],
    let={**EXPONENTS, "theta": "zeta**gamma1"},
    claim="theta**(1 - 2/q) == zeta**gamma2 and zeta/theta == zeta**gamma2",
)
