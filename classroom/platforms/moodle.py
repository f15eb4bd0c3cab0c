"""Moodle."""

import re
from collections.abc import Sequence

from dashpot.classroom.intake.hand_in import Origin
from dashpot.classroom.platform import Cells, Export, Platform
from dashpot.classroom.roster.headings import column_named, first_column, fold, has_column
from dashpot.classroom.tables import Row, Table, parse_number
from dashpot.classroom.times import SECONDS

PARTICIPANT = re.compile(r"[^\W\d_][^\d]{5,30}(\d+)")  # "Participant 88301"
PARTICIPANT_HEADINGS = ("Identifier", "ID", "Identifiant", "Identificador", "Identificatie")


class Worksheet(Export):
    platform = "moodle"
    title = "Moodle's grading worksheet"
    rank = 4
    time_heading = "Last modified (submission)"
    grade_heading = r"(Grade|Bewertung|Note|Calificación|Cijfer|Valutazione|Nota)"
    is_of_one_assignment = True
    feedback_zip = "moodle-feedback.zip"

    def fits(self, table: Table) -> bool:
        """Its headings vary with the language, so it is known by cells like "Participant 88301"."""
        column = first_column(table.header, PARTICIPANT_HEADINGS)
        cells = [row.cell(column) for row in table.rows[:10]]
        fitting = [cell for cell in cells if PARTICIPANT.fullmatch(cell)]
        if not has_column(table.header, "Status", "Statut", "Estado") or len(table.header) < 7:
            fitting = [cell for cell in fitting if fold(cell).startswith("participant")]
        return 2 * len(fitting) > len(cells)

    def columns(self, header: Sequence[str]) -> dict[str, int | None]:
        return {"moodle": first_column(header, PARTICIPANT_HEADINGS)}

    def cleaned(self, cells: Cells) -> Cells:
        participant = PARTICIPANT.fullmatch(cells["moodle"])
        return cells | {"moodle": participant[1] if participant else ""}

    def seconds_late(self, table: Table, row: Row) -> float | None:
        """From a status such as "Submitted for grading - 1 hour 6 mins late"."""
        status = row.cell(column_named(table.header, "Status"))
        if found := re.search(r"((?:\d+ (?:day|hour|min|sec)s? )+)late", status):
            amounts = re.findall(r"(\d+) (day|hour|min|sec)", found[1])
            return sum(int(count) * SECONDS[unit] for count, unit in amounts)
        return 0 if status.startswith("Submitted for grading") and " late" not in status else None

    def most_points(self, table: Table, column: int) -> float | None:
        return parse_number(table.rows[0].cell(column + 1))

    def decimal_mark(self, table: Table, column: int) -> str:
        """Moodle reads numbers in its user's language, which the maximum grade shows."""
        return "," if "," in table.rows[0].cell(column + 1) else "."

    def feedback_path(self, name: str, user: str) -> str:
        name = " ".join(re.sub(r"[\W_]+", " ", name).split()) or "Participant"
        return f"{name}_{user}_assignsubmission_file_/feedback.pdf"


class Gradebook(Export):
    platform = "moodle"
    title = "Moodle's gradebook export"
    rank = 5
    grade_heading = r"[^:]+: (.*) \([^)]*\)"

    def fits(self, table: Table) -> bool:
        header = table.header
        return has_column(header, "Last downloaded from this course") or (
            has_column(header, "Groups", "Institution") and has_column(header, "Email address")
        )


class Moodle(Platform):
    name = "moodle"
    exports = (Worksheet(), Gradebook())
    headings = (("account", "Identifier"),)
    file_name = r"(?:^|/)([^/]*)_(\d+)_assignsubmission_[a-z]+"
    rank = 1
    id_source = Worksheet.title
    user_is_account = True
    gives_only_last_time = True

    def origin(self, found: re.Match[str]) -> Origin:
        return Origin(self.name, found[2], found[1])


PLATFORM = Moodle()
