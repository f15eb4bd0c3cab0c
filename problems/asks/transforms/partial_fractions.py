"""`partial_fractions`: the output's transform, expanded. The form is graded too."""

from collections.abc import Iterator

from dashpot.documents.tree import Figure
from dashpot.drawing.plots.pole_zero import WIDEST_MAP, pole_zero_map
from dashpot.dynamics.numeric.laplace import is_expanded_already
from dashpot.dynamics.numeric.laplace_formulas import (
    in_delayed_fractions,
)
from dashpot.problems.asks.framework.subject import Step
from dashpot.problems.asks.framework.vocabulary import Lesson
from dashpot.problems.asks.transforms import writing
from dashpot.problems.asks.transforms.ask import TransformAsk
from dashpot.problems.asks.transforms.expanding import expanding, wrong_expansions
from dashpot.problems.asks.transforms.limits import limits_check
from dashpot.problems.asks.transforms.mistakes import Wrong
from dashpot.problems.sampling.values import Values
from dashpot.problems.variant import Blocks, Entry, Part

ONE_TERM = "the transform is one partial fraction already"


class PartialFractions(TransformAsk):
    gives, symbols = "fractions", ("s",)
    detail = ("written_form", "partial_fractions")
    find = "the partial fractions of the transform"
    lesson = Lesson(
        topic="partial fractions",
        approach="Factor the denominator, and find the coefficient over each power of each factor.",
        relation=r"c = \left[(s - p)\,Y(s)\right]_{s = p}",
        why="Each partial fraction belongs to one pole, and has a simple inverse in the table.",
        pitfall="A repeated factor needs a term for each of its powers, and a quadratic needs "
        "both a term in $s$ and a constant above it.",
    )

    def faults(self, values: Values) -> Iterator[str]:
        yield from super().faults(values)
        gains, transform = self.output.gains(values), self.output.transform(values)
        is_printed = getattr(getattr(self.subject, "given", None), "transfer", None)
        is_copy = is_printed and transform == {0.0: gains.get(self.model.inputs[0])}
        if is_copy and is_expanded_already(transform):
            yield f"{ONE_TERM}, and the handout prints it"

    def unfair(self, values: Values) -> Iterator[str]:
        yield from super().unfair(values)
        if is_expanded_already(self.output.transform(values)):
            yield ONE_TERM

    def own_mistakes(self, values: Values) -> Iterator[Wrong]:
        for id, say, hint, wrong in wrong_expansions(self.output.transform(values)):
            yield id, say, hint, in_delayed_fractions(wrong)

    def pose(self, values: Values) -> Part:
        output, (key, formula) = self.output, self.key(values)
        prompt = f"Expand ${output.label}$ in partial fractions."
        if not any(each.in_numbers for each in self.before):
            prompt = f"Find ${output.label}$, the Laplace transform of {self.named()}, and expand "
            prompt += f"it in partial fractions.{self.conditions(values)}"
        if any(output.transform(values)):
            prompt += " Keep each factor $e^{-sT}$ outside its fractions."
        how = "A sum of fractions in s. A quadratic with complex roots may stay whole."
        answer, weight = writing.lines(output.label, formula), 3 + 2 * (not self.before)
        return self.new_part(prompt, key, answer, Entry(how, lines=2), weight, room=5)

    def steps(self, values: Values, answer: Blocks) -> Iterator[Step]:
        yield from self.transform_steps(values)
        yield from expanding(self.output, values, answer)
        function, *later = self.output.transform(values).values()
        sizes = [abs(each) for each in (*function.poles, *function.zeros) if each]
        if not later and len(set(function.poles)) > 1 and max(sizes) <= WIDEST_MAP * min(sizes):
            prose = "Each real pole, and each complex pair, has its own fractions."
            caption = f"The poles (crosses) of ${self.output.label}$"
            caption += " and its zeros (rings)." if function.zeros else "."
            picture = pole_zero_map(function.poles, function.zeros)
            yield "The poles", prose, [Figure((picture,), caption)]

    def check(self, values: Values) -> str:
        return "" if self.is_taken_further else limits_check(self.output, values)
