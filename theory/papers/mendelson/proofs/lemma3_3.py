"""The steps behind Lemma 3.3.

The lemma is derived with clipped squares in place of the paper's rearrangement of the increments. The arithmetic of
the paper's own route is checked at the end.
"""

from theory import Have, Let, Obtain, Pointwise, Unfold, Unlikely
from theory.papers.mendelson.definitions import SIGNED, paper
from theory.papers.mendelson.proofs import basics, sec3, thm3_1
from theory.papers.mendelson.proofs.thm3_1 import clipped_sum
from theory.papers.mendelson.statements import lemma_3_3
from theory.papers.mendelson.statements.theorem_3_1 import EXPONENTS
from theory.papers.textbook import moments, truncation

PLACE = "our proof of Lemma 3.3"
PRINTED = "proof of Lemma 3.3"
NET = {"net": "(vector -> real)[]"}
IN_THE_CLASS = "all(net[j] in F for j in range(M))"
COVER = "all(any(dist(P, f, net[j]) <= eta for j in range(M)) for f in F)"
SPHERE = "all(l2(P, f) == r for f in F)"
AT_A_CENTRE, FLOOR = clipped_sum("net[j](Z[i])"), "N*r**2 - 4*m*T**2"

LEVEL = ["iid(Z, N, P)", "N >= 1", "m > 0", "r > 0", "tau > 0", "2 <= q <= 4", "L >= 1", "(L/tau)**q == m/N"]

one_centre = paper.claim(
    "lemma3_3.one_centre",
    place=PLACE,
    says="By Bernstein's inequality, the clipped squares of one member are rarely small.",
    assume=[*LEVEL, "equivalent(P, F, q, L)", "f in F", "l2(P, f) == r"],
    spare=["N >= 1", "m > 0"],
    let={"T": "tau*r"},
    claim=f"Pr({clipped_sum('f(Z[i])')} < {FLOOR}) <= exp(-2*m)",
    uses=[
        Let(p="(L/tau)**q"),
        Have("p > 0 and T > 0 and N*p == m"),
        sec3.moment.at(K="F"),
        sec3.second_moment,
        Unlikely(f"Pr({clipped_sum('f(Z[i])')} < {FLOOR}) <= exp(-2*m)", by=[truncation.squares_above.at(n="N")]),
    ],
)

on_net = paper.claim(
    "lemma3_3.on_net",
    place=PLACE,
    says="By a union bound, those of exp(m) members are all large.",
    given=NET,
    assume=[*LEVEL, SPHERE, "equivalent(P, F, q, L)", "1 <= M <= exp(m)", IN_THE_CLASS],
    spare=["N >= 1", "m > 0"],
    let={"T": "tau*r"},
    claim=f"all({AT_A_CENTRE} >= {FLOOR} for j in range(M))",
    failure="exp(-m)",
    uses=[
        Have(
            f"all(Pr({AT_A_CENTRE} < {FLOOR}) <= exp(-2*m) for j in range(M))",
            by=[Have("net[j] in F"), Have("l2(P, net[j]) == r", at=["net[j]"]), one_centre.at(f="net[j]")],
        ),
        moments.union.at(A=f"[{AT_A_CENTRE} < {FLOOR} for j in integers]", a=0, b="M"),
        Pointwise(f"sum(Pr({AT_A_CENTRE} < {FLOOR}) for j in range(M)) <= sum(exp(-2*m) for j in range(M))"),
        Have("sum(exp(-2*m) for j in range(M)) == M*exp(-2*m)", using=["M >= 1"]),
        Have("M*exp(-2*m) <= exp(-m)", using=["M <= exp(m)"]),
        Pointwise(
            f"E(1 if not all({AT_A_CENTRE} >= {FLOOR} for j in range(M)) else 0)"
            f" <= E(1 if any({AT_A_CENTRE} < {FLOOR} for j in range(M)) else 0)"
        ),
    ],
)


def cut_sum(value: str) -> str:
    return f"sum(min(abs({value}), T) for i in range(N))"


CUT = "min(abs(w(P)), T)"

increments = paper.claim(
    "lemma3_3.increments",
    place=PLACE,
    says="By contraction and Bousquet's inequality, the members of norm at most η have small sums, once cut at T.",
    assume=[SIGNED, "0 < m <= N", "T > 0", "rademacher_mean(Z, eps, N, W) <= B"],
    let={"W": "ball(P, K, eta)"},
    claim=f"B >= 0 and eta >= 0 and all({cut_sum('w(Z[i])')} <= 4*(B*sqrt(N) + N*eta) + 4*T*m/3 for w in W)",
    failure="exp(-m)",
    uses=[
        sec3.signed,
        sec3.one_sided.at(K="W"),
        Obtain("any(u in W for u in functions(vectors, reals))"),
        Have("eta >= 0", by=[sec3.in_ball.at(f="u", r="eta"), sec3.second_moment.at(f="u")]),
        Have(
            f"all(E({CUT}**2) <= eta**2 and E({CUT}) <= eta for w in W)",
            by=[
                sec3.in_ball.at(f="w", r="eta"),
                sec3.second_moment.at(f="w"),
                Have(f"0 <= {CUT} <= T and {CUT}**2 <= w(P)**2", using=["T > 0"]),
                Pointwise(f"E({CUT}**2) <= E(w(P)**2)"),
                moments.variance_sign.at(X=CUT),
                Have(f"E({CUT}**2) <= eta**2"),
                Have(f"E({CUT}) <= eta", using=[f"E({CUT})**2 <= eta**2", "eta >= 0"]),
            ],
        ),
        Have("2*N*eta**2*m <= (3*N*eta)**2", using=["0 < m <= N"]),
        truncation.uniform.at(
            n="N",
            F="W",
            phi="[min(abs(y), T) for y in reals]",
            **{"a": "0", "b": "T", "L": "1", "R": "B*sqrt(N)", "v": "eta**2", "x": "m", "s": "3*N*eta"},
        ),
        Have(
            f"all({cut_sum('w(Z[i])')} <= 4*(B*sqrt(N) + N*eta) + 4*T*m/3 for w in W)",
            by=[Have(f"E({CUT}) <= eta"), Have(f"N*E({CUT}) <= N*eta", using=[f"E({CUT}) <= eta", "N >= 1"])],
        ),
    ],
)

step = paper.claim(
    "lemma3_3.step",
    place=PLACE,
    says="A square is at least a clipped square near it, less 2T times their distance, cut at T.",
    claim="x**2 >= min(y**2, T**2) - 2*T*min(abs(x - y), T)",
)

off_net = paper.claim(
    "lemma3_3.off_net",
    place=PLACE,
    says="So large clipped squares on a net, and small increments, make all squares large.",
    given=NET,
    assume=[
        *("N >= 1", "T > 0", SPHERE, IN_THE_CLASS, COVER),
        f"all({clipped_sum('net[j](D[i])')} >= A for j in range(M))",
        f"all({cut_sum('w(D[i])')} <= B for w in ball(P, differences(F), eta))",
        "N*c*r**2 <= A - 2*T*B",
    ],
    claim="squares_above(P, F, D, N, r, c)",
    uses=[
        Have(
            "all(emp_square(D, N, f) >= c*l2(P, f)**2 for f in F)",
            by=[
                Obtain("any(dist(P, f, net[j]) <= eta for j in range(M))"),
                Have("net[j] in F"),
                basics.difference_in.at(K="F", g="net[j]"),
                Have("l2(P, f - net[j]) <= eta", by=[Unfold("dist")], using=["dist(P, f, net[j]) <= eta"]),
                sec3.into_ball.at(K="differences(F)", f="f - net[j]", r="eta"),
                Let(x=cut_sum("f(D[i]) - net[j](D[i])"), y=clipped_sum("net[j](D[i])")),
                Let(z="sum(f(D[i])**2 for i in range(N))"),
                Have("x <= B", at=["f - net[j]"]),
                Have("y >= A"),
                Pointwise("z >= y - 2*T*x", by=[step.at(x="f(D[i])", y="net[j](D[i])")]),
                Have(
                    "z/N >= c*r**2",
                    using=["z >= y - 2*T*x", "x <= B", "y >= A", "T > 0", "N >= 1", "N*c*r**2 <= A - 2*T*B"],
                ),
                Have("l2(P, f) == r"),
                Unfold("emp_square"),
            ],
        ),
        Unfold("squares_above"),
    ],
)

losses = paper.claim(
    "lemma3_3.losses",
    place=PLACE,
    says="At the level τ = L(N/m)^(1/q), the losses on and off the net are those of the lemma.",
    assume=["N >= 1", "r > 0", "L >= 1", "Phi >= 0", "share >= 0", "tau**2*m == N*L**2*share", "0 < tau <= L*root"],
    let={"T": "tau*r"},
    claim="N*(1 - 8*L**2*(share + Phi/r*root))*r**2 <= N*r**2 - 4*m*T**2 - 2*T*(4*N*Phi + 4*T*m/3)",
    uses=[
        Have("tau <= L**2*root", using=["L >= 1", "0 < tau <= L*root"]),
        Have("tau*(N*r*Phi) <= L**2*root*(N*r*Phi)", using=["tau <= L**2*root", "N >= 1", "r > 0", "Phi >= 0"]),
        Have("m*T**2 == N*L**2*share*r**2 and N*L**2*share*r**2 >= 0"),
    ],
)

lemma_3_3.printed.derive(
    [
        Let(tau="L*(N/m)**(1/q)", T="tau*r", B="rademacher_mean(Z, eps, N, ball(P, differences(F), eta))"),
        Have("N >= 1"),
        Have(
            "tau > 0 and (L/tau)**q == m/N and tau**2*m == N*L**2*share and share >= 0",
            using=["q > 2", "L >= 1", "m >= 1", "N >= 1"],
        ),
        Have("tau <= L*sqrt(N/m)", using=["q > 2", "L >= 1", "1 <= m <= N"]),
        Have("all(l2(P, f) <= r for f in F)"),
        Have("defined(ball(P, F, r))", by=[Unfold("ball")]),
        thm3_1.is_defined.at(K="F", D="Z", c="1 - c2*(share + Phi/r*sqrt(N/m))"),
        sec3.signed,
        Obtain(
            f"any(M <= exp(m) and {IN_THE_CLASS} and {COVER}"
            " for M in range(1, inf) for net in families(functions(vectors, reals)))",
            by=[Unfold("covered")],
        ),
        on_net,
        increments.at(K="differences(F)"),
        Have("4*(B*sqrt(N) + N*eta) == 4*N*Phi", using=["N >= 1"]),
        losses.at(root="sqrt(N/m)"),
        off_net.at(D="Z", A=FLOOR, B="4*(B*sqrt(N) + N*eta) + 4*T*m/3", c="1 - c2*(share + Phi/r*sqrt(N/m))"),
    ],
    too_tight={"c2": "7*L**2"},
    spare=["equivalent(P, differences(F), q, L)", "defined(ball(P, differences(F), eta))", "defined(1/sqrt(N))"],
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
    says="The cross term costs of order (Φ/r)√(N/m). Here x and y are the norms of the net part and the increments.",
    assume=["m > 0", "N > 0", "r > 0", "x <= a*sqrt(N)*r", "0 <= y <= b*Phi*N/sqrt(m)", "a >= 0"],
    spare=["m > 0"],
    claim="2*x*y/N <= 2*a*b*r**2*(Phi/r)*sqrt(N/m)",
    uses=[Have("x*y <= a*sqrt(N)*r*(b*Phi*N/sqrt(m))"), Have("sqrt(N/m) == sqrt(N)/sqrt(m)", using=["m > 0", "N > 0"])],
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
