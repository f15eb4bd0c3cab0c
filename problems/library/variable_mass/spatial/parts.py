"""Turns what was derived into the steps, mistakes and parts of a formula problem."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from dashpot.grader.follow_through.follows import by_formula, either, unchecked
from dashpot.grader.key import Names
from dashpot.problems import variant
from dashpot.problems.files.description import FormulaProblem, Mistake, Part, Step, Way, WrongAnswer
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

_AXES: tuple[Way, ...] = ("forward", "right", "down")
ALSO_WRITTEN = {"D_yx": "D_xy", "D_zx": "D_xz", "D_zy": "D_yz"}
ALSO_WRITTEN |= {f"I_{axis}{axis}": f"I_{axis}" for axis in "xyz"}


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
                way = _AXES[index] if part in ("thrust", "coriolis_force") else ""
                text = to_text(formula, RATES)
                steps[name] = Step(formula=text, unit=unit, positive=way, **opening)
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
            # With an atol, a draw is kept though one entry is small beside the others.
            parts[f"{part}_value"] = Part(atol=0 if part == "damping_matrix" else None)
        return parts

    def euler_equations(self, prepared: PreparedFormulas, symbols: Sequence[str]) -> variant.Part:
        """The moments may be named, or spelt out: with the student's own earlier results too."""
        used = ("port_forces", "thrust", "thrust_moment", "damping_matrix", "damping_moment")
        asked = {name: (part, name) for part in used for name in self._results[part]}
        defined = {name: prepared.calculation.steps[name].formula.text for name in asked}
        others = (*RATES, *(name for name, *_ in data.OF_ROCKET))
        constants = [name for name in symbols if name not in others]
        part = self._system("euler_equations", wording.EULER, constants, defined, prepared)
        is_damped = any(each != 0 for each in self._results["damping_matrix"].values())
        mistakes = tuple(x for x in part.key.mistakes if is_damped or x.id != "no-damping")
        follows = by_formula({}, defined, asked)
        return replace(part, key=replace(part.key, mistakes=mistakes, follows=follows))

    def rocket_equations(self, prepared: PreparedFormulas) -> variant.Part:
        constants, mass = [name for name, *_ in data.OF_ROCKET], {"M": "M_0 - Q*t"}
        return self._system("rocket_equations", wording.ROCKET_EQUATIONS, constants, mass, prepared)

    def _system(
        self,
        name: str,
        words: wording.Wording,
        constants: Sequence[str],
        defined: Mapping[str, str],
        prepared: PreparedFormulas,
    ) -> variant.Part:
        """A question of its own, since in it the components of omega vary, and have no values."""
        right = self.aircraft if hasattr(self.aircraft, name) else self.rocket
        wrong = (
            WrongAnswer(
                answer=getattr(each.vehicle, name)(), id=each.id, say=each.say, hint=each.hint
            )
            for each in self._edited
            if name in each.parts.split()
        )
        relations = [f"{left} = {formula}" for left, formula in defined.items()]
        part = Part(
            kind="system",
            prompt=words.prompt,
            key=getattr(right, name)(),
            solution=words.why,
            mistakes=tuple(wrong),
            weight=2,
            room=4,
        ).model_copy(update={"relations": relations})
        moving = [each for each in defined if each == "M" or each.startswith("N_")]
        fixed = (*constants, *(each for each in defined if each not in moving), "t")
        positive = tuple(filter(prepared.author.parameters.is_positive, constants))
        written = FormulaProblem(title=name, ask=(name,), parts={name: part})
        return prepare_formulas(written, names=Names(fixed, (*RATES, *moving), positive)).parts({})[
            0
        ]


def finished(part: variant.Part) -> variant.Part:
    """The part, with what a formula problem cannot say of it."""
    key = part.key
    if part.name.removesuffix("_value") in wording.BURNOUT:
        # It rests on equations that the grader does not solve.
        key = replace(key, follows=either(dict(key.follows), unchecked(["rocket_equations"])))
    if part.name in ("damping_moment", "euler_equations"):
        details = {**key.details, "also_written": ALSO_WRITTEN}
        key = replace(key, symbols=(*key.symbols, *ALSO_WRITTEN), details=details)
    return replace(part, key=key)
