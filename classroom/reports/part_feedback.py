"""What a student is told about one part, at each level of feedback."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from dashpot.classroom.intake.attempts import squeezed
from dashpot.classroom.reports.arrows import own_diagrams
from dashpot.classroom.reports.pages import shortened
from dashpot.classroom.reports.typesetting import typeset_blocks, typeset_message, with_code
from dashpot.classroom.scoring.results import AppliedItem, PartResult, shown
from dashpot.documents.plain import as_listing
from dashpot.documents.tree import (
    Block,
    Bullets,
    Callout,
    Equations,
    Inline,
    Listing,
    Paragraph,
    Plain,
)
from dashpot.grader.key import Key
from dashpot.grader.own_names import in_own_names

VERDICTS = {
    "correct": "Correct",
    "incorrect": "Incorrect",
    "invalid": "Could not be read",
    "review": "Awaiting the instructor",
    "blank": "No answer",
}
PARTLY = {"incorrect": "Partly correct", "invalid": "Could be read only in part"}
FOLLOWED = "This was graded against your own earlier answer, so that one mistake costs you once."
MARKED = "This part was marked by the instructor."
REPEATED = "It is carried over from an earlier part."
WHOLE_VERDICTS = ("right", "wrong", "blank")  # items that would only repeat the title


def verdict_in_words(part: PartResult) -> str:
    return (PARTLY.get(part.status) if part.score else None) or VERDICTS[part.status]


def part_feedback(part: PartResult, level: str, work: Sequence[Block], key: Key | None) -> Callout:
    """`work` shows what the student wrote on paper. With no key, nothing is typeset or drawn."""
    points = "" if part.score is None else f": {shown(part.score)} of {shown(part.points)}"
    title = Plain(f"{part.label}. {verdict_in_words(part)}{points}")
    blocks = (*work, *answer_as_read(part, level, key), *explanation(part, level, key))
    if part.status in ("incorrect", "invalid"):
        return Callout("wrong", title, blocks)
    return Callout("right" if part.status == "correct" else "note", title, blocks)


def answer_as_read(part: PartResult, level: str, key: Key | None) -> Iterator[Block]:
    if part.answer and part.answer != part.transcribed:
        yield Listing(shortened(part.answer))
    if part.transcribed:
        yield from set_out("The marker read", (Listing(shortened(part.transcribed)),))
    typed = part.transcribed or part.answer
    read_as = in_own_names(part.read_as, typed, key) if key else part.read_as
    reading = set_as_maths(shortened(read_as), key)
    as_typed = squeezed(read_as).replace(";", "") == squeezed(typed).replace(";", "")
    is_formula = any(sign in read_as for sign in "=*^'[") or "/" in read_as.split(" ")[0]
    if reading and (not as_typed or (is_formula and isinstance(reading[0], Equations))):
        yield from set_out("Read as", reading)
    if key and read_as:
        yield from own_diagrams(typed, key, message_to_mark(part, level), level == "full")
    if part.set_aside:
        yield Paragraph(Plain(shortened(" … ".join(part.set_aside))), lead="Set aside")


def explanation(part: PartResult, level: str, key: Key | None) -> Iterator[Block]:
    def told(words: str, is_graders: bool) -> Inline:
        return (
            typeset_message(words, key.names.vocabulary) if key and is_graders else with_code(words)
        )

    items, cause = items_for_student(part, level), cause_for_student(part, level)
    is_said_below = any(cause in words for words, _ in items)
    if cause and not (is_said_below or (cause == MARKED and (items or part.crop))):
        # Why a part awaits the instructor may quote the student, or name a file.
        yield Paragraph(told(cause, part.status != "review"))
    if items:
        yield Bullets(tuple(told(words, not is_own) for words, is_own in items))
    if level == "full" and part.key and (part.status != "correct" or _is_followed(part)):
        yield from set_out("Key", set_as_maths(part.key, key))
    if part.comment:
        yield Paragraph(Plain(part.comment), lead="Comment")


def set_as_maths(text: str, key: Key | None) -> tuple[Block, ...]:
    return typeset_blocks(text) if key or not text else (as_listing(text),)


def message_to_mark(part: PartResult, level: str) -> str:
    """The grader's message, if this level shows where the faults are and the score rests on it."""
    is_open = level != "verdict" and part.status == "incorrect" and not part.follow_through
    return part.message if is_open and cause_for_student(part, level) != MARKED else ""


def set_out(lead: str, blocks: tuple[Block, ...]) -> tuple[Block, ...]:
    """The blocks after a bold word. One plain line stays beside it."""
    if isinstance(first := blocks[0], Listing) and "\n" not in first.code:
        return (Paragraph(Plain(first.code, code=True), lead=lead),)
    if isinstance(first, Equations) and not re.search(r"&|\\frac|\\quad", " & ".join(first.lines)):
        return (Paragraph(f"${first.lines[0]}$", lead=lead),)
    return (Paragraph("", lead=lead), *blocks)


def cause_for_student(part: PartResult, level: str) -> str:
    if part.decided and part.status == "blank":
        return "The instructor found no answer to this part."
    is_kept = part.answer and part.score == part.computed and not part.items  # by the marker
    if part.decided and not (part.transcribed or is_kept):
        return MARKED
    if part.status == "blank":
        return "Its box looks empty." if part.crop else "Nothing was handed in for this part."
    if part.message.rstrip(".") == VERDICTS[part.status]:  # it would only repeat the verdict
        return ""
    if level == "full" and part.message:
        return shortened(part.message)
    # How to retype an answer gives nothing away, so it is said at every level.
    if part.hint and (level != "verdict" or part.status == "invalid"):
        return shortened(part.hint)
    return FOLLOWED if part.follow_through else ""


def items_for_student(part: PartResult, level: str) -> list[tuple[str, bool]]:
    """The items that this level may show, each with its cost, and whether a marker worded it.

    Those that would say the same are said once, with the sum of their costs.
    """
    items = [each for each in part.items if each.id not in WHOLE_VERDICTS]
    by_words: dict[str, AppliedItem] = {}
    for item in (each for each in items if each.is_own or level != "verdict"):
        if twin := by_words.get(words := _told(item, level)):
            carried = twin.follow_through and item.follow_through
            item = replace(twin, credit=twin.credit + item.credit - 1, follow_through=carried)
        by_words[words] = item
    lines = [(item_in_words(x, part.points, words), x.is_own) for words, x in by_words.items()]
    if level == "verdict":
        return lines + [(FOLLOWED, False)] * part.follow_through * bool(items)
    if items[1:] and sum(1 - each.credit for each in items) > 1 + 1e-9:
        lines.append(("No part loses more than it is worth.", False))
    return lines


def item_in_words(item: AppliedItem, points: float, words: str) -> str:
    lost = shown((1 - item.credit) * points)
    cost = "No points off" if lost == "0" else f"{lost} {'point' if lost == '1' else 'points'} off"
    is_repeated = item.follow_through and item.id != "follows"  # whose own words say so
    return f"{cost}: {shortened(words)}" + f" {REPEATED}" * is_repeated


def _told(item: AppliedItem, level: str) -> str:
    if item.is_own or level == "full":
        return item.cause
    return item.hint or "The marker found a common mistake."


def _is_followed(part: PartResult) -> bool:
    return part.follow_through or any(each.follow_through for each in part.items)
