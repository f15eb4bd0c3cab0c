"""Answers that would exhaust a naive grader. None is right, and each must get a verdict."""

from dashpot.grader.key import Key
from tests.grader.cases import Case

NAMES = ("a", "b", "c", "d", "e", "f", "ab", "ba", "m", "k")
KEYS = {
    kind: Key(kind, text, NAMES, ("x", "y"), ("m", "k"))
    for kind, text in {
        "expression": "sqrt(k/m)*sin(x/3)",
        "equation": "m*x'' + k*sin(x) = 0",
        "system": "m*x'' = k*(y - x); m*y'' = k*(x - y)",
        "matrix": "[[0, 1], [-k/m, 0]]",
        "values": "x = a/k; y = 2*a/k",
        "quantity": "2.5 m/s",
        "count": "3",
        "choice": "b",
        "set": "a; -k/m",
        "vector": "[a, b]",
    }.items()
}
KEYS["numbers"] = Key("equation", "2.125*x'' + 300*x = cos(3.25*t)", NAMES, ("x", "y"))
FRAMES = {
    "equation": "x'' = {}",
    "numbers": "x'' = {}",
    "system": "x'' = {}; y'' = x",
    "matrix": "[0, 1; {}, 0]",
    "values": "x = {}; y = 0",
    "quantity": "{} m/s",
    "vector": "[a, {}]",
}
SIX = "(a+b+c+d+e+f)"
FORMULAS = {
    "a tower": "9^9^9^9",
    "a tower of names": "^".join("x" * 50),
    "a wide power": SIX + "^200",
    "a wide product": SIX * 300,
    "powers of powers": "(" * 12 + "x+99" + ")^999" * 12,
    "powers of a number": "(" * 12 + "7" + ")^999" * 12,
    "brackets": "(" * 10_000 + "x" + ")" * 10_000,
    "unclosed brackets": "([{" * 6_000,
    "bars": "|" * 19_000,
    "a megabyte": "x+" * 500_000 + "1",
    "a long sum": "x+" * 9_900 + "1",
    "a long quotient": "1" + "/x" * 9_000,
    "many denominators": "+".join(f"1/(x+{n}a+b)" for n in range(1_200)),
    "many sines": "+".join(f"sin({n}x/7)" for n in range(1_200)),
    "many bars": "+".join(f"|x-{n}|" for n in range(1_500)),
    "many roots": "*".join(f"(1+sqrt(x+{n}))" for n in range(20)),
    "many decimals": "+".join(f"1.{n:03}x^{n}" for n in range(1, 12)),
    "a sum of angles": "sin(8a+8b+8c+8d+8e+8f+8x+8y)",
    "nested sines": "sin(2" * 25 + "x" + ")" * 25,
    "bare sines": "sin " * 4_000 + "x",
    "nested exponentials": "exp(" * 25 + "9" + ")" * 25,
    "nested roots": "sqrt(x+" * 25 + "1" + ")" * 25,
    "nested derivatives": "(" * 14 + "tan(x y)" + "/x)''" * 14,
    "a vast angle": "sin(1e300^999)",
    "a long number": "9" * 19_000,
    "long numbers": "*".join(["9" * 59] * 300),
    "primes": "x" + "'" * 19_000,
    "ambiguous words": "+".join(["ab" * 45] * 200),
    "doubts": "+".join(["a/2b^2c sin x/2"] * 1_200),
    "a few doubts": "+".join([f"{SIX}^7/2b^2c sin x/2"] * 8),
    "fractions": "\\frac{" * 3_000,
    "unbraced fractions": "\\frac" * 3_900,
    "environments": "\\begin{bmatrix}" * 1_300,
    "left braces": "\\left\\{\\begin" * 1_500,
    "quads": "\\quad" * 3_900,
    "roots of roots": "\\sqrt[" * 3_000,
    "spaces": "x" + " " * 19_000 + "?",
    "dots": "... " * 4_900,
    "dollars": "$" + " " * 19_000 + "x",
    "ligatures": "ﬃ㎨" * 9_900,
    "accents": "x" + "\u0308" * 19_000,
    "equals signs": "x=" * 9_000 + "1",
    "lines": "x=1;" * 190 + "1",
    "heavy lines": f"{SIX}^9;x''=" * 150 + "1",
    "entries": "[" + ";".join([" ".join("a" * 49)] * 49) + "]",
    "products of matrices": "[a b; c d]" * 29,
    "nested matrices": "[a;" * 28 + "?" + "]" * 28,
    "nested columns": "[a b;" * 28 + "a" + "]" * 28,
    "code": "__import__('os').getcwd()",
}
HOSTILE = {
    f"{name}, as {kind}": Case(
        FRAMES.get(kind, "{}").format(formula), key, ("incorrect", "invalid", "review")
    )
    for name, formula in FORMULAS.items()
    for kind, key in KEYS.items()
}
