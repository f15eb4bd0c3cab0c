"""D2L Brightspace."""

import re

from dashpot.classroom.intake.hand_in import Origin
from dashpot.classroom.platform import Cells, Export, Platform
from dashpot.classroom.roster.headings import has_column
from dashpot.classroom.tables import Table
from dashpot.classroom.times import iso_time

# A file's name can hold no colon, so 13:05 is `1305` or `13 h 05`, and 1:05 PM is `105 p. m.`.
CLOCK = re.compile(
    r"(\d{4}\D+|\d\s+)(\d{1,2})(?: ?h ?|[._])?(\d\d)\s*(?:([ap])\.? ?m\.?|uhr|uur)?$", re.IGNORECASE
)


class Grades(Export):
    platform = "brightspace"
    title = "Brightspace's grades export"
    rank = 2
    grade_heading = r"(.*) Points Grade(?: <.*?MaxPoints:(?P<most>[\d.,]+).*>| <.*>)?"
    kept_headings = ("OrgDefinedId", "Username", "End-of-Line Indicator")
    advice = (
        "Importing publishes the grades. Brightspace lowers a score above the maximum, unless the "
        "grade item has Can Exceed ticked.",
    )

    def fits(self, table: Table) -> bool:
        return has_column(table.header, "OrgDefinedId", "End-of-Line Indicator")

    def cleaned(self, cells: Cells) -> Cells:
        return {meaning: cell.removeprefix("#") for meaning, cell in cells.items()}


class Brightspace(Platform):
    name = "brightspace"
    exports = (Grades(),)
    headings = (("id", "OrgDefinedId"),)
    file_name = r"(?:^|/)(\d+)-\d+ - ([^/]+?) - ([^/]*?\d{4}[^/]*?)(?:/| - )"
    rank = 3
    contents_page = "index.html"
    user_is_account = True
    gives_only_names = True

    def origin(self, found: re.Match[str]) -> Origin:
        return Origin(self.name, found[1], found[2], time=time_in(found[3]))


def time_in(text: str) -> str:
    """The time in a folder's name, or "" if it has no date and clock that can be read."""
    clock = CLOCK.search(text)
    if clock is None:
        return ""
    half = f"{clock[4]}m" if clock[4] else ""
    return iso_time(f"{text[: clock.end(1)]} {clock[2]}:{clock[3]} {half}")


PLATFORM = Brightspace()
