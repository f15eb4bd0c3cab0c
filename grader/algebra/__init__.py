"""Decide whether two formulas are equal: by exact normal forms, or else at seeded sample points."""
