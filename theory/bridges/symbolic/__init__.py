"""SymPy expressions to formula text (`reading`), and back (`writing`). Importing either imports SymPy."""
