import os
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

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
        (lambda: Hull(np.full((40, 30_000), np.inf)), "points must be finite"),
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


@pytest.mark.parametrize("used_before", [False, True])
def test_changing_the_array_leaves_the_hull_as_it_was(used_before):
    points = np.eye(3)
    hull = Hull(points, symmetric=True)
    if used_before:
        hull.support([1, 1, 1], 0.5)
    points *= 3
    assert hull.support([1, 2, 3], [0.5, 9]) == pytest.approx([0.5 * 14**0.5, 3])
    assert hull.project([5, 0, 0]).distance == pytest.approx(4)
    with pytest.raises(ValueError, match="read-only"):
        hull.points[0] = 0


def test_threads_and_pickles_give_the_same_bits():
    rng = np.random.default_rng(2)
    hull, batches = Hull(rng.standard_normal((400, 20)), symmetric=True), rng.standard_normal((6, 50, 20))
    with ThreadPoolExecutor(3) as pool:
        together = list(pool.map(lambda batch: hull.support(batch, [1, 2]), batches))
    pickled = pickle.dumps(hull)
    assert len(pickled) < 1.1 * hull.points.nbytes
    np.testing.assert_array_equal(together, [pickle.loads(pickled).support(batch, [1, 2]) for batch in batches])


def test_kernels_run_where_no_cache_can_be_written():
    # A function without a source file has no place for a cache.
    assert kernel(eval("lambda x: x + 1"))(1) == 2


def run_python(*arguments, **environment):
    run = subprocess.run([sys.executable, *arguments], env=os.environ | environment, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    return run.stdout


def test_a_damaged_cache_is_compiled_again(tmp_path):
    script, cache = tmp_path / "script.py", tmp_path / "cache"
    script.write_text("from numerics.hull.compiler import kernel; print(kernel(lambda x: x + 1)(1))")
    run_python(script, NUMBA_CACHE_DIR=str(cache))
    for suffix in ("nbc", "nbi"):
        (file,) = cache.rglob(f"*.{suffix}")
        size = file.stat().st_size
        os.truncate(file, size // 2)
        assert run_python(script, NUMBA_CACHE_DIR=str(cache)) == "2\n"
        assert file.stat().st_size > 0.9 * size


def test_everything_runs_with_compilation_turned_off():
    script = """
import numpy as np
from numerics import Hull, gaussian_width, minimize_quadratic
rng = np.random.default_rng(0)
X, y = rng.standard_normal((5, 70)), rng.standard_normal(5)
print(Hull(np.diag([3e13, 10, 10]), True).support([1, 1, 1], 1), Hull(X.T, True).projection_path(y).radii[-1])
print(Hull(X.T).project(5 * y).distance, Hull(X.T[:4] + 1e8).project(y + 1e8).distance)
print(gaussian_width(Hull(X.T[:9]), 1.5, n_draws=8, rng=0).estimate, minimize_quadratic(X @ X.T, y).value)
"""
    plain, compiled = (
        run_python("-W", "error::RuntimeWarning", "-c", script, NUMBA_DISABLE_JIT=off).split() for off in "10"
    )
    np.testing.assert_allclose(np.array(plain, dtype=float), np.array(compiled, dtype=float), rtol=1e-7)


def test_the_solver_loads_no_heavy_library():
    script = (
        "import sys; from numerics import Hull; Hull([[1, 0]], True).support([1, 1], 0.5);"
        "print(sorted({'sklearn', 'scipy.stats', 'scipy.optimize', 'sympy', 'mpmath'} & set(sys.modules)))"
    )
    assert run_python("-c", script) == "[]\n"
