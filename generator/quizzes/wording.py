"""The words around a quiz's fields: the statement, the prompts, and what a part leans on."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from dashpot.documents.tree import (
    Block,
    Bullets,
    Callout,
    Heading,
    Inline,
    Listing,
    Paragraph,
    Question,
)
from dashpot.generator.papers.drafting import AssignedPart, AssignedProblem
from dashpot.generator.papers.outline import givens_table
from dashpot.generator.papers.worked_key import remarks
from dashpot.generator.quizzes.questions import ChoiceField, Field
from dashpot.grader.kinds.choice import ChoiceDetails
from dashpot.problems.variant import Blocks, Part

# dashpot words these questions itself, and they tell a later part nothing.
_SELF_CONTAINED = ("forces", "states", "state_space", "function", "blocks", "bode")
# A choice is worked on paper, and a box takes one unit.
_FOR_CHOICES = ((r"\bType(?= (?:the|your|it|an?|each|them)\b)", "Write"),)
_FOR_BOXES = (
    ("as a ratio or in dB", "in dB"),
    (r"as a ratio (in \$[^$]+\$), or in dB of that ratio", r"in dB of the ratio \1"),
)


def opening(problem: AssignedProblem) -> Blocks:
    return (*problem.variant.statement, *givens_table(problem.givens, narrow=True))


def among(problem: AssignedProblem, each: AssignedPart, names: Collection[str]) -> AssignedPart:
    """The part as it reads when only it and the named ones are shown."""
    whole = next(part for part in problem.variant.parts if part.name == each.part.name)
    part = replace(whole.among([*names, whole.name]), entry=each.part.entry)
    return replace(each, part=part)


def prompt_and_options(part: Part) -> tuple[Blocks, tuple[Inline, ...]]:
    """A prompt without the lettered options that it lists, and those options."""
    count = len(ChoiceDetails.of(part.key).choices)
    for place in reversed(range(len(part.prompt))):
        block, run = part.prompt[place], part.prompt[place : place + count]
        is_list = isinstance(block, Bullets)
        lines = tuple(each.text for each in run if isinstance(each, Paragraph))
        lines = block.items if isinstance(block, Bullets) else lines
        if count and len(lines) == count and str(lines[0]).startswith("(a) "):
            return (*part.prompt[:place], *part.prompt[place + (1 if is_list else count) :]), lines
    return part.prompt, ()


def prompt(each: AssignedPart, fields: Sequence[Field], shows_hint: bool) -> Blocks:
    """A part's prompt, as it stands above its fields."""
    blocks = prompt_and_options(each.part)[0]
    blocks += (Paragraph(figures),) if (figures := each.part.entry.figures) else ()
    has_choice = any(isinstance(field, ChoiceField) for field in fields)
    for old, new in _FOR_BOXES + _FOR_CHOICES * has_choice:
        blocks = tuple(_reworded(block, old, new) for block in blocks)
    hint = (Paragraph(each.part.hint, "Hint."),) if shows_hint and each.part.hint else ()
    return (*blocks, *hint)


def how_to_choose(field: ChoiceField) -> str:
    if field.is_lettered:
        return "Choose all that are right." if field.takes_several else "Choose one."
    wanted = field.label or "answer"
    return f"Work on paper, then choose the right {wanted} below."


def may_be_needed(each: AssignedPart) -> bool:
    """Whether a later part may lean on this one's prompt, as in "When is that?"."""
    is_twin = any(_opens(block, "Give the value of") for block in each.part.prompt)
    return each.part.key.kind not in _SELF_CONTAINED and not is_twin


def given_by(each: AssignedPart) -> Blocks:
    """A prompt without what serves only to answer it."""
    blocks = prompt_and_options(each.part)[0]
    return tuple(x for x in blocks if not (isinstance(x, Listing) or _opens(x, "Answer in")))


def recalled(blocks: Sequence[Block]) -> Blocks:
    """Earlier text that is not asked, set apart, and each block once."""
    title = "Earlier in this problem (for reference: do not answer it here)"
    once = tuple(block for place, block in enumerate(blocks) if block not in blocks[:place])
    return (Callout("note", title, once),) if once else ()


def _opens(block: Block, words: str) -> bool:
    return isinstance(block, Paragraph) and str(block.text).startswith(words)


def worked_key(problem: AssignedProblem) -> Blocks:
    """Every part's solution, since those that are asked may build on those that are not."""
    blocks: list[Block] = [Heading("Worked solution")]
    blocks += (Question(each.label, "", each.part.steps()) for each in problem.parts)
    return (*blocks, Heading("Remarks"), *said) if (said := remarks(problem)) else tuple(blocks)


def _reworded(block: Block, old: str, new: str) -> Block:
    if isinstance(block, Paragraph) and isinstance(block.text, str):
        return replace(block, text=re.sub(old, new, block.text))
    return block
