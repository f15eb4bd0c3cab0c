"""The base of the asks about the path from one input to one output."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any, ClassVar

from pydantic import Field

from dashpot.documents.tree import Equations
from dashpot.dynamics.algebra import ONE
from dashpot.dynamics.model import Model
from dashpot.dynamics.numeric.rational import RationalFunction
from dashpot.dynamics.transfer import transfer_function, transfer_in_numbers
from dashpot.grader.follow_through.follows import Follows, analysed, either, from_poles
from dashpot.notation.printers.latex import to_latex
from dashpot.problems.asks.framework.ask import Ask
from dashpot.problems.asks.framework.subject import Step
from dashpot.problems.files.toml_file import Strict
from dashpot.problems.formulas.measures import (
    Measure,
    fitting_measure,
    read_measure,
)
from dashpot.problems.sampling.values import Values, per_draw
from dashpot.problems.writing.numbers import shown, shown_ratio
from dashpot.problems.writing.words import listed_names, maths, plural


class ChannelOptions(Strict):
    input: str = Field("", description="An input; by default the first.")
    output: str = Field("", description="A variable or a formula; by default the last that stores.")


class StartOptions(ChannelOptions):
    """So that parts can share their settings, those that no start affects take one too."""

    start: dict[str, float | str] = Field(
        {}, description="Initial values: SI numbers, quantities, or names under [given]."
    )


class ChannelAsk(Ask):
    """An ask about the transfer function from the input `cause` to the output `effect`."""

    Options: ClassVar[type[Strict]] = StartOptions
    shows_equations = True

    def derive(self) -> None:
        view, options, inputs = self.view, self.options, self.model.inputs
        if not inputs:
            raise self.refuse("the system has no input", self.words.add_input)
        self.cause = view.read_input(options.input or inputs[0], f"{self.place}.input")
        self.effect = view.read_sum(options.output or view.watched[-1], f"{self.place}.output")
        self.other_inputs = [name for name in inputs if name != self.cause]
        self.numerator, self.denominator = transfer_function(self.model, self.effect, self.cause)
        if not any(self.numerator):
            cause = f"{self.cause} has no effect on {self.write.text(self.effect)}"
            raise self.refuse(cause, "Choose another input or output.", "output")
        self.transfer = per_draw(lambda values: self.transfer_of(self.model, values))

    def senseless(self, values: Values) -> tuple[str, str] | None:
        """Why the question has no answer with these values, and the cure."""
        return None

    def unfair(self, values: Values) -> Iterable[str]:
        return [fault[0]] if (fault := self.senseless(values)) else []

    def require_sense(self, values: Values) -> None:
        if fault := self.senseless(values):
            raise self.refuse(*fault)

    def transfer_of(self, model: Model, values: Values) -> RationalFunction:
        """That of the model or of a wrong one."""
        return transfer_in_numbers(model, self.effect, self.cause, values)

    def follows_by(self, analysis: str, values: Values, settings: Mapping[str, Any]) -> Follows:
        """Follow-through from the student's model, transfer function or input-output equation."""
        view, effect = self.view, self.write.text(self.effect)
        constants = view.constants(values)
        return analysed(self.sources, view.text, self.cause, effect, constants, analysis, settings)

    @property
    def has_zero(self) -> bool:
        """Whether the system rests at zero, so that a change of the output is the output."""
        is_offset = any(each.scale or each.ambient for each in self.model.variables.values())
        is_loaded = ONE in self.view.felt or bool(self.other_inputs)
        return not (is_offset or is_loaded or self.view.is_linearized)

    @property
    def others_stay(self) -> str:
        """In words: "$v$ stays constant". It is empty if there is no other input."""
        others = self.other_inputs
        return (
            f"{listed_names(others)} {plural(others, 'stays', 'stay')} constant" if others else ""
        )

    @cached_property
    def effect_unit(self) -> str:
        return self.view.unit_of(self.effect)

    def time(self, value: float) -> str:
        """A time as LaTeX, in the unit that suits it."""
        return shown(value, self.unit_for("s", value).text)

    def unit_for(self, unit: str, size: float) -> Measure:
        """The unit in which a value of this size has few leading zeros."""
        measure = read_measure(unit, "") if self.subject.in_numbers else fitting_measure(unit, size)
        return measure.natural(size, 3)

    def follows_poles_too(
        self, analysis: str, values: Values, settings: Mapping[str, Any]
    ) -> Follows:
        """Follow-through from the student's model, and from their poles or damping."""
        rule, transfer = self.follows_by(analysis, values, settings), self.transfer(values)
        return either(rule, from_poles(self.pole_sources, transfer.top, transfer.bottom, rule))

    @property
    def channel(self) -> str:
        """In words: "from the input $f$ to the output $x$"."""
        return f"from the input {maths(self.cause)} to the output ${self.write.latex(self.effect)}$"

    @property
    def transfer_latex(self) -> str:
        """The transfer function in symbols."""
        top, bottom = (self.write.polynomial(at) for at in (self.numerator, self.denominator))
        return f"\\frac{{{to_latex(top)}}}{{{to_latex(bottom)}}}"

    def transfer_steps(self, values: Values) -> Iterator[Step]:
        """The steps of a key that reach G(s) in numbers, unless an earlier part has."""
        earlier = (each for each in self.earlier if isinstance(each, ChannelAsk))
        is_known = any((each.cause, each.effect) == (self.cause, self.effect) for each in earlier)
        sides = ["G(s)", shown_ratio(self.transfer(values))]
        is_printed = self.subject.in_numbers and not self.view.is_linearized
        if not is_known and not is_printed:
            own = list(self.subject.transfer_steps(self.cause, self.effect))
            is_derived = any(e.shows_equations and e.view is self.view for e in self.earlier)
            yield from own or ([] if is_derived else self.recalled)
        if not is_known and not self.view.in_numbers:
            sides.insert(1, self.transfer_latex)
        prose = f"The transfer function {self.channel} is"
        prose += ", in SI units," * (not self.subject.in_numbers)
        yield "Transfer function", prose, [Equations((" = ".join(sides),))]
