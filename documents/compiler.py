"""The embedded Typst compiler, kept for the life of the process."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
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
    texts = {name: data for name, data in files.items() if _is_text(data)}
    others = {name: data for name, data in files.items() if name not in texts}
    with ONE_AT_A_TIME, _on_disk(others) as root:
        output = _compiler(system_fonts).compile(
            texts,
            root=root,
            format=format,
            ppi=ppi,
            timestamp=0,
            pdf_tags=tagged,
            pdf_standards=["ua-1"] if tagged and strict else [],
        )
    return output[0] if isinstance(output, list) else output


def _is_text(data: bytes) -> bool:
    try:
        data.decode()
    except UnicodeDecodeError:
        return False
    return not data.startswith(b"%PDF")


@contextmanager
def _on_disk(files: Mapping[str, bytes]) -> Iterator[str | None]:
    """A folder with these files, if there are any. Typst takes only text from memory."""
    if not files:
        yield None
        return
    with TemporaryDirectory(prefix="dashpot-") as folder:
        for name, data in files.items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_bytes(data)
        yield folder
