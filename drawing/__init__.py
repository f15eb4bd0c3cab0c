"""Schematics, free-body diagrams, block diagrams and plots."""
