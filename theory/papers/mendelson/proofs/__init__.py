"""The steps behind the statements, the paper's and ours. A file is named after the id that it serves."""
