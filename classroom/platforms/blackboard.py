"""Blackboard Learn."""

import re

from dashpot.classroom.intake.hand_in import Origin
from dashpot.classroom.platform import Cells, Export, Platform
from dashpot.classroom.roster.headings import HEADINGS, first_column, fold, has_column
from dashpot.classroom.tables import Row, Table
from dashpot.classroom.times import iso_time

# In the instructor's language. Allowing any word would catch students' own time-stamped files.
ATTEMPT = (
    "attempt|poging|versuch|tentative|intento|tentativ[ao]|försök|forsøg|forsøk|yritys|próba|pokus"
    "|deneme|ymgais|попытка|尝试|嘗試|試行|시도"
)
RECEIPT_START = re.compile(
    r"\s*[^\d\n:]{1,30}: ?[^\n]{0,200}\([^\n]{1,100}\) *\n"
)  # "Name: A B (ab)"
RECEIPT_HEADING = re.compile(r"\n\n[^\W\d][^\d\n:]{2,40}: *(?=\n)")
TEXT_BOX = re.compile(r"^Submission Field:\n(.*?)^Comments:", re.MULTILINE | re.DOTALL)
USERNAMES = HEADINGS["username"].split(", ")


class GradeCenter(Export):
    platform = "blackboard"
    title = "Blackboard's Grade Center download"
    rank = 3
    grade_heading = r"(.*?) ?\[[^\]]*?(?P<most>\d[\d.,]*)?[^\]\d]*\] ?\|\d+"
    groups_thousands = True
    quotes_every_cell = True

    def fits(self, table: Table) -> bool:
        header = table.header
        has_grades = bool(re.search(r"\] ?\|\d+", "".join(header)))
        return has_column(header, *USERNAMES) and (has_grades or has_column(header, "Last Access"))

    def has_submission(self, table: Table, row: Row, column: int | None) -> bool:
        return fold(row.cell(column)) in ("needsgrading", "needsmarking")

    def why_skipped(self, table: Table, row: Row, column: int, score: float) -> str:
        has_username = row.cell(first_column(table.header, USERNAMES))
        return (
            "" if has_username else "the row has no username, by which Blackboard finds a student"
        )

    def kept_columns(self, table: Table, column: int) -> list[int]:
        """Names, username and id, whose headings are in the instructor's language."""
        meanings = ("last", "first", "username", "id")
        found = (first_column(table.header, HEADINGS[each].split(", ")) for each in meanings)
        return [index for index in found if index is not None]


class Blackboard(Platform):
    name = "blackboard"
    exports = (GradeCenter(),)
    file_name = rf"([^/]+?)_(?i:{ATTEMPT})_(\d{{4}}-\d\d-\d\d)-(\d\d-\d\d-\d\d)(\.txt$|_)"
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
        if box := TEXT_BOX.search(text):
            if not box[1].strip().startswith("There is no student submission") and box[1].strip():
                return box[1].strip()
        elif not RECEIPT_START.match(text):
            return None
        # Between the details and the list of files come the text box and the comments. When empty,
        # each holds a stock sentence. In no language has that a digit, as a part's label has.
        blocks = RECEIPT_HEADING.split(text)[1:-1]
        return "\n".join(block.strip() for block in blocks if re.search(r"[\d<]", block))

    def why_left_out(self, cells: Cells) -> str:
        is_preview = cells["username"].endswith("_previewuser")
        return "this is Blackboard's preview user" if is_preview else ""


PLATFORM = Blackboard()
