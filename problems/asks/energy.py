"""`energy`: the kinetic and the potential energy, in symbols."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from sympy import S

from dashpot.documents.tree import Equations, Paragraph, Table
from dashpot.dynamics.model import positive_first
from dashpot.dynamics.vibration import numbers
from dashpot.grader.key import Mistake
from dashpot.mechanics.lumped.energy import Energy, energies
from dashpot.notation import tree
from dashpot.notation.evaluation import evaluate
from dashpot.notation.latex import to_latex
from dashpot.notation.printing import to_text
from dashpot.notation.tree import Tree
from dashpot.problems.asks.framework.ask import Lesson, Question, typing_guide
from dashpot.problems.asks.framework.mistakes import distinct
from dashpot.problems.asks.framework.situation import Values
from dashpot.problems.domains.lumped import names as naming
from dashpot.problems.domains.lumped.statement import has_weight
from dashpot.problems.variant import Blocks, Entry, Part
from dashpot.problems.writing.bridge import negated, product_of, sum_of
from dashpot.problems.writing.equations import (
    Step,
    Writer,
    listed,
    listed_names,
    maths,
    name_latex,
    shown,
    shown_sum,
    worked,
)

HALF = tree.Quotient(tree.number(1), tree.number(2))
TRIAL = 0.1  # the step between the coordinates of the position at which the key is checked


class Energies(Question):
    find = "the stored energy"
    lesson = Lesson(
        topic="energy in mechanical systems",
        approach="Add up the energy of each inertia, each spring and each weight.",
        relation=r"T = \tfrac{1}{2} m \dot{x}^2, \qquad V = \tfrac{1}{2} k (\Delta x)^2 + m g h",
        why="Energy is a scalar, so the elements' shares simply add, whatever their directions.",
        pitfall="A spring stores the square of its stretch, not the difference of two squares.",
    )

    def derive(self) -> None:
        setting, stored = self.setting, energies(self.system)
        self.kinetic = setting.unused("T", "KE")
        self.potential = setting.unused("V", "PE")
        sums = {self.kinetic: stored.kinetic, self.potential: stored.potential}
        self.sums = {name: terms for name, terms in sums.items() if terms}
        if not self.sums:
            raise self.refuse("the system stores no energy", "Add a mass or a spring.")
        kinds = {self.kinetic: "expression", self.potential: "energy"}
        details = {"members": {name: {"kind": kinds[name]} for name in self.sums}}
        text = self._text(self.sums)
        key = setting.key("values", text, details | setting.in_kept_terms())
        self._key = replace(key, mistakes=distinct(self._mistakes(), text))

    def part(self, values: Values) -> Part:
        return self._part

    def _tree(self, terms: Iterable[Energy]) -> Tree:
        return sum_of(energy_tree(term, self.write) for term in terms)

    def _text(self, sums: Mapping[str, Sequence[Energy]]) -> str:
        return "; ".join(f"{name} = {to_text(self._tree(terms))}" for name, terms in sums.items())

    def _mistakes(self) -> Iterator[Mistake]:
        hint = "Go through the elements one by one."
        for name, terms in self.sums.items():
            for term in terms:
                others = [each for each in terms if each is not term]
                words, prefix = self._source(term), {"spring": "missing", "weight": "no-weight"}
                id = f"{prefix.get(term.kind, f'no-inertia:{term.coefficient}')}:{term.element}"
                say = f"The energy of {words} is missing."
                yield Mistake(id, self._text(self.sums | {name: others}), say, hint)
                if term.kind == "weight":
                    wrong = [*others, replace(term, coefficient=-term.coefficient)]
                    say = f"The energy of {words} has the wrong sign: it grows with height."
                    text = self._text(self.sums | {name: wrong})
                    yield Mistake(f"weight-sign:{term.element}", text, say, hint)
                elif term.kind == "spring" and len(term.members) > 1:
                    yield from self._wrong_stretches(name, term, others)
            doubled = [
                each if each.kind == "weight" else replace(each, coefficient=2 * each.coefficient)
                for each in terms
            ]
            say = f"The factor 1/2 is missing from {name}."
            yield Mistake(f"no-half:{name}", self._text(self.sums | {name: doubled}), say, hint)

    def _wrong_stretches(self, name: str, term: Energy, others: list[Energy]) -> Iterator[Mistake]:
        (factor, first), *rest = term.members
        apart = [
            replace(term, coefficient=term.coefficient * sign, members=members)
            for sign, members in (positive_first((member,)) for member in term.members)
        ]
        hint = "Check the stretch of each spring."
        for id, wrong, fault in (
            ("relative-sign", [replace(term, members=((-factor, first), *rest))],
             "combines its ends' displacements with the wrong relative sign"),
            ("squares", apart, "squares the displacements one by one: square the whole stretch"),
            *((f"one-end:{member[1]}", [replace(term, members=(member,))],
               "uses the displacement of one end: both ends move") for member in term.members),
        ):  # fmt: skip
            text = self._text(self.sums | {name: [*others, *wrong]})
            yield Mistake(
                f"{id}:{term.element}", text, f"The energy of {self._source(term)} {fault}.", hint
            )

    def _source(self, term: Energy) -> str:
        if term.kind == "spring":
            return naming.element_words(term.element, "spring", self.system).partition(" of ")[2]
        return f"the weight of {term.element}" if term.kind == "weight" else str(term.coefficient)

    @cached_property
    def _part(self) -> Part:
        setting = self.setting
        words = {self.kinetic: "kinetic", self.potential: "potential"}
        asked = listed(f"the {words[name]} energy {maths(name)}" for name in self.sums)
        prompt = f"Write {asked} of the system, in symbols.{setting.kept()}"
        if self.potential in self.sums:
            if has_weight(self.system):
                prompt += " Include gravity."
            prompt += f" A constant may be added to {maths(self.potential)}."
        if setting.inputs:
            prompt += " Leave out the work of applied loads, and the energy of any driven body."
            if not any(body.status == "driven" for body in self.system.bodies.values()):
                prompt = prompt.replace(", and the energy of any driven body", "")
        lines = tuple(
            f"{name_latex(name)} &= {to_latex(self._tree(terms))}"
            for name, terms in self.sums.items()
        )
        answer = (Equations(lines, boxed=True),)
        names = tuple(self.sums)
        return Part(
            self.name,
            (Paragraph(prompt),),
            self._key,
            answer,
            lambda: worked(
                [*self._steps(), ("Add", "Each total is the sum of these shares.", answer)]
            ),
            weight=2,
            entry=Entry(
                typing_guide("Like", "; ".join(f"{name} = ..." for name in names)),
                "\n".join(f"{n} = " for n in names),
                len(names),
                names=names,
            ),
        )

    def _steps(self) -> Iterator[Step]:
        own, kinds = energies(self.system, kept=False), {"inertia": "kinetic", "spring": "elastic"}
        rows = tuple(
            (
                f"spring {maths(str(term.coefficient))}"
                if term.kind == "spring"
                else naming.called(self.system.bodies[term.element], self.system),
                kinds.get(term.kind, "gravitational"),
                f"${to_latex(energy_tree(term, self.write))}$",
            )
            for term in (*own.kinetic, *own.potential)
        )
        prose = "An inertia stores energy by its speed, and a spring by its stretch."
        if has_weight(self.system) and self.system.zero == "relaxed":
            prose += " A weight stores it by its height above zero."
        elif has_weight(self.system):
            prose += " Measured from equilibrium, the energy of the weights cancels the terms"
            prose += " that the springs' static forces add, which leaves a constant."
        yield "Each element", prose, [Table(("Element", "Kind", "Energy"), rows, align="lll")]
        tied = self.setting.equations.constraints
        if tied:
            lines = tuple(
                f"{name_latex(n)} &= {self.write.latex(each)}" for n, each in tied.items()
            )
            prose = (
                f"The links fix the other coordinates from "
                f"{listed_names(self.setting.coordinates)}."
            )
            yield "Constraints", prose, [Equations(lines)]

    def check(self, values: Values) -> Blocks:
        """The springs' energies one by one, against the work that the equations' forces do."""
        setting = self.setting
        springs = [each for each in self.sums.get(self.potential, ()) if each.kind == "spring"]
        if not springs:
            return ()
        place = {name: TRIAL * (index + 1) for index, name in enumerate(setting.coordinates)}
        point = {**values, **dict.fromkeys(setting.inputs, 0.0), **place}
        shares = [evaluate(energy_tree(each, self.write), point) for each in springs]
        field = self.system.model.field
        stiffness = numbers(setting.equations.rows, setting.coordinates, field.point(values))
        work = float([*place.values()] @ stiffness @ [*place.values()]) / 2
        where = listed(
            f"${name_latex(n)} = {shown(at, setting.unit(n))}$" for n, at in place.items()
        )
        total = shown(sum(shares), "J")
        text = (
            f"At {where} the springs hold ${shown_sum(shares) + ' = ' if len(shares) > 1 else ''}"
            f"{total}$. The spring forces of the equations of motion, growing steadily from zero, "
            f"take ${shown(work, 'J')}$ of work to get there."
        )
        return (Paragraph(text),)


def energy_tree(energy: Energy, write: Writer) -> Tree:
    sign, members = positive_first(energy.members)
    if energy.kind == "weight":
        height = product_of([write.tree(energy.coefficient), write.members(members)])
        return height if sign > 0 else negated(height)
    coefficient = energy.coefficient
    if len(members) == 1 and not members[0][0].is_Number:  # k (2x)^2 stays as it is
        coefficient, members = coefficient * members[0][0] ** 2, ((S.One, members[0][1]),)
    square = tree.Power(write.members(members), tree.number(2))
    return product_of([HALF, write.tree(coefficient), square])
