"""What is simulated and tested for Mendelson's paper."""
