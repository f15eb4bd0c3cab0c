"""The cards of the marking page, in the order in which a marker meets them."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

from dashpot.classroom.desk.live import OF_MARKERS, LiveGrades
from dashpot.classroom.intake.attempts import squeezed
from dashpot.classroom.paper.accounts import CopyAccount, PageAccount
from dashpot.classroom.scoring.leftovers import Leftover
from dashpot.classroom.scoring.results import NOTHING, READING, PartResult, StudentResult
from dashpot.classroom.scoring.reuse import digest
from dashpot.notation.finding.text.english import ELSEWHERE, says

TITLES = {
    "names": "Names",
    "pages": "Pages",
    "empty": "Empty boxes",
    "left": "Left over",
    "totals": "Totals",
}  # every other section is a part's label
BOXES_AT_ONCE = 9  # each has a digit
POINTER = 40  # characters: a shorter answer to a part marked by hand may be only "see my drawing"

Member = tuple[StudentResult, PartResult]


@dataclass(slots=True)
class Card:
    section: str
    id: str
    is_open: bool = False
    members: list[Member] = field(default_factory=list)  # the answers that one decision settles
    account: PageAccount | CopyAccount | None = None

    @property
    def kind(self) -> str:
        return self.section if self.section in TITLES else "part"

    def is_at(self, section: str, id: str) -> bool:
        """A group of answers is found by any of its students, since groups change."""
        is_member = self.kind == "part" and any(each.id == id for each, _ in self.members)
        return self.section == section and (self.id == id or is_member)


Sorted = tuple[Card, Hashable]  # an answer's own card, and what its group shares


class Cards:
    """All the cards, as the grades now are. By student, no answers are grouped."""

    def __init__(self, live: LiveGrades, by_student: bool, earlier: "Cards | None") -> None:
        self.live, self.by_student = live, by_student
        self.students, self.changes = live.students, live.changes
        # One decision changes one student, so the others are not gone through again.
        known = earlier.sorted if earlier else {}
        self.sorted: dict[str, tuple[StudentResult, list[Sorted]]] = {}
        for each in self.students:
            is_known = each.id in known and known[each.id][0] is each
            self.sorted[each.id] = known[each.id] if is_known else (each, sorted_parts(each))

    @cached_property
    def in_order(self) -> list[Card]:
        work, placed = self.live.work, self.live.decisions
        pages = [
            Card("pages", each.id, each.is_open, account=each)
            for each in work.pages
            if each.id and (each.status != "placed" or placed.find("page", about=each.id))
        ]
        return [
            *(Card("names", each.id, each.is_open, account=each) for each in work.copies),
            *([Card("pages", "")] if work.pages else ()),
            *pages,
            *self._empty_boxes(),
            *self._parts(),
            *(
                Card("left", student.id, any(each.is_open for each in left))
                for student in self.students
                if (left := leftovers_of(student))
            ),
            Card("totals", ""),
        ]

    def index(self, section: str, id: str) -> int | None:
        cards = enumerate(self.in_order)
        return next((n for n, x in cards if x.section == section and x.is_at(section, id)), None)

    def next_open(self, after: int = -1) -> Card:
        """The first that waits, going round. With none left, the totals."""
        others = (*self.in_order[after + 1 :], *self.in_order[: max(after, 0)])
        return next((each for each in others if each.is_open), self.in_order[-1])

    def move(self, place: int | None, how: str, to: str) -> Card:
        """From a place to the next open card, by a step, or to a section or one of its cards."""
        if how == "section":
            section, names_a_card, id = to.partition("/")
            if names_a_card and (found := self.index(section, id)) is not None:
                return self.in_order[found]
            own = [each for each in self.in_order if each.section == section] or self.in_order[-1:]
            student = self.in_order[place or 0].id if self.by_student else None
            same = (each for each in own if each.id == student)
            return next(same, None) or next((each for each in own if each.is_open), own[0])
        if place is None or how == "next":
            return self.next_open(-1 if place is None else place)
        return self.in_order[min(max(place + int(to or 0), 0), len(self.in_order) - 1)]

    def waiting(self) -> dict[str, int]:
        """How many cards are open, by section."""
        counts: dict[str, int] = defaultdict(int)
        for card in self.in_order:
            counts[card.section] += card.is_open
        return counts

    def stamp(self, card: Card) -> str:
        """A hash of what the card shows. A decision brings it, and so replaces nothing unseen."""
        standing = self.live.decisions.by_subject
        if card.account:
            kind = "copy" if card.section == "names" else "page"
            return digest(card.id, card.account.student, standing.get((kind, "", "", "", card.id)))
        if card.section in ("left", "totals"):
            students = (each for each in self.students if card.id in ("", each.id))
            return digest([(s.score, [(x.id, x.is_open) for x in s.leftovers]) for s in students])
        shown = [
            (student.id, part.answer, part.seen, part.key, part.points, standing.get(subject))
            for student, part in card.members
            for kind in OF_MARKERS
            if (subject := (kind, student.id, part.problem, part.name, ""))
        ]
        return digest(shown)

    def _empty_boxes(self) -> Iterator[Card]:
        """Those with nothing else to look at. Confirmed ones stay, so that no card shifts."""
        empty = ((each, part) for each in self.students for part in each.parts if part.is_empty)
        boxes = [(each, part) for each, part in empty if not (part.pictures or part.doubt)]
        for start in range(0, len(boxes), BOXES_AT_ONCE):
            members = boxes[start : start + BOXES_AT_ONCE]
            is_open = any(part.looks_empty and not s.overridden for s, part in members)
            yield Card("empty", str(start // BOXES_AT_ONCE + 1), is_open, members)

    def _parts(self) -> Iterator[Card]:
        answers = [each for _, parts in self.sorted.values() for each in parts]
        if self.by_student:
            yield from (card for card, _ in answers)
            return
        groups: dict[str, dict[Hashable, list[Card]]] = defaultdict(dict)
        # Where most have handed in nothing, the work is on paper that was never scanned.
        is_unscanned = 2 * sum(not each.files for each in self.students) > len(self.students)
        for card, shared in answers:
            part = card.members[0][1]
            is_alone = is_unscanned and part.manual and not part.answer
            groups[card.section].setdefault(card.id if is_alone else shared, []).append(card)
        for first, *others in (group for each in groups.values() for group in each.values()):
            members = [member for each in others for member in each.members]
            yield replace(first, members=first.members + members) if others else first


def sorted_parts(student: StudentResult) -> list[Sorted]:
    waiting = {part.label for part in student.waiting}
    cards = (Card(x.label, student.id, x.label in waiting, [(student, x)]) for x in student.parts)
    return [(each, (likeness(each.members[0][1]) or each.id, each.is_open)) for each in cards]


def likeness(part: PartResult) -> Hashable | None:
    """What the answers of a group share: their fault, or else their key and their text."""
    if part.crop or part.pictures or part.doubt or part.transcribed or is_elsewhere(part):
        return None
    marked = (part.score, part.points, part.basis, part.comment, *(x.id for x in part.items))
    if part.fault and part.fault != READING:
        return (part.fault, part.follow_through, *marked)
    text = part.read_as if part.fault else (part.read_as, squeezed(part.answer))
    # A letter is another option on a paper with another order.
    return (text, part.answer and part.key, part.order, *marked)


def is_elsewhere(part: PartResult) -> bool:
    """Whether the work may be on paper or in another file, and the text says little or nothing."""
    if part.fault or NOTHING in part.unread:
        return False
    if part.manual and len(part.answer) < POINTER:
        return True
    return part.has_unread_files or bool(part.answer and says(ELSEWHERE, part.answer[:2000]))


def leftovers_of(student: StudentResult) -> list[Leftover]:
    """Those that have no other card, while they are open or were settled by accepting them."""
    return [
        each
        for each in student.leftovers
        if not each.is_of_a_part and each.kind != "page"
        if each.is_open or each.settled.startswith("accepted")
    ]
