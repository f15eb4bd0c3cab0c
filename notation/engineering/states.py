"""Read a list of states, and a state-space model."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from dashpot.notation.answers import Form, Reading
from dashpot.notation.engineering import table
from dashpot.notation.engineering.named import (
    after,
    before,
    definition,
    name_of,
    put_in,
    usual_rates,
    widened,
)
from dashpot.notation.matrices import Spaces
from dashpot.notation.names import Vocabulary
from dashpot.notation.parser import expression, matrix
from dashpot.notation.pieces import lines, split
from dashpot.notation.printers.printing import to_text
from dashpot.notation.source import Passage, UnreadableError
from dashpot.notation.tables.units import NUMBER_WORDS
from dashpot.notation.tree import ONE, ZERO, Matrix, Product, Tree, symbols_in

_SEPARATOR = re.compile(table.MODEL_SEPARATOR)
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
    name: str = field(default="", compare=False)  # the answer's own, for the vector of states

    @property
    def text(self) -> str:
        states = [f"x = {TypedStates(self.states).text}"] if self.states else []
        return "; ".join(states + [f"{name} = {to_text(m)}" for name, m in self.matrices.items()])


def read_states(passage: Passage, form: Form) -> Reading:
    count, named = None, []
    for line in _statements(passage, continued=False):
        if stated := re.match(table.STATE_COUNT, line.text, re.IGNORECASE):
            word, line = stated[1].lower(), _without_heading(line.part(stated.end()))
            count = int(word) if word.isdigit() else NUMBER_WORDS.index(word)
        if line.text:
            named.append(_definition(line))
    if not named:
        raise passage.refusal("no states")
    typed = TypedStates(_Names(named, form.vocabulary).states(), count)
    return Reading(typed, typed.text)


def read_model(passage: Passage, form: Form) -> Reading:
    given: dict[str, list[Passage]] = {}  # each matrix whole, or row by row
    others: list[Named] = []
    implied: list[Named] = []
    name = ""
    for line in _statements(passage, continued=True):
        last, (name, formula) = name, _definition(line)
        label = split(line, "=")[0].text if "=" in line.text else ""
        name = "A" if name == "a" and _is_vector(formula) else name
        if name in table.MATRIX_NAMES:
            if name in given:
                raise line.refusal("twice")
            given[name] = [formula] if formula.text else []
        elif last in given and not name and not label and line.text.startswith("["):
            name = last
            given[name].append(line)
        elif re.fullmatch(table.RATE_LABEL, label):
            implied += _written_out(split(line, "=")[-1], "A", "B")
        elif name == "y" and re.match(r"\*? ?[\[a-z]", _after_bracket(formula).text):
            implied += _written_out(formula, "C", "D")
        elif not re.fullmatch(table.START_LABEL, label) and not re.fullmatch(
            table.OUTPUT_FORM, formula.text
        ):
            others.append((name, formula))
    given = {name: [formula] for name, formula in implied if name} | {
        name: rows for name, rows in given.items() if rows
    }
    if "A" not in given:
        raise passage.refusal("no A")
    others = [line for line in others if line[1].text]
    # A vector that comes first, and before C, is the state even if it is called y.
    is_state = bool(others) and _is_vector(others[0][1])
    is_state = is_state and "C" in given and others[0][1].start < given["C"][0].start
    outputs = [line for line in others[is_state:] if line[0] == "y"]
    if "C" in given and outputs:
        others.remove(outputs[-1])
        given["y"] = [outputs[-1][1]]
    if not any(_is_vector(formula) for _, formula in others):
        others += [line for line in implied if not line[0]][:1]
    inputs = [("u", formula) for formula in given.get("u", []) if not _is_vector(formula)]
    if form.extra.get("any_states") and _are_placeholders(others, form.vocabulary):
        others = []
    names = _Names(others, form.vocabulary, inputs)
    matrices: dict[str, Matrix] = {}
    for name in sorted(given, key=lambda name: (name != "A", name != "u")):
        size = len(matrices["A"].rows) if matrices else 0
        one_input = "u" in matrices and len(matrices["u"].entries) == 1
        matrices[name] = names.stacked(given[name], name in ("buyBD" if one_input else "buy"), size)
        if wanted := _entries_wanted(name, matrices, form):
            matrices[name] = names.fitted(given[name], matrices[name], wanted)
    vector = next((name for name, formula in others if _is_vector(formula)), "")
    model = TypedModel(
        names.states(len(matrices["A"].rows)), {name: matrices[name] for name in given}, vector
    )
    return Reading(model, model.text)


def _entries_wanted(name: str, matrices: Mapping[str, Matrix], form: Form) -> int:
    """How many entries a matrix must have if it is typed in one row, or 0 if that is not known."""
    size = len(matrices["A"].rows)
    if name == "b" and any(x.name in form.vocabulary.varying for x in symbols_in(matrices["b"])):
        return size
    one_input = len(matrices["u"].entries) == 1 if "u" in matrices else form.extra.get("one_input")
    return int(size == 1 and (name in "AC" or (name in "bBD" and bool(one_input))))


def _are_placeholders(named: Sequence[Named], vocabulary: Vocabulary) -> bool:
    """Whether the states are only listed, as x = [x1, x2], by names that stand for nothing."""
    lists = [formula for _, formula in named if _is_vector(formula)]
    if len(lists) != 1 or not re.fullmatch(table.PLACEHOLDERS, lists[0].text):
        return False
    try:
        own = [name for name, formula in named if formula not in lists]
        matrix(lists[0], widened(vocabulary, [*own, *usual_rates(vocabulary)]), column=True)
    except UnreadableError:
        return True
    return False


def _statements(passage: Passage, continued: bool) -> list[Passage]:
    pieces = [
        piece for line in lines(passage, continued=continued) for piece in split(line, _SEPARATOR)
    ]
    return [before(_without_heading(piece), table.REMARK) for piece in pieces]


def _without_heading(line: Passage) -> Passage:
    return after(after(after(line, table.BULLET), table.WHERE), table.STATES_HEADING)


def _definition(line: Passage) -> Named:
    label = re.match(table.MATRIX_LABEL, line.text)
    return (label[1], split(line.part(label.end()), "=")[-1]) if label else definition(line)


def _written_out(right: Passage, gains: str, drive: str) -> list[Named]:
    """The pieces of `[...] x + [...] u`. The states have no name."""
    if not right.text.startswith("["):
        return []
    leading, *terms = split(right, "+")
    first, *signed = split(leading, "-")
    pieces = [(gains, first.part(0, _end_of_bracket(first.text)))]
    states = _after_bracket(first)
    if _is_vector(states):
        pieces.append(("", states))
    elif not re.fullmatch(rf"\{{?{table.NAME}\}}?(?:\(t\))?", states.text):
        return []
    factor = _after_bracket(terms[0]) if len(terms) == 1 and not signed else None
    if factor and factor.text and terms[0].text.startswith("["):
        pieces.append((drive, terms[0].part(0, _end_of_bracket(terms[0].text))))
        pieces += [("u", factor)] if factor.text not in ("u", "u(t)") else []
    elif terms or signed:
        rest = after(right.part(first.end - right.start), r"\+")
        pieces.append(("b" if gains == "A" else drive, rest))
    return pieces


def _after_bracket(term: Passage) -> Passage:
    """What multiplies the matrix with which a term begins."""
    end = _end_of_bracket(term.text)
    transposed = re.match(r"'|\^", term.text[end:])
    return after(term.part(end), r"\*") if end and not transposed else term.part(0, 0)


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


def _may_be_one(row: Passage) -> bool:
    """Whether [T -T_a] is to be read as one state this time."""
    return " -" in row.text and row.source.takes_rival(row.start, "one entry")


class _Names:
    """The states' lines, and what the names that they bring in mean."""

    def __init__(
        self, named: Sequence[Named], vocabulary: Vocabulary, inputs: Sequence[Named] = ()
    ) -> None:
        self.vectors = [formula for _, formula in named if _is_vector(formula)]
        self.scalars = [(name, formula) for name, formula in named if not _is_vector(formula)]
        if len(self.vectors) > 1:
            raise self.vectors[1].refusal("twice")
        rates, spelt = usual_rates(vocabulary), [*self.scalars, *inputs]
        self.wide = widened(vocabulary, [*(name for name, _ in spelt), *rates])
        trees = [(name, expression(formula, self.wide)) for name, formula in spelt]
        self.trees = trees[: len(self.scalars)]
        self.defined = {name: tree for name, tree in trees if name}
        self.new = rates | {
            name: tree for name, tree in self.defined.items() if name not in vocabulary.names
        }

    def states(self, size: int = 0) -> tuple[Tree, ...]:
        """The states: one vector, whose entries other lines may define, or one on each line."""
        if not self.vectors and not self.scalars:
            return ()
        place = self.vectors[0] if self.vectors else self.scalars[0][1]
        listed = [tree for name, tree in self.trees if not name]
        if self.vectors:
            vector = matrix(place, self.wide, True, "signals")
            is_row = len(vector.entries) > 1 and not re.search("[,;\n]", place.text)
            if is_row and (size == 1 or (not size and _may_be_one(place))):
                vector = self.fitted([place], vector, 1)
            if 1 not in vector.shape or listed:
                raise place.refusal("no states")
            states = [put_in(entry, self.defined, place) for entry in vector.entries]
        elif any(to_text(tree) in self.defined for tree in listed):
            states = [put_in(entry, self.defined, place) for entry in listed]
        else:
            states = [tree for name, tree in self.trees if not name or self._varies(tree)]
        if len(states) == 1 and isinstance(row := states[0], Product) and "*" not in place.text:
            states = list(row.factors) if all(map(self._varies, row.factors)) else states
        return tuple(self._meant(state, place) for state in states)

    def stacked(self, rows: Sequence[Passage], column: bool, size: int) -> Matrix:
        """The matrix that these rows make. `size` is used if it is typed as an identity matrix."""
        text = rows[0].text
        if size and re.fullmatch(table.IDENTITY, text) and name_of(text) not in self.wide.names:
            places = range(size)
            return Matrix(tuple(tuple(ONE if i == j else ZERO for j in places) for i in places))
        if re.fullmatch(table.ZEROS, text):
            return Matrix(((ZERO,),))
        found = [row for piece in rows for row in self._matrix(piece, column).rows]
        if len({len(row) for row in found}) > 1:
            raise rows[0].refusal("rows")
        return self._all_meant(found, rows[0])

    def fitted(self, rows: Sequence[Passage], typed: Matrix, wanted: int) -> Matrix:
        """The matrix with spaces read as products, if only that leaves the wanted entries."""
        if len(typed.entries) <= wanted or rows[1:]:
            return typed
        spaces: Spaces = "nothing" if wanted == 1 else "signals"
        try:
            found = matrix(rows[0], self.wide, True, spaces)
        except UnreadableError:
            return typed
        return self._all_meant(found.rows, rows[0]) if len(found.entries) == wanted else typed

    def _all_meant(self, rows: Sequence[Sequence[Tree]], place: Passage) -> Matrix:
        return Matrix(tuple(tuple(self._meant(entry, place) for entry in row) for row in rows))

    def _matrix(self, formula: Passage, column: bool) -> Matrix:
        if "[" not in formula.text and not _is_vector(formula):
            return Matrix(((expression(formula, self.wide),),))
        try:
            return matrix(formula, self.wide, column)
        except UnreadableError as error:
            try:
                return matrix(formula, self.wide, not column)
            except UnreadableError:
                raise error from None

    def _meant(self, tree: Tree, place: Passage) -> Tree:
        once = put_in(tree, self.new, place)
        return tree if once is tree else put_in(once, self.new, place)

    def _varies(self, tree: Tree) -> bool:
        return any(symbol.name in self.wide.varying for symbol in symbols_in(tree))
