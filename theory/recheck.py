"""What the checking process of `theory.checked` runs. It imports nothing from the search."""

from theory.proof.answer import Answer
from theory.proof.certificate import Certificate
from theory.proof.checker import check


def check_as_stored(certificate: Certificate | Answer) -> str:
    stored = type(certificate).from_json(certificate.to_json())
    if stored.problem != certificate.problem:
        # Printing and parsing may regroup a formula, and the verdict must be about the one that was asked.
        check(certificate)
    return check(stored)
