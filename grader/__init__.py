"""Compare a typed answer with a key."""

from dashpot.grader.checking import check
from dashpot.grader.verdict import Verdict

__all__ = ["Verdict", "check"]
