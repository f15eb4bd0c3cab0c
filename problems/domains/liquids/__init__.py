"""Tanks, and the pipes between them."""
