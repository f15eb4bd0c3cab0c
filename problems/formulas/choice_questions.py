"""An author's multiple-choice question. Its options, order and key may differ between papers."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from dashpot.documents.tree import Paragraph
from dashpot.errors import InputError
from dashpot.grader.key import Key
from dashpot.problems.formulas.choices import Choices
from dashpot.problems.formulas.conditions import Condition, holding, read_condition
from dashpot.problems.formulas.formula import UndefinedValueError
from dashpot.problems.formulas.own_questions import OwnQuestion, how_to_type
from dashpot.problems.sampling.chance import Chance
from dashpot.problems.sampling.parameters import Parameters, measured
from dashpot.problems.sampling.prose import check_prose, filled_prose, formulas_in
from dashpot.problems.sampling.values import Values
from dashpot.problems.variant import Part

STAYS_LAST = re.compile(
    r"(?i)\b(?:none|all|both|neither|either|any) (?:of )?(?:the above|these|them|the others?)\b"
    r"|^(?:none|all|both|neither)\.?$"
)
NAMES_LETTERS = re.compile(r"(?i)\([a-z]\),? (?:and|n?or) \([a-z]\)|^(?:both )?[a-e] and [a-e]\.?$")


@dataclass(frozen=True, eq=False)
class ChoiceQuestion(OwnQuestion):
    @property
    def uses(self) -> tuple[str, ...]:
        tested = (name for condition in self._conditions for name in condition.names)
        return (*tested, *self._shown)

    @property
    def has_say_in_draws(self) -> bool:
        return bool(self.uses)

    def check(self) -> None:
        super().check()
        self._listed.require_enough(f"{self.place}.key")
        if bool(self.written.key) == bool(self._conditions):
            if not self.written.key:
                cure = 'Add key = "...", or give each choice its condition.'
                raise InputError(self.place, "the question has no right answer", cure)
            cause = "the conditions of the choices already say which is right"
            raise InputError(f"{self.place}.key", cause, "Remove the key.")
        for option in self._listed.options:
            if "{{" in option:
                check_prose(option, self._parameters, self._choices_place)
            if self._is_shuffled and NAMES_LETTERS.search(option):
                cause = f"{option!r} names letters, and these differ from paper to paper"
                cure = "Reword it, or write shuffle = false."
                raise InputError(self._choices_place, cause, cure)
        _ = self._wrong
        if not self._conditions:
            self._key_for(tuple(range(len(self._listed.options))), self._right({}))

    def require_usable(self, values: Values) -> None:
        self._right(values)
        self._options(values)

    def unfair(self, values: Values) -> Iterator[str]:
        if any(condition.is_borderline(values) for condition in self._conditions):
            yield f"the values are within 2% of another answer to {self.name}"

    def pose(self, values: Values, chance: Chance | None = None) -> Part:
        order, right = self._order(chance), self._right(values)
        filled = self._options(values)
        options = tuple(filled[index] for index in order)
        listed = Choices(options).listed
        key = self._key_for(order, right)
        if key.details["choices"][0] == "a":
            key = replace(key, details={**key.details, "texts": list(options)})
        answer = tuple(Paragraph(listed[at]) for at, index in enumerate(order) if index in right)
        entry = replace(how_to_type(self.kind), choices=tuple(key.details["choices"]))
        if len(right) == 1 and not self._details.several:
            entry = replace(entry, how="The letter of your choice.")
        return self._part(key, answer, entry, options)

    @cached_property
    def _listed(self) -> Choices:
        """The options in the author's order, with their placeholders."""
        return Choices(tuple(self.written.choices))

    @property
    def _choices_place(self) -> str:
        return f"{self.place}.choices"

    @cached_property
    def _parameters(self) -> Parameters:
        return measured(self.measures, self.place)

    @cached_property
    def _shown(self) -> list[str]:
        """The values that the options' placeholders use."""
        found = (
            formulas_in(x, self._parameters, self._choices_place) for x in self._listed.options
        )
        return [name for formulas in found for formula in formulas for name in formula.names]

    @cached_property
    def _conditions(self) -> list[Condition]:
        choices = self.written.choices
        texts = choices.items() if isinstance(choices, Mapping) else ()
        return [read_condition(x, self.measures, f"{self._choices_place}.{n}") for n, x in texts]

    @property
    def _is_shuffled(self) -> bool:
        # A file that could be written before there was shuffling keeps its papers.
        return bool(self._conditions) if self.written.shuffle is None else self.written.shuffle

    def _order(self, chance: Chance | None) -> tuple[int, ...]:
        """For each letter of a paper, the place of its option in the author's list."""
        places = range(len(self._listed.options))
        if not (chance and self._is_shuffled):
            return tuple(places)
        last = [index for index in places if STAYS_LAST.search(self._listed.options[index])]
        moving = [index for index in places if index not in last]
        return (*chance.fork("choices").fork(self.name).shuffled(moving), *last)

    def _options(self, values: Values) -> tuple[str, ...]:
        if not self._shown:
            return self._listed.options
        place = self._choices_place
        try:
            filled = [
                filled_prose(x, self._parameters, values, place) for x in self._listed.options
            ]
        except InputError:
            raise UndefinedValueError(place, "a choice has no real value") from None
        if len(set(filled)) < len(filled):
            raise UndefinedValueError(place, "two choices are printed alike")
        return tuple(filled)

    def _right(self, values: Values) -> list[int]:
        if not self._conditions:
            return self._listed.picked(*self._answers[0])
        right = holding(self._conditions, values)
        if not right:
            raise UndefinedValueError(self._choices_place, "no choice is right")
        if right[1:] and not self._details.several:
            both = " and ".join(repr(self._listed.options[index]) for index in right[:2])
            cause = f"{both} are both right, which needs several = true"
            raise UndefinedValueError(self._choices_place, cause)
        return right

    @cached_property
    def _wrong(self) -> list[list[int]]:
        return [self._listed.picked(text, place) for text, place in self._answers[1:]]

    def _key_for(self, order: tuple[int, ...], right: list[int]) -> Key:
        if (memo := (order, tuple(right))) in self._keys:
            return self._keys[memo]
        typed = Choices(tuple(self._listed.options[index] for index in order)).typed
        texts = [
            "; ".join(typed[at] for at, index in enumerate(order) if index in picked)
            for picked in (right, *self._wrong)
        ]
        key = self._key(texts)
        details = {**key.details, "choices": list(typed)}
        details |= {"order": [index + 1 for index in order]} if self._is_shuffled else {}
        wrong = (each for each in key.mistakes if each.answer != key.text or not self._conditions)
        key = self._checked(replace(key, details=details, mistakes=tuple(wrong)))
        return key if self._is_shuffled else self._keys.setdefault(memo, key)

    @cached_property
    def _keys(self) -> dict[object, Key]:
        """Those of papers that are not shuffled, which share them."""
        return {}
