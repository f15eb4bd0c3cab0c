"""Makes a run, or brings one up to date."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from pathlib import Path

from dashpot.errors import InputError
from dashpot.generator.assignment.file import Assignment
from dashpot.generator.papers.job import Addressee, PaperJob, WrittenPaper, answers_of
from dashpot.generator.run.build_state import BuildLog, BuildState, outdated, read_build
from dashpot.generator.run.enrolment import addressees, enrol, versions_table
from dashpot.grader.credit import Policy, Settings
from dashpot.record import paths as layout
from dashpot.record.printed import layout_from
from dashpot.record.run import Run, Student, paper_id
from dashpot.record.store import (
    RUN_FILE,
    StoredRun,
    encode_run,
    is_run,
    open_run,
    paper_file,
    read_data,
)
from dashpot.record.transaction import Stage, staged
from dashpot.record.workers import Lost, Progress, work_through

PAPERS_TO_PAY_FOR_A_WORKER = 6
BATCH = {"pdflatex": 25, "lualatex": 25}  # TeX is slow to start; Typst is not
SMALL_BATCH = 4
SECONDS_FOR_A_BATCH = 900
OLDER_CREDIT = (
    "This run keeps its earlier defaults for credit. "
    "Generate again without --replace, so that the marking keys show them."
)


@dataclass
class GenerationSummary:
    students: int = 0
    made: int = 0
    kept: int = 0
    replaced: str = ""  # where the earlier run was put
    warnings: list[str] = field(default_factory=list)
    lost: dict[str, str] = field(default_factory=dict)  # paper: why it could not be made


def generate_run(
    job: PaperJob,
    roster: Sequence[Student],
    folder: Path,
    jobs: int = 1,
    replace: bool = False,
    progress: Progress = lambda done, total: None,
    platform_files: Sequence[str] = (),
) -> GenerationSummary:
    """Make the papers that are missing or outdated. With `replace`, make all; keys may change."""
    ours = (*layout.OURS, *platform_files)  # anything else in the folder is the instructor's
    _check_folder(folder, ours)
    with staged(folder) as stage:
        earlier = open_run(folder) if is_run(folder) else None
        build = read_build(folder) if earlier else BuildState()
        kept = earlier.run.students if earlier and not replace else ()
        students = enrol(job.assignment, roster, kept)
        everyone = addressees(job.assignment, students)
        wanted = everyone if replace else outdated(build, job, everyone, folder)
        guard = _KeyGuard(earlier, replace)
        guard.compare_students(students)

        outcome = GenerationSummary(kept=len(everyone) - len(wanted))
        log = BuildLog(BuildState() if replace else build, job)
        for to, written in _write_papers(job, wanted, jobs):
            if isinstance(written, Lost):
                outcome.lost[to.paper] = written.reason
            else:
                guard.compare_paper(written)
                _check_number(written, stage, folder)
                for path, data in written.files.items():
                    stage.write(path, data)
                log.note(written)
                outcome.made += 1
                outcome.warnings += written.warnings
            progress(outcome.made + len(outcome.lost), len(wanted))
        if outcome.lost and (replace or not outcome.made):
            paper, reason = min(outcome.lost.items())
            raise RuntimeError(f"paper {paper} could not be made, so nothing was written: {reason}")

        now = log.build(to.paper for to in everyone)
        students = [student for student in students if paper_id(student) in now.papers]
        for path in build.left_over(now):
            stage.remove(path)
        defaults = earlier.run.credit_defaults if earlier and not guard.changed else {}
        _write_record(stage, job.assignment, students, now, defaults or Policy().to_data())
        policy = Policy.from_data(job.assignment.credit, defaults).to_data() if defaults else {}
        if policy and any(made.policy not in ({}, policy) for made in now.papers.values()):
            outcome.warnings.append(OLDER_CREDIT)
        if guard.changed:
            outcome.replaced = _set_aside(stage, folder, ours)
    outcome.students = len(students)
    outcome.warnings = sorted(set(outcome.warnings)) + _absent(kept, roster)
    return outcome


class _KeyGuard:
    """Refuses a change to the keys of papers that may have been handed out, unless replacing."""

    def __init__(self, earlier: StoredRun | None, replace: bool) -> None:
        self.earlier = earlier
        self.replace = replace
        self.changed = False

    def compare_students(self, students: Sequence[Student]) -> None:
        papers = {student.id: paper_id(student) for student in students}
        for student in self.earlier.run.students if self.earlier else ():
            if papers.get(student.id) != paper_id(student):
                self._change(f"student {student.id} would get another paper")

    def compare_paper(self, written: WrittenPaper) -> None:
        paper = written.to.paper
        if not self.earlier or not (self.earlier.folder / paper_file(paper)).exists():
            return
        before = answers_of(self.earlier.paper(paper))
        for label in {**before, **written.answers}:
            if before.get(label) != written.answers.get(label):
                self._change(f"part {label} of paper {paper} would get another key")

    def _change(self, example: str) -> None:
        self.changed = True
        if self.earlier and not self.replace:
            raise InputError(
                "",
                f"this run's keys would change ({example}), so it was left as it is",
                "If its papers are handed out, undo the edit or use `dashpot amend`. "
                "If not, add --replace, or choose another folder.",
                str(self.earlier.folder),
            )


class _WritingTask:
    """Writes a batch of papers. Each process that is given batches loads the problems once."""

    def __init__(self, job: PaperJob) -> None:
        self.job = job

    @cached_property
    def write(self) -> Callable[[Sequence[Addressee]], list[WrittenPaper]]:
        from dashpot.generator.papers.writer import PaperWriter  # slow, so left to the workers

        return PaperWriter(self.job).write

    def __call__(self, batch: Sequence[Addressee]) -> list[WrittenPaper]:
        return self.write(batch)


def _write_papers(
    job: PaperJob, wanted: Sequence[Addressee], jobs: int
) -> Iterator[tuple[Addressee, WrittenPaper | Lost]]:
    """Write papers in batches. Those of a batch that fails get a second try, one by one."""
    workers = min(jobs, len(wanted) // PAPERS_TO_PAY_FOR_A_WORKER)
    workers = workers if workers > 1 else 0
    size = BATCH.get(job.engine, SMALL_BATCH)
    size = max(1, min(size, -(-len(wanted) // max(workers, 1))))
    batches = [wanted[start : start + size] for start in range(0, len(wanted), size)]
    task = _WritingTask(job)
    again: list[Sequence[Addressee]] = []
    for batch, result in work_through(task, batches, workers, SECONDS_FOR_A_BATCH):
        if isinstance(result, Lost):
            again += [[to] for to in batch]
        else:
            yield from zip(batch, result, strict=True)
    for (to,), result in work_through(task, again, workers, SECONDS_FOR_A_BATCH):
        yield to, result if isinstance(result, Lost) else result[0]


def _check_number(written: WrittenPaper, stage: Stage, folder: Path) -> None:
    """Refuse two layouts with one number, which is a chance in a million for two versions."""
    for path in (path for path in written.files if path.startswith(layout.PRINTED)):
        earlier = read_data(folder / path, layout_from) if (folder / path).exists() else None
        if path in stage.written or (
            earlier and earlier.digest.encode() not in written.files[path]
        ):
            cause = f"by chance, {written.to.paper} would get the page codes of another handout"
            raise InputError("", cause, "Change any word of the title or the instructions.")


def _write_record(
    stage: Stage,
    assignment: Assignment,
    students: Sequence[Student],
    build: BuildState,
    credit_defaults: Settings,
) -> None:
    run = Run(
        id=assignment.id,
        title=assignment.title,
        course=assignment.course,
        due=assignment.due,
        students=tuple(students),
        mode=assignment.mode,
        versions=assignment.letters,
        feedback=assignment.feedback,
        credit=Policy.from_data(assignment.credit, credit_defaults).to_data(),
        late=assignment.late,
        credit_defaults=credit_defaults,
    )
    if assignment.letters:
        stage.write(layout.VERSIONS_FILE, versions_table(students))
    stage.write(layout.BUILD_FILE, build.encode())
    stage.write(RUN_FILE, encode_run(run))


def _set_aside(stage: Stage, folder: Path, ours: Sequence[str]) -> str:
    places = (f"{layout.REPLACED}/{number}" for number in count(1))
    place = next(place for place in places if not (folder / place).exists())
    for name in ours:
        if (folder / name).exists():
            stage.move(name, f"{place}/{name}")
    return place


def _check_folder(folder: Path, ours: Sequence[str]) -> None:
    if folder.is_file():
        raise InputError("", "this is a file", "Give the name of a folder.", str(folder))
    in_the_way = [name for name in ours if (folder / name).exists()]
    if in_the_way and not is_run(folder):
        cause = f"this folder is not a run, and its {in_the_way[0]!r} would be written over"
        raise InputError("", cause, "Choose a new folder.", str(folder))


def _absent(earlier: Sequence[Student], roster: Sequence[Student]) -> list[str]:
    listed = {student.id for student in roster}
    absent = [student.id for student in earlier if student.id not in listed]
    if not absent:
        return []
    some = ", ".join(absent[:5]) + (", ..." if len(absent) > 5 else "")
    return [f"{len(absent)} of the run's students ({some}) are not on this roster; they are kept."]
