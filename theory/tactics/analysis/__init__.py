"""Sums, products and integrals of explicit terms. Each gives way to a closed form or a bound, which is proved."""
