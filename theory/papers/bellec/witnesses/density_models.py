"""Small density problems, and what is known of each."""

from theory import Have, Let
from theory.papers.bellec.definitions import paper
from theory.papers.bellec.statements import theorem_11
from theory.papers.bellec.statements.theorem_11 import RATES

coin = paper.argued(
    "model.coin",
    place="witnesses",
    says="For a fair coin, the two indicators have norm 1 and lie at distance √(1/2) from their midpoint p_0.",
    let={"D": "coin()"},
    claim="count(points(D)) == 2 and radius(points(D)) == 1 and class_peak(D) == 1 and density_peak(D) == 1/2"
    " and spread(D) == sqrt(1/2)",
    proof="By inspection.",
)

coin_once = paper.argued(
    "model.coin.one_draw",
    place="witnesses",
    says="After one toss, p̂ is the indicator of the side seen.",
    let={"D": "coin()"},
    claim="density_excess(D, 1) == 1/2 and drift(D, 1) == 1/2 and shift(D, 1) == 1/2",
    proof="The criterion is the squared distance to that indicator, minus 1; so p̂ - p_0* is (1/2, -1/2).",
)

unions = paper.argued(
    "model.unions",
    place="witnesses",
    says="The functions are bounded by 1 and have norm 1/d, and there is one for each set of k cells.",
    assume=["k >= 1", "d >= 2"],
    integers=["k", "d"],
    let={"D": "unions(k, d)"},
    claim="count(points(D)) == 1 + binomial(k*d**2, k) and radius(points(D)) == 1/d"
    " and class_peak(D) == 1 and density_peak(D) == 1",
    proof="A union of k cells has measure 1/d².",
)

UNIONS = {"D": "unions(k, d)", "w": "first_weight(D, n)", "a": "best_score(D, n)"}

unions_score = paper.argued(
    "model.unions.score",
    place="witnesses",
    says="Some set of k cells holds at least k of the n observations.",
    assume=["1 <= k <= n", "d >= 2"],
    integers=["k", "d", "n"],
    claim="best_score(unions(k, d), n) >= k/n",
    proof="Take the cells of the first k observations, and any others to make up k.",
)

unions_criterion = paper.argued(
    "model.unions.criterion",
    place="witnesses",
    says="The estimate's criterion is at most that of the best indicator.",
    assume=["k >= 1", "d >= 2", "n >= 1"],
    integers=["k", "d", "n"],
    let=UNIONS,
    claim="-2*(w/d + (1 - w)*a) <= 1/d**2 - 2*a",
    proof="The right side is the criterion of that indicator. The left is at most the estimate's, as ∫p̂² ≥ 0.",
)

unions_mass = paper.argued(
    "model.unions.mass",
    place="witnesses",
    says="The estimate's mass is the weighted mean of the masses 1/d and 1/d².",
    assume=["k >= 1", "d >= 2", "n >= 1"],
    integers=["k", "d", "n"],
    let={"D": UNIONS["D"], "w": UNIONS["w"]},
    claim="w >= 0 and fitted_mass(D, n) == w/d + (1 - w)/d**2",
    proof="The integral is linear.",
)

unions_overfit = paper.claim(
    "model.unions.overfit",
    place="witnesses",
    says="With n = kd/2 observations, the estimate puts almost all its weight on indicators, and so has little mass.",
    assume=["k >= 1", "d >= 2", "2*n == k*d"],
    integers=["k", "d", "n"],
    let=UNIONS,
    claim="fitted_mass(D, n) <= 3/(2*d**2)",
    uses=[unions_score, Have("a >= 2/d"), unions_criterion, unions_mass, Have("w <= 1/(2*d)")],
)

unions_risk = paper.argued(
    "model.unions.risk",
    place="witnesses",
    says="An estimate of little mass does worse than the constant.",
    assume=["k >= 1", "d >= 2", "n >= 1"],
    integers=["k", "d", "n"],
    let={"D": "unions(k, d)"},
    claim="density_excess(D, n) >= (1 - 2*fitted_mass(D, n)) - (1 - 1/d)**2",
    proof="∫(p̂ - 1)² is at least 1 - 2∫p̂, and the constant 1/d has risk (1 - 1/d)².",
)

unions_rate = paper.claim(
    "model.unions.rate",
    place="witnesses",
    says="With k = 128d and n = 64d², the second rate of Theorem 11 is at most 1/(cd) once d ≥ 4c⁴.",
    assume=["d >= 6", "d >= 4*c**4", "choices >= 2", "log(choices) <= k*log(e*(k*d**2)/k)"],
    let={
        **{"k": "128*d", "n": "64*d**2", "M": "1 + choices", "R": "1/(2*d)", "b": "1"},
        **{"L": f"max(1, {theorem_11.LOGARITHM})", "by_width": RATES["by_width"]},
    },
    claim="c*by_width <= 1/d",
    uses=[
        Let(argument="e*(M*sqrt(b)/(R*sqrt(n)))"),
        Have("argument == e*M/4", using=["d >= 6"]),
        Have("log(argument) <= log(choices) + 1", using=["0 < argument <= e*choices", "choices >= 2"]),
        Have("log(e*(k*d**2)/k) <= 4*sqrt(d) - 1", using=["d >= 6"]),
        Have("1 <= L <= 4*k*sqrt(d)"),
        Have("2*c**2 <= sqrt(d)"),
        Have("c**2*L <= 4*n"),
    ],
)
