"""Exact evaluation of formulas in small models. A refutation by a model trusts this folder."""
