"""SymPy's reading of a formula in the syntax of keys. It shares no code with our parser."""

import re

import sympy
from sympy.parsing.sympy_parser import (
    convert_xor,
    parse_expr,
    rationalize,
    standard_transformations,
)

_RULES = (*standard_transformations, convert_xor, rationalize)
_KNOWN = {"ln": sympy.log, "abs": sympy.Abs, "deg": sympy.pi / 180}
_KNOWN["log10"] = lambda value: sympy.log(value, 10)


def sympy_names(key):
    """Each prime becomes _d, and each name gains a prefix, since lambda is Python's."""
    names = {}
    for name in ("t", *key.symbols, *key.varying):
        names[f"v_{name}"] = sympy.Symbol(name, real=True, positive=name in key.positive or None)
        for order in range(1, 5) if name in key.varying else ():
            names[f"v_{name}{'_d' * order}"] = sympy.Symbol(name + "'" * order, real=True)
    return names


def sympy_form(text, names):
    def renamed(match):
        name = "v_" + match[0].replace("'", "_d")
        return name if name in names else match[0]

    return parse_expr(re.sub(r"\b[A-Za-z]\w*'*", renamed, text), _KNOWN | names, _RULES)
