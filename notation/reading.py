"""Parse an author's formula or a key. A doubtful form such as `1/2 m` is read the usual way.

A letter in the wrong case is refused, unless `exact` is off, as it is for what a run has stored.
"""

from dataclasses import replace

from dashpot.notation import parser
from dashpot.notation.names import Vocabulary
from dashpot.notation.pieces import lines
from dashpot.notation.source import Passage
from dashpot.notation.spelling import passage_of
from dashpot.notation.tree import Equation, Matrix, Tree


def authors_passage(text: str, exact: bool = True) -> Passage:
    passage = passage_of(text)
    return replace(passage, source=replace(passage.source, exact=True)) if exact else passage


def parse_expression(text: str, vocabulary: Vocabulary, exact: bool = True) -> Tree:
    return parser.expression(authors_passage(text, exact), vocabulary)


def parse_matrix(text: str, vocabulary: Vocabulary, exact: bool = True) -> Matrix:
    return parser.matrix(authors_passage(text, exact), vocabulary)


def parse_equations(text: str, vocabulary: Vocabulary, exact: bool = True) -> list[Equation]:
    found = lines(authors_passage(text, exact))
    return [equation for line in found for equation in parser.equations(line, vocabulary)]
