"""The class report: one self-contained web page for the instructor."""

from statistics import fmean, median

from dashpot.classroom.reports.analysis import analyse_parts, common_mistakes, distribution
from dashpot.classroom.reports.lookalikes import lookalikes
from dashpot.classroom.reports.pages import render
from dashpot.classroom.scoring.results import Results
from dashpot.record.store import StoredRun

MOST_MISTAKES = 25


def report_page(stored: StoredRun, results: Results) -> bytes:
    students = results.students
    graded = [student for student in students if student.is_graded]
    scores = [student.score for student in graded]
    values = {
        "run": stored.run,
        "results": results,
        "graded": graded,
        "missing": [student for student in students if student.is_missing],
        "not_final": [student for student in students if not student.final],
        "noted": [student for student in students if student.plain_notes or student.basis],
        "set_aside": [(s, each) for s in students for each in s.leftovers if not each.is_open],
        "names": {student.id: student.name for student in students},
        "mean": fmean(scores) if scores else None,
        "median": median(scores) if scores else None,
        "tenths": distribution(graded),
        "parts": analyse_parts(graded),
        "mistakes": common_mistakes(graded)[:MOST_MISTAKES],
        "lookalikes": lookalikes(stored, students),
        "waiting": [(s, part) for s in graded for part in s.waiting if not part.manual],
    }
    return render("report.html.j2", values)
