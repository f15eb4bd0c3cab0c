"""A student's values in an author's LaTeX: `{{m}}`, or a formula such as `{{c/a}}`."""

import re
from collections.abc import Iterator

from dashpot.errors import InputError
from dashpot.notation.names import Vocabulary
from dashpot.notation.printers.latex import to_latex
from dashpot.notation.tree import Quotient, Symbol, walk
from dashpot.notation.values.placeholders import (
    PLACEHOLDER,
    exact_number,
    formula_of,
    is_latex_argument,
    value_of,
)
from dashpot.problems.formulas.formula import Formula
from dashpot.problems.formulas.measures import Measure
from dashpot.problems.sampling.parameters import Parameters, measure_of
from dashpot.problems.sampling.values import Values

NAME = re.compile(r"\s*[A-Za-z]\w*\s*")
MATHS_MARK = re.compile(r"(?<!\\)(?:\$|\\[\[\]()])")
UNCLOSED = re.compile(r"\{\{[\w\s+\-*/^().]+(?:\}(?!\})|\Z|\$)")
UNOPENED = re.compile(r"(?<!\{)\{[\w\s+\-*/^().]+\}\}")


def check_prose(text: str, parameters: Parameters, place: str) -> None:
    if _in_maths(text):
        cure = r"Close it with another $. A dollar sign is written \$."
        raise InputError(place, "some maths is opened and never closed", cure)
    braces = re.sub(r"\\.", "", text)
    surplus = braces.count("{") - braces.count("}")
    if surplus and (found := (UNCLOSED if surplus > 0 else UNOPENED).search(text)):
        cure = "Write a value between double braces, as in {{c/a}}."
        raise InputError(place, f"the braces of {found[0]!r:.60} do not match", cure)
    for formula in formulas_in(text, parameters, place):
        measure_of(formula, "", parameters.measures, place)


def formulas_in(text: str, parameters: Parameters, place: str) -> Iterator[Formula]:
    formulas = (_formula(found, parameters, place) for found in PLACEHOLDER.finditer(text))
    return filter(None, formulas)


def filled_prose(text: str, parameters: Parameters, values: Values, place: str = "text") -> str:
    """Replaces each placeholder by its value and unit, in maths or outside it."""

    def shown(found: re.Match[str]) -> str:
        if not (formula := _formula(found, parameters, place)):
            return found[0]
        if isinstance(formula.tree, Symbol):
            latex = parameters[formula.tree.name].measure.given(values[formula.tree.name])
        else:
            measure = measure_of(formula, "", parameters.measures, place)
            latex = _result(value_of(found, values, place), measure)
        if not _in_maths(text[: found.start()]):
            return f"${latex}$"
        is_raised = re.match(r"\s*\^(?!\{?\\circ)", text[found.end() :])
        if is_raised and latex.startswith(("-", r"\frac")):
            latex = rf"\left({latex}\right)"
        return f"{{{latex}}}"

    return PLACEHOLDER.sub(shown, text)


def may_name(text: str, name: str) -> bool:
    """Whether the text may show this symbol itself, and not only its value."""
    stem, text = re.escape(name.partition("_")[0]), PLACEHOLDER.sub(" ", text)
    text = re.sub(rf"\\(?!(?:var)?{stem})[A-Za-z]+|\b(?:sin|cos|tan|exp|ln|log)\b", " ", text)
    words = set() if name in ("a", "A") else set(re.findall(r"\w+", text))
    in_maths = (_in_maths(text[: each.start()]) for each in re.finditer(stem, text))
    return bool(words & {name, name.replace("_", "")}) or any(in_maths)


def _result(value: float, measure: Measure) -> str:
    """A pure number that is a simple fraction is shown as one."""
    exact = exact_number(value)
    is_fraction = any(isinstance(node, Quotient) for node in walk(exact))
    return to_latex(exact) if is_fraction and not measure.text else measure.given(value)


def _formula(found: re.Match[str], parameters: Parameters, place: str) -> Formula | None:
    """The formula between the braces, or None if they are LaTeX's own."""
    inside = found[1]
    if NAME.fullmatch(inside):
        return Formula(Symbol(parameters.find(inside.strip(), place).name), place)
    if "\\" in inside or is_latex_argument(found):
        return None
    try:
        formula = Formula(formula_of(found, parameters, place), place)
    except InputError:
        words = Vocabulary.found_in(inside).names
        is_latex = _in_maths(found.string[: found.start()]) and not set(words) & set(parameters)
        if is_latex or not words:
            return None
        raise
    return formula if formula.names else None


def _in_maths(text: str) -> bool:
    """Whether maths is open at the end of the text."""
    inside = display = False
    marks = list(MATHS_MARK.finditer(text))
    while marks:
        mark = marks.pop(0)
        # Two dollars open or close a display, unless the first closes inline maths: $a$$b$.
        doubled = text.startswith("$$", mark.start()) and (display or not inside)
        if doubled:
            marks.pop(0)
        inside, display = not inside, doubled and not inside
    return inside
