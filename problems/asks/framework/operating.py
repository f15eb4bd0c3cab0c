"""The operating point as a question speaks of it, and as a key derives it."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from sympy import Symbol

from dashpot.documents.tree import Equations
from dashpot.dynamics.equations import is_linear
from dashpot.dynamics.steady.motion import Point, SteadyMotion, near_name
from dashpot.dynamics.symbols import base_name
from dashpot.grader.details import renamed
from dashpot.grader.follow_through.follows import Steady, either, near_given, near_steady, unchecked
from dashpot.grader.key import Key
from dashpot.notation.printers.latex import to_latex
from dashpot.notation.values.substitution import latex_in_numbers, substituted
from dashpot.problems.asks.framework.subject import Step, Subject
from dashpot.problems.asks.framework.view import ModelView
from dashpot.problems.formulas.measures import read_measure
from dashpot.problems.sampling.values import Values
from dashpot.problems.writing.bridge import sum_of
from dashpot.problems.writing.numbers import shown
from dashpot.problems.writing.words import listed, listed_names, maths, name_latex, plural


def conditions(inputs: Sequence[str], values: Collection[str]) -> str:
    """What the inputs are at the operating point: "f constant at its given value"."""
    given = [name for name in inputs if name in values]
    own = plural(given, "its given value", "their given values")
    held = [f"{listed_names(given)} constant at {own}"] if given else []
    return listed([*held, *(f"${name_latex(name)} = 0$" for name in inputs if name not in given)])


def choice(point: Point | None) -> str:
    """The rule that picks one of several operating points, if there are several."""
    if not (point and point.chosen_by):
        return ""
    rule = f" There is more than one: take that with {_nearest(point)}"
    return f"{rule}, and of two that are equally near, the greater."


def _nearest(point: Point) -> str:
    target = near_name(point.chosen_by)
    return f"{maths(point.chosen_by)} nearest {maths(target) if target in point.values else 'zero'}"


def described(subject: Subject, motion: SteadyMotion, values: Values) -> str:
    """The operating point in words, which give nothing of it away, with a full stop."""
    held = conditions(motion.model.inputs, values)
    steady = "the steady motion" if motion.drifting else f"the {subject.words.rest}"
    return f"{steady}{f' with {held}' * bool(held)}.{choice(motion.point(values))}"


def opening(view: ModelView, values: Values, again: bool) -> str:
    """The sentences that open a question about a linearised model."""
    if not view.tangent:
        return f"Consider {view.subject.near_operating_point()}."
    if again:
        return "Use the same linear model, in which each variable stands for its deviation."
    about = described(view.subject, view.tangent.motion, values)
    return f"Use the linear model about {about} Each variable then stands for its deviation."


def balance_step(subject: Subject, motion: SteadyMotion, off: Collection[str] = ()) -> Step:
    """The step of a key that sets the rates to zero."""
    write, zeros = subject.write, dict.fromkeys(map(Symbol, off), 0)
    lines = []
    for terms in motion.sums:
        left = (each.subs(zeros) for each in terms)
        lines.append(f"0 &= {to_latex(sum_of(write.tree(each) for each in left if each != 0))}")
    prose = f"{subject.words.still}, which leaves"
    if drifting := listed_names(motion.drifting):
        prose = (
            f"Nothing holds {drifting} in place, so what becomes steady is the speed. The other "
        )
        prose += "rates are zero"
        if origins := [base_name(name) for name in motion.unknowns if name != base_name(name)]:
            is_needed = len(origins) < len(motion.drifting)
            prose += f", and positions are measured from {listed_names(origins)}" * is_needed
        prose += ":"
    return "Nothing changes", prose, [Equations(tuple(lines))]


def solution_step(subject: Subject, motion: SteadyMotion, point: Point) -> Step:
    """The step of a key that gives the unknowns of the steady motion in numbers."""
    model, write, values = motion.model, subject.write, point.values
    if point.is_closed and motion.closed:
        lines = tuple(
            write.working(name_latex(str(name)), at, values, model.scale(str(name)), formula=True)
            for name, at in motion.closed.items()
        )
        return "Operating point", "Solve, and put in the data in SI units.", [Equations(lines)]
    lines = tuple(
        f"{name_latex(name)} &= {shown(values[name], model.scale(name))}"
        for name in motion.unknowns
    )
    prose, shown_equations = numerically(subject, motion, point)
    return "Operating point", prose, [shown_equations, Equations(lines)]


def numerically(subject: Subject, motion: SteadyMotion, point: Point) -> tuple[str, Equations]:
    """How a key says that it solves the steady equations, and those with the data in them."""
    data = {name: at for name, at in point.values.items() if name not in motion.unknowns}
    # The balances hold only differences of temperature, so any one scale will do.
    scales = {name: each.scale for name, each in motion.model.variables.items() if each.scale}
    data |= {n: read_measure(scales[n], "").from_si(data[n]) for n in scales if n in data}
    sums = (substituted(sum_of(map(subject.write.tree, terms)), data) for terms in motion.sums)
    lines = tuple(f"0 &= {latex_in_numbers(each)}" for each in sums)
    prose = "Put in the data in SI units"
    if scales:
        prose += f", with temperatures in ${read_measure(min(scales.values()), '').latex}$"
    if is_linear(motion.model):
        return f"{prose}, and solve these linear equations together.", Equations(lines)
    prose += ", and solve numerically, by Newton's method for example."
    if point.chosen_by:
        prose += f" Of the roots, this has {_nearest(point)}."
    return prose, Equations(lines)


def slope_steps(view: ModelView, values: Values, has_point: bool) -> Iterator[Step]:
    """The steps of a key from the exact equations to the slopes."""
    assert view.tangent
    subject, tangent = view.subject, view.tangent
    point = tangent.motion.point(values)
    named = {gain.name: each for each, gain in tangent.slopes.items() if str(gain) in tangent.named}
    if not has_point and named:
        yield balance_step(subject, tangent.motion)
        yield solution_step(subject, tangent.motion, point)
    lines = []
    for name, each in named.items():
        lines.append(subject.write.working(name_latex(name), each.formula, point.values, "", True))
    prose = "For small deviations, a term that is not linear changes by its slope at the operating "
    prose += "point times the deviation. The steady terms cancel."
    if lines:
        owners = listed(dict.fromkeys(subject.name(each.element) for each in named.values()))
        prose += f" In SI units, the {plural(lines, 'slope', 'slopes')} for {owners} "
        prose += plural(lines, "is", "are")
    yield "Slopes", prose, [Equations(tuple(lines))] if lines else []


def steady_rule(subject: Subject, motion: SteadyMotion, point: Point) -> Steady:
    """What the grader needs to find the operating point of a student's own equations."""
    model, values = motion.model, point.values
    own = (each for each in motion.at if base_name(each.name) in motion.equations.coordinates)
    return Steady(
        {name: values[name] for name in (*model.constants, *model.inputs) if name in values},
        {name: values[name] for name in motion.unknowns},
        {each.name: subject.write.text(motion.at[each]) for each in own if motion.at[each] != 0},
    )


def deviation(name: str) -> str:
    return f"d{name}"


def deviating(view: ModelView) -> list[str]:
    """The variables whose deviations have a name that nothing else has taken."""
    taken = {each.replace("_", "") for each in (*view.names.symbols, *view.names.varying)}
    moving = (name for name in view.model.variables if name in view.names.varying)
    return [name for name in moving if deviation(name).replace("_", "") not in taken]


def with_deviations(key: Key, view: ModelView) -> Key:
    """The key of a linear part, in whose answer `dx` is as good as `x`."""
    names = deviating(view)
    same = {deviation(name): name for name in names}
    varying = (*key.varying, *map(deviation, names))
    return replace(key, varying=varying, details={**key.details, "also_written": same})


def from_exact(
    key: Key, view: ModelView, models: Sequence[str], points: Sequence[str], values: Values
) -> Key:
    """The key, which now also follows from the student's exact equations or operating point."""
    assert view.tangent
    is_in_numbers = "numbers" in key.details or key.follows.get("rule") in ("measured", "analysed")
    if not key.follows or not is_in_numbers or key.details.get("numeric") is False:
        return replace(key, follows=either(dict(key.follows), *map(unchecked, (models, points))))
    motion, then = view.tangent.motion, {**key.follows, "also": []}
    steady = steady_rule(view.subject, motion, motion.point(values))
    rules = (
        rule(sources, view.exact.text, steady, then)
        for rule, sources in ((near_steady, models), (near_given, points))
        if sources
    )
    return replace(key, follows=either(dict(key.follows), *rules))


def without_slopes(key: Key, slopes: Values) -> Key:
    """The key with a number for each named slope, so that no answer can get by with the name."""
    numbers = {name: f"({value:.12g})" for name, value in slopes.items()}

    def filled(data: Any) -> Any:
        if isinstance(data, str):
            return renamed(data, numbers)
        if isinstance(data, Mapping):
            return {name: filled(each) for name, each in data.items() if name not in numbers}
        if isinstance(data, list | tuple):
            return [
                filled(each) for each in data if not (isinstance(each, str) and each in numbers)
            ]
        return data

    return replace(
        key,
        symbols=tuple(filled(key.symbols)),
        details=filled(key.details),
        follows=filled(key.follows),
        mistakes=tuple(replace(each, answer=filled(each.answer)) for each in key.mistakes),
    )
