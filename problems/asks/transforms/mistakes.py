"""The typical mistakes in finding a transform. They keep their ids in all three asks."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from dashpot.dynamics.model import Model
from dashpot.dynamics.numeric.laplace import Transform, gathered
from dashpot.dynamics.numeric.rational import RationalFunction
from dashpot.dynamics.transfer import in_numbers
from dashpot.grader.judge import judge
from dashpot.grader.key import Key, Mistake
from dashpot.notation import tree
from dashpot.notation.printers.printing import to_text
from dashpot.notation.tree import Tree
from dashpot.notation.values.evaluation import evaluate
from dashpot.problems.asks.framework.ask import Ask
from dashpot.problems.asks.framework.mistakes import plausible, solved
from dashpot.problems.asks.transforms.output import Output
from dashpot.problems.asks.transforms.sources import Drive, Sources
from dashpot.problems.sampling.values import Values

Wrong = tuple[str, str, str, Tree]  # a mistake's id, explanation, hint and answer
Points = Sequence[Mapping[str, float]]  # values of s or of t

FAR = 0.15  # of a formula's greatest size: no rounding moves it so far
MOST_WRONG_MODELS = 4
OF_START = "Check the transform of each derivative."
OF_INPUT = "Check the transform of the input."
CONFUSED = {"step": "impulse", "impulse": "step", "ramp": "step", "pulse": "step"}
CALLED = {"step": "a step", "impulse": "an impulse", "ramp": "a ramp", "pulse": "a pulse"}


class WrongTransform(NamedTuple):
    id: str
    say: str
    hint: str
    transform: Transform


def told_apart(
    key: Key, right: Tree, found: Iterable[Wrong], points: Points = ()
) -> tuple[Mistake, ...]:
    """The mistakes that the grader would not take for the key.

    Asking it is slow, so it is spared those that are far from the key at some of these points.
    """
    wanted, kept = _sampled(right, points), {}
    reach = FAR * max(map(abs, wanted), default=0.0)
    for id, say, hint, formula in found:
        if (text := to_text(formula)) not in ("0", key.text):
            is_far = any(
                abs(a - b) > reach for a, b in zip(_sampled(formula, points), wanted, strict=False)
            )
            if is_far or judge(text, key).status == "incorrect":
                kept[id] = Mistake(id, text, say, hint)
    return tuple(kept.values())


def _sampled(formula: Tree, points: Points) -> list[float]:
    try:
        return [evaluate(formula, point) * point.get("s", 1) for point in points]
    except (ArithmeticError, ValueError):
        return []


def of_transform(ask: Ask, output: Output, values: Values) -> Iterator[WrongTransform]:
    sources = output.sources(values)
    for id, say, hint, wrong in of_sources(sources):
        yield WrongTransform(id, say, hint, output.of(wrong, values))
    yield from _of_first_derivative(output, values)

    def of_model(model: Model) -> Transform:
        return output.of(sources, values, model)

    for each, transform in islice(solved(plausible(ask), of_model), MOST_WRONG_MODELS):
        yield WrongTransform(each.id, each.say, each.hint, transform)


def of_sources(sources: Sources) -> Iterator[tuple[str, str, str, Sources]]:
    given = {name: at for name, at in sources.start.items() if at != tree.ZERO}
    if given:
        wrong = sources.with_start(dict.fromkeys(given, tree.ZERO))
        yield "no-start", "The initial values are left out.", OF_START, wrong
        say = "The initial values have the wrong sign: a derivative becomes s X(s) - x(0)."
        wrong = sources.with_start({name: tree.negated(at) for name, at in given.items()})
        yield "start-sign", say, OF_START, wrong
    for name in given if 1 < len(given) < 4 else ():
        wrong = sources.with_start({name: tree.negated(given[name])})
        say = f"The initial value of {name} has the wrong sign."
        yield f"start-sign:{name}", say, OF_START, wrong
    for name, drive in sources.drives.items():
        for id, say, other in _of_drive(name, drive):
            yield f"{id}:{name}", say, OF_INPUT, sources.with_drive(name, other)
    if sources.constant != tree.ZERO:
        hint = "A constant term is a step, and has a transform too."
        say = "The constant term is left out."
        yield "no-constant", say, hint, replace(sources, constant=tree.ZERO)
        say = "The constant term is not divided by s."
        yield "constant-undivided", say, hint, replace(sources, constant=tree.ONE)


def _of_drive(name: str, drive: Drive) -> Iterator[tuple[str, str, Drive]]:
    if drive.whole != tree.ZERO:
        yield "no-input", f"The input {name} is left out.", Drive("none", tree.ZERO)
    if other := CONFUSED.get(drive.shape):
        say = f"Here {name} is transformed as {CALLED[other]}, but it is {CALLED[drive.shape]}."
        yield "input-shape", say, replace(drive, shape=other, times=drive.times[:1])
    if drive.shape != "none":
        size = {"impulse": "area", "ramp": "size"}.get(drive.shape, "amplitude")
        say = f"The {size} of {name} is taken as 1."
        yield "unit-input", say, replace(drive, amplitude=tree.ONE)
    if drive.shape == "sine":
        say = "The transform of sin(w t) has w above the line, and that factor is missing."
        smaller = tree.Quotient(drive.amplitude, drive.frequency)
        yield "sine-factor", say, replace(drive, amplitude=smaller)
    if len(drive.times) == 1:
        yield "no-delay", f"The delay of {name} is left out.", replace(drive, times=())


def _of_first_derivative(output: Output, values: Values) -> Iterator[WrongTransform]:
    """In one equation of second order, the initial value goes into the first derivative too."""
    name, field = output.name, output.model.field
    if output.view.states != [name, f"{name}'"] or len(rows := output.view.equations.rows) > 1:
        return
    if f"{name}'" in rows[0]:
        share = in_numbers(rows[0][f"{name}'"] / rows[0][f"{name}''"], field, values)
        lost = share * RationalFunction.of([output.start(values)[name]])
        response = lost * output.gains(values)[f"{name}'"]
        pieces = [*output.transform(values).items(), (0.0, -response)]
        say = f"The initial value of {name} is left out of the transform of {name}'."
        yield WrongTransform("start-in-rate", say, OF_START, gathered(pieces))
