"""Reads what a part asks of the steps: which ones, and whether in symbols or in numbers."""

from typing import Literal

from dashpot.errors import InputError
from dashpot.problems.files import description
from dashpot.problems.files.part_settings import is_own_question, refuse_options
from dashpot.problems.formulas.steps.asked import StepContext
from dashpot.problems.formulas.steps.derivation import find_step
from dashpot.problems.formulas.steps.parts import StepPart

VALUE = "_value"  # the part `speed_value` asks for the number of the part `speed`
MOST_VALUES = 12  # in one part


def names_results(written: description.FormulaProblem) -> bool:
    laws = [law for step in written.steps.values() for law in (step, *step.cases.values())]
    return (
        any(law.equation for law in laws)
        or any(step.at or step.cases for step in written.steps.values())
        or any(not isinstance(part.like, str) for part in written.parts.values())
        or any(_stem(name, written) for name in written.ask)
    )


def settings_of(name: str, written: description.FormulaProblem) -> description.Part:
    """A part's settings. A value asks for the same steps as its formula."""
    own = written.parts.get(name, description.Part())
    if not (stem := _stem(name, written)):
        return own
    formula = written.parts.get(stem, description.Part())
    prompt = own.prompt or formula.prompt * (stem not in written.ask)
    return own.model_copy(update={"like": formula.like or stem, "prompt": prompt})


def read_step_part(
    name: str,
    written: description.FormulaProblem,
    context: StepContext,
    earlier: tuple[StepPart, ...],
) -> StepPart:
    settings, place = settings_of(name, written), f"parts.{name}"
    refuse_options(settings, place)
    like = [settings.like or name] if isinstance(settings.like, str) else settings.like
    where = f"{place}.like" if settings.like != "" else "ask"
    steps = [find_step(each, context.calculation.steps, where) for each in like]
    wanted = tuple(step.name for step in steps)
    if not 0 < len(set(wanted)) == len(wanted) <= MOST_VALUES:
        raise InputError(where, "this is no list of steps", f"Name 1 to {MOST_VALUES}, each once.")
    free = next((step for step in steps if step.variables), None)
    stem = _stem(name, written)
    is_paired = name + VALUE in written.ask and _stem(name + VALUE, written)
    kind: Literal["quantity", "expression", "equation"]
    if settings.kind == "equation" and steps[0].stated.start and not steps[1:]:
        kind = "equation"
    elif settings.kind not in (None, "quantity", "expression"):
        cure = 'A step is asked as a "quantity" or an "expression". Other kinds need a key.'
        raise InputError(f"{place}.kind", f"a step cannot be a {settings.kind}", cure)
    elif free and (stem or settings.kind == "quantity"):
        cause = f"{free.name} depends on {free.variables[0]}, which has no value"
        cure = f"Remove {name}." if stem else 'Write kind = "expression".'
        raise InputError("ask" if stem else f"{place}.kind", cause, cure)
    else:
        kind = settings.kind or ("expression" if free or is_paired else "quantity")
    formulas = (x.name for x in earlier if x.kind == "expression" and not x.in_numbers)
    twin = stem if kind == "quantity" and stem in formulas else ""
    in_numbers = kind == "expression" and bool(settings.numbers)
    return StepPart(name, wanted, kind, context, earlier, in_numbers, twin)


def _stem(name: str, written: description.FormulaProblem) -> str:
    """The part whose value this one asks for, if any."""
    own, stem = written.parts.get(name, description.Part()), name.removesuffix(VALUE)
    if stem == name or own.like or is_own_question(own) or name in written.steps:
        return ""
    if is_own_question(written.parts.get(stem, description.Part())):
        cure = f"Make {stem} a step, or give {name} a key of its own."
        raise InputError("ask", f"{stem} is a question with a key, so it has no value", cure)
    return stem if stem in (*written.parts, *written.steps, *written.ask) else ""
