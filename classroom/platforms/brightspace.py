"""D2L Brightspace."""

import re

from dashpot.classroom.intake.hand_in import Origin
from dashpot.classroom.platform import Cells, Export, Platform
from dashpot.classroom.roster.headings import has_column
from dashpot.classroom.tables import Table
from dashpot.classroom.times import iso_time


class Grades(Export):
    platform = "brightspace"
    title = "Brightspace's grades export"
    rank = 2
    grade_heading = r"(.*) Points Grade(?: <.*?MaxPoints:(?P<most>[\d.,]+).*>| <.*>)?"
    kept_headings = ("OrgDefinedId", "Username", "End-of-Line Indicator")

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
        return Origin(self.name, found[1], found[2], time=iso_time(found[3]))


PLATFORM = Brightspace()
