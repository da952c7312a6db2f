"""A derivation that is damaged at random is refused in the ordinary way, or still ends in something true."""

import json
import random
from contextlib import suppress

import pytest

from tests.logic.finite import Irrational, World
from tests.logic.formulas import Terms
from tests.logic.offers import OFFERS
from theory.formula.sorts import SortError
from theory.formula.tree import make
from theory.proof.certificate import Certificate
from theory.proof.checker import check
from theory.proof.logic.lines import Lines
from theory.proof.logic.statement import statement
from theory.proof.logic.theorem import RULES, Theorem
from theory.proof.problem import CertificateError, Problem

STRANGE = [-1, 0, 1, 2, 3, 99, True, None, "", "1/0", "x", "outcome", "vector", [], [0], [0, 0], ["set", "real"], {}]
STRANGE += ["lambda", "bound", "at", "named", "infinity", "everything", "range", "where", "some", "in", "==", "all"]


def places(document):
    for key in document if isinstance(document, dict) else range(len(document)):
        yield document, key
        if isinstance(document[key], dict | list):
            yield from places(document[key])


@pytest.mark.parametrize("offer", [offer for offer in OFFERS if offer.__name__ != "arithmetic"])
def test_a_damaged_derivation_is_refused_or_true(offer):
    refused = 0
    for seed in range(30):
        rng = random.Random(seed)
        try:
            text = json.dumps(Lines.of(offer(Terms(seed))).to_json())
        except (CertificateError, SortError):
            continue
        for _ in range(12):
            holder, key = rng.choice(list(places(document := json.loads(text))))
            holder[key] = rng.choice(list(RULES) if key == "rule" else STRANGE)
            try:
                made = Lines.from_json(document).theorems()
            except CertificateError:
                refused += 1
                continue
            if made and not {"logic", "premise"} & {line.rule for line in made}:
                # A damaged term may be one that the finite models cannot read.
                with suppress(Irrational, KeyError):
                    world = World(seed)
                    assert world.holds(made[-1].formula) or not world.holds(*made[-1].hypotheses)
    assert refused > 20


@pytest.mark.parametrize(
    ("rule", "complaint"),
    [("assume", "not the statement"), ("logic", "does not confirm"), ("premise", "shows 'derived'")],
)
def test_a_false_statement_is_not_proved_by_stating_it(rule, complaint):
    problem = Problem(make("==", 0, 1))
    with pytest.raises(CertificateError, match=complaint):
        check(Certificate(problem, "proved", lines=Lines.of(Theorem(rule, terms=(statement(problem),)))))
