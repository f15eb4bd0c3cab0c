"""A marker at the desk, without a browser; and scans whose pages are made by hand."""

import re
from dataclasses import replace
from html import unescape

from dashpot.classroom.decisions.context import DecisionContext
from dashpot.classroom.desk.desk import Desk
from dashpot.classroom.intake.hand_in import HandIn, Received, Sheet
from dashpot.classroom.intake.kept import KEPT_FILE, encode_received, read_received
from dashpot.classroom.paper.pages import Crop, Page
from tests.classroom.course import grade


class Marker:
    def __init__(self, run, name="first"):
        self.desk = Desk(DecisionContext(run, marker=name), "token")
        self.desk.regrader.stop()
        self.at = {"section": "", "id": ""}
        self.tries("show")

    def tries(self, action, **fields):
        """The refusal, if there is one."""
        answer = self.desk.answer({**self.at, "do": action, "fields": fields})
        self.at |= {name: answer[name] for name in ("section", "id", "stamp")}
        self.html = answer["card"]
        return answer.get("refusal", "")

    def does(self, action, **fields):
        assert self.tries(action, **fields) == ""
        return self

    def opens(self, section, id=""):
        return self.does("section", to=f"{section}/{id}".rstrip("/"))

    @property
    def sees(self):
        return " ".join(unescape(re.sub("<[^>]*>", " ", self.html)).split())

    def waiting(self):
        """The students on each open card of a part."""
        cards = self.desk._latest.in_order
        open_parts = (card for card in cards if card.is_open and card.kind == "part")
        return [(card.section, *(each.id for each, _ in card.members)) for card in open_parts]


def scan_in(run, written, name="scan"):
    """Grade one page for each student. `written` tells, by student and label, if a box has ink."""
    pages = []
    for student, boxes in written.items():
        id = f"{name}-{student}"
        crops = tuple(Crop("answer", x, f"paper/{id}-{x}.jpg", ink) for x, ink in boxes.items())
        page = Page(id, len(pages) + 1, f"paper/{id}.jpg", student, 1, True, crops)
        pages.append(replace(page, paper=student))
    grade(run)
    before = read_received(run / "graded", "ps3") or Received()
    scan = HandIn(f"{name}.pdf", name, sheet=Sheet(()), pages=tuple(pages), holds="pages", batch=1)
    layouts = {**before.layouts, **{student: [list(boxes)] for student, boxes in written.items()}}
    received = replace(before, hand_ins=(*before.hand_ins, scan), layouts=layouts)
    (run / "graded" / KEPT_FILE).write_bytes(encode_received(received, "ps3"))
    (run / "graded/paper").mkdir(exist_ok=True)
    for picture in (each.picture for page in pages for each in (page, *page.crops)):
        (run / "graded" / picture).write_bytes(jpeg())
    return grade(run)


def jpeg(shade=200):
    from PIL import Image

    from benchmarks.scans.degrading import as_jpeg

    return as_jpeg(Image.new("L", (400, 300), shade))
