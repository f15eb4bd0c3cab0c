"""The worked key's commentary: the two balances, and checks by other routes."""

from collections.abc import Callable

import numpy as np

from dashpot.documents.tree import Equations, Paragraph
from dashpot.problems.formulas.formula import read_formula
from dashpot.problems.library.variable_mass.spatial.options import Layout
from dashpot.problems.sampling.values import Values
from dashpot.problems.variant import Commentary
from dashpot.problems.writing.bridge import to_text

W, R = r"\boldsymbol\omega", r"\mathbf r"
GAS = rf"q (\mathbf v + {W} \times {R} + \mathbf w)"
APPROACH = (
    Paragraph(
        "Newton's laws hold for a fixed set of particles, and the vehicle is not one. So fix a "
        r"control volume in it, with C moving at $\mathbf v$. A port at $\mathbf r$ has the "
        r"outward normal $\mathbf n$, the area $A$, the pressure $p$ and the outflow $q$, which is "
        r"negative at an intake. Its gas has the velocity $\mathbf w$ relative to the body. The "
        "ambient pressure alone has no resultant, so each second the port takes the momentum"
    ),
    Equations((rf"\mathbf f &= {GAS} + (p - p_a) A \mathbf n",)),
    Paragraph(
        r"Relative to the body, the contents have the momentum $\mathbf H = \sum q\,\mathbf r$ and "
        r"the angular momentum $\mathbf K$, and both are steady. With $\mathbf P = M \mathbf v + "
        rf"\mathbf H$ and $\mathbf L = I {W} + \mathbf K$, and dots for rates in body axes, the "
        "balances of momentum and of angular momentum about C are"
    ),
    Equations((
        rf"\dot{{\mathbf P}} + {W} \times \mathbf P + \sum \mathbf f &= \mathbf F_\mathrm{{ext}}",
        rf"\dot{{\mathbf L}} + {W} \times \mathbf L + \mathbf v \times \mathbf P + \sum {R} \times "
        r"\mathbf f &= \mathbf M_\mathrm{ext}",
    )),
    Paragraph(
        r"Since $\dot M = -\sum q$, the terms in $\mathbf v$ cancel, but for those of the "
        r"acceleration $\mathbf a_C$. With $\mathbf T_k = -(q \mathbf w + (p - p_a) A \mathbf n)$ "
        "for port $k$, this leaves"
    ),
    Equations((
        rf"M \mathbf a_C &= \mathbf F_\mathrm{{ext}} + \sum \mathbf T_k - 2\,{W} \times \mathbf H",
        rf"I \dot{{{W}}} + {W} \times (I {W} + \mathbf K) &= \mathbf M_\mathrm{{ext}} + \sum {R} "
        r"\times \mathbf T_k + \mathbf N",
        rf"\mathbf N &= -\dot I {W} - \sum q\,{R} \times ({W} \times {R}) = -D\,{W}",
    )),
)  # fmt: skip
PITFALL = (
    "Leaving out the intakes, or counting them as outflows. The air that enters brings its own "
    "momentum and angular momentum, so an intake is in every sum, with a negative $q$."
)


def commentary_of(layout: Layout) -> Callable[[Values], Commentary]:
    ports = [
        [read_formula(to_text(x), list(layout.given), "") for x in (port.outflow, *port.position)]
        for each in layout.openings
        for port in each.ports
    ]

    def commentary(results: Values) -> Commentary:
        omega, moment = (np.array([results[f"{x}_{k}"] for k in "xyz"]) for x in ("omega", "N"))
        table = np.array([[each.value(results) for each in port] for port in ports])
        carried = table[:, 0] @ (np.cross(omega, table[:, 1:]) ** 2).sum(axis=1)
        check = (
            rf"The power of the aircraft's damping moment is $\mathbf N \cdot {W} = "
            rf"{omega @ moment + 0:.4g}$ W. Summing $-q\,|{W} \times {R}|^2$ port by port, without "
            rf"$D$, gives ${0 - carried:.4g}$ W. The rocket's spin must fall if $R_n > r_s$, since "
            "the gas then takes more than its share of the angular momentum, and rise if $R_n < "
            f"r_s$. Here $R_n/r_s = {results['R_n'] / results['r_s']:.3g}$, and the spin goes from "
            f"{results['omega_0']:.4g} to {results['omega_f']:.4g} rad/s."
        )
        return Commentary(
            find="The forces and moments of the flows, and how each vehicle turns.",
            approach=APPROACH,
            check=(Paragraph(check),),
            topic="Momentum and angular momentum of a body whose mass varies.",
            why="The vehicle gains what the gas does not carry away, wherever that gas goes next.",
            pitfall=(Paragraph(PITFALL),),
        )

    return commentary
