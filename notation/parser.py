"""Parse a passage as an expression, a matrix or equations."""

import re
from collections.abc import Sequence

from dashpot.notation.grammar import Parser
from dashpot.notation.matrices import MatrixParser, ShapeError, Spaces, worked_out
from dashpot.notation.names import Vocabulary
from dashpot.notation.pieces import split
from dashpot.notation.source import Passage
from dashpot.notation.tables.spellings import LIMITS
from dashpot.notation.tokens import Token, tokens_of
from dashpot.notation.tree import ZERO, Equation, Matrix, Tree, children, walk

_TRANSPOSE = re.compile(r"(?<=[\])])(?:\^ ?T|\^\{ ?T ?\}|\.T)$")


def expression(passage: Passage, vocabulary: Vocabulary, sign: str = "") -> Tree:
    """Parse one expression. If `sign` is given, ± is read as that sign."""
    tokens = [token for token in tokens_of(passage, vocabulary, sign) if token.kind != "\n"]
    tree = _whole(Parser(tokens, passage.source, vocabulary))
    if passage.source.mean and any(isinstance(node, Matrix) for node in walk(tree)):
        raise passage.refusal("shapes")
    return tree


def formula_or_matrix(passage: Passage, vocabulary: Vocabulary) -> Tree:
    if passage.source.mean or re.search("[;,\n]", passage.text):
        return _with_matrices(passage, vocabulary, False, False)
    return expression(passage, vocabulary)


def matrix(
    passage: Passage, vocabulary: Vocabulary, column: bool = False, spaces: Spaces = "entries"
) -> Matrix:
    """Parse a matrix. If a column is expected, a space within one of several rows multiplies."""
    tree = _with_matrices(passage, vocabulary, True, column, spaces)
    if not isinstance(tree, Matrix):
        raise passage.refusal("no matrix")
    return tree


def equations(line: Passage, vocabulary: Vocabulary) -> list[Equation]:
    """What one line states: one equation, or more if it is a chain or has matrices."""
    return equated(split(line, "="), vocabulary)


def equated(members: Sequence[Passage], vocabulary: Vocabulary) -> list[Equation]:
    """The equations between each member of a chain and the last."""
    line = members[0]
    if line.source.mean or any(";" in each.text or "," in each.text for each in members):
        trees = [_with_matrices(member, vocabulary, False, False) for member in members]
    else:
        trees = [expression(member, vocabulary) for member in members]
    *others, last = trees
    if not others:
        raise line.refusal("no equation")
    stated: list[Equation] = []
    for other in others:
        if isinstance(other, Matrix) and last == ZERO:
            stated += [(entry, ZERO) for entry in other.entries]
        elif isinstance(other, Matrix) and isinstance(last, Matrix) and other.shape == last.shape:
            stated += zip(other.entries, last.entries, strict=True)
        elif isinstance(other, Matrix) or isinstance(last, Matrix):
            raise line.refusal("shapes")
        else:
            stated.append((other, last))
    if len(stated) > LIMITS["lines"]:
        raise line.refusal("many", LIMITS["lines"])
    return stated


def _with_matrices(
    passage: Passage,
    vocabulary: Vocabulary,
    expected: bool,
    column: bool,
    spaces: Spaces = "entries",
) -> Tree:
    transposed = _TRANSPOSE.search(passage.text)
    tokens = tokens_of(passage.part(0, transposed.start()) if transposed else passage, vocabulary)
    if transposed:
        tokens.insert(-1, Token("'", "'", tokens[-1].at, False))
    parser = MatrixParser(_row_ends_only(tokens), passage.source, vocabulary)
    parser.expected, parser.column, parser.spaces = expected, column, spaces
    try:
        return worked_out(_whole(parser))
    except ShapeError:
        raise passage.refusal("shapes") from None


def _row_ends_only(tokens: list[Token]) -> list[Token]:
    """Drop each new line but those that end a row: after a value, inside square brackets."""
    kept: list[Token] = []
    brackets: list[str] = []
    for token in tokens:
        if token.kind in ("(", "[", "{"):
            brackets.append(token.kind)
        elif token.kind in (")", "]", "}") and brackets:
            brackets.pop()
        elif token.kind == "\n" and (brackets[-1:] != ["["] or kept[-1].kind in ("[", "+", "*")):
            continue
        kept.append(token)
    return kept


def _whole(parser: Parser) -> Tree:
    tree = parser.between(0, parser.stop)
    if len(parser.tokens) > LIMITS["height"]:
        level, height = [tree], 0
        while level:
            level, height = [child for node in level for child in children(node)], height + 1
        if height > LIMITS["height"]:
            raise parser.source.refusal(parser.tokens[0].at, "deep")
    return parser.source.mean(tree) if parser.source.mean else tree
