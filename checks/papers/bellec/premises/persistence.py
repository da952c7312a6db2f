"""Bellec's premises about a random design, with one covariate and Gaussian noise, by quadrature on Sobol points."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy import optimize, special

from checks.papers.bellec.premises import gaussian
from checks.papers.bellec.premises.gaussian import LOPSIDED, SEGMENT, basis, l1_ball, normals, width
from checks.papers.premises import grid


@cache
def fixed_point(X, R, slope, power):
    def shortfall(r):
        return width(l1_ball(X, 2 * R), r) / r - slope * r ** (power - 1)

    return 0.0 if shortfall(1e-6) <= 0 else optimize.brentq(shortfall, 1e-6, 1e3, xtol=1e-6)


def psi_2(moment):
    return max(moment(p) ** (1 / p) / np.sqrt(p) for p in np.linspace(1, 40, 79))


NORMAL_PSI_2 = psi_2(lambda p: 2 ** (p / 2) * special.poch(1 / 2, p / 2))


@dataclass(frozen=True)
class Law:
    """Y = βX + τg for a standard normal X, or with no β, pure noise and a random sign X."""

    tau: float
    beta: float | None = None

    def best(self, R):
        return np.clip(self.beta or 0, -R, R)

    def bias(self, R):
        return (self.beta or 0) - self.best(R)

    def moments(self, n):
        """P_n X² and P_n XY, for each outcome."""
        x, noise = np.split(normals(2 * n), 2, axis=1)
        x = np.sign(x) if self.beta is None else x
        return np.mean(x**2, axis=1), np.mean(x * ((self.beta or 0) * x + self.tau * noise), axis=1)

    def error(self, R, n):
        squares, products = self.moments(n)
        return np.clip(products / squares, -R, R) - self.best(R)

    def reach(self, R, u):
        return min(u, R + abs(self.best(R)))


def multiplier(P, R, n, u):
    squares, products = P.moments(n)
    return P.reach(R, u) * np.abs(products - P.best(R) * squares - P.bias(R))


def noise_level(P, R):
    return np.hypot(P.tau, P.bias(R)) * NORMAL_PSI_2


TERMS = {
    **gaussian.TERMS,
    "r_n": lambda X, R, n, gamma: fixed_point(X, R, gamma * np.sqrt(n), 1),
    "s_n": lambda X, R, n, sigma, gamma: fixed_point(X, R, gamma * np.sqrt(n) / sigma, 2),
    "pure_noise": Law,
    "design": lambda P: basis(1, 1),
    "subgaussian": lambda P: (psi_2(lambda p: 1) if P.beta is None else NORMAL_PSI_2) <= 10,
    "noise_level": noise_level,
    "erm_excess": lambda P, R, n: (P.error(R, n) - P.bias(R)) ** 2 - P.bias(R) ** 2,
    "erm_distance": lambda P, R, n: np.abs(P.error(R, n)),
    "multiplier": multiplier,
    "distortion": lambda P, R, n, u: P.reach(R, u) ** 2 * np.abs(P.moments(n)[0] - 1),
}


def models(**choices):
    """Pure noise, a truth inside the ball and one outside it, each with its own noise level."""
    cases = grid(P=[Law(2), Law(0.1, 0.2), Law(1, 0.5), Law(30, 3)], R=[1, 100], n=[1, 4, 12], **choices)
    return [{**case, "sigma": noise_level(case["P"], case["R"])} for case in cases]


DESIGNS = {"U": [SEGMENT, LOPSIDED], "R": [0.5], "n": [1, 9], "gamma": [0.4]}
RADII = np.geomspace(0.1, 5, 20)

CASES = {
    "eq25.sign": grid(**DESIGNS),
    "eq25.infimum": grid(**DESIGNS, r=RADII),
    "eq26.infimum": grid(**DESIGNS, sigma=[1], s=RADII),
    "eq25.beyond": grid(**DESIGNS, u=RADII),
    "eq26.beyond": grid(**DESIGNS, sigma=[1], u=RADII),
    "model.pure_noise": grid(tau=[0.5, 3], R=[1]),
    "model.pure_noise.fixed_point": grid(tau=[1], sigma=[0.5, 2], gamma=[1], n=[1, 9], R=[0.2, 2]),
    "model.pure_noise.fit": grid(tau=[2], R=[0.5, 9], n=[1], z=[0.3, 1, 2]),
    # Their constants are unspecified. One value must serve for every scale, size and level.
    "thm8.multiplier": models(u=[0.01, 1, 50], x=[1, 3, 5], C=[1.6]),
    "thm8.distortion": models(u=[0.01, 1, 50], x=[1, 3, 5], C=[0.9]),
    "thm8.curvature": models(),
    "thm8.shrinking": models(u=[0.01, 1, 50]),
}
