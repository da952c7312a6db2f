"""Samples that show only the usual point z0, and so say nothing of the response at z1."""

from theory import Cases, Have, Let, Pointwise, Unfold
from theory.papers.mendelson.definitions import TWO_SAMPLES, paper
from theory.papers.mendelson.proofs import medians
from theory.papers.mendelson.witnesses import two_points
from theory.papers.mendelson.witnesses.two_points import PLACE, TWO, level
from theory.papers.textbook import moments, samples


def blank(sample: str) -> str:
    return f"all({sample}[i] == z0 for i in range(N))"


def guess(point: str, delta: str = "delta", law: str = "P") -> str:
    """What a procedure returns when all its points are this one, and all its responses are 0."""
    sample = f"[{point} for i in integers]"
    return f"output(Psi, {law}, {level(0)}, F, {sample}, {sample}, N, {delta})"


def _all_terms(term: str) -> Have:
    seen, usual = term.format(x="D[i]"), term.format(x="z0")
    each = Pointwise(f"sum({seen} for i in range(N)) == sum({usual} for i in range(N))", by=[Have("D[i] == z0")])
    return Have(f"sum({seen} for i in range(N)) == N*({usual})", by=[each])


BLANK = [blank("D"), "N >= 1"]

emp_risk = paper.claim(
    "model.blank.risk",
    place=PLACE,
    says="On a blank sample, the empirical risk is the loss at z0.",
    assume=BLANK,
    claim="emp_risk(D, N, Y, f) == (f(z0) - Y(z0))**2",
    uses=[_all_terms("(f({x}) - Y({x}))**2"), Unfold("emp_risk")],
)

emp_square = paper.claim(
    "model.blank.square",
    place=PLACE,
    says="On a blank sample, a mean square is the square at z0.",
    assume=BLANK,
    claim="emp_square(D, N, h) == h(z0)**2",
    uses=[_all_terms("h({x})**2"), Unfold("emp_square")],
)

emp_corr = paper.claim(
    "model.blank.corr",
    place=PLACE,
    says="On a blank sample, a correlation is the product at z0.",
    assume=BLANK,
    claim="emp_corr(D, N, Y, u0, u) == (u0(z0) - Y(z0))*(u(z0) - u0(z0))",
    uses=[_all_terms("(u0({x}) - Y({x}))*(u({x}) - u0({x}))"), Unfold("emp_corr")],
)

median = paper.claim(
    "model.blank.median",
    place=PLACE,
    says="For the sample of the one point z0, the median of means is the size at z0.",
    claim="med([z0 for i in integers], 1, 1, h) == abs(h(z0))",
    uses=[
        Have("sum(abs(h(z0)) for i in range(1)) == abs(h(z0))"),
        medians.uniform.at(
            a="[sum(abs(h(z0)) for i in range(1))/1 for j in integers]", M="floor(1/1)", s="abs(h(z0))", t="abs(h(z0))"
        ),
        Unfold("med"),
    ],
)


SAME = "[z0 for i in integers]"

seen = paper.claim(
    "model.blank.seen",
    place=PLACE,
    says="All that a procedure sees of a blank sample is fixed.",
    assume=[blank("D"), "Y(z0) == 0"],
    claim=f"points(D, N) == points({SAME}, N) and responses(D, N, Y) == responses({SAME}, N, {level(0)})",
    uses=[
        Have(
            "(D(i) if i in range(N) else 0) == (z0 if i in range(N) else 0)"
            " and (Y(D(i)) if i in range(N) else 0) == (0 if i in range(N) else 0)",
            fix="i",
            by=[Cases("i in range(N)", then=[Have("D(i) == z0")])],
        ),
        Unfold("points", "responses"),
    ],
)

output = paper.claim(
    "model.blank.output",
    place=PLACE,
    says="On blank samples a procedure makes one guess, whatever the response at z1 is.",
    assume=[blank("D1"), blank("D2"), "Y(z0) == 0"],
    claim=f"output(Psi, P, Y, F, D1, D2, N, delta)(z1) == {guess('z0')}(z1)",
    uses=[seen.at(D="D1"), seen.at(D="D2"), Unfold("output")],
)

SAMPLE = [TWO, "iid(Z, N, P)", "N >= 0"]

rare = paper.claim(
    "model.blank.likely",
    place=PLACE,
    says="The sample is blank unless the rare point falls in it.",
    assume=SAMPLE,
    claim=blank("Z"),
    failure="N*p",
    uses=[
        two_points.chance,
        Let(A="{x for x in vectors if x != z0}"),
        Pointwise("sum(Pr(Z[i] != z0) for i in range(N)) <= sum(p for i in range(N))", by=[samples.chance.at(n="N")]),
        moments.union.at(A="[Z[i] != z0 for i in integers]", a=0, b="N"),
        Have(f"Pr(not {blank('Z')}) <= Pr(any(Z[i] != z0 for i in range(N)))", using=[]),
    ],
)

exact = paper.claim(
    "model.blank.chance",
    place=PLACE,
    says="The probability that a sample is blank.",
    assume=SAMPLE,
    claim=f"Pr({blank('Z')}) == (1 - p)**N",
    uses=[
        two_points.chance,
        two_points.opposite.at(A="P == z0"),
        samples.all_within.at(n="N", A="{x for x in vectors if x == z0}"),
    ],
)

both = paper.claim(
    "model.blank.both",
    place=PLACE,
    says="For a fair coin, two samples are both blank with probability 4^(-N).",
    assume=["two_valued(P, z0, z1, 1/2)", TWO_SAMPLES, "N >= 0"],
    claim=f"{blank('Z')} and {blank('Z2')}",
    failure="1 - (1/4)**N",
    uses=[
        Have("iid(Z, N, P) and iid(Z2, N, P) and independent(Z, Z2)", by=[Unfold("two_samples")]),
        exact.at(p="1/2"),
        exact.at(p="1/2", Z="Z2"),
        Let(first=blank("Z"), second=blank("Z2")),
        Have("independent(first, second)", using=["independent(Z, Z2)"]),
        Have("Pr(first and second) == Pr(first)*Pr(second)", using=["independent(first, second)"]),
        Have("(1 - 1/2)**N*(1 - 1/2)**N == (1/4)**N", using=[]),
    ],
)
