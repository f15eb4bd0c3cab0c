"""The kinds `expression` and `energy`: one formula. An energy may differ by a constant."""

from dataclasses import replace
from functools import partial

from dashpot.grader.algebra.budget import Budget
from dashpot.grader.details import FormulaDetails
from dashpot.grader.key import Key, per_key
from dashpot.grader.kinds.formulas import KeyFormulas
from dashpot.grader.kinds.kind import Kind, key_reading
from dashpot.grader.kinds.verdicts import invalid, out_of_terms, verdict_of
from dashpot.grader.verdict import Verdict
from dashpot.notation.answers import Chain, Reading, read_expression
from dashpot.notation.finding.formulas import FORMULA
from dashpot.notation.tree import Derivative, Symbol, Tree


@per_key()
def _formulas(key: Key) -> KeyFormulas:
    return KeyFormulas.of(key, [key_reading(key, EXPRESSION).value.last])


def _compare(reading: Reading, key: Key, budget: Budget, any_datum: bool = False) -> Verdict:
    chain: Chain = reading.value
    formulas = _formulas(key).fork(budget)
    if refusal := out_of_terms([chain.last], key):
        return refusal
    verdict = verdict_of(formulas.compare(chain.last, formulas.trees[0]))
    if any_datum and verdict.status == "incorrect":
        verdict = _up_to_a_constant(chain.last, formulas) or verdict
    turned = verdict.status == "incorrect" and isinstance(chain.last, Symbol)
    if turned and chain.first and formulas.compare(chain.first, formulas.trees[0]).equal:
        return invalid("What follows the last `=` is graded. Type the name first, or leave it out.")
    if verdict.status != "correct":
        return verdict
    if chain.altered or (chain.first and not formulas.compare(chain.last, chain.first).equal):
        return invalid("This is an equation, but an expression is wanted. Type it alone.")
    return verdict


def _up_to_a_constant(answer: Tree, formulas: KeyFormulas) -> Verdict | None:
    rates = formulas.compare(Derivative(answer), Derivative(formulas.trees[0]))
    return None if rates.equal is False else verdict_of(rates)


EXPRESSION = Kind(
    read_expression,
    _compare,
    FormulaDetails,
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
