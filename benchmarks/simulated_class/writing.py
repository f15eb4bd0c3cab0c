"""How a simulated student writes a belief down, for each kind of answer, in a form of their own."""

import re
from collections.abc import Sequence
from random import Random

import sympy
from sympy import Add, Expr, Matrix, Symbol, cos, sin

from benchmarks.simulated_class.student import GRAVITY, OPPOSITE, Arrow, Belief, ordered, stem

SYNONYMS = {
    "up": ["upward", "↑", "vertically up"],
    "down": ["downwards", "↓", "(down)"],
    "left": ["to the left", "←", "leftward"],
    "right": ["to the right", "→", "(right)"],
    "clockwise": ["cw", "CW"],
    "counterclockwise": ["ccw", "anticlockwise"],
    "up the slope": ["up the incline", "uphill"],
    "down the slope": ["down the ramp", "downslope"],
}
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


class Hand:
    """One student's spelling."""

    def __init__(self, random: Random) -> None:
        self.style = random.choice(("key", "short", "short", "words", "unicode", "latex"))

    def __call__(self, expression: Expr) -> str:
        text = str(expression).replace("**", "^")
        text = re.sub(r"([A-Za-z]+)(?:_(\w+))?('*)", self._name, text)
        return text if self.style in ("key", "words") else text.replace("*", " ")

    def _name(self, match: re.Match[str]) -> str:
        letter, below, primes = match[1], match[2] or "", match[3]
        if self.style == "latex":
            letter = (
                f"\\{letter}"
                if letter in ("theta", "alpha", "tau", "phi", "sin", "cos")
                else letter
            )
            letter = f"\\{'d' * len(primes)}ot{{{letter}}}" if primes else letter
            return f"{letter}_{{{below}}}" if below else letter
        if self.style == "key" or not below.isdigit():
            return match[0]
        if self.style == "unicode":
            return letter.replace("theta", "θ") + below.translate(_SUBSCRIPTS) + "′" * len(primes)
        dots = "d" * len(primes) + "ot" if primes else ""
        return letter + below + (dots if self.style == "words" else primes)

    def matrix(self, matrix: Matrix, random: Random) -> str:
        rows = [[self(entry) for entry in row] for row in matrix.tolist()]
        if self.style == "latex":
            body = r" \\ ".join(" & ".join(row) for row in rows)
            return rf"\begin{{bmatrix}} {body} \end{{bmatrix}}"
        if random.random() < 0.3:
            return "[" + ", ".join(f"[{', '.join(row)}]" for row in rows) + "]"
        return "[" + "; ".join(", ".join(row) for row in rows) + "]"


def forces(belief: Belief, random: Random) -> str:
    hand, lines = Hand(random), []
    for name, body in random.sample(
        list(belief.handout.bodies.items()), len(belief.handout.bodies)
    ):
        own = [arrow for arrow in belief.arrows if arrow.body == name]
        arrows = [piece for arrow in own for piece in _redrawn(arrow, body["slope"], random)]
        for coordinate, inertia in body["inertia"].items() if random.random() < 0.25 else ():
            size = belief.inertia[coordinate] if inertia else 0
            arrows.append(Arrow(name, "", size, OPPOSITE[body["moves"][coordinate]]))
        texts = []
        for arrow in random.sample(arrows, len(arrows)):
            size, direction = arrow.size, arrow.direction
            if random.random() < 0.3:
                size, direction = sympy.factor(-size), OPPOSITE[direction]
            words = random.choice([direction, direction, *SYNONYMS.get(direction, ())])
            texts.append(f"{hand(size)} {words}")
        lines.append(f"{hand(Symbol(name))}: {', '.join(texts) or 'none'}")
    return "\n".join(lines)


def _redrawn(arrow: Arrow, slope: str, random: Random) -> list[Arrow]:
    """As it is, or split into its terms, or resolved along a slope."""
    body, element, size = arrow.body, arrow.element, arrow.size
    if slope and arrow.direction == "down" and random.random() < 0.6:
        return [
            Arrow(body, element, size * sin(Symbol(slope)), "down the slope"),
            Arrow(body, element, size * cos(Symbol(slope)), "into the slope"),
            Arrow(body, element, Symbol("N"), "out of the slope"),
        ]
    terms = Add.make_args(sympy.expand(size)) if random.random() < 0.12 else [size]
    return [Arrow(body, element, term, arrow.direction) for term in terms]


def system(belief: Belief, random: Random) -> str:
    hand = Hand(random)
    lines = [top - value for top, value in belief.solved.items()]
    if not belief.link_forces and random.random() < 0.7:
        lines = list(belief.balances)
    lines = random.sample(lines, len(lines))
    if lines[1:] and random.random() < 0.3:
        lines[0] += random.choice((1, -1)) * lines[1]
    texts = []
    for line in lines:
        terms = Add.make_args(sympy.expand(line) if random.random() < 0.5 else line)
        left = Add(*(term for term in terms if random.random() < 0.5))
        texts.append(f"{hand(left)} = {hand(left - Add(*terms))}")
    return random.choice(("\n", "; ")).join(texts)


def _own_states(belief: Belief, random: Random) -> tuple[list[Expr], dict[Symbol, Expr]]:
    """Mixed, scaled and shifted; and each true state in terms of z0, z1, ..., which are those."""
    true = random.sample(belief.states, len(belief.states))
    own: list[Expr] = list(true)
    tags = [Symbol(f"z{place}") for place in range(len(true))]
    back = dict(zip(true, tags, strict=True))
    drawn = sympy.Tuple(*belief.inertia.values(), *(arrow.size for arrow in belief.arrows))
    constants = ordered({each for each in drawn.free_symbols if each.name[0] in "mMJkK"})
    constants = [each for each in constants if stem(each) not in belief.handout.varying]
    for _ in range(random.randrange(4)):
        place, other = random.randrange(len(own)), random.randrange(len(own))
        factor, added, tagged = random.choice((-1, 2, *constants, *constants)), 0, 0
        if place != other and random.random() < 0.7:
            sign = random.choice((1, -1))
            factor, added, tagged = 1, sign * own[other], sign * tags[other]
        elif belief.handout.inputs and random.random() < 0.3:
            factor, added = 1, -Symbol(random.choice(belief.handout.inputs))
            tagged = added
        own[place] = factor * own[place] + added
        undone = {tags[place]: (tags[place] - tagged) / factor}
        back = {state: value.xreplace(undone) for state, value in back.items()}
    return own, back


def states(belief: Belief, random: Random) -> str:
    hand, own = Hand(random), _own_states(belief, random)[0]
    return random.choice(
        (
            ", ".join(map(hand, own)),
            f"s = {hand.matrix(Matrix(own), random)}",
            "\n".join(f"s{n} = {hand(state)}" for n, state in enumerate(own, 1)),
        )
    )


def state_space(belief: Belief, random: Random) -> str:
    hand, (own, back) = Hand(random), _own_states(belief, random)
    tags = [Symbol(f"z{place}") for place in range(len(own))]
    rates = Matrix([belief.rate(state).xreplace(back) for state in own])
    gains = rates.jacobian(tags).applyfunc(sympy.cancel)
    forcing = rates.xreplace(dict.fromkeys(tags, 0)).applyfunc(sympy.cancel)
    vector, matrix = hand.matrix(Matrix(own), random), hand.matrix(gains, random)
    inputs = belief.handout.signals(forcing) + [GRAVITY] * forcing.has(GRAVITY)
    if inputs and random.random() < 0.35:
        columns = hand.matrix(forcing.jacobian(inputs).applyfunc(sympy.cancel), random)
        return (
            f"x = {vector}\nu = {hand.matrix(Matrix(inputs), random)}\nA = {matrix}\nB = {columns}"
        )
    if random.random() < 0.25:
        return f"d/dt {vector} = {matrix} {vector} + {hand.matrix(forcing, random)}"
    return f"x = {vector}\nA = {matrix}\nb = {hand.matrix(forcing, random)}"


def blocks(belief: Belief, random: Random) -> str:
    """Each chain of integrators has its gain before them, or between them."""
    hand, handout = Hand(random), belief.handout
    integral = random.choice(("int({})", "integral({})", "({})/s", "(1/s)*({})", "∫({}) dt"))
    inner = [state for state in belief.states if "'" in state.name]
    names = {state: Symbol(f"w_{place}") for place, state in enumerate(inner, 1)}
    lines = []
    for place, (top, value) in enumerate(belief.solved.items(), 1):
        above, below = sympy.fraction(value)
        terms = _branched(Add.make_args(sympy.expand(above).xreplace(names)), place, random)
        lines += [f"{hand(name)} = {hand(term)}" for name, term in terms if name != term]
        total, name = Symbol(f"e_{place}"), Symbol(stem(top))
        lines.append(f"{hand(total)} = {hand(Add(*(name for name, _ in terms)))}")
        chain = [names[Symbol(f"{name}'")], name] if top.name.endswith("''") else [name]
        if top == name:
            lines.append(f"{hand(name)} = {hand(total / below)}")
        elif random.random() < 0.5:
            lines.append(f"{hand(chain[0])} = {integral.format(hand(total / below))}")
        else:
            momentum = Symbol(f"h_{place}")
            lines.append(f"{hand(momentum)} = {integral.format(hand(total))}")
            lines.append(f"{hand(chain[0])} = {hand(momentum / below)}")
        lines += [f"{hand(last)} = {integral.format(hand(chain[0]))}" for last in chain[1:]]
    assert not set(map(str, names.values())) & set(handout.varying)
    return "\n".join(random.sample(lines, len(lines)))


def _branched(terms: Sequence[Expr], place: int, random: Random) -> list[tuple[Expr, Expr]]:
    """Some terms get a signal of their own."""
    return [
        (Symbol(f"n_{place}{index}") if index < 10 and random.random() < 0.3 else term, term)
        for index, term in enumerate(terms)
    ]
