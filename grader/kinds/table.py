"""The table of answer kinds. Their names are stored in the record, so they can never change."""

from collections.abc import Callable

from dashpot.errors import suggest
from dashpot.grader.key import Key, per_key
from dashpot.grader.kinds import (
    choice,
    count,
    expression,
    manual,
    matrix,
    quantity,
    sets,
    values,
    vector,
)
from dashpot.grader.kinds.kind import Kind
from dashpot.notation.pieces import lines
from dashpot.notation.spelling import passage_of


def kind_named(name: str) -> Kind:
    if name not in KINDS:
        raise ValueError(f"There is no kind {name!r}. {suggest(name, list(KINDS))}")
    entry = KINDS[name]
    return entry if isinstance(entry, Kind) else entry()


@per_key()
def has_members(key: Key) -> bool:
    """Whether the key names several values, as `T = ...; V = ...` does."""
    may_list = kind_named(key.kind).may_list_members
    return key.kind == "values" or (may_list and len(lines(passage_of(key.text))) > 1)


@per_key()
def kind_of(key: Key) -> Kind:
    """The kind that grades this key."""
    return kind_named("values" if has_members(key) else key.kind)


# The large kinds are imported at their first use, so that checking a formula starts quickly.
def _equation() -> Kind:
    from dashpot.grader.kinds.equations import EQUATION

    return EQUATION


def _system() -> Kind:
    from dashpot.grader.kinds.equations import SYSTEM

    return SYSTEM


def _forces() -> Kind:
    from dashpot.grader.kinds.forces import KIND

    return KIND


def _states() -> Kind:
    from dashpot.grader.kinds.states import KIND

    return KIND


def _state_space() -> Kind:
    from dashpot.grader.kinds.state_space import KIND

    return KIND


def _blocks() -> Kind:
    from dashpot.grader.kinds.blocks import KIND

    return KIND


def _function() -> Kind:
    from dashpot.grader.kinds.function import KIND

    return KIND


KINDS: dict[str, Kind | Callable[[], Kind]] = {
    "expression": expression.EXPRESSION,
    "energy": expression.ENERGY,
    "matrix": matrix.KIND,
    "vector": vector.KIND,
    "equation": _equation,
    "system": _system,
    "quantity": quantity.KIND,
    "count": count.KIND,
    "choice": choice.KIND,
    "set": sets.KIND,
    "values": values.kind(kind_named),
    "forces": _forces,
    "states": _states,
    "state_space": _state_space,
    "blocks": _blocks,
    "function": _function,
    "manual": manual.KIND,
}
