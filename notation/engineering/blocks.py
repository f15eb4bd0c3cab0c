"""Read a block diagram: its blanks (`G1 = 1/m`, `S1 = -`), or its signals (`v = int(a)`)."""

import re
from dataclasses import dataclass

from dashpot.notation.engineering import table
from dashpot.notation.engineering.named import after, fault, name_of, widened
from dashpot.notation.names import Vocabulary
from dashpot.notation.parser import expression
from dashpot.notation.pieces import lines, split
from dashpot.notation.printing import to_text
from dashpot.notation.reading import parse_expression
from dashpot.notation.source import Passage, UnreadableError
from dashpot.notation.tree import ONE, Quotient, Sum, Symbol, Tree, substitute, symbols_in, walk

# An integrator is read as this factor, so `int(a)`, `∫a dt` and `a/s` all come to one tree.
INTEGRAL = Symbol("int")
_DEFINES = re.compile("[=:]")


@dataclass(frozen=True)
class TypedSignal:
    name: Symbol
    formula: Tree

    @property
    def text(self) -> str:
        if re.fullmatch("S_[0-9]+", self.name.name) and to_text(self.formula) in ("1", "-1"):
            return f"{self.name} = {'+' if self.formula == ONE else '-'}"
        formula = re.sub(r"\bint\*([A-Za-z]\w*'*)(?![\w*^(])", r"int(\1)", to_text(self.formula))
        return f"{self.name} = {formula.replace('int*(', 'int(')}"


def read_blocks(
    passage: Passage, vocabulary: Vocabulary
) -> tuple[list[TypedSignal], list[UnreadableError]]:
    """The signals or blanks, and the faults of the lines that could not be read."""
    faults = []
    named = []
    for line in lines(passage, continued=False):
        try:
            named.append(_named(after(line, table.BULLET), vocabulary))
        except UnreadableError as error:
            faults.append(error)
    own = widened(vocabulary, [name.name for name, _ in named])
    operators: dict[str, Tree] = dict.fromkeys(table.INTEGRALS, INTEGRAL)
    operators |= {"s": Quotient(ONE, INTEGRAL), "dt": ONE}
    operators = {name: tree for name, tree in operators.items() if name not in own.names}
    wide = Vocabulary([*own.symbols, *operators], own.varying)
    signals = []
    for name, formula in named:
        try:
            if formula.text:
                signals.append(TypedSignal(name, substitute(_formula(formula, wide), operators)))
        except UnreadableError as error:
            faults.append(error)
    return signals, faults


def _named(line: Passage, vocabulary: Vocabulary) -> tuple[Symbol, Passage]:
    label, *members = split(line, _DEFINES)
    if not members:
        raise fault(line, "no name")
    try:
        known = expression(label, vocabulary)
    except UnreadableError:
        known = None
    name = name_of(label.text)
    if name in vocabulary.symbols:
        raise fault(label, "constant")
    # A known name is taken only as it is spelt: F_a may be a signal beside the input f_a.
    if isinstance(known, Symbol) and (known.order or not name):
        return known, members[-1]
    if not name:
        raise fault(line, "no name")
    return Symbol(name), members[-1]


def _formula(formula: Passage, vocabulary: Vocabulary) -> Tree:
    sign = table.SIGNS.get(formula.text.strip("'()").lower())
    if sign:
        return parse_expression(sign, vocabulary)
    tree = expression(formula, vocabulary)
    for node in walk(tree):
        for term in node.terms if isinstance(node, Sum) else ():
            names = [symbol.name for symbol in symbols_in(term)]
            if "dt" in names and not set(names) & set(table.INTEGRALS):
                raise fault(formula, "integrand")
    return tree
