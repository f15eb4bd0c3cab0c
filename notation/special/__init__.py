"""Notation beyond the plain formula: programmers' functions, spare letters and inequalities."""
