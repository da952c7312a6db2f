"""The counterexample to the remark after Definition 1.5."""

from theory import Have, Let, Unfold, Witness
from theory.papers.mendelson.proofs import setting
from theory.papers.mendelson.proofs.basics import as_difference, as_midpoint
from theory.papers.mendelson.witnesses import two_points
from theory.papers.mendelson.witnesses.two_points import level

setting.contains.refute(
    Witness(
        {"F": f"{{{level(3)}, {level(4)}}}", "f": level(3)},
        model="F holds the constants 3 and 4, and H - H those from -2 to 2.",
        uses=[
            Let(g=level(4)),
            Have("all(3 <= h(z) <= 4 for h in F for z in vectors)", by=[two_points.either("h")]),
            Have(
                "all(3 <= u(z) <= 4 for u in U for z in vectors)",
                by=[
                    as_midpoint("u", "F", "v", "w"),
                    Have("3 <= v(z) <= 4 and 3 <= w(z) <= 4 and u(z) == (v(z) + w(z))/2"),
                ],
            ),
            Have(
                "all(abs(u(z)) <= 1 for u in differences(U) for z in vectors)",
                by=[
                    as_difference("u", "U", "v", "w"),
                    Have("3 <= v(z) <= 4 and 3 <= w(z) <= 4 and u(z) == v(z) - w(z)"),
                ],
            ),
            Have("bounded(differences(U), 1)", by=[Unfold("bounded")]),
            two_points.bounded.at(K="differences(U)", c=1),
            two_points.bounded.at(K="H", c=1),
            Have(
                "implies(f in differences(H), 1 < 0)", by=[two_points.bounded_at.at(K="differences(H)", c="2*1", z0=0)]
            ),
        ],
    )
)
