"""The wrong counts that typical mistakes give, derived from a mechanism's constraints."""

from collections.abc import Iterable, Iterator

from dashpot.grader.key import Mistake
from dashpot.problems.library.constraints.mobility import Mechanism, Mobility

Miscount = tuple[str, int, str, str]  # id, what the mistake adds to the count, explanation, hint
ROLLING = "This no-slip condition can be integrated, so it ties the positions too."
INTEGRATE = "Can each relation among the rates be integrated?"
NOT_INTEGRABLE = "The no-slip conditions cannot be integrated: they remove no coordinate."


def freedom_mistakes(mechanism: Mechanism, found: Mobility) -> tuple[Mistake, ...]:
    say = "A no-slip condition removes a velocity, even if it removes no coordinate."
    own = ("rates-not-counted", found.on_rates, say, "Count the conditions on the rates too.")
    counts = [own, *_miscounts(mechanism, found), _none_subtracted(found, found.freedoms)]
    if mechanism.bodies and not mechanism.planar and found.on_rates:
        say = "The point of contact can go two ways, but the body can also turn without it moving."
        counts.append(("contact-only", 2 - found.freedoms, say, "Which motions are left?"))
    return _as_mistakes(found.freedoms, counts)


def coordinate_mistakes(mechanism: Mechanism, found: Mobility) -> tuple[Mistake, ...]:
    own = [
        ("taken-as-holonomic", -found.nonholonomic, NOT_INTEGRABLE, INTEGRATE),
        ("rolling-nonholonomic", found.on_rates - found.nonholonomic, ROLLING, INTEGRATE),
    ]
    counts = [*own, *_miscounts(mechanism, found), _none_subtracted(found, found.coordinates)]
    return _as_mistakes(found.coordinates, counts)


def holonomy_mistake(found: Mobility) -> Mistake:
    if found.nonholonomic:
        return Mistake("taken-as-holonomic", "holonomic", NOT_INTEGRABLE, INTEGRATE)
    if found.on_rates:
        return Mistake("rolling-nonholonomic", "nonholonomic", ROLLING, INTEGRATE)
    say = "Every constraint here can be written in positions and time alone."
    return Mistake("taken-as-nonholonomic", "nonholonomic", say, "Write each constraint down.")


def _none_subtracted(found: Mobility, right: int) -> Miscount:
    say = "That is the count for the free parts. The constraints on their positions remove some."
    return "none-subtracted", found.free - right, say, "What does each constraint prevent?"


def _miscounts(mechanism: Mechanism, found: Mobility) -> Iterator[Miscount]:
    say = "One of the equations follows from the others, and removes nothing."
    yield "redundant-subtracted", found.independent - found.equations, say, "Are all independent?"
    pins = sum(constraint.name.startswith("the pin") for constraint in mechanism.constraints)
    say, hint = "A pin in a plane removes two freedoms, not one.", "What does each pin prevent?"
    yield "pins-as-one", pins, say, hint
    if len(mechanism.constraints) == pins == 2:
        yield "one-pin-as-one", 1, say, hint
    if any(str(symbol) == "t" for each in mechanism.equations for symbol in each.free_symbols):
        say = "A motion that is prescribed is known beforehand, and is no freedom."
        yield "prescribed-as-free", 1, say, "Which of the motions can be chosen?"
    hint = "How many coordinates does each part have when it is free?"
    turning = 1 if mechanism.planar else 3
    say = "A rigid body can turn as well as move: it is not a particle."
    yield "bodies-as-particles", -turning * mechanism.bodies, say, hint
    say = "A particle has a position but no orientation."
    yield "particles-as-bodies", turning * mechanism.particles, say, hint


def _as_mistakes(right: int, counts: Iterable[Miscount]) -> tuple[Mistake, ...]:
    """If two mistakes give the same count, only the first (the likelier) is kept."""
    by_answer: dict[int, Mistake] = {}
    for id, added, say, hint in counts:
        if added and right + added >= 0:
            by_answer.setdefault(right + added, Mistake(id, str(right + added), say, hint))
    return tuple(by_answer.values())
