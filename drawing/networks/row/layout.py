"""Gives a plan its lengths: a box for each place, and a line for each path. The row is at y = 0."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import accumulate, pairwise

from dashpot.drawing.canvas.geometry import UP, Box
from dashpot.drawing.canvas.label_sizes import label_size
from dashpot.drawing.networks.row import marks
from dashpot.drawing.networks.row.paths import Path
from dashpot.drawing.networks.row.plan import ABOVE, BELOW, Plan
from dashpot.networks.graph import Branch, Network

FEED = 0.85  # the length of the arrow of a heater or an inflow
_LEG = 0.22  # the room on each side of a lane's leg
_BREAK = 0.2  # half the gap in a line that passes behind another


@dataclass(frozen=True)
class Style:
    """The sizes in which heat and tanks differ."""

    least: Callable[[str], Box]  # of a place, about x = 0
    margin: Callable[[str], float]  # the room that a place's label needs on each side of it
    beyond: Callable[[str], complex]  # the size of what an outlet ends in
    lead: float = 0  # the plain length with which an outlet starts


@dataclass(frozen=True)
class Route:
    path: Path
    points: tuple[complex, ...]
    stretch: tuple[complex, complex]  # where its symbols go


@dataclass
class Layout:
    boxes: dict[str, Box] = field(default_factory=dict)
    routes: list[Route] = field(default_factory=list)
    outlets: list[list[Route]] = field(default_factory=list)  # those in a run to the same node
    feeds: list[tuple[Branch, complex]] = field(default_factory=list)  # and where each enters

    def pieces(self, route: Route) -> Iterator[list[complex]]:
        """A route's line, with a gap wherever it passes behind a lane."""
        lanes = [other.points[1:3] for other in self.routes if len(other.points) == 4]
        piece = [route.points[0]]
        for start, end in pairwise(route.points):
            low, high = sorted((start.imag, end.imag))
            way = UP if end.imag > start.imag else -UP
            passed = (a.imag for a, b in lanes if a.real < start.real < b.real)
            for y in sorted((y for y in passed if low < y < high), reverse=way != UP):
                yield [*piece, complex(start.real, y) - way * _BREAK]
                piece = [complex(start.real, y) + way * _BREAK]
            piece.append(end)
        yield piece


@dataclass(frozen=True)
class _Port:
    """Where a path or a feed meets the top or the bottom of a place."""

    user: Path | Branch
    left: float = _LEG  # the room that it needs
    right: float = _LEG


def layout_of(network: Network, plan: Plan, style: Style) -> Layout:
    ports = {
        (place, side): _spaced(_ports(network, plan, style, place, side))
        for place in plan.row
        for side in (ABOVE, BELOW)
    }
    heights = [_abreast(paths) for paths in plan.straight]
    boxes, overhangs = [], []
    for index, place in enumerate(plan.row):
        own = [*ports[place, ABOVE], *ports[place, BELOW]]
        beside = [y for gap in heights[max(0, index - 1) : index + 1] for y in gap if y]
        corners = [*style.least(place).corners, *(complex(0, y + y / abs(y) * 0.4) for y in beside)]
        corners += [complex(x + x / abs(x) * 0.42) for _, x in own if abs(x) > 0.01]
        boxes.append(box := Box.around(corners))
        left = max((port.left - x + box.left for port, x in own), default=0)
        right = max((port.right + x - box.right for port, x in own), default=0)
        overhangs.append((max(0, left), max(0, right)))
    gaps = _gaps(network, plan, style, boxes, overhangs)
    steps = (boxes[at].right + gap - boxes[at + 1].left for at, gap in enumerate(gaps))
    centres = dict(zip(plan.row, accumulate(steps, initial=0.0), strict=True))
    layout = Layout({at: box.moved(centres[at]) for at, box in zip(plan.row, boxes, strict=True)})
    for paths, levels in zip(plan.straight, heights, strict=True):
        for path, y in zip(paths, levels, strict=True):
            first, last = path.ends
            start, end = complex(layout.boxes[first].right, y), complex(layout.boxes[last].left, y)
            stretch = start + style.margin(first), end - style.margin(last)
            layout.routes.append(Route(path, (start, end), stretch))
    for side in (ABOVE, BELOW):
        edge = {at: box.top if side == ABOVE else box.bottom for at, box in layout.boxes.items()}
        feet = [
            (port.user, complex(centres[place] + x, edge[place]))
            for place in plan.row
            for port, x in ports[place, side]
        ]
        _add_side(layout, network, plan, style, side, feet)
    return layout


def _ports(network: Network, plan: Plan, style: Style, place: str, side: int) -> list[_Port]:
    """A place's ports on one side, from left to right, in the order in which lanes nest."""
    lanes = [path for path, at in plan.lanes if at == side]
    ports = [_Port(path) for path in lanes if path.nodes[-1] == place]
    for feed in plan.feeds:
        if side == ABOVE and feed.ends[1] == place:
            half = label_size(marks.input_label(feed.symbol)).real / 2 + 0.15
            ports.append(_Port(feed, half, half))
    outlets = [path for path, at in plan.outlets if at == side and path.nodes[0] == place]
    for path in sorted(outlets, key=lambda path: path.nodes[-1]):
        half = style.beyond(path.nodes[-1]).real / 2 + 0.1
        ports.append(_Port(path, *(max(half, to) for to in marks.upright_reach(network, path))))
    return ports + [_Port(path) for path in reversed(lanes) if path.nodes[0] == place]


def _spaced(ports: list[_Port]) -> list[tuple[_Port, float]]:
    xs = list(accumulate((one.right + other.left for one, other in pairwise(ports)), initial=0.0))
    return [(port, x - xs[-1] / 2) for port, x in zip(ports, xs, strict=False)]


def _abreast(paths: list[Path]) -> list[float]:
    """The heights of paths that run side by side, the first on top."""
    depths = list(accumulate((marks.BENEATH + marks.overhead(p) for p in paths[1:]), initial=0.0))
    return [round(depths[-1] / 2 - depth, 6) for depth in depths[: len(paths)]]


def _gaps(
    network: Network,
    plan: Plan,
    style: Style,
    boxes: list[Box],
    overhangs: list[tuple[float, float]],
) -> list[float]:
    gaps = []
    for index, paths in enumerate(plan.straight):
        length = max((marks.level_length(network, path) for path in paths), default=0.9)
        length += sum(map(style.margin, plan.row[index : index + 2]))
        gaps.append(max(length, overhangs[index][1] + overhangs[index + 1][0]))
    for path, side in plan.lanes:
        left, right = _clear_span(plan, path, side)
        room = sum(gaps[left:right]) + sum(box.right - box.left for box in boxes[left + 1 : right])
        lacking = max(0, marks.level_length(network, path) - room)
        gaps[left:right] = [gap + lacking / (right - left) for gap in gaps[left:right]]
    return gaps


def _clear_span(plan: Plan, path: Path, side: int) -> tuple[int, int]:
    """The places between which a lane has its symbols: its ends, unless another crosses it."""
    left, right = plan.span(path)
    if any(at == side and plan.cross(path, other) for other, at in plan.lanes):
        left = (left + right) // 2
        return left, left + 1
    return left, right


def _add_side(
    layout: Layout,
    network: Network,
    plan: Plan,
    style: Style,
    side: int,
    feet: list[tuple[Path | Branch, complex]],
) -> None:
    """Adds the feeds, the outlets and then the lanes of one side, each clear of those before."""
    # What is there already, as spans of x with how far they reach from the row.
    skyline = [(b.left, b.right, max(side * b.top, side * b.bottom)) for b in layout.boxes.values()]
    near, far = (marks.overhead, lambda _: marks.BENEATH)[::-side]
    for route in layout.routes:
        start, end = route.stretch
        skyline.append((start.real, end.real, side * start.imag + far(route.path)))
    outlets = [path for path, at in plan.outlets if at == side]
    lengths: dict[str, float] = {}
    for user, foot in feet:
        if user in outlets and isinstance(user, Path):
            start = max(side * foot.imag, 0.5) + style.lead
            length = start + marks.UPRIGHT_PITCH * len(user.branches)
            lengths[user.nodes[-1]] = max(length, lengths.get(user.nodes[-1], 0))
    last = None
    for user, foot in feet:
        reach, node = side * foot.imag, None
        if isinstance(user, Branch):
            layout.feeds.append((user, foot))
            reach += FEED + 0.65
        elif user in outlets:
            node = user.nodes[-1]
            start = complex(foot.real, side * (max(reach, 0.5) + style.lead))
            end = complex(foot.real, side * lengths[node])
            layout.routes.append(Route(user, (foot, end), (start, end)))
            layout.outlets += [] if node == last else [[]]
            layout.outlets[-1].append(layout.routes[-1])
            reach = lengths[node] + style.beyond(node).imag
        skyline.append((foot.real, foot.real, reach))
        last = node
    for path in (path for path, at in plan.lanes if at == side):
        start, end = (foot for user, foot in feet if user == path)
        under = (y for low, high, y in skyline if low <= end.real and high >= start.real)
        y = side * (max(under) + near(path) + 0.05)
        skyline.append((start.real, end.real, side * y + far(path)))
        corners = complex(start.real, y), complex(end.real, y)
        first, second = (layout.boxes[plan.row[at]] for at in _clear_span(plan, path, side))
        stretch = complex(first.right, y), complex(second.left, y)
        layout.routes.append(Route(path, (start, *corners, end), stretch))
