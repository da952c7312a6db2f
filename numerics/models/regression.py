"""Regression models with fixed and with random design."""

import math

import numpy as np
from numpy.typing import ArrayLike

from numerics.arguments import Floats, finite_array, non_negative
from numerics.estimators.densities import Seed
from numerics.hull import Hull
from numerics.models.laws import Law, Normal
from numerics.models.risk import Model

_NORMAL = Normal()


class FixedDesign(Model):
    """y = mean + sigma · noise, with error |design @ w - mean|²/n: the setting of Bellec's Theorems 4, 6 and 7."""

    def __init__(self, design: ArrayLike, mean: ArrayLike, sigma: float = 1.0, noise: Law = _NORMAL) -> None:
        self.design, self.mean = (
            finite_array("design", design, None, None).copy(order="K"),
            finite_array("mean", mean, None).copy(),
        )
        self.sigma, self.noise = non_negative("sigma", sigma), noise
        super().__init__(self.design / math.sqrt(len(self.mean)), self.mean / math.sqrt(len(self.mean)))

    def sample(self, rng: Seed = None) -> tuple[Floats, Floats]:
        """The design, and a fresh y."""
        return self.design, self.mean + self.sigma * self.noise.draw(np.random.default_rng(rng), len(self.mean))


class RandomDesign(Model):
    """f_j = <points[:, j], Z> and Y = <target, Z> + sigma · noise, where Z has independent `coordinates`.

    Z is isotropic under any of the laws, so the risk E(f_w - Y)² is exactly `error(w) + sigma²`.
    """

    def __init__(
        self, points: ArrayLike, target: ArrayLike, sigma: float = 1.0, noise: Law = _NORMAL, coordinates: Law = _NORMAL
    ) -> None:
        super().__init__(finite_array("points", points, None, None), finite_array("target", target, None))
        self.sigma, self.noise, self.coordinates = non_negative("sigma", sigma), noise, coordinates

    def sample(self, n: int, rng: Seed = None) -> tuple[Floats, Floats]:
        """n independent rows of the dictionary's values, and of Y."""
        rng = np.random.default_rng(rng)
        latent = self.coordinates.draw(rng, (n, len(self.target)))
        return self._observe(latent, self.noise.draw(rng, n))

    def sample_compressed(self, n: int, rng: Seed = None) -> tuple[Floats, Floats]:
        """A few rows whose sums of squares and products have the law of those of `sample(n)`, however large n is.

        That is all that least squares sees. The rows are Bartlett's triangular factor, so both laws must be normal.
        """
        if not self.noise == self.coordinates == _NORMAL:
            raise ValueError("a sample can be compressed only if the noise and the coordinates are normal")
        rng = np.random.default_rng(rng)
        width = len(self.target) + 1
        factor = np.triu(rng.standard_normal((min(n, width), width)))
        np.fill_diagonal(factor, np.sqrt(rng.chisquare(n - np.arange(len(factor)))))
        return self._observe(factor[:, :-1], factor[:, -1])

    def _observe(self, latent: Floats, noise: Floats) -> tuple[Floats, Floats]:
        # With contiguous columns NumPy is several times faster on a small dictionary.
        return np.dot(self.points.T, latent.T).T, np.dot(latent, self.target) + self.sigma * noise

    def risk(self, weights: ArrayLike) -> Floats:
        return self.error(weights) + self.sigma**2


def anisotropic_design(
    covariance: ArrayLike, coef: ArrayLike, sigma: float = 1.0, noise: Law = _NORMAL, coordinates: Law = _NORMAL
) -> RandomDesign:
    """Bellec's section 4: E XXᵀ = covariance, and Y = X·coef + sigma · noise."""
    try:
        root = Hull.from_gram(covariance).points.T
    except ValueError as error:
        raise ValueError(f"covariance is not a Gram matrix: {error}") from None
    truth = finite_array("coef", coef, None)
    if len(truth) != root.shape[1]:
        raise ValueError(f"coef must have one entry for each of the {root.shape[1]} covariates, got {len(truth)}")
    return RandomDesign(root, root @ truth, sigma, noise, coordinates)


def midpoint_example(
    scale: float, tilt: float, sigma: float = 1.0, noise: Law = _NORMAL, coordinates: Law = _NORMAL
) -> RandomDesign:
    """The functions ±scale·Z, and Y = tilt·Z + sigma · noise: a target almost midway between the two.

    Choosing the wrong one costs 4·scale·tilt, and no rule can tell them apart when tilt is below sigma/sqrt(n).
    """
    return RandomDesign([[scale, -scale]], [tilt], sigma, noise, coordinates)
