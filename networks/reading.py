"""An author's elements into a network: ends into nodes, and a name for each store's level."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from sympy import Expr, Symbol, sqrt

from dashpot.dynamics.model import ARGUMENT
from dashpot.dynamics.reading import read_law
from dashpot.dynamics.symbols import canonical, checked_name
from dashpot.errors import InputError, suggest
from dashpot.networks.elements import (
    Element,
    Feed,
    HeatCapacity,
    Junction,
    Law,
    Motor,
    Opamp,
    Orifice,
    Surface,
    Tank,
    TwoEnded,
)
from dashpot.networks.graph import GROUND, Branch, Network

MOST_ELEMENTS = 30
MOST_STORES = 8
GROUND_NAMES = (GROUND, "gnd", "0")
DRAIN = "drain"
Place = HeatCapacity | Surface | Tank | Junction


def circuit_network(elements: Sequence[Element]) -> Network:
    _check_listing(elements)
    names, potentials = {canonical(each.name) for each in elements}, dict[str, str]()

    def node(written: str, place: str) -> str:
        if written.strip().lower() in GROUND_NAMES:
            return GROUND
        name = canonical(written.strip())
        if name in names:
            cause = f"{written} is an element, but the elements of a circuit meet at nodes"
            cure = f'Name the node, such as "a", and give that name as an end of {written} too.'
            raise InputError(place, cause, cure)
        if not re.fullmatch("[A-Za-z0-9]+(_[A-Za-z0-9]+)?", name) or len(name) > 12:
            cause = f"{written!r:.60} cannot be the name of a node"
            raise InputError(place, cause, 'Use up to 12 letters or digits, such as "a" or "out".')
        potentials.setdefault(name, f"v_{name}")
        return name

    branches, opamps = [], []
    for each in elements:
        place = f"system.{each.name}"
        if isinstance(each, Opamp):
            pins = {p: node(getattr(each, p), f"{place}.{p}") for p in ("plus", "minus", "out")}
            opamps.append(replace(each, name=canonical(each.name), **pins))
        else:
            assert isinstance(each, TwoEnded | Motor)
            first, second = (node(end, f"{place}.ends") for end in each.ends)
            branches.append(_with_level_named(_branch(each, first, second)))
    return Network(potentials, tuple(branches), tuple(opamps))


def _with_level_named(branch: Branch) -> Branch:
    if branch.obeys is Law.CAPACITY:
        return replace(branch, across=branch.across or f"v_{branch.name}")
    if branch.obeys is Law.INERTANCE:
        return replace(branch, through=branch.through or f"i_{branch.name}")
    return branch


def lumped_network(elements: Sequence[Element]) -> Network:
    """A network of heat or of liquid, whose nodes are themselves elements."""
    _check_listing(elements)
    places = {canonical(each.name): each for each in elements if isinstance(each, Place)}
    potentials = {name: _potential(each) for name, each in places.items()}
    nodes = {name: name for name in places}
    if any(isinstance(each, Tank | Junction) for each in elements):
        nodes = {DRAIN: GROUND} | nodes
    branches = []
    for each in elements:
        place, name = f"system.{each.name}", canonical(each.name)
        if isinstance(each, Feed):
            branches.append(_branch(each, GROUND, _find(each.on, nodes, f"{place}.on")))
        elif isinstance(each, TwoEnded):
            first, second = (_find(end, nodes, f"{place}.ends") for end in each.ends)
            branches.append(_branch(each, first, second))
        elif isinstance(each, HeatCapacity | Tank):
            branches.append(replace(_branch(each, name, GROUND), across=potentials[name]))
        elif isinstance(each, Surface | Junction) and each.driven:
            branches.append(Branch(name, each, (name, GROUND), potentials[name]))
    return Network(potentials, tuple(branches))


def _potential(place: Place) -> str:
    key = "level" if isinstance(place, Tank | Junction) else "temperature"
    written = getattr(place, key)
    if re.match(r"[-+]?[\d.]", written):
        letter = ("h" if key == "level" else "T") + ("_a" if isinstance(place, Surface) else "_1")
        cause = f"the {key} of {place.name} must be a name, since the answers are in symbols"
        cure = f'Write {key} = "{letter}", and give a part start = {{ {letter} = "{written}" }}.'
        if isinstance(place, Surface | Junction):
            cure = f'Write {key} = "{letter}" and driven = true here, and {letter} = "{written}" '
            cure += "under [given]."
        raise InputError(f"system.{place.name}.{key}", cause, cure)
    return checked_name(written, f"system.{place.name}.{key}")


def _find(written: str, nodes: Mapping[str, str], place: str) -> str:
    if (name := canonical(written.strip())) not in nodes:
        cure = f"{suggest(name, nodes)} " if nodes else ""
        cure += "Anything else that is joined needs a line of its own under [system]."
        raise InputError(place, f"there is nothing named {written!r} to join", cure)
    return nodes[name]


def _branch(element: Element, first: str, second: str) -> Branch:
    place = f"system.{element.name}"
    across, through, symbol = (
        checked_name(name, f"{place}.{key}") if (name := getattr(element, key, None)) else ""
        for key in ("across", "through", "symbol")
    )
    name = canonical(element.name)
    law: Expr | None = None
    if isinstance(element, Orifice):
        law = Symbol(symbol or name) * sqrt(ARGUMENT)
    elif written := getattr(element, "law", None):
        law = read_law(written, "across", f"{place}.law")
    return Branch(name, element, (first, second), symbol or name, across, through, law)


def _check_listing(elements: Sequence[Element]) -> None:
    stores = sum(getattr(each, "obeys", None) in (Law.CAPACITY, Law.INERTANCE) for each in elements)
    if len(elements) > MOST_ELEMENTS or stores > MOST_STORES:
        cause = f"{len(elements)} elements, of which {stores} store something, are too many"
        raise InputError("system", cause, f"The limits are {MOST_ELEMENTS} and {MOST_STORES}.")
    seen = {GROUND, DRAIN}
    for each in elements:
        if (name := checked_name(each.name, f"system.{each.name}")) in seen:
            cure = "Rename it. R1 is the same as R_1."
            raise InputError(f"system.{each.name}", f"the name {name} is taken", cure)
        seen.add(name)
