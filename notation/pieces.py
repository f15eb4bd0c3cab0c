"""Cut an answer into its lines, and a line into the members of a chain."""

import re
from itertools import pairwise

from dashpot.notation.source import Passage
from dashpot.notation.tables import patterns
from dashpot.notation.tables.spellings import BRACKETS, LIMITS
from dashpot.notation.tokens import stray_character

_MARK = re.compile(r"[][(){}⟦⟧]")
_SEPARATOR = re.compile(r"[;\n]|(?<![0-9]),|,(?![0-9])|(?<![A-Za-z_])and(?![A-Za-z_])")
_ANY_COMMA = re.compile(r"[;\n,]|(?<![A-Za-z_])and(?![A-Za-z_])")
_PUNCTUATION = re.compile(r"[;\n,]")
_LINE_END = re.compile(r"[;\n]")
_LABEL = re.compile(patterns.LABEL)
_HEDGE = re.compile(patterns.HEDGE)
_DANGLING = re.compile(patterns.DANGLING)
_WORDS = re.compile(patterns.WORDS, re.ASCII)
_HEADING = re.compile(patterns.HEADING)


def enclosures(text: str) -> list[tuple[int, int]]:
    """The outermost pairs of brackets. One that is never closed encloses nothing."""
    pairs: list[tuple[int, int]] = []
    open_ones: list[int] = []
    for match in _MARK.finditer(text):
        if match[0] in BRACKETS:
            open_ones.append(match.start())
        elif open_ones:
            start = open_ones.pop()
            while pairs and pairs[-1][0] > start:
                pairs.pop()
            pairs.append((start, match.start()))
    return pairs


def split(passage: Passage, separator: str | re.Pattern[str]) -> list[Passage]:
    """The parts between the separators that no bracket encloses, the empty ones too."""
    text = passage.text
    if isinstance(separator, str) and separator not in text:
        return [passage]
    pattern = re.compile(re.escape(separator)) if isinstance(separator, str) else separator
    cuts = [match.span() for match in pattern.finditer(text)]
    if not cuts:
        return [passage]
    enclosed = bytearray(len(text))
    for start, end in enclosures(text):
        enclosed[start:end] = b"\x01" * (end - start)
    cuts = [(0, 0), *(cut for cut in cuts if not enclosed[cut[0]]), (len(text), 0)]
    if len(cuts) > 2 * LIMITS["lines"]:
        raise passage.refusal("many", LIMITS["lines"])
    return [passage.part(left[1], right[0]) for left, right in pairwise(cuts)]


def unwrapped(passage: Passage, openings: str = "{") -> Passage:
    """The passage without the brackets, of these kinds, that enclose all of it."""
    for _ in range(3):
        text = passage.text
        if not text or text[0] not in openings or text[-1] != BRACKETS[text[0]]:
            break
        if enclosures(text) != [(0, len(text) - 1)]:
            break
        passage = passage.part(1, len(text) - 1)
    return passage


def lines(passage: Passage, commas: bool = True, continued: bool = True) -> list[Passage]:
    """The pieces of an answer. A line that plainly goes on from the last is joined to it."""
    if "=" in passage.text:
        passage = unwrapped(passage, "{[(")
    text = passage.text
    if text and text[-1] != "." and "and" not in text and not _PUNCTUATION.search(text):
        return [passage]
    found: list[Passage] = []
    for piece in split(passage, _SEPARATOR if commas else _LINE_END):
        if piece.text.endswith(".") and not piece.text.endswith(".."):
            piece = piece.part(0, len(piece.text) - 1)
        if not piece.text:
            continue
        if found and continued and _goes_on(found[-1], piece):
            found[-1] = Passage(passage.source, found[-1].start, piece.end)
        else:
            found.append(piece)
    if len(found) > LIMITS["lines"]:
        raise passage.refusal("many", LIMITS["lines"])
    return found


def listed(passage: Passage) -> list[Passage]:
    """The members of a list, in which every comma separates."""
    return [piece for piece in split(passage, _ANY_COMMA) if piece.text]


def _goes_on(line: Passage, following: Passage) -> bool:
    if line.source.text[line.end : following.start].strip(" \n"):
        return False
    if following.text[0] == "=":
        return True
    return "=" not in following.text and (line.text[-1] in "+-*/=" or following.text[0] in "+-*/")


def without_heading(line: Passage) -> Passage:
    heading = _HEADING.match(line.text)
    return line.part(heading.end()) if heading and heading.end() < len(line.text) else line


def stated_lines(passage: Passage) -> list[Passage]:
    """The lines of a system, without their headings and numbers."""
    found = []
    for line in lines(passage):
        parts = split(line, ",")  # a comma between digits has not parted them yet
        found += parts if all("=" in part.text for part in parts) else [line]
    numbered = [(line, f"({number})") for number, line in enumerate(found, 1)]
    if found[1:] and all(line.text.startswith(f"{tag} ") for line, tag in numbered):
        return [line.part(len(tag)) for line, tag in numbered]
    if found[1:] and all(line.text.endswith(f" {tag}") for line, tag in numbered):
        return [line.part(0, len(line.text) - len(tag)) for line, tag in numbered]
    return [
        line if _starts_with_factor(line, number) else without_heading(line)
        for number, line in enumerate(found, 1)
    ]


def _starts_with_factor(line: Passage, number: int) -> bool:
    """Whether the `2.` of `2. m x'' = f` is a factor. It is a line number only on line 2."""
    digits = re.match(r"([0-9]+)\. ", line.text)
    return digits is not None and digits[1] != str(number)


def is_label(passage: Passage) -> bool:
    return bool(_LABEL.fullmatch(passage.text))


def only_line(passage: Passage) -> Passage:
    found = lines(passage)
    if not found:
        raise passage.refusal("empty")
    if len(found) > 1:
        raise found[1].refusal("several")
    return found[0]


def last_member(line: Passage) -> Passage:
    """The last member of a chain such as T = 2pi/omega = 2.01 s. The rest need not be readable."""
    *earlier, last = split(line, "=")
    for member in earlier:
        if hedge := _HEDGE.search(member.text):
            if hedge[0] == "or":
                raise member.part(hedge.start()).refusal("hedge", "or")
            raise stray_character(line.source, member.start + hedge.start())
        if _WORDS.search(member.text):
            raise member.refusal("words")
        if _DANGLING.search(member.text):
            raise line.source.refusal(member.end, "unfinished")
    if earlier and earlier[0].text.startswith("-") and is_label(earlier[0].part(1)):
        raise earlier[0].refusal("no label")
    return last
