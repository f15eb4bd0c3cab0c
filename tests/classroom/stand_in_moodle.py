"""A model of one Moodle assignment: its worksheet, its zip, and the rules of its two uploads."""

import csv
import re
import zipfile
from dataclasses import dataclass
from datetime import datetime, timedelta

from dashpot.record.store import to_csv
from tests.classroom.course import DUE, SAMPLES, rows_of, zip_of

DEADLINE = DUE.replace(tzinfo=None)
DATE = "%A, %d %B %Y, %I:%M %p"
SUBMITTED, DRAFT = "Submitted for grading", "Draft (not submitted)"
OVERRIDE_BOX = "Allow updating records"


@dataclass
class Participant:
    number: int
    name: str
    id: str
    email: str
    status: str = "No submission"
    text: str = ""
    time: datetime | None = None
    due: datetime = DEADLINE
    group: tuple[str, int] | None = None  # its name and id
    grade: float | None = None
    graded_at: datetime | None = None
    comment: str = ""  # HTML
    locked: bool = False


class Moodle:
    def __init__(self, folder):
        self.folder, self.most, self.now = folder, 20, DEADLINE + timedelta(days=7)
        self.people = [
            Participant(int(s["moodle_participant_id"]), s["name"], s["id"], s["email"])
            for s in SAMPLES
        ]

    def submit(self, index, text, status=SUBMITTED, **delay):
        person = self.people[index]
        for member in (
            p for p in self.people if p is person or (p.group and p.group == person.group)
        ):
            member.text, member.status, member.time = text, status, DEADLINE + timedelta(**delay)

    def submissions(self):
        """The zip has drafts too. A group has one folder, with the group's id."""
        folders = {p.group or (p.name, p.number): p.text for p in self.people if p.text}
        files = {
            f"{name.replace(chr(39), '')}_{number}_assignsubmission_file/answers.txt": text
            for (name, number), text in folders.items()
        }
        return zip_of(self.folder / "submissions.zip", files)

    def worksheet(self):
        rows = [self.row(person) for person in self.people]
        path = self.folder / "worksheet.csv"
        path.write_bytes(to_csv([list(rows[0]), *(list(r.values()) for r in rows)]).encode())
        return path

    def row(self, person):
        status = [person.status]
        if person.time and person.time > person.due:
            status.append(f"{two_units(person.time - person.due)} late")
        if person.due != DEADLINE:
            status.append(f"Extension granted until: {person.due:{DATE}}")
        return {
            "Identifier": f"Participant {person.number}",
            "Full name": person.name,
            "ID number": person.id,
            "Email address": person.email,
            "Status": " - ".join(status),
            **({"Group": person.group[0]} if person.group else {}),
            "Grade": "" if person.grade is None else f"{person.grade:.2f}",
            "Maximum grade": f"{self.most:.2f}",
            "Grade can be changed": "No" if person.locked else "Yes",
            "Last modified (submission)": f"{person.time:{DATE}}" if person.time else "-",
            "Online text": "",
            "Last modified (grade)": f"{person.graded_at:{DATE}}" if person.graded_at else "-",
            "Feedback comments": re.sub("<.*?>", "", person.comment),
        }

    def upload_worksheet(self, path, overriding=False):
        """The number of grades that were updated. Rows are skipped without a word."""
        with path.open(encoding="utf-8") as file:
            assert len({len(row) for row in csv.reader(file)}) == 1
        self.now += timedelta(minutes=10)
        updated = 0
        for row in rows_of(path):
            [person] = [p for p in self.people if row["Identifier"] == f"Participant {p.number}"]
            stamp = row["Last modified (grade)"]
            seen = datetime.min if stamp == "-" else datetime.strptime(stamp, DATE)
            is_stale = person.graded_at and person.graded_at > seen + timedelta(minutes=1)
            if is_stale and not overriding:
                continue
            person.comment = row.get("Feedback comments", person.comment)
            grade = float(row["Grade"])
            if grade != person.grade and not person.locked and 0 <= grade <= self.most:
                person.grade, person.graded_at = grade, self.now
                updated += 1
        return updated

    def upload_feedback(self, path):
        """A feedback file counts as a change of the grade."""
        self.now += timedelta(minutes=10)
        with zipfile.ZipFile(path) as archive:
            numbers = {int(name.split("_")[1]) for name in archive.namelist()}
        for person in self.people:
            person.graded_at = self.now if person.number in numbers else person.graded_at


def two_units(delay):
    """The largest unit and the next one, as Moodle shows a length of time."""
    minutes, seconds = divmod(delay.seconds, 60)
    amounts = [
        (delay.days, "day"),
        (minutes // 60, "hour"),
        (minutes % 60, "min"),
        (seconds, "sec"),
    ]
    first = next(index for index, (count, _) in enumerate(amounts) if count)
    shown = amounts[first : first + 2]
    return " ".join(f"{count} {unit}{'s' * (count > 1)}" for count, unit in shown if count)
