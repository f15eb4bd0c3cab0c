"""`steady_error`: what is left of the reference less the output, by the final-value theorem."""

from collections.abc import Iterator
from itertools import count
from math import inf, isnan, nan, prod
from typing import Literal

from pydantic import Field

from dashpot.documents.tree import Equations
from dashpot.dynamics.numeric.feedback import REFERENCES, stable_gains
from dashpot.grader.algebra.ratio import Ratio
from dashpot.grader.algebra.signs import sign_of
from dashpot.grader.follow_through.analyses.feedback import as_percentage
from dashpot.grader.follow_through.analyses.loop_algebra import (
    LoopBlocks,
    at_origin,
    final_error,
    in_gain,
)
from dashpot.grader.key import Key, Mistake
from dashpot.notation.values.evaluation import evaluate
from dashpot.problems.asks.feedback.formulas import LoopFormula
from dashpot.problems.asks.framework.channel import StartOptions
from dashpot.problems.asks.framework.subject import Step
from dashpot.problems.asks.framework.vocabulary import Lesson
from dashpot.problems.sampling.values import Values
from dashpot.problems.variant import Blocks, Entry, Part
from dashpot.problems.writing.numbers import shown, shown_pole, typed
from dashpot.problems.writing.words import in_words, plural

SIGNALS = {"step": "1", "ramp": "t", "parabola": "t^2/2"}
CONSTANTS = {"step": "position", "ramp": "velocity", "parabola": "acceleration"}


class ErrorOptions(StartOptions):
    reference: Literal["step", "ramp", "parabola"] = Field("step", description="A unit signal.")


class SteadyError(LoopFormula):
    Options = ErrorOptions
    find = "the steady error"
    lesson = Lesson(
        topic="steady error",
        approach="The final-value theorem gives the error that is left, if the loop is stable.",
        relation=r"e_{ss} = \lim_{s \to 0} s\,\left(1 - T(s)\right) R(s)",
        why="Each integrator in a loop lets it follow one more power of $t$ with no error.",
        pitfall="The final-value theorem gives a number for an unstable loop too, but a false one.",
    )

    def derive(self) -> None:
        super().derive()
        self.reference = self.options.reference
        self.order = REFERENCES.index(self.reference)
        self.is_number = self.in_numbers and not self.kept
        self.unit = self.model.unit(self.effect.name) if self.effect.is_Symbol else ""

    def completed(self, values: Values) -> Values:
        values = super().completed(values)
        if len(self.kept) > 1:
            return values
        closed = self.drawn(values).closed
        powers = in_gain(closed.ring, closed.denominator, "".join(self.kept))
        # An integrator that a zero cancels winds up, but the error still settles.
        while powers[-1].is_zero() and at_origin(closed):
            powers.pop()
        if stable_gains(powers):
            return values
        cause = "the loop is unstable" + "".join(f" for every positive {at}" for at in self.kept)
        raise self.refuse(f"{cause}, so its error does not settle", "Change the controller.")

    def _text(self, error: Ratio | None) -> str:
        if self.is_number:
            return typed(_value(error), self.unit)
        return self.writer.text(error) if error else "inf"

    def _key(self, error: Ratio | None, values: Values) -> Key:
        text = "-" * (self._growth(values) < 0) + self._text(error)
        details = {"may_be_infinite": True}
        if not self.is_number:
            return self.formula_key(text, values, details)
        measure = {"unit": self.unit, "rise": True} if self.unit else {"any_unit": True}
        return self.names.key("quantity", text, details | measure | as_percentage(_value(error)))

    def pose_for(self, values: Values) -> Part:
        blocks, letters = self.blocks(values), self.letters
        error = final_error(blocks.closed, self.reference)
        own = (
            Mistake(id, self._text(wrong), say, "Check which limit gives the error.")
            for id, say, wrong in self._mistakes(blocks)
        )
        key = self.finished(
            self._key(error, values),
            values,
            lambda closed: self._text(final_error(closed, self.reference)),
            own,
            {"reference": self.reference, "unit": self.unit},
        )
        prompt = (
            f"From $t = 0$ the reference is the unit {self.reference} "
            f"${letters.reference} = {SIGNALS[self.reference]}$"
            f"{', in SI units' * (not self.subject.in_numbers)}. Find the steady error, which is "
            f"the final value of ${letters.error} = {self._difference}$."
        )
        prompt += " Take the loop as stable." * (not self.is_number)
        how = "A number" if self.is_number else "An expression or a number, with no unit"
        entry = Entry(f"{how}. If the error grows without limit, type inf.")
        line = f"{self._name} = {self._result(values, self.unit)}"
        return self.new_part(self.prompt(prompt), key, [line], entry, 1.5)

    def _mistakes(self, blocks: LoopBlocks) -> Iterator[tuple[str, str, Ratio | None]]:
        closed, constant = blocks.closed, at_origin(blocks.open, self.order)
        one = Ratio.of(closed.ring, 1)
        if not self.is_unity:
            say = "This is what leaves the summing junction. The error is the reference less the "
            wrong = final_error(closed * blocks.sensor, self.reference)
            yield "measured-error", f"{say}output itself, not less what the sensor reads.", wrong
        for other in (each for each in REFERENCES if each != self.reference):
            say = f"This is the error for a {other}, but the reference is a {self.reference}."
            yield f"reference:{other}", say, final_error(closed, other)
        if constant and not constant.is_zero:
            yield "error-constant", "This is the error constant, not the error.", constant
            say = "Only for a step, and always for a step, is 1 added to the error constant."
            if not (below := one + constant if self.order else constant).is_zero:
                yield "one-added", say, one / below
        if not self.order:
            yield "final-output", "This is the final output, not the error.", at_origin(closed)
        if error := final_error(closed, self.reference):
            say = "The error is the reference less the output, not the reverse."
            yield "error-sign", say, -error

    @property
    def _name(self) -> str:
        return f"{self.letters.error}(\\infty)"

    @property
    def _difference(self) -> str:
        output = self.write.latex(self.effect)
        is_sum = self.effect.is_Add or output.startswith("-")
        return f"{self.letters.reference} - " + (f"\\left({output}\\right)" if is_sum else output)

    def _latex(self, size: Ratio | None, unit: str = "") -> str:
        if size is None:
            return "\\infty"
        return shown(_value(size), unit) if self.is_number else self.writer.latex(size)

    def _growth(self, values: Values) -> float:
        """The sign of an infinite error: NaN if the symbols decide it, and 0 if it is finite."""
        closed = self.blocks(values).closed
        if final_error(closed, self.reference):
            return 0
        rest = Ratio.of(closed.ring, 1) - closed
        first = next(filter(None, (at_origin(rest, n) for n in count(-self.order))))
        return prod(sign_of(first.ring, side) for side in first.pair) or nan

    def _result(self, values: Values, unit: str = "") -> str:
        growth = self._growth(values)
        error = final_error(self.blocks(values).closed, self.reference)
        return ("\\pm " if isnan(growth) else "-" * (growth < 0)) + self._latex(error, unit)

    def steps(self, values: Values, answer: Blocks) -> Iterator[Step]:
        if not self.same_loop:
            yield from self.plant_steps(values)
        if not self.kept and (poles := self.feedback(values).closed.poles):
            prose = "With the data, the closed loop's poles are in the left half-plane, so the "
            line = "s = " + ",\\quad ".join(shown_pole(each) for each in poles if each.imag >= 0)
            yield "Stability", f"{prose}final-value theorem applies.", [Equations((line,))]
        blocks, name = self.blocks(values), f"{self.letters.closed}(s)"
        latex = self.writer_for(values).latex
        lines = [f"1 - {name} &= {latex(Ratio.of(blocks.plant.ring, 1) - blocks.closed)}"]
        if not any(each.kind == "closed_loop" for each in self.same_loop):
            forward, around = self.paths
            lines[:0] = [f"{name} &= \\frac{{{forward}}}{{1 + {around}}} = {latex(blocks.closed)}"]
        prose = f"The closed loop ${name}$ takes the reference to the output, so $1 - {name}$ "
        yield "The error", f"{prose}takes it to the error.", [Equations(tuple(lines))]
        power = "s" + f"^{self.order + 1}" * bool(self.order)
        limit = f"\\lim_{{s \\to 0}} s \\left(1 - {name}\\right) \\frac{{1}}{{{power}}}"
        line = f"{self._name} = {limit} = {self._result(values)}"
        prose = f"The unit {self.reference} has the transform $1/{power}$. By the final-value "
        yield "Final value", f"{prose}theorem,", [Equations((line,))]
        yield "Result", self._by_type(blocks), answer

    def _by_type(self, blocks: LoopBlocks) -> str:
        """The same result from the system type, which tells it only under unity feedback."""
        if not self.is_unity:
            return (
                "With a sensor, the error constants do not give this error, so they are not used."
            )
        integrators = next(n for n in count() if at_origin(blocks.open, n))
        name = f"K_{{\\mathrm{{{CONSTANTS[self.reference][:3]}}}}}"
        factor = ("", "s\\,", "s^2\\,")[self.order]
        limit = f"\\lim_{{s \\to 0}} {factor}{self.paths[0]}"
        constant = self._latex(at_origin(blocks.open, self.order))
        error = f"1/{name}" if self.order else f"1/(1 + {name})"
        words = (
            f"The loop has {in_words(integrators) if integrators else 'no'} "
            f"{plural(range(integrators or 1), 'integrator')}, so it is of type {integrators}. Its "
            f"{CONSTANTS[self.reference]} error constant is ${name} = {limit} = {constant}$, and "
            f"the error is ${error}$"
        )
        return words + (", which grows without limit." if integrators < self.order else ".")


def _value(error: Ratio | None) -> float:
    return inf if error is None else evaluate(error.tree(), {})
