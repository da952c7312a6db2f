"""The checker refuses to work with a library that calculates wrongly."""

import subprocess
import sys

import pytest

from theory.proof.selftest import BrokenArithmetic, require_sound_z3

# What python-flint 0.8 does.
BROKEN_NEGATION = """
import flint

class arb(flint.arb):
    def neg(self, exact=False):
        return self

flint.arb = arb
import theory.proof.checker
"""


def test_the_checker_does_not_load_beside_a_broken_arb():
    run = subprocess.run([sys.executable, "-c", BROKEN_NEGATION], capture_output=True, text=True)
    assert run.returncode == 1
    assert "fails the checker's test of negation" in run.stderr


@pytest.mark.parametrize("answer", ["unsat", "sat", "unknown"])
def test_a_z3_with_one_answer_to_everything_is_refused(answer):
    with pytest.raises(BrokenArithmetic, match="z3-solver 0 fails"):
        require_sound_z3(lambda script, integers: answer, "0")
