"""Lemma 2.1."""

from theory.papers.mendelson.definitions import FSTAR, IN_L2, MINIMISERS, paper

MIDPOINTS = {"W": "midpoints(V)", "d": "diameter(P, V)", "wstar": "best(P, Y, W)"}
SETTING = {**FSTAR, **MIDPOINTS, "wtilde": "erm(D, N, Y, W)"}
EXCESS = "risk(P, Y, wtilde) - risk(P, Y, fstar)"


def conditions_of_lemma2_1(sample: str, floor: str, theta: str) -> list[str]:
    """f* is in V, no member of V is much worse, and (2.1) holds. The paper's `floor` is C r^2."""
    return [
        "fstar in V",
        f"all(risk(P, Y, v) <= risk(P, Y, fstar) + max({floor}, {theta}*d**2) for v in V)",
        f"oracle_inequality(P, Y, {sample}, N, W, {floor}, {theta})",
    ]


printed = paper.claim(
    "lemma2_1",
    place="Lemma 2.1",
    says="If V holds f* and only nearly optimal functions, then minimising over its midpoints costs at most 2Cr².",
    reading=f"{MINIMISERS} The diameter d of V is a number, so it is finite.",
    assume=[
        IN_L2,
        "subset(V, F)",
        "C >= 1",
        "r > 0",
        "0 < theta <= limit",
        *conditions_of_lemma2_1("D", "C*r**2", "theta"),
        "defined(wtilde)",
    ],
    let=SETTING,
    constants={"c": "2", "limit": "1/32"},
    claim=f"{EXCESS} <= c*C*r**2",
)

sharp = paper.claim(
    "lemma2_1.sharp",
    place="Lemma 2.1",
    says="Lemma 2.1 holds without its factor 2 and for θ up to 1/8: take the midpoint of a pair that is far apart.",
    assume=[
        "square_integrable(P, Y, V)",
        "a >= 0",
        "0 <= theta <= limit",
        *conditions_of_lemma2_1("D", "a", "theta"),
        "defined(wtilde)",
    ],
    constants={"c": "1", "limit": "1/8"},
    let=SETTING,
    claim=f"{EXCESS} <= c*a",
)
