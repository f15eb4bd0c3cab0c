"""Writes text and pictures as LaTeX. What lies outside the subset goes to TeX as it was written."""

import re
from hashlib import sha256

from dashpot.documents import fonts
from dashpot.documents.dialect import Dialect
from dashpot.documents.latex.escaping import MATHS, escaped
from dashpot.documents.latex.maths import MathsWriter, color
from dashpot.documents.latex.tikz import to_tikz
from dashpot.documents.layout import equations, measure
from dashpot.documents.scene import Scene
from dashpot.documents.subset import symbols
from dashpot.documents.subset.maths import parse_maths
from dashpot.documents.subset.nodes import Break, Formula, Items, Piece, Prose, Span
from dashpot.documents.subset.prose import parse_prose
from dashpot.documents.subset.tokens import Cursor, OutsideSubset
from dashpot.documents.tree import Graphic, Plain

SPANS = {
    "bold": r"\textbf", "italic": r"\emph", "code": r"\typed", "underline": r"\underline",
    "superscript": r"\textsuperscript", "subscript": r"\textsubscript",
} | {name: color(name) for name in symbols.COLORS}  # fmt: skip
UNICODE_MATHS = str.maketrans(MATHS)


class LatexDialect(Dialect):
    kind, formats = "latex", ("pdf", "png", "jpg")

    @property
    def maths(self) -> MathsWriter:
        return MathsWriter(self.words)

    def write_text(self, text: str | Plain) -> str:
        if isinstance(text, Plain):
            words = self.words(text.text)
            return f"\\typed{{{words}}}" if text.code and words else words
        try:
            return self.prose(parse_prose(text))
        except OutsideSubset as fault:
            return f"{{{self.passage(text, fault)}}}"

    def write_displays(self, lines: tuple[str, ...], room: float) -> tuple[str, ...]:
        try:
            return tuple(map(self.maths.row, equations.displays(lines, room)))
        except OutsideSubset as fault:
            name = "aligned" if any("&" in line for line in lines) else "gathered"
            body = " \\\\\n".join(self.passage(line, fault) for line in lines)
            return (f"\\begin{{{name}}}\n{body}\n\\end{{{name}}}",)

    def write_scene(self, scene: Scene) -> str:
        return to_tikz(scene, self.formula)

    def code(self, text: str) -> str:
        return self.plain(text).replace("\\kern0pt ", "\\kern0pt\\relax{}").replace(" ", "~")

    def scene(self, scene: Scene, scale: float) -> str:
        tikz = self.drawing(scene)
        return f"\\scene{{{sha256(tikz.encode()).hexdigest()[:16]}}}{{{scale:g}}}{{{tikz}}}"

    def graphic(self, graphic: Graphic, width: float) -> str:
        return f"\\graphic{{{self.file(graphic)}}}{{{width:g}cm}}"

    def words(self, text: str) -> str:
        stretches = measure.breakable(fonts.printable(text, self.warnings))
        return r"\hfil\penalty100\hfilneg{}".join(escaped(part, self.file) for part in stretches)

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
        self.passages.append(latex.translate(UNICODE_MATHS))
        return self.passages[-1]
