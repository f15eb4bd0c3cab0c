"""What `laplace`, `partial_fractions` and `solution` share."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, ClassVar

from pydantic import Field

from dashpot.documents.tree import Equations, Paragraph
from dashpot.dynamics.numeric.laplace import Transform
from dashpot.dynamics.numeric.laplace_formulas import FORMULAS, transform_formula
from dashpot.grader.key import Key
from dashpot.notation.printers.printing import to_text
from dashpot.notation.tree import Tree
from dashpot.problems.asks.framework.ask import Ask
from dashpot.problems.asks.framework.channel import StartOptions
from dashpot.problems.asks.framework.kind_numbers import unkind
from dashpot.problems.asks.framework.situation import Request, Situation
from dashpot.problems.asks.framework.subject import Step
from dashpot.problems.asks.timed.inputs import TRANSFORMS, WAVE_WORDS
from dashpot.problems.asks.transforms import following, mistakes, writing
from dashpot.problems.asks.transforms.output import Output
from dashpot.problems.asks.transforms.transforming import transforming
from dashpot.problems.sampling.values import Values
from dashpot.problems.variant import Part
from dashpot.problems.writing.words import name_latex

ZERO = "the output is zero for t > 0"
OTHER_SOURCES = "Choose another `output`, give it a `start`, or change [inputs]."


class TransformOptions(StartOptions):
    input: str = Field("", description="It changes nothing: all inputs act.")


class TransformAsk(Ask):
    Options = TransformOptions
    numbers_by_default = runs_inputs = True
    gives: ClassVar[str]  # one of FORMULAS
    detail: ClassVar[tuple[str, str]]  # that tells the grader how to compare
    output: Output

    def written_options(self, request: Request) -> dict[str, Any]:
        """Its own, and any others that the nearest such ask before it, or else after it, has."""
        beside = [each for each in self.situation.requests if each.kind in TRANSFORMS]
        place = beside.index(request)
        options: dict[str, Any] = {}
        for each in (*beside[:place:-1], *beside[: place + 1]):
            options |= {n: at for n, at in each.options.items() if n in ("output", "start")}
            if each.options and not request.options and request.numbers is None:
                self.place = each.place  # where a fault in them is to be mended
        return options | dict(request.options)

    def derive(self) -> None:
        if self.options.input:
            self.view.read_input(self.options.input, f"{self.place}.input")
        if "s" in (*self.model.constants, *self.model.variables):
            raise self.refuse("the Laplace variable s is a symbol of the system", "Rename it.")
        if not self.in_numbers and self.gives != "transform":
            cause = "its form depends on the values, so it can be asked for only in numbers"
            raise self.refuse(cause, "Remove this setting.", "numbers")
        self.output = own = Output(self)
        for each in own.inputs:
            if wave := WAVE_WORDS.get(each.waveform.shape):
                cause = f"the {wave[0]} {each.name} has a transform with endless poles"
                raise self.refuse(cause, 'Ask for "fourier", or give it a shape such as "pulse".')
        # The earlier parts about the same transform, nearest first.
        self.before = [
            each
            for each in reversed(self.earlier)
            if isinstance(each, TransformAsk) and each.situation is self.situation
            if (each.output.effect, each.output.initial.given) == (own.effect, own.initial.given)
        ]
        self.output = self.before[0].output if self.before else own
        self.shows_equations, self.is_taken_further = True, False
        for other in self.before:
            other.is_taken_further = True  # so the last part alone checks the transform

    def needed_values(self) -> list[str]:
        return self.output.initial.names

    def faults(self, values: Values) -> Iterator[str]:
        """The reasons for which these numbers leave the part no meaning."""
        if not self.output.transform(values):
            yield ZERO

    def unfair(self, values: Values) -> Iterator[str]:
        for piece in self.output.transform(values).values() if self.in_numbers else ():
            yield from unkind(piece)
        yield from self.faults(values)

    def own_mistakes(self, values: Values) -> Iterable[mistakes.Wrong]:
        """Those that are made after the transform has been found."""
        return ()

    def require_sense(self, values: Values) -> None:
        for cause in self.faults(values):
            raise self.refuse(cause, OTHER_SOURCES)

    def key(self, values: Values) -> tuple[Key, Tree]:
        """The key in numbers, and its formula."""
        self.require_sense(values)
        transform, formula_of = self.output.transform(values), FORMULAS[self.gives]
        text = self.typable(to_text(formula := formula_of(transform)))
        found = list(self.own_mistakes(values))
        for id, say, hint, wrong in mistakes.of_transform(self, self.output, values):
            with suppress(ValueError):
                found.append((id, say, hint, formula_of(wrong)))
        details = {"numeric": True, "numbers": self.view.constants(values), "symbolic": text}
        details |= {"any_unit": True} if self.subject.in_numbers and self.gives == "time" else {}
        key = self.view.key("expression", text, details | dict([self.detail]))
        kept = mistakes.told_apart(key, formula, found, self._points(transform))
        sources = [each.name for each in self.before if each.gives != "time"]
        follows = following.rules(self, self.output, values, self.gives, self._one_outputs, sources)
        return replace(key, mistakes=kept, follows=follows), formula

    def _points(self, transform: Transform) -> mistakes.Points:
        """Where each pole shows."""
        sizes = sorted({abs(p) for each in transform.values() for p in each.poles if p}) or [1.0]
        if self.gives == "time":
            return [{"t": max(transform) + x / size} for size in sizes for x in (0.1, 1.3)]
        return [{"s": x * size} for size in sizes for x in (0.37, 2.9)]

    def part(self, numbers: Mapping[Situation, Values]) -> Part:
        """An assignment may leave out the earlier parts, which give the start and the units."""
        part = super().part(numbers)
        if not (stated := {each.name for each in self.before if each.in_numbers}):
            return part
        said = f"Let ${self.output.label}$ be the Laplace transform of {self.named()}."
        opening = (Paragraph(said + self.conditions(numbers[self.situation])),)
        return part.recalling(opening, stated)

    def named(self) -> str:
        """The output in words: "$x(t)$", or "$y(t) = x_1 - x_2$"."""
        name, effect = self.output.name, self.output.effect
        formula = f" = {self.write.latex(effect)}" * (name != str(effect))
        return f"${name_latex(name)}(t){formula}$"

    def conditions(self, values: Values) -> str:
        """The sentences of a prompt that give the start and the units."""
        output, said = self.output, []
        if self.view.is_linearized:
            said.append(
                f"Here ${name_latex(output.name)}$ is the deviation. The initial values, and the "
                "inputs as they are described above, are deviations too."
            )
        said.append(output.start_in_words(values))
        if self.in_numbers and not self.subject.in_numbers:
            said.append("Put in your values in SI units, with time in seconds, and write no units.")
        if output.is_temperature:
            said.append(f"Give temperatures in ${output.scale.latex}$.")
        return "".join(f" {each}" for each in said if each)

    def transform_steps(self, values: Values) -> Iterator[Step]:
        """The steps that reach the transform in numbers, unless an earlier part has."""
        if not any(each.in_numbers for each in self.before):
            formula = transform_formula(self.output.transform(values))
            result = Equations(writing.lines(self.output.label, formula))
            if self.before:
                yield "In numbers", "With the values in SI units, the transform is", [result]
            else:
                yield from transforming(self, self.output, values, [result])
