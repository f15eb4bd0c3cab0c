"""What a student is told about one part, at each level of feedback."""

import re
from collections.abc import Callable, Iterator, Sequence

from dashpot.classroom.intake.attempts import squeezed
from dashpot.classroom.reports.pages import shortened
from dashpot.classroom.reports.typesetting import with_code
from dashpot.classroom.scoring.results import AppliedItem, PartResult, shown
from dashpot.documents.tree import Block, Bullets, Callout, Equations, Listing, Paragraph, Plain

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

Typeset = Callable[[str], tuple[Block, ...]]


def verdict_in_words(part: PartResult) -> str:
    return (PARTLY.get(part.status) if part.score else None) or VERDICTS[part.status]


def part_feedback(part: PartResult, level: str, typeset: Typeset, work: Sequence[Block]) -> Callout:
    """`work` shows what the student wrote on paper."""
    points = "" if part.score is None else f": {shown(part.score)} of {shown(part.points)}"
    title = Plain(f"{part.label}. {verdict_in_words(part)}{points}")
    blocks = (*work, *explanation(part, level, typeset))
    if part.status in ("incorrect", "invalid"):
        return Callout("wrong", title, blocks)
    return Callout("right" if part.status == "correct" else "note", title, blocks)


def explanation(part: PartResult, level: str, typeset: Typeset) -> Iterator[Block]:
    if part.answer and part.answer != part.transcribed:
        yield Listing(shortened(part.answer))
    if part.transcribed:
        yield from set_out("The marker read", (Listing(shortened(part.transcribed)),))
    reading, typed = typeset(shortened(part.read_as)), part.transcribed or part.answer
    as_typed = squeezed(part.read_as).replace(";", "") == squeezed(typed).replace(";", "")
    is_formula = any(sign in part.read_as for sign in "=*^'[") or "/" in part.read_as.split(" ")[0]
    if reading and (not as_typed or (is_formula and isinstance(reading[0], Equations))):
        yield from set_out("Read as", reading)
    if part.set_aside:
        yield Paragraph(Plain(shortened(" … ".join(part.set_aside))), lead="Set aside")
    items, cause = items_for_student(part, level), cause_for_student(part, level)
    if cause and not (cause == MARKED and (items or part.crop)):
        yield Paragraph(with_code(cause))
    if items:
        yield Bullets(tuple(map(with_code, items)))
    if level == "full" and part.key and (part.status != "correct" or _is_followed(part)):
        yield from set_out("Key", typeset(part.key))
    if part.comment:
        yield Paragraph(Plain(part.comment), lead="Comment")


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


def items_for_student(part: PartResult, level: str) -> list[str]:
    """The items of the rubric that this level may show, each with what it cost."""
    items = [each for each in part.items if each.id not in WHOLE_VERDICTS]
    lines = [
        item_in_words(each, part.points, _told(each, level))
        for each in items
        if each.is_own or level != "verdict"
    ]
    if level == "verdict":
        return lines + [FOLLOWED] * part.follow_through * bool(items)
    if lines[1:] and sum(1 - each.credit for each in items) > 1 + 1e-9:
        lines.append("No part loses more than it is worth.")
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
