"""The counterexamples, and the small models that they use."""
