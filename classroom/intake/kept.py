"""Stores the submissions read so far, so that a late file can be graded without the others."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from dashpot.classroom.intake.hand_in import Answer, HandIn, Origin, Received, Sheet, Stray
from dashpot.classroom.intake.matching import Match
from dashpot.classroom.paper.pages import Crop, Page
from dashpot.classroom.platforms import platform_named
from dashpot.errors import InputError
from dashpot.record.store import encode_data, read_data

KEPT_FILE = "submissions.json"


def encode_received(received: Received, assignment: str) -> bytes:
    ordered = replace(received, directory=dict(sorted(received.directory.items())))
    return encode_data({"assignment": assignment, **vars(ordered)})


def read_received(out: Path, assignment: str) -> Received | None:
    def build(data: dict[str, Any]) -> Received | None:
        if data["assignment"] != assignment:
            return None
        directory = {key: Origin(**origin) for key, origin in data["directory"].items()}
        hand_ins = tuple(map(_hand_in_from, data["hand_ins"]))
        tables = (dict(data.get(name, {})) for name in ("encodings", "rescans", "layouts"))
        return Received(hand_ins, directory, *tables)

    try:
        return read_data(out / KEPT_FILE, build) if (out / KEPT_FILE).is_file() else None
    except InputError as error:
        if "damaged" not in error.cause:
            raise
        cause = "this list of the submissions that were read so far is damaged"
        cure = "Run `dashpot grade --fresh` with all the submissions. Your decisions are kept."
        raise InputError("", cause, cure, error.file) from None


def _hand_in_from(data: dict[str, Any]) -> HandIn:
    sheet = data["sheet"]
    if sheet is not None:
        answers = tuple(Answer(**answer) for answer in sheet["answers"])
        sheet = replace(Sheet(**sheet), answers=answers, remarks=tuple(sheet["remarks"]))
        sheet = replace(sheet, strays=tuple(Stray(**s) for s in data["sheet"].get("strays", ())))
    pages = tuple(
        Page(**page | {"crops": tuple(Crop(**crop) for crop in page["crops"])})
        for page in data.get("pages", ())
    )
    return replace(HandIn(**data), origin=Origin(**data["origin"]), sheet=sheet, pages=pages)


def still_counting(
    old: Sequence[Match], new: Sequence[Match], named: Collection[str]
) -> list[bool]:
    """For each earlier file, whether it still counts. `named` are the sources given again."""
    digests = {match.hand_in.digest for match in new} - {""}
    by_file = {match.hand_in.file: match for match in new}
    by_student = defaultdict(list)
    for match in new:
        by_student[match.student].append(match.hand_in)

    def stands(match: Match) -> bool:
        hand_in = match.hand_in
        successor = by_file.get(hand_in.file)
        if not match.student:
            source = re.split("/|, row |, worksheet ", hand_in.file)[0]
            return not (successor or hand_in.digest in digests or source in named)
        if successor and (match.remark or successor.student == match.student):
            return False
        if successor and successor.hand_in.digest == hand_in.digest:
            return False
        fresh = by_student[match.student]
        if any(other.digest == hand_in.digest for other in fresh):
            return False
        # Attempts with a time are put in order later. Without one, the newer command is later.
        readable = [other for other in fresh if not other.fault]
        return not readable or all(map(has_own_time, (hand_in, *readable)))

    return [stands(match) for match in old]


def has_own_time(hand_in: HandIn) -> bool:
    origin = hand_in.origin
    return bool(origin.time) and not platform_named(origin.platform).gives_only_last_time
