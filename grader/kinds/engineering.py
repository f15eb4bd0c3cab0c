"""The table of the engineering kinds."""

from collections.abc import Callable

from dashpot.grader.algebra.budget import Budget
from dashpot.grader.algebra.linear import NonlinearError
from dashpot.grader.algebra.numeric import IllPosedError
from dashpot.grader.forms import form_of
from dashpot.grader.key import Key
from dashpot.grader.kinds.blocks.compare import compare_blocks
from dashpot.grader.kinds.blocks.wiring import MiswiredError
from dashpot.grader.kinds.findings import undecided
from dashpot.grader.kinds.forces.bodies import DirectionError
from dashpot.grader.kinds.forces.compare import compare_forces
from dashpot.grader.kinds.function.compare import compare_function, program_of, truth_of
from dashpot.grader.kinds.kind import Kind
from dashpot.grader.kinds.state_space.compare import compare_state_space
from dashpot.grader.kinds.state_space.matrices import MisshapenError
from dashpot.grader.kinds.states import compare_states
from dashpot.grader.programs.runtime import OutsideSubset, ProgramError
from dashpot.grader.verdict import Verdict
from dashpot.notation.answers import Form, Reading
from dashpot.notation.engineering.readers import READERS
from dashpot.notation.source import Passage
from dashpot.notation.spelling import passage_of

_BAD_KEYS = (DirectionError, MisshapenError, MiswiredError, NonlinearError, IllPosedError)


def _kind(name: str, compare: Callable[[Reading, Key, Budget], Verdict]) -> Kind:
    def prepare(key: Key) -> None:
        """A key must earn full marks itself, unless it stands for a student's own model."""
        if key.details.get("derived"):
            return
        reading = READERS[name](passage_of(key.text), form_of(key))
        if reading.faults:
            raise reading.faults[0]
        try:
            verdict = compare(reading, key, Budget())
        except _BAD_KEYS as fault:
            raise ValueError(str(fault).rstrip(".") or "it is not a linear model") from None
        if verdict.status != "correct":
            raise ValueError(verdict.message.rstrip("."))

    return Kind(READERS[name], compare, prepare)


def _read_function(passage: Passage, form: Form) -> Reading:
    source = passage.source.typed
    try:
        return Reading(source, program_of(source).description)
    except ProgramError as fault:
        cure = "Paste the whole function as it runs."
        raise passage.fault(f"the function cannot be read: {fault}", cure) from None
    except OutsideSubset:
        return Reading(source, "a function that is not interpreted")


def _prepare_function(key: Key) -> None:
    try:
        truth_of(key)
    except _BAD_KEYS:
        raise ValueError("its equations do not fix the rates of its states") from None


KINDS = {
    "forces": _kind("forces", compare_forces),
    "states": _kind("states", compare_states),
    "state_space": _kind("state_space", compare_state_space),
    "blocks": _kind("blocks", compare_blocks),
    "function": Kind(
        _read_function,
        lambda reading, key, budget: compare_function(reading.value, key),
        _prepare_function,
    ),
    "manual": Kind(
        lambda passage, form: Reading(None, passage.source.typed.strip()),
        lambda reading, key, budget: undecided("This part is marked by the instructor."),
    ),
}
