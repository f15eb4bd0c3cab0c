"""`equivalent`: the one element that replaces several of a kind."""

from collections.abc import Iterator

from pydantic import Field
from sympy import Add, Expr, Symbol

from dashpot.documents.tree import Equations, Table
from dashpot.dynamics.equations import in_kept, with_rates
from dashpot.dynamics.series_parallel import Connection, Group, reduced
from dashpot.dynamics.symbols import base_name, canonical
from dashpot.errors import suggest
from dashpot.grader.key import Mistake
from dashpot.problems.asks.framework.ask import SymbolicAsk
from dashpot.problems.asks.framework.mistakes import distinct
from dashpot.problems.asks.framework.subject import Step
from dashpot.problems.asks.framework.vocabulary import Lesson
from dashpot.problems.files.description import Words
from dashpot.problems.files.toml_file import Strict
from dashpot.problems.sampling.values import Values
from dashpot.problems.variant import Blocks, Entry, Part
from dashpot.problems.writing.bridge import tidy
from dashpot.problems.writing.words import listed, maths, name_latex

HINT = "Ask whether they share one flow or force, or one difference across them."


class EquivalentOptions(Strict):
    of: Words = Field((), description="The elements that it replaces.")


class Equivalent(SymbolicAsk):
    """By series and parallel steps; or, through levers and gears, referred to one coordinate."""

    Options = EquivalentOptions
    needs_linear = False
    lesson = Lesson(
        topic="equivalent elements",
        approach="Replace elements in series, and elements in parallel, by one at a time.",
        relation=r"a + b \qquad \text{or} \qquad \frac{ab}{a + b}",
        why="The rest of a system feels only the relation between the two ends of a group.",
        pitfall="Resistances and inductances add in series, but capacitances, springs and dampers "
        "add in parallel.",
    )

    def derive(self) -> None:
        every = list(self.subject.connections())
        self.chosen = self._chosen(every)
        first, self.values = self.chosen[0], {each.name: each.value for each in self.chosen}
        self.adds, self.find = first.adds_in_series, f"the equivalent {first.kind}"
        self.symbol = f"{str(first.value).partition('_')[0]}_eq"
        self.unit = self.model.unit(str(first.value))
        self.group, self.ratios, self.coordinate = Group(first.ends), dict[Connection, Expr](), ""
        others = [each for each in every if each.name not in self.values]
        terminals = {node for each in others for node in each.ends}
        groups = reduced((Group(each.ends, each.name) for each in self.chosen), terminals)
        is_direct = all(abs(f) == 1 for each in self.chosen for f, _ in each.stretch)
        if len(groups) == 1 and is_direct and all(len(each.stretch) < 3 for each in self.chosen):
            self.group = groups[0]
            self.formula = self.group.value(self.values, self.adds)
        else:
            self._refer(others)
            self.formula = self._referred(2)

    def _chosen(self, every: list[Connection]) -> list[Connection]:
        names = list(dict.fromkeys(map(canonical, self.options.of)))
        known = list(dict.fromkeys(each.name for each in every if each.kind))
        if len(names) < 2:
            example = ", ".join(f'"{name}"' for name in known[:2])
            cure = f"Name two or more under [{self.place}]: of = [{example}]."
            raise self.refuse("it needs the elements that it replaces", cure, "of" * bool(names))
        for name in names:
            if name not in known:
                cause = f"{name!r} is not a linear element that can be combined with others"
                raise self.refuse(cause, suggest(name, known), "of")
        chosen = [each for name in names for each in every if each.name == name and each.kind]
        if len({each.kind for each in chosen}) > 1:
            kinds = listed(f"{each.name} ({each.kind})" for each in dict.fromkeys(chosen))
            raise self.refuse(f"{kinds} are not of one kind", "Name like elements only.", "of")
        return list(dict.fromkeys(chosen))

    def _refer(self, others: list[Connection]) -> None:
        """Finds how fast each element moves, for each unit of the one coordinate that moves all."""
        field, tied = self.model.field, self.equations.eliminated
        forms = {name: field.form(tied[name]) for name in self.model.coordinates if name in tied}
        moves = {each: in_kept(each.stretch, with_rates(forms, 2), field) for each in self.chosen}
        names = {base_name(variable.name) for members in moves.values() for _, variable in members}
        if len(names) != 1 or not all(moves.values()):
            ends = [node for each in self.chosen for node in each.ends]
            shared = [node for node in ends if ends.count(node) > 1]
            touching = (each for each in others if each.name and {*each.ends} & {*shared})
            between = list(dict.fromkeys(each.name for each in touching))
            cause = f"{listed(self.values)} are not joined simply in series and in parallel"
            cure = "Name a group that meets the rest of the system at two places only."
            raise self.refuse(cause + f": see {listed(between)}" * bool(between), cure, "of")
        (self.coordinate,) = names
        for each, ((ratio, _),) in moves.items():
            self.ratios[each] = -ratio if ratio.could_extract_minus_sign() else ratio
        balance = next(
            b for b in (*self.model.balances, *self.model.driven) if b.coordinate in names
        )
        order = self.chosen[0].stretch[0][1].name.count("'")
        self.unit = f"{balance.unit}{('', '*s', '*s^2')[order]}/{self.model.unit(self.coordinate)}"
        if order == 2:
            is_mass = balance.unit == "N"
            self.unit, self.symbol = ("kg", "m_eq") if is_mass else ("kg*m^2", "J_eq")

    def _referred(self, power: int) -> Expr:
        return Add(*(each.value * ratio**power for each, ratio in self.ratios.items()))

    def _mistakes(self) -> Iterator[tuple[str, Expr, str]]:
        yield "reciprocal", 1 / self.formula, "This is the reciprocal of the equivalent value."
        if self.ratios:
            yield "ratio-not-squared", self._referred(1), "Each ratio of speeds must be squared."
            yield "no-ratio", self._referred(0), "The elements do not all move at one speed."
            yield "ratio-inverted", self._referred(-2), "A ratio of speeds is upside down."
            return
        joined = [each for each in self.group.walk() if each.members]
        for confused in [joined, *([each] for each in joined)]:
            ways = (f"{listed(g.names)} are in {_way(g)}, so {self._rule(g)}" for g in confused)
            say = f"Series and parallel are confused: {'; '.join(ways)}."
            id = ":".join(["series-for-parallel", *confused[0].names * (confused is not joined)])
            yield id, self.group.value(self.values, self.adds, confused), say

    def _rule(self, group: Group) -> str:
        return "they add" if group.in_series == self.adds else "their reciprocals add"

    def pose_once(self) -> Part:
        text = self.typable(self.write.text(self.formula))
        wrong = {tidy(at): (id, at, say) for id, at, say in reversed(list(self._mistakes()))}
        wrong.pop(tidy(self.formula), None)
        found = (Mistake(id, self.write.text(at), say, HINT) for id, at, say in wrong.values())
        key = self.view.key("expression", text, None, distinct(found, text))
        names = listed(self.subject.name(name) for name in self.values)
        prompt = f"Find the single {self.chosen[0].kind} {maths(self.symbol)} that can replace "
        prompt += f"{names}, referred to {maths(self.coordinate)}" if self.ratios else names
        answer = [f"{name_latex(self.symbol)} = {self.write.latex(self.formula)}"]
        entry = Entry("One expression.")
        return self.new_part(f"{prompt}, in symbols.", key, answer, entry, 1.5, room=2)

    def steps_once(self, answer: Blocks) -> Iterator[Step]:
        name, latex = self.subject.name, self.write.latex
        if self.ratios:
            rows = tuple(
                (name(each.name), f"${latex(ratio * Symbol(self.coordinate))}$")
                for each, ratio in self.ratios.items()
            )
            prose = "The one element must store or take as much energy as all of them, so each "
            prose += "counts with the square of its ratio of speeds."
            yield "Refer each", prose, [Table(("Element", "Moves by"), rows, align="ll"), *answer]
            return
        for group in (each for each in self.group.walk() if each.members):
            parts = (name(g.name) if g.name else _grouped(g) for g in group.members)
            prose = f"Here {listed(parts)} are in {_way(group)}, so {self._rule(group)}."
            line = Equations((latex(group.value(self.values, self.adds)),))
            yield f"In {_way(group)}", prose, answer if group is self.group else [line]

    def steps_in_numbers(self, values: Values) -> Iterator[Step]:
        if self.in_numbers:
            return
        line = self.write.working(name_latex(self.symbol), self.formula, values, self.unit or "")
        yield "In numbers", "With the data in SI units,", [Equations((line,))]


def _way(group: Group) -> str:
    return "series" if group.in_series else "parallel"


def _grouped(group: Group) -> str:
    return f"the group ({', '.join(map(maths, group.names))})"
