"""Figures of a model: schematics, free-body diagrams, block diagrams and plots."""
