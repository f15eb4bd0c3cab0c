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
from dashpot.grader.judge import judge
from dashpot.record.run import IssuedPart

PLACES = {
    "top": "text before the first label was not graded",
    "header": "text on a student, name or assignment line was not graded",
    "heading": "text under a problem's heading has no label, and was not graded",
    "title": "text in a problem's heading was not graded",
    "comment": "a line that begins with #{under} was not graded",
    "guide": "a line of the sheet's instructions was changed, and was not graded",
    "reading": "the answer sheet saved a reading for {place}, but the answer is not above it",
    "label": "a line was taken for a label, but may go on with the formula of {place}",
    "column": "the column {place!r} is no part's, and was not graded",
}
LONGEST_TITLE = 500  # characters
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
    r"|(?-i:\b(?!Ans|Res)[A-Z][A-Za-z]{1,12}[ -]?\d{3,5}[A-Z]?\b(?![.,]\d| [a-z]| [A-Z]\b))"
    r"|\b[\w.+-]{1,64}@[\w.-]{3,64}",
    re.IGNORECASE,
)
PLAIN_WORDS = re.compile(
    rf"\b(?:{COUNTED}|answers?|solutions?|my|here|are|for|to|the|of|by|and|name|date|id|value)\b",
    re.IGNORECASE,
)
CAPITALISED = r"[A-ZÀ-Þ][^\W\d]{1,20}"
# A name, or a title in any language: "Übungsblatt 3".
TITLE = re.compile(rf"(?!Ans|Res)(?:{CAPITALISED}[ '-]){{1,3}}(?:{CAPITALISED}|\d\d?)")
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
            elif len(stray.text) > LONGEST_TITLE:
                yield stray, True
            elif not self.is_issued(stray):
                own = (sheet.assignment, sheet.version) if stray.kind == "header" else ()
                text = without((*self.phrases, *own), stray.text.lstrip("#> "))
                said = NO_ANSWER.sub("", text) if stray.kind == "title" else text
                if re.search(r"\w", said) or MATHS.search(said):
                    yield stray, self.needs_a_look(stray, text, labelled)

    def needs_a_look(self, stray: Stray, text: str, labelled: set[str]) -> bool:
        rest = NO_ANSWER.sub(" ", text)
        has_maths, words = bool(MATHS.search(rest)), re.findall(r"\w+", PLAIN_WORDS.sub("", rest))
        is_brief = 0 < len(words) <= FEW_WORDS
        is_long = len(words) > MOST_WORDS
        is_blank = stray.place in self.blank
        match stray.kind:
            case "header":  # it may hold any id, and so any digits
                return bool(re.search(r"[=^]|\d[.,]\d|\b\d+[a-z][:)]", rest))
            case "comment" if self.is_code(stray.place):
                return bool(re.match(r"\d+[a-z]\b", text))
            case "comment":
                return has_maths or (is_blank and is_brief) or self.completes_answer(stray)
            case "title":
                return has_maths and bool(self.blank)
            case "heading":
                return has_maths or is_long or (is_blank and bool(words))
            case "top" if TITLE.fullmatch(text.strip("*_ ")):
                return False
            case "top":  # a few words may be the first answer, with its label left out
                first = set(self.typed_parts[:1])
                return has_maths or is_long or (is_brief and bool(first - labelled))
            case "column":  # it may be that of a part which has none
                return has_maths or is_long or not labelled >= set(self.typed_parts)
        return True

    def completes_answer(self, comment: Stray) -> bool:
        """Whether the answer above a comment would earn more with it, as by its unit."""
        if comment.place not in self.answers:
            return False
        answer, key = self.answers[comment.place].text, self.parts[comment.place].key
        alone = judge(answer, key).credit or 0
        return alone < 1 and (judge(f"{answer}\n{comment.text}", key).credit or 0) > alone

    def is_code(self, label: str) -> bool:
        return label in self.answers and self.parts[label].key.kind == "function"

    @cached_property
    def blank(self) -> set[str]:
        return set(self.typed_parts) - set(self.answers)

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
