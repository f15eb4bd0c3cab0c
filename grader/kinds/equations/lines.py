"""Judge one equation of an answer against the solved key."""

from dataclasses import dataclass, field
from typing import Literal

from dashpot.grader.algebra.budget import OverBudgetError, UndefinedError
from dashpot.grader.algebra.ring import Polynomial
from dashpot.grader.algebra.rounding import rounded
from dashpot.grader.algebra.sampling import Comparison
from dashpot.grader.algebra.space import Space
from dashpot.grader.kinds.equations.solved import SolvedSystem, monic
from dashpot.notation.tree import ZERO, Equation, Symbol, subtract

# A weak line is true, but was multiplied by something that can be zero. A barred one uses a
# symbol that the part rules out.
State = Literal["true", "false", "weak", "empty", "unsure", "undefined", "barred"]


@dataclass(frozen=True)
class LineResult:
    state: State
    witness: str = ""
    slopes: dict[int, Polynomial] = field(default_factory=dict)
    twin: int | None = None  # the key's equation of which it is a multiple
    sampled: bool = False
    inexact: bool = False


def judge_line(equation: Equation, model: SolvedSystem) -> LineResult:
    try:
        form = (model.free.form(equation[0]) - model.free.form(equation[1])).cancelled()
        line = monic(form.numerator)
        _require_denominator(form.denominator, model.free)
    except UndefinedError as error:
        return LineResult("undefined", str(error))
    except OverBudgetError:
        line = None
    if line is not None and line.is_zero():
        return LineResult("empty")
    if line is not None and line in model.lines:
        return LineResult("true", slopes=model.slopes(line), twin=model.lines.index(line))
    truth, inexact = _truth(equation, model), False
    if truth.equal is False:
        near = _rounded(equation, model)
        truth, inexact = near or truth, near is not None
    if truth.equal is False:
        return LineResult("false", truth.witness)
    if truth.equal is None or line is None:
        return LineResult("unsure")
    return true_line(line, model, truth.sampled, inexact, form.denominator)


def _require_denominator(below: Polynomial, space: Space) -> None:
    """Refuse a denominator that is zero by an identity, such as sin(pi/6) - 1/2."""
    if len(below) == 1 or space.ring.is_independent(below):
        return
    if space.same(space.ring.tree(below), ZERO).equal:
        raise UndefinedError("it divides by zero")


def _truth(equation: Equation, model: SolvedSystem) -> Comparison:
    try:
        return model.solved.same(*equation, complex_key=True)
    except UndefinedError:
        return Comparison(False, "it has no value where the key's equations hold")


def _rounded(equation: Equation, model: SolvedSystem) -> Comparison | None:
    try:
        return rounded(model.solved, subtract(*equation), ZERO)
    except OverBudgetError:
        return None


def true_line(
    line: Polynomial,
    model: SolvedSystem,
    sampled: bool,
    inexact: bool,
    below: Polynomial | None = None,
) -> LineResult:
    """Classify an equation that holds, by the factor that it was multiplied by.

    `below` is the denominator that was cleared, which is no factor of the student's.
    """
    ring, scales = model.free.ring, model.scales
    atoms = ring.atoms_of(line)
    functions = [atom for atom in atoms if not isinstance(atom.tree, Symbol)]
    if any(symbol in model.leaders for atom in functions for symbol in atom.symbols):
        return LineResult("unsure")
    slopes = model.slopes(line)
    leading = [ring.atoms[leader].variable for leader in model.leaders]
    if any(slope.degrees()[variable] > 0 for slope in slopes.values() for variable in leading):
        # Not linear in the leaders: (x'' - g)(x''^2 + 1) is fine, and a squared equation is not.
        core = ring.one
        for factor, power in scales.doubtful_factors(line):
            core = ring.product(core, factor**power)
        slopes = model.slopes(core)
    if not slopes:
        return LineResult("empty")
    common, *others = slopes.values()
    for other in others:
        common = ring.gcd(common, other)
    scale = scales.judge(common if below is None else common / ring.gcd(common, below))
    if not scale.harmless:
        return LineResult("unsure") if scale.harmless is None else LineResult("weak", scale.factor)
    if not scales.is_constant(common):
        slopes = {place: slope / common for place, slope in slopes.items()}
    return LineResult("true", slopes=slopes, sampled=sampled, inexact=inexact)
