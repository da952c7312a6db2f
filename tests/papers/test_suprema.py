"""A supremum that is infinite is 0 by convention, so no premise may bound anything by one."""

from theory import Paper, bundled
from theory.ledger.verdicts import Ledger


def test_the_far_deviation_bounds_nothing_at_radius_zero_on_an_infinite_class():
    far_midpoint = bundled("mendelson")["mendelson.lemma1_7.far_midpoint"]
    paper = Paper("applied", terms=far_midpoint.paper.terms)
    setting = ["compact(P, F)", "member(u0, midpoints(F))", "member(u, midpoints(F))", "dist(P, u, u0) > 0"]
    bound = "abs(emp_corr(D, u0, u) - corr(P, u0, u)) <= far_deviation(P, F, D, u0, 0)*dist(P, u, u0)**2"
    verdicts = [
        Ledger().result(paper.claim(name, assume=setting + more, claim=bound, uses=[far_midpoint.at(r=0)])).verdict
        for name, more in {"infinite": [], "finite": ["finite(F)"]}.items()
    ]
    assert verdicts == ["undecided", "derived"]
