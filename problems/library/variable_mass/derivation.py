"""Derives the formulas of the jet engine and the rocket from the balances, along one axis."""

from sympy import Expr, S, Symbol, expand, factor, symbols

from dashpot.dynamics.symbols import rate
from dashpot.problems.library.variable_mass.momentum import (
    FORWARD,
    ZERO,
    Port,
    Vector,
    Vehicle,
    burn_integral,
    burning,
    mass_exponent,
    solved_for,
)
from dashpot.problems.writing.bridge import to_text

Q, w, p_x, A_x, p_a, M_0, M_f, g, t, v = symbols("Q w p_x A_x p_a M_0 M_f g t v")
Q_a, Q_f, w_j, p_j, A_j, w_in, p_in, A_in = symbols("Q_a Q_f w_j p_j A_j w_in p_in A_in")
V, M_h, l_n, r_g, Omega, M, c, T = symbols("V M_h l_n r_g Omega M c T")

NOZZLE = Port(Q, w, p_x, A_x, position=-l_n * FORWARD)
JET = Port(Q_a + Q_f, w_j, p_j, A_j)
INTAKE = Port(-Q_a, -w_in, p_in, A_in, FORWARD)
FREE_STREAM = Port(-Q_a, -V, p_a, A_in, FORWARD)
MATCHED_NOZZLE = Port(Q, c, p_a, A_x)
MASS = "(M_0 - Q*t)"


def formulas() -> dict[str, str]:
    """The formula of each step or part, by its name, in the syntax of keys."""
    gain, burn_time = Symbol("Deltav"), Symbol("t_b")
    free = _speed_gained(S.Zero)
    duration = burn_integral(S.One, M, Q, M_0, M_f)
    loss = factor((free - _speed_gained(-M * g)) / duration)
    lift = _thrust(Port(Q, w_j, p_j, A_j))
    _, pitching, _ = burning((NOZZLE,), r_g, r_g).angular_balance(ZERO, Vector([0, Omega, 0]))
    damping = factor(solved_for(rate(Omega), pitching))
    return {
        "thrust_general": _thrust_text([JET, INTAKE]),
        "T_j": _thrust_text([JET, FREE_STREAM]),
        "Q_h": to_text(solved_for(Q, lift - M_h * g)),
        "T": _thrust_text([NOZZLE]),
        "c": to_text(solved_for(c, _thrust(MATCHED_NOZZLE) - T)),
        "eom": f"{MASS}*v' = {_thrust_text([NOZZLE])} - {MASS}*g",
        "t_b": to_text(duration),
        "Deltav": to_text(free),
        "v_b": to_text(gain - loss * burn_time),
        "t_h": to_text(solved_for(t, gain - loss * t)),
        "jet_damping_eom": f"{MASS}*r_g^2*Omega' = {to_text(damping * M * r_g**2, ['Omega'])}",
        "n": to_text(mass_exponent(Omega, damping, Q)),
    }


def _speed_gained(external: Expr) -> Expr:
    balance = Vehicle((MATCHED_NOZZLE,), p_a).momentum_balance(v * FORWARD, ZERO)[0] - external
    return burn_integral(expand(solved_for(rate(v), balance)), M, Q, M_0, M_f)


def _thrust(port: Port, ambient: Expr = p_a) -> Expr:
    return Vehicle((port,), ambient).force()[0]


def _thrust_text(ports: list[Port]) -> str:
    """The thrust in textbook order: each port's momentum flux, then its pressure force."""
    terms = []
    for port in ports:
        momentum = _thrust(port, port.pressure)
        terms += [momentum, _thrust(port) - momentum]
    return " + ".join(to_text(term) for term in terms if term != 0).replace("+ -", "- ")
