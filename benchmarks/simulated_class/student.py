"""A simulated student's mechanics: arrows, slips in them, and Newton's law. It uses only SymPy."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from typing import Any

import sympy
from sympy import Expr, Symbol, cos, sin

PAIRS = (
    ("right", "left"),
    ("up", "down"),
    ("up the slope", "down the slope"),
    ("out of the slope", "into the slope"),
    ("counterclockwise", "clockwise"),
)
OPPOSITE = dict(PAIRS) | {second: first for first, second in PAIRS}
GRAVITY = Symbol("g")


def formula(text: str) -> Expr:
    """Of a key. A rate is a symbol whose name ends in primes."""
    plain = text.replace("'", "__").replace("^", "**")
    names = re.findall(r"\b[A-Za-z]\w*\b(?!\()", plain)
    known = {name: Symbol(name.replace("__", "'")) for name in names if name != "pi"}
    return sympy.parse_expr(plain, known)


def stem(symbol: Symbol) -> str:
    return symbol.name.rstrip("'")


def ordered(symbols: set[Symbol]) -> list[Symbol]:
    return sorted(symbols, key=str)


@dataclass(frozen=True)
class Arrow:
    body: str
    element: str
    size: Expr
    direction: str


@dataclass(frozen=True)
class Slip:
    kind: str
    element: str = ""
    body: str = ""  # empty if it is made wherever the element acts


class Handout:
    """What a student who has read the problem knows: the bodies, their true arrows, their links."""

    def __init__(self, diagrams: Mapping[str, Any], model: Mapping[str, Any], varying: list[str]):
        self.bodies = {body["name"]: body for body in diagrams["bodies"]}
        self.varying, self.inputs = varying, model["inputs"]
        self.ties = {}
        for tie in diagrams["constraints"]:
            left, right = map(formula, tie.split(" = "))
            for _ in range(3):
                self.ties[left] = right
                left, right = self.rate(left), self.rate(right)
        moving = [name for body in self.bodies.values() for name in body["moves"]]
        self.coordinates = [name for name in moving if Symbol(name) not in self.ties]
        self.arrows = tuple(
            Arrow(name, arrow["element"], formula(arrow["size"]), arrow["direction"])
            for name, body in self.bodies.items()
            for arrow in body["arrows"]
        )
        self.inertia = {
            coordinate: formula(text)
            for body in self.bodies.values()
            for coordinate, text in body["inertia"].items()
        }

    def signals(self, expression: Expr) -> list[Symbol]:
        return ordered({each for each in expression.free_symbols if stem(each) in self.varying})

    def rate(self, expression: Expr) -> Expr:
        """Of a linear formula."""
        signals = self.signals(expression)
        return sympy.Add(*(expression.diff(each) * Symbol(f"{each}'") for each in signals))

    def share(self, arrow: Arrow, positive: str) -> Expr:
        """How much of the arrow acts in a positive direction."""
        if arrow.direction in (positive, OPPOSITE[positive]):
            return sympy.S(1 if arrow.direction == positive else -1)
        if "slope" in positive and arrow.direction in ("up", "down"):
            way = 1 if positive.startswith(arrow.direction) else -1
            return way * sin(Symbol(self.bodies[arrow.body]["slope"]))
        return sympy.S.Zero


@dataclass(frozen=True, eq=False)
class Belief:
    """The system as one student sees it."""

    handout: Handout
    arrows: tuple[Arrow, ...]
    inertia: Mapping[str, Expr]
    slip: Slip | None = None

    @cached_property
    def balances(self) -> list[Expr]:
        """Each is zero. They still hold the forces of ropes and gears."""
        handout, found = self.handout, []
        for name, body in handout.bodies.items():
            own = [arrow for arrow in self.arrows if arrow.body == name]
            for coordinate, positive in body["moves"].items():
                net = sum(arrow.size * handout.share(arrow, positive) for arrow in own)
                found.append(sympy.S(self.inertia.get(coordinate, 0) - net).xreplace(handout.ties))
        return [each for each in found if sympy.expand(each) != 0]

    @cached_property
    def link_forces(self) -> list[Symbol]:
        known = (*self.handout.coordinates, *self.handout.inputs)
        signals = self.handout.signals(sympy.Tuple(*self.balances))
        return [each for each in signals if stem(each) not in known]

    @cached_property
    def solved(self) -> dict[Symbol, Expr]:
        """The highest derivative of each coordinate. Empty if the balances do not fix them."""
        signals = self.handout.signals(sympy.Tuple(*self.balances))
        tops = {stem(each): each for each in signals if stem(each) in self.handout.coordinates}
        unknowns = [*tops.values(), *self.link_forces]
        if len(tops) < len(self.handout.coordinates) or len(unknowns) != len(self.balances):
            return {}
        solutions = sympy.linsolve([sympy.expand(each) for each in self.balances], unknowns)
        found = dict(zip(unknowns, next(iter(solutions), ()), strict=False))
        if not found or any(value.has(*unknowns) for value in found.values()):
            return {}
        return {top: sympy.cancel(found[top]) for top in tops.values()}

    @cached_property
    def states(self) -> list[Symbol]:
        return [
            Symbol(stem(top) + "'" * n) for top in self.solved for n in range(top.name.count("'"))
        ]

    def rate(self, expression: Expr) -> Expr:
        return self.handout.rate(expression).xreplace(self.solved)


def faultless(handout: Handout) -> Belief:
    return Belief(handout, handout.arrows, handout.inertia)


def mistaken(handout: Handout) -> Iterator[Belief]:
    """Each belief that is one slip away."""
    true = faultless(handout)
    for slip, arrows in (*_of_elements(handout, true.link_forces), *_of_symbols(handout)):
        if arrows != handout.arrows:
            yield Belief(handout, arrows, handout.inertia, slip)
    for name, body in handout.bodies.items():
        for coordinate in body["inertia"] if len(body["moves"]) == 1 else ():
            for other in handout.bodies:
                if other != name and other[0] == name[0] and handout.bodies[other]["inertia"]:
                    wrong = handout.inertia[coordinate].xreplace({Symbol(name): Symbol(other)})
                    inertia = {**handout.inertia, coordinate: wrong}
                    yield Belief(handout, handout.arrows, inertia, Slip("wrong mass", body=name))


Slipped = Iterator[tuple[Slip, tuple[Arrow, ...]]]


def _changed(handout: Handout, element: str, body: str, change: Any) -> tuple[Arrow, ...]:
    chosen = [each.element == element and body in ("", each.body) for each in handout.arrows]
    arrows = [change(each) if it else each for each, it in zip(handout.arrows, chosen, strict=True)]
    return tuple(each for each in arrows if each and each.size != 0)


def _of_elements(handout: Handout, link_forces: list[Symbol]) -> Slipped:
    def reverse(arrow: Arrow) -> Arrow:
        return replace(arrow, direction=OPPOSITE[arrow.direction])

    def own_motion(arrow: Arrow) -> Arrow:
        own = handout.bodies[arrow.body]["moves"]
        signals = handout.signals(arrow.size)
        others = [each for each in signals if stem(each) not in own]
        return replace(
            arrow,
            size=arrow.size.xreplace(
                dict.fromkeys(others, 0) if len(others) < len(signals) else {}
            ),
        )

    def no_rate(arrow: Arrow) -> Arrow:
        lowered = {each: Symbol(stem(each)) for each in handout.signals(arrow.size)}
        return replace(arrow, size=arrow.size.xreplace(lowered))

    def on_the_slope(arrow: Arrow, part: Expr) -> Arrow:
        return replace(arrow, size=arrow.size * part, direction="down the slope")

    for element in dict.fromkeys(arrow.element for arrow in handout.arrows):
        own = [arrow for arrow in handout.arrows if arrow.element == element]
        ends = list(dict.fromkeys(arrow.body for arrow in own))
        if any(arrow.size.xreplace(handout.ties).has(*link_forces) for arrow in own):
            continue
        for body in ("", *ends) if ends[1:] else ("",):
            yield Slip("missing", element, body), _changed(handout, element, body, lambda _: None)
            yield Slip("reversed", element, body), _changed(handout, element, body, reverse)
            yield Slip("absolute", element, body), _changed(handout, element, body, own_motion)
        yield Slip("no rate", element), _changed(handout, element, "", no_rate)
        if own[0].size.has(GRAVITY) and (slope := handout.bodies[ends[0]]["slope"]):
            for kind, part in (("cosine", cos(Symbol(slope))), ("whole weight", 1)):
                change = lambda arrow, part=part: on_the_slope(arrow, part)  # noqa: E731
                yield Slip(kind, element), _changed(handout, element, "", change)


def _of_symbols(handout: Handout) -> Slipped:
    yield Slip("no gravity"), tuple(each for each in handout.arrows if not each.size.has(GRAVITY))
    used = sympy.Tuple(*(arrow.size for arrow in handout.arrows)).free_symbols
    rates = ordered({each for each in used if re.fullmatch(r"[kKbB]_\w+", each.name)})

    def turns(symbol: Symbol) -> bool:
        return all(
            "clockwise" in each.direction for each in handout.arrows if each.size.has(symbol)
        )

    for first, second in combinations(rates, 2):
        if first.name[0] == second.name[0] and turns(first) == turns(second):
            swap = {first: second, second: first}
            arrows = tuple(replace(each, size=each.size.xreplace(swap)) for each in handout.arrows)
            yield Slip("swapped", f"{first}:{second}"), arrows
