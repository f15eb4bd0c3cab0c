"""`design`: values of a loop's gains that meet a specification. Any that do are right."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Literal

from pydantic import Field

from dashpot.documents.tree import Bullets, Paragraph
from dashpot.dynamics.symbols import canonical
from dashpot.errors import suggest
from dashpot.grader.follow_through.follows import either
from dashpot.grader.judge import judge
from dashpot.grader.key import Mistake, named_text
from dashpot.grader.kinds.design import DesignDetails, unmet
from dashpot.problems.asks.feedback import design_steps
from dashpot.problems.asks.feedback.designed import Designed
from dashpot.problems.asks.feedback.gain_terms import GainTerms
from dashpot.problems.asks.feedback.loop import LoopAsk
from dashpot.problems.asks.feedback.spec import in_words, read_requirement
from dashpot.problems.asks.framework.channel import StartOptions
from dashpot.problems.asks.framework.subject import Step
from dashpot.problems.asks.framework.vocabulary import Lesson
from dashpot.problems.sampling.values import Values, per_draw
from dashpot.problems.variant import Blocks, Part, named_entry
from dashpot.problems.writing.numbers import typed
from dashpot.problems.writing.words import listed, listed_names, plural

MOST_GAINS, MOST_REQUIREMENTS = 4, 8


class DesignOptions(StartOptions):
    find: list[str] | str = Field([], description="Names in [loop]; by default all with no value.")
    spec: list[str] | str = Field([], description='Requirements, such as "overshoot <= 20%".')
    reference: Literal["step", "ramp", "parabola"] = Field(
        "step", description="The unit reference for which steady_error is measured."
    )


class Design(LoopAsk):
    Options = DesignOptions
    is_slow_to_draw = True
    find = "a design that meets the specification"
    lesson = Lesson(
        topic="the design of a controller",
        approach="Turn each requirement into a bound on the gains, and choose within them all.",
        relation=r"1 + C(s)G(s)H(s) = 0",
        why="The gains move the closed loop's poles, and the poles shape its response.",
        pitfall="A gain that mends one requirement may break another, so check them all.",
    )

    def derive(self) -> None:
        super().derive()
        self.gains = self._read_gains(_listed(self.options.find) or self.loop.free)
        texts, place = _listed(self.options.spec), f"{self.place}.spec"
        if not 0 < len(texts) <= MOST_REQUIREMENTS:
            cause = f"a design needs from 1 to {MOST_REQUIREMENTS} requirements"
            raise self.refuse(cause, 'Give them, as in spec = ["overshoot <= 20%"].', "spec")
        given = {n: x for n, x in self.situation.measures.items() if n not in self.gains}
        self.written = [each for text in texts for each in read_requirement(text, given, place)]
        self.terms = GainTerms(self.loop, self.gains)
        self._solved = per_draw(self._solve)

    def _read_gains(self, written: Iterable[str]) -> list[str]:
        gains = list(dict.fromkeys(canonical(x) if x.isidentifier() else x for x in written))
        if not 0 < len(gains) <= MOST_GAINS:
            cause = f"a design needs from 1 to {MOST_GAINS} values to find"
            raise self.refuse(cause, 'Name them, as in find = ["K"].', "find")
        for name in gains:
            if name not in self.loop.names:
                cause = f"{name!r} is not in the controller or the sensor"
                raise self.refuse(cause, suggest(name, list(self.loop.names)), "find")
            if name in self.model.constants:
                cause = f"{name} is a constant of the plant too"
                raise self.refuse(cause, "Give the gain a name of its own.", "find")
        if left := [name for name in self.loop.free if name not in gains]:
            cause = f"{listed(left)} {plural(left, 'has', 'have')} no value"
            raise self.refuse(cause, "Add each to this list, or to [given].", "find")
        return gains

    def needed_values(self) -> Iterable[str]:
        limits = (each.limit for each in self.written if isinstance(each.limit, str))
        return [*(name for name in self.valued if name not in self.gains), *limits]

    def _solve(self, values: Values) -> Designed:
        return Designed(
            lambda point: self.feedback(values, dict(zip(self.gains, point, strict=True))),
            [each.at(values) for each in self.written],
            self.options.reference,
            self.terms,
            self.terms.around(self.transfer(values), values),
        )

    def designed(self, values: Values) -> Designed:
        names = [*self.model.constants, *self.valued, *self.needed_values()]
        return self._solved({name: values[name] for name in names if name in values})

    def completed(self, values: Values) -> Values:
        values = super().completed(values)
        if not (found := self.designed(values)).point:
            gains = f"{plural(self.gains, 'value')} of {listed(self.gains)}"
            cause = f"no positive {gains} can be found for which {found.obstacle}"
            raise self.refuse(cause, "Ease the specification, or change the controller.", "spec")
        return values

    def unfair(self, values: Values) -> Iterator[str]:
        found = self.designed(values)
        if found.is_easy:
            yield "nearly any gains meet the specification"
        if found.measured((1.0,) * len(self.gains)).meets(found.spec):
            yield "gains of 1 meet the specification"

    def _text(self, point: Iterable[float]) -> str:
        return named_text(dict(zip(self.gains, map(typed, point), strict=True)))

    def pose(self, values: Values) -> Part:
        found, plant = self.designed(values), self.transfer(values)
        stored = self.stored_loop(values)
        spec, reference = [list(each) for each in found.spec], self.options.reference
        details = DesignDetails(self.gains, [plant.top, plant.bottom], stored, spec, reference)
        rule = self.follows_by("design", values, {})
        closed = self.from_closed_loop(
            rule | {"analysis": "design_of_closed_loop"}, values, self.gains
        )
        follows = either(rule, *closed)
        key = self.view.key("design", self._text(found.point), details.to_data(), (), follows)
        key = self.with_gains(key)
        slips = ((unmet(each), self._text([gain])) for each, gain in found.unchecked())
        verdicts = ((id, text, judge(text, key)) for id, text in slips)
        wrong = [
            Mistake(id, text, x.message, x.hint) for id, text, x in verdicts if x.mistake == id
        ]
        how = "A number, or a range." if len(self.gains) == 1 else "A number on each line."
        bare = " Without a unit, it is taken in SI units." * (not self.subject.in_numbers)
        boxes = how if len(self.gains) == 1 else "A number in each box."
        entry = named_entry(self.gains, how + bare, in_boxes=boxes + bare)
        answer = design_steps.result(self.terms, found)
        key = replace(key, mistakes=tuple(wrong))
        return self.new_part(self._prompt(found), key, answer, entry, 2 + len(self.gains), room=7)

    def _prompt(self, found: Designed) -> Blocks:
        new = "new " * any(name in self.valued for name in self.gains)
        values = plural(self.gains, f"a {new}positive value", f"{new}positive values")
        words = (
            f"Choose {values} of {listed_names(self.gains)} for which the closed loop is stable "
            f"and meets {plural(found.spec, 'this requirement', 'these requirements')}. Any "
            f"{plural(self.gains, 'value that does is', 'values that do are')} right."
        )
        if any(each.measure in design_steps.OF_THE_STEP for each in found.spec):
            words += (
                " Your design is tested by the whole closed loop's response to a step of the "
                "reference, for which second-order formulas may be only a guide."
            )
        has_pair = found.chosen.feedback.closed.order <= 2
        items = (in_words(each, self.options.reference, has_pair) for each in found.spec)
        return Paragraph(words), Bullets(tuple(items))

    def steps(self, values: Values, answer: Blocks) -> Iterator[Step]:
        if not self.has_plant:
            yield from self.plant_steps(values)
        yield from design_steps.steps(self, self.terms, self.designed(values), values, answer)


def _listed(written: list[str] | str) -> list[str]:
    return [written] if isinstance(written, str) else written
