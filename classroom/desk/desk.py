"""Answers the marking page's requests: moves between cards, and saves what is decided on them."""

from collections.abc import Mapping
from contextlib import nullcontext
from threading import Lock
from typing import Any

from dashpot.classroom.decisions.context import DecisionContext
from dashpot.classroom.desk.actions import Actions
from dashpot.classroom.desk.cards import Card, Cards
from dashpot.classroom.desk.live import LiveGrades
from dashpot.classroom.desk.regrading import Regrader
from dashpot.classroom.desk.views import Views, standing
from dashpot.errors import InputError
from dashpot.record.decisions import deciding

MOVES = ("show", "next", "step", "section", "status")
# Placing a page may reach every total. The next page need not wait for those.
SECONDS_TO_CATCH_UP = {"names": 0.1, "pages": 0.1}
CHANGED = (
    "Not saved: this changed after it was shown to you, by another marker, a regrade or new work. "
    "It is now shown as it stands. Look, and decide again if you disagree."
)


class Desk:
    def __init__(self, context: DecisionContext, token: str) -> None:
        self.regrader = Regrader(context.stored.folder, context.graded)
        self.live = LiveGrades(context, self.regrader.ask)
        self.views = Views(self.live, token)
        if context.is_stale():
            self.regrader.ask()
        self._one_at_a_time = Lock()
        self._latest: Cards | None = None

    def answer(self, request: Mapping[str, Any]) -> dict[str, Any]:
        """Each request names its card. One that decides also brings that card's stamp."""
        action, is_move = request["do"], request["do"] in MOVES
        with self._one_at_a_time, nullcontext() if is_move else deciding(self.live.folder):
            self.live.refresh()
            cards, place = self._cards(request)
            if action == "status":
                stamp = None if place is None else cards.stamp(cards.in_order[place])
                return {"stamp": stamp, **self._status(cards, request["section"])}
            if is_move:
                return self._moved(cards, place, request)
            if place is None or cards.stamp(cards.in_order[place]) != request["stamp"]:
                refusal = CHANGED
            else:
                refusal = self._decide(cards.in_order[place], request)
                cards, place = self._cards(request)
            card = cards.next_open() if place is None else cards.in_order[place]
            return self._shown(request, card, cards) | {"refusal": refusal}

    def finish(self) -> str:
        """Write the grades, and say how they stand."""
        self.regrader.stop()
        with self._one_at_a_time:
            self.live.refresh()
            self.live.catch_up()
            self.regrader.write()
            return f"{self.regrader.status} {standing(self.live.students)}"

    def _cards(self, request: Mapping[str, Any]) -> tuple[Cards, int | None]:
        self.live.catch_up(SECONDS_TO_CATCH_UP.get(request["section"], float("inf")))
        cards, by_student = self._latest, bool(request.get("by_student"))
        if not cards or (cards.changes, cards.by_student) != (self.live.changes, by_student):
            cards = self._latest = Cards(self.live, by_student, cards)
        return cards, cards.index(request["section"], request["id"])

    def _moved(self, cards: Cards, place: int | None, request: Mapping[str, Any]) -> dict[str, Any]:
        card = cards.move(place, request["do"], request["fields"].get("to", ""))
        if card.section not in SECONDS_TO_CATCH_UP and self.live.is_behind:
            self.live.catch_up()
            return self._moved(*self._cards(request), request)
        return self._shown(request, card, cards)

    def _decide(self, card: Card, request: Mapping[str, Any]) -> str:
        try:
            decisions = Actions(self.live, card, request["fields"]).decisions(request["do"])
        except InputError as error:
            return f"Not saved: {error}"
        if decisions:
            self.live.decide(decisions)
        return ""

    def _shown(self, request: Mapping[str, Any], card: Card, cards: Cards) -> dict[str, Any]:
        # A group is still known by the student through whom it was reached.
        id = request["id"] if card.is_at(request["section"], request["id"]) else card.id
        place = {"section": card.section, "id": id, "stamp": cards.stamp(card)}
        return {**place, "card": self.views.card(cards, card), **self._status(cards, card.section)}

    def _status(self, cards: Cards, section: str) -> dict[str, Any]:
        return {"sections": self.views.sections(cards, section), "status": self.regrader.status}
