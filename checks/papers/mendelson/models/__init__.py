"""Experiments for Mendelson's paper."""

from checks.papers.mendelson.models import good_samples, one_variable, random_samples

MODULES = (random_samples, good_samples, one_variable)
