"""`eom_small` and `state_space`: small motion about the position of rest."""

from collections.abc import Iterator
from dataclasses import replace

from pydantic import Field
from sympy import Expr, Symbol

from dashpot.documents.tree import Equations, Paragraph
from dashpot.dynamics.symbols import rate
from dashpot.grader.follow_through.follows import small_motion
from dashpot.grader.key import Key, Mistake
from dashpot.notation.printers.latex import to_latex
from dashpot.notation.tree import substitute, subtract, symbol
from dashpot.problems.asks.eom import GoverningEquations
from dashpot.problems.asks.framework.ask import typing_guide
from dashpot.problems.asks.framework.subject import Step
from dashpot.problems.asks.framework.vocabulary import Lesson
from dashpot.problems.asks.state_space import MatrixForm, StateEquations, StateSpaceOptions
from dashpot.problems.domains.linkages.subject import OfLinkage
from dashpot.problems.variant import Blocks, Part, named_entry
from dashpot.problems.writing.words import listed, listed_names, maths, name_latex, plural


class SmallMotion(OfLinkage, GoverningEquations):
    needs_linear = True
    lesson = Lesson(
        topic="small oscillations",
        approach="For small motion, keep only the terms of first order in the departures from "
        "rest.",
        relation=r"\sin\theta \approx \theta, \qquad \cos\theta \approx 1",
        why="Near rest, products of small quantities are far smaller than the quantities "
        "themselves.",
        pitfall="A rate squared is of second order: it must go with the other small products.",
    )

    def derive(self) -> None:
        self.find = "the equations of small motion"

    def pose_once(self) -> Part:
        part, count = super().pose_once(), len(self.coordinates)
        exact = self.write.equations_text(self.subject.model.balances)
        say = "These are the exact equations: they have not been linearised."
        wrong = Mistake("not-linear", exact, say, "Keep only the terms of first order.")
        follows = small_motion(self.after("eom"), replace(self.view.text, equations=exact))
        key = replace(part.key, mistakes=(*part.key.mistakes, wrong), follows=follows)
        entry = self.entry(self.coordinates[-1], 2 * count)
        weight = 1 + count / 2 + self.subject.small
        return replace(part, key=key, entry=entry, weight=weight, room=2.5)

    def prompt(self) -> str:
        about = self.subject.near_operating_point().removeprefix("small motion ")
        prompt = f"Write the linear {plural(self.coordinates, 'equation')} of small motion in "
        prompt += f"{listed_names(self.coordinates)} {about}, in symbols."
        inputs = self.model.inputs
        return prompt + f" Take {listed_names(inputs)} to be small too." * bool(inputs)

    def steps_once(self, answer: Blocks) -> Iterator[Step]:
        if not self.after("eom"):
            prose = "Balance the moments on each rod about its pin"
            if not all(each.swings for each in self.linkage.free):
                prose += ", and the forces on each slider along its track"
            lines = Equations(self.write.equation_lines(self.subject.model.balances))
            yield "Any angle", f"{prose}, counting each mass times its acceleration.", [lines]
        shifted = {name: value for name, value in self.linkage.home.position.items() if value}
        at = listed(f"${each}$" for each in self.write.equalities(shifted))
        prose = f"At rest {at}: use that wherever it multiplies a small quantity. " if at else ""
        prose += "Replace the sine of a small angle by the angle and its cosine by 1, and drop "
        prose += "every product of small quantities, such as a rate squared."
        yield "First order", prose, answer


class SmallOptions(StateSpaceOptions):
    form: MatrixForm = Field("AB", description="The matrices that are asked for.")


class SmallStates(OfLinkage, StateEquations):
    """State equations in the states that the question names. All is measured from rest."""

    Options = SmallOptions
    gives_model = False
    find = "the linear state equations"

    def derive(self) -> None:
        super().derive()
        self.states = self.fixed

    def read(self, text: str, option: str) -> Expr:
        rest = self.linkage.home.position
        return super().read(text, option).xreplace({Symbol(n): Symbol(n) - rest[n] for n in rest})

    def fixed_states(self) -> tuple[Expr, ...]:
        usual = (str(rate(name, order)) for name in self.coordinates for order in (0, 1))
        return tuple(self.read(text, "states") for text in self.options.states or usual)

    def separate_inputs(self) -> None:
        """Splits the forcing into B and D times the inputs, and drops inputs with no effect."""
        super().separate_inputs()
        forcing = [name for name in "BD" if name in self.matrices]
        columns = range(len(self.inputs))
        used = [n for n in columns if any(any(self.matrices[m][:, n]) for m in forcing)]
        self.inputs = [self.inputs[index] for index in used]
        self.matrices |= {name: self.matrices[name][:, used] for name in forcing}
        self.matrices = {name: each for name, each in self.matrices.items() if each.cols}

    def key(self) -> Key:
        return replace(super().key(), mistakes=self.view.wrong_equations)

    def pose_once(self) -> Part:
        vector, count = f"\\mathbf{{{self.view.letter}}}", len(self.states)
        inputs = "".join(map(self.write.latex, self.inputs))
        if len(self.inputs) > 1:
            inputs = self.row(self.inputs)
        forcing = " + \\mathbf{b}" if "b" in self.matrices else f" + B\\,{inputs}" * bool(inputs)
        motion = self.subject.near_operating_point()
        prompt = f"Write the {motion} as $\\dot{{{vector}}} = A{vector}"
        prompt += f"{forcing}$, in symbols, with ${vector} = {self._from_rest(self.states)}$"
        # A position of rest is only named, since another part may ask for it.
        shifted = [name for name, value in self.linkage.home.position.items() if value]
        at_rest = (f"${_bar(name)}$ is the value of {maths(name)} at rest" for name in shifted)
        prompt += f", where {listed(at_rest)}." if shifted else "."
        if self.outputs:
            outputs = f"C{vector} + D\\,{inputs} = {self._from_rest(self.outputs)}"
            prompt += f" Give also the $C$ and $D$ for which ${outputs}$."
        how = typing_guide("Each matrix row by row, like", "A = [a b; c d]")
        entry, part = named_entry(self.matrices, how, count), super().pose_once()
        return replace(part, prompt=(Paragraph(prompt),), entry=entry, weight=1 + count / 2)

    def _from_rest(self, formulas: tuple[Expr, ...] | list[Expr]) -> str:
        rest = {Symbol(name): at for name, at in self.linkage.home.position.items() if at}
        back = {name: name + at for name, at in rest.items()}
        shifts = {n.name: subtract(symbol(n.name), symbol(f"#{n}")) for n in rest}
        bars = {f"#{name}": _bar(name) for name in shifts}
        plain = (self.write.tree(each.xreplace(back).expand()) for each in formulas)
        entries = (to_latex(substitute(each, shifts), bars) for each in plain)
        return "[" + ",\\; ".join(entries) + "]^T"


def _bar(name: str) -> str:
    return f"\\bar{{{name_latex(name)}}}"
