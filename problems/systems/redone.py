"""A problem whose model is printed in each student's numbers, and so is derived again for each.

A coefficient that is drawn may be zero or cancel a pole, which no derivation in symbols foresees.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

from dashpot.errors import InputError
from dashpot.notation.printers.latex import symbol_latex
from dashpot.problems.asks.framework.ask import Ask
from dashpot.problems.asks.framework.subject import Subject
from dashpot.problems.formulas.formula import UndefinedValueError
from dashpot.problems.sampling.chance import Chance
from dashpot.problems.sampling.values import Values, per_draw
from dashpot.problems.systems.exercise import Exercise
from dashpot.problems.variant import Variant


class Redone:
    """Stands in for a `PreparedSystem`, which it makes again for each draw."""

    def __init__(
        self,
        tried: Any,
        subject: Subject,
        table: Mapping[str, type[Ask]],
        given: Mapping[str, bool],
    ) -> None:
        self.tried, self.subject, self.table = tried, subject, table
        needed = {
            n for each in tried.sections for n in tried.exercise.needed_values(each.situation)
        }
        # A value that only feeds a printed one, such as a pole, might give an answer away.
        parameters = tried.author.parameters
        behind = parameters.with_sources(subject.printed)
        self.hidden = [name for name in parameters if name in behind - needed]
        self.given = {name: at for name, at in given.items() if name not in self.hidden}
        self._prepared = per_draw(self._prepare)
        self._subject = lru_cache(maxsize=8)(self._numbered)

    def _numbered(self, constants: tuple[float, ...]) -> Subject:
        return self.subject.with_values(dict(zip(self.subject.printed, constants, strict=True)))

    def _subjects(self, values: Values) -> list[Subject]:
        """That of the statement, and then that of each section."""
        every = [values, *self._changed(values)]
        return [self._subject(tuple(at[name] for name in self.subject.printed)) for at in every]

    def _changed(self, values: Values) -> list[Values]:
        parameters, limits = self.tried.author.parameters, self.tried.limits
        return [each.numbers(values, parameters, limits) for each in self.tried.sections]

    def _prepare(self, values: Values) -> Any:
        stated, *subjects = self._subjects(values)
        sections = tuple(
            replace(each, situation=replace(each.situation, subject=subject))
            for each, subject in zip(self.tried.sections, subjects, strict=True)
        )
        exercise = Exercise(stated, [each.situation for each in sections], self.table, self.given)
        return replace(self.tried, exercise=exercise, sections=sections)

    def usable(self, values: Values) -> Values:
        """This runs before the author's requirements, so it derives nothing."""
        self._changed(values)
        return values

    def unfair(self, values: Values) -> Iterator[str]:
        try:
            yield from (why for each in self._subjects(values)[1:] for why in each.degenerate())
            prepared = self._prepared(values)
            yield from prepared.unfair(prepared.usable(values))
        except (InputError, UndefinedValueError) as error:
            # Two faults, so that a draw that is only unfair is preferred.
            yield from (error.cause, "the problem cannot be posed")

    def pose(self, values: Values, chance: Chance | None = None) -> Variant:
        variant: Variant = self._prepared(values).pose(values, chance)
        hidden = set(map(symbol_latex, self.hidden))
        return replace(
            variant,
            givens=tuple(each for each in variant.givens if each.latex not in hidden),
            parameters={**{name: values[name] for name in self.hidden}, **variant.parameters},
        )
