"""The kind `states`: any set of states from which the true ones can be worked out."""

from collections.abc import Sequence
from dataclasses import dataclass

from dashpot.grader.algebra.budget import Budget
from dashpot.grader.algebra.differential import LinearSystem
from dashpot.grader.algebra.linear import UNIT, Algebra, Linear, NonlinearError, Span
from dashpot.grader.details import ModelDetails
from dashpot.grader.key import Key, ModelText, Names, per_key, row_text
from dashpot.grader.kinds.kind import Kind, form_of
from dashpot.grader.kinds.verdicts import Finding, correct, non_minimal, wrong
from dashpot.grader.verdict import Verdict
from dashpot.notation.answers import Reading, read_whole
from dashpot.notation.engineering.states import TypedStates, read_states
from dashpot.notation.finding.kinds.states import STATES
from dashpot.notation.printers.printing import to_text
from dashpot.notation.tree import Symbol, Tree

_COUNT_STORES = "Count the independent stores of energy."


def states_key(names: Names, model: ModelText, states: Sequence[str]) -> Key:
    """A choice of states, given a minimal one: ("x_1 - x_3", "x_1'", ...)."""
    return names.key("states", row_text(states), ModelDetails(model).to_data())


@dataclass(frozen=True)
class StateChoice:
    """A student's states, compared with the true ones."""

    forms: list[Linear]  # of those that are states at all, as typed
    span: Span
    needed: int
    covered: int  # how many independent true states they give
    faults: list[Finding]  # they are no state of the system
    surplus: list[Finding]  # they repeat one another

    @property
    def note(self) -> str:
        return (
            f"This is valid but not minimal: it has {len(self.forms)} states, "
            f"and {self.needed} {'is' if self.needed == 1 else 'are'} enough."
        )


@per_key()
def _exact_states(key: Key) -> Sequence[Tree]:
    return read_whole(key.exact_text, read_states, form_of(key, KIND)).value.states


def _compare(reading: Reading, key: Key, budget: Budget) -> Verdict:
    answer: TypedStates = reading.value
    algebra = Algebra(key.names, budget)
    wanted = _exact_states(key)
    if model := ModelDetails.of(key).model:
        dynamics = LinearSystem.of_model(algebra, model)
    else:
        dynamics = _implied(algebra, [algebra.linear(state) for state in wanted])
    choice = assess_states(answer.states, wanted, dynamics)
    findings = choice.faults + choice.surplus
    extras = len(answer.states) - choice.span.rank
    if answer.count not in (None, len(answer.states)):
        say = f"The answer counts {answer.count} states but lists {len(answer.states)}."
        findings.append(Finding(say, say))
        extras += 1
    if findings:
        return wrong(findings, (choice.covered - extras) / choice.needed)
    return non_minimal(choice.note) if choice.span.rank > choice.needed else correct()


def assess_states(
    typed: Sequence[Tree], wanted: Sequence[Tree], dynamics: LinearSystem
) -> StateChoice:
    algebra = dynamics.algebra
    true = [dynamics.reduce(algebra.linear(state)) for state in wanted]
    true_span = Span(algebra, true, dynamics.is_given)
    allowed = {*dynamics.states, *(signal for form in true for signal in form)}
    faults, forms, reduced, shown = [], [], [], []
    for state in typed:
        try:
            form = algebra.linear(state)
        except NonlinearError:
            say = f"{to_text(state)} is not linear in the positions and velocities."
            faults.append(Finding(say, say, "nonlinear-state"))
            continue
        form = _unrounded(form, true_span, dynamics) if algebra.rtol else form
        plain = dynamics.reduce(form)
        if any(signal not in allowed and not dynamics.is_given(signal) for signal in plain):
            say = f"{to_text(state)} is not a state of this system."
            faults.append(Finding(say, "One of your states is not a state.", "foreign-state"))
        else:
            forms.append(form)
            reduced.append(plain)
            shown.append(to_text(state))
    span = Span(algebra, reduced, dynamics.is_given)
    needed = true_span.rank
    lacking = Span(algebra, reduced + true, dynamics.is_given).rank - span.rank
    if lacking:
        lost = [
            to_text(tree) for tree, form in zip(wanted, true, strict=True) if not span.gives(form)
        ]
        say = (
            f"These states do not give {', '.join(lost)}, so they do not fix how the system moves."
        )
        faults.append(Finding(say, f"A state is missing. {_COUNT_STORES}", "missing-state"))
    surplus = [
        Finding(
            f"{shown[place]} follows from the inputs and the states before it, so the choice is "
            "not minimal.",
            f"The states are not independent. {_COUNT_STORES}",
            "redundant-state",
        )
        for place in span.dependent
    ]
    return StateChoice(forms, span, needed, needed - lacking, faults, surplus)


def _unrounded(form: Linear, true: Span, dynamics: LinearSystem) -> Linear:
    """The state, less what only rounding keeps from being a combination of the true ones."""
    algebra, plain = dynamics.algebra, dynamics.reduce(form)
    rest = true.express(plain)
    slight = {
        signal: rest[signal]
        for signal in rest.keys() & plain.keys()
        if algebra.size(rest[signal]) <= algebra.rtol * algebra.size(plain[signal])
    }
    return algebra.minus(form, slight)


def _implied(algebra: Algebra, states: list[Linear]) -> LinearSystem:
    """A stand-in model for a key that has none: its inputs and orders, from the text alone."""
    signals = [signal for form in states for signal in form if signal != UNIT]
    moving = {signal.name: signal.order for signal in sorted(signals, key=lambda s: s.order)}
    inputs = [name for name in algebra.varying if name not in moving]
    for name in [name for name, order in moving.items() if not order]:
        trial = LinearSystem(algebra, [], [*inputs, name])
        if not Span(algebra, states, trial.is_given).dependent:
            inputs.append(name)
    # The equations are not known, so each is given a right side that no state can match.
    unknown = [
        {Symbol(name, order + 1): algebra.one, Symbol(f"?{name}"): algebra.one}
        for name, order in moving.items()
        if name not in inputs
    ]
    return LinearSystem(algebra, unknown, inputs)


KIND = Kind(read_states, _compare, ModelDetails, finder=STATES)
