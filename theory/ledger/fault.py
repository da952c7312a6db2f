"""What is wrong with a claim that fails, and how much it matters."""

from dataclasses import KW_ONLY, dataclass

# Most serious first.
GRADES = {
    "error": "no reading rescues it",
    "side condition": "it fails only outside a condition left unstated",
    "gap": "a step fails, and the statement survives",
    "typo": "the intended text is evident and true",
    "remark": "it is false to the letter, but nothing that the paper needs is affected",
    "unclear text": "possibly the scan, and not put down to the author",
}


@dataclass(frozen=True)
class Fault:
    """How serious a failure is, and the name of the claim that repairs it.

    `follows` names the claim whose fault has the same cause, so that one mistake is counted once. `wording` is the
    change to suggest to the author.
    """

    grade: str
    explanation: str
    _: KW_ONLY
    repair: str
    follows: str = ""
    wording: str = ""

    def __post_init__(self) -> None:
        if self.grade not in GRADES:
            raise ValueError(f"a fault's grade is one of {', '.join(GRADES)}; got {self.grade!r}")
