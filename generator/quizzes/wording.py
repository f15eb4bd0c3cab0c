"""The words around a quiz's fields: the statement, the prompts, and what a part leans on."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from dashpot.documents.tree import Block, Callout, Heading, Listing, Paragraph, Question
from dashpot.generator.papers.drafting import AssignedPart, AssignedProblem
from dashpot.generator.papers.outline import givens_table, printed_prompt
from dashpot.generator.papers.worked_key import remarks
from dashpot.generator.quizzes.fields import is_list_of_options
from dashpot.generator.quizzes.questions import ChoiceField, Field
from dashpot.problems.variant import Blocks

# dashpot words these questions itself, and they tell a later part nothing.
_SELF_CONTAINED = ("forces", "states", "state_space", "function", "blocks", "bode")
_TYPE = re.compile(r"\bType(?= (?:the|your|it|an?|each|them)\b)")


def opening(problem: AssignedProblem) -> Blocks:
    return (*problem.variant.statement, *givens_table(problem.givens, narrow=True))


def among(problem: AssignedProblem, each: AssignedPart, names: Collection[str]) -> AssignedPart:
    """The part as it reads when only it and the named ones are shown."""
    whole = next(part for part in problem.variant.parts if part.name == each.part.name)
    part = replace(whole.among([*names, whole.name]), entry=each.part.entry)
    return replace(each, part=part)


def prompt(each: AssignedPart, fields: Sequence[Field], shows_hint: bool) -> Blocks:
    """A part's prompt, as it stands above its fields."""
    blocks = printed_prompt(each)
    if any(isinstance(field, ChoiceField) for field in fields):
        is_lettered = each.part.key.kind == "choice"
        blocks = tuple(_on_paper(x) for x in blocks if not (is_lettered and is_list_of_options(x)))
    hint = (Paragraph(each.part.hint, "Hint"),) if shows_hint and each.part.hint else ()
    return (*blocks, *hint)


def how_to_choose(field: ChoiceField) -> str:
    if field.is_lettered:
        return "Choose all that are right." if field.takes_several else "Choose one."
    wanted = field.label or "answer"
    return f"Work on paper, then choose the right {wanted} below."


def may_be_needed(each: AssignedPart) -> bool:
    """Whether a later part may lean on this one's prompt, as in "When is that?"."""
    first = each.part.prompt[0]
    is_twin = isinstance(first, Paragraph) and str(first.text).startswith("Give the value of")
    return each.part.key.kind not in _SELF_CONTAINED and not is_twin


def recalled(parts: Sequence[AssignedPart]) -> Blocks:
    """The prompts of earlier parts that are not asked, each once."""
    blocks = dict.fromkeys(
        block
        for each in parts
        for block in each.part.prompt
        if not isinstance(block, Listing) and not is_list_of_options(block)
    )
    title = "Earlier in this problem (for reference: do not answer it here)"
    return (Callout("note", title, tuple(blocks)),) if blocks else ()


def worked_key(problem: AssignedProblem) -> Blocks:
    """Every part's solution, since those that are asked may build on those that are not."""
    blocks: list[Block] = [Heading("Worked solution")]
    blocks += (Question(each.label, "", each.part.steps()) for each in problem.parts)
    return (*blocks, Heading("Remarks"), *said) if (said := remarks(problem)) else tuple(blocks)


def _on_paper(block: Block) -> Block:
    if isinstance(block, Paragraph) and isinstance(block.text, str):
        return replace(block, text=_TYPE.sub("Write", block.text))
    return block
