"""The one active-set solver: support functions of hull ∩ ball, projections, and their paths."""

from numerics.hull.breakpoints import ProjectionPath
from numerics.hull.hull import Hull, minimize_quadratic
from numerics.hull.projection import Projection, QuadraticMinimum

__all__ = ["Hull", "Projection", "ProjectionPath", "QuadraticMinimum", "minimize_quadratic"]
