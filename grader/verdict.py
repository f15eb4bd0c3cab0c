"""What the grader says of one answer."""

from dataclasses import dataclass
from typing import Literal

Status = Literal["correct", "incorrect", "invalid", "review", "blank"]


@dataclass(frozen=True)
class Verdict:
    status: Status
    credit: float | None  # from 0 to 1; None while the instructor has to decide
    read_as: str = ""
    message: str = ""  # the full explanation, which may give the key away
    hint: str = ""  # gives nothing away
    witness: str = ""  # a term, or values, at which answer and key differ
    mistake: str = ""  # the id of the recognised mistake
    follow_through: bool = False
    sampled: bool = False  # agreement was shown at sample points, not by a normal form
    set_aside: tuple[str, ...] = ()  # the words and working around the answer
