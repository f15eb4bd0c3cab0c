"""`rhs`: the right-hand-side function that a solver calls."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from dashpot.documents.tree import Equations, Listing, Paragraph, Plain
from dashpot.dynamics.states import full_states, state_space
from dashpot.dynamics.symbols import base_name, order_of
from dashpot.grader.follow_through.follows import same_model
from dashpot.grader.kinds.function import function_key
from dashpot.notation import tree
from dashpot.notation.latex import to_latex
from dashpot.notation.tree import Tree
from dashpot.problems.asks.eom import recalled
from dashpot.problems.asks.framework.ask import Lesson
from dashpot.problems.asks.framework.situation import Values
from dashpot.problems.asks.state_space import undivided
from dashpot.problems.asks.states import rate_tree
from dashpot.problems.asks.timed.ask import Timed, TimedOptions
from dashpot.problems.variant import Blocks, Entry, Part
from dashpot.problems.writing import listings
from dashpot.problems.writing.equations import Step, listed_names, name_latex, plural, worked

MOST_STATES = 20


class RightHandSide(Timed):
    Options = TimedOptions
    find = "a function for a solver"
    lesson = Lesson(
        topic="numerical simulation",
        approach="Solve each equation for its highest derivative, which is what a solver needs.",
        relation=r"\dot{\mathbf{y}} = \mathbf{f}(t, \mathbf{y})",
        why="A solver needs only the rate of each state at any time and state that it names.",
        pitfall="The function returns rates, in the order of the states, and not the states "
        "themselves.",
    )

    def derive(self) -> None:
        super().derive()
        if not self.states:
            raise self.refuse("the system has no states", "Add a mass, or a spring and a damper.")
        if len(self.states) > MOST_STATES:
            cause = f"a function of {len(self.states)} states is too long to grade"
            raise self.refuse(cause, f"Ask for it in a smaller system, with up to {MOST_STATES}.")
        self.rates = list(self._rates())
        present = {
            each.name + "'" * each.order for rate in self.rates for each in tree.symbols_in(rate)
        }
        self._constants = [name for name in self.system.parameters if name in present]
        self._with_rate = [each for each in self.excitations if f"{each.name}'" in present]
        for name in present:
            if base_name(name) in self.setting.inputs and order_of(name) > 1:
                cure = "Drive the body through a spring or a damper, not a rigid link."
                raise self.refuse(f"the rates would need the input's acceleration {name}", cure)
        for each in self._with_rate:
            if each.jumps:
                cure = f'Under [inputs], give {each.name} a shape with no jump, such as "ramp".'
                raise self.refuse(f"a damper feels the rate of {each.name}, which jumps", cure)
        self._mistakes = (*self.setting.wrong_equations, *undivided(self.setting))

    def _rates(self) -> Iterator[Tree]:
        """As net force over mass where that needs only states and inputs."""
        space = state_space(self.system, full_states(self.system))
        balances = {f"{each.coordinate}'": each for each in self.setting.equations.balances}
        for state, rate in zip(self.states, space.rates, strict=True):
            balance = balances.get(state)
            if balance and [str(each) for _, each in balance.inertia] == [f"{state}'"]:
                needed = {str(each) for term in balance.terms for _, each in term.size.stretch}
                if all(n in self.states or base_name(n) in self.setting.inputs for n in needed):
                    forces = self.write.sides(balance)[1]
                    yield tree.Quotient(forces, self.write.tree(balance.inertia[0][0]))
                    continue
            yield rate_tree(self.setting, rate, dict(zip(space.slots, self.states, strict=True)))

    def program(self, values: Values) -> listings.Program:
        names = dict.fromkeys(
            [*self._constants, *(n for each in self.excitations for n in each.names)]
        )
        rates = {f"{each.name}'": each.pieces(values, rate=True) for each in self._with_rate}
        start = self.start(values)
        return listings.Program(
            {name: values[name] for name in names},
            self.formulas(values) | rates,
            self.states,
            self.rates,
            [start.get(name, 0.0) for name in self.states],
            self.until(values),
            [index for index, name in enumerate(self.states) if not order_of(name)],
        )

    def part(self, values: Values) -> Part:
        setting, program = self.setting, self.program(values)
        function = listings.matlab_function(program, filled=True)
        key = function_key(
            setting.names,
            setting.model,
            self.states,
            function,
            self.numbers(values),
            self.formulas(values),
        )
        return Part(
            self.name,
            (Paragraph(self._prompt), *_listings(program, filled=False)),
            replace(key, mistakes=self._mistakes, follows=same_model(self.sources)),
            (Listing(function, "matlab", "rhs.m"),),
            lambda: worked([*recalled(self), *self._steps(program)]),
            weight=2.5,
            entry=Entry("Paste the whole function, in either language.", lines=8),
            room=0,
        )

    @cached_property
    def _prompt(self) -> tuple[str | Plain, ...]:
        states = ", ".join(map(name_latex, self.states))
        inputs = [each.name for each in self.excitations]
        inputs += [f"{each.name}'" for each in self._with_rate]
        within = f" It must compute {listed_names(inputs)} from $t$." if inputs else ""
        return (
            "Complete the function ",
            Plain("rhs", code=True),
            f", in MATLAB or in Python, so that it returns the rate of the state $[{states}]^T$, "
            f"in that order.{within} The numbers below are yours, in SI units.",
        )

    def _steps(self, program: listings.Program) -> Iterator[Step]:
        lines = tuple(
            f"{name_latex(state + chr(39))} &= {to_latex(rate)}"
            for state, rate in zip(self.states, self.rates, strict=True)
            if not isinstance(rate, tree.Symbol)
        )
        prose = f"Solve for the highest {plural(lines, 'derivative')}."
        if len(lines) < len(self.states):
            prose += " The rate of a position is its velocity, which is itself a state."
        yield "Rates", prose, [Equations(lines)] if lines else []
        function, script, python = _listings(program, filled=True)
        yield "MATLAB", "The function returns a column.", [function, script]
        yield "Python", "Indices start at 0.", [python]


def _listings(program: listings.Program, filled: bool) -> Blocks:
    return (
        Listing(listings.matlab_function(program, filled), "matlab", "rhs.m"),
        Listing(listings.matlab_script(program), "matlab", "simulate.m"),
        Listing(listings.python_script(program, filled), "python", "simulate.py"),
    )
