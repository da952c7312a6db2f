"""The rate φ, and the steps behind the claim of optimality before Theorem 11."""

from theory import Cases, Fault, Have, Let, Witness
from theory.papers.bellec.densities import paper
from theory.papers.bellec.proofs import thm11
from theory.papers.bellec.statements import lemma_14, theorem_11, theorem_11_optimality
from theory.papers.bellec.statements.theorem_11_optimality import PHI, PHI_REPAIRED, SIZES

phi = paper.claim(
    "sec5.phi",
    place="the definition of φ",
    says="The optimal rate φ is a positive number.",
    assume=SIZES,
    integers=["M", "n"],
    claim=f"{PHI} > 0",
    witnesses=[Witness({"M": 2, "n": 100}, undefined=True)],
    expect="undefined",
    fault=Fault(
        "side condition",
        "log stands for log₊: for √n > eM the root is not real.",
        repair="sec5.phi.repaired",
        follows="thm6",
    ),
)

phi_repaired = paper.claim(
    "sec5.phi.repaired",
    place="the definition of φ",
    says="With log₊, φ is a positive number.",
    assume=SIZES,
    integers=["M", "n"],
    claim=f"{PHI_REPAIRED} > 0",
)

phi_range = paper.claim(
    "sec5.range",
    place="the range of φ",
    says="φ ≤ 1 implies eM ≤ √n·exp(√n), to which it is said to be equivalent.",
    reading="σ = R = 1, as in φ, and the ε of the scan is e.",
    assume=[*SIZES, f"{PHI} <= 1"],
    integers=["M", "n"],
    claim="e*M <= sqrt(n)*exp(sqrt(n))",
    witnesses=[Witness({"M": 10, "n": 4})],
    expect="refuted",
    fault=Fault(
        "remark",
        "The condition implies φ ≤ 1, but the equivalent one has exp(n) for exp(√n). Nothing later uses it.",
        repair="sec5.range.repaired",
    ),
)

phi_range_sufficient = paper.claim(
    "sec5.range.sufficient",
    place="before Theorem 11",
    says="The printed condition eM ≤ √n·exp(√n) does imply φ ≤ 1, wherever φ is real.",
    assume=["n >= 1", "sqrt(n) <= e*M <= sqrt(n)*exp(sqrt(n))"],
    claim=f"{PHI} <= 1",
    uses=[Let(L="log(e*M/sqrt(n))"), Have("0 <= L <= sqrt(n)"), Have("L <= n")],
)

phi_range_repaired = paper.claim(
    "sec5.range.repaired",
    place="the range of φ",
    says="φ ≤ 1 exactly when eM ≤ √n·exp(n).",
    assume=["n >= 1", "e*M >= sqrt(n)"],
    let={"L": "log(e*M/sqrt(n))", "phi": PHI, "limit": "sqrt(n)*exp(n)"},
    claim="(phi > 1 or e*M <= limit) and (phi <= 1 or e*M > limit)",
    uses=[
        Have("L >= 0"),
        Have("e*n <= limit", using=["n >= 1"]),
        Have("(L > n or e*M <= limit) and (L <= n or e*M > limit)", using=["n >= 1", "e*M >= sqrt(n)"]),
    ],
)

theorem_11_optimality.repaired.derive(
    [
        thm11.dictionary,
        Have("L >= 1"),
        Cases(
            "M/n <= root",
            then=[
                Let(t=f"sqrt({lemma_14.CONSTANT['c']}*b*M/n)"),
                Have("t > 0 and t**2 == c/2*b*phi"),
                *thm11.BY_DIMENSION,
            ],
            otherwise=[
                Have("root == phi and L/n <= root"),
                Have("log(M) <= L + sqrt(n)", using=["M >= 1", "n >= 1"]),
                Have("log(M)/n <= 2*root", using=["log(M) <= L + sqrt(n)", "L/n <= root", "L >= 1", "n >= 1"]),
                Let(own_log="max(1, log(e*(M*sqrt(b)/(sqrt(b)*sqrt(n)))))", by_width="sqrt(b)*sqrt(b)*sqrt(own_log/n)"),
                Have("own_log == L", using=["M >= 1", "n >= 1", "b > 0"]),
                Have("by_width == b*root", using=["own_log == L", "L >= 1", "n >= 1", "b > 0"]),
                theorem_11.fast.at(R="sqrt(b)"),
            ],
        ),
    ],
    too_tight={"c": "511", "tail": "29"},
    spare=["n >= 1"],
)
