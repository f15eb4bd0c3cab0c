"""Re-exports LinkageProblem, which released programs import from here."""

from dashpot.problems.files.description import LinkageProblem

__all__ = ["LinkageProblem"]
