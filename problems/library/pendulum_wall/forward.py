"""The forward problem: given the release, find the angles and times of the peaks."""

from dashpot.problems.files.description import FormulaProblem, Given, Part, Step
from dashpot.problems.formulas.steps.asked import Route
from dashpot.problems.library.pendulum_wall.impacts import WallPendulum
from dashpot.problems.library.pendulum_wall.mistakes import mistakes
from dashpot.problems.library.pendulum_wall.options import TITLE, Options
from dashpot.problems.sampling.values import Values

NOMINAL = {"L": "1 m", "m": "4 kg", "theta_0": "8 deg", "e": "0.9", "t_c": "0.010 s"}


def forward_problem(options: Options) -> tuple[FormulaProblem, list[str]]:
    """The problem, and the physical limits of its values."""
    parts = _parts(options)
    large = {"theta_0": "60 deg"} if options.exact and isinstance(options.wall, str) else {}
    written = FormulaProblem(
        title=TITLE,
        text=f"{options.statement} At each impact the bob stays at the wall for a contact time "
        "$t_c$. Time runs from the release, and peak $n$ is the highest point after impact $n$. "
        f"{options.assumption}",
        given=_given(options),
        nominal=NOMINAL | options.wall_nominal | large,
        require=("theta_0 >= 1.2*abs(beta)",) if options.inclined else (),
        steps=_first_steps(options) | _peak_steps(options) | _time_steps(options) | _force(options),
        mistakes=mistakes(options),
        ask=tuple(parts),
        parts=parts,
    )
    lowest = "abs(beta)" if options.inclined else "0"
    limits = ["L > 0", "m > 0", "g > 0", "0 < e <= 1", "t_c >= 0", f"{lowest} < theta_0 < pi"]
    return written, limits


def routes(options: Options) -> list[Route]:
    """The last peak's time may also be found by adding whole cycles to that of the first."""
    if not options.simple:
        return []
    last = f"t_{options.peak}"
    asked = {"omega_n": "omega_n", "T": "period", "t_1": "t_peak_1"}
    return [Route(last, {last: f"t_1 + {options.peak - 1}*(T/2 + t_c)"}, asked)]


def pendulum_of(values: Values, exact: bool) -> WallPendulum:
    return WallPendulum(
        values.get("L", 1),
        values.get("g", 1),
        values["theta_0"],
        values["e"],
        values.get("t_c", 0),
        values.get("beta", 0),
        exact,
    )


def swing_integrals(values: Values, options: Options) -> dict[str, float]:
    """The elliptic integral K_n of each swing. The syntax of formulas cannot express it."""
    pendulum = pendulum_of(values, exact=True)
    peaks = pendulum.peaks(options.peak)
    return {f"K_{peak.number}": pendulum.swing_phase(peak.angle) for peak in peaks}


def _given(options: Options) -> dict[str, str | Given]:
    release = "55 to 85 by 5 deg" if options.exact else "4 to 12 deg"
    return {
        "L": Given(value="0.30 to 1.50 by 0.05 m", meaning="length of the link"),
        "m": Given(value="0.5 to 8 by 0.5 kg", meaning="mass of the bob"),
        "theta_0": Given(value=release, meaning="angle of release"),
        **options.wall_given,
        "e": Given(value="0.50 to 0.85 by 0.05", meaning="coefficient of restitution"),
        "t_c": Given(value="0.030 to 0.080 by 0.005 s", meaning="contact time of each impact"),
        "g": Given(value="9.81 m/s^2", meaning="acceleration of gravity"),
    }


def _parts(options: Options) -> dict[str, Part]:
    last = options.peak
    parts = {
        "omega_n": Part(prompt=r"Find the natural frequency $\omega_n$ of small swings."),
        "period": Part(
            like="T", prompt="Find the period $T$ of small swings, if there were no wall."
        ),
        "impact_rate": Part(
            like="Omega",
            prompt=r"Find the angular speed $\Omega = |\dot\theta|$ just before the first impact.",
        ),
    }
    for number in (1, last):
        parts[f"peak_{number}"] = Part(
            like=f"theta_{number}", prompt=rf"Find the angle $\theta_{number}$ of peak {number}."
        )
        parts[f"t_peak_{number}"] = Part(
            like=f"t_{number}",
            prompt=f"Find the time $t_{number}$ of peak {number}.",
            hint=_swing_time(options) if options.exact and number == 1 else "",
        )
    if options.force:
        prompt = (
            "Find the mean force $F$ that reverses the bob in the first impact. Neglect weight."
        )
        parts["mean_wall_force"] = Part(like="F", prompt=prompt)
    return parts


def _swing_time(options: Options) -> str:
    complete = r"$K(\mu)$ is the complete elliptic integral of the first kind"
    parameter = r"with the parameter $\mu = \sin^2(\theta_n/2)$"
    if not options.inclined:
        return (
            r"A swing between peak $n$ and the wall takes $K_n/\omega_n$, where $K_n = K(\mu)$. "
            f"{complete}, {parameter}."
        )
    return (
        r"A swing between peak $n$ and the wall takes $K_n/\omega_n$, where $K_n = K(\mu) - "
        rf"F(\varphi, \mu)$. {complete} and $F$ the incomplete one, {parameter} and "
        r"$\sin\varphi = \sin(\beta/2)/\sin(\theta_n/2)$."
    )


def _first_steps(options: Options) -> dict[str, Step]:
    twice = "2*" if options.exact else ""
    energy = r"2 m g L \sin^2(\theta/2)" if options.exact else r"\frac{1}{2} m g L \theta^2"
    return {
        "omega_n": Step(
            formula="sqrt(g/L)",
            unit="rad/s",
            title="Natural frequency",
            why=r"Moments about the pivot give $m L^2 \ddot\theta = -m g L \sin\theta$. For small "
            r"swings this is $\ddot\theta + (g/L)\,\theta = 0$, in which the mass has cancelled.",
        ),
        "T": Step(
            formula="2*pi/omega_n", unit="s", title="Period", why=r"One cycle is $2\pi$ radians."
        ),
        "Omega": Step(
            formula=f"{twice}omega_n*{options.amplitude('theta_0')}",
            unit="rad/s",
            title="Energy of the downswing",
            why=rf"The potential energy is ${energy}$. What the bob loses of it on the way to the "
            r"wall becomes $\frac{1}{2} m L^2 \Omega^2$. Angles are in radians here.",
        ),
    }


def _peak_steps(options: Options) -> dict[str, Step]:
    steps = {
        "rho": Step(
            formula="e",
            title="The impact",
            why=r"Let $\rho$ be the ratio of the rates after and before an impact. The wall does "
            "not move, so it is the coefficient of restitution.",
        )
    }
    upswing = "The upswing conserves energy, so the relation of the downswing holds in reverse."
    for number in (1, options.peak) if options.simple else range(1, options.peak + 1):
        previous = min(number - 1, 1) if options.simple else number - 1
        ratio = "rho" if number - previous == 1 else f"rho^{number - previous}"
        steps[f"theta_{number}"] = Step(
            formula=options.peak_after(ratio, f"theta_{previous}"),
            unit="deg",
            title=f"Peak {number}",
            why=upswing if number == 1 else "Every impact scales the rate by the same ratio.",
        )
    return steps


def _time_steps(options: Options) -> dict[str, Step]:
    last = options.peak
    cycle = "A cycle is a downswing, the contact, and an upswing."
    if options.simple:
        quarter = "From a peak to the wall is a quarter of a period, whatever the amplitude."
        return {
            "tau": Step(formula="T/4", unit="s", title="One swing", why=quarter),
            "t_1": Step(formula="2*tau + t_c", unit="s", title="One cycle", why=cycle),
            f"t_{last}": Step(
                formula=f"{last}*t_1",
                unit="s",
                title=f"{last} cycles",
                why="Every cycle takes equally long, and has a contact of its own.",
            ),
        }
    harmonic = r"From a peak, $\theta = \theta_n \cos\omega_n t$ until $\theta = \beta$."
    steps = {}
    for number in range(last + 1):
        phase = f"K_{number}" if options.exact else f"acos(beta/theta_{number})"
        steps[f"tau_{number}"] = Step(
            formula=f"{phase}/omega_n",
            unit="s",
            title=f"Between the wall and {f'peak {number}' if number else 'the release'}",
            why="" if number else _swing_time(options) if options.exact else harmonic,
        )
        if number == 1:
            steps["t_1"] = Step(formula="tau_0 + t_c + tau_1", unit="s", title="Cycle 1", why=cycle)
    cycles = (f"(tau_{number - 1} + t_c + tau_{number})" for number in range(2, last + 1))
    steps[f"t_{last}"] = Step(formula=f"t_1 + {' + '.join(cycles)}", unit="s", title="All cycles")
    return steps


def _force(options: Options) -> dict[str, Step]:
    step = Step(
        formula="m*L*(1 + e)*Omega/t_c",
        unit="N",
        title="Impulse",
        why=r"The wall first stops the bob and then sends it back at $e$ times its speed "
        r"$L\Omega$. The change of momentum over the contact time is the mean force.",
    )
    return {"F": step} if options.force else {}
