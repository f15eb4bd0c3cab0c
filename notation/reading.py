"""Parse an author's formula or a key. A doubtful form such as `1/2 m` is read the usual way."""

from dashpot.notation import parser
from dashpot.notation.names import Vocabulary
from dashpot.notation.pieces import lines
from dashpot.notation.spelling import passage_of
from dashpot.notation.tree import Equation, Matrix, Tree


def parse_expression(text: str, vocabulary: Vocabulary) -> Tree:
    return parser.expression(passage_of(text), vocabulary)


def parse_matrix(text: str, vocabulary: Vocabulary) -> Matrix:
    return parser.matrix(passage_of(text), vocabulary)


def parse_equations(text: str, vocabulary: Vocabulary) -> list[Equation]:
    found = lines(passage_of(text))
    return [equation for line in found for equation in parser.equations(line, vocabulary)]
