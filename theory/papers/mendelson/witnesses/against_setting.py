"""The counterexample to the remark after Definition 1.5."""

from theory import Witness
from theory.papers.mendelson.proofs import setting
from theory.papers.mendelson.witnesses import models

setting.contains.refute(
    Witness(
        {"P": "spike(0, 1)", "F": "levels(3, 4)", "f": "level(3)"},
        model="F holds the constants 3 and 4, and H - H those from -2 to 2.",
        uses=[
            models.regular.at(m=0, p=1, a=3, b=4),
            models.level_in.at(a=3, b=4, c=3),
            models.level_spread.at(a=3, b=4, c=3),
        ],
    )
)
