"""Prints formulas as plain text and as LaTeX."""
