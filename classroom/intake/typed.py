"""A typed answer sheet: header lines, comments, and answers that run from label to label.

Every line ends in a header, an answer or a stray, apart from blank lines and rules.
"""

import json
import re
import textwrap
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from dashpot.classroom.intake.hand_in import Answer, Sheet, Stray, Unreadable
from dashpot.classroom.intake.labels import POINTS, WITH_COLON, Start, colon_starts, find_starts
from dashpot.classroom.intake.markdown_tables import without_tables

__all__ = ["HEADER", "WITH_COLON", "parse_sheet"]

READING = re.compile(r"\s*#= *(\d+[a-z]+): *(.*)")
# A rule or a problem's heading, which stands before the next label and is no part of an answer.
BETWEEN_ANSWERS = re.compile(
    r"|[-=_*—]{3,}|(?:problem|question) \d{1,3}[.:]?(?: [A-Za-z ,:'-]{8,})?", re.IGNORECASE
)
HEADER = re.compile(
    r"\s*(student(?:[ _-]?(?:id|number|no\.?))?|id|assignment|version|name)"
    r"(?:\s*[:：]|(?<=version) (?=[A-Z]\W*$))(.*)",
    re.IGNORECASE,
)
BOLD_HEADER = re.compile(r"^(?:#{2,6} |[-*] )?(?:(\*\*|__)([\w .-]{2,14}:?)\1|\*\*(.*)\*\*$)?")
# The blank sheet's own comments, as generator/papers/typed_sheet.py writes and wraps them.
GUIDE = re.compile(
    rf"# (?:{POINTS}|Part \d+[a-z]+ {POINTS} is answered on paper|Examples: c1 y1"
    r"|Type each answer after|Lines that start with #)"
)
GUIDE_WIDTH = 98
MOST_STRAYS = 2000


@dataclass
class Entry:
    start: Start
    lines: list[str] = field(default_factory=list)
    reading: str | None = None


def parse_sheet(text: str, labels: Collection[str]) -> Sheet:
    lines = text.replace("\u00a0", " ").split("\n")
    if any(map(READING.match, lines)):  # the web sheet, which labels every part with a colon
        starts = colon_starts(lines)
    else:
        lines = without_tables(lines, labels)
        starts = find_starts(lines, labels)

    headers: dict[str, str] = {}
    entries = [Entry(Start("", "", "top", 0))]
    strays: list[Stray] = []
    guide = ""  # the line above, if it is one of the blank sheet's own
    for index, line in enumerate(lines):
        entry, label = entries[-1], entries[-1].start.label
        guide = line if GUIDE.match(line) or is_wrapped(guide, line) else ""
        if reading := READING.match(line):
            if label == reading[1] and any(map(str.strip, entry.lines)):
                entry.reading = saved_reading(reading[2])
            elif shown := saved_reading(reading[2]):
                strays.append(Stray("reading", shown, reading[1]))
        elif header := HEADER.match(BOLD_HEADER.sub(r"\2\3", line, count=1)):
            add_header(headers, header[1].lower(), header[2].strip())
            strays.append(Stray("header", header[2].strip()))
        elif (start := starts.get(index)) and (start.label or not line.startswith("# ")):
            if start.may_be_formula and label:
                strays.append(Stray("label", line.strip(), label))
            if entry.start.style == "heading" and label == start.label:  # it was only a title
                entry.start = Start("", "", "heading", start.number)
            entries.append(Entry(start, [start.rest]))
        elif line.lstrip().startswith("#"):
            kind = "guide" if guide else "title" if start else "comment"
            strays.append(Stray(kind, line.strip(), label))
        else:
            entry.lines.append(line)

    answers = []
    for entry in entries:
        start = entry.start
        typed, after = joined(entry.lines) if start.label else ("", entry.lines)
        if start.label:
            answers.append(Answer(start.label, typed, entry.reading, start.doubt))
        kind, place = ("heading", f"{start.number}a") if start.style != "top" else ("top", "")
        strays += [Stray(kind, line.strip(), place) for line in after]
    kept = tuple(stray for stray in strays if stray.text.strip("#-=_*—`|. "))
    excess = f"more than {MOST_STRAYS:,} of its lines belong to no answer"
    remarks = (excess,) if kept[MOST_STRAYS:] else ()
    return Sheet(tuple(answers), remarks=remarks, strays=kept[:MOST_STRAYS], **headers)


def is_wrapped(above: str, line: str) -> bool:
    """Whether a comment goes on from the one above, on which its first word would not fit."""
    first = line[2:].partition(" ")[0]
    return bool(above) and line.startswith("# ") and len(f"{above} {first}") > GUIDE_WIDTH


def add_header(headers: dict[str, str], name: str, value: str) -> None:
    if name == "name" or not value.strip("_. "):
        return
    name = name if name in ("assignment", "version") else "student"
    value = value.partition(" #")[0].strip().strip("\"'“”")
    first = headers.setdefault(name, value)
    if first.casefold() != value.casefold():
        raise Unreadable(f"it has two different {name} lines, {first[:40]!r} and {value[:40]!r}")


def saved_reading(text: str) -> str:
    # A word processor curls the quotation marks, and then the string is no longer JSON.
    straight = text.strip().translate(str.maketrans("“”‘’", "\"\"''"))
    if not straight.startswith('"'):
        return "" if straight == "null" else straight  # null: the sheet could not read the answer
    try:
        return str(json.loads(straight))
    except ValueError:
        return straight


def joined(lines: Sequence[str]) -> tuple[str, list[str]]:
    """An answer's text, and the headings after it. Lines keep their indent, which Python needs."""
    first, *rest = (line.rstrip() for line in lines)
    after = []
    while rest and BETWEEN_ANSWERS.fullmatch(rest[-1].strip()):
        after.append(rest.pop())
    if not first:
        return textwrap.dedent("\n".join(rest)).strip("\n"), after
    return "\n".join((first.lstrip(), *rest)).rstrip(), after
