"""Who handed in each file and when, from its name or from an export that comes with it."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import date

from dashpot.classroom.intake.hand_in import Origin
from dashpot.classroom.platforms import PLATFORMS, export_of, platform_named
from dashpot.classroom.roster.class_list import ClassList
from dashpot.classroom.roster.headings import fold
from dashpot.classroom.roster.people import Person, people_in
from dashpot.classroom.tables import Table
from dashpot.classroom.times import iso_time, puts_day_first

FROM_GROUP = "it was handed in by the group {!r}, and not by one student"


def origin_of(path: str) -> Origin:
    """A file's origin by its path. The outermost match wins, since students name the rest."""
    hits = [
        ((path.count("/", 0, found.start() + 1), platform.rank), platform.origin(found))
        for platform in PLATFORMS
        if platform.file_name and (found := re.search(platform.file_name, path))
    ]
    return min(hits, key=lambda hit: hit[0])[1] if hits else Origin()


def listed_in_export(table: Table, due: date | None) -> Iterator[tuple[str, Origin]]:
    """Each student and each group in an export, by "platform:user"."""
    export = export_of(table)
    alias = export.platform if export.platform in export.columns(table.header) else "username"
    for person, origin in submissions_in(table, due):
        if alias in person.student.aliases and not person.left_out:
            yield f"{alias}:{person.student.aliases[alias].casefold()}", origin
            if group := export.group(table, person.row):
                yield group_key(alias, group), replace(origin, name="", number="", email="")


def submissions_in(table: Table, due: date | None) -> Iterator[tuple[Person, Origin]]:
    """Each person in an export, with what it says about their submission."""
    export = export_of(table)
    stamp = export.time_column(table)
    day_first = puts_day_first((row.cell(stamp) for row in table.rows), due)
    for person in people_in(table):
        student, row = person.student, person.row
        lateness, group = export.seconds_late(table, row), export.group(table, row)
        origin = Origin(
            name=student.name,
            number=student.id or student.aliases.get("username", ""),
            email=student.email,
            time=iso_time(row.cell(stamp), day_first),
            late=bool(lateness),
            seconds_late=lateness,
            doubt=export.doubt(table, row) or (group and FROM_GROUP.format(group[:60])),
        )
        yield person, origin


def group_key(platform: str, name: str) -> str:
    return f"{platform}:group {fold(name)}"


def group_origin(
    origin: Origin, directory: Mapping[str, Origin], students: ClassList
) -> Origin | None:
    """If the path is a group's, an origin without its id, which may be some student's as well."""
    if not origin.name:
        return None
    if listed := directory.get(group_key(origin.platform, origin.name)):
        return listed
    owner = students.students.get(students.by(origin.platform, origin.user))
    named = directory.get(f"{origin.platform}:{origin.user}") or owner
    if (
        named
        and named.name
        and not platform_named(origin.platform).is_named_for(origin, named.name)
    ):
        doubt = (
            f"the folder of {origin.name[:60]!r} has the id of {named.name}, and may be a group's"
        )
        return Origin(doubt=doubt)
    return None


def submitters(directory: Mapping[str, Origin]) -> Iterator[Origin]:
    """Everyone who handed something in, according to the platforms' own lists."""
    for key, origin in directory.items():
        if origin.time:
            platform, _, user = key.partition(":")
            yield replace(origin, platform=platform, user=user)
