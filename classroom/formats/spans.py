"""Formatted text, written as a student would type what it shows."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import groupby, takewhile
from typing import NamedTuple

PICTURE = "\ufffc"  # stands where a picture or a formula could not be turned into text
# The characters that the Symbol font draws for the codes from 0x20, and from 0xA0.
_SYMBOL = dict(
    enumerate(
        " !∀#∃%&∋()*+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾"
        "αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼",
        0x20,
    )
) | dict(enumerate(" ϒ′≤/∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…", 0xA0))
_SYMBOL |= {0xD1: "∇", 0xD6: "√", 0xD7: "·", 0xDB: "⇔", 0xDE: "⇒", 0xE5: "∑", 0xF2: "∫"}
_WINGDINGS = {0x20: " ", 0xDF: "←", 0xE0: "→", 0xE8: "⇒"}  # as Word corrects `-->` and `==>`
SYMBOL_FONTS = {"symbol": _SYMBOL, "wingdings": _WINGDINGS, "webdings": {}, "mt extra": {}}


@dataclass(frozen=True)
class Look:
    height: int = 0  # 1 is raised, and -1 lowered
    struck: bool = False  # struck out or deleted, so withdrawn by the writer
    hidden: bool = False
    font: str = ""


class Span(NamedTuple):
    text: str
    look: Look = Look()
    is_drawing: bool = False


@dataclass
class Document:
    """What a reader gathers from a file."""

    body: str = ""
    margins: list[str] = field(default_factory=list)  # headers, footers and labelled text boxes
    remarks: list[str] = field(default_factory=list)

    def set_aside(self, what: str, text: str) -> None:
        if words := " ".join(text.replace(PICTURE, "[a picture]").split()):
            self.remarks.append(f"{what} was not graded: {words[:200]!r}")

    def written(self, spans: Iterable[Span]) -> str:
        """The text that the spans show. Hidden text is set aside."""
        seen: list[Span] = []
        kept = (span for span in spans if span.text and not span.look.struck)
        for hidden, group in groupby(kept, lambda span: span.look.hidden):
            if hidden:
                self.set_aside("hidden text", "".join(span.text for span in group))
            else:
                seen += group
        # A drawing is often anchored at its paragraph's start, where it would hide the label.
        leading = list(takewhile(lambda span: span.is_drawing and PICTURE in span.text, seen))
        return with_scripts(seen[len(leading) :] + leading)


def with_scripts(spans: Iterable[Span]) -> str:
    # Word processors split text anywhere, so neighbours of one height are one script.
    runs = [
        (height, "".join(map(in_unicode, group)))
        for height, group in groupby(spans, lambda span: span.look.height)
    ]
    if sum(bool(text.strip()) for _, text in runs) < 2:  # nothing stands beside it
        return "".join(text for _, text in runs)
    pieces: list[str] = []
    for height, text in runs:
        follows_digit = bool(pieces) and pieces[-1][-1:].isdigit()
        if height > 0 and follows_digit and text.strip() in ("st", "nd", "rd", "th"):
            pieces.append(text)
        elif height > 0 and follows_digit and text.strip() == "o":
            pieces.append(text.replace("o", "°"))
        elif height:
            pieces.append("\n".join(map(raised if height > 0 else lowered, text.split("\n"))))
        else:
            pieces.append(text)
    return "".join(pieces)


def raised(text: str) -> str:
    return _script("^", text) if text.strip("'′″‴\"’”° ") else text


def lowered(text: str) -> str:
    return _script("_", text)


def _script(sign: str, text: str) -> str:
    space = " " if text[-1:].isspace() else ""
    return f"{sign}{{{text.strip()}}}{space}" if text.strip() else text


def in_unicode(span: Span) -> str:
    """A symbol font draws Greek for Latin letters, and for the private codes from U+F020."""
    drawn = SYMBOL_FONTS.get(re.sub(r" (\d|mt)$", "", span.look.font.lower()))
    if drawn is None:
        return re.sub("[\ue000-\uf8ff]", PICTURE, span.text)
    codes = "[\x20-\xff\uf020-\uf0ff]"
    return re.sub(codes, lambda found: drawn.get(ord(found[0]) & 0xFF, PICTURE), span.text)
