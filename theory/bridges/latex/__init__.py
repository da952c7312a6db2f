"""LaTeX as pasted from a paper to formula text: `tokens`, then `names`, `terms` and `reading`."""
