"""Equations that are true, but of a higher order, as when a variable is eliminated."""

from collections.abc import Sequence
from itertools import chain

from dashpot.grader.algebra.budget import Budget
from dashpot.grader.algebra.differential import UNSOLVABLE, LinearSystem
from dashpot.grader.algebra.linear import Algebra
from dashpot.grader.details import FormulaDetails
from dashpot.grader.key import Key
from dashpot.notation.tree import Equation, Symbol, subtract, symbols_in

DIFFERENTIATED = "The equations are true, but they are of a higher order than those asked for."


def is_differentiated(
    given: Sequence[Equation], wanted: Sequence[Equation], leaders: Sequence[Symbol], key: Key
) -> bool:
    """Whether the given equations follow from a linear system, and one has a single unknown."""
    orders = {each.name: each.order for each in leaders}
    lines = ([x for x in symbols_in(*each) if x.name in orders] for each in given)
    alone = [x for line in lines if len({x.name for x in line}) == 1 for x in line]
    if not wanted[1:] or not any(each.order > orders[each.name] > 0 for each in alone):
        return False
    algebra = Algebra(key.names, Budget())
    try:
        relations = [
            x for text in FormulaDetails.of(key).relations for x in algebra.equations(text)
        ]
        true, typed = ([algebra.linear(subtract(*x)) for x in each] for each in (wanted, given))
        inputs = {each.name for each in symbols_in(*chain(*wanted))} - orders.keys()
        return any(typed) and LinearSystem(algebra, relations + true, inputs).implies(typed)
    except UNSOLVABLE:
        return False
