"""Lemma 3.3."""

from theory import Exists
from theory.papers.mendelson.definitions import COMPACT_ONLY, COMPACTNESS, OTHER_ROUTE, RECONSTRUCTED, paper

printed = paper.claim(
    "lemma3_3",
    place="Lemma 3.3",
    says="A class on a sphere has a uniform lower bound in terms of its entropy and its oscillation Φ.",
    reading="The display is destroyed in the scan, and is rebuilt from the proof and (3.3). The covering balls are "
    f"centred in the class, as the proof needs. {COMPACTNESS}",
    restriction=f"{COMPACT_ONLY} {RECONSTRUCTED} {OTHER_ROUTE}",
    assume=[
        "compact(P, F)",
        "r > 0",
        "on_sphere(P, F, r)",
        "2 < q <= 4",
        "L >= 1",
        "equivalent(P, F, q, L)",
        "equivalent(P, differences(F), q, L)",
        "1 <= m <= N",
        "entropy_number(P, F, m) <= eta",
    ],
    integers=["m", "N"],
    exists={"c1": Exists(value="1"), "c2": Exists(["L"], "10*L**2")},
    let={"Phi": "rademacher(P, ball(P, differences(F), eta), N)/sqrt(N) + eta", "share": "(m/N)**(1 - 2/q)"},
    claim="least_ratio(P, F, sample(P, N, 1), r) >= 1 - c2*(share + Phi/r*sqrt(N/m))",
    failure="2*N*exp(-c1*m)",
)
