"""The statement of a linkage problem, written from the model."""

from collections import Counter
from collections.abc import Iterator

from sympy import Expr

from dashpot.dynamics.model import Role
from dashpot.mechanics.bodies import GROUND
from dashpot.mechanics.directions import sense_words
from dashpot.mechanics.linkages.attachments import LinkageLoad, LinkageSpan
from dashpot.mechanics.linkages.linkage import Linkage
from dashpot.mechanics.linkages.members import Member, Place
from dashpot.problems.domains.mechanical import way
from dashpot.problems.writing import bridge
from dashpot.problems.writing.words import (
    in_words,
    listed,
    listed_names,
    maths,
    name_latex,
    plural,
    sentence,
)

ORDINALS = ("first", "second", "third", "fourth", "fifth")


def _formula(expr: Expr) -> str:
    return f"${bridge.to_latex(expr)}$"


def called(linkage: Linkage, name: str) -> str:
    """A member's name in a sentence: its mass if that is unique, else "the second pendulum"."""
    if name == GROUND:
        return "the ground"
    member, members = linkage.members[name], linkage.members.values()
    if member.mass != 0 and sum(each.mass == member.mass for each in members) == 1:
        return maths(member.mass.name)
    like = [each for each in members if each.noun == member.noun]
    return f"the {ORDINALS[like.index(member)] + ' ' if len(like) > 1 else ''}{member.noun}"


def _place(linkage: Linkage, place: Place) -> str:
    name = called(linkage, place.body)
    member = linkage.members.get(place.body)
    if member is None or not member.swings:
        return name
    if place.distance == member.center and member.mass != 0:
        return f"the {'mass centre' if member.inertia != 0 else 'bob'} of {name}"
    return f"{name} at {_formula(place.distance)} from its pin"


def _member(linkage: Linkage, member: Member) -> str:
    mass = _formula(member.mass)
    if member.kind == "bead":
        return f"a bead {mass} slides along {called(linkage, member.mount.body)}"
    if member.along:
        track = "a level track" if member.along.vector[1] == 0 else "a vertical track"
        if member.along.angle:
            track = f"a track at {maths(member.along.angle)} to the horizontal"
        if member.mass == 0:
            return f"a support is moved along {track}"
        return f"a cart {mass} {'is moved along' if member.driven else 'runs on'} {track}"
    on = "a fixed pin"
    if member.mount.body != GROUND:
        carrier = linkage.members[member.mount.body]
        on = f"a pin on {called(linkage, carrier.name)}"
        on += f", {_formula(member.mount.distance)} from that body's own pin" * carrier.swings
    does = "stands on" if member.upright else "hangs from"
    if member.mass == 0:
        return f"a light rod {does} {on}"
    length = _formula(member.center)
    if member.inertia == 0:
        return f"a point mass {mass} on a light rod of length {length} {does} {on}"
    inertia = f"moment of inertia is {_formula(member.inertia)}"
    if not member.inertia.is_Symbol:
        (radius,) = member.inertia.free_symbols - {member.mass}
        inertia = f"radius of gyration is {_formula(radius)}"
    return (
        f"a rigid body of mass {mass} {does} {on}. Its mass centre lies on its axis, {length} from "
        f"its pin, and about the mass centre its {inertia}"
    )


def _span(linkage: Linkage, span: LinkageSpan) -> str:
    symbol = maths(span.symbol.name)
    first, second = (called(linkage, each.body) for each in (span.first, span.second))
    if span.kind == "friction":
        where = "in the pin " if span.heading is None else ""
        return f"viscous friction {symbol} acts {where}between {first} and {second}"
    if span.heading is None:
        return f"a torsional {span.kind} {symbol} acts in the pin between {first} and {second}"
    ends = [linkage.members.get(each.body) for each in (span.first, span.second)]
    if span.direction is None:
        bead = next(each for each in ends if each and each.kind == "bead")
        end = called(linkage, bead.name)
        return f"a {span.kind} {symbol} lies along the rod, from its pin to {end}"
    start, end = _place(linkage, span.first), _place(linkage, span.second)
    joins = f"a {span.kind} {symbol} joins {start} to {end}"
    if all(each is None or each.kind == "cart" for each in ends):
        return joins
    level = span.direction.vector[1] == 0
    return f"{joins}; take it to {'stay horizontal' if level else 'keep its direction'}"


def _load(linkage: Linkage, load: LinkageLoad) -> str:
    symbol = f"${bridge.to_latex(load.symbol)}(t)$"
    if load.heading is None:
        body = called(linkage, load.at.body)
        return f"a torque {symbol} acts {sense_words(load.sense)} on {body}"
    heading = way(load.direction) if load.direction else "along the rod, away from its pin,"
    if load.direction and load.direction.angle:
        heading = f"as drawn, at {maths(load.direction.angle)} to the horizontal,"
    return f"a force {symbol} acts {heading} on {_place(linkage, load.at)}"


def description(linkage: Linkage) -> str:
    members = Counter(_member(linkage, each) for each in linkage.members.values())
    clauses = [
        f"each of {in_words(count)} alike, side by side: {clause}" if count > 1 else clause
        for clause, count in members.items()
    ]
    clauses += [_span(linkage, each) for each in linkage.spans]
    clauses += [_load(linkage, each) for each in linkage.loads]
    other = " other" * any(span.kind == "friction" for span in linkage.spans)
    clauses.append(f"the motion lies in one vertical plane, with no{other} friction")
    return " ".join(map(sentence, clauses))


def conventions(linkage: Linkage, small: bool, reactions: bool) -> str:
    sliders = (each for each in linkage.members.values() if not each.swings)
    clauses = [*_angles(linkage), *(_slider(linkage, each) for each in sliders)]
    if springs := [span for span in linkage.spans if span.role is Role.RESTORING]:
        symbols = {symbol for span in springs for symbol in span.stretch.free_symbols}
        moving = sorted((each for each in symbols if each.name in linkage.varying), key=str)
        subject = plural(springs, "the spring is", "the springs are")
        clauses.append(f"{subject} relaxed when ${' = '.join(map(bridge.to_latex, moving))} = 0$")
    if small:
        clauses.append("the motion is small")
    if reactions:
        clauses += _reactions(linkage)
    return " ".join(map(sentence, clauses))


def _angles(linkage: Linkage) -> Iterator[str]:
    groups: dict[tuple[bool, int], list[str]] = {}
    for member in (each for each in linkage.members.values() if each.swings):
        groups.setdefault((member.upright, member.sense), []).append(member.coordinate)
    for (upright, sense), names in groups.items():
        are = plural(names, "angle", "angles"), plural(names, "is", "are each")
        yield (
            f"the {are[0]} {listed_names(names)} {are[1]} measured from the "
            f"{'upward' if upright else 'downward'} vertical, positive {sense_words(sense)}"
        )


def _slider(linkage: Linkage, member: Member) -> str:
    name = called(linkage, member.name)
    if member.along:
        given = ", and is a given function of time" * member.driven
        position = maths(member.coordinate)
        return f"the position {position} of {name} is positive {way(member.along)}{given}"
    return f"the distance of {name} from the pin is {_formula(member.center)}"


def _reactions(linkage: Linkage) -> Iterator[str]:
    x, y = map(way, linkage.axes)
    yield f"axis $x$ points {x} and axis $y$ {y}"
    for name, member in linkage.members.items():
        own = [each for each in linkage.reactions if each.member == name]
        carrier = member.mount.body
        source = "the support" if carrier == GROUND else called(linkage, carrier)
        source, target = (source, called(linkage, name))[:: member.feels]
        forces = listed_names(each.name for each in own)
        if member.swings:
            yield f"the force of {source} on {target} has components {forces}"
        elif own:
            yield f"the track pushes {way(own[0].direction)} on {target} with {forces}"


def meanings(linkage: Linkage) -> dict[str, str]:
    """The words beside each constant in the table of data."""
    found = {"g": "acceleration of gravity"}
    for name, each in linkage.parameters.items():
        member = linkage.members.get(each.element)
        words = each.noun
        if member and each.noun == "mass":
            words = f"mass of the {'bob' if member.swings and member.inertia == 0 else member.noun}"
        elif member and each.noun == "length":
            words = _length_meaning(linkage, member, name)
        elif member and each.unit != "rad":
            words += " about the mass centre"
        found.setdefault(name, words)
    repeats = Counter(found.values())
    for name, each in linkage.parameters.items():
        if repeats[found[name]] > 1 and each.element in linkage.members and each.noun != "mass":
            found[name] += f" ({called(linkage, each.element)})"
    return found


def _length_meaning(linkage: Linkage, member: Member, name: str) -> str:
    if member.kind == "bead":
        return f"distance from the pin when ${name_latex(member.coordinate)} = 0$"
    if str(member.center) == name:
        return "pin to mass centre" if member.inertia != 0 else "length of the rod"
    if any(str(each.mount.distance) == name for each in linkage.members.values()):
        return "pin to pin"
    ends = ((span.kind, end) for span in linkage.spans for end in (span.first, span.second))
    tied = [kind for kind, end in ends if str(end.distance) == name]
    return f"pin to {listed(dict.fromkeys(tied))}" if tied else "length"


def alt_text(linkage: Linkage) -> str:
    kinds = Counter(each.noun for each in linkage.members.values())
    kinds.update(each.kind for each in linkage.spans if each.kind != "friction")
    counted = (f"{in_words(count)} {kind}{'s' * (count > 1)}" for kind, count in kinds.items())
    return f"A linkage of {listed(counted)}, displaced by {listed(linkage.coordinates)}."
