"""Seeded answers for comparing the two readers: well-formed ones, and mangled ones."""

import re

from dashpot.notation.special.inequalities import is_inequality
from dashpot.notation.spelling import passage_of
from dashpot.notation.tables import spellings, units

SIGNS = [*"+-*/^()[]{}|,;:='._ \n<>~$&\\%?", "''", "**", " = ", ", ", "; ", "\r\n", "\t", "(t)"]
STRANGE = [*"²₁θωΩΣςẍẋ½±∓°·−√µ→↑\u00a0\u200b😀𝑥王İ≤\x00\x1c", "constructor", "__proto__"]
PHRASES = [
    *("d/dt", "d", "dt", "/dt", "/dt^2", "d^2", "dot", " dot", "ddot", "pi", "e^", "t", "i", "j"),
    *("0", "1", "2", "10", "2.5", "1e3", "1,200", "2,5", " x 10^3", "/2", "^2", "^-1", "^T"),
    *(" or ", " and ", "where ", "1) ", "- ", " up", " down", " left", " cw", " along ", "int"),
    *("up: ", "spring: ", " (the spring)", "T = ", "N", "x = ", "u = ", "y = ", "A = ", "x' = "),
    *("v1", "/s", " states", "three", "per ", " squared", "np.", "diff(", "array(", "..."),
    *(r"\left(", r"\right)", r"\left|", r"\right|", r"\\", r"\quad ", r"\sqrt[3]", r"\oops"),
    *(r"\begin{bmatrix}", r"\end{bmatrix}", r"\begin{cases}", r"\end{cases}"),
]
TABLED = [
    *spellings.FUNCTIONS,
    *(f"{name}(" for name in (*spellings.CALLED, *spellings.MORE_FUNCTIONS)),
    *spellings.CHARACTERS,
    *(f"\\{name}" for name in (*spellings.COMMANDS, *spellings.MACROS)),
    *(f" {name}" for name in units.SYMBOLS),
]
SHAPES = [
    *("{} + {}", "{} - {}", "{}*{}", "{} {}", "{}{}", "{}/{}", "{}^{}", "-{}", "({})", "[{}]"),
    *("sin({})", "cos {}", "sin^2 {}", "tan^-1({})", "sqrt({})", "√{}", "e^{}", "|{}|", "{}²"),
    *("({})'", "d({})/dt", "d/dt({})", "{}°", r"\frac{{{}}}{{{}}}", r"{}\cdot {}", "{}^{{{}}}"),
    *(r"\left({}\right)", r"\sqrt{{{}}}", r"\sin {}"),
    *("pow({}, {})", "atan2({},{})", "log({}, {})", "sind({})", "acosd({})", "sgn {}", "{}∠{}"),
    *("j{}", "{}i", "{}/e", "{}u(t - {})", "δ(t){}", "|{}|{}||", "{} cis {}°", r"\bar{{{}}}"),
]
MOVING = ["{}", "{}'", "{}''", "{}dot", "{}(t)", "d{}/dt", "d^2{}/dt^2", r"\dot{{{}}}", "{}″"]
INEQUALITIES = [
    *("{} < {}", "{} >= {} > {}", "{} ≤ {} and {} ≠ {}", "({} > {}) or {} < inf", "({}, {}]"),
    *("{} ∈ ]{}, ∞[ ∪ [{}; {})", "{} < {}, {} <= {}", "{{x : {} < {}}}", "{} in (-oo, {})"),
]
ANSWERS = {
    "equation": ["{} = {}", "{} = {} = {}", "[{}, {}; {}, {}][{}; {}] = [{}; {}]"],
    "system": ["{} = {}\n{} = {}", "1) {} = {}, 2) {} = {}", "{} = {}\n + {}; {} = 0"],
    "matrix": ["[{} {}; {} {}]", "[[{}, {}], [{}, {}]]", "{}*[{}; {}] + [{}; {}]", "[{}, {}]'/{}"],
    "vector": ["[{}, {}]", "{} : {}", "[{} {}]^T", "({}; {})"],
    "set": ["{}, {}", "{{{}; {}}}", "s1,2 = {} ± {}j"],
    "bode": ["gain = 2 dB; corners = [1,5, 20] Hz; slopes = 0 -20 -40", "gain = {}\nslopes: {}"],
    "forces": [
        *("m1: {} up, {} left", "T = {}\nm2: T down\nright: {}, {}", "{} ccw + {} along -x1"),
        *("Mass 1\n- {} up\n- weight down", "m1: ({}, left); {} and {} right (the spring)"),
        *("spring 2: {} to the left. N1 up", "{}: left\nFBD of m2: up {}, none"),
    ],
    "states": [
        *("x = [{}, {}]", "z1 = {}\nz2 = {}", "[z1, z1', {}] where z1 = {}"),
        *("two states: {} {}", "n = 2\ny(1) = {} (position)\ny(2) = v1"),
    ],
    "state_space": [
        *("x = [{}; {}]\nA = [{} {}; {} {}]\nb = [{}; {}]", "x' = [{}] x + [{}] u; u = {}"),
        *("x' = [{}, 0; 0, 1][{}; {}] - [0; {}]\ny = [1 0] x", "A: [{} 1]\n[0 {}] B = [0 {}]'"),
        "y = [{}; {}]; a = [0, 1; {}, 0]; C = I; D = zeros(2,1); y = {}; x(0) = 0",
    ],
    "blocks": [
        *("G1 = {}\nS1 = -", "a = {}; v = int(a) + {}; w = v/s", "Gains: G1 = {} G2 = {}"),
        *("S2 = S3 = minus, G1 {}", "v = ∫ {} + {} dt"),
    ],
}


def formula(random, key, depth):
    if depth and random.random() < 0.7:
        return _filled(random.choice(SHAPES), random, key, depth - 1)
    name = random.choice([*key.symbols, *key.varying, "2", "0.5", "pi"])
    spelt = random.choice([name, name.replace("_", ""), re.sub(r"_(\w+)", r"_{\1}", name)])
    return random.choice(MOVING).format(spelt) if name in key.varying else spelt


def well_formed(random, key):
    if key.kind == "quantity":
        symbols = random.choices(list(units.SYMBOLS), k=3)
        unit = random.choice(["{}", "{}/{}", "{} {}^-2", "{}/({}·{})", "1/{}", "{}{}"])
        return f"{random.uniform(-9, 9) ** 5:.4g} {unit.format(*symbols)}"
    if is_inequality(passage_of(key.text)):
        return _filled(random.choice(INEQUALITIES), random, key, 1)
    if key.kind == "values":
        names = re.findall(r"(\w+) =", key.text)
        return "\n".join(f"{name} = {formula(random, key, 2)}" for name in names)
    shape = random.choice(ANSWERS.get(key.kind, ["{}", "y = {}"]))
    return _filled(shape, random, key, 4 if shape.count("{}") < 3 else 2)


def mangled(random, answer, key):
    for _ in range(random.choice([1, 1, 1, 2, 3])):
        start = random.randint(0, len(answer))
        end = start + random.choice([0, 0, 0, 1, 1, 2, 8])
        names = [*key.symbols, *key.varying, answer[start:end].swapcase(), answer[start:end] * 2]
        stock = random.choice([[""], SIGNS, SIGNS, STRANGE, PHRASES, PHRASES, TABLED, names])
        answer = answer[:start] + random.choice(stock) + answer[end:]
    return answer


def _filled(shape, random, key, depth):
    return shape.format(*(formula(random, key, depth) for _ in range(shape.count("{}"))))
