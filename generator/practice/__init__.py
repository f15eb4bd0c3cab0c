"""Practice: a static site on which the grader runs in the student's browser."""
