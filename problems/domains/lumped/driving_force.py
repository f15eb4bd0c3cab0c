"""`driving_force`: what must act on a body to give it a prescribed motion."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from pydantic import Field
from sympy import Add, Expr, Symbol, expand

from dashpot.documents.tree import Equations, Figure, Paragraph
from dashpot.drawing.mechanics.lumped.free_body import free_body
from dashpot.dynamics.equations import driving_force
from dashpot.dynamics.model import Balance, Modelled, Size, Term, total
from dashpot.dynamics.numeric.response import Response, simulate
from dashpot.dynamics.symbols import canonical, rate
from dashpot.errors import InputError
from dashpot.grader.key import Mistake
from dashpot.mechanics.bodies import find_body
from dashpot.mechanics.elements import Bar, Disk, Element, Force, Lever, Mass, Node, Torque
from dashpot.mechanics.lumped.system import System
from dashpot.notation.latex import to_latex
from dashpot.notation.printing import to_text
from dashpot.notation.tree import Tree
from dashpot.problems.asks.framework.ask import Lesson, Question
from dashpot.problems.asks.framework.mistakes import carried, distinct
from dashpot.problems.asks.framework.situation import Values
from dashpot.problems.asks.timed import plots as transients
from dashpot.problems.asks.timed.inputs import excitations
from dashpot.problems.domains.lumped import names as naming
from dashpot.problems.domains.lumped.statement import has_weight
from dashpot.problems.files.toml_file import Strict
from dashpot.problems.variant import Blocks, Entry, Part
from dashpot.problems.writing.bridge import negated, sum_of
from dashpot.problems.writing.equations import Step, maths, name_latex, shown, worked


class DrivingOptions(Strict):
    body: str = Field("", description="The driven body; by default the first.")


class DrivingForce(Question):
    Options = DrivingOptions
    lesson = Lesson(
        topic="displacement inputs",
        approach="A driven body's own balance gives the force that drives it.",
        relation=r"f = m\ddot{x} - \sum f_{\text{other}}",
        why="Prescribing a motion does not remove that body's equation: it makes the force the "
        "unknown.",
        pitfall="The driving force must also overcome all that is tied to the body, not just its "
        "inertia.",
    )

    def derive(self) -> None:
        setting, bodies = self.setting, self.system.bodies
        driven = [body for body in bodies.values() if body.status == "driven"]
        if not driven:
            cure = 'Add drive = ["..."] to the section, or driven = true to a body.'
            raise self.refuse("no body is driven", cure)
        named = self.options.body
        self.body = find_body(named, bodies, f"{self.place}.body") if named else driven[0]
        self.balance = driving_force(self.system, self.body.name)
        self.effect = "force" if self.body.moves else "torque"
        self.symbol = setting.unused(*(("f", "F", "f_d") if self.body.moves else ("tau", "tau_d")))
        self.find = f"the {self.effect} that drives {naming.briefly(self.body.name)}"
        self.formula = self._solved(self.balance)
        text = to_text(self.formula)
        relations = [*setting.constraints, *setting.model.equations.split("; ")]
        key = setting.key("expression", text, {"relations": relations})
        wrong = distinct([*self._slips(), *carried(setting, text, self._answer_of)], text)
        self._key = replace(key, mistakes=wrong)

    def _solved(self, balance: Balance) -> Tree:
        inertia = [self.write.members([member]) for member in balance.inertia]
        return sum_of([*inertia, *(negated(self.write.term(term)) for term in balance.terms)])

    def _answer_of(self, system: Modelled) -> str:
        return to_text(self._solved(driving_force(system, self.body.name)))

    def _slips(self) -> Iterator[Mistake]:
        name, effect, balance = self.body.name, self.effect, self.balance
        hint = f"Write Newton's second law for {name}, with the {effect} as one of its terms."
        ways = [
            ("driving-sign", negated(self.formula),
             f"Every sign is reversed: that is the {effect} of {name} on whatever drives it."),
            ("driving-reactions", self._solved(replace(balance, terms=tuple(
                replace(term, sign=-term.sign) for term in balance.terms))),
             f"The {effect}s of the other elements on {name} have the wrong sign."),
            ("driving-inertia-only", self._solved(replace(balance, terms=())),
             f"The {effect} must also overcome the elements that are tied to {name}."),
            ("driving-no-inertia", self._solved(replace(balance, inertia=())),
             f"The {effect} must also accelerate {name} itself."),
        ]  # fmt: skip
        every = [
            body.mass if self.body.moves else body.inertia for body in self.system.bodies.values()
        ]
        if Add(*every) != 0 and len([each for each in every if each != 0]) > 1:
            whole = self.write.members([(Add(*every), rate(balance.coordinate, 2))])
            say = (
                f"The other bodies do not move rigidly with {name}: each has its own acceleration."
            )
            ways.append(("driving-rigid", whole, say))
        return (
            Mistake(id, to_text(wrong), say, hint)
            for id, wrong, say in ways
            if to_text(wrong) != "0"
        )

    def part(self, values: Values) -> Part:
        return replace(self._part, steps=lambda: worked([*self._steps, *self._plot(values)]))

    @cached_property
    def _part(self) -> Part:
        body, motion = self.body, name_latex(self.balance.coordinate)
        prompt = (
            f"Find the {self.effect} {maths(self.symbol)} on {naming.briefly(body.name)}, positive "
            f"{naming.way(body.along, body.sense)}, that produces the motion ${motion}(t)$. "
            f"Give it "
            f"in symbols, for any ${motion}(t)$, in terms of the coordinates and their derivatives."
        )
        if self.system.zero == "equilibrium" and has_weight(self.system):
            prompt += " Leave out its static part."
        line = f"{name_latex(self.symbol)} = {to_latex(self.formula)}"
        return Part(
            self.name,
            (Paragraph(prompt),),
            self._key,
            (Equations((line,), boxed=True),),
            tuple,
            weight=2,
            entry=Entry("One expression."),
        )

    @cached_property
    def _steps(self) -> list[Step]:
        name = naming.briefly(self.body.name)
        drive = Term(self.symbol, self.effect, 1, Size(Symbol(self.symbol)))
        balance = replace(self.balance, terms=(drive, *self.balance.terms))
        prose = f"Its motion is given, but {name} still obeys Newton's second law, with "
        prose += f"{maths(self.symbol)} as the unknown."
        steps: list[Step] = [
            (
                "Balance of the driven body",
                prose,
                [*self._diagram(), Equations(self.write.equation_lines([balance]))],
            ),
            (
                "Solve",
                f"Move the other {self.effect}s to the side of the inertia.",
                self._part.answer,
            ),
        ]
        if self._momentum is not None:
            prose = "Add the other bodies' equations of motion: the internal forces cancel, so "
            prose += (
                f"{maths(self.symbol)} changes the momentum of the whole. This form is as good."
            )
            line = f"{name_latex(self.symbol)} = {self.write.latex(self._momentum)}"
            steps.append(("Another form", prose, [Equations((line,))]))
        return steps

    def _diagram(self) -> Blocks:
        """The body cut free, in the system in which the force is given and the motion is not."""
        name, system = self.body.name, self.system
        elements = [
            _released(each) if canonical(each.name) == name else each for each in system.elements
        ]
        load = (Force if self.body.moves else Torque)(self.symbol, on=name)
        driven = [each for each in system.driven if each != name]
        try:
            pushed = System(*elements, load, zero=system.zero, held=system.held, driven=driven)
        except InputError:
            return ()
        arrows = pushed.model.arrows[name]
        labels = tuple(
            "" if each.across else to_latex(self.write.size(each.size)) for each in arrows
        )
        caption = f"The {self.effect}s on {naming.briefly(name)} along its motion."
        return (Figure((free_body(pushed, name, labels),), caption),)

    @cached_property
    def _momentum(self) -> Expr | None:
        """The rate of the whole system's momentum, if nothing else outside acts on it."""
        balances = (self.balance, *self.setting.equations.balances)
        if self.system.model.ties or expand(Add(*(each.right for each in balances))) != 0:
            return None
        return Add(*(total(each.inertia) for each in balances))

    def _motion(self, values: Values) -> Response | None:
        """Under the section's own inputs, if it has them and they need no impulse."""
        inputs = list(excitations(self.situation, self.setting))
        own = next((each for each in inputs if each.name == self.balance.coordinate), None)
        if own is None or own.jumps or not all(each.has_value(values) for each in inputs):
            return None
        if self.balance.inertia and own.input.shape != "one_minus_cosine":
            return None
        signals = {each.name: each.signal(values) for each in inputs}
        end = transients.duration(self.setting, values, signals.values())
        return simulate(self.system, values, signals, end)

    def _plot(self, values: Values) -> Iterator[Step]:
        response, setting = self._motion(values), self.setting
        if response is None:
            return
        driven = self.balance.coordinate
        own = next(each for each in excitations(self.situation, setting) if each.name == driven)
        curves = [
            (name_latex(name), name, setting.unit(name)) for name in (*setting.coordinates, driven)
        ]
        force = (name_latex(self.symbol), self._force, "N" if self.body.moves else "N*m")
        stacked = [
            *transients.panels(response, curves),
            *transients.panels(response, [force], height=2.6),
        ]
        plot = transients.plot(stacked, f"The motion and the driving {self.effect} against time.")
        prose = f"Suppose that {own.words(values)}, and that the rest starts still, at zero."
        yield (
            "An example",
            prose,
            [Figure((plot,), f"The motion, and the {self.effect} that it takes.")],
        )

    @property
    def _force(self) -> Expr:
        return self.balance.left - self.balance.right

    def check(self, values: Values) -> Blocks:
        response = self._motion(values)
        if response is None or self._momentum is None:
            return ()
        time, unit = float(response.times[-1]) / 10, "N" if self.body.moves else "N*m"
        own, whole = (
            shown(response.at(each, time), unit) for each in (self._force, self._momentum)
        )
        text = (
            f"At $t = {shown(time, 's')}$ in the example, the balance of "
            f"{naming.briefly(self.body.name)} gives ${name_latex(self.symbol)} = {own}$, and the "
            f"accelerations of all the bodies give ${self.write.latex(self._momentum)} = {whole}$."
        )
        return (Paragraph(text),)

    def pitfall(self) -> Blocks:
        if not self.balance.inertia:
            return ()
        inertia, symbol = to_latex(self.write.members(self.balance.inertia)), maths(self.symbol)
        text = (
            f"It is easy to reverse every sign of {symbol}. Test it with nothing tied to "
            f"{naming.briefly(self.body.name)}: then {symbol} must be $+{inertia}$, not "
            f"$-{inertia}$."
        )
        return (Paragraph(text),)


def _released(body: Element) -> Element:
    return (
        replace(body, driven=False) if isinstance(body, Mass | Node | Disk | Bar | Lever) else body
    )
