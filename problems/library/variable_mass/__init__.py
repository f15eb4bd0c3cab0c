"""A jet engine and a rocket: thrust, hovering, the climb, and the damping of pitch by the jet."""

from collections.abc import Mapping
from typing import Any

from dashpot.documents.tree import Figure, Paragraph
from dashpot.grader.key import Names
from dashpot.problems.files.description import FormulaProblem, Given
from dashpot.problems.files.toml_file import Strict, check_model
from dashpot.problems.formulas.formula_problem import prepare_formulas
from dashpot.problems.library.variable_mass import parts, steps
from dashpot.problems.library.variable_mass.commentary import commentary
from dashpot.problems.library.variable_mass.derivation import formulas
from dashpot.problems.library.variable_mass.figure import jet_engine, rocket
from dashpot.problems.library.variable_mass.routes import routes
from dashpot.problems.library.variable_mass.sections import in_sections
from dashpot.problems.sampling.sampled_problem import SampledProblem

TITLE = "Jets and rockets"
TEXT = (
    "A vehicle moves along its axis through still air at the pressure $p_a$, with no drag. "
    "Forward is positive. All pressures are absolute, and all gas speeds are rearward and "
    "relative to the vehicle. The thrust is the forward force that the gas flows and their "
    "pressures add to the vehicle."
)
JET = (
    "An aircraft flies at the speed $V$. Air enters its engine at the mass flow $Q_a$ and the "
    "speed $w_\\mathrm{in}$, through an intake of area $A_\\mathrm{in}$ at the pressure "
    "$p_\\mathrm{in}$. Fuel is added at the rate $Q_f$. Both leave at the speed $w_j$, through a "
    "nozzle of area $A_j$ at $p_j$."
)
ROCKET = (
    "A rocket burns at the constant rate $Q$ while its mass falls from $M_0$ to $M_f$. The gas "
    "leaves at the speed $w$, through a nozzle of area $A_x$ at the pressure $p_x$."
)
PITCH = (
    r"During the same burn the rocket pitches at the rate $\Omega$, with no external moment. Its "
    "mass centre stays fixed in the body, $l_n$ ahead of the nozzle, and its radius of gyration "
    "$r_g$ about that centre is constant."
)

# Name, range, nominal value, meaning.
VALUES = (
    ("p_a", "101325 Pa", "101325", "ambient pressure"),
    ("g", "9.81 m/s^2", "9.81", "gravity"),
    ("Q_a", "30 to 80 by 5 kg/s", "50", "air flow"),
    ("Q_f", "0.8 to 2.0 kg/s", "1.5", "fuel flow"),
    ("w_j", "500 to 700 by 10 m/s", "600", "engine: jet speed"),
    ("V", "150 to 280 by 10 m/s", "220", "speed of flight"),
    ("p_j", "110000 to 150000 by 5000 Pa", "130000", "engine: exit pressure"),
    ("A_j", "0.15 to 0.35 m^2", "0.25", "engine: exit area"),
    ("M_h", "2000 to 5000 by 100 kg", "3000", "hovering mass"),
    ("M_0", "800 to 1600 by 50 kg", "1200", "mass at ignition"),
    ("M_f", "250 to 600 by 25 kg", "400", "mass at burnout"),
    ("Q", "8 to 16 kg/s", "10", "propellant flow"),
    ("w", "2000 to 3000 by 50 m/s", "2400", "rocket: jet speed"),
    ("p_x", "50000 to 90000 by 5000 Pa", "70000", "rocket: exit pressure"),
    ("A_x", "0.05 to 0.15 m^2", "0.08", "rocket: exit area"),
    ("l_n", "2.0 to 3.0 m", "2.5", "nozzle's distance"),
    ("r_g", "1.2 to 1.8 m", "1.5", "radius of gyration"),
    ("Omega_0", "0.05 to 0.30 by 0.05 rad/s", "0.2", "initial pitch rate"),
)
REQUIRE = (
    "T >= 1.2*M_0*g",
    "M_0/M_f >= 1.5",
    "abs(ln(M_0/M_f) - 1) >= 0.05",
    "1.2*r_g <= l_n <= 2*r_g",
    "M_h*g >= 2*(p_j - p_a)*A_j",
)
LIMITS = ("0 < M_f < M_0", "Q > 0", "r_g > 0", "w_j > 0", "g > 0")


def build(options: Mapping[str, Any]) -> SampledProblem:
    check_model(options, Strict, "options")
    derived = formulas()
    sections = (
        ("A jet engine", JET, jet_engine(), parts.jet_parts(derived)),
        ("A rocket", ROCKET, rocket(), parts.rocket_parts(derived)),
        ("Jet damping", PITCH, rocket(pitching=True), parts.pitch_parts(derived)),
    )
    asked = {name: part for *_, group in sections for name, part in group.items()}
    given = {name: Given(value=value, meaning=meaning) for name, value, _, meaning in VALUES}
    written = FormulaProblem(
        title=TITLE,
        text=TEXT,
        given=given,
        nominal={name: nominal for name, _, nominal, _ in VALUES},
        require=REQUIRE,
        steps=steps.steps(derived),
        mistakes=steps.mistakes(),
        ask=tuple(asked),
        parts=asked,
    )
    constants = (*given, "w_in", "p_in", "A_in")
    names = Names((*constants, "t"), ("v", "Omega"), constants)
    prepared = prepare_formulas(
        written, names=names, routes=routes(), other_mistakes=steps.OTHER_MISTAKES
    )
    laid_out = [
        (title, (Paragraph(text), Figure((scene,))), group)
        for title, text, scene, group in sections
    ]
    return in_sections(prepared, "variable-mass", LIMITS, laid_out, commentary)
