"""The one place where the bytes of a user's file become text."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Literal

from dashpot.errors import InputError

Contents = Literal["names", "symbols"]

UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# What a file that is not Unicode may be. The detector judges by language, and a formula has none:
# offered more, it reads `m/s²` as Central European, and would change a verdict or a seed.
CODE_PAGES: dict[Contents, tuple[str, ...]] = {
    "names": (
        "cp1252", "mac_roman", "cp1250", "cp1251", "cp1253", "cp1254", "cp932", "gb18030", "cp949",
        "big5hkscs",
    ),
    "symbols": ("cp1252",),
}  # fmt: skip

_ASSUMED: ContextVar[tuple[str, Callable[[str], None]]] = ContextVar(
    "assumed", default=("", warnings.warn)
)


@contextmanager
def assuming(encoding: str, warn: Callable[[str], None] | None = None) -> Iterator[str]:
    """Within the block, a file that is not Unicode has this encoding. With none, `warn` is told.

    An outer block's encoding prevails. Yields the one that is in force.
    """
    outer, warn_outer = _ASSUMED.get()
    token = _ASSUMED.set((outer or encoding, warn or warn_outer))
    try:
        yield outer or encoding
    finally:
        _ASSUMED.reset(token)


def warn_of(text: str) -> None:
    """Tell the user about a file that is being read."""
    _ASSUMED.get()[1](text)


def detected(data: bytes, contents: Contents) -> str | None:
    """The likeliest encoding, or None if the bytes hold too many control characters to tell."""
    import chardet

    candidates = UNICODE + CODE_PAGES[contents]
    return chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=candidates, compat_names=False
    )["encoding"]


def decode(data: bytes, name: str, contents: Contents) -> str:
    """The text of a file, which `name` names in the warning. Raises UnicodeError if it is none."""
    chosen = _ASSUMED.get()[0]
    found = detected(data, contents)
    if chosen and found not in UNICODE:
        try:
            return data.decode(chosen)
        except UnicodeError:
            raise InputError("", f"it is not {chosen} text", "Give another --encoding.") from None
    if found is None or found in UNICODE:
        return data.decode(found or "utf-8")
    if not data.isascii():  # a web page may declare a code page, and use none of it
        cure = "If they are wrong, give --encoding."
        warn_of(f"{name} is not UTF-8 and was read as {found}: check the {contents}. {cure}")
    return data.decode(found, "replace")
