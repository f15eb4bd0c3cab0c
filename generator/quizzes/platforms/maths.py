"""Writes maths for the platforms: LaTeX for Moodle's MathJax, and MathML for Canvas."""

import re
from html import escape
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from dashpot.documents.html.mathml import FRAMES, mathml
from dashpot.documents.latex.maths import MathsWriter
from dashpot.documents.subset import symbols
from dashpot.documents.subset.nodes import Marked, Node, Row

_FENCES = {name: fences for fences, name in FRAMES.items()}
_ACCENTS = {".": "˙", "..": "¨", "...": "⃛", "^": "ˆ", "~": "˜"}
_ENCLOSURES = {
    "boxed": "box", "overline": "top", "underline": "bottom", "cancel": "updiagonalstrike",
    "bcancel": "downdiagonalstrike", "xcancel": "updiagonalstrike downdiagonalstrike",
}  # fmt: skip
_TABLES = {
    "aligned": {"columnalign": "right left " * 3 + "right left", "columnspacing": "0 1em 0 1em 0"},
    "cases": {"columnalign": "left"},
}
_UPRIGHT_WORD = re.compile('(?<=<mrow>)(?:<mi mathvariant="normal">[A-Za-z]</mi>){2,}')
_FACES = {"bold": "bold", "italic": "italic", "code": "monospace"}


class _MathJaxWriter(MathsWriter):
    def node(self, node: Node) -> str:
        if isinstance(node, Marked) and node.command in symbols.COLORS:
            return f"{{\\color{{{node.command}}}{{{self.row(node.body)}}}}}"
        return super().node(node)


def for_mathjax(row: Row, display: bool) -> str:
    """LaTeX between MathJax's delimiters, as HTML."""
    writer = _MathJaxWriter(lambda text: re.sub("[${}]", r"\\\g<0>", text.replace("\\", "⧵")))
    latex = writer.row(row).replace("\n", " ")
    if re.search(r"\\[bx]?cancel", latex):
        latex = rf"\require{{cancel}}{latex}"
    return escape(rf"\[{latex}\]" if display else rf"\({latex}\)", quote=False)


def portable_mathml(row: Row, display: bool) -> str:
    """MathML that needs no style sheet, and only attributes that Canvas keeps."""
    written = mathml(row, display).replace("&nbsp;", "\u00a0")
    # A question's length is limited, and a word is upright without being told to be.
    written = _UPRIGHT_WORD.sub(lambda word: f"<mi>{re.sub('<.*?>', '', word[0])}</mi>", written)
    root = ElementTree.fromstring(written)
    if root[0].tag == "mrow" and not root[0].attrib:
        root[:] = root[0][:]
    for element in list(root.iter()):
        _restyle(element, element.attrib.pop("class", ""))
    return ElementTree.tostring(root, "unicode", short_empty_elements=False)


def _restyle(element: Element, style: str) -> None:
    if element.tag == "mspace":  # Canvas drops its width
        ems = float(element.attrib.pop("width").removesuffix("em"))
        element.tag = "mtext"
        element.text = "\u00a0" * round(ems * 4) if ems > 0.25 else "\u2009" * (ems > 0)
    elif style in _FENCES:
        opening, closing = Element("mo"), Element("mo")
        opening.text, closing.text = tuple(_FENCES[style])
        element[:] = [opening, *element, closing]
    elif style in _ENCLOSURES:
        element.tag = "menclose"
        element.set("notation", _ENCLOSURES[style])
    elif style == "accent":
        element.tag, element.text = "mo", _ACCENTS.get(element.text or "", element.text)
    elif style in _FACES:
        element.set("mathvariant", _FACES[style])
    elif element.tag == "mfrac" and "displaystyle" in element.attrib:
        fraction = Element("mfrac")
        fraction[:] = element[:]
        element.tag, element[:] = "mstyle", [fraction]
    element.attrib.update(_TABLES.get(style, {}))
    if element.get("stretchy") and element.tag == "mo":  # a fence has no space beside it anyway
        element.attrib.pop("lspace", None)
        element.attrib.pop("rspace", None)
