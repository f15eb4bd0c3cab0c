"""Circuits, heat and liquids: networks of elements between nodes, and the models that they make."""
