"""Counterexamples that concern Proposition 10 or its proof."""

from theory import Have, Witness
from theory.papers.bellec.statements import proposition_10
from theory.papers.bellec.witnesses import cells, process_models

proposition_10.scan.refute(
    Witness(
        {**process_models.witness("2", "1", "n"), "M": 2, "n": "n", "b": 1, "R": "n", "r": "n", "L": "1/(2*n**2)"},
        let={"n": "floor(32*c**2) + 1"},
        within=cells.space("2", "n"),
        model="Two fixed functions, with Q measured in ever smaller units: the bound falls as 1/n, the process "
        "as 1/√n.",
        uses=[
            Have("n >= 1 and n > 32*c**2"),
            *process_models.steps(process_models.spikes_often, "n"),
            Have("0 <= logarithm <= 2", using=["n >= 1"]),
            Have("first <= 2/n and second <= 2/n", using=["0 <= logarithm <= 2", "n >= 1"]),
        ],
    )
)
