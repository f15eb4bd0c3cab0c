"""The base of the asks about a loop: its blocks, its gains, and how it is put to the student."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from itertools import takewhile
from typing import Any, NamedTuple

from dashpot.documents.tree import Equations, Figure, Paragraph
from dashpot.drawing.blocks.loop import loop_diagram
from dashpot.dynamics.numeric.feedback import Feedback
from dashpot.dynamics.numeric.rational import RationalFunction
from dashpot.errors import InputError
from dashpot.grader.follow_through.analyses.loop_algebra import loop_around
from dashpot.grader.follow_through.follows import Follows, unchecked
from dashpot.grader.key import Key
from dashpot.notation.printers.latex import to_latex
from dashpot.notation.printers.printing import to_text
from dashpot.notation.values.evaluation import evaluate
from dashpot.problems.asks.framework.channel import ChannelAsk
from dashpot.problems.asks.framework.one_output import OneOutput, from_answer
from dashpot.problems.asks.framework.situation import Request, Situation
from dashpot.problems.asks.framework.subject import Step
from dashpot.problems.sampling.values import Values
from dashpot.problems.variant import Blocks, Part
from dashpot.problems.writing.words import listed_names, name_latex, plural


class Letters(NamedTuple):
    """What the parts of the loop are called, in LaTeX. None is a name of the problem's own."""

    reference: str
    error: str
    controller: str
    plant: str
    sensor: str
    open: str
    closed: str


USUAL_LETTERS = Letters("r r_d", "e e_r", "C G_c", "G P G_p", "H G_s", "L G_o", "T M G_r")


class LoopAsk(ChannelAsk):
    """An ask about the loop whose plant runs from `cause` to `effect`."""

    def written_options(self, request: Request) -> dict[str, Any]:
        loop = self.situation.loop
        ends = {"input": loop.input, "output": loop.output} if loop else {}
        return ends | dict(request.options)

    def derive(self) -> None:
        if not (loop := self.situation.loop):
            raise self.refuse("there is no loop", 'Add [loop], with controller = "K".')
        super().derive()
        self.loop = loop
        self.valued = tuple(name for name in loop.names if name not in loop.free)
        own = self.view.names
        symbols = tuple(dict.fromkeys([*own.symbols, *loop.names, "s"]))
        positive = tuple(dict.fromkeys([*own.positive, *loop.positive]))
        self.names = replace(own, symbols=symbols, positive=positive)
        unused = replace(self.view, names=self.names).unused
        self.letters = Letters(*(name_latex(unused(*each.split())) for each in USUAL_LETTERS))

    def needed_values(self) -> Iterable[str]:
        return self.valued

    @property
    def stored_blocks(self) -> dict[str, Any]:
        return {"controller": to_text(self.loop.controller), "sensor": to_text(self.loop.sensor)}

    def stored_loop(self, values: Values) -> dict[str, Any]:
        """The loop as a key stores it, for `loop_around`."""
        return self.stored_blocks | {"values": {name: values[name] for name in self.valued}}

    def feedback(
        self,
        values: Values,
        gains: Mapping[str, float] | None = None,
        plant: RationalFunction | None = None,
    ) -> Feedback:
        """The loop in numbers. `gains` must give each free gain, and may replace other values."""
        plant = self.transfer(values) if plant is None else plant
        try:
            return loop_around(plant, self.stored_loop(values), gains)
        except ZeroDivisionError:
            cause = "with these values the controller or the sensor divides by zero"
            raise InputError("loop", cause, "Keep its denominator from zero.") from None

    @cached_property
    def same_loop(self) -> list["LoopAsk"]:
        """The earlier asks about this loop, nearest first, since any that was about another."""
        asks = (each for each in reversed(self.earlier) if isinstance(each, LoopAsk))
        ends = (self.cause, self.effect)
        return list(takewhile(lambda each: (each.cause, each.effect) == ends, asks))

    def from_closed_loop(
        self, rule: Follows, values: Values, kept: Collection[str] | None
    ) -> Iterator[Follows]:
        """The rule `analysed`, applied to each earlier answer that is the closed loop.

        That must still hold the names that are `kept` as symbols; or all of them, for None.
        """
        for each in (each for each in self.same_loop if each.view is self.view):
            has_them = kept is not None and {*kept} <= {*self.loop.free}
            is_valid = not each.in_numbers or (has_them and each.situation is self.situation)
            if is_valid and (source := each.closed_equation(values)):
                yield from_answer(rule, self.view, source) or unchecked([each.name])

    def closed_equation(self, values: Values) -> OneOutput | None:
        """Its answer, if that is the closed loop."""
        return None

    @property
    def is_unity(self) -> bool:
        return to_text(self.loop.sensor) == "1"

    @property
    def open_product(self) -> str:
        """The blocks around the loop, in LaTeX: C(s)G(s)H(s)."""
        forward = f"{self.letters.controller}(s){self.letters.plant}(s)"
        return forward if self.is_unity else f"{forward}{self.letters.sensor}(s)"

    @property
    def has_plant(self) -> bool:
        """Whether the key of an earlier part has stated this plant."""
        return any(each.situation is self.situation for each in self.same_loop)

    def data_scale(self, values: Values) -> float:
        """The first coefficient of the plant's denominator, as the data give it."""
        first = evaluate(self.write.tree(self.denominator[0]), self.view.constants(values))
        return float(f"{abs(first):.10g}") or 1.0

    def plant_steps(self, values: Values) -> Iterator[Step]:
        """The steps of a key that reach the plant in numbers."""
        *before, (_, prose, (shown,)) = self.transfer_steps(values)
        assert isinstance(shown, Equations)
        line = self.letters.plant + shown.lines[0].removeprefix("G")
        yield from (*before, ("The plant", prose, [Equations((line,))]))

    def part(self, numbers: Mapping[Situation, Values]) -> Part:
        part = super().part(numbers)
        part = replace(part, key=self.with_gains(part.key))
        at = int(self.view.is_linearized and not self.says_small)  # after the operating point
        if self.same_loop:
            stating = [each.name for each in self.same_loop]
            return replace(part, wording=at).recalling(self._statement, stating)
        prompt = (*part.prompt[:at], *self._statement, *part.prompt[at:])
        return replace(part, prompt=prompt, wording=at + len(self._statement))

    def with_gains(self, key: Key) -> Key:
        """The key, with the loop's own names among those that an answer may use."""
        symbols = tuple(dict.fromkeys([*key.symbols, *self.loop.names]))
        positive = tuple(dict.fromkeys([*key.positive, *self.loop.positive]))
        return replace(key, symbols=symbols, positive=positive)

    @cached_property
    def _statement(self) -> Blocks:
        loop, letters, output = self.loop, self.letters, self.write.latex(self.effect)
        controller, sensor = to_latex(loop.controller), to_latex(loop.sensor)
        words = (
            f"The system is now the plant ${letters.plant}(s)$, {self.channel}, in a loop with "
            f"negative feedback. The reference is ${letters.reference}$, the controller is "
            f"${letters.controller}(s) = {controller}$, and "
        )
        unity = "the output is fed back as it is."
        words += unity if self.is_unity else f"the sensor is ${letters.sensor}(s) = {sensor}$."
        if loop.free:
            gains = plural(loop.free, "gain {} is", "gains {} are")
            words += f" The {gains.format(listed_names(loop.free))} positive."
        if not self.has_zero:
            held = f", and {self.others_stay}" if self.other_inputs else ""
            words += f" Every signal is measured from its steady value{held}."
        signals = (letters.reference, name_latex(self.cause), output)
        back = "" if self.is_unity else sensor
        alt = (
            "A block diagram. The reference enters a summing junction, which feeds the controller "
            "and then the plant. The plant's output returns to the junction with a minus sign"
        )
        blocks = (
            at.replace("\\frac", "\\dfrac") for at in (controller, f"{letters.plant}(s)", back)
        )
        canvas = loop_diagram(signals, *blocks)
        scene = canvas.scene(alt + (", through the sensor." if back else "."))
        return Paragraph(words), Figure((scene,))
