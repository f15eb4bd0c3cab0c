"""Reads submitted files of every kind. One that gives no answers is kept, with the reason."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from hashlib import sha256

from dashpot.classroom.formats.spans import Document
from dashpot.classroom.formats.workbooks import is_workbook
from dashpot.classroom.intake import origins
from dashpot.classroom.intake.documents import bounded, document_of, sheet_of
from dashpot.classroom.intake.files import FileOpener, FoundFile
from dashpot.classroom.intake.hand_in import Answer, HandIn, Origin, Received, Sheet, Unreadable
from dashpot.classroom.intake.responses import part_columns, rows_of
from dashpot.classroom.intake.web_text import read_page
from dashpot.classroom.paper.pages import is_picture
from dashpot.classroom.plain_text import plain_text, tidy
from dashpot.classroom.platforms import HOME_MADE, PLATFORMS, export_of, platform_named
from dashpot.classroom.roster.headings import has_column
from dashpot.classroom.roster.people import names_people
from dashpot.classroom.tables import Table, parse_tables
from dashpot.decoding import assuming
from dashpot.errors import InputError
from dashpot.record.workers import Lost, work_through

SECONDS_PER_FILE = 60
WORKSHEET = ", worksheet "
READ_APART = (".pdf", ".docx", ".odt", ".ods")
TABLE_ENDINGS = (".csv", ".tsv", ".xls", ".xlsx", ".ods")
WRITTEN_ON = "The box is empty, but the page was written on or flattened: look at the PDF."


def receive(
    files: Sequence[FoundFile],
    labels: Collection[str],
    due: date | None,
    jobs: int,
    encodings: Mapping[str, str] | None = None,
    read_scans: Callable[[Mapping[FoundFile, HandIn]], Mapping[FoundFile, HandIn]] = dict,
) -> Received:
    """Reads the files. `encodings` are those that an earlier command was told.

    Without `read_scans`, a scan or a photo is a file that gives no answers.
    """
    told = dict(encodings or {})
    reader = SubmissionReader(labels, due, told)
    # A damaged one of these could crash or hang its reader, so they are read within a time limit.
    risky = [file for file in files if file.name.lower().endswith(READ_APART)]
    apart = dict(work_through(reader, risky, jobs, SECONDS_PER_FILE))
    read: dict[FoundFile, Sequence[HandIn]] = {}
    directory: dict[str, Origin] = {}
    for file in files:
        result = apart[file] if file in apart else reader(file)
        if isinstance(result, Lost):
            origin = origins.origin_of(file.name)
            result = Received((HandIn(file.name, origin=origin, fault=result.reason),))
        read[file] = result.hand_ins
        directory |= result.directory
        told |= result.encodings
    reader.opener.close()
    scans = read_scans({file: each[0] for file, each in read.items() if len(each) == 1})
    read |= {file: (hand_in,) for file, hand_in in scans.items()}
    hand_ins = [hand_in for each in read.values() for hand_in in each]
    pages = {platform_named(hand_in.origin.platform).contents_page for hand_in in hand_ins} - {""}
    added = tuple(f"/{page}" for page in pages)
    hand_ins = [each for each in hand_ins if each.origin.platform or not each.file.endswith(added)]
    return Received(tuple(hand_ins), directory, told)


@dataclass(frozen=True)
class SubmissionReader:
    labels: Collection[str]
    due: date | None
    encodings: Mapping[str, str]
    opener: FileOpener = field(default_factory=FileOpener)

    def __call__(self, file: FoundFile) -> Received:
        hand_in = HandIn(file.name, origin=origins.origin_of(file.name))
        try:
            data = self.opener.read(file)
            hand_in = replace(hand_in, digest=sha256(data).hexdigest()[:16])
            with assuming(self.encodings.get(hand_in.digest, "")) as encoding:
                read = self.contents(hand_in, data)
            return replace(read, encodings={hand_in.digest: encoding}) if encoding else read
        except Unreadable as reason:
            fault = str(reason)
        except InputError as error:
            fault = ": ".join(filter(None, (error.place, error.cause)))
        except Exception as error:  # whatever a damaged file sets off in a library costs that file
            fault = f"it is damaged ({type(error).__name__})"
        return Received((replace(hand_in, fault=fault),))

    def contents(self, hand_in: HandIn, data: bytes) -> Received:
        name = hand_in.file
        if b"%PDF-" in data[:1024]:
            return Received((with_pdf(hand_in, data),))
        if is_picture(data[:32]):
            return Received((replace(hand_in, fault="it is a picture", holds="pages"),))
        for platform in PLATFORMS:
            if (
                platform.list_file
                and name.endswith(platform.list_file)
                and not hand_in.origin.platform
            ):
                return Received(directory=platform.read_list(plain_text(data, name, "names")))
        is_table = name.lower().endswith(TABLE_ENDINGS) or is_workbook(data)
        if is_table and (rows := self.tables(hand_in, data)):
            return rows

        document = document_of(data, name)
        for platform in PLATFORMS:
            if (typed := platform.receipt_text(name, document.body)) == "":
                return Received()
            if typed:
                is_page = re.search(r"<(p|br|div)\b", typed)
                document = read_page(typed) if is_page else Document(typed)
        sheet = sheet_of(document, self.labels)
        may_be_table = not sheet.answers and not is_table and not data.startswith(b"PK")
        if may_be_table and (rows := self.tables(hand_in, data)):
            return rows
        fault = ""  # a sheet with no answers is kept: it names its student
        if not any(answer.label in self.labels for answer in sheet.answers):
            fault = f"no line in it begins with a part's label, such as '{min(self.labels)}:'"
        holds = "pictures" if data.startswith(b"PK\x03\x04") else ""
        return Received((replace(hand_in, sheet=sheet, fault=fault, holds=holds),))

    def tables(self, hand_in: HandIn, data: bytes) -> Received | None:
        """The rows of every worksheet. One that gives none is kept, with the reason."""
        tables = parse_tables(data, names_people, hand_in.file, "symbols")
        if not tables.found:
            return None
        hand_ins: list[HandIn] = []
        directory: dict[str, Origin] = {}
        unread = list(tables.unread)
        for index, table in enumerate(tables.found):
            name = f"{hand_in.file}{WORKSHEET}{table.worksheet}" if index else hand_in.file
            try:
                read = self.table(replace(hand_in, file=name), table)
            except Unreadable as reason:
                if len(tables.found) == 1:
                    raise
                unread += [(table.worksheet, str(reason))] if table.rows else []
            else:
                hand_ins += read.hand_ins
                directory |= read.directory
        for worksheet, fault in unread:
            digest = sha256(f"{hand_in.digest}{worksheet}".encode()).hexdigest()[:16]
            name = f"{hand_in.file}{WORKSHEET}{worksheet}"
            hand_ins.append(replace(hand_in, file=name, digest=digest, fault=fault))
        if len(tables.found) > 1 and not (hand_ins or directory):
            raise Unreadable("it has headings and no rows")
        return Received(tuple(hand_ins), directory)

    def table(self, hand_in: HandIn, table: Table) -> Received:
        if has_column(table.header, "out_of"):
            raise Unreadable("it is a gradebook, not a submission")
        export = HOME_MADE if hand_in.origin.platform else export_of(table)
        # A gradebook's heading may begin with a number, as a part's label does.
        if (export is HOME_MADE or export.may_hold_answers) and part_columns(
            table.header, self.labels
        ):
            rows = tuple(rows_of(table, hand_in.file, self.labels, self.due))
            if not rows:
                raise Unreadable("it has a header and no rows")
            if hand_in.origin.platform:  # a student's own upload speaks for nobody else
                rows = tuple(replace(row, origin=hand_in.origin) for row in rows)
            return Received(rows)
        if export is not HOME_MADE:
            return Received(directory=dict(origins.listed_in_export(table, self.due)))
        raise Unreadable(f"no column in it is headed by a part's label, such as {min(self.labels)}")


def with_pdf(hand_in: HandIn, data: bytes) -> HandIn:
    from dashpot.documents.forms import read_fields

    form = read_fields(data)
    fields = {name: tidy(value).strip() for name, value in form.fields.items()}
    bounded("".join(fields.values()))
    student, assignment, version = (fields.get(n, "") for n in ("student", "assignment", "version"))
    answers = [Answer(name, text) for name, text in fields.items() if text and name[:1].isdigit()]
    fault = form.fault[:1].lower() + form.fault[1:].rstrip(".")
    if not answers and not fault:
        fault = "no answer is typed in the PDF's fields; it may be drawn on, scanned or flattened"
    answers += [Answer(label, "", doubt=WRITTEN_ON) for label in form.doubtful]
    sheet = Sheet(tuple(answers), student, assignment, version)
    holds = "pages" if fault or form.doubtful or form.has_more else ""
    return replace(hand_in, sheet=sheet, fault=fault, holds=holds)
