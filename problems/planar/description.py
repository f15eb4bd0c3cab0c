"""The first home of LinkageProblem, which programs may still import it from."""

from dashpot.problems.files.description import LinkageProblem

__all__ = ["LinkageProblem"]
