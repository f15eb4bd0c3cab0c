"""An author's own question whose answer is in symbols, or is marked by hand."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from dashpot.documents.tree import Equations, Paragraph
from dashpot.errors import InputError
from dashpot.grader.key import Key
from dashpot.grader.numbered import posed_in_numbers
from dashpot.notation.names import Vocabulary
from dashpot.notation.printers.latex import to_latex
from dashpot.notation.printers.printing import to_text
from dashpot.notation.reading import (
    authors_passage,
    parse_equations,
    parse_expression,
    parse_matrix,
)
from dashpot.notation.special.inequalities import is_inequality, region_of
from dashpot.notation.tree import Tree
from dashpot.notation.values.folding import folded
from dashpot.notation.values.placeholders import PLACEHOLDER, check_braces, names_in, with_values
from dashpot.problems.formulas.formula import UndefinedValueError
from dashpot.problems.formulas.measures import read_measure
from dashpot.problems.formulas.numbers_in import put_in, with_numbers
from dashpot.problems.formulas.own_questions import OwnQuestion, how_to_type
from dashpot.problems.sampling.chance import Chance
from dashpot.problems.sampling.values import Values
from dashpot.problems.variant import Blocks, Part


@dataclass(frozen=True, eq=False)
class SymbolicQuestion(OwnQuestion):
    @property
    def uses(self) -> tuple[str, ...]:
        if self._in_numbers:
            return tuple(name for name in self.names.symbols if name in self.measures)
        return self._put_in(self._answers[:1])

    @property
    def has_say_in_draws(self) -> bool:
        return self._is_per_paper and bool(self.variables or self._in_numbers)

    def check(self) -> None:
        super().check()
        read_measure(self.written.unit, f"{self.place}.unit")
        for text, place in self._answers if self.kind != "manual" else ():
            check_braces(text, place)
            self._refuse_transforms(text, place)
        self._put_in(self._answers)
        if not self._is_per_paper:
            _ = self._fixed

    def require_usable(self, values: Values) -> None:
        for text, place in self._answers:
            try:
                with_values(text, values, place)
            except InputError:
                raise UndefinedValueError(place) from None

    def pose(self, values: Values, chance: Chance | None = None) -> Part:
        key, answer = self._symbolic(values) if self._is_per_paper else self._fixed
        free = self._free_in(key.text)
        if self.variables and "t" not in free and "t" in Vocabulary.found_in(key.text).names:
            free.append("t")
        entry = how_to_type(self.kind, None, self._details.form or "", self._in_numbers, free)
        if self.kind == "expression" and is_inequality(authors_passage(key.text)):
            entry = replace(entry, how="An inequality, such as 0 < x < 2, or an interval.")
        if self.kind == "expression" and PLACEHOLDER.fullmatch(self.written.key.strip()):
            entry = replace(entry, how="A number.")
        return self._part(key, answer, entry)

    @property
    def _in_numbers(self) -> bool:
        return bool(self.written.numbers) and self.kind != "manual"

    @cached_property
    def _is_per_paper(self) -> bool:
        has_placeholders = any(PLACEHOLDER.search(text) for text, _ in self._answers)
        return self._in_numbers or (has_placeholders and self.kind != "manual")

    def _put_in(self, answers: Iterable[tuple[str, str]]) -> tuple[str, ...]:
        """The values that these answers' placeholders use."""
        if self.kind == "manual":
            return ()
        return tuple(name for text, at in answers for name in names_in(text, self.measures, at))

    def _refuse_transforms(self, text: str, place: str) -> None:
        """`V(s)` would be read as V times s."""
        for name, argument in re.findall(r"(?<![\w\\])([A-Za-z]\w*)\((\w+)\)", text):
            is_function = self._free_in(name) or name in self.names.varying
            if (
                is_function
                and argument != "t"
                and self._free_in(argument)
                and self.kind != "values"
            ):
                cause = f"{name}({argument}) would be read as {name} times {argument}"
                raise InputError(place, cause, f"Write {name} alone, and tell students to do so.")

    @cached_property
    def _fixed(self) -> tuple[Key, Blocks]:
        return self._symbolic({})

    def _symbolic(self, values: Values) -> tuple[Key, Blocks]:
        spelt = [self._spell(text, place, values) for text, place in self._answers]
        key = self._key([text for text, _ in spelt])
        if self.kind == "manual":
            return key, spelt[0][1]
        key = posed_in_numbers(key, self.written.key, values)
        key = with_numbers(key, values) if self._in_numbers else key
        return self._checked(key), spelt[0][1]

    def _spell(self, text: str, place: str, values: Values) -> tuple[str, Blocks]:
        """An answer in the plain spelling of keys, and typeset."""
        if self.kind == "manual":
            return text, (Paragraph(text or "This part is marked by hand."),)

        def numbered(tree: Tree) -> Tree:
            return put_in(tree, values, self.names) if self._in_numbers else tree

        try:
            filled = with_values(text, values, place)
            if self.kind == "expression" and is_inequality(passage := authors_passage(filled)):
                region = region_of(passage, self.names.vocabulary).changed(numbered)
                return region.text, (Equations((region.latex,), True),)
            rows = self._rows(filled.strip().removeprefix("="))
        except InputError as error:
            raise InputError(place, error.cause, error.cure) from None
        labels = self.kind == "values"
        rows = [(*row[:labels], *map(numbered, row[labels:])) for row in rows]
        if PLACEHOLDER.search(text):
            rows = [tuple(map(folded, row)) for row in rows]
        typed = "; ".join(" = ".join(map(to_text, row)) for row in rows)
        return typed, (Equations(tuple(" &= ".join(map(to_latex, row)) for row in rows), True),)

    def _rows(self, text: str) -> list[tuple[Any, ...]]:
        symbols = self.names.symbols
        if self.kind == "values":
            labels = (line.partition("=")[0].strip() for line in re.split("[;\n]", text))
            symbols += tuple(label for label in labels if label.isidentifier())
        vocabulary = Vocabulary(symbols=symbols, varying=self.names.varying)
        if self.kind in ("equation", "system", "values"):
            return list(parse_equations(text, vocabulary))
        if self.kind in ("matrix", "vector"):
            return [(parse_matrix(text, vocabulary),)]
        return [(parse_expression(piece, vocabulary),) for piece in text.split(";")]
