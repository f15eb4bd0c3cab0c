"""A model as scenes and plots: schematics, free-body diagrams and block diagrams."""
