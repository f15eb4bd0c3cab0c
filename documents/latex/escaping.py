"""Escapes plain text so that pdflatex can always typeset it."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from hashlib import sha256

from pylatex.utils import escape_latex

from dashpot.documents import fonts
from dashpot.documents.compiler import BARE_PAGE, typeset
from dashpot.documents.subset import symbols
from dashpot.documents.tree import Graphic

# What LaTeX's own fonts hold: ASCII, and the Latin letters of Western and Central Europe.
LATIN = (
    " -~\n\u00a0-\u00b4\u00b6-\u0125\u0128-\u0137\u0139-\u013e\u0141-\u0148\u014a-\u0165"
    "\u0168-\u017eȘșȚț–—‘’‚“”„†‡•…‰‹›€™\u202f\u2002\u2003"
)
SMALL = {small: rf"\textsuperscript{{{plain}}}" for plain, small in symbols.SUPERSCRIPTS.items()}
SMALL |= {small: rf"\textsubscript{{{plain}}}" for plain, small in symbols.SUBSCRIPTS.items()}
MATHS = {
    character: rf"\ensuremath{{{atom.latex}}}"
    for character, atom in symbols.CHARACTERS.items()
    if not re.match(f"[{LATIN}]", character)
} | {small: latex.replace("−", "$-$") for small, latex in SMALL.items()}
SPELLINGS = str.maketrans(
    {character: str(escape_latex(character)) for character in "&%$#_{}~\\[]\u00a0"}
    | MATHS
    | {
        "<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", '"': r"\textquotedbl{}",
        "'": r"\textquotesingle{}", "`": r"\textasciigrave{}", "\n": r"\leavevmode\newline{}",
        "^": r"\textasciicircum{}", "′": r"\ensuremath{'}", "\u202f": r"\,",
        "\u2002": r"\enspace{}", "\u2003": r"\quad{}",
    }
)  # fmt: skip
LIGATURE = re.compile(r"([-,–‘’!?])(?=[-,‘’])")
FOREIGN_WORD = rf"\S*?(?:[^{LATIN}{''.join(MATHS)}]|[α-ωΑ-Ω]{{3}})\S*"
# Neighbouring words go together, so that a right-to-left name keeps its order.
FOREIGN = re.compile(rf"(?<!\S)({FOREIGN_WORD}(?: {FOREIGN_WORD}){{0,4}})")


@dataclass(frozen=True)
class Lettering:
    """Words in a script that pdflatex lacks, set by the embedded engine as a small picture."""

    alt: str
    width: float = 0
    formats: tuple[str, ...] = ("pdf",)

    @property
    def name(self) -> str:
        return "text-" + sha256(self.alt.encode()).hexdigest()[:16]

    def render(self, format: str) -> bytes:
        # The style's \lettering counts on this height and depth.
        source = (
            f"{BARE_PAGE}\n"
            '#set text(font: "New Computer Modern", size: 10pt)\n'
            "#set text(top-edge: 12pt, bottom-edge: -5pt)\n"
            f"#{fonts.literal(self.alt)}"
        )
        system_fonts = fonts.needs_system_fonts(self.alt)
        return typeset({"main.typ": source.encode()}, "pdf", system_fonts=system_fonts)


def escaped(text: str, file: Callable[[Graphic], str]) -> str:
    """Escapes printable text. `file` stores a picture of foreign words, and returns its path."""
    runs = [text] if text.isascii() else FOREIGN.split(text)
    written = []
    for index, run in enumerate(runs):
        if index % 2:
            written.append(f"\\lettering{{{file(Lettering(run))}}}")
        else:
            written.append(LIGATURE.sub(r"\1\\kern0pt ", run.translate(SPELLINGS)))
    return "".join(written)
