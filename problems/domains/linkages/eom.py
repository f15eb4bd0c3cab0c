"""`energy` and `eom`: how a linkage moves, through angles of any size."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from dashpot.documents.tree import Equations
from dashpot.dynamics.model import Role
from dashpot.dynamics.symbols import rate
from dashpot.grader.follow_through.follows import Follows, eliminated
from dashpot.grader.key import Mistake
from dashpot.mechanics.linkages import lagrange
from dashpot.mechanics.linkages.contributions import summed
from dashpot.mechanics.linkages.vectors import time_derivative
from dashpot.notation.printers.latex import to_latex
from dashpot.problems.asks.eom import GoverningEquations
from dashpot.problems.asks.framework.ask import SymbolicAsk
from dashpot.problems.asks.framework.subject import Step
from dashpot.problems.asks.framework.vocabulary import Lesson
from dashpot.problems.domains.linkages.subject import LAGRANGES_EQUATION, OfLinkage
from dashpot.problems.sampling.values import Values
from dashpot.problems.variant import Blocks, Part, named_entry
from dashpot.problems.writing.equations import named_lines
from dashpot.problems.writing.numbers import shown
from dashpot.problems.writing.words import listed, listed_names, maths, name_latex

LAGRANGE = Lesson(
    topic="Lagrange's equations",
    approach="Write the energies in the coordinates; the forces in the joints do no work, and "
    "never enter.",
    relation=LAGRANGES_EQUATION,
    why="The coordinates already obey the joints, so the forces that enforce them drop out.",
    pitfall="The kinetic energy may depend on the coordinates as well as on their rates. Leaving "
    r"out $\partial T/\partial q$, or the chain rule in $d/dt$, loses the rate-squared terms.",
)
TRIAL_PLACE, TRIAL_RATE = 0.3, 0.5  # the steps between the coordinates, and the rates, of a check


def _in_symbols(ask: OfLinkage) -> str:
    return "in symbols" + " and for angles of any size" * ask.subject.has_angles


class Energies(OfLinkage, SymbolicAsk):
    needs_linear = False
    find = "the energies"
    lesson = LAGRANGE

    def pose_once(self) -> Part:
        found, linkage, text_of = self.subject.energies, self.linkage, self.write.results_text
        kinetic, potential = found
        doubled = tuple(replace(each, expr=2 * each.expr) for each in found[kinetic])
        say = f"The factor 1/2 is missing from {kinetic}."
        hint = "Go through the bodies one by one."
        no_half = Mistake("no-half", text_of({**found, kinetic: doubled}), say, hint)
        wrong = (*self.subject.mistakes_in(found, text_of), no_half)
        members = {kinetic: {"kind": "expression"}, potential: {"kind": "energy"}}
        key = self.view.key("values", text_of(found), {"members": members}, wrong)
        prompt = (
            f"Find the kinetic energy {maths(kinetic)} and the potential energy "
            f"{maths(potential)}, {_in_symbols(self)}. Any level may be the "
            "zero of height."
        )
        given = [each for each in linkage.members.values() if each not in linkage.moving]
        if driven := [self.subject.name(each.name) for each in given if each.mass]:
            prompt += f" Leave out the energy of {listed(driven)} itself."
        answer = named_lines(self.write.named(found))
        return self.new_part(prompt, key, answer, named_entry(found, lines=3), 2)

    def steps_once(self, answer: Blocks) -> Iterator[Step]:
        heavy = [each for each in self.linkage.moving if each.mass != 0]
        lines = tuple(
            f"v{f'_{{{index}}}' * (len(heavy) > 1)}^2 &= "
            f"{to_latex(self.write.gathered(lagrange.speed_squared(self.linkage, each)))}"
            for index, each in enumerate(heavy, start=1)
        )
        names = listed(self.subject.name(each.name) for each in heavy)
        prose = f"Differentiate the position of the mass centre of {names}, and square."
        yield "Speeds", prose, [Equations(lines)]
        prose = "Each body has $\\tfrac{1}{2} m v^2$"
        if any(each.inertia != 0 for each in heavy):
            prose += ", with $\\tfrac{1}{2} I_C \\dot{\\theta}^2$ for its turning,"
        prose += " and $m g h$ for the height of its mass centre."
        if any(span.role is Role.RESTORING for span in self.linkage.spans):
            prose += " A spring stores half its stiffness times its stretch squared."
        yield "Energies", prose, answer


class Motion(OfLinkage, GoverningEquations):
    lesson = LAGRANGE

    def pose_once(self) -> Part:
        part, count = super().pose_once(), len(self.coordinates)
        entry = self.entry(self.coordinates[-1], 2 * count)
        key = replace(part.key, follows=self._from_joints())
        return replace(part, key=key, entry=entry, weight=2 + count, room=3 + count)

    def _from_joints(self) -> Follows:
        """The rule, if earlier parts give a moment equation for each coordinate, and the forces."""
        asked = {
            each.kind: (each.name, each.pose({}).key.text)
            for each in self.earlier
            if each.kind in ("moments", "reactions")
        }
        if len(asked) < 2 or not all(each.swings for each in self.linkage.free):
            return {}
        return eliminated(asked["moments"], asked["reactions"])

    def prompt(self) -> str:
        names = listed_names(self.coordinates)
        prompt = f"Write {self.find} in {names}, {_in_symbols(self)}."
        joints = any(each.name in self.view.names.varying for each in self.linkage.reactions)
        return prompt + " Eliminate the forces in the joints." * joints

    def check(self, values: Values) -> str:
        """Checks at one state that the accelerations from the equations balance the power."""
        linkage, value = self.linkage, self.write.value
        point = {str(rate(name, order)): 0.0 for name in linkage.varying for order in range(3)}
        for index, name in enumerate(self.coordinates, start=1):
            scale = 1 if self.model.unit(name) == "rad" else 0.1
            point |= {name: TRIAL_PLACE * index * scale, f"{name}'": TRIAL_RATE * index}
        point, unknowns = {**values, **point}, [rate(name, 2) for name in self.coordinates]
        balances = self.model.balances
        mass = [[value(row.left.diff(each), point) for each in unknowns] for row in balances]
        solved = np.linalg.solve(mass, [value(row.right, point) for row in balances])
        point |= dict(zip(map(str, unknowns), solved.tolist(), strict=True))
        kinetic, potential = (
            shown(value(time_derivative(summed(terms), linkage.varying), point), "W")
            for terms in self.subject.energies.values()
        )
        lost = value(2 * lagrange.dissipation(linkage), point)
        state = (name + primes for name in self.coordinates for primes in ("", "'"))
        where = listed(f"${name_latex(n)} = {shown(point[n], self.model.unit(n))}$" for n in state)
        loss = f"What is lost is the ${shown(lost, 'W')}$ that the damping takes."
        return (
            f"At {where}{', with no input,' * bool(linkage.inputs)} the equations of motion make "
            f"the kinetic energy change at ${kinetic}$, while the potential energy changes at "
            f"${potential}$. {loss if lost else 'Their sum is constant.'}"
        )
