"""The text of an answer that was pasted into a platform's text box."""

import re
from html.parser import HTMLParser

from dashpot.classroom.intake.hand_in import Unreadable
from dashpot.classroom.intake.typed import HEADER, WITH_COLON
from dashpot.classroom.platforms import PLATFORMS

BLOCKS = ("p", "div", "li", "tr", "pre", "blockquote", "h1", "h2", "h3", "h4", "h5", "h6")
UNSEEN = ("script", "style", "title", "del", "s", "strike")
PICTURE = "\ufffc"  # stands where a picture or a formula could not be turned into text
STARTS_AS_HTML = re.compile(r"\s*<(!doctype|\?xml|html|head|body|meta|div|p|pre|span)\b", re.I)


def web_text(page: str) -> str:
    if "<textarea" in page:
        raise Unreadable("it is the answer page itself, not the file that its Save button makes")
    reader = _TextParser(keeps_lines=not re.search(r"<(br|p)\b", page, re.IGNORECASE))
    reader.feed(page)
    reader.close()
    return "".join(reader.pieces)


def raised(text: str) -> str:
    return text if not text.strip("'′″\" ") else f"^({text})"


def lowered(text: str) -> str:
    return f"_{text.strip()} " if text.strip() else text


class _TextParser(HTMLParser):
    def __init__(self, keeps_lines: bool) -> None:
        super().__init__()
        self.keeps_lines = keeps_lines
        self.pieces: list[str] = []
        self.opened: dict[str, int] = {}  # a tag, and how many pieces came before it

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "br":
            self.pieces.append("\n")
        elif tag in BLOCKS:
            self.end_line()
        elif tag == "img":  # an equation editor may keep the LaTeX beside its picture
            formulas = (dict(attrs).get(platform.equation_attribute) for platform in PLATFORMS)
            self.pieces.append(next(filter(None, formulas), PICTURE))
        self.opened[tag] = len(self.pieces)

    def handle_endtag(self, tag: str) -> None:
        start = self.opened.pop(tag, len(self.pieces))
        if tag in BLOCKS:
            self.end_line()
        elif tag in ("td", "th"):
            self.pieces.append("\t")
        elif tag in UNSEEN:
            del self.pieces[start:]
        elif tag == "math":
            self.pieces[start:] = [PICTURE]
        elif tag in ("sup", "sub"):
            inner = "".join(self.pieces[start:])
            self.pieces[start:] = [raised(inner) if tag == "sup" else lowered(inner)]

    def handle_data(self, data: str) -> None:
        first, *rest = data.split("\n")
        if first:
            self.pieces.append(first)
        for line in rest:
            if self.keeps_lines or "pre" in self.opened or begins_entry(line):
                self.pieces.append(f"\n{line}")
            elif line.strip():  # only the page's source was wrapped here
                self.pieces.append(line if self.at_line_start() else f" {line.lstrip()}")

    def at_line_start(self) -> bool:
        return not self.pieces or self.pieces[-1].endswith("\n")

    def end_line(self) -> None:
        if not self.at_line_start():
            self.pieces.append("\n")


def begins_entry(line: str) -> bool:
    return bool(WITH_COLON.match(line) or HEADER.match(line) or line.startswith("#"))
