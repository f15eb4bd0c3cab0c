"""`driving_force`: what must act on a body to give it a prescribed motion."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from sympy import Add, Expr, Symbol, expand

from dashpot.documents.tree import Equations, Figure
from dashpot.drawing.mechanics.lumped.free_body import free_body
from dashpot.drawing.plots import Panel, Plot, Series
from dashpot.dynamics.analysis import simulate
from dashpot.dynamics.equations import equations
from dashpot.dynamics.model import Balance, Model, Role, Size, Term
from dashpot.dynamics.numeric.response import Response
from dashpot.dynamics.symbols import canonical, rate
from dashpot.errors import InputError
from dashpot.grader.key import Mistake
from dashpot.mechanics.elements import Bar, Disk, Element, Force, Lever, Mass, Node, Torque
from dashpot.mechanics.lumped.system import System
from dashpot.notation.printers.latex import to_latex
from dashpot.notation.printers.printing import to_text
from dashpot.notation.tree import Tree, negated
from dashpot.problems.asks.framework.mistakes import carried
from dashpot.problems.asks.framework.subject import Step
from dashpot.problems.asks.timed.inputs import Excitation, excitations
from dashpot.problems.asks.timed.plots import duration, panels
from dashpot.problems.domains.driving import Driving
from dashpot.problems.domains.lumped.statement import has_weight
from dashpot.problems.domains.mechanical import way
from dashpot.problems.sampling.values import Values
from dashpot.problems.variant import Blocks, Part
from dashpot.problems.writing.bridge import sum_of
from dashpot.problems.writing.numbers import shown
from dashpot.problems.writing.words import maths, name_latex


class DrivingForce(Driving):
    shows_inputs = True

    def derive(self) -> None:
        self.system: System = self.subject.system
        driven = {each.element: each.coordinate for each in self.model.driven}
        self.choose(driven, self.system.bodies)
        self.balance = self._balance(self.model)

    def _balance(self, model: Model) -> Balance:
        """The driven body's reduced balance. The driving force is its left side less its right."""
        return equations(model).reduced(next(b for b in model.driven if b.element == self.body))

    def _solved(self, balance: Balance) -> Tree:
        inertia = [self.write.members([member]) for member in balance.storage]
        return sum_of([*inertia, *(negated(self.write.term(term)) for term in balance.terms)])

    def pose_once(self) -> Part:
        body = self.system.bodies[self.body]
        of_models = carried(self, lambda model: to_text(self._solved(self._balance(model))))
        wrong = [*self._mistakes(), *of_models]
        static = self.system.zero == "equilibrium" and has_weight(self.system)
        remark = " Leave out its static part." * static
        general = "" if self._momentum is None else self.write.text(self._momentum)
        heading = way(body.along, body.sense)
        return self.ask_for(self._solved(self.balance), heading, wrong, remark, general)

    def _mistakes(self) -> Iterator[Mistake]:
        name, effect, balance, hint = self.body, self.effect, self.balance, self.hint
        reversed_terms = tuple(replace(term, sign=-term.sign) for term in balance.terms)
        ways = [
            ("driving-reactions", replace(balance, terms=reversed_terms),
             f"The {effect}s of the other elements on {name} have the wrong sign."),
            ("driving-inertia-only", replace(balance, terms=()),
             f"The {effect} must also overcome the elements that are tied to {name}."),
            ("driving-no-inertia", replace(balance, storage=()),
             f"The {effect} must also accelerate {name} itself."),
        ]  # fmt: skip
        every = [b.mass if effect == "force" else b.inertia for b in self.system.bodies.values()]
        if sum(map(bool, every)) > 1:
            rigid = ((Add(*every), rate(balance.coordinate, 2)),)
            whole = replace(balance, storage=rigid, terms=())
            say = (
                f"The other bodies do not move rigidly with {name}: each has its own acceleration."
            )
            ways.append(("driving-rigid", whole, say))
        return (Mistake(id, to_text(self._solved(wrong)), say, hint) for id, wrong, say in ways)

    def steps_once(self, answer: Blocks) -> Iterator[Step]:
        drive = Term(self.symbol, Role.SOURCE, 1, Size(Symbol(self.symbol)))
        driven = replace(self.balance, terms=(drive, *self.balance.terms))
        lines = self.write.equation_lines([driven])
        prose = f"Its motion is given, but {self.called} still obeys Newton's second law, with "
        prose += f"{maths(self.symbol)} as the unknown."
        yield "Balance of the driven body", prose, [*self._diagram(), Equations(lines)]
        yield "Solve", f"Move the other {self.effect}s to the side of the inertia.", answer
        if self._momentum is not None:
            prose = "Add the other bodies' equations of motion: the internal forces cancel, so "
            prose += f"{maths(self.symbol)} changes the momentum of the whole. "
            prose += "This form is as good."
            line = f"{name_latex(self.symbol)} = {self.write.latex(self._momentum)}"
            yield "Another form", prose, [Equations((line,))]

    def _diagram(self) -> Blocks:
        """The free-body diagram of the driven body, with the driving force as a load on it."""
        name, system = self.body, self.system
        elements = [
            _released(each) if canonical(each.name) == name else each for each in system.elements
        ]
        load = (Force if self.effect == "force" else Torque)(self.symbol, on=name)
        driven = [each for each in system.driven if each != name]
        try:
            pushed = System(*elements, load, zero=system.zero, held=system.held, driven=driven)
        except InputError:
            return ()
        arrows = pushed.arrows[name]
        labels = ("" if each.across else to_latex(self.write.size(each.size)) for each in arrows)
        caption = f"The {self.effect}s on {self.called} along its motion."
        return (Figure((free_body(pushed, name, tuple(labels)),), caption),)

    @cached_property
    def _momentum(self) -> Expr | None:
        """The rate of the system's total momentum, or None if another external force acts."""
        balances = (self.balance, *self.equations.balances)
        if self.model.constraints or expand(Add(*(each.right for each in balances))) != 0:
            return None
        return Add(*(each.left for each in balances))

    def _example(self, values: Values) -> tuple[Excitation, Response] | None:
        """The response to the section's inputs, or None if one has no value or needs an impulse."""
        inputs = excitations(self)
        own = next((each for each in inputs if each.name == self.driven), None)
        if not self.view.is_linear:
            return None
        if own is None or own.jumps or not all(each.has_value(values) for each in inputs):
            return None
        if self.balance.storage and own.waveform.shape != "one_minus_cosine":
            return None
        signals = {each.name: each.signal(values) for each in inputs}
        end = duration(self.model, values, signals.values())
        return own, simulate(self.model, values, signals, end)

    def steps_in_numbers(self, values: Values) -> Iterator[Step]:
        if example := self._example(values):
            own, response = example
            force = Series(response.times, response.of(self.balance.left - self.balance.right))
            title = f"{maths(self.symbol)} ({self.balance.unit.replace('*', ' ')})"
            stacked = panels(self, response, (*self.coordinates, self.driven))
            alt = f"The motion and the driving {self.effect} against time."
            plot = Plot((*stacked, Panel((force,), title, height=2.6)), alt=alt)
            prose = f"Suppose that {own.words(values)}, and that the rest starts still, at zero."
            caption = f"The motion, and the {self.effect} that it takes."
            yield "An example", prose, [Figure((plot,), caption)]

    def check(self, values: Values) -> str:
        if self._momentum is None or not (example := self._example(values)):
            return ""
        response, balance = example[1], self.balance
        time, forms = float(response.times[-1]) / 10, (balance.left - balance.right, self._momentum)
        own, whole = (shown(response.at(each, time), balance.unit) for each in forms)
        return (
            f"At $t = {shown(time, 's')}$ in the example, the balance of {self.called} gives "
            f"${name_latex(self.symbol)} = {own}$, and the accelerations of all the bodies give "
            f"${self.write.latex(self._momentum)} = {whole}$."
        )

    def pitfall(self) -> str:
        inertia, symbol = to_latex(self.write.members(self.balance.storage)), maths(self.symbol)
        return (
            f"It is easy to reverse every sign of {symbol}. Test it with nothing tied to "
            f"{self.called}: then {symbol} must be $+{inertia}$, not $-{inertia}$."
        ) * bool(self.balance.storage)


def _released(body: Element) -> Element:
    return (
        replace(body, driven=False) if isinstance(body, Mass | Node | Disk | Bar | Lever) else body
    )
