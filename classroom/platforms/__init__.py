"""Learning platforms: import files, Canvas's API, and Gradescope's autograder."""
