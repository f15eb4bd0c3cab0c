"""`state_count` and `states`: how many state variables a system needs, and which."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from sympy import Symbol

from dashpot.documents.tree import Equations, Paragraph, Table
from dashpot.dynamics.algebra import Form, variable
from dashpot.dynamics.states import full_states, state_space, states
from dashpot.grader.key import Mistake
from dashpot.grader.kinds.states import states_key
from dashpot.mechanics.lumped.energy import Energy, energies
from dashpot.notation.latex import to_latex
from dashpot.notation.tree import Tree
from dashpot.problems.asks.energy import energy_tree
from dashpot.problems.asks.eom import recalled
from dashpot.problems.asks.framework.ask import Lesson, Question, typing_guide
from dashpot.problems.asks.framework.situation import Values
from dashpot.problems.asks.framework.view import Setting
from dashpot.problems.domains.lumped import names as naming
from dashpot.problems.variant import Blocks, Entry, Part
from dashpot.problems.writing.equations import Step, in_words, maths, name_latex, plural, worked

LESSON = Lesson(
    topic="state variables",
    approach="Take one state for each store of energy that the others do not determine.",
    relation=r"n = \text{independent stores of energy}",
    why="With the inputs, the energy in each store now fixes all that happens next.",
    pitfall="Two states for each body is not a rule: a position that stores no energy needs none.",
)


class _OfStates(Question):
    lesson = LESSON

    def derive(self) -> None:
        self.states = states(self.system)
        if not self.states:
            raise self.refuse(
                "the system stores no energy", "Add a mass, or a spring and a damper."
            )
        stored = energies(self.system, kept=False)
        self.springs = [each for each in stored.potential if each.kind == "spring"]
        self.inertias = list(stored.kinetic)

    def part(self, values: Values) -> Part:
        return self._part

    @cached_property
    def _part(self) -> Part:
        raise NotImplementedError

    def _stores(self) -> Step:
        def row(store: Energy) -> tuple[str, ...]:
            symbol = maths(str(store.coefficient))
            word = "spring" if store.kind == "spring" else self._noun(store)
            measure = to_latex(self.write.members(store.members))
            energy = to_latex(energy_tree(store, self.write))
            return f"{word} {symbol}", f"${energy}$", f"${measure}$"

        table = Table(
            ("Store", "Energy", "Fixed by"),
            tuple(map(row, self.inertias + self.springs)),
            align="lll",
        )
        count, stores = len(self.states), len(self.inertias + self.springs)
        prose = "Inertia stores kinetic energy, and springs store elastic energy. "
        if stores == count:
            prose += f"{plural(self.states, 'This one store', f'Each of these {in_words(count)}')} "
            prose += "can be set at will."
        else:
            prose += (
                f"Of these {in_words(stores)} stores only {in_words(count)} can be set at will:"
            )
            prose += " the geometry or a balance of forces then fixes the rest."
        if len(full_states(self.system)) > count:
            prose += (
                " Moving the system as a whole stretches no spring, so where it is needs no state."
            )
        return "Stores of energy", prose, [table]

    def _noun(self, store: Energy) -> str:
        return naming.noun(self.system.bodies[store.element], self.system)


class StateCount(_OfStates):
    find = "the number of states"

    @cached_property
    def _part(self) -> Part:
        count = len(self.states)
        key = replace(self.setting.key("count", str(count)), mistakes=tuple(self._mistakes()))
        answer = (Equations((f"n = {count}",), boxed=True),)
        prompt = "What is the smallest number of state variables from which, with the inputs, "
        prompt += "every force in the system and the speed of every body can be predicted?"
        title, prose, displays = self._stores()
        return Part(
            self.name,
            (Paragraph(prompt),),
            key,
            answer,
            lambda: worked([(title, prose, [*displays, *answer])]),
            weight=1,
            entry=Entry("A whole number."),
            room=1,
        )

    def _mistakes(self) -> Iterator[Mistake]:
        inertias, seen = len(self.inertias), {len(self.states)}
        hint = "Count the independent stores of energy."
        for id, count, say in (
            ("every-position", len(full_states(self.system)),
             "That many states make a valid model, but not the smallest: no force depends on "
             "where the system is as a whole."),
            ("masses-only", inertias, "Springs store energy too, so they need states as well."),
            ("every-store", inertias + len(self.springs),
             "Not every store of energy is independent: some are fixed by the others."),
            ("two-each", 2 * len(self.system.model.coordinates),
             "Two states for each body is not a rule: only an independent store of energy "
             "needs one."),
        ):  # fmt: skip
            if count not in seen:
                seen.add(count)
                yield Mistake(id, str(count), say, hint)

    def pitfall(self) -> Blocks:
        full, count = len(full_states(self.system)), len(self.states)
        if full == count:
            return ()
        text = (
            f"A position and a velocity for each body make {in_words(full)} states. That model is "
            f"valid but not the smallest: the forces depend only on relative positions, so "
            f"{in_words(count)} will do."
        )
        return (Paragraph(text),)


class States(_OfStates):
    find = "a choice of states"

    @cached_property
    def _part(self) -> Part:
        setting = self.setting
        key = states_key(setting.names, setting.model, [*map(self.write.text, self.states)])
        vector = ",\\; ".join(map(self.write.latex, self.states))
        answer = (Equations((f"\\left[\\, {vector} \\,\\right]",), boxed=True),)
        prompt = "Choose a smallest set of state variables, each in terms of the coordinates"
        prompt += " and their rates."
        return Part(
            self.name,
            (Paragraph(prompt),),
            key,
            answer,
            lambda: self._steps,
            weight=2,
            entry=Entry(typing_guide("A list, like", "[p, p', 2 q + p]")),
            room=1.5,
        )

    @cached_property
    def _steps(self) -> Blocks:
        steps = [] if self.follows("state_count") else [self._stores()]
        prose = "Take a variable for each independent store. Any invertible combination of these"
        prose += " is as good."
        steps.append(("Choose", prose, self._part.answer))
        return worked([*steps, *recalled(self), self._closure()])

    def _closure(self) -> Step:
        space = state_space(self.system)
        names = [f"{self.setting.letter}_{index + 1}" for index in range(len(self.states))]
        meanings = ", ".join(
            f"${name_latex(name)} = {self.write.latex(state)}$"
            for name, state in zip(names, self.states, strict=True)
        )
        renamed = dict(zip(space.slots, names, strict=True))
        lines = tuple(
            f"{name_latex(name + chr(39))} &= {to_latex(rate_tree(self.setting, rate, renamed))}"
            for name, rate in zip(names, space.rates, strict=True)
        )
        prose = f"With {meanings}, each rate depends only on the states and the inputs."
        return "They are enough", prose, [Equations(lines)]


def rate_tree(setting: Setting, rate: Form, states: dict[str, str]) -> Tree:
    """A sum over the states in order, by these names, and then over the inputs."""
    field = setting.system.model.field
    order: Sequence[str] = [*states, *(name for name in rate if name not in states)]
    return setting.write.members(
        (field.expr(rate[name]), Symbol(states[name]) if name in states else variable(name))
        for name in order
        if name in rate
    )
