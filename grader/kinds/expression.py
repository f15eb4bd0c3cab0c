"""The kinds `expression` and `energy`: one formula. An energy may differ by a constant.

If the key is an inequality, the form has `extra["inequality"]`, and the answer is a `Region`.
"""

from dataclasses import dataclass, replace
from functools import partial
from math import radians
from typing import Any

from dashpot.grader.algebra.budget import Budget
from dashpot.grader.algebra.ring import Ring
from dashpot.grader.algebra.sampling import Comparison
from dashpot.grader.algebra.space import Space
from dashpot.grader.details import FormulaDetails, WrittenForm
from dashpot.grader.key import Key, per_key
from dashpot.grader.kinds import inequality, written_forms
from dashpot.grader.kinds.formulas import KeyFormulas
from dashpot.grader.kinds.kind import Kind, key_reading
from dashpot.grader.kinds.verdicts import correct, invalid, out_of_terms, undecided, verdict_of
from dashpot.grader.verdict import Verdict
from dashpot.notation.answers import Chain, Form, Reading, read_expression
from dashpot.notation.finding.kinds.formulas import FORMULA
from dashpot.notation.source import Passage
from dashpot.notation.special.inequalities import Region, is_inequality, region_of
from dashpot.notation.spelling import passage_of
from dashpot.notation.tree import (
    DEGREE,
    INFINITY,
    LAPLACE,
    ONE,
    TIME,
    Call,
    Constant,
    Derivative,
    Number,
    Product,
    Quotient,
    Sum,
    Symbol,
    Tree,
    calls_in,
    children,
    is_infinite,
    symbols_in,
    walk,
)

_AN_EQUATION = "This is an equation, but an expression is wanted. Type it alone."
_PHRASES = {"t": ("response", "prefix", "unit"), "s": ("transform",), "n": ("coefficient",)}
_NO_DEGREES = "The answer is right if its phases are in degrees, but it does not say so."
_NOT_THE_ANGLE = "This is an equation for the angle. Solve it, and type the angle itself."
_ANGLES = ("asin", "acos", "atan")
_TURNS = [Number(str(degrees)) for degrees in (90, 180, 270, 360)]
_AN_OUTPUT = "This is the output itself. Divide it by the input, and type only that ratio."


@dataclass(frozen=True)
class ExpressionDetails(FormulaDetails, WrittenForm):
    """What may be assumed of the symbols, and the form that the answer must have."""

    may_be_infinite: bool | None = None  # `inf` is read, whether or not it is right
    any_level: bool | None = None  # the constant about which a response swings is not asked for
    any_unit: bool | None = None  # the question does not say what a response measures
    positive: str | None = None  # the direction in which it counts as positive
    is_gain_range: bool | None = None  # it is the set of a loop's stable gains


def _form(key: Key) -> dict[str, Any]:
    if ExpressionDetails.of(key).may_be_infinite:
        return {"infinite": True, "phrases": ["infinite"]}
    if ExpressionDetails.of(key).is_gain_range:
        return {"inequality": True, "phrases": ["all gains"]}
    if groups := _PHRASES.get(FormulaDetails.of(key).function_of or ""):
        is_as_typed = ExpressionDetails.of(key).any_unit
        return {"phrases": [each for each in groups if not (is_as_typed and each == "prefix")]}
    return {"inequality": True} if is_inequality(passage_of(key.text)) else {}


def _read(passage: Passage, form: Form) -> Reading:
    if not form.extra.get("inequality"):
        return read_expression(passage, form)
    region = region_of(passage, form.vocabulary)
    return Reading(region, region.text)


@per_key()
def _formulas(key: Key) -> KeyFormulas:
    value = key_reading(key, EXPRESSION).value
    if isinstance(value, Region):
        if WrittenForm.of(key).written_form:
            raise ValueError("an inequality has no form")
        return inequality.key_formulas(value, key)
    if is_infinite(value.last):
        return replace(KeyFormulas.of(key, []), trees=[value.last])
    written_forms.require_own_form(value.last, key)
    formulas = KeyFormulas.of(key, [value.last])
    return replace(formulas, any_level=bool(ExpressionDetails.of(key).any_level))


def _compare(reading: Reading, key: Key, budget: Budget, any_datum: bool = False) -> Verdict:
    formulas = _formulas(key).fork(budget)
    if isinstance(reading.value, Region):
        right = key_reading(key, EXPRESSION).value
        if ExpressionDetails.of(key).is_gain_range and right.cases[1:]:
            listed = inequality.compare(inequality.as_list(reading.value), right, formulas, key)
            if listed.status == "correct":
                return listed
        return inequality.compare(reading.value, right, formulas, key)
    chain: Chain = reading.value
    if is_infinite(chain.last) or is_infinite(formulas.trees[0]):
        is_same = is_infinite(formulas.trees[0]) and chain.last in (INFINITY, formulas.trees[0])
        return verdict_of(Comparison(is_same))
    if refusal := out_of_terms([chain.last], key):
        return refusal
    if WrittenForm.of(key).written_form:
        return _in_its_form(chain, formulas, key)
    verdict = verdict_of(formulas.compare(chain.last, formulas.trees[0]))
    if any_datum and verdict.status == "incorrect":
        verdict = _up_to_a_constant(chain.last, formulas) or verdict
    if verdict.status == "incorrect" and formulas.function_of == "t":
        verdict = _in_degrees(chain.last, formulas) or verdict
    elif verdict.status == "incorrect":
        found = _after_the_start(chain.last, formulas) or _as_degrees(chain.last, formulas)
        verdict = found or verdict
    turned = verdict.status == "incorrect" and isinstance(chain.last, Symbol)
    if turned and chain.first and formulas.compare(chain.first, formulas.trees[0]).equal:
        return invalid("What follows the last `=` is graded. Type the name first, or leave it out.")
    if verdict.status != "correct":
        return _unsolved(chain, formulas) or verdict
    first = None if _names_a_transfer_function(chain.first, formulas) else chain.first
    if chain.altered or (first and not formulas.compare(chain.last, first).equal):
        return invalid(_AN_EQUATION)
    return verdict


def _in_degrees(answer: Tree, formulas: KeyFormulas) -> Verdict | None:
    """The verdict on a response that is right only if its bare phases are in degrees."""
    if any(isinstance(node, Constant) for node in walk(answer)):  # such as pi, or a degree sign
        return None
    found = formulas.as_functions(answer, formulas.trees[0], radians(1))
    return undecided(_NO_DEGREES) if found and found.equal else None


def _as_degrees(answer: Tree, formulas: KeyFormulas) -> Verdict | None:
    """The verdict on an angle that is right if its turns are in degrees: 180 - acos(x)."""
    wanted = formulas.trees[0]
    if not (isinstance(wanted, Call) and wanted.function in _ANGLES):
        return None
    terms = answer.terms if isinstance(answer, Sum) else ()
    meant = tuple(Product((x, DEGREE)) if x in _TURNS else x for x in terms)
    return correct() if meant != terms and formulas.compare(Sum(meant), wanted).equal else None


def _in_its_form(chain: Chain, formulas: KeyFormulas, key: Key) -> Verdict:
    wanted = formulas.trees[0]
    if fault := written_forms.fault_of_form(chain.last, key, formulas.space.budget):
        is_equal = bool(formulas.compare(chain.last, wanted).equal)
        if key.is_put_in_numbers and not is_equal:  # over one denominator, its own rounding shows
            is_equal = bool(replace(formulas, function_of="s").as_functions(wanted, chain.last))
        return written_forms.in_wrong_form(fault, is_equal)
    verdict = verdict_of(written_forms.compare_as_written(chain.last, formulas, key))
    is_equation = chain.altered or (chain.first and not formulas.compare(chain.first, wanted).equal)
    return invalid(_AN_EQUATION) if verdict.status == "correct" and is_equation else verdict


def _unsolved(chain: Chain, formulas: KeyFormulas) -> Verdict | None:
    """The refusal of a true equation one step from the answer: V_o = H V_s, 1/R or cos(a) = ..."""
    wanted, varying = formulas.trees[0], formulas.space.domain.varying
    if chain.altered and calls_in([wanted], *_ANGLES):
        waves = (Call(name, wanted) for name in ("sin", "cos", "tan"))
        if any(formulas.compare(chain.last, wave).equal for wave in waves):
            return invalid(_NOT_THE_ANGLE)
    if chain.altered and formulas.compare(Product((chain.last, wanted)), ONE).equal:
        return invalid(_AN_EQUATION)
    signals = [each for each in symbols_in(chain.last, wanted) if each.name in varying]
    names = symbols_in(wanted)
    if len(signals) == 1 and signals[0] not in names and LAPLACE in names:
        is_output = formulas.compare(chain.last, Product((wanted, signals[0]))).equal
        return invalid(_AN_OUTPUT) if is_output else None
    return None


def _names_a_transfer_function(first: Tree | None, formulas: KeyFormulas) -> bool:
    """Whether it is one variable over another, as in X/F = 1/(m s^2), and the key is in s."""
    if not isinstance(first, Quotient) or LAPLACE not in symbols_in(*formulas.trees):
        return False
    varying = formulas.space.domain.varying
    return all(isinstance(each, Symbol) and each.name in varying for each in children(first))


def _up_to_a_constant(answer: Tree, formulas: KeyFormulas) -> Verdict | None:
    rates = formulas.compare(Derivative(answer), Derivative(formulas.trees[0]))
    return None if rates.equal is False else verdict_of(rates)


def _after_the_start(answer: Tree, formulas: KeyFormulas) -> Verdict | None:
    """The verdict on a response that differs from the key only before t = 0, as by a last u(t)."""
    wanted = formulas.trees[0]
    if not formulas.space.ring.has_called("heaviside") or TIME not in symbols_in(wanted):
        return None
    domain = formulas.space.domain
    later = replace(domain, positive=domain.positive | {TIME.name})
    space = Space(Ring(len(formulas.space.ring.variables), formulas.space.budget), later)
    if not replace(formulas, space=space).compare(answer, wanted).equal:
        return None
    if calls_in([wanted], "heaviside"):
        return undecided("The answer equals the key for t > 0, but not before.")
    return correct()


EXPRESSION = Kind(
    _read,
    _compare,
    ExpressionDetails,
    _form,
    prepare=_formulas,
    finder=FORMULA,
    how_to_type="An expression in the problem's symbols.",
    can_be_member=True,
    is_one_formula=True,
)
ENERGY = replace(
    EXPRESSION,
    compare=partial(_compare, any_datum=True),
    may_list_members=True,
    is_one_formula=False,
)
