"""Typical wrong answers: those that a broken model leads to, and those of statics."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass

from sympy import Add, Expr, Symbol, cos, pi, sin

from dashpot.dynamics.model import Model
from dashpot.errors import InputError
from dashpot.grader.key import Mistake
from dashpot.mechanics.lumped import mistakes
from dashpot.problems.asks.framework.ask import Question
from dashpot.problems.asks.framework.view import Setting
from dashpot.problems.writing.bridge import tidy

MOST_COORDINATES = 4  # in a system whose broken models are all solved again
# The mistakes that leave a model symmetric and stable, so that its numbers look plausible.
PLAUSIBLE = (
    "missing", "swapped", "no-gravity", "weights-kept", "cosine-for-sine", "whole-weight",
    "no-inertia", "tie-ratio", "absolute-friction",
)  # fmt: skip


@dataclass(frozen=True)
class StaticSlip:
    id: str
    say: str
    hint: str
    wrong: Mapping[str, Expr]  # by coordinate; the others are right


def carried(setting: Setting, right: str, answer_of: Callable[[Model], str]) -> Iterator[Mistake]:
    """The answers that follow from each broken model, where it has one and that is wrong."""
    for broken in setting.broken if len(setting.coordinates) <= MOST_COORDINATES else ():
        if broken.kind == "input-sign":  # only a block diagram merges the loads
            continue
        try:
            answer = answer_of(broken.model)
        except InputError:
            continue
        if answer != right:
            yield Mistake(broken.id, answer, broken.say, broken.hint)


def plausible(question: Question) -> Iterator[mistakes.Mistake]:
    """The few broken models that are worth solving in each student's numbers.

    After the equations of motion there are none: the grader carries that part's mistakes forward.
    """
    setting = question.setting
    if question.follows("eom") or len(setting.coordinates) > MOST_COORDINATES:
        return
    for broken in setting.broken:
        is_one_sided = broken.kind == "missing" and broken.id.count(":") == 2
        if broken.kind in PLAUSIBLE and not is_one_sided:
            yield broken


def distinct(found: Iterable[Mistake], right: str) -> tuple[Mistake, ...]:
    """Without any that repeats an earlier one, or is the key."""
    kept = {(each.id, each.answer): each for each in found if each.answer != right}
    return tuple(kept.values())


def static_slips(
    setting: Setting, rest: Mapping[str, Expr], off: Iterable[str] = ()
) -> Iterator[StaticSlip]:
    """Short cuts to a rest position that hold for one spring and one body, but not here."""
    system = setting.system
    for slip in (*_short_cuts(setting, rest, set(off)), *_of_angles(system.model, rest)):
        wrong = {name: each for name, each in slip.wrong.items() if tidy(each - rest[name]) != 0}
        if wrong:
            yield StaticSlip(slip.id, slip.say, slip.hint, wrong)


def _of_angles(model: Model, rest: Mapping[str, Expr]) -> Iterator[StaticSlip]:
    for angle in map(Symbol, model.angles):
        in_degrees = {of(angle): of(180 * angle / pi) for of in (sin, cos)}
        yield StaticSlip(
            f"degrees:{angle}",
            f"The number of degrees in {angle} was taken as radians.",
            "Check the unit of the angle.",
            {name: each.xreplace(in_degrees) for name, each in rest.items()},
        )


def _short_cuts(setting: Setting, rest: Mapping[str, Expr], off: set[str]) -> Iterator[StaticSlip]:
    system = setting.system
    signs = {name: -each for name, each in rest.items()}
    hint = "Check which way each coordinate is positive."
    yield StaticSlip("rest-sign", "The displacement has the wrong sign.", hint, signs)
    if system.model.ties or any(body.turns for body in system.bodies.values()):
        return
    loads = {
        balance.coordinate: Add(*(
            term.expr
            for term in balance.terms
            if not term.size.stretch and str(term.size.coefficient) not in off
        ))
        for balance in system.model.balances
    }  # fmt: skip
    whole = Add(*loads.values())
    springs = [span.symbol for span in system.spans if span.kind == "spring"]
    if whole == 0 or len(springs) < 2:
        return
    ways = [
        (f"one-spring:{spring}", 1 / spring,
         f"a load over {spring}: that is the stretch of one spring that carries just that load")
        for spring in dict.fromkeys(springs)
    ]  # fmt: skip
    ways += [
        ("parallel", 1 / Add(*springs), "the load over the sum of all the stiffnesses: that needs "
         "springs in parallel, which all stretch by the same amount"),
        ("series", Add(*(1 / spring for spring in springs)), "the sum of the stretches of springs "
         "in series: that needs every spring to carry the whole load"),
    ]  # fmt: skip
    for id, compliance, fault in ways:
        for name in rest:
            yield StaticSlip(
                f"{id}:{name}",
                f"At rest, {name} is not {fault}. Balance the forces on every body.",
                "Ask what force each spring carries at rest.",
                {name: tidy((loads[name] or whole) * compliance)},
            )
