"""One graded part of a student's problem, as later parts see it."""

from dataclasses import dataclass

from dashpot.grader.judge import fixed_reading
from dashpot.grader.key import Key
from dashpot.grader.verdict import Verdict
from dashpot.notation.answers import Reading

ENOUGH = 0.5  # of an answer's credit, for later parts to be graded against it


@dataclass(frozen=True)
class GradedPart:
    answer: str
    key: Key
    verdict: Verdict  # with the default credit, whatever the assignment's policy
    mistakes: frozenset[str] = frozenset()  # each would explain the whole answer

    @property
    def is_true(self) -> bool:
        return self.verdict.status == "correct" and not self.verdict.follow_through

    @property
    def is_explained(self) -> bool:
        """Whether it is right but for one recognised mistake, made here or earlier."""
        return bool(self.mistakes) or self.verdict.status == "correct"

    @property
    def can_be_built_on(self) -> bool:
        wrong = self.verdict.status == "incorrect"
        return self.is_explained or (wrong and (self.verdict.credit or 0) >= ENOUGH)


def reading_of(answer: str, key: Key) -> Reading:
    """The reading of an answer that is known to be readable."""
    return fixed_reading(key, answer)[1]
