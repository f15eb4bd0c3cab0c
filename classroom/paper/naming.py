"""Finds the page or the copy that the instructor names on the command line."""

import re

from dashpot.classroom.scoring.results import Results
from dashpot.errors import InputError, suggest

COPY = re.compile(r"(?:(?:version[ -])?([a-z]),? )?copy (\d{1,9})", re.IGNORECASE)
PAGE = re.compile(r"(.+?),? (page|picture) (\d{1,9})", re.IGNORECASE)


def pages_or_copy_named(results: Results, name: str) -> list[tuple[str, str]]:
    """The kind and subject of the decisions on "scans.pdf, page 12" or "Version B, copy 7"."""
    wanted = name.replace("\\", "/").strip()
    if copy := COPY.fullmatch(wanted):
        known = {each.id: each.caption for each in results.copies}
        ending = f"{copy[1] or ''}, copy {int(copy[2])}".lower()
        found = {id: text for id, text in known.items() if text.lower().endswith(ending)}
    elif page := PAGE.fullmatch(wanted):
        pages = [each for each in results.pages if each.id]
        known = {each.id: each.where for each in pages}
        where = f"{page[1]}, {page[2].lower()} {int(page[3])}"
        # A file of one page is listed by its name alone.
        names = (where, page[1]) if int(page[3]) == 1 else (where,)
        found = {each.id: each.where for each in pages if each.where in names} or {
            each.id: each.where
            for each in pages
            for x in names
            if each.where.endswith(f"/{x}") or x.endswith(f"/{each.where}")
        }
    else:
        return [("copy", each.id) for each in results.copies if each.id == wanted] or [
            ("page", id) for id in {each.id for each in results.pages if each.id} & {wanted}
        ]
    kind = "copy" if copy else "page"
    if not found:
        cure = suggest(wanted, known.values())
        cure = cure if cure.startswith("Did") else "Give its name as report.html lists it."
        raise InputError("", f"no {kind} named {name!r} was scanned", cure)
    if len(found) > 1:
        choices = " or ".join(f"{id} ({text})" for id, text in list(found.items())[:5])
        cure = f"Give its whole name, or its id: {choices}."
        raise InputError("", f"more than one {kind} is named {name!r}", cure)
    return [(kind, id) for id in found]
