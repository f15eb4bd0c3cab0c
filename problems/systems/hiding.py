"""Keeps the values that `identify` asks for off the paper, and lets the other parts do without."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from dashpot.documents.tree import Paragraph
from dashpot.errors import InputError
from dashpot.grader.follow_through.follows import either, identified
from dashpot.grader.key import Key
from dashpot.problems.asks.framework.ask import Ask
from dashpot.problems.asks.step.accuracy import TOLERANCE
from dashpot.problems.asks.step.identify import Identify
from dashpot.problems.files.author_text import AuthorText, prose_in
from dashpot.problems.sampling.prose import formulas_in
from dashpot.problems.sampling.values import Values
from dashpot.problems.systems.exercise import Exercise
from dashpot.problems.systems.sections import PreparedSection
from dashpot.problems.tolerances import widened
from dashpot.problems.variant import Part
from dashpot.problems.writing.words import listed, listed_names, name_latex, plural

IN_THE_KEY = (
    "solution",
    "find",
    "approach",
    "check",
    "why",
    "pitfall",
)  # prose that no student sees


class Hiding:
    """`names` are the hidden values, and those that would reveal them and are not needed."""

    def __init__(
        self, author: AuthorText, exercise: Exercise, sections: Sequence[PreparedSection]
    ) -> None:
        self.author, self.exercise, self.sections = author, exercise, sections
        self.asks = [each for each in exercise.asks if each.hides]
        parameters, hidden = author.parameters, exercise.hidden
        linked = parameters.with_sources(hidden) if hidden else set()
        linked |= {n for n in parameters.formulas if parameters.with_sources([n]) & hidden}
        needed = {n for each in sections for n in exercise.needed_values(each.situation)}
        self.names = hidden | (linked - needed)

    def check(self) -> None:
        """Refuses a file whose own words or sections would print one of them."""
        for place, names in self._printed() if self.names else ():
            for name in sorted(self.names.intersection(names)):
                cause = f"this would give away {name}, which identify hides or depends on"
                raise InputError(place, cause, "Leave the value out, or hide another.")

    def _printed(self) -> Iterator[tuple[str, Collection[str]]]:
        parameters = self.author.parameters
        for place, text in prose_in(self.author.written):
            if place.rpartition(".")[2] not in IN_THE_KEY:
                yield place, [n for x in formulas_in(text, parameters, place) for n in x.names]
        for section in self.sections:
            for _, settings, place in section.asked:
                choices = (formulas_in(str(x), parameters, place) for x in settings.choices)
                yield f"{place}.choices", [n for found in choices for x in found for n in x.names]
            # A section prints each value that it changes. Only a plain number gives nothing away.
            asked = [n for x in self.asks if x.situation is section.situation for n in x.hides]
            plain = {n for n, at in section.changes.items() if not at.names and n not in asked}
            used = [name for formula in section.changes.values() for name in formula.names]
            yield section.changes_place, [*used, *set(section.situation.changed) - plain]

    def nudged(self, values: Values) -> Values:
        """The values with the hidden ones a little off, which shows what depends on them."""
        factors = {name: 1.001 ** (n + 1) ** 1.5 for n, name in enumerate(sorted(self.names))}
        return {name: at * factors.get(name, 1) for name, at in values.items()}

    def dependent(self, part: Part, values: Values) -> Part:
        """A part whose answer needs hidden values, which the student has read off a plot."""
        own = next((each for each in self.exercise.asks if each.name == part.name), None)
        mine = set(own.hides if own else ())
        if not (sources := [each for each in self.asks if not mine.issuperset(each.hides)]):
            return part
        key, names = part.key, [*dict.fromkeys(n for each in sources for n in each.hides)]
        then = {"rule": "numbers"} if key.is_put_in_numbers else {}
        if own and own.view.tangent:  # its slopes would have to be found again
            then = {}
        elif "model" in key.follows and key.follows.keys() & {"values", "steady"}:
            then = dict(key.follows)
        follows = either(dict(key.follows), identified([each.name for each in sources], then))
        key = widened(replace(key, follows=follows), TOLERANCE)
        note = f"Use the {plural(names, 'value')} of {listed_names(names)} that you identify."
        stated = {each.name: (self._stated(each, values),) for each in sources}
        prompt, paper = (at and (*at, Paragraph(note)) for at in (part.prompt, part.paper_prompt))
        part = replace(part, key=key, prompt=prompt, paper_prompt=paper, stated=stated)
        for each in sources:
            if own and isinstance(each, Identify) and (printed := each.gives_away(own, values)):
                cure = "Unless that is meant, name only other values in `read`."
                return replace(
                    part, note=f"the plot of {each.name} prints {listed(printed)}. {cure}"
                )
        return part

    def _stated(self, ask: Ask, values: Values) -> Paragraph:
        measures = self.author.parameters.measures
        each = (f"${name_latex(n)} = {measures[n].given(values[n])}$" for n in ask.hides)
        return Paragraph(f"Take {listed(each)}.")


def is_same_answer(one: Key, other: Key) -> bool:
    """An analysis may keep in its details what decides it, as a design keeps its plant."""
    is_analysed = one.follows.get("rule") == "analysed"
    return one.text == other.text and not (is_analysed and one.details != other.details)
