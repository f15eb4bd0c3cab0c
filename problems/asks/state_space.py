"""`state_space`: the equations as first-order ones, in matrix form."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import Literal

from pydantic import Field
from sympy import Expr, ImmutableMatrix, S

from dashpot.documents.tree import Equations, Paragraph
from dashpot.dynamics.states import StateSpace, full_states, state_space
from dashpot.dynamics.symbols import GRAVITY, order_of
from dashpot.dynamics.vibration import numbers, poles
from dashpot.errors import InputError
from dashpot.grader.follow_through.follows import same_model
from dashpot.grader.key import Mistake
from dashpot.grader.kinds.state_space import state_space_key
from dashpot.mechanics.lumped.wording import body_words
from dashpot.notation.latex import to_latex
from dashpot.notation.printing import to_text
from dashpot.problems.asks.eom import forcing_of, recalled
from dashpot.problems.asks.framework.ask import Lesson, Question, typing_guide
from dashpot.problems.asks.framework.situation import Values
from dashpot.problems.asks.framework.view import Setting
from dashpot.problems.asks.states import rate_tree
from dashpot.problems.files.description import Words
from dashpot.problems.files.toml_file import Strict
from dashpot.problems.variant import Blocks, Entry, Part
from dashpot.problems.writing.equations import (
    Step,
    cleaned,
    listed,
    name_latex,
    plural,
    shown,
    shown_sum,
    worked,
)


class StateSpaceOptions(Strict):
    form: Literal["Ab", "AB", "ABCD"] = Field("Ab", description="The matrices that are asked for.")
    states: Words = Field((), description="Fixes the states; by default the student chooses.")
    outputs: Words = Field((), description="What C and D give; by default the coordinates.")


class StateSpaceModel(Question):
    Options = StateSpaceOptions
    find = "the state equations"
    lesson = Lesson(
        topic="state-space models",
        approach="Name each velocity as a state, so that every equation is of first order.",
        relation=r"\dot{\mathbf{y}} = A\mathbf{y} + \mathbf{b}",
        why="Naming each velocity turns one second-order equation into two of first order.",
        pitfall="Every term of a row, the input included, must be divided by that body's inertia.",
    )

    def derive(self) -> None:
        setting, options = self.setting, self.options
        if options.outputs and options.form != "ABCD":
            raise self.refuse("outputs need C and D", 'Add form = "ABCD".', "outputs")
        wanted = options.outputs or setting.coordinates if options.form == "ABCD" else ()
        self.outputs = [setting.linear(text, f"{self.place}.outputs") for text in wanted]
        self.space = self._space()
        if not self.space.states:
            raise self.refuse("the system has no states", "Add a mass, or a spring and a damper.")
        self.inputs: list[Expr] = []
        self.matrices = {"A": self.space.A, "b": self.space.b}
        if options.form != "Ab":
            self._separate_inputs()
        texts = {
            name: [[self.write.text(entry) for entry in row] for row in matrix.tolist()]
            for name, matrix in self.matrices.items()
        }
        key = state_space_key(
            setting.names,
            setting.model,
            [self.write.text(each) for each in self.space.states],
            texts,
            [self.write.text(each) for each in self.inputs],
            [self.write.text(each) for each in self.outputs],
            bool(options.states),
            setting.letter,
        )
        mistakes = (*setting.wrong_equations, *undivided(setting))
        self._key = replace(key, mistakes=mistakes, follows=same_model(self.sources))

    def _space(self) -> StateSpace:
        place, shifted = f"{self.place}.states", self.options.form != "Ab"
        if self.options.states:
            chosen = [self.setting.linear(text, place) for text in self.options.states]
            try:
                space = state_space(self.system, chosen)
                for output in self.outputs:
                    space.output(output)
            except InputError as error:
                raise InputError(place, error.cause, error.cure) from None
            return space
        space = state_space(self.system, shifted=shifted)
        try:
            for output in self.outputs:
                space.output(output)
        except InputError:
            return state_space(self.system, full_states(self.system), shifted)
        return space

    def _separate_inputs(self) -> None:
        """Gravity, where it acts, is one more input."""
        space = self.space
        rows = [space.output(output) for output in self.outputs]
        if any(_has_rate(rest) for _, _, rest in rows):
            cure = "Choose a position, a velocity or a spring's force."
            raise self.refuse("an output depends on the rate of an input", cure, "outputs")
        self.inputs = list(space.inputs)
        self.matrices = {"A": space.A, "B": space.B}
        if rows:
            self.matrices["C"] = ImmutableMatrix.vstack(*(row for row, _, _ in rows))
            self.matrices["D"] = ImmutableMatrix.vstack(*(row for _, row, _ in rows))
        offsets = ImmutableMatrix([rest for _, _, rest in rows])
        if any(space.constant) or any(offsets):
            self.inputs.append(GRAVITY)
            for name, column in (("B", space.constant), ("D", offsets)):
                if name in self.matrices:
                    self.matrices[name] = self.matrices[name].row_join(column / GRAVITY)
        if not self.inputs:
            raise self.refuse("the system has no input for B", 'Use form = "Ab".', "form")

    def part(self, values: Values) -> Part:
        return self._part

    @cached_property
    def _part(self) -> Part:
        letter, fixed = self.setting.letter, bool(self.options.states)
        names = tuple(self.matrices) if fixed else (letter, *self.matrices)
        example = "A = [0 1; p q]" if fixed else f"{letter} = [p, p']; A = [0 1; q r]"
        return Part(
            self.name,
            (Paragraph(self._prompt()),),
            self._key,
            tuple(Equations((line,), boxed=True) for line in self._in_full()),
            lambda: self._steps,
            weight=3,
            entry=Entry(
                typing_guide(f"Give {listed(names)}, like", example),
                "\n".join(f"{name} = " for name in names),
                len(names) + 2,
                names=names,
            ),
            room=3,
        )

    @property
    def _vector(self) -> str:
        return f"\\mathbf{{{self.setting.letter}}}"

    def _in_full(self) -> Iterator[str]:
        write, states = self.write, self.write.column(self.space.states)
        shown = {name: write.matrix(matrix.tolist()) for name, matrix in self.matrices.items()}
        inputs = write.column(self.inputs)
        forcing = shown["b"] if "b" in shown else shown["B"] + inputs
        yield f"\\frac{{d}}{{dt}}{states} = {shown['A']}{states} + {forcing}"
        if self.outputs:
            yield f"{write.column(self.outputs)} = {shown['C']}{states} + {shown['D']}{inputs}"

    def _row(self, entries: list[Expr] | tuple[Expr, ...]) -> str:
        return f"[{', '.join(map(self.write.latex, entries))}]^T"

    def _prompt(self) -> str:
        vector = self._vector
        forcing = "\\mathbf{b}" if self.options.form == "Ab" else "B\\mathbf{u}"
        prompt = f"Write the model as $\\dot{{{vector}}} = A{vector} + {forcing}$, in symbols, "
        if self.options.states:
            prompt += f"with the states ${vector} = {self._row(self.space.states)}$."
        else:
            prompt += f"with states ${vector}$ of your choice, as few as will do."
        if self.options.form == "Ab":
            return prompt + " The matrix $A$ is constant, and $\\mathbf{b}$ holds all the forcing."
        prompt += f" Take $\\mathbf{{u}} = {self._row(self.inputs)}$."
        if self.outputs:
            outputs = f"C{vector} + D\\mathbf{{u}} = {self._row(self.outputs)}"
            prompt += f" Give also the $C$ and $D$ for which ${outputs}$."
        return prompt

    @cached_property
    def _steps(self) -> Blocks:
        return worked([*recalled(self), *self._own_steps()])

    def _own_steps(self) -> Iterator[Step]:
        space, write = self.space, self.write
        names = [f"{self.setting.letter}_{index + 1}" for index in range(len(space.states))]
        meanings = listed(
            f"${name_latex(name)} = {write.latex(state)}$"
            for name, state in zip(names, space.states, strict=True)
        )
        prose = f"Take {meanings}."
        if not self.options.states:
            prose += " Any invertible combination of these is as good."
        if any(str(each) in self.setting.inputs for s in space.states for each in s.free_symbols):
            prose += " A state is shifted by the input, so that the input's rate drops out."
        elif any(order_of(each.name) for each in space.inputs):
            prose += " A prescribed motion and its rate are known, so they are inputs, not states."
        yield plural(names, "State"), prose, []
        renamed = dict(zip(space.slots, names, strict=True))
        lines = tuple(
            f"{name_latex(name + chr(39))} &= {to_latex(rate_tree(self.setting, rate, renamed))}"
            for name, rate in zip(names, space.rates, strict=True)
        )
        prose = "Solve each equation of motion for its highest derivative, and rename."
        yield "First-order equations", prose, [Equations(lines)]
        prose = (
            "Each line is a row: the factors of the states go into $A$, and the rest is forcing."
        )
        yield "Matrix form", prose, self._part.answer

    def check(self, values: Values) -> Blocks:
        space = self.space
        matrix = numbers(space.rates, space.slots, self.system.model.field.point(values))
        diagonal = [each for each in cleaned(matrix.diagonal().tolist()) if each]
        if len(diagonal) < 2:
            return ()
        total = sum(root.real for root in poles(self.system, values))
        text = (
            f"The trace of $A$ must be the sum of the poles. It is ${shown_sum(diagonal)} = "
            f"{shown(sum(diagonal))}$ per second, and the poles add up to ${shown(total)}$."
        )
        return (Paragraph(text),)


def _has_rate(expression: Expr) -> bool:
    return any(order_of(symbol.name) for symbol in expression.free_symbols)


def undivided(setting: Setting) -> Iterator[Mistake]:
    """The slips of solving for the accelerations, as the equations that they amount to."""
    write, derived = setting.write, setting.equations
    if any(len(balance.inertia) != 1 for balance in derived.balances):
        return
    right = [write.equations_text([balance]) for balance in derived.balances]
    bare, forced, times = list(right), list(right), list(right)
    for index, (balance, row) in enumerate(zip(derived.balances, derived.rows, strict=True)):
        ((inertia, acceleration),) = balance.inertia
        bare[index] = write.equations_text([replace(balance, inertia=((S.One, acceleration),))])
        times[index] = write.equations_text(
            [replace(balance, inertia=((1 / inertia, acceleration),))]
        )
        if forcing := forcing_of(row, setting):
            forced[index] += f" + ({write.text(inertia)} - 1)*({to_text(write.members(forcing))})"
    hint = "Check the units of each entry."
    if forced != right:
        say = "The forcing is not divided by the inertia: it must be an acceleration."
        yield Mistake("undivided-input", "; ".join(forced), say, hint)
    yield Mistake("undivided", "; ".join(bare), "The forces are not divided by the inertia.", hint)
    say = "The forces are multiplied by the inertia, where they must be divided by it."
    yield Mistake("times-inertia", "; ".join(times), say, hint)
    for index, balance in enumerate(derived.balances if len(right) > 1 else ()):
        say = (
            f"The row for {body_words(setting.system, balance.body)} is not divided by its inertia."
        )
        text = "; ".join([*right[:index], bare[index], *right[index + 1 :]])
        yield Mistake(f"undivided:{balance.coordinate}", text, say, hint)
