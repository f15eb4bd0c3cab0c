"""The rubric as a marking key prints it. Its items and their keys are those of the marking page."""

import re
from collections.abc import Iterator
from functools import lru_cache

from dashpot.documents.plain import SHORT_PIECE, as_listing, with_code
from dashpot.documents.tree import Block, Equations, Heading, Paragraph, Plain, Question
from dashpot.generator.papers.drafting import Draft
from dashpot.generator.papers.points import show_points
from dashpot.grader.credit import Policy
from dashpot.grader.rubric import Item, rubric
from dashpot.notation.printers.display import changed_entries, latex_lines
from dashpot.problems.variant import Blocks
from dashpot.record.run import IssuedPart, Paper
from dashpot.record.store import PARTS_KEPT

HOW_TO_USE = Paragraph(
    "Each item is a typical mistake, with the points that it earns and loses. For several "
    "mistakes, add up the losses. A mistake is repeated if it lost points in an earlier part of "
    "the problem. After the arrow is the answer that it leads to, or what differs in that answer."
)


class PrintedRubric:
    """Sets out the rubrics of one job's papers."""

    def __init__(self, policy: Policy) -> None:
        self.policy = policy
        self._items = lru_cache(PARTS_KEPT)(rubric)  # most keys are on every paper

    def blocks(self, draft: Draft, paper: Paper) -> list[Block]:
        blocks = list(self._parts(draft, paper))
        return [Heading("Rubric"), HOW_TO_USE, *blocks] if blocks else []

    def _parts(self, draft: Draft, paper: Paper) -> Iterator[Block]:
        drawn = {each.label: each.part.drawn() for each in draft.parts}
        for problem in paper.problems:
            earlier: set[str] = set()
            for part in problem.parts:
                items = self._items(part.key, self.policy)
                if items or drawn[part.label]:
                    name = Plain(re.sub("[_.]", " ", part.name))
                    yield Heading(name, 2, part.label, show_points(part.points))
                yield from drawn[part.label]
                for item in items:
                    worth = self._worth(item, part.points, item.id in earlier)
                    yield Question(item.shortcut, worth, _cause_and_answer(item, part))
                earlier |= {item.id for item in items}

    def _worth(self, item: Item, points: float, may_repeat: bool) -> str:
        def lost(credit: float) -> str:
            return f"{round(points - round(credit * points, 2), 2):g}"

        worth = f"earns {round(item.credit * points, 2):g}, loses {lost(item.credit)}"
        if may_repeat and item.can_follow and self.policy.follow_through > item.credit:
            worth += f", or {lost(self.policy.follow_through)} if repeated"
        return worth


def _cause_and_answer(item: Item, part: IssuedPart) -> Blocks:
    cause = with_code(item.cause)
    if not item.shown:
        return (Paragraph(cause),)
    text = changed_entries(item.shown, part.key.text)
    lines = latex_lines(text)
    # On a line of its own, a long formula is not split.
    start = "~" if len(text) <= SHORT_PIECE or "[[" in text else r"~\newline"
    arrow = rf"{start} $\rightarrow$ " + "any form of " * item.is_model
    lead: tuple[str | Plain, ...] = (*cause, arrow)
    if "[[" in text and lines:
        return Paragraph(lead), Equations((r",\quad ".join(x for line in lines for x in line),))
    if lines:
        maths = "; ".join(", ".join(f"${piece}$" for piece in line) for line in lines)
        return (Paragraph((*lead, maths)),)
    if "\n" in text:
        return Paragraph(lead), as_listing(text)
    return (Paragraph((*lead, Plain(text, code=True))),)
