"""A block diagram as nodes with names, from which its picture and its key are both made."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import count

from sympy import Expr

from dashpot.drawing.blocks import Blank, Gain, Integrator, Node, Source, Sum
from dashpot.dynamics.blocks import Branch, Chain, Diagram
from dashpot.dynamics.model import positive_first
from dashpot.problems.writing.bridge import tidy
from dashpot.problems.writing.equations import Writer
from dashpot.problems.writing.words import name_latex

Block = Sum | Gain | Integrator  # each is named after the signal that leaves it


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
        for block in self.blocks if blank else self._filled(write.factor):
            match block:
                case Integrator(name, source):
                    found[name] = f"int({source})"
                case Gain(name, source, gain):
                    found[name] = f"{gain.name if isinstance(gain, Blank) else gain}*{source}"
                case Sum(name, inputs):
                    terms = (
                        f"+ {sign.name}*{source}" if isinstance(sign, Blank) else f"{sign} {source}"
                        for source, sign in inputs
                    )
                    found[name] = " ".join(terms).removeprefix("+ ")
        return found

    def nodes(self, write: Writer, blank: bool) -> tuple[Node, ...]:
        return (*self._sources(), *self.blocks) if blank else self.filled(write.latex)

    def filled(self, written: Callable[[Expr], str]) -> tuple[Node, ...]:
        return (*self._sources(), *self._filled(written))

    def _sources(self) -> Iterator[Source]:
        return (Source(name, _label(name)) for name in self.diagram.inputs)

    def _filled(self, written: Callable[[Expr], str]) -> Iterator[Block]:
        """The blocks with their gains and signs in place of the blanks."""
        signs: dict[str | Blank, str] = {Blank(name): sign for name, sign in self.signs.items()}
        for block in self.blocks:
            match block:
                case Gain(latex=Blank(name)):
                    yield replace(block, latex=written(self.gains[name]))
                case Sum(inputs=inputs):
                    yield replace(block, inputs=tuple((n, signs.get(s, s)) for n, s in inputs))
                case _:
                    yield block

    def _fresh(self, letter: str) -> str:
        used = {*self.taken, *self.diagram.inputs, *self._signals.values()}
        used |= {block.name for block in self.blocks}
        return next(name for name in (f"{letter}_{n}" for n in count(1)) if name not in used)

    def _numbered(self, letters: str, known: Mapping[str, object]) -> str:
        stems = {name.partition("_")[0] for name in self.taken}
        return f"{next(letter for letter in letters if letter not in stems)}{len(known) + 1}"

    def _gain(self, name: str, source: str, gain: Expr, signal: str = "") -> str:
        blank = self._numbered("GHAZ", self.gains)
        self.gains[blank] = gain if gain.is_Atom else tidy(gain)
        self.blocks.append(Gain(name, source, Blank(blank), signal))
        return name

    def _chain(self, chain: Chain) -> None:
        name, inputs = chain.coordinate, []
        highest = _label(name + "'" * chain.order)
        for sign, source in chain.feeds:
            blank = self._numbered("SPYW", self.signs)
            self.signs[blank] = "+" if sign > 0 else "-"
            inputs.append((self._signals.get(source, source), Blank(blank)))
        last = self._fresh("e") if chain.order else name
        self.blocks.append(Sum(last, tuple(inputs), highest * (chain.gain == 1)))
        if chain.gain != 1:
            last = self._gain(self._fresh("a"), last, chain.gain, highest)
        for order in reversed(range(chain.order)):
            shows = name + "'" * order
            signal = self._signals.get(shows, shows)
            self.blocks.append(Integrator(signal, last, _label(shows)))
            last = signal

    def _branch(self, branch: Branch) -> None:
        members = tuple(self._scaled(branch))
        source = members[0][0]
        if len(members) > 1:
            same = (b for b in self.blocks if isinstance(b, Sum) and b.inputs == members)
            junction = next(same, None) or Sum(self._fresh("d"), members)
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


def _label(name: str) -> str:
    """A signal's name on one line: `di/dt` as a fraction is too tall to stand by a wire."""
    return re.sub(r"^\\frac\{(.*)\}\{(dt.*)\}$", r"\1/\2", name_latex(name))
