"""The response of a model that is not linear, by numerical integration.

SciPy is imported where it is used, so that a linear model never waits for it.
"""
