"""The kinds of answer that any subject has: formulas, equations, numbers and choices."""
