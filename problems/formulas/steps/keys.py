"""The key of a part that asks for steps, with its typical mistakes and its lines of LaTeX."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace

from dashpot.errors import InputError
from dashpot.grader.key import Key, Mistake, named_text
from dashpot.notation.values.round_off import Sized
from dashpot.problems.formulas.formula import Formula, UndefinedValueError
from dashpot.problems.formulas.numbers_in import put_in, with_numbers
from dashpot.problems.formulas.steps.asked import Asked
from dashpot.problems.formulas.steps.calculation import Calculation, WrongFormula
from dashpot.problems.formulas.steps.zeros import mistaken_results, sized_results
from dashpot.problems.sampling.requirements import is_near
from dashpot.problems.sampling.values import Values
from dashpot.problems.tolerances import with_tolerance, zero_tolerance
from dashpot.problems.writing.words import name_latex


@dataclass(frozen=True)
class Worked:
    """One student's results, right and with each mistake."""

    values: Values
    results: Values
    mistaken: Mapping[str, Values]
    sized: Mapping[str, Sized]


def work_out(calculation: Calculation, values: Values) -> Worked:
    sized = sized_results(calculation, values)
    mistaken = {
        each.id: mistaken_results(calculation, sized, each) for each in calculation.mistakes
    }
    return Worked(values, {name: each.value for name, each in sized.items()}, mistaken, sized)


def _text(part: Asked, texts: Iterable[str]) -> str:
    return named_text(dict(zip(part.members, texts, strict=True)))


def _key(part: Asked, texts: Iterable[str], mistakes: Iterable[Mistake]) -> Key:
    key = part.context.names.key(part.kind, _text(part, texts), {})
    ways = {x.name: {"positive": way} for x in part.steps if (way := x.stated.written.positive)}
    if part.wanted[1:]:
        members = {name: {"kind": part.kind, **ways.get(name, {})} for name in part.wanted}
        key = replace(key, kind="values", details={"members": members})
    elif ways and part.kind != "equation":
        key = replace(key, details={**key.details, **ways[part.wanted[0]]})
    return replace(key, mistakes=tuple(mistakes))


def numeric_key(part: Asked, worked: Worked) -> tuple[Key, list[str]]:
    def typed(changed: Values) -> list[str]:
        return [x.measure.typed(changed.get(x.name, worked.results[x.name])) for x in part.steps]

    calculation, name = part.context.calculation, part.wanted[0]
    wrong = [(each, worked.mistaken[each.id]) for each in calculation.mistakes]
    wrong = [pair for pair in wrong if not pair[1].keys().isdisjoint(part.wanted)]
    taken = [worked.results[name], *(changed.get(name, 0) for _, changed in wrong)]
    for each in (x for x in part.context.other_mistakes if (x.step,) == part.wanted):
        with suppress(UndefinedValueError):
            value = each.formulas[name].value(worked.results)
            if not any(is_near(value, other) for other in taken):
                wrong.append((each, {name: value}))
    mistakes = (Mistake(x.id, _text(part, typed(changed)), x.say, x.hint) for x, changed in wrong)
    key = _key(part, typed({}), mistakes)
    for member, step in zip(part.members, part.steps, strict=True):
        if atol := zero_tolerance(worked.sized[step.name], step.measure):
            key = with_tolerance(key, member, {"atol": atol})
    shown = (step.measure.result(worked.results[step.name]) for step in part.steps)
    return key, _lines(part, shown)


def _lines(part: Asked, shown: Iterable[str]) -> list[str]:
    return [f"{name_latex(x)} &= {y}" for x, y in zip(part.wanted, shown, strict=True)]


def symbolic_key(part: Asked, values: Values | None) -> tuple[Key, list[str]]:
    """The key of the steps as formulas, and its lines of LaTeX. Any values are put into it."""
    calculation, names = part.context.calculation, part.context.names
    # With no equations to solve, there is no closed form to arrive at.
    keep = set() if calculation.tidy else set(part.declared)

    def spelt(mistake: WrongFormula | None = None) -> list[Formula]:
        kept = keep - set(calculation.reached_by(mistake) if mistake else ())
        formulas = [calculation.in_symbols(name, mistake, kept) for name in part.wanted]
        if values is None:
            return formulas
        return [Formula(put_in(each.tree, values, names), each.place) for each in formulas]

    right, mistakes = spelt(), []
    for each in (x for x in calculation.mistakes if _is_changed_by(part, x)):
        with suppress(InputError):  # it is too long for a student to have written
            text = _text(part, (formula.text for formula in spelt(each)))
            mistakes.append(Mistake(each.id, text, each.say, each.hint))
    key = _key(part, (each.text for each in right), mistakes)
    key = _declaring(part, key) if values is None else with_numbers(key, values)
    return key, _lines(part, (each.latex() for each in right))


def _is_changed_by(part: Asked, mistake: WrongFormula) -> bool:
    calculation = part.context.calculation
    if {*part.wanted}.isdisjoint(calculation.reached_by(mistake)):
        return False
    if not part.context.names_results:
        return True
    right = {name: step.formula for name, step in calculation.steps.items()}
    return part.context.trials.differ(part.wanted, right, mistake.formulas)


def equation_key(part: Asked) -> tuple[Key, list[str]]:
    calculation, (name,) = part.context.calculation, part.wanted

    def text(mistake: WrongFormula | None = None) -> str:
        stated = (mistake.equations if mistake else {}).get(name, part.steps[0].stated)
        used = (x for x in stated.names if x in calculation.steps and x != name)
        spelt = {x: calculation.in_symbols(x, mistake) for x in used}
        return " = ".join(side.with_formulas(spelt).text for side in stated.sides)

    wrong = (Mistake(x.id, text(x), x.say, x.hint) for x in calculation.mistakes)
    key = _key(part, [text()], (each for each in wrong if each.answer != text()))
    key = replace(_declaring(part, key), varying=(*key.varying, name))
    return key, [part.steps[0].stated.latex]


def _declaring(part: Asked, key: Key) -> Key:
    """The key, made to take the names of earlier results, and angles in their own range."""
    if not part.context.names_results:
        return key
    spell = part.context.calculation.in_symbols
    keep = () if part.context.calculation.tidy else part.declared
    tied = part.context.trials.parameters.formulas.items()
    relations = [f"{x} = {y.text}" for x, y in tied if {x, *y.names} <= {*key.symbols}]
    relations += [f"{name} = {spell(name, None, keep).text}" for name in part.declared]
    details: dict[str, object] = {"relations": relations, "ranges": part.context.trials.ranges}
    details |= {"numeric": False, "local": True}
    beside = part.wanted if part.wanted[1:] else ()  # one value may be given in terms of another
    symbols = (*key.symbols, *part.declared, *beside)
    return replace(key, symbols=symbols, details={**key.details, **details})
