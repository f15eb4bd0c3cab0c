"""Rigid bodies in a vertical plane, joined by pins and sliders, through large motions."""
