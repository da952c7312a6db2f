"""The steps behind Corollary 1.12."""

from theory import Have, Let, units
from theory.papers.mendelson.definitions import paper
from theory.papers.mendelson.proofs import basics, setting
from theory.papers.mendelson.statements import corollary_1_12, theorem_4_1

printed_units = units(
    corollary_1_12.printed, {"noise(P, fstar, q)": 1}, 2, says="The bound has the units of the squared noise level."
)

absorbed = paper.claim(
    "cor1_12.sample_size",
    place="repair of Corollary 1.12",
    says="Since log M is at least log 2, a constant that depends on δ absorbs log(2/δ).",
    assume=["c2 > 0", "entropy > 2/3", "logarithm > 0", "N >= c2*(1 + 2*logarithm)*entropy"],
    claim="N >= c2*(entropy + logarithm)",
)

corollary_1_12.repaired.derive(
    [
        Let(entropy="log(M)", logarithm="log(2/delta)"),
        Have("c2 > 0 and entropy > 2/3 and logarithm > 0"),
        absorbed,
        setting.hull,
        basics.star_differences.at(K="H"),
        basics.star_differences.at(K="differences(H)"),
        basics.subgaussian_part.at(V="differences(H)", K="differences(differences(H))"),
        theorem_4_1.on_differences,
    ]
)
