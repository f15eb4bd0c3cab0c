"""Reading PDFs as a viewer does, through PDFium."""

import ctypes
from io import BytesIO

import pikepdf
import pypdfium2
import pypdfium2.raw as pdfium

from dashpot.documents.engines import make_pdfs
from dashpot.documents.forms import _annotations, _is_visible_box, _name
from dashpot.documents.tree import Document


def pdf_of(blocks, engine="typst", templates=None, **fields):
    document = Document(fields.pop("title", "Title"), tuple(blocks), **fields)
    return make_pdfs([document], engine, templates)[0]


def page_texts(data):
    pages = pypdfium2.PdfDocument(data)
    return [" ".join(page.get_textpage().get_text_bounded().split()) for page in pages]


def text_of(data):
    return " ".join(page_texts(data))


def pictures_of(data, scale=1):
    return [page.render(scale=scale).to_pil() for page in pypdfium2.PdfDocument(data)]


def box_places(data):
    """Each answer box's page, from 1, and its left, bottom, right and top in points."""
    places = {}
    with pikepdf.open(BytesIO(data)) as pdf:
        for number, page in enumerate(pdf.pages, start=1):
            for widget in filter(_is_visible_box, _annotations(page)):
                box = pikepdf.Rectangle(*map(float, widget.Rect))
                places[_name(widget)] = (number, box.llx, box.lly, box.urx, box.ury)
    return places


def filled_in(data, answers):
    """Click in each box, type, and save."""
    document = pypdfium2.PdfDocument(data)
    document.init_forms()
    form, places = document.formenv, box_places(data)
    for label, answer in answers.items():
        number, left, bottom, right, top = places[label]
        page, x, y = document[number - 1], (left + right) / 2, (bottom + top) / 2
        pdfium.FORM_OnLButtonDown(form, page, 0, x, y)
        pdfium.FORM_OnLButtonUp(form, page, 0, x, y)
        typed = ctypes.create_string_buffer((answer + "\0").encode("utf-16-le"))
        pdfium.FORM_ReplaceSelection(form, page, ctypes.cast(typed, pdfium.FPDF_WIDESTRING))
        pdfium.FORM_ForceToKillFocus(form)
    return _saved(document)


def flattened(data):
    document = pypdfium2.PdfDocument(data)
    document.init_forms()
    for page in document:
        pdfium.FPDFPage_Flatten(page, pdfium.FLAT_PRINT)
    return _saved(document)


def scanned(data):
    first, *others = pictures_of(data, 0.3)
    output = BytesIO()
    first.save(output, "PDF", save_all=True, append_images=others)
    return output.getvalue()


def _saved(document):
    output = BytesIO()
    document.save(output)
    document.close()
    return output.getvalue()
