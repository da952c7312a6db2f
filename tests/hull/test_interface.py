import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numba
import numpy as np
import pytest

from numerics import Hull, minimize_quadratic
from numerics.hull.compiler import kernel

SQUARE = Hull(np.eye(2))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Hull([1, 2]), "one point a row"),
        (lambda: Hull(np.empty((0, 3))), "non-empty"),
        (lambda: Hull([[1, 2], [3]]), "real numbers"),
        (lambda: Hull([[1j]]), "complex"),
        (lambda: Hull([[0, 1], [2, np.nan]]), r"points must be finite.*\[1, 1\]"),
        (lambda: Hull(np.full((40, 30_000), np.inf)).project(np.ones(30_000)), "points must be finite"),
        (lambda: Hull(np.full((40, 30_000), np.nan)).support(np.ones(30_000), 1), "points must be finite"),
        (lambda: SQUARE.support([1, 2, 3], 1), "length 2"),
        (lambda: SQUARE.support([1, np.inf], 1), "directions must be finite"),
        (lambda: SQUARE.support([1, 2], [1, -1]), "radius must be non-negative"),
        (lambda: SQUARE.support([1, 2], np.nan), "radius must be non-negative"),
        (lambda: SQUARE.support([1, 2], 1, centre=[0]), r"centre must be .* shape \(2\)"),
        (lambda: SQUARE.support_from_scores([1], 1), "each point"),
        (lambda: SQUARE.project([1, np.nan]), "target must be finite"),
        (lambda: SQUARE.project([1, 1], penalty=[1]), r"penalty must be .* shape \(2\)"),
        (lambda: SQUARE.projection_path([1, 1]), "symmetric"),
        (lambda: Hull.from_gram([[1, 2], [2, 1]]), "positive semidefinite"),
        (lambda: Hull.from_gram([[0, 1], [1, 1]]), "positive semidefinite"),
        (lambda: Hull.from_gram([[1, 0.5], [0, 1]]), "symmetric"),
        (lambda: Hull.from_gram([[1, 0]]), "square"),
        (lambda: minimize_quadratic([[1, 2], [2, 1]], [0, 0]), "positive semidefinite"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_from_gram_keeps_every_inner_product(make_points):
    points = make_points(np.random.default_rng(0), 30, 8)
    factor, lengths = Hull.from_gram(points @ points.T).points, np.linalg.norm(points, axis=1)
    assert (np.abs(factor @ factor.T - points @ points.T) <= 1e-12 * np.outer(lengths, lengths)).all()


def test_points_are_neither_copied_nor_changed():
    X = np.random.default_rng(1).standard_normal((20, 70))
    original, hull = X.copy(), Hull(X.T)
    assert np.shares_memory(hull.points, X)
    hull.project(np.ones(20))
    hull.support(np.ones(20), 1, centre=X[:, 0])
    np.testing.assert_array_equal(X, original)


def test_threads_and_pickles_give_the_same_bits():
    rng = np.random.default_rng(2)
    hull, batches = Hull(rng.standard_normal((400, 20)), symmetric=True), rng.standard_normal((6, 50, 20))
    with ThreadPoolExecutor(3) as pool:
        together = list(pool.map(lambda batch: hull.support(batch, [1, 2]), batches))
    pickled = pickle.dumps(hull)
    assert len(pickled) < 1.1 * hull.points.nbytes
    np.testing.assert_array_equal(together, [pickle.loads(pickled).support(batch, [1, 2]) for batch in batches])


def test_kernels_run_where_no_cache_can_be_written(monkeypatch):
    monkeypatch.setattr(numba.core.caching.CacheImpl, "_locator_classes", [])
    assert kernel(lambda x: x + 1)(1) == 2


def test_the_solver_loads_no_heavy_library():
    script = (
        "import sys; from numerics import Hull; Hull([[1, 0]], True).support([1, 1], 0.5);"
        "print(sorted({'sklearn', 'scipy.stats', 'scipy.optimize', 'sympy', 'mpmath'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout == "[]\n"
