"""The engineering kinds' readers, in the shape of those of the basic kinds."""

from collections.abc import Callable

from dashpot.notation.answers import Form, Reading
from dashpot.notation.engineering.blocks import read_blocks
from dashpot.notation.engineering.forces import forces_text, read_forces
from dashpot.notation.engineering.named import widened
from dashpot.notation.engineering.states import read_model, read_states
from dashpot.notation.source import Passage


def _forces(passage: Passage, form: Form) -> Reading:
    arrows, faults = read_forces(passage, form.vocabulary)
    if not arrows:
        raise faults[0] if faults else passage.refusal("empty")
    return Reading(arrows, forces_text(arrows), tuple(faults))


def _states(passage: Passage, form: Form) -> Reading:
    states = read_states(passage, form.vocabulary)
    return Reading(states, states.text)


def _state_space(passage: Passage, form: Form) -> Reading:
    model = read_model(passage, form.vocabulary)
    return Reading(model, model.text)


def _blocks(passage: Passage, form: Form) -> Reading:
    given = form.extra.get("signals", ())  # inputs that the statement names
    signals, faults = read_blocks(passage, widened(form.vocabulary, given))
    if not signals:
        raise faults[0] if faults else passage.refusal("empty")
    return Reading(signals, "; ".join(signal.text for signal in signals), tuple(faults))


READERS: dict[str, Callable[[Passage, Form], Reading]] = {
    "forces": _forces,
    "states": _states,
    "state_space": _state_space,
    "blocks": _blocks,
}
