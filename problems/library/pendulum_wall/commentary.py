"""The worked key's commentary: a plot, a table of events, and a check by the exact model."""

from math import degrees, sin

from dashpot.documents.tree import Figure, Paragraph, Table
from dashpot.drawing.plots import Mark, Panel, Plot, Rule, Series
from dashpot.problems.library.pendulum_wall.forward import pendulum_of
from dashpot.problems.library.pendulum_wall.impacts import Event, WallPendulum
from dashpot.problems.library.pendulum_wall.options import Options
from dashpot.problems.sampling.values import Values
from dashpot.problems.variant import Blocks, Commentary

EVENTS = {"peak": "Peak {}", "impact": "Impact {} begins", "rebound": "Impact {} ends"}


def commentary(results: Values, options: Options) -> Commentary:
    small, exact = (pendulum_of(results, is_exact) for is_exact in (False, True))
    used = exact if options.exact else small
    decay = r"\theta_n = e^n \theta_0" if options.simple else r"E_n - E_w = e^{2n} (E_0 - E_w)"
    forward = f"The frequency, period and impact rate; peaks 1 and {options.peak} and their times."
    backward = "The coefficient of restitution, the angle of release, and the next peak."
    return Commentary(
        find=backward if options.inverse else forward,
        approach=(_approach(used), *(() if options.inverse else _decay_plot(used, options.peak))),
        check=_replay(used, options.peak) if options.inverse else _check(small, exact, options),
        topic="Free vibration of a pendulum, with impacts.",
        relations=(r"\omega_n = \sqrt{g/L}", r"\dot\theta^{+} = -e\,\dot\theta^{-}", decay),
        why="Between impacts the energy is conserved, so a peak depends only on the rate at which "
        "the bob left the wall, and each impact scales that rate by $e$."
        + (
            ""
            if options.simple
            else " $E_n$ is the potential energy at peak $n$; $E_w$, at the wall."
        ),
        pitfall=(
            Paragraph(
                r"Writing $\theta_1 = e^2 \theta_0$. It is the kinetic energy that an impact "
                r"scales by $e^2$. It goes with the square of the rate, which scales by $e$."
            ),
        ),
    )


def _approach(pendulum: WallPendulum) -> Paragraph:
    error = 100 * (pendulum.release / sin(pendulum.release) - 1)
    model = "so the energy is kept exact" if pendulum.exact else "and less after it"
    return Paragraph(
        "Between impacts the pendulum swings freely. At the release, "
        rf"$\theta$ exceeds $\sin\theta$ by {error:.2g}\%, {model}. Energy is lost only at the "
        rf"wall: each impact leaves $e^2 = {100 * pendulum.restitution**2:.3g}\%$ of the kinetic "
        "energy."
    )


def _decay_plot(pendulum: WallPendulum, last: int) -> Blocks:
    times, angles = pendulum.motion(last + 2, points=14)
    peaks = pendulum.peaks(last)
    asked = (peaks[1], peaks[last])
    marks = tuple(
        Mark(peak.time, degrees(peak.angle), rf"$\theta_{peak.number}$") for peak in asked
    )
    wall = (Rule(degrees(pendulum.wall), "wall"),) if pendulum.wall else ()
    curve = Series(times, [degrees(angle) for angle in angles])
    plot = Plot(
        (Panel((curve,), r"$\theta$ (deg)", marks, wall),),
        alt="The angle against time: arcs of falling height, parted by short contacts.",
    )
    first, later = (f"${degrees(peak.angle):.4g}^\\circ$ at {peak.time:.4g} s" for peak in asked)
    return (Figure((plot,), f"The bob rebounds to {first}, and at peak {last} to {later}."),)


def _check(small: WallPendulum, exact: WallPendulum, options: Options) -> Blocks:
    pairs = list(zip(small.events(options.peak), exact.events(options.peak), strict=True))
    rough, true = pairs[-1]
    gaps = [abs(100 * (a / b - 1)) for a, b in ((rough.angle, true.angle), (rough.time, true.time))]
    rates = [-event.rate for event in pairs[1]]
    verdict = "within" if max(gaps) < 1 else "outside"
    words = (
        r"Without the approximation, $\frac{1}{2} L \dot\theta^2 = g(\cos\theta - \cos\theta_n)$, "
        "and the time of a swing is an elliptic integral. The first impact then comes at "
        f"{rates[1]:.4g} rad/s, against {rates[0]:.4g} rad/s for small angles. At peak "
        rf"{options.peak} the small-angle model is off by {gaps[0]:.2g}\% in angle and "
        rf"{gaps[1]:.2g}\% in time, which is {verdict} 1\%."
    )
    header = ("Event", "Time, small", "Time, exact", "Angle, small", "Angle, exact")
    rows = tuple(
        (_name(pair[0]), *(f"{each.time:.4f} s" for each in pair), *map(_angle, pair))
        for pair in pairs
    )
    return Paragraph(words), Table(
        header, rows, "The events in the small-angle and the exact model.", "lrrrr"
    )


def _replay(pendulum: WallPendulum, last: int) -> Blocks:
    words = (
        "Released from the angle found, with the restitution found, it repeats both measurements."
    )
    rows = tuple((_name(peak), _angle(peak)) for peak in pendulum.peaks(last + 1))
    return Paragraph(words), Table(("Event", "Angle"), rows, align="lr")


def _name(event: Event) -> str:
    return EVENTS[event.kind].format(event.number) if event.number else "Release"


def _angle(event: Event) -> str:
    return f"${degrees(event.angle):.3f}^\\circ$"
