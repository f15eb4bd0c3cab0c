"""The local page on which an instructor decides what the grader could not."""
