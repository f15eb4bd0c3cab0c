"""The equations of motion that an answer amounts to, whatever its kind."""

from collections.abc import Sequence
from functools import lru_cache

from dashpot.grader.algebra.budget import Budget, UndefinedError
from dashpot.grader.algebra.differential import LinearSystem
from dashpot.grader.algebra.linear import Algebra, NonlinearError
from dashpot.grader.details import ModelDetails, NameDetails, renamed
from dashpot.grader.graded_part import reading_of
from dashpot.grader.key import Key, ModelText, Names, per_key
from dashpot.grader.kinds.table import kind_of
from dashpot.notation.names import canonical_name
from dashpot.notation.tree import Symbol, Tree


@per_key(256)
def equations_of(key: Key, answer: str, true: str) -> str | None:
    """The answer as equations in the coordinates of the `true` ones, or None if it gives none."""
    try:
        if equations := kind_of(key).equations:
            plain = {new: name for name, new in (NameDetails.of(key).deviations or {}).items()}
            text = equations(reading_of(answer, key), key, true)
            return text and renamed(text, plain)
        dynamics = dynamics_of(answer, key)
        return dynamics.text if dynamics and dynamics.consistent else None
    except (UndefinedError, NonlinearError):
        return None


@per_key(2)
def residuals_of(key: Key, answer: str) -> Sequence[Tree]:
    """The expressions that a realization says are zero. Empty if it is no model."""
    residuals = kind_of(key).residuals
    if not residuals or not ModelDetails.of(key).model:
        return ()
    return residuals(reading_of(answer, key), key)


def dynamics_of(answer: str, key: Key) -> LinearSystem | None:
    """The linear system that a realization describes, under the key's constraints."""
    model, residuals = ModelDetails.of(key).model, residuals_of(key, answer)
    if not model or not residuals:
        return None
    algebra = Algebra(key.names, Budget())
    equations = [*algebra.equations("; ".join(model.constraints)), *map(algebra.linear, residuals)]
    return LinearSystem(algebra, equations, [canonical_name(name) for name in model.inputs])


@lru_cache(maxsize=1024)
def keeps_structure(equations: str, true: ModelText, names: Names) -> bool:
    """Whether the equations have the true ones' order and coupling, and nearly all their terms."""
    algebra = Algebra(names, Budget())
    try:
        own, wanted = (
            LinearSystem(algebra, algebra.equations(text), true.inputs)
            for text in (equations, true.equations)
        )
    except NonlinearError:
        return _signals(true.equations, algebra) <= _signals(equations, algebra)
    if not own.consistent or set(own.states) != set(wanted.states):
        return False
    for leader, _ in wanted.rules.values():
        given, needed = (each.reduce({leader: algebra.one}) for each in (own, wanted))
        coupled = {signal.name for signal in needed if not wanted.is_given(signal)}
        if not coupled <= {signal.name for signal in given} or len(needed.keys() - given) > 1:
            return False
    return True


def _signals(equations: str, algebra: Algebra) -> set[Symbol]:
    forms = map(algebra.form, algebra.residuals(equations))
    return {signal for form in forms for signal in algebra.signals_in(form)}
