"""Who handed in each file and when, from its name or from an export that comes with it."""

import re
from collections.abc import Iterator
from datetime import date

from dashpot.classroom.intake.hand_in import Origin
from dashpot.classroom.platforms import PLATFORMS, export_of
from dashpot.classroom.roster.headings import column_named
from dashpot.classroom.roster.people import people_in
from dashpot.classroom.tables import Table
from dashpot.classroom.times import iso_time, puts_day_first


def origin_of(path: str) -> Origin:
    """A file's origin by its path. The outermost match wins, since students name the rest."""
    hits = [
        ((path.count("/", 0, found.start() + 1), platform.rank), platform.origin(found))
        for platform in PLATFORMS
        if platform.file_name and (found := re.search(platform.file_name, path))
    ]
    return min(hits, key=lambda hit: hit[0])[1] if hits else Origin()


def listed_in_export(table: Table, due: date | None) -> Iterator[tuple[str, Origin]]:
    """Each student in an export, by "platform:user", with their time of submission if given."""
    export = export_of(table)
    stamp = column_named(table.header, export.time_heading) if export.time_heading else None
    day_first = puts_day_first((row.cell(stamp) for row in table.rows), due)
    alias = export.platform if export.platform in export.columns(table.header) else "username"
    for person in people_in(table):
        student, lateness = person.student, export.seconds_late(table, person.row)
        if alias in student.aliases and not person.left_out:
            yield (
                f"{alias}:{student.aliases[alias].casefold()}",
                Origin(
                    name=student.name,
                    number=student.id or student.aliases.get("username", ""),
                    email=student.email,
                    time=iso_time(person.row.cell(stamp), day_first),
                    late=bool(lateness),
                    seconds_late=lateness,
                ),
            )
