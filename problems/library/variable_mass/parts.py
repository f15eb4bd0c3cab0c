"""The questions about the jet engine and the rocket."""

from collections.abc import Mapping

from dashpot.problems.files.description import Part, WrongAnswer
from dashpot.problems.library.variable_mass.derivation import MASS
from dashpot.problems.library.variable_mass.steps import INTAKE, MISTAKES, PRESSURE

FEEDBACK = {id: {"id": id, "say": say, "hint": hint} for id, _, _, say, hint in MISTAKES}


def jet_parts(derived: Mapping[str, str]) -> dict[str, Part]:
    general = derived["thrust_general"]
    absolute = "Only the excess over the ambient pressure p_a acts, at each opening."
    return {
        "thrust_general": Part(
            prompt=r"Find the thrust in symbols, for any $w_\mathrm{in}$ and $p_\mathrm{in}$.",
            key=general,
            weight=2,
            room=3,
            solution="The control volume moves with the aircraft. Its momentum grows by the forces "
            "on it, and by what the gas brings in less what it takes out. The aircraft's own speed "
            "cancels, and each opening leaves its flow times its relative speed. The ambient "
            "pressure has no resultant, so each opening also adds its excess pressure times its "
            "area: forward at the nozzle, rearward at the intake. With the outflow "
            r"$Q_a + Q_f$ and the inflow $Q_a$, \[ M \dot V - Q_f V + (Q_a + Q_f)(V - w_j) - Q_a "
            r"(V - w_\mathrm{in}) = (p_j - p_a) A_j - (p_\mathrm{in} - p_a) A_\mathrm{in} \] "
            r"and the thrust is what this gives for $M \dot V$.",
            mistakes=(
                WrongAnswer(answer=f"{general} - Q_f*w_j", **FEEDBACK["no-fuel-flow"]),
                WrongAnswer(answer=f"{general} - (p_j - p_a)*A_j", **FEEDBACK["jet-no-pressure"]),
                WrongAnswer(
                    answer=f"{general} + Q_a*w_in",
                    id="no-ram-drag",
                    say="The air already has momentum when it enters: subtract Q_a w_in.",
                    hint=INTAKE,
                ),
                WrongAnswer(answer=f"{general} + p_a*(A_j - A_in)", say=absolute, hint=PRESSURE),
                WrongAnswer(
                    answer="(Q_a + Q_f)*w_j - Q_a*w_in",
                    id="no-pressure-terms",
                    say="The excess pressures over the nozzle and the intake are both missing.",
                    hint=PRESSURE,
                ),
            ),
        ),
        "thrust_jet": Part(
            like="T_j",
            prompt="Find the thrust $T_j$ in steady flight at the speed $V$, when the air enters "
            "at that speed and at the ambient pressure.",
        ),
        "hover_flow": Part(
            like="Q_h",
            prompt="With its nozzle turned down, the engine is to hold a mass $M_h$ in a hover "
            "($V = 0$), with the same $w_j$, $p_j$ and $A_j$. Find the flow $Q_h$ that the jet "
            "needs. Neglect the fuel flow.",
        ),
    }


def rocket_parts(derived: Mapping[str, str]) -> dict[str, Part]:
    thrusts = {id: formula for id, step, formula, _, _ in MISTAKES if step == "T"}
    climbs = [
        WrongAnswer(answer=f"{MASS}*v' = {thrust} - {MASS}*g", **FEEDBACK[id])
        for id, thrust in thrusts.items()
    ]
    climbs += [
        WrongAnswer(answer=f"{MASS}*v' = {derived['T']}", **FEEDBACK["no-gravity-loss"]),
        WrongAnswer(answer=f"M_0*v' = {derived['T']} - M_0*g", **FEEDBACK["constant-mass"]),
        WrongAnswer(
            answer=f"{MASS}*v' - Q*v = {derived['T']} - {MASS}*g",
            say="The rate of change of M v is not the force alone: the jet carries Q v out too.",
            hint="Could the acceleration depend on the observer's speed?",
        ),
    ]
    return {
        "thrust_rocket": Part(like="T", prompt="Find the thrust $T$."),
        "effective_exhaust_speed": Part(
            like="c", prompt="Find the effective exhaust speed $c = T/Q$."
        ),
        "eom": Part(
            prompt="The rocket climbs vertically from $t = 0$, with $g$ and $p_a$ constant. Write "
            "the equation of motion for its upward speed $v$, in $t$ and the symbols of the data "
            "(not $T$ or $c$).",
            key=derived["eom"],
            weight=2,
            room=3,
            solution="The mass is $M = M_0 - Q t$. The momentum inside the control volume grows at "
            r"the rate $M \dot v - Q v$, and the jet carries out $Q (v - w)$. Together they equal "
            "the forces, which are the excess pressure and the weight. "
            r"\[ M \dot v - Q v + Q (v - w) = (p_x - p_a) A_x - M g \] The terms in $Q v$ cancel.",
            mistakes=tuple(climbs),
        ),
        "delta_v": Part(
            like="Deltav",
            prompt=r"Find the speed $\Delta v$ that the whole burn would add with this thrust and "
            "no gravity.",
        ),
        "burnout_speed": Part(
            like="v_b", prompt="Find the speed $v_b$ at burnout, after a vertical climb from rest."
        ),
        "hover_time": Part(
            like="t_h",
            prompt="For what time $t_h$ could it hover instead, throttled with $c$ unchanged?",
        ),
    }


def pitch_parts(derived: Mapping[str, str]) -> dict[str, Part]:
    inertia = f"{MASS}*r_g^2*Omega'"
    return {
        "jet_damping_eom": Part(
            prompt=r"Write the differential equation for the pitch rate $\Omega(t)$, in symbols.",
            key=derived["jet_damping_eom"],
            weight=2,
            room=3,
            solution=r"The angular momentum about the mass centre is $M r_g^2 \Omega$, with $M = "
            r"M_0 - Q t$. It grows at the rate $M r_g^2 \dot\Omega - Q r_g^2 \Omega$. The jet "
            r"has the nozzle's sideways speed $l_n \Omega$, and so carries out $Q l_n^2 \Omega$. "
            "With no external moment, the two add to zero: "
            r"\[ M r_g^2 \dot\Omega - Q r_g^2 \Omega + Q l_n^2 \Omega = 0 \]",
            mistakes=(
                WrongAnswer(answer=f"{inertia} = -Q*l_n^2*Omega", **FEEDBACK["no-inertia-rate"]),
                WrongAnswer(answer=f"{inertia} = Q*r_g^2*Omega", **FEEDBACK["momentum-conserved"]),
            ),
        ),
        "pitch_rate_burnout": Part(
            like="Omega_f",
            prompt=r"The pitch rate is $\Omega_0$ at ignition. Find $\Omega_f$, at burnout.",
        ),
    }
