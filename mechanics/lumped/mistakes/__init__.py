"""The typical mistakes in modelling a lumped mechanical system."""

from dataclasses import replace
from itertools import chain

from dashpot.dynamics.mistakes import WrongModel, distinguishable, of_laws
from dashpot.mechanics.lumped.mistakes import connectors, loads, symbols
from dashpot.mechanics.lumped.system import System
from dashpot.mechanics.lumped.wording import span_words

UNLIKELY = ("far-end", "relative-sign", "neighbour")
# These leave a model symmetric and stable, so that its numbers look plausible.
PLAUSIBLE = (
    "missing", "swapped", "no-gravity", "weights-kept", "cosine-for-sine", "whole-weight",
    "no-inertia", "tie-ratio", "absolute-friction", "linear-part", "normal-weight", "normal-sine",
)  # fmt: skip


def mistakes(system: System) -> tuple[WrongModel, ...]:
    """The wrong models. Of two that have the same equations, only the likelier is kept."""
    candidates = chain(
        loads.of_gravity(system),
        of_laws(system.model, lambda name: span_words(system, system.span(name))),
        *(connectors.of_normal_force(system, span) for span in system.spans if span.needs_normal),
        *(connectors.of_law(system, span) for span in system.spans if span.order is not None),
        *(loads.of_load(system, load) for load in system.loads),
        loads.of_merged_loads(system),
        connectors.of_all_friction(system),
        *(connectors.of_link(system, span) for span in system.spans if span.order is None),
        symbols.of_inertia(system),
        symbols.of_subscripts(system),
    )
    likelier_first = sorted(candidates, key=lambda each: each.kind in UNLIKELY)
    return tuple(
        replace(each, in_numbers=_is_plausible(each))
        for each in distinguishable(system.model, likelier_first)
    )


def _is_plausible(mistake: WrongModel) -> bool:
    is_one_sided = mistake.kind == "missing" and mistake.id.count(":") == 2
    return mistake.kind in PLAUSIBLE and not is_one_sided
