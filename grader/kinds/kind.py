"""What it takes to grade one kind of answer."""

from collections.abc import Callable
from dataclasses import dataclass

from dashpot.grader.algebra.budget import Budget
from dashpot.grader.key import Key
from dashpot.grader.verdict import Verdict
from dashpot.notation.answers import Form, Reading
from dashpot.notation.source import Passage


@dataclass(frozen=True)
class Kind:
    read: Callable[[Passage, Form], Reading]  # knows nothing of the key
    compare: Callable[[Reading, Key, Budget], Verdict]
    prepare: Callable[[Key], object] | None = None  # raises ValueError for a bad key
