"""Figures of mechanical systems, and the symbols and labels that they share."""
