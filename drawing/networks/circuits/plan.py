"""Decides which elements hang upright to ground, and where the signal starts and ends."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from dashpot.networks.elements import Law, Opamp
from dashpot.networks.graph import GROUND, Branch, Network, reached

Drop = tuple[Branch, ...]  # in series from a post down to ground; if empty, a plain wire

OUTPUTS = ("o", "out", "output")
_TALLEST = 3  # elements in one drop


@dataclass
class Plan:
    posts: list[str]  # the likeliest to be the last comes first
    first: str
    level: list[Branch]  # the elements that are in no drop
    opamps: list[Opamp]
    drops: dict[str, list[Drop]] = field(default_factory=dict)
    rungs: dict[Drop, Branch] = field(default_factory=dict)  # from its middle to the next drop's
    inlets: set[str] = field(default_factory=set)  # posts that belong left of what they feed

    def grounded_post(self) -> str:
        post = f"{GROUND} {len(self.posts)}"
        self.posts.append(post)
        self.drops[post] = [()]
        self.inlets.add(post)
        return post


def beyond(branch: Branch, node: str) -> str:
    return branch.ends[branch.ends[0] == node]


def is_source(branch: Branch) -> bool:
    return branch.obeys in (Law.POTENTIAL_SOURCE, Law.FLOW_SOURCE)


def pins(opamp: Opamp) -> tuple[str, str, str]:
    return opamp.minus, opamp.plus, opamp.out


def plan_of(network: Network) -> Plan:
    degrees = Counter(node for each in network.branches for node in each.ends)
    degrees.update(3 * [node for each in network.opamps for node in pins(each)])
    source = _main_source(network)
    chains = [_chain(each, network, degrees, source) for each in network.at(GROUND)]
    first = _first(network, source, chains)
    posts = _likeliest_last(network, first, degrees)
    plan = Plan(posts, first, list(network.branches), list(network.opamps))
    last, bridged = posts[0], _hang_bridges(plan, network, degrees)
    inverting = {each.minus for each in network.opamps if each.plus not in (GROUND, each.out)}
    inverting -= {each.out for each in network.opamps}
    for chain in chains:
        if chain[-1] in bridged:
            continue
        if nodes_along(chain)[0] in inverting and not any(map(is_source, chain)):
            # Upright, it would be in the way of the other input.
            post = plan.grounded_post()
            one, other = (post if end == GROUND else end for end in chain[-1].ends)
            plan.level[plan.level.index(chain[-1])] = replace(chain[-1], ends=(one, other))
        else:
            _hang(plan, chain[-_upright(chain, chains, source, first, last, network) :])
    for index, opamp in enumerate(plan.opamps):
        if opamp.out == GROUND:
            plan.opamps[index] = opamp = replace(opamp, out=plan.grounded_post())
        if opamp.plus == opamp.minus == GROUND:
            plan.opamps[index] = replace(opamp, minus=plan.grounded_post())
    for post, drops in plan.drops.items():
        drops.sort(key=lambda drop: _lateness(drop, source, post == first, plan))
        if network.opamps and any(is_source(each) for drop in drops for each in drop):
            plan.inlets.add(post)
    if first not in plan.posts:
        plan.first = plan.posts[-1]
    return plan


def nodes_along(chain: Sequence[Branch]) -> list[str]:
    """The nodes of a chain that ends at ground, from its top."""
    nodes = [GROUND]
    for branch in reversed(chain):
        nodes.append(beyond(branch, nodes[-1]))
    return nodes[::-1]


def _main_source(network: Network) -> Branch | None:
    """The first source, if possible one that is grounded and that feeds the first stage."""
    flow = [each.ends for each in network.branches if GROUND not in each.ends]
    outputs = {each.out for each in network.opamps}
    flow = [ends for ends in flow if not outputs.issuperset(ends)]

    def lateness(source: Branch) -> tuple[int, bool]:
        fed = reached(beyond(source, GROUND), (e for e in flow if outputs.isdisjoint(e)))
        before = {node for ends in flow if not fed.keys().isdisjoint(ends) for node in ends}
        own = {each.out for each in network.opamps if {each.plus, each.minus} & fed.keys()}
        return len(before & outputs - own), GROUND not in source.ends

    return min(filter(is_source, network.branches), key=lateness, default=None)


def _chain(foot: Branch, network: Network, degrees: Counter[str], source: Branch | None) -> Drop:
    """The elements in series above one that is grounded, as far as a junction or the source."""
    chain, node = [foot], beyond(foot, GROUND)
    while degrees[node] == 2 and chain[0] is not source:
        (above,) = (each for each in network.at(node) if each is not chain[0])
        if GROUND in above.ends:
            break
        chain.insert(0, above)
        node = beyond(above, node)
    return tuple(chain)


def _first(network: Network, source: Branch | None, chains: list[Drop]) -> str:
    if source is None:
        motors = _motor_nodes(network)
        grounded = {node for each in network.at(GROUND) for node in each.ends}
        return min(network.potentials, key=lambda node: (node in motors, node not in grounded))
    own = [chain for chain in chains if chain[0] is source and len(chain) <= _TALLEST]
    if own:
        chain = min(own, key=lambda each: (len(each), nodes_along(each)[0] != source.ends[0]))
        chains[:] = [_without(each, chain) for each in chains]
        return nodes_along(chain)[0]
    chains[:] = [_without(each, (source,)) for each in chains]
    return source.ends[source.obeys is Law.POTENTIAL_SOURCE]


def _motor_nodes(network: Network) -> set[str]:
    return {node for each in network.obeying(Law.TRANSDUCER) for node in each.ends}


def _without(chain: Drop, taken: Drop) -> Drop:
    return chain if chain is taken else tuple(e for e in chain if e not in taken) or chain


def _likeliest_last(network: Network, first: str, degrees: Counter[str]) -> list[str]:
    edges = [each.ends for each in network.branches]
    edges += [(pin, each.out) for each in network.opamps for pin in (each.plus, each.minus)]
    edges = [ends for ends in edges if GROUND not in ends]
    distance = {first: 0}
    for node, index in list(reached(first, edges).items())[1:]:
        distance[node] = 1 + distance[edges[index][edges[index][0] == node]]
    motors = _motor_nodes(network)
    stages = {each.out: index for index, each in enumerate(network.opamps)}

    def rank(node: str) -> tuple[int, ...]:
        named = node.lower() in OUTPUTS
        far = distance.get(node, 0)
        return node != first, node in motors, named, stages.get(node, -1), far, degrees[node] != 2

    return sorted(network.potentials, key=rank)[::-1]


def _upright(
    chain: Drop, chains: list[Drop], source: Branch | None, first: str, last: str, network: Network
) -> int:
    """How many of a chain's elements stand upright. The others continue the line of the signal."""
    top, *inner = nodes_along(chain)
    motors = [len(chain) - at for at, each in enumerate(chain) if each.obeys is Law.TRANSDUCER]
    if chain[0] is source:
        return len(chain)
    if motors:
        return min(motors[-1], _TALLEST)
    has_source = any(map(is_source, chain))
    has_twin = any(len(e) > 1 and e is not chain and nodes_along(e)[0] == top for e in chains)
    if has_source and (network.opamps or (top == last and not has_twin)):
        return 1
    ends = [first] if has_twin and top == first else [first, last]
    below = (len(inner) - 1 - inner.index(end) for end in ends if end in inner)
    return min(len(chain), _TALLEST, *below)


def _hang(plan: Plan, drop: Drop) -> None:
    top, *inner = nodes_along(drop)
    plan.drops.setdefault(top, []).append(drop)
    plan.level = [each for each in plan.level if each not in drop]
    plan.posts = [post for post in plan.posts if post not in inner]


def _hang_bridges(plan: Plan, network: Network, degrees: Counter[str]) -> set[Branch]:
    """Hangs each Wheatstone bridge as two drops and a rung. Returns the elements of the drops.

    A loaded bridged-T has the same graph, but its author does not list that rung after the arms.
    """
    hung: set[Branch] = set()
    for index, rung in enumerate(network.branches):
        if any(degrees[end] != 3 or end in (GROUND, plan.first) for end in rung.ends):
            continue
        legs = [
            tuple(sorted((e for e in network.at(end) if e != rung), key=lambda e: GROUND in e.ends))
            for end in rung.ends
        ]
        arms = [arm for leg in legs for arm in leg]
        if [GROUND in arm.ends for arm in arms] != [False, True] * 2 or hung.intersection(arms):
            continue
        places = sorted(map(network.branches.index, arms))
        if len({nodes_along(leg)[0] for leg in legs}) == 1 and not places[0] < index < places[-1]:
            legs.sort(key=lambda leg: network.branches.index(leg[0]))
            for leg in legs:
                _hang(plan, leg)
            plan.level.remove(rung)
            plan.rungs[legs[0]] = rung
            hung.update(arms)
    return hung


def _lateness(drop: Drop, source: Branch | None, is_first: bool, plan: Plan) -> int:
    """Sources stand at the outside, and a motor on the right."""
    middle = set(nodes_along(drop)[1:-1])
    if any(middle.intersection(rung.ends) for rung in plan.rungs.values()):
        return 3
    if source in drop:
        return 0
    if any(each.obeys is Law.TRANSDUCER for each in drop):
        return 5
    if any(map(is_source, drop)):
        return 1 if is_first and plan.level else 4
    return 2
