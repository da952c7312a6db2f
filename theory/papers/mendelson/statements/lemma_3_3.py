"""Lemma 3.3."""

from theory import Exists
from theory.papers.mendelson.definitions import OTHER_ROUTE, RECONSTRUCTED, SIGNED, paper

paper.define(
    "covered(P, F, m, eta)",
    "any(M <= exp(m) and all(net[j] in F for j in range(M)) "
    "and all(any(dist(P, f, net[j]) <= eta for j in range(M)) for f in F) "
    "for M in range(1, inf) for net in families(functions(vectors, reals)))",
    says="at most exp(m) balls of radius η, with their centres in F, cover F",
    latex=r"\log N(#4, #2) \le #3",
)

printed = paper.claim(
    "lemma3_3",
    place="Lemma 3.3",
    says="A class on a sphere has a uniform lower bound in terms of its entropy and its oscillation Φ.",
    reading="The display is destroyed in the scan, and is rebuilt from the proof and (3.3). For η ≥ e_m we assume what "
    "the proof takes from it: a cover at radius η, centred in the class. If e_m allows any centres, read 2η for η. "
    "Φ is taken to be finite, since otherwise the lemma says nothing.",
    restriction=f"{RECONSTRUCTED} {OTHER_ROUTE}",
    given={"m": "integer"},
    assume=[
        SIGNED,
        "r > 0",
        "all(l2(P, f) == r for f in F)",
        "2 < q <= 4",
        "L >= 1",
        "equivalent(P, F, q, L)",
        "equivalent(P, differences(F), q, L)",
        "1 <= m <= N",
        "covered(P, F, m, eta)",
        "defined(Phi)",
    ],
    exists={"c1": Exists(value="1"), "c2": Exists(["L"], "8*L**2")},
    let={
        "Phi": "rademacher_mean(Z, eps, N, ball(P, differences(F), eta))/sqrt(N) + eta",
        "share": "(m/N)**(1 - 2/q)",
    },
    claim="squares_above(P, F, Z, N, r, 1 - c2*(share + Phi/r*sqrt(N/m)))",
    failure="2*N*exp(-c1*m)",
)
