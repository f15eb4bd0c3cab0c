"""Judge a block diagram by the equations that it implies."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from dashpot.grader.algebra.budget import Budget
from dashpot.grader.basic.verdicts import correct, invalid
from dashpot.grader.engineering.dynamics import Dynamics
from dashpot.grader.engineering.findings import Finding, wrong
from dashpot.grader.engineering.linear import Algebra, Linear, NonlinearError, tree_of
from dashpot.grader.engineering.wiring import STEP, Diagram, MiswiredError, stepped, unstepped
from dashpot.grader.key import Key
from dashpot.grader.verdict import Verdict
from dashpot.notation.engineering.blocks import INTEGRAL, TypedSignal, read_blocks
from dashpot.notation.names import Vocabulary
from dashpot.notation.printing import to_text
from dashpot.notation.spelling import passage_of
from dashpot.notation.tree import Symbol, Tree, symbols_in

_MOST_SPARE_INTEGRATORS = 3


def compare_blocks(answer: Sequence[TypedSignal], key: Key, budget: Budget) -> Verdict:
    algebra = algebra_for(answer, key, budget)
    wanted = _signals(key.text, algebra.vocabulary)
    if _has_blanks(wanted):
        return _compare_blanks(answer, wanted, key, algebra)
    truth = _truth(key, wanted, algebra)
    try:
        stated = _stated(_with_given(answer, key, algebra), truth, wanted)
    except MiswiredError as fault:
        return wrong([Finding(str(fault), str(fault), "miswired")])
    findings = _differences(stated, truth)
    return wrong(findings, 1 - len(findings) / len(truth.visible)) if findings else correct()


def algebra_for(answer: Sequence[TypedSignal], key: Key, budget: Budget) -> Algebra:
    vocabulary = Vocabulary(key.symbols, key.varying)
    signals = [*answer, *_signals(key.text, vocabulary), *_signals(_drawn(key), vocabulary)]
    return Algebra(key, budget, [signal.name.name for signal in signals])


def stated_equations(
    answer: Sequence[TypedSignal], key: Key, algebra: Algebra
) -> list[Linear] | None:
    """The differential equations that the answer amounts to, if it is a diagram at all."""
    wanted = _signals(key.text, algebra.vocabulary)
    blanks = _has_blanks(wanted)
    if blanks and not key.details.get("diagram"):
        return None
    signals = [*answer, *_filled_in(key, algebra)] if blanks else _with_given(answer, key, algebra)
    try:
        stated = _stated(signals, _truth(key, wanted, algebra), wanted)
    except MiswiredError:
        return None
    return list(map(unstepped, stated.visible))


def _compare_blanks(
    answer: Sequence[TypedSignal], wanted: Sequence[TypedSignal], key: Key, algebra: Algebra
) -> Verdict:
    names = {signal.name.name.upper(): signal.name for signal in wanted}
    typed: dict[Symbol, Tree] = {}
    for signal in answer:
        name = names.get(signal.name.name.upper())
        if name is None or name in typed:
            fault = "is given twice" if name else "is not one of the blanks"
            blanks = ", ".join(map(_label, names.values()))
            return invalid(f"{_label(signal.name)} {fault}. Give each of {blanks} once.")
        typed[name] = signal.formula
    findings, earned = [], 0
    for blank in wanted:
        finding = _blank_finding(blank, typed.get(blank.name), algebra)
        findings += [finding] if finding else []
        # A sign can be guessed, so a wrong one takes away what a right one earns.
        earned += 1 if not finding else -_is_sign(blank.name) * (blank.name in typed)
    credit = earned / len(wanted)
    if (
        len(typed) < len(wanted)
        or not key.details.get("diagram")
        or not _signs_are_signs(typed, algebra)
    ):
        return wrong(findings, credit) if findings else correct()
    truth = _truth(key, wanted, algebra)
    filled = [*(TypedSignal(*pair) for pair in typed.items()), *_filled_in(key, algebra)]
    try:
        differences = _differences(_stated(filled, truth, wanted), truth)
    except MiswiredError as fault:
        return wrong(findings or [Finding(str(fault), str(fault))], credit)
    if not differences:
        return correct()
    return wrong(findings or differences, max(credit, 1 - len(differences) / len(truth.visible)))


def _blank_finding(blank: TypedSignal, typed: Tree | None, algebra: Algebra) -> Finding | None:
    label = _label(blank.name)
    if typed is None:
        return Finding(f"{label} is not given.", f"{label} is not given.")
    if algebra.vanishes(algebra.form(typed) - algebra.form(blank.formula)):
        return None
    value = to_text(blank.formula)
    if _is_sign(blank.name):
        value = {"1": "+", "-1": "-"}.get(value, value)
        return Finding(f"{label} should be {value}.", "Check the signs at the junctions.")
    return Finding(f"{label} should be {value}.", "Check the gains against the equations.")


def _signs_are_signs(typed: Mapping[Symbol, Tree], algebra: Algebra) -> bool:
    signs = [tree for name, tree in typed.items() if _is_sign(name)]
    return all(algebra.form(tree).rational in (1, -1) for tree in signs)


def _is_sign(name: Symbol) -> bool:
    return name.name.startswith("S")


def _label(name: Symbol) -> str:
    return str(name).replace("_", "")


def _has_blanks(wanted: Sequence[TypedSignal]) -> bool:
    return not any(INTEGRAL in symbols_in(signal.formula) for signal in wanted)


def _truth(key: Key, wanted: Sequence[TypedSignal], algebra: Algebra) -> Dynamics:
    if "model" in key.details:
        model = Dynamics.of_model(algebra, key.details["model"])
        return Dynamics(algebra, list(map(stepped, model.equations)), [*model.inputs, STEP.name])
    # From the text alone, the coordinates are the declared names that integrators give.
    diagram = Diagram(wanted, algebra)
    declared = [name for name in algebra.vocabulary.varying if name in diagram.integrated]
    kept = [name for name in declared if name not in diagram.integrands] or declared
    inputs = [name for name in algebra.vocabulary.varying if name not in diagram.names]
    equations = diagram.equations
    hidden = [name for name in diagram.names if name not in (kept or diagram.integrated)]
    whole = Dynamics(algebra, equations, [*inputs, STEP.name], hidden)
    return Dynamics(algebra, whole.visible, whole.inputs)


def _stated(
    signals: Sequence[TypedSignal], truth: Dynamics, wanted: Sequence[TypedSignal]
) -> Dynamics:
    """What the diagram says of the coordinates."""
    algebra = truth.algebra
    drawn = {symbol for signal in wanted for symbol in symbols_in(signal.formula)}
    drawn |= {signal for form in truth.equations for signal in form}
    diagram = Diagram(_with_key_inputs(signals, wanted, truth), algebra)
    coordinates = [
        name for name in truth.rules if truth.rules[name][0].order or name in diagram.names
    ]
    diagram.require_computable(coordinates, truth.inputs, drawn)
    hidden = [name for name in diagram.names if name not in coordinates]
    return Dynamics(algebra, diagram.equations, truth.inputs, hidden)


def _differences(stated: Dynamics, truth: Dynamics) -> list[Finding]:
    """One for each true equation that the diagram does not give."""
    algebra = truth.algebra
    sound = stated.consistent and truth.implies(stated.visible)
    findings = []
    for (name, (leader, _)), equation in zip(truth.rules.items(), truth.visible, strict=True):
        # An integrator more than is needed only differentiates an equation.
        rates = [
            algebra.rate(equation, times) for times in range(_MOST_SPARE_INTEGRATORS * sound + 1)
        ]
        if name in stated.rules and any(stated.implies([rate]) for rate in rates):
            continue
        if name in stated.rules or leader.order:
            value = to_text(tree_of(unstepped(truth.reduce({leader: algebra.one}))))
            say = f"The diagram does not give {leader} = {value}."
            findings.append(Finding(say, f"Follow the signals that lead to {name}."))
    if not findings and not sound:
        say = "The diagram says more than the equations of motion do."
        return [Finding(say, say)] * len(truth.rules)
    return findings


def _with_given(answer: Sequence[TypedSignal], key: Key, algebra: Algebra) -> list[TypedSignal]:
    """An input that the statement defines need not be defined again."""
    defined = {signal.name for signal in answer}
    given = _signals(_lines(key.details.get("given", {})), algebra.vocabulary)
    return [*answer, *(signal for signal in given if signal.name not in defined)]


def _with_key_inputs(
    signals: Sequence[TypedSignal], wanted: Sequence[TypedSignal], truth: Dynamics
) -> list[TypedSignal]:
    """Likewise for a declared name that the key's text makes of inputs and constants alone."""
    algebra, defined = truth.algebra, {signal.name for signal in signals}
    found = list(signals)
    for signal in wanted:
        if signal.name.name in algebra.vocabulary.varying and signal.name not in defined:
            try:
                form = algebra.linear(signal.formula)
            except NonlinearError:
                continue
            if all(map(truth.is_given, form)) and INTEGRAL not in symbols_in(signal.formula):
                found.append(signal)
    return found


def _filled_in(key: Key, algebra: Algebra) -> list[TypedSignal]:
    """The drawn diagram, with the names of its blanks in it."""
    blanks = {signal.name for signal in _signals(key.text, algebra.vocabulary)}
    return [s for s in _signals(_drawn(key), algebra.vocabulary) if s.name not in blanks]


def _drawn(key: Key) -> str:
    diagram = key.details.get("diagram")
    lines = _lines({**key.details["given"], **diagram}) if diagram else ""
    return f"{key.text}; {lines}"


def _lines(signals: Mapping[str, str]) -> str:
    return "; ".join(f"{name} = {formula}" for name, formula in signals.items())


@lru_cache(maxsize=512)
def _signals(text: str, vocabulary: Vocabulary) -> tuple[TypedSignal, ...]:
    signals, faults = read_blocks(passage_of(text), vocabulary)
    if faults:
        raise ValueError(f"the key cannot be read: {faults[0].message}")
    return tuple(signals)
