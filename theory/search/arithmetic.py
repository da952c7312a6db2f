"""Asking z3 during the search, where a clock may cut it short."""

import time
from fractions import Fraction
from typing import Any

from theory.proof.sequent import Sequent
from theory.proof.smt import QUICK_STEPS, Encoding, Query, Verbatim

Z3_RULES = ("real arithmetic", "integer arithmetic", "arithmetic as written")


def ask_z3(sequent: Sequent, rule: str, steps: int, deadline: float) -> str:
    """ "unsat" (the goal follows), "sat" or "unknown"."""
    integers = rule == "integer arithmetic"
    encoding = (
        Verbatim(sequent.with_domain) if rule == "arithmetic as written" else Encoding(sequent.with_domain, integers)
    )
    answer = _decide(encoding, steps, deadline)[0]
    if integers and answer == "unsat" and steps <= QUICK_STEPS:
        # With integers, success in a used context can be luck that the checker will not have.
        return _decide(encoding, 4 * QUICK_STEPS, deadline)[0]
    return answer


def is_real_algebra(sequent: Sequent) -> bool:
    """Whether z3 is told all that there is to know, so that a model refutes the goal."""
    return not sequent.integers & sequent.variables() and Verbatim(sequent.with_domain).is_complete


def z3_point(sequent: Sequent, steps: int, deadline: float) -> dict[str, Fraction] | None:
    """Values, or for irrational ones close fractions, at which z3 takes the goal to fail. It knows little of log."""
    encoding = Encoding(sequent.with_domain, bool(sequent.integers & sequent.variables()))
    answer, solver = _decide(encoding, steps, deadline)
    if answer != "sat":
        return None
    model = solver.model()
    # The encoding numbers its unknowns in the order in which it lists them.
    values = {constant.name(): model[constant] for constant in model.decls() if not constant.arity()}
    return {
        atom.name: Fraction(str(value.approx(40).as_fraction() if hasattr(value, "approx") else value.as_string()))
        for index, (atom, power) in enumerate(encoding.unknowns)
        if atom.op == "var" and power == 1 and (value := values.get(f"u{index}")) is not None
    }


def _decide(encoding: Query, steps: int, deadline: float) -> tuple[str, Any]:
    # Some of z3's steps are slow, so a time limit in proportion backs up the limit on their number.
    milliseconds = max(1, int(min(steps / 200, 1000 * (deadline - time.monotonic()))))
    return encoding.decide(steps, fresh=steps > QUICK_STEPS, milliseconds=milliseconds)
