"""Sweeps that compare the keys and verdicts of the analyses with an independent oracle."""
