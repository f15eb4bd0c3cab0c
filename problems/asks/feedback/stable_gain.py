"""`stable_gain`: the positive values of one gain for which the loop is stable."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from pydantic import Field

from dashpot.dynamics.numeric.feedback import UNITY, of_one_sign
from dashpot.dynamics.numeric.rational import RationalFunction
from dashpot.errors import suggest
from dashpot.grader.algebra.ratio import Ratio
from dashpot.grader.follow_through.analyses.feedback import intervals_text, stable_text
from dashpot.grader.follow_through.analyses.loop_algebra import LoopBlocks, by_power, in_gain
from dashpot.grader.key import Mistake
from dashpot.problems.asks.feedback.formulas import (
    NO_ANSWER,
    LoopFormula,
    WrongLoop,
    taking_symbols,
)
from dashpot.problems.asks.feedback.routh import crossing_steps, inequality_latex, routh_steps
from dashpot.problems.asks.feedback.writing import LoopWriter
from dashpot.problems.asks.framework.ask import typing_guide
from dashpot.problems.asks.framework.channel import StartOptions
from dashpot.problems.asks.framework.subject import Step
from dashpot.problems.asks.framework.view import unused_letter
from dashpot.problems.asks.framework.vocabulary import Lesson
from dashpot.problems.formulas.formula import read_name
from dashpot.problems.sampling.values import Values
from dashpot.problems.variant import Blocks, Entry, Part
from dashpot.problems.writing.words import maths

LONGEST_IN_SYMBOLS = 250  # characters of an answer


class GainOptions(StartOptions):
    gain: str = Field("", description="A name in [loop]; by default the one that has no value.")


class StableGain(LoopFormula):
    Options = GainOptions
    numbers_by_default = True  # but symbols will do too, unless the author asks for numbers
    find = "the gains for which the loop is stable"
    hint = "Check the characteristic polynomial, and then the first column of Routh's array."
    lesson = Lesson(
        topic="the stability of a loop",
        approach="Routh's array tells whether all poles lie to the left, without finding them.",
        relation=r"1 + C(s)G(s)H(s) = 0",
        why="The poles move with the gain. Stability changes where they cross the imaginary axis.",
        pitfall="Above second order, positive coefficients are needed but are not enough.",
    )

    def derive(self) -> None:
        super().derive()
        self.gain = self._chosen_gain()
        self.kept = tuple(dict.fromkeys([*self.loop.free, self.gain]))
        self.names = replace(self.names, positive=(*self.names.positive, self.gain))
        self.is_forced = self.asks_numbers or self.view.in_numbers
        if not self.in_numbers:
            try:
                self.in_numbers = len(self._text(self.blocks({}).closed)) > LONGEST_IN_SYMBOLS
            except NO_ANSWER:
                self.in_numbers = True

    def _chosen_gain(self) -> str:
        loop, own = self.loop, (*self.model.constants, *self.subject.printed)
        names = [name for name in loop.names if name not in own]
        if self.options.gain:
            if (gain := read_name(self.options.gain, f"{self.place}.gain")) in names:
                return gain
            cure = suggest(gain, names) if names else 'Write one, as in controller = "K_c".'
            raise self.refuse(f"{gain} is no gain of [loop]", cure, "gain")
        # Of several names with values, as in K*(s + z)/(s + p), only one may look like a gain.
        likely = [name for name in names if name[0] in "Kk"] or names
        if loop.free or len(likely) == 1:
            return (loop.free or likely)[-1]
        if names:
            cure = f'Take one value from [given], or add gain = "{likely[0]}" under [{self.place}].'
            raise self.refuse("every gain has a value", cure)
        taken = f"{loop.names[0]} belongs to the system, so " if loop.names else ""
        raise self.refuse(f"{taken}the loop has no gain", 'Add one, as in controller = "K_c".')

    def _text(self, closed: Ratio) -> str:
        return stable_text(closed, self.gain, self.writer.formula)

    def completed(self, values: Values) -> Values:
        values = super().completed(values)
        try:
            self._text(self.blocks(values).closed)
        except NO_ANSWER:
            if others := [name for name in self.kept if name != self.gain]:
                cause = f"no one interval of {self.gain} holds for every {', '.join(others)}"
                raise self.refuse(cause, f"Give {others[0]} a value under [given].") from None
            cause = f"no positive {self.gain} makes the loop stable"
            raise self.refuse(cause, "Change the controller or the values.") from None
        return values

    def pose_for(self, values: Values) -> Part:
        closed, gain = self.blocks(values).closed, maths(self.gain)
        key = self.formula_key(self.typable(self._text(closed)), values, {"is_gain_range": True})
        key = key if self.is_forced else taking_symbols(key)
        own = self._mistakes(closed, key.text)
        key = self.finished(key, values, self._text, own, {"gain": self.gain})
        prompt = f"In this part, let {gain} vary. " * (self.gain not in self.loop.free)
        prompt += f"For which positive values of {gain} is the closed loop stable?"
        words = f"An inequality, such as 7 < {self.gain} < 11. If every gain will do, type"
        entry = Entry(typing_guide(words, f"{self.gain} > 0"))
        line = inequality_latex(key.text, self.names)
        return self.new_part(self.prompt(prompt, self.gain), key, [line], entry, 2.5, room=4.5)

    def _mistakes(self, closed: Ratio, right: str) -> Iterator[Mistake]:
        gain, ring, wrong = self.gain, closed.ring, {}
        enough = "Positive coefficients are taken as enough. Above second order, they are not."
        with suppress(*NO_ANSWER):
            powers = in_gain(ring, closed.denominator, gain)
            found = of_one_sign([RationalFunction(each, UNITY.numerator) for each in powers])
            wrong["coefficients-only", enough] = intervals_text(found, gain)
        if " or " not in right and right.count("<") == 2:
            low, _, high = right.split(" < ")
            if low == "0":
                wrong.setdefault(("coefficients-only", enough), f"{gain} > 0")
            wrong["reversed", "These gains are the unstable ones."] = f"{gain} > {high}"
            wrong["no-lower-bound", "Too small a gain is unstable too."] = f"{gain} < {high}"
            wrong["no-upper-bound", "Too large a gain is unstable too."] = f"{gain} > {low}"
        elif " or " not in right and (low := right.partition(" > ")[2]) != "0":
            wrong["reversed", "These gains are the unstable ones."] = f"0 < {gain} < {low}"
            wrong["no-lower-bound", "Too small a gain is unstable too."] = f"{gain} > 0"
        return (Mistake(id, answer, say, self.hint) for (id, say), answer in wrong.items())

    def wrong_loops(self, blocks: LoopBlocks) -> Iterator[WrongLoop]:
        size = by_power(blocks.plant.ring, blocks.plant.numerator)[0]
        if self.subject.in_numbers:
            size /= by_power(blocks.plant.ring, blocks.plant.denominator)[0]
            say = "The plant's own gain is left out of the characteristic polynomial."
            yield "no-plant-gain", say, blocks._replace(plant=blocks.plant / size).closed
        yield from super().wrong_loops(blocks)

    def steps(self, values: Values, answer: Blocks) -> Iterator[Step]:
        if not self.same_loop:
            yield from self.plant_steps(values)
        closed = self.blocks(values).closed
        letter = unused_letter(self.names, "acdw", "z")
        yield from routh_steps(
            closed, self.paths[1], self.gain, self.writer_for(values), letter, answer
        )
        if len(self.kept) == 1:
            closed = LoopWriter(self.write, True).characteristic(self.drawn(values).closed)
            yield from crossing_steps(closed, self.gain, not self.in_numbers)
