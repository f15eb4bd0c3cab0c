"""Figures of planar linkages: the schematic, free bodies, and mode shapes."""
