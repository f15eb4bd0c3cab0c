"""Writes a document as Typst source, for the embedded engine.

Typst remembers what it has evaluated and laid out, and most blocks are the same for a whole class.
It recognises a block only if the block's place in the source and the styles in force are the same.
So each block is evaluated from a string of its own, which has no place, and the footer, which
names the student, is kept out of the page's style.
"""

import re
from dataclasses import dataclass
from pathlib import Path

from dashpot.documents import fonts, templating
from dashpot.documents.pages import write_document
from dashpot.documents.source import Source, file_bytes, template_files
from dashpot.documents.tree import Document
from dashpot.documents.typst.dialect import TypstDialect

__all__ = ["TypstSource", "to_typst"]

PARTS = """#import "style.typ"
#let scope = dictionary(style)
#let part(name) = for text in json(name + ".json") { eval(text, mode: "markup", scope: scope) }
#let footer = context part("footer")
"""


@dataclass(frozen=True)
class TypstSource(Source):
    texts: tuple[tuple[str, str], ...] = ()  # the other files that it reads, by name

    def everything(self) -> dict[str, bytes]:
        """All files by name. Figures are renumbered, as Typst frees only reused names."""
        texts, files = dict((("main.typ", self.text), *self.texts)), {}
        for number, (path, graphic) in enumerate(self.files.items()):
            reused = re.sub(r"^figures/[^.]*", f"figures/{number}", path)
            texts = {name: text.replace(path, reused) for name, text in texts.items()}
            files[reused] = file_bytes(path, graphic)
        return {name: text.encode() for name, text in texts.items()} | files

    @property
    def needs_system_fonts(self) -> bool:
        return any(map(fonts.needs_system_fonts, (self.text, *dict(self.texts).values())))


def to_typst(document: Document, templates: Path | None = None) -> TypstSource:
    """The document's source. Raises OutsideSubset for LaTeX that only TeX can set."""
    dialect = TypstDialect()
    title = " ".join(fonts.cleaned(f"{document.title} {document.subtitle}").split())
    language = re.match("[a-z]{2,3}", document.language.lower())
    extra = {
        "title_string": fonts.literal(title or "Untitled"),
        "language": language[0] if language else "en",
    }
    return source_of(dialect, write_document(document, dialect, templates, extra), templates)


def source_of(dialect: TypstDialect, text: str, templates: Path | None = None) -> TypstSource:
    """The text, with the style and the files that the dialect collected in writing it."""
    own = templating.overrides(templates, "typst")
    with templating.locating_faults(templates, own):
        style = str(templating.template("typst", "style", own).module)
    texts = (("parts.typ", PARTS), *dialect.texts.items(), ("style.typ", style))
    files = dialect.files | template_files(templates, "typst")
    return TypstSource(text, files, tuple(dict.fromkeys(dialect.warnings)), texts=texts)
