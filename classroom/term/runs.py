"""Reads the grades of a term's runs, and finds those that are out of date or given twice."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from pathlib import Path

from dashpot.classroom.decisions.context import DecisionContext
from dashpot.classroom.reports.analysis import has_total, has_work
from dashpot.classroom.scoring.results import RESULTS_FILE, StudentResult, read_results
from dashpot.errors import InputError
from dashpot.record.run import Student
from dashpot.record.store import is_run, open_run
from dashpot.record.transaction import locked

Warn = Callable[[str], None]


@dataclass(frozen=True)
class Score:
    earned: float | None  # None while some part has no score
    out_of: float
    doubt: str = ""  # why it is not final
    is_missing: bool = False


@dataclass(frozen=True)
class TermRun:
    name: str  # unique in the term
    id: str
    folder: Path
    is_exam: bool
    students: tuple[Student, ...]
    scores: dict[str, Score]
    keys: dict[str, int]  # a hash of each student's keys, by which a copy of the run is known

    @property
    def out_of(self) -> float:
        """For most students: an amendment may change one paper's points."""
        totals = Counter(score.out_of for score in self.scores.values() if score.out_of)
        return max(totals, key=totals.__getitem__, default=0)


def read_runs(paths: Sequence[Path], warn: Warn) -> list[TermRun]:
    """Each path is a run, or a folder that `dashpot grade -o` wrote."""
    folders: dict[Path, Path] = {}
    for path in paths:
        if path.is_file() and path.with_suffix("") in set(paths) - {path}:
            continue  # `ps*` also finds ps1.toml and ps1.zip
        if path.resolve() in folders:
            warn(f"{path} is named twice, and counts once.")
        folders.setdefault(path.resolve(), path)
    if not folders:
        raise InputError("", "no run is named", "Give the folders that `dashpot generate` made.")
    elsewhere = [path for path in folders.values() if _holds_only_grades(path)]
    named = [path for path in folders.values() if path not in elsewhere]
    owners = {path: _run_of(path, named) for path in elsewhere}
    runs = []
    for path in folders.values():
        if path in elsewhere:
            runs.append(_read(owners[path], path, warn))
        elif path not in owners.values():
            runs.append(_read(path, path / "graded", warn))
    _check_for_copies(runs, warn)
    return _with_own_names(runs)


def _holds_only_grades(path: Path) -> bool:
    return not is_run(path) and (path / RESULTS_FILE).is_file()


def _run_of(graded: Path, named: Sequence[Path]) -> Path | None:
    """The run that these grades are of, if it is named too or holds them."""
    results = read_results(graded)
    parent = graded.resolve().parent
    inside = [path for path in named if path.resolve() == parent] or [parent] * is_run(parent)
    for path in (*inside, *named):
        run = open_run(path).run
        if run.id == results.assignment and any(x.id in results.by_id for x in run.students):
            return path
    return None


def _read(folder: Path | None, graded: Path, warn: Warn) -> TermRun:
    if folder is None:
        results, stale, is_exam = read_results(graded), "", False
        students = tuple(Student(each.id, each.name, each.email) for each in results.students)
        warn(
            f"{graded} holds only grades. They are taken to be homework, and up to date. "
            "To have both checked, name their run as well."
        )
    else:
        context = DecisionContext(folder, graded)
        with locked(folder):
            if not (graded / RESULTS_FILE).is_file():
                cure = (
                    f"Run `dashpot grade {folder}` first, or leave it out. "
                    "If you graded it with -o, name that folder as well."
                )
                raise InputError("", "this run has not been graded", cure, str(folder))
            results, stale = context.results, _why_stale(context)
        students, is_exam = context.stored.run.students, context.stored.run.mode == "exam"
        if stale or any(each.id not in results.by_id for each in students):
            option = "" if graded.resolve() == (folder / "graded").resolve() else f" -o {graded}"
            cause = stale or "students joined after the last grading"
            warn(f"In {folder}, {cause}. Run `dashpot grade {folder}{option}`.")
    scores = {each.id: _score(results.by_id.get(each.id), stale) for each in students}
    keys = {each.id: hash(tuple(part.key for part in each.parts)) for each in results.students}
    id = results.assignment
    return TermRun(id, id, folder or graded, is_exam, students, scores, keys)


def _why_stale(context: DecisionContext) -> str:
    if context.is_stale():
        return "decisions were made, or a student was removed, after the last grading"
    first = context.results.students[0]
    if context.points_of(first.id) != {part.label: part.points for part in first.parts}:
        return "the parts or their points changed after the last grading"
    return ""


def _score(result: StudentResult | None, stale: str) -> Score:
    if result is None:
        return Score(None, 0, "joined after the last grading")
    doubt = "it must be graded again" if stale else ""
    if not result.final:  # the grades of format 1 give no reasons
        doubt = doubt or ", ".join(result.reasons) or "see its gradebook"
    earned = result.score if has_total(result) else None
    doubt = doubt or ("" if has_total(result) else "a part has no score")
    return Score(earned, result.out_of, doubt, not has_work(result) and not doubt)


def _check_for_copies(runs: Sequence[TermRun], warn: Warn) -> None:
    """Sections share an assignment but no student, and a second sitting has other papers."""
    for one, other in combinations(runs, 2):
        shared = one.keys.keys() & other.keys.keys()
        if one.id != other.id or not shared:
            continue
        both = f"{one.folder} and {other.folder}"
        if all(one.keys[student] == other.keys[student] for student in shared):
            cause = f"{both} hold the same papers of {one.id!r}, which would count twice"
            raise InputError("", cause, "Leave one of them out.")
        warn(f"{both} have the same id, {one.id!r}, but different papers. Both count.")


def _with_own_names(runs: Sequence[TermRun]) -> list[TermRun]:
    """A run goes by its assignment's id or, where that is shared, by its folder."""
    for rename in (lambda run: run.folder.resolve().name, lambda run: run.folder.as_posix()):
        uses = Counter(run.name.casefold() for run in runs)
        runs = [replace(x, name=rename(x)) if uses[x.name.casefold()] > 1 else x for x in runs]
    return list(runs)
