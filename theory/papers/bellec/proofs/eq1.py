"""The steps behind (1)."""

from theory import Have, Let
from theory.papers.bellec.proofs import hulls, prop1
from theory.papers.bellec.statements import equation_1
from theory.papers.bellec.witnesses import axes

equation_1.repaired.derive(
    [
        Let(X="b", M="n", R="1", mu=hulls.SIGNED),
        axes.unit_columns,
        hulls.l1_norms.at(S=1),
        hulls.l1_width,
        Let(q="min(s**2, 1)", doubled="max(1, log(4*e*(2*n)*q))"),
        Have("q > 0"),
        Have("log_plus >= 1 and 1 <= doubled <= 4*log_plus", using=["q > 0", "n >= 1"]),
        Have("width(B_1, s, g) <= C*sqrt(log_plus)", by=[prop1.eq4.at(M="2*n")]),
        Have("width(B_1, s, g) <= s*sqrt(n)", by=[prop1.eq3.at(M="2*n")]),
    ],
    too_tight={"C": "7"},
)
