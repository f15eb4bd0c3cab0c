"""The gain and the phase of a transfer function at s = jω. Frequencies are in rad/s."""

from typing import Any

import numpy as np

from dashpot.dynamics.numeric.rational import RationalFunction


def decibels(ratio: Any) -> Any:
    with np.errstate(divide="ignore"):
        return 20 * np.log10(np.abs(ratio))


def gain_in_decibels(transfer: RationalFunction, frequency: Any) -> Any:
    """At one frequency or an array. It is infinite at an undamped pole or zero."""
    with np.errstate(divide="ignore", invalid="ignore"):
        s = 1j * np.asarray(frequency, dtype=float)
        return decibels(np.polyval(transfer.top, s)) - decibels(np.polyval(transfer.bottom, s))


def low_frequency_term(transfer: RationalFunction) -> tuple[float, int]:
    """K and n such that the function tends to K*s^n as s tends to zero."""
    if not transfer:
        return 0.0, 0
    above, below = transfer.zeros.count(0), transfer.poles.count(0)
    return float(transfer.numerator[above] / transfer.denominator[below]), above - below


def phase_in_degrees(transfer: RationalFunction, frequency: Any) -> Any:
    """Unwrapped, at one frequency or an array: the sum of the angles of the Bode form's factors.

    It starts at 90n degrees for K*s^n, and 180 lower if K is negative. An undamped pair counts
    as a very lightly damped one.
    """
    omega = np.asarray(frequency, dtype=float)
    gain, power = low_frequency_term(transfer)
    phase = np.full(omega.shape, 90.0 * power - 180 * (gain < 0))
    for sign, roots in ((1, transfer.zeros), (-1, transfer.poles)):
        for root in filter(None, roots):  # the angle of 1 - s/root
            angle = np.arctan2(omega * (0.0 - root.real), abs(root) ** 2 - omega * root.imag)
            phase = phase + sign * np.degrees(angle)
    return phase[()]
