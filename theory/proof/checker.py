"""Replay of a certificate. It involves no search and no clock."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import zip_longest

import flint

from theory.proof.answer import Answer
from theory.proof.certificate import Certificate, Step
from theory.proof.point import judge
from theory.proof.problem import CertificateError
from theory.proof.rules import apply
from theory.proof.selftest import require_sound_flint
from theory.proof.sequent import Sequent

__all__ = ["CertificateError", "arithmetic", "check"]

PRECISION = 192
_LOCK = threading.RLock()
require_sound_flint()


@contextmanager
def arithmetic() -> Iterator[None]:
    """Arb's precision is global to the process, so one thread at a time sets and uses it."""
    with _LOCK, flint.ctx.workprec(PRECISION):
        yield


def check(certificate: Certificate | Answer) -> str:
    """The verdict that the certificate establishes: "proved", "refuted" or "undefined". Else CertificateError."""
    if isinstance(certificate, Answer):
        for part in certificate.required_proofs():
            check(part)
        return certificate.verdict
    problem, proof = certificate.problem, certificate.proof
    try:
        with arithmetic():
            if certificate.witness is not None:
                verdict = judge(problem, certificate.witness)
            elif proof is not None and proof.rule == "claim":
                _replay(Sequent.of(problem), proof)
                verdict = "proved"
            else:
                raise CertificateError('a certificate needs a witness, or a proof that starts with the rule "claim"')
    except RecursionError:
        raise CertificateError("the certificate is nested too deeply") from None
    except CertificateError:
        raise
    except (ValueError, OverflowError) as error:
        raise CertificateError(f"a number is too large for the checker ({error})") from error
    if verdict != certificate.verdict:
        raise CertificateError(f"the certificate says {certificate.verdict!r} but shows {verdict!r}")
    return verdict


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
