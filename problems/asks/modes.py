"""`modes`: the undamped natural frequencies and their shapes, in numbers."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import sqrt, tau

import numpy as np

from dashpot.documents.tree import Equations, Paragraph
from dashpot.dynamics.vibration import Mode, matrices, modes, numbers
from dashpot.errors import InputError
from dashpot.grader.follow_through.follows import Measure, measured
from dashpot.problems.asks.damping import root_of
from dashpot.problems.asks.eom import MOST_IN_A_MATRIX, recalled
from dashpot.problems.asks.framework.ask import Lesson, Question, typing_guide
from dashpot.problems.asks.framework.mistakes import plausible
from dashpot.problems.asks.framework.readings import (
    Number,
    Reading,
    Slip,
    boxed,
    measures,
    readings_entry,
    readings_key,
)
from dashpot.problems.asks.framework.situation import Values
from dashpot.problems.asks.transfer_function import polynomial_shown
from dashpot.problems.variant import Blocks, Part
from dashpot.problems.writing.equations import (
    Step,
    cleaned,
    matrix_latex,
    name_latex,
    plural,
    shown,
    shown_sum,
    worked,
)

LEAST_APART = 0.05  # of a frequency: nearer than this, the shapes move a long way with any rounding


class Modes(Question):
    lesson = Lesson(
        topic="normal modes",
        approach="Without damping, look for motions in which everything oscillates in step.",
        relation=r"(K - \omega^2 M)\,\mathbf{u} = \mathbf{0}",
        why="In a mode, the springs' forces have the same pattern as the inertial ones, so the "
        "shape keeps itself as it swings.",
        pitfall="The eigenvalues are the squares of the frequencies: take their roots.",
    )

    def derive(self) -> None:
        self.mass, damping, self.stiffness = matrices(self.system)
        self.find = plural(self.setting.coordinates, "the natural frequency", "the normal modes")
        self._damped = any(damping)
        if not any(self.mass) or not any(self.stiffness):
            raise self.refuse("only inertia and springs together oscillate", 'Ask for "poles".')

    def _readings(self, found: Sequence[Mode]) -> list[list[Reading]]:
        coordinates, rows = self.setting.coordinates, []
        for number, mode in enumerate(found, 1):
            small = 0.0 if mode.frequency else found[-1].frequency / 1000
            measure = Measure("frequency", "rad/s", mode=number)
            rows.append(
                [
                    Reading(
                        f"omega_{number}", f"\\omega_{{{number}}}", mode.frequency, measure, small
                    )
                ]
            )
            if len(coordinates) > 1 and not _is_shared(mode, found, 1e-6):
                measure = Measure("shape", mode=number, coordinates=coordinates)
                rows[-1].append(
                    Reading(f"shape_{number}", f"\\mathbf{{u}}_{{{number}}}", mode.shape, measure)
                )
        return rows

    def part(self, values: Values) -> Part:
        setting, rows = self.setting, self._readings(modes(self.system, values))
        readings = [each for row in rows for each in row]
        constants = {name: values[name] for name in self.system.parameters if name in values}
        follows = measured(self.sources, setting.model, measures(readings), constants)
        key = readings_key(setting, readings, [*self._slips(values), *self._of_models(values)])
        answer = (boxed(rows),)
        example = "omega_1 = 4.5 rad/s" + "; shape_1 = [1, ...]" * (len(readings) > len(rows))
        return Part(
            self.name,
            (Paragraph(self._prompt(rows)),),
            replace(key, follows=follows),
            answer,
            lambda: worked([*recalled(self), *self._steps(values, answer)]),
            weight=1 + len(readings) / 2,
            entry=readings_entry(readings, typing_guide("One on each line, like", example)),
            room=3.5,
        )

    def _prompt(self, rows: Sequence[Sequence[Reading]]) -> str:
        opening = "With all damping taken away, find" if self._damped else "Find"
        if len(self.setting.coordinates) == 1:
            return f"{opening} the natural frequency $\\omega_1$."
        order = ", ".join(map(name_latex, self.setting.coordinates))
        prompt = f"{opening} the natural frequencies, lowest first and counting any that is zero,"
        prompt += f" and the shape $[{order}]$ of each mode, to any scale."
        if any(len(row) == 1 for row in rows):
            prompt += " A repeated frequency has no shape of its own: give none."
        return prompt

    def unfair(self, values: Values) -> Iterator[str]:
        found = modes(self.system, values)
        if any(_is_shared(mode, found, LEAST_APART) for mode in found):
            yield "two natural frequencies nearly coincide"
        frequencies = [row[0] for row in self._readings(found)]
        for slip in self._slips(values):
            if slip.passes(frequencies):
                yield f"the mistake {slip.id} would pass for the natural frequencies"

    def _numbers(self, values: Values) -> tuple[np.ndarray, np.ndarray]:
        rows, names = self.setting.equations.rows, self.setting.coordinates
        point = self.system.model.field.point(values)
        return numbers(rows, [f"{name}''" for name in names], point), numbers(rows, names, point)

    def _slips(self, values: Values) -> Iterator[Slip]:
        right = [mode.frequency for mode in modes(self.system, values)]
        ways = [
            ("squared", [each**2 for each in right], "These are the squares of the frequencies."),
            ("hertz", [each / tau for each in right], "These numbers are in Hz, not in rad/s."),
        ]
        mass, stiffness = self._numbers(values)
        coupled = any(self.stiffness[i, j] for i, j in np.ndindex(mass.shape) if i != j)
        if coupled and len(right) == len(mass):
            alone = sorted(sqrt(each) for each in stiffness.diagonal() / mass.diagonal())
            say = "These hold if each body moves with the others fixed. In a mode all move at once."
            ways.append(("uncoupled", alone, say))
        for id, wrong, say in ways:
            named: dict[str, Number] = {f"omega_{n}": each for n, each in enumerate(wrong, 1)}
            yield Slip(id, say, "Check how the frequencies follow from the equations.", named)

    def _of_models(self, values: Values) -> Iterator[Slip]:
        for broken in plausible(self):
            try:
                rows = self._readings(modes(broken.model, values))
            except InputError:
                continue
            wrong = {each.name: each.value for row in rows for each in row}
            yield Slip(broken.id, broken.say, broken.hint, wrong)

    def _steps(self, values: Values, answer: Blocks) -> Iterator[Step]:
        found, (mass, stiffness) = modes(self.system, values), self._numbers(values)
        opening = "With no input" + " and no damping" * self._damped
        if len(mass) == 1:
            formula = root_of(self.stiffness[0] / self.mass[0])
            line = self.setting.working("\\omega_1", formula, values, "rad/s", formula=True)
            prose = f"{opening}, the frequency is the root of stiffness over inertia."
            yield "Frequency", prose, [Equations((line,)), *answer]
            return
        prose = (
            f"{opening}, the equations are $M\\ddot{{\\mathbf{{q}}}} + K\\mathbf{{q}} = "
            f"\\mathbf{{0}}$"
        )
        lines = tuple(
            f"{name} &= {self.write.matrix(symbols.tolist())} = "
            + matrix_latex([[shown(entry) for entry in row] for row in matrix])
            for name, symbols, matrix in (("M", self.mass, mass), ("K", self.stiffness, stiffness))
        )
        small = len(mass) <= MOST_IN_A_MATRIX
        yield (
            "Matrices",
            prose + (", where in SI units" if small else "."),
            [Equations(lines)] * small,
        )
        squares = [mode.frequency**2 for mode in found]
        coefficients = [each for power in np.poly(squares) for each in (power, 0.0)][:-1]
        polynomial = polynomial_shown(coefficients, "\\omega")
        prose = "A motion $\\mathbf{q} = \\mathbf{u}\\cos\\omega t$ needs "
        prose += "$\\det(K - \\omega^2 M) = 0$. Divided by its first coefficient, that is"
        line = f"{polynomial} = 0 \\implies \\omega^2 = " + ",\\; ".join(map(shown, squares))
        yield "Frequencies", prose, [Equations((line,))]
        prose = (
            "Put each frequency into $(K - \\omega^2 M)\\,\\mathbf{u} = \\mathbf{0}$, and set the"
        )
        prose += " first entry that moves to 1."
        if not found[0].frequency:
            prose += " The frequency zero is a motion of the whole that stretches no spring."
        yield "Shapes", prose, answer

    def check(self, values: Values) -> Blocks:
        found, (mass, stiffness) = modes(self.system, values), self._numbers(values)
        shape = np.array(found[-1].shape)
        above, below = shape @ stiffness @ shape, shape @ mass @ shape
        if len(found) == 1:
            return ()
        text = (
            f"Rayleigh's quotient of the last shape, $\\mathbf{{u}}^T K \\mathbf{{u}} / "
            f"\\mathbf{{u}}^T M \\mathbf{{u}} = {shown(above)}/{shown(below)}$, is the square of "
            f"${shown(sqrt(above / below), 'rad/s')}$."
        )
        terms = cleaned((np.array(found[0].shape) * (mass @ shape)).tolist())
        if sum(map(bool, terms)) > 1 and not _is_shared(found[0], found, 1e-6):
            total = shown(cleaned([sum(terms), *terms])[0])
            text += " The first and last shapes are orthogonal through $M$: "
            text += f"${shown_sum([*filter(None, terms)])} = {total}$."
        return (Paragraph(text),)


def _is_shared(mode: Mode, found: Sequence[Mode], share: float) -> bool:
    gaps = (abs(other.frequency - mode.frequency) for other in found if other is not mode)
    return any(gap <= share * mode.frequency for gap in gaps)
