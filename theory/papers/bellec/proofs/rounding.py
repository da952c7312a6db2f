"""The arithmetic of the lattice in `envelope.py`: rounding one weight, and adding up what its values cost."""

from theory import Have, Induction, Let
from theory.papers.bellec.proofs.hulls import fact

PLACE = {"place": "sharper results"}

chord = fact(
    "lattice.chord",
    "The exponential lies below its chords.",
    assume=["0 <= p <= 1"],
    claim="exp((1 - p)*x + p*y) <= (1 - p)*exp(x) + p*exp(y)",
    uses=[
        Let(m="(1 - p)*x + p*y", F="exp(m)", G="exp(x)", H="exp(y)"),
        Have("G >= F*(1 + x - m) and H >= F*(1 + y - m)"),
        Have("(1 - p)*F*(1 + x - m) + p*F*(1 + y - m) == F"),
    ],
    **PLACE,
)

PRICE = "a + w - 1 - log(w)"

rounding = fact(
    "lattice.rounding",
    "A parabola of curvature at most 2w + 2, at i + p, is covered by its values at the whole numbers on either side.",
    assume=["0 <= p <= 1", "i >= 0", f"b >= {PRICE}", "z <= (1 - p)*x + p*y + p*(1 - p)*(w + 1)"],
    claim="exp(z - b*(i + p)) <= exp(x - a*i) + exp(y - a*(i + 1))",
    uses=[
        Let(l="log(w)", left="x - a*i + p", right="y - a*(i + 1) + 1 + l - p*w"),
        Have("l <= w - 1", using=["w > 0"]),
        Have("(b - a)*i >= 0 and p*(b - a) >= p*(w - 1 - l)"),
        Have("z - b*(i + p) <= (1 - p)*left + p*right"),
        chord.at(x="left", y="right"),
        Have("(1 - p)*exp(p) <= 1", using=[]),
        Have("(1 - p)*exp(left) <= exp(x - a*i)", using=["(1 - p)*exp(p) <= 1"]),
        Have("p*w*exp(1 - p*w) <= 1", using=[]),
        Have("p*exp(right) <= exp(y - a*(i + 1))", using=["p*w*exp(1 - p*w) <= 1", "w > 0"]),
        Have("exp(z - b*(i + p)) <= exp((1 - p)*left + p*right)", using=["z - b*(i + p) <= (1 - p)*left + p*right"]),
    ],
    **PLACE,
)

neighbours = fact(
    "lattice.neighbours",
    "A sum of terms that are not negative is at least any two neighbours.",
    given={"h": "real[]", "N": "integer", "m": "integer"},
    assume=["all(h[i] >= 0 for i in range(N + 2))", "0 <= m <= N"],
    claim="h[m] + h[m + 1] <= sum(h[i] for i in range(N + 2))",
    uses=[
        Have("h[m] <= sum(h[i] for i in range(m + 1))"),
        Have("h[m + 1] <= sum(h[i] for i in range(m + 1, N + 2))"),
        Have(
            "sum(h[i] for i in range(N + 2)) == sum(h[i] for i in range(m + 1)) + sum(h[i] for i in range(m +"
            " 1, N + 2))",
            using=["0 <= m <= N"],
        ),
    ],
    **PLACE,
)

SERIES = "exp(-a) + exp(-cost) <= 1"

geometric_series = fact(
    "lattice.geometric",
    "The weights of one vertex add up to at most exp(cost).",
    given={"N": "integer"},
    assume=[SERIES, "N >= 0"],
    claim="sum(exp(-a*i) for i in range(N)) <= exp(cost)",
    uses=[
        Induction(
            "all(sum(exp(-a*i) for i in range(k)) <= exp(cost) - exp(cost - a*k) for k in range(N + 1))",
            step=[
                Have("exp(-a*k) + exp(cost - a*(k + 1)) <= exp(cost - a*k)", using=[SERIES]),
                Have("sum(exp(-a*i) for i in range(k + 1)) == sum(exp(-a*i) for i in range(k)) + exp(-a*k)"),
            ],
        ),
        Have("sum(exp(-a*i) for i in range(N)) <= exp(cost) - exp(cost - a*N)", at=["N"]),
    ],
    **PLACE,
)


# What the lattice asks of its two parameters a and w, for the slope tau and the cost of each vertex.
TUNED = [SERIES, f"{PRICE} <= tau*sqrt(2*w + 2)"]

positive_price = fact(
    "lattice.signs",
    "The slope and the cost are positive.",
    assume=TUNED,
    claim="tau > 0 and cost > 0",
    uses=[Have("a > 0 and cost > 0", using=[SERIES]), Have("log(w) <= w - 1", using=["w > 0"])],
    **PLACE,
)
