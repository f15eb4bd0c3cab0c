"""The inverse problem: the coefficient of restitution from two measured peaks."""

from math import degrees, radians

from dashpot.problems.files.description import FormulaProblem, Given, Mistake, Part, Step
from dashpot.problems.library.pendulum_wall.impacts import WallPendulum
from dashpot.problems.library.pendulum_wall.mistakes import RESTITUTION
from dashpot.problems.library.pendulum_wall.options import TITLE, Options


def inverse_problem(options: Options) -> tuple[FormulaProblem, list[str]]:
    """The problem, and the physical limits of its values."""
    last, later = options.peak, f"theta_{options.peak}"
    ranges = ("35.0 to 60.0", "3.0 to 55.0") if options.exact else ("5.0 to 10.0", "0.50 to 9.00")
    parts = {
        "restitution": Part(like="e", prompt="Find the coefficient of restitution $e$."),
        "release": Part(like="theta_0", prompt=r"Find the angle of release $\theta_0$."),
        "next_peak": Part(
            like=f"theta_{last + 1}", prompt=rf"Predict the next peak, $\theta_{last + 1}$."
        ),
    }
    written = FormulaProblem(
        title=TITLE,
        text=rf"{options.statement} Peak $n$ is the highest point after impact $n$. The angles "
        rf"$\theta_1$ and $\theta_{last}$ of two peaks are measured. {options.assumption}",
        given={
            "theta_1": Given(value=f"{ranges[0]} deg", meaning="angle of peak 1"),
            later: Given(value=f"{ranges[1]} deg", meaning=f"angle of peak {last}"),
            **options.wall_given,
        },
        nominal=_nominal(options),
        require=("0.55 <= e <= 0.9", f"theta_0 <= {90 if options.exact else 14} deg"),
        steps=_steps(options),
        mistakes=_mistakes(last),
        ask=tuple(parts),
        parts=parts,
    )
    return written, [f"{'abs(beta)' if options.inclined else '0'} < {later} <= theta_1 < pi"]


def _nominal(options: Options) -> dict[str, str]:
    """The peaks of the forward problem's textbook instance."""
    if isinstance(options.wall, str):
        return {}
    wall = radians(3) if options.inclined else 0
    pendulum = WallPendulum(1, 9.81, radians(8), 0.9, wall=wall, exact=options.exact)
    peaks = pendulum.peaks(options.peak)
    measured = {f"theta_{n}": f"{degrees(peaks[n].angle):.6g} deg" for n in (1, options.peak)}
    return measured | options.wall_nominal


def _steps(options: Options) -> dict[str, Step]:
    last = options.peak
    ratio = f"{options.amplitude(f'theta_{last}')}/{options.amplitude('theta_1')}"
    between = "One impact lies" if last == 2 else f"Here {last - 1} impacts lie"
    return {
        "rho": Step(
            formula=ratio,
            title="Ratio of the rates",
            why="Energy is conserved within a swing, so each peak fixes the rate at which the bob "
            r"left the wall. Let $\rho$ be the ratio of those two rates.",
        ),
        "e": Step(
            formula="rho" if last == 2 else f"rho^(1/{last - 1})",
            title="Restitution",
            why=f"{between} between the two peaks, and an impact multiplies the rate by $e$.",
        ),
        "theta_0": Step(
            formula=options.peak_after("(1/e)", "theta_1"),
            unit="deg",
            title="One impact back",
            why="Before the first impact the rate was greater by the factor $1/e$.",
        ),
        f"theta_{last + 1}": Step(
            formula=options.peak_after("e", f"theta_{last}"),
            unit="deg",
            title="One impact on",
            why="The next impact multiplies the rate by $e$ once more.",
        ),
    }


def _mistakes(last: int) -> dict[str, Mistake]:
    mistakes = {
        "energy-ratio-on-angle": Mistake(
            step="e",
            formula="sqrt(e)",
            say="The ratio of the rates is e itself. It is the energy that scales by e^2.",
            hint=RESTITUTION,
        ),
        "e-on-energy": Mistake(
            step="e",
            formula="e^2",
            say="This is the ratio of the energies. e is the ratio of the speeds.",
            hint=RESTITUTION,
        ),
    }
    if last > 2:  # with one impact between the peaks, this is the first mistake again
        mistakes["one-impact-too-many"] = Mistake(
            step="e",
            formula=f"rho^(1/{last})",
            say=f"Between peak 1 and peak {last} there are {last - 1} impacts, not {last}.",
            hint="Count the impacts between the two peaks.",
        )
    return mistakes
