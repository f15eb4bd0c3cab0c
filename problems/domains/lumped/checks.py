"""Cross-checks in numbers that several asks share."""

from collections.abc import Mapping

import numpy as np

from dashpot.documents.tree import Equations, Paragraph
from dashpot.dynamics.algebra import ONE
from dashpot.dynamics.numeric.response import Response
from dashpot.dynamics.symbols import base_name
from dashpot.dynamics.vibration import numbers, poles
from dashpot.notation.evaluation import evaluate
from dashpot.problems.asks.framework.situation import Values
from dashpot.problems.asks.framework.view import Setting
from dashpot.problems.domains.lumped import names as naming
from dashpot.problems.variant import Blocks
from dashpot.problems.writing.equations import cleaned, listed, shown, shown_sum

MOST_SHOWN = 4  # bodies, or pairs of poles


def pole_latex(pole: complex) -> str:
    """A real pole, or a pair by its upper member."""
    if not pole.imag:
        return shown(pole.real)
    return f"{shown(pole.real) if pole.real else ''} \\pm {shown(pole.imag)}\\,i".strip()


def stability(setting: Setting, values: Values) -> Blocks:
    """Springs, dampers and masses cannot make energy, so no free motion may grow."""
    roots = [root for root in poles(setting.system, values) if root.imag >= 0]
    if not roots or any(root.real > 0 for root in roots):
        return ()
    text = "Springs and dampers cannot create energy, so no free motion may grow. With the numbers"
    if len(roots) <= MOST_SHOWN:
        found = listed(f"${pole_latex(root)}$" for root in roots)
        text += f" in them, the equations have solutions $e^{{st}}$ for $s$ = {found} per second."
    else:
        largest = shown(max(root.real for root in roots))
        text += f" in them, the exponents of the solutions $e^{{st}}$ reach only ${largest}$."
    return (Paragraph(f"{text} No real part is positive; a wrong sign often makes one so."),)


def balanced(setting: Setting, values: Values, rest: Mapping[str, float], at: str) -> Blocks:
    """The terms of each equation at a rest position, added up."""
    still = {f"{name}'": 0.0 for name in (*setting.coordinates, *setting.inputs)}
    point = {**values, **still, **rest}
    lines = []
    for balance in setting.equations.balances[:MOST_SHOWN]:
        terms = cleaned([evaluate(setting.write.term(term), point) for term in balance.terms])
        total = cleaned([sum(terms), *terms])[0]
        unit = "N" if setting.unit(balance.coordinate) == "m" else "N*m"
        if any(terms):
            body = naming.label(balance.body).strip("$").replace("\\emph", "\\text")
            lines.append(
                f"\\text{{on }} {body}: \\quad {shown_sum([*filter(None, terms)])} &= "
                f"{shown(total, unit)}"
            )
    if not lines:
        return ()
    text = f"Put {at} back into the equations of motion. The loads on each body cancel:"
    return (Paragraph(text), Equations(tuple(lines)))


def energy_balance(setting: Setting, values: Values, response: Response) -> Blocks:
    """The work of the loads, against what is stored and lost, each by its own integral."""
    rows, names = setting.equations.rows, setting.coordinates
    point = setting.system.model.field.point(values)
    mass, damping, stiffness = (
        numbers(rows, [name + primes for name in names], point) for primes in ("''", "'", "")
    )
    sources = list(dict.fromkeys(n for row in rows for n in row if base_name(n) not in names))
    driven = [body for body in setting.system.bodies.values() if body.status == "driven"]
    if driven or not sources or not all(each.inertia for each in setting.equations.balances):
        return ()
    times = response.times
    places, speeds = (
        np.array([response.of(name + prime) for name in names]) for prime in ("", "'")
    )
    levels = np.array([np.ones_like(times) if n == ONE else response.of(n) for n in sources])
    loads = -numbers(rows, sources, point) @ levels
    work, lost = (
        float(np.trapezoid((force * speeds).sum(axis=0), times))
        for force in (loads, damping @ speeds)
    )
    stored = (speeds * (mass @ speeds) + places * (stiffness @ places)).sum(axis=0) / 2
    gained, time = float(stored[-1] - stored[0]), float(times[-1])
    done, kept, taken, together = (
        shown(float(f"{each:.3g}"), "J") for each in cleaned([work, gained, lost, gained + lost])
    )
    text = (
        f"Up to $t = {shown(time, 's')}$ the loads do ${done}$ of work, by integrating force times "
        f"velocity along the response. The energy stored has then changed by ${kept}$, and "
        f"damping has taken ${taken}$: together ${together}$."
    )
    return (Paragraph(text),)
