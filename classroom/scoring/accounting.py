"""Accounts for all that a student handed in. What their score does not use is a leftover."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from dashpot.classroom.intake.attempts import Attempt, gather_answers, squeezed
from dashpot.classroom.intake.hand_in import Answer, HandIn, Sheet
from dashpot.classroom.scoring.lateness import Deadlines
from dashpot.classroom.scoring.leftovers import Leftover, identity
from dashpot.classroom.scoring.results import PartResult
from dashpot.classroom.scoring.strays import PLACES, StrayJudge
from dashpot.grader.judge import judge
from dashpot.record.run import IssuedPart

LONGEST_TEXT = 3000
MOST_LABELS = 10  # that the paper lacks, before the rest are listed as one
LABEL_IN_TEXT = re.compile(r"(?:^|(?<=[\s;,|]))[*(]{0,2}q?(\d+)\(?([a-z]+)\b(?![(/^'_])", re.I)
ASSIGN = "Say whose it is, or which file counts, with `dashpot assign`. To join two, assign both."
MATHEMATICS = re.compile(r"[=≈]|[0-9] ?[A-Za-z°]")
OVERRIDE = "If it holds an answer, score that with `dashpot override --part` before accepting."


@dataclass(frozen=True)
class Accounting:
    student: str
    attempt: Attempt
    parts: Mapping[str, IssuedPart]
    answers: Mapping[str, Answer]
    judge: StrayJudge
    calendar: Deadlines

    def leftovers(self) -> Iterator[Leftover]:
        for hand_in in self.attempt.used:
            yield from self.of_text(hand_in, hand_in.sheet or Sheet(()))
            yield from self.of_origin(hand_in)
        yield from self.attempt.leftovers
        yield from self.of_files()
        yield from self.of_ownerless_files()
        yield from self.of_labels_in_answers()

    def of_text(self, hand_in: HandIn, sheet: Sheet) -> Iterator[Leftover]:
        def leftover(why: str, text: str, *seen: object) -> Leftover:
            id = identity(content(hand_in), *seen)
            return Leftover("text", hand_in.file, why, text[:LONGEST_TEXT], OVERRIDE, id, every)

        every = tuple(self.parts)
        for index, remark in enumerate(sheet.remarks):
            yield leftover(remark, "", "remark", index)

        unknown = [a for a in sheet.answers if a.label not in self.parts and (a.text or a.doubt)]
        if labels := list(dict.fromkeys(answer.label for answer in unknown)):
            why = f"not graded, as the paper has no such part: {', '.join(labels[:MOST_LABELS])}"
            text = "\n".join(f"{each.label}: {each.text or each.doubt}" for each in unknown)
            yield leftover(why, text, labels)
        for answer in sheet.answers:  # one that another file's answer took the place of
            if answer.doubt and not self.answers.get(answer.label, answer).doubt:
                found = leftover(f"part {answer.label}: {answer.doubt}", answer.text, answer.label)
                yield replace(found, parts=(answer.label,))

        grouped = defaultdict(list)
        for stray, needs_a_look in self.judge.judged(sheet):
            grouped[stray.kind, stray.place, needs_a_look].append(stray.text)
        for (kind, place, needs_a_look), texts in grouped.items():
            why = PLACES[kind].format(place=place[:60], under=place and f", below {place},")
            found = leftover(why, "\n".join(texts), kind, place, texts)
            if kind == "comment" and place in self.judge.blank:  # it stands for that part's answer
                found = replace(found, parts=(place,))
            yield (
                found if needs_a_look else replace(found, excuse="it does not look like an answer")
            )

    def of_origin(self, hand_in: HandIn) -> Iterator[Leftover]:
        origin, file = hand_in.origin, hand_in.file
        seen = (content(hand_in), origin.time, origin.late)
        if origin.doubt:
            yield Leftover("file", file, origin.doubt, id=identity("origin", *seen))
        if doubt := self.calendar.doubt(self.student, origin):
            cure = "Set the late penalty with `dashpot penalty`, or give a file that has the times."
            yield Leftover("time", file, doubt, cure=cure, id=identity("time", *seen))

    def of_files(self) -> Iterator[Leftover]:
        # With nothing else to read, a file is what the marker of every part has looked at.
        parts = tuple(self.parts) if self.attempt.is_unusable else ()
        for other in self.attempt.doubtful:
            hand_in, why = other.hand_in, other.why
            if other.is_earlier:
                holds = self.parts if hand_in.fault else gather_answers([hand_in], self.parts)
                if not (missed := [label for label in holds if label in self.judge.blank]):
                    continue
                verb = "may answer" if hand_in.fault else "answers"
                why += f", but it {verb} {', '.join(missed)}, which the later one leaves blank"
            id = identity("file", content(hand_in))
            cure = OVERRIDE if hand_in.fault else ASSIGN
            yield Leftover("file", hand_in.file, why, cure=cure, id=id, parts=parts)

    def of_ownerless_files(self) -> Iterator[Leftover]:
        """Any may be the work of one who has none, or the rest of it if it repeats no answer."""
        attempt = self.attempt
        files = [
            each
            for each in attempt.ownerless
            if not (attempt.used or attempt.doubtful)
            or (each.has_pages and (attempt.paper.pages or attempt.paper.loose))
            or (each.labels and self.judge.blank >= {*each.labels})
        ]
        if files:
            more = f" and {len(files) - 1} more" if files[1:] else ""
            why = "it is nobody's, and may be theirs"
            id = identity("ownerless", *(each.digest or each.file for each in files))
            yield Leftover("file", files[0].file + more, why, cure=ASSIGN, id=id)

    def of_labels_in_answers(self) -> Iterator[Leftover]:
        """A label that was not taken for one, as in `1a: 5 m; 1b: 2 s`, while its part is blank."""
        for answer in self.answers.values() if self.judge.blank else ():
            key = self.parts[answer.label].key
            named = {
                f"{found[1]}{found[2].lower()}"
                for found in LABEL_IN_TEXT.finditer(answer.text)
                if found[2] not in (*key.symbols, *key.varying)
                or answer.text.startswith(":", found.end())
            }
            for label in sorted(named & self.judge.blank):
                why = f"{label} is blank, but may be answered in the text of {answer.label}"
                id = identity("label", label, squeezed(answer.text))
                yield Leftover("text", "", why, answer.text[:LONGEST_TEXT], OVERRIDE, id, (label,))


def content(hand_in: HandIn) -> str:
    return hand_in.digest or hand_in.file


def of_answers_without_a_label(
    parts: Sequence[PartResult], keys: Mapping[str, IssuedPart]
) -> Iterator[Leftover]:
    """Mathematics that was set aside, where it may be the answer to a part that is blank."""
    for part, following in zip(parts, [*parts[1:], None], strict=True):
        text = "\n".join(part.set_aside)
        blanks = [each for each in parts if each.status == "blank" and each.problem == part.problem]
        last = part.answer.rstrip().rpartition("\n")[2].strip()
        for blank in blanks if MATHEMATICS.search(text) else ():
            key = keys[blank.label].key
            # A wrong answer matters too, since it may earn credit by following through.
            may_run_on = blank is following and last in part.set_aside and MATHEMATICS.search(last)
            if judge(text, key).credit or (
                may_run_on and ("=" in last or judge(last, key).read_as)
            ):
                why = f"{blank.label} is blank, but may be answered in the text of {part.label}"
                id = identity("label", blank.label, squeezed(part.answer))
                yield Leftover(
                    "text", "", why, part.answer[:LONGEST_TEXT], OVERRIDE, id, (blank.label,)
                )


def of_parts(parts: Sequence[PartResult], hold_unreadable: bool) -> Iterator[Leftover]:
    for part in parts:
        if part.score is None:
            why = "it is marked by hand" if part.manual else "it awaits a mark"
            yield Leftover("unmarked", part.label, why, parts=(part.label,))
        elif part.status == "invalid":
            yield Leftover(
                "unreadable",
                part.label,
                "the answer could not be read",
                part.answer[:LONGEST_TEXT],
                id=part_identity(part),
                parts=(part.label,),
                excuse="" if hold_unreadable else "the assignment does not wait for these",
            )


def part_identity(part: PartResult) -> str:
    return identity("unreadable", part.problem, part.name, squeezed(part.answer))
