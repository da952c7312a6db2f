"""Sums, products and integrals of explicit terms. Each is replaced by a closed form or a bound, which is then proved."""
