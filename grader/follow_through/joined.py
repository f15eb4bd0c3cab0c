"""The rules that join two earlier answers into one key."""

from collections.abc import Iterator, Mapping

from dashpot.grader.algebra.linear import residuals_in
from dashpot.grader.follow_through.models import keeps_structure
from dashpot.grader.follow_through.own_keys import Earlier, OwnKey, read_sources
from dashpot.grader.graded_part import reading_of
from dashpot.grader.key import Key, ModelText, with_text
from dashpot.notation.printers.printing import to_text
from dashpot.notation.reading import parse_equations
from dashpot.notation.tree import Tree, substitute
from dashpot.notation.values.evaluation import evaluate


def compared_keys(key: Key, earlier: Earlier) -> Iterator[OwnKey]:
    """The choice that the student's two counts imply, if they imply one."""
    read = read_sources(key, earlier)
    if len(read) == 2:
        first, second = (evaluate(reading_of(each.answer, each.key).value, {}) for each in read)
        if 0 < first <= second:
            yield OwnKey(
                with_text(key, key.follows["equal" if first == second else "less"]), "counts"
            )


def eliminated_keys(key: Key, earlier: Earlier) -> Iterator[OwnKey]:
    """The student's moment equations, with the student's joint forces put in."""
    moments, reactions = (earlier.get(name) for name in key.follows["sources"])
    forces = {}
    if reactions and reactions.is_wrong:
        given = reading_of(reactions.answer, reactions.key).value
        forces = {name: value.last for name, value in given if name}
    own = reading_of(moments.answer, moments.key).text if moments and moments.is_wrong else ""
    equations = without_forces(key, own, forces)
    if keeps_structure(equations, ModelText(key.text), key.names):
        yield OwnKey(with_text(key, equations), "moment equations and joint forces")


def without_forces(key: Key, moments: str, forces: Mapping[str, Tree]) -> str:
    """The equations of motion that these give. The true ones stand in for what is not given."""
    vocabulary = key.names.vocabulary
    true = {to_text(name): f for name, f in parse_equations(key.follows["reactions"], vocabulary)}
    residuals = residuals_in(moments or key.follows["moments"], vocabulary)
    lines = (substitute(substitute(each, forces), true) for each in residuals)
    return "; ".join(f"{to_text(line)} = 0" for line in lines)
