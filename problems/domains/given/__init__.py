"""A model that the author gives: equations, or a transfer function."""
