"""Keys from a student's own model: their equations, or their operating point."""

from collections.abc import Iterator

from dashpot.grader.algebra.budget import OverBudgetError
from dashpot.grader.follow_through.input_output import one_equation
from dashpot.grader.follow_through.invented import is_invented
from dashpot.grader.follow_through.models import equations_of, keeps_structure
from dashpot.grader.follow_through.own_keys import Earlier, OwnKey, read_sources, sources_of
from dashpot.grader.follow_through.repeats import noun_of
from dashpot.grader.follow_through.rules import NO_ANSWER, derived_key, linearised_key, true_model
from dashpot.grader.follow_through.steady import OwnPoint
from dashpot.grader.graded_part import reading_of
from dashpot.grader.key import Key
from dashpot.notation.quantities import Quantity
from dashpot.notation.values.evaluation import evaluate


def rederived_keys(key: Key, earlier: Earlier) -> Iterator[OwnKey]:
    """The key for each wrong model that is nearer than a right one, and leaves as much work."""
    true = true_model(key)
    for source in read_sources(key, earlier):
        if source.is_true:
            return
        is_analysis = key.follows["rule"] in ("analysed", "transformed")
        if is_analysis and is_invented(source, key.follows["values"].values()):
            continue
        if "output" in key.follows:
            equations: str | None = one_equation(key, source)
        else:
            equations = equations_of(source.key, source.answer, true.equations)
        if not equations:
            continue
        try:
            fair = source.is_explained or keeps_structure(equations, true, key.names)
        except OverBudgetError:
            raise
        except NO_ANSWER:
            continue
        if fair and (derived := derived_key(key, equations)):
            yield OwnKey(derived, noun_of(source.key))


def keys_about_own_point(key: Key, earlier: Earlier) -> Iterator[OwnKey]:
    """The key about the student's own operating point, unless that is zero and needs no work."""
    source = next(iter(sources_of(key, earlier)), None)
    if not source or not source.is_wrong:
        return
    data = key.follows["steady"]["values"]
    point = {
        name: value.si if isinstance(value, Quantity) else evaluate(value.last, data)
        for name, value in reading_of(source.answer, source.key).value
        if name
    }
    own = OwnPoint(key, true_model(key).equations, point)
    if any(point.values()) and (derived := linearised_key(key, own)):
        yield OwnKey(derived, "operating point")
