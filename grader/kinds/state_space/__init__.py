"""The kind `state_space`: matrices that are judged in the student's own choice of states."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice, permutations

from dashpot.grader.algebra.budget import Budget
from dashpot.grader.algebra.linear import Span, sum_of
from dashpot.grader.algebra.rounding import to_figures
from dashpot.grader.details import ModelDetails
from dashpot.grader.key import Key, ModelText, Names, per_key, row_text
from dashpot.grader.kinds.kind import Kind
from dashpot.grader.kinds.state_space.matrices import (
    Coefficients,
    MisshapenError,
    Row,
    UnnamedInputsError,
    are_equal,
    coefficients,
    is_near,
    rows_of,
)
from dashpot.grader.kinds.state_space.mistaken import mistakes_as_matrices
from dashpot.grader.kinds.state_space.true_rows import KeyModel, TrueRows, key_model, true_rows
from dashpot.grader.kinds.state_space.unnamed import by_transfer_functions
from dashpot.grader.kinds.verdicts import Finding, correct, invalid, non_minimal, undecided, wrong
from dashpot.grader.verdict import Verdict
from dashpot.notation.answers import Reading
from dashpot.notation.engineering.states import TypedModel, read_model
from dashpot.notation.finding.kinds.states import MODEL
from dashpot.notation.printers.printing import to_text
from dashpot.notation.tree import ZERO, Derivative, Product, Symbol, Tree, add, subtract

_OTHER_STATES = 0.5  # the credit for a true model in states other than the statement's
_MOST_ORDERS = 24  # of the inputs, that are tried
_NAME_THE_INPUTS = "Say what the columns of B multiply, as u = [first, second]."


@dataclass(frozen=True)
class StateSpaceDetails(ModelDetails):
    outputs: Sequence[str] = ()
    fixed_states: bool | None = None  # whether the statement names the states
    any_states: bool | None = None  # whether an answer need not name its own
    with_output: str | None = None  # the key's text with a C and a D, if these are not asked for

    @property
    def form(self) -> dict[str, bool]:
        one_input = bool(self.model and len(self.model.inputs) == 1)
        flags = {"one_input": one_input, "any_states": self.any_states}
        return {name: True for name, is_set in flags.items() if is_set}


def state_space_key(
    names: Names,
    model: ModelText,
    states: Sequence[str],
    matrices: Mapping[str, Sequence[Sequence[str]]],
    inputs: Sequence[str] = (),
    outputs: Sequence[str] = (),
    fixed_states: bool = False,
    letter: str = "x",
) -> Key:
    """A state-space model: `matrices` holds A and b, or A and B, or A, B, C and D.

    `inputs` is the vector that B multiplies, and `outputs` the one that C and D give. With
    `fixed_states` the statement has named the states, so an answer need not repeat them.
    """
    lines = [f"{letter} = {row_text(states)}"]
    if inputs:
        lines.append(f"u = {row_text(inputs)}")
    lines += [
        f"{name} = {row_text([row_text(row) for row in rows])}" for name, rows in matrices.items()
    ]
    details = StateSpaceDetails(model, outputs=list(outputs), fixed_states=fixed_states)
    return names.key("state_space", "; ".join(lines), details.to_data())


def _compare_model(reading: Reading, key: Key, budget: Budget) -> Verdict:
    answer: TypedModel = reading.value
    reference = key_model(key)
    fixed_states = StateSpaceDetails.of(key).fixed_states
    named = bool(reference.model.states)
    truth = true_rows(key, answer.states if answer.states and named else reference.states)
    inputs = _inputs_meant(answer, truth)
    verdict = _compare(answer, truth, inputs)
    if verdict.status == "correct":
        if fixed_states and not truth.in_the_keys_states:
            say = "The model is true, but it is not in the states that the question names."
            return wrong([Finding(say, say, "other-states")], _OTHER_STATES)
        return verdict
    if answer.states and not named:
        return undecided("The key does not name its states, so other ones cannot be checked.")
    is_free = not answer.states and StateSpaceDetails.of(key).any_states
    is_whole = "C" in answer.matrices or not reference.outputs
    if is_free and is_whole and (unnamed := by_transfer_functions(answer, _with_output(key))):
        # The key's own states may have been meant, in which more of the entries are right.
        credit = unnamed.credit is not None and max(unnamed.credit, verdict.credit or 0)
        return replace(unnamed, credit=credit) if credit else unnamed
    if not answer.states and fixed_states is False:
        doubt = "The states are not named. Begin with a line such as x = [x1, x1']."
        if is_free and not is_whole:
            doubt = "The states are not named, so the model cannot be checked without C and D."
        return replace(invalid(doubt), credit=verdict.credit)
    if "B" in answer.matrices and "u" not in answer.matrices:
        rates = tuple(map(_rate, inputs))
        orders = islice(permutations(inputs), 1, _MOST_ORDERS)
        for other in (*orders, rates, tuple(map(_rate, rates))):
            if _compare(answer, truth, other).status == "correct":
                return replace(invalid(_NAME_THE_INPUTS), credit=verdict.credit)
    return verdict


@per_key()
def _with_output(key: Key) -> Key:
    text = StateSpaceDetails.of(key).with_output
    return replace(key, text=text, details={**key.details, "symbolic": text}) if text else key


def _inputs_meant(answer: TypedModel, truth: TrueRows) -> Sequence[Tree]:
    """What B multiplies if the answer does not say. Shifted states need no input's rate."""
    inputs = truth.reference.inputs
    if "B" not in answer.matrices or "u" in answer.matrices:
        return inputs
    plain = tuple(dict.fromkeys(Symbol(u.name) if isinstance(u, Symbol) else u for u in inputs))
    if len(answer.matrices["B"].entries) != len(plain) * len(truth.states):
        return inputs
    if len(plain) < len(inputs):
        return plain
    needed = {signal for row in truth.rates for signal in row}
    return plain if needed.isdisjoint(set(inputs) - set(plain)) else inputs


def _residuals(reading: Reading, key: Key) -> list[Tree]:
    answer: TypedModel = reading.value
    truth = true_rows(key, answer.states or key_model(key).states)
    if truth.faults:
        return []
    try:
        rows = _rows(answer, truth, _inputs_meant(answer, truth), "ABb")
    except MisshapenError:
        return []
    pairs = zip(truth.states, rows, strict=True)
    return [subtract(_rate(state), row.value(truth.states)) for state, row in pairs]


def _rate(state: Tree) -> Tree:
    return Symbol(state.name, state.order + 1) if isinstance(state, Symbol) else Derivative(state)


def _compare(answer: TypedModel, truth: TrueRows, inputs: Sequence[Tree]) -> Verdict:
    if truth.faults:
        return wrong(truth.faults)
    try:
        rows = _rows(answer, truth, inputs, "ABb")
    except UnnamedInputsError as fault:
        return invalid(str(fault))
    except MisshapenError as fault:
        return wrong([Finding(str(fault), str(fault), "not-a-model")])
    tally = _Tally(truth)
    for place, row in enumerate(rows):
        true = [each.rates[place] for each in (truth, *truth.nudged)]
        tally.compare_row(row, true, place, "A", truth.earning[place])
    if truth.outputs:
        _compare_outputs(answer, tally, inputs)
    if tally.findings:
        return wrong(tally.findings, tally.earned / max(tally.possible, 1))
    return non_minimal(truth.note) if truth.note else correct()


def _rows(answer: TypedModel, truth: TrueRows, inputs: Sequence[Tree], letters: str) -> list[Row]:
    names = truth.reference.names
    rows = rows_of(answer, len(truth.states), inputs, names, letters)
    for signal in (each for row in rows for each in coefficients(row.forcing, names) or ()):
        if not truth.reference.is_given(signal):
            raise MisshapenError(
                f"The input term may hold only inputs and constants, and {signal} is neither."
            )
    return rows


@dataclass
class _Tally:
    """Counts credit by entry. A right nonzero entry earns one, and any other can only lose one."""

    truth: TrueRows
    earned: int = 0
    possible: int = 0
    findings: list[Finding] = field(default_factory=list)

    def compare_row(
        self, row: Row, rows: Sequence[Coefficients], place: int, matrix: str, earns: bool
    ) -> None:
        """`rows` are the true one, and then those that rounding in the states may give."""
        given, names, true = self._entries(row), self.truth.reference.names, rows[0]

        def is_right(entry: Symbol) -> bool:
            typed, right, *others = (each.get(entry, ZERO) for each in (given, *rows))
            return is_near(typed, right, others, names)

        wrong = [entry for entry in {**true, **given} if not is_right(entry)]
        self.possible += len(true) * earns
        self.earned += sum(entry not in wrong for entry in true) * earns
        self.earned -= sum(entry not in true or not earns for entry in wrong)
        beside = "D" if matrix == "C" else "its input term"
        hint = f"Check row {place + 1} of {matrix} and of {beside}."
        says = self._words(true, wrong, place + 1, matrix) if wrong else {}
        self.findings += [Finding(say, hint, id) for id, say in says.items()]

    def _entries(self, row: Row) -> dict[Symbol, Tree]:
        """The row's coefficients, by each independent state's tag and by each input."""
        entries = dict(coefficients(row.forcing, self.truth.reference.names) or {})
        for place, gain in enumerate(row.gains):
            if gain != ZERO and place not in self.truth.repeated:
                entries[Span.tag(place)] = gain
        for place, shares in self.truth.repeated.items():
            for entry, share in shares.items():
                entries[entry] = add([entries.get(entry, ZERO), Product((row.gains[place], share))])
        return entries

    def _text(self, tree: Tree) -> str:
        return to_text(to_figures(tree) if self.truth.reference.names.rtol else tree)

    def _words(
        self, true: Coefficients, wrong: list[Symbol], row: int, matrix: str
    ) -> dict[str, str]:
        """What is wrong with the row, by the id of each fault."""
        columns = {Span.tag(place): place + 1 for place in range(len(self.truth.states))}
        forcing = {entry: value for entry, value in true.items() if entry not in columns}
        if not all(map(self.truth.reference.is_given, forcing)):
            return {
                "missing-state": f"Row {row} of {matrix} needs a state that is not in the list."
            }
        if self.truth.repeated:
            return {"": f"Row {row} of the model is not true."}
        says = {
            f"entry:{matrix}:{row}:{column}": f"Row {row}, column {column} of {matrix} should be "
            f"{self._text(true.get(entry, ZERO))}."
            for entry, column in columns.items()
            if entry in wrong
        }
        if any(entry not in columns for entry in wrong):
            value = self._text(sum_of(forcing))
            term = "D u" if matrix == "C" else "the input term"
            says[f"input:{matrix}:{row}"] = f"In row {row}, {term} should come to {value}."
        return says


def _compare_outputs(answer: TypedModel, tally: _Tally, inputs: Sequence[Tree]) -> None:
    outputs, reference = tally.truth.outputs, tally.truth.reference
    try:
        if "C" not in answer.matrices:
            raise MisshapenError("The matrices C and D are missing.")
        rows = _rows(answer, tally.truth, inputs, "CD")
        if len(rows) != len(outputs):
            raise MisshapenError(f"C needs one row for each of the {len(outputs)} outputs.")
    except MisshapenError as fault:
        tally.possible += len(outputs)
        tally.findings.append(Finding(str(fault), str(fault)))
        return
    for place, (row, own) in enumerate(zip(rows, _order(answer, reference), strict=True)):
        true = [each.outputs[own] for each in (tally.truth, *tally.truth.nudged)]
        tally.compare_row(row, true, place, "C", True)


def _order(answer: TypedModel, reference: KeyModel) -> list[int]:
    """The key's outputs in the student's order, if the answer lists just these."""
    places = list(range(len(reference.outputs)))
    listed = answer.matrices["y"].entries if "y" in answer.matrices else ()
    found = [
        next((n for n in places if are_equal(each, reference.outputs[n], reference.names)), -1)
        for each in listed
    ]
    return found if sorted(found) == places else places


KIND = Kind(
    read_model,
    _compare_model,
    StateSpaceDetails,
    lambda key: StateSpaceDetails.of(key).form,
    noun="state-space model",
    residuals=_residuals,
    typical_mistakes=mistakes_as_matrices,
    finder=MODEL,
    may_refer_back=True,
)
