"""The base of the loop asks whose answer is a formula, in symbols or in numbers and free gains."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Any

from dashpot.documents.tree import Equations, Paragraph
from dashpot.dynamics.algebra import too_long
from dashpot.dynamics.model import Model
from dashpot.dynamics.transfer import transfer_function
from dashpot.errors import InputError
from dashpot.grader.algebra.budget import OverBudgetError, UndefinedError
from dashpot.grader.algebra.ratio import Ratio
from dashpot.grader.follow_through.analyses.loop_algebra import LoopBlocks, ratios_of
from dashpot.grader.follow_through.follows import Follows, analysed, either
from dashpot.grader.judge import judge
from dashpot.grader.key import Key, Mistake
from dashpot.notation import tree
from dashpot.problems.asks.feedback.loop import LoopAsk
from dashpot.problems.asks.feedback.writing import LoopWriter
from dashpot.problems.asks.framework.ask import NEAR
from dashpot.problems.asks.framework.mistakes import plausible
from dashpot.problems.asks.framework.subject import Step
from dashpot.problems.sampling.values import Values, per_draw
from dashpot.problems.variant import Blocks, Part
from dashpot.problems.writing.words import listed_names, plural

NO_ANSWER = (ValueError, ArithmeticError, UndefinedError, OverBudgetError)
WORK = 10**15  # the grader's budget is for one answer, but these blocks serve a whole class
WrongLoop = tuple[str, str, Ratio]  # the mistake's id, its explanation, and its closed loop


class LoopFormula(LoopAsk):
    """It defines `pose_for` in place of `pose`, and works on `blocks(values)`."""

    hint = "Go once around the loop, block by block."

    def derive(self) -> None:
        super().derive()
        self.kept = self.loop.free  # the names that stay symbols in an answer in numbers
        symbols = dict.fromkeys([*self.names.symbols, *self.model.constants])
        self.names = replace(self.names, symbols=tuple(symbols))
        self._posed = per_draw(self.pose_for)
        self._blocks = per_draw(lambda numbers: self._blocks_of(self.model, numbers))

    def pose_for(self, values: Values) -> Part:
        """In symbols, it is called once and with no values."""
        raise NotImplementedError

    def pose(self, values: Values) -> Part:
        try:
            return self._posed(self.numbers(values))
        except OverBudgetError:
            raise too_long() from None

    @property
    def writer(self) -> LoopWriter:
        return LoopWriter(self.write, self.in_numbers)

    def writer_for(self, values: Values) -> LoopWriter:
        """One that keeps the scale of the data, where a first 1 would give long decimals."""
        if not self.in_numbers:
            return self.writer
        return LoopWriter(self.write, True, self.data_scale(values))

    def numbers(self, values: Values) -> dict[str, float]:
        """The values that are put into the answer."""
        return self._constants(values) if self.in_numbers else {}

    def _constants(self, values: Values) -> dict[str, float]:
        own = {name: values[name] for name in self.valued if name not in self.kept}
        return self.view.constants(values) | own

    def blocks(self, values: Values) -> LoopBlocks:
        """In symbols or in numbers, as the answer is."""
        return self.drawn(values) if self.in_numbers else self._in_symbols

    def drawn(self, values: Values) -> LoopBlocks:
        """In numbers, whatever the answer is in."""
        return self._blocks(self._constants(values))

    @cached_property
    def _in_symbols(self) -> LoopBlocks:
        return self._blocks_of(self.model, None)

    def _blocks_of(self, model: Model, numbers: Values | None) -> LoopBlocks:
        sides = map(self.write.polynomial, transfer_function(model, self.effect, self.cause))
        trees = (tree.Quotient(*sides), self.loop.controller, self.loop.sensor)
        found = LoopBlocks(*ratios_of(trees, self.names, numbers))
        found.plant.ring.budget.exact = found.plant.ring.budget.bits = WORK
        return found

    def completed(self, values: Values) -> Values:
        values = super().completed(values)
        try:
            if not self.drawn(values).closed.is_zero:
                return values
        except UndefinedError:
            pass
        raise self.refuse("with these values the loop is zero, or divides by zero", "Change them.")

    def prompt(self, question: str, unknown: str = "") -> Blocks:
        """The question, and whether symbols or numbers are wanted, which an author's words keep."""
        if not self.in_numbers:
            return (Paragraph(f"{question} Answer in symbols."),)
        words = "Answer in numbers" + ", in SI units and" * (not self.subject.in_numbers)
        words += " to three figures or more."
        names = [name for name in self.kept if name != unknown]
        kept = f" Keep {listed_names(names)} as {plural(names, 'a symbol', 'symbols')}."
        return Paragraph(question), Paragraph(words + kept * bool(names))

    def formula_key(self, text: str, values: Values, more: Mapping[str, Any]) -> Key:
        posed = {"numbers": self.numbers(values), "numeric": True, "symbolic": text}
        details = posed if self.in_numbers else {"numeric": False}
        return self.names.key("expression", text, {**details, **more})

    def finished(
        self,
        key: Key,
        values: Values,
        answer_of: Callable[[Ratio], str],
        own: Iterable[Mistake],
        settings: Mapping[str, Any],
    ) -> Key:
        """The key with its mistakes and follow-through. `answer_of` takes a closed loop."""
        found = list(own)
        for id, say, closed in self.wrong_loops(self.blocks(values)):
            with suppress(*NO_ANSWER):
                found.append(Mistake(id, answer_of(closed), say, self.hint))
        for each in () if self.same_loop or self.subject.in_numbers else plausible(self):
            with suppress(*NO_ANSWER, InputError):
                blocks = self._blocks_of(each.model, values if self.in_numbers else None)
                found.append(Mistake(each.id, answer_of(blocks.closed), each.say, each.hint))
        wide, kept = replace(taking_symbols(key), rtol=NEAR), {}  # which is also judged faster
        for wrong in found:  # of those that give one answer, the first is the likeliest
            if wrong.answer not in kept and judge(wrong.answer, wide).status == "incorrect":
                kept[wrong.answer] = wrong
        return replace(key, mistakes=tuple(kept.values()), follows=self._follows(values, settings))

    def wrong_loops(self, blocks: LoopBlocks) -> Iterator[WrongLoop]:
        one = Ratio.of(blocks.plant.ring, 1)
        for id, say, wrong in (
            ("positive-feedback", "The feedback is taken as positive.", {"sensor": -blocks.sensor}),
            ("no-sensor", "The sensor is left out of the loop.", {"sensor": one}),
            ("no-controller", "The controller is left out of the loop.", {"controller": one}),
        ):
            with suppress(UndefinedError):
                yield id, say, blocks._replace(**wrong).closed
        say = "The sensor is put in the forward path. It belongs only in the denominator."
        yield "sensor-forward", say, blocks.closed * blocks.sensor

    def _follows(self, values: Values, settings: Mapping[str, Any]) -> Follows:
        view, effect = self.view, self.write.text(self.effect)
        numbers = self.numbers(values)
        rule = analysed(self.sources, view.text, self.cause, effect, numbers, self.kind, settings)
        later = self.from_closed_loop(rule, values, self.kept if self.in_numbers else None)
        return either(rule | {"settings": self.stored_blocks | dict(settings)}, *later)

    @property
    def paths(self) -> tuple[str, str]:
        """The forward path and the whole loop, as products of their blocks."""
        forward = f"{self.letters.controller}(s)\\,{self.letters.plant}(s)"
        return forward, forward + f"\\,{self.letters.sensor}(s)" * (not self.is_unity)

    def plant_steps(self, values: Values) -> Iterator[Step]:
        """The plant in numbers, or in symbols if the answer is."""
        *before, (title, prose, shows) = super().plant_steps(values)
        if self.subject.in_numbers or not self.in_numbers:
            prose = f"The transfer function {self.channel} is"
            line = f"{self.letters.plant}(s) = "
            shows = [Equations((line + self.writer_for(values).latex(self.blocks(values).plant),))]
        yield from (*before, (title, prose, shows))


def taking_symbols(key: Key) -> Key:
    """A key in numbers for which a formula that has the right value will do as well."""
    return replace(
        key, details={name: at for name, at in key.details.items() if name != "symbolic"}
    )
