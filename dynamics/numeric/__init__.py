"""Poles, modes and responses in numbers. It needs no SymPy, so the grader shares it."""
