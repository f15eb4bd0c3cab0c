"""Print a tree as LaTeX, in the order in which it was written."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from dashpot.notation.names import canonical_name
from dashpot.notation.tables.spellings import CIRCULAR, GREEK, IMAGINARY
from dashpot.notation.tree import (
    DEGREE,
    Call,
    Constant,
    Derivative,
    Matrix,
    Negative,
    Number,
    Power,
    Product,
    Quotient,
    Sum,
    Symbol,
    Tree,
    children,
)

FUNCTION_LATEX = {
    **{name: "\\" + name for name in (*CIRCULAR, "sinh", "cosh", "tanh", "coth", "exp", "ln")},
    **{f"a{name}": rf"\arc{name}" for name in ("sin", "cos", "tan")},
    **{"log10": r"\log_{10}", "sign": r"\operatorname{sgn}", "atan2": r"\operatorname{atan2}"},
    **{"heaviside": "u_s", "dirac": r"\delta"},
}
_CONSTANTS = {"pi": r"\pi", "i": r"\mathrm{i}", "deg": r"1^\circ"}
_CONSTANTS |= dict.fromkeys(IMAGINARY[1:], r"\mathrm{j}")
_BRACKETED = ("exp", "heaviside", "dirac")  # even around one Greek letter
_PLAIN_NUMBER = re.compile(r"[0-9.]+")


def symbol_latex(name: str, order: int = 0) -> str:
    """A symbol as LaTeX. The name may carry its own primes."""
    order += name.count("'")
    name = canonical_name(name.replace("'", ""))
    letter, _, subscript = name.partition("_")
    if order and letter in ("i", "j"):  # a dot on these is lost in their own
        power = f"^{order}" * (order > 1)
        return rf"\frac{{d{power} {symbol_latex(name)}}}{{dt{power}}}"
    latex = _word(letter)
    if order in (1, 2, 3):
        latex = rf"\{'d' * order}ot{{{latex}}}"
    if subscript:
        below = ",".join(_word(piece, below=True) for piece in subscript.split("_"))
        latex += f"_{below}" if len(below) == 1 else f"_{{{below}}}"
    return latex + (f"^{{({order})}}" if order > 3 else "")


def _word(word: str, below: bool = False) -> str:
    if word in GREEK:
        return "\\" + word
    if letter := re.fullmatch(r"Delta([A-Za-z]+)", word):
        return rf"\Delta {_word(letter[1])}"
    upright = word.isalpha() and len(word) > 1 and not (below and word in ("xx", "yy", "zz"))
    return rf"\mathrm{{{word}}}" if upright else word


def number_latex(text: str) -> str:
    mantissa, _, exponent = text.lower().partition("e")
    return rf"{mantissa} \times 10^{{{int(exponent)}}}" if exponent else mantissa


def to_latex(tree: Tree, replace: Mapping[str, str] | None = None) -> str:
    """The tree as LaTeX. `replace` gives what to show for a symbol, such as its value and unit."""
    return _Printer(replace or {}).latex(tree)


def _in_brackets(inside: str) -> str:
    return rf"\left({inside}\right)" if r"\frac" in inside else f"({inside})"


@dataclass(frozen=True)
class _Printer:
    replace: Mapping[str, str]

    def latex(self, tree: Tree) -> str:
        match tree:
            case Symbol(name, order):
                return self.replace.get(str(tree)) or symbol_latex(name, order)
            case Number(text):
                return r"\infty" if text == "inf" else number_latex(text)
            case Constant(name):
                return _CONSTANTS[name]
            case Negative(operand):
                return "-" + self.term(operand)
            case Sum((first, *others)):
                return " ".join([self.within(first, (Sum,)), *map(self.later_term, others)])
            case Product(factors):
                return self.product(factors)
            case Quotient(numerator, denominator):
                return rf"\frac{{{self.latex(numerator)}}}{{{self.latex(denominator)}}}"
            case Power(base, exponent):
                return self.power(base, self.latex(exponent))
            case Call(function, argument):
                return self.call(function, argument, "")
            case Derivative(operand):
                return rf"\frac{{d}}{{dt}}{self.brackets(operand)}"
            case Matrix(rows):
                body = r" \\ ".join(" & ".join(map(self.latex, row)) for row in rows)
                return rf"\begin{{bmatrix}} {body} \end{{bmatrix}}"
        raise TypeError(tree)

    def brackets(self, tree: Tree) -> str:
        return _in_brackets(self.latex(tree))

    def within(self, tree: Tree, bracketed: tuple[type, ...]) -> str:
        return self.brackets(tree) if isinstance(tree, bracketed) else self.latex(tree)

    def term(self, tree: Tree) -> str:
        latex = self.within(tree, (Sum,))
        return self.brackets(tree) if latex.startswith("-") else latex

    def later_term(self, term: Tree) -> str:
        if isinstance(term, Negative):
            return "- " + self.term(term.operand)
        return "+ " + self.term(term)

    def is_value(self, tree: Tree) -> bool:
        return isinstance(tree, Symbol) and str(tree) in self.replace

    def product(self, factors: tuple[Tree, ...]) -> str:
        if factors[1:] == (DEGREE,):
            return self.power(factors[0], r"\circ")
        latex = ""
        for before, factor in zip((None, *factors), factors, strict=False):
            bracketed = isinstance(factor, Sum | Negative) or self.is_value(factor)
            shown = self.brackets(factor) if bracketed else self.latex(factor)
            numeric = re.match(r"[0-9.]|\\frac\{[0-9]", shown)
            if before is None:
                latex = shown
            elif numeric:
                latex += r" \cdot " + shown
            elif isinstance(before.base if isinstance(before, Power) else before, Call):
                latex += r"\," + shown
            else:
                latex += ("" if shown.startswith(("(", r"\left")) else " ") + shown
        return latex

    def power(self, base: Tree, exponent: str) -> str:
        raised = f"^{{{exponent}}}"
        circular = isinstance(base, Call) and base.function in ("sin", "cos", "tan")
        if isinstance(base, Call) and circular and exponent.isdigit():
            return self.call(base.function, base.argument, raised)
        latex = self.latex(base)
        simple = isinstance(base, Symbol | Constant) and not self.is_value(base)
        simple = simple and not latex.endswith(")}") and not latex.startswith(r"\frac")
        if simple or _PLAIN_NUMBER.fullmatch(latex):
            return latex + raised
        return self.brackets(base) + raised

    def call(self, function: str, argument: Tree, raised: str) -> str:
        if function == "sqrt":
            return rf"\sqrt{{{self.latex(argument)}}}"
        if function == "abs":
            return rf"\left|{self.latex(argument)}\right|"
        name = FUNCTION_LATEX.get(function, rf"\operatorname{{{function}}}") + raised
        if function == "atan2":
            return name + _in_brackets(", ".join(map(self.latex, children(argument))))
        greek = isinstance(argument, Symbol) and argument.name.partition("_")[0] in GREEK
        if greek and not self.is_value(argument) and function not in _BRACKETED:
            return f"{name} {self.latex(argument)}"
        return name + self.brackets(argument)
