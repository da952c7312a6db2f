"""Every axiom is searched for a counterexample, and the same searches do refute damaged axioms."""

import re
from fractions import Fraction

import pytest

from tests.logic.finite import World
from tests.models.reading import read
from theory.formula.tree import conjuncts
from theory.models.search import find_model
from theory.proof.logic.axioms import AXIOMS
from theory.proof.logic.statement import statement
from theory.proof.problem import Problem

# Ranges that just cover the model's two coins, without which independence would mostly hold for want of members.
BOTH_COINS = {(name, "real"): Fraction(end) for name, end in zip("abcd", (0, 2, 0, 2), strict=True)}


def stated(name, old="", new=""):
    _, given, assume, claim = AXIOMS[name]
    assert not old or any(old in text for text in (claim, *assume))
    return read(claim.replace(old, new), [text.replace(old, new) for text in assume], given)


def truths(goal, assumptions, integers, wanted):
    """The conclusion's truth in each of the first few models that meet the hypotheses."""
    given, shown = statement(Problem(goal, tuple(assumptions), integers)).args
    found = []
    for seed in range(6000):
        world = World(seed, integers)
        world.values |= BOTH_COINS if seed % 2 else {}
        if world.holds(*conjuncts(given)):
            found.append(world.holds(shown))
            if len(found) == wanted or not found[-1]:
                break
    return found


def effort(name):
    """Those of one kind differ only in their sorts, so they share the work. Few models have a series with a limit."""
    return 3 if name.startswith("functions") else 15 if name.startswith(("two groups", "limit")) else 60


@pytest.mark.parametrize("name", AXIOMS)
def test_an_axiom_holds_in_finite_models(name):
    assert truths(*stated(name), effort(name)) == [True] * effort(name)


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("induction", "P[a]", "P[a + 1]"),
        ("empty range", "b <= a", "b <= a + 1"),
        ("one term", "f[a]", "f[b]"),
        ("last factor", "a <= m", "a <= b"),
        ("split sum", "a <= m <= b", "a <= m"),
        ("shift sum", "i + k", "i - k"),
        ("count", "a <= b", "a <= b + 1"),
        ("exchange sums", "h[i][j] for i", "h[j][i] for i"),
        ("tail of a series", "a <= m", "a <= m + 1"),
        ("head of a series", "integrable(f[i] for i in range(m, inf))", "m == m"),
        ("bounded series", "f[i] >= 0", "f[i] >= -1"),
        ("limit of a series", "*(n - a)", ""),
        ("split integral a b", "m <= b", "m <= b + 1"),
        ("join integral a inf", ") + integral", ") - integral"),
        ("sum of vectors", "dot(g, v[i])", "dot(g, v[a])"),
        ("mean of a vector", "E(dot(g, G))", "E(dot(G, G))"),
        ("sup over reals", "x in S", "x == x"),
        ("inf over real -> reals", "x in S", "x == x"),
        ("sup over sets", "f(y) <= B", "f(y) <= B + 1"),
        ("finite max", "x in S", "x == x"),
        ("mean of a sum", "E(Z[i])", "E(Z[a])"),
        ("groups real real", "group[i] == j", "group[i] == group[i]"),
        ("two groups real vector real[]", "not first[i]", "first[i]"),
        ("functions real vector[] real[] vector", "Y[w] == Y[z]", "X[w] == X[z]"),
        ("independent reals", "independent(U, V)", "U == U"),
        ("independent vectors", "independent(U, V)", "U == U"),
    ],
)
def test_a_damaged_axiom_fails_in_a_finite_model(name, old, new):
    assert False in truths(*stated(name, old, new), 60)


# The model finder cannot make a series or an integral converge, and says nothing of all functions or all sets.
@pytest.mark.parametrize("name", [name for name in AXIOMS if not re.search("series|integral|groups|functions", name)])
def test_the_model_finder_has_nothing_against_an_axiom(name):
    assert find_model(*stated(name), effort=1500) is None


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [("split sum", "a <= m <= b", "a <= m"), ("independent reals", "independent(U, V)", "U == U")],
)
def test_the_model_finder_refutes_a_damaged_axiom(name, old, new):
    assert find_model(*stated(name, old, new), effort=1500) is not None
