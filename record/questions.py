"""Where the record keeps each paper's questions and typeset answers, and their pictures.

The files are gzipped, which makes them small and shows any damage. No grade depends on them.
"""

import gzip
import re
import zlib
from pathlib import Path

FORMAT = 1
_PICTURE = re.compile(r"[0-9a-f]+\.[a-z]+")


def questions_file(paper: str) -> str:
    return f"record/questions/{paper}.json.gz"


def picture_file(name: str) -> str:
    if not _PICTURE.fullmatch(name):
        raise ValueError(f"{name!r} is not the name of a stored picture")
    return f"record/pictures/{name}.gz"


def packed(content: bytes) -> bytes:
    return gzip.compress(content, compresslevel=6, mtime=0)


def unpacked(path: Path) -> bytes:
    """Raises OSError if the file is missing or damaged."""
    try:
        return gzip.decompress(path.read_bytes())
    except (EOFError, zlib.error) as fault:
        raise OSError(f"{path} is damaged") from fault
