"""The steps behind Lemma 3, a refinement of Maurey's argument."""

from theory import Fault, Have, Integrate, Let
from theory.papers.bellec.definitions import paper
from theory.papers.bellec.statements import lemma_3
from theory.papers.bellec.statements.lemma_3 import EQ10, RELAXED

bias_variance = paper.argued(
    "eq11.variance",
    place="proof of Lemma 3",
    says="Averaging m independent vertices divides the variance by m.",
    assume=["m >= 1"],
    integers=["m"],
    claim="sampled_form(Q, theta, m) == form(Q, theta) + (sampled_form(Q, theta, 1) - form(Q, theta))/m",
    proof="The bias-variance decomposition, for the average and for one vertex; the cross terms have mean 0.",
)

one_vertex = paper.argued(
    "eq11.vertex",
    place="proof of Lemma 3",
    says="Q is not negative, and at a vertex it is at most the largest diagonal entry.",
    assume=["radius(Q) <= R"],
    claim="form(Q, theta) >= 0 and sampled_form(Q, theta, 1) <= R**2",
    proof="Q is a squared norm, and Q(e_j) is that of the j-th point.",
)

eq11 = paper.claim(
    "eq11",
    place="(11)",
    says="Sampling raises the mean of Q by at most R²/m.",
    assume=["m >= 1", "radius(Q) <= R", "form(Q, theta) <= t**2"],
    integers=["m"],
    claim="sampled_form(Q, theta, m) <= t**2 + R**2/m",
    uses=[bias_variance, one_vertex],
)

least_below_mean = paper.argued(
    "maurey.mean",
    place="Section 2.1, the sketch",
    says="Some grid point does as well as the random one does on average.",
    assume=["m >= 1"],
    integers=["m"],
    claim="grid_least(Q, m) <= sampled_form(Q, theta, m)",
    proof="θ̂ takes its values in the grid.",
)

maurey = paper.claim(
    "maurey",
    place="Section 2.1, the sketch",
    says="Maurey's argument: some m-sparse grid point has Q at most Q(θ) + R²/m.",
    assume=["m >= 1", "radius(Q) <= R"],
    integers=["m"],
    claim="grid_least(Q, m) <= form(Q, theta) + R**2/m",
    uses=[least_below_mean, bias_variance, one_vertex],
)

markov = paper.claim(
    "lemma3.markov",
    place="proof of Lemma 3",
    says="The bound 1/t of Markov's inequality is the integral of 1/x² from 1.",
    assume=["t > 0"],
    claim="integral(1/x**2, x, 1, inf) == 1/t",
    expect="refuted",
    fault=Fault(
        "unclear text",
        "The integral should start at t. The scan shows 1, which it may have misread.",
        repair="lemma3.markov.repaired",
    ),
)

markov_repaired = paper.claim(
    "lemma3.markov.repaired",
    place="proof of Lemma 3",
    says="The bound 1/t of Markov's inequality is the integral of 1/x² from t.",
    assume=["t > 0"],
    claim="integral(1/x**2, x, t, inf) == 1/t",
    uses=[Integrate("integral(1/x**2, x, t, inf)", antiderivative="-1/x", decay=("1", "1"))],
)


def shortfall(function: str) -> str:
    """The left side of (10) minus the right."""
    return f"simplex_max({function}, Q, t) - integral(grid_max({function}, Q, m, x*v)/x**2, x, 1, inf)"


averaging = paper.argued(
    "lemma3.fubini",
    place="Section 2.2 and (33)",
    says="Inequality (10) holds in the mean if it holds for each outcome of a random F.",
    assume=["convex(F)", "nonnegative(F)", "m >= 1"],
    integers=["m"],
    let={"G": "outcome(F, Q, m, t, v)"},
    claim=f"fixed(G) and convex(G) and nonnegative(G) and {shortfall('F')} <= {shortfall('G')}",
    proof="By Fubini's theorem the shortfall of F is the mean of those of its outcomes, and one is at least the mean.",
)

in_the_mean = paper.claim(
    "lemma3.mean",
    place="Section 2.2 and (33)",
    says="Lemma 3 for a random F, with expectations on both sides.",
    assume=["convex(F)", "nonnegative(F)", *lemma_3.SETTING],
    integers=["m"],
    let=RELAXED,
    claim=EQ10,
    uses=[averaging, lemma_3.printed.at(F="outcome(F, Q, m, t, v)")],
)

lifting = paper.argued(
    "lemma3.lifting",
    place="Section 2.2",
    says="Adding a constant to F moves both sides of (10) alike.",
    assume=["convex(F)", "distance(Q) <= t", "m >= 1", "grid_least(Q, m) <= v"],
    integers=["m"],
    let={"G": "lifted(F, Q)"},
    claim=f"convex(G) and nonnegative(G) and {shortfall('F')} == {shortfall('G')}",
    proof="On the simplex G is F plus a constant. No maximum is over an empty set, and the density 1/x² has mass 1.",
)

nearest = paper.argued(
    "lemma3.nearest",
    place="Section 2.2",
    says="The least value of Q on the simplex is attained.",
    claim="distance(Q) >= 0 and form(Q, nearest(Q)) == distance(Q)**2",
    proof="The simplex is compact, and Q is continuous.",
)

lemma_3.signed.derive(
    [
        Let(theta="nearest(Q)"),
        Have("grid_least(Q, m) <= v", by=[nearest, maurey]),
        lifting,
        in_the_mean.at(F="lifted(F, Q)"),
    ]
)
