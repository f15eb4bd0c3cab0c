"""A subject and all that is asked of it. It is derived once, and then posed in anyone's numbers."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from dashpot.documents.tree import Paragraph
from dashpot.errors import InputError
from dashpot.problems.asks.framework.ask import Ask
from dashpot.problems.asks.framework.situation import Situation
from dashpot.problems.asks.framework.subject import Subject
from dashpot.problems.asks.framework.view import ModelView
from dashpot.problems.asks.timed.inputs import excitations
from dashpot.problems.formulas.formula import UndefinedValueError
from dashpot.problems.sampling.sampler import UNKIND
from dashpot.problems.sampling.values import Values
from dashpot.problems.variant import Blocks, Part
from dashpot.problems.writing.words import listed, listed_names, name_latex, plural, sentence

Numbers = Mapping[Situation, Values]  # one student's values in each section


class Exercise:
    """The asks of all sections. `given` maps each of the author's values to "is it positive?"."""

    def __init__(
        self,
        subject: Subject,
        situations: Sequence[Situation],
        table: Mapping[str, type[Ask]],
        given: Mapping[str, bool],
    ) -> None:
        subjects = dict.fromkeys(each.subject for each in situations)
        self.described = subject.described(subjects)
        self.kinds = {request.kind for each in situations for request in each.requests}
        # The names are those of the whole problem, so that no part's list gives its answer away.
        gone = _symbols(subject) - _symbols(self.described)
        names = self.described.names({n: given[n] for n in given if n not in gone}, self.kinds)
        added = (name for kind in sorted(self.kinds) for name in table[kind].symbols)
        self.names = replace(names, symbols=tuple(dict.fromkeys([*names.symbols, *added])))
        self.views = {each: ModelView(each, self.names) for each in subjects}
        self.asks: list[Ask] = []
        for situation in situations:
            view = self.views[situation.subject]
            for request in situation.requests:
                try:
                    self.asks.append(table[request.kind](request, situation, view, self.asks))
                except InputError as error:
                    place = situation.place if error.place == "ask" else error.place
                    # Settings for the whole problem may fail in only one of its sections.
                    section = situation.place.rpartition(".")[0]
                    cause = error.cause + f", in {section}" * (not place.startswith(section))
                    raise InputError(place, cause, error.cure) from None
        self.hidden = frozenset(name for ask in self.asks for name in ask.hides)
        for ask in self.asks:
            ask.hidden = self.hidden

    def needed_values(self, situation: Situation) -> Iterator[str]:
        yield from (*situation.subject.needed_values(), *situation.subject.model.inputs)
        for each in situation.inputs.values():
            yield from (name for name in (each.amplitude, each.frequency) if isinstance(name, str))
        yield from (name for ask in self._in(situation) for name in ask.needed_values())

    def completed(self, situation: Situation, values: Values) -> Values:
        """The values, with those that follow from them. Raises UndefinedValueError if none do."""
        try:
            for ask in self._in(situation):
                values = ask.completed(values)
        except InputError as error:
            raise UndefinedValueError(situation.place, error.cause, error.cure) from None
        return values

    def parts(self, situation: Situation, numbers: Numbers) -> dict[str, Part]:
        return {ask.name: ask.part(numbers) for ask in self._in(situation)}

    def unfair(self, numbers: Numbers) -> Iterator[str]:
        """The reasons to draw other numbers. Their wording does not depend on the numbers."""
        # Simple poles take many draws, which is too many where each needs a search.
        seen = {UNKIND} if any(each.is_slow_to_draw for each in self.asks) else set()
        # Those that want simple poles reject the most draws, so they are asked first.
        for ask in sorted(self.asks, key=lambda each: not each.numbers_by_default):
            for why in ask.unfair(numbers[ask.situation]):
                if why not in seen:
                    seen.add(why)
                    yield why

    def intro(self, situation: Situation, values: Values) -> Blocks:
        """How this situation differs from the statement, and what its inputs do."""
        clauses = (*self._differences(situation, values), *self._signals(situation, values))
        return (Paragraph(" ".join(map(sentence, clauses))),) if clauses else ()

    def _in(self, situation: Situation) -> list[Ask]:
        return [ask for ask in self.asks if ask.situation is situation]

    def _differences(self, situation: Situation, values: Values) -> Iterator[str]:
        subject, view = situation.subject, self.views[situation.subject]
        yield from subject.differences(self.described)
        gone = (name for name in self.described.removable if name not in subject.removable)
        settings = [f"${name_latex(name)} = 0$" for name in gone]
        settings += [
            f"${name_latex(name)} = {view.stated(name, values[name])}$"
            for name in situation.changed
            if name in values and name in _symbols(subject)
        ]
        if settings:
            yield f"here {listed(settings)}"

    def _signals(self, situation: Situation, values: Values) -> Iterator[str]:
        asks = self._in(situation)
        if running := [ask for ask in asks if ask.runs_inputs]:
            lead, inputs = "the input", excitations(running[0])
        else:
            shown = [each for ask in asks if ask.shows_inputs for each in excitations(ask)]
            lead = "for example,"
            inputs = [each for each in dict.fromkeys(shown) if each.name in situation.inputs]
        for words in (each.words(values) for each in inputs):
            is_formula = re.match(r"\$[^$]* = ", words)  # which has no verb of its own
            verb = " is" * bool(running and is_formula and situation.subject.in_numbers)
            yield f"{lead}{verb} {words}"
        if inputs and any(ask.keeps_inputs for ask in asks):
            names = listed_names(each.name for each in inputs)
            yield f"in symbolic answers, keep {names} as {plural(inputs, 'a symbol', 'symbols')}"


def _symbols(subject: Subject) -> set[str]:
    return {*subject.model.constants, *subject.model.variables}
