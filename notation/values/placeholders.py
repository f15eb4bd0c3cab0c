"""Puts a student's values into text, in place of each `{{formula}}`.

Problems and amendments share this. Formulas are read by the students' parser, and never executed.
"""

import re
from collections.abc import Iterable, Mapping
from fractions import Fraction

from dashpot.errors import InputError
from dashpot.notation.names import Vocabulary, canonical_keys
from dashpot.notation.printers.printing import to_text
from dashpot.notation.reading import parse_expression
from dashpot.notation.tree import Tree, number, symbols_in
from dashpot.notation.values.round_off import sized_value

# A formula may hold single braces, as in {{m_{1}/2}}.
PLACEHOLDER = re.compile(r"\{\{([^{}](?:[^{}]|\{[^{}]*\})*)\}\}")
LARGEST_DENOMINATOR = 10_000
_SAME = 1e-12
_LATEX_ARGUMENT = re.compile(r"(?:\\[A-Za-z]+|[\]}^_])\Z")


def is_latex_argument(found: re.Match[str]) -> bool:
    r"""Whether the outer braces also enclose an argument, as in \frac{{a}}{{b}} or x^{{n}}."""
    return bool(_LATEX_ARGUMENT.search(found.string[max(0, found.start() - 20) : found.start()]))


def check_braces(text: str, place: str) -> None:
    """Refuses a placeholder that is left open, or is closed without being opened."""
    if ("{{" in text or "}}" in text) and text.count("{") != text.count("}"):
        cause = f"the braces in {text.strip()!r:.90} do not match"
        raise InputError(place, cause, "Write a value between double braces, as in {{c/a}}.")


def formula_of(found: re.Match[str], names: Iterable[str], place: str) -> Tree:
    vocabulary = Vocabulary(names)
    try:
        tree = parse_expression(found[1], vocabulary)
    except InputError as error:
        cause = error.cause
    else:
        unknown = [each for each in symbols_in(tree) if str(each) not in vocabulary.symbols]
        if not unknown:
            return tree
        cause = f"{unknown[0]} has no value"
    cure = f"Write a formula in {', '.join(vocabulary.symbols) or 'numbers'}."
    raise InputError(place, f"in {found[0]:.90}, {cause}", cure)


def names_in(text: str, names: Iterable[str], place: str) -> tuple[str, ...]:
    """The values that a key's placeholders use."""
    known = tuple(names)
    meant = (found for found in PLACEHOLDER.finditer(text) if not _is_latex(found, known))
    trees = (formula_of(found, known, place) for found in meant)
    return tuple(symbol.name for symbol in symbols_in(*trees))


def value_of(found: re.Match[str], values: Mapping[str, float], place: str) -> float:
    values = canonical_keys(values)
    tree = formula_of(found, values, place)
    try:
        return sized_value(tree, values).value
    except ArithmeticError:
        where = ", ".join(f"{each} = {values[each.name]:g}" for each in symbols_in(tree))
        cause = f"{found[0]:.90} has no real value" + f" where {where}" * bool(where)
        cure = "Mend the formula, or keep such values out of the draws."
        raise InputError(place, cause, cure) from None


def exact_number(value: float) -> Tree:
    """The short decimal or the simple fraction that the value is; or else eight figures of it."""
    decimal = float(f"{value:.10g}")
    if abs(decimal - value) <= _SAME * abs(value):
        return number(decimal + 0.0)
    fraction = Fraction(value).limit_denominator(LARGEST_DENOMINATOR)
    if abs(fraction - value) <= _SAME * abs(value) and abs(fraction.numerator) < 1e6:
        return number(fraction)
    return number(float(f"{value:.8g}"))


def with_values(text: str, values: Mapping[str, float], place: str, exact: bool = True) -> str:
    """A key with its placeholders worked out, in SI. Each enters as one number.

    Without `exact`, a fraction is written as a decimal, as suits a measurement.
    """

    def shown(found: re.Match[str]) -> str:
        if _is_latex(found, values):
            return found[0]
        value = value_of(found, values, place)
        typed = to_text(exact_number(value)) if exact else f"{value:.8g}"
        typed = f"({typed})" if _needs_brackets(typed, found) else typed
        return f"{{{typed}}}" if "\\" in text and is_latex_argument(found) else typed

    return PLACEHOLDER.sub(shown, text)


def _is_latex(found: re.Match[str], names: Iterable[str]) -> bool:
    r"""Whether these are LaTeX's braces in a key, as in \frac{{x}}{{2}} where x has no value."""
    if "\\" not in found.string or not is_latex_argument(found):
        return False
    try:
        formula_of(found, names, "")
    except InputError:
        return True
    return False


def _needs_brackets(typed: str, found: re.Match[str]) -> bool:
    """Whether anything beside the number could bind to a part of it, or run into it."""
    before = found.string[: found.start()].rstrip(" ")[-1:]
    after = found.string[found.end() :]
    opens = before in "=;,:([{\n"
    closes = after.lstrip(" ")[:1] in ";,)]}\n"
    if "/" in typed:
        return not (opens and closes)
    has_unit = bool(re.match(r" +[^\W\d]| *[%°]|[eE][-+]?\d", after))
    if typed.startswith("-"):
        return not (opens and (closes or has_unit))
    is_operand = after.lstrip()[:1] in "+-*/^="
    return not ((opens or before in "+-*/^") and (closes or has_unit or is_operand))
