"""Applies what markers decided about a part: its mark or override, and its comment."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from dashpot.classroom.intake.attempts import squeezed
from dashpot.classroom.paper.pages import PICTURES
from dashpot.classroom.scoring.amendments import WORDS
from dashpot.classroom.scoring.items import BLANK, FOLLOWS, Rubric, credit_of
from dashpot.classroom.scoring.overrides import override_score
from dashpot.classroom.scoring.results import NOTHING, PartResult, rounded, shown
from dashpot.grader.verdict import Verdict
from dashpot.record.decisions import Decision, Decisions
from dashpot.record.run import version_paper

OTHER_WORK = "to a different answer"
MORE_WORK = "before more of their work arrived"
OTHER_KEY = "before the key was amended"
JUDGING = ("key", "accept", "rtol", "atol")  # the amendments that change what is right


@dataclass(frozen=True)
class Marks:
    """The decisions on one student's parts."""

    student: str
    decisions: Decisions
    amendments: Sequence[Decision]

    def find(self, kind: str, part: PartResult) -> Decision | None:
        return self.decisions.find(kind, self.student, part.problem, part.name)

    def rivals(self, kind: str, part: PartResult) -> Sequence[Decision]:
        subject = (kind, self.student, part.problem, part.name, "")
        return self.decisions.by_subject[subject] if self.decisions.is_disputed(subject) else ()

    def lapse(self, mark: Decision, part: PartResult) -> str:
        """Why a mark no longer counts, or nothing if it does."""
        if has_changed(mark, part, mark.value):
            return OTHER_WORK if is_replaced(mark, part) else MORE_WORK
        # The grader judges typed text again. Nobody has compared a picture with the new key.
        is_by_eye = not mark.text and (mark.items or part.crop) and mark.items != (BLANK,)
        later = [each for each in self.amendments if amends(each, part, mark)]
        kinds = JUDGING if mark.value < 1 else ("key",)
        return OTHER_KEY if is_by_eye and any(each.kind in kinds for each in later) else ""

    def as_read(self, part: PartResult, rubric: Rubric) -> str:
        """The answer that a mark stands for, so that later parts can follow from it."""
        mark = self.find("mark", part)
        if not mark or self.lapse(mark, part):
            return ""
        if mark.text or part.read_as:
            return mark.text
        items = [each for each in map(rubric.find, mark.items) if each and each.answer]
        return items[0].answer if len(items) == 1 and not items[0].is_model else ""

    def applied(
        self, part: PartResult, rubric: Rubric, earlier: Sequence[PartResult], read: Verdict | None
    ) -> PartResult:
        """`earlier` are the parts before it in its problem, and `read` judges its transcription."""
        part = replace(part, comment=self.comment(part))
        if rivals := self.rivals("override", part) or self.rivals("mark", part):
            basis = (*part.basis, dispute_in_words(rivals, self.student, part))
            return replace(part, status="review", score=None, basis=basis)
        if override := self.find("override", part):
            return overridden(part, override)
        if not (mark := self.find("mark", part)):
            return part
        if why := self.lapse(mark, part):
            return lapsed(part, mark, why)
        if FOLLOWS in mark.items and all(
            x.score == x.points and not x.follow_through for x in earlier
        ):
            return lapsed(part, mark, "for following from a wrong answer, but none is now wrong")
        marked, credit = part, mark.value
        if mark.text:
            if read is None or read.credit is None or read.status == "invalid":
                part = replace(part, message=read.message) if read else part
                return lapsed(part, mark, "to a transcription that cannot now be graded")
            marked, credit = with_verdict(replace(part, transcribed=mark.text), read), read.credit
        if mark.items:
            if not all(items := [rubric.find(id) for id in mark.items]):
                return lapsed(part, mark, "with an item that the rubric no longer has")
            given = tuple(rubric.applied(each, mistakes_in(earlier)) for each in items if each)
            follows = any(each.follow_through for each in given)
            follows |= marked.follow_through and (bool(mark.text) or mark.base is not None)
            marked = replace(marked, items=given, follow_through=follows)
            credit = credit_of(
                given, credit if mark.text else 1 if mark.base is None else mark.base
            )
        score = credit * part.points
        words = signed(f"marked {shown(score)}", mark)
        if (part.score or 0) > score and any(amends(each, part, mark) for each in self.amendments):
            return replace(part, basis=(*part.basis, f"{words}, before an amendment gave more"))
        is_blank = mark.items == (BLANK,) or (part.looks_empty and not (credit or mark.items))
        return decided(marked, score, words, is_blank and not mark.text)

    def comment(self, part: PartResult) -> str:
        """One that was written with a mark lapses with it. Those of markers who met are joined."""
        mark, standing = self.find("mark", part), self.find("comment", part)
        comments = self.rivals("comment", part) or ([standing] if standing else [])
        credit = mark.value if mark else 1
        return "\n".join(x.value for x in comments if x.value and not has_changed(x, part, credit))

    def with_mark(self, part: PartResult) -> list[Decision]:
        """What goes with a new mark: a comment on earlier work must not come back with it."""
        is_withheld = self.find("comment", part) and not self.comment(part)
        return (
            [Decision("comment", None, self.student, part.problem, part.name)]
            if is_withheld
            else []
        )


def is_replaced(decision: Decision, part: PartResult) -> bool:
    """Whether some of the work that the marker saw is no longer this student's answer."""
    if decision.judged is not None and squeezed(decision.judged) != squeezed(part.answer):
        return True
    gone = set(decision.seen or ()) - set(part.seen)
    return any(each.startswith((f"{PICTURES}/", version_paper(""))) for each in gone)


def has_changed(decision: Decision, part: PartResult, credit: float = 1) -> bool:
    """Whether the work is no longer what the marker saw. More work cannot lower full credit."""
    if decision.seen is None or is_replaced(decision, part):
        return is_replaced(decision, part)
    has_arrived = NOTHING in decision.seen and NOTHING not in part.seen
    is_more = set(part.seen) - {NOTHING, part.version, *decision.seen}
    return (credit < 1 and bool(is_more)) or (not credit and has_arrived)


def judgement(kind: str, value: object, student: str, part: PartResult) -> Decision:
    """A mark or a comment, which holds for the work as it now is."""
    subject = (student, part.problem, part.name)
    return Decision(kind, value, *subject, judged=part.answer, seen=part.seen)


def mistakes_in(parts: Iterable[PartResult]) -> set[str]:
    """The ids of the mistakes that were found in these parts, by a marker or by the grader."""
    found = set()
    for part in parts:
        found |= {each.id for each in part.items}
        if part.transcribed or not part.items:
            found.update(re.split(" and | or ", part.mistake))
    return found


def with_verdict(part: PartResult, verdict: Verdict) -> PartResult:
    return replace(
        part,
        status=verdict.status,
        read_as=verdict.read_as,
        message=verdict.message,
        follow_through=verdict.follow_through,
        hint=verdict.hint,
        witness=verdict.witness,
        mistake=verdict.mistake,
        sampled=verdict.sampled,
        set_aside=verdict.set_aside,
    )


def amends(amendment: Decision, part: PartResult, mark: Decision) -> bool:
    """Whether what counts as right was changed after the marker had judged."""
    is_of_part = (amendment.problem, amendment.part) == (part.problem, part.name)
    return is_of_part and amendment.kind != "points" and amendment.at >= mark.at


def overridden(part: PartResult, override: Decision) -> PartResult:
    score = override_score(override, part.points)
    words = signed(f"overridden to {shown(score)}", override)
    if score != override.value:
        words += f", scaled from {shown(override.value)} of {shown(override.out_of)}"
    if has_changed(override, part):
        words += ", when the answer was a different one"
    return decided(part, score, words)


def lapsed(part: PartResult, mark: Decision, why: str) -> PartResult:
    words = f"{signed('a mark was given', mark)} {why}, and does not count"
    return replace(part, basis=(*part.basis, words))


def decided(part: PartResult, score: float, words: str, is_blank: bool = False) -> PartResult:
    status = "correct" if rounded(score) >= rounded(part.points) else "incorrect"
    status, basis = "blank" if is_blank else status, (*part.basis, words)
    return replace(part, status=status, score=rounded(score), basis=basis, decided=True)


def signed(words: str, decision: Decision) -> str:
    return f"{words} by {decision.by}" + (f" ({decision.reason})" if decision.reason else "")


def dispute_in_words(rivals: Sequence[Decision], student: str, part: PartResult | None) -> str:
    first = rivals[0]

    def side(rival: Decision) -> str:
        if rival.value is None:
            return f"{rival.by} withdrew it"
        if part and first.kind == "mark":
            return f"{rival.by} gave {shown(rival.value * part.points)} of {shown(part.points)}"
        if part and first.kind == "item":
            return f"{rival.by} takes off {shown((1 - rival.value) * part.points)}"
        return f"{rival.by} gave {rival.value if first.kind != 'override' else shown(rival.value)}"

    where = part.label if part else " ".join(filter(None, (first.problem, first.part)))
    subject, sides = f"{first.kind} {where}".strip(), ", ".join(map(side, rivals))
    # An amendment for the whole class would not overrule one for this paper.
    how = f" with --student {student}" if first.student and first.kind in WORDS else ""
    return f"markers disagree on {subject}: {sides}; decide it again{how}"
