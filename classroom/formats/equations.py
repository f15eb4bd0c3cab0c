"""The equations of Word's editor (OMML) and of MathML, written in LaTeX."""

import re
from collections.abc import Callable, Sequence
from xml.etree.ElementTree import Element

from dashpot.classroom.formats.package import attributes, tag_of
from dashpot.classroom.formats.spans import PICTURE, lowered, raised

ACCENTS = {
    **dict.fromkeys(("\u0307", "˙", ".", "·", "⋅"), "dot"),
    **dict.fromkeys(("\u0308", "¨", "..", "··", "⋅⋅"), "ddot"),
    **dict.fromkeys(("\u20db", "..."), "dddot"),
    **dict.fromkeys(("\u20d7", "\u20d1", "→"), "vec"),
}
OFF = ("0", "off", "false", "none")


def accented(base: str, accent: str) -> str:
    name = ACCENTS.get(accent.strip())
    return rf"\{name}{{{base}}}" if name else base + accent + PICTURE


def fraction(top: str, bottom: str, has_bar: bool) -> str:
    return rf"\frac{{{top}}}{{{bottom}}}" if has_bar else grid([[top], [bottom]])


def root(base: str, degree: str = "") -> str:
    return rf"\sqrt[{degree}]{{{base}}}" if degree.strip() else rf"\sqrt{{{base}}}"


def grid(rows: Sequence[Sequence[str]]) -> str:
    """A matrix; or lines, where the grid only lines equations up."""
    if any("=" in cell for row in rows for cell in row):
        return "\n".join(" ".join(row) for row in rows)
    return r"\begin{matrix}" + r"\\".join("&".join(row) for row in rows) + r"\end{matrix}"


def fenced(opening: str, inside: str, closing: str) -> str:
    is_system = "=" in inside and {opening, closing} in ({"{", ""}, {"}", ""})
    return inside if is_system or opening == "〖" else opening + inside + closing


def applied(function: str, argument: str) -> str:
    """Students often type on inside a function's box, and then see `sin θ - f` with no brackets."""
    depth = 0
    for letter in argument.strip()[1:] if argument.strip()[:1] in "-−" else argument:
        depth += (letter in "([{") - (letter in ")]}")
        if depth == 0 and letter in "+-−=":
            return f" {function} {argument}"
    is_closed = argument.lstrip().startswith("(")
    return f" {function}{argument}" if is_closed else f" {function}({argument})"


def word_equation(element: Element, other: Callable[[Element], str]) -> str:
    """A structure of Word's editor. `other` reads the runs, and whatever else stands in it."""
    tag = tag_of(element)
    if tag.endswith("Pr"):
        return ""
    if tag in ("r", "del", "moveFrom"):
        return other(element)
    if tag in ("m", "eqArr"):
        lines = element.findall("{*}mr" if tag == "m" else "{*}e")
        rows = [line.findall("{*}e") if tag == "m" else [line] for line in lines]
        return grid([[_unaligned(word_equation(cell, other)) for cell in row] for row in rows])
    children = [(tag_of(child), word_equation(child, other)) for child in element]
    named, text = dict(children), "".join(piece for _, piece in children)
    settings = {
        tag_of(each): attributes(each).get("val", "on")
        for each in element.iterfind(f"{{*}}{tag}Pr/*")
    }
    if not text and element.find(f"{{*}}{tag}Pr//{{*}}del") is not None:
        return ""
    base = named.get("e", "")
    scripts = lowered(named.get("sub", "")) + raised(named.get("sup", ""))
    match tag:
        case "f":
            has_bar = settings.get("type") != "noBar"
            return fraction(named.get("num", ""), named.get("den", ""), has_bar)
        case "sSub" | "sSup" | "sSubSup":
            return base + scripts
        case "rad":
            return root(base, named.get("deg", "") if settings.get("degHide", "0") in OFF else "")
        case "acc":
            return accented(base, settings.get("chr", "\u0302"))
        case "limUpp":
            return accented(base, named.get("lim", ""))
        case "limLow" if base.strip() in ("lim", "max", "min"):
            return base + lowered(named.get("lim", ""))
        case "func":
            return applied(named.get("fName", ""), base)
        case "nary":
            return f"{settings.get('chr', '∫')}{scripts} {base}"
        case "d":
            inside = settings.get("sepChr", "|").join(
                each for name, each in children if name == "e"
            )
            return fenced(settings.get("begChr", "("), inside, settings.get("endChr", ")"))
        case "oMathPara":
            return "\n".join(each for _, each in children if each)
        case "phant" if settings.get("show") in OFF:
            return ""
        case "borderBox" if any(
            n.startswith("strike") and v not in OFF for n, v in settings.items()
        ):
            return text + PICTURE
        case "limLow" | "groupChr" | "bar" | "sPre":
            return text + PICTURE
    return text


def _unaligned(line: str) -> str:
    """A line of an array without its marks for alignment, and its number."""
    return line if r"\begin" in line else re.sub(r"&|#\(?[\d.]+\)?$", "", line)


def mathml(element: Element) -> str:
    tag, given = tag_of(element), attributes(element)
    if tag in ("annotation", "annotation-xml", "mphantom"):
        return ""
    if tag == "mtable":
        rows = [[mathml(cell) for cell in row] for row in element]
        return "".join(rows[0]) if len(rows) == len(rows[0] if rows else "?") == 1 else grid(rows)
    if tag in ("mi", "mn", "mo", "mtext", "ms"):
        text = "".join(element.itertext())
        return f" {text} " if tag == "mi" and len(text) > 1 else text
    children = [mathml(child) for child in element]
    first, second, third, *_ = *(child.strip() for child in children), "", "", ""
    text = "".join(children)
    match tag:
        case "mfrac":
            return fraction(first, second, given.get("linethickness") not in ("0", "0px", "0pt"))
        case "msqrt":
            return root(text)
        case "mroot":
            return root(first, second)
        case "msub" | "msubsup":
            return children[0].rstrip() + lowered(second) + raised(third)
        case "munder" | "munderover" if first in ("lim", "∑", "∫"):
            return first + lowered(second) + raised(third)
        case "msup":
            return children[0].rstrip() + raised(second)
        case "mover":
            return accented(first, second)
        case "mfenced":
            inside = given.get("separators", ",")[:1].join(children)
            return fenced(given.get("open", "("), inside, given.get("close", ")"))
        case "mspace":
            return "\n" if given.get("linebreak") == "newline" else " "
        case "mrow" if first == "{" and len(element) in (2, 3) and third in ("", "}"):
            return fenced(first, second, third)
        case "math" | "semantics" | "mrow" | "mstyle" | "mpadded" | "mtd":
            return text
        case "menclose" if given.get("notation") in ("box", "roundedbox", "circle"):
            return text
    return text + PICTURE
