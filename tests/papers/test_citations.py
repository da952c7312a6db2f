"""A cited claim is an axiom, so it must not reach the cases that its source leaves out by convention."""

from theory import Ledger, Paper, bundled


def test_the_multiplier_bound_is_not_uniform_over_an_uncountable_class():
    """The multiples of the indicators of single points have Gaussian average 0, yet one is 1 at any sample point."""
    cited = bundled("mendelson")["mendelson.thm4_2"]
    paper = Paper("mine", terms=cited.paper.terms, given=cited.paper.terms.given, unfold=False)
    bound = "abs(sum(eps[i]*xi(Z[i])*{}(Z[i]) for i in range(N))/sqrt(N)) <= c2*L*w*u*lp_norm(P, xi, q)*gauss(G, K)"

    def verdict(member, members):
        claim = paper.claim(
            "uniform",
            given=cited.given,
            assume=cited.assume,
            let={name: cited.constant(name) for name in cited.exists},
            claim=f"all({bound.format(member)} for {members})",
            failure=cited.failure,
            uses=[cited],
        )
        return Ledger(timeout=2, guarded=False).result(claim).verdict

    assert verdict("h[j]", "j in range(0, inf)") == "derived"
    assert verdict("f", "f in K") == "undecided"
