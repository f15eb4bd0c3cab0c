"""How the asks speak of a given model."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

from sympy import Expr, Float, Mul, Rational

from dashpot.documents.tree import Equations, Paragraph
from dashpot.dynamics import mistakes as editing
from dashpot.dynamics.mistakes import WrongModel
from dashpot.dynamics.model import Balance, Role, Store, Term
from dashpot.dynamics.symbols import base_name, order_of
from dashpot.errors import InputError
from dashpot.notation.printers.latex import to_latex
from dashpot.notation.tree import Tree
from dashpot.notation.values.substitution import rounded
from dashpot.problems.asks.framework.subject import Step, Subject
from dashpot.problems.asks.framework.vocabulary import Vocabulary
from dashpot.problems.asks.transfer_function import transform_latex
from dashpot.problems.domains.given.system import FIGURES, NumberedModel
from dashpot.problems.sampling.values import Values
from dashpot.problems.variant import Blocks
from dashpot.problems.writing.bridge import reread
from dashpot.problems.writing.equations import Writer
from dashpot.problems.writing.words import listed, listed_names, maths, plural

MOST_TERMS = 10  # for which each one's sign is a typical mistake of its own
HINT = "Compare your answer with the model, term by term."
WORDS = Vocabulary(
    equation="equation",
    equations="equations",
    element="equation",
    stores="Each derivative below the highest carries something from one moment to the next.",
    add_store="Give the model an equation with a derivative in it.",
    add_input='Give the model an input, as in inputs = ["u"].',
    state_letters="xqzwpv",
    lessons={
        "state variables": {
            "approach": "Take each variable, and each of its derivatives below the highest.",
            "relation": r"n = \text{the order of the model}",
            "why": "With the inputs, these values now fix all that happens next.",
            "pitfall": "The highest derivative is no state: the equation gives it.",
        },
        "poles and free motion": {
            "topic": "poles and the free response",
            "approach": "Try a response $e^{st}$ with no input.",
        },
        "transfer functions": {"pitfall": "A transfer function is the output over the input."},
    },
)


class DecimalWriter(Writer):
    """Writes 1.5 for 3/2, as the handout does."""

    def tree(self, expression: Expr) -> Tree:
        return super().tree(_in_decimals(expression))

    def latex(self, expression: Expr) -> str:
        return to_latex(rounded(self.tree(expression), FIGURES))


def _in_decimals(expression: Any) -> Any:
    if isinstance(expression, Rational):
        is_short = Rational(f"{float(expression):.12g}") == expression
        return Float(expression) if is_short and not expression.is_Integer else expression
    if getattr(expression, "is_Add", False):
        return expression.func(*map(_in_decimals, expression.args))
    if getattr(expression, "is_Mul", False):
        number, rest = expression.as_coeff_Mul()
        return Mul(_in_decimals(number), rest)
    return expression


class GivenSubject(Subject):
    """The model in one student's numbers. Every student has a subject of their own."""

    words = WORDS
    in_numbers = True

    def __init__(self, system: NumberedModel, usual_order: int) -> None:
        super().__init__(system)
        self.given, self.usual_order = system.given, usual_order
        self.watched, self.printed = (self.given.output,), self.given.printed

    def with_values(self, values: Values) -> "GivenSubject":
        return GivenSubject(NumberedModel(self.given, values), self.usual_order)

    def degenerate(self) -> Iterator[str]:
        if self.system.order < self.usual_order:
            yield "a coefficient of zero lowers the order"
        elif self.system.cancels:
            yield "a zero cancels a pole, or an input has no effect"

    @cached_property
    def write(self) -> Writer:
        return DecimalWriter(self.model)

    def stands_for(self, kind: str) -> str:
        return "io_equation" if kind == "eom" and self.given.transfer else kind

    def name(self, element: str) -> str:
        """A term is named by its variables, and an equation by its unknown."""
        return f"${to_latex(reread(element))}$"

    def store_name(self, store: Store) -> str:
        return maths(store.element)

    def meanings(self) -> Mapping[str, str]:
        return dict.fromkeys(self.given.inputs, "size of the input")

    def description(self) -> Blocks:
        return ()  # an author's own text must not replace the model

    def conventions(self, asked: Collection[str]) -> Blocks:
        inputs = self.given.inputs
        has = f"the {plural(inputs, 'input')} {listed_names(inputs)} and " * bool(inputs)
        text = f"The system, with {has}the output {maths(self.given.output)}, "
        text += "has the transfer function" if self.given.transfer else "obeys"
        return Paragraph(text), Equations(self._lines)

    @cached_property
    def _lines(self) -> tuple[str, ...]:
        if not self.system.transfer:
            return tuple(" &= ".join(map(to_latex, each)) for each in self.system.equations)
        output, cause = map(transform_latex, (self.given.output, self.given.inputs[0]))
        return (f"\\frac{{{output}}}{{{cause}}} &= {to_latex(self.system.transfer)}",)

    def differences(self, described: Any) -> Iterator[str]:
        if self._lines != described._lines:
            lines = (line.replace("&", "").replace("\\frac", "\\dfrac") for line in self._lines)
            yield "here the model is " + listed(f"${line}$" for line in lines)

    def changed(self, hold: Any, drive: Any, zero: Any) -> Subject:
        cause = "a given model has no bodies to hold or drive"
        raise InputError("hold" if hold else "drive", cause, "Use `set` to change a constant.")

    def derivation(self, boxed: bool, asked: Collection[str]) -> Iterator[Step]:
        if self.given.transfer and not asked:
            yield from self.cross_multiplying([Equations(self.equation_lines, boxed)])
        elif self.given.transfer:
            prose = "Cross-multiplied, the transfer function stands for"
            yield "The equation", prose, [Equations(self.equation_lines, boxed)]

    @property
    def equation_lines(self) -> tuple[str, ...]:
        sides = ((rounded(side, FIGURES) for side in each) for each in self.system.equations)
        return tuple(" &= ".join(map(to_latex, each)) for each in sides)

    def cross_multiplying(self, result: Any) -> Iterator[Step]:
        """The steps from the transfer function to its differential equation."""
        (top, bottom), *cancels = self.system.polynomials

        def side(polynomial: list[Expr], name: str) -> str:
            factor = to_latex(rounded(self.write.polynomial(polynomial), FIGURES))
            if sum(each != 0 for each in polynomial) > 1:
                factor = f"\\left({factor}\\right)"
            factor = {"1": "", "-1": "-"}.get(factor, factor + "\\,")
            return factor + transform_latex(name)

        line = f"{side(bottom, self.given.output)} &= {side(top, self.given.inputs[0])}"
        prose = "Cancel the common factor, multiply out" if cancels else "Multiply out"
        yield "Cross-multiply", f"{prose}, and clear the fraction.", [Equations((line,))]
        yield "Back to time", "Each factor $s$ is a derivative.", result

    @cached_property
    def mistakes(self) -> tuple[WrongModel, ...]:
        found = [*editing.of_laws(self.model, self.plain_name), *self._mistakes()]
        return tuple(editing.distinguishable(self.model, found))

    def _mistakes(self) -> Iterator[WrongModel]:
        model = self.model

        def unturned(balance: Balance) -> Balance:
            beside = self.system.beside_highest(balance)
            terms = (replace(t, sign=-t.sign) if t.element in beside else t for t in balance.terms)
            return replace(balance, terms=tuple(terms))

        say = "Terms are moved across the equals sign without changing their signs."
        yield WrongModel("moved", say, HINT, editing.rebuilt(model, unturned))
        terms = [(each, term) for each in model.balances for term in each.terms]
        for name in model.inputs:
            wrong = editing.edited(model, partial(_is_rate_of, name), editing.dropped)
            yield WrongModel(f"input-rate:{name}", f"The rate of {name} is missing.", HINT, wrong)
        for balance, term in terms if len(terms) <= MOST_TERMS else ():
            which = "The constant term" if term.role is Role.BIAS else f"The term in {term.element}"
            where = f" of the equation for {balance.coordinate}" * (len(model.balances) > 1)
            chosen = editing.of_element(term.element)
            wrong = editing.edited(model, chosen, editing.flipped, balance.element)
            id = f"sign:{term.element}:{balance.coordinate}"
            yield WrongModel(id, f"{which}{where} has the wrong sign.", HINT, wrong)


def _is_rate_of(name: str, term: Term) -> bool:
    return bool(order_of(term.element)) and base_name(term.element) == name
