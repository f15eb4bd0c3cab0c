"""The operating point as a question speaks of it, and as a key derives it."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from sympy import Symbol

from dashpot.documents.tree import Equations
from dashpot.dynamics.steady.motion import Point, SteadyMotion, near_name
from dashpot.dynamics.symbols import base_name
from dashpot.grader.follow_through.follows import Steady, either, near_steady
from dashpot.grader.key import Key
from dashpot.notation.latex import to_latex
from dashpot.problems.asks.framework.subject import Step, Subject
from dashpot.problems.asks.framework.view import ModelView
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


def opening(view: ModelView, values: Values) -> str:
    """The sentences that open a question about a linearised model."""
    if not view.tangent:
        return f"Consider {view.subject.near_operating_point()}."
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
    return "Operating point", numerically(point), [Equations(lines)]


def numerically(point: Point) -> str:
    prose = "Put in the data, and solve numerically, by Newton's method for example."
    if point.chosen_by:
        prose += f" Of the roots, this has {_nearest(point)}."
    return prose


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


def from_exact(key: Key, view: ModelView, sources: Sequence[str], values: Values) -> Key:
    """The key, which now follows from the student's exact equations too, once they are linear."""
    assert view.tangent
    in_numbers = "numbers" in key.details or key.follows.get("rule") == "measured"
    if not (key.follows and sources and in_numbers):
        return key
    motion = view.tangent.motion
    steady = steady_rule(view.subject, motion, motion.point(values))
    near = near_steady(sources, view.exact.text, steady, {**key.follows, "also": []})
    return replace(key, follows=either(key.follows, near))
