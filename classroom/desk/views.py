"""Writes each card as HTML."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain, repeat
from typing import Any
from urllib.parse import quote

from markupsafe import Markup

from dashpot.classroom.desk.cards import TITLES, Card, Cards, leftovers_of
from dashpot.classroom.desk.live import LiveGrades
from dashpot.classroom.desk.remarking import given_before
from dashpot.classroom.reports.pages import counted, environment
from dashpot.classroom.reports.questions import shown_parts
from dashpot.classroom.reports.typesetting import typeset_blocks
from dashpot.classroom.scoring.items import FOLLOWS, Rubric, graders_item
from dashpot.classroom.scoring.marks import mistakes_in
from dashpot.classroom.scoring.results import PartResult, StudentResult, shown
from dashpot.documents.html import STYLE, to_html
from dashpot.documents.tree import Figure
from dashpot.grader.kinds.table import kind_of
from dashpot.grader.rubric import SHORTCUTS, Item
from dashpot.notation.printers.display import changed_entries

OWN_SHORTCUTS = "zyxqo"
TEXTS_KEPT = 4096


@dataclass(frozen=True)
class Row:
    """An item of the rubric, as it stands for one student."""

    item: Item
    off: float  # points, for anyone
    charged: float  # and for this student, who may have lost them in an earlier part
    is_given: bool
    holders: int


class Views:
    def __init__(self, live: LiveGrades, token: str) -> None:
        self.live, self.templates = live, environment()
        self.typeset = lru_cache(TEXTS_KEPT)(lambda text: Markup(to_html(typeset_blocks(text))))
        self.templates.filters |= {
            "typeset": self.typeset,
            "changed_entries": changed_entries,
            "blocks": lambda blocks: Markup(to_html(blocks)),
            "address": lambda picture: f"/{quote(picture)}?token={token}",
        }

    def page(self, nonce: str) -> str:
        return self._render("page", nonce=nonce, style=Markup(STYLE), marker=self.live.marker)

    def sections(self, cards: Cards, section: str) -> str:
        tabs = [(name, TITLES.get(name, name), count) for name, count in cards.waiting().items()]
        return self._render("sections", tabs=tabs, current=section)

    def card(self, cards: Cards, card: Card) -> str:
        others = [each for each in cards.in_order if each.section == card.section]
        values = getattr(self, f"_{card.kind}")(card)
        captions = map(self._caption, others)
        listed = list(zip(others, captions, strict=True))
        return self._render(
            card.kind, card=card, listed=listed, by_student=cards.by_student, **values
        )

    def _render(self, name: str, **values: object) -> str:
        template = self.templates.get_template(f"desk/{name}.html.j2")
        return template.render(values, run=self.live.stored.run, results=self.live.results)

    def _caption(self, card: Card) -> str:
        if card.kind == "part":
            student, part = card.members[0]
            more = f" and {len(card.members) - 1} more" if card.members[1:] else ""
            score = "" if card.is_open else f": {shown(part.score)}"
            return f"{student.name or student.id}{more}{score}"
        if card.kind == "empty":
            return f"Set {card.id}"
        if card.account:
            return getattr(card.account, "caption", "") or getattr(card.account, "where", "")
        return (self.live.results[card.id].name or card.id) if card.id else "All"

    def _part(self, card: Card) -> dict[str, Any]:
        student, part = card.members[0]
        rubric = self.live.rubric(student, part)
        paper = self.live.stored.paper(student.paper)
        asked = shown_parts(self.live.stored, student.paper).get(part.label)
        is_as_issued = asked and asked.answer and paper.parts[part.label].key.text == part.key
        general, rows = (
            list(self._rows(student, part, rubric, items))
            for items in (rubric.general(), own_and_typical(rubric))
        )
        is_first = next(x for x in student.parts if x.problem == part.problem) is part
        again = given_before(self.live, student, part)
        return {
            "student": student,
            "part": part,
            "title": next(each.title for each in paper.problems if each.ref == part.problem),
            "asked": asked,
            "figures": [x for x in asked.statement if isinstance(x, Figure)] if asked else [],
            "key": Markup(to_html(asked.answer))
            if asked and is_as_issued
            else self.typeset(part.key),
            "general": [row for row in general if not (is_first and row.item.id == FOLLOWS)],
            "rows": rows,
            "kept": again[0].value * part.points
            if again
            else part.score
            if part.needs_a_look
            else None,
            "can_transcribe": not kind_of(rubric.key).is_manual
            and not (card.members[1:] and part.fault),
            "unread": [x for x in self.live.jobs[student.id].attempt.doubtful if not x.is_earlier],
        }

    def _rows(
        self, student: StudentResult, part: PartResult, rubric: Rubric, items: tuple[Item, ...]
    ) -> Iterator[Row]:
        earlier = student.parts[: student.parts.index(part)]
        charged = mistakes_in(each for each in earlier if each.problem == part.problem)
        given = {*(each.id for each in part.items), *graders_item(part, rubric)}
        holders = self.live.holders(part.problem, part.name)
        for item in items:
            off = [(1 - x.credit) * part.points for x in (item, rubric.applied(item, charged))]
            yield Row(item, off[0], off[1], item.id in given, len(holders[item.id]))

    def _empty(self, card: Card) -> dict[str, Any]:
        return {}

    def _names(self, card: Card) -> dict[str, Any]:
        return {"taken": {each.student for each in self.live.work.copies}}

    def _pages(self, card: Card) -> dict[str, Any]:
        pages = self.live.work.pages
        missing = [each for each in pages if each.status == "missing"]
        return {"taken": (), "counts": Counter(x.status for x in pages), "missing": missing}

    def _left(self, card: Card) -> dict[str, Any]:
        student = self.live.results[card.id]
        return {"student": student, "leftovers": leftovers_of(student)}

    def _totals(self, card: Card) -> dict[str, Any]:
        students = self.live.students
        left = [each for student in students for each in student.leftovers]
        return {
            "students": students,
            "standing": standing(students),
            "can_accept": any(x.is_open and x.can_be_accepted and x.kind != "loose" for x in left),
            "can_unaccept": any(each.settled.startswith("accepted") for each in left),
        }


def own_and_typical(rubric: Rubric) -> tuple[Item, ...]:
    """Markers' own items take the keys that are kept for them, and then any that are free."""
    typical = tuple(rubric.typical())
    free = [key for key in reversed(SHORTCUTS) if all(key != each.shortcut for each in typical)]
    keys = zip(rubric.own(), chain(OWN_SHORTCUTS, free, repeat("")), strict=False)
    return (*(replace(each, shortcut=key) for each, key in keys if each), *typical)


def standing(students: list[StudentResult]) -> str:
    final = sum(each.final for each in students)
    return f"{final:,} of {counted(len(students), 'total')} {'is' if final == 1 else 'are'} final."
