"""The kind `choice`: one or more options, by letter or in words."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from dashpot.grader.algebra.budget import Budget
from dashpot.grader.details import Details
from dashpot.grader.key import Key
from dashpot.grader.kinds.kind import Kind, key_reading
from dashpot.grader.kinds.verdicts import correct, incorrect
from dashpot.grader.verdict import Verdict
from dashpot.notation.answers import Reading, read_choice
from dashpot.notation.finding.kinds.choices import CHOICE

NUMBERED = re.compile(r"#(\d{1,2})")  # in an amendment, an option by its place in the author's list


@dataclass(frozen=True)
class ChoiceDetails(Details):
    choices: Sequence[str] = ()  # the options, in the order of their letters
    texts: Sequence[str] = ()  # if those are only letters: the options as they are printed
    order: Sequence[int] = ()  # if they are shuffled: each one's number in the author's list


def _form(key: Key) -> dict[str, Any]:
    details = ChoiceDetails.of(key)
    return {n: at for n, at in (("choices", details.choices), ("texts", details.texts)) if at}


def numbers_of(chosen: str, key: Key) -> tuple[int, ...]:
    """The author's numbers of the shuffled options that a reading names."""
    details = ChoiceDetails.of(key)
    numbered = zip(details.choices, details.order, strict=False)
    return tuple(sorted(number for option, number in numbered if option in chosen.split("; ")))


def lettered(text: str, key: Key) -> str:
    """The text, with this paper's own option for each that it names by number."""
    details = ChoiceDetails.of(key)
    options = dict(zip(details.order, details.choices, strict=False))
    return NUMBERED.sub(lambda found: options.get(int(found[1]), found[0]), text)


def _compare(reading: Reading, key: Key, budget: Budget) -> Verdict:
    wanted = key_reading(key, KIND)
    if reading.value == wanted.value:
        return correct()
    return incorrect("This is not the right choice.", f"the key is {wanted.text}")


KIND = Kind(
    read_choice,
    _compare,
    ChoiceDetails,
    _form,
    finder=CHOICE,
    how_to_type="The letter of your choice, or several letters.",
    can_be_member=True,
    has_symbols=False,
)
