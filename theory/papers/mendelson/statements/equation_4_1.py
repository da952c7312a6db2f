"""Section 4, (4.1): the parts of the event A that do not depend on the centre. The repairs borrow its constants."""

from theory import Exists
from theory.papers.mendelson.definitions import SAMPLES, H, in_event, paper
from theory.papers.mendelson.statements.lemma_3_4 import RATIO

# The constants of our proofs, as functions of q and L. The theorems of section 3 give beta = 5.
TUNING = {
    "a": RATIO,
    "alpha": "a/4",
    "beta": "5",
    "rho": "(alpha/(20*beta))**2",
    "tau": "L*(8*L**2/rho)**(1/(q - 2))",
}

norms = paper.claim(
    "sec4.norms",
    place="section 4, (4.1)",
    says="The parts of A that do not depend on the centre hold with high probability: all on the first sample, and the "
    "lower isometry on the second.",
    reading="The text takes the Gaussian average over H where Theorem 3.5 has H - H. Here neither is needed.",
    assume=[
        "compact(P, F)",
        "2 < q <= 4",
        "L >= 1",
        "equivalent(P, H, q, L)",
        "N >= ell",
        "r > 0",
        "rademacher(P, ball(P, H, r), N) <= zeta*sqrt(N)*r",
    ],
    integers=["N"],
    let={**H, **SAMPLES, **TUNING},
    exists={
        "ell": Exists(["q", "L"], "ceil(16/a**2)"),
        "zeta": Exists(["q", "L"], "min(a/(640*ell), rho/(32*tau))"),
        "c0": Exists(["q", "L"], "min(1/(100*ell), (L/tau)**q)"),
    },
    claim=" and ".join([in_event("D1", "u0").isometry, *in_event("D1", "u0").medians, in_event("D2", "u0").isometry]),
    failure="4*exp(-c0*N)",
)
