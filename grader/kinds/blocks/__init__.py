"""The kind `blocks`: a block diagram, which is judged by the equations that it implies."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from dashpot.grader.algebra.budget import Budget
from dashpot.grader.algebra.differential import LinearSystem
from dashpot.grader.algebra.linear import Algebra, NonlinearError, tree_of
from dashpot.grader.algebra.rounding import to_figures
from dashpot.grader.details import ModelDetails
from dashpot.grader.key import Key, ModelText, Names, named_text, per_key
from dashpot.grader.kinds.blocks.wiring import STEP, Diagram, MiswiredError, stepped, unstepped
from dashpot.grader.kinds.kind import Kind
from dashpot.grader.kinds.verdicts import NEARLY_ALL, Finding, correct, invalid, wrong
from dashpot.grader.verdict import Verdict
from dashpot.notation.answers import Form, Reading, read_whole
from dashpot.notation.engineering.blocks import INTEGRAL, TypedSignal, read_blocks
from dashpot.notation.finding.kinds.blocks import BLOCKS
from dashpot.notation.printers.printing import to_text
from dashpot.notation.tree import Symbol, Tree, symbols_in

_MOST_SPARE_INTEGRATORS = 3


@dataclass(frozen=True)
class BlocksDetails(ModelDetails):
    given: Mapping[str, str] = field(default_factory=dict)  # inputs that the statement defines
    diagram: Mapping[str, str] = field(default_factory=dict)  # the drawn signals, if it has blanks
    form: Mapping[str, Sequence[str]] = field(default_factory=dict)  # "signals": the given names


def blocks_key(
    names: Names,
    model: ModelText,
    signals: Mapping[str, str],
    blanks: Mapping[str, str] | None = None,
    given: Mapping[str, str] | None = None,
) -> Key:
    """A block diagram, one signal an entry. Coordinates keep their names; others are free.

    signals: {"a_1": "G1*(S1*T + S2*u)", "v_1": "int(a_1)", "x_1": "int(v_1)", "T": "G2*x_1"}
    blanks: {"G1": "1/m_1", "G2": "k", "S1": "-", "S2": "+"}; none if students type the diagram.
    given: inputs that the statement defines: {"u": "m_1*g*sin(theta) + f_a"}.
    """
    given = dict(given or {})
    diagram = dict(signals) if blanks else {}
    details = BlocksDetails(model, given=given, diagram=diagram, form={"signals": list(given)})
    return names.key("blocks", named_text(blanks or {**given, **signals}), details.to_data())


def _compare_diagram(reading: Reading, key: Key, budget: Budget) -> Verdict:
    verdict = _compare(reading.value, key, budget)
    if reading.faults and verdict.status == "correct":  # an unreadable line may be wrong
        return replace(verdict, credit=NEARLY_ALL)
    return verdict


def _compare(answer: Sequence[TypedSignal], key: Key, budget: Budget) -> Verdict:
    algebra = _algebra_for(answer, key, budget)
    wanted = _signals(key, key.text)
    if _has_blanks(wanted):
        return _compare_blanks(answer, wanted, key, algebra)
    truth = _truth(key, wanted, algebra)
    try:
        stated = _stated(_with_given(answer, key), truth, wanted)
    except MiswiredError as fault:
        return wrong([Finding(str(fault), str(fault), "miswired")])
    findings = _differences(stated, truth)
    return wrong(findings, 1 - len(findings) / len(truth.visible)) if findings else correct()


def _algebra_for(answer: Sequence[TypedSignal], key: Key, budget: Budget) -> Algebra:
    signals = [*answer, *_signals(key, key.text), *_drawn(key)]
    return Algebra(key.names, budget, [signal.name.name for signal in signals])


def _residuals(reading: Reading, key: Key) -> list[Tree]:
    """The differential equations that the answer amounts to, if it is a diagram at all."""
    answer, algebra = reading.value, _algebra_for(reading.value, key, Budget())
    wanted = _signals(key, key.text)
    blanks = _has_blanks(wanted)
    if blanks and not BlocksDetails.of(key).diagram:
        return []
    signals = [*answer, *_filled_in(key)] if blanks else _with_given(answer, key)
    try:
        stated = _stated(signals, _truth(key, wanted, algebra), wanted)
    except MiswiredError:
        return []
    return [tree_of(unstepped(equation)) for equation in stated.visible]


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
    found = {blank.name: _blank_finding(blank, typed.get(blank.name), algebra) for blank in wanted}
    findings = [finding for finding in found.values() if finding]
    if not findings:
        return correct()
    credit = _blank_credit(found, typed)
    # Two departures from the key may make up for each other, as a gain's sign and a junction's do.
    may_cancel = len(findings) > 1 and len(typed) == len(wanted) and BlocksDetails.of(key).diagram
    if not may_cancel or not _signs_are_signs(typed, algebra):
        return wrong(findings, credit)
    truth = _truth(key, wanted, algebra)
    filled = [*(TypedSignal(*pair) for pair in typed.items()), *_filled_in(key)]
    try:
        differences = _differences(_stated(filled, truth, wanted), truth)
    except MiswiredError:
        return wrong(findings, credit)
    if not differences:
        return correct()
    return wrong(findings, max(credit, 1 - len(differences) / len(truth.visible)))


def _blank_credit(found: Mapping[Symbol, Finding | None], typed: Mapping[Symbol, Tree]) -> float:
    """The credit for blanks. Signs can be guessed, so they only add to that of right gains."""
    gains = [not finding for name, finding in found.items() if not _is_sign(name)]
    signs = [-(name in typed) if found[name] else 1 for name in found if _is_sign(name)]
    share = max(0, sum(signs)) / len(signs) if signs else 1
    return sum(gains) / len(gains) * (1 + share) / 2 if gains else share


def _blank_finding(blank: TypedSignal, typed: Tree | None, algebra: Algebra) -> Finding | None:
    label = _label(blank.name)
    if typed is None:
        return Finding(f"{label} is not given.", f"{label} is not given.", f"not-given:{label}")
    if typed == blank.formula or algebra.is_near(algebra.form(typed), algebra.form(blank.formula)):
        return None
    value, id = to_text(blank.formula), f"blank:{label}"
    if _is_sign(blank.name):
        value = {"1": "+", "-1": "-"}.get(value, value)
        return Finding(f"{label} should be {value}.", "Check the signs at the junctions.", id)
    return Finding(f"{label} should be {value}.", "Check the gains against the equations.", id)


def _signs_are_signs(typed: Mapping[Symbol, Tree], algebra: Algebra) -> bool:
    signs = [tree for name, tree in typed.items() if _is_sign(name)]
    return all(algebra.form(tree).rational in (1, -1) for tree in signs)


def _is_sign(name: Symbol) -> bool:
    return name.name.startswith("S")


def _label(name: Symbol) -> str:
    return str(name).replace("_", "")


def _has_blanks(wanted: Sequence[TypedSignal]) -> bool:
    return not any(INTEGRAL in symbols_in(signal.formula) for signal in wanted)


def _truth(key: Key, wanted: Sequence[TypedSignal], algebra: Algebra) -> LinearSystem:
    if stored := BlocksDetails.of(key).model:
        model = LinearSystem.of_model(algebra, stored)
        return LinearSystem(
            algebra, list(map(stepped, model.equations)), [*model.inputs, STEP.name]
        )
    # From the text alone, the coordinates are the declared names that integrators give.
    diagram = Diagram(wanted, algebra)
    declared = [name for name in algebra.vocabulary.varying if name in diagram.integrated]
    kept = [name for name in declared if name not in diagram.integrands] or declared
    inputs = [name for name in algebra.vocabulary.varying if name not in diagram.names]
    equations = diagram.equations
    hidden = [name for name in diagram.names if name not in (kept or diagram.integrated)]
    whole = LinearSystem(algebra, equations, [*inputs, STEP.name], hidden)
    return LinearSystem(algebra, whole.visible, whole.inputs)


def _stated(
    signals: Sequence[TypedSignal], truth: LinearSystem, wanted: Sequence[TypedSignal]
) -> LinearSystem:
    """The equations that the diagram gives for the coordinates."""
    algebra = truth.algebra
    drawn = {symbol for signal in wanted for symbol in symbols_in(signal.formula)}
    drawn |= {signal for form in truth.equations for signal in form}
    diagram = Diagram(_with_key_inputs(_in_their_case(signals, truth), wanted, truth), algebra)
    coordinates = [
        name for name in truth.rules if truth.rules[name][0].order or name in diagram.names
    ]
    diagram.require_computable(coordinates, truth.inputs, drawn)
    hidden = [name for name in diagram.names if name not in coordinates]
    return LinearSystem(algebra, diagram.equations, truth.inputs, hidden)


def _differences(stated: LinearSystem, truth: LinearSystem) -> list[Finding]:
    """A finding for each true equation that the diagram does not give."""
    algebra = truth.algebra
    sound = stated.consistent and truth.implies(stated.visible)
    findings = []
    for (name, (leader, _)), equation in zip(truth.rules.items(), truth.visible, strict=True):
        # An integrator more than is needed only differentiates an equation.
        rates = [
            algebra.rate(equation, times) for times in range(_MOST_SPARE_INTEGRATORS * sound + 1)
        ]
        # A coordinate that is pinned, as by x = 0, meets an equation without giving it.
        pinned = any(
            stated.rules[each][0].order < truth.rules[each][0].order
            for each in {signal.name for signal in equation}
            & stated.rules.keys()
            & truth.rules.keys()
        )
        if (
            name in stated.rules
            and (sound or not pinned)
            and any(stated.implies([r]) for r in rates)
        ):
            continue
        if name in stated.rules or leader.order:
            true = tree_of(unstepped(truth.reduce({leader: algebra.one})))
            value = to_text(to_figures(true) if algebra.rtol else true)
            say = f"The diagram does not give {leader} = {value}."
            findings.append(Finding(say, f"Follow the signals that lead to {name}."))
    if not findings and not sound:
        say = "The diagram says more than the equations of motion do."
        return [Finding(say, say)] * len(truth.rules)
    return findings


def _in_their_case(signals: Sequence[TypedSignal], truth: LinearSystem) -> list[TypedSignal]:
    """The signals, with X_1 taken for the coordinate x_1 if the answer defines no x_1."""
    defined = {signal.name.name for signal in signals}
    own = defined - set(truth.algebra.vocabulary.names)
    lacking = [name for name in truth.rules if name not in defined]
    pairs = [
        (name, each) for name in lacking for each in sorted(own) if each.lower() == name.lower()
    ]
    return [*signals, *(TypedSignal(Symbol(name), Symbol(each)) for name, each in pairs)]


def _with_given(answer: Sequence[TypedSignal], key: Key) -> list[TypedSignal]:
    """The signals, with the inputs that the statement defines and the answer does not."""
    defined = {signal.name for signal in answer}
    given = _signals(key, named_text(BlocksDetails.of(key).given))
    return [*answer, *(signal for signal in given if signal.name not in defined)]


def _with_key_inputs(
    signals: Sequence[TypedSignal], wanted: Sequence[TypedSignal], truth: LinearSystem
) -> list[TypedSignal]:
    """The signals, with the declared names that the key makes of inputs and constants alone."""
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


def _filled_in(key: Key) -> list[TypedSignal]:
    """The drawn diagram, with the names of its blanks in it."""
    blanks = {signal.name for signal in _signals(key, key.text)}
    return [s for s in _drawn(key) if s.name not in blanks]


def _drawn(key: Key) -> Sequence[TypedSignal]:
    """The key's signals, and those of the diagram that the statement draws."""
    details = BlocksDetails.of(key)
    lines = named_text({**details.given, **details.diagram}) if details.diagram else ""
    return _signals(key, f"{key.text}; {lines}")


@per_key()
def _signals(key: Key, text: str) -> Sequence[TypedSignal]:
    return read_whole(text, read_blocks, Form(key.names.vocabulary)).value if text else ()


KIND = Kind(
    read_blocks,
    _compare_diagram,
    BlocksDetails,
    form=lambda key: BlocksDetails.of(key).form,
    noun="block diagram",
    residuals=_residuals,
    finder=BLOCKS,
)
