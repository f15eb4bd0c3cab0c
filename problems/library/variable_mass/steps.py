"""The numerical steps of the solution, and typical mistakes in them."""

from collections.abc import Mapping

from dashpot.problems.files.description import Mistake, Step

PRESSURE = "Which pressures act on the control volume, and where?"
INTAKE = "Account for all the gas that crosses the control surface."
MASS = "The mass changes during the burn."

# Name, unit, title, why.
STEPS = (
    ("T_j", "N", "Steady flight",
     "Take the front of the control volume far enough ahead that the air enters undisturbed: "
     r"$w_\mathrm{in} = V$ and $p_\mathrm{in} = p_a$."),
    ("Q_h", "kg/s", "Hover",
     "With $V = 0$ the air brings no momentum in. The thrust $Q_h w_j + (p_j - p_a) A_j$ must "
     "equal the weight."),
    ("T", "N", "Thrust",
     "A rocket has no intake, so only the nozzle's momentum and its excess pressure are left."),
    ("c", "m/s", "Effective exhaust speed",
     "A nozzle that ended at the ambient pressure would need this speed for the same thrust."),
    ("Deltav", "m/s", "The rocket equation",
     r"Without gravity $M \dot v = c Q = -c \dot M$, so $dv = -c\,dM/M$. Integrate from $M_0$ "
     "to $M_f$."),
    ("t_b", "s", "Burn time", "The propellant leaves at a constant rate."),
    ("v_b", "m/s", "Gravity loss",
     r"Gravity adds $-g$ to $\dot v$ throughout the burn, whatever the mass."),
    ("t_h", "s", "Hover time",
     r"In a hover the speed stays zero: gravity takes all of $\Delta v$, at the rate $g$."),
    ("n", "", "Separate the variables",
     r"With $dM = -Q\,dt$, the equation of the pitch rate is $d\Omega/\Omega = n\,dM/M$."),
    ("Omega_f", "rad/s", "Integrate", r"So $\Omega$ is proportional to $M^n$."),
)  # fmt: skip

# Id, step, formula, explanation, hint.
MISTAKES = (
    ("no-ram-drag", "T_j", "T_j + Q_a*V",
     "The air already has momentum when it enters: subtract Q_a V.", INTAKE),
    ("no-fuel-flow", "T_j", "T_j - Q_f*w_j",
     "The fuel leaves through the nozzle too: the jet carries Q_a + Q_f.", INTAKE),
    ("jet-no-pressure", "T_j", "T_j - (p_j - p_a)*A_j",
     "The excess pressure over the nozzle, (p_j - p_a) A_j, is missing.", PRESSURE),
    ("hover-no-pressure", "Q_h", "M_h*g/w_j",
     "The excess pressure over the nozzle carries part of the weight.", PRESSURE),
    ("no-pressure-term", "T", "Q*w",
     "The pressure term (p_x - p_a) A_x is missing from the thrust.", PRESSURE),
    ("absolute-pressure", "T", "Q*w + p_x*A_x",
     "The air presses on the rest of the rocket, so only the excess p_x - p_a counts.", PRESSURE),
    ("pressure-sign", "T", "Q*w - (p_x - p_a)*A_x",
     "The pressure term has the wrong sign: an excess at the nozzle pushes forward.", PRESSURE),
    ("constant-mass", "Deltav", "c*(M_0 - M_f)/M_0",
     "The mass was held at M_0. It falls, and the integral of dM/M is a logarithm.", MASS),
    ("base-10-log", "Deltav", "c*log10(M_0/M_f)",
     "The logarithm in the rocket equation is the natural one.", "Check your logarithm."),
    ("no-gravity-loss", "v_b", "Deltav",
     "Gravity takes g times the burn time from the speed.", "Which forces act in the climb?"),
    ("no-inertia-rate", "n", "l_n^2/r_g^2",
     "The moment of inertia falls with the mass, which takes 1 from the exponent.", MASS),
    ("momentum-conserved", "n", "-1",
     "The angular momentum is not constant: the jet carries some away.",
     "What does the jet carry out?"),
)  # fmt: skip
# These have no say in the draw.
OTHER_MISTAKES = (
    ("jet-absolute-pressure", "T_j", "T_j + p_a*A_j",
     "Only the excess p_j - p_a over the ambient pressure counts at the nozzle.", PRESSURE),
    ("mass-for-weight", "Q_h", "(M_h - (p_j - p_a)*A_j)/w_j",
     "The thrust must equal the weight M_h g, not the mass.", "Check the units of each term."),
    ("jet-absolute-pressure", "Q_h", "Q_h - p_a*A_j/w_j",
     "Only the excess p_j - p_a over the ambient pressure counts at the nozzle.", PRESSURE),
    ("propellant-for-final-mass", "Deltav", "c*ln(M_0/(M_0 - M_f))",
     "The mass ratio is M_0 over the mass at burnout, not over that of the propellant.", MASS),
    ("whole-mass-burnt", "v_b", "Deltav - g*M_0/Q",
     "The burn ends when the mass has fallen to M_f, so it lasts (M_0 - M_f)/Q.", MASS),
    ("burn-time", "t_h", "t_b",
     "This is the burn time at the full flow Q. In a hover the engine is throttled.",
     "What thrust does a hover need?"),
    ("hover-constant-mass", "t_h", "c*(M_0 - M_f)/(M_0*g)",
     "The flow was held at its first value. It falls with the weight that it carries.", MASS),
    ("mass-ratio-inverted", "Omega_f", "Omega_0*(M_0/M_f)^n",
     "The mass ratio is upside down: the jet slows the pitching.", "Should the rate grow?"),
)  # fmt: skip


def steps(derived: Mapping[str, str]) -> dict[str, Step]:
    formulas = {**derived, "Omega_f": "Omega_0*(M_f/M_0)^n"}
    return {
        name: Step(formula=formulas[name], unit=unit, title=title, why=why)
        for name, unit, title, why in STEPS
    }


def mistakes() -> dict[str, Mistake]:
    return {
        id: Mistake(step=step, formula=formula, say=say, hint=hint)
        for id, step, formula, say, hint in MISTAKES
    }
