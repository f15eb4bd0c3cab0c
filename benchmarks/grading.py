"""The CPU time of grading a class, beside SymPy's `parse_expr` and `simplify` on the same answers.

python -m benchmarks.grading [STUDENTS]    the comparison
python -m benchmarks.grading growth        time and memory for 200 and for 2,000 students

Our side is all of `dashpot grade` but start-up and feedback documents: reading the files and the
record, verdicts, diagnosis, follow-through, the gradebooks, the results and the report.
SymPy's side is only the comparison. It is handed each formula beside the key's that it answers,
with the key already parsed, and is spared units, directions, diagnosis and files.
Both sides first warm up on a few other students, whose answers are not given again.
"""

import gc
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from sympy import Expr, parse_expr, simplify

from benchmarks.class_answers import Answer, answers_to, names_in
from benchmarks.usage import DASHPOT, usage_of
from dashpot.classroom.grading import grade_run
from dashpot.record.store import open_run

ASSIGNMENT = Path(__file__).parents[1] / "examples" / "problem-set.toml"
WARM_UP = 5  # students
BASELINE_STUDENTS = 20  # spread over the class

Sheet = dict[str, Answer]


@dataclass(frozen=True)
class Comparison:
    ours: float  # milliseconds of CPU time for each student
    baseline: float
    answers: int  # in the whole class


def compare_grading(students: int = 200) -> Comparison:
    with TemporaryDirectory() as folder:
        run = generate(Path(folder) / "run", students + WARM_UP)
        return compare_on(run, Path(folder))


def compare_on(run: Path, folder: Path) -> Comparison:
    gc.set_threshold(50_000)  # as the command does; SymPy gains from it too
    sheets = list(answer_sheets(run).items())
    warm_up, timed = dict(sheets[:WARM_UP]), dict(sheets[WARM_UP:])
    grade_run(run, [hand_in(warm_up, folder / "early")], folder / "warm", feedback="none")
    files = hand_in(timed, folder / "in")
    started = time.process_time()
    results = grade_run(run, [files], folder / "graded", feedback="none").results
    ours = (time.process_time() - started) / len(timed)
    for student in results.students:
        for part in student.parts:
            answer = timed.get(student.id, {}).get(part.label)
            if answer and not answer.is_wrong and part.status != "correct":
                raise AssertionError(f"{part.label} is {part.status}: {answer.text}")

    sample = list(timed.values())[:: max(1, len(timed) // BASELINE_STUDENTS)]
    seconds_with_sympy(list(warm_up.values()))
    baseline = seconds_with_sympy(sample) / len(sample)
    return Comparison(1000 * ours, 1000 * baseline, sum(map(len, timed.values())))


def generate(run: Path, students: int) -> Path:
    usage_of(
        *DASHPOT,
        "generate",
        ASSIGNMENT,
        "--count",
        students,
        "--engine",
        "none",
        "--no-keys",
        "-o",
        run,
    )
    return run


def answer_sheets(run: Path) -> dict[str, Sheet]:
    stored, seen = open_run(run), set[tuple[str, str]]()
    return {each.id: dict(answers_to(stored.paper(each.id), seen)) for each in stored.run.students}


def hand_in(sheets: dict[str, Sheet], folder: Path) -> Path:
    folder.mkdir()
    for student, sheet in sheets.items():
        lines = (f"{label}: {answer.text}\n" for label, answer in sheet.items())
        (folder / f"{student}.txt").write_text("".join(lines), encoding="utf-8")
    return folder


@cache
def parsed_key(text: str) -> Expr:
    return parse_expr(text, names_in(text))


def seconds_with_sympy(sheets: Sequence[Sheet]) -> float:
    cases = [
        (typed, names_in(typed), parsed_key(key), answer.is_system)
        for sheet in sheets
        for answer in sheet.values()
        for typed, key in answer.formulas
    ]
    started = time.process_time()
    for typed, names, key, is_equation in cases:
        formula = parse_expr(typed, names)
        simplify(formula / key if is_equation else formula - key)  # an equation may be scaled
    return time.process_time() - started


def growth(sizes: Sequence[int] = (200, 2000)) -> None:
    """Of the whole command with one worker: grading, and then grading again."""
    for students in sizes:
        with TemporaryDirectory() as folder:
            run, files = generate(Path(folder) / "run", students), Path(folder) / "in"
            # In another process, whose memory is then not counted as the command's.
            usage_of(sys.executable, "-m", "benchmarks.grading", "answer", run, files)
            for job in ("grading", "regrading"):
                used = usage_of(*DASHPOT, "grade", run, files, "--no-feedback", "--jobs", 1)
                print(f"{students:5} students, {job:9} {used.cpu:6.1f} s {used.megabytes:5.0f} MB")


if __name__ == "__main__":
    if sys.argv[1:] == ["growth"]:
        growth()
    elif sys.argv[1:2] == ["answer"]:
        hand_in(answer_sheets(Path(sys.argv[2])), Path(sys.argv[3]))
    else:
        found = compare_grading(*map(int, sys.argv[1:]))
        print(f"{found.answers} answers; CPU time for each student:")
        print(f"dashpot {found.ours:.1f} ms, SymPy {found.baseline:.0f} ms")
        print(f"{found.baseline / found.ours:.1f} times less")
