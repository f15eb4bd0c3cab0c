"""Text without what editors, spreadsheets and copying leave in it."""

import re
import unicodedata

from dashpot.decoding import Contents, decode

# Control characters; or no ASCII at all, which is how binary data looks when taken for UTF-16.
NOT_TEXT = re.compile(r"[\x00-\x08\x0e-\x19]|\A[^\x00-\x7f]+\Z")
FENCE = re.compile(r"^```\w*$", re.MULTILINE)  # comes along with text copied from a chat or a wiki
INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u202a\u202c\u2060\u00ad\x1a"))
COLOUR = re.compile(r"\x1b\[[\d;]{0,20}m")  # comes along with text saved from a terminal


def plain_text(data: bytes, name: str, contents: Contents) -> str:
    """A file's text, with `\\n` line ends. Raises UnicodeError for bytes that are not text."""
    text = decode(data, name, contents).rstrip("\0")
    if text.count("\0") <= len(text) / 50:  # fixed-width exports leave a few
        text = text.replace("\0", "")
    if NOT_TEXT.search(text):
        raise UnicodeError("not text")
    return FENCE.sub("", tidy(text))


def tidy(text: str) -> str:
    lines = re.sub(r"\r{1,3}\n|[\r\x0b\x0c\x85\u2028\u2029]", "\n", COLOUR.sub("", text))
    return unicodedata.normalize("NFC", lines.translate(INVISIBLE))
