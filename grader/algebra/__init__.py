"""Exact normal forms first; beyond them, ball arithmetic at seeded points."""
