"""The rubric as markers have it: a part's typical mistakes, their own items, and each's worth."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace

from dashpot.classroom.scoring.results import AppliedItem, PartResult
from dashpot.grader.credit import Policy
from dashpot.grader.key import Key
from dashpot.grader.rubric import MISSING_UNIT, Item, item_of, rubric
from dashpot.record.decisions import Decisions

RIGHT, WRONG, BLANK, FOLLOWS = "right", "wrong", "blank", "follows"
ALONE = (RIGHT, WRONG, BLANK)  # each is a whole verdict, and takes no other item beside it
OWN = "own:"  # begins the id of a marker's own item


@dataclass(frozen=True)
class Rubric:
    """That of one part, on one paper."""

    problem: str
    part: str
    key: Key
    policy: Policy
    decisions: Decisions

    def general(self) -> tuple[Item, ...]:
        follows = "Follows from an earlier wrong answer."
        return (
            Item(RIGHT, "Right.", 1, shortcut="r"),
            Item(WRONG, "Wrong.", 0, shortcut="0"),
            Item(BLANK, "Nothing is written.", 0, shortcut="b"),
            Item(FOLLOWS, follows, self.policy.follow_through, hint=follows, shortcut="f"),
        )

    def own(self) -> list[Item | None]:
        """In the order of their making. None holds a removed one's place, so that no key moves."""
        prefix = ("item", "", self.problem, self.part)
        ids = [each[4] for each in self.decisions.by_subject if each[:4] == prefix]
        return [self.find(id) for id in sorted(ids) if id.startswith(OWN)]

    def typical(self) -> Iterator[Item]:
        return map(self._priced, rubric(self.key, self.policy))

    def find(self, id: str) -> Item | None:
        if id.startswith(OWN):
            made = self.decisions.find("item", "", self.problem, self.part, id)
            return Item(id, made.text, made.value, hint=made.text) if made else None
        general = next((each for each in self.general() if each.id == id), None)
        item = general or item_of(self.key, self.policy, id)
        return item and self._priced(item)

    def applied(self, item: Item, charged: Collection[str]) -> AppliedItem:
        """`charged` are the mistakes that cost points in the problem's earlier parts."""
        follows = item.can_follow and item.id in charged and self.policy.follow_through > 0
        credit = max(item.credit, self.policy.follow_through) if follows else item.credit
        is_own = item.id.startswith(OWN)
        return AppliedItem(
            item.id, item.cause, item.hint, credit, is_own, follows or item.id == FOLLOWS
        )

    def _priced(self, item: Item) -> Item:
        worth = self.decisions.find("item", "", self.problem, self.part, item.id)
        return replace(item, credit=worth.value) if worth else item


def is_deduction(id: str) -> bool:
    """Whether an item comes off the score as it stands. The others say what the answer is."""
    return id == MISSING_UNIT or id.startswith(OWN)


def graders_item(part: PartResult, rubric: Rubric) -> list[str]:
    """The item that the grader found in a typed or transcribed answer, if its verdict stands."""
    stands = (part.transcribed or not part.decided) and not part.follow_through
    return [part.mistake] if stands and part.mistake and rubric.find(part.mistake) else []


def credit_of(items: Iterable[AppliedItem], base: float) -> float:
    """What each item takes off adds up, but no score is below zero."""
    return max(0.0, base - sum(1 - each.credit for each in items))
