"""From the bytes of a scan or a photo to pages and crops."""

import struct
import sys
import zlib
from dataclasses import replace
from io import BytesIO
from random import Random
from unittest import mock

import numpy as np
import pikepdf
import pytest
from PIL import Image, ImageChops, ImageDraw, ImageOps

from benchmarks.scans.degrading import as_jpeg, as_pdf, copier, phone
from benchmarks.scans.sheets import printed
from benchmarks.scans.trials import trials
from dashpot.classroom.paper.scanning.comparing import same_writing
from dashpot.classroom.paper.scanning.files import count_pages
from dashpot.classroom.paper.scanning.reading import read_page
from dashpot.errors import InputError
from tests.commands import assignment_file, dashpot
from tests.documents.reading import box_places, filled_in


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("scans")
    assignment = assignment_file(folder, "hanging-masses", top='mode = "exam"\nversions = 2')
    dashpot("generate", assignment, "--count", 2, "--no-keys", "-o", folder / "run")
    dashpot("print", folder / "run")
    return folder / "run"


@pytest.fixture(scope="module")
def stack(run):
    return printed(run / "class.pdf", run, dpi=130)


@pytest.fixture
def sheets(stack):
    """The page with box 1b, of two copies. The first has writing there, and the second in 1c."""
    pair = [replace(s, image=s.image.copy()) for s in stack if s.number == 2]
    assert pair[0].write("1b", "12.5 m") and pair[1].write("1c")
    return pair


def saved(image, format="PNG", **options):
    output = BytesIO()
    image.save(output, format, **options)
    return output.getvalue()


def pages_in(data, run):
    return read_page(data, 1, run).pages


def written_in(page):
    return [crop.label for crop in page.crops if crop.is_written]


def beside(*images):
    both = Image.new("L", (2 * images[0].width + 90, images[0].height + 60), 90)
    for index, image in enumerate(images):
        both.paste(image, (30 + index * (image.width + 30), 30))
    return both


def test_degraded_pages_are_placed_and_no_writing_is_missed(run):
    done = list(trials([run], 8, seed=1))
    boxes = {box for trial in done for box in trial.boxes}

    assert {trial.device for trial in done} == {"copier", "phone"}
    assert all(trial.is_placed and trial.crop_error < 3 for trial in done)
    assert boxes >= {("pen", True), ("faint pencil", True), ("nothing", False)}
    assert not boxes & {("pen", False), ("faint pencil", False)}


def transparent(image):
    return Image.merge("LA", (Image.new("L", image.size), ImageOps.invert(image)))


FORMS = {
    "sideways": lambda image: as_jpeg(image.rotate(90, expand=True)),
    "at an angle": lambda image: as_jpeg(image.rotate(217, Image.BICUBIC, expand=True)),
    "negative": lambda image: as_jpeg(ImageOps.invert(image)),
    "transparent": lambda image: saved(transparent(image)),
    "16-bit": lambda image: saved(Image.fromarray(np.asarray(image).astype(np.uint16) * 257)),
    "fax": lambda image: saved(image.convert("1", dither=0), "TIFF", compression="group4"),
    "CMYK": lambda image: saved(image.convert("CMYK"), "JPEG"),
    "WebP": lambda image: saved(image, "WEBP", method=0),
    "GIF": lambda image: saved(image, "GIF"),
    "BMP": lambda image: saved(image, "BMP"),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_page_is_read_in_any_form(form, sheets, run):
    (page,) = pages_in(FORMS[form](sheets[0].image), run)

    assert (page.paper, page.copy, page.number) == ("version-A", 1, 2)
    assert written_in(page) == ["1b"]


def test_each_page_of_a_tiff_is_read_from_its_path(sheets, run, tmp_path):
    sheets[0].image.save(path := tmp_path / "a.tif", append_images=[sheets[1].image], save_all=True)

    assert count_pages(path) == 2
    assert written_in(read_page(path, 2, run).pages[0]) == ["1c"]


def test_own_paper_keeps_its_colour_and_is_turned_as_the_phone_says(run):
    note, exif = Image.new("RGB", (800, 600), "white"), Image.Exif()
    ImageDraw.Draw(note).rectangle((100, 100, 300, 110), "red")
    exif[0x112], exif[0x13B] = 6, "Sample One"
    read = read_page(saved(note, "JPEG", exif=exif, comment="Sample One"), 1, run)
    (page,), (data,) = read.pages, read.pictures.values()
    red, green, _ = Image.open(BytesIO(data)).getpixel((495, 200))

    assert not (page.code or page.looks_blank or b"Sample" in data)
    assert red > 200 > 80 > green


def test_what_is_drawn_or_typed_on_a_tablet_is_seen(run):
    data = (run / "handouts/version-A.pdf").read_bytes()
    number, x, y, _, _ = box_places(data)["1b"]
    with pikepdf.open(BytesIO(filled_in(data, {"1c": "3.5 m"}))) as pdf:
        stroke = [x + 20, y + 10, x + 30, y + 30]
        ink = pikepdf.Dictionary(Subtype=pikepdf.Name.Ink, Rect=stroke, InkList=[stroke], C=[0])
        pdf.pages[number - 1].Annots.append(pdf.make_indirect(ink))
        pdf.save(output := BytesIO())
    (page,) = read_page(output.getvalue(), number, run).pages

    assert (page.copy, written_in(page)) == (0, ["1b", "1c"])


@pytest.mark.parametrize("is_photocopy", [False, True])
def test_two_pages_in_one_picture_keep_their_own_crops(is_photocopy, sheets, stack, run):
    if is_photocopy:
        sheets[1] = replace(stack[1], image=stack[1].image.copy())
        sheets[1].write("1c")
    pages = pages_in(as_jpeg(beside(*(sheet.image for sheet in sheets))), run)

    assert sorted((page.copy, written_in(page)) for page in pages) == [
        (1, ["1b"]),
        (1 if is_photocopy else 2, ["1c"]),
    ]
    assert pages[0].id != pages[1].id


def test_a_page_under_another_is_not_cropped(sheets, run):
    under, over = (sheet.image for sheet in sheets)
    pile = Image.new("L", (2 * under.width, under.height + 250), 90)
    pile.paste(under, (20, 20))
    pile.paste(over, (400, 200))

    pages = pages_in(as_jpeg(pile), run)
    assert [(page.copy, page.is_aligned) for page in pages] == [(2, True), (1, False)]


def test_own_paper_beside_a_page_is_kept(sheets, run):
    blank = Image.new("L", sheets[0].image.size, 250)
    assert len(pages_in(as_jpeg(beside(sheets[0].image, blank)), run)) == 1

    ImageDraw.Draw(blank).text((300, 500), "F = m a", 40, font_size=30)
    pages = pages_in(as_jpeg(beside(sheets[0].image, blank)), run)
    assert [page.is_aligned for page in pages] == [True, False]


def test_two_codes_only_suggest_whose_a_page_is(sheets, run):
    image = sheets[0].image
    (page,) = pages_in(as_jpeg(image.crop((0, 0, image.width, image.height // 2))), run)

    assert (page.code, page.is_aligned, page.crops) == (sheets[0].code, False, ())


def test_a_page_of_another_run_is_foreign(sheets, tmp_path):
    (page,) = pages_in(as_jpeg(sheets[0].image), tmp_path)

    assert page.is_foreign and page.picture and not page.is_aligned


def test_a_back_does_not_pass_for_the_front_that_shows_through_it(sheets, run):
    mirrored = ImageOps.mirror(sheets[0].image)
    back = ImageChops.blend(Image.new("L", mirrored.size, 255), mirrored, 0.1)
    (faint,), (strong,) = pages_in(saved(back), run), pages_in(saved(mirrored), run)

    assert faint.looks_blank and not faint.code
    assert not strong.is_aligned and not strong.looks_blank


def test_a_streak_and_a_shadow_are_not_writing(sheets, run):
    scan = sheets[0].image.rotate(1.5, Image.BILINEAR, fillcolor=255)
    shade = Image.new("L", scan.size, 255)
    ImageDraw.Draw(shade).polygon([(0, 0), (900, 0), (200, scan.height), (0, scan.height)], 160)
    ImageDraw.Draw(scan).line((700, 0, 700, scan.height), 70, 2)
    (page,) = pages_in(as_jpeg(ImageChops.multiply(scan, shade)), run)

    assert written_in(page) == ["1b"]


@pytest.mark.parametrize("x", [46, 55, 62])
def test_a_streak_through_two_codes_spoils_neither(x, sheets, run):
    ImageDraw.Draw(sheets[0].image).line((x, 0, x, sheets[0].image.height), 60, 2)

    assert pages_in(as_jpeg(sheets[0].image), run)[0].is_aligned


def test_a_rescan_is_told_from_a_page_with_one_other_digit(stack, run):
    def picture(text, seed):
        image = stack[1].image.copy()
        ImageDraw.Draw(image).text((400, 200), text, 40, font_size=24)
        read = read_page(as_pdf([copier(image, Random(seed), tears=False)]), 1, run)
        return read.pictures[read.pages[0].picture]

    first = picture("12.5", 1)
    assert same_writing(first, picture("12.5", 2))
    assert not same_writing(first, picture("17.5", 2))


def test_a_page_has_the_same_id_in_another_file(sheets, run):
    photos = [phone(sheet.image, Random(4)) for sheet in sheets]
    alone, second = read_page(as_pdf(photos[1:]), 1, run), read_page(as_pdf(photos), 2, run)

    assert alone.pictures == second.pictures


def png_that_claims(width, height):
    small = saved(Image.new("L", (1, 1)))
    header = b"IHDR" + struct.pack(">II", width, height) + small[24:29]
    return small[:12] + header + struct.pack(">I", zlib.crc32(header)) + small[33:]


def edited_pdf(edit=lambda page: None, **options):
    with pikepdf.open(BytesIO(as_pdf([Image.new("L", (85, 110), 255)] * 2))) as pdf:
        edit(pdf.pages[0])
        pdf.save(output := BytesIO(), **options)
    return output.getvalue()


def swell(page):
    page.Resources.XObject.Scan.Width = page.Resources.XObject.Scan.Height = 30_000


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (png_that_claims(9_000, 9_000), "70 million pixels"),
        (png_that_claims(90_000, 90_000), "70 million pixels"),
        (edited_pdf(swell), "70 million pixels"),
        (edited_pdf(lambda page: setattr(page, "mediabox", [0, 0, 14_400, 600])), "4 m long"),
        (as_jpeg(Image.effect_noise((300, 300), 50))[:2000], "damaged"),
        (b"%PDF-1.4 and no more", "damaged"),
        (b"", "damaged"),
    ],
    ids=range(7),
)
def test_a_page_that_cannot_be_read_says_why(data, said, run):
    (page,) = pages_in(data, run)

    assert said in page.fault and not page.picture


def test_one_bad_page_costs_only_itself(run):
    assert read_page(edited_pdf(swell), 2, run).pages[0].looks_blank


def test_a_file_that_is_refused_whole_is_named_with_a_cure():
    with pytest.raises(InputError, match=r"a.pdf: the PDF is locked"):
        count_pages(edited_pdf(encryption=pikepdf.Encryption(user="x", owner="x")), "a.pdf")
    with (
        mock.patch("dashpot.classroom.limits.SCAN_PAGES", 1),
        pytest.raises(InputError, match="parts"),
    ):
        count_pages(edited_pdf())


def test_heic_is_read_if_its_reader_is_installed(run):
    pillow_heif = pytest.importorskip("pillow_heif")
    pillow_heif.from_pillow(Image.new("RGB", (64, 64), "grey")).save(output := BytesIO())

    assert pages_in(output.getvalue(), run)[0].picture
    with mock.patch.dict(sys.modules, pillow_heif=None), pytest.raises(InputError, match="JPEG"):
        count_pages(output.getvalue())
