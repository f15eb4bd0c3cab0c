"""Derives the formulas of the jet engine and the rocket from the momentum balance."""

from sympy import Expr, S, Symbol, expand, factor, symbols

from dashpot.dynamics.symbols import rate
from dashpot.problems.library.variable_mass.momentum import (
    Opening,
    burn_integral,
    momentum_balance,
    pitch_balance,
    solved_for,
    thrust,
)
from dashpot.problems.writing.bridge import to_text

Q, w, p_x, A_x, p_a, M_0, M_f, g, t, v = symbols("Q w p_x A_x p_a M_0 M_f g t v")
Q_a, Q_f, w_j, p_j, A_j, w_in, p_in, A_in = symbols("Q_a Q_f w_j p_j A_j w_in p_in A_in")
V, M_h, l_n, r_g, Omega, M, c, T = symbols("V M_h l_n r_g Omega M c T")

NOZZLE = Opening(Q, w, p_x, A_x, arm=l_n)
JET = Opening(Q_a + Q_f, w_j, p_j, A_j)
INTAKE = Opening(-Q_a, w_in, p_in, A_in, faces_rear=False)
FREE_STREAM = Opening(-Q_a, V, p_a, A_in, faces_rear=False)
MATCHED_NOZZLE = Opening(Q, c, p_a, A_x)
MASS = "(M_0 - Q*t)"


def formulas() -> dict[str, str]:
    """The formula of each step or part, by its name, in the syntax of keys."""
    gain, burn_time = Symbol("Deltav"), Symbol("t_b")
    free = _speed_gained(S.Zero)
    duration = burn_integral(S.One, M, Q, M_0, M_f)
    loss = factor((free - _speed_gained(-M * g)) / duration)
    lift = thrust([Opening(Q, w_j, p_j, A_j)], p_a)
    damping = factor(solved_for(rate(Omega), pitch_balance(M, r_g, Omega, [NOZZLE])))
    return {
        "thrust_general": _thrust_text([JET, INTAKE]),
        "T_j": _thrust_text([JET, FREE_STREAM]),
        "Q_h": to_text(solved_for(Q, lift - M_h * g)),
        "T": _thrust_text([NOZZLE]),
        "c": to_text(solved_for(c, thrust([MATCHED_NOZZLE], p_a) - T)),
        "eom": f"{MASS}*v' = {_thrust_text([NOZZLE])} - {MASS}*g",
        "t_b": to_text(duration),
        "Deltav": to_text(free),
        "v_b": to_text(gain - loss * burn_time),
        "t_h": to_text(solved_for(t, gain - loss * t)),
        "jet_damping_eom": f"{MASS}*r_g^2*Omega' = {to_text(damping * M * r_g**2, ['Omega'])}",
        # d(ln Omega) = n d(ln M), and the mass falls at the rate Q.
        "n": to_text(expand(damping / Omega * M / -Q)),
    }


def _speed_gained(external: Expr) -> Expr:
    balance = momentum_balance(M, v, [MATCHED_NOZZLE], p_a, external)
    return burn_integral(expand(solved_for(rate(v), balance)), M, Q, M_0, M_f)


def _thrust_text(openings: list[Opening]) -> str:
    """The thrust in textbook order: each opening's momentum flux, then its pressure force."""
    terms = []
    for opening in openings:
        momentum = thrust([opening], opening.pressure)
        terms += [momentum, thrust([opening], p_a) - momentum]
    return " + ".join(to_text(term) for term in terms if term != 0).replace("+ -", "- ")
