"""The embedded Typst compiler, kept for the life of the process."""

from collections.abc import Mapping
from functools import cache
from threading import Lock
from typing import Any

import typst

BARE_PAGE = "#set page(width: auto, height: auto, margin: 0pt, fill: none)"
ONE_AT_A_TIME = Lock()


@cache
def _compiler(system_fonts: bool) -> Any:
    """Without the system's fonts, every machine makes the same PDF."""
    return typst.Compiler(ignore_system_fonts=not system_fonts)


def typeset(
    files: Mapping[str, bytes],
    format: str,
    tagged: bool = False,
    system_fonts: bool = False,
    ppi: float | None = None,
    strict: bool = True,
) -> bytes:
    """Compile main.typ into a PDF, or a picture of its first page. Raises typst.TypstError.

    A tagged PDF is also PDF/UA-1 if `strict`, and what breaks that standard is then an error.
    """
    with ONE_AT_A_TIME:
        output = _compiler(system_fonts).compile(
            dict(files),
            format=format,
            ppi=ppi,
            timestamp=0,
            pdf_tags=tagged,
            pdf_standards=["ua-1"] if tagged and strict else [],
        )
    return output[0] if isinstance(output, list) else output
