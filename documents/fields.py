"""Turns an engine's placeholder links into fillable PDF fields, and into notes of where areas are.

The fields are appended as an incremental update, as a viewer would save them. Having a library
rewrite a tagged PDF, with its hundreds of objects, takes half as long as typesetting it.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from hashlib import md5
from io import BytesIO

import pikepdf
from pikepdf import Dictionary, Object

from dashpot.documents.pages import AREA, PLACEHOLDER

HIDDEN, PRINTED = 2, 4  # flags of an annotation
READ_ONLY, MULTILINE, NO_SPELL_CHECK = 1, 1 << 12, 1 << 22  # flags of a field
# In Courier, x'' cannot be mistaken for x".
APPEARANCE = "/DA(/Cour 10 Tf 0 g)"
COURIER = "<</Type/Font/Subtype/Type1/BaseFont/Courier/Encoding/WinAnsiEncoding>>"
INSET = 2  # points, so that typed text does not touch the frame
AREAS = "/DashpotAreas"  # on a page: each area's name and rectangle


@dataclass(frozen=True)
class Link:
    page: Object
    annotation: Object


Links = dict[str, list[Link]]  # by name


class Update:
    """An incremental update of a PDF: its new and changed objects, by number."""

    def __init__(self, pdf: pikepdf.Pdf) -> None:
        self.trailer = pdf.trailer
        self.size = int(pdf.trailer.Size)
        self.objects: dict[int, str] = {}

    def add(self, text: str) -> str:
        self.objects[self.size] = text
        self.size += 1
        return f"{self.size - 1} 0 R"

    def replace(self, original: Object, text: str) -> None:
        self.objects[original.objgen[0]] = text

    def amend(self, original: Object, entries: dict[str, str]) -> None:
        for key in entries.keys() & original.keys():
            del original[key]
        kept = original.unparse(resolved=True).decode("latin-1").removesuffix(">>")
        self.replace(original, kept + " ".join(map(" ".join, entries.items())) + ">>")

    def appended_to(self, data: bytes) -> bytes:
        previous = re.findall(rb"startxref\s+(\d+)", data[-100:])[-1].decode()
        body, table = "\n", "xref\n0 1\n0000000000 65535 f \n"
        for number, text in sorted(self.objects.items()):
            table += f"{number} 1\n{len(data) + len(body):010} 00000 n \n"
            body += f"{number} 0 obj\n{text}\nendobj\n"
        carried = [
            f"{key} {reference(self.trailer[key])}"
            for key in ("/Root", "/Info")
            if key in self.trailer
        ]
        version = md5(data + body.encode("latin-1"), usedforsecurity=False).hexdigest()
        identity = f"/ID[<{bytes(self.trailer.ID[0]).hex()}><{version}>]"
        trailer = f"<</Size {self.size}/Prev {previous}{''.join(carried)}{identity}>>"
        ending = f"trailer\n{trailer}\nstartxref\n{len(data) + len(body)}\n%%EOF\n"
        return data + (body + table + ending).encode("latin-1")


def with_fields(data: bytes, hidden: tuple[tuple[str, str], ...]) -> bytes:
    """Adds the fillable and the hidden fields. The PDF needs a plain cross-reference table."""
    with pikepdf.open(BytesIO(data), inherit_page_attributes=False) as pdf:
        pages = [page.obj for page in pdf.pages]
        links, areas = _placeholders(pages)
        if not links and not areas and not hidden:
            return data
        update = Update(pdf)
        fields = [_field(update, name, group) for name, group in links.items()]
        _retag(update, pdf, links, areas)
        unseen = [_hidden(update, pages[0], *pair) for pair in hidden if pair[0] not in links]
        for page in pages[1:]:
            if entries := _without_links(page, areas, []):
                update.amend(page, entries)
        order = str(pages[0].get("/Tabs", "/S" if "/StructTreeRoot" in pdf.Root else "/R"))
        update.amend(pages[0], _without_links(pages[0], areas, unseen) | {"/Tabs": order})
        resources = f"/DR<</Font<</Cour {update.add(COURIER)}>>>>"
        form = update.add(f"<</Fields[{' '.join(fields + unseen)}]{APPEARANCE}{resources}>>")
        update.amend(pdf.Root, {"/AcroForm": form})
        return update.appended_to(data)


def _placeholders(pages: list[Dictionary]) -> tuple[Links, Links]:
    """The links of the fields, and those of the areas."""
    found: dict[str, Links] = {PLACEHOLDER: {}, AREA: {}}
    for page in pages:
        for annotation in page.get("/Annots", ()):
            address = str(annotation.get("/A", Dictionary()).get("/URI", ""))
            if parts := re.fullmatch(f"({AREA}|{PLACEHOLDER})((?:[0-9a-f]{{2}})+)", address):
                name = bytes.fromhex(parts[2]).decode(errors="replace")
                found[parts[1]].setdefault(name, []).append(Link(page, annotation))
    return found[PLACEHOLDER], found[AREA]


def _without_links(page: Object, areas: Links, added: list[str]) -> dict[str, str]:
    """The entries that a page needs to list its areas in place of their links."""
    own = {
        reference(link.annotation): f"[{_string(name)}{reference(link.annotation.Rect)[1:]}"
        for name, group in areas.items()
        for link in group
        if link.page.objgen == page.objgen
    }
    if not own and not added:
        return {}
    kept = [each for each in map(reference, page.get("/Annots", ())) if each not in own]
    return {"/Annots": f"[{' '.join(kept + added)}]", AREAS: f"[{''.join(own.values())}]"}


def reference(item: Object) -> str:
    return item.unparse().decode("latin-1")


def _string(text: str) -> str:
    return reference(pikepdf.String(text))


def _field(update: Update, name: str, links: list[Link]) -> str:
    said = _string(f"Answer to {name}" if name[:1].isdigit() else name.capitalize())
    field = f"/FT/Tx/T{_string(name)}/TU{said}/V()/Ff {MULTILINE | NO_SPELL_CHECK}{APPEARANCE}"
    widgets = [reference(link.annotation) for link in links]
    parent = update.add(f"<<{field}/Kids[{' '.join(widgets)}]>>") if len(links) > 1 else ""
    for link in links:
        own = f"/Parent {parent}" if parent else field
        update.replace(link.annotation, f"<<{_widget(update, link)}{own}>>")
    return parent or widgets[0]


def _widget(update: Update, link: Link) -> str:
    box = pikepdf.Rectangle(*map(float, link.annotation.Rect))
    left, bottom = round(box.llx + INSET), round(box.lly + INSET)
    right, top = round(box.urx - INSET), round(box.ury - INSET)
    form = f"/Type/XObject/Subtype/Form/BBox[0 0 {right - left} {top - bottom}]"
    empty = update.add(f"<<{form}/Length 11>>\nstream\n/Tx BMC EMC\nendstream")
    tag = link.annotation.get("/StructParent")
    return (
        f"/Type/Annot/Subtype/Widget/F {PRINTED}/P {reference(link.page)}/AP<</N {empty}>>"
        f"/Rect[{left} {bottom} {right} {top}]" + ("" if tag is None else f"/StructParent {tag}")
    )


def _hidden(update: Update, page: Object, name: str, value: str) -> str:
    widget = f"/Type/Annot/Subtype/Widget/F {HIDDEN}/P {reference(page)}/Rect[0 0 0 0]"
    field = f"/FT/Tx/T{_string(name)}/TU{_string(name)}/Ff {READ_ONLY}{APPEARANCE}"
    # "Reset form" restores DV, so the file still says whose it is.
    return update.add(f"<<{widget}{field}/V{_string(value)}/DV{_string(value)}>>")


def _retag(update: Update, pdf: pikepdf.Pdf, fields: Links, areas: Links) -> None:
    """A screen reader must not announce a link where there is none any more."""
    if "/StructTreeRoot" not in pdf.Root:
        return
    tags = pikepdf.NumberTree(pdf.Root.StructTreeRoot.ParentTree, auto_repair=False)

    def tags_of(links: Links) -> Iterator[Object]:
        keys = (link.annotation.get("/StructParent") for group in links.values() for link in group)
        return (tags[int(key)] for key in keys if key is not None)

    for tag in tags_of(fields):
        update.amend(tag, {"/S": "/Form"})
    for tag in {tag.objgen: tag for tag in tags_of(areas)}.values():
        kids = tag.K if isinstance(tag.K, pikepdf.Array) else [tag.K]
        kept = [k for k in kids if not isinstance(k, Dictionary) or k.get("/Type") != "/OBJR"]
        update.amend(tag, {"/S": "/Div", "/K": reference(pikepdf.Array(kept))})
