"""Say what is wrong with the arrows that did not match."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from dashpot.grader.kinds.forces.bodies import Force, Terms
from dashpot.grader.kinds.forces.matching import Match, opposite
from dashpot.grader.kinds.verdicts import Finding
from dashpot.notation.tree import Symbol

WEIGHT = "the weight"


@dataclass(frozen=True)
class Fault:
    finding: Finding
    source: str = ""  # what exerts the force, the same for faults that are one mistake
    extra: bool = False  # an arrow that stands for no force, and so takes credit away
    places: tuple[int, ...] = ()  # of such an arrow, among those typed for its body


def explain(
    matches: Mapping[str, Match], wanted: Mapping[str, Sequence[Force]], constants: Sequence[str]
) -> list[Fault]:
    missing = [(body, force) for body, match in matches.items() for force in match.missing]
    missing = [(body, force) for body, force in missing if not matches[body].net_only]
    extra = [(body, force) for body, match in matches.items() for force in match.extra]
    faults = [_net_only(body) for body, match in matches.items() if match.net_only]

    def partner(body: str, force: Force) -> str:
        """A remark on the action-reaction pair, if the element's other arrow is right."""
        for other, forces in wanted.items():
            twins = [each for each in forces if each.element == force.element]
            if other != body and force.element and twins and twins[0] not in matches[other].missing:
                return f" That breaks the action-reaction pair with {other}."
        return ""

    def pair_off(score: Callable[..., float], describe: Callable[..., Fault]) -> None:
        pairs = [(score(*lost, *found), lost, found) for lost in missing for found in extra]
        for fit, lost, found in sorted(pairs, key=lambda pair: -pair[0]):
            if fit > 0 and lost in missing and found in extra:
                missing.remove(lost)
                extra.remove(found)
                faults.append(describe(*lost, *found))

    def reversed_arrow(body: str, force: Force, _: str, typed: Force) -> Fault:
        say = f"{_named(force)} on {body} is reversed: it should be {force.text}."
        hint = f"Check which way each force on {body} points."
        return _fault("sign", force, body, say + partner(body, force), hint)

    pair_off(lambda a, force, b, typed: a == b and opposite(force, typed), reversed_arrow)
    pair_off(lambda a, force, b, typed: a != b and force.symbols == typed.symbols, _wrong_body)
    pair_off(lambda a, force, b, typed: (a == b) * _likeness(force, typed, constants), _wrong_size)
    for body, force in missing:
        say = f"{_named(force)} is missing from {body}: {force.text}.{partner(body, force)}"
        faults.append(_fault("missing", force, body, say, f"A force is missing from {body}."))
    return faults + [_stray(body, force, wanted) for body, force in extra]


def findings_of(faults: Sequence[Fault]) -> list[Finding]:
    """The findings, merged into one if a connector's two ends or all weights share a fault."""
    kinds = {(fault.finding.id.partition(":")[0], fault.source) for fault in faults}
    if len(faults) < 2 or len(kinds) > 1 or not faults[0].source:
        return [fault.finding for fault in faults]
    say = " ".join(fault.finding.say for fault in faults)
    kind, element, *_ = faults[0].finding.id.split(":")
    shared = all(fault.finding.id.split(":")[1] == element for fault in faults)
    name = element if shared else faults[0].source.removeprefix("the ")
    return [replace(faults[0].finding, say=say, id=f"{kind}:{name}")]


def stray(body: str, text: str, places: tuple[int, ...], why: str = "", source: str = "") -> Fault:
    say = f"{text} is extra: {why or f'no such force acts on {body}'}."
    hint = f"One of the forces on {body} does not act there."
    return Fault(Finding(say, hint, f"extra:{body}"), source, True, places)


def _stray(body: str, typed: Force, wanted: Mapping[str, Sequence[Force]]) -> Fault:
    if any(symbol.order == 2 for symbol in typed.symbols):
        why = "an inertial force, if drawn, opposes the acceleration"
        return stray(body, typed.text, typed.places, why)
    if any(force.terms == typed.terms for force in wanted[body]):
        return stray(body, typed.text, typed.places, f"it is counted twice on {body}")
    owners = [
        (other, force)
        for other, forces in wanted.items()
        for force in forces
        if force.symbols == typed.symbols
    ]
    if owners and all(other != body for other, _ in owners):
        other, force = owners[0]
        why = f"{force.label or 'it'} acts on {other}, not on {body}"
        return stray(body, typed.text, typed.places, why)
    return stray(body, typed.text, typed.places)


def _net_only(body: str) -> Fault:
    say = f"Only the net force on {body} is given. A free-body diagram shows each force."
    return Fault(Finding(say, say, f"net-force:{body}"))


def _wrong_body(body: str, force: Force, other: str, _: Force) -> Fault:
    say = f"{_named(force)} is on the wrong body: it acts on {body}, not on {other}."
    return _fault("wrong-body", force, other, say, "Check which body each force acts on.")


def _likeness(force: Force, typed: Force, names: Sequence[str]) -> float:
    """How much an arrow looks like a try at a force: by its coefficient, or else its motion."""

    def constants(symbols: frozenset[Symbol]) -> set[Symbol]:
        return {symbol for symbol in symbols if symbol.name in names}

    shared = force.symbols & typed.symbols
    motion = force.symbols - constants(force.symbols)
    same_motion = bool(motion) and motion == typed.symbols - constants(typed.symbols)
    if not constants(shared) and not same_motion:
        return 0
    return len(constants(shared)) + len(shared) / len(force.symbols | typed.symbols)


def _wrong_size(body: str, force: Force, _: str, typed: Force) -> Fault:
    kind, why = _size_mistake(force, typed)
    say = f"{_named(force)} on {body} should be {force.text}, not {typed.text}. {why}".strip()
    return _fault(kind, force, body, say, f"Check the size and direction of each force on {body}.")


def _size_mistake(force: Force, typed: Force) -> tuple[str, str]:
    """The id and explanation of the mistake that turns the force into the typed one."""

    def gives(pattern: str, new: str) -> bool:
        def sizes(terms: Terms, pattern: str) -> dict[object, object]:
            return {(axis, *sorted(re.sub(pattern, new, term).split())): value
                    for (axis, term), value in terms.items()}  # fmt: skip

        return sizes(force.terms, pattern) == sizes(typed.terms, "(?!)")

    lost = ", ".join(sorted(map(str, force.symbols - typed.symbols)))
    added = ", ".join(sorted(map(str, typed.symbols - force.symbols)))
    if typed.terms.items() < force.terms.items() and lost:
        return "absolute", f"It depends on the motion of both its ends, and {lost} is left out."
    if typed.terms.items() > force.terms.items() and added:
        return "neighbour", f"It does not depend on {added}."
    if gives(r"\bsin\(", "cos("):
        return "cosine-for-sine", "Its part along the motion has the sine, not the cosine."
    if gives(r"\b(?:sin|cos)\(\w+\)\^1", ""):
        return "whole-weight", "Only a part of it acts along the motion."
    if gives("'", ""):
        return "not-a-rate", "It is proportional to a velocity, not to a displacement."
    if {term: abs(value) for term, value in force.terms.items()} == {
        term: abs(value) for term, value in typed.terms.items()
    }:
        return "relative-sign", "It combines two motions with the wrong sign between them."
    return "size", ""


def _fault(kind: str, force: Force, body: str, say: str, hint: str) -> Fault:
    element = force.element.replace(":", "")
    return Fault(Finding(say, hint, f"{kind}:{element}:{body}"), force.label or force.element)


def _named(force: Force) -> str:
    label = force.label or f"the force {force.element or force.text}"
    return label[0].upper() + label[1:]
