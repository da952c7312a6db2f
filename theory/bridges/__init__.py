"""Ways in and out of the formula language: LaTeX, SymPy and notebooks. The checker uses none of them."""
