"""What a problem is to the rest of dashpot: something that yields variants."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Protocol

from dashpot.documents.tree import Block, Inline
from dashpot.grader.key import Key
from dashpot.grader.kinds.table import kind_named
from dashpot.problems.sampling.chance import Chance

Blocks = tuple[Block, ...]


@dataclass(frozen=True)
class Given:
    """One row of a handout's table of data."""

    latex: str  # the symbol: "m_1"
    value: str  # LaTeX maths with the unit: r"2.5\,\mathrm{kg}"
    meaning: Inline = ""  # "mass of the upper block"


@dataclass(frozen=True)
class Entry:
    """How an answer is to be typed. Students see all of it, so it gives nothing away."""

    how: Inline = ""  # one short line above the answer box
    blank: str = ""  # what a blank sheet holds after the label: "x_1 = \nx_2 = "
    lines: int = 1
    bodies: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # forces: direction words
    names: tuple[str, ...] = ()  # named values, a diagram's blanks, or a model's matrices
    choices: tuple[str, ...] = ()
    angles: Mapping[str, float] = field(default_factory=dict)  # of direction words, as drawn
    figures: str = ""  # asks for the figures that a narrow tolerance needs
    in_boxes: Inline = ""  # stands for `how` where each of the `names` has a box of its own


def named_entry(
    names: Iterable[str], how: Inline = "One on each line.", lines: int = 0, in_boxes: Inline = ""
) -> Entry:
    """The entry for an answer that gives a value to each of these names."""
    names = tuple(names)
    blank = "\n".join(f"{name} = " for name in names)
    return Entry(how, blank, lines or len(names), names=names, in_boxes=in_boxes)


@dataclass(frozen=True)
class Part:
    name: str  # unique in its problem; a repeat in a later section is "eom.displacement"
    prompt: Blocks
    key: Key
    answer: Blocks  # the result alone, typeset: a marking key shows only this
    steps: Callable[[], Blocks]  # the worked solution, ending in the boxed result
    weight: float = 1  # its share of the problem's points
    hint: Inline = ""
    entry: Entry = Entry()
    room: float = 2.5  # centimetres of space to work in
    paper_prompt: Blocks = ()  # replaces the prompt when the part is drawn and marked on paper
    graph_paper: Blocks = ()  # empty axes, printed in the space to work in
    wording: int = 0  # the place in `prompt` of the paragraph that an author's own replaces
    # The working that it takes from earlier parts, less what the named ones show.
    borrowed: Callable[[Collection[str]], Blocks] | None = None
    # Each mistake that would have passed within a tolerance, which was therefore narrowed.
    narrowed: Mapping[str, float] = field(default_factory=dict, hash=False)
    # What its prompt needs of an earlier part's, such as a figure, unless a named part shows it.
    recalled: Callable[[Collection[str]], Blocks] | None = None
    # By part: the values that it identifies. If it is not set, they replace the last paragraph.
    stated: Mapping[str, Blocks] = field(default_factory=dict, hash=False)
    note: str = ""  # for its author, who sees it on validating
    drawn: Callable[[], Blocks] = tuple  # for markers: the diagram or plot that `answer` describes

    def recalling(self, opening: Blocks, parts: Collection[str]) -> "Part":
        """The part, whose prompt opens with these blocks if none of the named parts is set."""
        return replace(self, recalled=lambda names: () if {*parts} & {*names} else opening)

    def among(self, names: Collection[str]) -> "Part":
        """The part when only the named parts are set. Its steps regain what the others showed."""
        if self.recalled:
            opening = self.recalled(names)
            on_paper = self.paper_prompt and (*opening, *self.paper_prompt)
            whole = replace(self, prompt=(*opening, *self.prompt), paper_prompt=on_paper)
            return replace(whole, recalled=None).among(names)
        if missing := [x for name, at in self.stated.items() if name not in names for x in at]:
            end = -1 if self.stated.keys().isdisjoint(names) else None
            prompt, paper = (
                at and (*at[:end], *missing) for at in (self.prompt, self.paper_prompt)
            )
            return replace(self, prompt=prompt, paper_prompt=paper, stated={}).among(names)
        if (borrowed := self.borrowed) is None:
            return self
        return replace(self, steps=lambda: (*borrowed(names), *self.steps()), borrowed=None)


@dataclass(frozen=True)
class Section:
    parts: tuple[Part, ...]
    title: Inline = ""  # empty in a problem without sections
    intro: Blocks = ()
    givens: tuple[str, ...] = ()  # the symbols of the data that no other section needs


@dataclass(frozen=True)
class Commentary:
    """What a worked key says around the parts' steps."""

    find: Inline = ""
    approach: Blocks = ()
    check: Blocks = ()
    topic: Inline = ""
    relations: tuple[str, ...] = ()  # LaTeX maths
    why: Inline = ""
    pitfall: Blocks = ()
    source: Inline = ""  # the author's textbook reference


@dataclass(frozen=True)
class Variant:
    """One student's instance of a problem. Plots and worked steps are made only on demand."""

    id: str
    title: Inline
    statement: Blocks  # prose and schematic
    givens: tuple[Given, ...]
    parameters: Mapping[str, float]  # SI
    sections: tuple[Section, ...]
    commentary: Callable[[], Commentary]
    preamble: str = ""
    units: Mapping[str, str] = field(default_factory=dict)  # of the symbols

    @property
    def parts(self) -> tuple[Part, ...]:
        return tuple(part for section in self.sections for part in section.parts)

    def issued(self, key: Key) -> Key:
        """The key of a part as a run stores it: with the units of the symbols that it is in."""
        names = () if key.is_put_in_numbers else key.names.vocabulary.names
        if not kind_named(key.kind).has_symbols or set(names).isdisjoint(
            re.findall(r"\w+", key.text)
        ):
            return key
        return replace(key, units={name: self.units[name] for name in names if name in self.units})


class Problem(Protocol):
    """A problem with its options fixed. It derives once and is then asked for many variants."""

    @property
    def id(self) -> str: ...

    @property
    def title(self) -> str: ...

    @property
    def part_names(self) -> tuple[str, ...]: ...

    @property
    def files(self) -> tuple[str, ...]:
        """The paths of the author's files that it was read from, pictures included."""

    def draw(self, chance: Chance, overrides: Mapping[str, str]) -> Variant:
        """A fair random variant. Overrides are SI numbers or quantities, by parameter name."""

    def nominal(self, overrides: Mapping[str, str]) -> Variant:
        """The textbook instance."""
