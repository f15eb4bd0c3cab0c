"""Typical mistakes in the forward problem."""

from dashpot.problems.files.description import Mistake
from dashpot.problems.library.pendulum_wall.options import Options

RESTITUTION = "Look again at what the coefficient of restitution compares."
CYCLE = "List all that happens between the release and this peak."
FREQUENCY = "Check the units of your formula."


def mistakes(options: Options) -> dict[str, Mistake]:
    rows = [*_frequency(options), *_peaks(options), *_times(options)]
    if options.force:
        say = "The wall does not only stop the bob: it sends it back, so the factor is 1 + e."
        hint = "Compare the momentum before and after the impact."
        rows.append(("no-rebound-impulse", "F", "m*L*Omega/t_c", say, hint))
    return {
        id: Mistake(step=step, formula=formula, say=say, hint=hint)
        for id, step, formula, say, hint in rows
    }


def other_mistakes(options: Options) -> list[tuple[str, str, str, str, str]]:
    """Those that have no say in the draw."""
    last, after = options.peak, "This is the rate after the impact, not before it."
    rows = [
        ("half-period", "T", "T/2", "With no wall the bob makes whole swings: this is half of one.",
         "What is one cycle, with no wall?"),
        ("rate-after-impact", "Omega", "e*Omega", after, "Which moment is asked about?"),
    ]  # fmt: skip
    if not options.simple:
        return rows
    impact = "This is the time of the impact. The bob must still swing up to the peak."
    scaled = "A smaller swing takes just as long, so the times do not scale by e."
    whole = "The wall cuts the swing short: from peak to peak is half a period, and a contact."
    swings = " + ".join(f"e^{n - 1} + e^{n}" for n in range(1, last + 1))
    return [
        *rows,
        ("time-of-impact", "t_1", "tau", impact, CYCLE),
        ("time-of-impact", "t_1", "tau + t_c", impact, CYCLE),
        ("time-of-impact", f"t_{last}", f"t_{last} - tau - t_c", impact, CYCLE),
        ("two-contacts", "t_1", "t_1 + t_c", "There is only one contact before peak 1.", CYCLE),
        ("times-scaled", "t_1", "tau*(1 + e) + t_c", scaled, CYCLE),
        ("times-scaled", f"t_{last}", f"tau*({swings}) + {last}*t_c", scaled, CYCLE),
        ("period-between-peaks", f"t_{last}", f"t_1 + {last - 1}*(T + t_c)", whole, CYCLE),
        ("period-between-peaks", f"t_{last}", f"t_1 + {last - 1}*T", whole, CYCLE),
    ]


def _frequency(options: Options) -> list[tuple[str, str, str, str, str]]:
    return [
        ("inverted", "omega_n", "sqrt(L/g)",
         "The ratio is upside down: the natural frequency is sqrt(g/L).", FREQUENCY),
        ("dropped-length", "omega_n", "sqrt(g)",
         "The length is missing: the natural frequency is sqrt(g/L).", FREQUENCY),
        ("no-two-pi", "T", "1/omega_n",
         "The frequency is in radians per second, so the period is 2 pi over it.",
         "How many radians make one cycle?"),
        ("bob-speed", "Omega", "L*Omega",
         "This is the bob's speed in m/s. The angular speed is that divided by L.",
         "Is your number a linear or an angular speed?"),
        ("degrees-for-radians", "Omega", "180*Omega/pi",
         "The angle went in as degrees. A rate in rad/s needs it in radians.",
         "Check the unit of the angle."),
    ][: 4 if options.exact else 5]  # fmt: skip


def _peaks(options: Options) -> list[tuple[str, str, str, str, str]]:
    last = options.peak
    rows = [
        ("energy-ratio-on-angle", "rho", "e^2",
         "e^2 is the share of the energy that an impact leaves. The speed scales by e.",
         RESTITUTION),
        ("e-on-energy", "rho", "sqrt(e)",
         "e compares speeds, not energies: an impact leaves e^2 of the energy.", RESTITUTION),
        ("linear-decay", f"theta_{last}", f"theta_0 - {last}*(theta_0 - theta_1)",
         "Each impact takes the same share of the speed, not the same number of degrees.",
         "Does every impact take away the same amount?"),
    ]  # fmt: skip
    if not options.simple:
        ignored = "the wall away from the vertical" if options.inclined else "large angles"
        say = f"The peaks do not simply scale by e with {ignored}: use the energy."
        rows.append(("peaks-scaled", "theta_1", "e*theta_0", say, "Follow the energy."))
    return rows


def _times(options: Options) -> list[tuple[str, str, str, str, str]]:
    last = options.peak
    earlier_contacts = "t_c" if last == 2 else f"{last - 1}*t_c"
    rows = [
        ("no-contact-time", "t_1", "t_1 - t_c",
         "The contact time t_c at the wall is missing.", CYCLE),
        ("full-period", "t_1", "T + t_c",
         "The wall cuts the swing short: down and up again is not a whole period.", CYCLE),
        ("one-contact-only", f"t_{last}", f"t_{last} - {earlier_contacts}",
         f"Only one contact is counted, but there are {last} impacts before this peak.", CYCLE),
    ]  # fmt: skip
    if not options.simple:
        say = "Here a swing to the wall does not take a quarter of the small-swing period."
        rows.append(("quarter-periods", "t_1", "T/2 + t_c", say, "How long does one swing take?"))
    return rows
