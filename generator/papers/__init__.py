"""One paper: its draw, and its handout, answer sheets and keys."""
