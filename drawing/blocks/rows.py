"""Sorts a diagram's nodes into rows: integrators run to the right, and feedback to the left."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from dashpot.drawing.blocks.nodes import Gain, Integrator, Node, Source, Sum, inputs_of


@dataclass(eq=False)
class Row:
    nodes: list[Node]  # each feeds the next
    way: int = -1  # +1 if it runs to the right
    is_main: bool = False
    lead: list[Node] = field(default_factory=list)  # what enters its junction from behind
    y: int = 0

    @property
    def names(self) -> list[str]:
        return [node.name for node in (*self.lead, *self.nodes)]


def rows_of(nodes: Sequence[Node]) -> list[Row]:
    """The diagram's rows, from top to bottom."""
    users = {node.name: [each for each in nodes if node.name in inputs_of(each)] for node in nodes}
    rows = [Row(string) for string in _strings(nodes, users)]
    home = {node.name: row for row in rows for node in row.nodes}
    for row in rows:
        ends_diagram = not users[row.nodes[-1].name]
        row.is_main = ends_diagram or any(isinstance(node, Integrator) for node in row.nodes)
    for row in list(rows):
        fed = [user for name in row.names for user in users[name] if home[user.name] is not row]
        if len(fed) == 1 and not row.is_main and not isinstance(row.nodes[0], Sum):
            target = home[fed[0].name]
            in_line = isinstance(row.nodes[0], Source) or not target.is_main
            if in_line and isinstance(fed[0], Sum) and not target.lead:
                target.lead = row.nodes
                rows.remove(row)
                home.update(dict.fromkeys(row.names, target))
    for row in rows:
        fed_rows = [home[user.name] for user in users[row.nodes[-1].name]]
        is_input = isinstance(row.nodes[0], Source) and all(each.is_main for each in fed_rows)
        row.way = 1 if row.is_main or is_input else -1
    return _stacked(rows, home, users)


def _strings(nodes: Sequence[Node], users: Mapping[str, Sequence[Node]]) -> list[list[Node]]:
    def follower(node: Node) -> Node | None:
        single = [user for user in users[node.name] if not isinstance(user, Sum)]
        for user in single:
            onward = [user, *users[user.name]] if isinstance(user, Gain) else [user]
            if any(isinstance(each, Integrator) for each in onward):
                return user
        alone = len(users[node.name]) == 1 and not isinstance(node, Integrator)
        return single[0] if single and alone else None

    followers = {node.name: follower(node) for node in nodes}
    heads = [node for node in nodes if node not in followers.values()]
    strings, taken = [], set()
    for head in (*heads, *nodes):  # a loop with no junction in it has no head
        string, node = [], head if head.name not in taken else None
        while node and node.name not in taken:
            string.append(node)
            taken.add(node.name)
            node = followers[node.name]
        if string:
            strings.append(string)
    return strings


def _stacked(
    rows: Sequence[Row], home: Mapping[str, Row], users: Mapping[str, Sequence[Node]]
) -> list[Row]:
    """Orders the rows: feedback next to its own row, and coupling between the rows it joins."""
    mains = [row for row in rows if row.is_main]
    height = {row: float(index) for index, row in enumerate(mains)}

    def touched(row: Row, seen: tuple[Row, ...] = ()) -> list[Row]:
        linked = [home[name] for head in (*row.lead[:1], row.nodes[0]) for name in inputs_of(head)]
        linked += [home[user.name] for name in row.names for user in users[name]]
        linked = [each for each in linked if each is not row and each not in seen]
        direct = [each for each in linked if each.is_main]
        if len(seen) > 1 or (direct and not isinstance(row.nodes[0], Source)):
            return direct
        further = (
            main for each in linked if not each.is_main for main in touched(each, (*seen, row))
        )
        return [*direct, *further]

    def depth(row: Row) -> int:
        """Feedback from further along a row goes further out, so that loops nest."""
        taps = [home[name].names.index(name) for name in inputs_of(row.nodes[0])]
        return max(taps, default=9)

    own: dict[Row, list[Row]] = {main: [] for main in mains}
    for row in sorted((row for row in rows if not row.is_main), key=depth):
        levels = [height[main] for main in touched(row)] or [0]
        if min(levels) == max(levels) and mains:
            own[mains[int(levels[0])]].append(row)
        else:
            height[row] = (min(levels) + max(levels)) // 2 + 0.5
    for index, main in enumerate(mains):
        above, below = (list(height.values()).count(index + side) for side in (-0.5, 0.5))
        for count, row in enumerate(own[main], start=1):
            goes_up = (len(mains) > 1 and index == 0) or (
                0 < index < len(mains) - 1 and above < below
            )
            height[row] = index + (-1 if goes_up else 1) * count / 1000
            above, below = above + goes_up, below + (not goes_up)
    return sorted(rows, key=height.__getitem__)
