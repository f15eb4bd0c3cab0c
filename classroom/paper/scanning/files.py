"""Opens PDFs and pictures, one page at a time. Limits are checked before anything is decoded."""

import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager
from io import BytesIO
from pathlib import Path

import numpy as np
import pypdfium2
import pypdfium2.raw as pdfium
from PIL import Image, ImageOps

from dashpot.classroom import limits
from dashpot.classroom.paper.pages import HEAD_BYTES, picture_format
from dashpot.errors import InputError, blaming

Source = Path | bytes

AGAIN = "Scan it again, in greyscale at 200 dpi."
LAYERS = 3  # a copier may store a page as this many pictures
NEAR_ENOUGH = 0.85  # a JPEG decodes much faster at half size, even if that is a little small


def count_pages(source: Source, name: str = "") -> int:
    """How many pages a PDF or a picture has. Raises InputError for one that is refused."""
    with blaming(name):
        if size_of(source) > limits.SCAN_BYTES:
            cause = f"it is larger than {limits.megabytes(limits.SCAN_BYTES)}"
            raise InputError("", cause, "Scan the stack in several parts.")
        if kind := picture_format(head_of(source)):
            with _picture(source, kind) as picture:
                count = _count_frames(picture) if kind == "TIFF" else 1
        else:
            with _pdf(source) as pdf:
                count = len(pdf)
        if count > limits.SCAN_PAGES:
            cause = f"it has more than {limits.SCAN_PAGES:,} pages"
            raise InputError("", cause, "Scan the stack in several parts.")
        return count


def load_page(source: Source, place: int, side: int, mode: str) -> Image.Image:
    """A page on white, in mode "L" or "RGB", whose longer side has about `side` pixels or fewer."""
    if kind := picture_format(head_of(source)):
        with _picture(source, kind) as picture:
            if kind == "TIFF":
                picture.seek(place - 1)
            return _decoded(picture, side, mode)
    with _pdf(source) as pdf:
        return _rendered(pdf, place, side, mode)


def head_of(source: Source, count: int = HEAD_BYTES) -> bytes:
    if isinstance(source, bytes):
        return source[:count]
    with source.open("rb") as file:
        return file.read(count)


def size_of(source: Source) -> int:
    return len(source) if isinstance(source, bytes) else source.stat().st_size


@contextmanager
def _pdf(source: Source) -> Iterator[pypdfium2.PdfDocument]:
    try:
        with closing(pypdfium2.PdfDocument(source)) as pdf:
            yield pdf
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
            raise InputError("", "the PDF is locked", "Save it without a password.") from None
        raise InputError("", "the PDF is damaged", AGAIN) from None


def _rendered(pdf: pypdfium2.PdfDocument, place: int, side: int, mode: str) -> Image.Image:
    pdf.init_forms()  # so that what was typed in a field is drawn
    if pdf.formenv:
        pdfium.FPDF_SetFormFieldHighlightAlpha(pdf.formenv, 0)
    page = pdf[place - 1]
    longest = max(page.get_size())
    if longest / 72 * 25.4 > limits.PAGE_MILLIMETRES:
        cause = f"the page is more than {limits.PAGE_MILLIMETRES / 1000:g} m long"
        raise InputError("", cause, "Save it as letter or A4 pages.")
    sizes = [each.get_px_size() for each in page.get_objects([pdfium.FPDF_PAGEOBJ_IMAGE])]
    pixels = [width * height for width, height in sizes]
    _check_pixels(max([sum(pixels) // LAYERS, *pixels]))
    return page.render(scale=side / longest, grayscale=mode == "L").to_pil().convert(mode)


@contextmanager
def _picture(source: Source, kind: str) -> Iterator[Image.Image]:
    if kind == "HEIF":
        _add_heic()
    file = BytesIO(source) if isinstance(source, bytes) else source
    try:
        # Pillow warns of odd metadata, and of sizes that are refused here anyway.
        with warnings.catch_warnings(action="ignore"), Image.open(file, formats=[kind]) as picture:
            yield picture
    except InputError:
        raise
    except Image.DecompressionBombError:
        raise _too_many_pixels() from None
    except (OSError, ValueError, SyntaxError, EOFError, TypeError, KeyError, RuntimeError):
        raise InputError("", "the picture is damaged", AGAIN) from None


def _add_heic() -> None:
    try:
        import pillow_heif
    except ImportError:
        cure = "Save the photo as JPEG, or install the reader for HEIC: pip install pillow-heif"
        raise InputError("", "this is a HEIC photo, which needs an extra package", cure) from None
    pillow_heif.register_heif_opener()


def _count_frames(picture: Image.Image) -> int:
    for count in range(1, limits.SCAN_PAGES + 1):
        try:
            picture.seek(count)
        except EOFError:
            return count
        except (OSError, ValueError, SyntaxError, TypeError, KeyError):
            return count + 1  # a damaged page, which is reported when it is read
    return limits.SCAN_PAGES + 1


def _decoded(picture: Image.Image, side: int, mode: str) -> Image.Image:
    _check_pixels(picture.width * picture.height)
    shrink = max(1, max(picture.size) / side / NEAR_ENOUGH)
    picture.draft(mode, (int(picture.width / shrink) or 1, int(picture.height / shrink) or 1))
    ImageOps.exif_transpose(picture, in_place=True)
    if picture.mode in ("RGB", "RGBA") and (factor := max(picture.size) // side) > 1:
        picture = picture.reduce(factor)  # before it is copied, to save memory
    if picture.mode.startswith(("I", "F")):  # more than 8 bits, which `convert` would clip
        levels = np.asarray(picture, np.float32)
        picture = Image.fromarray((levels.clip(0) * (255 / (levels.max() or 1))).astype(np.uint8))
    if picture.has_transparency_data:
        see_through = picture.convert("RGBA")
        picture = Image.new(mode, picture.size, "white")
        picture.paste(see_through, mask=see_through)
    picture = picture.convert(mode)
    picture.thumbnail((side, side), Image.Resampling.HAMMING)
    return picture


def _check_pixels(pixels: int) -> None:
    if pixels > limits.PICTURE_PIXELS:
        raise _too_many_pixels()


def _too_many_pixels() -> InputError:
    cause = f"the picture has more than {limits.PICTURE_PIXELS // 10**6} million pixels"
    return InputError("", cause, AGAIN)
