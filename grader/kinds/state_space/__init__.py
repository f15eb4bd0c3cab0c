"""State-space models."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict

from dashpot.grader.key import Key, ModelText, Names, row_text

Rows = Sequence[Sequence[str]]


def state_space_key(
    names: Names,
    model: ModelText,
    states: Sequence[str],
    matrices: Mapping[str, Rows],
    inputs: Sequence[str] = (),
    outputs: Sequence[str] = (),
    fixed_states: bool = False,
    letter: str = "x",
) -> Key:
    """A state-space model: `matrices` holds A and b, or A and B, or A, B, C and D.

    `inputs` is the vector that B multiplies, and `outputs` the one that C and D give. With
    `fixed_states` the statement has named the states, so an answer need not repeat them.
    """
    lines = [f"{letter} = {row_text(states)}"]
    if inputs:
        lines.append(f"u = {row_text(inputs)}")
    lines += [
        f"{name} = {row_text([row_text(row) for row in rows])}" for name, rows in matrices.items()
    ]
    details = {"model": asdict(model), "outputs": list(outputs), "fixed_states": fixed_states}
    return names.key("state_space", "; ".join(lines), details)
