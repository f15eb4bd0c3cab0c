"""The grammar of matrices, as MATLAB, NumPy and LaTeX write them, and their arithmetic."""

from itertools import islice, pairwise
from typing import Literal

from dashpot.notation.brackets import VALUE_ENDS, VALUE_STARTS
from dashpot.notation.grammar import Parser
from dashpot.notation.source import UnreadableError
from dashpot.notation.tables.spellings import BRACKETS, LIMITS
from dashpot.notation.tree import (
    ONE,
    ZERO,
    Derivative,
    Matrix,
    Negative,
    Product,
    Quotient,
    Sum,
    Tree,
    add,
    multiply,
    rebuild,
    walk,
)

Span = tuple[int, int]
# What the spaces in a row part: entries, only entries that each hold a signal, or nothing.
Spaces = Literal["entries", "signals", "nothing"]


class ShapeError(Exception):
    """An operation that these matrices do not allow."""


class MatrixParser(Parser):
    """Reads as a matrix any bracket that holds separators, and any outer [ ] if one is expected."""

    expected = False
    column = False
    inside = False
    spaces: Spaces = "entries"

    def bracket(self) -> Tree:
        start, stop = self.place + 1, self.partners[self.place]
        square = self.kind() == "["
        rows = [row for row in self.cut((start, stop), (";", "\n")) if row[0] < row[1]]
        listed = len(rows) > 1 or any(len(self.cut(row, (",",))) > 1 for row in rows)
        if not rows or not (listed or (square and self.expected and not self.inside)):
            return super().bracket()
        matrix = self.nested(rows) or self.stack(rows, square and not (self.column and rows[1:]))
        self.place = stop + 1
        return matrix

    def primed(self, tree: Tree) -> Tree:
        if isinstance(tree, Matrix):
            return Matrix(tuple(zip(*tree.rows, strict=True)))
        return super().primed(tree)

    def cut(self, span: Span, separators: tuple[str, ...]) -> list[Span]:
        marks = [place for place in self.outer(span) if self.tokens[place].kind in separators]
        return [(left + 1, right) for left, right in pairwise([span[0] - 1, *marks, span[1]])]

    def outer(self, span: Span) -> list[int]:
        """The places in a span that no bracket encloses. Opening brackets are among them."""
        places, place = [], span[0]
        while place < span[1]:
            places.append(place)
            place = max(place, self.partners.get(place, place)) + 1
        return places

    def nested(self, rows: list[Span]) -> Matrix | None:
        """The matrix whose rows each have their own brackets, if this is one."""
        places = [place for row in rows for place in self.outer(row)]
        places = [place for place in places if self.tokens[place].kind != ","]
        spans = [(place + 1, self.partners.get(place, 0)) for place in places]
        for place, span in zip(places, spans, strict=True):
            kind = self.tokens[place].kind
            if kind != "[" and not (kind in BRACKETS and len(self.cut(span, (",", ";"))) > 1):
                return None
        inner = [row for span in spans for row in self.cut(span, (";",))]
        return self.stack(inner, not (self.column and inner[1:])) if inner else None

    def stack(self, rows: list[Span], spaces_part: bool) -> Matrix:
        was_inside, self.inside = self.inside, True
        try:
            entries = [self.row(row, spaces_part) for row in rows]
        except UnreadableError:
            if spaces_part or not self.column or was_inside:
                raise
            entries = [self.row(row, True) for row in rows]  # no column after all
        self.inside = was_inside
        for row, span in zip(entries, rows, strict=True):
            if len(row) != len(entries[0]):
                self.place = span[0]
                raise self.refusal("ragged", len(row), len(entries[0]))
        if len(entries) * len(entries[0]) > LIMITS["entries"]:
            raise self.refusal("many", LIMITS["entries"])
        return Matrix(tuple(entries))

    def row(self, span: Span, spaces_part: bool) -> tuple[Tree, ...]:
        cells = self.cut(span, (",",))
        if len(cells) > 1 and cells[-1][0] == cells[-1][1]:
            cells.pop()
        elif len(cells) == 1 and spaces_part and self.spaces != "nothing":
            cells = list(pairwise([span[0], *self.starts(span), span[1]]))
        return tuple(self.between(*cell) for cell in cells)

    def starts(self, span: Span) -> list[int]:
        """Where each entry of a row begins, but for the first."""
        found, term = [], span[0]
        for place in self.outer(span)[1:]:
            if (
                self.starts_entry(place)
                and self.may_be(term, place)
                and self.may_be(place, span[1])
            ):
                found.append(term := place)
            elif self.tokens[place].kind in ("+", "-"):
                term = place
        return found

    def may_be(self, start: int, stop: int) -> bool:
        """Whether these tokens can end an entry. The C of [C v] is only a factor of a signal."""
        if self.spaces == "entries" or self.tokens[stop - 1].text == "0":
            return True
        return any(token.text in self.vocabulary.varying for token in self.tokens[start:stop])

    def starts_entry(self, place: int) -> bool:
        token, before = self.tokens[place], place - 1
        if not token.spaced or self.tokens[before].kind not in VALUE_ENDS:
            return False
        before = min(before, self.partners.get(before, before)) - 1
        before -= self.tokens[before].kind == "-"
        if self.tokens[before].kind == "^" and self.tokens[before - 1].kind == "function":
            return False  # sin^2 x
        if token.kind in ("+", "-"):
            return not self.tokens[place + 1].spaced
        return token.kind in VALUE_STARTS


def worked_out(tree: Tree) -> Tree:
    """The tree with its sums and products of matrices carried out, entry by entry."""
    tree = rebuild(tree, worked_out)
    match tree:
        case Negative(Matrix() as matrix):
            return rebuild(matrix, Negative)
        case Derivative(Matrix() as matrix):
            return rebuild(matrix, Derivative)
        case Quotient(Matrix() as matrix, below):
            return _small(rebuild(matrix, lambda entry: Quotient(entry, _scalar(below))))
        case Sum(terms) if any(isinstance(term, Matrix) for term in terms):
            return _sum(terms)
        case Product(factors) if any(isinstance(factor, Matrix) for factor in factors):
            if len(factors) > LIMITS["brackets"]:
                raise ShapeError
            product = factors[0]
            for factor in factors[1:]:
                product = _product(product, factor)
            return product
    return rebuild(tree, _scalar)


def _scalar(tree: Tree) -> Tree:
    if not isinstance(tree, Matrix):
        return tree
    if tree.shape != (1, 1):
        raise ShapeError
    return tree.rows[0][0]


def _is_scalar(tree: Tree) -> bool:
    return not isinstance(tree, Matrix) or tree.shape == (1, 1)


def _sum(terms: tuple[Tree, ...]) -> Tree:
    if all(map(_is_scalar, terms)):
        return Sum(tuple(map(_scalar, terms)))
    matrices = [term for term in terms if isinstance(term, Matrix)]
    if len(matrices) < len(terms) or len({matrix.shape for matrix in matrices}) > 1:
        raise ShapeError
    rows = zip(*(matrix.rows for matrix in matrices), strict=True)
    return Matrix(tuple(tuple(map(Sum, zip(*row, strict=True))) for row in rows))


def _product(left: Tree, right: Tree) -> Tree:
    if isinstance(right, Matrix) and _is_scalar(left):
        return _small(rebuild(right, lambda entry: _times(_scalar(left), entry)))
    if isinstance(left, Matrix) and _is_scalar(right):
        return _small(rebuild(left, lambda entry: _times(entry, _scalar(right))))
    if not isinstance(left, Matrix) or not isinstance(right, Matrix):
        return Product((left, right))
    if left.shape[1] != right.shape[0] or len(left.entries) * right.shape[1] > LIMITS["entries"]:
        raise ShapeError
    columns = list(zip(*right.rows, strict=True))
    return _small(
        Matrix(tuple(tuple(_dot(row, column) for column in columns) for row in left.rows))
    )


def _dot(row: tuple[Tree, ...], column: tuple[Tree, ...]) -> Tree:
    terms = [_times(left, right) for left, right in zip(row, column, strict=True)]
    return add([term for term in terms if term != ZERO])


def _times(left: Tree, right: Tree) -> Tree:
    if ZERO in (left, right):
        return ZERO
    return multiply([factor for factor in (left, right) if factor != ONE])


def _small(tree: Tree) -> Tree:
    """The tree, unless it is too large: products copy their factors into every entry."""
    if next(islice(walk(tree), LIMITS["characters"], None), None):
        raise ShapeError
    return tree
