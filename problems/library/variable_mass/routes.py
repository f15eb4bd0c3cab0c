"""How the numbers follow from a student's own general thrust and own differential equations."""

from dashpot.grader.follow_through.follows import Use
from dashpot.problems.formulas.steps.asked import Route

BURN_TIME = "(M_0 - M_f)/Q"
NO_INTAKE = {"w_in": "0", "p_in": "p_a", "A_in": "0"}


def routes() -> list[Route]:
    flight = Use(NO_INTAKE | {"w_in": "V"})
    rocket = Use(NO_INTAKE | {"Q_a": "0", "Q_f": "Q", "w_j": "w", "p_j": "p_x", "A_j": "A_x"})
    # The thrust is linear in the air flow, so its values for two flows give that of a hover.
    hover = {"F_0": "(p_j - p_a)*A_j", "F_1": "F_0 + w_j", "Q_h": "(M_h*g - F_0)/(F_1 - F_0)"}
    flows = {f"F_{flow}": Use(NO_INTAKE | {"Q_a": flow, "Q_f": "0"}) for flow in "01"}
    weightless = {"Deltav": Use({"g": "0"}, solve="v", until=BURN_TIME)}
    pitching = Use(solve="Omega", start="Omega_0", until=BURN_TIME)
    return [
        Route("T_j", {}, {"T_j": "thrust_general"}, {"T_j": flight}),
        Route("Q_h", hover, dict.fromkeys(flows, "thrust_general"), flows),
        Route("T", {}, {"T": "thrust_general"}, {"T": rocket}),
        *(Route(step, {}, {"Deltav": "eom"}, weightless) for step in ("Deltav", "t_h")),
        Route("v_b", {}, {"v_b": "eom"}, {"v_b": Use(solve="v", until=BURN_TIME)}),
        Route("Omega_f", {}, {"Omega_f": "jet_damping_eom"}, {"Omega_f": pitching}),
    ]
