"""Checks of what a problem asks for, and of the settings of its parts."""

import re
from collections.abc import Collection, Iterable, Sequence
from difflib import get_close_matches

from dashpot.errors import InputError, suggest
from dashpot.problems.files import description

PART_NAME = re.compile(r"[^\W\d][\w-]{0,39}")


def is_own_question(settings: description.Part) -> bool:
    return bool(settings.key or settings.choices or settings.kind == "manual")


def check_asked(
    asked: Sequence[str], settings: Iterable[str], ask_place: str, parts_place: str
) -> None:
    if not asked:
        raise InputError(ask_place, "nothing is asked", 'List the parts: ask = ["...", "..."].')
    for index, name in enumerate(asked):
        if not PART_NAME.fullmatch(name):
            cure = 'Give each part as a word in quotes of its own: ["fbd", "eom"].'
            raise InputError(ask_place, f"{name!r} cannot be the name of a part", cure)
        if name in asked[:index]:
            cure = f'Give the second another name, with like = "{name}" under [parts.NAME].'
            raise InputError(ask_place, f"{name} is asked twice", cure)
    check_settings(asked, settings, parts_place)


def check_settings(asked: Sequence[str], settings: Iterable[str], place: str) -> None:
    """Refuses settings under a misspelt part name. Those of a part that is left out may stay."""
    settings = list(settings)
    without = [name for name in asked if name not in settings]
    for name in settings:
        if name not in asked and (near := get_close_matches(name, without, n=1, cutoff=0.85)):
            cause = f"no part named {name!r} is asked"
            cure = f"Did you mean {near[0]!r}? Or add it to ask."
            raise InputError(f"{place}.{name}", cause, cure)


def refuse_options(settings: description.Part, place: str, own: Collection[str] = ()) -> None:
    """Refuses any key that is neither a setting of every part nor among this part's `own`."""
    for key in settings.model_extra or {}:
        if key not in own:
            cure = suggest(key, [*own, *description.Part.model_fields])
            raise InputError(f"{place}.{key}", f"there is no setting named {key!r} here", cure)
