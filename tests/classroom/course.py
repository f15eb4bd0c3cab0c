"""A small run, written straight into the record, and ways to hand work in to it."""

import csv
import json
import zipfile
from datetime import datetime
from math import sqrt
from pathlib import Path

from dashpot.classroom.grading import grade_run
from dashpot.grader.key import Key, Mistake
from dashpot.record.run import IssuedPart, IssuedProblem, Paper, Run, Student, version_paper
from tests.record.saving import save_run

DATA = Path(__file__).parent / "data"
SAMPLES = json.loads((DATA / "students.json").read_text(encoding="utf-8"))
DUE = datetime.fromisoformat("2027-02-12T23:59:00-05:00")
ONE, TWO, THREE = "00123", "00456", "00789"
STUDENTS = (
    Student(ONE, "Sample One", "one@example.edu"),
    Student(TWO, "Sample Two", "two@example.edu"),
    Student(THREE, "Sample Three", "three@example.edu"),
)
ACCELERATION = "-k*x/m"
WRONG_SIGN = Mistake("sign", "k*x/m", "The spring pulls back: it is -k*x/m.", "Check a direction.")


def stiffness(index):
    return 100 * (index + 2) ** 2


def frequency(index):
    """The natural frequency on the paper at this place in the roster: 10, 15, 20, ... rad/s."""
    return f"{sqrt(stiffness(index) / 4):g} rad/s"


def paper(paper_id, index, manual=False):
    names = {"symbols": ("k", "m"), "varying": ("x",), "positive": ("k", "m")}
    law = Key("expression", ACCELERATION, mistakes=(WRONG_SIGN,), **names)
    parts = [IssuedPart("2a", "frequency", 12, Key("quantity", frequency(index)))]
    if manual:
        parts.append(IssuedPart("2b", "sketch", 5, Key("manual", ""), manual=True))
    values = {"k": stiffness(index), "m": 4}
    problems = (
        IssuedProblem("spring", "spring", "A spring", values, (IssuedPart("1a", "law", 8, law),)),
        IssuedProblem("swing", "swing", "Its motion", values, tuple(parts)),
    )
    return Paper(paper_id, problems)


def make_run(folder, students=STUDENTS, manual=False, **settings):
    settings.setdefault("credit", {"recognised_mistake": 0})  # so that WRONG_SIGN scores 0
    run = Run(
        **{"id": "ps3", "title": "PS3", "course": "Dynamics", "due": DUE} | settings,
        students=tuple(students),
    )
    ids = [version_paper(letter) for letter in run.versions] or [each.id for each in students]
    save_run(folder / "run", run, (paper(id, index, manual) for index, id in enumerate(ids)))
    return folder / "run"


def right(index, student=None):
    header = f"student: {student}\n" if student else ""
    return f"{header}1a: {ACCELERATION}\n2a: {frequency(index)}\n"


def folder_of(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def zip_of(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def grade(run, *submissions, **options):
    """The students' results, by id."""
    summary = grade_run(run, submissions, **{"feedback": "none"} | options)
    return {student.id: student for student in summary.results.students}


def hand_in(run, files, **options):
    return grade(run, folder_of(run.parent / "in", files), **options)


def unmatched(run):
    results = json.loads((run / "graded/results.json").read_bytes())
    return {unused["file"]: unused["reason"] for unused in results["unmatched"]}


def statuses(student):
    return [part.status for part in student.parts]


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))
