"""How many functions, segments and discs a finite dictionary gives rise to."""

from theory import Have
from theory.papers.mendelson.definitions import H, U, paper

PLACE = "proof of Theorem 4.1"

subsets = paper.argued(
    "count.subset",
    place="Remark 2.6",
    says="A subset of a finite class is no larger.",
    assume=["finite(K)", "subset(V, K)"],
    claim="finite(V) and 0 <= count(V) <= count(K)",
    proof="By definition.",
)

midpoints = paper.argued(
    "count.midpoints",
    place=PLACE,
    says="There is at most one midpoint for each unordered pair.",
    assume=["finite(K)"],
    claim="finite(midpoints(K)) and 0 <= count(midpoints(K)) <= count(K)*(count(K) + 1)/2",
    proof="Map each unordered pair, equal or not, to its midpoint.",
)

differences = paper.argued(
    "count.differences",
    place=PLACE,
    says="There is at most one difference for each ordered pair.",
    assume=["finite(K)"],
    claim="finite(differences(K)) and 0 <= count(differences(K)) <= count(K)**2",
    proof="Map each ordered pair to its difference.",
)

sizes = paper.claim(
    "thm4_1.sizes",
    place=PLACE,
    says="U has at most M² members, and U - U at most M⁴.",
    assume=["finite(F)"],
    let={**U, "M": "count(F)"},
    claim="finite(U) and count(U) <= M**2 and finite(differences(U)) and count(differences(U)) <= M**4",
    uses=[midpoints.at(K="F"), differences.at(K="U"), Have("count(U) <= M**2")],
)

segments = paper.argued(
    "count.segments",
    place=PLACE,
    says="The part of a star-shaped hull in a ball has one segment for each member.",
    assume=["compact(P, K)", "finite(K)", "count(K) <= n", "r > 0"],
    claim="on_segments(P, ball(P, star(K), r), n, r)",
    proof="Shorten each segment from 0 to a member until it fits in the ball.",
)

shifted = paper.argued(
    "count.shifted",
    place=PLACE,
    says="A shift keeps a class compact, and keeps its size.",
    assume=["compact(P, K)", "finite(K)", "member(u, K)"],
    claim="compact(P, shifted(K, u)) and finite(shifted(K, u)) and count(shifted(K, u)) == count(K)",
    proof="It is a bijection.",
)

discs = paper.argued(
    "count.discs",
    place=PLACE,
    says="The part of H - H in a ball lies in one disc for each pair from U - U.",
    assume=["compact(P, F)", "finite(F)", "count(differences(U))**2 <= n", "r > 0"],
    let=H,
    claim="on_discs(P, differences(H), ball(P, differences(H), r), n, r)",
    proof="Each member of H - H is sa - tb with a and b in U - U, and such members fill a neighbourhood of 0 in the "
    "span of a and b.",
)

no_segments = paper.argued(
    "count.no_segments",
    place=PLACE,
    says="Finitely many segments cover no triangle.",
    assume=["has_area(P, K)"],
    claim="not on_segments(P, K, n, r)",
    proof="A segment has area zero.",
)
