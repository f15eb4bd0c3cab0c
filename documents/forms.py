"""Reads what a student typed into a PDF's fillable fields."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from io import BytesIO

import pikepdf
from pikepdf import Dictionary, Name, Object

from dashpot.documents.fields import HIDDEN

__all__ = ["FilledForm", "read_fields"]

HANDWRITING = ("/Ink", "/FreeText", "/Stamp", "/Text", "/FileAttachment")
DEEPEST = 20

ENCRYPTED = "The PDF is locked with a password, so its answers cannot be read."
DAMAGED = "The PDF is damaged, so its answers cannot be read."
SCANNED = "The PDF is a scan or a photograph: it has no fillable fields to read answers from."
FLATTENED = (
    "The PDF has no fillable fields: it was flattened or printed to PDF, or is not the handout."
)
WRITTEN_ON = "The PDF has notes or handwriting on it, but none of its fields is filled in."


@dataclass(frozen=True)
class FilledForm:
    fields: Mapping[str, str] = field(default_factory=dict)  # hidden ones too
    fault: str = ""  # why a person must look at this file; its fields may still say whose it is
    doubtful: tuple[str, ...] = ()  # empty fields that were flattened, or whose page is written on
    has_more: bool = False  # than what is typed: a page is written on, or a scan is added to it


def read_fields(data: bytes) -> FilledForm:
    """Reads a PDF's fields. It never raises: an unreadable file comes back with a `fault`."""
    try:
        with pikepdf.open(BytesIO(data)) as pdf:
            return _read(pdf)
    except pikepdf.PasswordError:
        return FilledForm(fault=ENCRYPTED)
    except (pikepdf.PdfError, AttributeError, LookupError, RuntimeError, TypeError, ValueError):
        return FilledForm(fault=DAMAGED)


def _read(pdf: pikepdf.Pdf) -> FilledForm:
    if not pdf.pages:
        return FilledForm(fault=DAMAGED)
    listed = list(_listed_fields(pdf))
    boxes: dict[str, bool] = {}  # whether the box's page is written on
    widgets, has_more = [], False
    for page in pdf.pages:
        annotations = _annotations(page)
        written_on = any(str(item.get("/Subtype")) in HANDWRITING for item in annotations)
        has_more |= written_on or _is_scan(page)
        widgets += [item for item in annotations if item.get("/Subtype") == Name.Widget]
        boxes |= {_name(item): written_on for item in annotations if _is_visible_box(item)}
    # Some viewers update only the widget on the page, and some only the form's own list.
    values: dict[str, str] = {}
    for item in (*widgets, *listed):
        values[_name(item)] = values.get(_name(item)) or _value(item)
    values.pop("", None)
    if not boxes:
        return FilledForm(values, SCANNED if all(map(_is_scan, pdf.pages)) else FLATTENED)
    doubtful = tuple(name for name, value in values.items() if not value and boxes.get(name, True))
    if doubtful and not any(values.get(name) for name in boxes):
        return FilledForm(values, WRITTEN_ON if any(boxes.values()) else FLATTENED, doubtful)
    return FilledForm(values, doubtful=doubtful, has_more=has_more)


def _annotations(page: pikepdf.Page) -> list[Object]:
    return [item for item in page.obj.get("/Annots", ()) if isinstance(item, Dictionary)]


def _is_visible_box(annotation: Object) -> bool:
    return annotation.get("/Subtype") == Name.Widget and not int(annotation.get("/F", 0)) & HIDDEN


def _listed_fields(pdf: pikepdf.Pdf) -> Iterator[Object]:
    waiting = list(pdf.Root.get("/AcroForm", Dictionary()).get("/Fields", ()))
    seen = set()
    while waiting:
        item = waiting.pop(0)
        if isinstance(item, Dictionary) and not (item.is_indirect and item.objgen in seen):
            seen.add(item.objgen)
            waiting.extend(item.get("/Kids", ()))
            if "/Kids" not in item:
                yield item


def _inherited(item: Object, key: str) -> Object | None:
    for _ in range(DEEPEST):
        if key in item or "/Parent" not in item:
            break
        item = item.Parent
    return item.get(key)


def _name(item: Object) -> str:
    name = _inherited(item, "/T")
    return "" if name is None else str(name)


def _value(item: Object) -> str:
    value = _inherited(item, "/V")
    if isinstance(value, pikepdf.Stream):
        value = pikepdf.String(value.read_bytes())
    text = str(value) if isinstance(value, pikepdf.String) else ""
    lines = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    return lines if lines.strip() else ""


def _is_scan(page: pikepdf.Page) -> bool:
    held = page.obj.get("/Resources", Dictionary())
    return bool(held.get("/XObject")) and not held.get("/Font")
