"""Experiments that nobody wrote: models from a claim's sorts and hypotheses, and terms from their definitions."""
