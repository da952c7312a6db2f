"""Theorem 4.2."""

from theory import Exists
from theory.papers.mendelson.definitions import SIGNED, paper

SIGNED_SUM = "sum(eps[i]*xi(Z[i])*h[j](Z[i]) for i in range(N))/sqrt(N)"

printed = paper.cited(
    "thm4_2",
    place="Theorem 4.2, (4.2)",
    says="The multiplier process of a subgaussian class is at most the noise level times its Gaussian average.",
    reading="The probability is badly scanned. Its factor log(N)^q / N^(q/2 - 1) is bounded, and is absorbed in c₀; k "
    "is a lower bound on the ratio of the Gaussian average to the diameter. The class is taken star-shaped.",
    restriction="It is reshaped from a garbled display, and the class is taken to be star-shaped. The supremum runs "
    "over countably many members, as is usual.",
    given={"xi": "vector -> real", "u": "real", "w": "real", "h": "(vector -> real)[]"},
    assume=[
        SIGNED,
        "canonical(G, P, K)",
        "star_shaped(K)",
        "all(h[j] in K for j in range(0, inf))",
        "L >= 1",
        "subgaussian(P, differences(K), L)",
        "q > 2",
        "in_L(P, xi, q)",
        "N >= 1",
        "u > 1",
        "w > 1",
        "k > 0",
        "gauss(G, K) >= k*diameter(P, K)",
    ],
    exists={"c0": Exists(["q"]), "c1": Exists(), "c2": Exists(["q"])},
    claim=f"all(abs({SIGNED_SUM}) <= c2*L*w*u*lp_norm(P, xi, q)*gauss(G, K) for j in range(0, inf))",
    failure="c0/w**q + 2*exp(-c1*u**2*k**2)",
    reference="the paper's [20]",
)
