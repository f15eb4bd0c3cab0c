"""Tells typed text that may be an answer from a title, a name or the blank sheet's own words."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from dashpot.classroom.intake.hand_in import Answer, Sheet, Stray
from dashpot.classroom.intake.labels import POINTS
from dashpot.classroom.intake.web_text import PICTURE
from dashpot.classroom.roster.headings import fold
from dashpot.classroom.times import CLOCK, MONTHS, NUMERIC_DATE
from dashpot.record.run import IssuedPart

PLACES = {
    "top": "text before the first label was not graded",
    "header": "text on a student, name or assignment line was not graded",
    "heading": "text under a problem's heading has no label, and was not graded",
    "title": "text in a problem's heading was not graded",
    "comment": "a line that begins with # was not graded",
    "guide": "a line of the sheet's instructions was changed, and was not graded",
    "reading": "the answer sheet saved a reading for {place}, but the answer is not above it",
    "label": "a line was taken for a label, but may go on with the formula of {place}",
    "column": "the column {place!r} is no part's, and was not graded",
}
MOST_WORDS = 12  # of a title; more is a message
FEW_WORDS = 3  # of an answer in words, such as a choice
COUNTED = (
    "problems?|questions?|parts?|exercises?|set|pset|ps|hw|homework|assignment|sheet|quiz|exam|test"
    "|midterm|lab|week|section|sec|group|page|lecture|chapter|eq|equation|attempt|year|semester"
)
MONTH = rf"(?:{'|'.join(MONTHS)})[a-z]{{0,6}}\.?"
DAY = r"\d\d?(?:st|nd|rd|th)?"
# What has digits or signs, and is still no answer: dates, "Homework 3", "ME 340", an email.
NO_ANSWER = re.compile(
    rf"{POINTS}|\b20\d\d-\d\d-\d\d\b|{NUMERIC_DATE.pattern}|{CLOCK.pattern}"
    rf"|\b(?:{DAY} {MONTH}|{MONTH} {DAY})(?:,? 20\d\d)?\b|(?<=[a-z,] )20\d\d\b(?![.,]\d| [a-z])"
    rf"|\b(?:{COUNTED})[ .:#_-]{{0,3}}\d{{1,3}}(?: of \d+)?\b(?![.,]\d)"
    r"|(?-i:\b[A-Z][A-Za-z]{1,12}[ -]?\d{3,5}[A-Z]?\b(?![.,]\d| [a-z]| [A-Z]\b))"
    r"|\b[\w.+-]{1,64}@[\w.-]{3,64}",
    re.IGNORECASE,
)
PLAIN_WORDS = re.compile(
    rf"\b(?:{COUNTED}|answers?|solutions?|my|here|are|for|to|the|of|by|and|name|date|id|value)\b"
)
MATHS = re.compile(
    rf"[\d=^√<>\\\[{PICTURE}\u0370-\u03ff]|\w ?[*+·×] ?\w|\w\(|\b\w\w?/|/\w\w?\b|(?<!\S)[-−]\w"
    r"|\b[a-z]['′](?![a-z])"
)


@dataclass(frozen=True)
class StrayJudge:
    """Judges the strays on one student's sheets."""

    parts: Mapping[str, IssuedPart]
    answers: Mapping[str, Answer]
    phrases: Collection[str]  # the student's name and id, and the titles of course and problems
    blank_sheet: str  # as it was issued; empty if the run no longer has it

    def judged(self, sheet: Sheet) -> Iterator[tuple[Stray, bool]]:
        """Each stray that is the student's own text, and whether it needs a look."""
        labelled = {answer.label for answer in sheet.answers}
        for stray in sheet.strays:
            if stray.kind == "label":
                if self.has_symbol(stray):
                    yield stray, True
            elif not self.is_issued(stray):
                text = without(self.phrases, stray.text.lstrip("#> "))
                if stray.kind == "header":
                    text = without((sheet.assignment, sheet.version), text)
                words = re.findall(r"\w+", PLAIN_WORDS.sub("", NO_ANSWER.sub("", text).lower()))
                if words or MATHS.search(NO_ANSWER.sub("", text)):
                    yield stray, self.needs_a_look(stray, text, len(words), labelled)

    def needs_a_look(self, stray: Stray, text: str, words: int, labelled: Collection[str]) -> bool:
        part = self.parts.get(stray.place)
        is_blank = bool(part and not part.manual and part.label not in self.answers)
        has_maths = bool(MATHS.search(NO_ANSWER.sub(" ", text)))
        match stray.kind:
            case "header":  # it may hold any id, and so any digits
                return bool(re.search(r"[=^]|\d[.,]\d|\b\d+[a-z][:)]", text))
            case "comment" if part and part.key.kind == "function" and not is_blank:
                return bool(re.match(r"\d+[a-z]\b", text))
            case "comment" | "guide":
                return has_maths or (is_blank and words <= FEW_WORDS) or stray.kind == "guide"
            case "title":
                return has_maths and not set(self.answers) >= set(self.typed_parts)
            case "top":
                first = next(iter(self.typed_parts), "")
                is_blank = bool(first) and first not in self.answers and words <= FEW_WORDS
                is_blank = is_blank and first not in labelled
            case "column":
                is_blank = not set(labelled) >= set(self.typed_parts)
            case "reading":
                return True
        return has_maths or is_blank or words > MOST_WORDS

    @cached_property
    def typed_parts(self) -> list[str]:
        return [label for label, part in self.parts.items() if not part.manual]

    @cached_property
    def issued_lines(self) -> set[str]:
        return {letters_of(line) for line in self.blank_sheet.splitlines() if line[:1] == "#"}

    def is_issued(self, stray: Stray) -> bool:
        if stray.kind == "guide" and not self.blank_sheet:
            return True
        return stray.text.startswith("#") and letters_of(stray.text) in self.issued_lines

    def has_symbol(self, stray: Stray) -> bool:
        """Whether the letter of a label such as `2a` is a symbol of the part above it."""
        part, letter = self.parts.get(stray.place), re.search(r"\d\.?([A-Za-z]+)", stray.text)
        return bool(part and letter and letter[1] in (*part.key.symbols, *part.key.varying))


def letters_of(comment: str) -> str:
    """A comment without what an editor or a change of points may alter."""
    return fold(re.sub(POINTS, "", comment))


def without(phrases: Iterable[str], text: str) -> str:
    for phrase in sorted(filter(None, phrases), key=len, reverse=True):
        text = re.sub(rf"(?<![\w.]){re.escape(phrase)}(?!\w|[.,]\d)", " ", text, flags=re.I)
    return text.strip()
