"""Checks on what users pass to the solver, and the change of units that keeps squares in range."""

import math

import numpy as np
from numpy.typing import ArrayLike

from numerics.arguments import finite_array
from numerics.hull.arithmetic import Array


def unit_for(size: float) -> float:
    """One for ordinary sizes; otherwise a power of two to divide by, which is exact."""
    return 1.0 if size == 0.0 or 1e-20 < size < 1e20 else 2.0 ** (math.frexp(size)[1] - 1)


def rows_of(values: ArrayLike, length: int, name: str, each: str) -> Array:
    """One finite row, or a matrix of them."""
    array = finite_array(name, values)
    if array.ndim not in (1, 2) or array.shape[-1] != length:
        raise ValueError(
            f"{name} must have rows of length {length}, one entry for each {each}; got shape {array.shape}"
        )
    return array


def writable(array: Array) -> Array:
    """The array in C order and flagged writable: numba would compile every kernel again for a read-only one."""
    return array if array.flags.carray else np.array(array, order="C")


def gram_matrix(values: ArrayLike) -> Array:
    """A finite symmetric matrix with the diagonal of a Gram matrix; asymmetry from rounding is averaged out."""
    gram = finite_array("gram", values)
    if gram.ndim != 2 or gram.shape[0] != gram.shape[1] or not gram.size:
        raise ValueError(f"gram must be a square matrix with at least one row; got shape {gram.shape}")
    if gram.diagonal().min() < 0:
        raise ValueError(f"gram must be positive semidefinite, but its diagonal holds {gram.diagonal().min()}")
    if np.array_equal(gram, gram.T):
        return writable(gram)
    lengths = np.sqrt(gram.diagonal())
    if (np.abs(gram - gram.T) > 1e-6 * np.outer(lengths, lengths)).any():
        raise ValueError("gram must be symmetric")
    return writable(gram / 2 + gram.T / 2)


def factor(gram: Array) -> tuple[Array, float]:
    """Points with these inner products, in as many coordinates as the rank, and the thickness that rounding may hide.

    The thickness is zero unless some points are dependent to within thirty times the rounding of the matrix.
    """
    from scipy.linalg import solve_triangular
    from scipy.linalg.lapack import dpstrf

    # Working on correlations gives short points the same relative accuracy as long ones.
    lengths = np.sqrt(gram.diagonal())
    divisors = np.where(lengths > 0, lengths, 1.0)
    correlations = gram / divisors / divisors[:, None]
    noise = (len(gram) + 16) * np.finfo(float).eps
    triangle, order, rank, _ = dpstrf(correlations, lower=True, tol=noise)
    points = np.zeros((len(gram), max(rank, 1)))
    points[order - 1, :rank] = np.tril(triangle[:, :rank])
    rest = order[rank:] - 1
    if np.abs(correlations[np.ix_(rest, rest)] - points[rest] @ points[rest].T).max(initial=0.0) > 1e-7:
        # Elimination amplifies the rounding in a singular matrix; eigenvalues settle whether it is more than that.
        eigenvalues, eigenvectors = np.linalg.eigh(correlations)
        if eigenvalues[0] < -1e-7 * eigenvalues[-1]:
            raise ValueError(
                f"gram must be positive semidefinite; scaled to a unit diagonal, it has eigenvalue {eigenvalues[0]:.3g}"
            )
        kept = eigenvalues > -eigenvalues[0]
        points = eigenvectors[:, kept] * np.sqrt(eigenvalues[kept])
    solid = int((triangle.diagonal()[:rank] ** 2 > 30 * noise).sum())
    hidden = 0.0
    if 0 < solid < len(gram):
        # Each doubtful point nearly cancels against the solid ones. The weights that do so hide a share of their reach.
        shares = np.abs(solve_triangular(triangle[:solid, :solid], triangle[solid:, :solid].T, lower=True, trans="T"))
        own = lengths[order[solid:] - 1]
        reach = own / (1 + own * ((1 / divisors[order[:solid] - 1]) @ shares)) * 2
        hidden = math.sqrt(noise) * float(reach.max())
    return points * lengths[:, None], hidden
