"""Interpreters for a subset of MATLAB and of Python. A student's program is never executed."""
