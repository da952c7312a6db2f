"""The median, and the median of means."""

from theory import Cases, Have, Let, Pointwise, Unfold
from theory.papers.mendelson.definitions import paper

PLACE = "Definition 2.2"


def count(condition: str) -> str:
    return f"sum(1 for j in range(M) if {condition})"


def _at_most(few: str, many: str) -> Pointwise:
    return Pointwise(f"{count(few)} <= {count(many)}")


def _all_but(few: str, many: str) -> Pointwise:
    return Pointwise(f"sum(1 for j in range(M)) <= {count(few)} + {count(many)}")


LOWER = f"{{x for x in reals if 2*{count('a[j] <= x')} >= M}}"
UPPER = f"{{x for x in reals if 2*{count('a[j] >= x')} >= M}}"

between = paper.claim(
    "median.between",
    place=PLACE,
    says="If fewer than half of the numbers are below s and fewer than half above t, the median is between the two.",
    given={"a": "real[]"},
    assume=["M >= 1", f"2*{count('a[j] < s')} < M", f"2*{count('a[j] > t')} < M"],
    claim="s <= median(a, M) <= t",
    uses=[
        Have("sum(1 for j in range(M)) == M"),
        _all_but("a[j] > t", "a[j] <= t"),
        _all_but("a[j] < s", "a[j] >= s"),
        Have(f"t in {LOWER} and s in {UPPER}"),
        Pointwise(
            f"inf(x for x in {LOWER}) >= s", at=["t"], by=[Cases("x < s", then=[_at_most("a[j] <= x", "a[j] < s")])]
        ),
        Pointwise(
            f"sup(x for x in {UPPER}) <= t", at=["s"], by=[Cases("x > t", then=[_at_most("a[j] >= x", "a[j] > t")])]
        ),
        Have(f"inf(x for x in {LOWER}) <= t", at=["t"]),
        Have(f"sup(x for x in {UPPER}) >= s", at=["s"]),
        Unfold("median"),
    ],
)

uniform = paper.claim(
    "median.uniform",
    place=PLACE,
    says="Bounds on all the numbers hold for their median.",
    given={"a": "real[]"},
    assume=["M >= 1", "all(s <= a[j] <= t for j in range(M))"],
    claim="s <= median(a, M) <= t",
    uses=[Pointwise(f"{count('a[j] < s')} <= 0"), Pointwise(f"{count('a[j] > t')} <= 0"), between],
)

sign = paper.claim(
    "median.sign",
    place=PLACE,
    says="With at least one block, the median of means is defined and not negative.",
    assume=["1 <= ell <= N"],
    claim="med(D, N, ell, h) >= 0",
    uses=[
        Let(a="[sum(abs(h(D[ell*j + i])) for i in range(ell))/ell for j in integers]", M="floor(N/ell)"),
        Have("M >= 1"),
        Have("all(a[j] >= 0 for j in range(M))", by=[Pointwise("sum(abs(h(D[ell*j + i])) for i in range(ell)) >= 0")]),
        Have("all(0 <= a[j] <= sum(a[k] for k in range(M)) for j in range(M))"),
        uniform.at(s=0, t="sum(a[k] for k in range(M))"),
        Unfold("med"),
    ],
)
