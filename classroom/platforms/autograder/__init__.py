"""The Gradescope autograder: the zip that is uploaded, and the program that runs there."""
