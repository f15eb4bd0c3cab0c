"""The kind `forces`: free-body diagrams, whose arrows are matched one to one on each body."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import combinations

from dashpot.grader.algebra.budget import Budget
from dashpot.grader.algebra.linear import Algebra
from dashpot.grader.algebra.ratio import Ratio
from dashpot.grader.key import Key, Names, per_key
from dashpot.grader.kinds.forces.bodies import (
    TURNING,
    Arrow,
    DirectionError,
    Force,
    ForcesDetails,
    Frame,
    FreeBody,
    frames_of,
    is_normal,
    is_weight,
    key_arrows,
    terms_of,
    total,
)
from dashpot.grader.kinds.forces.faults import WEIGHT, Fault, explain, findings_of, stray
from dashpot.grader.kinds.forces.matching import Match, match
from dashpot.grader.kinds.forces.mistaken import wrong_arrows
from dashpot.grader.kinds.kind import Kind
from dashpot.grader.kinds.verdicts import Finding, correct, invalid, wrong
from dashpot.grader.verdict import Verdict
from dashpot.notation.answers import Reading
from dashpot.notation.engineering.forces import TypedArrow, read_forces
from dashpot.notation.finding.kinds.forces import FORCES
from dashpot.notation.printers.printing import to_text
from dashpot.notation.tree import ZERO, Symbol, substitute, symbols_in

__all__ = ["KIND", "Arrow", "FreeBody", "forces_key"]

_NOUNS = re.compile(
    r"^(?:mass|body|block|cart|dis[ck]|gear|wheel|rotor|node|junction|pulley|pendulum|link|rod|bar)"
)
_MOST_MISPLACED = 5
# These faults may hide anything, such as an arrow that cancels the others.
_ANY_ARROW = ("", "net-force", "extra", "size")


class _MisaddressedError(Exception):
    """An arrow cannot be given a body or a direction. The argument says how to retype it."""


@dataclass
class Diagram:
    """The forces that an answer draws on one body."""

    frame: Frame
    forces: list[Force] = field(default_factory=list)  # along the motion, but for the inertial one
    faults: list[Fault] = field(default_factory=list)


def forces_key(names: Names, bodies: Sequence[FreeBody], constraints: Sequence[str] = ()) -> Key:
    """Free-body diagrams. Unknown forces (T_1, R_1x) are among the varying names.

    Constraints tie the coordinates of linked bodies: "theta = x_1/r". Normal forces need no arrow:
    across the motion, students may write N or N_1.
    """
    text = "; ".join(_arrows_text(body) for body in bodies)
    details = ForcesDetails(bodies=list(bodies), constraints=list(constraints))
    return names.key("forces", text, details.to_data())


def _arrows_text(body: FreeBody) -> str:
    arrows = ", ".join(f"{arrow.size} {arrow.direction}" for arrow in body.arrows)
    return f"{body.name}: {arrows or 'none'}"


def _compare_forces(reading: Reading, key: Key, budget: Budget) -> Verdict:
    arrows: Sequence[TypedArrow] = reading.value
    algebra = frames_of(key)[0].algebra.fork(budget)
    try:
        verdict = _compare(arrows, key, algebra, len(reading.faults))
        if verdict.status == "correct":
            return verdict
        doubt = _doubt(arrows, key, algebra)
    except _MisaddressedError as fault:
        return invalid(str(fault))
    if doubt:
        return replace(invalid(doubt), credit=verdict.credit)
    is_one_fault = verdict.mistake and " and " not in verdict.mistake
    return verdict if is_one_fault else _with_swap_named(verdict, arrows, key, algebra)


def drawn_on(arrows: Sequence[TypedArrow], key: Key) -> list[Diagram]:
    frames, owners = frames_of(key), [body and body.name for body in owners_of(arrows, key)]
    known = [force for frame in frames for force in frame.known]
    drawn = []
    for frame in frames:
        own = [arrow for arrow, name in zip(arrows, owners, strict=True) if name == frame.body.name]
        drawn.append(_draw(own, frame, known, bool(ForcesDetails.of(key).bodies)))
    return drawn


def matched(
    arrows: Sequence[TypedArrow], key: Key, algebra: Algebra
) -> tuple[dict[str, Diagram], dict[str, Match]]:
    """By body: what is drawn on it, and how that matches the key."""
    drawn = {each.frame.body.name: each for each in drawn_on(arrows, key)}
    return drawn, {name: match(x.forces, x.frame.wanted, algebra) for name, x in drawn.items()}


def _compare(
    arrows: Sequence[TypedArrow], key: Key, algebra: Algebra, unreadable: int = 0
) -> Verdict:
    """The verdict, with credit for matched arrows less extra ones.

    An unreadable arrow counts as a missing one, or as an extra one if none is missing.
    """
    drawn, matches = matched(arrows, key, algebra)
    wanted = {name: each.frame.wanted for name, each in drawn.items()}
    faults = explain(matches, wanted, algebra.vocabulary.symbols)
    for name, each in drawn.items():
        # A weight that is wrongly resolved is one fault, not one in each direction.
        counted = any(force.label == WEIGHT for force in matches[name].missing)
        faults += [fault for fault in each.faults if not (counted and fault.source == WEIGHT)]
    missed = max(unreadable, sum(len(each.missing) for each in matches.values()))
    lost = missed + sum(fault.extra for fault in faults)
    credit = max(0.0, 1 - lost / max(sum(map(len, wanted.values())), 1))
    return wrong(findings_of(faults), credit) if faults else replace(correct(), credit=credit)


def _with_swap_named(
    verdict: Verdict, arrows: Sequence[TypedArrow], key: Key, algebra: Algebra
) -> Verdict:
    """The verdict, reworded if its only cause is that two constants have changed places."""
    misplaced: set[Symbol] = set()
    for each in drawn_on(arrows, key):
        found = match(each.forces, each.frame.wanted, algebra)
        misplaced.update(*(force.symbols for force in found.missing + found.extra if found.extra))
    names = [name for name in algebra.vocabulary.symbols if Symbol(name) in misplaced]
    for first, second in combinations(names, 2) if len(names) <= _MOST_MISPLACED else ():
        swap = {first: Symbol(second), second: Symbol(first)}
        mended = [replace(arrow, size=substitute(arrow.size, swap)) for arrow in arrows]
        if _compare(mended, key, algebra).status == "correct":
            say, hint = f"{first} and {second} have changed places.", "Check each symbol."
            return wrong([Finding(say, hint, f"swapped:{first}:{second}")], verdict.credit or 0)
    return verdict


def _doubt(arrows: Sequence[TypedArrow], key: Key, algebra: Algebra) -> str:
    """A request to retype a wrong answer that may only be worded too loosely, or ""."""
    bodies, named = [frame.body for frame in frames_of(key)], owners_of(arrows, key)
    addressed = {body.name for body in named if body}
    if None in named and any(body.name not in addressed and body.arrows for body in bodies):
        heading = arrows[named.index(None)].body
        fault = f"There is no body `{heading}`" if heading else "A force is given for no body"
        return f"{fault}. Begin each line with one of {', '.join(f'{b.name}:' for b in bodies)}"
    for arrow, body in zip(arrows, named, strict=True):
        if body and not arrow.direction and _needs_direction(arrow, algebra):
            return f"`{arrow.text}` on {body.name} has no direction. Write one after each force."
    for force in (force for each in drawn_on(arrows, key) for force in each.forces):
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
    """Whether the name is a usual one, such as N or W, that the problem does not declare."""
    return is_usual(name) and name not in algebra.vocabulary.names


def _needs_direction(arrow: TypedArrow, algebra: Algebra) -> bool:
    """Whether the arrow must have a direction. A normal force can point only one way."""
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


def owners_of(arrows: Sequence[TypedArrow], key: Key) -> list[FreeBody | None]:
    """The body of each arrow. With one body and one heading, the heading may be anything."""
    frames = frames_of(key)
    if (
        len(frames) == 1
        and ForcesDetails.of(key).bodies
        and len({each.body for each in arrows}) == 1
    ):
        return [frames[0].body] * len(arrows)
    return [_body_named(key, arrow.body) for arrow in arrows]


@per_key(64)
def _body_named(key: Key, heading: str) -> FreeBody | None:
    bodies = [frame.body for frame in frames_of(key)]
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


def _draw(arrows: list[TypedArrow], frame: Frame, known: list[Force], complete: bool) -> Diagram:
    """One body's diagram. `known` are all the key's arrows, `complete` if with those across."""
    drawn, name = Diagram(frame), frame.body.name
    crossing: list[tuple[TypedArrow, Force]] = []
    inertial: list[int] = []
    placed = [
        (place, arrow)
        for place, arrow in enumerate(arrows)
        if arrow.direction or _needs_direction(arrow, frame.algebra)
    ]
    for place, arrow in placed:
        try:
            if not arrow.direction and not complete:
                continue  # the text of a key does not say which way is positive
            force = replace(frame.force(arrow.size, arrow.direction), places=(place,))
        except DirectionError as words:
            if not arrow.direction:
                continue
            cause = f"`{arrow.direction}` is not a direction for {name}"
            raise _MisaddressedError(f"{cause}. Write {words}.") from None
        if not force.terms:
            crossing.append((arrow, force))
        elif _is_inertial(force, frame) and not set(force.parts) & set(inertial):
            inertial += force.parts
        else:
            drawn.forces.append(force)
    if not complete or len(frame.axes) > 1:
        drawn.faults += [stray(name, x.text, (place,)) for place, x in placed if not x.direction]
    if crossing and frame.moving != [TURNING]:  # a bearing takes up any force
        drawn.faults += _across_faults(crossing, frame, known, complete)
    return drawn


def _is_inertial(force: Force, frame: Frame) -> bool:
    """Whether it is the mass times the acceleration, drawn against the motion."""
    if frame.body.inertia or frame.body.rises:
        return force.terms in frame.inertial
    rates = [symbol for symbol in force.symbols if symbol.order == 2]
    return len(rates) == len(force.terms) == 1 and _opposes_like_the_others(force, rates[0], frame)


def _opposes_like_the_others(force: Force, rate: Symbol, frame: Frame) -> bool:
    """Whether a force opposes the motion as the body's springs and dampers do.

    This recognises an inertial force when the key is only a text, and gives no masses.
    """
    algebra, name = frame.algebra.fork(Budget()), frame.body.name
    ((axis, part),) = force.parts.items()
    mass = algebra.form(part).derivative(rate)
    if name in algebra.vocabulary.symbols and mass.symbols != (Symbol(name),):
        return False
    subscript = name.partition("_")[2]
    if subscript and rate.name.partition("_")[2] not in ("", subscript):
        return False
    ((_, size),) = force.terms.items()
    for wanted in frame.wanted:
        other = algebra.form(wanted.parts.get(axis, ZERO))
        for order in (0, 1):
            slopes = terms_of({axis: other.derivative(Symbol(rate.name, order)).cancelled()})
            if slopes:
                return abs(size) == 1 and size * next(iter(slopes.values())) > 0
    return abs(size) == 1


def _across_faults(
    crossing: list[tuple[TypedArrow, Force]], frame: Frame, known: list[Force], complete: bool
) -> list[Fault]:
    """The faults in forces across the motion. They may be left out, but must be true if given."""
    body = frame.body
    true = {term for force in known for term in (force.terms | force.across).items()}
    true = {(term, value) for term, value in true if term[0] not in frame.moving}
    pressing = {(term, -value) for term, value in true}
    given = {term for _, force in crossing for term in force.across.items()}
    drawn = [symbol.name for arrow, _ in crossing for symbol in symbols_in(arrow.size)]
    has_weight = any(_is_unsized(name, frame.algebra, is_weight) for name in drawn)
    faults = []
    for arrow, force in crossing:
        terms = set(force.across.items())
        names = {symbol.name for symbol in symbols_in(arrow.size)}
        # A normal force may be given by its size: that of what presses on the surface.
        balances = (
            bool(body.slope) or has_weight or all((term, -value) in given for term, value in terms)
        )
        if terms <= true or (terms <= pressing and balances):
            continue
        weights = {name for name in names if _is_unsized(name, frame.algebra, is_weight)}
        others = {name for name in names - weights if not is_normal(name)}
        constant = not others & set(frame.algebra.vocabulary.varying)
        # Where the key is silent on weights, any weight passes.
        unchecked = constant and "g" in names and not body.slope and not (complete and true)
        turns = any(axis == TURNING for axis, _ in force.across)
        if turns or not (unchecked or (names and not others)):
            faults.append(
                stray(body.name, arrow.text, force.places, source=WEIGHT * ("g" in names))
            )
    return faults


def _balances(reading: Reading, key: Key, true: str) -> str | None:
    """Newton's law for each body's arrows, with the forces of ropes and pins eliminated."""
    algebra = frames_of(key)[0].algebra.fork(Budget())
    equations = []
    for drawn in drawn_on(reading.value, key):
        net = total(drawn.forces, algebra)
        for coordinate, (axis, way) in drawn.frame.axes.items():
            inertia = algebra.form(algebra.tree_of(drawn.frame.body.inertia.get(coordinate, "0")))
            force = net.get(axis, algebra.zero)
            equations.append(inertia - force if way > 0 else inertia + force)
    kept = {symbol.name for symbol in symbols_in(*algebra.residuals(true))}
    sizes = [algebra.form(arrow.size) for arrow in key_arrows(key)]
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


KIND = Kind(
    read_forces,
    _compare_forces,
    ForcesDetails,
    noun="free-body diagrams",
    explains=lambda mistake: mistake.partition(":")[0] not in _ANY_ARROW,
    equations=_balances,
    typical_mistakes=partial(wrong_arrows, _compare_forces),
    finder=FORCES,
)
