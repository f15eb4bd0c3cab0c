"""The asks about a step response, and about what a measured response shows."""
