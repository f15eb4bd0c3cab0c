"""The class report: one self-contained web page for the instructor."""

import re
from collections.abc import Sequence

from dashpot.classroom.reports.analysis import (
    PartAnalysis,
    analyse_parts,
    average,
    distribution,
    has_work,
    with_totals,
)
from dashpot.classroom.reports.cause_words import CauseWords
from dashpot.classroom.reports.lookalikes import lookalikes
from dashpot.classroom.reports.mistakes import common_mistakes
from dashpot.classroom.reports.pages import render
from dashpot.classroom.reports.scans import PAGE_WORDS, awaiting_owners, page_counts
from dashpot.classroom.reports.struggling import needing_help
from dashpot.classroom.scoring.results import Results
from dashpot.grader.follow_through.repeats import noun_of
from dashpot.record.run import paper_id
from dashpot.record.store import StoredRun

MOST_MISTAKES = 25
MOST_TO_TEACH = 4  # parts, and as many mistakes
MODELS = ("forces", "system", "equation", "state_space", "blocks", "bode")


def report_page(stored: StoredRun, results: Results) -> bytes:
    students = results.students
    graded = [student for student in students if has_work(student)]
    words = CauseWords(stored)
    parts, mistakes = analyse_parts(graded), common_mistakes(graded, words)
    shared = [each for each in mistakes if each.count > 1]
    struggling, habits = needing_help(students, words)
    values = {
        "run": stored.run,
        "results": results,
        "graded": graded,
        "average": average(students),
        "topics": topics_of(stored),
        "hardest": hardest(parts),
        "costliest": (shared or mistakes)[:MOST_TO_TEACH],
        "struggling": struggling,
        "habits": habits,
        "not_final": [student for student in students if not student.final],
        "noted": [student for student in students if student.plain_notes or student.basis],
        "set_aside": [(s, each) for s in students for each in s.leftovers if not each.is_open],
        "names": {student.id: student.name for student in students},
        "tenths": distribution(with_totals(students)),
        "parts": parts,
        "mistakes": mistakes[:MOST_MISTAKES],
        "lookalikes": lookalikes(stored, students),
        "unmarked": sum(student.pending for student in graded if not student.overridden),
        "waiting": [
            (student, part)
            for student in graded
            for part in student.waiting
            if part.answer and not part.manual
        ],
        "page_counts": page_counts(results),
        "page_words": PAGE_WORDS,
        "unowned": awaiting_owners(results),
    }
    return render("report.html.j2", values)


def hardest(parts: Sequence[PartAnalysis]) -> list[PartAnalysis]:
    """By the points lost for each student, so that a part that is half marked takes its place."""
    costly = [part for part in parts if part.lost]
    return sorted(costly, key=lambda part: -part.lost / part.scored)[:MOST_TO_TEACH]


def topics_of(stored: StoredRun) -> dict[str, str]:
    """What each part asks, by its label."""
    topics = {}
    for problem in stored.paper(paper_id(stored.run.students[0])).problems:
        for part in problem.parts:
            name = re.sub(r"_(?=[a-z]{2})", " ", part.name).replace(".", ", ")  # omega_n stays
            ask = noun_of(part.key) if part.key.kind in MODELS else name
            topics[part.label] = f"{problem.title}: {ask}"
    return topics
