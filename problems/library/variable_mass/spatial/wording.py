"""The statement, the questions, and what the worked key says before each result."""

from typing import NamedTuple

from sympy import Expr

from dashpot.documents.tree import Figure, Paragraph, Table
from dashpot.problems.library.variable_mass.spatial import figure
from dashpot.problems.library.variable_mass.spatial.aircraft import Aircraft
from dashpot.problems.library.variable_mass.spatial.options import Layout, Opening
from dashpot.problems.variant import Blocks
from dashpot.problems.writing.bridge import to_latex
from dashpot.problems.writing.words import listed, listed_names, maths, plural

TITLE = "Variable mass in three dimensions"
TEXT = (
    "Each vehicle has its principal axes at its mass centre C, which is fixed in the body: $x$ "
    r"forward, $y$ to the right and $z$ \emph{down}. Its angular velocity $\boldsymbol\omega$ "
    r"has the components $\omega_x$, $\omega_y$ and $\omega_z$, and all vectors are wanted in "
    "these axes. The flows are steady and normal to the ports. Gas speeds are relative to the "
    "vehicle, and pressures are absolute. The skin feels the ambient pressure $p_a$, and there "
    "are no aerodynamic loads."
)
AIRCRAFT = (
    "An aircraft has the ports in the table. Its fuel is drawn from a small tank at C, so its "
    "moments of inertia $I_x$, $I_y$ and $I_z$ are constant. The ducts run straight through C. "
    "The engine's rotor has the constant angular momentum $K$ along $+x$, relative to the body. "
    r"The data give the aircraft's $\boldsymbol\omega$ at one instant."
)
ROCKET = (
    "A rocket is symmetric about $x$, and no external moment acts on it. Its flow $Q$ leaves "
    "straight to the rear, through small nozzles on a circle of radius $R_n$ that lies $l_n$ "
    "behind C. Its mass $M = M_0 - Q t$ falls to $M_f$ at burnout. Its radii of gyration stay "
    "constant: $r_s$ about $x$, and $r_g$ about $y$ and $z$. At ignition its spin $\\omega_x$ is "
    r"$\omega_0$, and its transverse rate $\Omega = \sqrt{\omega_y^2 + \omega_z^2}$ is $\Omega_0$."
)


class Wording(NamedTuple):
    """Of one part. In the prompt, NAMES stands for the names of its results."""

    unit: str
    title: str
    prompt: str
    why: str


OF_AIRCRAFT = {
    "port_forces": Wording(
        "N", "The force at each port",
        "Find the force that the gas adds to the aircraft at each port, when it does not turn: "
        "NAMES. Count each as positive into the aircraft, along the port's normal.",
        r"In the balance of momentum, a port adds $-(q \mathbf w + (p - p_a) A \mathbf n)$. At a "
        r"nozzle $q$ is positive and $\mathbf w$ is along $\mathbf n$. At an intake both are "
        "reversed, so their product keeps its sign. Either force therefore points into the "
        "aircraft, and is the flow times the speed, plus the excess pressure times the area.",
    ),
    "thrust": Wording(
        "N", "Thrust",
        r"Find the components NAMES of the thrust $\mathbf T$, the sum of the forces at all the "
        "ports.",
        r"Each force acts against its port's outward normal: $\mathbf T_k = -F_k \mathbf n_k$. "
        "The thrust is the sum of these vectors.",
    ),
    "thrust_moment": Wording(
        "N*m", "Moment of the thrust",
        "Find the components NAMES of the moment about C of the forces at all the ports.",
        r"Each force acts at its port, and so has the moment $\mathbf r_k \times \mathbf T_k$ "
        "about C. Add these vectors.",
    ),
    "hover_flows": Wording(
        "kg/s", "Trim for a hover",
        "The aircraft, of mass $M_h$, hovers level and at rest under gravity $g$. Every nozzle now "
        "blows straight down, with its speed, pressure and area unchanged.",
        "A nozzle's lift is $L = Q w + (p - p_a) A$, which gives its flow $Q$ once $L$ is known. "
        "At rest, the lifts carry the weight, and have no moment about C:",
    ),
    "through_flow": Wording(
        "kg*m/s", "Momentum of the through-flow",
        r"Find the components NAMES of the momentum $\mathbf H$ that the gas and fuel inside the "
        "aircraft have, relative to it.",
        r"A steady flow $q$ along a length $d\mathbf r$ of duct has the momentum $q\,d\mathbf r$. "
        r"Adding along the ducts from C gives $\mathbf H = \sum q\,\mathbf r$ over the ports, "
        "with $q$ negative at an intake. The fuel starts at C, and adds nothing.",
    ),
    "coriolis_force": Wording(
        "N", "Coriolis force",
        r"When the aircraft turns at $\boldsymbol\omega$, the flow through it adds a force to the "
        "thrust. Find that force's components NAMES.",
        r"The balance has $\boldsymbol\omega \times \mathbf H$ twice: once because $\mathbf H$ "
        "turns with the body, and once because the gas crosses each port with that port's velocity "
        r"$\boldsymbol\omega \times \mathbf r$. On the side of the forces this is "
        r"$-2\,\boldsymbol\omega \times \mathbf H$.",
    ),
    "damping_matrix": Wording(
        "kg*m^2/s", "Damping matrix",
        r"When the aircraft turns, the flows also add a moment $\mathbf N = -D\,\boldsymbol\omega$ "
        "about C. Find the entries NAMES of the symmetric matrix $D$.",
        r"The gas carries the angular momentum $q\,\mathbf r \times (\boldsymbol\omega \times "
        r"\mathbf r)$ out of a port each second, so $D$ is like a matrix of inertia with flows for "
        r"masses: $D_{xx} = \sum q (y^2 + z^2)$ and $D_{xy} = -\sum q x y$, and so on. At an "
        "intake $q$ is negative.",
    ),
    "damping_moment": Wording(
        "N*m", "Damping moment",
        r"Find the components NAMES of the moment $\mathbf N$ about C that the flows add because "
        r"the aircraft turns at $\boldsymbol\omega$.",
        r"Multiply out $\mathbf N = -D\,\boldsymbol\omega$. The entries off the diagonal let a "
        "turn about one axis cause a moment about another.",
    ),
}  # fmt: skip
EULER = Wording(
    "", "",
    r"Write the aircraft's three differential equations for $\omega_x(t)$, $\omega_y(t)$ and "
    r"$\omega_z(t)$, in symbols. You may write $M_x$, $M_y$, $M_z$ for the moment of the thrust, "
    "and $N_x$, $N_y$, $N_z$ for the moment that the flows add because the aircraft turns.",
    r"The weight has no moment about C, and $I$ is constant and diagonal. So the balance is "
    r"\[ I \dot{\boldsymbol\omega} + \boldsymbol\omega \times (I \boldsymbol\omega + \mathbf K) = "
    r"\mathbf M + \mathbf N \] The rotor's $\mathbf K = (K, 0, 0)$ gives $\boldsymbol\omega \times "
    r"\mathbf K = (0, K \omega_z, -K \omega_y)$, which goes to the right side.",
)  # fmt: skip
ROCKET_EQUATIONS = Wording(
    "", "",
    r"Write the rocket's three differential equations for $\omega_x(t)$, $\omega_y(t)$ and "
    r"$\omega_z(t)$, in the symbols of the data. You may write $M$ for $M_0 - Q t$.",
    r"The thrust has no moment, by symmetry. Around the ring $x = -l_n$, and $y^2$ and $z^2$ both "
    r"have the mean $R_n^2/2$. So $\sum q (y^2 + z^2) = Q R_n^2$ about the axis, and $\sum q (x^2 "
    r"+ z^2) = Q (l_n^2 + R_n^2/2)$ across it. The moments of inertia $M r_s^2$ and $M r_g^2$ "
    r"change at the rates $-Q r_s^2$ and $-Q r_g^2$. Put these into \[ I \dot{\boldsymbol\omega} "
    r"+ \boldsymbol\omega \times I \boldsymbol\omega = -\dot I \boldsymbol\omega - \sum q\,"
    r"\mathbf r \times (\boldsymbol\omega \times \mathbf r) \]",
)  # fmt: skip
# By part: the exponent, the rate at ignition, the rate at burnout, and the words.
BURNOUT = {
    "transverse_rate_burnout": ("n_t", "Omega_0", "Omega_f", Wording(
        "rad/s", "Separate the variables", "Find the transverse rate NAMES at burnout.",
        r"Multiply the equation about $y$ by $\omega_y$, and that about $z$ by $\omega_z$, and "
        r"add. The gyroscopic terms cancel, leaving $M r_g^2 \dot\Omega = -Q (l_n^2 + R_n^2/2 - "
        r"r_g^2) \Omega$. With $dM = -Q\,dt$, this is $d\Omega/\Omega = n_t\,dM/M$.",
    )),
    "spin_burnout": ("n_s", "omega_0", "omega_f", Wording(
        "rad/s", "Separate the variables", "Find the spin NAMES at burnout.",
        r"The equation about $x$ is $M r_s^2 \dot\omega_x = -Q (R_n^2 - r_s^2) \omega_x$. With "
        r"$dM = -Q\,dt$, this is $d\omega_x/\omega_x = n_s\,dM/M$.",
    )),
}  # fmt: skip


def aircraft_opening(layout: Layout) -> Blocks:
    header = ("Port", "Position", "Outward normal", "Flow", "Speed", "Pressure", "Area")
    rows = tuple(
        (
            _name(each),
            *(f"${_triple(x, each.is_pair)}$" for x in (each.port.position, each.port.normal)),
            *(f"${to_latex(size)}$" for size in each.sizes),
        )
        for each in layout.openings
    )
    shared = (
        " The two intakes of a pair share its flow and its area equally, and its force is the "
        "total for both."
    )
    text = AIRCRAFT + shared * any(each.is_pair for each in layout.openings)
    views = Figure(figure.aircraft(layout), "The views are not to scale.")
    return Paragraph(text), Table(header, rows, align="lcccccc"), views


def rocket_opening() -> Blocks:
    return Paragraph(ROCKET), Figure(figure.rocket())


def of_aircraft(aircraft: Aircraft) -> dict[str, Wording]:
    """The words of each part, with what depends on the ports."""
    words = dict(OF_AIRCRAFT)
    for part in ("thrust", "thrust_moment"):
        why = words[part].why
        for each in aircraft.openings:
            share = getattr(Aircraft((each,)), part)().values()
            why += rf" \[ \text{{{_name(each)}:}} \quad {_triple(list(share))} \]"
        words[part] = words[part]._replace(why=why)
    flows = (
        f"{maths(flow)} through {plural(labels, 'nozzle', 'each of the nozzles')} {listed(labels)}"
        for flow, labels in aircraft.trim
    )
    intakes = [each.force.name for each in aircraft.openings if each.is_intake]
    suction = f" Suction on the lips of the intakes cancels {listed_names(intakes)}." * bool(
        intakes
    )
    asked = f"{suction} Find the {plural(aircraft.trim, 'flow')} {', and '.join(flows)}."
    balances = "".join(rf" \[ {to_latex(each)} = 0 \]" for each in aircraft.hover_balances())
    hover = words["hover_flows"]
    words["hover_flows"] = hover._replace(prompt=hover.prompt + asked, why=hover.why + balances)
    return words


def _name(opening: Opening) -> str:
    if not opening.is_intake:
        return f"Nozzle {opening.label}"
    return f"{'Intake pair' if opening.is_pair else 'Intake'} {opening.label[2:]}".strip()


def _triple(components: list[Expr], is_pair: bool = False) -> str:
    x, y, z = map(to_latex, components)
    if is_pair and (side := components[1]) != 0:
        y = rf"\pm ({y})" if side.is_Add or y.startswith("-") else rf"\pm {y}"
    return rf"({x},\ {y},\ {z})"
