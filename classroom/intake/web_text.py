"""The text of a web page, such as an answer that was pasted into a platform's text box."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace
from html.parser import HTMLParser
from xml.etree.ElementTree import Element, SubElement

from dashpot.classroom.formats.equations import mathml
from dashpot.classroom.formats.layout import begins_entry, list_number, numeral, table_text
from dashpot.classroom.formats.spans import PICTURE, Document, Look, Span
from dashpot.classroom.intake.hand_in import Unreadable
from dashpot.classroom.platforms import PLATFORMS

BLOCKS = ("p", "div", "li", "pre", "blockquote", "dt", "dd", "h1", "h2", "h3", "h4", "h5", "h6")
UNSEEN = ("script", "style", "title", "del", "s", "strike")
EMPTY = ("br", "hr", "img", "meta", "link", "col", "input", "wbr", "embed")
PICTURES = ("img", "svg", "object", "embed", "iframe", "video", "audio")
# The tags whose end may be left out, by the tag that then ends them.
ENDED_BY = {"p": ("p",), "li": ("p", "li"), "tr": ("p", "td", "th", "tr")}
ENDED_BY |= dict.fromkeys(("td", "th"), ("p", "td", "th"))
HEIGHTS = {"sup": 1, "super": 1, "sub": -1, "baseline": 0}
NUMERALS = {"decimal": "1", "lower-alpha": "a", "lower-latin": "a", "upper-alpha": "A"}
STARTS_AS_HTML = re.compile(
    r"\s*<(!doctype|\?xml|html|head|body|meta|div|p|pre|span|style|table|ol|ul|h[1-6])\b", re.I
)
DEEPEST = 1000


def read_page(page: str) -> Document:
    if "<textarea" in page:
        raise Unreadable("it is the answer page itself, not the file that its Save button makes")
    reader = _TextParser(keeps_lines=not re.search(r"<(br|p)\b", page, re.IGNORECASE))
    reader.feed(page)
    reader.close()
    while len(reader.opened) > 1:
        reader.close_last()
    reader.document.body = reader.document.written(reader.spans)
    return reader.document


def declarations(style: str) -> dict[str, str]:
    pairs = (each.partition(":") for each in style.lower().split(";"))
    return {name.strip(): value.strip(" '\"") for name, _, value in pairs}


def look_of(tag: str, style: dict[str, str], outer: Look) -> Look:
    position = style.get("vertical-align", "")
    decoration = style.get("text-decoration", "") + style.get("text-decoration-line", "")
    return Look(
        height=HEIGHTS.get(tag) or HEIGHTS.get(position) or outer.height,
        struck=outer.struck or tag in UNSEEN or "line-through" in decoration,
        hidden=outer.hidden or style.get("display") == "none",
        font=style.get("font-family", outer.font).partition(",")[0].strip("'\""),
    )


@dataclass
class _Opened:
    tag: str
    look: Look
    start: int = 0  # how many spans came before it
    count: int = 0  # of a list's items
    numerals: str = "1"
    rows: list[list[str]] = field(default_factory=list)
    formula: Element | None = None


class _TextParser(HTMLParser):
    def __init__(self, keeps_lines: bool) -> None:
        super().__init__()
        self.keeps_lines = keeps_lines
        self.document = Document()
        self.spans: list[Span] = []
        self.number = Span("")  # the last that a list has shown
        self.opened = [_Opened("", Look())]
        self.depths: Counter[str] = Counter()
        self.classes: dict[str, dict[str, str]] = {}

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        while self.opened[-1].tag in ENDED_BY.get(tag, ()):
            self.close_last()
        outer = self.opened[-1]
        style = {"font-family": given["face"].lower()} if "face" in given else {}
        for name in given.get("class", "").split():
            style |= self.classes.get(name, {})
        style |= declarations(given.get("style", ""))
        look = look_of(tag, style, outer.look)
        if given.get("aria-hidden") == "true" and "katex" in given.get("class", ""):
            look = replace(look, struck=True)  # the drawn twin of the MathML beside it
        if tag == "a" and given.get("href", "").startswith("#"):  # a footnote's mark is no exponent
            self.spans.append(Span(PICTURE, replace(look, height=0)))
        elif tag == "br":
            self.spans.append(Span("\n", replace(look, height=0)))
        elif tag in (*BLOCKS, "table", "tr", "hr"):
            self.end_line()
        elif tag in ("ol", "ul") and self.follows_list_number():
            self.spans.append(Span("\n"))
        elif tag in PICTURES:  # an equation editor may keep the LaTeX beside its picture
            formulas = (given.get(platform.equation_attribute) for platform in PLATFORMS)
            self.spans.append(Span(next(filter(None, formulas), PICTURE), replace(look, height=0)))
        if tag in EMPTY:
            return
        opened = _Opened(tag, look, len(self.spans))
        if tag in ("ol", "ul"):
            named = style.get("list-style-type", "decimal" if tag == "ol" else "")
            opened.numerals = given.get("type") or NUMERALS.get(named, "")
            opened.count = whole_number(given.get("start", ""), 1) - 1
        elif tag == "li":
            outer.count = whole_number(given.get("value", ""), outer.count + 1)
            self.number = Span(list_number(f"{numeral(outer.count, outer.numerals)}."))
            self.spans.append(self.number)
        elif outer.formula is not None:
            opened.formula = SubElement(outer.formula, tag, given)
        elif tag == "math":
            opened.formula = Element(tag)
        self.opened.append(opened)
        self.depths[tag] += 1
        if len(self.opened) > DEEPEST:
            raise Unreadable(f"its tags are nested more than {DEEPEST} deep")

    def handle_endtag(self, tag: str) -> None:
        while self.depths[tag] and self.close_last() != tag:
            pass

    def close_last(self) -> str:
        opened = self.opened.pop()
        self.depths[opened.tag] -= 1
        tables = (each for each in reversed(self.opened) if each.tag == "table")
        if opened.tag == "math" and opened.formula is not None:
            self.spans.append(Span(mathml(opened.formula), replace(opened.look, height=0)))
        elif opened.tag in ("td", "th") and (table := next(tables, None)):
            table.rows = table.rows or [[]]
            table.rows[-1].append(self.document.written(self.spans[opened.start :]))
            del self.spans[opened.start :]
        elif opened.tag == "tr" and (table := next(tables, None)):
            table.rows.append([])
        elif opened.tag == "table":
            self.end_line()
            self.spans.append(Span(table_text(opened.rows)))
        elif opened.tag == "li" and self.follows_list_number():
            self.spans.append(Span("\n"))
        elif opened.tag in (*BLOCKS, "tr"):
            self.end_line()
        return opened.tag

    def handle_data(self, data: str) -> None:
        opened = self.opened[-1]
        if opened.formula is not None:
            opened.formula.text = (opened.formula.text or "") + data
        elif opened.tag == "style":  # online editors format by class
            for rule in data.split("}"):
                selector, _, style = rule.partition("{")
                if found := re.fullmatch(r"(?:span)?\.([\w-]+)", selector.strip()):
                    self.classes[found[1]] = declarations(style)
        else:
            first, *rest = data.split("\n")
            if first.strip() or not self.follows_list_number():
                self.add(first)
            for line in rest:
                if self.follows_list_number():
                    self.add(line.lstrip())
                elif (
                    self.keeps_lines or self.depths["pre"] or begins_entry(line) or line[:1] == "#"
                ):
                    self.add(f"\n{line}")
                elif (
                    line.strip() or not self.at_line_start()
                ):  # only the page's source was wrapped here
                    self.add(line if self.at_line_start() else f" {line.lstrip()}")

    def add(self, text: str) -> None:
        look = self.opened[-1].look
        if text and not look.struck:
            self.spans.append(Span(text, look))

    def follows_list_number(self) -> bool:
        return bool(self.spans) and self.spans[-1] is self.number

    def at_line_start(self) -> bool:
        return not self.spans or self.follows_list_number() or self.spans[-1].text[-1:] == "\n"

    def end_line(self) -> None:
        if not self.at_line_start():
            self.spans.append(Span("\n"))


def whole_number(text: str, default: int) -> int:
    return int(text) if re.fullmatch(r"[0-9]{1,6}", text) else default
