"""Places and wires the block diagram that the caller gives as a list of nodes."""

from dataclasses import replace
from functools import lru_cache

from dashpot.documents.scene import Scene
from dashpot.documents.terminal import maths_text
from dashpot.drawing.blocks.grid import Grid
from dashpot.drawing.blocks.nodes import Blank, Gain, Integrator, Node, Source, Sum
from dashpot.drawing.blocks.rows import rows_of

__all__ = ["Blank", "Gain", "Integrator", "Node", "Source", "Sum", "block_diagram"]


@lru_cache(maxsize=64)
def block_diagram(nodes: tuple[Node, ...]) -> Scene:
    return Grid(rows_of(_one_source_each(nodes))).draw().scene(_describe(nodes))


def _one_source_each(nodes: tuple[Node, ...]) -> list[Node]:
    """Repeats an input at each place where it is used, to avoid long wires."""
    sources = {node.name: node for node in nodes if isinstance(node, Source)}
    copies: list[Node] = []

    def own(name: str) -> str:
        if name not in sources:
            return name
        copies.append(replace(sources[name], name=f"{name}, use {len(copies)}"))
        return copies[-1].name

    rewired: list[Node] = []
    for node in nodes:
        if isinstance(node, Sum):
            inputs = tuple((own(name), sign) for name, sign in node.inputs)
            rewired.append(replace(node, inputs=inputs))
        elif not isinstance(node, Source):
            rewired.append(replace(node, input=own(node.input)))
    return [*copies, *rewired]


def _describe(nodes: tuple[Node, ...]) -> str:
    """The alt text. It numbers the nodes, since their names might reveal a blank's answer."""
    numbers = {node.name: f"signal {number}" for number, node in enumerate(nodes, start=1)}
    sentences = ["Block diagram"]
    for node in nodes:
        match node:
            case Source(_, latex):
                made = f"the input {_spoken(latex)}"
            case Gain(_, source, latex):
                made = f"{numbers[source]} times {_spoken(latex)}"
            case Integrator(_, source):
                made = f"the integral of {numbers[source]}"
            case Sum(_, inputs):
                terms = (f"{numbers[name]} with sign {_spoken(sign)}" for name, sign in inputs)
                made = f"the sum of {', '.join(terms)}"
        marked = "" if isinstance(node, Source) or not node.signal else f", {_spoken(node.signal)},"
        sentences.append(f"{numbers[node.name].capitalize()}{marked} is {made}")
    return ". ".join(sentences) + "."


def _spoken(text: str | Blank) -> str:
    return f"blank {text.name}" if isinstance(text, Blank) else maths_text(text)
