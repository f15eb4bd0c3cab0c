"""A system: the author's elements, and the geometry and the model that follow from them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from sympy import Expr, S

from dashpot.dynamics.algebra import Field, solve
from dashpot.dynamics.equations import in_kept, skeleton, with_rates
from dashpot.dynamics.equilibrium import can_rest
from dashpot.dynamics.model import ARGUMENT, Balance, Members, Model, Quantity, Role, total
from dashpot.dynamics.states import check_determined
from dashpot.dynamics.symbols import base_name, canonical
from dashpot.errors import InputError, suggest
from dashpot.mechanics.bodies import GROUND, Bodies, find_body
from dashpot.mechanics.directions import read_direction
from dashpot.mechanics.elements import Connector, Element, Load, Swinging
from dashpot.mechanics.listing import check_listing, frozen
from dashpot.mechanics.lumped import forces, symbols
from dashpot.mechanics.lumped.body_reading import read_bodies
from dashpot.mechanics.lumped.orientation import oriented
from dashpot.mechanics.lumped.spans import Applied, Span, read_load, read_span
from dashpot.mechanics.quantities import FAULTS, GRAVITY, by_name, check_distinct

MOST_BODIES = 20
ZEROS = ("relaxed", "equilibrium")


@dataclass(frozen=True, init=False)
class System:
    """A lumped system of bodies, connectors and loads. A senseless one raises InputError.

    `zero` says where the coordinates are zero: with every spring "relaxed", or at "equilibrium".
    `keep` names the coordinates to keep where links tie several together.
    """

    elements: tuple[Element, ...]
    zero: str
    keep: tuple[str, ...]
    held: tuple[str, ...]
    driven: tuple[str, ...]

    def __init__(
        self,
        *elements: Element,
        zero: str = "relaxed",
        keep: Iterable[str] = (),
        held: Iterable[str] = (),
        driven: Iterable[str] = (),
    ) -> None:
        names = {"keep": keep, "held": held, "driven": driven}
        vars(self).update({key: tuple(map(canonical, each)) for key, each in names.items()})
        vars(self).update(elements=tuple(map(frozen, elements)), zero=zero)
        if zero not in ZEROS:
            raise InputError("zero", f"{zero!r} is not a place for zero", suggest(str(zero), ZEROS))
        for element in elements:
            if isinstance(element, Swinging):
                cause = f"a {element.kind} swings through large angles"
                raise InputError(f"system.{element.name}", cause, "Put it in a Linkage.")
        check_listing(self.elements, MOST_BODIES)
        variables = symbols.variables(self.bodies, self.spans, self.loads)
        check_distinct(self.parameters, variables, {load.name for load in self.loads})
        self._check_tied()
        if not self.model.balances:
            raise InputError("system", "every body is held or driven", "Leave one body free.")
        check_determined(skeleton(self.model))
        if zero == "equilibrium":
            self._check_equilibrium()

    def hold(self, names: Iterable[str]) -> "System":
        """The same system with these bodies fixed at zero."""
        held = self._named(names, "hold")
        driven = [name for name in self.driven if name not in held]
        return self._changed(self.elements, self.zero, (*self.held, *held), driven)

    def drive(self, names: Iterable[str]) -> "System":
        """The same system with the motion of these bodies given, as inputs."""
        driven = self._named(names, "drive")
        held = [name for name in self.held if name not in driven]
        return self._changed(self.elements, self.zero, held, (*self.driven, *driven))

    def without(self, names: Iterable[str]) -> "System":
        """The same system less the connectors and loads that have these names or symbols."""
        gone = set(map(canonical, names))
        loads = {load.name for load in self.loads if str(load.symbol) in gone}
        left = [each for each in self.elements if canonical(each.name) not in gone | loads]
        return self._changed(left, self.zero, self.held, self.driven)

    def with_zero(self, zero: str) -> "System":
        return self._changed(self.elements, zero, self.held, self.driven)

    @cached_property
    def bodies(self) -> Bodies:
        bodies = read_bodies(self.elements)
        for name in self.held:
            bodies[name] = replace(find_body(name, bodies, "hold"), status="held")
        for name in self.driven:
            bodies[name] = replace(find_body(name, bodies, "drive"), status="driven")
        return bodies

    @cached_property
    def spans(self) -> tuple[Span, ...]:
        connectors = [each for each in self.elements if isinstance(each, Connector)]
        stated = {
            canonical(each.name): read_direction(along, f"system.{each.name}.along")
            for each in connectors
            if (along := getattr(each, "along", None))
        }
        spans = [read_span(each, self.bodies) for each in connectors]
        return tuple(oriented(spans, stated, self.bodies))

    @cached_property
    def loads(self) -> tuple[Applied, ...]:
        loads = (each for each in self.elements if isinstance(each, Load))
        return tuple(read_load(each, self.bodies) for each in loads)

    @cached_property
    def parameters(self) -> Mapping[str, Quantity]:
        """The constants, by name."""
        return by_name(symbols.constants(self.bodies, self.spans, self.loads))

    @cached_property
    def variables(self) -> Mapping[str, Quantity]:
        """The coordinates, the loads, and the forces in links."""
        return by_name(symbols.variables(self.bodies, self.spans, self.loads))

    @cached_property
    def arrows(self) -> Mapping[str, tuple[forces.Arrow, ...]]:
        """The arrows of each body's free-body diagram."""
        return self._arrows(weights=self.zero == "relaxed")

    @cached_property
    def model(self) -> Model:
        return self._model(self.arrows)

    @cached_property
    def weighed_model(self) -> Model:
        """The model with the weights in it, even if the coordinates are zero at equilibrium."""
        return self._model(self._arrows(weights=True))

    def span(self, name: str) -> Span:
        return next(span for span in self.spans if span.name == canonical(name))

    def stretch(self, name: str) -> Expr:
        """How far the connector of this name is stretched, as the figure shows it."""
        return total(self._named_stretch(self.span(name), 0))

    @cached_property
    def _constraints(self) -> dict[str, Members]:
        links = (span for span in self.spans if span.order is None)
        stretches = {span.symbol.name: forces.stretch(span, self.bodies) for span in links}
        return {name: members for name, members in stretches.items() if members}

    @cached_property
    def _hidden(self) -> tuple[str, ...]:
        turning = (body for body in self.bodies.values() if body.status != "held")
        return tuple(body.turns for body in turning if body.hidden_angle)

    def _named_stretch(self, span: Span, order: int) -> Members:
        """A span's stretch in named coordinates: an ideal pulley's angle is eliminated."""
        members = forces.stretch(span, self.bodies, order)
        if span.order is None or not self._hidden:
            return members
        slopes = [name for name, each in self.parameters.items() if each.noun == "angle"]
        field = Field.over(self.parameters, slopes)
        rows = (field.form(total(each)) for each in self._constraints.values())
        angles, _ = solve(rows, self._hidden)
        return in_kept(members, with_rates(angles, order), field)

    def _arrows(self, weights: bool) -> dict[str, tuple[forces.Arrow, ...]]:
        taken = {*self.parameters, *self.variables}
        stretches = {span: self._named_stretch(span, span.order or 0) for span in self.spans}
        return forces.free_bodies(self.bodies, stretches, self.loads, weights, taken)

    def _model(self, arrows: Mapping[str, Sequence[forces.Arrow]]) -> Model:
        moving = [body for body in self.bodies.values() if body.status != "held"]
        every = [each for body in moving for each in forces.balances(body, arrows[body.name])]
        given = [body.driven_coordinate for body in moving if body.status == "driven"]
        free = tuple(each for each in every if each.coordinate not in given)
        constraints, hidden = self._constraints, self._hidden
        felt = {
            base_name(str(symbol))
            for expr in (*(each.right for each in free), *map(total, constraints.values()))
            for symbol in expr.free_symbols
        }
        inputs = dict.fromkeys([*(str(load.symbol) for load in self.loads), *given])
        still = (body for body in self.bodies.values() if body.status == "held")
        held = (name for body in still for name in body.coordinates)
        return Model(
            constants=self.parameters,
            variables=self.variables,
            inputs=tuple(name for name in inputs if name in felt),
            balances=free,
            stores=forces.stores(free, self.spans),
            constraints=constraints,
            bias=(GRAVITY.name,),
            limits=(self._cables() if self.zero == "relaxed" else {}) | self._contacts(arrows),
            preferred=self._preferred(free, hidden),
            driven=tuple(each for each in every if each.coordinate in given),
            held=tuple(name for name in held if name in self.variables),
            faults=FAULTS,
        )

    def _cables(self) -> dict[str, Expr]:
        """The model's limits: each cable's tension or stretch, which must not become negative."""
        pulls = {
            span.name: self.stretch(span.name) if span.law else span.symbol
            for span in self.spans
            if span.kind == "rope" or (span.over and span.law and span.law.role is Role.RESTORING)
        }
        return {f"the cable of {name} goes slack": pull for name, pull in pulls.items() if pull}

    def _contacts(self, arrows: Mapping[str, Sequence[forces.Arrow]]) -> dict[str, Expr]:
        """Further limits: each normal force that gives dry friction, and that a load may lift."""
        normals = {
            span.second.body: arrow.size.coefficient / span.symbol
            for span in self.spans
            if span.needs_normal
            for arrow in arrows[span.second.body]
            if arrow.element == span.name
        }
        loads = {load.symbol for load in self.loads}
        return {f"{name} lifts off": at for name, at in normals.items() if at.free_symbols & loads}

    def _check_equilibrium(self) -> None:
        """Refuses to measure from an equilibrium that is not there, or that changes a law."""
        model = self.weighed_model
        terms = [term for balance in model.balances for term in balance.terms]
        weighed = any(term.role is Role.BIAS for term in terms)
        for span in self.spans:
            if span.formula is None:
                continue
            loaded = weighed or span.formula.xreplace({ARGUMENT: S.Zero}) != 0
            if loaded and span.is_dry:
                cause = f"with the dry friction {span.name}, there is no one equilibrium"
                raise InputError("zero", cause, 'Use zero = "relaxed".')
            if loaded and span.order == 0:
                why = "depends on how far it is already stretched"
                cause = f"the stiffness of {span.name} {why}, so its static force does not cancel"
                raise InputError("zero", cause, 'Use zero = "relaxed".')
        if not can_rest(skeleton(model)):
            cause = "the system has no equilibrium to measure from: no spring carries its weight"
            raise InputError("zero", cause, 'Use zero = "relaxed", or add a spring to the ground.')

    def _preferred(self, free: Sequence[Balance], hidden: Sequence[str]) -> tuple[str, ...]:
        coordinates = [name for body in self.bodies.values() for name in body.coordinates]
        for name in self.keep:
            if name not in coordinates:
                cure = suggest(name, [each for each in coordinates if each not in hidden])
                raise InputError("keep", f"there is no coordinate named {name!r}", cure)
        ranked = sorted(
            free,
            key=lambda each: (
                each.coordinate not in self.keep, each.coordinate in hidden, not each.storage
            ),
        )  # fmt: skip
        return tuple(each.coordinate for each in ranked)

    def _named(self, names: Iterable[str], place: str) -> list[str]:
        return [find_body(name, self.bodies, place).name for name in names]

    def _changed(
        self, elements: Sequence[Element], zero: str, held: Sequence[str], driven: Sequence[str]
    ) -> "System":
        return System(*elements, zero=zero, keep=self.keep, held=held, driven=driven)

    def _check_tied(self) -> None:
        tied = {port.body for span in self.spans for port in span.ports}
        for name, body in self.bodies.items():
            acted_on = any(load.port.body == name for load in self.loads)
            falls = body.along is not None and body.along.vector[1] * body.mass != 0
            if name not in tied and not (len(self.bodies) == 1 and (acted_on or falls)):
                raise InputError(
                    f"system.{name}",
                    f"{name} is tied to nothing",
                    f'Add a spring, a damper or a link with ends = ["{GROUND}", "{name}"], '
                    "or remove it.",
                )


def normal_forces(system: System) -> dict[str, Expr]:
    """The normal force under each body that lies on a surface, by its name."""
    return forces.normal_sizes(system.bodies, system.arrows)
