"""One file for each numbered statement: as printed first, then repaired and sharpened."""
