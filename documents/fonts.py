"""Finds which characters the embedded or the system's fonts can print, and replaces the rest."""

import re
import unicodedata
from functools import lru_cache
from typing import Literal

import typst

from dashpot.documents.compiler import typeset
from dashpot.documents.subset.tokens import without_controls

FontSource = Literal["embedded", "system", "none"]

UNSURE = re.compile("[^\t\n -~\u00a0-\u017f–—‘’“”…\u202f\u200b]")


def literal(text: str) -> str:
    """The text as a Typst string literal."""
    escaped = text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n")
    return f'"{escaped}"'


def cleaned(text: str) -> str:
    lines = text.replace("\r\n", "\n").replace("\r", "\n").replace("\t", " ")
    return unicodedata.normalize("NFC", without_controls(lines))


@lru_cache(maxsize=8192)
def font_source(character: str) -> FontSource:
    # Typst prints a box for a missing glyph and says nothing, unless PDF/UA forbids that.
    probe = f'#set document(title: "probe")\n#{literal(character)}'.encode()
    for system_fonts in (False, True):
        try:
            typeset({"main.typ": probe}, "pdf", tagged=True, system_fonts=system_fonts)
        except typst.TypstError:
            continue
        return "system" if system_fonts else "embedded"
    return "none"


def needs_system_fonts(text: str) -> bool:
    return any(font_source(letter) == "system" for letter in set(UNSURE.findall(text)))


def missing(text: str) -> str:
    return "".join(
        letter for letter in dict.fromkeys(UNSURE.findall(text)) if font_source(letter) == "none"
    )


def printable(text: str, warnings: list[str]) -> str:
    """The text, with each character that no font has replaced by its Unicode number."""
    text = cleaned(text)
    if lacking := missing(text):
        warnings.append(f"No installed font has {lacking}, so its Unicode number is printed.")
        return text.translate({ord(letter): f"[U+{ord(letter):04X}]" for letter in lacking})
    return text


def printable_name(text: str, warnings: list[str]) -> str:
    """The text, without the words that no font can print."""
    text = cleaned(text)
    lost = [word for word in text.split() if missing(word)]
    if not lost:
        return text
    warnings.append(
        f"No installed font can print {' '.join(lost)}, so it is left out. "
        "Install a font for that script, such as one of the Noto fonts."
    )
    return " ".join(word for word in text.split() if word not in lost).strip(" ,·")
