"""Moodle."""

import re
from collections.abc import Sequence

from dashpot.classroom.intake.hand_in import Origin
from dashpot.classroom.platform import Cells, Export, Platform
from dashpot.classroom.roster.headings import column_named, first_column, fold, has_column
from dashpot.classroom.tables import Row, Table, parse_number
from dashpot.classroom.times import SECONDS
from dashpot.errors import InputError

# Moodle's words in English, German, French, Spanish, Portuguese, Dutch and Italian.
PARTICIPANT = re.compile(r"[^\W\d_][^\d]{5,30}(\d+)")  # "Participant 88301"
PARTICIPANT_HEADINGS = (
    "Identifier", "ID", "Identifiant", "Identificador", "Identificatie", "Identificativo",
)  # fmt: skip
HIDDEN_NAME = re.compile("part[ie]cipante?|teilnehmer(in)?|deelnemer")
STATUS_HEADINGS = ("Status", "Statut", "Estado", "Estatus", "Stato")
GROUP_HEADINGS = ("Group", "Gruppe", "Groupe", "Grupo", "Groep", "Gruppo")
REOPENED = re.compile("reopened|erneutgeoffnet|rouvert|reabierto|reabert[oa]|heropend|riapert[oa]")
NO = ("no", "nein", "non", "nao", "nee")
UNITS = {
    "day": re.compile("days?|tage?n?|jours?|dias?|dag(en)?|giorn[oi]"),
    "hour": re.compile("hours?|stunden?|heures?|horas?|uur|uren|or[ae]"),
    "min": re.compile(r"min\w*"),
    "sec": re.compile(r"s|se[ckg]\w*"),
}


class Worksheet(Export):
    platform = "moodle"
    title = "Moodle's grading worksheet"
    rank = 4
    grade_heading = r"(Grade|Bewertung|Note|Calificación|Cijfer|Valutazione|Nota|Avaliação)"
    is_of_one_assignment = True
    feedback_zip = "moodle-feedback.zip"
    advice = (
        'Choose Upload grading worksheet, and tick "Allow updating records that have been modified '
        'more recently in Moodle than in the spreadsheet". Without it, Moodle skips every student '
        "who got a grade or a feedback file after this worksheet was downloaded.",
        "Upload the grades before any feedback files. Check afterwards that zeros arrived.",
    )

    def fits(self, table: Table) -> bool:
        """Its headings vary with the language, so it is known by cells like "Participant 88301"."""
        column = first_column(table.header, PARTICIPANT_HEADINGS)
        cells = [row.cell(column) for row in table.rows[:10]]
        fitting = [cell for cell in cells if PARTICIPANT.fullmatch(cell)]
        if not has_column(table.header, *STATUS_HEADINGS) or len(table.header) < 7:
            fitting = [cell for cell in fitting if fold(cell).startswith("participant")]
        return 2 * len(fitting) > len(cells)

    def columns(self, header: Sequence[str]) -> dict[str, int | None]:
        return {"moodle": first_column(header, PARTICIPANT_HEADINGS)}

    def cleaned(self, cells: Cells) -> Cells:
        participant = PARTICIPANT.fullmatch(cells["moodle"])
        return cells | {"moodle": participant[1] if participant else ""}

    def time_column(self, table: Table) -> int | None:
        return last_modified(table.header)[0]

    def seconds_late(self, table: Table, row: Row) -> float | None:
        """From a status such as "Submitted for grading - 1 hour 6 mins late - Graded"."""
        status, *remarks = status_of(table, row)
        if not (status.startswith("Submitted") or self.has_submission(table, row, None)):
            return None
        # Of the remarks, only lateness and the date of an extension have numbers.
        delay = " ".join(remark for remark in remarks if not re.search(r"\d{4}", remark))
        seconds = 0
        for count, word in re.findall(r"(\d+)\s*([^\W\d]*)", delay):
            unit = next((unit for unit in UNITS if UNITS[unit].fullmatch(fold(word))), None)
            if unit is None:
                return None
            seconds += int(count) * SECONDS[unit]
        return seconds if status else None

    def doubt(self, table: Table, row: Row) -> str:
        status = status_of(table, row)[0]
        # Every language has brackets in "Draft (not submitted)", and in no other status.
        if re.search("[(\uff08]", status) or REOPENED.fullmatch(fold(status)):
            return f"Moodle's status is {status[:60]!r}, so the work was never handed in"
        return ""

    def group(self, table: Table, row: Row) -> str:
        status = column_named(table.header, *STATUS_HEADINGS)
        column = None if status is None else status + 1
        is_group = column is not None and has_column(table.header[column:][:1], *GROUP_HEADINGS)
        return row.cell(column) if is_group else ""

    def points_text(self, table: Table, column: int) -> str:
        return next(filter(None, (row.cell(column + 1) for row in table.rows)), "")

    def why_skipped(self, table: Table, row: Row, column: int, score: float) -> str:
        times = (index for index in last_modified(table.header) if index is not None)
        if fold(row.cell(min(times, default=len(table.header)) - 1)) in NO:
            return "Moodle does not let the grade be changed; unlock it in the gradebook"
        most = parse_number(row.cell(column + 1))
        if most is not None and score > most:
            return f"Moodle's worksheet takes no grade above {most:g}; enter {score:g} by hand"
        return ""

    def kept_columns(self, table: Table, column: int) -> list[int]:
        """Moodle writes feedback columns back as plain text, so they are left out."""
        submitted, graded = last_modified(table.header)
        if graded is None:
            cause = "Moodle needs the column 'Last modified (grade)', which is missing"
            raise InputError("", cause, "Download the worksheet again, and give it unchanged.")
        last = graded - 1 if submitted is None else submitted
        return sorted({*range(last + 1), column, graded})

    def decimal_mark(self, table: Table, column: int) -> str:
        """Moodle reads numbers in its user's language, which the maximum grade shows."""
        return "," if "," in self.points_text(table, column) else "."

    def feedback_path(self, name: str, user: str) -> str:
        name = " ".join(re.sub(r"[\W_]+", " ", name).split()) or "Participant"
        return f"{name}_{user}_assignsubmission_file_/feedback.pdf"


def status_of(table: Table, row: Row) -> list[str]:
    return re.split(r"\s-(?:\s|$)", row.cell(column_named(table.header, *STATUS_HEADINGS)))


def last_modified(header: Sequence[str]) -> tuple[int | None, int | None]:
    """The columns "Last modified (submission)" and "Last modified (grade)", in any language."""
    english = [column_named(header, f"Last modified {what}") for what in ("submission", "grade")]
    if any(english):
        return english[0], english[1]
    status = column_named(header, *STATUS_HEADINGS) or 0
    found = [index for index in range(status, len(header)) if header[index].endswith(")")]
    return found[0] if len(found) > 1 else None, found[:2][-1] if found else None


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

    def is_named_for(self, origin: Origin, name: str) -> bool:
        """A group's folder has the group's name and id where a participant's would be."""
        folder, person = ({*map(fold, text.split())} - {""} for text in (origin.name, name))
        is_hidden = any(HIDDEN_NAME.fullmatch(word) for word in (*folder, *person))
        return is_hidden or folder <= person or person <= folder or fold(name) in fold(origin.name)

    def rounding(self, seconds_late: float) -> float:
        """Moodle gives two units only, so from one day on it drops the minutes."""
        return 59 * SECONDS["min"] if seconds_late >= SECONDS["day"] else 0


PLATFORM = Moodle()
