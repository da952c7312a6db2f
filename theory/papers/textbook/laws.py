"""The law of one variable: its quantiles, the order of two laws, and the binomial law of a count."""

from theory import Cases, Have, Induction, Integrate, Let, Pointwise, Unfold
from theory.papers.textbook import moments, multisets
from theory.papers.textbook.definitions import paper
from theory.papers.textbook.letters import cite, lemma

ONE, TWO = {"X": "random"}, {"X": "random", "Y": "random"}
COUNTS = {"k": "integer", "j": "integer"}

paper.define(
    "upper_quantile(X, p)",
    "inf(t for t in reals if Pr(X > t) <= p)",
    given=ONE,
    says="the least value that X exceeds with probability at most p",
    latex=r"Q_{1 - #2}(#1)",
)
paper.define(
    "binomial_chance(k, j, p)",
    "binomial(k, j)*p**j*(1 - p)**(k - j) if j <= k else 0",
    given=COUNTS,
    says="the chance of exactly j successes in k trials",
    latex=r"b_{#1, #3}(#2)",
)
paper.define(
    "binomial_tail(k, j, p)",
    "1 - sum(binomial_chance(k, i, p) for i in range(j))",
    given=COUNTS,
    says="the chance of at least j successes in k trials",
    latex=r"B_{#1, #3}(#2)",
)

quantile = cite(
    "quantile",
    "Every law has quantiles. This is where probability must be continuous along monotone limits.",
    reference="Durrett, Probability: Theory and Examples, fifth edition (2019), Section 1.2",
    given=ONE,
    assume=["0 < p < 1"],
    claim="Pr(X > upper_quantile(X, p)) <= p and Pr(X < upper_quantile(X, p)) <= 1 - p",
)

least_quantile = lemma(
    "quantile.least",
    "What is exceeded no more often is at least the quantile.",
    given=ONE,
    assume=["0 < p < 1", "Pr(X > x) <= p"],
    claim="upper_quantile(X, p) <= x",
    uses=[quantile, Unfold("upper_quantile"), Have("inf(t for t in reals if Pr(X > t) <= p) <= x", at=["x"])],
)


def _tail(name: str) -> str:
    return f"integral(Pr({name} > t), t, 0, inf)"


bounded_layers = lemma(
    "layers.bounded",
    "The mean of a bounded variable is the integral of its tail.",
    given=ONE,
    assume=["0 <= X <= R"],
    claim=f"E(X) == {_tail('X')}",
    uses=[
        Integrate("integral(1/(1 + t)**2, t, 0, inf)", antiderivative="-1/(1 + x)"),
        Have(
            "all(abs(Pr(X > t)) <= (1 + R)**2*(1/(1 + t)**2) for t in interval(0, inf))",
            by=[
                Have("0 <= Pr(X > t) <= 1"),
                Cases(
                    "t <= R",
                    then=[Have("1 <= (1 + R)**2*(1/(1 + t)**2)", using=["0 < t <= R"])],
                    otherwise=[Have("Pr(X > t) == 0"), Have("0 <= (1 + R)**2*(1/(1 + t)**2)", using=["t > 0"])],
                ),
            ],
        ),
        Have("integrable(Pr(X > t) for t in interval(0, inf))"),
        moments.layers,
    ],
)

stochastic_order = lemma(
    "stochastic_order",
    "Of two positive variables, the one with the smaller tail has the smaller mean.",
    given=TWO,
    assume=["X >= 0", "Y >= 0", "all(Pr(Y > t) <= Pr(X > t) for t in interval(0, inf))", "E(X) <= B", "E(Y**2) <= V"],
    claim="E(Y) <= B",
    uses=[
        Have("integrable(Y) and V >= 0"),
        Cases(
            "E(Y) > B",
            then=[
                Let(R="(V + 1)/(E(Y) - B)", X1="min(X, R)", Y1="min(Y, R)"),
                Have("R > 0"),
                bounded_layers.at(X="X1"),
                bounded_layers.at(X="Y1"),
                Pointwise(
                    f"{_tail('Y1')} <= {_tail('X1')}",
                    by=[
                        Cases(
                            "t < R",
                            then=[
                                Have("Pr(Y > t) <= Pr(X > t)"),
                                Have("Pr(Y1 > t) <= Pr(Y > t) and Pr(X > t) <= Pr(X1 > t)", using=["t < R"]),
                            ],
                            otherwise=[Have("Pr(Y1 > t) == 0 and Pr(X1 > t) >= 0", using=["t >= R"])],
                        )
                    ],
                ),
                Pointwise("E(X1) <= E(X)"),
                Have("Y <= Y1 + (1/R)*Y**2", using=["R > 0", "Y >= 0"]),
                Pointwise("E(Y) <= E(Y1) + (1/R)*E(Y**2)"),
                Have("(1/R)*E(Y**2) < E(Y) - B", using=["E(Y**2) <= V", "V >= 0", "E(Y) > B"]),
            ],
        ),
    ],
)

CHANCE = ["0 < p < 1", "k >= 0"]

one_more_trial = lemma(
    "trials.step",
    "The binomial chances after one more trial.",
    given=COUNTS,
    assume=[*CHANCE, "j >= 0"],
    claim="binomial_chance(k + 1, j + 1, p) == (1 - p)*binomial_chance(k, j + 1, p) + p*binomial_chance(k, j, p) "
    "and binomial_chance(k + 1, 0, p) == (1 - p)*binomial_chance(k, 0, p)",
    uses=[
        Have("binomial(k + 1, 0)*p**0*(1 - p)**(k + 1 - 0) == (1 - p)*(binomial(k, 0)*p**0*(1 - p)**(k - 0))"),
        Let(
            x="binomial(k + 1, j + 1)*p**(j + 1)*(1 - p)**(k + 1 - (j + 1))",
            s="binomial(k, j + 1)*p**(j + 1)*(1 - p)**(k - (j + 1))",
            t="binomial(k, j)*p**j*(1 - p)**(k - j)",
        ),
        Have("implies(j < k, x == (1 - p)*s + p*t)", by=[multisets.pascal_rule.at(n="k", k="j")]),
        Have("implies(j == k, x == p*t)", by=[Have("binomial(k + 1, j + 1) == 1 and binomial(k, j) == 1")]),
        Unfold("binomial_chance"),
    ],
)


def _below(k: str, j: str) -> str:
    return f"sum(binomial_chance({k}, i, p) for i in range({j}))"


def _chances_defined(k: str) -> Have:
    return Have(f"all(binomial_chance({k}, i, p) >= 0 for i in range(0, inf))", by=[chance_sign.at(k=k, j="i")])


chance_sign = lemma(
    "trials.sign",
    "They are not negative.",
    given=COUNTS,
    assume=[*CHANCE, "j >= 0"],
    claim="binomial_chance(k, j, p) >= 0",
    uses=[Have("binomial(k, j)*p**j*(1 - p)**(k - j) >= 0"), Unfold("binomial_chance")],
)

tail_defined = lemma(
    "trials.defined",
    "So the binomial tail is a number, of at most 1.",
    given=COUNTS,
    assume=CHANCE,
    claim="binomial_tail(k, j, p) <= 1",
    uses=[_chances_defined("k"), Have(f"{_below('k', 'j')} >= 0"), Unfold("binomial_tail")],
)

cumulative_step = lemma(
    "trials.cumulative",
    "Their sums after one more trial.",
    given=COUNTS,
    assume=[*CHANCE, "j >= 0"],
    claim=f"{_below('k + 1', 'j + 1')} == (1 - p)*{_below('k', 'j + 1')} + p*{_below('k', 'j')}",
    uses=[
        _chances_defined("k"),
        _chances_defined("k + 1"),
        Induction(
            f"all({_below('k + 1', 'l + 1')} == (1 - p)*{_below('k', 'l + 1')} + p*{_below('k', 'l')} "
            "for l in range(j + 1))",
            base=[
                one_more_trial,
                Have(f"{_below('k + 1', '0 + 1')} == binomial_chance(k + 1, 0, p)"),
                Have(f"{_below('k', '0 + 1')} == binomial_chance(k, 0, p) and {_below('k', '0')} == 0"),
            ],
            step=[
                one_more_trial.at(j="l"),
                Have(
                    f"{_below('k + 1', 'l + 1 + 1')} == {_below('k + 1', 'l + 1')} + binomial_chance(k + 1, l + 1, p)"
                ),
                Have(f"{_below('k', 'l + 1 + 1')} == {_below('k', 'l + 1')} + binomial_chance(k, l + 1, p)"),
                Have(f"{_below('k', 'l + 1')} == {_below('k', 'l')} + binomial_chance(k, l, p)"),
            ],
        ),
    ],
)


def _count(k: str) -> str:
    return f"sum(X[i] for i in range({k}))"


TRIALS = {"X": "random[]", "m": "integer", "j": "integer"}
SUCCESSES = ["independent(X[i] for i in range(m))", "all((X[i] == 0 or X[i] == 1) and E(X[i]) <= p for i in range(m))"]

last_trial = lemma(
    "trials.last_trial",
    "A count stays below j + 1 if it was below j, or was below j + 1 and the last trial fails.",
    given={**TRIALS, "k": "integer"},
    assume=[*SUCCESSES, "0 <= k < m"],
    let={"S": _count("k")},
    claim=f"Pr({_count('k + 1')} < j + 1) >= (1 - p)*Pr(S < j + 1) + p*Pr(S < j)",
    uses=[
        Let(I="1 if j <= S < j + 1 else 0", J="X[k]"),
        Have("(J == 0 or J == 1) and E(J) <= p"),
        Have(f"{_count('k + 1')} == S + J"),
        Have("E(I*J) == E(I)*E(J)"),
        Have("E(I) == Pr(S < j + 1) - Pr(S < j) and E(I) >= 0", using=[]),
        Have(
            f"Pr({_count('k + 1')} < j + 1) >= Pr(S < j + 1) - E(I*J)",
            using=[f"{_count('k + 1')} == S + J", "J == 0 or J == 1"],
        ),
        Have("E(I)*E(J) <= p*E(I)", using=["E(I) >= 0", "E(J) <= p"]),
    ],
)

complement = lemma(
    "trials.complement",
    "The two tails of a variable add up to 1.",
    given=ONE,
    claim="Pr(X >= x) == 1 - Pr(X < x)",
)

binomial = lemma(
    "trials.tail",
    "A count of independent events, each of chance at most p, has at most the binomial tail.",
    given=TRIALS,
    assume=[*SUCCESSES, "0 < p < 1", "m >= 0", "j >= 0"],
    claim=f"Pr({_count('m')} >= j) <= binomial_tail(m, j, p)",
    uses=[
        Have(
            "all(binomial_chance(k, i, p) >= 0 for k in range(0, inf) for i in range(0, inf))",
            by=[chance_sign.at(j="i")],
        ),
        Induction(
            f"all(all(Pr({_count('k')} < l) >= {_below('k', 'l')} for l in range(j + 1)) for k in range(m + 1))",
            base=[
                Have(f"{_count('0')} == 0"),
                Have(
                    f"all(Pr({_count('0')} < l) >= {_below('0', 'l')} for l in range(j + 1))",
                    by=[
                        Cases(
                            "l >= 1",
                            then=[
                                Have(f"Pr({_count('0')} < l) == 1"),
                                Pointwise(
                                    f"{_below('0', 'l')} <= sum((1 if 0 == i else 0) for i in range(l))",
                                    by=[Have("binomial(0, 0)*p**0*(1 - p)**(0 - 0) == 1"), Unfold("binomial_chance")],
                                ),
                                Have("sum((1 if 0 == i else 0) for i in range(l)) == 1", using=["l >= 1"]),
                            ],
                            otherwise=[Have(f"{_below('0', 'l')} == 0"), Have(f"Pr({_count('0')} < l) >= 0")],
                        )
                    ],
                ),
            ],
            step=[
                Have(
                    f"all(Pr({_count('k + 1')} < l) >= {_below('k + 1', 'l')} for l in range(j + 1))",
                    by=[
                        Cases(
                            "l >= 1",
                            then=[
                                Let(o="l - 1", S=_count("k")),
                                last_trial.at(j="o"),
                                cumulative_step.at(j="o"),
                                Have(f"Pr(S < o + 1) >= {_below('k', 'o + 1')}", at=["o + 1"]),
                                Have(f"Pr(S < o) >= {_below('k', 'o')}", at=["o"]),
                                Have(f"Pr({_count('k + 1')} < o + 1) >= {_below('k + 1', 'o + 1')}"),
                            ],
                            otherwise=[Have(f"{_below('k + 1', 'l')} == 0"), Have(f"Pr({_count('k + 1')} < l) >= 0")],
                        )
                    ],
                )
            ],
        ),
        Have(f"Pr({_count('m')} < j) >= {_below('m', 'j')}", at=["m", "j"]),
        complement.at(X=_count("m"), x="j"),
        Unfold("binomial_tail"),
    ],
)
