"""`closed_loop`: the transfer function from the reference to the output."""

from collections.abc import Iterator

from dashpot.documents.tree import Equations
from dashpot.dynamics.input_output import InputOutput
from dashpot.dynamics.reading import from_tree
from dashpot.grader.algebra.ratio import Ratio
from dashpot.grader.follow_through.analyses.loop_algebra import (
    LoopBlocks,
    by_power,
    has_common_factor,
)
from dashpot.problems.asks.feedback.formulas import LoopFormula, WrongLoop
from dashpot.problems.asks.framework.one_output import OneOutput
from dashpot.problems.asks.framework.subject import Step
from dashpot.problems.asks.framework.vocabulary import Lesson
from dashpot.problems.sampling.values import Values
from dashpot.problems.variant import Blocks, Entry, Part
from dashpot.problems.writing.numbers import listed_roots, shown
from dashpot.problems.writing.words import plural


class ClosedLoop(LoopFormula):
    find = "the closed-loop transfer function"
    lesson = Lesson(
        topic="closing a loop",
        approach="The closed loop is the forward path over one plus the gain around the loop.",
        relation=r"T(s) = \frac{C(s)G(s)}{1 + C(s)G(s)H(s)}",
        why="Feedback moves the poles, to where the gain around the loop is $-1$.",
        pitfall="Negative feedback gives a plus sign below, and the sensor stands only there.",
    )

    def pose_for(self, values: Values) -> Part:
        closed, write, letters = self.blocks(values).closed, self.writer, self.letters
        more = {"function_of": "s"} if self.in_numbers else {}
        key = self.formula_key(self.typable(write.text(closed)), values, more)
        key = self.finished(key, values, write.text, (), {})
        prompt = (
            f"Find the closed-loop transfer function ${letters.closed}(s)$, from "
            f"${letters.reference}$ to ${self.write.latex(self.effect)}$."
        )
        entry = Entry("One expression in s. It need not be multiplied out.", lines=2)
        line = f"{letters.closed}(s) = {self.writer_for(values).latex(closed)}"
        return self.new_part(self.prompt(prompt), key, [line], entry, 2, room=3.5)

    def wrong_loops(self, blocks: LoopBlocks) -> Iterator[WrongLoop]:
        plant, controller, _ = blocks
        say = "The loop is left open. Divide by one plus the gain around the loop."
        yield "open-loop", say, controller * plant
        yield from super().wrong_loops(blocks)
        say = "The controller is missing from the numerator: it is in the forward path too."
        yield "controller-not-forward", say, blocks.closed / controller
        *higher, last = by_power(plant.ring, controller.numerator)
        if higher:
            say = "The controller's zero is missing from the numerator."
            yield "no-zero", say, blocks.closed * last / Ratio(plant.ring, controller.numerator)
        say = "This leads to the signal that leaves the summing junction, not to the output."
        yield "to-error", say, blocks.closed / (controller * plant)

    def closed_equation(self, values: Values) -> OneOutput:
        closed = self.blocks(values).closed.cancelled()
        above, below = (
            tuple(from_tree(each.tree()) for each in by_power(closed.ring, side))
            for side in closed.pair
        )
        equation = InputOutput(below, {self.cause: above})
        return OneOutput(self.name, self.write.text(self.effect), equation)

    def steps(self, values: Values, answer: Blocks) -> Iterator[Step]:
        yield from self.plant_steps(values)
        blocks, write, letters = self.blocks(values), self.writer_for(values), self.letters
        forward, around = self.paths
        lines = [f"{forward} &= {write.latex(blocks.controller * blocks.plant)}"]
        lines += [f"{around} &= {write.latex(blocks.open)}"] * (not self.is_unity)
        prose = "Blocks in series multiply. The forward path"
        prose += " is also the whole loop:" if self.is_unity else ", and the whole loop, are"
        yield "Around the loop", prose, [Equations(tuple(lines))]
        back = "the output" if self.is_unity else "what the sensor reads"
        prose = f"The forward path acts on the reference less {back}. Solved for the output, that "
        line = f"{letters.closed}(s) = \\frac{{{forward}}}{{1 + {around}}}"
        yield "Close the loop", f"{prose}gives", [Equations((line,))]
        prose = "Multiply above and below by the denominator of the loop, and gather the powers of "
        cancels = " A factor then cancels, but its roots are still poles inside the loop."
        yield (
            "Clear the fractions",
            f"{prose}$s$.{cancels * has_common_factor(blocks.closed)}",
            answer,
        )

    def check(self, values: Values) -> str:
        if self.loop.free or not (loop := self.feedback(values)).is_stable or not loop.poles:
            return ""
        return (
            f"With the data, the closed loop has its {plural(loop.poles, 'pole')} at "
            f"{listed_roots(loop.poles)}, so it is stable. At $s = 0$ it is "
            f"${shown(loop.closed(0))}$: that share of a constant reference reaches the output."
        )
