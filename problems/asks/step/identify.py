"""`identify`: the hidden constants of a system, from its step response or its Bode plot."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from math import pi, sqrt
from typing import Literal

import numpy as np
from pydantic import Field

from dashpot.documents.tree import Figure, Paragraph, Table
from dashpot.drawing.plots import Plot, Rule
from dashpot.drawing.plots.bode import bode_plot
from dashpot.dynamics.model import Model
from dashpot.dynamics.numeric.identification import Family, fitted
from dashpot.dynamics.numeric.step import StepResponse
from dashpot.dynamics.symbols import respelt
from dashpot.dynamics.transfer import transfer_ratio
from dashpot.errors import InputError, suggest
from dashpot.grader.follow_through.follows import Follows, Measure, unchecked
from dashpot.problems.asks.framework import readings
from dashpot.problems.asks.framework.ask import Ask, typing_guide
from dashpot.problems.asks.framework.channel import StartOptions
from dashpot.problems.asks.framework.mistakes import MOST_COORDINATES, solved
from dashpot.problems.asks.framework.readings import Reading, WrongNumbers
from dashpot.problems.asks.framework.subject import Step
from dashpot.problems.asks.framework.vocabulary import Lesson
from dashpot.problems.asks.step import accuracy, features
from dashpot.problems.asks.step.accuracy import TOLERANCE, Plan
from dashpot.problems.asks.step.features import FINAL, Method, Ringing
from dashpot.problems.asks.step.identify_key import Matching, reading_steps
from dashpot.problems.asks.step.response import StepMeasures
from dashpot.problems.asks.step.stepped import Stepped
from dashpot.problems.files.description import Words
from dashpot.problems.sampling.values import Values, per_draw
from dashpot.problems.variant import Blocks, Part, named_entry
from dashpot.problems.writing.numbers import shown
from dashpot.problems.writing.words import listed, maths, name_latex

MOST_HIDDEN = 5
WIDEST = 0.3  # tolerance; a value that is less certain than this has not been identified
MOST_WRONG_MODELS = 8
FEWER = "Hide fewer values or others, or choose another `output` or `plot`."


class IdentifyOptions(StartOptions):
    hide: Words = Field((), description="The constants that are not given, but asked for.")
    plot: Literal["step", "bode"] = Field("step", description="The response that is printed.")


class Identify(Stepped):
    Options = IdentifyOptions
    find = "the unknown values, from a measured response"
    lesson = Lesson(
        topic="identifying a model",
        approach="Read the numbers of a standard form off the plot, and match them with the "
        "coefficients of the model.",
        relation=r"G_{\text{model}}(s) = G_{\text{measured}}(s)",
        why="Damping and losses are hard to predict but easy to measure. A response fixes the "
        "coefficients of the transfer function, and each of those gives one equation.",
        pitfall="A coefficient may be the sum of several elements' effects. Take it from the model "
        "of the whole system.",
    )

    def derive(self) -> None:
        super().derive()
        constants = self.subject.model.constants
        self.hides = tuple(dict.fromkeys(respelt(name, constants) for name in self.options.hide))
        if not 0 < len(self.hides) <= MOST_HIDDEN:
            cure = f'Name from 1 to {MOST_HIDDEN} constants of the system: hide = ["k", "b"].'
            raise self.refuse(f"{len(self.hides) or 'no'} values are hidden", cure, "hide")
        for name in (name for name in self.hides if name not in constants):
            cause = f"{name!r} is not a constant of the system"
            raise self.refuse(cause, suggest(name, constants) if constants else FEWER, "hide")
        if not self.view.tangent:  # otherwise the slopes need an operating point, and so a draw
            self._check_rank({name: sqrt(n + 0.3) / 2 for n, name in enumerate(constants)})
        self._plan = per_draw(self._planned)

    def _check_rank(self, values: Values) -> None:
        if idle := accuracy.undetermined(self.family(values), self.truth(values)):
            cause = f"the response depends on {listed(idle)} only in combination"
            raise self.refuse(
                cause if idle[1:] else f"{idle[0]} has no effect on the response", FEWER, "hide"
            )

    def truth(self, values: Values) -> dict[str, float]:
        return {name: values[name] for name in self.hides}

    def family(self, values: Values, model: Model | None = None) -> Family:
        return lambda own: self.transfer_of(model or self.model, self._completed({**values, **own}))

    def _completed(self, values: Values) -> Values:
        try:
            return self.view.completed(values)
        except InputError as error:
            raise ValueError(error.cause) from None

    def unit(self, name: str) -> str:
        measure = self.situation.measures.get(name)
        is_own = measure and self.subject.model.constants[name].any_unit
        return measure.in_si.text if measure and is_own else self.model.unit(name)

    def _planned(self, values: Values) -> Plan | None:
        transfer, truth = self.transfer(values), self.truth(values)
        if not (transfer and all(truth.values())):
            return None
        methods = features.step_methods(transfer, self.size(values), len(truth))
        if self.options.plot == "bode":
            methods = features.bode_methods(transfer, len(truth))
        plan = accuracy.planned(self.family(values), truth, methods)
        return plan if plan and max(plan.tolerances) <= WIDEST else None

    def plan(self, values: Values) -> Plan:
        if plan := self._plan(values):
            return plan
        cause = f"with these values, the plot does not determine {listed(self.hides)}"
        raise self.refuse(cause, FEWER, "hide")

    def unfair(self, values: Values) -> Iterator[str]:
        plan = self._plan(values)
        if not plan or max(plan.tolerances) > TOLERANCE:
            yield "the plot does not give the hidden values within 5%"
        if not plan:
            yield "the plot does not determine the hidden values"

    def gives_away(self, other: Ask, values: Values) -> list[str]:
        """The answers of another part that the plot prints as numbers."""
        if not isinstance(other, StepMeasures) or self.options.plot != "step":
            return []
        mine, its = ((x.situation, x.cause, x.effect) for x in (self, other))
        if mine != its or not (plan := self.plan(values)).is_labelled:
            return []
        time = {Ringing: "peak_time", features.Lag: "time_constant"}.get(type(plan.method))
        return [name for name in other.names(other.step(values)) if name in ("final", time)]

    @cached_property
    def matching(self) -> Matching:
        return Matching(self, {name: self.unit(name) for name in self.hides})

    def pose(self, values: Values) -> Part:
        plan = self.plan(values)
        found = [
            Reading(
                name, name_latex(name), values[name], Measure("value", self.unit(name)), 0, rtol
            )
            for name, rtol in zip(self.hides, plan.tolerances, strict=True)
        ]

        def is_distinct(wrong: WrongNumbers) -> bool:
            gaps = (np.divide(wrong.wrong[x.name], x.value) - 1 for x in found)
            return any(abs(gap) > x.rtol + 0.01 for gap, x in zip(gaps, found, strict=True))

        mistakes = filter(is_distinct, self._mistakes(plan, values))
        key = readings.readings_key(self, found, mistakes, self._follows(plan, values))
        how = f"Each with its name{' and unit' * any(x.measure.unit for x in found)}:"
        entry = named_entry(self.hides, typing_guide(how, ", ".join(self.hides)))
        lines = readings.reading_lines(found[n : n + 3] for n in range(0, len(found), 3))
        return self.new_part(self._prompt(plan, values), key, lines, entry, 1 + len(found), 4)

    def _follows(self, plan: Plan, values: Values) -> Follows:
        if self.view.tangent:  # its slopes depend on what is hidden
            return unchecked(self.sources)
        settings = {
            "features": plan.method.features,
            "targets": plan.method.worked(plan.method.read).tolist(),
            "routes": plan.routes,
            "units": {name: self.unit(name) for name in self.hides},
            "known": self.view.constants(values),
            "transfer": self._formula,
        }
        return self.follows_poles_too("identify", values, settings)

    @cached_property
    def _formula(self) -> str:
        return self.write.text(transfer_ratio(self.model, self.effect, self.cause))

    def _prompt(self, plan: Plan, values: Values) -> Blocks:
        meanings, method = self.subject.meanings(), plan.method
        nouns = (f"the {meanings.get(n)} " * (n in meanings) + maths(n) for n in self.hides)
        text = (
            f"Find {listed(nouns)}, to within {100 * min(plan.tolerances):.0f}\\%, from the plot."
        )
        if self.options.plot == "bode":
            about = f"This is the measured Bode plot {self.channel}"
            about += ", with the gain in SI units." if self.effect_unit else "."
        else:
            about = f"{self.experiment(values)} The plot shows the measured ${self.output}$"
            about += ", with its final value dotted." if FINAL in method.read else "."
        table: Blocks = ()
        if type(method) is Method:
            about += " The table gives the marked points. A computer may help to fit the model."
            table = (self._table(method),)
        about += self._choice(plan, values)
        figure = Figure((self.figure(plan, plan.is_labelled),))
        return Paragraph(text), Paragraph(about), figure, *table

    def _choice(self, plan: Plan, values: Values) -> str:
        """Which values are meant, if others give the same plot."""
        if self.matching.order(plan) is not None:
            return ""
        truth = self.truth(values)
        if not (others := accuracy.rivals(self.family(values), truth, plan)):
            return ""
        for name in truth:
            for word, sign in (("smallest", 1), ("largest", -1)):
                if all(sign * (at[name] - truth[name]) > 0.01 * abs(truth[name]) for at in others):
                    return f" Several sets of values fit: give that with the {word} {maths(name)}."
        raise self.refuse(f"several sets of {listed(self.hides)} give the same plot", FEWER, "hide")

    def _table(self, method: Method) -> Table:
        if self.options.plot == "bode":
            header = ("$\\omega$", "Gain")
            rows = ((shown(x.x, "rad/s"), f"{x.y:.2f}\\,\\mathrm{{dB}}") for x in method.marks)
        else:
            header = ("$t$", f"${self.output}$")
            rows = ((self.time(x.x), shown(x.y, self.effect_unit)) for x in method.marks)
        return Table(header, tuple((f"${at}$", f"${value}$") for at, value in rows), align="rr")

    def figure(self, plan: Plan, labelled: bool, readable: bool = True) -> Plot:
        method = plan.method
        marks = method.marks if labelled else ()
        if self.options.plot == "bode":
            plot = bode_plot(method.transfer, readable=readable)
            return replace(plot, panels=(replace(plot.panels[0], marks=marks), *plot.panels[1:]))
        levels = [Rule(method.read[FINAL], "{y}" * labelled)] if FINAL in method.read else []
        step, end = StepResponse(method.transfer), features.step_end(method.transfer)
        return self.step_plot(step, method.size, end, marks, levels, readable)

    def _mistakes(self, plan: Plan, values: Values) -> Iterator[WrongNumbers]:
        method, truth = plan.method, self.truth(values)
        route = [method.features[n] for n in plan.routes[0]]
        targets = method.worked(method.read)[plan.routes[0]]
        for id, say, factors in self._misreadings(method):
            wrong = targets * [factors.get(feature[0], 1) for feature in route]
            with suppress(ValueError, ArithmeticError):
                found = fitted(self.family(values), truth, route, wrong)
                yield WrongNumbers(id, say, "Check what you read off the plot.", found)
        is_quick = len(self.coordinates) <= MOST_COORDINATES and not self.view.tangent
        models = [each for each in self.view.mistakes if each.in_numbers] if is_quick else []
        for each, found in solved(
            models[:MOST_WRONG_MODELS] if type(method) is not Method else (),
            lambda model: fitted(self.family(values, model), truth, route, targets),
        ):
            yield WrongNumbers(each.id, each.say, each.hint, found)

    def _misreadings(self, method: Method) -> Iterator[tuple[str, str, dict[str, float]]]:
        """Each with the factors by which it changes the features."""
        kinds = (feature[0] for feature in method.features)
        right = dict(zip(kinds, method.worked(method.read), strict=True))
        if method.size != 1:
            say = "This takes the step to be 1. The gain is the final value over the step's size."
            yield "unit-step", say, dict.fromkeys(("gain", "jump", "step"), method.size)
        if isinstance(method, Ringing):
            say = "The peak time gives the damped frequency, omega_n sqrt(1 - zeta^2), not omega_n."
            root = sqrt(1 - right["damping"] ** 2)
            yield "undamped", say, {"frequency": root, "decay": root}
            say = "From one turning point to the next is half a period, not a whole one."
            yield "whole-period", say, {"frequency": 2, "decay": 2}
        if "decay" in right:
            say = "The 2 is missing: the factor of s in the standard form is 2 zeta omega_n."
            yield "no-two", say, {"decay": 0.5}
        if isinstance(method, features.Corner):
            say = "A level in decibels is 20 log of the gain, not 10 log."
            yield "ten-log", say, {"gain": method.read["M_0"]}
            say = "The frequencies of the plot are in rad/s, not in Hz."
            yield "hertz", say, {"frequency": 2 * pi, "decay": 2 * pi, "time_constant": 0.5 / pi}
        if isinstance(method, features.Corner) and "time_constant" in right:
            say = "The corner frequency is 1/tau, not tau."
            yield "corner-for-time", say, {"time_constant": right["time_constant"] ** -2}

    def steps(self, values: Values, answer: Blocks) -> Iterator[Step]:
        plan = self.plan(values)
        marked = [] if plan.is_labelled else [Figure((self.figure(plan, True, False),))]
        yield from reading_steps(self, plan, marked)
        yield from self.matching.steps(plan, values)
        yield (
            "Result",
            f"A plot is read only so well, and so answers within {_band(plan)} count.",
            answer,
        )


def _band(plan: Plan) -> str:
    return listed(dict.fromkeys(f"{100 * each:.0f}\\%" for each in plan.tolerances))
