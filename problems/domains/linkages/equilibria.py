"""`equilibrium` and `stability`: where a linkage rests, and whether it stays there."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from string import ascii_lowercase

from sympy import Expr, Symbol

from dashpot.documents.tree import Bullets, Equations, Paragraph, Table
from dashpot.grader.key import Mistake
from dashpot.mechanics.linkages.rest import Equilibrium, springs_turn_rods
from dashpot.notation.printers.latex import to_latex
from dashpot.problems.asks.framework.ask import SymbolicAsk
from dashpot.problems.asks.framework.subject import Step
from dashpot.problems.asks.framework.vocabulary import Lesson
from dashpot.problems.domains.linkages.subject import OfLinkage
from dashpot.problems.formulas.choices import Choices
from dashpot.problems.sampling.values import Values
from dashpot.problems.variant import Blocks, Entry, Part, named_entry
from dashpot.problems.writing.equations import matrix_latex, named_text
from dashpot.problems.writing.numbers import shown
from dashpot.problems.writing.words import listed, listed_names, name_latex, plural

MOST_EQUILIBRIA = 4
LEAST_MARGIN = 0.02
ENERGY_AT_REST = Lesson(
    topic="equilibrium and stability",
    approach="It rests where the potential energy is level, and stays where that is a minimum.",
    relation=r"\frac{\partial V}{\partial q} = 0, \qquad \frac{\partial^2 V}{\partial q^2} > 0",
    why="From a minimum of the potential energy, a small push has not the energy to get far.",
    pitfall="A level point of the potential energy may be a maximum: a pendulum can rest upright.",
)


def _lettered(name: str, letter: str) -> str:
    return name + ("" if "_" in name else "_") + letter


class AtRest(OfLinkage):
    needs_linear = False
    lesson = ENERGY_AT_REST

    def derive(self) -> None:
        self.found = dict(zip(ascii_lowercase, self.linkage.equilibria, strict=False))
        if len(self.linkage.equilibria) > MOST_EQUILIBRIA:
            raise self.refuse("there are too many positions of rest", "Use fewer pendulums.")

    def unfair(self, values: Values) -> Iterator[str]:
        for bead in (each for each in self.linkage.free if each.kind == "bead"):
            for rest in self.found.values():
                at = {Symbol(name): value for name, value in rest.position.items()}
                point = {**values, bead.coordinate: 0.0}
                if self.write.value(bead.center.xreplace(at), point) <= 0:
                    yield "a bead would rest beyond the pin of its rod"

    def listing(self, rest: Equilibrium) -> str:
        return ",\\; ".join(self.write.equalities(rest.position))


class Equilibria(AtRest, SymbolicAsk):
    find = "the positions of rest"

    def _named(self, positions: Sequence[dict[str, Expr]]) -> list[dict[str, Expr]]:
        if len(positions) == 1:
            return list(positions)
        return [
            {_lettered(name, letter): value for name, value in position.items()}
            for letter, position in zip(ascii_lowercase, positions, strict=False)
        ]

    def _text(self, positions: Sequence[dict[str, Expr]]) -> str:
        return "; ".join(named_text(self.write.trees(each)) for each in self._named(positions))

    def pose_once(self) -> Part:
        positions = [dict(each.position) for each in self.found.values()]
        named = self._named(positions)
        names = tuple(name for each in named for name in each)
        members = {name: {"kind": "expression"} for name in names}
        key = self.view.key("values", self._text(positions), {"members": members})
        sliders = [each.coordinate for each in self.linkage.free if not each.swings]
        alike = [
            each | {name: positions[0][name] for name in sliders if name in each}
            for each in positions
        ]
        if alike != positions:
            say = (
                "A spring that is stretched while its rod hangs is squeezed when the rod stands up."
            )
            hint = "Check each position on its own."
            key = replace(key, mistakes=(Mistake("same-stretch", self._text(alike), say, hint),))
        rows = (",\\quad ".join(self.write.equalities(each)) for each in named)
        lines = (row.replace(" = ", " &= ", 1) for row in rows)
        angles = "with angles in radians."
        entry = named_entry(
            names, f"One on each line, {angles}", in_boxes=f"One in each box, {angles}"
        )
        prompt = self._prompt(list(positions[0]))
        return self.new_part(prompt, key, lines, entry, 1 + len(names) / 4, room=2)

    def _prompt(self, fixed: Sequence[str]) -> str:
        linkage, letters = self.linkage, [f"${each}$" for each in self.found]
        angles = [each.coordinate for each in linkage.free if each.swings]
        prompt = f"{'With no input, find' if linkage.inputs else 'Find'} {listed_names(fixed)} at "
        prompt += "each position of rest" if len(letters) > 1 else "the position of rest"
        if springs_turn_rods(linkage):
            prompt += f" in which {plural(angles, 'the rod is', 'the rods are')} vertical"
        prompt += " with no bead at its pin" * any(each.kind == "bead" for each in linkage.free)
        turn = ", with angles from 0 up to but not including $2\\pi$" * bool(angles)
        prompt += f", in symbols{turn}."
        if len(letters) > 1:
            order = ", then of ".join(f"${name_latex(name)}$" for name in angles)
            prompt += f" Call the positions {listed(letters)}, in increasing order of {order}."
        return prompt

    def steps_once(self, answer: Blocks) -> Iterator[Step]:
        first = self.found["a"]
        lines = [f"V &= {to_latex(self.write.gathered(first.potential))}"]
        for name in first.position:
            slope = to_latex(self.write.gathered(first.potential.diff(Symbol(name))))
            lines.append(f"\\frac{{\\partial V}}{{\\partial {name_latex(name)}}} &= {slope} = 0")
        prose = "At rest, no small change of a coordinate changes the potential energy."
        yield "Level energy", prose, [Equations(tuple(lines))]
        prose = "Gravity has no moment on a vertical rod, where the sine of its angle is zero."
        if loose := [name for name in self.linkage.coordinates if name not in first.position]:
            names = listed_names(loose)
            prose += f" The energy does not depend on {names}, which may have any value."
        yield "Solve", prose, answer


class Stability(AtRest):
    find = "which of them are stable"

    def unfair(self, values: Values) -> Iterator[str]:
        yield from super().unfair(values)
        for rest in self.found.values():
            nudged = (
                {**values, name: values[name] * (1 + sign * LEAST_MARGIN)}
                for name in self.linkage.parameters
                for sign in (1, -1)
            )
            if len({rest.margin(each) > 0 for each in nudged}) > 1:
                yield "a position of rest is on the edge of stability"

    def pose(self, values: Values) -> Part:
        stable = [letter for letter, rest in self.found.items() if rest.margin(values) > 0]
        if len(self.found) > 1:
            options = [*(f"position {letter}" for letter in self.found), "none of them"]
            prompt = "With your numbers, which of the positions of rest are stable?"
        else:
            options = ["stable", "not stable"]
            prompt = "With your numbers, is the position of rest stable?"
        chosen = [ascii_lowercase.index(letter) for letter in stable] or [len(options) - 1]
        text = "; ".join(options[index] for index in chosen)
        key = self.view.key("choice", text, {"choices": options})
        if not self.after("equilibrium"):
            for letter, rest in self.found.items():
                position = f"Position ${letter}$" if len(self.found) > 1 else "It"
                prompt += f" {position} has ${self.listing(rest)}$."
        if len(self.found["a"].position) < len(self.linkage.coordinates):
            prompt += " A drift along the track does not count."
        lettered = Choices(tuple(options)).listed
        answer = Paragraph(listed(lettered[index] for index in chosen) + ".", "Answer")
        entry = Entry("The letter of your choice, or several letters.", choices=tuple(options))
        question = (Paragraph(prompt), Bullets(lettered))
        return self.new_part(question, key, [answer], entry, 1, room=1.5)

    def steps(self, values: Values, answer: Blocks) -> Iterator[Step]:
        lines, rows = [], []
        for letter, rest in self.found.items():
            stiffness = rest.stiffness.tolist()
            symbols = [list(map(self.write.latex, row)) for row in stiffness]
            numbers = [[shown(self.write.value(each, values)) for each in row] for row in stiffness]
            sides = [m[0][0] if len(m) == 1 else matrix_latex(m) for m in (symbols, numbers)]
            lines.append(f"K_{{{letter}}} &= {' = '.join(sides)}")
            found = "a minimum: stable" if rest.margin(values) > 0 else "not a minimum: unstable"
            rows.append((f"${letter}$", f"${self.listing(rest)}$", found))
        prose = (
            "The second derivatives of the potential energy are the stiffness $K$ at each "
            "position. It is stable if that is positive for every small displacement. In SI units,"
        )
        table = Table(("Position", "Where", "Potential energy"), tuple(rows), align="lll")
        yield "Stiffness", prose, [Equations(tuple(lines)), table, *answer]
