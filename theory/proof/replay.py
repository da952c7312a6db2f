"""Replay of a certificate about numbers alone. It involves no search and no clock."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import zip_longest

import flint

from theory.proof.certificate import Certificate
from theory.proof.point import judge
from theory.proof.problem import CertificateError, Problem
from theory.proof.rules import apply
from theory.proof.selftest import require_sound_flint
from theory.proof.sequent import Sequent
from theory.proof.step import Step

PRECISION = 192
_LOCK = threading.RLock()
require_sound_flint()


@contextmanager
def arithmetic() -> Iterator[None]:
    """Arb's precision is global to the process, so one thread at a time sets and uses it."""
    with _LOCK, flint.ctx.workprec(PRECISION):
        yield


def require_plain(problem: Problem) -> None:
    if not problem.plain:
        raise CertificateError("this kind of certificate is only for a problem about numbers")


def plain_verdict(certificate: Certificate) -> str:
    """What its proof or its witness shows."""
    if certificate.witness is None:
        check_steps(certificate.problem, certificate.proof)
        return "proved"
    require_plain(certificate.problem)
    with arithmetic():
        return judge(certificate.problem, certificate.witness)


@lru_cache(maxsize=20_000)
def check_steps(problem: Problem, proof: Step | None) -> None:
    require_plain(problem)
    if proof is None or proof.rule != "claim":
        raise CertificateError('a certificate needs a witness, or a proof that starts with the rule "claim"')
    with arithmetic():
        _replay(Sequent.of(problem), proof)


def _replay(sequent: Sequent, step: Step | None) -> None:
    if step is None:
        if not sequent.is_evident():
            raise CertificateError(f"no proof is given of {sequent.goal}, and it is not evident")
        return
    goals = apply(sequent, step)
    if len(step.proofs) > len(goals):
        raise CertificateError(f"the rule {step.rule!r} leaves {len(goals)} goals, but more proofs are given")
    for goal, proof in zip_longest(goals, step.proofs):
        _replay(goal, proof)
