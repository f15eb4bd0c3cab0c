"""The kind `manual`: any text, or none, which the instructor marks."""

from dashpot.grader.kinds.kind import Kind
from dashpot.grader.kinds.verdicts import undecided
from dashpot.notation.answers import Reading

KIND = Kind(
    lambda passage, form: Reading(None, passage.source.typed.strip()),
    lambda reading, key, budget: undecided("This part is marked by the instructor."),
    prepare=lambda key: None,
    answer_lines=3,
    is_manual=True,
    is_read_in_browser=False,
)
