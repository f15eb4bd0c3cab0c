"""The kinds of answer that are models: free-body diagrams, states, block diagrams, functions."""

from importlib import import_module


def __getattr__(name: str) -> object:
    if name != "KINDS":
        raise AttributeError(name)
    return import_module("dashpot.grader.engineering.kinds").KINDS
