"""Places the pieces, then adjusts lengths and sizes by greedy search until nothing collides."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations

from dashpot.drawing.canvas.geometry import UP, Box, cross, dot, edges, heading, unit
from dashpot.drawing.mechanics.connectors import CONNECTORS
from dashpot.drawing.mechanics.lumped.chain import chain_piece
from dashpot.drawing.mechanics.lumped.faces import face_piece
from dashpot.drawing.mechanics.lumped.pieces import (
    Knobs,
    Piece,
    Solid,
    Terminal,
    Tie,
    ends_on,
)
from dashpot.drawing.mechanics.lumped.plan import Plan
from dashpot.drawing.mechanics.lumped.routes import Route, closing_route, free_route

_SHAFT_ANGLES = (0, 180, 90, -90, 35, 215, 145, -35)
_MOST_TRIALS = 600
# What one step of each knob costs, beside a collision's 0.3 plus its depth.
_PRICES = {"shift": 0.002, "turn": 0.01, "mirror": 0.02, "length": 0.03, "lead": 0.03}
_PRICES |= {"swap": 0.01, "spread": 0.04, "size": 0.05, "flip": 0.25}


@dataclass
class Assembly:
    pieces: dict[str, Piece]
    ties: list[Tie]
    places: dict[str, complex] = field(default_factory=dict)
    routes: list[Route] = field(default_factory=list)
    cost: float = 0
    culprits: list[str] = field(default_factory=list)  # pieces and ties that are in trouble


def assemble(plan: Plan) -> Assembly:
    made: dict[object, Piece] = {}
    knobs: dict[tuple[str, str], float] = {}
    best, trials = _attempt(plan, knobs, made), 0
    while best.culprits and trials < _MOST_TRIALS:
        options = [{**knobs, **move} for move in _moves(plan, best, knobs)]
        trials += len(options)
        attempts = [(_attempt(plan, option, made), option) for option in options]
        attempt, option = min(attempts, key=lambda pair: pair[0].cost, default=(best, knobs))
        if attempt.cost >= best.cost - 0.01:
            break
        best, knobs = attempt, option
    return best


def _moves(plan: Plan, best: Assembly, knobs: Knobs) -> Iterator[Knobs]:
    def near(tie: Tie) -> bool:
        names = (tie.name, *(plan.home(port.body) for port in tie.ports))
        return any(name in best.culprits for name in names)

    def steps(knob: str, name: str, *sizes: int) -> list[Knobs]:
        return [{(knob, name): knobs.get((knob, name), 0) + size} for size in sizes]

    def toggle(knob: str, name: str) -> Knobs:
        return {(knob, name): 1 - knobs.get((knob, name), 0)}

    ties = [tie for tie in best.ties if near(tie)]
    is_knotted = any(route.fault > 1 for route in best.routes)
    for route in best.routes:
        if route.tie in ties and abs(route.offset) > 0.01:
            yield from _realignments(plan, route, knobs)
    for tie in ties:
        if tie.kind != "contact":
            yield from steps("length", tie.name, 1, 2, 3, 5)
        has_link = any(CONNECTORS[span.kind].is_link for span in tie.spans)
        if tie.kind == "line" and is_knotted and not has_link:
            yield toggle("flip", tie.name)
        if tie.kind == "bent":
            yield from steps("lead", tie.name, 1, 2, 4)
            yield from steps("size", tie.name, 1)
        if tie.kind == "shaft" and all(port.body in plan.faces for port in tie.ports):
            yield from ({("turn", tie.name): turn} for turn in range(len(_SHAFT_ANGLES)))
        if tie.kind == "mount":
            yield from ({("turn", tie.name): turn} for turn in range(4))
    touched = dict.fromkeys(port.body for tie in ties for port in tie.ports)
    for name in touched:
        if name in plan.system.bodies and plan.system.bodies[name].turns:
            yield from steps("size", name, 1, 2)
        if len(ends_on(name, ties)) > 1:
            yield toggle("swap", name)
            yield from steps("spread", name, 1, 3)
    for chain in plan.chains:
        if chain.line is None and set(chain.members).intersection(touched):
            yield toggle("mirror", chain.members[0])


def _realignments(plan: Plan, route: Route, knobs: Knobs) -> Iterator[Knobs]:
    """Adjustments that slide a block's terminals until a loop-closing tie runs straight."""
    tie = route.tie
    for end, port in enumerate(tie.ports):
        for chain in plan.chains:
            if port.body not in chain.members:
                continue
            slide = route.offset * dot(tie.ways[0] * UP, chain.axis * UP) * (-1 if end else 1)
            own = ("shift", f"{tie.name} {end}")
            others = [
                ("shift", f"{other.name} {index}")
                for other, index in ends_on(port.body, plan.ties)
                if other.name != tie.name and other.ways[index] == tie.ways[end]
            ]
            halves = {key: knobs.get(key, 0) - slide / 2 for key in others}
            yield {own: knobs.get(own, 0) + slide / 2, **halves}
            yield {own: knobs.get(own, 0) + slide}
            for key in others:
                yield {key: knobs.get(key, 0) - slide}


def _turned(plan: Plan, tie: Tie, knobs: Knobs) -> Tie:
    """The tie in the direction that the knobs give it, which does not change its forces."""
    turn = int(knobs.get(("turn", tie.name), 0))
    if tie.kind == "mount":
        way = tie.ways[0] * UP**turn
    elif tie.kind == "shaft":
        mirrored = any(knobs.get(("mirror", plan.home(port.body))) for port in tie.ports)
        way = -1 if mirrored else heading(_SHAFT_ANGLES[turn])
    elif knobs.get(("flip", tie.name)):
        way = -tie.ways[0]
    else:
        return tie
    return replace(tie, ways=(way, -way))


def _attempt(plan: Plan, knobs: Knobs, made: dict[object, Piece]) -> Assembly:
    ties = [_turned(plan, tie, knobs) for tie in plan.ties]
    pieces = {}
    chains = {chain.members[0]: chain for chain in plan.chains}
    for name in dict.fromkeys(map(plan.home, plan.system.bodies)):
        members = chains[name].members if name in chains else (name,)
        own = [tie for tie in ties if any(port.body in members for port in tie.ports)]
        ends = [f"{tie.name} {end}" for tie in own for end in (0, 1)]
        mine = sorted(item for item in knobs.items() if item[0][1] in (*members, *ends))
        key = (name, *mine, *(tie.ways for tie in own))
        if key not in made and name in chains:
            made[key] = chain_piece(plan, chains[name], own, knobs)
        elif key not in made:
            made[key] = face_piece(plan, name, own, knobs)
        pieces[name] = made[key]
    assembly = Assembly(pieces, ties)
    _place(plan, assembly, knobs)
    _judge(plan, assembly)
    assembly.cost += sum(_PRICES[kind] * abs(value) for (kind, _), value in knobs.items())
    assembly.cost = round(assembly.cost, 4)
    return assembly


def _place(plan: Plan, assembly: Assembly, knobs: Knobs) -> None:
    """Places the pieces outward from the first, by contacts first since those cannot stretch."""
    pieces, places = assembly.pieces, assembly.places
    waiting = sorted(assembly.ties, key=lambda tie: tie.kind != "contact")

    def terminal(tie: Tie, end: int) -> Terminal:
        if end and tie.grounded:
            return Terminal(0, wide=True)
        home = plan.home(tie.ports[end].body)
        own = pieces[home].terminals[tie.name, end]
        return replace(own, point=own.point + places.get(home, 0))

    def is_reached(tie: Tie) -> bool:
        return any(plan.home(port.body) in places for port in tie.ports)

    for root in pieces:
        if root in places:
            continue
        earlier = _extent(assembly, list(places))
        placed, routed = len(places), len(assembly.routes)
        places[root] = 0
        while tie := next(filter(is_reached, waiting), None):
            waiting.remove(tie)
            homes = [plan.home(port.body) for port in tie.ports]
            ends = (terminal(tie, 0), terminal(tie, 1))
            if all(home in places for home in homes):
                assembly.routes.append(closing_route(tie, ends, knobs))
                continue
            route = free_route(tie, ends, knobs)
            if homes[0] not in places:
                places[homes[0]] = ends[1].point - route.points[-1]
                route = route.moved(places[homes[0]])
            elif not tie.grounded:
                places[homes[1]] = route.points[-1] - ends[1].point
            assembly.routes.append(route)
        new = list(places)[placed:]
        if earlier and (own := _extent(assembly, new)):
            shift = earlier.right + 1.5 - own.left
            places.update({name: places[name] + shift for name in new})
            assembly.routes[routed:] = [route.moved(shift) for route in assembly.routes[routed:]]


def _extent(assembly: Assembly, names: Sequence[str]) -> Box | None:
    corners = [
        corner + assembly.places[name]
        for name in names
        for solid in assembly.pieces[name].solids
        for corner in solid.corners
    ]
    return Box.around(corners) if corners else None


def solids_of(assembly: Assembly) -> list[tuple[str, Solid]]:
    """Every solid at its final position, with the name of its piece or tie."""
    placed = [
        (name, solid.moved(assembly.places[name]))
        for name, piece in assembly.pieces.items()
        for solid in piece.solids
    ]
    return placed + [
        (route.tie.name, solid) for route in assembly.routes for solid in route.solids()
    ]


def _judge(plan: Plan, assembly: Assembly) -> None:
    for route in assembly.routes:
        if route.fault > 0.01:
            assembly.cost += 0.3 + route.fault
            assembly.culprits.append(route.tie.name)
    if len(assembly.pieces) + len(assembly.routes) == 1:
        return
    allowed = {frozenset(("floor",))}
    for tie in assembly.ties:
        first, second = (port.body for port in tie.ports)
        allowed |= {frozenset((tie.name, name)) for name in (first, second)}
        if tie.kind == "contact":
            allowed |= {frozenset((first, second)), frozenset((first, "")), frozenset((second, ""))}
    homes = {tie.name: [plan.home(port.body) for port in tie.ports] for tie in assembly.ties}
    boxed = [(name, solid, solid.box) for name, solid in solids_of(assembly)]
    for (name, solid, box), (other_name, other, other_box) in combinations(boxed, 2):
        if name == other_name or not box.meets(other_box):
            continue
        if frozenset((solid.owner, other.owner)) in allowed:
            continue
        if solid.owner == "floor" and name in homes.get(other_name, ()):
            continue  # a tie runs close over the floor of its own piece
        if (depth := penetration(solid, other)) > 0.06:
            assembly.cost += 0.3 + depth
            assembly.culprits += [name, other_name]


def penetration(first: Solid, second: Solid) -> float:
    """How far one convex solid must move to clear another; 0 or less if it is clear."""
    least = float("inf")
    for solid in (first, second):
        for start, end in edges(solid.corners, closed=True):
            if abs(end - start) < 1e-9:
                continue
            edge = unit(end - start)
            one, other = (
                [cross(edge, corner) for corner in each.corners] for each in (first, second)
            )
            least = min(least, max(one) - min(other), max(other) - min(one))
            if least <= 0:
                return 0
    return least
