"""The transform of one output, from the initial values and all the inputs."""

from collections.abc import Callable, Mapping
from functools import cached_property, lru_cache
from typing import Any

from sympy import Expr

from dashpot.dynamics.algebra import ONE, Ratio
from dashpot.dynamics.model import Model
from dashpot.dynamics.numeric.laplace import Transform, gains, superposed
from dashpot.dynamics.numeric.laplace_formulas import over, product
from dashpot.dynamics.numeric.rational import RationalFunction, S
from dashpot.dynamics.states import free_variables, full_states, state_space
from dashpot.dynamics.transfer import in_numbers
from dashpot.grader.follow_through.transforms import transform_of
from dashpot.notation import tree
from dashpot.notation.tree import LAPLACE, Tree
from dashpot.notation.values.placeholders import exact_number
from dashpot.problems.asks.framework.ask import Ask
from dashpot.problems.asks.timed.inputs import Excitation, excitations
from dashpot.problems.asks.timed.start import Start
from dashpot.problems.asks.transfer_function import transform_latex
from dashpot.problems.asks.transforms.sources import Drive, Sources
from dashpot.problems.formulas.measures import read_measure
from dashpot.problems.sampling.values import Values, per_draw
from dashpot.problems.writing.words import listed, name_latex


class Output:
    """The parts of a section that ask about the same output, from the same start, share one.

    Heat balances hold only differences of temperature, so they are solved from the zero of the
    file's own scale.
    """

    def __init__(self, ask: Ask) -> None:
        self.view, self.model, self.write = ask.view, ask.model, ask.write
        view, model = self.view, self.model
        written = ask.options.output or view.watched[-1]
        self.effect: Expr = view.read_sum(written, f"{ask.place}.output")
        self.inputs = excitations(ask)
        self.initial = Start(ask, view.states, ask.options.start)
        acts = ONE in view.felt or any(each.waveform.shape != "none" for each in self.inputs)
        free = [name for name in view.states if not self._has_scale(name)]
        if free and not (acts or self.initial.given):
            self.initial.add(str(self.effect) if str(self.effect) in free else free[0], 1.0)
        scales = (each.scale for each in model.variables.values() if each.scale)
        self.scale = read_measure("" if view.tangent else next(scales, ""), "")
        form = model.field.form(self.effect)
        warm = (form[name] for name in form if self._has_scale(name) and "'" not in name)
        weight = sum(warm, model.field.zero)
        self.is_temperature = bool(self.scale.text) and weight == model.field.one
        is_named = self.effect.is_Symbol and "'" not in self.effect.name
        self.name: str = self.effect.name if is_named else view.unused("y", "z", "w")
        self.label = transform_latex(self.name)
        # A draw is tested and then used by several parts, but solved only once.
        self._gains = lru_cache(maxsize=16)(self._gains_in_numbers)
        self.transform = per_draw(lambda values: self.of(self.sources(values), values))

    def _has_scale(self, name: str) -> bool:
        variable = self.model.variables.get(name.partition(" ")[0].rstrip("'"))
        return bool(variable and variable.scale)

    def degree(self, name: str) -> float:
        """The size in SI of the unit in which a source is given."""
        return self.scale.factor if self._has_scale(name) else 1.0

    @property
    def factor(self) -> Tree:
        """What turns the output from SI to its own unit."""
        return exact_number(1 / self.scale.factor if self.is_temperature else 1.0)

    def start(self, values: Values) -> dict[str, float]:
        found = dict.fromkeys(self.view.states, 0.0) | self.initial.state(values)
        for name in filter(self._has_scale, found):
            value = self.scale.from_si(found[name])
            if tangent := self.view.tangent:  # its deviation is meant
                steady = tangent.motion.point(values).values[name]
                value = found[name] - steady if name in self.initial.given else 0.0
            found[name] = round(value, 9)
        return found

    def sources(self, values: Values, in_symbols: bool = False) -> Sources:
        """In symbols, each value that the author has named keeps its name."""
        start = {name: exact_number(at) for name, at in self.start(values).items()}
        for name, at in self.initial.given.items() if in_symbols else ():
            is_deviation = self.view.tangent and self._has_scale(name)
            if isinstance(at, str) and name in start and not is_deviation:
                start[name] = tree.Symbol(at)
        drives = {each.name: self._drive(each, values, in_symbols) for each in self.inputs}
        return Sources(start, drives, over(tree.number(int(ONE in self.view.felt)), LAPLACE))

    def _drive(self, each: Excitation, values: Values, in_symbols: bool) -> Drive:
        signal, written, named = each.signal(values), each.waveform, each.names * in_symbols

        def value(name: str | float, number: float) -> Tree:
            return tree.Symbol(str(name)) if name in named else exact_number(number)

        has_level = each.quantity.ambient and not self.view.tangent
        level = exact_number(round(self.scale.from_si(signal.level), 9) if has_level else 0.0)
        amplitude = value(written.amplitude, signal.amplitude / self.degree(each.name))
        frequency = value(written.frequency, signal.frequency)
        square = None if written.frequency in named else exact_number(signal.frequency**2)
        return Drive(signal.shape, amplitude, signal.times, frequency, level, square)

    def in_si(self, sources: Mapping[str, Tree]) -> dict[str, Tree]:
        return {n: product(exact_number(self.degree(n)), at) for n, at in sources.items()}

    def _gains_of(self, model: Model, convert: Callable[[Ratio], Any], s: Any) -> Any:
        space, states = state_space(model, full_states(model)), free_variables(model)
        called = dict(zip(space.slots, states, strict=True))
        forms = (*space.rates, space.output_form(self.effect))
        *rows, wanted = ({called.get(n, n): convert(form[n]) for n in form} for form in forms)
        return gains(dict(zip(states, rows, strict=True)), wanted, s)

    @cached_property
    def gains_in_symbols(self) -> dict[str, Ratio]:
        return dict(self._gains_of(self.model, lambda each: each, self.model.field.laplace))

    def _gains_in_numbers(self, model: Model, items: Any) -> dict[str, RationalFunction]:
        values = dict(items)
        return dict(self._gains_of(model, lambda each: in_numbers(each, model.field, values), S))

    def gains(self, values: Values, model: Model | None = None) -> dict[str, RationalFunction]:
        """In SI."""
        return self._gains(model or self.model, tuple(values.items()))

    def of(self, sources: Sources, values: Values, model: Model | None = None) -> Transform:
        """The transform for any sources in numbers, of the model or of a wrong one."""
        return self.response({**sources.start, **sources.forcing}, values, model)

    def response(
        self, sources: Mapping[str, Tree], values: Values, model: Model | None = None
    ) -> Transform:
        scaled = {n: product(self.factor, at) for n, at in self.in_si(sources).items()}
        acting = {name: transform_of(at, {}) for name, at in scaled.items() if at != tree.ZERO}
        return superposed(self.gains(values, model), acting)

    def start_in_words(self, values: Values) -> str:
        """A sentence that gives the initial values."""
        found, stated = self.start(values), []
        temperatures = {name: at for name, at in found.items() if self._has_scale(name)}
        for name, at in {**temperatures, **self.initial.given}.items():
            if self._has_scale(name) and (self.view.tangent or name not in self.initial.given):
                at = self.scale.scale.to_si(found[name])
            unit = self.model.unit(name) if self.view.tangent else self.model.scale(name)
            value = name_latex(at) if isinstance(at, str) else read_measure(unit, "").given(at)
            stated.append(f"${name_latex(name)} = {value}$")
        if not stated:
            return "All initial values are zero." * bool(found)
        others = ", and all other initial values are zero" * (len(stated) < len(found))
        return f"Just before $t = 0$, {listed(stated)}{others}."
