"""Prose as LaTeX. What lies outside the subset is passed to TeX as the author wrote it."""

import re
from dataclasses import dataclass, field
from functools import lru_cache

from dashpot.documents import fonts
from dashpot.documents.latex.escaping import MATHS, escaped
from dashpot.documents.latex.maths import MathsWriter, color
from dashpot.documents.layout import equations, measure
from dashpot.documents.subset import OutsideSubset, parse_maths, parse_prose, symbols
from dashpot.documents.subset.nodes import Break, Formula, Items, Piece, Prose, Span
from dashpot.documents.subset.tokens import Cursor
from dashpot.documents.tree import Graphic, Plain

SPANS = {
    "bold": r"\textbf", "italic": r"\emph", "code": r"\typed", "underline": r"\underline",
    "superscript": r"\textsuperscript", "subscript": r"\textsubscript",
} | {name: color(name) for name in symbols.COLORS}  # fmt: skip
UNICODE_MATHS = str.maketrans(MATHS)


@dataclass
class Needs:
    """What a conversion brings with it. It is cached with the text, so that it is never lost."""

    warnings: list[str] = field(default_factory=list)
    letterings: list[Graphic] = field(default_factory=list)
    passages: list[str] = field(default_factory=list)


class TextWriter:
    def __init__(self) -> None:
        self.needs = Needs()
        self.maths = MathsWriter(self.words)

    def words(self, text: str) -> str:
        stretches = measure.breakable(fonts.printable(text, self.needs.warnings))
        return r"\hfil\penalty100\hfilneg{}".join(
            escaped(part, self.needs.letterings) for part in stretches
        )

    def prose(self, prose: Prose) -> str:
        return "".join(map(self.piece, prose))

    def piece(self, piece: Piece) -> str:
        match piece:
            case str():
                return self.words(piece)
            case Formula(body, False) if measure.fits_a_line(body):
                return f"${self.maths.row(body) or '{}'}$"
            case Formula(body):
                return f"\n\\displayed{{{self.maths.row(equations.within_prose(body))}}}\n"
            case Span(style, body):
                return f"{SPANS[style]}{{{self.prose(body)}}}"
            case Break(paragraph):
                return "\\endgraf\n" if paragraph else "\\leavevmode\\newline\n"
            case Items(numbered, items):
                name = "enumerate" if numbered else "itemize"
                listed = "".join(f"\\item {self.prose(item)}\n" for item in items)
                return f"\n\\begin{{{name}}}\n{listed}\\end{{{name}}}\n"

    def formula(self, latex: str) -> str:
        try:
            return self.maths.row(parse_maths(latex))
        except OutsideSubset as fault:
            return self.passage(latex, fault)

    def passage(self, source: str, fault: OutsideSubset) -> str:
        if fault.malformed:
            raise fault
        cursor = Cursor(source)
        depth = 0
        while depth >= 0 and (token := cursor.take()):
            depth += (token == "{") - (token == "}")
        if depth:
            raise cursor.malformed("its braces do not match", "Close each { with one }.")
        # As in the subset, a % is a percent sign: as a comment it would drop the rest silently.
        latex = re.sub(r"(\\.)|%", lambda found: found[1] or r"\%", source.strip())
        self.needs.passages.append(latex.translate(UNICODE_MATHS))
        return self.needs.passages[-1]


@lru_cache(maxsize=4096)
def convert(piece: str | Plain) -> tuple[str, Needs]:
    writer = TextWriter()
    if isinstance(piece, Plain):
        words = writer.words(piece.text)
        return (f"\\typed{{{words}}}" if piece.code and words else words), writer.needs
    try:
        return writer.prose(parse_prose(piece)), writer.needs
    except OutsideSubset as fault:
        return f"{{{writer.passage(piece, fault)}}}", writer.needs


@lru_cache(maxsize=2048)
def convert_displays(lines: tuple[str, ...], room: float) -> tuple[tuple[str, ...], Needs]:
    writer = TextWriter()
    try:
        return tuple(map(writer.maths.row, equations.displays(lines, room))), writer.needs
    except OutsideSubset as fault:
        name = "aligned" if any("&" in line for line in lines) else "gathered"
        body = " \\\\\n".join(writer.passage(line, fault) for line in lines)
        return (f"\\begin{{{name}}}\n{body}\n\\end{{{name}}}",), writer.needs
