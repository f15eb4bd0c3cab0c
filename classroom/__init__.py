"""Rosters, submissions, gradebooks, feedback and learning platforms."""
