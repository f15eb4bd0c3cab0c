"""Figures that an author describes item by item."""
