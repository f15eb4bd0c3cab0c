"""`stability`: whether free motion about the operating point dies away, persists or grows."""

from collections.abc import Iterator

import numpy as np

from dashpot.documents.tree import Bullets, Equations, Paragraph
from dashpot.dynamics.analysis import numbers
from dashpot.dynamics.model import Model
from dashpot.dynamics.numeric.modes import NEGLIGIBLE, eigenvalues
from dashpot.dynamics.states import state_space
from dashpot.grader.key import Mistake
from dashpot.problems.asks.framework.ask import Ask
from dashpot.problems.asks.framework.mistakes import MOST_COORDINATES, solved
from dashpot.problems.asks.framework.subject import Step
from dashpot.problems.asks.framework.vocabulary import Lesson
from dashpot.problems.formulas.choices import Choices
from dashpot.problems.sampling.values import Values
from dashpot.problems.variant import Blocks, Entry, Part
from dashpot.problems.writing.numbers import cleaned, shown_pole, shown_polynomial

LEAST_MARGIN = 0.02  # by which any one value may change, and leave the answer as it is
OPTIONS = STABLE, MARGINAL, UNSTABLE = ("stable", "marginally stable", "unstable")
MEANINGS = ("every free {} dies away", "none grows, but some persist", "some free {} grows")


class Stability(Ask):
    find = "whether it is stable"
    lesson = Lesson(
        topic="stability",
        approach="The real parts of the poles say whether a small disturbance dies away.",
        relation=r"\operatorname{Re} s < 0 \text{ for every pole}",
        why="Each pole gives a term $e^{st}$, which decays only if its real part is negative.",
        pitfall="One pole in the right half-plane is enough to make a system unstable.",
    )

    def derive(self) -> None:
        space = state_space(self.model)
        if not space.slots:
            raise self.refuse(f"the system has no free {self.words.motion}", self.words.add_store)
        # The smallest set of states leaves out a position on which nothing depends.
        self.drifts = len(space.slots) < len(self.view.states)

    def _mistakes(self, values: Values) -> Iterator[Mistake]:
        """The other answers of wrong models, so that an earlier mistake is charged only once."""
        right, few = verdict(_matrix(self.model, values)), len(self.coordinates) <= MOST_COORDINATES
        wrong = self.view.mistakes if few and self.sources else ()
        for each, found in solved(wrong, lambda model: verdict(_matrix(model, values))):
            if found != right:
                yield Mistake(each.id, found, each.say, each.hint)

    def pose(self, values: Values) -> Part:
        found, motion = verdict(_matrix(self.model, values)), self.words.motion
        subject = "that linear model" if self.view.is_linearized else "the system"
        prompt = f"With your numbers, is {subject} stable?"
        prompt += " A drift of the whole to another position does not count." * self.drifts
        pairs = zip(Choices(OPTIONS).listed, MEANINGS, strict=True)
        options = tuple(f"{option}: {meaning.format(motion)}" for option, meaning in pairs)
        key = self.view.key("choice", found, {"choices": list(OPTIONS)}, self._mistakes(values))
        answer = Paragraph(f"{Choices(OPTIONS).listed[OPTIONS.index(found)]}.", "Answer")
        entry = Entry("The letter of your choice.", choices=OPTIONS)
        return self.new_part((Paragraph(prompt), Bullets(options)), key, [answer], entry, 1, 1.5)

    def unfair(self, values: Values) -> Iterator[str]:
        nudged = (
            {**values, name: value * (1 + sign * LEAST_MARGIN)}
            for name, value in self.view.constants(values).items()
            for sign in (1, -1)
        )
        if len({verdict(_matrix(self.model, each)) for each in (values, *nudged)}) > 1:
            yield "the system is on the edge of stability"

    def steps(self, values: Values, answer: Blocks) -> Iterator[Step]:
        yield from self.recalled
        matrix = _matrix(self.model, values)
        roots, found = eigenvalues(matrix), verdict(matrix)
        upper = ",\\quad ".join(shown_pole(root) for root in roots if root.imag >= 0)
        polynomial = shown_polynomial(_coefficients(roots))
        prose = "In SI units, the characteristic equation and its roots are"
        yield "Poles", prose, [Equations((f"0 &= {polynomial}", f"s &= {upper}"))]
        prose = {
            STABLE: "Every real part is negative.",
            MARGINAL: "No real part is positive, but a pole on the imaginary axis never decays.",
            UNSTABLE: "A real part is positive."
            if any(root.real > 0 for root in roots)
            else "A repeated pole on the imaginary axis gives a term that grows with $t$.",
        }[found]
        if found == MARGINAL and self.view.is_linearized:
            prose += " The terms that were left out then decide what the exact system does."
        yield "Real parts", prose, answer


def _matrix(model: Model, values: Values) -> np.ndarray:
    space = state_space(model)
    return numbers(model, space.rates, space.slots, values)


def _coefficients(roots: tuple[complex, ...]) -> list[float]:
    """Those of the polynomial with these roots. What cancels to round-off is zero."""
    sizes = np.poly([-abs(root) for root in roots])
    return [cleaned([each, size])[0] for each, size in zip(np.poly(roots).real, sizes, strict=True)]


def verdict(matrix: np.ndarray) -> str:
    """The stability of y' = A y. Round-off moves a repeated root, so each is judged with slack."""
    roots = eigenvalues(matrix)
    undamped = [root for root in roots if abs(root.real) <= NEGLIGIBLE * abs(root)]
    if any(root.real > 0 for root in roots if root not in undamped):
        return UNSTABLE
    for root in undamped:
        repeats = sum(abs(other - root) <= 10 * NEGLIGIBLE * abs(root) for other in undamped)
        sizes = np.linalg.svd(matrix - root * np.eye(len(matrix)), compute_uv=False)
        if sum(sizes <= NEGLIGIBLE * sizes.max()) < repeats:  # it lacks an eigenvector
            return UNSTABLE
    return MARGINAL if undamped else STABLE
