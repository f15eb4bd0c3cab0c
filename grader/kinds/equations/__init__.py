"""The kinds `equation` and `system`: right in any order and any invertible recombination."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain

from dashpot.grader.algebra.balls import seeded
from dashpot.grader.algebra.budget import Budget, OverBudgetError
from dashpot.grader.algebra.rank import determinant, independent_rows
from dashpot.grader.algebra.rounding import ROUNDING
from dashpot.grader.algebra.sampling import Comparison
from dashpot.grader.algebra.space import Space, space_of
from dashpot.grader.details import FormulaDetails
from dashpot.grader.key import Key, per_key
from dashpot.grader.kinds.equations.curves import is_near_curve, same_curve
from dashpot.grader.kinds.equations.differentiated import DIFFERENTIATED, is_differentiated
from dashpot.grader.kinds.equations.lines import LineResult, judge_line
from dashpot.grader.kinds.equations.near_lines import near_lines
from dashpot.grader.kinds.equations.solved import SolvedSystem, solve
from dashpot.grader.kinds.formulas import is_numeric
from dashpot.grader.kinds.kind import Kind, key_reading
from dashpot.grader.kinds.verdicts import (
    REVIEW,
    correct,
    incorrect,
    invalid,
    out_of_terms,
    undecided,
)
from dashpot.grader.verdict import Verdict
from dashpot.notation.answers import Reading, read_equations
from dashpot.notation.finding.kinds.equations import EQUATIONS
from dashpot.notation.names import canonical_name, canonical_symbol
from dashpot.notation.printers.printing import to_text
from dashpot.notation.tree import Call, Equation, Power, Symbol, number, subtract, symbols_in, walk

_TRIALS = 3  # with numbers for the parameters, of a system too large to solve in symbols


@dataclass(frozen=True)
class EquationDetails(FormulaDetails):
    leaders: Sequence[str] = ()  # the symbols to solve for, if not the highest derivatives
    raised_orders: bool | None = None  # whether y^(4) is read as a derivative
    also: Sequence[str] = ()  # other texts that are right, though not equal to the key


@dataclass(frozen=True)
class KeyEquations:
    equations: Sequence[Equation]
    numeric: bool
    model: SolvedSystem | None
    too_large: bool = False


@per_key()
def prepare_equations(key: Key) -> KeyEquations:
    equations = key_reading(key, SYSTEM).value
    key = _with_unknowns(key, equations)
    numeric = is_numeric(key, list(chain(*equations)))
    try:
        return KeyEquations(
            equations, numeric, solve(space_of(key), equations, _named_leaders(key))
        )
    except OverBudgetError:
        return KeyEquations(equations, numeric, None, too_large=True)


def _with_unknowns(key: Key, equations: Sequence[Equation]) -> Key:
    """The key with a static system's unknowns as varying: the symbols that may have any sign."""
    names = [symbol.name for symbol in symbols_in(*chain(*equations))]
    fixed = {"t", *map(canonical_name, key.positive)}
    unknowns = tuple(name for name in names if name not in fixed)
    still = not set(names) & set(map(canonical_name, key.varying))
    if still and key.positive and 1 < len(equations) <= len(unknowns):
        return replace(key, varying=key.varying + unknowns)
    return key


def _named_leaders(key: Key) -> list[Symbol]:
    return [canonical_symbol(name) for name in EquationDetails.of(key).leaders]


@per_key()
def _in_numbers(key: Key, trial: int) -> SolvedSystem | None:
    """The key solved with seeded values, exact and 48 bits long, for its parameters."""
    space, equations = space_of(key, Budget(exact=20_000_000)), key_reading(key, SYSTEM).value
    nodes = list(walk(*chain(*equations)))
    kept = [node.argument for node in nodes if isinstance(node, Call)]
    kept += [node.exponent for node in nodes if isinstance(node, Power)]
    inside = set(symbols_in(*kept))
    values = {
        symbol: number(int((1 + seeded(symbol.name, trial)[0]) * 2**48))
        for symbol in map(Symbol, map(canonical_name, key.symbols))
        if not space.domain.moves(symbol)
        and symbol not in inside
        and space.domain.definition(symbol) is None
    }
    pinned = Space(space.ring, space.domain.defining(values))
    return solve(pinned, equations, _named_leaders(key))


def _compare(reading: Reading, key: Key, budget: Budget) -> Verdict:
    verdict = _compare_one(reading, key, budget)
    for other in _others(key) if verdict.status == "incorrect" else ():
        if (second := _compare_one(reading, other, budget)).status == "correct":
            return second
    prepared = prepare_equations(key)
    # A key with a line such as x' = v asks for first-order form.
    if verdict.status == "incorrect" and (model := prepared.model) and not model.kinematic:
        is_true = is_differentiated(reading.value, prepared.equations, model.leaders, key)
        return undecided(DIFFERENTIATED) if is_true else verdict
    return verdict


@per_key()
def _others(key: Key) -> list[Key]:
    details = {**key.details, "leaders": [], "also": []}
    return [replace(key, text=text, details=details) for text in EquationDetails.of(key).also]


def _compare_one(reading: Reading, key: Key, budget: Budget) -> Verdict:
    prepared = prepare_equations(key)
    verdict = REVIEW
    if prepared.model:
        try:
            verdict = _against(prepared.model, reading, key, budget)
        except OverBudgetError:
            verdict = REVIEW
    eased_by_numbers = prepared.model and budget.strained and not prepared.numeric
    if verdict is REVIEW and (prepared.too_large or eased_by_numbers):
        return _by_trials(reading, key)
    if verdict is REVIEW and (not prepared.model or len(prepared.equations) == 1):
        return _by_curves(reading, prepared.equations, key, budget)
    return verdict


def _by_trials(reading: Reading, key: Key) -> Verdict:
    for trial in range(_TRIALS):
        model = _in_numbers(key, trial)
        verdict = _against(model, reading, key, Budget(bits=400_000)) if model else REVIEW
        if verdict.status != "correct":
            witness = "it fails with sample values for the parameters"
            shown = incorrect(verdict.hint, witness, verdict.credit or 0)
            return shown if verdict.status == "incorrect" else verdict
    return correct(sampled=True)


def _against(model: SolvedSystem, reading: Reading, key: Key, budget: Budget) -> Verdict:
    model = model.on(model.free.ring.fork(budget))
    lines = []
    for equation in reading.value:
        refusal = out_of_terms(equation, key)
        lines.append(LineResult("barred", refusal.hint) if refusal else judge_line(equation, model))
    prepared = prepare_equations(key)
    if prepared.numeric and any(line.state in ("false", "unsure") for line in lines):
        lines = near_lines(lines, reading.value, prepared.equations, model, key.rtol)
    if any(line.state == "unsure" for line in lines):
        return REVIEW
    true = [line for line in lines if line.state == "true"]
    tolerance = (2 * key.rtol if prepared.numeric else ROUNDING) * any(x.inexact for x in true)
    basis = _basis(true, model, tolerance)
    rank, size, factor = len(basis), len(model.lines), ""
    if rank == size and any(line.twin is None for line in basis):
        rows = [line.slopes for line in basis]
        if not all(model.scales.is_constant(slope) for row in rows for slope in row.values()):
            scale = model.scales.judge(determinant(model.free.ring, rows))
            if scale.harmless is None:
                return REVIEW
            rank, factor = rank - (not scale.harmless), scale.factor
    return _verdict(lines, len(reading.faults), Tally(size, rank, model.kinematic), factor)


def _basis(true: list[LineResult], model: SolvedSystem, tolerance: float) -> list[LineResult]:
    if all(line.twin is not None for line in true):
        return list({line.twin: line for line in true}.values())
    true = sorted(true, key=lambda line: line.twin is None)
    ring = model.free.ring
    alone = [next(iter(line.slopes)) for line in true if len(line.slopes) == 1]
    # A slope such as sin(pi/6) - 1/2 is zero without looking it.
    plain = all(ring.is_independent(slope) for line in true for slope in line.slopes.values())
    if len(alone) == len(true) and plain and not any(line.sampled for line in true):
        return list(dict(reversed(list(zip(alone, true, strict=True)))).values())
    rows = [{place: ring.tree(slope) for place, slope in line.slopes.items()} for line in true]
    return [true[row] for row in independent_rows(rows, model.free.domain, ring.budget, tolerance)]


def _by_curves(reading: Reading, wanted: Sequence[Equation], key: Key, budget: Budget) -> Verdict:
    """Match equations one to one. Only a single equation can be shown wrong in this way."""
    space, lines = space_of(key, budget), []
    for equation in reading.value:
        if refusal := out_of_terms(equation, key):
            lines.append(LineResult("barred", refusal.hint))
            continue
        if len(reading.value) > 1 and space.same(*equation).equal:
            lines.append(LineResult("empty"))
            continue
        found = [same_curve(space, equation, goal) for goal in wanted]
        if prepare_equations(key).numeric and not any(match.equal for match in found):
            near = [is_near_curve(space, equation, goal, key.rtol) for goal in wanted]
            found = [
                Comparison(True) if close else match
                for close, match in zip(near, found, strict=True)
            ]
        twin = next((place for place, match in enumerate(found) if match.equal), None)
        if twin is not None:
            lines.append(LineResult("true", twin=twin, sampled=found[twin].sampled))
        elif len(wanted) == 1 and found[0].equal is False:
            lines.append(LineResult("false", found[0].witness))
        else:
            return REVIEW
    rank = len({line.twin for line in lines if line.state == "true"})
    return _verdict(lines, len(reading.faults), Tally(len(wanted), rank), "")


@dataclass(frozen=True)
class Tally:
    size: int  # of the key
    rank: int  # of the true equations
    kinematic: int = 0  # in the key; they can lose credit but earn none


def _verdict(lines: list[LineResult], unreadable: int, tally: Tally, factor: str) -> Verdict:
    """The verdict on a system. It earns the rank of its true equations, less its surplus lines."""
    wrong = [(n, line) for n, line in enumerate(lines, 1) if line.state not in ("true", "empty")]
    if tally.rank == tally.size and not unreadable and all(x.state == "weak" for _, x in wrong):
        return correct(any(line.sampled for line in lines))
    written = unreadable + sum(line.state != "empty" for line in lines)
    lost = tally.size - tally.rank + max(0, written - tally.size)
    credit = max(0.0, 1 - lost / (tally.size - tally.kinematic or tally.size))
    if not wrong and factor:
        hint = "The equations were combined with a factor that can be zero."
        return incorrect(hint, f"it is {factor}", credit)
    if not wrong:
        hint = "An equation is missing." if tally.rank else "This holds whatever the motion is."
        return incorrect(
            hint, f"{tally.rank} of {tally.size} independent equations are given", credit
        )
    place, line = min(wrong, key=lambda pair: pair[1].state != "undefined")
    name = f"Equation {place}" if len(lines) > 1 else "The equation"
    if line.state == "undefined":
        refusal = invalid(f"{name} cannot be graded, because {line.witness}. Retype it.")
        return replace(refusal, credit=credit)
    if line.state == "barred":
        return incorrect(line.witness, credit=credit)
    if line.state == "weak":
        hint = f"{name} was squared, or multiplied by something that can be zero."
        return incorrect(hint, f"see the factor {line.witness}", credit)
    more = [str(place) for place, line in wrong if line.state == "false"][1:]
    hint = f"{name} does not hold" + (f", nor does {' or '.join(more)}." if more else ".")
    return incorrect(hint, line.witness, credit)


def _as_equations(reading: Reading, key: Key, true: str) -> str:
    """With the key's relations put in, such as that a held body's coordinate is zero."""
    if not EquationDetails.of(key).relations:
        return reading.text
    space = space_of(key)
    return "; ".join(f"{to_text(space.form(subtract(*each)).tree())} = 0" for each in reading.value)


SYSTEM = Kind(
    read_equations,
    _compare,
    EquationDetails,
    prepare=prepare_equations,
    finder=EQUATIONS,
    how_to_type="One equation on each line.",
    answer_lines=3,
    noun="equations of motion",
    is_equations=True,
    equations=_as_equations,
)
EQUATION = replace(SYSTEM, how_to_type="One equation.", answer_lines=1, noun="equation of motion")
