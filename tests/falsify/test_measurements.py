"""What the bundled experiments measure, against closed forms and against `numerics` by another route."""

import math

import numpy as np
import pytest
from scipy.stats import chi2

import numerics
from checks.falsify.confidence import Level
from checks.falsify.enclosure import as_value
from checks.falsify.measure import read
from checks.falsify.subjects import select
from checks.papers.bellec.models import densities, points, processes, regression, widths
from checks.papers.mendelson.models import random_samples, terms
from checks.papers.mendelson.models.one_variable import Atoms
from numerics.estimators.least_squares import density_least_squares
from numerics.models import HistogramModel
from theory import bundled


def interval(quantity, draws):
    return quantity.bounds(as_value(quantity.draw(np.random.default_rng(0), draws)), Level(1e-6, draws))


@pytest.mark.parametrize("kind", points.KINDS)
@pytest.mark.parametrize("spread", [1e-3, 0.5])
def test_each_kind_of_hull_has_the_stated_rank_radius_and_width(kind, spread):
    listed = points.listed_points(kind, 12, spread)
    assert listed.rank == np.linalg.matrix_rank(listed.rows) and listed.radius == pytest.approx(1)
    low, high = interval(listed.width(1.5), 4000)
    directions = np.random.default_rng(1).standard_normal((20_000, listed.dim)) @ listed.rows.T
    assert low < (np.abs(directions) if listed.symmetric else directions).max(axis=1).mean() < high


@pytest.mark.parametrize("radius", [0.4, 2])
def test_unlisted_axes_have_the_width_of_listed_ones(radius):
    low, high = interval(points.Axes(200).width(radius), 10_000)
    listed = numerics.gaussian_width(numerics.Hull(np.eye(200), symmetric=True), radius, n_draws=1000, rng=0)
    assert low < listed.estimate < high < low + 0.1


def test_the_solver_stays_within_its_allowance_of_a_closed_form():
    cross = points.listed_points("cross-polytope", 30, 1)
    low, high = cross.suprema(0.1, np.random.default_rng(0), 500)
    exact = 0.1 * np.linalg.norm(np.random.default_rng(0).standard_normal((500, 30)), axis=1)
    assert (low < exact).all() and (exact < high).all()


def test_excess_deep_inside_a_hull_is_chi_square():
    instance = regression.lasso.build(
        noise=1e-3, x=1, truth="centre", lead=1, n=50, R=3, hull="orthonormal", size=5, spread=1
    )
    values = instance.values
    excess = instance.terms["excess"](
        instance.terms["l1_ball"](values["X"], values["M"], 3), *map(values.get, ("f", "sigma", "g", "n"))
    )
    noise = instance.sample(np.random.default_rng(0), 300)
    low, high = excess.of(noise)
    exact = values["sigma"] ** 2 * (noise**2).sum(axis=1) / 50
    assert (low <= exact).all() and (exact <= high).all() and np.allclose(low, high, rtol=1e-4)
    assert np.median(low) * 50 / values["sigma"] ** 2 == pytest.approx(chi2.median(5), rel=0.15)


@pytest.mark.parametrize(("noise", "corners"), [(0.01, 1), (0.7, 1), (0.3, 3)])
def test_unlisted_axes_enclose_the_excess_of_listed_ones(noise, corners):
    def excess(hull, size):
        setting = {"x": 1, "truth": "outside", "lead": 0.5, "n": 1, "R": 1, "spread": 1, "corners": corners}
        instance = regression.aggregation.build(noise=noise, hull=hull, size=size, **setting)
        term = instance.terms["excess"](*map(instance.values.get, ("mu", "f", "sigma", "g", "n")))
        return term.of(instance.sample(np.random.default_rng(size), 2000))

    (low, high), listed = excess(points.VAST, 7), excess("cross-polytope", 128).middle
    error = 4 * math.sqrt(2) * listed.std() / math.sqrt(len(listed)) + 1e-6
    assert low.mean() - error < listed.mean() < high.mean() + error
    assert high.mean() - low.mean() < 1e-3


def test_unlisted_axes_enclose_the_support_in_balls_too_small_for_them():
    radii = np.array([0.05, 0.15, 0.5])
    low, high = (end.mean(axis=0) for end in points.Axes(200).suprema(radii, np.random.default_rng(0), 1000))
    listed = numerics.gaussian_width(numerics.Hull(np.eye(200), symmetric=True), radii, n_draws=1000, rng=0).estimate
    assert (low < 1.02 * listed).all() and (0.98 * listed < high).all() and low[0] < 0.9 * listed[0]


def test_density_excess_is_that_of_the_estimator():
    shape = {"hull": "simplex", "size": 4, "spread": 1, "truth": "outside", "lead": 0.5}
    problem = densities.posed(n=20, amplitude=1.3, around="zero", spike=9, support=2, **shape)
    cells = problem.cells
    model = HistogramModel(problem.points.rows.T / cells.width**0.5, cells.probabilities, np.full(5, cells.width))
    seen = model.sample(20, 0)
    weights = density_least_squares(model.gram, seen @ model.heights).weights
    assert problem.excess(seen[None]).middle[0] == pytest.approx(model.excess_risk(weights, "hull"), abs=1e-9)
    assert max(problem.class_peak, cells.peak) == pytest.approx(model.sup_norm)


@pytest.mark.parametrize(("name", "arguments"), [("r_n", (2.0, 4, 1.0)), ("s_n", (2.0, 4, 3.0, 1.0))])
def test_fixed_points_agree_with_numerics(name, arguments):
    instance = widths.persistence.build(n=4, size=20, hull="correlated", spread=0.7, noise=1, gamma=1, R=2)
    design = instance.values["X"]
    low, high = interval(instance.terms[name](design, design.count, *arguments, None), 4000)
    R, n, *rest = arguments
    other = getattr(numerics, name)(design.rows @ design.rows.T, R, n, *reversed(rest), n_draws=2000, rng=0)
    assert low < other.estimate < high < 1.3 * low


def test_the_integral_of_lemma_3_encloses_the_exact_sum():
    subject = select(["bellec.lemma3"])[0]
    point = {"t": 0.4, "m": 3, "size": 4, "hull": "simplex", "spread": 1, "pieces": 2, "shift": 2, "draw": 0}
    reading = read(subject, point)
    given = reading.instance.values
    exact = numerics.lemma3_sides(given["mu"].hull, given["F"], 0.4, 3, norm_bound=given["R"])
    for side, value in zip(subject.statement.conclusion.args, exact, strict=True):
        low, high = reading.value(side)
        assert low <= value <= high < low + 1e-3


def test_r_m_agrees_with_numerics():
    model = random_samples.Regression(N=30, M=3, design="student", offset=0.4, noise="pareto")

    def sample(generator):
        one = model.samples(generator, 1)[0]
        return one.x @ model.functions.T, one.y

    low, high = interval(model.multiplier_radius(0.5, 0.2, terms.midpoints(model.functions)[1:2]), 5000)
    other = numerics.r_m(model.functions @ model.functions.T, sample, 0.5, 0.2, (0, 1), n_draws=3000, rng=0)
    assert low < other.estimate < high < 1.3 * low


@pytest.mark.parametrize("design", random_samples.DESIGNS)
@pytest.mark.parametrize("noise", ["rare", "normal"])
def test_each_design_has_the_stated_risk_and_norm_equivalence(design, noise):
    model = random_samples.Regression(N=200_000, M=3, design=design, offset=0.4, noise=noise, sigma=0.3)
    sample = model.samples(np.random.default_rng(0), 1)[0]
    assert terms.empirical_risk(sample, model.functions) == pytest.approx(terms.risk(model.law, model.functions), 0.05)
    assert math.hypot(1, max(model.law.coordinates.norm(4), 3**0.25)) <= random_samples.EQUIVALENCE + 1e-12


def test_the_least_ratio_over_planes_is_that_of_a_fine_net():
    model = random_samples.Regression(N=20, M=4, design="skewed")
    samples, angles = model.samples(np.random.default_rng(0), 5), np.linspace(0, np.pi, 2000)[:, None]
    net = np.vstack([np.cos(angles) * a + np.sin(angles) * np.roll(a, 1) for a in np.eye(3)])
    exact = random_samples._least_in_planes(model.law, None, samples, model.N, 0.5).middle
    assert exact == pytest.approx(terms.least_ratio(net, samples, 0.5).middle, abs=1e-4)


def test_a_trimmed_sum_of_counts_is_that_of_the_sorted_copies():
    atoms = Atoms.of(rarity=0.6, law="pareto", small=0.1, index=1, scale=1)
    counts = atoms.of_counts(40, lambda counts: counts).of((0, 20))
    copies = [np.repeat(atoms.sizes, row) for row in counts]
    expected = [(np.sort(row[row <= 5])[:-4] ** 2).sum() / 40 for row in copies]
    assert atoms.trimmed_square(40, 5, 4).of((0, 20)) == pytest.approx(expected)


STATEMENTS = {
    "bellec": "prop1 prop2 prop5 prop9 prop10 lemma3 lemma14 thm4 thm6 thm7 thm11 thm12 thm13",
    "mendelson": "lemma1_7 thm1_10 lemma2_1 thm2_5 lemma2_7 lemma2_8 thm3_1 thm3_2 lemma3_4 thm3_5 lemma3_6 thm4_1",
}


@pytest.mark.parametrize("paper", STATEMENTS)
def test_each_main_statement_has_an_experiment_in_every_version(paper):
    versions = {f"{paper}.{name}{end}" for name in STATEMENTS[paper].split() for end in ("", ".repaired", ".sharp")}
    assert versions & set(bundled(paper).claims) <= {subject.id for subject in select([paper])}


def test_unlisted_signs_enclose_the_supremum_over_listed_ones():
    n, random = 10**9, np.random.default_rng(0)
    low, high = processes._localized_signs(2.0, n, points.Axes(256), 0.5).draw(random, 2000)
    scores = 2 * (2 * random.binomial(n, 0.5, (2000, 256)) - n) / n
    listed = points.cross_polytope(256).support_from_scores(scores, 0.5).mean()
    assert 0.98 * low.mean() < listed < 1.02 * high.mean() < 1.05 * low.mean()
