"""Decimal commas, and commas between thousands."""

import re
from collections.abc import Mapping

# 2,006 is two or two thousand. 0,963 and 7,2 can only be decimals.
_EITHER = r"(?<![\w.,{])([1-9][0-9]{0,2})(,|\{,\})([0-9]{3})(?![0-9]|[.,][0-9])"
_DECIMAL = r"(?<![\w.,])(?:0,[0-9]+|[0-9]+,(?:[0-9]{1,2}|[0-9]{4,})|[0-9]{4,},[0-9]+)(?![.,]?[0-9])"
_BEFORE_A_UNIT = r"(?= ?[A-Za-z°º%·*\[])"
_MAJORITY = 3  # times as many decimals must be written one way as the other
_LIST = r"[\[({][^\[\](){}]{1,400}[\])}]"


def decimals_of_the_sheet(answers: Mapping[str, str]) -> dict[str, str]:
    """The answers with each `2,006` settled, if the rest of the sheet writes decimals one way."""
    text = "\n".join(answers.values())
    if not re.search(_EITHER, text):
        return dict(answers)
    commas = len(re.findall(_DECIMAL + _BEFORE_A_UNIT, text))
    points = len(re.findall(r"[0-9]\.[0-9]", text))
    has_commas = commas > _MAJORITY * points
    if not has_commas and points <= _MAJORITY * commas:
        return dict(answers)

    def settled(found: re.Match[str]) -> str:
        return found[4] or found[1] + "." * has_commas + found[3]

    return {
        label: re.sub(rf"{_EITHER}|(\[[^\[\]]{{1,400}}\])", settled, answer)
        for label, answer in answers.items()
    }


def with_points(text: str) -> str:
    """The text with a point for each comma that can only be a decimal one."""

    def pointed(found: re.Match[str]) -> str:
        piece = found[0]
        if piece[0] not in "[({":
            return piece.replace(",", ".")
        inside = piece[1:-1].strip()
        if re.fullmatch(r"[-−+0-9,; ]+", inside):  # numbers that something else parts
            entries = re.split(r" *; *|, +| +", inside)
            if entries[1:] and all(
                re.fullmatch(r"[-−+]?[0-9]+(,[1-9]|,[0-9]{2,})?", e) for e in entries
            ):
                is_matrix = ";" in inside and all("," in each for each in entries)
                is_matrix = is_matrix and not re.search(",[0-9]{2}", inside)
                return piece if is_matrix else re.sub("(?<=[0-9]),(?=[0-9])", ".", piece)
        return piece

    return re.sub(f"{_LIST}|{_DECIMAL}", pointed, text)
