"""What is wrong with an answer, in the words of both levels of feedback."""

from collections.abc import Sequence
from dataclasses import dataclass

from dashpot.grader.verdict import Verdict

NON_MINIMAL = "non-minimal"
_MOST_SHOWN = 6
NEARLY_ALL = 0.9  # the most that a wrong answer earns


@dataclass(frozen=True)
class Finding:
    say: str
    hint: str
    id: str = ""


def wrong(findings: Sequence[Finding], credit: float = 0.0) -> Verdict:
    """An incorrect verdict. It names a mistake only if that is all there is."""
    message = " ".join(finding.say for finding in findings[:_MOST_SHOWN])
    if len(findings) > _MOST_SHOWN:
        message += f" There are {len(findings) - _MOST_SHOWN} more faults."
    hints = list(dict.fromkeys(finding.hint for finding in findings))
    return Verdict(
        "incorrect",
        min(max(credit, 0.0), NEARLY_ALL if credit >= 1 else 1.0),
        message=message,
        hint=" ".join(hints[:2]),
        witness=findings[0].say,
        mistake=findings[0].id if len(findings) == 1 else "",
    )


def undecided(message: str) -> Verdict:
    return Verdict("review", None, message=message, hint=message)


def non_minimal(note: str) -> Verdict:
    return Verdict("correct", 1.0, message=note, hint=note, mistake=NON_MINIMAL)
