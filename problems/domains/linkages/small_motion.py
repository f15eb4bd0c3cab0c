"""`eom_small` and `state_space`: small motion about the position of rest."""

from collections.abc import Iterator
from dataclasses import replace

from sympy import ImmutableMatrix

from dashpot.documents.tree import Equations, Paragraph
from dashpot.dynamics.states import motion, state_space
from dashpot.dynamics.symbols import rate
from dashpot.grader.follow_through.follows import same_model, small_motion
from dashpot.grader.key import Mistake
from dashpot.grader.kinds.state_space import state_space_key
from dashpot.mechanics.linkages.rest import home
from dashpot.mechanics.linkages.small import linearised
from dashpot.problems.asks.framework.ask import Lesson, typing_guide
from dashpot.problems.domains.linkages.eom import Motion, equations_entry
from dashpot.problems.domains.linkages.question import Question, named_entry
from dashpot.problems.domains.linkages.subject import Results, Setting
from dashpot.problems.variant import Blocks, Part
from dashpot.problems.writing.equations import (
    Step,
    listed,
    listed_names,
    maths,
    matrix_latex,
    name_latex,
    plural,
    worked,
)


def about_rest(setting: Setting) -> str:
    position = home(setting.linkage).position
    zero = " = ".join(name_latex(each.coordinate) for each in setting.linkage.free if each.swings)
    words = f"about the equilibrium at ${zero} = 0$"
    return words + " (that with no input)" * bool(setting.linkage.inputs and any(position.values()))


class SmallMotion(Question):
    find = "the equations of small motion"
    lesson = Lesson(
        topic="small oscillations",
        approach=(
            "For small motion, keep only the terms of first order in the departures from rest."
        ),
        relation=r"\sin\theta \approx \theta, \qquad \cos\theta \approx 1",
        why=(
            "Near rest, products of small quantities are far smaller than the quantities "
            "themselves."
        ),
        pitfall="A rate squared is of second order: it must go with the other small products.",
    )

    def derive(self) -> None:
        home(self.linkage)

    def fixed_part(self) -> Part:
        setting, coordinates = self.setting, self.linkage.coordinates

        def text_of(results: Results) -> str:
            return setting.equations_text(linearised(self.linkage, results))

        key = setting.key("system", setting.graded_model.equations)
        exact = Mistake(
            "not-linear",
            setting.equations_text(setting.equations),
            "These are the exact equations: they have not been linearised.",
            "Keep only the terms of first order.",
        )
        key = replace(
            key,
            mistakes=(*setting.mistakes(setting.equations, text_of), exact),
            follows=small_motion(
                self.after(Motion), replace(setting.graded_model, equations=exact.answer)
            ),
        )
        prompt = (
            f"Write the linear {plural(coordinates, 'equation')} of small motion "
            f"in {listed_names(coordinates)} {about_rest(setting)}, in symbols."
        )
        if self.linkage.inputs:
            prompt += f" Take {listed_names(self.linkage.inputs)} to be small too."
        answer = (Equations(self.write.equation_lines(setting.small_equations), boxed=True),)
        return Part(
            self.name,
            (Paragraph(prompt),),
            key,
            answer,
            lambda: worked([*self._steps(answer)]),
            1 + len(coordinates) / 2 + setting.small,
            entry=equations_entry(setting),
        )

    def _steps(self, answer: Blocks) -> Iterator[Step]:
        if not self.after(Motion):
            prose = "Balance the moments on each rod about its pin"
            prose += ", and the forces on each slider along its track" * any(
                not each.swings for each in self.linkage.free
            )
            prose += ", counting each mass times its acceleration."
            yield (
                "Any angle",
                prose,
                [Equations(self.write.equation_lines(self.setting.equations))],
            )
        shifted = [
            f"${name_latex(name)} = {self.write.latex(value)}$"
            for name, value in home(self.linkage).position.items()
            if value != 0
        ]
        prose = (
            f"At rest {listed(shifted)}: use that wherever it multiplies a small quantity. "
            * bool(shifted)
        )
        prose += (
            "Replace the sine of a small angle by the angle and its cosine by 1, and drop every "
            "product of small quantities, such as a rate squared."
        )
        yield "First order", prose, answer


class LinearStates(Question):
    find = "the linear state equations"

    def derive(self) -> None:
        position = home(self.linkage).position
        self.states = [
            rate(name, order) - (0 if order else position.get(name, 0))
            for name in self.linkage.coordinates
            for order in (0, 1)
        ]

    def fixed_part(self) -> Part:
        setting, space = self.setting, state_space(self.setting.linear, self.states)
        used = [index for index in range(len(space.inputs)) if any(space.B[:, index])]
        inputs = [space.inputs[index] for index in used]
        matrices = {"A": space.A} | ({"B": space.B[:, used]} if used else {})
        letter = setting.unused("y", "z", "w")
        texts = {
            name: [list(map(self.write.text, row)) for row in each.tolist()]
            for name, each in matrices.items()
        }
        key = state_space_key(
            setting.names, setting.graded_model, list(map(self.write.text, self.states)), texts,
            list(map(self.write.text, inputs)), fixed_states=True, letter=letter,
        )  # fmt: skip
        mistakes = setting.mistakes(
            setting.equations, lambda each: setting.equations_text(linearised(self.linkage, each))
        )
        key = replace(key, mistakes=mistakes, follows=same_model(self.after(SmallMotion)))
        vector = f"\\mathbf{{{letter}}}"
        driving = (
            f" + B\\,[{', '.join(map(self.write.latex, inputs))}]^T"
            if len(inputs) > 1
            else f" + B\\,{self.write.latex(inputs[0])}"
            if inputs
            else ""
        )
        prompt = (
            f"Write the small motion {about_rest(setting)} as $\\dot{{{vector}}} = "
            f"A{vector}{driving}$, in symbols, with ${vector} = {self._listed_states()}."
        )
        shown_matrices = tuple(f"{name} &= {self._matrix(each)}" for name, each in matrices.items())
        answer = (Equations(shown_matrices, boxed=True),)
        names = tuple(matrices)
        entry = named_entry(
            names,
            typing_guide("Each matrix row by row, like", "A = [a b; c d]"),
            lines=len(self.states),
        )
        return Part(
            self.name,
            (Paragraph(prompt),),
            key,
            answer,
            lambda: worked([*self._steps(answer)]),
            1 + len(self.states) / 2,
            entry=entry,
            room=3,
        )

    def _listed_states(self) -> str:
        """Closes the maths. A position of rest is only named, since another part may ask for it."""
        position = home(self.linkage).position
        entries, shifted = [], []
        for name in self.linkage.coordinates:
            at_rest = f"\\bar{{{name_latex(name)}}}"
            if is_shifted := position.get(name, 0) != 0:
                shifted.append(f"${at_rest}$ is the value of {maths(name)} at rest")
            entries += [name_latex(name) + f" - {at_rest}" * is_shifted, name_latex(f"{name}'")]
        states = ",\\; ".join(entries)
        return f"[{states}]^T$" + f", where {listed(shifted)}" * bool(shifted)

    def _matrix(self, matrix: ImmutableMatrix) -> str:
        return matrix_latex([list(map(self.write.latex, row)) for row in matrix.tolist()])

    def _steps(self, answer: Blocks) -> Iterator[Step]:
        setting = self.setting
        if not self.after(SmallMotion):
            yield (
                "Small motion",
                "To first order, the equations of motion are",
                [Equations(self.write.equation_lines(setting.small_equations))],
            )
        solved = motion(setting.linear)
        lines = tuple(
            f"{name_latex(name)} &= {self.write.latex(setting.linear.field.sum(solved[name]))}"
            for name in (f"{each}''" for each in self.linkage.coordinates)
        )
        yield (
            "Accelerations",
            "Solve the linear equations for the accelerations.",
            [Equations(lines)],
        )
        yield (
            "Matrices",
            "The rate of each position is the next state, and the accelerations give the other "
            "rows.",
            answer,
        )
