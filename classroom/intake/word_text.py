"""The text of an answer sheet that was saved again by a word processor."""

import re
from xml.etree import ElementTree
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from dashpot.classroom import limits
from dashpot.classroom.intake.hand_in import Unreadable
from dashpot.classroom.intake.web_text import PICTURE, lowered, raised

WORD_BODY = "word/document.xml"
CHARACTERS = {"br": "\n", "cr": "\n", "tab": "\t", "noBreakHyphen": "-"}
UNSEEN = ("del", "moveFrom", "instrText", "Fallback")
NOT_TEXT = (
    "drawing",
    "pict",
    "object",
    "sym",
    "nary",
    "limUpp",
    "limLow",
    "groupChr",
    "sPre",
    "bar",
)
ACCENTS = {"\u0307": r"\dot", "\u0308": r"\ddot"}


def word_text(archive: ZipFile) -> str:
    if archive.getinfo(WORD_BODY).file_size > limits.WORD_BYTES:
        raise Unreadable(f"its text is over the limit of {limits.megabytes(limits.WORD_BYTES)}")
    with archive.open(WORD_BODY) as member:
        body = member.read(limits.WORD_BYTES)  # whatever size it declares
    if b"<!DOCTYPE" in body or b"\0" in body:  # entities can swell without bound
        raise Unreadable("it is not an ordinary Word file")
    return text_of(ElementTree.fromstring(body))


def rich_text(source: str) -> str:
    """The text of an RTF file, which is what TextEdit saves by default."""
    from striprtf.striprtf import rtf_to_text

    # The library drops formatting, which would turn a raised 2 into a subscript.
    marked = re.sub(r"\\(super|strike|pict|mmath)\b ?", r"\\u65532?", source)
    return str(rtf_to_text(marked, errors="replace"))


def tag_of(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def setting(element: Element, name: str, default: str = "") -> str:
    """The value of one of the element's properties, such as a run's `vertAlign`."""
    for properties in element:
        found = properties.find(f"{{*}}{name}")
        if tag_of(properties).endswith("Pr") and found is not None:
            return next(iter(found.attrib.values()), "true")
    return default


def text_of(element: Element) -> str:
    tag = tag_of(element)
    if tag == "t":
        return element.text or ""
    if tag in CHARACTERS:
        return CHARACTERS[tag]
    if tag in UNSEEN or tag.endswith("Pr"):
        return ""
    if tag in NOT_TEXT:
        return PICTURE
    children = [(tag_of(child), text_of(child)) for child in element]
    text = "".join(piece for _, piece in children)
    if tag == "r":
        return run_text(element, text)
    if tag in ("p", "oMathPara"):
        return f"{text}\n"
    return formula_text(element, children) or text


def run_text(run: Element, text: str) -> str:
    if setting(run, "strike") in ("true", "1", "on"):
        return ""
    height = setting(run, "vertAlign")
    return {"superscript": raised(text), "subscript": lowered(text)}.get(height, text)


def formula_text(element: Element, children: list[tuple[str, str]]) -> str:
    """A structure of Word's equation editor, as it would be typed. Empty for anything else."""
    named = dict(children)
    base, above, below = named.get("e", ""), named.get("sup", ""), named.get("sub", "")
    members = [text for tag, text in children if tag in ("e", "mr")]
    match tag_of(element):
        case "f":
            return rf"\frac{{{named.get('num', '')}}}{{{named.get('den', '')}}}"
        case "sSub" | "sSup" | "sSubSup":
            return base + lowered(below).rstrip() + raised(above) + " "
        case "rad":
            return f"({base})^(1/({named['deg']}))" if named.get("deg") else f" sqrt({base})"
        case "acc":
            accent = ACCENTS.get(setting(element, "chr"))
            return f"{accent}{{{base}}}" if accent else PICTURE
        case "func":
            return f" {named.get('fName', '')}({base})"
        case "d":
            opening, closing = setting(element, "begChr", "("), setting(element, "endChr", ")")
            return opening + ", ".join(members) + closing
        case "mr":
            return ", ".join(members)
        case "m" | "eqArr":
            return "; ".join(members)
    return ""
