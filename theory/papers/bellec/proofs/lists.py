"""Results on widths, said of the opaque lists of points in which the remaining statements are still written."""

from typing import Any

from theory import Cases, Claim, Have
from theory.papers.bellec.definitions import paper
from theory.papers.bellec.proofs import hulls, prop1, prop1_sharp
from theory.papers.bellec.statements import proposition_5
from theory.papers.bellec.statements.proposition_1 import FACTOR

LOGARITHMIC = "5/2*(1 + log(1 + 4*A))"
SQUARED = f"min(A, {LOGARITHMIC})"
IN_BALL = ["count(K) == M", "M >= 2", "radius(K) <= R", "R > 0", "s > 0"]


def restated(name: str, result: Claim, **fields: Any) -> Claim:
    proof = f"It is {result.id}, for the hull of the list."
    return paper.argued(f"list.{name}", place=result.place, says=result.says, proof=proof, uses=[result], **fields)


rank_bound = restated("rank", hulls.rank_bound, claim="0 <= rank(K) <= min(dim(K), count(K))")
width_sign = restated("width_sign", hulls.width_sign, claim="list_width(K, s) >= 0")
l1_points = restated(
    "l1_ball",
    hulls.l1_points,
    assume=["R > 0"],
    claim="count(signed_list(U, R)) == 2*count(U) and dim(signed_list(U, R)) == dim(U)"
    " and rank(signed_list(U, R)) == rank(U) and radius(signed_list(U, R)) == R*radius(U)",
)
by_rank = restated("eq3", prop1.by_rank, assume=["s >= 0", "rank(K) <= d"], claim="list_width(K, s) <= s*sqrt(d)")
scaled = restated(
    "scaled",
    prop1.scaled,
    assume=IN_BALL,
    integers=["M"],
    constants=FACTOR,
    claim="list_width(K, s) <= R*(factor*sqrt(max(1, log(4*e*M*min((s/R)**2, 1)))))",
)
by_area = restated(
    "area",
    prop1.by_area,
    assume=[*IN_BALL, "M*s**2 <= A*R**2", "A >= 1"],
    integers=["M"],
    constants=FACTOR,
    claim="list_width(K, s) <= factor*R*sqrt(log(4*e*A))",
)
sharp_area = restated(
    "sharp_area",
    prop1_sharp.by_area,
    assume=[*IN_BALL, "M*s**2 <= A*R**2"],
    integers=["M"],
    claim=f"list_width(K, s) <= R*sqrt({SQUARED})",
)
fixed_point, sharp_fixed_point = (
    restated(
        name,
        result,
        assume=["count(K) == M", "M >= 2", "sigma > 0", "R > 0", "n >= 1", "radius(K) <= R*sqrt(n) <= M*sigma"],
        integers=["M", "n"],
        constants=result.constants,
        let=proposition_5.FIXED_POINT,
        claim="sigma*list_width(K, t*sqrt(n))/n <= t**2/2",
    )
    for name, result in (("fixed_point", proposition_5.unrestricted), ("sharp_fixed_point", proposition_5.sharp))
)

arithmetic = paper.claim(
    "prop1.sharp.arithmetic",
    place="sharper results",
    says="The better of the dimension and lattice bounds is within a factor of the logarithm of (4), for A = Ms².",
    assume=["A > 0"],
    constants={"factor": "1.585"},
    too_tight={"factor": "1.58"},
    claim=f"0 <= {SQUARED} <= factor**2*max(1, log(4*e*A))",
    uses=[
        Cases(
            "A <= 12.29",
            then=[Have("A <= factor**2*max(1, log(4*e*A))")],
            otherwise=[Have(f"0 <= {LOGARITHMIC} <= factor**2*log(4*e*A)")],
        )
    ],
)
