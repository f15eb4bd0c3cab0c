"""Read a block diagram: its blanks (`G1 = 1/m`, `S1 = -`), or its signals (`v = int(a)`)."""

import re
from dataclasses import dataclass

from dashpot.notation.answers import Form, Reading, read_each
from dashpot.notation.engineering import table
from dashpot.notation.engineering.named import (
    after,
    before,
    formula_of,
    name_of,
    plain_formula,
    widened,
)
from dashpot.notation.names import Vocabulary, vocabulary_of
from dashpot.notation.pieces import lines, split
from dashpot.notation.printers.printing import to_text
from dashpot.notation.source import Passage
from dashpot.notation.tree import (
    ONE,
    Negative,
    Quotient,
    Sum,
    Symbol,
    Tree,
    substitute,
    symbols_in,
    walk,
)

# An integrator is read as this factor, so `int(a)`, `∫a dt` and `a/s` all come to one tree.
INTEGRAL = Symbol("int")
_DEFINES = re.compile("[=:]")
_NEXT = re.compile(table.BLANK_SEPARATOR)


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


def read_blocks(passage: Passage, form: Form) -> Reading:
    """The signals or blanks, and the faults of the lines that could not be read."""
    given = form.extra.get("signals", ())  # inputs that the statement names
    vocabulary = widened(form.vocabulary, given)
    pieces = [each for line in lines(passage, continued=False) for each in split(line, _NEXT)]
    named, faults = read_each(pieces, lambda piece: _named(piece, vocabulary))
    own = widened(vocabulary, [name.name for name, _ in named])
    operators: dict[str, Tree] = dict.fromkeys(table.INTEGRALS, INTEGRAL)
    operators |= {"s": Quotient(ONE, INTEGRAL), "dt": ONE}
    operators = {name: tree for name, tree in operators.items() if name not in own.names}
    wide = vocabulary_of((*own.symbols, *operators), own.varying)
    signals, more = read_each(
        [(name, formula) for name, formula in named if formula.text],
        lambda line: [TypedSignal(line[0], substitute(_formula(line[1], wide), operators))],
    )
    faults += more
    if not signals:
        raise faults[0] if faults else passage.refusal("empty")
    return Reading(signals, "; ".join(signal.text for signal in signals), faults)


def _named(piece: Passage, vocabulary: Vocabulary) -> list[tuple[Symbol, Passage]]:
    """Each name on a line, with its formula. `S2 = S3 = -` fills two blanks, and `G1 1/m` one."""
    line = before(after(after(piece, table.BULLET), table.BLOCKS_HEADING), table.COMMENT)
    if not line.text:
        return []
    *labels, formula = split(line, _DEFINES)
    if not labels and (blank := re.match(f"{table.BLANK} ", line.text)):
        labels, formula = [line.part(0, blank.end())], line.part(blank.end())
    if not labels:
        raise line.refusal("no signal")
    if not all(re.fullmatch(table.BLANK, label.text) for label in labels):
        labels = labels[:1]
    return [(_signal(label, vocabulary), formula) for label in labels]


def _signal(label: Passage, vocabulary: Vocabulary) -> Symbol:
    known = plain_formula(label.text, label.source.latex, vocabulary)
    name = name_of(label.text)
    if name in vocabulary.symbols:
        raise label.refusal("constant signal")
    # A known name is taken only as it is spelt: F_a may be a signal beside the input f_a.
    if isinstance(known, Symbol) and (known.order or not name):
        return known
    if not name:
        raise label.refusal("no signal")
    return Symbol(name)


def _formula(formula: Passage, vocabulary: Vocabulary) -> Tree:
    sign = table.SIGNS.get(formula.text.strip("'()").lower())
    if sign:
        return ONE if sign == "1" else Negative(ONE)
    tree = formula_of(formula, vocabulary)
    for node in walk(tree):
        for term in node.terms if isinstance(node, Sum) else ():
            names = [symbol.name for symbol in symbols_in(term)]
            if "dt" in names and not set(names) & set(table.INTEGRALS):
                raise formula.refusal("integrand")
    return tree
