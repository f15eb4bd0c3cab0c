"""Mechanical models, and all that follows from them."""
