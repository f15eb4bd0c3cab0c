"""`energy`: the energy of each kind that the stores hold, in symbols."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from sympy import S

from dashpot.documents.tree import Equations, Table
from dashpot.dynamics.equations import in_kept
from dashpot.dynamics.model import Store, positive_first
from dashpot.grader.key import Mistake
from dashpot.notation import tree
from dashpot.notation.printers.latex import to_latex
from dashpot.notation.tree import Tree
from dashpot.problems.asks.framework.ask import SymbolicAsk, typing_guide
from dashpot.problems.asks.framework.mistakes import distinct
from dashpot.problems.asks.framework.subject import Step
from dashpot.problems.asks.framework.vocabulary import Lesson
from dashpot.problems.variant import Blocks, Part, named_entry
from dashpot.problems.writing.bridge import product_of, sum_of
from dashpot.problems.writing.equations import Writer, named_lines, named_text
from dashpot.problems.writing.words import listed, listed_names, maths

HALF = tree.Quotient(tree.number(1), tree.number(2))
HINT = "Go through the elements one by one."
Fault = tuple[str, Sequence[Store], str, str]  # its id, what replaces a store, the cause, a hint


class StoredEnergy(SymbolicAsk):
    needs_linear = False
    find = "the stored energy"
    lesson = Lesson(
        topic="stored energy",
        approach="Add up the energy of each store.",
        relation=r"E = \tfrac{1}{2} \cdot \text{coefficient} \cdot \text{level}^2",
        why="Energy is a scalar, so the elements' shares simply add, whatever their directions.",
        pitfall="A store holds the square of its whole level, not the difference of two squares.",
    )

    def derive(self) -> None:
        kept = [each for each in map(self._in_kept, self.stores()) if each.level]
        if not kept:
            raise self.refuse("the system stores no energy", self.words.add_store)
        self.kinds = {self.symbol(each.energy): each.energy for each in kept}
        self.sums = {n: [each for each in kept if each.energy == e] for n, e in self.kinds.items()}

    def stores(self) -> list[Store]:
        return [each for each in self.model.stores if each.energy]

    def symbol(self, energy: str) -> str:
        return self.view.unused(f"E_{energy}")

    def share(self, store: Store) -> Tree:
        return energy_tree(store, self.write)

    def _in_kept(self, store: Store) -> Store:
        return replace(store, level=in_kept(store.level, self.equations.known, self.model.field))

    def pose_once(self) -> Part:
        text = named_text(self._totals({}))
        # A potential energy is right up to a constant.
        kinds = {n: "energy" if e == "potential" else "expression" for n, e in self.kinds.items()}
        details = {"members": {name: {"kind": kind} for name, kind in kinds.items()}}
        details |= self.view.in_kept_terms()
        key = self.view.key("values", text, details, distinct(self._mistakes(), text))
        entry = named_entry(kinds, typing_guide("Like", "; ".join(f"{n} = ..." for n in kinds)))
        return self.new_part(self.prompt(), key, named_lines(self._totals({})), entry, 2)

    def prompt(self) -> str:
        asked = listed(f"the {kind} energy {maths(name)}" for name, kind in self.kinds.items())
        prompt = f"Write {asked} of the system, in symbols."
        if self.equations.eliminated:
            prompt += f" Use {listed_names(self.coordinates)} and no other {self.words.coordinate}."
        return prompt

    def _totals(self, changes: Mapping[str, Sequence[Store]]) -> dict[str, Tree]:
        sums = {**self.sums, **changes}
        return {name: sum_of(map(self.share, stores)) for name, stores in sums.items()}

    def _mistakes(self) -> Iterator[Mistake]:
        for name, stores in self.sums.items():
            for store in stores:
                others = [each for each in stores if each is not store]
                for id, wrong, say, hint in self.faults(store):
                    text = named_text(self._totals({name: [*others, *wrong]}))
                    yield Mistake(f"{id}:{store.element}", text, say, hint)
            text = named_text(self._totals({name: list(map(self.without_half, stores))}))
            yield Mistake(f"no-half:{name}", text, f"The factor 1/2 is missing from {name}.", HINT)

    def faults(self, store: Store) -> Iterable[Fault]:
        say = f"The energy of {store.kind} {store.coefficient} is missing."
        return [("missing", [], say, HINT)]

    def without_half(self, store: Store) -> Store:
        return replace(store, coefficient=2 * store.coefficient)

    def steps_once(self, answer: Blocks) -> Iterator[Step]:
        rows = tuple(
            (self.subject.store_name(each), each.energy, f"${to_latex(self.share(each))}$")
            for each in self.stores()
        )
        table = Table(("Element", "Kind", "Energy"), rows, align="lll")
        yield "Each element", self.explanation(), [table]
        if eliminated := self.equations.eliminated:
            kept = listed_names(self.coordinates)
            prose = f"The other {self.words.coordinate}s follow from {kept}."
            yield "Constraints", prose, [Equations(named_lines(self.write.trees(eliminated)))]
        yield "Add", "Each total is the sum of these shares.", answer

    def explanation(self) -> str:
        return "Each store holds half its coefficient times the square of its level."


def energy_tree(store: Store, write: Writer) -> Tree:
    coefficient, level = store.coefficient, positive_first(store.level)[1]
    if len(level) == 1 and not level[0][0].is_Number:  # k (2x)^2 stays as it is
        coefficient, level = coefficient * level[0][0] ** 2, ((S.One, level[0][1]),)
    square = tree.Power(write.members(level), tree.number(2))
    return product_of([HALF, write.tree(coefficient), square])
