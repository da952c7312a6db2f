"""What a search reports."""

from dataclasses import dataclass

from theory.proof.certificate import Certificate


@dataclass(frozen=True)
class Outcome:
    """`certificate` counts once `theory.checked` has passed it on. If the verdict is "undecided" it is None,
    and `reason` says what is left.
    """

    verdict: str
    certificate: Certificate | None
    reason: str

    def __bool__(self) -> bool:
        raise TypeError("an outcome has four possible verdicts; compare its .verdict")
