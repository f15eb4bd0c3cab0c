"""Decides what a part becomes in a quiz: boxes for numbers, a choice, or nothing."""

from collections.abc import Sequence
from dataclasses import replace

from dashpot.generator.papers.drafting import AssignedPart
from dashpot.generator.quizzes.numbers import member_label, number_fields
from dashpot.generator.quizzes.options import mistaken_options, miswirings
from dashpot.generator.quizzes.questions import (
    MOST_FOR_A_MISTAKE,
    ChoiceField,
    Field,
    Option,
    UnfitError,
)
from dashpot.generator.quizzes.wording import prompt_and_options
from dashpot.grader.credit import Policy
from dashpot.grader.diagnosis.members import member_keys
from dashpot.grader.graded_part import reading_of
from dashpot.grader.key import Key
from dashpot.grader.kinds.choice import ChoiceDetails
from dashpot.grader.kinds.table import kind_of
from dashpot.grader.rubric import Item, rubric
from dashpot.problems.sampling.chance import Chance
from dashpot.problems.variant import Part
from dashpot.problems.writing.words import listed


def fields_of(each: AssignedPart, key: Key, policy: Policy, chance: Chance) -> tuple[Field, ...]:
    """The fields of a part, given its issued key. Raises UnfitError if it can have none."""
    if each.manual:
        raise UnfitError("it is marked by hand")
    if kind_of(key).is_open:
        raise UnfitError("it is a design, which has many right answers")
    if key.kind == "function":
        raise UnfitError("it is a program, which a quiz cannot run")
    items = [item for item in rubric(key, policy) if item.answer and not item.is_model]
    if key.kind == "choice":
        return (_own_choice(each.part, key, items),)
    if key.kind == "blocks":
        items += miswirings(key, policy)
    numbers, members = number_fields(key, items), member_keys(key)
    boxes = tuple(field for fields in numbers.values() for field in fields)
    if not (others := [name for name in members if name not in numbers]):
        return boxes
    label = listed(map(member_label, others)) if numbers else ""
    options = mistaken_options(key, items, tuple(numbers), policy, chance)
    return (*boxes, ChoiceField("choice", label, options, weight=len(others)))


def _own_choice(part: Part, key: Key, items: Sequence[Item]) -> ChoiceField:
    """A choice that the problem has itself. It keeps its letters, which the worked key uses."""
    details = ChoiceDetails.of(key)
    printed = prompt_and_options(part)[1] or details.texts or details.choices

    def picked(answer: str) -> set[str]:
        return set(reading_of(answer, key).value)

    right = picked(key.text)
    takes_several = len(right) > 1 or (len(printed) > 2 and "several" in str(part.entry.how))
    options = []
    for name, shown in zip(details.choices, printed, strict=True):
        option = Option((shown,), float(name in right), text=name)
        if item := next((x for x in items if name in picked(x.answer) - right), None):
            credit = 0 if takes_several else min(item.credit, MOST_FOR_A_MISTAKE)
            option = replace(option, credit=credit, feedback=item.cause)
        options.append(option)
    return ChoiceField("choice", "", tuple(options), True, takes_several)
