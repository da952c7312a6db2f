"""Lemma 2.1."""

from theory.papers.mendelson.definitions import COMPACT_ONLY, COMPACTNESS, FSTAR, paper

MIDPOINTS = {"W": "midpoints(V)", "d": "diameter(P, V)", "wstar": "best(P, W)"}


def conditions_of_lemma2_1(sample: str, floor: str, theta: str) -> list[str]:
    """f* is in V, no member of V is much worse, and (2.1) holds. The paper's `floor` is C r^2."""
    return [
        "member(fstar, V)",
        f"risk(P, worst(P, V)) <= risk(P, fstar) + max({floor}, {theta}*d**2)",
        f"oracle_inequality(P, {sample}, W, {floor}, {theta})",
    ]


printed = paper.claim(
    "lemma2_1",
    place="Lemma 2.1",
    says="If V holds f* and only nearly optimal functions, then minimising over its midpoints costs at most 2Cr².",
    reading=COMPACTNESS,
    restriction=COMPACT_ONLY,
    assume=[
        "compact(P, F)",
        "compact(P, V)",
        "subset(V, F)",
        "C >= 1",
        "r > 0",
        "0 < theta <= limit",
        *conditions_of_lemma2_1("D", "C*r**2", "theta"),
    ],
    let={**FSTAR, **MIDPOINTS},
    constants={"c": "2", "limit": "1/32"},
    claim="risk(P, erm(D, W)) - risk(P, fstar) <= c*C*r**2",
)

sharp = paper.claim(
    "lemma2_1.sharp",
    place="Lemma 2.1",
    says="Lemma 2.1 holds without its factor 2 and for θ up to 1/8: take the midpoint of a farthest pair.",
    restriction=COMPACT_ONLY,
    assume=["compact(P, V)", "a >= 0", "0 <= theta <= limit", *conditions_of_lemma2_1("D", "a", "theta")],
    constants={"c": "1", "limit": "1/8"},
    let={**FSTAR, **MIDPOINTS},
    claim="risk(P, erm(D, W)) - risk(P, fstar) <= c*a",
)
