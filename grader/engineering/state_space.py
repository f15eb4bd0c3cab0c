"""Judge a state-space model in the student's own states."""

from dataclasses import dataclass
from functools import lru_cache

from dashpot.grader.algebra.budget import Budget
from dashpot.grader.algebra.ratio import Ratio
from dashpot.grader.basic.verdicts import correct, invalid
from dashpot.grader.engineering.dynamics import Dynamics
from dashpot.grader.engineering.findings import Finding, non_minimal, undecided, wrong
from dashpot.grader.engineering.linear import UNIT, Algebra, Linear, NonlinearError, Span, tree_of
from dashpot.grader.engineering.states import Choice, choose
from dashpot.grader.key import Key
from dashpot.grader.verdict import Verdict
from dashpot.notation.engineering.states import TypedModel, read_model
from dashpot.notation.names import Vocabulary
from dashpot.notation.printing import to_text
from dashpot.notation.spelling import passage_of
from dashpot.notation.tree import ZERO, Matrix, Symbol, Tree, symbols_in

_OTHER_STATES = 0.5  # the credit for a true model in states other than the statement's


class MisshapenError(Exception):
    """The matrices are no state-space model at all. The argument says why."""


@dataclass(frozen=True)
class _Row:
    """One row of A and b, or of C and D u."""

    gains: list[Ratio]
    forcing: Linear


class _Setting:
    """The key's model, and the truth that it stands for."""

    def __init__(self, key: Key, algebra: Algebra) -> None:
        self.algebra = algebra
        self.model = model = _key_model(key.text, algebra.vocabulary)
        self.states = model.states or _nameless(model)
        held = [model.matrices[name] for name in "bB" if name in model.matrices]
        found = dict.fromkeys(symbol for matrix in held for symbol in symbols_in(matrix))
        self.driving = tuple(symbol for symbol in found if symbol.name in algebra.varying)
        self.inputs: tuple[Tree, ...] = self.driving
        if "u" in model.matrices:
            self.inputs = model.matrices["u"].entries
        elif "B" in model.matrices and not self.driving:
            used = {symbol.name for state in self.states for symbol in symbols_in(state)}
            spare = [name for name in algebra.vocabulary.varying if name not in used]
            columns = len(model.matrices["B"].entries) // len(self.states)
            numbered = [f"?u{place}" for place in range(columns)]
            self.inputs = tuple(map(Symbol, spare if len(spare) == columns else numbered))
        if "model" in key.details:
            self.dynamics = Dynamics.of_model(algebra, key.details["model"])
        else:
            self.dynamics = Dynamics(algebra, self.equations(model, self.states), self._given())

    def _given(self) -> list[str]:
        inside = {symbol.name for state in self.states for symbol in symbols_in(state)}
        named = {
            symbol.name for tree in (*self.inputs, *self.driving) for symbol in symbols_in(tree)
        }
        return [name for name in self.algebra.varying if name in named or name not in inside]

    def equations(self, model: TypedModel, states: tuple[Tree, ...]) -> list[Linear]:
        forms = [self.algebra.linear(state) for state in states]
        rows = self.rows(model, len(states))
        return [
            self.algebra.minus(self.algebra.rate(form), self.value(row, forms))
            for form, row in zip(forms, rows, strict=True)
        ]

    def value(self, row: _Row, states: list[Linear]) -> Linear:
        terms = zip(row.gains, states, strict=True)
        return self.algebra.combine(*terms, (self.algebra.one, row.forcing))

    def rows(self, model: TypedModel, size: int, names: str = "ABb") -> list[_Row]:
        first, others = names[0], names[1:]
        matrix = model.matrices[first]
        if first == "C" and size > 1 and matrix.shape == (size, 1):
            matrix = Matrix((matrix.entries,))
        height = size if first == "A" else matrix.shape[0]
        if matrix.shape != (height, size):
            shape = "{} by {}".format(*matrix.shape)
            raise MisshapenError(f"{first} is {shape}, but there are {size} states.")
        try:
            gains = [[self.algebra.constant(entry) for entry in row] for row in matrix.rows]
        except NonlinearError:
            raise MisshapenError(f"{first} must hold only constants.") from None
        parts = [self._forcing(model, name, height) for name in others if name in model.matrices]
        one = self.algebra.one
        return [
            _Row(row, self.algebra.combine(*((one, part[place]) for part in parts)))
            for place, row in enumerate(gains)
        ]

    def _forcing(self, model: TypedModel, name: str, height: int) -> list[Linear]:
        """The column b, or B u."""
        algebra, matrix = self.algebra, model.matrices[name]
        if matrix.entries == (ZERO,):
            return [{}] * height
        if matrix.shape == (1, height):
            matrix = Matrix(tuple((entry,) for entry in matrix.entries))
        if matrix.shape[0] != height:
            raise MisshapenError(f"{name} needs {height} rows, not {matrix.shape[0]}.")
        stated = model.matrices.get("u")
        inputs = stated.entries if stated else self.inputs
        try:
            entries = [[algebra.linear(entry) for entry in row] for row in matrix.rows]
            constant = all(set(entry) <= {UNIT} for row in entries for entry in row)
            named_b = name == "b" and (not stated or "B" in model.matrices)
            if matrix.shape[1] == 1 and (named_b or not constant or not inputs):
                return [row[0] for row in entries]
            if not constant:
                raise MisshapenError(f"{name} must hold only constants.")
            if matrix.shape[1] != len(inputs):
                cure = "Say what they multiply, as u = [first, second]."
                raise MisshapenError(f"The columns of {name} do not match the inputs. {cure}")
            columns = [algebra.linear(entry) for entry in inputs]
        except NonlinearError:
            raise MisshapenError(f"{name} must be linear in the inputs.") from None
        factors = [[entry.get(UNIT, algebra.zero) for entry in row] for row in entries]
        return [algebra.combine(*zip(row, columns, strict=True)) for row in factors]


def algebra_for(key: Key, budget: Budget) -> Algebra:
    """With names for the states and inputs that a key's text may leave unnamed."""
    model = _key_model(key.text, Vocabulary(key.symbols, key.varying))
    size = 0 if "model" in key.details else len(model.matrices["A"].rows)
    return Algebra(key, budget, [f"?{kind}{place}" for kind in "xu" for place in range(size)])


def compare_state_space(answer: TypedModel, key: Key, budget: Budget) -> Verdict:
    setting = _Setting(key, algebra_for(key, budget))
    named = bool(setting.model.states)
    states = answer.states if answer.states and named else setting.states
    verdict = _compare(answer, states, setting)
    if verdict.status != "correct":
        if answer.states and not named:
            return undecided("The key does not name its states, so other ones cannot be checked.")
        if not answer.states and not key.details.get("fixed_states", True):
            return invalid("The states are not named. Begin with a line such as x = [x1, x1'].")
    elif key.details.get("fixed_states") and not _same(states, setting.states, setting.dynamics):
        say = "The model is true, but it is not in the states that the question names."
        return wrong([Finding(say, say, "other-states")], _OTHER_STATES)
    return verdict


def stated_equations(answer: TypedModel, key: Key, algebra: Algebra) -> list[Linear] | None:
    """The differential equations that the answer amounts to, if it is a model at all."""
    setting = _Setting(key, algebra)
    states = answer.states or setting.states
    if choose(states, setting.states, setting.dynamics).faults:
        return None
    try:
        _require_inputs_only(setting.rows(answer, len(states)), setting.dynamics)
        return setting.equations(answer, states)
    except MisshapenError:
        return None


def _compare(answer: TypedModel, states: tuple[Tree, ...], setting: _Setting) -> Verdict:
    choice = choose(states, setting.states, setting.dynamics)
    if choice.faults:
        return wrong(choice.faults)
    try:
        rows = setting.rows(answer, len(states))
        _require_inputs_only(rows, setting.dynamics)
    except MisshapenError as fault:
        return wrong([Finding(str(fault), str(fault), "not-a-model")])
    algebra, tally = setting.algebra, _Tally()
    typed = Span(algebra, choice.forms, setting.dynamics.is_given)
    for place, (form, row) in enumerate(zip(choice.forms, rows, strict=True)):
        rate = algebra.rate(form)
        earns = not typed.gives(rate) and place not in choice.span.dependent
        tally.hold(row, rate, f"Row {place + 1}", "A", earns, choice, setting)
    _hold_outputs(answer, tally, choice, setting)
    if tally.findings:
        return wrong(tally.findings, tally.earned / max(tally.possible, 1))
    return non_minimal(choice.note) if len(states) > choice.needed else correct()


class _Tally:
    """An entry that is not zero earns one if it is right. Any other can only lose one."""

    def __init__(self) -> None:
        self.earned = self.possible = 0
        self.findings: list[Finding] = []

    def hold(
        self,
        row: _Row,
        truth: Linear,
        label: str,
        matrix: str,
        earns: bool,
        choice: Choice,
        setting: _Setting,
    ) -> None:
        algebra, dynamics = setting.algebra, setting.dynamics
        gap = dynamics.reduce(algebra.minus(setting.value(row, choice.forms), truth))
        true, gap = choice.span.express(dynamics.reduce(truth)), choice.span.express(gap)
        self.possible += len(true) * earns
        self.earned += sum(entry not in gap for entry in true) * earns
        self.earned -= sum(entry not in true or not earns for entry in gap)
        hint = f"Check {label.lower()} of {matrix} and of its input term."
        if choice.span.unexplained(true):
            self.findings.append(Finding(f"{label} needs a state that is not in the list.", hint))
            return
        for place in range(len(choice.forms)):
            if Span.tag(place) in gap and not choice.surplus:
                entry = to_text(true.get(Span.tag(place), algebra.zero).tree())
                say = f"{label}, column {place + 1} of {matrix} should be {entry}."
                self.findings.append(Finding(say, hint))
        if gap and choice.surplus:
            self.findings.append(Finding(f"{label} of the model is not true.", hint))
        elif any(map(dynamics.is_given, gap)):
            forcing = {signal: value for signal, value in true.items() if dynamics.is_given(signal)}
            say = f"In {label.lower()} beside {matrix}, the input term should come to "
            self.findings.append(Finding(f"{say}{to_text(tree_of(forcing))}.", hint))


def _hold_outputs(answer: TypedModel, tally: _Tally, choice: Choice, setting: _Setting) -> None:
    if "C" not in setting.model.matrices:
        return
    algebra = setting.algebra
    states = [algebra.linear(state) for state in setting.states]
    outputs = [setting.value(row, states) for row in setting.rows(setting.model, len(states), "CD")]
    try:
        if "C" not in answer.matrices:
            raise MisshapenError("The matrices C and D are missing.")
        rows = setting.rows(answer, len(choice.forms), "CD")
        _require_inputs_only(rows, setting.dynamics)
        if len(rows) != len(outputs):
            raise MisshapenError(f"C needs one row for each of the {len(outputs)} outputs.")
    except MisshapenError as fault:
        tally.possible += len(outputs)
        tally.findings.append(Finding(str(fault), str(fault)))
        return
    for place, (row, output) in enumerate(
        zip(rows, _ordered(outputs, answer, setting), strict=True)
    ):
        tally.hold(row, output, f"Row {place + 1}", "C", True, choice, setting)


def _ordered(outputs: list[Linear], answer: TypedModel, setting: _Setting) -> list[Linear]:
    """The outputs in the student's order, if the answer lists just these."""
    algebra = setting.algebra
    try:
        listed = [algebra.linear(y) for y in answer.matrices["y"].entries]
    except (KeyError, NonlinearError):
        return outputs
    found = all(any(not algebra.minus(y, output) for y in listed) for output in outputs)
    return listed if found and len(listed) == len(outputs) else outputs


def _require_inputs_only(rows: list[_Row], dynamics: Dynamics) -> None:
    for signal in (signal for row in rows for signal in row.forcing):
        if not dynamics.is_given(signal):
            raise MisshapenError(
                f"The input term may hold only inputs and constants, and {signal} is neither."
            )


def _same(states: tuple[Tree, ...], wanted: tuple[Tree, ...], dynamics: Dynamics) -> bool:
    algebra = dynamics.algebra
    pairs = zip(map(algebra.linear, states), map(algebra.linear, wanted), strict=False)
    return len(states) == len(wanted) and dynamics.implies([algebra.minus(*pair) for pair in pairs])


@lru_cache(maxsize=512)
def _key_model(text: str, vocabulary: Vocabulary) -> TypedModel:
    return read_model(passage_of(text), vocabulary)


def _nameless(model: TypedModel) -> tuple[Tree, ...]:
    return tuple(Symbol(f"?x{place}") for place in range(len(model.matrices["A"].rows)))
