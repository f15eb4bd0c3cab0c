"""Gives a handout its page codes, and records where its boxes are."""

from dashpot.documents.stamps import Place, Size, Stamp, Stamper, stamped
from dashpot.generator.papers.areas import NAME_FIELDS, parse_area
from dashpot.generator.papers.job import WrittenPaper
from dashpot.record.paths import handout_place
from dashpot.record.printed import MOST_PAGES, Box, Layout, PageCode, copy_code, numbered

BESIDE = 10  # millimetres: working strays into the margins


def add_codes(written: WrittenPaper) -> None:
    """Stamp the paper's handout, which has just been typeset."""
    path = handout_place(written.to.paper).pdf
    number, digest = numbered(written.files[path], is_shared=bool(written.to.version))
    handout = stamped(written.files[path], number, stamper(number))
    if len(handout.pages) > MOST_PAGES:
        written.warn([f"A handout of more than {MOST_PAGES} pages gets no codes for scanning."])
        return
    boxes = sorted(map(_box, handout.places), key=lambda box: (box.page, box.rectangle[1]))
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


def _box(place: Place) -> Box:
    if place.is_field:
        kind, label = ("name", "") if place.name in NAME_FIELDS else ("answer", place.name)
        return Box(kind, label, place.page, place.rectangle)
    kind, label, is_printed_in = parse_area(place.name)
    left, top, right, bottom = place.rectangle
    if kind == "working":
        left, right = round(left - BESIDE, 1), round(right + BESIDE, 1)
    return Box(kind, label, place.page, (left, top, right, bottom), is_printed_in)
