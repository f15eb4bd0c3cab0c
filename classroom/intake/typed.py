"""A typed answer sheet: header lines, comments, and answers that run from label to label."""

import json
import re
import textwrap
from collections.abc import Collection, Iterator, Sequence

from dashpot.classroom.intake.hand_in import Answer, Sheet, Unreadable

PREFIX = r"(?:(?:q|question|part|problem)\.? ?)?"
LABEL = rf"{PREFIX}\(?(?P<number>\d{{1,3}})[ .]?\(?(?P<letters>[a-z]{{1,2}})\)?"
WITH_COLON = re.compile(rf"\s*(?:[-*•]\s+)?\**{LABEL}\.?\s*[:：](?:\*\*)?", re.IGNORECASE)
WITHOUT_COLON = re.compile(rf"{LABEL}(?:\.|(?<=\))|\t|\s*$)(?=\s|$|(?<=\t))", re.IGNORECASE)
READING = re.compile(r"\s*#= *(\d+[a-z]+): *(.*)")
# A rule or a problem's heading, which stands before the next label and is no part of an answer.
BETWEEN_ANSWERS = re.compile(
    r"|[-=_*—]{3,}|(?:problem|question) \d{1,3}[.:]?(?: [A-Za-z ,:'-]{8,})?", re.IGNORECASE
)
NUMBER_ALONE = re.compile(rf"\s*{PREFIX}(?P<number>\d{{1,3}})(?P<letters>) ?:", re.IGNORECASE)
HEADER = re.compile(
    r"\s*(student(?:[ _-]?(?:id|number|no\.?))?|id|assignment|version|name)\s*[:：](.*)",
    re.IGNORECASE,
)


def label_of(found: re.Match[str]) -> str:
    return f"{int(found['number'])}{found['letters'].lower() or 'a'}"


def parse_sheet(text: str, labels: Collection[str]) -> Sheet:
    lines = text.replace("\u00a0", " ").split("\n")
    with_colon = {label_of(found) for found in map(WITH_COLON.match, lines) if found}
    # `1b)` and `1b.` could begin a formula's second line, so they count only where `1b:` is absent.
    # The answer sheet, known by its readings, leaves out only the parts that are done on paper.
    loose = set() if any(map(READING.match, lines)) else set(labels) - with_colon
    sole = {label for label in loose if label[-1] == "a" and f"{label[:-1]}b" not in labels}

    headers: dict[str, str] = {}
    readings: dict[int, str] = {}
    entries: list[tuple[str, list[str]]] = []
    preamble: list[str] = []
    current = preamble
    for line in lines:
        if reading := READING.match(line):
            if entries and entries[-1][0] == reading[1]:
                readings[len(entries) - 1] = saved_reading(reading[2])
        elif line.lstrip().startswith("#"):
            continue
        elif header := HEADER.match(line):
            add_header(headers, header[1].lower(), header[2].strip())
        elif found := find_label(line, loose, sole):
            current = [" " * found.end() + line[found.end() :]]
            entries.append((label_of(found), current))
        else:
            current.append(line)

    answers = [
        Answer(label, joined(typed), readings.get(index))
        for index, (label, typed) in enumerate(entries)
    ]
    return Sheet(tuple(answers), remarks=tuple(stray_work(preamble)), **headers)


def find_label(line: str, loose: Collection[str], sole: Collection[str]) -> re.Match[str] | None:
    """The label that begins a line. `loose` ones need no colon, and `sole` ones no letter."""
    if found := WITH_COLON.match(line):
        return found
    if (found := NUMBER_ALONE.match(line)) and label_of(found) in sole:
        return found
    found = WITHOUT_COLON.match(line)
    return found if found and label_of(found) in loose else None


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


def joined(lines: Sequence[str]) -> str:
    """An answer's lines as one text. Later lines keep their indent, which Python needs."""
    first, *rest = (line.rstrip() for line in lines)
    while rest and BETWEEN_ANSWERS.fullmatch(rest[-1].strip()):
        rest.pop()
    if not first:
        return textwrap.dedent("\n".join(rest)).strip("\n")
    return "\n".join((first.lstrip(), *rest)).rstrip()


def stray_work(preamble: Sequence[str]) -> Iterator[str]:
    if formula := next((line.strip() for line in preamble if "=" in line.strip("= ")), None):
        yield f"text before the first label was not graded: {formula[:60]!r}"
