"""`eom`, `state_count` and `blocks`, with what mechanics adds to them."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from dashpot.dynamics.blocks import Diagram, block_diagram
from dashpot.dynamics.symbols import base_name
from dashpot.notation.printers.latex import to_latex
from dashpot.problems.asks.blocks.ask import BlockDiagram
from dashpot.problems.asks.eom import GoverningEquations
from dashpot.problems.asks.framework.vocabulary import Lesson
from dashpot.problems.asks.states import StateCount
from dashpot.problems.domains.mechanical import way
from dashpot.problems.variant import Part
from dashpot.problems.writing.words import briefly, in_words, listed, maths, plural


class NewtonsLaw(GoverningEquations):
    lesson = Lesson(
        topic="Newton's second law for lumped systems",
        approach="Sum the forces on each body along its own coordinate.",
        relation=r"m\ddot{x} = \sum f",
        why="Each coordinate is measured in a fixed frame, so its second derivative is the true "
        "acceleration that the net force causes.",
        pitfall="A spring's force must oppose the displacement of the body on which it acts.",
    )

    def pose_once(self) -> Part:
        hint = ""
        if self.model.constraints:
            hint = "First find how the motion of each body fixes that of the next."
        elif any(not balance.storage for balance in self.model.balances):
            hint = "The forces on a body without inertia sum to zero at every instant."
        return replace(super().pose_once(), hint=hint)

    def eliminated(self) -> str:
        """What the prompt says to eliminate. Link forces have names only after an `fbd` part."""
        if self.after("fbd") or not self.model.constraints:
            return super().eliminated()
        forces = plural(self.model.constraints, "the link's force", "the links' forces")
        return listed([*map(maths, self.equations.eliminated), forces])

    def pitfall(self) -> str:
        """A warning against treating the far end of a connector between two bodies as fixed."""
        spans = {span.name: span for span in self.subject.system.spans}
        for balance in self.model.balances:
            for term in balance.terms:
                stretch = term.size.argument
                own = tuple(
                    each for each in stretch if base_name(each[1].name) == balance.coordinate
                )
                if own and len(stretch) > len(own) and term.arm == 1:
                    wrong = replace(term, size=replace(term.size, argument=own)).expr
                    return (
                        f"Writing ${self.write.latex(wrong)}$ for the action of "
                        f"{spans[term.element].kind} {maths(spans[term.element].symbol)} on "
                        f"{briefly(balance.element)} treats its other end as fixed. Both ends "
                        f"move, so the term is ${to_latex(self.write.term(term))}$."
                    )
        return ""


class CountOfStates(StateCount):
    def miscounts(self) -> list[tuple[str, int, str]]:
        inertias = sum(each.energy == "kinetic" for each in self.model.stores)
        drift = "That many states make a valid model, but not the smallest: no force depends on "
        rule = (
            "Two states for each body is not a rule: only an independent store of energy needs one."
        )
        return [
            ("every-position", self.full, f"{drift}where the system is as a whole."),
            ("masses-only", inertias, "Springs store energy too, so they need states as well."),
            *super().miscounts(),
            ("two-each", 2 * len(self.model.coordinates), rule),
        ]

    def pitfall(self) -> str:
        return (
            f"A position and a velocity for each body make {in_words(self.full)} states. That "
            "model is valid but not the smallest: the forces depend only on relative positions, "
            f"so {in_words(len(self.states))} will do."
        ) * (self.full != len(self.states))


class Blocks(BlockDiagram):
    """A block diagram that merges a body's weight and loads, if words can describe the sum."""

    @cached_property
    def _in_words(self) -> bool:
        return not self.model.constraints and all(
            chain.gain != 1 and self.model.unit(chain.coordinate) == "m"
            for chain in block_diagram(self.model).chains
        )

    def draw_up(self) -> Diagram:
        return (
            block_diagram(self.model, self.options.merge) if self._in_words else super().draw_up()
        )

    def input_words(self) -> Iterator[str]:
        if not self._in_words:
            yield from super().input_words()
            return
        for chain, balance in zip(self.diagram.chains, self.equations.balances, strict=True):
            for sign, name in (feed for feed in chain.feeds if feed[1] in self.merged):
                loads = [str(each) for each in self.merged[name].free_symbols]
                sources = [maths(each) for each in self.model.inputs if each in loads]
                sources += ["the weight"] * ("g" in loads)
                heading = way(self.subject.system.bodies[balance.element].along.times(sign))
                on, these = briefly(balance.element), listed(sources)
                one = f"is the force with which {these} pulls {on} {heading}"
                several = f"merges {these}: it is their net force on {on}, positive {heading}"
                yield f"the input {maths(name)} {plural(sources, one, several)}"
