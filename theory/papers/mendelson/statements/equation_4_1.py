"""Section 4, (4.1): the parts of the event A that do not depend on the centre. The repairs borrow its constants."""

from theory import Exists
from theory.papers.mendelson.definitions import SIGNED, H, in_event, paper

# The constants of our proofs, as functions of q and L. The theorems of section 3 give beta = 5.
TUNING = {
    "a": "L**(-q/(q - 2))",
    "alpha": "a/4",
    "beta": "5",
    "rho": "(alpha/(20*beta))**2",
    "tau": "L*(8*L**2/rho)**(1/(q - 2))",
}
FIRST, SECOND = in_event("Z", "u0"), in_event("Z2", "u0")

norms = paper.claim(
    "sec4.norms",
    place="section 4, (4.1)",
    says="The parts of A that do not depend on the centre hold with high probability: all on the first sample, and the "
    "lower isometry on the second.",
    reading="The text takes the Gaussian average over H where Theorem 3.5 has H - H. Here neither is needed.",
    assume=[
        "in_L2(P, F)",
        SIGNED,
        "two_samples(Z, Z2, N, P)",
        "2 < q <= 4",
        "L >= 1",
        "equivalent(P, H, q, L)",
        "N >= ell",
        "r > 0",
        "rademacher_mean(Z, eps, N, ball(P, H, r)) <= zeta*sqrt(N)*r",
    ],
    let={**H, **TUNING},
    exists={
        "ell": Exists(["q", "L"], "ceil(16/a**2)"),
        "zeta": Exists(["q", "L"], "min(a/(128*ell), rho/(16*tau))"),
        "c0": Exists(["q", "L"], "min(1/(100*ell), (L/tau)**q)"),
    },
    claim=" and ".join([FIRST.isometry, *FIRST.medians, SECOND.isometry]),
    failure="4*exp(-c0*N)",
)
