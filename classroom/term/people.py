"""Works out who is who across a term's rosters."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations

from dashpot.classroom.roster.class_list import name_forms, normal
from dashpot.classroom.term.runs import TermRun, Warn
from dashpot.errors import InputError
from dashpot.record.run import Student

ALL = "all"  # for --same: every pair that would be asked about


@dataclass(eq=False)
class Person:
    entries: dict[str, Student] = field(default_factory=dict)  # by the run's name
    notes: list[str] = field(default_factory=list)
    is_in_doubt: bool = False

    @property
    def ids(self) -> list[str]:
        return list(dict.fromkeys(each.id for each in self.entries.values()))

    @property
    def id(self) -> str:
        """The longest, since a spreadsheet loses zeros and never adds them."""
        return max(self.ids, key=len)

    @property
    def name(self) -> str:
        return next((x.name for x in reversed(self.entries.values()) if x.name), "")

    @property
    def email(self) -> str:
        return next((x.email for x in reversed(self.entries.values()) if x.email), "")


def people_of(
    runs: Sequence[TermRun], same: Sequence[str], different: Sequence[str], warn: Warn
) -> list[Person]:
    """In the order of the rosters. `same` and `different` hold pairs, such as "101=00101"."""
    by_id: dict[str, Person] = defaultdict(Person)
    for run in runs:
        for student in run.students:
            by_id[student.id].entries[run.name] = student

    def join(one: Person, other: Person) -> None:
        one.entries |= other.entries
        by_id.update(dict.fromkeys(other.ids, one))

    for text in (each for each in same if each != ALL):
        one, other = (by_id[id] for id in _pair(text, "--same", by_id))
        if one is not other and (both := _shared_runs(one, other)):
            cure = "Take one of them out of that run with `dashpot remove`."
            raise InputError(f"--same {text}", f"both are on the roster of {both[0]}", cure)
        join(one, other)
    apart = [set(_pair(text, "--different", by_id)) for text in different]
    alike = [pair for pair in _lookalikes(by_id) if set(pair) not in apart]
    for first, second in alike:
        one, other = by_id[first], by_id[second]
        is_one = ALL in same or (_plain(first) == _plain(second) and _agree(one, other))
        if is_one and not _shared_runs(one, other):
            join(one, other)
            warn(f"{first} and {second} are taken to be one student.")
    for first, second in alike:
        one, other = by_id[first], by_id[second]
        if not _shared_runs(one, other):  # neither joined, nor told apart by one roster
            for person, rival in ((one, second), (other, first)):
                person.notes.append(f"may be the same student as {rival}")
                person.is_in_doubt = True
            pair = f"{first}={second}"
            warn(f"Are {first} and {second} one student? Add --same {pair} or --different {pair}.")

    people = list(dict.fromkeys(by_id.values()))
    for person in people:
        if others := [id for id in person.ids if id != person.id]:
            person.notes.append(f"also listed as {', '.join(others)}")
        if names := _other_names(person):
            person.notes.append(f"also named {', '.join(names)}")
            warn(f"{person.id} is {person.name} on one roster, and {names[0]} on another.")
    return people


def _pair(text: str, flag: str, by_id: dict[str, Person]) -> list[str]:
    ids = [id.strip() for id in text.split("=")]
    if len(ids) != 2:
        raise InputError(flag, f"{text!r} is not a pair of ids", f"Write {flag} 101=00101.")
    for id in ids:
        if id not in by_id:
            cure = "Give the ids as the rosters spell them."
            raise InputError(flag, f"there is no student {id!r} in these runs", cure)
    return ids


def _plain(id: str) -> str:
    return normal(id).lstrip("0")


def _lookalikes(by_id: dict[str, Person]) -> Iterator[tuple[str, str]]:
    """Ids that differ only in case or leading zeros, or that have one email."""
    alike = defaultdict(list)
    for id, person in by_id.items():
        alike["id", _plain(id)].append(id)
        if person.email:
            alike["email", normal(person.email)].append(id)
    yield from dict.fromkeys(pair for ids in alike.values() for pair in combinations(ids, 2))


def _shared_runs(one: Person, other: Person) -> list[str]:
    return [name for name in one.entries if name in other.entries]


def _agree(one: Person, other: Person) -> bool:
    if one.email and other.email:
        return normal(one.email) == normal(other.email)
    return bool(name_forms(one.name) & name_forms(other.name))


def _other_names(person: Person) -> list[str]:
    """Two rosters may have given one id to two people. One email shows that they have not."""
    forms, email = name_forms(person.name), normal(person.email)
    emails = {normal(each.email) for each in person.entries.values()}
    if email and emails == {email}:
        return []
    names = dict.fromkeys(each.name for each in person.entries.values())
    return [name for name in names if name and name != person.name and not name_forms(name) & forms]
