"""An answer's values by name. An answer that is one value has the one name ""."""

import re
from collections.abc import Mapping
from typing import Any

from dashpot.grader.algebra.budget import Budget
from dashpot.grader.algebra.differential import UNSOLVABLE
from dashpot.grader.graded_part import reading_of
from dashpot.grader.key import Key
from dashpot.grader.kinds.kind import key_reading
from dashpot.grader.kinds.table import has_members, kind_named
from dashpot.grader.kinds.values import members_of
from dashpot.notation.answers import Chain, Reading
from dashpot.notation.source import UnreadableError
from dashpot.notation.tree import walk

NO_VALUE = (*UNSOLVABLE, UnreadableError, ArithmeticError, KeyError, IndexError, RecursionError)
LARGEST_SEARCHED = 400  # nodes in a formula whose mistake is looked for


def member_keys(key: Key) -> Mapping[str, Key]:
    return members_of(key) if has_members(key) else {"": key}


def given_values(key: Key, answer: str) -> dict[str, Any]:
    """The values that can be read. Empty if a name is given twice, since that is a hedge."""
    try:
        value = reading_of(answer, key).value
    except UnreadableError:
        return {}
    pairs = [pair for pair in value if pair[0]] if has_members(key) else [("", value)]
    return dict(pairs) if len(dict(pairs)) == len(pairs) else {}


def is_read_whole(key: Key, answer: str) -> bool:
    try:
        return not reading_of(answer, key).faults
    except UnreadableError:
        return False


def right_value(member: Key) -> Any:
    return key_reading(member, kind_named(member.kind)).value


def is_right(value: Any, member: Key) -> bool:
    try:
        verdict = kind_named(member.kind).compare(Reading(value, ""), member, Budget())
    except NO_VALUE:
        return False
    return verdict.status == "correct"


def is_overlong(value: Any, member: Key) -> bool:
    """Whether a formula is too large to be compared with each of dozens of mistakes in turn."""
    if not isinstance(value, Chain):
        return False
    own, true = (sum(1 for _ in walk(each.last)) for each in (value, right_value(member)))
    return own > max(LARGEST_SEARCHED, 4 * true)


def with_values(key: Key, answer: str, texts: Mapping[str, str]) -> str:
    """The answer in the syntax of keys, with other texts for some of its values."""
    if "" in texts:
        return texts[""]

    def line(found: re.Match[str]) -> str:
        return f"{found[1]} = {texts[found[1]]}" if found[1] in texts else found[0]

    return re.sub(
        r"(?:^|(?<=; ))([^ ;]+) = (?:\{[^}]*\}|[^;]*)", line, reading_of(answer, key).text
    )
