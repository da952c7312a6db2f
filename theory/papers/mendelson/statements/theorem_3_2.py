"""Theorem 3.2."""

from theory import Exists
from theory.papers.mendelson.definitions import RECONSTRUCTED, paper

LEVEL = {"T": "tau*norm(Z, q)"}

printed = paper.claim(
    "thm3_2",
    place="Theorem 3.2",
    says="Few points exceed the level T, and without them and any 4m others the empirical square is near E Z².",
    reading="The range of the sum is lost in the scan; it is I_f less J, as in Lemma 3.3. Over all J the sum is least "
    "without its 4m largest terms, and greatest with all.",
    restriction=RECONSTRUCTED,
    assume=["in_L(Z, q)", "2 < q <= 4", "m >= 1", "N >= c0*m"],
    integers=["N", "m"],
    exists={
        "c0": Exists(value="1"),
        "c1": Exists(value="1"),
        "c2": Exists(value="8"),
        "c3": Exists(value="16"),
        "c4": Exists(value="3"),
    },
    let={"tau": "(N/m)**(1/q)", **LEVEL, "error": "norm(Z, q)**2*(m/N)**(1 - 2/q)"},
    claim="count_above(Z, N, T) <= c2*m and trimmed_square(Z, N, T, 4*m) >= norm(Z, 2)**2 - c3*error"
    " and trimmed_square(Z, N, T, 0) <= norm(Z, 2)**2 + c4*error",
    failure="2*exp(-c1*m)",
)
