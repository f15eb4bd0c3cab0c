"""Puts numbers into formulas, and works out their values."""
