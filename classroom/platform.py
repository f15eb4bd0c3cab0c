"""What a learning platform's file in `platforms/` declares. Every member has a neutral default."""

import re
from collections.abc import Mapping, Sequence

from dashpot.classroom.intake.hand_in import Origin
from dashpot.classroom.roster.headings import column_named
from dashpot.classroom.tables import Row, Table

Cells = dict[str, str]  # a row by the meaning of its columns: "id", "name", "email", ...


class Export:
    """A kind of table that a platform exports, such as its gradebook. As it is, a home-made one."""

    platform = ""
    title = ""  # as messages name it: "Acme's gradebook export"
    rank = 0  # a table is tried against the lowest first
    may_hold_answers = False  # it may be a spreadsheet of answers with the same headings
    time_heading = ""  # of the column that says when a student handed in
    # A pattern for the columns that take grades. Its first group is the assignment's title, and
    # its group `most` the points possible.
    grade_heading = ""
    no_import = ("", "")  # without that pattern: why grades cannot be imported, and the cure
    kept_headings: Sequence[str] = ()  # beside the grade in an import file; by default, the ids
    is_of_one_assignment = False  # it then has one column of grades
    groups_thousands = False  # it writes a thousand points as 1,000 or 1.000
    quotes_every_cell = False
    feedback_zip = ""  # the name of the zip in which the platform takes feedback files
    advice: Sequence[str] = ()  # on uploading the import file safely

    def fits(self, table: Table) -> bool:
        return False

    def columns(self, header: Sequence[str]) -> dict[str, int | None]:
        """Where the usual headings would mislead. The platform's own id goes by its name."""
        return {}

    def cleaned(self, cells: Cells) -> Cells | None:
        """The cells without the platform's decoration, or None if the row is not a person."""
        return cells

    def time_column(self, table: Table) -> int | None:
        return column_named(table.header, self.time_heading) if self.time_heading else None

    def has_submission(self, table: Table, row: Row, column: int | None) -> bool:
        """Whether the row says that work was handed in for the grades in this column."""
        return any(map(str.isdigit, row.cell(self.time_column(table))))

    def seconds_late(self, table: Table, row: Row) -> float | None:
        return None

    def doubt(self, table: Table, row: Row) -> str:
        """Why this student's files may not count as handed in."""
        return ""

    def group(self, table: Table, row: Row) -> str:
        """The name of the student's group, if the work is handed in by groups."""
        return ""

    def points_text(self, table: Table, column: int) -> str:
        """The points possible as the export writes them, or "" if it does not."""
        found = re.fullmatch(self.grade_heading, table.header[column])
        return (found.groupdict().get("most") or "") if found else ""

    def why_skipped(self, table: Table, row: Row, column: int, score: float) -> str:
        """Why the platform would ignore this score in an import file."""
        return ""

    def kept_columns(self, table: Table, column: int) -> list[int]:
        """The columns of an import file, beside the grade's. If none, those with ids are kept."""
        found = (column_named(table.header, heading) for heading in self.kept_headings)
        return [index for index in found if index is not None]

    def rows_above_students(self, table: Table) -> list[Row]:
        """Rows that an import file must repeat under its header."""
        return []

    def decimal_mark(self, table: Table, column: int) -> str:
        return "."

    def feedback_path(self, name: str, user: str) -> str:
        """Where a student's PDF goes in the feedback zip."""
        return f"{user}.pdf"


class Platform:
    """A learning platform: its exports, and how its download of submissions is laid out."""

    name = ""  # stored in runs, so it never changes
    exports: Sequence[Export] = ()
    headings: Sequence[tuple[str, str]] = ()  # (meaning, heading), tried before the usual ones
    run_files: Sequence[str] = ()  # what its own commands write at the top of a run

    file_name = ""  # a pattern for the path of a file in its download
    rank = 0  # where two platforms' patterns fit, the lowest wins
    contents_page = ""  # a file that it adds to the download, which is not a submission
    list_file = ""  # a file in the download that says whose each submission is
    id_source = ""  # what the instructor must add when the files' names identify nobody
    roster_alias = ""  # a roster with this alias lists every account on the platform
    test_student: str | None = None  # as the files' names spell it
    user_is_account = False  # `Origin.user` is one person, and not one submission
    gives_only_names = False  # so a unique name is enough to match a file
    marks_late_files = False  # so one that it does not mark was on time
    gives_only_last_time = False  # earlier attempts are listed with the time of the latest

    equation_attribute = ""  # of a picture in its text box: the formula that the picture shows
    marking_suffixes: tuple[str, ...] = ()  # end the headings of its own scores, among responses

    def origin(self, found: re.Match[str]) -> Origin:
        """What a path that matches `file_name` says. By default, its first group is the user."""
        return Origin(self.name, found[1])

    def is_named_for(self, origin: Origin, name: str) -> bool:
        """Whether the path fits the name of the person whose id it has. If not, it is a group's."""
        return True

    def rounding(self, seconds_late: float) -> float:
        """How many seconds later than its own count the work may have come."""
        return 0

    def logins(self, user: str) -> list[str]:
        """The logins that `Origin.user` may stand for, the likeliest first."""
        return []

    def read_list(self, text: str) -> Mapping[str, Origin]:
        """The contents of `list_file`, by "platform:user"."""
        return {}

    def receipt_text(self, name: str, text: str) -> str | None:
        """If this file is the platform's receipt, what the student typed into the text box."""
        return None

    def why_left_out(self, cells: Cells) -> str:
        """Why a row is one of the platform's dummy accounts. It is asked of every table."""
        return ""

    def numbers_responses(self, header: Sequence[str]) -> bool:
        """Whether the first column of these responses is a running number, and no student's id."""
        return False
