"""The true state-space model in any states. A class chooses few, so each is worked out once."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice

from dashpot.grader.algebra.budget import Budget
from dashpot.grader.algebra.differential import LinearSystem
from dashpot.grader.algebra.linear import UNIT, Algebra, Linear, Span, coefficient_tree
from dashpot.grader.algebra.rounding import with_numbers
from dashpot.grader.details import ModelDetails
from dashpot.grader.key import Key, per_key
from dashpot.grader.kinds.state_space.matrices import Coefficients, rows_of
from dashpot.grader.kinds.states import assess_states
from dashpot.grader.kinds.verdicts import Finding
from dashpot.notation.answers import Form, read_whole
from dashpot.notation.engineering.states import TypedModel, read_model
from dashpot.notation.names import canonical_name
from dashpot.notation.tree import Number, Product, Symbol, Tree, number, symbols_in, walk

_MOST_NUDGED = 8


class KeyModel:
    """The key's model. Its text alone may leave the states and the inputs without names."""

    def __init__(self, key: Key) -> None:
        vocabulary = key.names.vocabulary
        model: TypedModel = read_whole(key.exact_text, read_model, Form(vocabulary)).value
        self.model = model
        size = len(model.matrices["A"].rows)
        self.states = model.states or tuple(Symbol(f"unnamedState_{n}") for n in range(size))
        held = [model.matrices[name] for name in "bB" if name in model.matrices]
        found = sorted(symbols_in(*held), key=lambda symbol: symbol.order)
        driving = [symbol for name in vocabulary.varying for symbol in found if symbol.name == name]
        inside = {symbol.name for symbol in symbols_in(*self.states)}
        spare = [name for name in vocabulary.varying if name not in inside]
        self.inputs: Sequence[Tree] = driving
        if "u" in model.matrices:
            self.inputs = model.matrices["u"].entries
        elif "B" in model.matrices and not driving:
            columns = len(model.matrices["B"].entries) // size
            numbered = [f"unnamedInput_{place}" for place in range(columns)]
            self.inputs = tuple(map(Symbol, spare if len(spare) == columns else numbered))
        named = [each.name for each in symbols_in(*self.inputs, *driving)]
        unnamed = sorted(name for name in {*inside, *named} if name not in vocabulary.names)
        self.names = replace(key.names, varying=(*key.varying, *unnamed))
        self.given = [name for name in (*spare, *named) if name not in vocabulary.symbols]
        if stored := ModelDetails.of(key).model:
            self.given = [canonical_name(name) for name in stored.inputs]
        self.outputs = self.values("CD") if "C" in model.matrices else []

    def is_given(self, signal: Symbol) -> bool:
        return signal == UNIT or signal.name in self.given

    def values(self, letters: str) -> list[Tree]:
        rows = rows_of(self.model, len(self.states), self.inputs, self.names, letters)
        return [row.value(self.states) for row in rows]


@dataclass(frozen=True)
class TrueRows:
    """The true model in a student's states, by each independent state's tag and by each input."""

    reference: KeyModel
    states: tuple[Tree, ...]
    faults: Sequence[Finding]  # if there are any, these are no states, and the rest is empty
    rates: Sequence[Coefficients] = ()
    earning: Sequence[bool] = ()  # false for a row such as x' = v
    outputs: Sequence[Coefficients] = ()
    repeated: Mapping[int, Coefficients] = field(default_factory=dict)  # states that others give
    note: str = ""  # if there are more states than needed
    in_the_keys_states: bool = False
    nudged: Sequence["TrueRows"] = ()  # in numbers: with each number of the states a little off


@per_key()
def key_model(key: Key) -> KeyModel:
    return KeyModel(key)


@per_key(128)
def true_rows(key: Key, states: tuple[Tree, ...]) -> TrueRows:
    truth = _exact_rows(key, states)
    if not key.names.rtol or truth.faults:
        return truth
    # A number in a state may be rounded, while the matrices come from its exact value.
    numbers = dict.fromkeys(node for node in walk(*states) if isinstance(node, Number))
    factor = number(1 + key.rtol / 2)
    nudged = (
        _exact_rows(key, tuple(with_numbers(x, {each: Product((factor, each))}) for x in states))
        for each in islice(numbers, _MOST_NUDGED)
    )
    return replace(truth, nudged=[each for each in nudged if not each.faults])


def _exact_rows(key: Key, states: tuple[Tree, ...]) -> TrueRows:
    reference = key_model(key)
    algebra = Algebra(reference.names, Budget())
    wanted = [algebra.linear(state) for state in reference.states]
    if stored := ModelDetails.of(key).model:
        dynamics = LinearSystem.of_model(algebra, stored)
    else:
        pairs = zip(wanted, map(algebra.linear, reference.values("ABb")), strict=True)
        equations = [algebra.minus(algebra.rate(state), rate) for state, rate in pairs]
        dynamics = LinearSystem(algebra, equations, reference.given)
    choice = assess_states(states, reference.states, dynamics)
    if choice.faults:
        return TrueRows(reference, states, choice.faults)

    def expressed(form: Linear) -> Coefficients:
        found = choice.span.express(dynamics.reduce(form))
        return {entry: coefficient_tree(value) for entry, value in found.items()}

    typed = Span(algebra, choice.forms, dynamics.is_given)
    rates, repeated = list(map(algebra.rate, choice.forms)), choice.span.dependent
    gaps = [algebra.minus(*pair) for pair in zip(choice.forms, wanted, strict=False)]
    return TrueRows(
        reference,
        states,
        (),
        list(map(expressed, rates)),
        [not typed.gives(rate) and place not in repeated for place, rate in enumerate(rates)],
        [expressed(algebra.linear(output)) for output in reference.outputs],
        {place: expressed(choice.forms[place]) for place in repeated},
        choice.note if len(states) > choice.needed else "",
        len(states) == len(wanted) and dynamics.implies(gaps),
    )
