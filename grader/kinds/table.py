"""The table of answer kinds. Their names are stored in the record, so they can never change."""

from importlib import import_module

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
    return entry if isinstance(entry, Kind) else getattr(import_module(entry[0]), entry[1])


@per_key()
def has_members(key: Key) -> bool:
    """Whether the key names several values, as `T = ...; V = ...` does."""
    may_list = kind_named(key.kind).may_list_members
    return key.kind == "values" or (may_list and len(lines(passage_of(key.text))) > 1)


@per_key()
def kind_of(key: Key) -> Kind:
    """The kind that grades this key."""
    return kind_named("values" if has_members(key) else key.kind)


# A large kind is entered as its module and its name there. It is imported at its first use, so
# that checking a formula starts quickly.
KINDS: dict[str, Kind | tuple[str, str]] = {
    "expression": expression.EXPRESSION,
    "energy": expression.ENERGY,
    "matrix": matrix.KIND,
    "vector": vector.KIND,
    "equation": ("dashpot.grader.kinds.equations", "EQUATION"),
    "system": ("dashpot.grader.kinds.equations", "SYSTEM"),
    "quantity": quantity.KIND,
    "count": count.KIND,
    "choice": choice.KIND,
    "set": sets.KIND,
    "values": values.kind(kind_named),
    "forces": ("dashpot.grader.kinds.forces", "KIND"),
    "states": ("dashpot.grader.kinds.states", "KIND"),
    "state_space": ("dashpot.grader.kinds.state_space", "KIND"),
    "blocks": ("dashpot.grader.kinds.blocks", "KIND"),
    "bode": ("dashpot.grader.kinds.bode", "KIND"),
    "function": ("dashpot.grader.kinds.function", "KIND"),
    "design": ("dashpot.grader.kinds.design", "KIND"),
    "manual": manual.KIND,
}
