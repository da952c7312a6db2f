"""The repairs of Theorem 4.1 and Corollary 1.12.

The procedure runs with r_U = 0, so it need not know the noise level. The dictionary is finite, so union bounds give
the events A, with no fixed point and no use of Theorem 4.2. The second centre w* depends on the first sample, but it
is near f*, and the event A holds at all such centres at once.
"""

from theory import Have, Let, Pointwise, Unfold, Unlikely
from theory.papers.mendelson.definitions import FSTAR, IN_L2, TWO_SAMPLES, U, paper, procedure
from theory.papers.mendelson.proofs import basics, counting, event, finite, risks, setting, subgaussian
from theory.papers.mendelson.proofs import thm4_1_centres as centres
from theory.papers.mendelson.proofs.finite import PLACE
from theory.papers.mendelson.statements import corollary_1_12, theorem_2_5, theorem_4_1
from theory.papers.mendelson.statements.theorem_4_1 import C1, C2, FACTOR, RATE, SETTING
from theory.papers.textbook import norms

FIRST_STAGE = {**U, **FSTAR, "fhat": "erm(D1, N, Y, F)"}
DICTIONARY = [IN_L2, "at_most(F, M)", "defined(fstar)"]
IN_U = [risks.best_in.at(K="F"), basics.members_are_midpoints.at(K="F", f="fstar"), basics.on_midpoints.at(K="F")]


def _squares(f: str, g: str) -> str:
    return f"sum(({f}(D1[i]) - {g}(D1[i]))**2 for i in range(N))"


first_choice = paper.claim(
    "thm4_1.first_choice",
    place=PLACE,
    says="If the residuals of f* are not large on the first sample, the empirical minimiser has a small risk.",
    assume=[
        *(IN_L2, "N >= 1", "defined(fhat)", "risk(P, Y, fstar) <= sigma**2", "c >= 8/9"),
        f"{_squares('fstar', 'Y')} <= 2*N*sigma**2",
        "squares_above(P, differences(U), D1, N, 0, c)",
    ],
    let=FIRST_STAGE,
    claim="risk(P, Y, fhat) <= 20*sigma**2",
    uses=[
        *IN_U,
        risks.erm_in.at(D="D1", K="F"),
        basics.members_are_midpoints.at(K="F", f="fhat"),
        risks.erm_least.at(D="D1", K="F", f="fstar"),
        Let(x=_squares("fhat", "Y"), y=_squares("fstar", "Y"), z=_squares("fhat", "fstar"), d="dist(P, fhat, fstar)"),
        Have("x/N <= y/N", by=[Unfold("emp_risk")]),
        Pointwise("z <= 2*x + 2*y"),
        risks.distance.at(K="U", f="fhat", g="fstar"),
        event.isometry.at(D="D1", f="fhat", g="fstar", r=0),
        Have("z/N >= c*d**2", by=[Unfold("emp_square")]),
        Have(
            "d**2 <= 9*sigma**2",
            using=["z/N >= c*d**2", "z <= 2*x + 2*y", "x/N <= y/N", "y <= 2*N*sigma**2", "c >= 8/9", "N >= 1"],
        ),
        risks.risk.at(K="U", f="fhat"),
        risks.risk.at(K="U", f="fstar"),
        Pointwise("E((fhat(P) - Y(P))**2) <= 2*E((fhat(P) - fstar(P))**2) + 2*E((fstar(P) - Y(P))**2)"),
    ],
)

any_radius = paper.claim(
    "thm4_1.any_radius",
    place=PLACE,
    says="A bound on all the squares holds beyond any radius.",
    assume=["squares_above(P, K, D, N, 0, c)", "r >= 0"],
    claim="squares_above(P, K, D, N, r, c)",
    uses=[Unfold("squares_above")],
)


def _near(sample: str) -> str:
    within = f"multiplier_within(P, Y, F, {sample}, N, u0, r, rho)"
    return f"all(implies(dist(P, u0, fstar) <= 6*sigma, {within}) for u0 in U)"


RHO = "1/(576*L**4)"
EXCESS = "risk(P, Y, wtilde) - risk(P, Y, fstar)"

on_events = paper.claim(
    "thm4_1.on_events",
    place=PLACE,
    says="On these events w* is near f*, so the form of Theorem 2.5 without r_U applies.",
    assume=[
        *DICTIONARY,
        *("1 <= ell <= N", "L >= 1", "r > 0", "sigma > 0", "risk(P, Y, fstar) <= sigma**2"),
        f"{_squares('fstar', 'Y')} <= 2*N*sigma**2",
        "squares_above(P, differences(U), D1, N, 0, 1 - rho)",
        "squares_above(P, differences(U), D2, N, r, 1 - rho)",
        "medians_above(P, differences(U), D1, N, ell, r, 1/(8*L**2))",
        "medians_below(P, differences(U), D1, N, ell, r, 9/8)",
        _near("D1"),
        _near("D2"),
    ],
    spare=["defined(fstar)"],
    let={**FIRST_STAGE, "rho": RHO, **procedure("0", "1/3")},
    claim=f"{EXCESS} <= 2.01*r**2",
    uses=[
        *IN_U,
        Have("0 < rho <= 1/576 and 1/3*(1/(8*L**2))**2 >= 3*rho", using=["L >= 1"]),
        finite.runs.at(u="fstar", s=0, kappa="1/3"),
        first_choice.at(c="1 - rho"),
        risks.through_target.at(K="U", f="wstar", g="fstar"),
        Have("dist(P, wstar, fstar)**2 <= 36*sigma**2"),
        Have("dist(P, wstar, fstar) <= 6*sigma", using=["dist(P, wstar, fstar)**2 <= 36*sigma**2", "sigma > 0"]),
        risks.through_target.at(K="U", f="fstar", g="fstar"),
        Have("dist(P, fstar, fstar)**2 <= 36*sigma**2"),
        Have("dist(P, fstar, fstar) <= 6*sigma", using=["dist(P, fstar, fstar)**2 <= 36*sigma**2", "sigma > 0"]),
        Have("multiplier_within(P, Y, F, D1, N, fstar, r, rho)", at=["fstar"]),
        Have("multiplier_within(P, Y, F, D2, N, wstar, r, rho)", at=["wstar"]),
        any_radius.at(K="differences(U)", D="D1", c="1 - rho"),
        theorem_2_5.sharp_adaptive.at(kappa="1/3", alpha="1/(8*L**2)", beta="9/8"),
    ],
)

SIZE = ["M >= 2", "0 < delta < 1", "L >= 1", f"N >= {C2}*(log(M) + log(2/delta))"]
EXPONENT = "4*(log(M) + log(2/delta))"

sample_size = paper.claim(
    "thm4_1.sample_size",
    place=PLACE,
    says="A sample of order log M + log(2/δ) points fills the blocks and pays for the union bounds.",
    assume=SIZE,
    spare=["0 < delta"],
    let={"y": EXPONENT, "rho": RHO, "ell": SETTING["ell"]},
    claim="0 < y <= N and 1 <= ell <= N and ell >= 256*L**4 and N >= 16*ell*y and N*rho**2 >= 33*L**4*y"
    " and 0 < rho <= 1 and M**4*exp(-y) <= delta/16 and y <= 12*log(2/delta)*log(M)",
    uses=[
        Let(a="log(M)", b="log(2/delta)", k="L**4"),
        Have("a >= 2/3 and b >= 2/3 and k >= 1"),
        Have("y >= 1 and y <= 12*b*a", using=["a >= 2/3", "b >= 2/3"]),
        Have("N >= 12*10**6*k**3*y"),
        Have("N >= 12*10**6*k*y", using=["N >= 12*10**6*k**3*y", "k >= 1", "y >= 1"]),
        Have("256*k <= ell <= 257*k", using=["k >= 1"]),
        Have(
            "y <= N and ell <= N and N >= 16*ell*y",
            using=["N >= 12*10**6*k*y", "k >= 1", "y >= 1", "256*k <= ell <= 257*k"],
        ),
        Have("N/(576*k)**2 >= 33*k*y", using=["N >= 12*10**6*k**3*y", "k >= 1", "y >= 1"]),
        Have("M**4*exp(-y) == (delta/2)**4", using=["M >= 2", "delta > 0"]),
    ],
)

radius = paper.claim(
    "thm4_1.radius",
    place=PLACE,
    says="The radius that the multiplier part of A needs has a square of the order of the printed bound.",
    assume=["q > 2", "L >= 1", "N >= 1", "b > 0", "power > 0", "0 < y <= 12*logarithms"],
    let={
        "rho": RHO,
        "theta": "sqrt(y/N)",
        "sigma": "3*b*sqrt(power)",
        "r": "62*theta*(33*L*sqrt(q)*sigma)*(3*L*sqrt(q/(q - 2)))/rho",
    },
    claim=f"r > 0 and 2.01*r**2 <= {C1}*power*logarithms*b**2/N",
    uses=[
        Let(k="L**12*q**2/(q - 2)*power*b**2/N"),
        Have("k > 0"),
        Have("r**2 == (62*33*3*3*576)**2*k*y"),
    ],
)

rarely = paper.claim(
    "thm4_1.rarely",
    place=PLACE,
    says="By Markov's inequality, the residuals are rarely beyond 3δ^(-1/q) times the noise level.",
    assume=["q > 2", "delta > 0", "0 <= xi <= b", "b > 0"],
    claim="xi**q <= delta/9*(3*b*sqrt(delta**(-2/q)))**q",
    uses=[
        Have("(3*b*sqrt(delta**(-2/q)))**q == 3**q*b**q/delta", using=["q > 2", "delta > 0", "b > 0"]),
        Have("xi**q <= b**q and 3**q >= 9 and b**q > 0"),
    ],
)

SUBGAUSSIAN = [*DICTIONARY, "subgaussian(P, differences(U), L)", "q > 2", TWO_SAMPLES, *SIZE]
RUN = finite.runs.at(u="fstar", s=0, kappa="1/3", D1="Z", D2="Z2")

known_level = paper.claim(
    "thm4_1.any_level",
    place=PLACE,
    says="The bound holds with any positive number b above the noise level in its place.",
    assume=[*SUBGAUSSIAN, "noise(P, Y, fstar, q) <= b", "b > 0"],
    spare=["defined(fstar)", "0 < delta"],
    let=SETTING,
    claim=f"{EXCESS} <= {C1}*{FACTOR}*b**2",
    failure="delta",
    uses=[
        Have("iid(Z, N, P) and iid(Z2, N, P)", by=[Unfold("two_samples")]),
        *IN_U[:2],
        counting.sizes,
        Let(y=EXPONENT, rho=RHO, power="delta**(-2/q)", theta="sqrt(y/N)", sigma="3*b*sqrt(power)"),
        Let(r="62*theta*(33*L*sqrt(q)*sigma)*(3*L*sqrt(q/(q - 2)))/rho", xi="noise(P, Y, fstar, q)"),
        sample_size,
        Have("power >= 1", using=["0 < delta < 1", "q > 2"]),
        radius.at(logarithms="log(2/delta)*log(M)"),
        Have("0 < theta <= 1 and N*theta**2 == y", using=["0 < y <= N"]),
        Have("sigma >= b", using=["power >= 1", "b > 0"]),
        centres.residual.at(u="fstar", s="sigma"),
        rarely,
        RUN,
        subgaussian.squares.at(K="differences(U)", M="(M**2)**2", r=0),
        subgaussian.squares.at(K="differences(U)", M="(M**2)**2", Z="Z2"),
        subgaussian.all_medians.at(K="differences(U)", M="(M**2)**2"),
        centres.multiplier.at(v="fstar", p="delta/9"),
        centres.multiplier.at(v="fstar", p="delta/9", Z="Z2"),
        on_events.at(D1="Z", D2="Z2"),
    ],
)

above = paper.claim(
    "thm4_1.above",
    place=PLACE,
    says="So the excess risk rarely exceeds any number above the printed bound.",
    assume=[*SUBGAUSSIAN, f"t > {C1}*{RATE}"],
    spare=["defined(fstar)", "0 < delta"],
    let=SETTING,
    claim=f"Pr({EXCESS} > t) <= delta",
    uses=[
        Let(y=EXPONENT, xi="noise(P, Y, fstar, q)", k=f"{C1}*{FACTOR}", b="sqrt(t/k)"),
        sample_size,
        Have("log(M) > 0 and log(2/delta) > 0 and delta**(-2/q) > 0"),
        Have("k > 0", using=["log(M) > 0", "log(2/delta) > 0", "delta**(-2/q) > 0", "N >= 1", "L >= 1", "q > 2"]),
        Have("t > k*xi**2"),
        Have("b > 0 and xi <= b and k*b**2 == t", using=["k > 0", "t > k*xi**2"]),
        *IN_U[:1],
        risks.risk.at(K="F", f="fstar"),
        RUN,
        Unlikely(f"Pr({EXCESS} > t) <= delta", by=[known_level]),
    ],
)

on_differences = paper.claim(
    "thm4_1.on_differences",
    place=PLACE,
    says="The repaired Theorem 4.1 needs only that U - U is subgaussian and that the noise level at f* is finite.",
    assume=[*SUBGAUSSIAN, "defined(noise(P, Y, fstar, q))"],
    spare=["defined(fstar)", "0 < delta"],
    let=SETTING,
    claim=f"{EXCESS} <= {C1}*{RATE}",
    failure="delta",
    uses=[
        sample_size,
        *IN_U[:1],
        risks.risk.at(K="F", f="fstar"),
        RUN,
        Have(f"all(Pr({EXCESS} > t) <= delta for t in interval({C1}*{RATE}, inf))", by=[above]),
        norms.continuity.at(X=EXCESS, s=f"{C1}*{RATE}", p="delta"),
    ],
)

from_span = paper.claim(
    "thm4_1.from_span",
    place="proof of Theorem 4.1",
    says="If the span of F is subgaussian then so is U - U, and f* - Y has each moment that Y has.",
    assume=["subgaussian(P, span(F), L)", *theorem_4_1.NOISE],
    let={**U, **FSTAR},
    claim="subgaussian(P, differences(U), L) and defined(noise(P, Y, fstar, q))",
    uses=[
        subgaussian.from_span,
        subgaussian.subclass.at(V="differences(U)", K="span(F)"),
        risks.best_in.at(K="F"),
        basics.inclusion.at(f="fstar", V="F", K="span(F)"),
        subgaussian.norm.at(K="span(F)", f="fstar", p="q"),
        Have("defined(lp(-Y(P), q))", by=[Unfold("lp", "in_L")]),
        norms.minkowski.at(X="fstar(P)", Y="-Y(P)"),
        norms.power.at(X="fstar(P) + -Y(P)"),
        Have("integrable(abs(fstar(P) - Y(P))**q)"),
        Unfold("noise", "lp_norm"),
    ],
)

theorem_4_1.repaired.derive([from_span, on_differences], spare=["0 < delta"])

corollary_1_12.repaired.derive(
    [
        setting.hull,
        basics.star_differences.at(K="differences(H)"),
        subgaussian.subclass.at(V="differences(H)", K="differences(differences(H))"),
        subgaussian.subclass.at(V="H", K="differences(H)"),
        subgaussian.subclass.at(V="differences(U)", K="H"),
        Let(a="log(M)", b="log(2/delta)", k=C2),
        Have("a >= 2/3 and b > 0 and k > 0"),
        Have("N >= k*(a + b)", using=["N >= k*(1 + 3/2*b)*a", "a >= 2/3", "b > 0", "k > 0"]),
        on_differences,
    ],
    spare=["defined(fstar)"],
)
