"""The response of a model that is not linear, by numerical integration. It needs SciPy."""
