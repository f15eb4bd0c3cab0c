"""Blackboard Learn."""

import re

from dashpot.classroom.intake.hand_in import Origin
from dashpot.classroom.platform import Cells, Export, Platform
from dashpot.classroom.roster.headings import has_column
from dashpot.classroom.tables import Table
from dashpot.classroom.times import iso_time

TEXT_BOX = re.compile(r"^Submission Field:\n(.*?)^Comments:", re.MULTILINE | re.DOTALL)


class GradeCenter(Export):
    platform = "blackboard"
    title = "Blackboard's Grade Center download"
    rank = 3
    grade_heading = r"(.*?) ?\[[^\]]*?(?P<most>\d[\d.,]*)?[^\]\d]*\] ?\|\d+"
    kept_headings = ("Last Name", "First Name", "Username", "Student ID")
    quotes_every_cell = True

    def fits(self, table: Table) -> bool:
        header = table.header
        has_grades = bool(re.search(r"\] ?\|\d+", "".join(header)))
        return has_column(header, "Username") and (has_grades or has_column(header, "Last Access"))


class Blackboard(Platform):
    name = "blackboard"
    exports = (GradeCenter(),)
    file_name = r"([^/]+?)_attempt_(\d{4}-\d\d-\d\d)-(\d\d-\d\d-\d\d)(\.txt$|_)"
    rank = 2
    id_source = GradeCenter.title
    roster_alias = "username"

    def origin(self, found: re.Match[str]) -> Origin:
        when = iso_time(f"{found[2]} {found[3].replace('-', ':')}")
        return Origin(self.name, found[1], time=when)

    def logins(self, user: str) -> list[str]:
        """`user` is "<assignment>_<login>". Both may hold `_`, so the longest login is first."""
        pieces = user.split("_")
        return ["_".join(pieces[start:]) for start in range(1, len(pieces))]

    def receipt_text(self, name: str, text: str) -> str | None:
        found = re.search(self.file_name, name)
        if not found or found[4] != ".txt":
            return None
        typed = box[1].strip() if (box := TEXT_BOX.search(text)) else ""
        return "" if typed.startswith("There is no student submission") else typed

    def why_left_out(self, cells: Cells) -> str:
        is_preview = cells["username"].endswith("_previewuser")
        return "this is Blackboard's preview user" if is_preview else ""


PLATFORM = Blackboard()
