"""A tagged PDF from the embedded Typst."""

from pathlib import Path

import typst

from dashpot.documents import fonts, templating
from dashpot.documents.compiler import typeset
from dashpot.documents.source import Source, file_bytes
from dashpot.documents.tree import Document
from dashpot.documents.typst import TypstSource
from dashpot.errors import InputError


def run_typst(document: Document, source: Source, templates: Path | None) -> bytes:
    assert isinstance(source, TypstSource)
    own_templates = templating.overrides(templates, "typst")
    files = source.everything()
    # An instructor's template may name any font that they have installed.
    system_fonts = bool(own_templates) or source.needs_system_fonts
    try:
        data = typeset(files, "pdf", tagged=True, system_fonts=system_fonts)[0]
    except typst.TypstError as error:
        raise _explained(error, source, templates if own_templates else None) from error
    if not document.hidden_fields and b"(dashpot:" not in data:
        return data
    from dashpot.documents.fields import with_fields

    return with_fields(data, document.hidden_fields)


def _explained(error: typst.TypstError, source: Source, templates: Path | None) -> InputError:
    for path, graphic in source.files.items():
        if graphic.alt and not _readable(path, file_bytes(path, graphic)):
            cause = f"the picture cannot be read ({error.message})"
            return InputError(graphic.alt, cause, "Save it again, as PNG, JPEG or SVG.")
    cause = f"Typst fails: {error.message}"
    if templates:
        cure = " ".join(error.hints) or "Compare your templates with the built-in ones."
        return InputError("", cause, cure, str(templates))
    return InputError("", cause, "Try --engine pdflatex, and please report this.")


def _readable(path: str, picture: bytes) -> bool:
    try:
        typeset({"main.typ": f"#image({fonts.literal(path)})".encode(), path: picture}, "pdf")
    except typst.TypstError:
        return False
    return True
