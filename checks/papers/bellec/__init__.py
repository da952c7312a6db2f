"""What is simulated and tested for Bellec's paper."""
