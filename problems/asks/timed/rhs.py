"""`rhs`: the right-hand-side function that a solver calls."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from math import log10, nan, pi

from sympy import Expr, S, Symbol

from dashpot.documents.tree import Equations, Listing, Paragraph, Plain
from dashpot.dynamics.analysis import poles
from dashpot.dynamics.model import Balance
from dashpot.dynamics.signals import PERIODIC
from dashpot.dynamics.simulation.first_order import first_order
from dashpot.dynamics.simulation.trajectory import Trajectory
from dashpot.dynamics.states import full_states, state_space
from dashpot.dynamics.symbols import base_name, order_of
from dashpot.grader.follow_through.follows import same_model
from dashpot.grader.kinds.function import function_key
from dashpot.grader.kinds.function.probes import Trials
from dashpot.notation import tree
from dashpot.notation.printers.latex import to_latex
from dashpot.notation.tree import Tree
from dashpot.problems.asks.framework.mistakes import undivided
from dashpot.problems.asks.framework.subject import Step
from dashpot.problems.asks.framework.vocabulary import Lesson
from dashpot.problems.asks.states import rate_tree
from dashpot.problems.asks.timed import probes
from dashpot.problems.asks.timed.ask import Timed
from dashpot.problems.sampling.values import Values
from dashpot.problems.variant import Blocks, Entry, Part
from dashpot.problems.writing import listings
from dashpot.problems.writing.equations import matrix_latex, named_lines
from dashpot.problems.writing.words import listed_names, name_latex, plural

MOST_STATES = 20
STIFF = 3000  # the run is this many of its shortest time constants long
SQUARE_PERIODS = 3  # over which a function is tried


class RightHandSide(Timed):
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
            raise self.refuse("the system has no states", self.words.add_store)
        if len(self.states) > MOST_STATES:
            cause = f"a function of {len(self.states)} states is too long to grade"
            raise self.refuse(cause, f"Ask for it in a smaller system, with up to {MOST_STATES}.")
        if struck := [each.name for each in self.varied if each.waveform.shape == "impulse"]:
            cure = f'Give {struck[0]} a short "pulse", or put the jump that it makes in `start`.'
            raise self.refuse(f"a solver cannot take the impulse {struck[0]}", cure)
        self.coupled: dict[str, list[Tree]] = {}
        self.rates = list(map(self._rate, self.states))
        formulas = [*self.rates, *(each for row in self.coupled.values() for each in row)]
        present = set(map(str, tree.symbols_in(*formulas)))
        self._constants = [name for name in self.model.constants if name in present]
        self._input_rates = [
            (each, order)
            for each in self.excitations
            for order in (1, 2, 3)
            if each.name + "'" * order in present
        ]
        for each, order in self._input_rates:
            if order >= 2 and not each.waveform.frequency and each in self.varied:
                cure = f'Under [inputs], give {each.name} the shape "sine" or "one_minus_cosine".'
                cause = f"the rates would need the input's acceleration {each.name}''"
                raise self.refuse(cause, cure)
            if order > 2 and order >= each.smoothness:
                cause = f"the rates would need the third derivative of {each.name}"
                raise self.refuse(cause, "Leave out this part.")
            if each.jumps:
                cure = f'Under [inputs], give {each.name} a shape with no jump, such as "ramp".'
                raise self.refuse(f"the equations hold the rate of {each.name}, which jumps", cure)
        self._mistakes = (*self.view.wrong_equations, *undivided(self))

    @property
    def _highest(self) -> list[Symbol]:
        if self.is_simulated:
            return list(map(Symbol, first_order(self.model).unknowns))
        return [Symbol(f"{name}'") for name in self.states if f"{name}'" not in self.states]

    @cached_property
    def _mass_matrix(self) -> list[list[Expr]]:
        """The factor of each highest derivative in each balance."""
        if self.is_simulated:
            slopes = first_order(self.model).slopes([each.name for each in self._highest])
            return list(slopes.tolist())
        return [[row.left.diff(each) for each in self._highest] for row in self.equations.balances]

    def _rate(self, state: str) -> Tree:
        """A state's rate: its balance's terms over its storage, or else from solved equations."""
        write, wanted = self.write, Symbol(f"{state}'")
        if wanted.name in self.states:
            return write.tree(wanted)
        balance = next(b for b in self.equations.balances if b.coordinate == base_name(state))
        needed = {s.name for term in balance.terms for s in term.expr.free_symbols}
        unknown = {n for n in needed if base_name(n) in self.coordinates and n not in self.states}
        if [each for _, each in balance.storage] == [wanted] and not unknown:
            total, storage = write.right_side(balance), balance.storage[0][0]
            return total if storage == 1 else tree.Quotient(total, write.tree(storage))
        if self.view.is_linear:
            space = state_space(self.model, full_states(self.model))
            names = dict(zip(space.slots, self.states, strict=True))
            return rate_tree(self, space.rates[self.states.index(state)], names)
        if unknown and not (self.is_simulated and first_order(self.model).is_explicit):
            cause = f"the equations do not give {wanted} from the states"
            cure = f'Add a store that fixes {min(unknown)}, or ask only for "response".'
            cure = cure if self.is_simulated else f"Eliminate {min(unknown)} from them."
            raise self.refuse(cause, cure)
        if self.is_simulated and first_order(self.model).solution:
            *factors, right = self._coupled()[wanted.name]
            return tree.Quotient(right, factors[self._highest.index(wanted)])
        self.coupled = self.coupled or self._coupled()
        return write.tree(wanted)

    def _coupled(self) -> dict[str, list[Tree]]:
        """The coupled nonlinear equations, which the function solves numerically."""
        rows = zip(self._highest, self._mass_matrix, self.equations.balances, strict=True)
        zeros = dict.fromkeys(self._highest, S.Zero)

        def known(balance: Balance) -> Tree:
            if (
                not (balance.right.has(*zeros) or balance.left.xreplace(zeros))
                or not self.is_simulated
            ):
                return self.write.right_side(balance)
            return self.write.tree((balance.right - balance.left).xreplace(zeros))

        return {
            each.name: [*map(self.write.tree, row), known(balance)] for each, row, balance in rows
        }

    def program(self, values: Values) -> listings.Program:
        names = [*self._constants, *(name for each in self.excitations for name in each.names)]
        rates = {each.name + "'" * n: each.pieces(values, n) for each, n in self._input_rates}
        start = self.start(values)
        return listings.Program(
            {name: values[name] for name in names},
            self.formulas(values) | rates,
            self.states,
            self.rates,
            self.coupled,
            [start.get(name, 0.0) for name in self.states],
            self.until(values),
            [index for index, name in enumerate(self.states) if not order_of(name)],
            *self._solver(values),
        )

    def _solver(self, values: Values) -> tuple[bool, bool, float]:
        """Whether the listing needs a stiff solver and guarded roots, and how it rounds a sign."""
        if not self.follows_scale:
            return False, False, 0.0
        run = self.run(values) if self.is_simulated else None
        if not isinstance(run, Trajectory):
            fastest = max(map(abs, poles(self.model, values)), default=0.0)
            return fastest * self.until(values) > STIFF, False, 0.0
        if run.rates.form.switches:
            return True, True, probes.creep(run)
        return probes.fastest_rate(run) * self.until(values) > STIFF, True, 0.0

    def unfair(self, values: Values) -> Iterator[str]:
        return self.breakdowns(values) if self.follows_scale else iter(())

    def _tried(self, values: Values) -> Trials:
        """Where the grader tries the function."""
        squares = [x for x in self.signals(values).values() if x.shape in PERIODIC]
        if not (self.follows_scale or squares):
            return Trials()
        corners = [1.2 * time for each in self.varied for time in each.waveform.times]
        spans = [SQUARE_PERIODS * 2 * pi / each.frequency for each in squares]
        until = max([*spans, *corners]) if squares else self.until(values)
        defined = probes.conditions(self, values)
        states = [[self.start(values).get(name, 0.0) for name in self.states]]
        if self.is_simulated:
            states = probes.probes(self, values, defined)
        return Trials(until, states, list(map(self.write.text, defined)))

    def pose(self, values: Values) -> Part:
        self.check_run(values)
        view, program, tried = self.view, self.program(values), self._tried(values)
        function = listings.matlab_function(program, filled=True)
        run = (self.numbers(values), self.formulas(values, tried.until), tried)
        key = function_key(view.names, view.text, self.states, function, *run)
        key = replace(key, mistakes=self._mistakes, follows=same_model(self.sources))
        shown = {n: nan if n in self.hidden else at for n, at in program.constants.items()}
        prompt = (self._prompt(program), *_listings(replace(program, constants=shown), False))
        entry = Entry("Paste the whole function, in either language.", lines=8)
        answer = [Listing(function, "matlab", "rhs.m")]
        return self.new_part(prompt, key, answer, entry, 2.5, room=0)

    def _prompt(self, program: listings.Program) -> Paragraph:
        states = ", ".join(map(name_latex, self.states))
        felt = (n for n in self.model.inputs if self.subject.is_linear or n in self.view.felt)
        inputs = [*felt, *(each.name + "'" * n for each, n in self._input_rates)]
        text = ", in MATLAB or in Python, so that it returns the rate of the state "
        text += f"$[{states}]^T$, in that order." + " Do not linearise." * (not self.view.is_linear)
        text += f" It must compute {listed_names(inputs)} from $t$." if inputs else ""
        text += " The numbers below are yours, in SI units."
        if not self.hidden.isdisjoint(program.constants):
            text += " To run it, replace each nan with the value that you identify."
        if any(each.scale for each in self.model.variables.values()):
            text += " Every temperature is in kelvin, there and in your function."
        if program.creep:
            text += " The plain sign function earns full marks, but a solver stalls on it once the "
            text += "motion sticks. To simulate, write $\\operatorname{sgn} u$ as "
            text += f"$\\tanh(10^{{{-log10(program.creep):.0f}}} u)$, which earns full marks too."
        return Paragraph(("Complete the function ", Plain("rhs", code=True), text))

    def steps(self, values: Values, answer: Blocks) -> Iterator[Step]:
        yield from self.recalled
        yield self._solving
        program, prose = self.program(values), "The function returns a column."
        function, script, python = _listings(program, filled=True)
        if program.creep:
            prose += " With the plain sign, a solver chatters once the contact sticks. The steep "
            prose += "$\\tanh$ in its place holds the contact, and is the same while sliding."
        if "max(0," in listings.matlab_function(program, filled=True):
            prose += " A step may overshoot zero, so each root is guarded."
        if program.is_stiff:
            prose += " The equations are stiff, so they need an implicit solver."
        yield "MATLAB", prose, [function, script]
        yield "Python", "Indices start at 0.", [python]

    @cached_property
    def _solving(self) -> Step:
        rates = zip((f"{state}'" for state in self.states), self.rates, strict=True)
        lines = named_lines({n: rate for n, rate in rates if not isinstance(rate, tree.Symbol)})
        prose = f"Solve for the highest {plural(lines, 'derivative')}."
        if len(lines) + len(self.coupled) < len(self.states):
            prose += " The other rates are themselves states."
        if rows := [list(map(to_latex, row)) for row in self.coupled.values()]:
            prose += " The equations are coupled, so the function solves them together in numbers."
            unknowns = matrix_latex([[name_latex(name)] for name in self.coupled])
            factors = matrix_latex([row[:-1] for row in rows])
            sums = matrix_latex([row[-1:] for row in rows])
            lines = (f"{factors}{unknowns} = {sums}",)
        return "Rates", prose, [Equations(lines)] if lines else []


def _listings(program: listings.Program, filled: bool) -> Blocks:
    return (
        Listing(listings.matlab_function(program, filled), "matlab", "rhs.m"),
        Listing(listings.matlab_script(program), "matlab", "simulate.m"),
        Listing(listings.python_script(program, filled), "python", "simulate.py"),
    )
