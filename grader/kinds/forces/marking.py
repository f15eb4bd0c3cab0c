"""An answer's free-body diagrams arrow by arrow, with those that the grader found wrong."""

from dataclasses import dataclass, replace

from dashpot.grader.algebra.budget import Budget, OverBudgetError, UndefinedError
from dashpot.grader.judge import fixed_reading, judge
from dashpot.grader.key import Key
from dashpot.grader.kinds.forces import KIND, matched, owners_of
from dashpot.grader.kinds.forces.bodies import Frame, frames_of
from dashpot.grader.kinds.table import kind_of
from dashpot.notation.engineering.forces import TypedArrow
from dashpot.notation.source import UnreadableError


@dataclass(frozen=True)
class MarkedBody:
    frame: Frame
    arrows: tuple[TypedArrow, ...]  # in the order in which they were typed
    wrong: frozenset[int] = frozenset()  # their places
    missing: tuple[TypedArrow, ...] = ()  # the key's arrows that nothing matched


@dataclass(frozen=True)
class Diagrams:
    bodies: tuple[MarkedBody, ...] = ()
    homeless: tuple[TypedArrow, ...] = ()  # they are on none of the key's bodies
    message: str = ""  # of the verdict that the marks belong to

    @property
    def wrong_places(self) -> list[tuple[str, int]]:
        """For each wrong arrow, the name of its body and its place among that body's arrows."""
        return [(x.frame.body.name, place) for x in self.bodies for place in sorted(x.wrong)]


def is_drawn(key: Key) -> bool:
    """Whether an answer to the key is a free-body diagram."""
    return kind_of(key) is KIND


def typed_diagrams(answer: str, key: Key) -> Diagrams:
    """The arrows that can be read, by body, and with no marks."""
    if not is_drawn(key):
        return Diagrams()
    try:
        arrows: list[TypedArrow] = fixed_reading(key, answer)[1].value
    except UnreadableError:
        return Diagrams()
    owned = list(zip(arrows, owners_of(arrows, key), strict=True))
    bodies = (
        MarkedBody(frame, tuple(arrow for arrow, body in owned if body == frame.body))
        for frame in frames_of(key)
    )
    return Diagrams(tuple(bodies), tuple(arrow for arrow, body in owned if not body))


def diagrams_under(message: str, answer: str, key: Key) -> Diagrams:
    """The same, marked only if the message that the score rests on is that of the matching.

    A verdict may have another cause, such as numbers in place of symbols.
    """
    if message and (marked := marked_diagrams(answer, key)).message in message:
        return marked
    return typed_diagrams(answer, key)


def marked_diagrams(answer: str, key: Key) -> Diagrams:
    """The arrows, with what the matching left over, if that made the answer incorrect."""
    typed = typed_diagrams(answer, key)
    if not typed.bodies or (verdict := judge(answer, key)).status != "incorrect":
        return typed
    algebra = typed.bodies[0].frame.algebra.fork(Budget())
    try:
        drawn, matches = matched(fixed_reading(key, answer)[1].value, key, algebra)
    except (OverBudgetError, UndefinedError):
        return typed
    bodies = []
    for each in typed.bodies:
        body = each.frame.body
        diagram, match = drawn[body.name], matches[body.name]
        forces = diagram.forces if match.net_only else match.extra
        places = [*(force.places for force in forces), *(x.places for x in diagram.faults)]
        missing = tuple(
            TypedArrow(body.name, each.frame.size_of(arrow), arrow.direction)
            for arrow, force in zip(body.arrows, each.frame.known, strict=False)
            if force in match.missing
        )
        bodies.append(replace(each, wrong=frozenset().union(*places), missing=missing))
    return Diagrams(tuple(bodies), typed.homeless, verdict.message)
