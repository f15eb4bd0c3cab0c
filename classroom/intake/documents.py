"""An answer sheet from a file of text, whichever program saved it."""

import io
import re
import zipfile
from collections.abc import Collection
from dataclasses import replace
from itertools import chain
from typing import Any, AnyStr

from dashpot.classroom import limits
from dashpot.classroom.formats.open_text import read_open_text
from dashpot.classroom.formats.package import Package
from dashpot.classroom.formats.rtf import read_rtf
from dashpot.classroom.formats.spans import PICTURE, Document
from dashpot.classroom.formats.word import WORD_BODY, read_word
from dashpot.classroom.formats.workbooks import OLD_OFFICE, is_workbook
from dashpot.classroom.intake.hand_in import Sheet, Unreadable
from dashpot.classroom.intake.typed import parse_sheet
from dashpot.classroom.intake.web_text import STARTS_AS_HTML, read_page
from dashpot.classroom.plain_text import plain_text, tidy

PICTURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"II*\0", b"MM\0*")
PAGE_NUMBER = re.compile(
    r"(?<![^\t\n])[- ]{0,3}\d{1,3}(?: ?(?:/|of) ?\d{1,3})?[- ]{0,3}(?![^\t\n])"
)
MOST_REMARKS = 20


def document_of(data: bytes, name: str) -> Document:
    if is_workbook(data):
        raise Unreadable("no worksheet in it has a column headed id, username or email")
    if data.startswith(b"PK\x03\x04"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            names = archive.namelist()
            if any(map(WORD_BODY.fullmatch, names)):
                return read_word(Package(archive))
            if b"opendocument.text" in data[:200] or name.lower().endswith(".odt"):
                return read_open_text(Package(archive))
        if name.lower().endswith(".zip"):
            raise Unreadable("it is a nested zip, which is refused: unpack it and grade its files")
        raise Unreadable("this kind of document cannot be read: save it as .txt or .docx")
    if data.startswith(PICTURES) or data[4:8] == b"ftyp":
        raise Unreadable("it is a picture")
    if data.startswith(OLD_OFFICE):
        raise Unreadable("it is an old or password-protected Office file: save it as .docx")
    limit = limits.WORD_BYTES if data.startswith(rb"{\rtf") else limits.TEXT_BYTES
    try:
        text = plain_text(bounded(data, limit), name, "symbols")
    except UnicodeError:
        raise Unreadable("it is not text, a Word file or a fillable PDF") from None
    if not text.strip():
        raise Unreadable("it is empty")
    if text.lstrip().startswith(r"{\rtf"):
        return read_rtf(text.lstrip())
    is_page = STARTS_AS_HTML.match(text) or name.lower().endswith((".html", ".htm"))
    return read_page(text) if is_page else Document(text)


def bounded(content: AnyStr, limit: int = limits.TEXT_BYTES) -> AnyStr:
    if len(content) > limit:
        raise Unreadable(f"it is over the limit of {limits.megabytes(limit)} for text")
    return content


def sheet_of(document: Document, labels: Collection[str]) -> Sheet:
    """The body's answers, and then those in the margins, which never run on into each other."""
    margins = [margin for margin in dict.fromkeys(document.margins) if margin.strip()]
    text = bounded("".join((document.body, *margins)))
    sheets = [parse_sheet(tidy(document.body), labels)]
    for margin in map(tidy, margins):
        own = parse_sheet(margin, labels)
        sheets.append(own if own.answers else parse_sheet(PAGE_NUMBER.sub("", margin), labels))
    sheet = merged(sheets)
    remarks = list(dict.fromkeys(document.remarks))
    if len(remarks) > MOST_REMARKS:
        remarks[MOST_REMARKS:] = ["more notes, comments or hidden text were not graded"]
    if text.count(PICTURE) > sum(answer.text.count(PICTURE) for answer in sheet.answers):
        remarks.append("a picture or a text box stands under no label: look at the file")
    ids = {each.student for each in sheets if re.search(r"\d", each.student)}
    for name, given in (("student", ids), ("version", {each.version for each in sheets} - {""})):
        if len(set(map(str.casefold, given))) > 1:
            remarks.append(f"it has different {name} lines: {', '.join(sorted(given))[:100]}")
    return replace(sheet, remarks=(*sheet.remarks, *remarks))


def merged(sheets: list[Sheet]) -> Sheet:
    """All the answers and remarks of the sheets, and the first of each header line."""
    fields: dict[str, Any] = {}
    for name, first in vars(sheets[0]).items():
        values = [getattr(sheet, name) for sheet in sheets]
        is_list = isinstance(first, tuple)
        fields[name] = tuple(chain(*values)) if is_list else next(filter(None, values), first)
    return Sheet(**fields)
