"""`solution`: the output as a formula in t, by inverting its transform."""

from collections.abc import Iterator

from dashpot.documents.tree import Equations, Figure
from dashpot.dynamics.numeric.laplace import expansions_of, is_expanded_already
from dashpot.dynamics.numeric.laplace_formulas import (
    fractions_formula,
    of_expansions,
    time_formula,
    total,
)
from dashpot.notation import tree
from dashpot.notation.values.placeholders import exact_number
from dashpot.problems.asks.framework.ask import typing_guide
from dashpot.problems.asks.framework.subject import Step
from dashpot.problems.asks.framework.vocabulary import Lesson
from dashpot.problems.asks.transforms import writing
from dashpot.problems.asks.transforms.ask import ZERO, TransformAsk
from dashpot.problems.asks.transforms.expanding import expanding, wrong_expansions
from dashpot.problems.asks.transforms.inverting import inverting, plot, wrong_inverses
from dashpot.problems.asks.transforms.limits import limits_check
from dashpot.problems.asks.transforms.mistakes import Wrong
from dashpot.problems.sampling.values import Values
from dashpot.problems.variant import Blocks, Entry, Part
from dashpot.problems.writing.words import name_latex


class Solution(TransformAsk):
    gives = "time"
    detail = ("function_of", "t")
    find = "the output as a function of time"
    lesson = Lesson(
        topic="solving by the Laplace transform",
        approach="Write the output's transform as entries of the table, and invert each.",
        relation=r"e^{-at} f(t) \;\leftrightarrow\; F(s + a)",
        why="Each pole of the transform gives one term in time: the system's poles give its free "
        "motion, and the input's poles give the part that follows the input.",
        pitfall="A fraction must match its pair in the table exactly, with any constant factor "
        "taken out in front. Try your formula at $t = 0$.",
    )

    def faults(self, values: Values) -> Iterator[str]:
        try:
            yield from [ZERO] * (time_formula(self.output.transform(values)) == tree.ZERO)
        except ValueError as error:
            yield str(error)

    def unfair(self, values: Values) -> Iterator[str]:
        yield from super().unfair(values)
        pieces = self.output.transform(values)
        if not any(pieces) and all(each.poles == (0,) for each in pieces.values()):
            yield "the output is constant"

    def own_mistakes(self, values: Values) -> Iterator[Wrong]:
        output, transform = self.output, self.output.transform(values)
        for id, say, hint, wrong in wrong_expansions(transform):
            yield id, say, hint, of_expansions(wrong)
        right = expansions_of(transform)
        for id, say, invert in wrong_inverses():
            yield id, say, "Check each pair of the table.", of_expansions(right, invert)
        if not output.is_temperature:
            return
        scale, formula = output.scale, of_expansions(right)
        hint = f"Give the temperature itself, in {scale.text}."
        levels = [each.level for each in output.sources(values).drives.values()]
        for level in [each for each in levels if each != tree.ZERO][:1]:
            say = "This is the rise, and not the temperature."
            yield "rise", say, hint, total([formula, tree.negated(level)])
        if scale.text == "degC":
            say = "This is in kelvins, and not in degC."
            yield "kelvins", say, hint, total([formula, exact_number(scale.scale.to_si(0.0))])

    def pose(self, values: Values) -> Part:
        output, (key, formula) = self.output, self.key(values)
        label = f"{name_latex(output.name)}(t)"
        prompt = f"Find {self.named()} as a formula, for $t > 0$.{self.conditions(values)}"
        if any(each.in_numbers for each in self.before):
            scale = f", in ${output.scale.latex}$" * output.is_temperature
            prompt = f"Invert ${output.label}$, to find ${label}$ for $t > 0${scale}."
        how = typing_guide("One formula in t. Angles are in radians, unless you add", "deg")
        if any(time for each in output.inputs for time in each.waveform.times):
            how = typing_guide("One formula in t. Write a unit step at t = T as", "u_s(t - T)")
        is_expanded = any(each.gives == "fractions" for each in self.before)
        weight = 2 + (not is_expanded) + 2 * (not self.before)
        answer, entry = writing.lines(label, formula), Entry(how, lines=2)
        return self.new_part(prompt, key, answer, entry, weight, room=1 + 1.5 * weight)

    def steps(self, values: Values, answer: Blocks) -> Iterator[Step]:
        output, transform = self.output, self.output.transform(values)
        yield from self.transform_steps(values)
        is_simple = is_expanded_already(transform)
        if not (is_simple or any(each.gives == "fractions" for each in self.before)):
            result = Equations(writing.lines(output.label, fractions_formula(transform)))
            yield from expanding(output, values, [result])
        yield from inverting(transform)
        yield "Result", "For $t > 0$,", [*answer, Figure((plot(self, output, transform),))]

    def check(self, values: Values) -> str:
        return limits_check(self.output, values, with_solution=True)
