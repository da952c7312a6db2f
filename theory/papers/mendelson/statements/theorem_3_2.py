"""Theorem 3.2."""

from theory import Exists
from theory.papers.mendelson.definitions import RECONSTRUCTED, paper

paper.define(
    "count_above(D, N, f, T)",
    "sum(1 for i in range(N) if abs(f(D[i])) > T)",
    says="the number of points of D at which |f| exceeds T",
    latex=r"\lvert \{ i \le #2 : \lvert #3({#1}_i) \rvert > #4 \} \rvert",
)
paper.define(
    "trimmed_square(D, N, f, T, k)",
    "inf(sum(f(D[i])**2 for i in range(N) if abs(f(D[i])) <= T and J[i] == 0) "
    "for J in families(reals) if sum(1 for i in range(N) if J[i] != 0) <= k)/N",
    says="1/N times the least sum of f² over the points of D with |f| ≤ T, when k of them may be left out",
    latex=r"S_{#1}(#3; #4, #5)",
)

printed = paper.claim(
    "thm3_2",
    place="Theorem 3.2",
    says="Few points exceed the level T, and without them and any 4m others the empirical square is near E f².",
    reading="The range of the sum is lost in the scan; it is I_f less J, as in Lemma 3.3. Over all J the sum is "
    "greatest when J is empty.",
    restriction=RECONSTRUCTED,
    given={"m": "integer"},
    assume=["iid(Z, N, P)", "in_L(P, f, q)", "2 < q <= 4", "m >= 1", "N >= c0*m"],
    exists={
        "c0": Exists(value="1"),
        "c1": Exists(value="1"),
        "c2": Exists(value="4"),
        "c3": Exists(value="12"),
        "c4": Exists(value="3"),
    },
    let={"tau": "(N/m)**(1/q)", "T": "tau*lp_norm(P, f, q)", "error": "lp_norm(P, f, q)**2*(m/N)**(1 - 2/q)"},
    claim="count_above(Z, N, f, T) <= c2*m and trimmed_square(Z, N, f, T, 4*m) >= l2(P, f)**2 - c3*error"
    " and trimmed_square(Z, N, f, T, 0) <= l2(P, f)**2 + c4*error",
    failure="2*exp(-c1*m)",
)
