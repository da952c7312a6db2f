"""The steps behind Theorem 3.2. Z is the law of f(X)."""

from theory import Have, Integrate, Let
from theory.papers.mendelson.definitions import paper
from theory.papers.mendelson.statements import theorem_3_2
from theory.papers.mendelson.statements.theorem_3_2 import LEVEL

PLACE = "proof of Theorem 3.2"
MOMENT = ["in_L(Z, q)", "tau > 0"]

nonnegative = paper.argued(
    "basic.norm",
    place="used without comment",
    says="A norm is not negative.",
    claim="norm(Z, q) >= 0",
    proof="By definition.",
)

markov = paper.cited(
    "markov",
    place=PLACE,
    says="A variable rarely exceeds a multiple of its norm.",
    assume=[*MOMENT, "q >= 1"],
    let=LEVEL,
    claim="chance_above(Z, T) <= 1/tau**q",
    reference="Markov's inequality for |Z|^q",
)

binomial = paper.cited(
    "binomial_upper_tail",
    place=PLACE,
    says="A count with mean at most m exceeds um with probability at most (e/u)^(um).",
    assume=["N >= 1", "m > 0", "N*chance_above(Z, T) <= m", "u >= 1"],
    integers=["N"],
    claim="count_above(Z, N, T) <= u*m",
    failure="exp(u*m*(1 - log(u)))",
    reference="Chernoff's bound",
)

bernstein = paper.cited(
    "bernstein",
    place=PLACE,
    says="A mean of bounded terms is near its expectation.",
    assume=["N >= 1", "T >= 0", "t > 0", "s >= 0", "2*clipped_moment(Z, T, 4)*t/N <= s**2"],
    integers=["N"],
    claim="abs(clipped_square(Z, N, T) - clipped_moment(Z, T, 2)) <= s + T**2*t/(3*N)",
    failure="2*exp(-t)",
    reference="Bernstein's inequality; the paper's [26]",
)

tail = paper.argued(
    "thm3_2.tail",
    place=PLACE,
    says="Clipping takes little from the second moment. The paper has a further factor q/(q - 2).",
    assume=[*MOMENT, "q >= 2"],
    let=LEVEL,
    claim="0 <= norm(Z, 2)**2 - clipped_moment(Z, T, 2) <= T**2/tau**q",
    proof="Where |Z| > T, Z² ≤ |Z|^q T^(2 - q). Take expectations.",
)

fourth = paper.argued(
    "thm3_2.fourth_moment",
    place=PLACE,
    says="The clipped variable has a small fourth moment.",
    assume=[*MOMENT, "2 <= q <= 4"],
    let=LEVEL,
    claim="clipped_moment(Z, T, 4) <= T**4/tau**q",
    proof="min(|Z|, T)⁴ ≤ |Z|^q T^(4 - q). Take expectations.",
)

trimming = paper.argued(
    "thm3_2.trimming",
    place=PLACE,
    says="Each term left out of the clipped sum is at most T².",
    assume=["N >= 1", "T >= 0", "k >= 0"],
    integers=["N", "k"],
    claim="0 <= clipped_square(Z, N, T) - trimmed_square(Z, N, T, k) <= (count_above(Z, N, T) + k)*T**2/N",
    proof="The trimmed sum leaves out the clipped terms and at most k others.",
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
        nonnegative,
        Have("T >= 0"),
        Have("error == T**2*m/N", using=["tau**2*m/N == (m/N)**(1 - 2/q)", "N >= 1", "m >= 1"]),
        Have("N*chance_above(Z, T) <= m", by=[markov]),
        Have("0 <= norm(Z, 2)**2 - clipped_moment(Z, T, 2) <= error", by=[tail]),
        Have("clipped_moment(Z, T, 4) <= T**4*m/N", by=[fourth]),
        Have("exp(8*m*(1 - log(8))) + 2*exp(-(2*m)) <= 2*exp(-m)", using=["m >= 1"]),
        binomial.at(u=8),
        bernstein.at(t="2*m", s="2*T**2*m/N"),
        Let(clipped="clipped_square(Z, N, T)", outliers="count_above(Z, N, T)"),
        Have("abs(clipped - clipped_moment(Z, T, 2)) <= 8/3*error"),
        Have("(outliers + 4*m)*T**2/N <= 12*error", using=["outliers <= 8*m", "error == T**2*m/N", "N >= 1"]),
        trimming.at(k="4*m"),
        trimming.at(k=0),
        Have(
            "clipped - trimmed_square(Z, N, T, 4*m) <= 12*error",
            using=[
                "(outliers + 4*m)*T**2/N <= 12*error",
                "clipped - trimmed_square(Z, N, T, 4*m) <= (outliers + 4*m)*T**2/N",
                "N >= 1",
            ],
        ),
        Have(
            "trimmed_square(Z, N, T, 4*m) >= norm(Z, 2)**2 - c3*error"
            " and trimmed_square(Z, N, T, 0) <= norm(Z, 2)**2 + c4*error",
            using=[
                "0 <= norm(Z, 2)**2 - clipped_moment(Z, T, 2) <= error",
                "abs(clipped - clipped_moment(Z, T, 2)) <= 8/3*error",
                "clipped - trimmed_square(Z, N, T, 4*m) <= 12*error",
                "0 <= clipped - trimmed_square(Z, N, T, 0)",
            ],
        ),
    ],
    too_tight={"c3": "15.6", "c4": "2.6"},
)
