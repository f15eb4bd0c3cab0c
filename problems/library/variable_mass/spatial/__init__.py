"""The built-in `variable-mass-3d`."""
