"""Turns what a marker does on a card into decisions."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from dashpot.classroom.decisions.accepting import acceptances, withdrawals
from dashpot.classroom.decisions.rulings import check_range
from dashpot.classroom.desk.cards import Card, Member
from dashpot.classroom.desk.live import OF_MARKERS, LiveGrades
from dashpot.classroom.desk.remarking import (
    as_it_stands,
    given_before,
    share_of,
    with_item,
    without_item,
)
from dashpot.classroom.scoring.items import ALONE, BLANK, FOLLOWS, OWN
from dashpot.classroom.scoring.marks import judgement
from dashpot.classroom.scoring.results import PartResult, shown
from dashpot.classroom.scoring.reuse import digest
from dashpot.classroom.tables import parse_number
from dashpot.errors import InputError
from dashpot.record.decisions import Decision

ONE_AT_A_TIME = "Press v to mark these students one at a time."


@dataclass(frozen=True)
class Actions:
    live: LiveGrades
    card: Card
    fields: Mapping[str, str]

    def decisions(self, action: str) -> list[Decision]:
        by_kind = {
            "part": (
                *(self.item, self.score, self.transcribe, self.keep, self.comment, self.clear),
                *(self.new_item, self.worth, self.restore_item),
            ),
            "empty": (self.confirm, self.unconfirm),
            "names": (self.owner, self.nobody, self.unplace),
            "pages": (self.owner, self.nobody, self.unplace),
            "left": (self.accept, self.unaccept),
            "totals": (self.accept, self.unaccept),
        }
        return list({each.__name__: each for each in by_kind[self.card.kind]}[action]())

    @property
    def part(self) -> PartResult:
        return self.card.members[0][1]

    def item(self) -> Iterator[Decision]:
        """Give an item, or take it away again."""
        id = self.fields["id"]
        is_given = id not in ALONE and id in [each.id for each in self.part.items]
        if self.part.transcribed and id == self.part.mistake:  # the grader has charged it
            return iter(())
        return self._changed(without_item if is_given else with_item, id)

    def score(self) -> Iterator[Decision]:
        credit = self._share(self.fields["score"])
        for student, part in self.card.members:
            yield from self._marked(judgement("mark", credit, student.id, part), (student, part))

    def transcribe(self) -> Iterator[Decision]:
        if not (text := self.fields["text"].strip()):
            raise InputError("", "nothing is typed", "Type the answer, or press b for a blank one.")
        own = tuple(each.id for each in self.part.items if each.is_own)
        marks = [judgement("mark", 0, student.id, part) for student, part in self.card.members]
        marks = [replace(each, text=text, items=own) for each in marks]
        return self._priced(marks)

    def keep(self) -> Iterator[Decision]:
        """Give the mark that the work had before, or else make the grader's score the mark."""
        for member in self.card.members:
            student, part = member
            if again := given_before(self.live, student, part):
                yield from self._marked(again[0], member)
                yield from again[1:]
            elif part.score is not None and not part.decided:
                yield from self._marked(judgement("mark", share_of(part), student.id, part), member)

    def comment(self) -> Iterator[Decision]:
        for student, part in self.card.members:
            yield judgement("comment", self.fields["comment"].strip() or None, student.id, part)

    def clear(self) -> Iterator[Decision]:
        return self._withdrawn(self.card.members, *OF_MARKERS)

    def new_item(self) -> Iterator[Decision]:
        if not (text := " ".join(self.fields["words"].split())):
            raise InputError("", "the item has no words", "Say what the fault is.")
        own, credit = self.live.rubric(*self.card.members[0]).own(), self._credit_left()
        known = next((x for x in own if x and x.cause.casefold() == text.casefold()), None)
        if known and shown(known.credit * 100) != shown(credit * 100):
            raise InputError("", "this item exists, with another worth", "Press w to change that.")
        # Markers of two copies of the run may each make an item with the same number.
        id = known.id if known else f"{OWN}{len(own):03}-{digest(text)[:8]}"
        if not known:  # it is saved first, since the marks are priced by it
            self.live.decide([self._of_item(id, credit, text)])
        return self._changed(with_item, id)

    def worth(self) -> Iterator[Decision]:
        id, credit = self.fields["id"], self._credit_left()
        if id in ALONE or not (item := self.live.rubric(*self.card.members[0]).find(id)):
            raise InputError("", "this item cannot be changed", "Choose one from the list.")
        words = " ".join(self.fields["words"].split())
        if words and not id.startswith(OWN):
            cure = "Leave them empty, or press n to add an item in your own words."
            raise InputError("", "the words of a typical mistake cannot be changed", cure)
        yield self._of_item(id, credit, (words or item.cause) if id.startswith(OWN) else "")

    def restore_item(self) -> Iterator[Decision]:
        """Give a typical mistake its usual worth again, or remove a marker's own item."""
        id = self.fields["id"]
        if id.startswith(OWN) and (
            held := self.live.holders(self.part.problem, self.part.name)[id]
        ):
            cause = f"this item is still given to {', '.join(held[:8])}"
            raise InputError("", cause, "Take it from them first, or let it take off 0.")
        if self._item(id):
            yield self._of_item(id, None, "")

    def confirm(self) -> Iterator[Decision]:
        for student, part in self.card.members:
            if part.looks_empty:
                mark = replace(judgement("mark", 0, student.id, part), items=(BLANK,))
                yield from self._marked(mark, (student, part))

    def unconfirm(self) -> Iterator[Decision]:
        blank = [(s, part) for s, part in self.card.members if part.status == "blank"]
        return self._withdrawn(blank, "mark")

    def owner(self) -> Iterator[Decision]:
        return self._placed(self.live.class_list.require(self.fields["student"]).id)

    def nobody(self) -> Iterator[Decision]:
        return self._placed("")

    def unplace(self) -> Iterator[Decision]:
        return self._placed(None)

    def accept(self) -> Iterator[Decision]:
        students = [each for each in self.live.students if self.card.id in ("", each.id)]
        for decision, leftover in acceptances(students, self.live.decisions):
            # These have cards of their own, where the pages are shown.
            if not (leftover.is_of_a_part if self.card.id else leftover.kind == "loose"):
                yield decision

    def unaccept(self) -> Iterator[Decision]:
        students = [each for each in self.live.students if self.card.id in ("", each.id)]
        return iter(withdrawals(students, self.live.decisions))

    def _changed(self, change: Callable[[Decision, str], Decision], id: str) -> Iterator[Decision]:
        marks = [change(as_it_stands(self.live, *member), id) for member in self.card.members]
        return self._priced(marks) if marks[0].value is not None else iter(marks)

    def _priced(self, marks: Sequence[Decision]) -> Iterator[Decision]:
        """The marks with the credit that scoring gives them, by which markers are compared."""
        tried = self.live.tried(marks)
        for mark, member, part in zip(marks, self.card.members, tried, strict=True):
            if part.decided:
                yield from self._marked(replace(mark, value=share_of(part)), member)
            elif mark.text:
                raise InputError("", part.message, "Retype it, or give a score.")
            elif FOLLOWS in mark.items:
                raise InputError("", "every earlier part is right", "Correct that mark first.")
            else:
                raise InputError("", f"the paper of {mark.student} has no such item", ONE_AT_A_TIME)

    def _marked(self, mark: Decision, member: Member) -> Iterator[Decision]:
        yield mark
        yield from self._withdrawn([member], "override")  # it would hide the mark
        yield from self.live.marks(member[0]).with_mark(member[1])

    def _withdrawn(self, members: Sequence[Member], *kinds: str) -> Iterator[Decision]:
        for student, part in members:
            marks = self.live.marks(student)
            for kind in kinds:
                if marks.find(kind, part) or marks.rivals(kind, part):
                    yield Decision(kind, None, student.id, part.problem, part.name)

    def _share(self, typed: str) -> float:
        points, number = self.part.points, parse_number(typed)
        if number is None:
            cure = f"Type a number from 0 to {shown(points)}."
            raise InputError("", f"{typed[:20]!r} is not a number of points", cure)
        number = points if shown(number) == shown(points) else number
        check_range(number, "", points)
        return number / points if points else 0

    def _credit_left(self) -> float:
        """The page shows points off with a minus sign, so one may be typed."""
        return 1 - self._share(self.fields["off"].strip().lstrip("-−"))

    def _item(self, id: str) -> Decision | None:
        return self.live.decisions.find("item", "", self.part.problem, self.part.name, id)

    def _of_item(self, id: str, credit: float | None, text: str) -> Decision:
        return Decision("item", credit, "", self.part.problem, self.part.name, id, text=text)

    def _placed(self, student: str | None) -> Iterator[Decision]:
        kind = "copy" if self.card.section == "names" else "page"
        yield Decision(kind, student, about=self.card.id)
