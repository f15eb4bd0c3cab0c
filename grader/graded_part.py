"""One graded part of a student's problem, as later parts see it."""

from dataclasses import dataclass
from typing import Literal

from dashpot.grader.judge import fixed_reading
from dashpot.grader.key import Key
from dashpot.grader.verdict import Verdict
from dashpot.notation.answers import Reading

ENOUGH = 0.5  # of an answer's credit, for it to be followed where not every answer is


@dataclass(frozen=True)
class FormFault:
    """A fault in how an answer is given, such as a missing unit. The policy sets its share."""

    setting: Literal["missing_unit", "numbers_for_symbols", "symbols_for_numbers", "squared"]
    say: str  # gives nothing away
    typed: Verdict  # on the answer as it was typed
    key: Key  # with the fault forgiven, `answer` is compared with this
    answer: str

    @property
    def id(self) -> str:
        return self.setting.replace("_", "-")


@dataclass(frozen=True)
class GradedPart:
    answer: str  # as later parts build on it
    key: Key
    verdict: Verdict  # with the default credit, and with any fault of form forgiven
    mistakes: frozenset[str] = frozenset()  # listed ones; each would explain the whole answer
    is_recognised: bool = False  # one mistake explains it, and it is too much work to be a guess
    fault: FormFault | None = None

    @property
    def is_true(self) -> bool:
        is_squared = self.fault and self.fault.setting == "squared"
        return self.verdict.status == "correct" and not (self.verdict.follow_through or is_squared)

    @property
    def is_wrong(self) -> bool:
        """Whether it was read, and differs from the key."""
        return self.verdict.status in ("correct", "incorrect") and not self.is_true

    @property
    def is_explained(self) -> bool:
        """Whether it is right but for one listed mistake, made here or earlier."""
        return bool(self.mistakes) or self.verdict.status == "correct"

    @property
    def is_nearly_right(self) -> bool:
        wrong = self.verdict.status == "incorrect"
        near = self.is_explained or (wrong and (self.verdict.credit or 0) >= ENOUGH)
        return near and not self.fault


def reading_of(answer: str, key: Key) -> Reading:
    """The reading of an answer that is known to be readable."""
    return fixed_reading(key, answer)[1]
