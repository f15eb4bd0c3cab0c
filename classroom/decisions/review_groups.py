"""Groups equal answers that need review, so that one decision settles each group."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256

from dashpot.classroom.decisions.rulings import check_range
from dashpot.classroom.scoring.accounting import part_identity
from dashpot.classroom.scoring.marks import has_changed
from dashpot.classroom.scoring.overrides import override_score
from dashpot.classroom.scoring.results import PartResult, Results, StudentResult, shown
from dashpot.record.decisions import Decision, Decisions

POINTER = 40  # characters: a shorter answer to a part marked by hand may be only "see my drawing"


@dataclass(frozen=True)
class AnswerGroup:
    id: str
    members: Sequence[tuple[StudentResult, PartResult]]
    files: Sequence[str]  # where to look for work that is not text

    @property
    def part(self) -> PartResult:
        return self.members[0][1]


def groups_of(results: Results) -> list[AnswerGroup]:
    """The groups to review, in the order of the parts and then largest first."""
    members = defaultdict(list)
    places: dict[str, int] = {}
    for student in results.students:
        for part in student.parts:
            places.setdefault(part.label, len(places))
            if part.needs_a_look or part.decided:
                members[likeness(student, part)].append((student, part))
    unread = defaultdict(list)
    for unused in results.unmatched:
        unread[unused.student].append(unused.file)
    groups = []
    for key, them in members.items():
        student, part = them[0]
        files = [*student.files, *unread[student.id]] if is_elsewhere(part) else []
        groups.append(AnswerGroup(sha256(repr(key).encode()).hexdigest()[:16], them, files))
    return sorted(groups, key=lambda group: (places[group.part.label], -len(group.members)))


def is_elsewhere(part: PartResult) -> bool:
    """Whether the work is on paper or in a picture, and its text says little or nothing."""
    return not part.answer or bool(part.doubt) or (part.manual and len(part.answer) < POINTER)


def likeness(student: StudentResult, part: PartResult) -> tuple[object, ...]:
    """What the members of a group share, such as key and answer. Work on paper is never grouped."""
    lines = tuple(" ".join(line.split()) for line in part.answer.splitlines())
    alone = student.id if is_elsewhere(part) else ""
    shared = (part.problem, part.name, part.key, part.points, lines, alone, part.basis)
    return (*shared, *part.order)  # a letter is another option on a paper with another order


def standing_mark(group: AnswerGroup, decisions: Decisions) -> tuple[str, str]:
    """The score and the comment that the whole group has been given; "" where there is none."""
    scores, comments = set(), set()
    for student, part in group.members:
        subject = (student.id, part.problem, part.name)
        override, mark = (decisions.find(kind, *subject) for kind in ("override", "mark"))
        is_disputed = any(
            decisions.is_disputed((kind, *subject, "")) for kind in ("override", "mark")
        )
        if override and not is_disputed:
            scores.add(shown(override_score(override, part.points)))
        elif mark and not is_disputed and not has_changed(mark, part):
            scores.add(shown(mark.value * part.points))
        else:
            scores.add("")
        comment = decisions.find("comment", *subject)
        comments.add(comment.value if comment else "")
    return (scores.pop() if len(scores) == 1 else "", comments.pop() if len(comments) == 1 else "")


def is_accepted(group: AnswerGroup, decisions: Decisions) -> bool:
    """Whether the computed score of an unreadable answer was accepted for the whole group."""
    return all(
        part.status == "invalid"
        and decisions.find("acceptance", student.id, about=part_identity(part))
        for student, part in group.members
    )


def decisions_for(
    group: AnswerGroup, score: float | None, comment: str, before: Decisions
) -> list[Decision]:
    """The decisions that give a group this score and comment. None withdraws the mark."""
    points = group.part.points
    if score is not None and shown(score) == shown(points):
        score = points
    check_range(score, "", points)
    credit = None if score is None else score / points if points else 1
    _, shared_comment = standing_mark(group, before)
    decisions = []
    for student, part in group.members:
        subject = (student.id, part.problem, part.name)
        decisions.append(
            Decision("mark", credit, *subject, judged=None if part.manual else part.answer)
        )
        if before.find("override", *subject):  # it would hide the mark
            decisions.append(Decision("override", None, *subject))
        if comment != shared_comment:
            decisions.append(Decision("comment", comment or None, *subject))
    return decisions
