"""The worked key's commentary, which checks the answers by integrating the burn numerically."""

import numpy as np

from dashpot.documents.tree import Figure, Paragraph
from dashpot.drawing.plots import Mark, Panel, Plot, Series
from dashpot.problems.sampling.values import Values
from dashpot.problems.variant import Commentary

STEPS = 200


def commentary(results: Values) -> Commentary:
    times, speeds, pitch_rates = _integrated_burn(results)
    end = results["t_b"]
    plot = Plot(
        (
            Panel((Series(times, speeds),), "$v$ (m/s)", (Mark(end, speeds[-1]),), height=2.8),
            Panel((Series(times, pitch_rates),), r"$\Omega$ (rad/s)", height=2.8),
        ),
        alt="The rocket's speed and its pitch rate during the burn.",
    )
    caption = (
        f"The burn lasts {end:.4g} s and ends at {results['v_b']:.4g} m/s, with a pitch rate of "
        f"{results['Omega_f']:.3g} rad/s."
    )
    check = (
        f"The thrust is {results['T'] / (results['M_0'] * results['g']):.3g} times the weight at "
        f"ignition; lift-off needs more than 1. Integrating the two equations numerically, in "
        f"{STEPS} steps, gives $v_b = {speeds[-1]:.4g}$ m/s and "
        rf"$\Omega_f = {pitch_rates[-1]:.4f}$ rad/s. The jet damps the pitching if $l_n > r_g$, "
        f"and here $l_n/r_g = {results['l_n'] / results['r_g']:.3g}$."
    )
    return Commentary(
        find="The thrusts, the flow for a hover, the rocket's motion, and its pitch rate.",
        approach=(
            Paragraph(
                "Newton's law holds for a fixed set of particles, and the vehicle is not one. So "
                "balance the momentum of a control volume that moves with it, counting what the "
                "gas carries across the surface."
            ),
            Figure((plot,), caption),
        ),
        check=(Paragraph(check),),
        topic="Momentum of a body whose mass varies.",
        relations=(
            r"M \dot v = T + F_{\mathrm{ext}}",
            r"T = Q w + (p_x - p_a) A_x",
            r"\Delta v = c \ln(M_0/M_f)",
        ),
        why="What the gas gains in rearward momentum, the vehicle gains in forward momentum.",
        pitfall=(
            Paragraph(
                r"Writing $F = d(M v)/dt = M \dot v + \dot M v$. That makes the force depend on "
                "the observer's speed. The gas that leaves takes its momentum along, and only its "
                "speed relative to the vehicle remains in the equation."
            ),
        ),
    )


def _integrated_burn(results: Values) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Times, speeds and pitch rates, from the differential equations by the midpoint rule."""
    times = np.linspace(0, results["t_b"], STEPS + 1)
    masses = results["M_0"] - results["Q"] * (times[1:] + times[:-1]) / 2
    accelerations = results["T"] / masses - results["g"]
    decay = results["Q"] * (results["l_n"] ** 2 / results["r_g"] ** 2 - 1) / masses
    speeds, decayed = (np.cumsum([0, *each]) * times[1] for each in (accelerations, decay))
    return times, speeds, results["Omega_0"] * np.exp(-decayed)
