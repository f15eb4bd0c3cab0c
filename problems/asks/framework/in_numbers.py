"""Turns a part in symbols into the same part in one student's numbers.

Only the key's text is rewritten. Its mistakes, its model and its follow-through stay in symbols,
and the grader puts in the values that the key carries.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

from dashpot.documents.tree import Block, Equations, Paragraph
from dashpot.grader.key import Key, Mistake
from dashpot.grader.kinds.table import kind_named
from dashpot.notation.engineering.named import widened
from dashpot.notation.printers.printing import to_text
from dashpot.notation.reading import parse_expression, parse_matrix
from dashpot.notation.tree import Matrix, Quotient, Tree, children, subtract
from dashpot.notation.values.evaluation import evaluate
from dashpot.notation.values.substitution import (
    latex_in_numbers,
    standard_form,
    substituted,
    terms_of,
)
from dashpot.problems.variant import Blocks
from dashpot.problems.writing.equations import matrix_latex
from dashpot.problems.writing.numbers import typed
from dashpot.problems.writing.words import name_latex

Constants = Mapping[str, float]
NEAR = 0.02  # twice the tolerance: a mistake this close to the key could pass for it
_LABEL = re.compile(r"(?:^|; )(\w+) = ")
_NAME = re.compile(r"[A-Za-z]\w*")


class Line(NamedTuple):
    """One line of a key: an equation, or a formula with or without a name."""

    name: str
    sides: tuple[Tree, ...]
    is_list: bool = False  # its one side is a row, which is typed with single brackets

    @property
    def text(self) -> str:
        texts = [to_text(side)[1:-1] if self.is_list else to_text(side) for side in self.sides]
        return " = ".join(filter(None, [self.name, *texts]))

    @property
    def latex(self) -> str:
        sides = [_list_latex(side) if self.is_list else _latex(side) for side in self.sides]
        return " &= ".join([name_latex(self.name), *sides] if self.name else sides)


class KeyInNumbers:
    """A key in symbols, read once, from which each student's key is made."""

    def __init__(self, key: Key, constants: Iterable[str], inputs: Collection[str]) -> None:
        self.constants, self.inputs = frozenset(constants), inputs
        # A linearised model has constants of its own, which the problem does not name.
        more = sorted(self.constants - {*key.symbols, *key.varying})
        self.symbolic = replace(key, symbols=(*key.symbols, *more))
        self.kind = kind_named(key.kind)
        signals = _LABEL.findall(key.text) if key.kind == "blocks" else []
        self._vocabulary = widened(self.symbolic.names.vocabulary, signals)
        self._lines: dict[str, Line] = {}

    def has_constants(self, text: str) -> bool:
        formulas = text if self.kind.is_equations else _LABEL.sub(" ", text)
        return not self.constants.isdisjoint(_NAME.findall(formulas))

    def lines(self, values: Constants) -> list[Line]:
        return [self._filled(line, values) for line in self.symbolic.text.split("; ")]

    def key(self, values: Constants) -> Key:
        key = self.symbolic
        text = "; ".join(
            self._filled(line, values).text if self.has_constants(line) else line
            for line in key.text.split("; ")
        )
        details = {**key.details, "numbers": dict(values), "numeric": True, "symbolic": key.text}
        return replace(key, text=text, details=details, mistakes=tuple(self._distinct(values)))

    def quantity(self, values: Constants, unit: str) -> tuple[Key, float]:
        """The key as one number with its unit, and that number."""

        def value_of(text: str) -> float:
            return evaluate(self._read(text).sides[0], values)

        key, right = self.symbolic, value_of(self.symbolic.text)
        kept = self._distinct(values)
        mistakes = tuple(replace(each, answer=typed(value_of(each.answer), unit)) for each in kept)
        return replace(key.names.key("quantity", typed(right, unit), {}), mistakes=mistakes), right

    def _read(self, line: str) -> Line:
        if line not in self._lines:
            sides = line.split(" = ")
            name = "" if self.kind.is_equations or len(sides) == 1 else sides.pop(0)
            is_list = sides[0].startswith("[") and not sides[0].startswith("[[")
            trees = (self._parsed(f"[{side}]" if is_list else side) for side in sides)
            self._lines[line] = Line(name, tuple(trees), is_list)
        return self._lines[line]

    def _parsed(self, text: str) -> Tree:
        return (parse_matrix if text.startswith("[") else parse_expression)(text, self._vocabulary)

    def _filled(self, text: str, values: Constants) -> Line:
        line = self._read(text)
        if self.kind.is_equations:
            return line._replace(sides=standard_form(subtract(*line.sides), values, self.inputs))
        return line._replace(sides=tuple(substituted(side, values) for side in line.sides))

    def _distinct(self, values: Constants) -> Iterator[Mistake]:
        """The mistakes, less those that these numbers make the key, or leave without a value."""
        if self.kind.is_realization:  # a right answer is never compared with them
            yield from self.symbolic.mistakes
            return
        lines = self.symbolic.text.split("; ")
        coefficients = cache(lambda text: self._coefficients(text, values))
        for mistake in self.symbolic.mistakes:
            wrong = mistake.answer.split("; ")
            changed = (pair for pair in zip(wrong, lines, strict=False) if pair[0] != pair[1])
            try:
                is_near = all(are_near(*map(coefficients, pair)) for pair in changed)
            except ArithmeticError:
                continue
            if len(wrong) != len(lines) or not is_near:
                yield mistake

    def _coefficients(self, text: str, values: Constants) -> dict[Any, float]:
        """Those of an equation, of a sum, or of both sides of a ratio."""
        sides = self._read(text).sides
        terms = terms_of(subtract(*sides) if len(sides) == 2 else sides[0], values)
        match list(terms.items()):
            case [((Quotient(above, below),), sign)]:
                top = {("above", at): sign * it for at, it in terms_of(above, {}).items()}
                return {**top, **{("below", at): it for at, it in terms_of(below, {}).items()}}
        return {**terms, "scale": 1.0} if len(sides) == 1 else {**terms}


def are_near(
    wrong: Mapping[Any, float], right: Mapping[Any, float], *, within: float = NEAR
) -> bool:
    """Whether the coefficients are in so nearly the same proportions that one passes for both."""
    if wrong.keys() != right.keys():
        return False
    ratios = [wrong[term] / right[term] for term in right]
    return all(abs(ratio / ratios[0] - 1) <= within for ratio in ratios)


def _latex(tree: Tree) -> str:
    if not isinstance(tree, Matrix):
        return latex_in_numbers(tree)
    return matrix_latex([list(map(latex_in_numbers, row)) for row in tree.rows])


def _list_latex(row: Tree) -> str:
    entries = ",\\; ".join(map(latex_in_numbers, children(row)))
    return f"\\left[\\, {entries} \\,\\right]"


def reworded(prompt: Blocks, note: str) -> Blocks:
    """The prompt, asking for numbers. The note stands apart, so an author's wording keeps it."""

    def changed(block: Block) -> Block:
        if isinstance(block, Paragraph) and isinstance(block.text, str):
            return replace(block, text=block.text.replace("in symbols", "in numbers"))
        return block

    first, *others = map(changed, prompt)
    return (first, *[Paragraph(note)] * bool(note), *others)


def unboxed(blocks: Iterable[Block]) -> list[Block]:
    return [replace(each, boxed=False) if isinstance(each, Equations) else each for each in blocks]
