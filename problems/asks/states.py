"""`state_count` and `states`: how many state variables a system needs, and which."""

from collections.abc import Iterator, Mapping

from sympy import Symbol

from dashpot.documents.tree import Equations, Table
from dashpot.dynamics.algebra import Form, variable
from dashpot.dynamics.states import StateSpace, full_states, state_space, states
from dashpot.grader.key import Mistake
from dashpot.grader.kinds.states import states_key
from dashpot.notation.printers.latex import to_latex
from dashpot.notation.tree import Tree
from dashpot.problems.asks.energy import energy_tree
from dashpot.problems.asks.framework.ask import Ask, SymbolicAsk, typing_guide
from dashpot.problems.asks.framework.subject import Step
from dashpot.problems.asks.framework.vocabulary import Lesson
from dashpot.problems.variant import Blocks, Entry, Part
from dashpot.problems.writing.equations import named_lines
from dashpot.problems.writing.words import in_words, name_latex, plural


class _OfStates(SymbolicAsk):
    lesson = Lesson(
        topic="state variables",
        approach="Take one state for each store of energy that the others do not determine.",
        relation=r"n = \text{independent stores of energy}",
        why="With the inputs, the energy in each store now fixes all that happens next.",
        pitfall="A store whose level the others fix needs no state of its own.",
    )

    def derive(self) -> None:
        self.states, self.full = states(self.model), len(full_states(self.model))
        if not self.states:
            raise self.refuse("the system stores no energy", self.words.add_store)

    def _stores(self, answer: Blocks = ()) -> Step:
        stores, count = [each for each in self.model.stores if each.level], len(self.states)
        columns = {"Store": [self.subject.store_name(each) for each in stores]}
        if all(each.energy for each in stores):
            columns["Energy"] = [f"${to_latex(energy_tree(each, self.write))}$" for each in stores]
        columns["Fixed by"] = [f"${to_latex(self.write.members(each.level))}$" for each in stores]
        rows = tuple(zip(*columns.values(), strict=True))
        prose = f"{self.words.stores} "
        if len(stores) == count:
            prose += plural(stores, "This one store", f"Each of these {in_words(count)}")
            prose += " can be set at will."
        else:
            prose += f"Of these {in_words(len(stores))} stores only {in_words(count)} can be set "
            prose += "at will: the connections and the balances then fix the rest."
        if self.full > count:
            prose += " A drift of the whole system changes no store, so it needs no state."
        table = Table(tuple(columns), rows, align="l" * len(columns))
        return "Stores of energy", prose, [table, *answer]


class StateCount(_OfStates):
    find = "the number of states"

    def pose_once(self) -> Part:
        count, mistakes = len(self.states), dict[int, Mistake]()
        for id, wrong, say in self.miscounts():
            hint = "Count the independent stores of energy."
            mistakes.setdefault(wrong, Mistake(id, str(wrong), say, hint))
        mistakes.pop(count, None)
        key = self.view.key("count", str(count), mistakes=mistakes.values())
        prompt = "What is the smallest number of state variables from which, with the inputs, "
        prompt += f"{self.words.predicted} can be predicted?"
        return self.new_part(prompt, key, [f"n = {count}"], Entry("A whole number."), 1, room=1)

    def miscounts(self) -> list[tuple[str, int, str]]:
        """The id, the count and the explanation of each typical mistake, the likelier first."""
        drift = "That many states make a valid model, but not the smallest: a drift needs none."
        tied = "Not every store of energy is independent: some are fixed by the others."
        return [("every-position", self.full, drift), ("every-store", len(self.model.stores), tied)]

    def steps_once(self, answer: Blocks) -> Iterator[Step]:
        yield self._stores(answer)


class States(_OfStates):
    find = "a choice of states"

    def pose_once(self) -> Part:
        key = states_key(self.view.names, self.view.text, [*map(self.write.text, self.states)])
        vector = ",\\; ".join(map(self.write.latex, self.states))
        prompt = "Choose a smallest set of state variables, each in terms of the "
        prompt += f"{self.words.coordinate}s and their rates."
        entry = Entry(typing_guide("A list, like", "[p, p', 2 q + p]"))
        return self.new_part(prompt, key, [f"\\left[\\, {vector} \\,\\right]"], entry, 2, room=1.5)

    def steps_once(self, answer: Blocks) -> Iterator[Step]:
        if not self.after("state_count"):
            yield self._stores()
        prose = "Take a variable for each independent store. Any invertible combination of these"
        yield "Choose", f"{prose} is as good.", answer
        yield from self.recalled
        meanings, rates = first_order(self, state_space(self.model))
        prose = f"With {', '.join(meanings)}, each rate depends only on the states and the inputs."
        yield "They are enough", prose, [rates]


def first_order(ask: Ask, space: StateSpace) -> tuple[list[str], Equations]:
    """The definition of each state y_1, y_2... in prose, and the first-order equations."""
    names = {slot: f"{ask.view.letter}_{n}" for n, slot in enumerate(space.slots, 1)}
    rows = list(zip(names.values(), space.states, space.rates, strict=True))
    meanings = [f"${name_latex(name)} = {ask.write.latex(state)}$" for name, state, _ in rows]
    rates = {f"{name}'": rate_tree(ask, rate, names) for name, _, rate in rows}
    return meanings, Equations(named_lines(rates))


def rate_tree(ask: Ask, rate: Form, states: Mapping[str, str]) -> Tree:
    """A state's rate as a sum: first the states, renamed as `states` says, then the inputs."""
    return ask.write.members(
        (ask.model.field.expr(rate[n]), Symbol(states[n]) if n in states else variable(n))
        for n in dict.fromkeys([*states, *rate])
        if n in rate
    )
