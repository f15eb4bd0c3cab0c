"""Chooses which of a student's files are graded, and gathers the answers in them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from dashpot.classroom.intake.hand_in import Answer, HandIn, Origin
from dashpot.classroom.intake.matching import Match
from dashpot.classroom.intake.web_text import PICTURE
from dashpot.classroom.scoring.lateness import Deadlines
from dashpot.classroom.scoring.results import UnusedFile
from dashpot.record.run import IssuedPart, Student

BARE_NUMBER = re.compile(r"[-+\u2212]?[.,]?\d[\d.,\uff0e]*(?:[eE][-+]?\d+)?")


@dataclass(frozen=True)
class Attempt:
    """The files of one student that are graded, and what is to be said about the others."""

    used: tuple[HandIn, ...] = ()
    unused: tuple[UnusedFile, ...] = ()
    version: str = ""
    origin: Origin = field(default_factory=Origin)
    notes: tuple[str, ...] = ()
    hold: str = ""  # why the total cannot be final
    unreadable: str = ""  # why there are no answers, although something was handed in
    unread: tuple[str, ...] = ()  # files that came with the answers, and gave none


def choose_attempt(
    student: Student, matches: Sequence[Match], versions: Sequence[str], calendar: Deadlines
) -> Attempt:
    """Choose the files to grade from `matches`: the student's own, and those that may be theirs."""
    own = [checked(match, versions) for match in matches if match.student == student.id]
    readable = [match for match in own if not match.hand_in.fault]
    faulty = [match.hand_in for match in own if match.hand_in.fault]
    doubtful = [match for match in matches if match.student != student.id]
    unread = tuple(UnusedFile(hand_in.file, hand_in.fault, student.id) for hand_in in faulty)
    if not readable:
        reasons = [f"{hand_in.file}: {hand_in.fault}" for hand_in in faulty]
        reasons += [f"{match.hand_in.file}: {match.remark}" for match in doubtful]
        return Attempt((), unread, student.version, unreadable="; ".join(reasons))

    def when(hand_in: HandIn) -> str:
        return calendar.local(hand_in.origin.time).isoformat() if hand_in.origin.time else ""

    # The instructor's choice comes first, then a file that nothing casts doubt on.
    best = [match for match in readable if match.decided]
    best = best or [match for match in readable if not match.suspects] or readable
    latest = max(when(match.hand_in) for match in best)
    counted = [match for match in best if when(match.hand_in) in ("", latest)]
    used = tuple(match.hand_in for match in counted)

    unused = [passed_over(match, used[0], student) for match in readable if match not in counted]
    notes = [f"{match.hand_in.file}: {match.remark}" for match in counted if match.remark]
    notes += [remark for hand_in in used if hand_in.sheet for remark in hand_in.sheet.remarks]
    if unused or len(used) > 1:
        notes.append(f"resubmitted: {len(readable)} answer files, of which {len(used)} counted")

    hold = ""
    later = [item for item in (*faulty, *(m.hand_in for m in doubtful)) if when(item) > latest]
    if later and not best[0].decided:
        hold = f"a later attempt, {later[0].file}, could not be used, so an earlier one was graded"
    letters = sorted({version_of(hand_in) for hand_in in used} - {""}) if versions else []
    version = letters[0] if letters else student.version
    if len(letters) > 1:
        hold = f"their files answer different versions, {' and '.join(letters)}"
    elif version != student.version:
        notes.append(f"answered version {version}; the version list gives them {student.version}")
    origin = max(used, key=lambda hand_in: (when(hand_in), hand_in.origin.late)).origin
    beside = tuple(hand_in.file for hand_in in faulty if when(hand_in) in ("", latest))
    return Attempt(used, (*unused, *unread), version, origin, tuple(notes), hold, unread=beside)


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


def stray_labels(used: Sequence[HandIn], parts: Mapping[str, IssuedPart]) -> list[str]:
    strays = (answer for answer in all_answers(used) if answer.text and answer.label not in parts)
    return list(dict.fromkeys(answer.label for answer in strays))


def all_answers(used: Sequence[HandIn]) -> Iterator[Answer]:
    return (answer for hand_in in used if hand_in.sheet for answer in hand_in.sheet.answers)
