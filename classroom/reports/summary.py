"""What `dashpot grade` says when it has finished."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from dashpot.classroom.grading import GradingSummary
from dashpot.classroom.reports.analysis import average, handed_in_nothing, has_work
from dashpot.classroom.reports.pages import counted, shortened
from dashpot.classroom.reports.scans import awaiting_owners, page_counts
from dashpot.classroom.scoring.leftovers import OF_A_PART
from dashpot.classroom.scoring.results import StudentResult, shown

MOST_LISTED = 12
MOST_SINGLY = 4  # students with the same reason


def describe(summary: GradingSummary) -> str:
    lines = (*totals(summary), *attention(summary), *changes(summary), *next_steps(summary))
    return "\n".join(lines)


def totals(summary: GradingSummary) -> Iterator[str]:
    students = summary.results.students
    graded = sum(map(has_work, students))
    line = f"Graded {graded:,} of {counted(len(students), 'student')}"
    if found := average(students):
        line += f": mean {shown(found.mean)} of {shown(found.out_of)}"
        if found.count < graded:
            line += f", for the {found.count:,} with a score for every part"
    yield f"{line}."
    if summary.results.pages:
        yield f"Scanned pages: {page_counts(summary.results)}."
    if summary.kept:
        yield f"Kept from an earlier grading: the answers of {counted(summary.kept, 'student')}."
    if missing := [student.id for student in students if handed_in_nothing(student)]:
        more = f" and {len(missing) - MOST_LISTED} more" if missing[MOST_LISTED:] else ""
        yield f"Nothing from {', '.join(missing[:MOST_LISTED])}{more}."
    if not_final := sum(not student.final for student in students):
        yield f"Not final yet: {counted(not_final, 'total')}."
    if until := summary.keys_held_until:
        yield f"Keys are held back until {until:%Y-%m-%d %H:%M}: grade again then to release them."


def attention(summary: GradingSummary) -> Iterator[str]:
    results = summary.results
    unused = sorted(results.unmatched, key=lambda each: each.student is not None)
    files = [f"{each.file}: {each.reason}" for each in unused]
    yield from listed("Files that were not graded:", files, "report.html")
    notes = [
        f"{student.id}: {note}"
        for student in results.students
        if student.files
        for note in student.plain_notes
    ]
    yield from listed("To note:", notes, "report.html")
    yield from listed("Why totals are not final:", reasons(results.students), "report.html")


def reasons(students: Sequence[StudentResult]) -> list[str]:
    """A line for each reason, the rarest first. Many students may share one, such as a time."""
    held = defaultdict(list)
    for student in students:
        for each in student.open:
            if not each.is_of_a_part:
                held[each.why].append((student.id, each.in_words))
    lines = []
    for why, them in sorted(held.items(), key=lambda item: len(item[1])):
        ids = list(dict.fromkeys(id for id, _ in them))
        if len(ids) > MOST_SINGLY:
            lines.append(f"{counted(len(ids), 'student')} ({', '.join(ids[:3])}, ...): {why}")
        else:
            lines += [f"{id}: {words}" for id, words in them]
    return [*open_parts(students), *lines]


def open_parts(students: Sequence[StudentResult]) -> Iterator[str]:
    """A stack of exams gets a line for each kind, and not one for each student."""
    for kind, words in OF_A_PART.items():
        labels = {
            student.id: own
            for student in students
            if (own := [each.where for each in student.open if each.kind == kind])
        }
        if len(labels) <= MOST_SINGLY:
            yield from (f"{id}: {words}: {', '.join(own)}" for id, own in labels.items())
            continue
        uses = Counter(label for own in labels.values() for label in own)
        parts = sorted(uses, key=lambda label: (len(label), label))
        which = ", ".join(parts) if len(parts) <= MOST_LISTED else counted(len(parts), "part")
        who = f"{counted(len(labels), 'student')} ({', '.join(list(labels)[:3])}, ...)"
        yield f"{who}: {words}: {which} ({uses.total():,} in all)"


def changes(summary: GradingSummary) -> Iterator[str]:
    if summary.changes == ():
        yield "No score has changed since the last grading."
    lines = [
        f"{change.student}: {shown(change.before)} to {shown(change.after)} "
        f"({'; '.join(change.why)})"
        for change in summary.changes or ()
    ]
    yield from listed("Changed since the last grading:", lines, "changes.csv")


def listed(heading: str, lines: Sequence[str], whole_list: str) -> Iterator[str]:
    if lines:
        yield heading
    yield from (f"  {shortened(line, 300)}" for line in lines[:MOST_LISTED])
    if lines[MOST_LISTED:]:
        yield f"  and {len(lines) - MOST_LISTED} more, in {whole_list}"


def next_steps(summary: GradingSummary) -> Iterator[str]:
    places = {"report.html": "how the class did", "gradebook.csv": "the scores (also as .xlsx)"}
    if summary.feedback != "none":
        places["feedback"] = "a PDF and a web page for each student"
    yield "Open next:"
    width = len(str(summary.out / "gradebook.csv"))
    yield from (f"  {summary.out / name!s:{width}}  {use}" for name, use in places.items())
    elsewhere = "" if summary.out == summary.run / "graded" else f" --graded {summary.out}"
    is_open = not all(student.final for student in summary.results.students)
    if is_open and any(unused.student is None for unused in summary.results.unmatched):
        yield f"To say whose a file is: dashpot assign {summary.run} FILE STUDENT{elsewhere}"
    students = summary.results.students
    left = [leftover for student in students for leftover in student.open]
    waiting = sum(len(student.waiting) for student in students)
    tasks = [f"look at {counted(waiting, 'answer')}"] if waiting else []
    if unowned := awaiting_owners(summary.results):
        tasks.insert(0, f"place {unowned}")
    if tasks or left:
        what = ", and ".join(tasks) or "look at what is left over"
        yield f"To {what}: dashpot review {summary.run}{elsewhere}"
    if not unowned and any(leftover.can_be_accepted for leftover in left):
        yield f"To let the scores stand as they are: dashpot accept {summary.run}{elsewhere}"
