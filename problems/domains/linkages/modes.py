"""`modes` and `frequencies`: the normal modes of small motion, in numbers and in symbols."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import pairwise, starmap
from math import isclose, tau

import numpy as np

from dashpot.documents.tree import Equations, Figure, Paragraph
from dashpot.drawing.mechanics.linkages.mode_shapes import metre_in, mode_shape
from dashpot.dynamics.equations import equations
from dashpot.dynamics.vibration import Mode, matrices, modes, numbers
from dashpot.errors import InputError
from dashpot.grader.follow_through.follows import Measure, measured
from dashpot.grader.key import Mistake
from dashpot.mechanics.linkages.mistakes import Slip
from dashpot.mechanics.linkages.small import ExactMode, exact_modes
from dashpot.notation.latex import to_latex
from dashpot.problems.asks.framework.ask import Lesson, typing_guide
from dashpot.problems.asks.transfer_function import polynomial_shown
from dashpot.problems.domains.linkages.question import Question, named_entry
from dashpot.problems.domains.linkages.small_motion import SmallMotion, about_rest
from dashpot.problems.domains.linkages.subject import Setting, number
from dashpot.problems.sampling.requirements import is_near
from dashpot.problems.sampling.values import Values
from dashpot.problems.variant import Blocks, Part
from dashpot.problems.writing.equations import (
    Step,
    cleaned,
    matrix_latex,
    name_latex,
    plural,
    shown,
    shown_sum,
    typed,
    worked,
)

LEAST_APART = 0.03  # of a frequency
OMEGA = "\\omega"
NORMAL_MODES = Lesson(
    topic="normal modes",
    approach="Look for motions in which every coordinate oscillates in step.",
    relation=r"(K - \omega^2 M)\,\mathbf{u} = \mathbf{0}",
    why=(
        "In a mode, the restoring moments have the same pattern as the inertial ones, so the "
        "shape keeps itself as it swings."
    ),
    pitfall=(
        "The frequency of one pendulum with the others held still is not that of a mode: in a "
        "mode they all move."
    ),
)


def omega(index: int) -> str:
    return f"\\omega_{{{index}}}"


def _beside(index: int, shape: Sequence[str]) -> str:
    """A mode's shape, to follow its frequency. One coordinate has no shape."""
    return f", \\qquad \\mathbf{{u}}_{{{index}}} = [{', '.join(shape)}]" if len(shape) > 1 else ""


def wrong_modes(setting: Setting, values: Values) -> list[tuple[Slip, tuple[Mode, ...]]]:
    return _wrong_modes(setting, tuple(setting.constants(values).items()))


@lru_cache(maxsize=8)  # several parts ask about one draw, first for its fairness and then for keys
def _wrong_modes(
    setting: Setting, constants: tuple[tuple[str, float], ...]
) -> list[tuple[Slip, tuple[Mode, ...]]]:
    found = []
    for slip, model in setting.wrong_linear:
        with suppress(InputError):
            found.append((slip, modes(model, dict(constants))))
    return [each for each in found if len(each[1]) == len(setting.linkage.coordinates)]


def in_order(found: Sequence[ExactMode], values: Values) -> tuple[ExactMode, ...]:
    return tuple(sorted(found, key=lambda mode: number(mode.square, values)))


class Oscillating(Question):
    """A part about the undamped modes."""

    lesson = NORMAL_MODES

    def derive(self) -> None:
        self.mass, damping, self.stiffness = matrices(self.setting.linear)
        self.damped = any(damping)
        modes(self.setting.linear, self.setting.typical)

    def unfair(self, values: Values) -> Iterator[str]:
        try:
            found = modes(self.setting.linear, values)
        except InputError:
            yield "the position of rest is unstable"
            return
        if any(
            high.frequency - low.frequency < LEAST_APART * high.frequency
            for low, high in pairwise(found)
        ):
            yield "two natural frequencies nearly coincide"

    def opening(self) -> str:
        return "With all damping taken away, find" if self.damped else "Find"

    def matrix_steps(self, values: Values | None = None) -> Iterator[Step]:
        setting = self.setting
        if not self.after(SmallMotion):
            yield (
                "Small motion",
                "To first order, the equations of motion are",
                [Equations(self.write.equation_lines(setting.small_equations))],
            )
        lines = []
        for name, matrix in (("M", self.mass), ("K", self.stiffness)):
            forms = [
                [[to_latex(self.write.gathered(each)) for each in row] for row in matrix.tolist()]
            ]
            if values:
                forms.append(
                    [[shown(number(each, values)) for each in row] for row in matrix.tolist()]
                )
            lines.append(
                f"{name} &= "
                + " = ".join(each[0][0] if len(each) == 1 else matrix_latex(each) for each in forms)
            )
        prose = (
            "Free, undamped motion about rest obeys $M\\ddot{\\mathbf{q}} + K\\mathbf{q} = "
            "\\mathbf{0}$, with"
        )
        yield (
            "Inertia and stiffness",
            prose + " (in SI units)" * bool(values),
            [Equations(tuple(lines))],
        )


class Modes(Oscillating):
    find = "the normal modes"

    def _text(self, found: Sequence[Mode], scale: float = 1, power: int = 1) -> str:
        lines = []
        for index, mode in enumerate(found, start=1):
            lines.append(f"omega_{index} = {typed(scale * mode.frequency**power, 'rad/s')}")
            if len(found) > 1:
                lines.append(f"shape_{index} = [{', '.join(map(typed, mode.shape))}]")
        return "; ".join(lines)

    def unfair(self, values: Values) -> Iterator[str]:
        if reasons := list(super().unfair(values)):
            yield from reasons
            return
        right = modes(self.setting.linear, values)
        for slip, wrong in wrong_modes(self.setting, values):
            pairs = zip(wrong, right, strict=True)
            frequencies = [(one.frequency, other.frequency) for one, other in pairs]
            # A slip that leaves them exactly as they are, on every draw, shows in the shapes.
            if all(starmap(is_near, frequencies)) and not all(starmap(isclose, frequencies)):
                yield f"the mistake {slip.id} would pass for the natural frequencies"

    def part(self, values: Values) -> Part:
        setting, coordinates = self.setting, self.linkage.coordinates
        found = modes(setting.linear, values)
        members, measures = {}, {}
        for index, mode in enumerate(found, start=1):
            margin = {} if mode.frequency else {"atol": float(typed(found[-1].frequency / 1000))}
            members[f"omega_{index}"] = {"kind": "quantity"} | margin
            measures[f"omega_{index}"] = Measure("frequency", "rad/s", mode=index)
            if len(found) > 1:
                members[f"shape_{index}"] = {"kind": "vector", "numeric": True}
                measures[f"shape_{index}"] = Measure("shape", mode=index, coordinates=coordinates)
        key = replace(
            setting.key("values", self._text(found), {"members": members}),
            mistakes=tuple(self._mistakes(found, values)),
            follows=measured(
                self.after(SmallMotion), setting.graded_model, measures, setting.constants(values)
            ),
        )
        lines = tuple(
            f"{omega(index)} &= {shown(mode.frequency, 'rad/s')}"
            + _beside(index, list(map(shown, mode.shape)))
            for index, mode in enumerate(found, start=1)
        )
        answer = (Equations(lines, boxed=True),)
        prompt = (
            f"{self.opening()} the natural {plural(found, 'frequency', 'frequencies')} of small "
            f"motion {about_rest(setting)}, in numbers."
        )
        if len(found) > 1:
            order = ", ".join(map(name_latex, coordinates))
            zero = ", counting any that is zero" * (not found[0].frequency)
            prompt += (
                f" List them lowest first{zero}, each with its mode shape $[{order}]$ to any scale."
            )
        example = "omega_1 = 4.5 rad/s" + "; shape_1 = [1, ...]" * (len(found) > 1)
        entry = named_entry(members, typing_guide("One on each line, like", example))
        return Part(
            self.name,
            (Paragraph(prompt),),
            key,
            answer,
            lambda: worked([*self._steps(found, values, answer)]),
            1 + len(members) / 2,
            entry=entry,
            room=3.5,
        )

    def _mistakes(self, found: Sequence[Mode], values: Values) -> Iterator[Mistake]:
        for slip, wrong in wrong_modes(self.setting, values):
            if self._text(wrong) != self._text(found):
                yield Mistake(slip.id, self._text(wrong), slip.say, slip.hint)
        hint = "Check how the frequencies follow from the equations."
        yield Mistake(
            "squared", self._text(found, power=2), "These are the squares of the frequencies.", hint
        )
        yield Mistake(
            "hertz",
            self._text(found, scale=1 / tau),
            "These numbers are in Hz, not in rad/s.",
            hint,
        )

    def _steps(self, found: Sequence[Mode], values: Values, answer: Blocks) -> Iterator[Step]:
        yield from self.matrix_steps(values)
        if len(found) == 1:
            yield "Frequency", "It is the root of stiffness over inertia, $\\sqrt{K/M}$.", answer
            return
        squares = [mode.frequency**2 for mode in found]
        coefficients = [each for power in np.poly(squares) for each in (power, 0.0)][:-1]
        line = f"{polynomial_shown(coefficients, OMEGA)} = 0 \\implies \\omega^2 = " + ",\\; ".join(
            map(shown, squares)
        )
        prose = (
            "A motion $\\mathbf{q} = \\mathbf{u}\\cos\\omega t$ needs $\\det(K - \\omega^2 M) = "
            "0$. Divided by its first coefficient, that is"
        )
        yield "Frequencies", prose, [Equations((line,))]
        pose = self.setting.pose
        scenes = tuple(
            mode_shape(
                pose,
                mode.shape,
                metre_in(pose, self.setting.typical),
                f"{omega(index)} = {shown(mode.frequency, 'rad/s')}",
                f"The shape of mode {index}.",
            )
            for index, mode in enumerate(found, start=1)
        )
        prose = (
            "Put each frequency into $(K - \\omega^2 M)\\,\\mathbf{u} = \\mathbf{0}$, and set "
            "the first entry that moves to 1."
        )
        yield (
            "Shapes",
            prose,
            [
                *answer,
                Figure(scenes, "The modes, lowest first. The dashed lines are the rods at rest."),
            ],
        )

    def check(self, values: Values) -> Blocks:
        linear = self.setting.linear
        found = modes(linear, values)
        names = [f"{name}''" for name in self.linkage.coordinates]
        mass = numbers(equations(linear).rows, names, linear.field.point(values))
        terms = cleaned((np.array(found[0].shape) * (mass @ found[-1].shape)).tolist())
        if len(found) == 1 or sum(map(bool, terms)) < 2:
            return ()
        total = shown(cleaned([sum(terms), *terms])[0])
        text = (
            "Different modes are orthogonal through the inertia: "
            f"$\\mathbf{{u}}_1^T M \\mathbf{{u}}_{{{len(found)}}} = "
            f"{shown_sum([*filter(None, terms)])} = {total}$."
        )
        return (Paragraph(text),)


class Frequencies(Oscillating):
    find = "formulas for the natural frequencies"

    def derive(self) -> None:
        super().derive()
        self.exact = exact_modes(self.setting.linear)

    @cached_property
    def wrong(self) -> list[tuple[Slip, tuple[ExactMode, ...]]]:
        found = []
        for slip, model in self.setting.wrong_linear:
            with suppress(InputError):
                modes(model, self.setting.typical)
                found.append((slip, exact_modes(model)))
        return found

    def _text(self, found: Sequence[ExactMode]) -> str:
        return "; ".join(
            f"omega_{index} = {self.write.text(mode.frequency)}"
            for index, mode in enumerate(found, start=1)
        )

    def part(self, values: Values) -> Part:
        setting, found = self.setting, in_order(self.exact, values)
        names = tuple(f"omega_{index}" for index in range(1, len(found) + 1))
        mistakes = tuple(
            Mistake(slip.id, text, slip.say, slip.hint)
            for slip, wrong in self.wrong
            if (text := self._text(in_order(wrong, values))) != self._text(found)
        )
        key = setting.key(
            "values", self._text(found), {"in_terms_of": list(self.linkage.parameters)}
        )
        prompt = (
            f"{self.opening()} the natural {plural(found, 'frequency', 'frequencies')} of small "
            f"motion {about_rest(setting)}, in symbols"
        )
        prompt += ", lowest first for your numbers." if len(found) > 1 else "."
        lines = tuple(
            f"{omega(index)} &= {self.write.latex(mode.frequency)}"
            for index, mode in enumerate(found, start=1)
        )
        answer = (Equations(lines, boxed=True),)
        entry = named_entry(names)
        return Part(
            self.name,
            (Paragraph(prompt),),
            replace(key, mistakes=mistakes),
            answer,
            lambda: worked([*self._steps(found, answer)]),
            1 + len(found) / 2,
            entry=entry,
        )

    def _steps(self, found: Sequence[ExactMode], answer: Blocks) -> Iterator[Step]:
        yield from self.matrix_steps()
        lines = tuple(
            f"{omega(index)}^2 &= {self.write.latex(mode.square)}"
            + _beside(index, list(map(self.write.latex, mode.shape)))
            for index, mode in enumerate(found, start=1)
        )
        prose = (
            "A motion $\\mathbf{q} = \\mathbf{u}\\cos\\omega t$ needs $\\det(K - \\omega^2 M) = 0$"
        )
        prose += ", which factors. Each root then gives its shape." if len(found) > 1 else "."
        yield "Frequency equation", prose, [Equations(lines), *answer]
