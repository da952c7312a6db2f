"""Certificates and their checker: the only code that can say "proved" or "refuted". See docs/trust.md.

Besides the axioms and the table in `formula/functions.py`, these facts about numbers are built into the code.

- Normal form: the laws of powers, exp and log where signs allow them; the hyperbolic functions in terms of exp;
  erfc(0) = 1 and erfc(-x) = 2 - erfc(x); (n + 1)! = (n + 1)·n!; binomials as ratios of factorials.
- Signs: exp and erfc are positive; log(a) has the sign of a - 1, and exp(a) - 1 that of a; floors, factorials and
  binomials are whole.
- Intervals: exp, log, erfc, floor, factorial and powers are monotone; erfc <= 2; n! >= 1; binomials are not negative;
  the mean value theorem; Taylor's theorem with remainder.
- Derivatives: the chain rule, and each smooth function's own. A root or a fractional power needs a positive base.
- Limits: Taylor's theorem; a power outgrows any power of a logarithm; exp(-x) and erfc(x) fall faster than any power.
- z3's unknowns: the definitions of roots, abs, max, min and floor; no denominator is 0.

A certificate is rejected beyond 150 nested steps, 20,000 boxes in a bisection, 160 cuts of one box, 20 million z3 steps
in a query, 50 million operations on terms, 8 unknowns and 8 roots in `differences`, 10,000 terms in a product, or a
pole of order 8 in a limit. Intervals have 192 bits, and a witness is evaluated with up to 8,192.
"""
