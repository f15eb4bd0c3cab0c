"""Reads a Word file (.docx) as it is shown with its tracked changes accepted."""

import re
from collections.abc import Iterator
from dataclasses import replace
from xml.etree.ElementTree import Element

from dashpot.classroom.formats.equations import OFF, word_equation
from dashpot.classroom.formats.layout import floating, list_number, numeral, table_text
from dashpot.classroom.formats.package import Package, attributes, tag_of, within
from dashpot.classroom.formats.spans import PICTURE, Document, Look, Span

WORD_BODY = re.compile(r"word/document\d*\.xml")
MARGIN = re.compile(r"word/(header|footer)\d*\.xml")
CHARACTERS = {"br": "\n", "cr": "\n", "tab": "\t", "ptab": "\t", "noBreakHyphen": "-"}
UNSEEN = ("del", "moveFrom", "Fallback")
NOTES = {"footnote": "a footnote", "endnote": "an endnote", "comment": "a comment"}
PICTURES = ("blip", "imagedata", "OLEObject", "chart", "contentPart", "relIds")
NUMERALS = {"decimal": "1", "decimalZero": "1", "lowerLetter": "a", "upperLetter": "A"}
LEAST_SHIFT = 2  # half-points by which text must be moved to be taken for a script

Settings = dict[str, dict[str, str]]


def read_word(package: Package) -> Document:
    reader = _Reader(package)
    document = reader.document
    document.body = reader.blocks(package.part(min(filter(WORD_BODY.fullmatch, package.names))))
    for name in sorted(filter(MARGIN.fullmatch, package.names)):
        document.margins.append(reader.blocks(package.part(name)))
    for kind, what in NOTES.items():
        for note in package.part(f"word/{kind}s.xml"):
            document.set_aside(what, reader.blocks(note))
    return document


def field_span(instruction: str, look: Look) -> Span:
    """What a field draws by itself. Other fields keep their result as ordinary text."""
    if symbol := re.match(r'\s*SYMBOL +(\d{1,3})\b(?:.*\\f +"([^"]*)")?', instruction):
        font = symbol[2] or look.font
        return Span(chr(int(symbol[1])), replace(look, font=font))
    return Span(instruction + PICTURE if re.match(r"\s*EQ\b", instruction, re.I) else "", look)


def value_of(element: Element, path: str, default: str = "") -> str:
    found = element.find("/".join(f"{{*}}{tag}" for tag in path.split("/")))
    return attributes(found).get("val", default)


def by_attribute(root: Element, tag: str, name: str) -> dict[str, Element]:
    return {attributes(each).get(name, ""): each for each in root.iterfind(f"{{*}}{tag}")}


class _Reader:
    def __init__(self, package: Package) -> None:
        self.document = Document()
        self.styles = by_attribute(package.part("word/styles.xml"), "style", "styleId")
        self.inherited: dict[tuple[str, str], Settings] = {}
        numbering = package.part("word/numbering.xml")
        self.lists = by_attribute(numbering, "num", "numId")
        self.patterns = by_attribute(numbering, "abstractNum", "abstractNumId")
        self.counts: dict[str, dict[int, int]] = {}
        self.restarted: set[tuple[str, int]] = set()

    def style(self, name: str, path: str) -> Settings:
        """The settings under `path` in a style, and in those that it is based on."""
        if (name, path) not in self.inherited:
            self.inherited[name, path] = {}  # a style may be based on itself
            if (style := self.styles.get(name)) is not None:
                own = {tag_of(each): attributes(each) for each in style.iterfind(path)}
                self.inherited[name, path] = self.style(value_of(style, "basedOn"), path) | own
        return self.inherited[name, path]

    def blocks(self, element: Element) -> str:
        return self.document.written(self.spans(element, ""))

    def spans(self, parent: Element, style: str) -> Iterator[Span]:
        """The contents of an element, in a paragraph of this style."""
        for element in parent:
            tag = tag_of(element)
            if tag in UNSEEN or tag.endswith("Pr"):
                continue
            if tag == "r":
                yield from self.run(element, style)
            elif tag == "p":
                yield Span(self.paragraph(element))
            elif tag == "tbl":
                yield Span(table_text([self.cells(row) for row in within(element, "tr")]))
            elif tag in ("oMath", "oMathPara"):
                yield Span(word_equation(element, lambda run: self.in_equation(run, style)))
            elif tag == "altChunk":  # another file, shown in this one
                yield Span(f"{PICTURE}\n")
            elif tag != "sdt" or element.find("{*}sdtPr/{*}showingPlcHdr") is None:
                yield field_span(attributes(element).get("instr", ""), Look())
                yield from self.spans(element, style)

    def in_equation(self, element: Element, style: str) -> str:
        if tag_of(element) != "r":
            return ""
        return self.document.written(self.run(element, style))

    def cells(self, row: Element) -> list[str]:
        is_deleted = row.find("{*}trPr/{*}del") is not None
        return [] if is_deleted else [self.blocks(cell) for cell in within(row, "tc")]

    def paragraph(self, element: Element) -> str:
        style = value_of(element, "pPr/pStyle")
        text = self.document.written(self.spans(element, style))
        if any(element.find(f"{{*}}pPr/{{*}}rPr/{{*}}{tag}") is not None for tag in UNSEEN):
            return text  # its end was deleted, so it runs on into the next
        return f"{self.number(element, style)}{text}\n"

    def number(self, paragraph: Element, style: str) -> str:
        """The automatic number before a paragraph, which the file does not spell out."""
        inherited = self.style(style, "{*}pPr/{*}numPr/*")
        name, depth = (
            value_of(paragraph, f"pPr/numPr/{tag}", inherited.get(tag, {}).get("val", "0"))
            for tag in ("numId", "ilvl")
        )
        if name not in self.lists:
            return ""
        level, pattern = int(depth), value_of(self.lists[name], "abstractNumId")
        levels = by_attribute(self.patterns.get(pattern, Element("")), "lvl", "ilvl")
        overrides = by_attribute(self.lists[name], "lvlOverride", "ilvl")
        for override in overrides.values():
            levels |= by_attribute(override, "lvl", "ilvl")

        def setting(at: int, tag: str, default: str) -> str:
            return value_of(levels.get(str(at), Element("")), tag, default)

        counts = {at: n for at, n in self.counts.get(pattern, {}).items() if at <= level}
        counts[level] = counts.get(level, int(setting(level, "start", "1")) - 1) + 1
        restart = value_of(overrides.get(depth, Element("")), "startOverride")
        if restart and (name, level) not in self.restarted:
            self.restarted.add((name, level))
            counts[level] = int(restart)
        self.counts[pattern] = counts

        def spelt(found: re.Match[str]) -> str:
            at = int(found[1]) - 1
            count = counts.get(at, int(setting(at, "start", "1")))
            return numeral(count, NUMERALS.get(setting(at, "numFmt", "decimal"), ""))

        return list_number(re.sub(r"%(\d)", spelt, setting(level, "lvlText", "")[:40]))

    def look(self, run: Element, style: str) -> Look:
        path = "{*}rPr/*"
        settings = self.style(style, path) | self.style(value_of(run, "rPr/rStyle"), path)
        settings |= {tag_of(each): attributes(each) for each in run.iterfind(path)}
        values = {name: given.get("val", "on") for name, given in settings.items()}
        position = values.get("position", "0")
        shift = float(position.removesuffix("pt")) * (2 if position.endswith("pt") else 1)
        by_shift = (shift >= LEAST_SHIFT) - (shift <= -LEAST_SHIFT)
        return Look(
            height={"superscript": 1, "subscript": -1}.get(values.get("vertAlign", ""), by_shift),
            struck=any(values.get(name, "off") not in OFF for name in ("strike", "dstrike")),
            hidden=values.get("vanish", "off") not in OFF,
            font=settings.get("rFonts", {}).get("ascii", ""),
        )

    def run(self, run: Element, style: str) -> Iterator[Span]:
        look = self.look(run, style)
        for element in run:
            tag = tag_of(element)
            if tag == "t":
                yield Span((element.text or "").replace("\n", " "), look)
            elif tag in CHARACTERS:
                yield Span(CHARACTERS[tag], look)
            elif tag == "sym":
                given = attributes(element)
                yield Span(chr(int(given["char"], 16)), replace(look, font=given.get("font", "")))
            elif tag == "instrText":
                yield field_span(element.text or "", look)
            elif tag in ("footnoteReference", "endnoteReference"):
                return  # what follows in the run is the note's mark, not an exponent
            elif tag in ("drawing", "pict", "object", "AlternateContent", "contentPart"):
                yield Span(self.drawing(element), Look(struck=look.struck), is_drawing=True)
            elif tag in ("ins", "moveTo", "ruby"):  # in an equation, a change is inside its run
                yield from self.run(element, style)

    def drawing(self, element: Element) -> str:
        if tag_of(element) == "AlternateContent":  # the same drawing, for new and old programs
            element = element[0]
        boxes = list(within(element, "txbxContent"))
        if not boxes:
            is_rule = any(attributes(each).get("hr") for each in element)
            return "" if is_rule else PICTURE
        texts = [self.blocks(box) for box in boxes]
        if len(boxes) == 1 and element.find(".//{*}inline") is not None:
            return texts[0].strip()
        has_picture = any(tag_of(each) in PICTURES for each in element.iter())
        return "".join(floating(self.document, text) for text in texts) + PICTURE * has_picture
