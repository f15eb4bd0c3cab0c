"""Formulas, equations, prose and programs, as a handout or a key prints them."""
