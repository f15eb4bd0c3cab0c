"""Typical mistakes, each as the model that a student who makes it has in mind."""

from functools import lru_cache
from itertools import chain

from dashpot.dynamics.algebra import Form
from dashpot.dynamics.equations import equations
from dashpot.errors import InputError
from dashpot.mechanics.lumped.mistakes import connectors, loads, symbols
from dashpot.mechanics.lumped.mistakes.editing import Mistake
from dashpot.mechanics.lumped.system import System

__all__ = ["Mistake", "mistakes"]

UNLIKELY = ("far-end", "relative-sign", "neighbour")


@lru_cache(maxsize=16)
def mistakes(system: System) -> tuple[Mistake, ...]:
    """Each has equations of its own: of two that cannot be told apart, the likelier is kept."""
    candidates = chain(
        loads.of_gravity(system),
        *(connectors.of_law(system, span) for span in system.spans if span.order is not None),
        *(loads.of_load(system, load) for load in system.loads),
        loads.of_merged_loads(system),
        connectors.of_all_friction(system),
        *(connectors.of_link(system, span) for span in system.spans if span.order is None),
        symbols.of_inertia(system),
        symbols.of_subscripts(system),
    )
    seen, found = {tuple(map(_scaled, equations(system).rows))}, []
    for mistake in sorted(candidates, key=lambda each: each.kind in UNLIKELY):
        try:
            rows = equations(mistake.model).rows
        except InputError:
            continue
        if all(rows) and (signature := tuple(map(_scaled, rows))) not in seen:
            seen.add(signature)
            found.append(mistake)
    return tuple(found)


def _scaled(row: Form) -> tuple[tuple[str, str, str], ...]:
    """The same for equations that differ only by a factor."""
    ratios = ((name, row[name] / row[min(row)]) for name in sorted(row))
    return tuple((name, str(each.top), str(each.bottom)) for name, each in ratios)
