"""A simulated student's right-hand-side function, in MATLAB or in Python."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from random import Random
from typing import Any

import sympy
from sympy import Expr, Matrix, Symbol

from benchmarks.simulated_class.student import Belief, formula, ordered, stem

TIME = Symbol("t")
Pieces = Sequence[tuple[Expr, Expr]]


def function(belief: Belief, random: Random, asked: Mapping[str, Any]) -> str:
    """`asked` gives the order of the states, the student's numbers and the inputs."""
    states = [formula(state) for state in asked["states"]]
    entries = [Symbol(f"s{place + 1}") for place in range(len(states))]
    back = sympy.solve(
        [a - b for a, b in zip(states, entries, strict=True)], belief.states, dict=True
    )
    rates = Matrix([sympy.cancel(belief.rate(state).xreplace(back[0])) for state in states])
    if any(stem(each) not in belief.handout.inputs for each in belief.handout.signals(rates)):
        return ""  # this belief has no model in these states
    inputs = {
        Symbol(each.name.replace("'", "_dot") + "_now"): (each, _pieces(each, asked))
        for each in belief.handout.signals(rates)
    }
    rates = rates.xreplace({each: name for name, (each, _) in inputs.items()})
    signals = {name: pieces for name, (_, pieces) in inputs.items()}
    used = sympy.Tuple(rates, *sympy.flatten(signals.values())).free_symbols
    constants = [each.name for each in ordered(used) if each.name in asked["values"]]
    write = random.choice((_matlab, _python))
    return write(rates, entries, signals, constants, asked["values"], random)


def _pieces(signal: Symbol, asked: Mapping[str, Any]) -> Pieces:
    order = signal.name.count("'")
    given = asked["signals"][stem(signal)]
    return [(formula(start), formula(value).diff(TIME, order)) for start, value in given]


def _steps(pieces: Pieces) -> list[tuple[Expr, Expr]]:
    """What is added at each start."""
    values = [sympy.S.Zero, *(value for _, value in pieces)]
    return [(start, b - a) for (start, _), (a, b) in zip(pieces, pairwise(values), strict=True)]


def _matlab(rates, entries, signals, constants, values, random: Random) -> str:
    state, record = random.choice(("y", "x0", "state")), random.choice(("params", "p"))
    lines = [f"function dydt = rhs(t, {state}, {record})", "% the rates of the states"]
    for name in random.sample(constants, len(constants)):
        read = f"{record}.{name.replace('_', '')}" if random.random() < 0.85 else values[name]
        lines.append(f"{name} = {read};")
    for name, pieces in signals.items():
        if random.random() < 0.5:
            steps = (f"({jump})*heaviside(t - ({start}))" for start, jump in _steps(pieces))
            lines.append(f"{name} = " + " + ...\n    ".join(steps) + ";")
            continue
        for place, (start, value) in enumerate(reversed(pieces)):
            lines += [f"{'elseif' if place else 'if'} t >= {start}", f"    {name} = {value};"]
        lines += ["else", f"    {name} = 0;", "end"]
    if random.random() < 0.4:
        gains = "; ".join(", ".join(map(str, row)) for row in rates.jacobian(entries).tolist())
        forcing = "; ".join(map(str, rates.xreplace(dict.fromkeys(entries, 0))))
        lines += [f"A = [{gains}];", f"dydt = A*{state} + [{forcing}];"]
    else:
        lines += [f"{entry} = {state}({place});" for place, entry in enumerate(entries, 1)]
        lines.append("dydt = [" + ";\n    ".join(f"({rate})" for rate in rates) + "];")
    return "\n".join([*lines, "end"]).replace("**", random.choice(("^", ".^")))


def _python(rates, entries, signals, constants, values, random: Random) -> str:
    lines = [f"{', '.join(map(str, entries))}, = y  # the states"]
    for name in random.sample(constants, len(constants)):
        read = f"params['{name.replace('_', '')}']" if random.random() < 0.85 else values[name]
        lines.append(f"{name} = {read}")
    for name, pieces in signals.items():
        if random.random() < 0.5:
            steps = (f"({jump})*(t >= {start})" for start, jump in _steps(pieces))
            lines.append(f"{name} = {' + '.join(steps)}")
            continue
        lines.append(f"{name} = 0")
        for start, value in pieces:
            lines += [f"if t >= {start}:", f"    {name} = {value}"]
    if random.random() < 0.4:
        forcing = list(rates.xreplace(dict.fromkeys(entries, 0)))
        lines += [
            f"A = np.array({rates.jacobian(entries).tolist()})",
            f"return A @ y + np.array({forcing})",
        ]
    else:
        lines.append(f"return {list(rates)}")
    head = "import numpy as np\nfrom math import sin, cos, pi\n\ndef rhs(t, y, params):"
    return "\n    ".join([head, *lines])
