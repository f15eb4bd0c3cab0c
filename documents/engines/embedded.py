"""Compiles a tagged PDF with the embedded Typst."""

from pathlib import Path

import typst

from dashpot.documents import fonts, templating
from dashpot.documents.compiler import typeset
from dashpot.documents.pages import PLACEHOLDER
from dashpot.documents.source import Pdf, Source, file_bytes
from dashpot.documents.tree import Document
from dashpot.documents.typst import TypstSource
from dashpot.errors import InputError


def run_typst(document: Document, source: TypstSource, templates: Path | None) -> Pdf:
    own_templates = templating.overrides(templates, "typst")
    # An instructor's template may name any font that they have installed.
    system_fonts = bool(own_templates) or source.needs_system_fonts
    try:
        data, warnings = _tagged(source.everything(), system_fonts)
    except typst.TypstError as error:
        raise _explained(error, source, templates if own_templates else None) from error
    if document.hidden_fields or PLACEHOLDER.encode() in data:
        from dashpot.documents.fields import with_fields

        data = with_fields(data, document.hidden_fields)
    return Pdf(data, source.warnings + warnings)


def _tagged(files: dict[str, bytes], system_fonts: bool) -> tuple[bytes, tuple[str, ...]]:
    """The PDF and its warnings. Falling short of PDF/UA-1 is a warning, and not an error."""
    try:
        return typeset(files, "pdf", True, system_fonts), ()
    except typst.TypstError as error:
        lapse = error.message.removeprefix("PDF/UA-1 error: ")
        if lapse == error.message:
            raise
    data = typeset(files, "pdf", True, system_fonts, strict=False)
    return data, (f"The PDF is tagged, but falls short of PDF/UA-1: {lapse}.",)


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
