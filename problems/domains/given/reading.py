"""Reads the [model] table: its formulas, and which name is a constant, an input or an unknown."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from pydantic import Field

from dashpot.dynamics.model import Model, Quantity
from dashpot.dynamics.reading import names_written
from dashpot.errors import InputError, suggest
from dashpot.notation.calculus import time_derivative
from dashpot.notation.names import Vocabulary
from dashpot.notation.reading import parse_equations, parse_expression
from dashpot.notation.tables.spellings import LIMITS
from dashpot.notation.tree import (
    Derivative,
    Equation,
    Symbol,
    Tree,
    calls_in,
    is_complex,
    rebuild,
    symbols_in,
)
from dashpot.problems.files.description import Words
from dashpot.problems.files.toml_file import Strict
from dashpot.problems.formulas.formula import read_name
from dashpot.problems.writing.words import in_words, listed, plural

MOST_EQUATIONS = 6
HIGHEST_ORDER = LIMITS["primes"]  # a higher derivative cannot be typed
LONGEST = 400  # characters of one formula
EQUATIONS, TRANSFER = "model.equations", "model.transfer_function"
_LEIBNIZ = re.compile(r"\bd(?:\^\d)? ?([^\W\d]\w*) ?/ ?dt\b(?:\^\d)?")


class ModelTable(Strict):
    """A model that is printed with the student's numbers in it."""

    equations: Words = Field((), description="Differential equations: \"y'' + a*y = c*u\".")
    transfer_function: str = Field("", description="Or a ratio of polynomials in s, from u to y.")
    inputs: Words = Field((), description="The inputs of the equations.")
    output: str = Field("", description="The variable that is asked about.")


@dataclass(frozen=True, eq=False)
class GivenModel:
    """The author's formulas, with the constants still as names."""

    equations: tuple[Equation, ...]
    transfer: Tree | None  # in place of equations
    constants: tuple[str, ...]
    unknowns: tuple[str, ...]
    inputs: tuple[str, ...]
    output: str
    valued: tuple[str, ...] = ()  # the inputs that have a value
    hidden: tuple[str, ...] = ()  # the constants that stay symbols, since they are to be identified

    @property
    def place(self) -> str:
        return TRANSFER if self.transfer else EQUATIONS

    @property
    def printed(self) -> tuple[str, ...]:
        return tuple(name for name in self.constants if name not in self.hidden)

    @cached_property
    def model(self) -> Model:
        """Its names alone. The balances depend on the numbers: one may be zero."""
        nouns = dict.fromkeys(self.unknowns, "variable") | dict.fromkeys(self.inputs, "input")

        def quantity(name: str, noun: str) -> Quantity:
            return Quantity(name, noun, "", any_sign=True, any_unit=True)

        constants = {name: quantity(name, "constant") for name in self.constants}
        return Model(
            constants, {n: quantity(n, at) for n, at in nouns.items()}, self.inputs, (), ()
        )


def read_model(table: ModelTable, given: Collection[str]) -> GivenModel:
    if bool(table.equations) == bool(table.transfer_function.strip()):
        cause = "there are both equations and" if table.equations else "there are no equations, nor"
        cure = 'Give one of the two: equations = ["y\' + 2*y = u"], or transfer_function = "1/s".'
        raise InputError("model", f"{cause} a transfer function", cure)
    inputs = tuple(dict.fromkeys(_variable(name, "model.inputs") for name in table.inputs))
    output = _variable(table.output, "model.output") if table.output else ""
    values = [read_name(name, f"given.{name}") for name in given]
    if table.equations:
        found = _of_equations(table.equations, values, inputs, output)
    else:
        found = _of_transfer(table.transfer_function, values, inputs or ("u",), output or "y")
    if found.output in found.inputs:
        raise InputError("model.output", f"{found.output} is an input", "Name another variable.")
    for name in (name for name in found.unknowns if name in values):
        cause = f"{name} is a variable of the model, so it cannot have a value"
        raise InputError(f"given.{name}", cause, "Remove it. An initial value goes in `start`.")
    return replace(found, valued=tuple(name for name in found.inputs if name in values))


def _variable(written: str, place: str) -> str:
    if (name := read_name(written, place)) in ("s", "t"):
        cause = f"{name} is {'time' if name == 't' else 'the Laplace variable'}"
        raise InputError(place, cause, "Use another letter.")
    return name


def _of_transfer(
    text: str, values: Sequence[str], inputs: tuple[str, ...], output: str
) -> GivenModel:
    if len(inputs) > 1:
        raise InputError("model.inputs", "a transfer function has one input", "Name only one.")
    _check_length(text, TRANSFER)
    text = re.sub(r"^\s*\w+\s*\(s\)\s*=", "", text)
    known = [name for name in values if name not in (*inputs, output)]
    for name in names_written(text).names:
        if name not in (*known, "s"):
            cure = f'Add {name} = "..." under [given], or write * between two names.'
            raise InputError(TRANSFER, f"{name} has no value", cure)
    try:
        transfer = parse_expression(text, Vocabulary([*known, "s"]))
    except InputError as error:
        raise InputError(TRANSFER, f"in {text!r:.90}, {error.cause}", error.cure) from None
    _check_real([transfer], TRANSFER)
    used = tuple(each.name for each in symbols_in(transfer) if each.name != "s")
    return GivenModel((), transfer, used, (output,), inputs, output)


def _of_equations(
    texts: Sequence[str], values: Sequence[str], inputs: tuple[str, ...], output: str
) -> GivenModel:
    _check_count(len(texts))
    for text in texts:
        _check_length(text, EQUATIONS)
    plain = [re.sub(r"\be ?\^", "^", _LEIBNIZ.sub(r"\1'", text)) for text in texts]
    found = names_written(*plain)
    constants = [name for name in values if name not in (*inputs, output, *found.varying)]
    varying = [name for name in (*found.names, *inputs) if name not in constants]
    vocabulary = Vocabulary(constants, varying, raised_orders=True)
    equations = tuple(each for text in texts for each in _parsed(text, vocabulary))
    _check_count(len(equations))
    sides = [side for each in equations for side in each]
    _check_real(sides, EQUATIONS)
    names = list(dict.fromkeys(each.name for each in symbols_in(*sides)))
    if "t" in names:
        cure = "Call what varies in time an input, and give its shape under [inputs]."
        raise InputError(EQUATIONS, "the equations hold t", cure)
    if "s" in names:
        cure = "Write derivatives with primes, or give a transfer_function instead."
        raise InputError(EQUATIONS, "the equations hold s, the Laplace variable", cure)
    unknowns = tuple(name for name in names if name not in (*constants, *inputs))
    for name in (name for name in inputs if name not in names):
        raise InputError("model.inputs", f"{name} is in no equation", suggest(name, unknowns))
    _check_unknowns(unknowns, len(equations), sides, output)
    if not output and len(unknowns) > 1:
        cure = f'Add output = "{unknowns[-1]}", or another of {listed(unknowns)}.'
        raise InputError("model", "the output is not named", cure)
    if output and output not in (*unknowns, *inputs):
        raise InputError("model.output", f"{output} is in no equation", suggest(output, unknowns))
    used = tuple(name for name in names if name in constants)
    return GivenModel(equations, None, used, unknowns, inputs, output or unknowns[0])


def _parsed(text: str, vocabulary: Vocabulary) -> list[Equation]:
    def expanded(node: Tree) -> Tree:
        node = node if isinstance(node, Symbol) else rebuild(node, expanded)
        if isinstance(node, Derivative):
            return time_derivative(node.operand, vocabulary.varying)
        return node

    try:
        found = [(expanded(a), expanded(b)) for a, b in parse_equations(text, vocabulary)]
    except InputError as error:
        raise InputError(EQUATIONS, f"in {text!r:.90}, {error.cause}", error.cure) from None
    if any(each.order > HIGHEST_ORDER for pair in found for each in symbols_in(*pair)):
        raise too_high(EQUATIONS)
    return found


def too_high(place: str) -> InputError:
    return InputError(place, "the order is too high", f"It may be up to {HIGHEST_ORDER}.")


def _check_count(count: int) -> None:
    if count > MOST_EQUATIONS:
        cure = f"A model may have up to {MOST_EQUATIONS}."
        raise InputError(EQUATIONS, f"there are {count} equations", cure)


def _check_length(text: str, place: str) -> None:
    if len(text) > LONGEST:
        cure = f"It may have up to {LONGEST}: name its parts under [given]."
        raise InputError(place, f"a formula has {len(text)} characters", cure)


def _check_real(trees: Sequence[Tree], place: str) -> None:
    if is_complex(*trees) or calls_in(trees, "dirac"):
        cure = "Use real coefficients. An impulse is a shape under [inputs]."
        raise InputError(place, "the model holds an imaginary number or an impulse", cure)


def _check_unknowns(unknowns: Sequence[str], count: int, sides: list[Tree], output: str) -> None:
    if len(unknowns) == count:
        return
    cause = f"there {'is one equation' if count == 1 else f'are {in_words(count)} equations'} "
    cause += f"in {in_words(len(unknowns))} {plural(unknowns, 'unknown')}"
    cause += f", {listed(unknowns)}" * bool(unknowns)
    if len(unknowns) < count:
        raise InputError(EQUATIONS, cause, "Give one equation for each unknown.")
    moving = {output, *(each.name for each in symbols_in(*sides) if each.order)}
    doubtful = listed([name for name in unknowns if name not in moving], "or")
    cure = f"If {doubtful} is a constant, give it a value under [given]. " * bool(doubtful)
    raise InputError(EQUATIONS, cause, f"{cure}List each input in `inputs`, or add an equation.")
