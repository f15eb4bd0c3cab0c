"""Tells a formula with a slip in it from one that is made up to be easy, such as 1/(s + 1)."""

import re
from collections.abc import Collection

from dashpot.grader.graded_part import GradedPart, reading_of

_ENOUGH = 2  # symbols and numbers, however many the key has
_PIECE = re.compile(r"(?<![\w.^])(?:[A-Za-z]\w*+(?!\()|[0-9.]+(?:e[-+]?[0-9]+)?)")


def is_invented(source: GradedPart, data: Collection[float]) -> bool:
    """Whether no known mistake explains it, and it has too few of the problem's own values."""
    if source.is_explained or source.key.kind != "expression":
        return False
    own, true = (_values_in(text, source) for text in (source.answer, source.key.text))
    if not source.key.is_put_in_numbers:  # a lone digit stands for no symbol, unless it is given
        own = {each for each in own if not each.isdigit() or each[1:] or int(each) in data}
    return len(own) < _ENOUGH and 2 * len(own) + 1 < len(true)


def _values_in(text: str, source: GradedPart) -> set[str]:
    """The symbols and the numbers, but for powers, s, zero and one."""
    return set(_PIECE.findall(reading_of(text, source.key).text)) - {"s", "0", "1"}
