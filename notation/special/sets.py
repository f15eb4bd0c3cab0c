"""The members of a set, such as poles. One with ± is a pair, and one may be repeated."""

import re
from dataclasses import replace

from dashpot.notation.pieces import is_label, last_member, lines, listed, unwrapped
from dashpot.notation.source import Passage
from dashpot.notation.tables import patterns

_EITHER_SIGN = re.compile(patterns.EITHER_SIGN)
_REPEATED = re.compile(patterns.REPEATED, re.IGNORECASE)
_INDICES = re.compile(patterns.INDICES)
_MAY_BE_A_COUNT = re.compile(r" (?:\* ?([2-6])|\(([2-6])\))$")  # -2 ×2 is read as -4


def signed_members(passage: Passage) -> list[tuple[Passage, str]]:
    """Each member as often as it counts, with the sign that its ± is to have."""
    pieces = _members_in(passage)
    pieces = [piece for piece in pieces if not _is_index(piece, pieces)]
    is_labelled = all("=" in piece.text for piece in pieces)
    if len(pieces) == 1:
        pieces = _members_in(last_member(pieces[0]))
    if not pieces:
        raise passage.refusal("empty")
    counted = [_counted(last_member(piece), is_labelled) for piece in pieces]
    typed = [body.text.replace(" ", "") for body, _ in counted]
    signed = []
    for (member, times), text in zip(counted, typed, strict=True):
        # A program prints the conjugate of 1+2j as 1+-2j.
        body = member if _EITHER_SIGN.sub("+", text) in typed else _with_either_sign(member)
        signs = "+-" if "±" in body.text or "∓" in body.text else "+"
        is_spelt_out = typed.count(text) > 1  # -2, -2 (double)
        signed += [(body, sign) for sign in signs] * (1 if is_spelt_out else times)
    return signed


def _members_in(passage: Passage) -> list[Passage]:
    """The members of a set. Between semicolons, a comma between digits is a decimal one."""
    passage = unwrapped(passage, "{[(")
    decimal_commas = ";" in passage.text.rstrip(";") and "=" not in passage.text
    return lines(passage, continued=False) if decimal_commas else listed(passage)


def _is_index(piece: Passage, pieces: list[Passage]) -> bool:
    """Whether the piece is the s1 of "s1,2 = ...", which the comma has cut off."""
    following = [other for other in pieces if other.start == piece.end + 1]
    return is_label(piece) and any(re.match(r"[0-9] ?=", other.text) for other in following)


def _counted(body: Passage, is_labelled: bool) -> tuple[Passage, int]:
    """The member without a remark such as "twice", and how often it counts."""
    if said := _REPEATED.search(body.text):
        times = patterns.REPEATS[said[1].lower()] if said[1] else int(said[2] or said[3])
        return body.part(0, said.start()), times
    if (said := _MAY_BE_A_COUNT.search(body.text)) and body.source.takes_rival(body.end, "count"):
        return body.part(0, said.start()), int(said[1] or said[2])
    labels = _INDICES.search(body.source.text[: body.start][-80:])
    if (
        not labels
        or not is_labelled
        or re.search("[±∓]", body.text)
        or _EITHER_SIGN.search(body.text)
    ):
        return body, 1
    return body, len(set(re.findall("[0-9]", labels[0])))


def _with_either_sign(body: Passage) -> Passage:
    """The member with ± for +-, and every other character in its place."""
    plain = _EITHER_SIGN.sub(lambda sign: "±∓"[sign[0][0] == "-"].ljust(len(sign[0])), body.text)
    text = body.source.text[: body.start] + plain + body.source.text[body.end :]
    return Passage(replace(body.source, text=text), body.start, body.end)
