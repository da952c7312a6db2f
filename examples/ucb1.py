"""The regret of UCB1. Arm a pays X[a][i] at its i-th pull, and A[t] is the arm that is played in round t."""

from theory import Have, Induction, Let, Paper, bundled

paper = Paper(
    "ucb1",
    title="The regret of UCB1",
    given={"X": "real[][]", "A": "integer[]", **dict.fromkeys(["Y", "Z", "B", "mu", "gap"], "real[]")}
    | dict.fromkeys(["K", "n", "a", "best", "s", "z", "t"], "integer"),
)

paper.define("pulls(A, a, t)", "sum(1 for u in range(t) if A[u] == a)")
paper.define("mean(Y, s)", "sum(Y[i] for i in range(s))/s")
paper.define("radius(s, t)", "sqrt(2*log(t)/s)")
paper.define("index(Y, s, t)", "mean(Y, s) + radius(s, t)")
paper.define("off(Y, m, t)", "any(abs(mean(Y, s) - m) >= radius(s, t) for s in range(1, t + 1))")
paper.define("misses(Y, m, K, n)", "sum(1 for t in range(K, n) if off(Y, m, t))", says="Rounds with a wrong interval.")
paper.define(
    "ucb1(X, A, K, n)",
    "all(A[t] == t for t in range(K)) and all(0 <= A[t] < K for t in range(K, n)) and "
    "all(implies(A[t] == c, index(X[b], pulls(A, b, t), t) <= index(X[c], pulls(A, c, t), t))"
    " for t in range(K, n) for b in range(K) for c in range(K))",
    says="Play each of the K arms once, and then always one with the largest index.",
)

confidence = paper.claim(
    "confidence",
    says="By Hoeffding's inequality and a union bound over the number of pulls, an arm's intervals seldom miss.",
    given={"Y": "random[]"},
    assume=[
        "independent(Y[i] for i in range(n))",
        "all(0 <= Y[i] <= 1 and E(Y[i]) == m for i in range(n))",
        "2 <= K <= n",
    ],
    claim="E(misses(Y, m, K, n)) <= 1",
    uses=[
        Have(
            "all(Pr(off(Y, m, t)) <= 1/t**2 for t in range(K, n))",
            by=[
                Have(
                    "all(Pr(abs(mean(Y, s) - m) >= radius(s, t)) <= 2/t**4 for s in range(1, t + 1))",
                    by=[Have("Pr(abs(mean(Y, s) - m) >= radius(s, t)) <= 2*exp(-2*s*radius(s, t)**2)")],
                ),
                Have("Pr(off(Y, m, t)) <= 2/t**3"),
            ],
        ),
        Have("sum(1/t**2 for t in range(K, n)) <= 1 - 1/(n - 1)"),
        Have("E(misses(Y, m, K, n)) <= sum(1/t**2 for t in range(K, n))"),
    ],
)

played = paper.claim(
    "played",
    says="While both intervals are right, a worse arm has the larger index only if its interval is wider than the gap.",
    assume=[
        "not off(Y, m, t)",
        "not off(Z, top, t)",
        "index(Z, z, t) <= index(Y, s, t)",
        "m < top",
        "1 <= s <= t <= n",
        "1 <= z <= t",
    ],
    claim="s <= 8*log(n)/(top - m)**2",
    uses=[Have("top - m <= 2*sqrt(2*log(t)/s)")],
)

once = paper.claim(
    "once",
    says="The first rounds give each arm a pull.",
    assume=["A[a] == a", "0 <= a < t"],
    claim="1 <= pulls(A, a, t) <= t",
)

SELDOM = "all(implies(A[t] == a and not off(Y, m, t) and not off(Z, top, t), pulls(A, a, t) <= c) for t in range(K, n))"
count = paper.claim(
    "count",
    says="If after c pulls an arm is played only when an interval misses, the misses bound its further pulls.",
    assume=["all(A[t] == t for t in range(K))", SELDOM, "0 <= a < K <= n", "c >= 0"],
    claim="pulls(A, a, n) <= 1 + c + misses(Y, m, K, n) + misses(Z, top, K, n)",
    uses=[
        Have("pulls(A, a, K) == 1"),
        Induction("all(pulls(A, a, t) <= 1 + c + misses(Y, m, K, t) + misses(Z, top, K, t) for t in range(K, n + 1))"),
    ],
)

regret = paper.claim(
    "regret",
    says="The regret is the sum over the arms of the gap times the mean number of pulls.",
    given={"A": "random integer[]"},
    assume=["all(0 <= A[t] < K for t in range(n))", "all(gap[a]*E(pulls(A, a, n)) <= B[a] for a in range(K))"],
    claim="E(sum(gap[A[t]] for t in range(n))) <= sum(B[a] for a in range(K))",
    uses=[
        bundled("textbook")["textbook.sum.by_value"].at(f="gap", g="A", a=0, b="K"),
        Have("E(sum(gap[A[t]] for t in range(n))) == sum(gap[a]*E(pulls(A, a, n)) for a in range(K))"),
    ],
)

theorem = paper.claim(
    "theorem",
    says="The regret after n rounds grows like log(n).",
    given={"X": "random[][]", "A": "random integer[]"},
    assume=[
        "ucb1(X, A, K, n)",
        "2 <= K <= n and 0 <= best < K",
        "all(independent(X[b][i] for i in range(n)) and mu[b] <= mu[best] for b in range(K))",
        "all(0 <= X[b][i] <= 1 and E(X[b][i]) == mu[b] for b in range(K) for i in range(n))",
    ],
    let={"gap": "[mu[best] - mu[b] for b in integers]"},
    claim="E(sum(gap[A[t]] for t in range(n))) <= sum(8*log(n)/gap[a] + 3*gap[a] for a in range(K) if gap[a] > 0)",
    uses=[
        Let(Z="X[best]", top="mu[best]"),
        confidence.at(Y="Z", m="top"),
        Have(
            "all(implies(gap[a] > 0, E(pulls(A, a, n)) <= 8*log(n)/gap[a]**2 + 3) for a in range(K))",
            by=[
                Let(Y="X[a]", m="mu[a]", c="8*log(n)/gap[a]**2"),
                confidence,
                Have(SELDOM, by=[once, once.at(a="best"), played.at(s="pulls(A, a, t)", z="pulls(A, best, t)")]),
                count,
                Have("E(pulls(A, a, n)) <= 1 + c + E(misses(Y, m, K, n)) + E(misses(Z, top, K, n))"),
            ],
        ),
        regret.at(B="[8*log(n)/gap[a] + 3*gap[a] if gap[a] > 0 else 0 for a in integers]"),
    ],
)
