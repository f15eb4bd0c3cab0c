"""`energy`: the kinetic and the potential energy, with that of the weights."""

from collections.abc import Iterator
from dataclasses import replace

from sympy import Symbol

from dashpot.dynamics.analysis import matrix_of
from dashpot.dynamics.model import ARGUMENT, LINEAR, Role, Store, positive_first
from dashpot.dynamics.steady.formulas import integral, slope
from dashpot.notation.tree import Tree, negated
from dashpot.notation.values.evaluation import evaluate
from dashpot.problems.asks.energy import HINT, Fault, StoredEnergy
from dashpot.problems.asks.framework.vocabulary import Lesson
from dashpot.problems.domains.lumped.names import element_words
from dashpot.problems.domains.lumped.statement import has_weight
from dashpot.problems.sampling.values import Values
from dashpot.problems.writing.bridge import product_of
from dashpot.problems.writing.numbers import shown, shown_sum
from dashpot.problems.writing.words import listed, maths, name_latex

TRIAL = 0.1  # the step between the coordinates of the position at which the key is checked


class Energies(StoredEnergy):
    lesson = Lesson(
        topic="energy in mechanical systems",
        approach="Add up the energy of each inertia, each spring and each weight.",
        relation=r"T = \tfrac{1}{2} m \dot{x}^2, \qquad V = \tfrac{1}{2} k (\Delta x)^2 + m g h",
        why="Energy is a scalar, so the elements' shares simply add, whatever their directions.",
        pitfall="A spring stores the square of its stretch, not the difference of two squares.",
    )

    def derive(self) -> None:
        super().derive()
        for store in self.stores():
            self.share(store)  # which refuses a law that cannot be integrated

    def stores(self) -> list[Store]:
        """The stores, with one for each weight: it adds no state, but holds potential energy."""
        weights = [
            Store(term.element, "weight", term.size.coefficient, (height,), "potential")
            for balance in self.model.balances
            for term in balance.terms
            if term.role is Role.BIAS
            for height in [(-term.sign * term.arm, Symbol(balance.coordinate))]
        ]
        return sorted([*super().stores(), *weights], key=lambda each: each.energy)

    def symbol(self, energy: str) -> str:
        return self.view.unused(*{"kinetic": ("T", "KE"), "potential": ("V", "PE")}[energy])

    def share(self, store: Store) -> Tree:
        if store.law != LINEAR:
            if (work := integral(store.coefficient * store.law)) is None:
                cause = f"the law of {store.element} has no simple integral"
                raise self.refuse(
                    cause, "Use a sum of powers of `stretch`, or leave out this part."
                )
            return self.write.law(work, self.write.members(store.level))
        if store.kind != "weight":
            return super().share(store)
        sign, members = positive_first(store.level)
        height = product_of([self.write.tree(store.coefficient), self.write.members(members)])
        return height if sign > 0 else negated(height)

    def without_half(self, store: Store) -> Store:
        has_none = store.kind == "weight" or store.law != LINEAR
        return store if has_none else super().without_half(store)

    def faults(self, store: Store) -> Iterator[Fault]:
        if store.kind == "inertia":
            say = f"The energy of {store.coefficient} is missing."
            yield f"no-inertia:{store.coefficient}", [], say, HINT
        elif store.kind == "weight":
            this = f"The energy of the weight of {store.element}"
            yield "no-weight", [], f"{this} is missing.", HINT
            wrong = [replace(store, coefficient=-store.coefficient)]
            yield "weight-sign", wrong, f"{this} has the wrong sign: it grows with height.", HINT
        else:
            words = element_words(store.element, self.subject.system).partition(" of ")[2]
            yield "missing", [], f"The energy of {words} is missing.", HINT
            wrongs = _wrong_stretches if store.law == LINEAR else _wrong_integrals
            yield from wrongs(store, f"The energy of {words}")

    def prompt(self) -> str:
        prompt, potential = super().prompt(), self.symbol("potential")
        if potential in self.sums:
            prompt += " Include gravity." * has_weight(self.subject.system)
            prompt += f" A constant may be added to {maths(potential)}."
        if self.model.inputs:
            driven = ", and the energy of any driven body" * bool(self.model.driven)
            prompt += f" Leave out the work of applied loads{driven}."
        return prompt

    def explanation(self) -> str:
        prose = "An inertia stores energy by its speed, and a spring by its stretch."
        if any(store.law != LINEAR for store in self.model.stores):
            prose += " With a law, that is the integral of its tension over the stretch."
        if not has_weight(self.subject.system):
            return prose
        if self.subject.system.zero == "relaxed":
            return f"{prose} A weight stores it by its height above zero."
        prose += " Measured from equilibrium, the energy of the weights cancels the terms"
        return f"{prose} that the springs' static forces add, which leaves a constant."

    def check(self, values: Values) -> str:
        """Checks the springs' energies against the work that the equations' spring forces do."""
        springs = [s for s in self.sums.get(self.symbol("potential"), ()) if s.kind != "weight"]
        if not springs or any(span.formula is not None for span in self.subject.system.spans):
            return ""
        place = {name: TRIAL * (index + 1) for index, name in enumerate(self.coordinates)}
        point = {**values, **dict.fromkeys(self.model.inputs, 0.0), **place}
        shares = [evaluate(self.share(each), point) for each in springs]
        work = float([*place.values()] @ matrix_of(self.model, 0, values) @ [*place.values()]) / 2
        where = listed(f"${name_latex(n)} = {shown(place[n], self.model.unit(n))}$" for n in place)
        total = shown_sum(shares, "J") if sum(map(bool, shares)) > 1 else shown(sum(shares), "J")
        return (
            f"At {where} the springs hold ${total}$. The spring forces of the equations of motion, "
            f"growing steadily from zero, take ${shown(work, 'J')}$ of work to get there."
        )


def _wrong_integrals(store: Store, this: str) -> Iterator[Fault]:
    halved = slope(ARGUMENT * store.law / 2, ARGUMENT).expand()
    say = f"{this} is half its tension times its stretch only if it is linear: integrate its law."
    if integral(halved) is not None:
        yield "half-tension", [replace(store, law=halved)], say, "Integrate each spring's law."


def _wrong_stretches(store: Store, this: str) -> Iterator[Fault]:
    members, hint = positive_first(store.level)[1], "Check the stretch of each spring."
    (factor, first), *rest = members
    if not rest:
        return
    say = f"{this} combines its ends' displacements with the wrong relative sign."
    yield "relative-sign", [replace(store, level=((-factor, first), *rest))], say, hint
    apart = [
        replace(store, coefficient=store.coefficient * sign, level=level)
        for sign, level in (positive_first((member,)) for member in members)
    ]
    say = f"{this} squares the displacements one by one: square the whole stretch."
    yield "squares", apart, say, hint
    for member in members:
        say = f"{this} uses the displacement of one end: both ends move."
        yield f"one-end:{member[1]}", [replace(store, level=(member,))], say, hint
