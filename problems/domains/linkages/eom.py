"""`energy` and `eom`: how a linkage moves, through angles of any size."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from dashpot.documents.tree import Equations, Paragraph
from dashpot.dynamics.symbols import rate
from dashpot.grader.key import Mistake
from dashpot.mechanics.linkages import lagrange
from dashpot.mechanics.linkages.terms import Terms, summed
from dashpot.mechanics.linkages.vectors import time_derivative
from dashpot.notation.latex import to_latex
from dashpot.problems.asks.framework.ask import Lesson, typing_guide
from dashpot.problems.domains.linkages.joints import Moments
from dashpot.problems.domains.linkages.question import Question, named_entry
from dashpot.problems.domains.linkages.statement import called
from dashpot.problems.domains.linkages.subject import Results, Setting, number
from dashpot.problems.domains.linkages.writing import as_lines, as_text
from dashpot.problems.sampling.values import Values
from dashpot.problems.variant import Blocks, Entry, Part
from dashpot.problems.writing.equations import (
    Step,
    listed,
    listed_names,
    name_latex,
    plural,
    shown,
    worked,
)

LAGRANGE = Lesson(
    topic="Lagrange's equations",
    approach=(
        "Write the energies in the coordinates; the forces in the joints do no work, and never "
        "enter."
    ),
    relation=(
        r"\frac{d}{dt}\frac{\partial T}{\partial \dot{q}} - \frac{\partial T}{\partial q} + "
        r"\frac{\partial V}{\partial q} = Q"
    ),
    why="The coordinates already obey the joints, so the forces that enforce them drop out.",
    pitfall="The kinetic energy may depend on the coordinates as well as on their rates. Leaving "
    r"out $\partial T/\partial q$, or the chain rule in $d/dt$, loses the rate-squared terms.",
)
TRIAL_PLACE, TRIAL_RATE = 0.3, 0.5  # the steps between the coordinates, and the rates, of a check


def _energies(setting: Setting) -> dict[str, Terms]:
    linkage = setting.linkage
    return {
        setting.unused("T", "KE"): lagrange.kinetic_energy(linkage),
        setting.unused("V", "PE"): lagrange.potential_energy(linkage),
    }


def equations_entry(setting: Setting) -> Entry:
    coordinates = setting.linkage.coordinates
    short = coordinates[-1].replace("_", "")
    how = "One equation on each line. Type" if len(coordinates) > 1 else "Type"
    guide = typing_guide(f"{how} derivatives as", f"{short}', {short}''")
    return Entry(guide, lines=2 * len(coordinates))


class Energies(Question):
    find = "the energies"
    lesson = LAGRANGE

    def fixed_part(self) -> Part:
        setting, found = self.setting, _energies(self.setting)
        kinetic, potential = names = tuple(found)

        def text_of(results: Results) -> str:
            return as_text(self.write.named(results))

        members = {kinetic: {"kind": "expression"}, potential: {"kind": "energy"}}
        key = setting.key("values", text_of(found), {"members": members})
        doubled = found | {
            kinetic: tuple(replace(term, expr=2 * term.expr) for term in found[kinetic])
        }
        no_half = Mistake(
            "no-half",
            text_of(doubled),
            f"The factor 1/2 is missing from {kinetic}.",
            "Go through the bodies one by one.",
        )
        key = replace(key, mistakes=(*setting.mistakes(found, text_of), no_half))
        bodies = self.linkage.members.values()
        driven = [called(self.linkage, each.name) for each in bodies if each.driven and each.mass]
        prompt = (
            f"Find the kinetic energy ${name_latex(kinetic)}$ and the potential energy "
            f"${name_latex(potential)}$, "
            "in symbols and for angles of any size. Any level may be the zero of height."
        )
        prompt += f" Leave out the energy of {listed(driven)} itself." * bool(driven)
        answer = (Equations(as_lines(self.write.named(found)), boxed=True),)
        entry = named_entry(names, lines=3)
        return Part(
            self.name,
            (Paragraph(prompt),),
            key,
            answer,
            lambda: worked([*self._steps(answer)]),
            2,
            entry=entry,
        )

    def _steps(self, answer: Blocks) -> Iterator[Step]:
        heavy = [each for each in self.linkage.free if each.mass != 0]
        lines = tuple(
            f"v{f'_{{{index}}}' * (len(heavy) > 1)}^2 &= "
            f"{to_latex(self.write.gathered(lagrange.speed_squared(self.linkage, each)))}"
            for index, each in enumerate(heavy, start=1)
        )
        names = listed(called(self.linkage, each.name) for each in heavy)
        yield (
            "Speeds",
            f"Differentiate the position of the mass centre of {names}, and square.",
            [Equations(lines)],
        )
        prose = "Each body has $\\tfrac{1}{2} m v^2$"
        prose += ", with $\\tfrac{1}{2} I_C \\dot{\\theta}^2$ for its turning," * any(
            each.inertia != 0 for each in heavy
        )
        prose += " and $m g h$ for the height of its mass centre."
        prose += " A spring stores half its stiffness times its stretch squared." * any(
            tie.kind == "spring" for tie in self.linkage.ties
        )
        yield "Energies", prose, answer


class Motion(Question):
    find = "the equations of motion"
    lesson = LAGRANGE

    def fixed_part(self) -> Part:
        setting, coordinates = self.setting, self.linkage.coordinates
        key = setting.key("system", setting.equations_text(setting.equations))
        key = replace(key, mistakes=setting.mistakes(setting.equations, setting.equations_text))
        prompt = (
            f"Write the {plural(coordinates, 'equation')} of motion in "
            f"{listed_names(coordinates)}, in symbols and for angles of any size."
        )
        prompt += " Eliminate the forces in the joints." * (
            len(setting.names.varying) > len(self.linkage.varying)
        )
        answer = (Equations(self.write.equation_lines(setting.equations), boxed=True),)
        return Part(
            self.name,
            (Paragraph(prompt),),
            key,
            answer,
            lambda: worked([*self._steps(answer)]),
            2 + len(coordinates),
            entry=equations_entry(setting),
            room=3 + len(coordinates),
        )

    def _steps(self, answer: Blocks) -> Iterator[Step]:
        energies = Equations(as_lines(self.write.named(_energies(self.setting))))
        if self.after(Moments):
            prose = (
                "Put the forces in the pins into the moment equations. Products of sines and "
                "cosines pair up into the sine and cosine of the difference of two angles."
            )
            yield "Newton and Euler", prose, answer
            yield (
                "Lagrange",
                "The energies lead to the same equations with no forces to eliminate.",
                [energies, *map(self._pieces, self.linkage.coordinates)],
            )
            return
        yield "Energies", "The kinetic and potential energies are", [energies]
        loaded = self.linkage.pushes or any(tie.kind != "spring" for tie in self.linkage.ties)
        prose = "Differentiate them for each coordinate."
        prose += (
            " The generalised force $Q$ is the work of the loads and the damping for each unit "
            "of that coordinate." * bool(loaded)
        )
        yield "Derivatives", prose, list(map(self._pieces, self.linkage.coordinates))
        yield "Lagrange's equations", f"Put these into ${LAGRANGE.relation}$.", answer

    def _pieces(self, coordinate: str) -> Equations:
        found = lagrange.pieces(self.linkage, coordinate)
        place, speed = name_latex(coordinate), name_latex(f"{coordinate}'")
        kinetic, potential = map(name_latex, _energies(self.setting))
        rows = {
            f"\\frac{{d}}{{dt}}\\frac{{\\partial {kinetic}}}{{\\partial {speed}}}": time_derivative(
                found.momentum, self.linkage.varying
            ),
            f"\\frac{{\\partial {kinetic}}}{{\\partial {place}}}": found.kinetic,
            f"\\frac{{\\partial {potential}}}{{\\partial {place}}}": found.potential,
        }
        if found.force != 0:
            rows[f"Q_{{{place}}}"] = found.force
        return Equations(
            tuple(
                f"{left} &= {to_latex(self.write.gathered(right))}" for left, right in rows.items()
            )
        )

    def check(self, values: Values) -> Blocks:
        """At one state, the accelerations that the equations give must keep the energy's books."""
        linkage = self.linkage
        state = {str(rate(name, order)): 0.0 for name in linkage.varying for order in range(3)}
        for index, name in enumerate(linkage.coordinates, start=1):
            scale = 1 if linkage.variables[name].unit == "rad" else 0.1
            state |= {name: TRIAL_PLACE * index * scale, f"{name}'": TRIAL_RATE * index}
        rows = [summed(terms) for terms in self.setting.equations.values()]
        unknowns = [rate(name, 2) for name in linkage.coordinates]
        point = {**values, **state}
        mass = [[number(row.diff(each), point) for each in unknowns] for row in rows]
        solved = np.linalg.solve(mass, [-number(row, point) for row in rows])
        point |= dict(zip(map(str, unknowns), solved.tolist(), strict=True))
        kinetic, potential = (
            number(time_derivative(summed(terms), linkage.varying), point)
            for terms in _energies(self.setting).values()
        )
        lost = number(2 * lagrange.dissipation(linkage), point)
        units = {name: linkage.variables[name].unit for name in linkage.coordinates}
        where = listed(
            f"${name_latex(name + primes)} = {shown(point[name + primes], unit + per)}$"
            for name, unit in units.items()
            for primes, per in (("", ""), ("'", "/s"))
        )
        text = (
            f"At {where}{', with no input,' * bool(linkage.inputs)} the equations of motion make "
            "the kinetic energy change at "
            f"${shown(kinetic, 'W')}$, while the potential energy changes at "
            f"${shown(potential, 'W')}$. "
        )
        text += (
            f"What is lost is the ${shown(lost, 'W')}$ that the damping takes."
            if lost
            else "Their sum is constant."
        )
        return (Paragraph(text),)
