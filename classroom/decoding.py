"""Text from bytes, in whatever encoding an editor or a spreadsheet saved it."""

import codecs
import re
import unicodedata

MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# A detector needs more text than a short roster has, so the usual code pages are tried first.
CODE_PAGES = ("cp1252", "mac_roman", "cp1250", "cp850")
TYPED_SIGNS = "°º²³¹·×÷±µ½¼¾–—‘’“”´…•√π\u00a0"
FENCE = re.compile(r"^```\w*$", re.MULTILINE)  # comes along with text copied from a chat or a wiki
INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u202a\u202c\u2060\u00ad\x1a"))


def decode(data: bytes) -> tuple[str, str]:
    """The text, with `\\n` line ends, and the encoding's name if it had to be inferred.

    Raises UnicodeError for bytes that are not text.
    """
    encoding = unicode_encoding(data)
    inferred = "" if encoding else legacy_encoding(data)
    text = data.decode(encoding or inferred).rstrip("\0")
    if text.count("\0") <= len(text) / 50:  # fixed-width exports leave a few
        text = text.replace("\0", "")
    if re.search(r"[\x00-\x08\x0e-\x19]", text):
        raise UnicodeError("control characters")
    return FENCE.sub("", tidy(text)), inferred


def tidy(text: str) -> str:
    lines = re.sub(r"\r{1,3}\n|[\r\x0b\x0c\x85\u2028\u2029]", "\n", text)
    return unicodedata.normalize("NFC", lines.translate(INVISIBLE))


def unicode_encoding(data: bytes) -> str:
    for mark, encoding in MARKS:
        if data.startswith(mark):
            return encoding
    even, odd = data[0::2].count(0), data[1::2].count(0)
    if max(even, odd) > len(data) / 4 > 4 * min(even, odd):
        return "utf-16-le" if odd > even else "utf-16-be"
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return ""
    return "utf-8"


def legacy_encoding(data: bytes) -> str:
    sample = data[:100_000]
    oddities = {page: oddity(sample.decode(page, "replace")) for page in CODE_PAGES}
    best = min(CODE_PAGES, key=oddities.__getitem__)
    if oddities[best] < 0.2:
        return best

    from charset_normalizer import from_bytes

    found = from_bytes(data).best()
    return found.encoding if found else best


def oddity(text: str) -> float:
    """The share of the words beyond ASCII that no language in Latin letters would write."""
    words = re.split(rf"[\x00-\x40\x5b-\x60\x7b-\x7f{TYPED_SIGNS}]+", text)
    foreign = [word for word in words if not word.isascii()]
    odd = sum(not is_plausible(word) for word in foreign)
    # The Mac's accented letters are Windows' quotation marks and dashes.
    odd += len(re.findall(r"[a-z][–—‘“”•…][a-z]{2}|[a-z]{3}[–—‘“•][a-z]", text))
    return odd / max(len(foreign), 1)


def is_plausible(word: str) -> bool:
    cased_as_a_word = word.islower() or word.istitle() or word.isupper()
    mostly_ascii = len(word) == 1 or 3 * sum(map(str.isascii, word)) >= len(word)
    return word.isalpha() and cased_as_a_word and mostly_ascii
