"""Chooses which of a student's files are graded, and gathers the answers in them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from dashpot.classroom.intake.hand_in import Answer, HandIn, Origin
from dashpot.classroom.intake.matching import Match
from dashpot.classroom.intake.web_text import PICTURE
from dashpot.classroom.paper.work import PaperWork
from dashpot.classroom.scoring.lateness import Deadlines
from dashpot.classroom.scoring.leftovers import Leftover, identity
from dashpot.classroom.scoring.results import UnusedFile
from dashpot.record.run import IssuedPart, Student

BARE_NUMBER = re.compile(r"[-+\u2212]?[.,]?\d[\d.,\uff0e]*(?:[eE][-+]?\d+)?")


@dataclass(frozen=True)
class DoubtfulFile:
    """A file that is, or may be, a student's, and that their score does not plainly account for."""

    hand_in: HandIn
    why: str
    is_earlier: bool = False  # an earlier attempt matters only where the later lacks an answer


@dataclass(frozen=True)
class OwnerlessFile:
    """A file that could be anyone's."""

    file: str
    digest: str
    labels: tuple[str, ...]  # of the parts that it answers
    has_pages: bool = False  # it is a scan or a photo, and could not be read


@dataclass(frozen=True)
class Attempt:
    """The files of one student that are graded, and what is to be said about the others."""

    used: tuple[HandIn, ...] = ()
    unused: tuple[UnusedFile, ...] = ()
    version: str = ""
    origin: Origin = field(default_factory=Origin)
    notes: tuple[str, ...] = ()  # facts that leave no doubt
    doubtful: tuple[DoubtfulFile, ...] = ()
    ownerless: tuple[OwnerlessFile, ...] = ()
    leftovers: tuple[Leftover, ...] = ()  # those that are known without the paper
    paper: PaperWork = field(default_factory=PaperWork)

    @property
    def is_unusable(self) -> bool:
        """Whether something was handed in, and none of it can be graded."""
        return bool(self.doubtful) and not self.used


def choose_attempt(
    student: Student, matches: Sequence[Match], versions: Sequence[str], calendar: Deadlines
) -> Attempt:
    """Choose the files to grade from `matches`: the student's own, and those that may be theirs."""

    def when(match: Match) -> str:
        time = match.hand_in.origin.time
        return calendar.local(time).isoformat() if time else ""

    own = [checked(match, versions) for match in matches if match.student == student.id]
    others = [match for match in matches if match.student != student.id]
    readable = [match for match in own if not match.hand_in.fault]
    faulty = [match for match in own if match.hand_in.fault]
    unread = [UnusedFile(m.hand_in.file, m.hand_in.fault, student.id) for m in faulty]
    if not readable:
        doubtful = [DoubtfulFile(m.hand_in, why_unused(m)) for m in (*faulty, *others)]
        return Attempt((), tuple(unread), student.version, doubtful=tuple(doubtful))

    # The instructor's choice comes first, then a file that nothing casts doubt on.
    current = [match for match in readable if not match.hand_in.replaced] or readable
    best = [match for match in readable if match.decided]
    best = best or [match for match in current if not match.suspects] or current
    latest = max(map(when, best))
    counted = [match for match in best if when(match) in ("", latest)]
    # Files that the instructor chose are joined, if they answer different parts.
    for match in sorted(best, key=when, reverse=True):
        if (
            match.decided
            and match not in counted
            and answered([match]).isdisjoint(answered(counted))
        ):
            counted.append(match)
    used = tuple(match.hand_in for match in counted)
    passed = [match for match in readable if match not in counted]

    doubtful = []
    for match in (*passed, *faulty, *others):
        hand_in, why = match.hand_in, why_unused(match)
        if any(each.prevails_over(hand_in) for each in counted):
            continue
        if hand_in.replaced or "" < when(match) < latest:
            doubtful.append(DoubtfulFile(hand_in, "it is an earlier attempt", is_earlier=True))
        elif when(match) > latest > "":
            why = f"this later attempt was not used, so an earlier one was graded ({why})"
            doubtful.append(DoubtfulFile(hand_in, why))
        else:
            doubtful.append(DoubtfulFile(hand_in, f"it was not graded ({why})"))

    notes = [f"{m.hand_in.file}: {m.remark}" for m in counted if m.remark and not m.suspects]
    if passed or len(used) > 1:
        notes.append(f"resubmitted: {len(readable)} answer files, of which {len(used)} counted")
    version = next(iter(versions_named(used)), student.version) if versions else student.version
    if version != student.version:
        notes.append(f"answered version {version}; the version list gives them {student.version}")
    origin = max(counted, key=lambda match: (when(match), match.hand_in.origin.late)).hand_in.origin
    unused = (*(passed_over(match, used[0], student) for match in passed), *unread)
    contested = tuple(
        Leftover("file", m.hand_in.file, m.remark, id=identity("contested", m.hand_in.digest))
        for m in counted
        if m.suspects
    )
    return Attempt(used, unused, version, origin, tuple(notes), tuple(doubtful), (), contested)


def answered(matches: Sequence[Match]) -> set[str]:
    answers = all_answers([match.hand_in for match in matches])
    return {each.label for each in answers if re.search(r"[^\s=:]\s*(?:\n|$)", each.text)}


def why_unused(match: Match) -> str:
    return "; ".join(filter(None, (match.hand_in.fault, match.remark))) or "another was chosen"


def versions_named(used: Sequence[HandIn]) -> list[str]:
    return sorted({version_of(hand_in) for hand_in in used} - {""})


def version_of(hand_in: HandIn) -> str:
    typed = hand_in.sheet.version if hand_in.sheet else ""
    return typed.upper().removeprefix("VERSION").strip(" -.")


def checked(match: Match, versions: Sequence[str]) -> Match:
    letter = version_of(match.hand_in)
    if match.hand_in.fault or not versions or letter in ("", *versions):
        return match
    fault = f"its version, {letter[:20]!r}, is not one of {', '.join(versions)}"
    return replace(match, hand_in=replace(match.hand_in, fault=fault))


def passed_over(match: Match, counted: HandIn, student: Student) -> UnusedFile:
    reason = match.remark if match.suspects else "it is an earlier attempt, or was not chosen"
    return UnusedFile(match.hand_in.file, f"{reason}; {counted.file} was graded", student.id)


def squeezed(text: str) -> str:
    return "".join(text.split())


def gather_answers(used: Sequence[HandIn], parts: Mapping[str, IssuedPart]) -> dict[str, Answer]:
    """The answers by label. Two different answers to one part are both kept, for review."""
    given: dict[str, dict[str, Answer]] = {}
    answers = {}
    for answer in all_answers(used):
        part = parts.get(answer.label)
        if part and answer.doubt:
            answers[answer.label] = answer  # stands only if no other file answers the part
        if part and squeezed(answer.text) != squeezed(part.blank):
            own = with_printed_unit(without_prompts(answer, part.blank), part)
            if squeezed(own.text):
                given.setdefault(answer.label, {}).setdefault(squeezed(own.text), own)

    for label, different in given.items():
        answer, *others = different.values()
        if others:
            texts = "\n(or)\n".join(each.text for each in different.values())
            answer = Answer(label, texts, doubt="Different answers to this part were handed in.")
        elif PICTURE in answer.text:
            doubt = "This answer holds a picture or formatting that cannot be read as text."
            answer = Answer(label, answer.text.replace(PICTURE, "[?]"), doubt=doubt)
        answers[label] = answer
    return answers


def with_printed_unit(answer: Answer, part: IssuedPart) -> Answer:
    if answer.unit and part.key.kind == "quantity" and BARE_NUMBER.fullmatch(answer.text):
        return replace(answer, text=f"{answer.text} {answer.unit}")
    return answer


def without_prompts(answer: Answer, blank: str) -> Answer:
    """The answer without the blank sheet's prompts, such as `x_1 =`, that were left empty."""
    prompts = {squeezed(line) for line in blank.splitlines() if line.rstrip().endswith(("=", ":"))}
    if not prompts or answer.reading is not None:
        return answer
    lines = [line for line in answer.text.split("\n") if line.strip()]
    kept = [
        line
        for line, following in zip(lines, [*lines[1:], "=:"], strict=False)
        if squeezed(line) not in prompts or line.rstrip()[-1] not in following
    ]
    return answer if kept == lines else replace(answer, text="\n".join(kept))


def all_answers(used: Sequence[HandIn]) -> Iterator[Answer]:
    return (answer for hand_in in used if hand_in.sheet for answer in hand_in.sheet.answers)
