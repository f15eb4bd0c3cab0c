"""Makes a new mark from an old one: with an item more or less, or the same again."""

from dataclasses import replace

from dashpot.classroom.desk.live import LiveGrades
from dashpot.classroom.scoring.items import ALONE, RIGHT, graders_item, is_deduction
from dashpot.classroom.scoring.marks import is_replaced, judgement
from dashpot.classroom.scoring.results import NOTHING, PartResult, StudentResult
from dashpot.record.decisions import Decision


def as_it_stands(live: LiveGrades, student: StudentResult, part: PartResult) -> Decision:
    """The part's score as a mark that items can be taken off. An unmarked part has full credit."""
    marks, mark = live.marks(student), judgement("mark", 0, student.id, part)
    old = marks.find("mark", part) if part.decided and not marks.find("override", part) else None
    if old and old.items and old.items[0] in ALONE:
        return replace(mark, base=None if old.items[0] == RIGHT else 0)
    if old and (old.items or old.text):
        return replace(mark, items=old.items, base=old.base, text=old.text)
    # The rubric reads the student's paper, which is slow for a large group.
    if part.mistake and (found := graders_item(part, live.rubric(student, part))):
        return replace(mark, items=tuple(found))
    is_judged = part.decided or part.status in ("correct", "incorrect")
    return replace(mark, base=share_of(part) if is_judged else None)


def with_item(mark: Decision, id: str) -> Decision:
    """A deduction leaves the transcription or the score. Any other item takes its place."""
    if id in ALONE:
        return replace(mark, items=(id,), base=None, text="")
    mark = replace(mark, items=tuple(dict.fromkeys((*mark.items, id))))
    return mark if is_deduction(id) else replace(mark, base=None, text="")


def without_item(mark: Decision, id: str) -> Decision:
    """With nothing left, the mark is withdrawn."""
    mark = replace(mark, items=tuple(each for each in mark.items if each != id))
    return mark if mark.items or mark.text else replace(mark, value=mark.base, base=None)


def given_before(live: LiveGrades, student: StudentResult, part: PartResult) -> list[Decision]:
    """The last mark that this work had, with its comment, as they would be given again.

    It may have lapsed, or been cleared, or been given while the paper was thought another's.
    """

    def is_of_this_work(old: Decision) -> bool:
        seen = old.seen or ()
        if part.crop in seen:
            return True
        was_missing = NOTHING in seen and NOTHING not in part.seen and not old.value
        return old.student == student.id and not (was_missing or is_replaced(old, part))

    past = [] if part.decided else list(filter(is_of_this_work, live.history(part)))
    old = next((x for x in reversed(past) if x.kind == "mark" and x.value is not None), None)
    if old is None:
        return []
    mark = judgement("mark", old.value, student.id, part)
    mark = replace(mark, items=old.items, base=old.base, text=old.text)
    if not (tried := live.tried([mark])[0]).decided:
        return []
    comments = [x for x in past if x.kind == "comment" and x.seen == old.seen][-1:]
    return [
        replace(mark, value=share_of(tried)),
        *(judgement("comment", x.value, student.id, part) for x in comments if not part.comment),
    ]


def share_of(part: PartResult) -> float:
    return (part.score or 0) / part.points if part.points else 1
