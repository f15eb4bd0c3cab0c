"""Simulates writing on printed pages and scanning them, and measures how well they are read."""
