"""`eom`: the equations of motion."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from sympy import Expr, S, Symbol

from dashpot.documents.tree import Equations, Paragraph
from dashpot.dynamics.algebra import Form
from dashpot.dynamics.equations import equations
from dashpot.dynamics.model import Balance
from dashpot.dynamics.symbols import base_name, rate
from dashpot.grader.follow_through.follows import same_model
from dashpot.notation.latex import to_latex
from dashpot.problems.asks.framework.ask import Lesson, Question, typing_guide
from dashpot.problems.asks.framework.situation import Values
from dashpot.problems.asks.framework.view import Setting
from dashpot.problems.domains.lumped import checks
from dashpot.problems.domains.lumped import names as naming
from dashpot.problems.domains.lumped.statement import has_weight
from dashpot.problems.variant import Blocks, Entry, Part
from dashpot.problems.writing.bridge import sum_of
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

MOST_IN_A_MATRIX = 4  # coordinates; a wider matrix equation does not fit the page


class Motion(Question):
    lesson = Lesson(
        topic="Newton's second law for lumped systems",
        approach="Sum the forces on each body along its own coordinate.",
        relation=r"m\ddot{x} = \sum f",
        why="Each coordinate is measured in a fixed frame, so its second derivative is the true "
        "acceleration that the net force causes.",
        pitfall="A spring's force must oppose the displacement of the body on which it acts.",
    )

    def derive(self) -> None:
        setting = self.setting
        self.find = f"the {plural(setting.coordinates, 'equation')} of motion"
        held = {"relations": list(setting.held)} if setting.held else {}
        key = setting.key("system", setting.model.equations, {**setting.in_kept_terms(), **held})
        self._key = replace(key, mistakes=setting.wrong_equations, follows=same_model(self.sources))

    def part(self, values: Values) -> Part:
        return self._part

    @cached_property
    def _part(self) -> Part:
        setting, model = self.setting, self.system.model
        coordinates = setting.coordinates
        prompt = f"Write {self.find} in {listed_names(coordinates)}, in symbols."
        if model.ties:
            gone = [*map(maths, setting.equations.constraints)]
            if self.follows("fbd"):
                gone += map(maths, model.tensions)
            else:
                gone.append(plural(model.tensions, "the link's force", "the links' forces"))
            prompt += f" Eliminate {listed(gone)}."
        answer = Equations(self.write.equation_lines(setting.equations.balances), boxed=True)
        how = "One equation on each line. Type" if len(coordinates) > 1 else "Type"
        short = coordinates[0].replace("_", "")
        return Part(
            self.name,
            (Paragraph(prompt),),
            self._key,
            (answer,),
            lambda: self._steps,
            weight=2 + len(coordinates) / 2,
            hint=self._hint(),
            entry=Entry(
                typing_guide(f"{how} derivatives as", f"{short}', {short}''"),
                lines=len(coordinates) + 1,
            ),
            room=2 + len(model.balances) / 2,
        )

    def _hint(self) -> str:
        if self.system.model.ties:
            return "First find how the motion of each body fixes that of the next."
        if any(not balance.inertia for balance in self.system.model.balances):
            return "The forces on a body without inertia sum to zero at every instant."
        return ""

    @cached_property
    def _steps(self) -> Blocks:
        return worked([*derivation(self, boxed=True), *self._collected()])

    def _collected(self) -> Iterator[Step]:
        setting, write = self.setting, self.write
        coordinates, rows = setting.coordinates, setting.equations.rows
        field = self.system.model.field
        if len(coordinates) > MOST_IN_A_MATRIX:
            return
        forcing = [forcing_of(row, setting) for row in rows]
        if len(coordinates) == 1:
            names = [str(rate(coordinates[0], order)) for order in (2, 1, 0)]
            left = write.members((field.expr(rows[0][n]), Symbol(n)) for n in names if n in rows[0])
            line = f"{to_latex(left)} &= {to_latex(write.members(forcing[0]))}"
            yield "Standard form", "With the input on the right, this reads", [Equations((line,))]
            return
        products = []
        for order, vector in (
            (2, r"\ddot{\mathbf{q}}"),
            (1, r"\dot{\mathbf{q}}"),
            (0, r"\mathbf{q}"),
        ):
            names = [str(rate(name, order)) for name in coordinates]
            matrix = [[field.expr(row[n]) if n in row else S.Zero for n in names] for row in rows]
            if any(map(any, matrix)):
                products.append(write.matrix(matrix) + vector)
        loads = matrix_latex([[to_latex(write.members(each))] for each in forcing])
        vector = ", ".join(map(name_latex, coordinates))
        prose = f"With $\\mathbf{{q}} = [{vector}]^T$, the same equations read"
        yield "Matrix form", prose, [Equations((f"{' + '.join(products)} = {loads}",))]

    def check(self, values: Values) -> Blocks:
        return checks.stability(self.setting, values)

    def pitfall(self) -> Blocks:
        """A connector between two moving bodies, taken as if its other end were fixed."""
        for balance in self.system.model.balances:
            for term in balance.terms:
                stretch = term.size.stretch
                own = [each for each in stretch if base_name(str(each[1])) == balance.coordinate]
                if own and len(stretch) > len(own) and term.arm == 1:
                    alone = replace(term, size=replace(term.size, stretch=tuple(own)))
                    wrong = self.write.latex(alone.expr)
                    right = to_latex(self.write.term(term))
                    element = f"{term.kind} {maths(str(term.size.coefficient))}"
                    text = (
                        f"Writing ${wrong}$ for the action of {element} on "
                        f"{naming.briefly(balance.body)} treats its other end as fixed. "
                        f"Both ends move, so the term is ${right}$."
                    )
                    return (Paragraph(text),)
        return ()


def forcing_of(row: Form, setting: Setting) -> list[tuple[Expr, Expr]]:
    """What stands on the right of an equation: its constant loads, then its inputs."""
    field = setting.system.model.field
    return [
        (field.expr(-factor), S.One if name == "1" else Symbol(name))
        for name, factor in row.items()
        if base_name(name) not in setting.coordinates
    ]


def recalled(question: Question) -> Iterator[Step]:
    """The steps that reach the equations of motion, unless an earlier part has."""
    if not question.follows("eom"):
        yield from derivation(question, boxed=False)


def derivation(question: Question, boxed: bool) -> Iterator[Step]:
    setting, system, write = question.setting, question.system, question.write
    model = system.model
    balances = [each for each in model.balances if each.coordinate not in model.hidden]
    result = Equations(write.equation_lines(setting.equations.balances), boxed)
    if not model.ties:
        yield "Newton's second law", _newton(setting, balances), [result]
        return
    bodies = Equations(write.equation_lines(balances))
    prose = _newton(setting, balances)
    if not question.follows("fbd"):
        prose = f"Write {'; '.join(naming.link_forces(system, system.bodies))}. {prose}"
    yield "Newton's second law", prose, [bodies]
    ideal = [each for each in model.balances if each.coordinate in model.hidden]
    if ideal:
        prose = "A pulley without inertia needs no net moment, so it passes the tension on."
        lines = tuple(f"0 &= {to_latex(sum_of(map(write.term, each.terms)))}" for each in ideal)
        yield "Ideal pulleys", prose, [Equations(lines)]
    tied = setting.equations.constraints
    if tied:
        lines = tuple(f"{name_latex(name)} &= {write.latex(each)}" for name, each in tied.items())
        prose = "Nothing stretches or slips in the links, so the coordinates are tied together."
        yield "Constraints", prose, [Equations(lines)]
    tensions = setting.equations.tensions
    lines = tuple(f"{name_latex(name)} &= {write.latex(each)}" for name, each in tensions.items())
    unknown = plural(tensions, "unknown force")
    prose = f"Put these into the balances, and solve for the {unknown}." if tied else ""
    yield unknown.capitalize(), prose, [Equations(lines)]
    left = listed(naming.briefly(each.body) for each in equations(system).balances)
    yield "Eliminate", f"Substitute into the balance of {left}, and collect the inertia.", [result]


def _newton(setting: Setting, balances: list[Balance]) -> str:
    system = setting.system
    turning = [each for each in balances if each.coordinate == system.bodies[each.body].turns]
    laws = []
    if len(turning) < len(balances):
        laws.append("mass times acceleration is the sum of the forces along the coordinate")
    if turning:
        laws.append("inertia times angular acceleration is the sum of the moments")
    prose = f"For each body, {', and '.join(laws)}. What acts in the positive direction is added,"
    prose += " and what acts against it is subtracted."
    if any(not each.inertia for each in balances):
        prose += " Where there is no inertia, the sum is zero."
    if system.zero == "equilibrium" and has_weight(system):
        prose += " Measured from equilibrium, the weights cancel the static forces of the springs."
    return prose
