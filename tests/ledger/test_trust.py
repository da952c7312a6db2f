"""Paper files that would get a false verdict if a value could be captured, or could look at a space chosen later."""

import pytest

from theory import Exists, Have, Ledger, Paper, Term, Witness
from theory.ledger.claim import ClaimError
from theory.ledger.scope import DECLARED
from theory.ledger.store import write_store
from theory.ledger.trust import require_derivation
from theory.proof.certificate import Certificate
from theory.proof.logic.lines import Lines
from theory.proof.logic.statement import statement
from theory.proof.logic.theorem import Theorem
from theory.proof.problem import CertificateError

# It is 1 if the space of vectors has only the origin, and 0 otherwise.
TRIVIAL = "(1 if all(norm(v) == 0 for v in vectors) else 0)"


@pytest.fixture
def paper():
    terms = [Term("noise()", "", random=True), Term("size(K)", ""), Term("count(K)", "", integer=True)]
    return Paper("toy", terms=[*terms, Term("miss(t)", "", fails="noise() <= t")])


def verdict(claim):
    return Ledger(timeout=3, guarded=False).result(claim).verdict


def test_a_witness_cannot_give_a_fixed_number_a_random_value(paper):
    example = {"Y": {0: "1/2", 1: "1/2"}}
    coin = paper.claim("coin", given={"Y": "random"}, constructs=["Y"], claim="Var(Y) == 1/4", example=example)
    witness = Witness({"X": "Y", "t": "Y"}, within=coin)
    true = paper.claim("c", given={"X": "random"}, assume=["X == t"], claim="Var(X) == 0", witnesses=[witness])
    with pytest.raises(ClaimError, match="must not be random"):
        verdict(true)


def test_a_construction_takes_no_random_parameter(paper):
    level = paper.cited("level", reference="-", given={"Y": "random"}, constructs=["Y"], claim="E(Y) == m")
    witness = Witness({"X": "Y"}, within=level.at(m="noise()"))
    claim = paper.claim("c", given={"X": "random"}, claim="E(X) != noise()", witnesses=[witness])
    with pytest.raises(ClaimError, match="before the spaces are chosen"):
        verdict(claim)


def test_a_parameter_of_a_construction_cannot_look_at_the_space(paper):
    space = paper.cited(
        "space", reference="-", constructs=["k"], assume=["r == 0 or r == 1"], claim=f"k == {TRIVIAL} == r"
    )
    witness = Witness({"x": "0"}, within=space.at(r=f"1 - {TRIVIAL}"))
    with pytest.raises(ClaimError, match="before the spaces are chosen"):
        verdict(paper.claim("c", claim="x == x", witnesses=[witness]))


def test_a_witness_cannot_chase_a_constant_through_the_space(paper):
    paper.define("trivial()", TRIVIAL)
    space = paper.cited("space", reference="-", constructs=["k"], claim="k == trivial() == (1 if r > 1 else 0)")
    witness = Witness({"q": "trivial()"}, within=space.at(r="c"))
    # The constant 2 - q serves.
    fields = {"exists": {"c": Exists(["q"])}, "assume": ["q == 0 or q == 1"]}
    claim = paper.claim("c", claim="(q == 0 and c > 1) or (q == 1 and c <= 1)", witnesses=[witness], **fields)
    with pytest.raises(ClaimError, match="before they are chosen"):
        verdict(claim)


def test_an_absolute_constant_cannot_depend_on_the_space(paper):
    exists = {"c": Exists(value=f"1 + {TRIVIAL}")}
    claim = paper.claim("c", exists=exists, claim=f"c == 1 + {TRIVIAL}", uses=[Have("c > 0")])
    with pytest.raises(ClaimError, match="may depend only on"):
        verdict(claim)


@pytest.mark.parametrize(("sort", "text"), [("set[]", "y in K[0]"), ("set -> real", "K({y}) > 0")])
def test_no_parameter_of_a_construction_holds_vectors(paper, sort, text):
    made = paper.cited("made", reference="-", given={"K": sort, "y": "vector"}, constructs=["y"], claim=text)
    with pytest.raises(ClaimError, match="the spaces are chosen after K"):
        verdict(made)


def test_a_construction_has_no_counterexample(paper):
    with pytest.raises(ClaimError, match="no witness"):
        verdict(paper.cited("some", reference="-", constructs=["x"], claim="x > 0", witnesses=[Witness({"x": "0"})]))


@pytest.mark.parametrize(
    ("text", "is_declared"),
    [
        ("count(1) in integers", True),
        ("miss(2) == Pr(noise() > 2)", True),
        ("0 == 1", False),
        ("size(1) > 0", False),
        ("size(1) in integers", False),
        ("miss(2) == Pr(noise() > 3)", False),
        ("miss(noise()) == Pr(noise() > noise())", False),
    ],
)
def test_a_premise_is_not_declared_by_saying_so(paper, text, is_declared):
    premise = Theorem("premise", terms=(paper.terms.formula(text, {}),), name=DECLARED)
    if is_declared:
        require_derivation(premise, premise.formula, (), paper.terms)
    else:
        with pytest.raises(CertificateError, match="on trust"):
            require_derivation(premise, premise.formula, (), paper.terms)


def test_a_stored_certificate_cannot_bring_its_own_premise(tmp_path):
    paper = Paper("toy", certificates=tmp_path / "certificates.json")
    false = paper.claim("c", claim="x > 0")
    lines = Lines.of(Theorem("premise", terms=(statement(false.problem),)))
    write_store(paper.certificates, {"c": [Certificate(false.problem, "derived", lines=lines).to_json()]})
    assert verdict(false) == "refuted"
