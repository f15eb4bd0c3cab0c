"""The faults of a network that its graph shows, each in the words of its kind."""

from collections.abc import Iterable
from graphlib import CycleError, TopologicalSorter

from dashpot.errors import InputError, suggest
from dashpot.networks.elements import Law, Opamp, Orifice
from dashpot.networks.graph import GROUND, Branch, Network, reached


def check_circuit(network: Network) -> None:
    _check_shorts(network, "is shorted: both its ends are at")
    pins = [(each.name, node) for each in network.opamps for node in each.pins]
    ends = [(each.name, node) for each in network.branches for node in each.ends] + pins
    if GROUND not in (node for _, node in ends):
        cure = 'Name one node "ground", usually that at the second end of the source.'
        raise InputError("system", "no node is ground, so no voltage has a zero", cure)
    joined = {node: [name for name, at in ends if at == node] for node in network.potentials}
    for node in (dangling := [node for node in joined if len(joined[node]) == 1]):
        (name,), others = joined[node], [GROUND, *(each for each in joined if each != node)]
        cure = f"Did you mean {dangling[1]!r}?" if dangling[1:] else suggest(node, others)
        cause = f"node {node} is floating: only {name} is joined to it"
        raise InputError(f"system.{name}", cause, f"{cure} Or join it to another element.")
    outputs = [(each.out, GROUND) for each in network.opamps]
    paths = [each.ends for each in network.branches if each.obeys is not Law.FLOW_SOURCE]
    grounded = reached(GROUND, [*paths, *outputs])
    if loose := [node for node in network.potentials if node not in grounded]:
        raise _floating(network, loose, [name for name, node in ends if node in loose])
    _check_source_loops(network)
    for each in network.opamps:
        _check_feedback(each, network)


def _floating(network: Network, nodes: list[str], joined: list[str]) -> InputError:
    which = f"node {nodes[0]} is" if len(nodes) == 1 else f"nodes {_listed(nodes)} are"
    cause = f"{which} floating: no path from {_listed(joined)} leads to ground"
    if any(each.name in joined for each in network.obeying(Law.FLOW_SOURCE)):
        cause += ", except through a current source"
    cure = f'Join node {nodes[0]} to "ground" or to the rest of the circuit, as by a resistor.'
    return InputError(f"system.{joined[0]}", cause, cure)


def _check_shorts(network: Network, fault: str) -> None:
    for each in network.branches:
        if each.ends[0] == each.ends[1]:
            cause = f"{each.name} {fault} {each.ends[0]}"
            raise InputError(f"system.{each.name}", cause, "Change one end, or remove it.")


def _check_source_loops(network: Network) -> None:
    """A motor and an op-amp's output each fix a voltage too."""
    fixing = [(b.name, b.ends) for b in network.obeying(Law.POTENTIAL_SOURCE, Law.TRANSDUCER)]
    fixing += [(each.name, (each.out, GROUND)) for each in network.opamps]
    for index, (name, (start, node)) in enumerate(fixing):
        before = reached(start, (ends for _, ends in fixing[:index]))
        if node not in before:
            continue
        loop = [name]
        while node != start:
            other, ends = fixing[before[node]]
            loop, node = [other, *loop], ends[ends[0] == node]
        if len(loop) == 1:
            cause = f"the output of {name} is shorted to ground"
            raise InputError(f"system.{name}.out", cause, "Give it a node of its own.")
        cause = f"{_listed(loop)} form a loop of voltage sources, so nothing limits its current"
        if {*loop} - {each.name for each in network.obeying(Law.POTENTIAL_SOURCE)}:
            cause += " (a motor and the output of an op-amp are such sources)"
        raise InputError(
            f"system.{name}", cause, "Put a resistor in the loop, or remove one of them."
        )


def _check_feedback(opamp: Opamp, network: Network) -> None:
    sources = [each.ends for each in network.obeying(Law.POTENTIAL_SOURCE)]
    held = {*reached(GROUND, sources), *(each.out for each in network.opamps)}

    def moved_by(output: str) -> set[str]:
        stops = held - {output}
        edges = (b for b in network.branches if b.obeys is not Law.FLOW_SOURCE)
        return {*reached(output, (b.ends for b in edges if stops.isdisjoint(b.ends)))}

    direct = moved_by(opamp.out)
    later: set[str] = set()  # by way of other op-amps, which may invert
    for _ in network.opamps:
        others = (each for each in network.opamps if each is not opamp)
        for each in (each for each in others if {each.plus, each.minus} & (direct | later)):
            later |= moved_by(each.out)
    if opamp.plus == opamp.minus:
        cause, cure = f"both inputs of {opamp.name} are at {opamp.plus}", "Change one of them."
    elif opamp.minus in direct | later or opamp.plus in later:
        return
    elif opamp.plus in direct:
        cause = f"the feedback of {opamp.name} goes to `plus` alone, so its output would run away"
        cure = "Exchange `plus` and `minus`."
    else:
        cause = f"op-amp {opamp.name} has no feedback from its output to its `minus` input"
        cure = f'Add a resistor or a capacitor with ends = ["{opamp.minus}", "{opamp.out}"].'
        cure = "Exchange `plus` and `minus`, and add feedback." if opamp.minus in held else cure
    raise InputError(f"system.{opamp.name}", cause, cure)


def check_lumped(network: Network, store: str, joint: str) -> None:
    """Of heat or liquids. `store` and `joint` are the keys of a store and of a resistance."""
    _check_shorts(network, "is shorted: both its ends are")
    given = {each.name for each in network.obeying(Law.POTENTIAL_SOURCE)} | {GROUND}
    for each in network.obeying(Law.FLOW_SOURCE):
        if each.ends[1] in given:
            cause = f"{each.name} has no effect, since what it feeds is held at a given value"
            raise InputError(f"system.{each.name}.on", cause, f"Put it on a {store}.")
    _check_orifices([each for each in network.branches if isinstance(each.element, Orifice)])
    paths = [each.ends for each in network.branches if each.obeys is not Law.FLOW_SOURCE]
    anchored = reached(GROUND, paths)
    for node in network.potentials:
        joined = [each for each in network.at(node) if each.name != node]
        cure = f'Join it to something else: {{ {joint} = "...", ends = ["{node}", "..."] }}.'
        if not joined:
            raise InputError(f"system.{node}", f"{node} is joined to nothing", cure)
        if node not in anchored or len(network.at(node)) == 1:
            cause = f"{node} is floating: it stores nothing, and {_leads(joined)} nowhere"
            raise InputError(f"system.{node}", cause, f"{cure} Or give it a {store}.")


def _check_orifices(orifices: list[Branch]) -> None:
    """Liquid flows through an orifice from its first end, so that end must be the higher."""
    order = TopologicalSorter[str]()
    for each in orifices:
        order.add(*each.ends)
        if each.ends[0] == GROUND:
            cause = f"orifice {each.name} runs from the drain, but liquid flows from the first end"
            raise InputError(f"system.{each.name}.ends", cause, "Exchange its ends.")
    try:
        order.prepare()
    except CycleError as cycle:
        names = [each.name for each in orifices if {*each.ends} <= {*cycle.args[1]}]
        cause = f"liquid would have to flow in a circle, through the orifices {_listed(names)}"
        cure = "Give each the higher level as its first end."
        raise InputError(f"system.{names[-1]}.ends", cause, cure) from None


def _leads(joined: list[Branch]) -> str:
    return f"{_listed(each.name for each in joined)} lead{'s' * (len(joined) == 1)}"


def _listed(names: Iterable[str]) -> str:
    *most, last = dict.fromkeys(names)
    return f"{', '.join(most)} and {last}" if most else last
