"""Gram matrices against closed forms and SciPy's quadrature, and the density estimator against cvxpy."""

from itertools import combinations_with_replacement

import numpy as np
import pandas as pd
import pytest
from scipy import integrate, special, stats
from sklearn.base import clone
from sklearn.neighbors import KernelDensity
from sklearn.utils.estimator_checks import parametrize_with_checks

from numerics import DensityAggregation, Gaussian, Histogram, KernelEstimate
from numerics.estimators.densities import Distribution, as_density
from numerics.estimators.density_gram import as_dictionary, gram_matrix

SAMPLE = np.random.default_rng(0).normal(size=30)


def gram(members):
    return gram_matrix(as_dictionary(members))


def test_every_kind_of_pair_against_a_fine_rule():
    members = [
        Gaussian(0.3, 0.7),
        Gaussian(-1, 2),
        KernelEstimate(SAMPLE, 0.3),
        KernelEstimate(SAMPLE[:5], 0.5, weights=[1, 2, 3, 4, 0]),
        Histogram([1, 0, 3], [-1, 0, 0.5, 2]),
        Histogram([1, 2], [-3, -0.25, 1]),
        stats.laplace(0.25, 0.5),
        stats.Logistic(),
        stats.expon(-1),
    ]
    densities = as_dictionary(members)
    x = np.arange(-20, 20, 1 / 2048)[:, None] + 1 / 4096
    values = np.array([density.pdf(x) for density in densities])
    np.testing.assert_allclose(gram(members), values @ values.T / 2048, atol=2e-7, rtol=0)


@pytest.mark.parametrize(
    ("law", "square", "tolerance"),
    [
        (stats.cauchy(), 1 / (2 * np.pi), 1e-11),
        (stats.laplace(1e6, 1e-2), 25, 1e-7),
        (stats.expon(scale=1e-30), 0.5e30, 1e-11),
        (stats.triang(0.3137), 4 / 3, 1e-10),
        (stats.pareto(0.5), 1 / 8, 1e-11),
        (stats.lognorm(3), np.exp(9 / 4) / (6 * np.sqrt(np.pi)), 1e-8),
        (stats.gamma(0.7), special.gamma(0.4) / (2**0.4 * special.gamma(0.7) ** 2), 1e-9),
        (stats.beta(2, 0.8), special.beta(3, 0.6) / special.beta(2, 0.8) ** 2, 1e-7),
    ],
)
def test_quadrature_on_hard_densities(law, square, tolerance):
    assert gram([law, stats.t(3)])[0, 0] == pytest.approx(square, rel=tolerance)


@pytest.mark.parametrize("law", [stats.chi2(1), stats.beta(2, 0.5), stats.gamma(0.3)])
def test_a_density_that_is_not_square_integrable_is_refused(law):
    with pytest.raises(ValueError, match=f"square of {law.dist.name}"):
        gram([stats.norm(), law])


def test_a_users_distribution_with_only_a_pdf():
    class Parabola(stats.rv_continuous):
        def _pdf(self, x):
            return 0.75 * (1 - x * x)

    assert gram([Parabola(a=-1, b=1), stats.uniform(0, 2)])[0] == pytest.approx([0.6, 0.25])


def test_gaussian_mixtures_in_the_plane():
    members = [
        Gaussian([0, 1], covariance=[[1, 0.6], [0.6, 0.8]]),
        Gaussian([1, 0], [0.5, 1.5]),
        KernelEstimate(SAMPLE.reshape(-1, 2), 0.6),
    ]
    for i, j in combinations_with_replacement(range(3), 2):
        exact = integrate.cubature(lambda x, i=i, j=j: members[i].pdf(x) * members[j].pdf(x), [-9, -9], [9, 9])
        assert gram(members)[i, j] == pytest.approx(exact.estimate, rel=1e-7)


@pytest.mark.parametrize(
    "member",
    [
        stats.norm(1, 2),
        stats.norm,
        stats.Normal(mu=1, sigma=2),
        stats.uniform(-1, 3),
        stats.Uniform(a=-1, b=2),
        stats.multivariate_normal([0.5], [[2]]),
        stats.gaussian_kde(SAMPLE, weights=np.arange(30.0)),
    ],
)
def test_scipy_objects_with_closed_forms_keep_them(member):
    density, x = as_density(member), np.linspace(-3.01, 3.02, 40)
    assert not isinstance(density, Distribution)
    np.testing.assert_allclose(density.pdf(x[:, None]), member.pdf(x), atol=1e-14)


@pytest.mark.parametrize("density", [False, True])
def test_a_histogram_with_uneven_bins_is_the_same_from_counts_or_heights(density):
    edges = [-3, -0.1, 0.1, 0.4, 3]
    heights, made = np.histogram(SAMPLE, edges, density=True)[0], np.histogram(SAMPLE, edges, density=density)
    np.testing.assert_allclose(Histogram(*made).pdf(np.array([[-1], [0], [0.2], [1]])), heights)
    moved = stats.rv_histogram(made, density=density)(loc=1, scale=2)
    np.testing.assert_allclose(
        gram([moved, Histogram(made[0], 1 + 2 * made[1], density=density)]), heights**2 @ np.diff(edges) / 2, rtol=1e-6
    )


def test_numbers_that_could_be_masses_or_heights_are_refused():
    for counts, edges in [([0.5, 0.5], [0, 0.5, 2]), ([0.33, 0.33], [0, 1, 3])]:
        with pytest.raises(ValueError, match="give density="):
            Histogram(counts, edges)
    assert Histogram([0.5, 0.5], [0, 0.5, 2], density=True).masses.tolist() == [0.25, 0.75]


def test_members_keep_their_own_arrays():
    centres, edges = SAMPLE.copy(), np.array([0.0, 1, 2])
    members = [KernelEstimate(centres, 0.3), Histogram([1, 2], edges)]
    before = gram(members)
    centres *= 3
    edges *= 3
    np.testing.assert_array_equal(gram(members), before)


@pytest.mark.parametrize("offset", [-3e6, 1.7e9])
def test_quadrature_far_from_zero(offset):
    def members(at):
        return [stats.norm(at), stats.expon(at), stats.beta(2, 2, at), stats.Logistic() + at]

    np.testing.assert_allclose(gram(members(offset)), gram(members(0.0)), atol=1e-6)
    with pytest.raises(ValueError, match="square of chi2"):
        gram([stats.chi2(1, offset)])


def test_a_fitted_kernel_density_survives_cloning():
    kde = KernelDensity(bandwidth=0.4).fit(SAMPLE[:, None], sample_weight=np.arange(1.0, 31))
    x = np.linspace(-2, 2, 7)[:, None]
    np.testing.assert_allclose(clone(DensityAggregation([kde])).fit(x).score_samples(x), kde.score_samples(x))


def test_weights_agree_with_cvxpy():
    cp = pytest.importorskip("cvxpy")
    members = [stats.norm(-2, 1), stats.norm(2, 0.5), stats.t(3), stats.uniform(-4, 8), stats.norm(2, 0.5)]
    rng = np.random.default_rng(1)
    x = np.concatenate([rng.normal(-2, 1, 200), rng.normal(2, 0.5, 100), rng.standard_t(3, 100)])
    fit = DensityAggregation(members).fit(x)
    matrix, means = gram(members), np.array([member.pdf(x).mean() for member in members])
    theta = cp.Variable(5, nonneg=True)
    problem = cp.Problem(
        cp.Minimize(cp.quad_form(theta, cp.psd_wrap(matrix)) - 2 * means @ theta), [cp.sum(theta) == 1]
    )
    assert fit.coef_ @ matrix @ fit.coef_ - 2 * means @ fit.coef_ == pytest.approx(problem.solve(cp.CLARABEL), abs=1e-7)
    assert fit.dual_gap_ < 1e-12
    assert fit.coef_.sum() == 1
    np.testing.assert_allclose(np.exp(fit.score_samples(x)), fit.coef_ @ [member.pdf(x) for member in members])
    assert stats.kstest(fit.sample(2000, 0)[:, 0], lambda t: fit.coef_ @ [m.cdf(t) for m in members]).pvalue > 1e-3


def test_sample_weights_count_observations():
    estimator, counts = DensityAggregation([Gaussian(-1, 1), Gaussian(1, 1)]), np.arange(30) % 4
    expected = estimator.fit(np.repeat(SAMPLE, counts)).coef_
    np.testing.assert_allclose(estimator.fit(pd.Series(SAMPLE), sample_weight=counts).coef_, expected)


def test_far_tails_keep_a_finite_score():
    fit = DensityAggregation([Gaussian(0, 1)]).fit(SAMPLE)
    assert fit.score_samples([1e3]) == pytest.approx(stats.norm.logpdf(1e3))


def test_default_dictionary_beats_scotts_rule_on_two_scales():
    rng = np.random.default_rng(0)
    x = np.concatenate([rng.normal(0, 1, 300), rng.normal(3, 0.1, 300)])
    grid = np.linspace(-6, 8, 3000)
    truth = (stats.norm.pdf(grid) + stats.norm.pdf(grid, 3, 0.1)) / 2
    fitted = np.exp(DensityAggregation().fit(x[:, None]).score_samples(grid))
    assert integrate.trapezoid(fitted, grid) == pytest.approx(1)
    assert np.sum((fitted - truth) ** 2) < np.sum((stats.gaussian_kde(x)(grid) - truth) ** 2) / 10


def test_galaxies_have_their_three_groups(shared_data):
    fit = DensityAggregation().fit(pd.read_csv(shared_data / "galaxies.csv").to_numpy())
    low, gap, main, second_gap, high = fit.score_samples([9700, 13000, 21000, 29500, 33000])
    assert low > gap < main > second_gap < high


def test_reusing_the_sample_of_a_kernel_estimate_warns():
    with pytest.warns(UserWarning, match="this very sample"):
        DensityAggregation([stats.gaussian_kde(SAMPLE)]).fit(SAMPLE)


@pytest.mark.parametrize(
    ("dictionary", "message"),
    [
        ([], "empty"),
        (stats.norm(), "list"),
        ([stats.poisson(2)], "continuous"),
        ([stats.gamma], "parameters set"),
        ([stats.norm(0, -1)], "valid"),
        ([Gaussian(0, 1), Gaussian([0, 0], 1)], "dimensions"),
        ([Gaussian([0, 0], 1)], "dimension 2"),
        ([stats.vonmises(2), stats.t(3)], "integrate to 1"),
        ([Histogram([1], [0, 1e300])], "rescale"),
        ([stats.gamma(0.7)], "infinite at"),
    ],
)
def test_bad_dictionaries_are_named(dictionary, message):
    with pytest.raises(ValueError, match=message):
        DensityAggregation(dictionary).fit([[0.0], [1.0]])


@parametrize_with_checks([DensityAggregation()])
def test_common_checks(estimator, check):
    check(estimator)
