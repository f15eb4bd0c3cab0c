"""A block diagram as nodes with names, from which its picture and its key are both made."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import count

from sympy import Expr

from dashpot.drawing import blocks as drawn
from dashpot.dynamics.blocks import Branch, Chain, Diagram
from dashpot.dynamics.model import positive_first
from dashpot.problems.writing.bridge import tidy
from dashpot.problems.writing.equations import Writer
from dashpot.problems.writing.words import name_latex


@dataclass(frozen=True)
class Block:
    name: str  # of the signal that leaves it
    kind: str  # sum, gain or integrator
    inputs: tuple[str, ...]
    settings: tuple[str, ...] = ()  # the name of its gain, or of each sign; or a sign that is given
    shows: str = ""  # the coordinate or rate that leaves it


@dataclass
class Wiring:
    """A diagram's blocks. Gains are numbered G1, G2... and signs S1, S2..., in diagram order."""

    diagram: Diagram
    taken: Collection[str]  # the problem's own names
    blocks: list[Block] = field(default_factory=list)
    gains: dict[str, Expr] = field(default_factory=dict)
    signs: dict[str, str] = field(default_factory=dict)
    _signals: dict[str, str] = field(default_factory=dict)  # by rate, or by branch

    def __post_init__(self) -> None:
        for chain in self.diagram.chains:
            for order in range(1, chain.order):
                self._signals[chain.coordinate + "'" * order] = self._fresh("v")
        for branch in self.diagram.branches:
            self._signals[branch.name] = self._fresh("p")
        for chain in self.diagram.chains:
            self._chain(chain)
        for branch in self.diagram.branches:
            self._branch(branch)

    def formulas(self, write: Writer, blank: bool) -> dict[str, str]:
        """Each signal in the syntax of keys, with the gains and signs by name or filled in."""
        found = {}
        for block in self.blocks:
            if block.kind == "integrator":
                found[block.name] = f"int({block.inputs[0]})"
            elif block.kind == "gain":
                (gain,) = block.settings
                size = gain if blank else write.factor(self.gains[gain])
                found[block.name] = f"{size}*{block.inputs[0]}"
            else:
                terms = (
                    f"+ {sign}*{source}" if blank and sign in self.signs
                    else f"{self.signs.get(sign, sign)} {source}"
                    for source, sign in zip(block.inputs, block.settings, strict=True)
                )  # fmt: skip
                found[block.name] = " ".join(terms).removeprefix("+ ")
        return found

    def nodes(self, write: Writer, blank: bool) -> tuple[drawn.Node, ...]:
        nodes: list[drawn.Node] = [
            drawn.Source(name, name_latex(name)) for name in self.diagram.inputs
        ]
        filled = {name: drawn.Blank(name) if blank else sign for name, sign in self.signs.items()}
        for block in self.blocks:
            signal = name_latex(block.shows) if block.shows else ""
            if block.kind == "integrator":
                nodes.append(drawn.Integrator(block.name, block.inputs[0], signal))
            elif block.kind == "gain":
                (gain,) = block.settings
                size = drawn.Blank(gain) if blank else write.latex(self.gains[gain])
                nodes.append(drawn.Gain(block.name, block.inputs[0], size, signal))
            else:
                signs = (filled.get(sign, sign) for sign in block.settings)
                inputs = tuple(zip(block.inputs, signs, strict=True))
                nodes.append(drawn.Sum(block.name, inputs, signal))
        return tuple(nodes)

    def _fresh(self, letter: str) -> str:
        used = {*self.taken, *self.diagram.inputs, *self._signals.values()}
        used |= {block.name for block in self.blocks}
        return next(name for name in (f"{letter}_{n}" for n in count(1)) if name not in used)

    def _numbered(self, letters: str, known: Mapping[str, object]) -> str:
        stems = {name.partition("_")[0] for name in self.taken}
        return f"{next(letter for letter in letters if letter not in stems)}{len(known) + 1}"

    def _gain(self, name: str, source: str, gain: Expr, shows: str = "") -> str:
        blank = self._numbered("GHAZ", self.gains)
        self.gains[blank] = gain if gain.is_Atom else tidy(gain)
        self.blocks.append(Block(name, "gain", (source,), (blank,), shows))
        return name

    def _chain(self, chain: Chain) -> None:
        name = chain.coordinate
        highest = name + "'" * chain.order
        signs = []
        for sign, _ in chain.feeds:
            signs.append(self._numbered("SPYW", self.signs))
            self.signs[signs[-1]] = "+" if sign > 0 else "-"
        sources = tuple(self._signals.get(source, source) for _, source in chain.feeds)
        last = self._fresh("e") if chain.order else name
        self.blocks.append(Block(last, "sum", sources, tuple(signs), highest * (chain.gain == 1)))
        if chain.gain != 1:
            last = self._gain(self._fresh("a"), last, chain.gain, highest)
        for order in reversed(range(chain.order)):
            shows = name + "'" * order
            signal = self._signals.get(shows, shows)
            self.blocks.append(Block(signal, "integrator", (last,), (), shows))
            last = signal

    def _branch(self, branch: Branch) -> None:
        members = list(self._scaled(branch))
        source = members[0][0]
        if len(members) > 1:
            inputs, signs = zip(*members, strict=True)
            same = (each for each in self.blocks if (each.inputs, each.settings) == (inputs, signs))
            junction = next(same, None) or Block(self._fresh("d"), "sum", inputs, signs)
            self.blocks += [] if junction in self.blocks else [junction]
            source = junction.name
        lone = branch.sources[0][0] if len(members) == 1 else 1
        self._gain(self._signals[branch.name], source, branch.gain * lone)

    def _scaled(self, branch: Branch) -> Iterator[tuple[str, str]]:
        """Each signal that enters a branch, through a gain of its own if it needs one."""
        for member in branch.sources:
            sign, ((factor, variable),) = positive_first((member,))
            source = self._signals.get(variable.name, variable.name)
            if factor != 1 and len(branch.sources) > 1:
                scaled = f"{factor} times {source}"
                if scaled not in self._signals:
                    self._signals[scaled] = self._gain(self._fresh("w"), source, factor)
                source = self._signals[scaled]
            yield source, "+" if sign > 0 else "-"
