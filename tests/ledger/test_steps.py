"""Steps about defined terms, sets and functions. Each proves what it should, and not its false neighbour."""

import pytest

from theory import Have, Ledger, Obtain, Paper, Pointwise, Unfold, Witness
from theory.formula.parse import declare, parse_formula
from theory.ledger.claim import ClaimError

FUNCTION = "vector -> real"
GIVEN = {"K": "set", "u": "vector", "y": "vector", "F": f"set of {FUNCTION}", "f": FUNCTION, "h": FUNCTION}
GIVEN |= {"w": FUNCTION, "X": "random", "Y": "random", "g": "random vector", "a": "real[]", "n": "integer"}


@pytest.fixture
def paper():
    paper = Paper("own", given=GIVEN, unfold=False)
    paper.define("offset(K, y)", "sup(2*dot(y, u) - norm(u)**2 for u in K)")
    paper.define("midpoints(F)", "{(f + h)/2 for f in F for h in F}")
    paper.define("lowest(F, y)", "some(f for f in F if all(f(y) <= h(y) for h in F))")
    return paper


def verdict(claim):
    return Ledger(timeout=1, guarded=False).result(claim).verdict


def bounded(bound):
    square = Have("norm(y - u)**2 >= 0")
    return [Pointwise(f"sup(2*dot(y, u) - norm(u)**2 for u in K) <= {bound}", by=[square]), Unfold("offset")]


@pytest.mark.parametrize(
    ("assume", "bound", "expected"),
    [(["y in K"], "norm(y)**2", "proved"), ([], "norm(y)**2", "undecided"), (["y in K"], "norm(y)**2/2", "undecided")],
)
def test_a_supremum_needs_a_member_and_a_true_bound(paper, assume, bound, expected):
    assert verdict(paper.claim("c", assume=assume, claim=f"offset(K, y) <= {bound}", uses=bounded(bound))) == expected


@pytest.mark.parametrize(("steps", "expected"), [([Unfold("midpoints")], "proved"), ([], "undecided")])
def test_a_definition_stays_closed_until_it_is_unfolded(paper, steps, expected):
    assert verdict(paper.claim("c", assume=["f in F"], claim="f in midpoints(F)", uses=steps)) == expected


@pytest.mark.parametrize(("conclusion", "expected"), [("w(y) <= 1", "proved"), ("w in F", "undecided")])
def test_obtain_names_nested_examples(paper, conclusion, expected):
    steps = [Obtain("any(w == (f + h)/2 for f in F for h in F)", by=[Unfold("midpoints")])]
    assume = ["w in midpoints(F)", "all(f(y) <= 1 for f in F)"]
    assert verdict(paper.claim("c", assume=assume, claim=conclusion, uses=steps)) == expected


@pytest.mark.parametrize(("assume", "expected"), [(["defined(lowest(F, y))"], "proved"), ([], "undecided")])
def test_a_choice_must_be_known_to_exist(paper, assume, expected):
    claim = paper.claim("c", assume=["f in F", *assume], claim="lowest(F, y)(y) <= f(y)", uses=[Unfold("lowest")])
    assert verdict(claim) == expected


@pytest.mark.parametrize(
    ("conclusion", "expected"), [("norm(g) >= 1", "derived proved"), ("E(norm(g)) >= 1", "undecided")]
)
def test_an_example_may_depend_on_the_outcome(paper, conclusion, expected):
    exists = "any(dot(g, u) >= 1 for u in K)"
    claim = paper.claim("c", assume=[exists, "all(norm(u) <= 1 for u in K)"], claim=conclusion, uses=[Obtain(exists)])
    assert verdict(claim) in expected.split()


@pytest.mark.parametrize(("at", "expected"), [("[2*a[i] for i in integers]", "proved"), ("a", "undecided")])
def test_a_suggested_term_serves_as_the_example(paper, at, expected):
    formula = "any(all(b[i] >= 2 for i in range(n)) for b in families(reals))"
    steps = [Have(formula, at=[at])]
    assert verdict(paper.claim("c", assume=["all(a[i] >= 1 for i in range(n))"], claim=formula, uses=steps)) == expected


def coin(paper, chance="1/20"):
    example = {"Y": {0: "19/20", 1: "1/20"}}
    return paper.claim("coin", constructs=["Y"], claim=f"(Y == 0 or Y == 1) and E(Y) == {chance}", example=example)


@pytest.mark.parametrize(
    ("chance", "failure", "expected"),
    [("1/20", "1/100", "refuted"), ("1/20", "1/10", "undecided"), ("1/2", "1/100", "undecided")],
)
def test_a_witness_lives_in_a_model_that_is_checked(paper, chance, failure, expected):
    witness = Witness({"X": "Y"}, within=coin(paper, chance), uses=[Have("Pr(Y > E(Y)) == E(Y)")])
    claim = paper.claim("c", assume=["X >= 0"], claim="X <= E(X)", failure=failure, witnesses=[witness])
    assert verdict(claim) == expected


def test_a_construction_needs_its_hypotheses(paper):
    space = paper.cited("space", reference="-", constructs=["y"], assume=["r >= 0"], claim="norm(y) == r")
    claims = [
        paper.claim(f"c{r}", claim="norm(u) == 0", witnesses=[Witness({"u": "y"}, within=space.at(r=r))])
        for r in (1, -1)
    ]
    assert list(map(verdict, claims)) == ["refuted", "undecided"]


def test_a_construction_says_nothing_of_a_given_variable(paper):
    with pytest.raises(ClaimError, match="only as a witness's within="):
        verdict(paper.claim("c", claim="E(Y) == 1/20", uses=[coin(paper)]))


@pytest.mark.parametrize(
    "text",
    [
        "any(all(b[i] >= 0 for i in range(n)) for b in families(reals))",
        "all(any(k(u) > 0 for u in A) for k in functions(vectors, reals) for A in sets(vectors))",
        "(f + h)/2 in {k for k in F if k(y) <= 1} and f == h",
        "some(k for k in F if k(y) > 0)(u) >= 0",
    ],
)
def test_a_formula_about_functions_reads_back_from_its_text(text):
    names = declare(GIVEN)[0]
    formula = parse_formula(text, names=names)
    assert parse_formula(str(formula), names=names) == formula
