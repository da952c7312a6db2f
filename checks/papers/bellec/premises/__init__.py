"""Small cases for each premise, and the terms made concrete on them."""
