"""Judge free-body diagrams: on each body the same forces, matched one to one."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from dashpot.grader.algebra.budget import Budget
from dashpot.grader.basic.verdicts import correct, invalid
from dashpot.grader.engineering.bodies import (
    TURNING,
    DirectionError,
    Force,
    Frame,
    Vector,
    algebra_for,
    bodies_of,
    is_normal,
    is_weight,
    terms_of,
)
from dashpot.grader.engineering.findings import wrong
from dashpot.grader.engineering.force_faults import Fault, explain, findings_of, stray
from dashpot.grader.engineering.keys import FreeBody
from dashpot.grader.engineering.linear import Algebra
from dashpot.grader.engineering.matching import match
from dashpot.grader.key import Key
from dashpot.grader.verdict import Verdict
from dashpot.notation.engineering.forces import TypedArrow
from dashpot.notation.tree import Symbol, symbols_in

_NOUNS = re.compile(r"^(?:mass|body|block|cart|dis[ck]|gear|wheel|rotor|node|junction)")


class _MisaddressedError(Exception):
    """An arrow cannot be given a body or a direction. The argument says how to retype it."""


@dataclass
class Drawn:
    """What an answer puts on one body."""

    frame: Frame
    forces: list[Force] = field(default_factory=list)  # along the motion, but for the inertial one
    faults: list[Fault] = field(default_factory=list)


def compare_forces(arrows: Sequence[TypedArrow], key: Key, budget: Budget) -> Verdict:
    algebra = algebra_for(arrows, key, budget)
    try:
        verdict = _compare(arrows, key, algebra)
        if verdict.status == "correct":
            return verdict
        doubt = _doubt(arrows, key, algebra)
    except _MisaddressedError as fault:
        return invalid(str(fault))
    return replace(invalid(doubt), credit=verdict.credit) if doubt else verdict


def drawn_on(arrows: Sequence[TypedArrow], key: Key, algebra: Algebra) -> list[Drawn]:
    bodies = bodies_of(key)
    frames = [Frame(body, algebra) for body in bodies]
    across = [
        frame.key_vector(a) for frame in frames for a in frame.body.arrows + frame.body.across
    ]
    drawn = []
    for frame in frames:
        own = [arrow for arrow in arrows if _body_named(arrow.body, bodies) is frame.body]
        drawn.append(_draw(own, frame, across, "bodies" in key.details))
    return drawn


def _compare(arrows: Sequence[TypedArrow], key: Key, algebra: Algebra) -> Verdict:
    drawn = drawn_on(arrows, key, algebra)
    wanted, matches = {}, {}
    for each in drawn:
        body = each.frame.body
        forces = [each.frame.key_force(arrow) for arrow in body.arrows]
        wanted[body.name] = [force for force in forces if force.vector]
        matches[body.name] = match(each.forces, wanted[body.name], algebra)
    faults = explain(matches, wanted, algebra.varying) + [f for each in drawn for f in each.faults]
    if not faults:
        return correct()
    count = sum(map(len, wanted.values()))
    lost = sum(len(each.missing) for each in matches.values()) + sum(f.extra for f in faults)
    return wrong(findings_of(faults), 1 - lost / max(count, 1))


def _doubt(arrows: Sequence[TypedArrow], key: Key, algebra: Algebra) -> str:
    """What to ask of a wrong answer that may only be worded too loosely."""
    bodies = bodies_of(key)
    named = [_body_named(arrow.body, bodies) for arrow in arrows]
    if None in named and any(body not in named and body.arrows for body in bodies):
        heading = arrows[named.index(None)].body
        fault = f"There is no body `{heading}`" if heading else "A force is given for no body"
        return f"{fault}. Begin each line with one of {', '.join(f'{b.name}:' for b in bodies)}"
    for arrow, body in zip(arrows, named, strict=True):
        if body and not arrow.direction and _needs_direction(arrow, algebra):
            return f"`{arrow.text}` on {body.name} has no direction. Write one after each force."
    for each in drawn_on(arrows, key, algebra):
        for force in each.forces:
            if any(_is_unsized(symbol.name, algebra, is_weight) for symbol in force.symbols):
                return f"Give the size of `{force.text}` in the symbols of the problem."
    along = [_along_the_slope(arrow, body) for arrow, body in zip(arrows, named, strict=True)]
    if along != list(arrows) and _compare(along, key, algebra).status == "correct":
        return (
            "`up` and `down` are read as vertical, and `left` and `right` as level. "
            "Write `up the slope`, `down the slope` or `out of the slope`."
        )
    return ""


def _is_unsized(name: str, algebra: Algebra, is_usual: Callable[[str], bool]) -> bool:
    """N or W, where the problem has no such symbol."""
    return is_usual(name) and name not in algebra.vocabulary.names


def _needs_direction(arrow: TypedArrow, algebra: Algebra) -> bool:
    """A normal force does not, since it can point only one way."""
    return not all(_is_unsized(s.name, algebra, is_normal) for s in symbols_in(arrow.size))


def _along_the_slope(arrow: TypedArrow, body: FreeBody | None) -> TypedArrow:
    if body and body.slope and body.rises and arrow.direction in ("left", "right"):
        return replace(
            arrow, direction=f"{'up' if arrow.direction == body.rises else 'down'} the slope"
        )
    if not body or not body.slope or arrow.direction not in ("up", "down"):
        return arrow
    names = [symbol.name for symbol in symbols_in(arrow.size)]
    if any(map(is_normal, names)):
        return replace(arrow, direction="out of the slope")
    is_whole_weight = "g" in names and body.slope not in names
    return arrow if is_whole_weight else replace(arrow, direction=f"{arrow.direction} the slope")


def _body_named(heading: str, bodies: Sequence[FreeBody]) -> FreeBody | None:
    if len(bodies) == 1 and not (heading and bodies[0].name):
        return bodies[0]
    typed = re.sub(r"[_{} ]", "", heading)
    short = _NOUNS.sub("", typed.lower())

    def spellings(body: FreeBody) -> list[str]:
        return [re.sub("[_ ]", "", name) for name in (body.name, *body.aliases, *body.moves)]

    for fits in (
        lambda body: typed in spellings(body),
        lambda body: {typed.lower(), short} & {name.lower() for name in spellings(body)},
        lambda body: short and short == body.name.partition("_")[2],
        lambda body: heading and not short and len(bodies) == 1,
    ):
        found = [body for body in bodies if fits(body)]
        if len(found) == 1:
            return found[0]
    return None


def _draw(arrows: list[TypedArrow], frame: Frame, known: list[Vector], complete: bool) -> Drawn:
    """`known` are the key's arrows on all bodies, and `complete` if those across are among them."""
    drawn, name = Drawn(frame), frame.body.name
    crossing: list[tuple[TypedArrow, Vector]] = []
    inertial: list[int] = []
    arrows = [each for each in arrows if each.direction or _needs_direction(each, frame.algebra)]
    for arrow in arrows:
        try:
            if not arrow.direction and not complete:
                continue  # the text of a key does not say which way is positive
            vector = frame.vector(arrow.size, arrow.direction)
        except DirectionError as words:
            if not arrow.direction:
                continue
            cause = f"`{arrow.direction}` is not a direction for {name}"
            raise _MisaddressedError(f"{cause}. Write {words}.") from None
        force = frame.force(vector, arrow.text)
        if not force.vector:
            crossing.append((arrow, vector))
        elif _is_inertial(force, frame) and not set(force.vector) & set(inertial):
            inertial += force.vector
        else:
            drawn.forces.append(force)
    unsaid = [arrow for arrow in arrows if not arrow.direction]
    if not complete or len(frame.axes) > 1:
        drawn.faults += [stray(name, arrow.text) for arrow in unsaid]
    if frame.moving != [TURNING]:  # a bearing takes up any force
        drawn.faults += _across_faults(crossing, frame, known, complete)
    return drawn


def _is_inertial(force: Force, frame: Frame) -> bool:
    """Whether it is the mass times the acceleration, drawn against the motion."""
    algebra, body = frame.algebra, frame.body
    for coordinate, (axis, way) in frame.axes.items():
        if coordinate in body.inertia:
            inertia = algebra.form(algebra.tree_of(body.inertia[coordinate]))
            if force.terms == terms_of({axis: -inertia if way > 0 else inertia}):
                return True
    rates = [symbol for symbol in force.symbols if symbol.order == 2]
    if body.inertia or body.rises or len(rates) != 1 or len(force.terms) != 1:
        return False
    return _opposes_like_the_others(force, rates[0], frame)


def _opposes_like_the_others(force: Force, rate: Symbol, frame: Frame) -> bool:
    """From a key's text alone: inertia resists a motion as the body's springs and dampers do."""
    algebra, name = frame.algebra, frame.body.name
    ((axis, part),) = force.vector.items()
    mass = part.derivative(rate)
    if name in algebra.vocabulary.symbols and mass.symbols != (Symbol(name),):
        return False
    subscript = name.partition("_")[2]
    if subscript and rate.name.partition("_")[2] not in ("", subscript):
        return False
    ((_, size),) = force.terms.items()
    for arrow in frame.body.arrows:
        other = frame.key_vector(arrow).get(axis, algebra.zero)
        for order in (0, 1):
            slopes = terms_of({axis: other.derivative(Symbol(rate.name, order)).cancelled()})
            if slopes:
                return abs(size) == 1 and size * next(iter(slopes.values())) > 0
    return abs(size) == 1


def _across_faults(
    crossing: list[tuple[TypedArrow, Vector]], frame: Frame, known: list[Vector], complete: bool
) -> list[Fault]:
    """What acts across the motion may be left out, but what is given must be true."""
    body = frame.body
    true = {term for vector in known for term in terms_of(vector).items()}
    true = {(term, value) for term, value in true if term[0] not in frame.moving}
    pressing = {(term, -value) for term, value in true}
    given = {term for _, vector in crossing for term in terms_of(vector).items()}
    faults = []
    for arrow, vector in crossing:
        terms = set(terms_of(vector).items())
        names = {symbol.name for symbol in symbols_in(arrow.size)}
        # A normal force may be given by its size: that of what presses on the surface.
        balances = bool(body.slope) or all((term, -value) in given for term, value in terms)
        if terms <= true or (terms <= pressing and balances):
            continue
        weights = {name for name in names if _is_unsized(name, frame.algebra, is_weight)}
        others = {name for name in names - weights if not is_normal(name)}
        constant = not others & set(frame.algebra.vocabulary.varying)
        # Where the key is silent on weights, any weight passes.
        unchecked = constant and "g" in names and not body.slope and not (complete and true)
        if TURNING in vector or not (unchecked or (names and not others)):
            faults.append(stray(body.name, arrow.text))
    return faults
