"""Reads an OpenDocument text (.odt) as it is shown with its tracked changes accepted."""

import re
from collections.abc import Iterator
from dataclasses import replace
from xml.etree.ElementTree import Element

from dashpot.classroom.formats.equations import mathml
from dashpot.classroom.formats.layout import floating, list_number, numeral, table_text
from dashpot.classroom.formats.package import Package, attributes, tag_of, within
from dashpot.classroom.formats.spans import PICTURE, Document, Look, Span

CHARACTERS = {"line-break": "\n", "tab": "\t"}
UNSEEN = ("tracked-changes", "number", "note-citation", "creator", "date", "creator-initials")
NOTES = {"note": "a footnote", "annotation": "a comment"}
MOST_SPACES = 100


def read_open_text(package: Package) -> Document:
    content, styles = package.part("content.xml"), package.part("styles.xml")
    reader = OpenText(styles, content, package=package)
    reader.document.body = "".join(map(reader.blocks, content.iterfind("{*}body/{*}text")))
    reader = OpenText(styles, package=package, document=reader.document)
    reader.document.margins += map(reader.blocks, styles.iterfind(".//{*}master-page/*"))
    return reader.document


class OpenText:
    """Reads paragraphs, which are alike in a text and in a spreadsheet's cells."""

    def __init__(
        self, *roots: Element, package: Package | None = None, document: Document | None = None
    ) -> None:
        self.package, self.document = package, document or Document()
        self.styles = {
            (given.get("family", tag_of(each)), given.get("name", "")): each
            for root in roots
            for section in root
            if tag_of(section) != "body"
            for each in section
            if (given := attributes(each))
        }
        self.inherited: dict[tuple[str, str], dict[str, str]] = {}
        self.counts: dict[str, dict[int, int]] = {}  # by a list's style, and by its id

    def style(self, family: str, name: str) -> dict[str, str]:
        """The text properties of a style, and of those that it is based on."""
        if (family, name) not in self.inherited:
            self.inherited[family, name] = {}  # a style may be based on itself
            if (style := self.styles.get((family, name))) is not None:
                parent = self.style(family, attributes(style).get("parent-style-name", ""))
                self.inherited[family, name] = parent | attributes(style.find("{*}text-properties"))
        return self.inherited[family, name]

    def look(self, element: Element, outer: Look) -> Look:
        tag, given = tag_of(element), attributes(element)
        family = "paragraph" if tag in ("p", "h") else "text"
        style, look = self.style(family, given.get("style-name", "")), outer
        if position := style.get("text-position", "").partition(" ")[0]:
            shift = {"super": 33, "sub": -33}.get(position) or float(position.rstrip("%"))
            look = replace(look, height=(shift >= 8) - (shift <= -8))  # per cent of the font's size
        if line := style.get("text-line-through-style"):
            look = replace(look, struck=line != "none")
        if display := style.get("display") or (tag == "section" and given.get("display")):
            look = replace(look, hidden=display != "true")
        if font := style.get("font-name"):
            face = attributes(self.styles.get(("font-face", font)))
            look = replace(look, font=face.get("font-family", font).strip("'\"").partition(",")[0])
        return look

    def blocks(self, element: Element, look: Look | None = None) -> str:
        return self.document.written(self.spans(element, look or Look(), is_text=False))

    def spans(self, parent: Element, look: Look, is_text: bool) -> Iterator[Span]:
        """The contents of an element. Between paragraphs, white space is no text."""
        if is_text and parent.text:
            text = parent.text.lstrip() if parent.text[0] == "\n" else parent.text
            yield Span(unwrapped(text), look)
        for element in parent:
            yield from self.element(element, self.look(element, look), is_text)
            if is_text and element.tail:
                yield Span(unwrapped(element.tail), look)

    def element(self, element: Element, look: Look, is_text: bool) -> Iterator[Span]:
        tag, given = tag_of(element), attributes(element)
        if tag in ("p", "h"):
            number = self.heading_number(given) if tag == "h" else ""
            yield Span(number + self.document.written(self.spans(element, look, True)) + "\n")
        elif tag == "s":
            yield Span(" " * min(int(given.get("c", "1")), MOST_SPACES), look)
        elif tag in CHARACTERS:
            yield Span(CHARACTERS[tag], look)
        elif tag in NOTES:
            self.document.set_aside(NOTES[tag], self.blocks(element))
        elif tag == "list":
            yield Span(self.outer_list(element, look))
        elif tag == "table":
            rows = within(element, "table-row")
            cells = [
                [self.blocks(cell, look) for cell in within(row, "table-cell")] for row in rows
            ]
            yield Span(table_text(cells))
        elif ":drawing:" in element.tag and tag != "a":
            yield Span(self.drawing(element), Look(struck=look.struck), is_drawing=True)
        elif tag not in UNSEEN or is_text:
            yield from self.spans(element, look, is_text)

    def drawing(self, element: Element) -> str:
        box, embedded = element.find("{*}text-box"), element.find("{*}object")
        if embedded is not None and self.package:
            folder = attributes(embedded).get("href", "").removeprefix("./").rstrip("/")
            formula = embedded[0] if len(embedded) else self.package.part(f"{folder}/content.xml")
            if tag_of(formula) != "math":
                return PICTURE
            text = mathml(formula)
        else:
            text = self.blocks(element if box is None else box).strip()
            if box is None and not text.strip(PICTURE):
                return PICTURE
        is_in_line = attributes(element).get("anchor-type", "as-char") == "as-char"
        return text if is_in_line else floating(self.document, text)

    def outer_list(self, element: Element, look: Look) -> str:
        given = attributes(element)
        style = given.get("style-name", "")
        continued = style if given.get("continue-numbering") == "true" else None
        counts = self.counts.get(given.get("continue-list") or continued or "?", {})
        self.counts[style] = self.counts[given.get("id", style)] = counts
        return self.items(element, self.styles.get(("list-style", style)), counts, 0, look)

    def items(
        self, parent: Element, style: Element | None, counts: dict[int, int], level: int, look: Look
    ) -> str:
        pieces = []
        for item in parent:
            start = attributes(item).get("start-value", "")
            if tag_of(item) == "list-item" and len(item) and tag_of(item[0]) != "list":
                pieces.append(next_number(style, counts, level, start))
            for child in item:
                if tag_of(child) == "list":
                    own = self.styles.get(("list-style", attributes(child).get("style-name", "")))
                    inner = style if own is None else own
                    pieces.append(self.items(child, inner, counts, level + 1, look))
                else:
                    spans = self.element(child, self.look(child, look), False)
                    pieces.append(self.document.written(spans))
        return "".join(pieces)

    def heading_number(self, given: dict[str, str]) -> str:
        style = self.styles.get(("outline-style", "Outline"))
        level = int(given.get("outline-level", "1")) - 1
        counts = self.counts.setdefault("Outline", {})
        return next_number(style, counts, level, given.get("start-value", ""))


def unwrapped(text: str) -> str:
    """Text without the line ends and indents that only lay out the XML."""
    return re.sub(r"\n\s*", " ", text)


def next_number(style: Element | None, counts: dict[int, int], level: int, start: str) -> str:
    """Counts an item of a list, and gives the number that is shown before it."""
    levels = dict(enumerate(map(attributes, [] if style is None else style[:10])))
    own = levels.get(level, {})
    for deeper in [at for at in counts if at > level]:
        del counts[deeper]
    counts[level] = int(start or counts.get(level, int(own.get("start-value", "1")) - 1) + 1)
    if not own.get("num-format"):
        return ""

    def spelt(at: int) -> str:
        given = levels.get(at, {})
        count = counts.get(at, int(given.get("start-value", "1")))
        return numeral(count, given.get("num-format", ""))

    first = max(0, level + 1 - int(own.get("display-levels", "1")))
    numbers = ".".join(map(spelt, range(first, level + 1)))
    return list_number(own.get("num-prefix", "") + numbers + own.get("num-suffix", ""))
