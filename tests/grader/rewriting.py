"""Random formulas, equal rewrites of them, and their spellings. All work on the tree."""

import re

from dashpot.notation.printers.latex import to_latex
from dashpot.notation.printers.printing import to_text
from dashpot.notation.tree import (
    ONE,
    TWO,
    Call,
    Constant,
    Negative,
    Number,
    Power,
    Product,
    Quotient,
    Sum,
    Symbol,
    multiply,
    rebuild,
    subtract,
)

POSITIVE = ("m_1", "m_2", "k", "L", "g", "omega_n")
SYMBOLS = (*POSITIVE, "beta")
VARYING = ("x_1", "x_2", "theta")


def positive(rng):
    first, second = map(Symbol, rng.sample(POSITIVE, 2))
    return rng.choice([first, first, Sum((first, second)), Product((first, second))])


def factor(rng):
    moving = Symbol(rng.choice(VARYING), rng.randrange(2))
    theta, beta = Symbol("theta"), Symbol("beta")
    phase = Product((Symbol("omega_n"), Symbol("t")))
    return rng.choice(
        [
            *(moving, moving, moving, positive(rng), Power(moving, TWO), Call("abs", moving)),
            subtract(Symbol("x_2", moving.order), Symbol("x_1", moving.order)),
            Call(rng.choice(["sin", "cos", "tan"]), rng.choice([theta, beta, phase])),
            Call(rng.choice(["sin", "cos"]), subtract(theta, beta)),
            Call("sqrt", Quotient(positive(rng), Number(rng.choice("235")))),
            Call("exp", Negative(phase)),
            Call("ln", Quotient(Symbol("m_1"), Symbol("m_2"))),
        ]
    )


def term(rng):
    factors = [Number(str(rng.randrange(2, 9)))] * rng.randrange(2) + [positive(rng)]
    tree = multiply(factors + [factor(rng) for _ in range(rng.randint(1, 2))])
    tree = Quotient(tree, positive(rng)) if rng.random() < 0.3 else tree
    return Negative(tree) if rng.random() < 0.4 else tree


def formula(rng):
    return Sum(tuple(term(rng) for _ in range(rng.randint(2, 3))))


def with_one_term_changed(tree, rng):
    """No term is zero, so each change alters the sum, if only by a part in a billion."""
    place = rng.randrange(len(tree.terms))
    old = tree.terms[place]
    scale = rng.choice([TWO, Number("1.000000001"), Symbol("k"), Call("cos", Symbol("beta"))])
    new = rng.choice([(), (Negative(old),), (Product((scale, old)),)])
    return Sum((*tree.terms[:place], *new, *tree.terms[place + 1 :]))


def rewritten(tree, rng):
    """An equal formula."""
    tree = rebuild(tree, lambda child: rewritten(child, rng))
    return rng.choice(_equals(tree, rng)) if rng.random() < 0.3 else tree


def _equals(tree, rng):
    match tree:
        case Sum(terms):
            scale = positive(rng)
            scaled = Sum(tuple(Product((scale, part)) for part in terms))
            negated = Negative(Sum(tuple(map(Negative, terms))))
            return [Sum(tuple(rng.sample(terms, len(terms)))), Quotient(scaled, scale), negated]
        case Product((*others, Sum(terms))):
            return [Sum(tuple(Product((*others, part)) for part in terms))]
        case Product(factors):
            return [Product(tuple(rng.sample(factors, len(factors))))]
        case Quotient(above, below):
            return [
                Product((Quotient(ONE, below), above)),
                Product((above, Power(below, Negative(ONE)))),
            ]
        case Power(base, Number("2")):
            return [Product((base, base))]
        case Call(function, argument):
            return _identities(function, argument) or [tree]
    return [tree]


def _identities(function, angle):
    half, right_angle = Quotient(angle, TWO), Quotient(Constant("pi"), TWO)
    sine, cosine = Call("sin", half), Call("cos", half)
    return {
        "sin": [Product((TWO, sine, cosine)), Call("cos", subtract(right_angle, angle))],
        "cos": [subtract(ONE, Product((TWO, Power(sine, TWO)))), Call("cos", Negative(angle))],
        "tan": [Quotient(Call("sin", angle), Call("cos", angle))],
        "sqrt": [Power(angle, Number("0.5")), Quotient(angle, Call("sqrt", angle))],
        "exp": [Power(Call("exp", half), TWO), Sum((Call("cosh", angle), Call("sinh", angle)))],
        "ln": [Negative(Call("ln", Quotient(ONE, angle)))],
        "abs": [Call("sqrt", Power(angle, TWO))],
    }.get(function)


def _replacing(text, *rules):
    for pattern, new in rules:
        text = re.sub(pattern, new, text)
    return text


def plain(tree):
    return _replacing(to_text(tree), (r"\*(?![0-9])(?!.*/)", " "), ("_", ""))


def leibniz(tree):
    return _replacing(
        to_text(tree),
        (r"(\w+)''", r"(d^2\1/dt^2)"),
        (r"(\w+)'", r"(d\1/dt)"),
        (r"exp(?=\([^()]*\)(?!\^))", "e^"),
    )


def mathlive(tree):
    return _replacing(
        to_latex(tree),
        (r"(?<!\\left)\(", r"\\left("),
        (r"(?<!\\right)\)", r"\\right)"),
        (r"\\dot\{(\\?\w+)\}(_\w)?", r"{\1\2^{\\prime}}"),
        (r" (?![A-Za-z])", ""),
    )


def unicode(tree):
    return _replacing(
        to_text(tree),
        *[("theta", "θ"), ("beta", "β"), ("omega_n", "ωₙ"), ("pi", "π"), ("sqrt", "√")],
        *[("_1", "₁"), ("_2", "₂"), (r"\^2", "²"), ("''", "″"), ("'", "’"), ("-", "−")],
        *[(r"\*", "·"), (" ", "\u00a0"), ("k", "𝑘"), ("x", "𝑥")],
    )


def matlab(tree):
    return _replacing(
        to_text(tree), ("''", "ddot"), ("'", "dot"), ("ln", "log"), (r"([*/^])", r".\1")
    )


def python(tree):
    return _replacing(
        to_text(tree),
        *[("''", "_ddot"), ("'", "_dot"), ("ln", "log"), (r"\^", "**")],
        (r"\b(pi\b|[a-z]+\()", r"np.\1"),
    )


SPELLINGS = [to_text, plain, leibniz, to_latex, mathlive, unicode, matlab, python]
