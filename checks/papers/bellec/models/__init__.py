"""Experiments for Bellec's paper."""

from checks.papers.bellec.models import densities, processes, regression, widths

MODULES = (widths, regression, processes, densities)
