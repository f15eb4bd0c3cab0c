"""`state_space`: the equations as first-order ones, in matrix form."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal

from pydantic import Field
from sympy import Expr, ImmutableMatrix, Symbol

from dashpot.documents.tree import Equations
from dashpot.dynamics.analysis import numbers, poles
from dashpot.dynamics.states import StateSpace, full_states, state_space
from dashpot.dynamics.symbols import order_of
from dashpot.errors import InputError
from dashpot.grader.follow_through.follows import same_model
from dashpot.grader.key import Key
from dashpot.grader.kinds.state_space import state_space_key
from dashpot.problems.asks.framework.ask import SymbolicAsk, typing_guide
from dashpot.problems.asks.framework.mistakes import undivided
from dashpot.problems.asks.framework.subject import Step
from dashpot.problems.asks.framework.vocabulary import Lesson
from dashpot.problems.asks.states import first_order
from dashpot.problems.files.description import Words
from dashpot.problems.files.toml_file import Strict
from dashpot.problems.sampling.values import Values
from dashpot.problems.variant import Blocks, Part, named_entry
from dashpot.problems.writing.numbers import cleaned, shown, shown_sum
from dashpot.problems.writing.words import listed, plural

MatrixForm = Literal["Ab", "AB", "ABCD"]


class StateSpaceOptions(Strict):
    form: MatrixForm = Field("Ab", description="The matrices that are asked for.")
    states: Words = Field((), description="Fixes the states; by default the student chooses.")
    outputs: Words = Field((), description="What C and D give; by default the coordinates.")


class StateEquations(SymbolicAsk):
    Options = StateSpaceOptions
    gives_model = keeps_inputs = True
    find = "the state equations"
    lesson = Lesson(
        topic="state-space models",
        approach="Choose states so that every equation is of first order.",
        relation=r"\dot{\mathbf{y}} = A\mathbf{y} + \mathbf{b}",
        why="Every linear model takes this one form, whatever its order.",
        pitfall="Every term of a row, the input included, must be divided by the same coefficient.",
    )

    def derive(self) -> None:
        options = self.options
        if options.outputs and options.form != "ABCD":
            raise self.refuse("outputs need C and D", 'Add form = "ABCD".', "outputs")
        wanted = options.outputs or self.subject.watched or self.coordinates
        wanted = wanted if options.form == "ABCD" else ()
        self.outputs = [self.read(text, "outputs") for text in wanted]
        self.fixed = self.fixed_states()
        self.space = self._space()
        self.states = self.space.states
        if not self.states:
            raise self.refuse("the system has no states", self.words.add_store)
        self.inputs: list[Expr] = []
        self.matrices = {"A": self.space.A, "b": self.space.b}
        if options.form != "Ab":
            self.separate_inputs()
        if not self.inputs and options.form != "Ab" and "form" in options.model_fields_set:
            raise self.refuse("the system has no input for B", 'Use form = "Ab".', "form")

    def read(self, text: str, option: str) -> Expr:
        return self.view.read_sum(text, f"{self.place}.{option}")

    def fixed_states(self) -> tuple[Expr, ...]:
        return tuple(self.read(text, "states") for text in self.options.states)

    def _space(self) -> StateSpace:
        shifted = self.options.form != "Ab" and not self.fixed
        try:
            space = state_space(self.model, self.fixed or None, shifted)
            for output in self.outputs:
                space.output(output)
        except InputError as error:
            if self.fixed:
                raise self.refuse(error.cause, error.cure, "states") from None
            return state_space(self.model, full_states(self.model), shifted)
        return space

    def separate_inputs(self) -> None:
        """Splits the forcing into B and D times the inputs. A bias such as gravity is one more."""
        space, stack = self.space, ImmutableMatrix.vstack
        rows = [space.output(output) for output in self.outputs]
        constant = stack(space.constant, *(ImmutableMatrix([rest]) for _, _, rest in rows))
        if any(order_of(symbol.name) for symbol in constant.free_symbols):
            cause = "an output depends on the rate of an input"
            raise self.refuse(cause, "Choose another.", "outputs")
        self.inputs, forcing = list(space.inputs), stack(space.B, *(row for _, row, _ in rows))
        biases = [each for each in map(Symbol, self.model.bias) if constant.has(each)]
        for bias in biases:
            self.inputs.append(bias)
            others = {each: 0 for each in biases if each != bias}
            forcing = forcing.row_join(constant.xreplace(others) / bias)
        if any(constant) and (not biases or forcing[:, -len(biases) :].has(*biases)):
            cause = "a constant term is no multiple of an input"
            raise self.refuse(cause, 'Use form = "Ab".', "form")
        self.matrices = {"A": space.A, "B": forcing[: len(space.states), :]}
        if rows:
            self.matrices["C"] = stack(*(row for row, _, _ in rows))
            self.matrices["D"] = forcing[len(space.states) :, :]

    def plain_key(self) -> Key:
        view, text = self.view, self.write.text
        return state_space_key(
            view.names,
            view.text,
            list(map(text, self.states)),
            {n: [list(map(text, row)) for row in m.tolist()] for n, m in self.matrices.items()},
            list(map(text, self.inputs)),
            list(map(text, self.outputs)),
            bool(self.fixed),
            view.letter,
        )

    def key(self) -> Key:
        mistakes = (*self.view.wrong_equations, *undivided(self))
        return replace(self.plain_key(), mistakes=mistakes, follows=same_model(self.sources))

    def pose_once(self) -> Part:
        letter = self.view.letter
        names = tuple(self.matrices) if self.fixed else (letter, *self.matrices)
        example = "A = [0 1; p q]" if self.fixed else f"{letter} = [p, p']; A = [0 1; q r]"
        how = typing_guide(f"Give {listed(names)}, like", example)
        entry = named_entry(names, how, len(names) + 2)
        return self.new_part(self._prompt(), self.key(), self.in_full(), entry, 3, room=3)

    def in_full(self) -> Iterator[Equations]:
        write, states = self.write, self.write.column(self.states)
        shown = {name: write.matrix(matrix.tolist()) for name, matrix in self.matrices.items()}

        def side(first: str, second: str) -> str:
            forcing = shown[second] + write.column(self.inputs) if self.inputs else shown.get("b")
            return " + ".join(filter(None, (shown[first] + states, forcing)))

        yield Equations((f"\\frac{{d}}{{dt}}{states} = {side('A', 'B')}",), boxed=True)
        if self.outputs:
            yield Equations((f"{write.column(self.outputs)} = {side('C', 'D')}",), boxed=True)

    def row(self, entries: Sequence[Expr]) -> str:
        return f"[{', '.join(map(self.write.latex, entries))}]^T"

    def _prompt(self) -> str:
        vector = f"\\mathbf{{{self.view.letter}}}"
        forcing = "\\mathbf{b}" if self.options.form == "Ab" else "B\\mathbf{u}"
        prompt = f"Write the model as $\\dot{{{vector}}} = A{vector} + {forcing}$, in symbols, "
        if self.fixed:
            prompt += f"with the states ${vector} = {self.row(self.states)}$."
        else:
            prompt += f"with states ${vector}$ of your choice, as few as will do."
        if self.options.form == "Ab":
            return prompt + " The matrix $A$ is constant, and $\\mathbf{b}$ holds all the forcing."
        prompt += f" Take $\\mathbf{{u}} = {self.row(self.inputs)}$."
        if self.outputs:
            outputs = f"C{vector} + D\\mathbf{{u}} = {self.row(self.outputs)}"
            prompt += f" Give also the $C$ and $D$ for which ${outputs}$."
        return prompt

    def steps_once(self, answer: Blocks) -> Iterator[Step]:
        yield from self.recalled
        meanings, rates = first_order(self, self.space)
        prose = f"Take {listed(meanings)}."
        if not self.fixed:
            prose += " Any invertible combination of these is as good."
        if any(state.has(*self.space.inputs) for state in self.states):
            prose += " A state is shifted by the input, so that the input's rate drops out."
        elif any(order_of(each.name) for each in self.space.inputs):
            prose += " An input's rate is known too, so it is an input and not a state."
        yield plural(meanings, "State"), prose, []
        prose = f"Solve each {self.words.equation} for its highest derivative, and rename."
        yield "First-order equations", prose, [rates]
        prose = (
            "Each line is a row: the factors of the states go into $A$, and the rest is forcing."
        )
        yield "Matrix form", prose, answer

    def check(self, values: Values) -> str:
        diagonal = numbers(self.model, self.space.rates, self.space.slots, values).diagonal()
        if sum(map(bool, cleaned(diagonal.tolist()))) < 2:
            return ""
        total = sum(root.real for root in poles(self.model, values))
        return (
            "The trace of $A$ must be the sum of the poles. It is "
            f"${shown_sum(diagonal.tolist())}$ per second, and the poles add up to "
            f"${shown(total)}$."
        )
