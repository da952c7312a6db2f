"""Counterexamples that concern (35) or its proof."""

from theory import Have, Witness
from theory.papers.bellec.statements import equation_35
from theory.papers.bellec.witnesses import cells, process_models

equation_35.printed.refute(
    Witness(
        {**process_models.witness("N**2", "1", "(1/N)"), "M": "N**2", "n": 1, "b": 1, "R": "1/N", "L": 1},
        let={"N": "floor(C**2 + 1/C) + 2"},
        within=cells.space("N**2", 1),
        model="Draw one of M equally likely points, and take their indicators as the functions, so that R = 1/√M. As M "
        "grows, the left side of (35) stays 1 while r*² tends to 0.",
        uses=[
            Have("N >= 2 and N >= C**2 and N*C >= 1"),
            Have("scale == 1", using=[]),
            Have("1 <= log_eB <= 3*N", using=["N >= 2"]),
            Have("r**2 == C*sqrt(log_eB)/N and r >= 0", using=["1 <= log_eB", "N >= 2", "C > 0", "scale == 1"]),
            Have("1/N <= r and r**2 < 16"),
            *process_models.steps(process_models.spikes_once, "1/N"),
        ],
    )
)

equation_35.in_range.refute(
    Witness(
        {**process_models.witness("N**2", "b", "(1/N)"), "M": "N**2", "n": 1, "b": "b", "R": "R", "L": "b**2"},
        let={"D": "ceil(C + 1/C)", "N": "D**3", "b": "D/N**2", "R": "1/(C*D)"},
        within=cells.space("N**2", 1),
        model="One draw from many equally likely points, and low spikes at them. The process is their height b, "
        "and r*² is below 16b.",
        uses=[
            Have("D >= 2 and D >= C and C*D >= 1"),
            Have("N >= 2", using=["D >= 2"]),
            Have("b > 0 and R > 0"),
            Have("scale == b", using=["b > 0"]),
            Have("B == C*D**2", using=["scale == b", "D >= 2", "N >= 2", "C > 0"]),
            Have("2 <= B <= D**3", using=["B == C*D**2", "D >= 2", "D >= C", "C*D >= 1"]),
            Have("1 <= log_eB <= D**2", using=["2 <= B <= D**3", "D >= 2"]),
            Have(
                "r**2 == sqrt(log_eB)/N**2 and r >= 0",
                using=["scale == b", "1 <= log_eB", "D >= 2", "N >= 2", "C > 0"],
            ),
            Have(
                "1/N <= r and r**2 <= b",
                using=["r**2 == sqrt(log_eB)/N**2", "r >= 0", "1 <= log_eB <= D**2", "D >= 2", "N >= 2", "C > 0"],
            ),
            Have("b <= R**2 and 1/N <= R", using=["D >= C", "D >= 2", "N >= 2", "C > 0"]),
            *process_models.steps(process_models.spikes_once, "1/N"),
        ],
    )
)
