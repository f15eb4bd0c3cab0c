"""Turns what was derived into the steps, mistakes and parts of a formula problem."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from dashpot.grader.key import Names
from dashpot.problems import variant
from dashpot.problems.files.description import FormulaProblem, Mistake, Part, Step, WrongAnswer
from dashpot.problems.formulas.formula_problem import PreparedFormulas, prepare_formulas
from dashpot.problems.library.variable_mass.spatial import data, wording
from dashpot.problems.library.variable_mass.spatial.aircraft import (
    RATES,
    Aircraft,
    Formulas,
    trimmed,
)
from dashpot.problems.library.variable_mass.spatial.mistakes import Edited, of_aircraft, of_rocket
from dashpot.problems.library.variable_mass.spatial.options import Layout
from dashpot.problems.library.variable_mass.spatial.rocket import Rocket, ringed
from dashpot.problems.writing.bridge import to_text
from dashpot.problems.writing.words import listed_names


@dataclass(frozen=True)
class Derivation:
    aircraft: Aircraft
    rocket: Rocket

    @classmethod
    def of(cls, layout: Layout) -> "Derivation":
        return cls(trimmed(layout), Rocket(ringed(), ringed()))

    @cached_property
    def _results(self) -> dict[str, Formulas]:
        """By the method that derives them, which for the aircraft is the part's name."""
        results = {part: getattr(self.aircraft, part)() for part in wording.OF_AIRCRAFT}
        return results | {"exponents": self.rocket.exponents()}

    @cached_property
    def _edited(self) -> list[Edited]:
        return [*of_aircraft(self.aircraft), *of_rocket(self.rocket)]

    @cached_property
    def _words(self) -> dict[str, wording.Wording]:
        return wording.of_aircraft(self.aircraft)

    def steps(self) -> dict[str, Step]:
        steps = {}
        for part, (unit, title, _, why) in self._words.items():
            for index, (name, formula) in enumerate(self._results[part].items()):
                opening = {} if index else {"title": title, "why": why}
                steps[name] = Step(formula=to_text(formula, RATES), unit=unit, **opening)
        for power, start, end, (unit, title, _, why) in wording.BURNOUT.values():
            formula = to_text(self._results["exponents"][power])
            steps[power] = Step(formula=formula, title=title, why=why)
            why = f"So the rate is proportional to $M^{{{power}}}$."
            formula = f"{start}*(M_f/M_0)^{power}"
            steps[end] = Step(formula=formula, unit=unit, title="Integrate", why=why)
        return steps

    def mistakes(self) -> dict[str, Mistake]:
        """Those that change a step, for these ports."""
        mistakes = {}
        for id, vehicle, parts, say, hint in self._edited:
            formulas = {
                name: to_text(formula, RATES)
                for part in filter(self._results.__contains__, parts.split())
                for name, formula in getattr(vehicle, part)().items()
                if (formula - self._results[part][name]).expand() != 0
            }
            if formulas:
                mistakes[id] = Mistake(formulas=formulas, say=say, hint=hint)
        return mistakes

    def step_parts(self) -> dict[str, Part]:
        asked = [(part, tuple(self._results[part]), words) for part, words in self._words.items()]
        asked += [(part, (end,), words) for part, (*_, end, words) in wording.BURNOUT.items()]
        parts = {}
        for part, names, words in (each for each in asked if each[1]):
            parts[part] = Part(
                like=names, prompt=words.prompt.replace("NAMES", listed_names(names))
            )
            parts[f"{part}_value"] = Part()
        return parts

    def equation_parts(self, prepared: PreparedFormulas) -> Iterator[variant.Part]:
        """The two systems. In them the components of omega vary, and have no values."""
        parameters, steps = prepared.author.parameters, prepared.calculation.steps
        of_rocket = [name for name, *_ in data.OF_ROCKET]
        of_aircraft = [name for name in parameters if name not in (*of_rocket, *RATES)]
        named = [*self._results["port_forces"], *self._results["thrust_moment"]]
        named += [*self._results["damping_matrix"], *self._results["damping_moment"]]
        relations = {name: steps[name].formula.text for name in named}
        for name, vehicle, words, constants, defined in (
            ("euler_equations", self.aircraft, wording.EULER, of_aircraft, relations),
            ("rocket_equations", self.rocket, wording.ROCKET_EQUATIONS, of_rocket, {"M": "M_0 - Q*t"}),
        ):  # fmt: skip
            wrong = (
                WrongAnswer(answer=getattr(x.vehicle, name)(), id=x.id, say=x.say, hint=x.hint)
                for x in self._edited
                if name in x.parts.split()
            )
            part = Part(
                kind="system",
                prompt=words.prompt,
                key=getattr(vehicle, name)(),
                solution=words.why,
                mistakes=tuple(wrong),
                weight=2,
                room=4,
                relations=[f"{left} = {right}" for left, right in defined.items()],
            )
            moving = [x for x in defined if x == "M" or x.startswith("N_")]
            fixed = (*constants, *(x for x in defined if x not in moving), "t")
            names = Names(
                fixed, (*RATES, *moving), tuple(filter(parameters.is_positive, constants))
            )
            written = FormulaProblem(title=name, ask=(name,), parts={name: part})
            yield from prepare_formulas(written, names=names).parts({})
