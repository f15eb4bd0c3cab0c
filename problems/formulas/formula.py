"""An author's formula: read by the students' own parser, checked for units, never executed."""

import math
import re
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache

from dashpot.errors import InputError, suggest
from dashpot.notation import tree as nodes
from dashpot.notation.names import Vocabulary, canonical_name
from dashpot.notation.printers.latex import to_latex
from dashpot.notation.printers.printing import to_text
from dashpot.notation.reading import parse_expression
from dashpot.notation.tables.spellings import FUNCTIONS
from dashpot.notation.tables.units import ZEROS
from dashpot.notation.values.evaluation import evaluate
from dashpot.notation.values.round_off import Sized, sized_value
from dashpot.problems.formulas.measures import PURE, Dimension, Measure, read_measure, si_measure

NAME = re.compile(r"[^\W\d_]\w{0,39}")
RESERVED = (*FUNCTIONS, "pi", "deg")


class UndefinedValueError(ArithmeticError):
    """A formula has no usable value at these numbers. Another draw may give it one."""

    def __init__(
        self, place: str, cause: str = "this formula has no real value", cure: str = ""
    ) -> None:
        super().__init__(place, cause, cure)
        self.cure = cure  # only a fault of the physics has its own
        self.place = place
        self.cause = cause


@dataclass(frozen=True, eq=False)
class Formula:
    tree: nodes.Tree
    place: str

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(symbol.name for symbol in nodes.symbols_in(self.tree)))

    @cached_property
    def text(self) -> str:
        return to_text(self.tree)

    @cached_property
    def is_complex(self) -> bool:
        """Whether it has the imaginary unit outside every abs."""
        return _is_complex(self.tree)

    @property
    def keeps_sign(self) -> bool:
        """Whether it is sure to be positive when all its names are."""
        return not any(map(_may_be_negative, nodes.walk(self.tree)))

    @cached_property
    def outside_circular(self) -> frozenset[str]:
        """The names that occur outside every sine, cosine and tangent."""
        waiting, names = [self.tree], set()
        while waiting:
            if isinstance(node := waiting.pop(), nodes.Symbol):
                names.add(node.name)
            elif getattr(node, "function", "") not in ("sin", "cos", "tan"):
                waiting += nodes.children(node)
        return frozenset(names)

    def size(self, sizes: Mapping[str, int]) -> int:
        """The formula's number of nodes, once the names in `sizes` are replaced by formulas."""
        return sum(sizes.get(getattr(node, "name", ""), 1) for node in nodes.walk(self.tree))

    def value(self, values: Mapping[str, float]) -> float:
        try:
            result = evaluate(self.tree, values)
        except ArithmeticError:
            raise UndefinedValueError(self.place) from None
        if isinstance(result, complex) or not math.isfinite(result):
            raise UndefinedValueError(self.place)
        return result

    def largest_term(self, values: Mapping[str, float]) -> float:
        terms = self.tree.terms if isinstance(self.tree, nodes.Sum) else (self.tree,)
        return max(abs(Formula(term, self.place).value(values)) for term in terms)

    def sized(self, values: Mapping[str, float], sizes: Mapping[str, float] | None = None) -> Sized:
        """The value for a key, in which round-off of a zero is zero. Draws go by `value`."""
        try:
            return sized_value(self.tree, values, sizes)
        except ArithmeticError:
            raise UndefinedValueError(self.place) from None

    def latex(self) -> str:
        return to_latex(self.tree)

    def with_numbers(
        self, values: Mapping[str, float], known: Mapping[str, Measure], result: Measure
    ) -> str:
        """The formula as LaTeX with SI numbers put in. Angles and matching units stay as given."""
        units = {known[name].text for name in self.outside_circular} - {""}
        numbers = {}
        for name in self.names:
            stays = name not in self.outside_circular or units == {result.text}
            numbers[name] = (known[name] if stays else known[name].in_si).given(values[name], 5)
        return to_latex(self.tree, replace=numbers)

    def with_formulas(self, formulas: Mapping[str, "Formula"]) -> "Formula":
        trees = {name: formulas[name].tree for name in self.names if name in formulas}
        return Formula(nodes.substitute(self.tree, trees), self.place)

    def scales(self, known: Mapping[str, Measure]) -> bool:
        """Whether an angle in it stays an angle: `2*theta`, but not `sin(theta)`."""
        angles = [name for name in self.names if known[name].angle]
        breaks = (n for n in nodes.walk(self.tree) if isinstance(n, nodes.Call | nodes.Quotient))
        return not any(
            symbol.name in angles
            for node in breaks
            for symbol in nodes.symbols_in(getattr(node, "denominator", node))
        )

    def dimension(self, known: Mapping[str, Measure], place: str) -> Dimension:
        return _dimension(self.tree, known, place)

    def must_give(self, measure: Measure, known: Mapping[str, Measure], place: str) -> None:
        found = si_measure(self.dimension(known, place))
        if found.dimension != measure.dimension and self.text != "0":
            said = f"its unit is {measure.text}" if measure.text else "it has no unit"
            mend = f'write unit = "{found.text}"' if found.text else "leave out the unit"
            cause = f"the formula's result is {found.words}, but {said}"
            raise InputError(place, cause, f"Mend the formula, or {mend}.")
        if measure.scale.alone in ZEROS and self.is_rise(known):
            cause = f"the formula gives a difference of temperatures, but {measure.text} has a zero"
            raise InputError(place, cause, f'Write unit = "K", or "delta_{measure.text}".')

    def is_rise(self, known: Mapping[str, Measure]) -> bool:
        """Whether it stays the same when all its temperatures go up together."""
        cold = {name: 1.3 + 0.07 * place for place, name in enumerate(self.names)}
        kelvin = read_measure("K", "").dimension
        warm = {name: x + (known[name].dimension == kelvin) for name, x in cold.items()}
        with suppress(ArithmeticError):
            return math.isclose(evaluate(self.tree, cold), evaluate(self.tree, warm))
        return False


@lru_cache(maxsize=4096)
def read_name(written: str, place: str) -> str:
    if NAME.fullmatch(written) and written not in RESERVED:
        with suppress(ValueError):
            return canonical_name(written)
    cure = "Use letters and then a subscript, as in m_1 or theta_0; not pi, or a function's name."
    raise InputError(place, f"{written!r:.60} cannot be the name of a value", cure)


def read_formula(
    text: str, names: Sequence[str], place: str, varying: Collection[str] = ()
) -> Formula:
    constants = tuple(name for name in names if name not in varying)
    try:
        formula = Formula(parse_expression(text, Vocabulary(constants, tuple(varying))), place)
    except InputError as error:
        raise InputError(place, f"in {text.strip()!r:.90}, {error.cause}", error.cure) from None
    for name in formula.names:
        if name not in names:
            raise InputError(place, f"{name} has no value", suggest(name, names))
    if any(isinstance(node, nodes.Matrix | nodes.Derivative) for node in nodes.walk(formula.tree)):
        cure = "Remove the matrix or derivative."
        raise InputError(place, "a formula must give one number", cure)
    return formula


def _is_complex(node: nodes.Tree) -> bool:
    inside = () if getattr(node, "function", "") == "abs" else nodes.children(node)
    return nodes.is_imaginary(node) or any(map(_is_complex, inside))


def _may_be_negative(node: nodes.Tree) -> bool:
    if isinstance(node, nodes.Call):
        return node.function not in ("sqrt", "exp", "cosh")
    return isinstance(node, nodes.Negative) or (isinstance(node, nodes.Number) and not node.value)


def _dimension(node: nodes.Tree, known: Mapping[str, Measure], place: str) -> Dimension:
    inner = [_dimension(child, known, place) for child in nodes.children(node)]
    match node:
        case nodes.Symbol():
            return known[node.name].dimension
        case nodes.Negative() | nodes.Call(function="abs"):
            return inner[0]
        case nodes.Sum():
            return _common_dimension(node, inner, place)
        case nodes.Product():
            return tuple(sum(powers, Fraction(0)) for powers in zip(*inner, strict=True))
        case nodes.Quotient():
            return tuple(above - below for above, below in zip(*inner, strict=True))
        case nodes.Call(function="sign" | "heaviside"):
            return PURE
        case nodes.Call(function="sqrt"):
            return tuple(power / 2 for power in inner[0])
        case nodes.Call():
            _must_be_pure(node.argument, inner[0], f"the argument of {node.function}", place)
        case nodes.Power():
            _must_be_pure(node.exponent, inner[1], "an exponent", place)
            if any(inner[0]):
                return tuple(power * _fixed_exponent(node, place) for power in inner[0])
    return PURE


def _common_dimension(node: nodes.Sum, inner: list[Dimension], place: str) -> Dimension:
    for term, dimension in zip(node.terms, inner, strict=True):
        if dimension != inner[0]:
            raise InputError(
                place,
                f"{to_text(node.terms[0])} is {si_measure(inner[0]).words}, but "
                f"{to_text(term).lstrip('-')}, in the same sum, is {si_measure(dimension).words}",
                "Mend the formula. A constant that has a unit needs a name under [given].",
            )
    return inner[0]


def _must_be_pure(node: nodes.Tree, dimension: Dimension, role: str, place: str) -> None:
    if any(dimension):
        cause = f"{to_text(node)} is {si_measure(dimension).words}, but it is {role}"
        raise InputError(place, cause, "Mend the formula, so that this is a pure number.")


def _fixed_exponent(node: nodes.Power, place: str) -> Fraction:
    if nodes.symbols_in(node.exponent):
        cause = f"{to_text(node.base)} has a unit, so its exponent must be a fixed number"
        raise InputError(place, cause, "Raise a ratio of like quantities instead.")
    try:
        return Fraction(Formula(node.exponent, place).value({})).limit_denominator(1000)
    except UndefinedValueError:
        raise InputError(place, "an exponent has no value", "Mend the formula.") from None
