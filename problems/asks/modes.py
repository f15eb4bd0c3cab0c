"""`modes`: the undamped natural frequencies and their shapes, in numbers."""

from collections.abc import Iterator, Sequence
from itertools import chain
from math import sqrt, tau

import numpy as np
from sympy import Pow, S

from dashpot.documents.tree import Equations
from dashpot.dynamics.analysis import matrix_of, modes
from dashpot.dynamics.numeric.modes import Mode
from dashpot.dynamics.transfer import matrices
from dashpot.errors import InputError
from dashpot.grader.follow_through.follows import Measure, measured
from dashpot.problems.asks.eom import MOST_IN_A_MATRIX
from dashpot.problems.asks.framework import readings
from dashpot.problems.asks.framework.ask import Ask, typing_guide
from dashpot.problems.asks.framework.readings import Reading, WrongNumbers
from dashpot.problems.asks.framework.subject import Step
from dashpot.problems.asks.framework.vocabulary import Lesson
from dashpot.problems.sampling.values import Values
from dashpot.problems.variant import Blocks, Part, named_entry
from dashpot.problems.writing.equations import matrix_latex
from dashpot.problems.writing.numbers import cleaned, shown, shown_polynomial, shown_sum
from dashpot.problems.writing.words import name_latex, plural

LEAST_APART = 0.05  # of a frequency: nearer than this, the shapes move a long way with any rounding
HINT = "Check how the frequencies follow from the equations."


class Modes(Ask):
    lesson = Lesson(
        topic="normal modes",
        approach="Without damping, look for motions in which everything oscillates in step.",
        relation=r"(K - \omega^2 M)\,\mathbf{u} = \mathbf{0}",
        why="In a mode, the restoring terms have the same pattern as the second derivatives, so "
        "the shape keeps itself as it swings.",
        pitfall="The eigenvalues are the squares of the frequencies: take their roots.",
    )

    def derive(self) -> None:
        *higher, self.mass, damping, self.stiffness = matrices(self.model)
        self.find = plural(self.coordinates, "the natural frequency", "the normal modes")
        self.damped = any(damping)
        self.opening = "With all damping taken away, find" if self.damped else "Find"
        if higher or self.model.has_first_order or not any(self.mass) or not any(self.stiffness):
            cause = f"only equations of second order, with {self.words.stiffness}, have modes"
            raise self.refuse(cause, 'Ask for "poles".')

    def rows(self, found: Sequence[Mode]) -> list[list[Reading]]:
        rows = []
        for n, mode in enumerate(found, 1):
            small = 0.0 if mode.frequency else found[-1].frequency / 1000
            measure = Measure("frequency", "rad/s", mode=n)
            row = [Reading(f"omega_{n}", f"\\omega_{{{n}}}", mode.frequency, measure, small)]
            if len(self.coordinates) > 1 and not _is_shared(mode, found, 1e-6):
                measure = Measure("shape", mode=n, coordinates=self.coordinates)
                row.append(Reading(f"shape_{n}", f"\\mathbf{{u}}_{{{n}}}", mode.shape, measure))
            rows.append(row)
        return rows

    def pose(self, values: Values) -> Part:
        view, rows = self.view, self.rows(modes(self.model, values))
        found = list(chain(*rows))
        measures = readings.measures(found)
        follows = measured(self.sources, view.text, measures, view.constants(values))
        wrong = readings.of_wrong_models(self, lambda each: chain(*self.rows(modes(each, values))))
        key = readings.readings_key(self, found, [*self.formula_mistakes(values), *wrong], follows)
        example = "omega_1 = 4.5 rad/s" + "; shape_1 = [1, ...]" * (len(found) > len(rows))
        how, shape = typing_guide("One on each line, like", example), "[1, ...]"
        boxes = typing_guide("Each frequency with its unit, and each shape like", shape)
        entry = named_entry(measures, how, in_boxes=boxes if len(found) > len(rows) else "")
        prompt = self.prompt(rows)
        if len(self.coordinates) > 1 and any(len(row) == 1 for row in rows):
            prompt += " A repeated frequency has no shape of its own: give none."
        answer = readings.reading_lines(rows)
        return self.new_part(prompt, key, answer, entry, 1 + len(found) / 2, room=3.5)

    def prompt(self, rows: Sequence[Sequence[Reading]]) -> str:
        if len(self.coordinates) == 1:
            return f"{self.opening} the natural frequency $\\omega_1$."
        order = ", ".join(map(name_latex, self.coordinates))
        prompt = f"{self.opening} the natural frequencies, lowest first and counting any that is "
        return prompt + f"zero, and the shape $[{order}]$ of each mode, to any scale."

    def unfair(self, values: Values) -> Iterator[str]:
        try:
            found = modes(self.model, values)
        except InputError as error:  # the slope of a law may be negative in some draws
            yield error.cause
            return
        if any(_is_shared(mode, found, LEAST_APART) for mode in found):
            yield "two natural frequencies nearly coincide"
        for mistake in self.formula_mistakes(values):
            if mistake.passes(row[0] for row in self.rows(found)):
                yield f"the mistake {mistake.id} would pass for the natural frequencies"

    def _numbers(self, values: Values) -> tuple[np.ndarray, np.ndarray]:
        return matrix_of(self.model, 2, values), matrix_of(self.model, 0, values)

    def formula_mistakes(self, values: Values) -> Iterator[WrongNumbers]:
        right = [mode.frequency for mode in modes(self.model, values)]
        ways = [
            ("squared", [each**2 for each in right], "These are the squares of the frequencies."),
            ("hertz", [each / tau for each in right], "These numbers are in Hz, not in rad/s."),
        ]
        mass, stiffness = self._numbers(values)
        if not self.stiffness.is_diagonal() and len(right) == len(mass):
            alone = sorted(sqrt(abs(each)) for each in stiffness.diagonal() / mass.diagonal())
            say = f"These hold if each {self.words.element} moves with the others fixed."
            ways.append(("uncoupled", alone, f"{say} In a mode all move at once."))
        for id, wrong, say in ways:
            yield WrongNumbers(id, say, HINT, {f"omega_{n}": at for n, at in enumerate(wrong, 1)})

    def matrix_steps(self, values: Values) -> Iterator[Step]:
        yield from self.recalled
        if len(self.coordinates) == 1:
            return
        prose = f"With no input{' and no damping' * self.damped}, the equations are "
        prose += "$M\\ddot{\\mathbf{q}} + K\\mathbf{q} = \\mathbf{0}$"
        shared = zip("MK", (self.mass, self.stiffness), self._numbers(values), strict=True)
        lines = tuple(
            f"{name} &= {self.write.matrix(symbols.tolist())} = "
            + matrix_latex([list(map(shown, row)) for row in numbers])
            for name, symbols, numbers in shared
        )
        fits = len(self.coordinates) <= MOST_IN_A_MATRIX
        prose += ", where in SI units" if fits else "."
        yield "Matrices", prose, [Equations(lines)] * fits

    def steps(self, values: Values, answer: Blocks) -> Iterator[Step]:
        yield from self.matrix_steps(values)
        if len(self.coordinates) == 1:
            formula = Pow(self.stiffness[0] / self.mass[0], S.Half, evaluate=False)
            line = self.write.working("\\omega_1", formula, values, "rad/s", formula=True)
            prose = f"With no input{' and no damping' * self.damped}, the frequency is the root of "
            prose += f"{self.words.stiffness} over {self.words.storage}."
            yield "Frequency", prose, [Equations((line,)), *answer]
            return
        squares = [mode.square for mode in modes(self.model, values)]
        coefficients = [each for power in np.poly(squares) for each in (power, 0.0)][:-1]
        polynomial = shown_polynomial(coefficients, "\\omega")
        prose = "A motion $\\mathbf{q} = \\mathbf{u}\\cos\\omega t$ needs "
        prose += "$\\det(K - \\omega^2 M) = 0$. Divided by its first coefficient, that is"
        line = f"{polynomial} = 0 \\implies \\omega^2 = " + ",\\; ".join(map(shown, squares))
        yield "Frequencies", prose, [Equations((line,))]
        prose = "Put each frequency into $(K - \\omega^2 M)\\,\\mathbf{u} = \\mathbf{0}$, and set "
        prose += "the first entry that moves to 1."
        if not squares[0]:
            prose += " The frequency zero is a motion of the whole that nothing restores."
        yield "Shapes", prose, answer

    def check(self, values: Values) -> str:
        found, (mass, stiffness) = modes(self.model, values), self._numbers(values)
        if len(found) == 1:
            return ""
        shape = np.array(found[-1].shape)
        above, below = shape @ stiffness @ shape, shape @ mass @ shape
        text = (
            f"Rayleigh's quotient of the last shape, $\\mathbf{{u}}^T K \\mathbf{{u}} / "
            f"\\mathbf{{u}}^T M \\mathbf{{u}} = {shown(above)}/{shown(below)}$, is the square of "
            f"${shown(sqrt(abs(above / below)), 'rad/s')}$."
        )
        terms = cleaned((np.array(found[0].shape) * (mass @ shape)).tolist())
        if sum(map(bool, terms)) > 1 and not _is_shared(found[0], found, 1e-6):
            text += f" The first and last shapes are orthogonal through $M$: ${shown_sum(terms)}$."
        return text


def _is_shared(mode: Mode, found: Sequence[Mode], share: float) -> bool:
    gaps = (abs(other.frequency - mode.frequency) for other in found if other is not mode)
    return any(gap <= share * mode.frequency for gap in gaps)
