"""A tagged PDF from the embedded Typst."""

from io import BytesIO
from pathlib import Path

import typst

from dashpot.documents import fonts, templating
from dashpot.documents.compiler import typeset
from dashpot.documents.source import Source, file_bytes
from dashpot.documents.tree import Document
from dashpot.errors import InputError


def run_typst(document: Document, source: Source, templates: Path | None) -> bytes:
    own_templates = templating.overrides(templates, "typst")
    files = {path: file_bytes(path, graphic) for path, graphic in source.files.items()}
    files["main.typ"] = source.text.encode()
    # An instructor's template may name any font that they have installed.
    system_fonts = bool(own_templates) or fonts.needs_system_fonts(source.text)
    try:
        data = typeset(files, "pdf", tagged=True, system_fonts=system_fonts)[0]
    except typst.TypstError as error:
        raise _explained(error, source, templates if own_templates else None) from error
    if not document.hidden_fields and '"dashpot:' not in source.text:
        return data
    import pikepdf

    from dashpot.documents.forms import add_fields, saved

    with pikepdf.open(BytesIO(data)) as pdf:
        add_fields(pdf, document)
        return saved(pdf)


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
