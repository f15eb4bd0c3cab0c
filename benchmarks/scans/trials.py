"""One trial: a printed page is written on, degraded and read, and the result is checked."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from random import Random
from time import process_time

import numpy as np
import pypdfium2
import zxingcpp
from PIL import Image

from benchmarks.scans.degrading import as_pdf, copier, phone
from benchmarks.scans.sheets import Sheet, sheet_of
from dashpot.classroom.paper.pages import Page
from dashpot.classroom.paper.scanning.files import load_page
from dashpot.classroom.paper.scanning.geometry import corners_of, mapped
from dashpot.classroom.paper.scanning.locating import locate
from dashpot.classroom.paper.scanning.reading import CLOSER_LOOK, FIRST_LOOK, read_page

ANSWERS = ("", "", "1", "7", "-44.9 s", "x = 0.25 m")  # the empty ones are scribbles


@dataclass(frozen=True)
class Trial:
    device: str
    is_placed: bool
    is_misplaced: bool
    seconds: float
    picture_bytes: int
    crop_error: float  # millimetres, at the worst corner of any box
    boxes: tuple[tuple[str, bool], ...]  # what each holds, and whether it was called written
    scan: bytes


def trials(runs: list[Path], count: int, seed: int, harshness: float = 1) -> Iterator[Trial]:
    """Pages are drawn from each run's class.pdf."""
    for index in range(count):
        rng, run = Random(f"{seed} {index}"), runs[index % len(runs)]
        sheet = drawn(run, rng)
        contents = written(sheet, rng)
        device = rng.choice((copier, phone))
        image = device(sheet.image, rng, harshness)
        if image.mode == "1":
            contents = [each.replace("pencil", "pencil, 1-bit") for each in contents]
        scan, start = as_pdf([image]), process_time()
        read = read_page(scan, 1, run)
        seconds = process_time() - start
        is_placed = [_is_of(page, sheet) and page.is_aligned for page in read.pages] == [True]
        crops = read.pages[0].crops if is_placed else ()
        yield Trial(
            device.__name__,
            is_placed,
            any(page.code and not _is_of(page, sheet) for page in read.pages),
            seconds,
            sum(map(len, read.pictures.values())),
            _crop_error(sheet, image, scan, run) if crops else 0,
            tuple(zip(contents, (crop.is_written for crop in crops), strict=False)),
            scan,
        )


def drawn(run: Path, rng: Random) -> Sheet:
    with closing(pypdfium2.PdfDocument(run / "class.pdf")) as pdf:
        return sheet_of(pdf[rng.randrange(len(pdf))], run, rng.choice((150, 200, 200, 300)))


def written(sheet: Sheet, rng: Random) -> list[str]:
    """Write in about half of the boxes, and say what each box holds."""
    contents = []
    for box in sheet.boxes:
        holds = rng.choice(("nothing", "nothing", "nothing", "pen", "pen", "faint pencil"))
        if holds != "nothing":
            sheet.fill(box, rng.choice(ANSWERS), pencil=holds != "pen", seed=rng.random())
        contents.append("a printed figure" if box.is_printed_in else holds)
    return contents


def plain_reading(scan: bytes) -> bool:
    """The baseline: whether the two libraries, used as they come, find three codes at 300 dpi."""
    with closing(pypdfium2.PdfDocument(scan)) as pdf:
        return len(zxingcpp.read_barcodes(pdf[0].render(scale=300 / 72).to_pil())) >= 3


def _is_of(page: Page, sheet: Sheet) -> bool:
    truth = (sheet.code, sheet.number, sheet.paper, sheet.copy)
    return (page.code, page.number, page.paper, page.copy) == truth


def _crop_error(sheet: Sheet, image: Image.Image, scan: bytes, run: Path) -> float:
    corners = np.vstack([corners_of(box.rectangle) for box in sheet.boxes])
    truth = image.info["moved"](corners * sheet.scale)
    for side in (FIRST_LOOK, CLOSER_LOOK):
        grey = load_page(scan, 1, side, "L")
        sightings = locate(grey, run, sharpen=side == CLOSER_LOOK)
        for matrix in (each.matrix for each in sightings if each.matrix is not None):
            found = mapped(np.linalg.inv(matrix), truth * np.divide(grey.size, image.size))
            return float(np.hypot(*(found - corners).T).max())
    raise AssertionError("a page that was placed is found again")
