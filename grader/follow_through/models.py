"""The equations of motion that an answer amounts to, whatever its kind."""

from collections.abc import Sequence
from functools import lru_cache

from dashpot.grader.algebra.budget import Budget, OverBudgetError, UndefinedError
from dashpot.grader.algebra.differential import Dynamics
from dashpot.grader.algebra.linear import Algebra, NonlinearError, tree_of
from dashpot.grader.algebra.ratio import Ratio
from dashpot.grader.algebra.space import space_of
from dashpot.grader.key import Key
from dashpot.grader.kinds.blocks import compare as blocks
from dashpot.grader.kinds.forces import bodies
from dashpot.grader.kinds.forces.compare import drawn_on
from dashpot.grader.kinds.state_space import compare as state_space
from dashpot.grader.work import reading_of
from dashpot.notation.engineering.forces import TypedArrow
from dashpot.notation.names import canonical_name
from dashpot.notation.printing import to_text
from dashpot.notation.tree import Equation, Symbol, Tree, subtract, symbols_in


@lru_cache(maxsize=1024)
def equations_of(answer: str, key: Key, true: str) -> str | None:
    """In the coordinates of the `true` equations. None if the answer is no model."""
    try:
        reading = reading_of(answer, key)
        if key.kind in ("system", "equation"):
            return _related(reading.value, key) if key.details.get("relations") else reading.text
        if key.kind == "forces":
            return _balances(reading.value, key, true)
        dynamics = dynamics_of(answer, key)
        return dynamics.text if dynamics and dynamics.consistent else None
    except (OverBudgetError, UndefinedError, NonlinearError):
        return None


def _related(equations: Sequence[Equation], key: Key) -> str:
    """With the key's relations put in, such as that a held body's coordinate is zero."""
    space = space_of(key)
    return "; ".join(f"{to_text(space.form(subtract(*each)).tree())} = 0" for each in equations)


@lru_cache(maxsize=64)
def residuals_of(answer: str, key: Key) -> Sequence[Tree]:
    """What a state-space model or a block diagram says is zero. Nothing, if it is no model."""
    if key.kind not in ("state_space", "blocks") or "model" not in key.details:
        return ()
    value = reading_of(answer, key).value
    if key.kind == "state_space":
        return state_space.stated_residuals(value, key) or ()
    stated = blocks.stated_equations(value, key, blocks.algebra_for(value, key, Budget()))
    return list(map(tree_of, stated or ()))


def dynamics_of(answer: str, key: Key) -> Dynamics | None:
    """Of a state-space model or a block diagram, under the key's constraints."""
    if not (residuals := residuals_of(answer, key)):
        return None
    algebra, model = Algebra(key, Budget()), key.details["model"]
    tied = algebra.residuals("; ".join(model["constraints"]))
    equations = [algebra.linear(tree) for tree in (*tied, *residuals)]
    return Dynamics(algebra, equations, [canonical_name(name) for name in model["inputs"]])


@lru_cache(maxsize=1024)
def keeps_structure(equations: str, true: str, inputs: tuple[str, ...], key: Key) -> bool:
    """Whether the equations are as hard as the true ones: the same order, coupling and bulk."""
    algebra = Algebra(key, Budget())
    try:
        own, wanted = (
            Dynamics(algebra, [algebra.linear(tree) for tree in algebra.residuals(text)], inputs)
            for text in (equations, true)
        )
    except NonlinearError:
        return _signals(true, algebra) <= _signals(equations, algebra)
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


def _balances(arrows: Sequence[TypedArrow], key: Key, true: str) -> str | None:
    """Newton's law for each body's arrows, with the forces of ropes and pins eliminated."""
    algebra = bodies.frames_of(key)[0].algebra.fork(Budget())
    equations = []
    for drawn in drawn_on(arrows, key):
        net = bodies.total(drawn.forces, algebra)
        for coordinate, (axis, way) in drawn.frame.axes.items():
            inertia = algebra.form(algebra.tree_of(drawn.frame.body.inertia.get(coordinate, "0")))
            force = net.get(axis, algebra.zero)
            equations.append(inertia - force if way > 0 else inertia + force)
    kept = {symbol.name for tree in algebra.residuals(true) for symbol in symbols_in(tree)}
    sizes = [algebra.form(arrow.size) for arrow in bodies.key_arrows(key)]
    for unknown in dict.fromkeys(s for size in sizes for s in algebra.signals_in(size)):
        if unknown.name not in kept:
            equations = _without(unknown, equations)
    stated = [equation for equation in equations if not algebra.vanishes(equation)]
    return "; ".join(f"{to_text(equation.tree())} = 0" for equation in stated) or None


def _without(unknown: Symbol, equations: list[Ratio]) -> list[Ratio]:
    holding = [equation for equation in equations if unknown in equation.symbols]
    if not holding:
        return equations
    pivot = holding[0]
    unit = pivot / pivot.derivative(unknown)
    others = [equation for equation in equations if equation is not pivot]
    return [(equation - equation.derivative(unknown) * unit).cancelled() for equation in others]
