"""The ask `bode`: the straight-line plot of the gain."""
