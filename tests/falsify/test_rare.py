"""Far tails, against their exact quantiles."""

import math

import numpy as np
import pytest
from scipy import stats

from checks.falsify import Instance, Random, Real, experiment, falsify, replay
from checks.falsify.confidence import Level, weighted_threshold_at_least
from checks.falsify.instances import Subject
from checks.falsify.latent import Latent
from checks.falsify.measure import Trial, read
from theory import Paper, Term

TAIL = 1e-9
SLOPES = np.linspace(-1, 2, 30)
# Each sampler, the exact quantile of its law, and the share of that which the lower bound must reach.
CASES = {
    "squares": (lambda g, m: (g.standard_normal((m, 200)) ** 2).sum(axis=1), stats.chi2(200).isf(TAIL), 0.99),
    "transposed": (lambda g, m: (g.normal(size=(20, m)) ** 2).sum(axis=0), stats.chi2(20).isf(TAIL), 0.98),
    "small squares": (lambda g, m: 1 / (g.normal(size=(m, 20)) ** 2).sum(axis=1), 1 / stats.chi2(20).ppf(TAIL), 0.95),
    "chi-square": (lambda g, m: g.chisquare(50, m), stats.chi2(50).isf(TAIL), 0.99),
    "linear": (lambda g, m: abs(g.normal(size=(m, 30)) @ SLOPES), math.hypot(*SLOPES) * stats.norm.isf(TAIL / 2), 0.95),
    "maximum": (lambda g, m: g.normal(size=(m, 100)).max(axis=1), stats.norm.isf(TAIL / 100), 0.98),
    "signs": (lambda g, m: g.choice([-1, 1], (m, 100)).sum(axis=1), 2 * stats.binom(100, 0.5).isf(TAIL) - 100, 0.99),
    "binomial": (lambda g, m: g.binomial(10**4, 1e-3, m), stats.binom(10**4, 1e-3).isf(TAIL), 0.95),
    "exponentials": (lambda g, m: g.exponential(size=(m, 10)).sum(axis=1), stats.gamma(10).isf(TAIL), 0.97),
    "cauchy": (lambda g, m: g.standard_t(1, (m, 10)).mean(axis=1), stats.cauchy.isf(TAIL), 0.7),
    "scipy": (
        lambda g, m: stats.norm.rvs(size=m, random_state=g),
        5.9978,
        0.98,
    ),
}


def trial(
    sampler,
    quantile,
    seed=0,
):
    level = Level(1e-8, 60_000)
    paper = Paper("own", terms=[Term("value(a)", "a draw", random=True)])
    claim = paper.claim("tail", claim="value(a) <= a", failure="1e-9")
    found = experiment(claim, a=Real(0, 1))(
        lambda a: Instance({"a": a}, {"value": Random(lambda x: x)}, sample=sampler)
    )
    return Trial(
        read(Subject.of(claim, found), {"a": float(quantile)}), level, level.draws, np.random.default_rng(seed)
    )


@pytest.mark.parametrize("name", CASES)
def test_the_lower_bound_lies_just_below_the_exact_quantile(name):
    sampler, quantile, share = CASES[name]
    assert share < trial(sampler, quantile).ratio().low <= 1


def test_the_chi_square_bound_without_its_last_term_is_broken_in_the_far_tail(tmp_path):
    (tmp_path / "chi.py").write_text("""
from checks.falsify import Instance, Integer, Random, Real, experiment
from theory import Paper, Term

paper = Paper("chi", terms=[Term("chi2(n)", "a sum of n squared normals", random=True)])
short = paper.claim("short", claim="chi2(n) <= n + 2*sqrt(n*x)", failure="exp(-x)")
whole = paper.claim("whole", claim="chi2(n) <= n + 2*sqrt(n*x) + 2*x", failure="exp(-x)")

@experiment(short, whole, n=Integer(20, 200), x=Real(16, 20))
def squares(n, x):
    terms = {"chi2": Random(lambda z: (z**2).sum(axis=1))}
    return Instance({"n": n, "x": x}, terms, sample=lambda generator, size: generator.standard_normal((size, n)))
""")
    short, whole = falsify([str(tmp_path / "chi.py")], seed=0, n_jobs=1, folder=tmp_path).claims
    assert short.falsified and replay(short.file, [str(tmp_path / "chi.py")])[0].low == short.counterexample.low
    assert whole.status == "not falsified" and whole.low > 0.85


def test_a_sampler_that_reorders_its_draws_is_not_tilted():
    shuffled = trial(lambda g, m: np.sort(g.standard_normal(m)), stats.norm.isf(TAIL))
    assert shuffled.tilt is None and shuffled.ratio().low < 1


def test_the_weighted_bound_errs_no_more_often_than_its_level():
    random, errors = np.random.default_rng(0), 0
    for _ in range(300):
        z = random.normal(5, 1, 200)
        errors += weighted_threshold_at_least(z, np.exp(12.5 - 5 * z), TAIL, Level(0.2, 200)) > stats.norm.isf(TAIL)
    assert errors <= 60


@pytest.mark.parametrize(
    ("method", "arguments"),
    [
        ("normal", (1, 2)), ("uniform", (-1, 3)), ("random", ()), ("integers", (-2, 5)), ("exponential", (2,)),
        ("laplace", (1, 2)), ("lognormal", (1, 2)), ("pareto", (3,)), ("standard_t", (3,)), ("gamma", (0.5, 2)),
        ("chisquare", (3,)), ("binomial", (20, 0.3)), ("binomial", (10**8, 0.3)), ("poisson", (2.5,)),
        ("multinomial", (30, [0.2, 0.5, 0.3])), ("integers", (-5, 500)), ("choice", ([3, 1, 7],)),
    ],
)  # fmt: skip
def test_each_law_is_numpys(method, arguments):
    ours, numpys = (getattr(g, method)(*arguments, size=20_000) for g in (Latent(1), np.random.default_rng(2)))
    assert ours.dtype == numpys.dtype and np.all(stats.ks_2samp(ours, numpys).pvalue > 1e-3)
