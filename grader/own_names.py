"""A reading as it is shown to its author, in their own names.

`Verdict.read_as` is in the key's names, since grading compares it with other readings.
"""

import re
from contextlib import suppress

from dashpot.grader.claims import claim_in
from dashpot.grader.details import NameDetails, renamed
from dashpot.grader.key import Key
from dashpot.grader.kinds.letters import twins_in
from dashpot.notation.engineering.named import usual_rates
from dashpot.notation.engineering.states import TypedModel
from dashpot.notation.names import name_pattern
from dashpot.notation.source import UnreadableError
from dashpot.notation.spelling import passage_of


def in_own_names(read_as: str, answer: str, key: Key) -> str:
    """`read_as`, with the names that the answer has for its state vector, its symbols and rates."""
    also_written = NameDetails.of(key).also_written or {}
    has_twins = len({name.lower() for name in key.varying}) < len(key.varying)
    is_a_model, vector = key.kind == "state_space" and read_as.startswith("x = "), ""
    if read_as and answer and (also_written or has_twins or is_a_model):
        with suppress(UnreadableError):  # it may take lines from an earlier answer
            typed = claim_in(answer, key)[1]
            same = renamed(typed.text, also_written)
            if read_as in (same, renamed(same, twins_in(same, key))):
                read_as = typed.text
            vector = typed.value.name if isinstance(typed.value, TypedModel) else ""
    if is_a_model:
        read_as = (vector or "states") + read_as.removeprefix("x")
    if "'" not in read_as:
        return read_as
    words = re.findall(r"[A-Za-z]\w*", read_as)
    return renamed(
        read_as, {x: name for x, name in own_rates(answer, key).items() if name not in words}
    )


def own_rates(answer: str, key: Key) -> dict[str, str]:
    """Such as v_1 for x_1', where the answer's result uses that name and nothing defines it."""
    with suppress(UnreadableError):
        text, rates = passage_of(answer).text, usual_rates(key.names.vocabulary)
        used = [x for x in rates if _has(x, text) and not _has(x, text, r"(?:\(t\))? ?=")]
        result = claim_in(answer, key)[0].passage.text if used else ""
        return {str(rates[x]): x for x in used if _has(x, result) and x != "a"}  # or the article
    return {}


def _has(name: str, text: str, following: str = r"(?![A-Za-z0-9_])") -> bool:
    return bool(re.search(rf"(?<![A-Za-z_]){name_pattern(name)}{following}", text))
