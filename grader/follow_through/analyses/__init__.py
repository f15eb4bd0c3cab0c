"""Answers that follow from the student's own transfer function, in numbers."""
