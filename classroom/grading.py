"""Grade a run: from the files handed in to everything in the `graded` folder."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from dashpot.classroom.intake.gathering import gather
from dashpot.classroom.intake.hand_in import Received
from dashpot.classroom.intake.kept import KEPT_FILE, encode_received, read_received
from dashpot.classroom.paper.album import Album
from dashpot.classroom.platforms import all_exports
from dashpot.classroom.reports.class_report import report_page
from dashpot.classroom.reports.feedback import feedback_files, write_feedback
from dashpot.classroom.reports.gradebook import (
    change_rows,
    csv_bytes,
    gradebook_rows,
    workbook_bytes,
)
from dashpot.classroom.scoring.changes import Change, changes_between
from dashpot.classroom.scoring.jobs import SortedWork, sort_work
from dashpot.classroom.scoring.results import (
    RESULTS_FILE,
    Results,
    encode_results,
    read_results,
)
from dashpot.classroom.scoring.reuse import FINGERPRINTS_FILE, Fingerprints
from dashpot.classroom.scoring.scorer import Scorer, score_all
from dashpot.errors import InputError
from dashpot.record.decisions import read_decisions
from dashpot.record.store import open_run
from dashpot.record.transaction import locked, staged
from dashpot.record.workers import Progress


@dataclass(frozen=True)
class GradingSummary:
    run: Path
    out: Path
    results: Results
    changes: tuple[Change, ...] | None  # None at the first grading
    kept: int  # students whose submissions an earlier command read
    feedback: str  # the level that was written, or "none"
    keys_held_until: datetime | None
    warnings: tuple[str, ...]


def grade_run(
    folder: Path,
    submissions: Sequence[Path],
    out: Path | None = None,
    *,
    jobs: int = 0,
    feedback: str | None = None,
    release_keys: bool = False,
    fresh: bool = False,
    progress: Progress = lambda done, total: None,
    reading: Progress = lambda done, total: None,
) -> GradingSummary:
    """Add the submissions to those graded into `out` before, unless `fresh`, and grade them all."""
    open_run(folder)
    out = out or folder / "graded"
    if out.exists() and not out.is_dir():
        raise InputError("", "this is a file, not a folder", "Give another name to -o.", str(out))
    with locked(folder), staged(out) as stage:
        stored, decisions = open_run(folder), read_decisions(folder)
        run, scorer = stored.run, Scorer(stored, decisions)
        earlier = None if fresh else read_received(out, run.id)
        if fresh and not submissions and (out / KEPT_FILE).exists():
            on_paper = any(part.manual for part in stored.parts().values())
            if not (on_paper or any(decisions)):
                cause = "with --fresh and no submissions, there is nothing to grade"
                cure = "Name the files, folders or zips that were handed in."
                raise InputError("", cause, cure, str(out))
        album = Album(out, stage)
        earlier = earlier or Received()
        received, kept = gather(stored, decisions, submissions, album, earlier, jobs, reading)
        album.keep_only(received.hand_ins)

        level = feedback or run.feedback
        held_until = scorer.calendar.keys_held_until() if level == "full" else None
        if held_until and not release_keys:
            level = "hint"
        stages = 1 if level == "none" else 2
        count = len(run.students)
        before = earlier_results(out, run.id)
        reuse = Fingerprints(scorer, out, None if fresh else before)
        work = sort_work(scorer, received)
        results = grade_class(scorer, work, reuse, jobs, lambda n: progress(n // stages, count))
        results = replace(results, feedback=level)
        changes = changes_between(before, results)

        rows = gradebook_rows(results)
        stage.write(KEPT_FILE, encode_received(received, run.id))
        stage.write(RESULTS_FILE, encode_results(results))
        stage.write("gradebook.csv", csv_bytes(rows))
        stage.write("gradebook.xlsx", workbook_bytes(rows))
        stage.write("changes.csv", csv_bytes(change_rows(changes)))
        stage.write("report.html", report_page(stored, results))
        warnings = list(album.warnings(received.hand_ins))
        if level != "none":
            warnings += write_feedback(
                stage,
                results,
                level,
                reuse,
                jobs,
                lambda done: progress((count + done) // 2, count),
            )
        for student in (*results.students, *(before.students if before else ())):
            for name in feedback_files(student.id):  # it never outlives the grades that it shows
                if name not in reuse.new and (out / name).exists():
                    stage.remove(name)
        uploads = ["*-import.csv", *filter(None, (each.feedback_zip for each in all_exports()))]
        for pattern in uploads if changes else ():  # they hold the old scores
            for path in out.glob(pattern):
                stage.remove(path.name)
        stage.write(FINGERPRINTS_FILE, reuse.encode())
    held = None if release_keys else held_until
    return GradingSummary(
        folder, out, results, changes if before else None, kept, level, held, tuple(warnings)
    )


def grade_class(
    scorer: Scorer, work: SortedWork, reuse: Fingerprints, jobs: int, tick: Callable[[int], None]
) -> Results:
    graded = {job.student.id: result for job in work.jobs if (result := reuse.grades(job))}
    wanted = {job.student.id: job for job in work.jobs if job.student.id not in graded}
    for result in score_all(scorer, list(wanted.values()), jobs):
        reuse.note_grades(wanted[result.id], result)
        graded[result.id] = result
        tick(len(graded))
    students = tuple(graded[job.student.id] for job in work.jobs)
    digest = scorer.decisions.digest()
    return Results(scorer.stored.run.id, students, work.unused, digest, work.pages, work.copies)


def earlier_results(out: Path, assignment: str) -> Results | None:
    with suppress(InputError):  # they are only compared with, and are about to be replaced
        results = read_results(out)
        return results if results.assignment == assignment else None
    return None
