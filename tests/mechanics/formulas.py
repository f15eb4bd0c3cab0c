"""Expected formulas, typed as the reference types them."""

import re

from sympy import Symbol, cancel, expand_trig, parse_expr

FUNCTIONS = ("sin", "cos", "sqrt", "pi", "acos", "Abs")


def formula(text):
    """An equation becomes its left side less its right."""
    if "=" in text:
        left, right = text.split("=")
        return formula(left) - formula(right)
    symbols = {}

    def placeholder(match):
        if match[0] in FUNCTIONS:
            return match[0]
        symbols[f"v{len(symbols)}"] = Symbol(match[0])
        return f"v{len(symbols) - 1}"

    return parse_expr(re.sub(r"[A-Za-z]\w*'*", placeholder, text).replace("^", "**"), symbols)


def same(found, expected):
    expected = formula(expected) if isinstance(expected, str) else expected
    return cancel(expand_trig(found - expected).expand()) == 0
