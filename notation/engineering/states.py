"""Read a list of states, and a state-space model."""

import re
from dataclasses import dataclass

from dashpot.notation.engineering import table
from dashpot.notation.engineering.named import after, definition, fault, usual_rates, widened
from dashpot.notation.names import Vocabulary
from dashpot.notation.parser import expression, matrix
from dashpot.notation.pieces import lines, split
from dashpot.notation.printing import to_text
from dashpot.notation.source import Passage
from dashpot.notation.tree import Matrix, Tree, substitute

Named = tuple[str, Passage]


@dataclass(frozen=True)
class TypedStates:
    states: tuple[Tree, ...]
    count: int | None = None  # how many the answer says that there are

    @property
    def text(self) -> str:
        return "[" + ", ".join(map(to_text, self.states)) + "]"


@dataclass(frozen=True)
class TypedModel:
    states: tuple[Tree, ...]  # empty if they are left to the statement
    matrices: dict[str, Matrix]  # by the names of table.MATRIX_NAMES, and "y" for the outputs

    @property
    def text(self) -> str:
        states = [f"x = {TypedStates(self.states).text}"] if self.states else []
        return "; ".join(states + [f"{name} = {to_text(m)}" for name, m in self.matrices.items()])


def read_states(passage: Passage, vocabulary: Vocabulary) -> TypedStates:
    count, named = None, []
    for line in lines(passage, continued=False):
        if stated := re.match(table.STATE_COUNT, line.text):
            count, line = int(stated[1]), line.part(stated.end())
        line = _without_heading(line)
        if line.text:
            named.append(definition(line))
    if not named:
        raise fault(passage, "no vector")
    return TypedStates(_states(named, vocabulary), count)


def read_model(passage: Passage, vocabulary: Vocabulary) -> TypedModel:
    given: dict[str, Passage] = {}
    others: list[Named] = []
    implied: list[Named] = []
    for line in lines(passage):
        line = _without_heading(line)
        name, formula = definition(line)
        if name in table.MATRIX_NAMES:
            if name in given:
                raise fault(line, "twice")
            given[name] = formula
        elif "=" in line.text and re.fullmatch(table.RATE_LABEL, split(line, "=")[0].text):
            implied += _written_out(split(line, "=")[-1])
        elif line.text and not re.fullmatch(table.OUTPUT_FORM, formula.text):
            others.append((name, formula))
    given = {name: formula for name, formula in implied if name} | given
    if "A" not in given:
        raise fault(passage, "no A")
    outputs = [line for line in others if line[0] == "y"]
    if "C" in given and outputs and len(others) > 1:
        others.remove(outputs[-1])
        given["y"] = outputs[-1][1]
    if not any(_is_vector(formula) for _, formula in others):
        others += [line for line in implied if not line[0]]
    matrices = {name: _matrix(text, vocabulary, name in "buy") for name, text in given.items()}
    return TypedModel(_states(others, vocabulary) if others else (), matrices)


def _without_heading(line: Passage) -> Passage:
    return after(after(after(line, table.BULLET), table.WHERE), table.STATES_HEADING)


def _written_out(right: Passage) -> list[Named]:
    """The pieces of `[...] x + [...] u`. The states have no name."""
    pieces: list[Named] = []
    terms = split(right, "+") if right.text.startswith("[") else []
    if len(terms) > 3:
        return []
    for place, term in enumerate(terms):
        end = _end_of_bracket(term.text)
        factor = after(term.part(end), r"\*")
        if place and not (end and factor.text):
            pieces.append(("b", term))
            continue
        pieces.append(("B" if place else "A", term.part(0, end)))
        if _is_vector(factor) or (place and factor.text not in ("u", "u(t)")):
            pieces.append(("u" if place else "", factor))
    names = [name for name, _ in pieces]
    if len(set(names)) < len(names):
        raise fault(right, "no A")
    return pieces


def _end_of_bracket(text: str) -> int:
    depth = 0
    for index, character in enumerate(text if text.startswith("[") else ""):
        depth += (character == "[") - (character == "]")
        if not depth:
            return index + 1
    return 0


def _is_vector(formula: Passage) -> bool:
    text = formula.text
    return text.startswith("[") or (text.startswith(("(", "{")) and bool(re.search("[,;]", text)))


def _matrix(formula: Passage, vocabulary: Vocabulary, column: bool) -> Matrix:
    if "[" in formula.text or _is_vector(formula):
        return matrix(formula, vocabulary, column)
    return Matrix(((expression(formula, vocabulary),),))


def _states(named: list[Named], vocabulary: Vocabulary) -> tuple[Tree, ...]:
    """One vector, whose entries the other lines define; or else a state on each line."""
    vectors = [formula for _, formula in named if _is_vector(formula)]
    scalars = [(name, formula) for name, formula in named if not _is_vector(formula)]
    if len(vectors) > 1:
        raise fault(vectors[1], "twice")
    rates = usual_rates(vocabulary)
    wide = widened(vocabulary, [*(name for name, _ in scalars), *rates])
    trees = [(name, expression(formula, wide)) for name, formula in scalars]
    defined = {name: tree for name, tree in trees if name}
    new = rates | {name: tree for name, tree in defined.items() if name not in vocabulary.names}
    states = [tree for _, tree in trees]
    unnamed = [tree for name, tree in trees if not name]
    if vectors:
        vector = matrix(vectors[0], wide, column=True)
        if 1 not in vector.shape or unnamed:
            raise fault(vectors[0], "no vector")
        states = [substitute(entry, defined) for entry in vector.entries]
    elif unnamed and any(to_text(tree) in defined for tree in unnamed):
        states = [substitute(entry, defined) for entry in unnamed]
    return tuple(substitute(substitute(state, new), new) for state in states)
