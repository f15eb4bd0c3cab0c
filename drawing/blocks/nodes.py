"""The parts of a block diagram. Nodes refer to one another by name, and their texts are LaTeX."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Blank:
    """A numbered gap for a student to fill in."""

    name: str


@dataclass(frozen=True)
class Source:
    name: str
    latex: str


@dataclass(frozen=True)
class Sum:
    name: str
    inputs: tuple[tuple[str, str | Blank], ...]  # each with its sign, "+" or "-"
    signal: str = ""  # written on the wire that leaves it


@dataclass(frozen=True)
class Gain:
    name: str
    input: str
    latex: str | Blank
    signal: str = ""


@dataclass(frozen=True)
class Integrator:
    name: str
    input: str
    signal: str = ""


Node = Source | Sum | Gain | Integrator


def inputs_of(node: Node) -> list[str]:
    if isinstance(node, Sum):
        return [name for name, _ in node.inputs]
    return [] if isinstance(node, Source) else [node.input]


def shown(text: str | Blank) -> str:
    return rf"\mathrm{{{text.name}}}" if isinstance(text, Blank) else text
