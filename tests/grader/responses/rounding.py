"""Random responses, written as students write them: rounded and right, or a little wrong."""

import cmath
import math
from collections.abc import Iterator
from random import Random

import numpy as np

from dashpot.grader.judge import judge
from dashpot.grader.key import Key

Mode = tuple[complex, complex, int]  # pole, coefficient, power of t. An upper pole is a pair


def key_of(text: str, variable: str = "t") -> Key:
    details = {"numeric": True, "function_of": variable}
    return Key("expression", text, ("s",) * (variable == "s"), ("y", "u"), details=details)


def short(value: float, figures: int = 3) -> str:
    return f"({value:.{figures}g})"


def random_modes(random: Random) -> list[Mode]:
    """Up to four modes of like size, whose poles are anywhere in seven decades."""
    size, modes = 10 ** random.uniform(-3, 3), []
    rates = sorted(random.sample(range(-6, 9), random.randint(1, 3)))
    for rate in (10 ** (each / 2 + random.uniform(0, 0.15)) for each in rates):
        weight = size * random.uniform(0.7, 1.4) * random.choice((-1, 1))
        match random.choice(("real", "real", "pair", "double", "steady")):
            case "real":
                modes.append((-rate, weight, 0))
            case "double":
                modes.append((-rate, 2 * weight * rate, 1))
            case shape:
                pole = complex(-rate * random.uniform(0.05, 1) * (shape == "pair"), rate)
                modes.append((pole, cmath.rect(weight, random.uniform(-3, 3)), 0))
    # A temperature has a level that is far larger than its rise.
    level = size * random.uniform(0.7, 1.4) * random.choice((0, 1, 1, 10))
    return modes + [(0, level, 0)] * bool(level)


def _wave(pole: complex, weight: complex, figures: int, random: Random) -> str:
    speed, size, phase = short(pole.imag, figures), short(abs(weight), figures), cmath.phase(weight)
    if figures > 3 or (style := random.randrange(5)) == 0:
        across, up = short(weight.real, figures), short(-weight.imag, figures)
        return f"({across} cos({speed} t) + {up} sin({speed} t))"
    if style == 1:
        half = short(weight.real / 2), short(weight.imag / 2)
        return "(({0} + {1} j) e^({2} j t) + ({0} - {1} j) e^(-{2} j t))".format(*half, speed)
    name = random.choice(("sin", "cos"))
    phase += math.pi / 2 * (name == "sin") + math.tau * random.choice((0, 0, -1, 1))
    angle = {2: f"{phase:+.2f}", 3: f"{math.degrees(phase):+.1f}°"}.get(style)
    return f"{size} {name}({speed} t {angle or f'{math.degrees(phase):+.0f} deg'})"


def in_time(modes: list[Mode], random: Random, figures: int = 3) -> str:
    terms, level = [], sum(weight.real for pole, weight, _ in modes if not pole)
    for pole, weight, power in (each for each in modes if each[0]):
        decay = f"e^({short(pole.real, figures)} t)" if pole.real else ""
        if decay and figures == 3 and random.random() < 0.4:
            decay = f"e^(-t/{short(-1 / pole.real)})"
        if pole.imag:
            terms.append(f"{_wave(pole, weight, figures, random)} {decay}")
        elif figures == 3 and level and not power and random.random() < 0.3:
            terms.append(f"{short(-weight.real)} (1 - {decay})")
            level += weight.real
        else:
            terms.append(f"{short(weight.real, figures)} {'t' * power} {decay}")
    text = " + ".join(terms + [short(level, figures)] * bool(level))
    dressed = ("{}", "{}", "y(t) = {}", "({}) u(t)", "({}) 1(t)", "y = {} for t > 0")
    return text if figures > 3 else random.choice(dressed).format(text)


def spoilt(modes: list[Mode], random: Random) -> list[Mode]:
    """With one term left out, or with a coefficient, a pole or a phase 4% to 10% off."""
    place = random.randrange(len(modes))
    (pole, weight, power), error = modes[place], random.uniform(0.04, 0.1) * random.choice((-1, 1))
    others = modes[:place] + modes[place + 1 :]
    changes = [(pole, weight * (1 + error), power)]
    changes += [(pole * (1 + error), weight, power)] * bool(pole)
    changes += [(pole, weight * cmath.exp(1j * error), power)] * bool(pole.imag)
    if not pole:  # a share of the rise, which three figures of the level can still show
        rise = 2 * sum(abs(c) / (2 * abs(p) if n else 1) for p, c, n in others)
        changes = [(pole, weight + error * max(rise, abs(weight) / 3), 0)]
    return others if others and random.random() < 0.25 else [*others, random.choice(changes)]


def _polynomial(coefficients: np.ndarray, figures: int) -> str:
    terms = enumerate(np.real(np.atleast_1d(coefficients))[::-1])
    return "(" + " + ".join(f"{short(each, figures)} s^{n}" for n, each in terms if each) + ")"


def _factors(roots: list[complex]) -> list[np.ndarray]:
    return [np.poly([x, x.conjugate()] if x.imag else [x]).real for x in roots]


def _product(roots: list[complex]) -> np.ndarray:
    return np.atleast_1d(np.poly([*roots, *(x.conjugate() for x in roots if x.imag)])).real


def in_s(gain: float, zeros: list[complex], poles: list[complex], style: str) -> str:
    top, bottom = gain * _product(zeros), _product(poles)
    if style == "factors":
        sides = (" ".join(_polynomial(x, 3) for x in _factors(each)) for each in (zeros, poles))
        return f"{short(gain)} {next(sides)}/({next(sides)})"
    if style == "fractions":
        terms = []
        for pole, factor in zip(poles, _factors(poles), strict=True):
            residue = np.polyval(top, pole) / np.polyval(np.polyder(bottom), pole)
            pair = [2 * residue.real, -2 * (residue * pole.conjugate()).real]
            above = np.array(pair if pole.imag else [residue])
            terms.append(f"{_polynomial(above, 3)}/{_polynomial(factor, 3)}")
        return " + ".join(terms)
    scale, figures = {"exact": (1, 10), "monic": (1, 3), "scaled": (1.037, 3)}[style]
    return f"{_polynomial(top * scale, figures)}/{_polynomial(bottom * scale, figures)}"


def cases(count: int, seed: int = 0) -> Iterator[tuple[Key, str, str]]:
    """Keys in t and in s, each with a right answer and a wrong one."""
    random = Random(seed)
    for _ in range(count):
        modes = random_modes(random)
        key = key_of(in_time(modes, random, 10))
        yield key, in_time(modes, random), in_time(spoilt(modes, random), random)
        base = 10 ** random.uniform(-3, 3)
        sizes = [base * 2.1**n * random.uniform(1, 1.3) for n in random.sample(range(6), 4)]
        roots = [complex(-x, x * random.choice((0, 0, random.uniform(0.5, 9)))) for x in sizes]
        poles = [*roots[: random.randint(2, 3)], *[0j] * random.randrange(2)]
        zeros, gain = [complex(roots[3].real)] * random.randrange(2), 10 ** random.uniform(-2, 4)
        style = random.choice(("factors", "fractions", "monic", "scaled"))
        error = 1 + random.uniform(0.04, 0.1) * random.choice((-1, 1))
        wrong = random.choice([(gain * error, poles), (gain, [poles[0] * error, *poles[1:]])])
        key = key_of(in_s(gain, zeros, poles, "exact"), "s")
        yield key, in_s(gain, zeros, poles, style), in_s(wrong[0], zeros, wrong[1], style)


def misjudged(count: int, seed: int = 0) -> tuple[list[tuple[str, str]], list[tuple[str, str]]]:
    """The right answers that are not accepted, and the wrong ones that are, with their keys."""
    refused, accepted = [], []
    for key, right, wrong in cases(count, seed):
        refused += [(key.text, right)] * (judge(right, key).status != "correct")
        accepted += [(key.text, wrong)] * (judge(wrong, key).status == "correct")
    return refused, accepted
