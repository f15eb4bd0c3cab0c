"""Gives a handout its page codes, and records where its boxes are."""

from collections.abc import Iterator

from dashpot.documents.stamps import Size, Stamp, Stamped, Stamper, stamped
from dashpot.generator.papers.areas import NAME_FIELDS, OPEN_BELOW, PRINTED_IN
from dashpot.generator.papers.job import WrittenPaper
from dashpot.record.paths import handout_place
from dashpot.record.printed import MOST_PAGES, Box, Layout, PageCode, copy_code, numbered

BESIDE = 10  # millimetres: working strays into the margins
FOOT = 25  # millimetres at the bottom of a page, which hold its footer and codes


def add_codes(written: WrittenPaper) -> None:
    """Stamp the paper's handout, which has just been typeset."""
    path = handout_place(written.to.paper).pdf
    number, digest = numbered(written.files[path], is_shared=bool(written.to.version))
    handout = stamped(written.files[path], number, stamper(number))
    if len(handout.pages) > MOST_PAGES:
        written.warn([f"A handout of more than {MOST_PAGES} pages gets no codes for scanning."])
        return
    boxes = list(_boxes(handout))
    if absent := sorted(written.answers.keys() - {b.label for b in boxes if b.kind == "answer"}):
        written.warn([f"The template gives part {absent[0]} no box to crop from a scan."])
    layout = Layout(number, written.to.paper, digest, handout.pages, tuple(boxes))
    written.files |= {path: handout.data, layout.file: layout.encode()}


def stamper(number: str, copy: int = 0) -> Stamper:
    """What stamps one copy of a layout."""

    def stamp(page: int, size: Size) -> Stamp:
        codes = [PageCode(copy_code(number, copy), page, corner) for corner in range(4)]
        return Stamp(tuple((c.text, c.place(size)) for c in codes), f"Copy {copy}" if copy else "")

    return stamp


def _boxes(handout: Stamped) -> Iterator[Box]:
    places = sorted(handout.places, key=lambda place: (place.page, place.rectangle[1]))
    last_on = {place.page: place for place in places}
    for place in places:
        if place.is_field:
            kind, label = ("name", "") if place.name in NAME_FIELDS else ("answer", place.name)
            yield Box(kind, label, place.page, place.rectangle)
            continue
        kind, label, trait = place.name.split(":")
        left, top, right, bottom = place.rectangle
        if kind == "working":
            left, right = round(left - BESIDE, 1), round(right + BESIDE, 1)
        if trait == OPEN_BELOW and place is last_on[place.page]:
            bottom = max(bottom, round(handout.pages[place.page - 1][1] - FOOT, 1))
        yield Box(kind, label, place.page, (left, top, right, bottom), trait == PRINTED_IN)
