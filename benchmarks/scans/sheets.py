"""Printed pages as pictures, and a pen to write on them."""

import math
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

import pypdfium2
import zxingcpp
from PIL import Image, ImageDraw, ImageFont

from dashpot.record.printed import Box, parse_code, printed_layout

PEN, PENCIL = 40, 195  # grey levels


@dataclass
class Sheet:
    """One side of a printed sheet."""

    image: Image.Image
    scale: float  # pixels a millimetre
    code: str
    number: int
    paper: str
    copy: int
    boxes: tuple[Box, ...]
    written: set[Box] = field(default_factory=set)

    def write(self, label: str, text: str = "", kind: str = "answer", pencil: bool = False) -> bool:
        """Write in a part's box, or scribble if there is no text. False if it is not here."""
        boxes = [box for box in self.boxes if (box.kind, box.label) == (kind, label)]
        if boxes:
            self.fill(boxes[0], text, pencil)
        return bool(boxes)

    def sign(self, name: str, id: str) -> None:
        """Fill in the name and id boxes. Homework has only the second."""
        boxes = [box for box in self.boxes if box.kind == "name"]
        for box, text in zip(reversed(boxes), (id, name), strict=False):
            self.fill(box, text)

    def fill(self, box: Box, text: str = "", pencil: bool = False, seed: object = "") -> None:
        rng = Random(f"{self.code} {box} {text} {seed}")
        left, top, right, bottom = box.rectangle
        pen, level = ImageDraw.Draw(self.image), PENCIL if pencil else PEN
        x = left + rng.uniform(2, 25 if text else right - left - 40)
        y = top + rng.uniform(1.5, max(1.5, bottom - top - 7 * (1 + text.count("\n"))))
        if text:
            font = ImageFont.load_default(5 * self.scale)
            pen.text((x * self.scale, y * self.scale), text, level, font)
        else:
            for glyph in range(rng.randint(1, 8)):
                points = _squiggle(x + 4.5 * glyph, y, rng)
                stroke = [(across * self.scale, down * self.scale) for across, down in points]
                pen.line(stroke, level, max(1, round(0.35 * self.scale)))
        self.written.add(box)


def _squiggle(x: float, y: float, rng: Random) -> list[tuple[float, float]]:
    """A curve about as large as a handwritten digit."""
    across, down, phase = rng.uniform(2, 9), rng.uniform(3, 8), rng.uniform(0, 6)
    steps = [step / 24 for step in range(25)]
    return [
        (x + 1.5 + 1.5 * math.sin(across * t + phase), y + 2.3 + 2.3 * math.cos(down * t))
        for t in steps
    ]


def printed(pdf: Path, run: Path, dpi: int = 150) -> list[Sheet]:
    """Every page of a handout, or of what `dashpot print` wrote."""
    with closing(pypdfium2.PdfDocument(pdf)) as document:
        return [sheet_of(page, run, dpi) for page in document]


def sheet_of(page: pypdfium2.PdfPage, run: Path, dpi: int) -> Sheet:
    image = page.render(scale=dpi / 72, grayscale=True).to_pil().copy()
    (found,) = zxingcpp.read_barcodes(image.crop((0, 0, dpi, dpi)), zxingcpp.BarcodeFormat.QRCode)
    said = parse_code(found.text)
    layout = printed_layout(run, said.code) if said else None
    if said is None or layout is None:
        raise ValueError(f"{run} did not print the page with the code {found.text}")
    copy, boxes = int(said.code[len(layout.number) :] or 0), layout.boxes_on(said.page)
    return Sheet(image, dpi / 25.4, said.code, said.page, layout.paper, copy, boxes)
