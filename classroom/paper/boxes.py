"""Gathers what a student's pages hold for each part."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from dashpot.classroom.intake.attempts import gather_answers
from dashpot.classroom.paper.pages import Crop, Page
from dashpot.classroom.paper.placing import Entry, caption
from dashpot.classroom.paper.work import PartOnPaper
from dashpot.record.run import IssuedPart

Box = tuple[Crop, Page]


def written_in(pages: Iterable[Page]) -> set[str]:
    """The labels of the parts that have writing, and "" if spare room has."""
    return {c.label for page in pages for c in page.crops if c.is_written and c.kind != "name"}


def boxes_by_label(
    entries: Iterable[Entry], parts: Mapping[str, IssuedPart]
) -> dict[str, list[Box]]:
    boxes: dict[str, list[Box]] = defaultdict(list)
    for entry in entries:
        hand_in = entry.upload.match.hand_in
        # What was typed into a PDF's own field shows in its picture, and is not handwriting.
        answers = {} if hand_in.is_scan else gather_answers([hand_in], parts)
        typed = {
            label for label, each in answers.items() if not (each.doubt or parts[label].manual)
        }
        for crop in entry.page.crops:
            if crop.kind != "answer" or crop.label not in typed:
                boxes[crop.label].append((crop, entry.page))
    return boxes


def part_on_paper(
    boxes: Sequence[Box], rivals: Sequence[Box], paper: str, doubt: str
) -> PartOnPaper:
    """`rivals` are the part's boxes on scans that differ, and `paper` is the one to be graded."""
    answers = [box for box in boxes if box[0].kind == "answer"]
    working = [crop.picture for crop, _ in boxes if crop.kind == "working" and crop.is_written]
    others = [crop.picture for crop, _ in rivals if crop.is_written]
    if not answers:
        return PartOnPaper(working=tuple(working), others=tuple(others), doubt=doubt)
    (crop, page), *more = [box for box in answers if box[0].is_written] or answers[:1]
    working += [each.picture for each, on in more if on.code == page.code]
    others += [each.picture for each, on in more if on.code != page.code]
    if page.paper != paper:
        doubt = f"This is written on {caption(page)}, whose key may differ."
    elif others and not doubt:
        doubt = "This part is also written in on another scan or copy."
    facts = (crop.picture, crop.is_written, page.picture)
    return PartOnPaper(*facts, tuple(working), tuple(others), doubt)
