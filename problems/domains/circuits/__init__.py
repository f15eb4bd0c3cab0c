"""Circuits, and the mechanisms that their motors drive."""
