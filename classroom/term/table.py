"""The term's gradebook: its rows, its two files, and what the terminal says of it."""

import csv
import zipfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from dashpot.classroom.reports.gradebook import Cell, csv_bytes, workbook_bytes
from dashpot.classroom.reports.pages import counted, shortened
from dashpot.classroom.scoring.results import rounded, shown
from dashpot.classroom.term.people import Person
from dashpot.classroom.term.runs import Score, TermRun
from dashpot.classroom.term.syllabus import Group
from dashpot.classroom.term.totals import subtotal, weighted_percent
from dashpot.errors import InputError
from dashpot.record.transaction import write_atomically

FIRST = ["id", "name", "email", "score", "out_of", "percent", "final"]
LAST = ["dropped", "notes"]
Rows = list[list[Cell]]


def term_rows(runs: Sequence[TermRun], groups: Sequence[Group], people: Sequence[Person]) -> Rows:
    # An exam is often named "final".
    names = [f"{x.name} (score)" if x.name.casefold() in FIRST + LAST else x.name for x in runs]
    shares = [f"{group.name} (%)" for group in groups if group.name]
    return [[*FIRST, *names, *shares, *LAST], *(_row(runs, groups, each) for each in people)]


def _row(runs: Sequence[TermRun], groups: Sequence[Group], person: Person) -> list[Cell]:
    entries = person.entries
    scores = {run.name: run.scores[entries[run.name].id] for run in runs if run.name in entries}
    subtotals = [subtotal(group, scores) for group in groups]
    percent = weighted_percent(groups, subtotals)
    counting = [group for group in groups if group.weight]
    # Whether the other weights may make up for a whole missed exam is the instructor's to say.
    lacking = [x for x in counting if x.name and not any(name in scores for name in x.runs)]
    doubts = [name for x in counting for name in x.runs if name in scores and scores[name].doubt]
    is_final = not (doubts or lacking or person.is_in_doubt)

    total = [_number(percent), 100]
    if not groups[0].name:
        [whole] = subtotals
        has_none = all(score.earned is None for score in scores.values())
        total = ["", ""] if has_none else [rounded(whole.earned), rounded(whole.out_of)]
    notes = [*person.notes, *_notes(runs, scores)]
    notes += [f"the total lacks {group.name}, which weighs {group.weight:g}" for group in lacking]
    return [
        *(person.id, person.name, person.email, *total, _number(percent)),
        "yes" if is_final else "not final",
        *(_cell(scores.get(run.name)) for run in runs),
        *(_number(each.percent) for each in subtotals if groups[0].name),
        ", ".join(name for each in subtotals for name in each.dropped),
        "; ".join(notes),
    ]


def _number(value: float | None) -> Cell:
    return "" if value is None else rounded(value)


def _cell(score: Score | None) -> Cell:
    if score is None:
        return ""
    if score.earned is None:
        return "pending"
    return f"{shown(score.earned)} (not final)" if score.doubt else score.earned


def _notes(runs: Sequence[TermRun], scores: dict[str, Score]) -> Iterator[str]:
    taken = {run.id for run in runs if run.name in scores}  # so another section's is not missed
    if absent := [run.name for run in runs if run.id not in taken]:
        yield f"not on the roster, so not counted: {', '.join(absent)}"
    if missing := [name for name, score in scores.items() if score.is_missing]:
        yield f"nothing was handed in: {', '.join(missing)}"
    for name, score in scores.items():
        if score.doubt:
            state = "pending, and not yet in the total" if score.earned is None else "not final"
            yield f"{name} is {state} ({shortened(score.doubt, 200)})"
        elif (score.earned or 0) > score.out_of:
            yield f"{name} is above full marks"


def term_files(out: Path) -> tuple[Path, Path]:
    """The CSV file and the workbook. Neither may replace anything but a term's gradebook."""
    out = out / "term" if out.is_dir() else out
    if out.suffix.lower() not in ("", ".csv", ".xlsx"):
        cure = f"Give a name such as {out.stem}.csv or {out.stem}.xlsx. Both are written."
        raise InputError("-o", f"a gradebook cannot be written as {out.suffix}", cure)
    text, book = (out if out.suffix.lower() == x else out.with_suffix(x) for x in (".csv", ".xlsx"))
    for path in (text, book):
        if path.exists() and not _is_a_term_gradebook(path):
            cause = (
                "this would be overwritten, and it is not a term's gradebook as dashpot wrote it"
            )
            raise InputError("", cause, "Give another name with -o, or move the file.", str(path))
    return text, book


def _is_a_term_gradebook(path: Path) -> bool:
    """By its headings. With a further column or worksheet, it holds the instructor's own work."""
    from openpyxl import load_workbook

    try:
        if path.suffix.lower() == ".csv":
            with path.open(encoding="utf-8-sig", errors="replace", newline="") as file:
                headings = next(csv.reader(file), [])
        else:
            with path.open("rb") as data:
                [sheet] = load_workbook(data, read_only=True).worksheets
                headings = list(next(sheet.values, ()))
    except (csv.Error, zipfile.BadZipFile, KeyError, ValueError, SyntaxError, OSError):
        return False
    return headings[: len(FIRST)] == FIRST and headings[-len(LAST) :] == LAST


def write_term(rows: Rows, text: Path, book: Path) -> None:
    widths = [14, 28, 30, *(max(14, len(str(heading)) + 2) for heading in rows[0][3:])]
    write_atomically(book, workbook_bytes(rows, widths))  # first: Excel is likelier to hold it
    write_atomically(text, csv_bytes(rows))


def described(runs: Sequence[TermRun], groups: Sequence[Group], rows: Rows) -> Iterator[str]:
    """The rules as they were understood, so that a slip in the command shows."""
    yield f"{counted(len(rows) - 1, 'student')} in {counted(len(runs), 'run')}."
    whole = sum(group.weight for group in groups)
    for group in groups:
        members = (f"{run.name} ({shown(run.out_of)})" for run in runs if run.name in group.runs)
        share = f"{shown(100 * group.weight / whole)}%" if group.name else "By points"
        yield f"{share}: {', '.join(members)}"
        for drop in group.drops:
            yield f"  dropping the lowest {drop.count} of {', '.join(drop.among)}"
    if rounded(whole) != 100:
        yield f"The weights add up to {whole:g}, and were scaled to 100%."
    if partly := sum("not on the roster" in str(row[-1]) for row in rows[1:]):
        yield f"Not on every roster: {counted(partly, 'student')}. Only their own runs count."
    if held := sum(row[FIRST.index("final")] != "yes" for row in rows[1:]):
        yield f"Not final yet: {counted(held, 'total')}. The notes say why."
    for run in runs:
        if doubts := sum(bool(score.doubt) for score in run.scores.values()):
            yield f"  {run.name}: {counted(doubts, 'score')} not final"
