"""A lumped mechanical system as the asks see it."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property

from sympy import Add, Expr, Symbol, cos, pi, sin

from dashpot.documents.tree import Equations, Figure, Paragraph
from dashpot.drawing.mechanics.lumped.schematic import schematic
from dashpot.dynamics.analysis import poles
from dashpot.dynamics.equations import equations
from dashpot.dynamics.mistakes import WrongModel
from dashpot.dynamics.model import Balance, Role, Store
from dashpot.mechanics.lumped.mistakes import mistakes
from dashpot.mechanics.lumped.system import System
from dashpot.mechanics.lumped.wording import body_words, span_words
from dashpot.mechanics.quantities import GRAVITY
from dashpot.problems.asks.framework.subject import Step, WrongRest
from dashpot.problems.domains.lumped import names, statement
from dashpot.problems.domains.mechanical import MechanicalSubject
from dashpot.problems.sampling.values import Values
from dashpot.problems.variant import Blocks
from dashpot.problems.writing.bridge import tidy
from dashpot.problems.writing.equations import named_lines
from dashpot.problems.writing.numbers import shown
from dashpot.problems.writing.words import listed, listed_names, maths, plural


class LumpedSubject(MechanicalSubject):
    system: System

    def plain_name(self, element: str) -> str:
        spans = {span.name: span for span in self.system.spans}
        if element in spans:
            return span_words(self.system, spans[element])
        return body_words(self.system, element) if element in self.system.bodies else element

    def store_name(self, store: Store) -> str:
        body = self.system.bodies.get(store.element)
        if store.kind == "weight":
            return f"weight of {self.name(store.element)}"
        if not body:
            return f"{store.kind} {maths(self.system.span(store.element).symbol)}"
        return f"{names.noun(body, self.system)} {maths(store.coefficient)}"

    def meanings(self) -> Mapping[str, str]:
        return names.meanings(self.system)

    def needed_values(self) -> Iterable[str]:
        weighed = statement.has_weight(self.system) and self.system.zero == "relaxed"
        terms = (term for each in (*self.model.balances, *self.model.driven) for term in each.terms)
        weighed = weighed or any(term.size.expr.has(GRAVITY) for term in terms)
        return (name for name in self.model.constants if weighed or name not in self.model.bias)

    def description(self) -> Blocks:
        return (Paragraph(statement.describe(self.system)),)

    def conventions(self, asked: Collection[str]) -> Blocks:
        return (Paragraph(statement.conventions(self.system)),)

    def figure(self, asked: Collection[str]) -> Blocks:
        return (Figure((schematic(self.system),)),)

    def differences(self, described: "LumpedSubject") -> Iterable[str]:
        before = described.system.bodies
        changed = (body for name, body in self.system.bodies.items() if body != before[name])
        return statement.restraints(self.system, changed)

    def approach(self, values: Values) -> str:
        if not self.is_linear:
            laws = [span for span in self.system.spans if span.formula is not None]
            which = listed(f"{span.kind} {maths(span.symbol)}" for span in laws)
            text = f"The bodies are rigid, but {which} {plural(laws, 'is', 'are')} not linear, so "
            return f"{text}the effects of separate forces do not simply add."
        text = "The bodies are rigid and every element is linear, so the model is a set of linear "
        text += "equations with constant coefficients."
        if not (losses := self._symbols(Role.DISSIPATION)):
            return f"{text} Nothing dissipates energy."
        text += f" Energy is lost only in {listed_names(map(str, dict.fromkeys(losses)))}"
        slowest = max((root.real for root in poles(self.model, values)), default=0.0)
        if slowest < 0:
            lasting = shown(float(f"{-1 / slowest:.2g}"), "s")
            text += f"; the slowest free motion decays with a time constant of ${lasting}$"
        return text + "."

    def _symbols(self, role: Role) -> list[Symbol]:
        return [span.symbol for span in self.system.spans if span.law and span.law.role is role]

    def derivation(self, boxed: bool, asked: Collection[str]) -> Iterator[Step]:
        system, model, write, derived = self.system, self.model, self.write, equations(self.model)
        named = [each for each in model.balances if each.coordinate in model.variables]
        result, prose = Equations(write.equation_lines(derived.balances), boxed), self._law(named)
        if not model.constraints:
            yield "Newton's second law", prose, [result]
            return
        if "fbd" not in asked:
            prose = f"Write {'; '.join(names.link_forces(system, system.bodies))}. {prose}"
        yield "Newton's second law", prose, [Equations(write.equation_lines(named))]
        if ideal := [each for each in model.balances if each not in named]:
            prose = "A pulley without inertia needs no net moment, so it passes the tension on."
            yield "Ideal pulleys", prose, [Equations(write.equation_lines(ideal))]
        if tied := derived.eliminated:
            prose = "Nothing stretches or slips in the links, so the coordinates are tied together."
            yield "Constraints", prose, [Equations(named_lines(write.trees(tied)))]
        unknown = plural(derived.multipliers, "unknown force")
        prose = f"Put these into the balances, and solve for the {unknown}." if tied else ""
        forces = Equations(named_lines(write.trees(derived.multipliers)))
        yield unknown.capitalize(), prose, [forces]
        left = listed(self.name(each.element) for each in derived.balances)
        prose = f"Substitute into the balance of {left}, and collect the inertia."
        yield "Eliminate", prose, [result]

    def _law(self, balances: Sequence[Balance]) -> str:
        laws = {
            "N": "mass times acceleration is the sum of the forces along the coordinate",
            "N*m": "inertia times angular acceleration is the sum of the moments",
        }
        used = (law for unit, law in laws.items() if any(each.unit == unit for each in balances))
        prose = f"For each body, {', and '.join(used)}. What acts in the positive direction is "
        prose += "added, and what acts against it is subtracted."
        if any(not each.storage for each in balances):
            prose += " Where there is no inertia, the sum is zero."
        if self.system.zero == "equilibrium" and statement.has_weight(self.system):
            prose += (
                " Measured from equilibrium, the weights cancel the static forces of the springs."
            )
        return prose

    @cached_property
    def mistakes(self) -> tuple[WrongModel, ...]:
        return mistakes(self.system)

    def rest_mistakes(self, rest: Mapping[str, Expr], off: Collection[str]) -> Iterator[WrongRest]:
        for each in super().rest_mistakes(rest, off):
            yield each._replace(say="The displacement has the wrong sign.")
        straight = not any(body.turns for body in self.system.bodies.values())
        if straight and self.is_linear and not self.model.constraints:
            yield from self._of_springs(rest, off)
        for angle in map(Symbol, self.model.angles):
            in_degrees = {of(angle): of(180 * angle / pi) for of in (sin, cos)}
            wrong = {name: each.xreplace(in_degrees) for name, each in rest.items()}
            say = f"The number of degrees in {angle} was taken as radians."
            yield WrongRest(f"degrees:{angle}", say, "Check the unit of the angle.", wrong)

    def _of_springs(self, rest: Mapping[str, Expr], off: Collection[str]) -> Iterator[WrongRest]:
        """The mistakes of using a formula for one spring, or for springs in parallel or series."""
        loads = {
            balance.coordinate: Add(*(
                term.expr
                for term in balance.terms
                if not term.size.argument and str(term.size.coefficient) not in off
            ))
            for balance in self.model.balances
        }  # fmt: skip
        whole, springs = Add(*loads.values()), self._symbols(Role.RESTORING)
        if whole == 0 or len(springs) < 2:
            return
        ways = [
            (f"one-spring:{spring}", 1 / spring,
             f"a load over {spring}: that is the stretch of one spring that carries just that load")
            for spring in dict.fromkeys(springs)
        ]  # fmt: skip
        ways += [
            ("parallel", 1 / Add(*springs), "the load over the sum of all the stiffnesses: that "
             "needs springs in parallel, which all stretch by the same amount"),
            ("series", Add(*(1 / spring for spring in springs)), "the sum of the stretches of "
             "springs in series: that needs every spring to carry the whole load"),
        ]  # fmt: skip
        for id, compliance, fault in ways:
            for name in rest:
                say = f"At rest, {name} is not {fault}. Balance the forces on every body."
                wrong = {name: tidy((loads[name] or whole) * compliance)}
                hint = "Ask what force each spring carries at rest."
                yield WrongRest(f"{id}:{name}", say, hint, wrong)
