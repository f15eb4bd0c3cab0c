"""Grading a later part against the student's own earlier answers."""
