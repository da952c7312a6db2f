"""The steps behind Theorem 3.2."""

from theory import Cases, Have, Integrate, Let, Pointwise, Unfold
from theory.papers.mendelson.definitions import paper
from theory.papers.mendelson.proofs import sec3
from theory.papers.mendelson.proofs.thm3_1 import clipped_sum
from theory.papers.mendelson.statements import theorem_3_2
from theory.papers.textbook import norms, truncation

PLACE = "proof of Theorem 3.2"
LEVEL = {"T": "tau*lp_norm(P, f, q)"}
ON_D, ON_Z = clipped_sum("f(D[i])"), clipped_sum("f(Z[i])")

KEPT = "sum(f(D[i])**2 for i in range(N) if abs(f(D[i])) <= T and {} == 0)"
DROPPED, ABOVE = "sum(1 for i in range(N) if J[i] != 0)", "sum(1 for i in range(N) if abs(f(D[i])) > T)"
LEAST = f"inf({KEPT.format('J[i]')} for J in families(reals) if {DROPPED} <= k)"

trimming = paper.claim(
    "thm3_2.trimming",
    place=PLACE,
    says="Each term left out of the clipped sum is at most T².",
    assume=["N >= 1", "k >= 0"],
    claim=f"{ON_D} - (count_above(D, N, f, T) + k)*T**2 <= N*trimmed_square(D, N, f, T, k) <= {ON_D}",
    uses=[
        Let(none="[0 for i in integers]"),
        Have("sum(1 for i in range(N) if none[i] != 0) <= k"),
        Pointwise(
            f"{LEAST} >= {ON_D} - ({ABOVE} + k)*T**2",
            at=["none"],
            by=[
                Pointwise(f"{KEPT.format('J[i]')} >= {ON_D} - T**2*{ABOVE} - T**2*{DROPPED}"),
                Have(f"T**2*{DROPPED} <= T**2*k", using=[f"{DROPPED} <= k"]),
            ],
        ),
        Have(f"{LEAST} <= {KEPT.format('none[i]')}", at=["none"]),
        Pointwise(f"{KEPT.format('none[i]')} <= {ON_D}"),
        Have(f"N*trimmed_square(D, N, f, T, k) == {LEAST}", by=[Unfold("trimmed_square")]),
        Have(f"count_above(D, N, f, T) == {ABOVE}", by=[Unfold("count_above")]),
    ],
)

SETTING = ["iid(Z, N, P)", "N >= 1", "defined(lp_norm(P, f, q))", "m > 0", "tau > 0", "tau**q == N/m"]

outliers = paper.claim(
    "thm3_2.outliers",
    place=PLACE,
    says="By Markov's inequality at most m points are expected above T, and there are rarely more than 4m.",
    assume=[*SETTING, "q > 0"],
    spare=["N >= 1", "m > 0"],
    let=LEVEL,
    claim="count_above(Z, N, f, T) <= 4*m",
    failure="exp(-2*m)",
    uses=[
        sec3.same_norm,
        norms.markov.at(X="f(P)", B="lp_norm(P, f, q)"),
        Let(p="Pr(abs(f(P)) > T)"),
        Have("N*p <= m", using=["p <= 1/tau**q", "tau**q == N/m", "N >= 1", "m > 0", "tau > 0"]),
        truncation.few.at(n="N", A="{x for x in vectors if abs(f(x)) > T}"),
        Unfold("count_above"),
    ],
)

clipped = paper.claim(
    "thm3_2.clipped",
    place=PLACE,
    says="By Bernstein's inequality the sum of the clipped squares is within a few times mT² of N‖f‖².",
    assume=[*SETTING, "2 <= q <= 4", "defined(l2(P, f))"],
    spare=["N >= 1", "m > 0"],
    let=LEVEL,
    claim=f"N*l2(P, f)**2 - 4*m*T**2 <= {ON_Z} <= N*l2(P, f)**2 + 3*m*T**2",
    failure="2*exp(-2*m)",
    uses=[
        sec3.same_norm,
        sec3.second_moment,
        Let(B="lp_norm(P, f, q)", p="m/N"),
        norms.moment.at(X="f(P)"),
        Cases(
            "B > 0",
            then=[
                Have("T > 0 and p > 0 and N*p == m", using=["B > 0", "tau > 0", "m > 0", "N >= 1"]),
                Have("T**q == tau**q*B**q", using=["B > 0", "tau > 0"]),
                Have(
                    "B**q == p*T**q",
                    using=["T**q == tau**q*B**q", "tau**q == N/m", "N >= 1", "m > 0", "B > 0", "tau > 0"],
                ),
                truncation.squares_above.at(n="N"),
                truncation.squares_below.at(n="N"),
            ],
            otherwise=[
                norms.lyapunov.at(X="f(P)", p=2),
                Have("T == 0 and l2(P, f) == 0"),
                Pointwise(f"{ON_Z} == 0"),
            ],
        ),
    ],
)

exponents = paper.claim(
    "thm3_2.exponents",
    place=PLACE,
    says="At the deviation (m/N)^(1 - 2/q), for a variable of L_q norm 1, both exponents of Bernstein's inequality are "
    "m.",
    assume=["q > 0", "m > 0", "N > 0"],
    let={"u": "(m/N)**(1 - 2/q)"},
    claim="N*u**2/(N/m)**(4/q - 1) == m and N*u/(N/m)**(2/q) == m",
)

printed_tail = paper.claim(
    "thm3_2.printed_tail",
    place=PLACE,
    says="The paper's bound on the tail beyond T, for a variable of L_q norm 1, has the constant q/(q - 2).",
    assume=["q > 2", "T > 0"],
    let={"beyond": "integral(2*t**(1 - q), t, T, inf)"},
    claim="T**(2 - q) + beyond == q/(q - 2)*T**(2 - q)",
    uses=[Integrate("beyond", antiderivative="-2*t**(2 - q)/(q - 2)", decay=("2/(q - 2)", "q - 2"), variable="t")],
)

theorem_3_2.printed.derive(
    [
        Have("N >= 1"),
        Have("tau > 0 and tau**q == N/m and tau**2*m/N == (m/N)**(1 - 2/q)", using=["q > 2", "m >= 1", "N >= 1"]),
        Have("defined(lp_norm(P, f, q))", by=[Unfold("lp_norm", "in_L")]),
        sec3.same_norm,
        norms.lyapunov.at(X="f(P)", p=2),
        norms.mean_square.at(X="f(P)"),
        Have("defined(l2(P, f))", by=[Unfold("l2")]),
        Have("T >= 0"),
        Have("N*error == m*T**2", using=["tau**2*m/N == (m/N)**(1 - 2/q)", "N >= 1", "m >= 1"]),
        Have("exp(-2*m) + 2*exp(-2*m) <= 2*exp(-m)", using=["m >= 1"]),
        outliers,
        clipped,
        trimming.at(D="Z", k="4*m"),
        trimming.at(D="Z", k=0),
        Let(least="trimmed_square(Z, N, f, T, 4*m)", most="trimmed_square(Z, N, f, T, 0)"),
        Have("(count_above(Z, N, f, T) + 4*m)*T**2 <= 8*m*T**2", using=["count_above(Z, N, f, T) <= 4*m"]),
        Have("N*least >= N*l2(P, f)**2 - 12*(N*error) and N*most <= N*l2(P, f)**2 + 3*(N*error)"),
        Have("least >= l2(P, f)**2 - 12*error", using=["N*least >= N*l2(P, f)**2 - 12*(N*error)", "N >= 1"]),
        Have("most <= l2(P, f)**2 + 3*error", using=["N*most <= N*l2(P, f)**2 + 3*(N*error)", "N >= 1"]),
    ],
    too_tight={"c3": "11.9", "c4": "2.9"},
)
