"""Finds a run's students by id, email, login or name."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable

from dashpot.classroom.roster.headings import fold
from dashpot.errors import InputError, suggest
from dashpot.record.run import Student

MOST_WORDS_IN_ID = 8


def normal(text: str) -> str:
    return unicodedata.normalize("NFKC", text).strip().casefold()


def name_forms(name: str) -> set[str]:
    """Every rotation of a name's words, so that "Taylor, Sam" matches "Sam Taylor"."""
    words = name.replace(",", " ").split()[:8]
    return {fold("".join(words[start:] + words[:start])) for start in range(len(words))} - {""}


class ClassList:
    def __init__(self, students: Iterable[Student]) -> None:
        self.students = {student.id: student for student in students}
        self.index: dict[str, dict[str, list[str]]] = defaultdict(dict)
        for student in self.students.values():
            for kind, value in {
                "id": student.id,
                "email": student.email,
                **student.aliases,
            }.items():
                self._add(kind, normal(value), student)
            self._add("mailbox", normal(student.email.partition("@")[0]), student)
            if len(student.id) >= 4 and not student.id.isalpha():
                self._add("words", " ".join(re.findall(r"[^\W_]+", normal(student.id))), student)
            if student.id.isdecimal():
                self._add("number", student.id.lstrip("0"), student)
            for form in name_forms(student.name):
                self._add("name", form, student)

    def _add(self, kind: str, value: str, student: Student) -> None:
        if value:
            self.index[kind].setdefault(value, []).append(student.id)

    def knows(self, kind: str) -> bool:
        return bool(self.index.get(kind))

    def by(self, kind: str, value: str) -> str:
        """The id of the one student who has this value, or ""."""
        found = self.index[kind].get(normal(value), [])
        return found[0] if len(found) == 1 else ""

    def identified(self, text: str) -> str:
        """The id of the student who has this id, email or login, or ""."""
        return self.by("id", text) or self.by("email", text) or self.by("username", text)

    def mentioned(self, text: str) -> str:
        """As `identified`, but an id of four characters or more may stand among other words."""
        words = re.findall(r"[^\W_]+", normal(text[:300]))
        found, end = set(), 0
        for start in range(len(words)):
            # The longest id wins: `ps3_ab-4521` names `ab-4521`, even if `4521` is an id too.
            for stop in range(min(start + MOST_WORDS_IN_ID, len(words)), max(start, end), -1):
                if owners := self.index["words"].get(" ".join(words[start:stop])):
                    found.update(owners)
                    end = stop
                    break
        return self.identified(text) or (found.pop() if len(found) == 1 else "")

    def without_zeros(self, text: str) -> str:
        """The id that equals this number once leading zeros are ignored, or ""."""
        return self.by("number", text.lstrip("0")) if text.isdecimal() else ""

    def named(self, name: str) -> tuple[str, ...]:
        first, _, rest = name.partition(" ")
        found = self.index["name"].get(fold(name), [])
        if not found and (student := self.by("username", first)):  # "login First Last"
            return (student,) if student in self.named(rest) else ()
        return tuple(found)

    def require(self, text: str) -> Student:
        """The student named on the command line. Raises InputError if there is none."""
        if found := self.identified(text):
            return self.students[found]
        if namesakes := self.named(text):
            cure = f"Give the id: {' or '.join(namesakes)}."
        else:
            cure = suggest(text, self.students)
            cure = cure if len(cure) < 200 else "The ids are in the gradebook."
        raise InputError("", f"there is no student {text!r} in this run", cure)
