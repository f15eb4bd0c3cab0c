"""Names that an answer brings in: `T = k(x2 - x1)`, or v1 for the rate of x1."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import islice
from types import MappingProxyType

from dashpot.notation.engineering import table
from dashpot.notation.names import Vocabulary, canonical_name, vocabulary_of
from dashpot.notation.parser import expression
from dashpot.notation.pieces import split
from dashpot.notation.source import Passage, Source, UnreadableError
from dashpot.notation.tables.spellings import LIMITS
from dashpot.notation.tree import Derivative, Symbol, Tree, rebuild, symbols_in, walk

_NAME = re.compile(rf"({table.NAME})(?:\(t\))?")


def after(passage: Passage, pattern: str) -> Passage:
    """The passage without this beginning, if it has it."""
    match = re.match(pattern, passage.text, re.IGNORECASE)
    return passage.part(match.end()) if match else passage


def before(passage: Passage, pattern: str) -> Passage:
    """The passage without this ending, if it has it."""
    match = re.search(pattern, passage.text, re.IGNORECASE)
    return passage.part(0, match.start()) if match else passage


def formula_of(passage: Passage, vocabulary: Vocabulary) -> Tree:
    """As `parser.expression`, but cached: a class repeats the same few forces and gains."""
    source = passage.source
    known = None if source.mean else plain_formula(passage.text, source.latex, vocabulary)
    return known or expression(passage, vocabulary)


@lru_cache(maxsize=4096)
def plain_formula(text: str, latex: bool, vocabulary: Vocabulary) -> Tree | None:
    """The formula, or None if it has a fault or a doubt, which need their place in the answer."""
    source = Source(text, text, range(len(text)), {}, latex)
    try:
        tree = expression(Passage(source, 0, len(text)), vocabulary)
    except UnreadableError:
        return None
    return None if source.doubts else tree


def name_of(text: str) -> str:
    """The canonical name that the text is, or nothing."""
    match = _NAME.fullmatch(text)
    try:
        return canonical_name(match[1]) if match else ""
    except ValueError:
        return ""


def definition(line: Passage) -> tuple[str, Passage]:
    """The name that a line defines, if any, and its formula: the last member of a chain."""
    members = split(line, "=")
    indexed = re.fullmatch(table.INDEXED, members[0].text)
    label = f"{indexed[1]}_{indexed[2]}" if indexed else members[0].text
    name = name_of(label) if members[1:] else ""
    return (name, members[-1]) if name else ("", line)


def widened(vocabulary: Vocabulary, varying: Iterable[str]) -> Vocabulary:
    new = tuple(name for name in varying if name and name not in vocabulary.names)
    return vocabulary_of(vocabulary.symbols, vocabulary.varying + new) if new else vocabulary


@lru_cache(maxsize=512)
def usual_rates(vocabulary: Vocabulary) -> MappingProxyType[str, Tree]:
    """v_1 for x_1' and omega for theta', unless the problem has another use for the name."""
    rates: dict[str, Tree] = {}
    for rate, (letters, order) in table.RATE_NAMES.items():
        for letter in letters:
            for name in vocabulary.varying:
                stem, mark, subscript = name.partition("_")
                if stem == letter and rate + mark + subscript not in vocabulary.names:
                    rates.setdefault(rate + mark + subscript, Symbol(name, order))
    return MappingProxyType(rates)


def put_in(tree: Tree, meanings: Mapping[str, Tree], passage: Passage) -> Tree:
    """The tree with each of these names, and each rate of one, replaced by what it means."""

    def change(node: Tree) -> Tree:
        if not isinstance(node, Symbol):
            return rebuild(node, change)
        meaning = meanings.get(node.name, Symbol(node.name))
        if isinstance(meaning, Symbol):
            return Symbol(meaning.name, meaning.order + node.order)
        for _ in range(node.order):
            meaning = Derivative(meaning)
        return meaning

    if meanings.keys().isdisjoint(symbol.name for symbol in symbols_in(tree)):
        return tree
    changed = change(tree)
    if next(islice(walk(changed), LIMITS["characters"], None), None):
        raise passage.refusal("tangled")
    return changed
