"""Finite sets of families of numbers: how to count them, and the union bound over one."""

from theory import Cases, Have, Let, Obtain, Pointwise, Unfold
from theory.papers.textbook import concentration, counting, independence
from theory.papers.textbook.definitions import paper

SET, LIST = "set of real[]", "real[][]"
LISTS = "families(families(reals))"

enumerates = paper.define(
    "enumerates(L, N, S)",
    "N >= 0 and all(L[i] in S for i in range(N)) and all(any(x == L[i] for i in range(N)) for x in S)"
    " and all(implies(L[i] == L[k], i == k) for i in range(N) for k in range(N))",
    given={"L": LIST, "N": "integer", "S": SET},
    says="the first N members of L are the members of S, each once",
    latex=r"{#1}_{<#2} \text{ lists } #3",
)
has_members = paper.define(
    "has_members(S, N)",
    f"any(enumerates(L, N, S) for L in {LISTS})",
    given={"N": "integer", "S": SET},
    says="S has exactly N members",
    latex=r"#1 \text{ has } #2 \text{ members}",
)
cardinality = paper.define(
    "cardinality(S)",
    "some(N for N in integers if has_members(S, N))",
    given={"S": SET},
    says="the number of members of a finite set",
    latex=r"\lvert #1 \rvert",
)

LISTED = {"L": LIST, "N": "integer", "S": SET}


def listed(members: str, count: str, letter: str = "L") -> Obtain:
    return Obtain(f"any(enumerates({letter}, {count}, {members}) for {letter} in {LISTS})", by=[Unfold("has_members")])


def counted(members: str, count: str, listing: str) -> Have:
    return Have(f"has_members({members}, {count})", by=[Unfold("has_members")], at=[listing])


exchange = paper.claim(
    "finite.exchange",
    says="Two finite sums can be taken in either order.",
    given={"h": LIST, "N": "integer", "n": "integer"},
    claim="sum(sum(h[i][k] for k in range(n)) for i in range(N))"
    " == sum(sum(h[i][k] for i in range(N)) for k in range(n))",
)

term = paper.claim(
    "finite.term",
    says="A sum of terms that are never negative is at least each of them.",
    given={"f": "real[]", "N": "integer", "p": "integer"},
    assume=["all(f[i] >= 0 for i in range(N))", "0 <= p < N"],
    claim="f[p] <= sum(f[i] for i in range(N))",
)

length = paper.claim(
    "list.length",
    says="A list has no negative length, and holds only members of its set.",
    given=LISTED,
    assume=["enumerates(L, N, S)"],
    claim="N >= 0 and all(L[i] in S for i in range(N))",
    uses=[Unfold("enumerates")],
)

place = paper.claim(
    "list.place",
    says="Each member has a place in the list.",
    given={**LISTED, "x": "real[]"},
    assume=["enumerates(L, N, S)", "x in S"],
    claim="any(x == L[i] for i in range(N))",
    uses=[Unfold("enumerates")],
)

distinct = paper.claim(
    "list.distinct",
    says="It has only one.",
    given={**LISTED, "p": "integer", "q": "integer"},
    assume=["enumerates(L, N, S)", "0 <= p < N", "0 <= q < N"],
    claim="implies(L[p] == L[q], p == q)",
    uses=[Unfold("enumerates")],
)

once = paper.claim(
    "list.once",
    says="So it is counted once.",
    given={**LISTED, "x": "real[]"},
    assume=["enumerates(L, N, S)", "x in S"],
    claim="sum(1 for k in range(N) if x == L[k]) == 1",
    uses=[
        place,
        Obtain("any(x == L[p] for p in range(N))"),
        Pointwise(
            "sum(1 for k in range(N) if x == L[k]) == sum(1 for k in range(N) if p == k)", by=[distinct.at(q="k")]
        ),
        counting.one_point.at(a=0, b="N", m="p", f="[1 for i in integers]"),
    ],
)

unique = paper.claim(
    "cardinality.unique",
    says="Two lists of one set are equally long: count the pairs of places that hold the same member.",
    given={"N": "integer", "n": "integer", "S": SET},
    assume=["has_members(S, N)", "has_members(S, n)"],
    claim="N == n",
    uses=[
        listed("S", "N"),
        listed("S", "n", "K"),
        length,
        length.at(L="K", N="n"),
        Pointwise(
            "sum(sum(1 for k in range(n) if L[i] == K[k]) for i in range(N)) == sum(1 for i in range(N))",
            by=[once.at(L="K", N="n", x="L[i]")],
        ),
        Pointwise(
            "sum(sum(1 for i in range(N) if L[i] == K[k]) for k in range(n)) == sum(1 for k in range(n))",
            by=[
                once.at(x="K[k]"),
                Pointwise("sum(1 for i in range(N) if L[i] == K[k]) == sum(1 for i in range(N) if K[k] == L[i])"),
            ],
        ),
        exchange.at(h="[[1 if L[i] == K[k] else 0 for k in integers] for i in integers]"),
        Have("sum(1 for i in range(N)) == N and sum(1 for k in range(n)) == n", using=["N >= 0", "n >= 0"]),
    ],
)

value = paper.claim(
    "cardinality.value",
    says="The number of members is the length of any list.",
    given={"N": "integer", "S": SET},
    assume=["has_members(S, N)"],
    claim="cardinality(S) == N",
    uses=[
        Have("any(has_members(S, n) for n in integers)", at=["N"]),
        Have("defined(cardinality(S))", by=[Unfold("cardinality")], at=["N"]),
        Have("cardinality(S) in integers and has_members(S, cardinality(S))", by=[Unfold("cardinality")]),
        unique.at(n="cardinality(S)"),
    ],
)

few = paper.claim(
    "cardinality.few",
    says="A set that can hold only x has one member or none.",
    given={"S": SET, "x": "real[]", "N": "integer"},
    assume=["all(y == x for y in S)", "N == (1 if x in S else 0)"],
    claim="has_members(S, N)",
    uses=[
        Let(K="[x for i in integers]"),
        Have("all(any(y == K[i] for i in range(N)) for y in S)", by=[Have("y == x"), Have("N == 1")], at=["0"]),
        Have("enumerates(K, N, S)", by=[Unfold("enumerates")]),
        counted("S", "N", "K"),
    ],
)

JOINED = "[[L[i](j) if i < a else K[i - a](j) for j in reals] for i in integers]"

union = paper.claim(
    "cardinality.union",
    says="The sizes of disjoint sets add up.",
    given={"A": SET, "B": SET, "S": SET, "a": "integer", "b": "integer"},
    assume=[
        *["has_members(A, a)", "has_members(B, b)"],
        *["all(x in S and x not in B for x in A)", "all(x in S for x in B)", "all(x in A or x in B for x in S)"],
    ],
    claim="has_members(S, a + b)",
    uses=[
        listed("A", "a"),
        listed("B", "b", "K"),
        length.at(N="a", S="A"),
        length.at(L="K", N="b", S="B"),
        Obtain(
            "any(all(J[i] == L[i] for i in range(a)) and all(J[i] == K[i - a] for i in range(a, a + b))"
            f" for J in {LISTS})",
            at=[JOINED],
        ),
        Have("all(J[i] in A for i in range(a))"),
        Have("all(J[i] in B for i in range(a, a + b))", by=[Have("K[i - a] in B")]),
        Have(
            "all(J[i] in S for i in range(a + b))",
            by=[Cases("i < a", then=[Have("J[i] in A")], otherwise=[Have("J[i] in B")])],
        ),
        Have(
            "all(any(x == J[i] for i in range(a + b)) for x in S)",
            by=[
                Cases(
                    "x in A",
                    then=[
                        place.at(N="a", S="A"),
                        Obtain("any(x == L[p] for p in range(a))"),
                        Have("x == J[p]"),
                        Have("any(x == J[i] for i in range(a + b))", at=["p"]),
                    ],
                    otherwise=[
                        place.at(L="K", N="b", S="B"),
                        Obtain("any(x == K[p] for p in range(b))"),
                        Have("x == J[a + p]"),
                        Have("any(x == J[i] for i in range(a + b))", at=["a + p"]),
                    ],
                )
            ],
        ),
        Have(
            "all(implies(J[i] == J[k], i == k) for i in range(a + b) for k in range(a + b))",
            by=[
                Cases(
                    "i < a",
                    then=[
                        Have("J[i] == L[i] and J[i] in A"),
                        Have("J[i] not in B"),
                        Cases("k < a", then=[distinct.at(N="a", S="A", p="i", q="k")], otherwise=[Have("J[k] in B")]),
                    ],
                    otherwise=[
                        Have("J[i] == K[i - a] and J[i] in B"),
                        Cases(
                            "k < a",
                            then=[Have("J[k] in A"), Have("J[k] not in B")],
                            otherwise=[distinct.at(L="K", N="b", S="B", p="i - a", q="k - a")],
                        ),
                    ],
                )
            ],
        ),
        Have("enumerates(J, a + b, S)", by=[Unfold("enumerates")]),
        counted("S", "a + b", "J"),
    ],
)

image = paper.claim(
    "cardinality.image",
    says="Scaling and shifting a set keeps its size.",
    given={"A": SET, "B": SET, "N": "integer", "z": "real[]"},
    assume=[
        *["has_members(A, N)", "c > 0"],
        "all([c*x(j) + z(j) for j in reals] in B for x in A)",
        "all(any(all(y(j) == c*x(j) + z(j) for j in reals) for x in A) for y in B)",
    ],
    claim="has_members(B, N)",
    uses=[
        listed("A", "N"),
        length.at(S="A"),
        Let(J="[[c*L[i](j) + z(j) for j in reals] for i in integers]"),
        Have("all(J[i] in B for i in range(N))", by=[Have("L[i] in A")], at=["L[i]"]),
        Have(
            "all(any(y == J[i] for i in range(N)) for y in B)",
            by=[
                Obtain("any(all(y(j) == c*x(j) + z(j) for j in reals) for x in A)"),
                place.at(S="A"),
                Obtain("any(x == L[p] for p in range(N))"),
                Have("all(y(j) == J[p](j) for j in reals)", by=[Have("x(j) == L[p](j)")]),
                Have("y == J[p]"),
                Have("any(y == J[i] for i in range(N))", at=["p"]),
            ],
        ),
        Have(
            "all(implies(J[i] == J[k], i == k) for i in range(N) for k in range(N))",
            by=[
                Have("all(L[i](j) == L[k](j) for j in reals)", by=[Have("J[i](j) == J[k](j)")]),
                Have("L[i] == L[k]"),
                distinct.at(S="A", p="i", q="k"),
            ],
        ),
        Have("enumerates(J, N, B)", by=[Unfold("enumerates")]),
        counted("B", "N", "J"),
    ],
)

LARGEST = "any(Q(x) <= v and all(F(y) <= F(x) for y in S if Q(y) <= v) for x in S)"

attained = paper.claim(
    "finite.attained",
    says="A function attains its maximum over the members of a finite set that meet a constraint, if any do.",
    given={"S": SET, "N": "integer", "F": "real[] -> real", "Q": "real[] -> real", "z": "real[]"},
    assume=["has_members(S, N)", "z in S", "Q(z) <= v"],
    claim=LARGEST,
    uses=[
        listed("S", "N"),
        length,
        place.at(x="z"),
        Obtain("any(z == L[p] for p in range(N))"),
        Have("any(Q(L[i]) <= v for i in range(N))", at=["p"]),
        Obtain("any(all(F(L[i]) <= F(L[q]) for i in range(N) if Q(L[i]) <= v) for q in range(N) if Q(L[q]) <= v)"),
        Have(
            "all(F(y) <= F(L[q]) for y in S if Q(y) <= v)",
            by=[place.at(x="y"), Obtain("any(y == L[k] for k in range(N))"), Have("F(L[k]) <= F(L[q])", at=["k"])],
        ),
        Have("L[q] in S"),
        Have(LARGEST, at=["L[q]"]),
    ],
)

maximum = paper.claim(
    "finite.maximum",
    says="The same with no constraint.",
    given={"S": SET, "N": "integer", "F": "real[] -> real", "z": "real[]"},
    assume=["has_members(S, N)", "z in S"],
    claim="any(all(F(y) <= F(x) for y in S) for x in S)",
    uses=[
        attained.at(Q="[0 for y in families(reals)]", v=0),
        Obtain("any(0 <= 0 and all(F(y) <= F(x) for y in S if 0 <= 0) for x in S)"),
        Have("all(F(y) <= F(x) for y in S)", at=["y"], by=[Have("y in S")]),
    ],
)

envelope = paper.claim(
    "finite.envelope",
    says="N variables that are never negative lie below their sum, whose mean is at most N times the largest mean.",
    given={"S": SET, "N": "integer", "X": "random real[] -> real", "Y": "random"},
    assume=[
        "has_members(S, N)",
        "all(always(X(x) >= 0) and E(X(x)) <= c for x in S)",
        "any(abs(Y) <= X(x) for x in S)",
    ],
    claim="E(Y) <= N*c",
    uses=[
        listed("S", "N"),
        length,
        Have("all(always(X(L[i]) >= 0) and E(X(L[i])) <= c for i in range(N))", by=[Have("L[i] in S")]),
        Let(total="sum(X(L[i]) for i in range(N))"),
        Have("E(total) <= N*c"),
        Have(
            "abs(Y) <= total",
            by=[
                Obtain("any(abs(Y) <= X(x) for x in S)"),
                place,
                Obtain("any(x == L[p] for p in range(N))"),
                term.at(f="[X(L[i]) for i in integers]"),
            ],
        ),
        Have("integrable(Y)"),
        Pointwise("E(Y) <= E(total)"),
    ],
)

SOFT = {
    "given": {"S": SET, "N": "integer", "X": "random real[] -> real", "Y": "random"},
    "assume": ["has_members(S, N)", "all(E(exp(X(x))) <= c for x in S)", "any(Y <= X(x) for x in S)"],
}

soft_maximum = paper.claim(
    "finite.soft_maximum",
    says="The exponential of a maximum is at most the sum of the exponentials.",
    claim="E(exp(Y)) <= N*c",
    uses=[
        Have(
            "any(abs(exp(Y)) <= exp(X(y)) for y in S)",
            by=[Obtain("any(Y <= X(x) for x in S)"), Have("abs(exp(Y)) <= exp(X(x))", using=["Y <= X(x)"])],
            at=["x"],
        ),
        Have("all(always(exp(X(x)) >= 0) and E(exp(X(x))) <= c for x in S)"),
        envelope.at(X="[exp(X(x)) for x in families(reals)]", Y="exp(Y)"),
    ],
    **SOFT,
)

mean_maximum = paper.claim(
    "finite.mean",
    says="So the mean of the maximum of N variables is at most log N, plus the logarithm of that bound.",
    given=SOFT["given"],
    assume=[*SOFT["assume"], "integrable(Y)"],
    claim="E(Y) <= log(N*c)",
    uses=[
        soft_maximum,
        Have("integrable(exp(1*Y)) and E(exp(1*Y)) <= N*c", using=["E(exp(Y)) <= N*c"]),
        concentration.tangent.at(X="Y", r=1),
        Let(mean="E(Y)"),
        Have("exp(mean) <= N*c"),
        Have("mean <= log(N*c)", using=["exp(mean) <= N*c"]),
    ],
)

tail = paper.claim(
    "finite.tail",
    says="The union bound over a finite set, in terms of exponential moments.",
    given=SOFT["given"],
    assume=[*SOFT["assume"], "N*c > 0"],
    claim="Y <= log(N*c) + t",
    failure="exp(-t)",
    uses=[
        soft_maximum,
        Have("E(exp(1*Y)) <= exp(log(N*c))", using=["E(exp(Y)) <= N*c", "N*c > 0"]),
        independence.chernoff.at(X="Y", s=1, c="log(N*c)", t="log(N*c) + t"),
        Have("Pr(Y > log(N*c) + t) <= Pr(Y >= log(N*c) + t)", using=["N*c > 0"]),
        Have("Pr(Y > log(N*c) + t) <= exp(-t)"),
    ],
)
